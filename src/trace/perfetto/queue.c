/* queue.c: a merge of sorted runs through a binary heap, which a run enters when its time has come.
 * An event is written as the time since the one before it, its kind, a byte that says which values
 * and whether a text follow, and then those. */
#include "trace/perfetto/queue.h"

#include "base/list.h"

enum { VALUES = COUNT_OF(((queued_event *)0)->values), HAS_TEXT = 1 << VALUES };
enum { MOST_NUMBER_BYTES = 10 * (VALUES + 4) };

typedef struct run {
    int64_t time_ns; /* Of its next event, */
    size_t at;       /* whose kind stands here. */
    size_t end;
} run;

static run *runs_of(const event_queue *q)
{
    return (run *)(void *)q->runs.data;
}

static char *put_varint(char *at, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *at++ = (char)(value | 0x80);
    *at++ = (char)value;
    return at;
}

void queue_add(event_queue *q, const queued_event *event)
{
    char *at = buffer_reserve(&q->bytes, MOST_NUMBER_BYTES);
    if (q->runs.len == 0 || event->time_ns < q->latest_ns) {
        run fresh = {event->time_ns, q->bytes.len};
        buffer_add(&q->runs, (slice){(const char *)&fresh, sizeof fresh});
    } else {
        at = put_varint(at, (uint64_t)(event->time_ns - q->latest_ns));
    }
    q->latest_ns = event->time_ns;

    at = put_varint(at, event->kind);
    char *present = at++;
    unsigned mask = event->text.len > 0 ? HAS_TEXT : 0;
    for (size_t i = 0; i < VALUES; i++) {
        if (event->values[i]) {
            mask |= 1U << i;
            at = put_varint(at, event->values[i]);
        }
    }
    *present = (char)mask;
    if (mask & HAS_TEXT)
        at = put_varint(at, event->text.len);
    q->bytes.len = (size_t)(at - q->bytes.data);
    buffer_add(&q->bytes, event->text);
    runs_of(q)[q->runs.len / sizeof(run) - 1].end = q->bytes.len;
}

static bool is_before(const run *a, const run *b)
{
    return a->time_ns != b->time_ns ? a->time_ns < b->time_ns : a->at < b->at;
}

static void sift_down(run *heap, size_t count)
{
    size_t at = 0;
    run moving = heap[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && is_before(&heap[child + 1], &heap[child]);
        if (!is_before(&heap[child], &moving))
            break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

static int compare_runs(const void *a, const void *b)
{
    return is_before(b, a) - is_before(a, b);
}

static void start_due_run(event_queue *q)
{
    run *runs = runs_of(q);
    size_t count = q->runs.len / sizeof(run);
    if (!q->is_sorted)
        list_sort(runs, count, sizeof(run), compare_runs);
    q->is_sorted = true;
    if (q->started < count && (q->active == 0 || is_before(&runs[q->started], runs))) {
        run due = runs[q->started++];
        size_t at = q->active++;
        for (; at > 0; at = (at - 1) / 2) /* It is before all the others. */
            runs[at] = runs[(at - 1) / 2];
        runs[0] = due;
    }
}

/* These bytes are the queue's own, and need no bounds. */
static inline uint64_t take_varint(const char **at)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = (uint8_t) * (*at)++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
}

bool queue_take(event_queue *q, queued_event *out)
{
    run *heap = runs_of(q);
    start_due_run(q);
    if (q->active == 0)
        return false;

    const char *at = q->bytes.data + heap->at;
    *out = (queued_event){heap->time_ns, take_varint(&at)};
    unsigned mask = (uint8_t)*at++;
    for (unsigned left = mask & (HAS_TEXT - 1); left; left &= left - 1)
        out->values[__builtin_ctz(left)] = take_varint(&at);
    size_t text_len = mask & HAS_TEXT ? (size_t)take_varint(&at) : 0;
    out->text = (slice){at, text_len};
    at += text_len;

    if (at < q->bytes.data + heap->end) {
        heap->time_ns += (int64_t)take_varint(&at);
        heap->at = (size_t)(at - q->bytes.data);
    } else {
        *heap = heap[--q->active];
    }
    sift_down(heap, q->active);
    return true;
}

void queue_release(event_queue *q)
{
    buffer_release(&q->bytes);
    buffer_release(&q->runs);
}
