/* advice.c: advice that rests on more than one stack: on a lock's holder, on the binder pool, or on
 * the reason. classify/advice.h has that for one. */
#include "anr/diagnose/steps.h"

#include "classify/advice.h"
#include "classify/naming.h"

static void finish(anr_finding *finding, adviser *to)
{
    finding->advice = advice_finish(to);
    finding->rule = to->rule;
    finding->link = to->link;
}

void advise_on_work(anr_finding *finding, const diagnoser *d)
{
    adviser to = {&d->classified[finding->thread], d->memory};

    if (finding->thread == d->main ||
        !classify_includes(&d->stacks[finding->thread], MECHANISM_BINDER_ENTRY))
        advice_on_work(&to);
    else if (d->busy_binders > 0)
        advice_say(&to, "No call into the app gets through while every binder thread is in use. "
                        "Return from these calls at once, and finish their work elsewhere.");
    else
        advice_say(&to, "The caller waits for as long as the provider takes. Answer from data that "
                        "is ready, and do slow work ahead of the call.");
    finish(finding, &to);
}

static const rule *holder_rule(const stack_activity *it)
{
    const rule *rules[] = {it->explanation, it->setting, it->detail, it->work};

    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i] && rules[i]->holder_advice)
            return rules[i];
    return NULL;
}

/* `waiter` wants a lock of the app's own. */
static void advise_on_own_lock(adviser *to, const diagnoser *d, size_t waiter)
{
    const anr_activity *wait = &d->result->activities[waiter];
    const frame *taken = holders_taken_in(d, waiter);
    const char *place = naming_place(
        wait->held_in ? classify_past_lock_wrappers(&d->stacks[wait->holder], taken) : NULL,
        to->memory);

    to->activity = &d->classified[wait->holder];
    const stack_activity *it = to->activity;
    const rule *r = holder_rule(it);
    /* A holder that waits for a second lock does so in the course of some work. */
    anr_cause cause = it->cause == CAUSE_LOCK_CONTENTION && it->detail->id
                          ? it->detail->cause
                          : d->result->activities[wait->holder].cause;

    advice_credit(to, r ? r : it->detail->id ? it->detail : it->work);
    if (taken && !classify_may_be_own(taken)) {
        advice_format(to,
                      "%s runs under a lock of %s, taken in %s. Return from it quickly, and hand "
                      "the slow work to another thread.",
                      naming_frame(it->via, to->memory), naming_owner(taken, to->memory),
                      naming_frame(taken, to->memory));
    } else if (r) {
        advice_format(to, "Shorten the lock%s.", place);
        advice_say(to, r->holder_advice);
    } else {
        advice_format(to, "Shorten the lock%s: %s.", place, advice_for_holder(cause));
    }
    advice_on_presumed_owner(to);
}

/* `held_in` is where the first holder took the lock, or NULL. */
static void advise_on_foreign_lock(adviser *to, const stack_activity *holder, const frame *held_in)
{
    const stack_activity *waiter = to->activity;
    const frame *taken = waiter->asker ? waiter->asker : waiter->site;
    const rule *r = holder_rule(holder);

    if (waiter->asker && waiter->asker->origin == ORIGIN_APP && held_in)
        advice_format(to,
                      "%s locks an object that %s locks too, in %s. Give the app's code a lock of "
                      "its own, or take this one off the main thread.",
                      naming_frame(taken, to->memory), naming_owner(held_in, to->memory),
                      naming_frame(held_in, to->memory));
    else
        advice_format(to, "The lock belongs to %s, so the app cannot shorten it.",
                      !taken ? "other code" : naming_owner(taken, to->memory));
    if (classify_is_called_by_app(holder) && holder->call)
        advice_format(to,
                      "The other thread has it because %s called %s: make that call shorter, or at "
                      "another time.",
                      naming_frame(holder->site, to->memory),
                      naming_frame(holder->call, to->memory));
    else if (r && r->any_caller)
        advice_say(to, r->holder_advice);
    else if (holder->library && holder->work->role != ROLE_RUNNING &&
             holder->cause != CAUSE_UNKNOWN)
        advice_format(to, "The other thread has it while %.*s, so the maker of %s should %s.",
                      SLICE_ARGS(holder->doing), holder->library, advice_for_holder(holder->cause));

    if (classify_is_called_by_app(waiter) && waiter->call)
        advice_on_moving_call(to);
    else if (waiter->incomplete && waiter->site)
        advice_on_cut_stack(to);
    if (waiter->library)
        advice_from_library(
            to, classify_is_called_by_app(waiter)
                    ? NULL
                    : "Send the maker of {library} both stacks, unless a later release fixes it.");
    else if (!waiter->via && !holder->via && !waiter->incomplete && !holder->incomplete)
        advice_say(
            to, "No frame of the app is on either thread: see whether the reports cluster on one "
                "device or Android version.");
}

