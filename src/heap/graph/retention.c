#include "heap/graph/retention.h"

#include "base/memory.h"
#include <assert.h>
#include <stdlib.h>

/* A longer path keeps this many objects at each of its ends. */
enum { PATH_END = 16 };

static void add_up(retention *r)
{
    const heap_dump *d = r->dump;
    bool ranks_all = true;
    LIST_FOR_EACH(const heap_space, heap, &d->report->heaps)
        ranks_all &= heap->is_ranked;
    r->first_child = memory_alloc_zeroed(d->count, sizeof *r->first_child);
    r->next_sibling = memory_alloc_zeroed(d->count, sizeof *r->next_sibling);
    r->retained = memory_alloc_zeroed(d->count, sizeof *r->retained);
    r->ranked = ranks_all ? r->retained : memory_alloc_zeroed(d->count, sizeof *r->ranked);
    if (d->registers_natives) {
        r->native = memory_alloc_zeroed(d->count, sizeof *r->native);
        LIST_FOR_EACH(const dump_native, native, &d->natives)
            if (retention_is_ranked(d, native->object))
                r->native[native->object] += native->bytes;
    }

    for (uint32_t at = r->tree.reachable - 1; at > 0; at--) {
        uint32_t object = r->tree.order[at], parent = r->tree.parent[object];
        r->next_sibling[object] = r->first_child[parent];
        r->first_child[parent] = object;
        r->retained[object] += d->objects[object].size;
        r->retained[parent] += r->retained[object];
        if (!ranks_all) {
            r->ranked[object] += retention_is_ranked(d, object) ? d->objects[object].size : 0;
            r->ranked[parent] += r->ranked[object];
        }
        if (r->native)
            r->native[parent] += r->native[object];
    }
}

/* Breadth first. The roots that tell the most go first, and so win among paths of one length. */
static void find_paths(retention *r)
{
    const heap_dump *d = r->dump;
    r->arrivals = memory_alloc_zeroed(d->count, sizeof *r->arrivals);
    uint32_t *queue = memory_alloc_zeroed(d->count, sizeof *queue);
    size_t count = 0;
    for (unsigned kind = 1, next; kind <= UINT8_MAX; kind = next) {
        next = UINT8_MAX + 1;
        for (uint32_t slot = 0; slot < d->objects[1].first_slot; slot++) {
            uint32_t root = d->slots[slot];
            unsigned its_kind = root ? d->objects[root].root : 0;
            if (its_kind == kind && r->arrivals[root].depth == 0) {
                r->arrivals[root] = (arrival){0, slot, 1, root};
                queue[count++] = root;
            }
            next = its_kind > kind && its_kind < next ? its_kind : next;
        }
    }
    for (size_t at = 0; at < count; at++) {
        uint32_t from = queue[at];
        arrival before = r->arrivals[from];
        for (uint32_t s = d->objects[from].first_slot; s < d->objects[from + 1].first_slot; s++) {
            uint32_t to = d->slots[s];
            if (to == 0 || r->arrivals[to].depth > 0)
                continue;
            /* One more than is shown, so that the last one shown has its field. */
            uint32_t head = before.depth <= PATH_END ? to : before.head;
            r->arrivals[to] = (arrival){from, s, before.depth + 1, head};
            queue[count++] = to;
        }
    }
    free(queue);
}

retention retention_find(const heap_dump *d)
{
    dump_progress(d, "finding dominators");
    retention r = {.dump = d, .tree = dominators_find(d)};
    dump_progress(d, "adding up sizes");
    add_up(&r);
    find_paths(&r);
    return r;
}

void retention_release(retention *r)
{
    if (r->ranked != r->retained)
        free(r->ranked);
    free(r->retained);
    free(r->native);
    free(r->first_child);
    free(r->next_sibling);
    free(r->arrivals);
    free(r->tree.parent);
    free(r->tree.order);
}

static heap_step step_at(const heap_dump *d, uint32_t object)
{
    return (heap_step){
        .id = d->objects[object].id,
        .class_name = dump_type_of(d, object)->original_name,
        .is_class = d->objects[object].kind == OBJECT_CLASS,
        .index = NUMBER_UNKNOWN,
    };
}

static heap_step step_before(const heap_dump *d, const arrival *by)
{
    heap_step step = step_at(d, by->from);
    const dump_field *field = dump_field_at(d, by->from, by->slot);
    if (field)
        step.field = dump_field_name(d, field);
    else
        step.index = by->slot - d->objects[by->from].first_slot;
    return step;
}

heap_object retention_describe(const retention *r, uint32_t object)
{
    const heap_dump *d = r->dump;
    heap_object out = {
        .id = d->objects[object].id,
        .what = dump_what(d, object),
        .shallow_bytes = d->objects[object].size,
        .retained_bytes = r->retained[object],
        .native_bytes = retention_native(r, object),
    };
    size_t count = size_min(r->arrivals[object].depth, 2 * PATH_END);
    heap_step *steps = ARENA_ARRAY(d->memory, heap_step, count);
    steps[count - 1] = step_at(d, object);
    for (size_t i = count - 1; i > 0; i--) {
        if (i == PATH_END) {
            steps[i].skipped = r->arrivals[object].depth - (PATH_END + 1);
            object = r->arrivals[object].head;
        }
        steps[i - 1] = step_before(d, &r->arrivals[object]);
        object = r->arrivals[object].from;
    }
    out.root = dump_root(d->objects[object].root);
    out.path.items = steps;
    out.path.count = out.path.capacity = count;
    return out;
}

void class_tally_add(class_tally *tally, const heap_dump *d, uint32_t object)
{
    const dump_object *o = &d->objects[object];
    if (o->kind == OBJECT_CLASS || !retention_is_ranked(d, object))
        return;
    if (!tally->by_type)
        tally->by_type = memory_alloc_zeroed(d->types.count, sizeof *tally->by_type);
    tally->by_type[o->type].count++;
    tally->by_type[o->type].shallow_bytes += o->size;
}

static int compare_classes(const void *one, const void *other)
{
    const heap_class *a = one, *b = other;
    int order = COMPARE(b->shallow_bytes, a->shallow_bytes);
    return order ? order : slice_compare(a->name, b->name);
}

/* Classes of one name from several loaders make one row. */
heap_class_list class_tally_finish(class_tally *tally, const heap_dump *d, size_t limit)
{
    heap_class_list rows = {0};
    arena scratch = {0};
    dict row_of = {0};
    for (size_t i = 0; tally->by_type && i < d->types.count; i++) {
        if (tally->by_type[i].count == 0)
            continue;
        bool is_new;
        dict_entry *entry = dict_put(&row_of, &scratch, d->types.items[i]->original_name, &is_new);
        if (is_new) {
            entry->number = rows.count;
            LIST_PUSH(d->memory, &rows, (heap_class){d->types.items[i]->original_name});
        }
        assert(entry->number < rows.count);
        rows.items[entry->number].count += tally->by_type[i].count;
        rows.items[entry->number].shallow_bytes += tally->by_type[i].shallow_bytes;
    }
    LIST_SORT(&rows, compare_classes);
    rows.count = size_min(rows.count, limit);
    arena_release(&scratch);
    free(tally->by_type);
    return rows;
}
