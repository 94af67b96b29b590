/* candidates.h: what one minified frame, field or class may stand for, in the order that R8 prints.
 */
#pragma once

#include "r8map/lookup/mapping.h"

/* One lookup gives at most this many frames. R8 itself would run for hours on as many. */
enum { R8_MAX_FRAMES = 250000 };

typedef struct {
    slice class_name;
    slice method; /* Each is unknown if the line has none. */
    slice field;
    slice file;
    bool has_line;
    int32_t line; /* -1 if it is missing or empty. */

    bool verbose;       /* Candidates that differ only in their signature or line are kept apart. */
    bool keep_repeats;  /* All are kept apart. */
    bool skims_like_r8; /* See r8_visibility. Otherwise every class counts as named. */

    /* What r8_prefetch_answers has found already. What is NULL is looked up. */
    r8_class *owner;
    const r8_members *members;
} r8_question;

typedef struct {
    slice class_name;
    const r8_signature *member; /* NULL if it is not in the mapping. */
    slice file;                 /* Unknown if the question had none. */
    int32_t line;               /* -1 leaves the question's. */
    bool line_is_mapped;        /* Otherwise it is the question's, for want of a better one. */
} r8_place;

typedef struct {
    const r8_place *frames; /* Innermost first; never empty. */
    size_t count;
    size_t rank; /* Among the candidates. */
    bool is_outline;
} r8_candidate;

typedef struct {
    LIST_OF(r8_candidate) candidates; /* Empty for a synthetic frame. */
    bool class_is_mapped;
    bool is_ambiguous;
} r8_answer;

/* What retracing a line needs from the line above: an outline's position, or the class that was
 * thrown. Never both. */
typedef struct {
    r8map_stack_state stack;
    slice thrown; /* It borrows from a question. */
} r8_context;

/* Makes the answers to these questions, each of which has a method, come sooner. */
void r8_prefetch_answers(r8map *map, r8_question *const *questions, size_t count, arena *a);

/* The answer lives in `a`, and borrows from the map and the question. */
bool r8_answer_question(r8_answer *out, r8map *map, const r8_question *question,
                        r8_context *context, arena *a, thaw_error *err);
