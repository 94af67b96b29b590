/* caveats.c: what the verdict cannot say, given what this report has. */
#include "anr/diagnose/steps.h"

#include "classify/naming.h"

PRINTF_LIKE(2, 3) static void add_note(const diagnoser *d, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    slice note = arena_vformat(d->memory, format, args);
    va_end(args);
    LIST_PUSH(d->memory, &d->result->notes, note);
}

static size_t count_waiters(const diagnoser *d)
{
    size_t count = 0;

    for (size_t i = 0; i < d->count; i++)
        count += holders_is_waiter(d, i);
    return count;
}

static void note_missing_holder(const diagnoser *d, const anr_chain *chain)
{
    size_t last = chain->threads.items[chain->threads.count - 1];
    const anr_lock *wanted = anr_thread_wanted_lock(&d->dump->threads.items[last]);

    if (wanted && wanted->held_by != NUMBER_UNKNOWN)
        add_note(d, "The holder is thread %lld, which the report lacks. Get one with all threads.",
                 (long long)wanted->held_by);
    else if (d->classified[last].work->mechanism == MECHANISM_LOCK)
        add_note(d, "Android names no owner for a java.util.concurrent lock, and no single thread "
                    "here is inside the same code.");
    else
        add_note(d, "The report names no owner for the lock, and no single thread here is inside "
                    "the same code. A report from ApplicationExitInfo or the dropbox names it.");
    if (count_waiters(d) > chain->threads.count && !(wanted && wanted->address.len > 0))
        add_note(d, "Other threads wait for locks too, so this may be a deadlock.");
}

static void note_chain(const diagnoser *d, const anr_finding *verdict)
{
    const anr_chain *chain = verdict->chain;

    if (chain->inferred)
        add_note(d,
                 "The report names no owner for the lock. The holder is inferred: %s is the only "
                 "thread at work inside the same code.",
                 naming_thread(&d->dump->threads.items[verdict->thread], d->memory));
    if (chain->holder_missing)
        note_missing_holder(d, chain);
    if (chain->deadlock && chain->threads.items[0] != d->late)
        add_note(d, "The main thread is not part of this deadlock. It is blamed because nothing "
                    "else in the report explains the ANR.");
    if (!chain->deadlock && !chain->holder_missing)
        add_note(d, "A dump is one moment: it cannot say for how long the lock had been held.");
}

static void note_work(const diagnoser *d, const anr_finding *verdict)
{
    const stack_activity *activity = &d->classified[verdict->thread];

    if (activity->work->mechanism == MECHANISM_DEBUGGER)
        return;
    if (activity->work->mechanism == MECHANISM_CODE &&
        d->stacks[verdict->thread].thread->state == THREAD_UNKNOWN)
        add_note(d, "The report gives no thread state, so the top frame may also be waiting to "
                    "enter a synchronized block.");
    if (verdict->cause == CAUSE_THREAD_WAIT && verdict->partner == ANR_NO_THREAD)
        add_note(d, "A dump does not record which thread was to end the wait.");
    if (verdict->cause == CAUSE_BINDER)
        add_note(d, "What the other process was doing is not in these stacks.");
    add_note(d, "A dump is one moment after the timeout: the time may also have gone into earlier "
                "work, which only a trace shows.");
}

static void note_unknown_library(const diagnoser *d, const stack_activity *blamed)
{
    const frame *f = blamed->library_frame;

    if (f && !f->code && f->kind == FRAME_JAVA)
        add_note(d,
                 "No rule knows %s, which is taken for a library. If it is the app's code, list it "
                 "under project.packages in thaw.yml.",
                 blamed->library);
    if (blamed->may_be_foreign && blamed->site->kind == FRAME_JAVA)
        add_note(d,
                 "Nothing names the app's package, so %s is only presumed to be the app's. Give "
                 "the checkout with --root, or set project.packages in thaw.yml.",
                 naming_owner(blamed->site, d->memory));
}

void caveats_add(diagnoser *d)
{
    const anr_finding *verdict = &d->result->findings.items[0];

    if (d->reason->late == LATE_NONE && verdict->cause != CAUSE_MAIN_IDLE &&
        verdict->cause != CAUSE_UNKNOWN)
        add_note(d, "This kind of ANR needs no slow thread, so the stack may be a bystander. %s",
                 d->reason->advice);
    if (verdict->thread != ANR_NO_THREAD)
        note_unknown_library(d, &d->classified[verdict->thread]);
    if (verdict->chain)
        note_chain(d, verdict);
    else if (verdict->cause == CAUSE_MAIN_IDLE)
        add_note(d, "A dump is taken after the timeout, so it cannot show work that had ended.");
    else if (verdict->cause != CAUSE_UNKNOWN)
        note_work(d, verdict);
    if (d->dump->load.known && d->dump->load.cpu_measured_later)
        add_note(d, "The CPU figures cover the time of the dump, not of the freeze before it.");
}
