/* verdict.c: the first finding, which says why the late thread was late. */
#include "anr/diagnose/steps.h"

#include "classify/naming.h"
#include "text/pattern.h"

anr_finding finding_blank(const char *kind, anr_cause cause, anr_severity severity)
{
    return (anr_finding){.kind = kind,
                         .cause = cause,
                         .severity = severity,
                         .thread = ANR_NO_THREAD,
                         .partner = ANR_NO_THREAD};
}

void finding_point_at(anr_finding *finding, const diagnoser *d, size_t thread)
{
    const frame *site = d->classified[thread].site;
    /* A map id shows that the app's own build minified the frame, which is the nearest to the app's
     * that can be had without the mapping. Its origin stays unknown. */
    bool stands_in = classify_may_be_own(site) && slice_is_known(frame_map_id(site));

    finding->thread = thread;
    finding->via = d->classified[thread].via ? d->classified[thread].via : stands_in ? site : NULL;
    finding->fix_at = d->classified[thread].fix_at;
    finding->entry = d->classified[thread].entry;
    finding->call = d->classified[thread].call;
    finding->library = classify_library_at_fault(&d->classified[thread]);
}

static bool is_at(const stack_activity *activity, const rule *r)
{
    return activity->work == r || activity->detail == r || activity->setting == r ||
           activity->explanation == r;
}

static bool may_be_partner(const diagnoser *d, const rule *wait, size_t index)
{
    const anr_thread *thread = &d->dump->threads.items[index];

    if (d->result->idle[index] || is_at(&d->classified[index], wait))
        return false;
    LIST_FOR_EACH(const frame, f, &thread->frames)
        if (pattern_list_matches(&wait->partner_methods, f->method))
            return true;
    return pattern_list_matches(&wait->partner_threads, thread->name) ||
           (wait->partner_cause != CAUSE_UNKNOWN &&
            d->result->activities[index].cause == wait->partner_cause);
}

/* Some waits are always for the same kind of thread. It is named if exactly one at work fits. */
static size_t partner_of(const diagnoser *d, size_t waiter)
{
    const stack_activity *activity = &d->classified[waiter];
    const rule *rules[] = {activity->explanation, activity->work, activity->setting,
                           activity->detail};
    const rule *wait = NULL;
    size_t found = ANR_NO_THREAD;

    for (size_t i = 0; i < COUNT_OF(rules) && !wait; i++)
        if (rules[i] && (rules[i]->partner_threads.count || rules[i]->partner_methods.count ||
                         rules[i]->partner_cause != CAUSE_UNKNOWN))
            wait = rules[i];
    for (size_t i = 0; wait && i < d->count; i++) {
        if (!may_be_partner(d, wait, i))
            continue;
        if (found != ANR_NO_THREAD)
            return ANR_NO_THREAD;
        found = i;
    }
    return found;
}

static const char *thread_name(const diagnoser *d, size_t thread)
{
    return naming_thread(&d->dump->threads.items[thread], d->memory);
}

/* " in Store.save", and the library that it had called unless the title names it anyway.
 * A minified frame of a library goes by the library's name alone. */
static const char *thread_place(const diagnoser *d, size_t thread)
{
    const stack_activity *it = &d->classified[thread];
    const char *place = naming_place(it->site, d->memory);
    const char *library = classify_library_at_fault(it);

    if (it->library_frame && it->site == it->library_frame && !it->library_call &&
        naming_library(it->site))
        return slice_contains(it->doing, it->library)
                   ? ""
                   : arena_format(d->memory, " in %s", naming_library(it->site)).ptr;
    if (!library || !it->library_frame || !naming_library(it->library_frame) ||
        strstr(place, library) || slice_contains(it->doing, library))
        return place;
    return arena_format(d->memory, "%s, inside %s", place, library).ptr;
}

/* How a title about this thread starts. */
static const char *subject(const diagnoser *d, size_t thread)
{
    if (thread == d->main)
        return "The main thread";
    if (d->busy_binders > 0 && thread == d->busy_binder)
        return arena_format(d->memory, "All %zu binder threads were in use, and %s",
                            d->busy_binders, thread_name(d, thread))
            .ptr;
    return arena_format(d->memory, "Thread %s", thread_name(d, thread)).ptr;
}

