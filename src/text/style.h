/* style.h: text for a person at a terminal. Whatever comes in as a slice or through a format is
 * escaped, so no report can send the terminal a command. */
#pragma once

#include "base/buffer.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_BAD,
    STYLE_WARNING,
    STYLE_GOOD,
    STYLE_LINK, /* A path:line, or a command to run. */
} text_style;

typedef struct {
    buffer *out;
    bool color;
    size_t width; /* Columns to wrap prose at; 0 for no wrapping. */
} styled_text;

void style_add(const styled_text *to, text_style style, slice text);
/* Escapes the result, but for line ends in `format` itself. */
PRINTF_LIKE(3, 4)
void style_format(const styled_text *to, text_style style, const char *format, ...);
/* Prose, wrapped at spaces and ended with a line end. It goes on from the current column, and
 * later lines start at `indent`. A word, such as a path, is never broken. */
void style_paragraph(const styled_text *to, text_style style, size_t indent, slice text);
