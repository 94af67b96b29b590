/* shape.h: what a cleaned line is, judged by itself. Forms mix and pastes start anywhere, so no
 * line's meaning may depend on knowing the file's form. */
#pragma once

#include "anr/read/line/boundary_line.h"
#include "anr/read/line/exception_line.h"
#include "anr/read/line/header_line.h"
#include "anr/read/line/thread_line.h"

typedef enum {
    SHAPE_NONE,
    SHAPE_BLANK,
    SHAPE_FRAME,
    SHAPE_LOCK,
    SHAPE_THREAD,
    SHAPE_DETAIL,
    SHAPE_SHARED_FRAMES, /* ... 3 more */
    SHAPE_OMISSION,      /* ..., or at <private> */
    SHAPE_FILLER,        /* Known, and of no use: a rule, a kernel frame, a button's label. */
    SHAPE_HINT,          /* Play Console's remark on a frame, in the middle of a stack. */
    SHAPE_EXCEPTION,
    SHAPE_BOUNDARY,
    SHAPE_HEADER,
    SHAPE_LOAD,
} shape_kind;

/* Borrows from the line. */
typedef struct {
    shape_kind kind;
    union {
        frame frame;
        anr_lock lock;
        thread_line thread;
        int64_t shared_frames;
        exception_line exception;
        boundary_line boundary;
        header_line header;
    };
} line_shape;

shape_kind shape_of(line_shape *out, slice text);
