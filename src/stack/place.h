/* place.h: how a frame stands against a checkout, and against the commit that was built. */
#pragma once

#include "base/slice.h"

typedef enum {
    PLACE_UNCHECKED, /* No checkout was asked. */
    PLACE_OK,
    PLACE_LAMBDA,
    PLACE_SUSPEND,
    PLACE_GENERATED,
    PLACE_OTHER_FUNCTION,
    PLACE_NO_FUNCTION,
    PLACE_NO_LINE,
    PLACE_NO_FILE,
    PLACE_AMBIGUOUS,
    PLACE_STALE, /* The build shows that other code stands on that line now. */
} place_status;

/* The name in JSON; NULL for PLACE_UNCHECKED. */
const char *place_status_name(place_status status);

/* A frame in the commit that was built. */
typedef struct {
    place_status status;
    slice path; /* Unknown for an ambiguous one. */
    int32_t line;
    bool is_inlined_code;  /* A Kotlin line past the end of its file. */
    int32_t followed_line; /* `line`, or for inlined code its function's. */
} built_place;

typedef enum { NOW_SAME, NOW_CHANGED, NOW_GONE } now_state;

/* That statement in the working tree. For inlined code, the function that holds it. */
typedef struct {
    now_state state;
    slice path; /* Unknown if the file has gone too. */
    /* The likely one if it changed; if it has gone, the function's. May be unknown. */
    int32_t line;
    /* The byte offset of the function's name; SIZE_MAX if the function has gone. */
    size_t function_offset;
    int32_t near_line;     /* For NOW_GONE: where in the function it would stand. May be unknown. */
    bool is_rewrapped;     /* NOW_CHANGED, but only in where its lines break. */
    bool is_function_same; /* Nothing in the code of its function has changed. */
    bool is_block_changed; /* The line opens a block, and other code is in that now. */
} now_place;

const char *now_state_name(now_state state);

/* A place that an editor can open today. */
typedef struct {
    slice path;   /* Unknown if there is none. */
    int32_t line; /* May be unknown. */
} source_link;
