/* findings.c: what a profile shows, in words, each as severe as the share that it explains. */
#include "profile/sum/sum.h"

#include "base/ascii.h"
#include "classify/advice.h"
#include "classify/naming.h"
#include "stack/synthetic.h"
#include "text/number.h"
#include "text/pattern.h"

enum {
    HIGH_PERCENT = 30,
    MEDIUM_PERCENT = 10,
    LOW_PERCENT = 5,
    MOST_WORK_FINDINGS = 5,
    MOST_WORK_NAMED = 1000,
    LEAST_THREADS = 3, /* In a queue, and in a pool. */
};

static bool reaches(int64_t part, int64_t whole, int percent)
{
    return part > 0 && 100.0 * (double)part >= percent * (double)whole;
}

static anr_severity severity_of(int64_t part, int64_t whole)
{
    if (reaches(part, whole, HIGH_PERCENT))
        return SEVERITY_HIGH;
    return reaches(part, whole, MEDIUM_PERCENT) ? SEVERITY_MEDIUM : SEVERITY_LOW;
}

static profile_finding finding_of_stack(profile_tally *t, const char *kind,
                                        const stack_group *group)
{
    const stack_reader *r = t->reader;
    stack_read(t->reader, group->heaviest);
    bool is_unexplained = r->spent == SPENT_STALLED && r->activity.cause == CAUSE_BUSY;
    return (profile_finding){
        .kind = kind,
        .cause = is_unexplained ? CAUSE_UNKNOWN : r->activity.cause,
        .spent = r->spent,
        .thread = group->thread,
        .weight = group->weight,
        .via = stack_lasting_frame(r, r->activity.via),
        .fix_at = stack_lasting_frame(r, r->activity.fix_at),
        .entry = stack_lasting_frame(r, r->activity.entry),
    };
}

static slice what_it_does(const stack_reader *r, arena *a)
{
    const stack_activity *it = &r->activity;
    const char *doing = it->doing.ptr;
    if (!doing)
        return slice_of(r->spent == SPENT_RUNNING ? "running in the kernel, or with no stack"
                                                  : "in the kernel, or without a stack");
    if (stack_is_plain_code(r))
        doing = r->spent == SPENT_RUNNING   ? "running"
                : r->spent == SPENT_STALLED ? "off the CPU"
                                            : "running or blocked";
    if (it->via)
        return arena_format(a, "%s in %s", doing, naming_frame(it->via, a));
    if (stack_library(r))
        return arena_format(a, "%s in %s", doing, stack_library(r));
    return arena_format(a, "%s%s", doing, stack_is_plain_code(r) ? " outside the app's code" : "");
}

/* Sets the severity and the title, of a finding about the focus. */
static void weigh(const profile_tally *t, profile_finding *f)
{
    const profile_report *p = t->report;
    int64_t whole = p->sums[p->focus].observed;
    f->severity = f->spent == SPENT_IDLE ? SEVERITY_LOW : severity_of(f->weight, whole);
    f->title = arena_format(
        t->memory, "%c%s was %s for %s of its %s (%s)", p->focus_name.ptr[0] - 'a' + 'A',
        p->focus_name.ptr + 1, f->what.ptr, number_percent(t->memory, f->weight, whole).ptr,
        profile_measure(&p->samples), profile_amount(&p->samples, f->weight, t->memory).ptr);
}

/* A rule's words for code that is only running speak of a dump's one sample. */
static void advise_on_plain_code(adviser *to, const stack_reader *r)
{
    const stack_activity *it = &r->activity;
    if (r->spent == SPENT_STALLED)
        advice_say(to, r->report->samples.is_java_only
                           ? "A method trace does not show why: a synchronized method or block, a "
                             "native call that blocks, the collector, or no free CPU. Look for "
                             "another thread in the same class, or record with simpleperf "
                             "--trace-offcpu."
                           : "No frame says why: it may have waited for a CPU or for a page of "
                             "memory. A system trace tells which.");
    else if (r->spent == SPENT_UNCLEAR)
        advice_say(to, "The profile does not say whether this code ran or stood still.");
    if (r->spent == SPENT_STALLED)
        return;
    if (it->via && r->thread.is_main)
        advice_say(to, "Do less here, keep the result, or compute it on a background thread.");
    else if (it->via)
        advice_say(to, "Do less here, or keep the result.");
    else
        advice_say(to,
                   "No frame that is known to be the app's leads to it; the leaves show what ran.");
}

