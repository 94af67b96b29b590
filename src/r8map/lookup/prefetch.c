/* prefetch.c: a lookup is a chain of a dozen cache misses, which cost more than all its work. Taken
 * a step at a time for a batch of lookups, the misses overlap. Nothing here changes an answer. */
#include "r8map/lookup/candidates.h"

enum { CACHE_LINE_BYTES = 64, MOST_BYTES = 1024 };

typedef struct {
    const r8_members *members;
    int32_t line;
    const r8_entry *entries; /* Those that may hold the line, and in the end the run that does. */
    size_t count;
} pending;

static void fetch(const void *start, size_t size)
{
    for (size_t at = 0; start && at < size_min(size, MOST_BYTES); at += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + at);
}

/* Only a whole table may be read without the lock. */
static const dict *if_whole(const r8_table *table)
{
    return table && table->is_whole ? &table->known : NULL;
}

static void find_members(r8map *map, r8_question *const *questions, size_t count, arena *a)
{
    dict_search *searches = arena_alloc_unzeroed(a, count, sizeof *searches);

    for (size_t i = 0; i < count; i++)
        searches[i] = (dict_search){if_whole(&map->classes), questions[i]->class_name};
    dict_find_many(searches, count);
    for (size_t i = 0; i < count; i++) {
        questions[i]->owner = searches[i].found;
        fetch(questions[i]->owner, sizeof(r8_class) + 2 * CACHE_LINE_BYTES); /* And its name. */
    }
    for (size_t i = 0; i < count; i++) {
        const r8_class *owner = questions[i]->owner;

        if (owner && owner->members) {
            fetch(owner->members, sizeof(r8_table));
            fetch(owner->file, 2 * CACHE_LINE_BYTES);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const r8_class *owner = questions[i]->owner;

        searches[i] = (dict_search){owner ? if_whole(owner->members) : NULL, questions[i]->method};
    }
    dict_find_many(searches, count);
    for (size_t i = 0; i < count; i++)
        questions[i]->members = searches[i].found;
}

/* Any other search may be long, and is not worth making twice. */
static void bisect_in_step(pending *first, const pending *end)
{
    size_t most = 0;

    for (pending *p = first; p < end; p++) {
        if (!p->members || !p->members->ascending || p->line <= 0)
            continue;
        p->entries = p->members->entries;
        p->count = p->members->entry_count;
        most = size_max(most, p->count);
        __builtin_prefetch(&p->entries[p->count / 2]);
        fetch(r8_overloads(p->members), p->members->overload_count * sizeof(r8_overload));
    }
    for (; most > 1; most -= most / 2) {
        for (pending *p = first; p < end; p++) {
            size_t half = p->count / 2;

            if (half == 0)
                continue;
            p->entries += p->entries[half - 1].minified.last < p->line ? half : 0;
            p->count -= half;
            __builtin_prefetch(p->entries + p->count / 2 - (p->count > 1));
        }
    }
}

static const r8_signature *signature_of(const pending *p, size_t entry)
{
    return r8_signature_at(p->members, p->entries[entry].signature);
}

/* The source files of the classes that were inlined. */
static void find_files(r8map *map, const pending *first, const pending *end, arena *a)
{
    LIST_OF(dict_search) searches = {0};

    for (const pending *p = first; p < end; p++) {
        for (size_t i = 0; i < p->count; i++) {
            slice holder = r8_signature_holder(signature_of(p, i));

            if (slice_is_known(holder))
                LIST_PUSH(a, &searches, (dict_search){if_whole(&map->source_files), holder});
        }
    }
    if (searches.count > 0)
        dict_find_many(searches.items, searches.count);
}

void r8_prefetch_answers(r8map *map, r8_question *const *questions, size_t count, arena *a)
{
    pending *first = ARENA_ARRAY(a, pending, count), *end = first + count;

    find_members(map, questions, count, a);
    for (size_t i = 0; i < count; i++)
        first[i] = (pending){questions[i]->members, questions[i]->line};
    bisect_in_step(first, end);
    for (pending *p = first; p < end; p++) {
        if (p->count > 0)
            p->count =
                r8_run_end(p->entries, 0,
                           p->members->entry_count - (size_t)(p->entries - p->members->entries));
        for (size_t i = 0; i < p->count; i++)
            fetch(signature_of(p, i), 3 * CACHE_LINE_BYTES);
    }
    find_files(map, first, end, a);
}
