/* whole_trace.c: two passes over a trace, each on several threads. The first loads every class that
 * the trace names, so that a malformed one fails before any output. In the second, workers rewrite
 * chunks of lines while this thread writes the earlier ones.
 *
 * A line's output depends on the lines above it. A worker guesses that context from the few lines
 * before its chunk, and the rare chunk whose guess was wrong is done again. */
#include "r8map/retrace/whole_trace.h"

#include "base/memory.h"
#include "base/pool.h"
#include <stdlib.h>

enum { MAX_WORKERS = 8 };
#define BYTES_WORTH_A_THREAD (128 * KIB)
#define CHUNK_BYTES (64 * KIB)

/* One worker's part of the first pass. It goes through the pool twice: to list, then to parse. */
typedef struct {
    r8_retracer retracer;
    arena memory;
    dict named;
} share;

struct r8_named_classes {
    pool *workers;
    share shares[MAX_WORKERS];
    size_t count;
    slice text;
    pthread_mutex_t lock; /* Guards `unlisted`. */
    slice unlisted;

    r8map *map;
    LIST_OF(r8_class *) in_file_order;
    _Atomic size_t next_to_parse;
    _Atomic bool has_failed;
};

/* 0 if this thread will do. */
static size_t count_workers(slice text)
{
    size_t cores = size_min(pool_core_count(), MAX_WORKERS);
    return text.len > BYTES_WORTH_A_THREAD && cores > 1 ? cores : 0;
}

/* Takes whole lines of at least `bytes` off the text, or all that is left. */
static slice take_lines(slice *text, size_t bytes)
{
    slice lines = slice_head(*text, bytes + slice_before(slice_skip(*text, bytes), '\n').len + 1);

    *text = slice_skip(*text, lines.len);
    return lines;
}

static bool take_unlisted(r8_named_classes *classes, slice *lines)
{
    pthread_mutex_lock(&classes->lock);
    *lines = take_lines(&classes->unlisted, CHUNK_BYTES);
    pthread_mutex_unlock(&classes->lock);
    return lines->len > 0;
}

static void list_classes(share *s, slice lines)
{
    for (slice line; slice_next_field(&lines, '\n', &line);)
        r8_retracer_list_classes(&s->retracer, line, &s->named, &s->memory);
}

static void work_on_share(void *context, size_t worker, void *task)
{
    (void)worker;
    r8_named_classes *classes = context;
    thaw_error ignored;

    for (slice lines; take_unlisted(classes, &lines);)
        list_classes(task, lines);
    for (size_t i; classes->map && (i = classes->next_to_parse++) < classes->in_file_order.count;)
        if (!r8_check_class(classes->map, classes->in_file_order.items[i], &ignored))
            classes->has_failed = true;
}

/* The first share waits, since its core is busy opening the mapping. */
r8_named_classes *r8_named_classes_start(const r8_pattern *pattern, slice text)
{
    r8_named_classes *classes = memory_alloc_zeroed(1, sizeof *classes);
    size_t workers = count_workers(text);

    classes->count = size_max(workers, 1);
    classes->workers = pool_start(workers, classes->count, work_on_share, classes);
    classes->text = classes->unlisted = text;
    pthread_mutex_init(&classes->lock, NULL);
    for (size_t i = 0; i < classes->count; i++)
        classes->shares[i].retracer.pattern = pattern;
    for (size_t i = 1; i < classes->count; i++)
        pool_give(classes->workers, &classes->shares[i]);
    return classes;
}

static void take_all_back(pool *workers)
{
    pool_wait(workers, pool_count(workers));
    while (pool_count(workers) > 0)
        pool_take(workers);
}

static int compare_offsets(const void *left, const void *right)
{
    return COMPARE((*(r8_class *const *)left)->body_offset,
                   (*(r8_class *const *)right)->body_offset);
}

/* In the order of the file, so that a compressed one is decompressed once. */
static bool load_on_all_cores(r8_named_classes *classes, r8map *map)
{
    arena *a = &classes->shares[0].memory;
    thaw_error ignored;

    r8_mapping_expect_many(map);
    pool_give(classes->workers, &classes->shares[0]);
    take_all_back(classes->workers);
    for (size_t i = 0; i < classes->count; i++) {
        LIST_FOR_EACH(const dict_entry, name, &classes->shares[i].named.entries) {
            r8_class *found = NULL;
            bool is_new = true;

            for (size_t earlier = 0; earlier < i; earlier++)
                is_new = is_new && !dict_find(&classes->shares[earlier].named, name->key);
            if (is_new && !r8_find_class(map, name->key, &found, &ignored))
                return false;
            if (found)
                LIST_PUSH(a, &classes->in_file_order, found);
        }
    }
    LIST_SORT(&classes->in_file_order, compare_offsets);
    classes->map = map;
    for (size_t i = 0; i < classes->count; i++)
        pool_give(classes->workers, &classes->shares[i]);
    take_all_back(classes->workers);
    return !classes->has_failed;
}

