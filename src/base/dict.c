#include "base/dict.h"
#include "base/memory.h"

/* Open addressing with linear probing, at most half full. */
struct dict_slot {
    uint32_t hash;
    uint32_t entry_number; /* From 1; 0 for a free slot. */
};

static struct dict_slot *find_slot(const dict *d, slice key, uint32_t hash)
{
    size_t mask = d->slot_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        struct dict_slot *slot = &d->slots[at];
        if (slot->entry_number == 0 ||
            (slot->hash == hash && slice_equals(d->entries.items[slot->entry_number - 1].key, key)))
            return slot;
    }
}

static void add_slots(dict *d, arena *a, size_t count)
{
    if (count > UINT32_MAX)
        memory_exhausted();
    struct dict_slot *slots = ARENA_ARRAY(a, struct dict_slot, count);
    for (size_t i = 0; i < d->slot_count; i++) {
        if (d->slots[i].entry_number == 0)
            continue;
        size_t at = d->slots[i].hash & (count - 1);
        while (slots[at].entry_number)
            at = (at + 1) & (count - 1);
        slots[at] = d->slots[i];
    }
    d->slots = slots;
    d->slot_count = count;
}

dict_entry *dict_find(const dict *d, slice key)
{
    if (d->entries.count == 0)
        return NULL;
    uint32_t number = find_slot(d, key, (uint32_t)slice_hash(key))->entry_number;
    return number ? &d->entries.items[number - 1] : NULL;
}

static const struct dict_slot *first_slot(const dict_search *s)
{
    return &s->in->slots[s->hash & (s->in->slot_count - 1)];
}

/* Nearly always the key's, if it has one. */
static const dict_entry *likely_entry(const dict_search *s)
{
    size_t mask = s->in->slot_count - 1;
    for (size_t at = s->hash & mask; s->in->slots[at].entry_number; at = (at + 1) & mask)
        if (s->in->slots[at].hash == s->hash)
            return &s->in->entries.items[s->in->slots[at].entry_number - 1];
    return NULL;
}

void dict_find_many(dict_search *searches, size_t count)
{
    const dict_search *end = searches + count;
    for (dict_search *s = searches; s < end; s++) {
        s->found = NULL;
        if (s->in && s->in->entries.count > 0) {
            s->hash = (uint32_t)slice_hash(s->key);
            s->found = (void *)first_slot(s);
            __builtin_prefetch(s->found);
        }
    }
    for (dict_search *s = searches; s < end; s++) {
        s->found = s->found ? (void *)likely_entry(s) : NULL;
        __builtin_prefetch(s->found);
    }
    for (const dict_search *s = searches; s < end; s++) {
        const dict_entry *entry = s->found;
        if (entry) {
            __builtin_prefetch(entry->key.ptr);
            __builtin_prefetch(entry->pointer);
        }
    }
    for (dict_search *s = searches; s < end; s++) {
        const dict_entry *entry = s->found;
        if (entry && !slice_equals(entry->key, s->key))
            entry = dict_find(s->in, s->key);
        s->found = entry ? entry->pointer : NULL;
    }
}

void dict_reserve(dict *d, arena *a, size_t count)
{
    size_t slot_count = 2;
    while (slot_count / 2 < count)
        slot_count *= 2;
    add_slots(d, a, slot_count);
    d->entries.items = arena_alloc_unzeroed(a, count, sizeof(dict_entry));
    d->entries.capacity = count;
}

static inline dict_entry *put(dict *d, arena *a, slice key, bool copies, bool *added)
{
    if (d->entries.count >= d->slot_count / 2)
        add_slots(d, a, size_max(d->slot_count * 2, 16));
    uint32_t hash = (uint32_t)slice_hash(key);
    struct dict_slot *slot = find_slot(d, key, hash);
    if (added)
        *added = slot->entry_number == 0;
    if (slot->entry_number == 0) {
        dict_entry entry = {.key = copies ? arena_copy(a, key) : key};
        LIST_PUSH(a, &d->entries, entry);
        *slot = (struct dict_slot){hash, (uint32_t)d->entries.count};
    }
    return &d->entries.items[slot->entry_number - 1];
}

dict_entry *dict_put(dict *d, arena *a, slice key, bool *added)
{
    return put(d, a, key, true, added);
}

dict_entry *dict_put_borrowed(dict *d, arena *a, slice key, bool *added)
{
    return put(d, a, key, false, added);
}
