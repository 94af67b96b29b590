/* members.h: what one minified name stands for in one class, in the form that lookups search.
 *
 * It is one block without pointers, so the index stores it as it is and nothing is decoded:
 *
 *     r8_members | entries | overloads | fields | signatures, call sites and rewrites
 *
 * A change here needs a new R8_INDEX_VERSION. */
#pragma once

#include "r8map/parse/syntax.h"

/* Bytes from the start of the block, a multiple of R8_ALIGNMENT. 0 stands for none. */
typedef uint32_t r8_offset;
enum { R8_ALIGNMENT = 4 };

static inline size_t r8_padding_after(size_t length)
{
    return -length % R8_ALIGNMENT;
}

/* A member as the source had it: "TYPE [HOLDER.]NAME[(TYPE,TYPE)]". */
typedef struct {
    uint32_t type_end;
    uint32_t name_start;
    uint32_t name_end;
    uint32_t length;
    char text[];
} r8_signature;

static inline slice r8_signature_type(const r8_signature *s)
{
    return (slice){s->text, s->type_end};
}

/* The class that it came from; unknown for the enclosing one. */
static inline slice r8_signature_holder(const r8_signature *s)
{
    return s->name_start > s->type_end + 1
               ? slice_between(s->text + s->type_end + 1, s->text + s->name_start - 1)
               : SLICE_UNKNOWN;
}

static inline slice r8_signature_name(const r8_signature *s)
{
    return slice_between(s->text + s->name_start, s->text + s->name_end);
}

/* Joined by commas; unknown for a field. */
static inline slice r8_signature_parameters(const r8_signature *s)
{
    return s->length > s->name_end + 1
               ? slice_between(s->text + s->name_end + 1, s->text + s->length - 1)
               : SLICE_UNKNOWN;
}

typedef struct {
    int32_t in_outline;
    int32_t in_caller;
} r8_outline_position;

/* Where each position in an outline lies in the method that called it. */
typedef struct {
    uint32_t count;
    r8_outline_position positions[];
} r8_callsite;

/* Frames that an inlined null check adds, which go when the given exception was just thrown. */
typedef struct {
    int32_t inner_frames;
    uint32_t length; /* 0 if the rule has no condition. */
    char thrown[];   /* Minified. */
} r8_rewrite;

/* What the comments below a line add. Few lines have any. */
typedef struct {
    r8_offset callsite;
    r8_offset rewrite;
} r8_notes;

enum { R8_SYNTHESIZED = 1, R8_OUTLINE = 2 };

/* One method line. */
typedef struct {
    r8_range minified;
    r8_range original;
    r8_offset signature;
    uint32_t has_minified : 1;
    uint32_t has_original : 1;
    uint32_t notes : 30; /* An r8_offset. */
} r8_entry;
#define R8_MAX_MEMBERS_BYTES ((UINT32_C(1) << 30) - 1)

/* The entries of one overload. Within it, neighbours with the same minified range are a *run*: an
 * inline stack, innermost first. */
typedef struct {
    uint32_t start;
    uint32_t end;
    r8_offset method;
    uint32_t marks;
} r8_overload;

typedef struct {
    uint32_t size; /* Of the whole block. */
    uint32_t entry_count;
    uint32_t overload_count; /* They cover the entries, in order. */
    uint32_t field_count;
    uint32_t ascending; /* Every run has a range, above that of the run before it. */
    r8_entry entries[]; /* In the file's order. */
} r8_members;

/* NULL for offset 0. */
static inline const void *r8_members_at(const r8_members *members, r8_offset offset)
{
    return offset ? (const char *)members + offset : NULL;
}

static inline const r8_signature *r8_signature_at(const r8_members *members, r8_offset offset)
{
    return (const void *)((const char *)members + offset);
}

static inline r8_notes r8_notes_of(const r8_members *members, const r8_entry *entry)
{
    return entry->notes ? *(const r8_notes *)r8_members_at(members, entry->notes) : (r8_notes){0};
}

static inline const r8_overload *r8_overloads(const r8_members *members)
{
    return (const void *)(members->entries + members->entry_count);
}

/* Their signatures. */
static inline const r8_offset *r8_fields(const r8_members *members)
{
    return (const void *)(r8_overloads(members) + members->overload_count);
}

static inline bool r8_in_same_run(const r8_entry *a, const r8_entry *b)
{
    return a->has_minified && b->has_minified && a->minified.first == b->minified.first &&
           a->minified.last == b->minified.last;
}

/* One past the last entry of the run that starts at `start`, looking no further than `end`. */
static inline size_t r8_run_end(const r8_entry *entries, size_t start, size_t end)
{
    size_t next = start + 1;

    while (next < end && r8_in_same_run(&entries[start], &entries[next]))
        next++;
    return next;
}
