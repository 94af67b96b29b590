/* marker.h: the text that thaw puts into source, and how it is found again.
 *
 * The tag names the format. Format 1 is "thaw:mark": whole lines that end in that comment, and
 * pieces inside a line between two fence comments. Its shapes never change, since they sit in
 * people's checkouts. A later format is tagged "thaw:mark2" and so on; this one leaves those be.
 *
 * A formatter may have changed anything between a marker's tokens, so it is found by its tokens:
 *
 *     } finally {
 *         android.os.Trace.endSection()
 *     } // thaw:mark
 */
#pragma once

#include "mark/change.h"
#include "source/source.h"

typedef enum {
    MARKER_BEGIN_LINE,
    MARKER_TRY_LINE,
    MARKER_FINALLY_LINE,
    MARKER_END_LINE,
    MARKER_BEGIN_TRY, /* From here on, inside a line. */
    MARKER_TRY_BEGIN, /* An expression has no room for a statement before its `try`. */
    MARKER_FINALLY,
    MARKER_BEGIN,
    MARKER_END,
    MARKER_SHAPES,
} marker_shape;

/* Takes one shape off `text`, however it is spaced. `tag` is a comment that may stand inside it. */
bool marker_take_shape(slice *text, marker_shape shape, slice tag, buffer *literal);
/* Adds one shape with its tag or fences, but without indentation or a line end. */
void marker_write(buffer *out, marker_shape shape, const source *src, slice name);

typedef struct {
    size_t start; /* The bytes to take out; for whole lines, with their indentation and ends. */
    size_t end;
    slice kept; /* A line break that must stay in their place. */
    marker_shape shape;
    int32_t line;
    int32_t last_line;
    int32_t lines_added; /* By this marker and all those above it. */
    int32_t indent; /* What a formatter added to the lines in a `try`; negative at its `finally`. */
    slice name;     /* Unescaped. Known only where a section begins. */
    const char *problem; /* NULL if it is in one of the shapes, and has its other half. */
} marker;
typedef LIST_OF(marker) marker_list;

/* False only if no marker can be in the text, which spares parsing it. */
bool marker_may_be_in(slice text);
/* In the order of the text. A lookalike inside a string is the user's data, and no marker. */
marker_list marker_find_all(const source *src, arena *a);
/* The one that holds this offset, or NULL. */
const marker *marker_at(const marker_list *markers, size_t offset);
/* Adds the edits that take them all out. None may have a problem. */
void marker_remove_all(mark_change *out, const source *src, const marker_list *markers, arena *a);