static slice deadlock_title(const diagnoser *d, const anr_chain *chain)
{
    const size_t *cycle = chain->threads.items + chain->cycle_start;
    size_t length = chain->threads.count - chain->cycle_start;
    const char *first = subject(d, chain->threads.items[0]);
    const char *others = length == 2 ? thread_name(d, cycle[1])
                                     : arena_format(d->memory, "%zu other threads", length - 1).ptr;

    if (chain->cycle_start > 0)
        return arena_format(d->memory, "%s waited behind a deadlock of %s and %s%s", first,
                            thread_name(d, cycle[0]), others, thread_place(d, cycle[0]));
    return arena_format(d->memory, "%s deadlocked with %s%s", first, others,
                        thread_place(d, cycle[0]));
}

/* Does the thread wait for a lock that the app's code takes, or runs under? */
static bool wants_own_lock(const diagnoser *d, size_t waiter)
{
    size_t holder = d->result->activities[waiter].holder;
    const frame *asker = d->classified[waiter].asker;

    if (holder == ANR_NO_THREAD)
        return false;
    const frame *taken = holders_taken_in(d, waiter);
    const frame *via = d->classified[holder].via;
    return taken ? classify_may_be_own(taken) || (via && via < taken)
                 : !asker || classify_may_be_own(asker);
}

/* The last such thread of the chain, whose holder is nearest to the slow work; or ANR_NO_THREAD. */
static size_t find_own_waiter(const diagnoser *d, const anr_chain *chain)
{
    for (size_t i = chain->threads.count; i-- > chain->cycle_start;)
        if (wants_own_lock(d, chain->threads.items[i]))
            return chain->threads.items[i];
    return ANR_NO_THREAD;
}

static const frame *where_to_shorten(const diagnoser *d, size_t waiter)
{
    size_t holder = d->result->activities[waiter].holder;
    const frame *taken = holders_taken_in(d, waiter);

    if (!taken || taken->origin != ORIGIN_APP)
        return d->classified[holder].fix_at;
    return classify_past_lock_wrappers(&d->stacks[holder], taken);
}

anr_finding finding_of_deadlock(const diagnoser *d, const anr_chain *chain, const char *kind)
{
    anr_finding finding = finding_blank(kind, CAUSE_DEADLOCK, SEVERITY_HIGH);

    finding_point_at(&finding, d, chain->threads.items[chain->cycle_start]);
    finding.chain = chain;
    finding.title = deadlock_title(d, chain);
    finding.library = NULL;
    advise_on_deadlock(&finding, d, find_own_waiter(d, chain));
    return finding;
}

static slice contention_title(const diagnoser *d, const anr_chain *chain)
{
    size_t count = chain->threads.count;
    size_t waiter = chain->threads.items[0];
    size_t root = chain->threads.items[count - 1];
    slice doing = d->result->activities[root].doing;
    const stack_activity *wait = &d->classified[waiter];
    const rule *known =
        wait->explanation && wait->explanation->priority >= 0 ? wait->explanation : NULL;

    if (count == 1 && known && slice_starts_with(wait->doing, "waiting"))
        return arena_format(d->memory, "%s was %s%s; the report does not show the lock's holder",
                            subject(d, waiter), known->doing, thread_place(d, waiter));
    if (count == 1)
        return arena_format(d->memory,
                            "%s waited for a lock%s%s%s, and the report does not show its holder",
                            subject(d, waiter), known ? " while " : "", known ? known->doing : "",
                            thread_place(d, waiter));
    const char *locks =
        count == 2 ? "for a lock that"
                   : arena_format(d->memory, "behind %zu locks, the last of which", count - 1).ptr;
    return arena_format(d->memory, "%s waited %s %s %s%s%.*s%s", subject(d, waiter), locks,
                        thread_name(d, root), chain->inferred ? "probably held" : "held",
                        doing.len > 0 ? " while " : "", SLICE_ARGS(doing), thread_place(d, root));
}

static anr_finding contention_verdict(const diagnoser *d, const anr_chain *chain)
{
    size_t root = chain->threads.items[chain->threads.count - 1];
    anr_finding finding = finding_blank("verdict", CAUSE_LOCK_CONTENTION, SEVERITY_HIGH);

    finding_point_at(&finding, d, root);
    finding.chain = chain;
    if (chain->threads.count > 1)
        finding.holder_cause = d->result->activities[root].cause;
    if (chain->inferred || chain->holder_missing)
        finding.severity = SEVERITY_MEDIUM;
    finding.partner = partner_of(d, root);
    finding.title = contention_title(d, chain);
    size_t own_waiter = find_own_waiter(d, chain);
    const stack_activity *waiter = &d->classified[chain->threads.items[0]];
    if (own_waiter != ANR_NO_THREAD) {
        finding.fix_at = where_to_shorten(d, own_waiter);
        finding.library = NULL;
    } else {
        finding.fix_at = waiter->fix_at ? waiter->fix_at : finding.fix_at;
        finding.library = waiter->library ? classify_library_at_fault(waiter) : finding.library;
    }
    advise_on_contention(&finding, d, own_waiter);
    return finding;
}

