/* holders.c: the few objects to look at first, and the destroyed ones that are still held.
 *
 * The largest retained sizes are no answer: a class loader, its class, a static map and the map's
 * table all retain the same bytes. So the search goes down the dominator tree to where the weight
 * spreads out, which is usually a collection. Objects that are held from several places have no
 * such owner, and are added up by class instead. */
#include "heap/graph/retention.h"

#include "base/memory.h"
#include <stdlib.h>

enum {
    MOST_HOLDERS = 5,
    MOST_LEAKS = 100,
    MOST_CONTENTS = 3,
    LEAST_PERCENT = 2,
    DEEPEST_DESCENT = 64
};

/* Objects of which none dominates another. */
typedef struct {
    index_list members;
    uint32_t largest;
    int64_t weight;
} group;
typedef LIST_OF(group) group_list;

static void join(group *g, const retention *r, uint32_t object, arena *a)
{
    if (g->members.count == 0 || retention_weight(r, object) > retention_weight(r, g->largest))
        g->largest = object;
    g->weight += retention_weight(r, object);
    LIST_PUSH(a, &g->members, object);
}

static int compare_groups(const void *one, const void *other)
{
    const group *a = one, *b = other;
    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : COMPARE(a->largest, b->largest);
}

/* The next object under `top` in the dominator tree; 0 after the last. */
static uint32_t next_under(const retention *r, uint32_t top, uint32_t object)
{
    if (r->first_child[object])
        return r->first_child[object];
    while (object != top && !r->next_sibling[object])
        object = r->tree.parent[object];
    return object == top ? 0 : r->next_sibling[object];
}

static heap_holder describe(const retention *r, const group *g, bool with_contents)
{
    heap_holder holder = {retention_describe(r, g->largest), (int64_t)g->members.count};
    class_tally tally = {0};
    LIST_FOR_EACH(const size_t, member, &g->members) {
        uint32_t top = (uint32_t)*member;
        holder.bytes += r->ranked[top];
        holder.native_bytes += retention_native(r, top);
        for (uint32_t at = top; with_contents && at; at = next_under(r, top, at))
            class_tally_add(&tally, r->dump, at);
    }
    holder.contents = class_tally_finish(&tally, r->dump, MOST_CONTENTS);
    uint8_t leak = r->dump->objects[g->largest].leak;
    holder.leak = leak == LEAK_NONE ? NULL : leak == LEAK_ACTIVITY ? "activity" : "service";
    return holder;
}

/* Is the object's weight better told by its heavy children? Not if they are its own kind, as in a
 * linked list; nor several of one kind, or its array of references, as in a collection. */
static bool spreads_below(const retention *r, uint32_t object, int64_t least)
{
    const dump_object *objects = r->dump->objects;
    uint32_t heavy[100 / LEAST_PERCENT + 1];
    uint8_t kind = objects[object].kind;
    size_t count = 0;
    int64_t sum = 0;
    if (objects[object].leak)
        return false;
    for (uint32_t child = r->first_child[object]; child; child = r->next_sibling[child]) {
        if (retention_weight(r, child) < least)
            continue;
        if (kind != OBJECT_CLASS && objects[child].type == objects[object].type)
            return false;
        if (kind == OBJECT_INSTANCE && objects[child].kind == OBJECT_ARRAY &&
            !spreads_below(r, child, least))
            return false;
        for (size_t i = 0; kind == OBJECT_ARRAY && i < count; i++)
            if (objects[heavy[i]].type == objects[child].type)
                return false;
        if (count < COUNT_OF(heavy))
            heavy[count++] = child;
        sum += retention_weight(r, child);
    }
    return 5 * sum >= 4 * retention_weight(r, object);
}

/* A class loader dominates its classes, and through their statics most of an app. */
static uint8_t *find_owners_of_classes(const retention *r)
{
    uint8_t *owns = memory_alloc_zeroed(r->dump->count, 1);
    for (uint32_t at = r->tree.reachable - 1; at > 0; at--) {
        uint32_t object = r->tree.order[at];
        if (owns[object] || r->dump->objects[object].kind == OBJECT_CLASS)
            owns[r->tree.parent[object]] = true;
    }
    return owns;
}

