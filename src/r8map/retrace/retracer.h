/* retracer.h: rewrites the lines of a trace as R8's retrace does, byte for byte. */
#pragma once

#include "r8map/lookup/candidates.h"
#include "r8map/retrace/pattern.h"

/* Set the first three fields and zero the rest. Lines must be valid UTF-8. Several retracers may
 * share a map and a pattern across threads. */
typedef struct {
    r8map *map;
    const r8_pattern *pattern;
    bool verbose;

    r8_context context; /* What the lines so far tell the next. */
    buffer thrown;
    r8_matcher matcher;
    arena match_memory;
    arena line_memory;
    buffer text;
    buffer last_foreign_id;
} r8_retracer;

/* Adds the classes that the line names. It needs no map. */
void r8_retracer_list_classes(r8_retracer *retracer, slice line, dict *named, arena *a);
/* Reads those classes in, in their order. */
bool r8_retracer_load(r8_retracer *retracer, const dict *named, thaw_error *err);
/* Appends no line, one or several, each with its LF. */
bool r8_retracer_rewrite(r8_retracer *retracer, slice line, buffer *out, thaw_error *err);
/* The same, and faster, for the next few lines, which it takes off. It stops early once `out` has
 * `enough` bytes. */
bool r8_retracer_rewrite_batch(r8_retracer *retracer, slice *lines, buffer *out, size_t enough,
                               thaw_error *err);
/* Goes on as if after the lines that gave this context, which is copied. */
void r8_retracer_resume(r8_retracer *retracer, r8_context context);
void r8_retracer_release(r8_retracer *retracer);
