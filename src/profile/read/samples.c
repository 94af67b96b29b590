/* samples.c: builds the call tree, and hands a file to the reader of its format. */
#include "profile/read/reader.h"

#include "base/memory.h"
#include "io/kind.h"
#include "trace/packets.h"
#include <stdlib.h>

enum { SNIFFED_BYTES = 64 * 1024 };

/* Leaves room to add weights up and to multiply them by a percentage. */
#define MOST_WEIGHT (INT64_C(1) << 52)

static uint32_t add_node(profile_samples *s, profile_node node)
{
    if (s->node_count == s->node_capacity) {
        s->node_capacity = size_max(2 * s->node_capacity, KIB);
        s->nodes = memory_resize(s->nodes, s->node_capacity, sizeof *s->nodes);
    }
    s->nodes[s->node_count] = node;
    return s->node_count++;
}

static uint32_t *place_of(const profile_samples *s, uint32_t parent, uint32_t function)
{
    size_t mask = ((size_t)1 << s->table_bits) - 1;
    for (size_t at = spread((uint64_t)parent << 32 | function, s->table_bits);;
         at = (at + 1) & mask) {
        const profile_node *node = &s->nodes[s->node_table[at]];
        if (s->node_table[at] == 0 || (node->parent == parent && node->function == function))
            return &s->node_table[at];
    }
}

static void index_nodes(profile_samples *s, unsigned bits)
{
    free(s->node_table);
    s->table_bits = bits;
    s->node_table = memory_alloc_zeroed((size_t)1 << bits, sizeof *s->node_table);
    for (uint32_t i = 1; i < s->node_count; i++)
        if (s->nodes[i].parent)
            *place_of(s, s->nodes[i].parent, s->nodes[i].function) = i;
}

uint32_t samples_child(profile_samples *s, uint32_t parent, uint32_t function)
{
    /* A first callee was often added right after its caller, and so is in the cache already. */
    const profile_node *next = &s->nodes[parent + 1];
    if (parent + 1 < s->node_count && next->parent == parent && next->function == function)
        return parent + 1;
    uint32_t *place = place_of(s, parent, function);
    if (*place)
        return *place;
    const profile_node *above = &s->nodes[parent];
    s->is_too_deep |= above->depth == SAMPLES_DEEPEST_STACK;
    s->is_too_large |= s->node_count >= SAMPLES_MOST_NODES;
    if (above->depth == SAMPLES_DEEPEST_STACK || s->is_too_large)
        return parent;
    uint32_t node = *place =
        add_node(s, (profile_node){parent, function, above->thread, (uint16_t)(above->depth + 1)});
    if (s->node_count >> (s->table_bits - 1))
        index_nodes(s, s->table_bits + 1);
    return node;
}

uint32_t samples_chain(profile_samples *s, uint32_t thread, const index_list *functions)
{
    uint32_t node = s->threads.items[thread].root;
    for (size_t i = functions->count; i-- > 0;)
        node = samples_child(s, node, (uint32_t)functions->items[i]);
    return node;
}

void samples_merge_functions(profile_samples *s, const uint32_t *same_as)
{
    uint32_t count = s->node_count;
    uint32_t *moved_to = memory_alloc_zeroed(count, sizeof *moved_to);
    s->node_count = 1;
    index_nodes(s, s->table_bits);
    for (uint32_t i = 1; i < count; i++) {
        profile_node old = s->nodes[i];
        moved_to[i] = old.parent ? samples_child(s, moved_to[old.parent], same_as[old.function])
                                 : add_node(s, (profile_node){.thread = old.thread});
        s->nodes[moved_to[i]].self += old.self;
        s->nodes[moved_to[i]].on_cpu += old.on_cpu;
    }
    LIST_FOR_EACH(profile_thread, thread, &s->threads) {
        thread->root = moved_to[thread->root];
        thread->open_node = moved_to[thread->open_node];
    }
    free(moved_to);
    free(s->node_table);
    s->node_table = NULL;
}

uint32_t samples_thread(profile_samples *s, int64_t tid)
{
    bool is_new;
    dict_entry *entry =
        dict_put(&s->thread_of, s->memory, (slice){(const char *)&tid, sizeof tid}, &is_new);
    if (is_new) {
        entry->number = s->threads.count;
        uint32_t root = add_node(s, (profile_node){.thread = (uint32_t)entry->number});
        LIST_PUSH(s->memory, &s->threads,
                  (profile_thread){tid < 0 ? NUMBER_UNKNOWN : tid, NUMBER_UNKNOWN, .root = root});
    }
    return (uint32_t)entry->number;
}

uint32_t samples_function(profile_samples *s, slice key, bool *is_new)
{
    dict_entry *entry = dict_put(&s->function_of, s->memory, key, is_new);
    if (entry->number == 0) {
        entry->number = s->functions.count;
        LIST_PUSH(s->memory, &s->functions, (profile_function){0});
    }
    return (uint32_t)entry->number;
}

void samples_add(profile_samples *s, uint32_t node, uint64_t weight, uint64_t on_cpu)
{
    if (weight > (uint64_t)(MOST_WEIGHT - s->total)) {
        s->is_too_large = true;
        return;
    }
    s->nodes[node].self += (int64_t)weight;
    s->nodes[node].on_cpu += (int64_t)(on_cpu < weight ? on_cpu : weight);
    s->threads.items[s->nodes[node].thread].total += (int64_t)weight;
    s->total += (int64_t)weight;
}

