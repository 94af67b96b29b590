/* mapping.h: an open mapping. Threads may look things up at once, and the results live as long as
 * the map. A lookup fails if the file has changed since it was opened. */
#pragma once

#include "base/pool.h"
#include "r8map/index/compressed_text.h"
#include "r8map/index/records.h"
#include "r8map/index/stamp.h"
#include "r8map/r8map.h"
#include <pthread.h>

/* What one thread needs to load a class, so that several can at once. */
typedef struct r8_parse_memory {
    arena members; /* Kept until the map is closed. */
    arena scratch;
    buffer body;
    struct r8_parse_memory *next;
} r8_parse_memory;

struct r8map {
    /* These never change once it is open. */
    const char *path;
    const char *name;
    r8_summary summary;
    int fd; /* -1 unless the mapping is a regular file. */
    r8_stamp stamp;

    /* One of these, taken before `lock`, guards a class's members until they are whole. */
    pthread_mutex_t class_locks[64];

    /* It guards all that follows, but a table that is whole may be read without it. */
    pthread_mutex_t lock;
    arena memory;
    const char *index_path;  /* NULL if nothing is to be cached. */
    r8_index *_Atomic index; /* NULL once the text has been scanned. */
    r8_index *first_index;   /* It stays open, since members are read from it without the lock. */
    pool *saver;             /* Writes a new index, of `row_count` rows. */
    uint64_t row_count;
    bool expects_many;
    r8_table classes;
    r8_table source_files;
    r8_compressed_text compressed;
    r8_parse_memory *idle_parsers;
    LIST_OF(const r8_table *) unsaved_members;
    dict notices; /* From the message to whether it is a warning. */
    size_t notices_given;
    _Atomic bool has_new_notices;
};

/* With the lock held: replaces an index that turned out damaged. */
bool r8_mapping_rebuild(r8map *map, thaw_error *err);
/* Says that the file is not what it was, and is false. */
bool r8_mapping_changed(const r8map *map, thaw_error *err);
void r8_mapping_add_notices(r8map *map, const r8_notice_list *notices);

/* For the members of a class. */
size_t r8_member_row_count(const r8_class *owner);

/* Each gives NULL for what the mapping lacks. */
bool r8_find_class(r8map *map, slice minified, r8_class **out, thaw_error *err);
bool r8_find_source_file(r8map *map, slice original, const r8_source_file **out, thaw_error *err);
/* Also fails for a malformed class, whichever name is asked for. The members may live in `a`. */
bool r8_find_members(r8map *map, r8_class *owner, slice minified, const r8_members **out, arena *a,
                     thaw_error *err);
/* Fails where r8_find_members would. */
bool r8_check_class(r8map *map, r8_class *owner, thaw_error *err);

/* For r8map_next_notice, which gives each text once. */
PRINTF_LIKE(2, 3) void r8_mapping_warn(r8map *map, const char *format, ...);
/* Before thousands of lookups, and before other threads use the map. Tables are then read whole,
 * so that a lookup takes no lock. */
void r8_mapping_expect_many(r8map *map);
