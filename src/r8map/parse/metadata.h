/* metadata.h: what a comment of JSON in a mapping says. */
#pragma once

#include "base/list.h"
#include "r8map/parse/loose_json.h"
#include "r8map/parse/members.h"

typedef enum {
    R8_VERSION_NONE,
    R8_VERSION_1_0,
    R8_VERSION_2_0,
    R8_VERSION_2_1,
    R8_VERSION_2_2,
} r8_version;

typedef enum {
    R8_META_NOTHING, /* Not JSON, not known, or not part of this version. */
    R8_META_MALFORMED,
    R8_META_VERSION,
    R8_META_SOURCE_FILE,
    R8_META_SOURCE_FILES,
    R8_META_MARK,
    R8_META_CALLSITE,
    R8_META_REWRITE,
    R8_META_METHOD_SIGNATURE,
    R8_META_FIELD_SIGNATURE,
} r8_metadata_kind;

typedef struct {
    r8_metadata_kind kind;
    /* The fault, the file name, or the minified signature as "TYPE" or "TYPE(TYPE,TYPE)". */
    slice text;
    slice warning; /* Both are unknown unless there is something to tell. */
    slice info;
    r8_version version;
    uint8_t marks;
    const loose_json *files;                /* Keyed by original class name. */
    LIST_OF(r8_outline_position) positions; /* As in r8_callsite. */
    slice thrown;                           /* These two as in r8_rewrite. */
    int32_t inner_frames;
} r8_metadata;

/* The result lives in `a` and borrows from `json`. */
r8_metadata r8_read_metadata(slice json, r8_version version, arena *a);
