/* late_thread.c: which thread missed the deadline. It is the main thread, unless that is idle and
 * the binder threads could take no call or were serving the late one. */
#include "anr/diagnose/steps.h"

/* libbinder starts up to 15 threads on demand, beside the first. */
enum { BINDER_POOL_THREADS = 15 };

static bool serves_binder_call(const diagnoser *d, size_t thread)
{
    return thread != d->main && classify_includes(&d->stacks[thread], MECHANISM_BINDER_ENTRY);
}

static bool awaits_binder_call(const diagnoser *d, size_t thread)
{
    const anr_thread *t = &d->dump->threads.items[thread];
    bool has_binder_name = slice_equals_ignoring_case(slice_head(t->name, 6), slice_of("binder"));

    /* Hardware services have a pool of their own. Some reports leave out native frames. */
    return d->result->idle[thread] && has_binder_name &&
           (classify_includes(&d->stacks[thread], MECHANISM_BINDER_POOL) ||
            (t->frames.count == 0 && !t->is_unattached));
}

/* The first of the largest group that waits for one holder, or that shares a cause. */
static size_t most_typical(const diagnoser *d, const index_list *threads)
{
    size_t *votes = ARENA_ARRAY(d->memory, size_t, d->count + CAUSE_COUNT);
    size_t *first = ARENA_ARRAY(d->memory, size_t, d->count + CAUSE_COUNT);
    size_t best = 0;

    LIST_FOR_EACH(const size_t, thread, threads) {
        const anr_activity *activity = &d->result->activities[*thread];
        size_t group =
            activity->holder != ANR_NO_THREAD ? activity->holder : d->count + activity->cause;
        if (votes[group]++ == 0)
            first[group] = *thread;
        if (votes[group] > votes[best])
            best = group;
    }
    return first[best];
}

static void find_exhausted_pool(diagnoser *d)
{
    index_list busy = {0};

    for (size_t i = 0; i < d->count; i++) {
        if (awaits_binder_call(d, i))
            return;
        if (serves_binder_call(d, i))
            LIST_PUSH(d->memory, &busy, i);
    }
    if (busy.count >= BINDER_POOL_THREADS) {
        d->busy_binders = busy.count;
        d->busy_binder = most_typical(d, &busy);
    }
}

static size_t find_provider_thread(const diagnoser *d)
{
    index_list serving = {0};

    for (size_t i = 0; i < d->count; i++) {
        bool is_in_provider = false;
        LIST_FOR_EACH(const frame, f, &d->dump->threads.items[i].frames)
            is_in_provider |= slice_is(f->class_name, "android.content.ContentProvider$Transport");
        if (is_in_provider && !d->result->idle[i])
            LIST_PUSH(d->memory, &serving, i);
    }
    return serving.count > 0 ? most_typical(d, &serving) : d->main;
}

void late_thread_find(diagnoser *d)
{
    find_exhausted_pool(d);
    d->late = d->main;
    if (d->late != ANR_NO_THREAD && !d->result->idle[d->late])
        return;
    if (d->busy_binders > 0)
        d->late = d->busy_binder;
    else if (d->reason->late == LATE_BINDER)
        d->late = find_provider_thread(d);
}