void samples_count(profile_samples *s, uint64_t time_ns)
{
    s->sample_count = s->sample_count < 0 ? 1 : s->sample_count + 1;
    if (time_ns == 0 || time_ns > INT64_MAX)
        return;
    if (s->first_ns == 0 || (int64_t)time_ns < s->first_ns)
        s->first_ns = (int64_t)time_ns;
    if ((int64_t)time_ns > s->last_ns)
        s->last_ns = (int64_t)time_ns;
}

pending_sample *samples_settle(profile_samples *s, pending_samples *all, uint32_t thread,
                               uint64_t time_ns)
{
    while (all->count <= thread)
        LIST_PUSH(s->memory, all, (pending_sample){0});
    pending_sample *pending = &all->items[thread];
    uint64_t weight = time_ns - pending->since_ns;
    if (pending->node && time_ns > pending->since_ns)
        samples_add(s, pending->node, weight, pending->is_on_cpu ? weight : 0);
    *pending = (pending_sample){.since_ns = time_ns};
    return pending;
}

void samples_leave_open(profile_samples *s, const pending_samples *all)
{
    uint64_t room = MOST_WEIGHT;
    for (size_t i = 0; i < all->count; i++) {
        const pending_sample *pending = &all->items[i];
        uint64_t weight = (uint64_t)s->last_ns - pending->since_ns;
        if (pending->node && !pending->is_on_cpu && weight < room) {
            room -= weight;
            s->threads.items[i].open_node = pending->node;
            s->threads.items[i].open = (int64_t)weight;
        }
    }
}

void samples_set_event(profile_samples *s, slice event)
{
    bool is_time = slice_starts_with(event, "cpu-clock") || slice_starts_with(event, "task-clock");
    bool is_work = slice_contains(event, "cycles") || slice_starts_with(event, "instructions");
    s->event = arena_copy(s->memory, event);
    s->unit = is_time ? "ns" : "events";
    s->clock = is_time || is_work ? PROFILE_CPU : PROFILE_CLOCK_UNKNOWN;
    s->knows_cpu = s->clock == PROFILE_CPU;
}

int64_t samples_ns_per_unit(const profile_samples *s)
{
    return strcmp(s->unit, "us") == 0 ? 1000 : strcmp(s->unit, "ns") == 0;
}

void samples_note(profile_samples *s, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    slice note = arena_vformat(s->memory, format, args);
    va_end(args);
    LIST_PUSH(s->memory, &s->notes, note);
}

static bool read_any(profile_samples *s, input *in, thaw_error *err)
{
    slice head = slice_head(input_peek(in, SNIFFED_BYTES), SNIFFED_BYTES);
    if (slice_starts_with(head, "*version") || slice_starts_with(head, "SLOW"))
        return art_read(s, in, err);
    if (slice_starts_with(head, "SIMPLEPERF"))
        return simpleperf_read(s, in, err);
    if (perfetto_is_trace(head))
        return perfetto_read_samples(s, in, err);
    const char *seems = kind_of_input(head);
    if (script_is_its_text(head))
        script_read(s, in);
    else if (folded_is_its_text(head))
        folded_read(s, in);
    else if (slice_contains(head, "\n  vaddr_in_file: "))
        return error_set(err,
                         "%s is the text of `simpleperf report-sample`; run that again with "
                         "--protobuf --show-callchain",
                         s->input.ptr);
    else
        return input_finish(in, err) &&
               error_set(
                   err,
                   "%s is no profile%s%s. thaw reads ART method traces, simpleperf's protobuf "
                   "and script text, Perfetto's stack samples, and folded stacks",
                   s->input.ptr, seems ? ": " : "", seems ? seems : "");
    return true;
}

bool samples_read(profile_samples *out, input *in, arena *a, thaw_error *err)
{
    *out = (profile_samples){.input = arena_copy(a, slice_of(input_name(in))),
                             .unit = "count",
                             .sample_count = NUMBER_UNKNOWN,
                             .duration_ns = NUMBER_UNKNOWN,
                             .memory = a};
    add_node(out, (profile_node){0});
    index_nodes(out, 10);
    LIST_PUSH(a, &out->functions, (profile_function){0});
    out->recent_functions =
        memory_alloc_zeroed(1 << RECENT_FUNCTION_BITS, sizeof *out->recent_functions);

    bool ok = read_any(out, in, err);
    free(out->recent_functions);

    if (!ok)
        return false;

    bool is_whole = input_finish(in, err);
    bool is_empty = out->total == 0;
    LIST_FOR_EACH(const profile_thread, thread, &out->threads)
        is_empty &= thread->open == 0;
    if (out->is_too_large)
        return error_set(
            err,
            "%s passes the limit of 50 million different stacks, or of 2^52 in weight; "
            "record for a shorter time",
            out->input.ptr);
    if (is_empty)
        return is_whole &&
               error_set(err, "%s %s; record again while the app is at work", out->input.ptr,
                         out->is_cut ? "is cut short before its first sample" : "holds no samples");
    if (!is_whole)
        samples_note(out, "%s. This is what came before that.", err->message);
    else if (out->is_cut)
        samples_note(out, "The file is cut short. This is what it holds.");
    out->is_cut |= !is_whole;
    if (out->is_too_deep)
        samples_note(out, "Frames deeper than 10,000 are charged to their callers.");
    if (out->last_ns > out->first_ns)
        out->duration_ns = out->last_ns - out->first_ns;
    return true;
}

void samples_release(profile_samples *s)
{
    free(s->nodes);
    free(s->node_table);
    s->nodes = NULL;
    s->node_table = NULL;
}
