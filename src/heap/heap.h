/* heap.h: says what fills a heap dump. The report holds names and sizes only: the contents of
 * strings and arrays are skipped as they are read.
 *
 *     heap_report report;
 *     if (heap_analyse(&report, in, &(heap_options){.map = map, .limit = 10}, &memory, &err))
 *         show(report.holders.items[0].object.what);
 */
#pragma once

#include "io/input.h"
#include "r8map/r8map.h"

#define HEAP_MOST_RETAINERS ((size_t)10000)

typedef struct {
    r8map *map;      /* May be NULL. */
    bool all_heaps;  /* Also rank what the app shares with the zygote and the boot image. */
    size_t limit;    /* The most classes and retainers to list; at least 1. */
    bool wants_tree; /* Fill heap_report.tree. */
    void (*on_progress)(const char *step, uint64_t bytes_read); /* May be NULL. */
} heap_options;

/* An object on the way from a root, and the reference that leads on from it. */
typedef struct {
    uint64_t id;
    slice class_name;
    bool is_class;   /* The class itself, so the field is static. */
    slice field;     /* Unknown in an array, and on the last step. */
    int64_t index;   /* In an array; else NUMBER_UNKNOWN. */
    int64_t skipped; /* Objects left out of a very long path before this one. */
} heap_step;

typedef struct {
    const char *name; /* As in JSON: "jni_global". */
    const char *meaning;
} heap_root;

typedef struct {
    uint64_t id;
    slice what; /* Its class, or "class NAME". */
    int64_t shallow_bytes;
    int64_t retained_bytes; /* What the collector could free without it. */
    int64_t native_bytes;   /* Native memory that is registered to those objects. */
    const heap_root *root;
    LIST_OF(heap_step) path; /* A shortest one, from the root to the object itself. */
} heap_object;

typedef struct {
    slice name;
    int64_t count;
    int64_t shallow_bytes;
} heap_class;
typedef LIST_OF(heap_class) heap_class_list;

/* Objects of one class, and what they retain between them in the ranked heaps. */
typedef struct {
    heap_object object; /* The largest. */
    int64_t count;
    int64_t bytes;
    int64_t native_bytes;
    heap_class_list contents; /* The classes that take most of those bytes. */
    const char *leak;         /* "activity" or "service", if they were destroyed; else NULL. */
} heap_holder;
typedef LIST_OF(heap_holder) heap_holder_list;

/* A node of the dominator tree, in which small siblings are merged by class. */
typedef struct {
    size_t parent; /* Parents come first. The root is its own. */
    slice what;    /* Unknown for the root, and for siblings of several classes. */
    slice field;   /* Of the parent, if that one field refers to them all; else unknown. */
    int64_t count;
    int64_t bytes; /* Retained, with native memory. */
    int64_t native_bytes;
    bool is_leak;
} heap_node;

typedef struct {
    slice name; /* "app", "zygote", "image", or "default" where the dump names none. */
    bool is_ranked;
    int64_t objects;
    int64_t shallow_bytes;
} heap_space;

typedef struct {
    slice input;
    int64_t objects, shallow_bytes; /* Of all heaps, as are the next two. */
    int64_t reachable_objects, reachable_bytes;
    int64_t ranked_objects, ranked_bytes; /* Reachable, and in the ranked heaps. */
    int64_t native_bytes;                 /* NUMBER_UNKNOWN if the runtime registers none. */
    LIST_OF(heap_space) heaps;
    heap_holder_list holders; /* None retains another. Each list is largest first. */
    heap_holder_list leaks;
    int64_t leaked_objects; /* Also those that another leak retains, which `leaks` leaves out. */
    heap_class_list classes;
    LIST_OF(heap_object) retainers;
    LIST_OF(heap_node) tree;
    slice_list notes;
} heap_report;

/* `in` must be binary. The report lives in `a`, and borrows names from the map. */
bool heap_analyse(heap_report *out, input *in, const heap_options *options, arena *a,
                  thaw_error *err);
