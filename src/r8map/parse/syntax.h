/* syntax.h: the grammar of one line of a mapping.
 *
 *     class    TYPE -> TYPE:
 *     field    INDENT TYPE NAME -> NAME
 *     method   INDENT [A:B:]TYPE NAME(TYPE,...)[:C[:D]] -> NAME
 *     comment  # ...
 */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

/* Reads a line from left to right. The first fault sticks, and later steps then take nothing. */
typedef struct {
    slice rest;
    const char *fault;
} r8_line_reader;

typedef struct {
    int32_t first;
    int32_t last;
} r8_range;

/* The line ends that Java knows beyond LF and CR. */
static inline bool r8_is_wide_line_end(uint32_t c)
{
    return c == 0x85 || c == 0x2028 || c == 0x2029;
}

/* What Java calls white space, and the BOM. */
slice r8_skip_rare_space(slice text);
static inline slice r8_skip_space(slice text)
{
    while (text.len > 0 && text.ptr[0] == ' ')
        text = (slice){text.ptr + 1, text.len - 1};
    return text.len == 0 || (signed char)text.ptr[0] > ' ' ? text : r8_skip_rare_space(text);
}

/* The JSON of a comment that holds metadata; unknown for any other comment. */
slice r8_comment_json(slice comment);

/* Gives what is wrong with the line, or NULL. */
const char *r8_parse_class_line(slice line, slice *original, slice *minified);

/* The pieces of a member line, in their order. The ranges are false where the line has none. */
bool r8_take_minified_range(r8_line_reader *reader, r8_range *range);
/* Appends "TYPE NAME" or "TYPE NAME(TYPE,TYPE)", however the line was spaced. */
void r8_take_signature(r8_line_reader *reader, buffer *signature);
bool r8_take_original_range(r8_line_reader *reader, r8_range *range, bool *is_lone_line);
slice r8_take_minified_name(r8_line_reader *reader);

/* A warning or a remark about a line. */
typedef struct {
    bool is_warning; /* Otherwise it is only shown on request. */
    uint64_t line;
    slice text;
} r8_notice;

enum { R8_MAX_NOTICES = 20 }; /* For a header, or for a class. */

typedef LIST_OF(r8_notice) r8_notice_list;

/* Copies the text. An unknown one adds nothing. */
void r8_notice_add(r8_notice_list *list, arena *a, r8_notice notice);

/* Reports the line as malformed, and is false. */
bool r8_malformed(thaw_error *err, const char *mapping_name, uint64_t line, const char *fault);