/* These show where the thread stood, and not that the app's call is what took the time. */
static anr_severity cause_severity(anr_cause cause)
{
    bool is_weak = cause == CAUSE_BINDER || cause == CAUSE_GC || cause == CAUSE_CLASS_LOADING ||
                   cause == CAUSE_RENDERING || cause == CAUSE_BUSY;

    return is_weak ? SEVERITY_MEDIUM : SEVERITY_HIGH;
}

static anr_finding work_verdict(const diagnoser *d, size_t thread)
{
    const anr_activity *activity = &d->result->activities[thread];
    anr_finding finding =
        finding_blank("verdict", activity->cause, cause_severity(activity->cause));

    finding_point_at(&finding, d, thread);
    if (d->classified[thread].work->mechanism == MECHANISM_DEBUGGER)
        finding.severity = SEVERITY_LOW;
    else if (!finding.fix_at || d->classified[thread].may_be_foreign)
        finding.severity = SEVERITY_MEDIUM;
    /* The code that happened to need memory is a bystander. */
    if (activity->cause == CAUSE_GC && d->classified[thread].work->any_caller) {
        finding.fix_at = NULL;
        finding.library = NULL;
    }
    finding.partner = partner_of(d, thread);
    finding.title = arena_format(d->memory, "%s was %.*s%s", subject(d, thread),
                                 SLICE_ARGS(activity->doing), thread_place(d, thread));
    advise_on_work(&finding, d);
    return finding;
}

static anr_finding idle_verdict(const diagnoser *d)
{
    anr_finding finding = finding_blank("verdict", CAUSE_MAIN_IDLE, SEVERITY_LOW);

    finding.thread = d->late;
    finding.title = slice_of("The main thread was idle when the dump was taken");
    advise_on_reason(&finding, d);
    return finding;
}

static anr_finding unknown_verdict(const diagnoser *d)
{
    anr_finding finding = finding_blank("verdict", CAUSE_UNKNOWN, SEVERITY_LOW);
    bool waits_for_io = d->main != ANR_NO_THREAD && d->stacks[d->main].thread->kernel_state == 'D';

    finding.thread = d->main;
    if (waits_for_io)
        finding.title = slice_of("The report has no stack for the main thread, which was waiting "
                                 "in the kernel, probably for storage");
    else
        finding.title = slice_of(d->count == 0 ? "The report has no stacks of the process that hung"
                                               : "The report has no stack for the main thread");
    advise_on_reason(&finding, d);
    return finding;
}

/* A deadlock among other threads explains the ANR only if one of them can have been late. */
static const anr_chain *deadlock_to_blame(const diagnoser *d, bool main_is_idle)
{
    if (main_is_idle && (d->reason->late == LATE_MAIN || d->reason->late == LATE_NONE))
        return NULL;
    LIST_FOR_EACH(const anr_chain, chain, &d->result->chains)
        if (chain->deadlock)
            return chain;
    return NULL;
}

static anr_finding find_verdict(const diagnoser *d)
{
    bool has_late = d->late != ANR_NO_THREAD;
    bool is_idle = has_late && d->result->idle[d->late] && d->stacks[d->late].count > 0;

    if (has_late && holders_is_waiter(d, d->late)) {
        const anr_chain *chain = &d->result->chains.items[0];
        return chain->deadlock ? finding_of_deadlock(d, chain, "verdict")
                               : contention_verdict(d, chain);
    }
    if (has_late && d->result->activities[d->late].cause != CAUSE_UNKNOWN)
        return work_verdict(d, d->late);
    const anr_chain *deadlock = deadlock_to_blame(d, is_idle);
    if (deadlock)
        return finding_of_deadlock(d, deadlock, "verdict");
    return is_idle ? idle_verdict(d) : unknown_verdict(d);
}

void verdict_add(diagnoser *d)
{
    anr_finding verdict = find_verdict(d);
    LIST_PUSH(d->memory, &d->result->findings, verdict);
}