static void advise(const profile_tally *t, profile_finding *f)
{
    const stack_reader *r = t->reader;
    const stack_activity *it = &r->activity;
    adviser to = {it, t->memory, .is_measured = true};
    if (stack_is_plain_code(r)) {
        advise_on_plain_code(&to, r);
    } else {
        const rule *known = advice_rule_of(it);
        /* A rule's advice is to get off the main thread, and to gather reports if nobody can. */
        bool is_main = r->thread.is_main || r->report->samples.threads.items[f->thread].tid < 0;
        if (is_main && (it->via || it->library || known->any_caller)) {
            advice_by_rule(&to, known);
        } else {
            advice_credit(&to, known);
            advice_say(&to, is_main ? known->why : NULL);
            advice_say(&to, is_main ? "No frame that is known to be the app's leads to it."
                                    : "This freezes the app only if the main thread waits for it.");
        }
    }
    if (r->report->samples.clock == PROFILE_CPU && f->spent >= SPENT_LOCK && f->spent < SPENT_GC)
        advice_say(&to, "The wait itself takes no CPU, so it was longer than this.");
    f->rule = to.rule ? to.rule->id : NULL;
    f->link = to.link;
    f->advice = advice_finish(&to);
}

static int compare_groups(const void *one, const void *other)
{
    const stack_group *a = one, *b = other;
    int order = COMPARE(b->weight, a->weight);
    order = order ? order : COMPARE(a->heaviest.node, b->heaviest.node);
    return order ? order : COMPARE(a->heaviest.is_open, b->heaviest.is_open);
}

static void find_work(profile_tally *t)
{
    profile_report *p = t->report;
    int64_t whole = p->sums[p->focus].observed;
    LIST_OF(stack_group) groups = {0};
    LIST_FOR_EACH(const dict_entry, entry, &t->work.entries)
        LIST_PUSH(t->memory, &groups, *(const stack_group *)entry->pointer);
    LIST_SORT(&groups, compare_groups);
    for (size_t i = 0; i < groups.count && i < MOST_WORK_NAMED; i++) {
        profile_finding f = finding_of_stack(t, "work", &groups.items[i]);
        f.what = what_it_does(t->reader, t->memory);
        LIST_PUSH(t->memory, &p->work, f);
        if (i >= MOST_WORK_FINDINGS || !reaches(f.weight, whole, i == 0 ? 1 : LOW_PERCENT))
            continue;
        const stack_group *group = &groups.items[i];
        if (reaches(group->call_weight, group->weight, HIGH_PERCENT)) {
            f.call = p->samples.functions.items[group->call].frame;
            f.call_weight = group->call_weight;
        }
        weigh(t, &f);
        advise(t, &f);
        LIST_PUSH(t->memory, &p->findings, f);
    }
}

/* Slow code spreads over many small functions. This names the innermost of the app's functions that
 * most of it runs under. */
static void find_hot_path(profile_tally *t)
{
    profile_report *p = t->report;
    const profile_function *functions = p->samples.functions.items;
    int64_t running = 0, largest = 0;
    LIST_FOR_EACH(const profile_finding, f, &p->work) {
        if (f->spent <= SPENT_UNCLEAR && f->via) {
            running += f->weight;
            largest = f->weight > largest ? f->weight : largest;
        }
    }
    size_t best = 0;
    for (size_t i = 1; i < p->samples.functions.count; i++) {
        const frame *f = functions[i].frame;
        if (!f || f->origin != ORIGIN_APP || !reaches(t->under[i], running, 60) ||
            synthetic_forwards(f->class_name, f->method))
            continue;
        if (!best || t->under[i] < t->under[best] ||
            (t->under[i] == t->under[best] && t->depth[i] > t->depth[best]))
            best = i;
    }
    if (!best || reaches(largest, t->under[best], 60) ||
        !reaches(t->under[best], p->sums[p->focus].observed, MEDIUM_PERCENT))
        return;
    const frame *via = functions[best].frame;
    profile_finding f = {
        .kind = "hot_path",
        .cause = CAUSE_BUSY,
        .spent = p->samples.knows_cpu ? SPENT_RUNNING : SPENT_UNCLEAR,
        .thread = p->focus,
        .weight = t->under[best],
        .what = arena_format(t->memory, "%s under %s",
                             p->samples.knows_cpu ? "running" : "running or blocked",
                             naming_frame(via, t->memory)),
        .advice = slice_of(p->sums[p->focus].is_main
                               ? "The work is spread over what this function calls, so tuning one "
                                 "of those gains little. Move the whole call to a background "
                                 "thread, or make it less often."
                               : "The work is spread over what this function calls, so tuning one "
                                 "of those gains little."),
        .via = via,
        .fix_at = via,
    };
    weigh(t, &f);
    LIST_PUSH(t->memory, &p->findings, f);
}

