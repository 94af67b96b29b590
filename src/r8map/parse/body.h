/* body.h: parses the lines below one class line. */
#pragma once

#include "base/dict.h"
#include "r8map/parse/metadata.h"
#include "r8map/parse/syntax.h"

typedef struct {
    const char *mapping_name;
    slice text;
    uint64_t class_line; /* The number of the line above `text`. */
    r8_version version;
} r8_body_source;

typedef struct {
    dict names; /* Minified name to r8_members. */
    r8_notice_list notices;
} r8_body;

/* The result lives in `a` and borrows nothing. `scratch` is reset. */
bool r8_parse_body(r8_body *out, const r8_body_source *source, arena *a, arena *scratch,
                   thaw_error *err);