static void descend(group_list *out, const retention *r, uint32_t object, int64_t least, int depth,
                    arena *a)
{
    if (depth == DEEPEST_DESCENT || !spreads_below(r, object, least)) {
        join(LIST_APPEND(a, out), r, object, a);
        return;
    }
    for (uint32_t child = r->first_child[object]; child; child = r->next_sibling[child])
        if (retention_weight(r, child) >= least)
            descend(out, r, child, least, depth + 1, a);
}

void retention_find_holders(const retention *r)
{
    const heap_dump *d = r->dump;
    arena scratch = {0};
    int64_t least = retention_weight(r, 0) * LEAST_PERCENT / 100 + 1;
    uint8_t *owns_classes = find_owners_of_classes(r);
    owns_classes[0] = true;

    /* First a group for each type, for its light objects. Each heavy object adds its own. */
    group_list groups = {.items = ARENA_ARRAY(&scratch, group, d->types.count),
                         .count = d->types.count,
                         .capacity = d->types.count};
    for (uint32_t object = 1; object < d->count; object++) {
        uint32_t parent = r->tree.parent[object];
        int64_t weight = retention_weight(r, object);
        if (parent == UNREACHABLE || !owns_classes[parent] || owns_classes[object] || weight == 0)
            continue;
        if (weight >= least)
            descend(&groups, r, object, least, 0, &scratch);
        else if (d->objects[object].kind != OBJECT_CLASS && !d->objects[object].leak)
            join(&groups.items[d->objects[object].type], r, object, &scratch);
    }

    LIST_SORT(&groups, compare_groups);
    for (size_t i = 0; i < size_min(groups.count, MOST_HOLDERS) && groups.items[i].weight >= least;
         i++) {
        heap_holder holder = describe(r, &groups.items[i], true);
        LIST_PUSH(d->memory, &d->report->holders, holder);
    }
    free(owns_classes);
    arena_release(&scratch);
}

/* Leaks of one class through the same last few fields are one bug. */
static slice signature_of(const retention *r, uint32_t object, buffer *key)
{
    enum { STEPS_COMPARED = 3 };
    const heap_dump *d = r->dump;
    key->len = 0;
    buffer_format(key, "%u", d->objects[object].type);
    const dump_field *last = NULL;
    for (int steps = 0, walked = 0; steps < STEPS_COMPARED && walked < DEEPEST_DESCENT; walked++) {
        const arrival *by = &r->arrivals[object];
        if (by->from == 0)
            break;
        const dump_field *field = dump_field_at(d, by->from, by->slot);
        if (field && field != last && d->objects[by->from].type != d->objects[object].type) {
            buffer_format(key, " %u.%.*s", field->owner->number, SLICE_ARGS(field->name));
            steps++;
        }
        last = field;
        object = by->from;
    }
    return buffer_slice(key);
}

void retention_find_leaks(const retention *r)
{
    const heap_dump *d = r->dump;
    arena scratch = {0};
    buffer key = {0};
    dict group_of = {0};
    group_list groups = {0};
    uint8_t *is_under_leak = memory_alloc_zeroed(d->count, 1);
    for (uint32_t at = 1; at < r->tree.reachable; at++) {
        uint32_t object = r->tree.order[at], parent = r->tree.parent[object];
        is_under_leak[object] = is_under_leak[parent] || d->objects[parent].leak;
        d->report->leaked_objects += d->objects[object].leak != LEAK_NONE;
        if (!d->objects[object].leak || is_under_leak[object])
            continue;
        bool is_new;
        dict_entry *entry = dict_put(&group_of, &scratch, signature_of(r, object, &key), &is_new);
        if (is_new) {
            entry->number = groups.count;
            LIST_PUSH(&scratch, &groups, (group){0});
        }
        join(&groups.items[entry->number], r, object, &scratch);
    }

    LIST_SORT(&groups, compare_groups);
    for (size_t i = 0; i < groups.count && i < MOST_LEAKS; i++) {
        heap_holder leak = describe(r, &groups.items[i], false);
        LIST_PUSH(d->memory, &d->report->leaks, leak);
    }
    free(is_under_leak);
    buffer_release(&key);
    arena_release(&scratch);
}
