/* wrap.h: rejoins a line that a mail program or a terminal broke. */
#pragma once

#include "base/buffer.h"

typedef enum {
    BREAK_UNKNOWN,      /* If this is a break at all, it replaced a space. */
    BREAK_AT_COLUMN,    /* The first part fills the width at which this input was cut. */
    BREAK_BESIDE_SPACE, /* The same, with a space at the cut. */
} line_break;

/* The column at which every longer line of this text was cut; 0 if nothing shows one. */
size_t wrap_find_width(slice start_of_text);

/* Appends `next` to `line` if it is the rest of that line. Both are cleaned. */
bool wrap_join(buffer *line, slice next, line_break kind);