void advise_on_contention(anr_finding *finding, const diagnoser *d, size_t own_waiter)
{
    const index_list *threads = &finding->chain->threads;
    adviser to = {&d->classified[threads->items[0]], d->memory};
    const stack_activity *it = to.activity;
    const rule *r = advice_rule_of(it);
    bool knows_this_wait = r == it->explanation
                               ? r->is_users || r->holder.count > 0 ||
                                     (r->priority >= 0 && (r->when || own_waiter == ANR_NO_THREAD))
                               : r->role != ROLE_WAIT && (r->any_caller || it->via);
    const anr_lock *wanted = anr_thread_wanted_lock(d->stacks[threads->items[0]].thread);

    if (threads->count == 1 && wanted && wanted->held_by != NUMBER_UNKNOWN)
        advice_format(&to,
                      "Thread %lld has the lock: get its stack from the full report, since its "
                      "work is what to fix.",
                      (long long)wanted->held_by);
    else if (threads->count == 1 && it->library && r->role == ROLE_WAIT)
        advice_say(&to, "Look in the full dump for another thread in {library}, since the holder's "
                        "work is what to fix.");
    advice_credit(&to, r);
    if (threads->count == 1 || knows_this_wait)
        advice_by_rule(&to, r);
    else if (own_waiter != ANR_NO_THREAD)
        advise_on_own_lock(&to, d, own_waiter);
    else
        advise_on_foreign_lock(&to, &d->classified[finding->thread],
                               holders_taken_in(d, threads->items[0]));

    /* A lazy value's lock is held by whatever its initialiser does. */
    if (threads->count > 1 && r->mechanism == MECHANISM_LAZY) {
        to.activity = &d->classified[finding->thread];
        advice_say(&to, holder_rule(to.activity) ? holder_rule(to.activity)->holder_advice : NULL);
    }
    finish(finding, &to);
}

void advise_on_deadlock(anr_finding *finding, const diagnoser *d, size_t own_waiter)
{
    const anr_chain *chain = finding->chain;
    adviser to = {&d->classified[finding->thread], d->memory};
    const rule *known = NULL;
    size_t foreign = finding->thread;
    bool has_own = false;
    bool is_cut = false;

    for (size_t i = chain->cycle_start; i < chain->threads.count && !known; i++) {
        to.activity = &d->classified[chain->threads.items[i]];
        const stack_activity *it = to.activity;
        if (it->explanation && (it->explanation->holder.count > 0 || it->explanation->is_users))
            known = it->explanation;
        has_own |= classify_is_called_by_app(it) || classify_may_be_own(it->caller);
        is_cut |= it->incomplete != NULL;
        foreign =
            it->library && !d->classified[foreign].library ? chain->threads.items[i] : foreign;
    }
    if (known) {
        advice_credit(&to, known);
        advice_say(&to, known->why);
        advice_say(&to, known->advice ? known->advice : advice_for_cause(CAUSE_DEADLOCK));
    } else if (own_waiter != ANR_NO_THREAD) {
        advice_say(&to, advice_for_cause(CAUSE_DEADLOCK));
        to.activity = &d->classified[own_waiter];
        advice_on_presumed_owner(&to);
    } else {
        to.activity = &d->classified[foreign];
        finding->library = to.activity->library;
        advice_say(&to,
                   "None of these locks is the app's, so this is probably a bug in {library}. Look "
                   "for a version that fixes it, or report it with these stacks.");
        if (has_own)
            advice_say(&to, "Until then, make the app's calls in these stacks from one thread.");
        else if (is_cut)
            advice_say(&to, "The stacks are cut, so the app may have made these calls.");
    }
    finish(finding, &to);
}

void advise_on_reason(anr_finding *finding, const diagnoser *d)
{
    const rule *reason = d->reason;
    bool is_idle = finding->cause == CAUSE_MAIN_IDLE;

    if (is_idle && d->is_overloaded && reason->late != LATE_NONE) {
        finding->advice =
            slice_of("The device's state is the likeliest cause, and no stack here shows a "
                     "fault of the app. See whether these reports cluster on weak devices "
                     "before changing any code.");
    } else if (reason->advice && (is_idle || reason->late == LATE_NONE)) {
        finding->advice = slice_of(reason->advice);
        finding->rule = reason;
        finding->link = reason->link;
    } else if (is_idle) {
        const classified_stack *stack = &d->stacks[finding->thread];
        size_t poll = classify_find(stack, MECHANISM_POLL);
        adviser to = {&d->classified[finding->thread], d->memory};
        const rule *r = poll < stack->count ? stack->matched[poll] : to.activity->work;
        advice_credit(&to, r);
        advice_say(&to, r->advice ? r->advice : advice_for_cause(CAUSE_MAIN_IDLE));
        finish(finding, &to);
    } else {
        finding->advice = slice_of(advice_for_cause(finding->cause));
    }
}