static void find_idleness(profile_tally *t)
{
    profile_report *p = t->report;
    const profile_sums *sums = &p->sums[p->focus];
    if (p->samples.clock != PROFILE_WALL || !reaches(sums->spent[SPENT_IDLE], sums->observed, 80))
        return;
    profile_finding f = {
        .kind = "idle",
        .cause = sums->is_main ? CAUSE_MAIN_IDLE : CAUSE_UNKNOWN,
        .spent = SPENT_IDLE,
        .thread = p->focus,
        .weight = sums->spent[SPENT_IDLE],
        .what = SLICE_LITERAL("idle"),
        .advice =
            SLICE_LITERAL("It was waiting for work. If that is not what you saw, the recording "
                          "missed the freeze, or is much longer than it."),
    };
    weigh(t, &f);
    LIST_PUSH(t->memory, &p->findings, f);
}

static bool is_in_focus_process(const profile_report *p, size_t thread)
{
    return p->samples.threads.items[thread].pid == p->samples.threads.items[p->focus].pid;
}

/* The recording's length in the profile's unit; 0 if unknown. */
static int64_t duration_of(const profile_samples *s)
{
    int64_t ns_per_unit = samples_ns_per_unit(s);
    return ns_per_unit && s->duration_ns > 0 ? s->duration_ns / ns_per_unit : 0;
}

typedef struct {
    const stack_group *heaviest;
    int64_t weight, observed, on_focus;
    index_list threads;
} thread_set;

static thread_set *set_named(dict *sets, slice name, arena *a)
{
    dict_entry *entry = dict_put(sets, a, name, NULL);
    if (!entry->pointer)
        entry->pointer = ARENA_NEW(a, thread_set);
    return entry->pointer;
}

static void add_lock_queue(profile_tally *t, const thread_set *queue)
{
    profile_report *p = t->report;
    const frame *site = p->samples.functions.items[queue->heaviest->function].frame;
    profile_finding f = finding_of_stack(t, "lock_queue", queue->heaviest);
    bool is_inferred = f.spent == SPENT_STALLED;
    int64_t duration = duration_of(&p->samples);
    f.cause = CAUSE_LOCK_CONTENTION;
    f.weight = queue->weight;
    f.threads = queue->threads;
    f.severity = severity_of(queue->weight, queue->observed);
    if (queue->on_focus == 0 && f.severity == SEVERITY_HIGH)
        f.severity = SEVERITY_MEDIUM;
    f.what =
        arena_format(t->memory, "%s in %s",
                     is_inferred ? "stood still, probably for a monitor," : "waited for a lock",
                     naming_frame(site, t->memory));
    f.title = arena_format(
        t->memory, "%zu threads%s%s%s %s for %s of their %s%s", queue->threads.count,
        queue->on_focus ? ", with " : "", queue->on_focus ? p->focus_name.ptr : "",
        queue->on_focus ? "," : "", f.what.ptr,
        number_percent(t->memory, queue->weight, queue->observed).ptr, profile_measure(&p->samples),
        duration ? arena_format(t->memory, ", %.1f at a time on average",
                                (double)queue->weight / (double)duration)
                       .ptr
                 : "");
    f.advice =
        SLICE_LITERAL("A profile does not name locks, but these are all wanted by one class. "
                      "Hold the lock for less time, or split it, so that readers need not "
                      "wait for each other.");
    LIST_PUSH(t->memory, &p->findings, f);
}

