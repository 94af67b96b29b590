/* scan.h: the one pass over a whole mapping. It finds each class and its source file, and skips
 * the members, which are parsed only for the classes that a trace names. */
#pragma once

#include "base/dict.h"
#include "r8map/parse/metadata.h"
#include "r8map/parse/syntax.h"

/* When R8's retrace sees a class's sourceFile comment. It parses the classes that a trace names and
 * only skims the others, and the two ways accept different comments. */
typedef enum {
    R8_SEEN_ALWAYS,
    R8_SEEN_IF_NAMED,   /* The comment is not spaced as R8 writes it. */
    R8_SEEN_IF_UNNAMED, /* The comment stands below a member. */
} r8_visibility;

typedef struct {
    slice name;
    r8_visibility visibility;
    slice owner; /* The minified class in question; unknown for R8_SEEN_ALWAYS. */
} r8_source_file;

typedef struct {
    slice original;
    slice source_file;          /* From its own comment; unknown without one. */
    const r8_source_file *file; /* What `source_files` has for it, or NULL. */
    uint64_t line;
    uint64_t body_offset;
    uint64_t body_length;
    r8_version version;

    uint64_t first_row;               /* Of its members, in the index. */
    struct r8_table *_Atomic members; /* NULL until they are first asked for. */
    unsigned peeks;                   /* Lookups that read one row of them. */
} r8_class;

typedef struct {
    slice id;
    slice proguard_uuid;
    r8_notice_list notices;
} r8_header;

typedef struct {
    r8_header header;
    dict classes;      /* Minified name to r8_class. */
    dict source_files; /* Original name to r8_source_file. */
} r8_contents;

/* Set the first two fields, feed it the text in pieces of any size, and finish it. */
typedef struct {
    const char *mapping_name;
    arena *memory; /* For the contents. */
    r8_contents contents;

    arena scratch;
    buffer partial_line;
    uint64_t offset; /* Of the line being read. */
    uint64_t line_number;
    r8_version version;
    r8_class *current;
    slice current_name;
    enum { R8_OUTSIDE_CLASS, R8_BEFORE_MEMBERS, R8_AMONG_MEMBERS } place;
} r8_scan;

bool r8_scan_feed(r8_scan *scan, slice text, thaw_error *err);
bool r8_scan_finish(r8_scan *scan, thaw_error *err);
void r8_scan_release(r8_scan *scan); /* The contents stay. */
