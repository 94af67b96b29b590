/* dict.h: a hash table from text to a pointer or a number, living in an arena. A zeroed dict is
 * empty. Entries stay in the order in which they were added, so walking them is repeatable. */
#pragma once

#include "base/list.h"

typedef struct {
    slice key;
    union {
        void *pointer;
        size_t number;
    };
} dict_entry;

typedef struct {
    LIST_OF(dict_entry) entries;
    struct dict_slot *slots;
    size_t slot_count;
} dict;

/* NULL if absent. An entry's address holds until the next dict_put. */
dict_entry *dict_find(const dict *d, slice key);

/* A search is a chain of cache misses. Taken a step at a time for many searches, they overlap. */
typedef struct {
    const dict *in; /* NULL finds nothing. */
    slice key;
    void *found; /* The entry's pointer, or NULL. What it points to is on its way into the cache. */
    uint32_t hash;
} dict_search;
void dict_find_many(dict_search *searches, size_t count);

/* Finds the key, or adds a copy of it with a zero value. `added` may be NULL. */
NEVER_NULL dict_entry *dict_put(dict *d, arena *a, slice key, bool *added);
/* The same without the copy, for a key that outlives the dict. */
NEVER_NULL dict_entry *dict_put_borrowed(dict *d, arena *a, slice key, bool *added);
/* Gives an empty dict room for `count` entries, so that its growth leaves nothing behind in `a`. */
void dict_reserve(dict *d, arena *a, size_t count);