/* A thread that waits takes no CPU, so a CPU clock shows no queue. */
static void find_lock_queues(profile_tally *t)
{
    profile_report *p = t->report;
    dict queues = {0};
    LIST_FOR_EACH(const dict_entry, entry, &t->locks.entries) {
        const stack_group *wait = entry->pointer;
        int64_t observed = p->sums[wait->thread].observed;
        if (p->samples.clock == PROFILE_CPU || !is_in_focus_process(p, wait->thread) ||
            !reaches(wait->weight, observed, MEDIUM_PERCENT) ||
            !reaches(wait->weight, duration_of(&p->samples), LOW_PERCENT))
            continue;
        thread_set *queue = set_named(&queues, slice_skip(entry->key, sizeof(uint32_t)), t->memory);
        if (!queue->heaviest || wait->weight > queue->heaviest->weight)
            queue->heaviest = wait;
        queue->weight += wait->weight;
        queue->observed += observed;
        queue->on_focus += wait->thread == p->focus;
        LIST_PUSH(t->memory, &queue->threads, wait->thread);
    }
    LIST_FOR_EACH(const dict_entry, entry, &queues.entries)
        if (((const thread_set *)entry->pointer)->threads.count >= LEAST_THREADS)
            add_lock_queue(t, entry->pointer);
}

static void judge_pool(profile_tally *t, slice name, const thread_set *pool, int64_t all_work)
{
    profile_report *p = t->report;
    size_t busiest = pool->threads.items[0];
    LIST_FOR_EACH(const size_t, thread, &pool->threads)
        busiest = p->sums[*thread].working > p->sums[busiest].working ? *thread : busiest;
    int64_t work = p->sums[busiest].working, duration = duration_of(&p->samples);
    int64_t whole = duration ? duration : all_work;
    if (pool->threads.count < LEAST_THREADS || !reaches(work, pool->weight, 90) ||
        !reaches(work, whole, MEDIUM_PERCENT))
        return;
    profile_finding f = {
        .kind = "lopsided_pool",
        .cause = CAUSE_BUSY,
        .severity = reaches(work, whole, HIGH_PERCENT) ? SEVERITY_MEDIUM : SEVERITY_LOW,
        .thread = busiest,
        .weight = work,
        .what = arena_format(t->memory, "%.*s*", SLICE_ARGS(name)),
        .advice =
            SLICE_LITERAL("It had one long task, or tasks that each waited for the one before. "
                          "If anything waits for the result, split the work so that the "
                          "other threads can share it."),
        .threads = pool->threads,
    };
    LIST_FOR_EACH(const profile_leaf, leaf, &p->sums[busiest].leaves)
        if (!f.via && !leaf->is_idle)
            f.via = leaf->via;
    f.title = arena_format(t->memory, "One of the %zu threads of \"%s\" did %s of their work (%s)",
                           pool->threads.count, f.what.ptr,
                           number_percent(t->memory, work, pool->weight).ptr,
                           profile_amount(&p->samples, work, t->memory).ptr);
    LIST_PUSH(t->memory, &p->findings, f);
}

/* A pool's threads differ only in a number at the end of their names. Unnamed threads are numbered
 * too, and the system chooses among binder threads. */
static void find_lopsided_pools(profile_tally *t)
{
    profile_report *p = t->report;
    dict pools = {0};
    int64_t all_work = 0;
    for (size_t i = 0; i < p->samples.threads.count; i++) {
        slice name = p->samples.threads.items[i].name;
        if (!is_in_focus_process(p, i))
            continue;
        all_work += p->sums[i].working;
        while (name.len > 0 && ascii_is_digit(name.ptr[name.len - 1]))
            name.len--;
        if (name.len == 0 || pattern_matches_any("Thread- *inder*", name) ||
            slice_equals(p->samples.threads.items[i].name, p->samples.package))
            continue;
        thread_set *pool = set_named(&pools, name, t->memory);
        pool->weight += p->sums[i].working;
        LIST_PUSH(t->memory, &pool->threads, i);
    }
    LIST_FOR_EACH(const dict_entry, entry, &pools.entries)
        judge_pool(t, entry->key, entry->pointer, all_work);
}

/* What the thread itself did comes before what other threads did. */
static int compare_findings(const void *one, const void *other)
{
    const profile_finding *a = one, *b = other;
    int order = COMPARE(b->severity, a->severity);
    order = order ? order : COMPARE(a->threads.count > 0, b->threads.count > 0);
    order = order ? order : COMPARE(b->weight, a->weight);
    return order ? order : slice_compare(a->title, b->title);
}

void findings_find(profile_tally *t)
{
    find_work(t);
    find_hot_path(t);
    find_idleness(t);
    find_lock_queues(t);
    find_lopsided_pools(t);
    LIST_SORT(&t->report->findings, compare_findings);
}