/* Fails for the first class in the trace that is malformed, which takes one thread to tell. */
static bool load_classes(r8_named_classes *classes, r8map *map, thaw_error *err)
{
    share *alone = &classes->shares[0];

    if (classes->text.len > BYTES_WORTH_A_THREAD && load_on_all_cores(classes, map))
        return true;
    alone->named = (dict){0};
    list_classes(alone, classes->text);
    return r8_retracer_load(&(r8_retracer){map}, &alone->named, err);
}

void r8_named_classes_free(r8_named_classes *classes)
{
    take_all_back(classes->workers);
    pool_stop(classes->workers);
    for (size_t i = 0; i < classes->count; i++) {
        r8_retracer_release(&classes->shares[i].retracer);
        arena_release(&classes->shares[i].memory);
    }
    pthread_mutex_destroy(&classes->lock);
    free(classes);
}

#define LEAD_IN_BYTES (1 * KIB)
/* A chunk stops here and goes on after a write, since one line may give very many. */
#define OUTPUT_BYTES_HELD (4 * MIB)

typedef struct {
    r8_retracer retracer;
    slice lead_in;
    slice lines;
    slice unread; /* What is left of the lines. */
    arena guess_memory;
    r8_context guess;
    buffer out;
    bool ok;
    thaw_error err;
} chunk;

static void rewrite_some(chunk *s, slice *lines)
{
    s->out.len = 0;
    while (s->ok && s->out.len < OUTPUT_BYTES_HELD && lines->len > 0)
        s->ok = r8_retracer_rewrite_batch(&s->retracer, lines, &s->out, OUTPUT_BYTES_HELD, &s->err);
}

static r8_context copy_context(r8_context context, arena *a)
{
    arena_reset(a);
    context.thrown = arena_copy(a, context.thrown);
    return context;
}

static void rewrite_chunk(void *context, size_t worker, void *task)
{
    (void)context;
    (void)worker;
    chunk *s = task;

    rewrite_some(s, &s->lead_in);
    s->guess = copy_context(s->retracer.context, &s->guess_memory);
    rewrite_some(s, &s->unread);
}

static void cut_chunk(chunk *s, slice text, slice *rest)
{
    s->lead_in = slice_head(text, text.len - rest->len);
    take_lines(&s->lead_in, s->lead_in.len - size_min(s->lead_in.len, LEAD_IN_BYTES));
    s->lines = s->unread = take_lines(rest, CHUNK_BYTES);
}

static bool is_same_context(const r8_context *a, const r8_context *b)
{
    return slice_equals(a->thrown, b->thrown) && a->stack.in_outline == b->stack.in_outline &&
           (!a->stack.in_outline || a->stack.outline_position == b->stack.outline_position);
}

static bool finish_chunk(chunk *s, r8_context before, void (*write)(slice), thaw_error *err)
{
    if (!is_same_context(&s->guess, &before)) {
        r8_retracer_resume(&s->retracer, before);
        s->unread = s->lines;
        s->out.len = 0;
    }
    while (s->ok && (s->out.len > 0 || s->unread.len > 0)) {
        write(buffer_slice(&s->out));
        rewrite_some(s, &s->unread);
    }
    if (!s->ok)
        *err = s->err;
    return s->ok;
}

static bool rewrite_all(pool *workers, chunk *ring, size_t size, slice text, void (*write)(slice),
                        thaw_error *err)
{
    arena context_memory = {0};
    r8_context context = {0};
    slice rest = text;
    bool ok = true;

    for (size_t given = 0; (ok && rest.len > 0) || pool_count(workers) > 0;) {
        for (; ok && rest.len > 0 && pool_count(workers) < size; given++) {
            cut_chunk(&ring[given % size], text, &rest);
            pool_give(workers, &ring[given % size]);
        }
        pool_wait(workers, 1);

        chunk *oldest = pool_take(workers);
        ok = ok && finish_chunk(oldest, context, write, err);
        context = copy_context(oldest->retracer.context, &context_memory);
    }
    arena_release(&context_memory);
    return ok;
}

bool r8_retrace_whole(const r8_retracer *model, slice text, r8_named_classes *classes,
                      void (*write)(slice piece), thaw_error *err)
{
    if (!load_classes(classes, model->map, err))
        return false;

    size_t worker_count = count_workers(text);
    size_t size = 2 * worker_count + 1;
    chunk *ring = memory_alloc_zeroed(size, sizeof *ring);
    pool *workers = pool_start(worker_count, size, rewrite_chunk, NULL);

    for (size_t i = 0; i < size; i++)
        ring[i] = (chunk){.retracer = {model->map, model->pattern, model->verbose}, .ok = true};

    bool ok = rewrite_all(workers, ring, size, text, write, err);
    pool_stop(workers);
    for (size_t i = 0; i < size; i++) {
        r8_retracer_release(&ring[i].retracer);
        arena_release(&ring[i].guess_memory);
        buffer_release(&ring[i].out);
    }
    free(ring);
    return ok;
}
