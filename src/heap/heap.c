/* heap.c: runs the steps, and fills the report's totals and tables. */
#include "heap/heap.h"

#include "heap/graph/retention.h"

/* A JVM names no heap, and neither does a dump that went through hprof-conv. */
static void count_heaps(heap_report *out, const heap_dump *d)
{
    bool has_app = false;
    LIST_FOR_EACH(const heap_space, heap, &out->heaps)
        has_app |= slice_is(heap->name, "app");
    LIST_FOR_EACH(heap_space, heap, &out->heaps)
        heap->is_ranked = d->options->all_heaps || !has_app || slice_is(heap->name, "app") ||
                          slice_is(heap->name, "default");

    class_tally tally = {0};
    for (uint32_t i = 1; i < d->count; i++) {
        heap_space *heap = &out->heaps.items[d->objects[i].heap];
        heap->objects++;
        heap->shallow_bytes += d->objects[i].size;
        out->shallow_bytes += d->objects[i].size;
        class_tally_add(&tally, d, i);
    }
    out->objects = d->count - 1;
    out->classes = class_tally_finish(&tally, d, d->options->limit);
}

typedef struct {
    int64_t bytes;
    uint32_t object;
} candidate;

static int compare_candidates(const void *one, const void *other)
{
    const candidate *a = one, *b = other;
    return a->bytes != b->bytes ? COMPARE(b->bytes, a->bytes) : COMPARE(a->object, b->object);
}

/* Sorts and cuts the list whenever it has doubled, rather than sort every object. */
static void rank_retainers(heap_report *out, const retention *r, arena *a)
{
    const heap_dump *d = r->dump;
    size_t limit = size_min(d->options->limit, HEAP_MOST_RETAINERS);
    LIST_OF(candidate) best = {0};
    int64_t to_beat = -1;
    for (uint32_t i = 1; i < d->count; i++) {
        if (r->tree.parent[i] == UNREACHABLE || !retention_is_ranked(d, i))
            continue;
        out->ranked_objects++;
        if (r->retained[i] <= to_beat)
            continue;
        LIST_PUSH(a, &best, (candidate){r->retained[i], i});
        if (best.count == 2 * limit) {
            LIST_SORT(&best, compare_candidates);
            best.count = limit;
            to_beat = best.items[limit - 1].bytes;
        }
    }
    LIST_SORT(&best, compare_candidates);
    for (size_t i = 0; i < best.count && i < limit; i++) {
        heap_object retainer = retention_describe(r, best.items[i].object);
        LIST_PUSH(a, &out->retainers, retainer);
    }
}

static void summarise(heap_report *out, const heap_dump *d, arena *a)
{
    count_heaps(out, d);
    retention r = retention_find(d);
    out->reachable_objects = r.tree.reachable - 1;
    out->reachable_bytes = r.retained[0];
    out->ranked_bytes = r.ranked[0];
    out->native_bytes = r.native ? r.native[0] : NUMBER_UNKNOWN;
    rank_retainers(out, &r, a);
    retention_find_holders(&r);
    retention_find_leaks(&r);
    if (d->options->wants_tree)
        retention_merge_tree(&r);
    retention_release(&r);
}

bool heap_analyse(heap_report *out, input *in, const heap_options *options, arena *a,
                  thaw_error *err)
{
    *out = (heap_report){.input = arena_copy(a, slice_of(input_name(in)))};
    heap_dump d = {.memory = a, .options = options, .report = out};
    bool ok = dump_read(&d, in, err);
    if (ok) {
        dump_name_types(&d);
        ok = dump_link(&d, err);
    }
    if (ok)
        summarise(out, &d, a);
    dump_release(&d);
    return ok;
}
