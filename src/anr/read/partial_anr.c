/* partial_anr.c: gathers a report's threads, each once, and then finds the main one. */
#include "anr/read/partial_anr.h"

#include "anr/read/line/header_line.h"
#include "anr/read/scan.h"
#include "anr/read/stack_ends.h"

#include <inttypes.h>

enum {
    SPARE_FRAMES = 100000,
    MAIN_TID = 1,
    KERNEL_NAME_BYTES = 15,
    FLEETING_THREADS = 2, /* So many may end while the runtime writes its dump. */
};

read_state read_state_begin(arena *a)
{
    return (read_state){.a = a, .spare_frames = SPARE_FRAMES, .spare_log_frames = SPARE_FRAMES};
}

partial_anr *partial_anr_add(read_state *r)
{
    partial_anr *d = ARENA_NEW(&r->scratch, partial_anr);
    d->dump = anr_dump_blank();
    d->document = r->document;
    d->clock = d->announced_threads = NUMBER_UNKNOWN;
    LIST_PUSH(&r->scratch, &r->partials, d);
    return d;
}

void partial_raise_evidence(partial_anr *d, partial_evidence evidence)
{
    if (evidence > d->evidence)
        d->evidence = evidence;
}

void partial_set_source(partial_anr *d, const char *source)
{
    if (!d->dump.source)
        d->dump.source = source;
}

bool partial_is_from(const partial_anr *d, const char *source)
{
    return d->dump.source && strcmp(d->dump.source, source) == 0;
}

static bool is_thrown(thread_head head)
{
    return head == HEAD_EXCEPTION || head == HEAD_CAUSE;
}

static bool ids_differ(int64_t a, int64_t b)
{
    return a != NUMBER_UNKNOWN && b != NUMBER_UNKNOWN && a != b;
}

static bool is_named_main(const anr_thread *thread)
{
    return slice_is(thread->name, "main") && !thread->is_unattached;
}

/* Names repeat, so a name alone identifies only main, and a thread that a watchdog has listed. */
static slice identity_of(read_state *r, const anr_thread *thread)
{
    if (is_named_main(thread) || thread->tid == NUMBER_UNKNOWN)
        return thread->name;
    return arena_format(&r->scratch, "%.*s\n%lld", SLICE_ARGS(thread->name),
                        (long long)thread->tid);
}

static bool is_same_thread(const anr_thread *old, thread_head old_head, const anr_thread *thread,
                           thread_head head)
{
    if (thread->tid != NUMBER_UNKNOWN && thread->tid == old->tid)
        return true;
    if (is_named_main(thread) && is_named_main(old))
        return !ids_differ(old->tid, thread->tid) && !ids_differ(old->sys_tid, thread->sys_tid);
    return old_head == HEAD_WATCHDOG && head == HEAD_LABEL;
}

static void replace_thread(partial_anr *d, size_t index, const anr_thread *thread, thread_head head)
{
    d->dump.threads.items[index] = *thread;
    d->heads.items[index] = head;
}

/* False if the two stacks cannot be of one moment. */
static bool fold_thread(partial_anr *d, size_t index, const anr_thread *thread, thread_head head)
{
    anr_thread *old = &d->dump.threads.items[index];
    thread_head old_head = d->heads.items[index];
    if (stack_tops_match(&old->frames, &thread->frames)) {
        bool says_more = thread->frames.count > old->frames.count ||
                         (head == HEAD_THREAD && thread->frames.count == old->frames.count &&
                          (old_head != HEAD_THREAD || thread->locks.count > old->locks.count));
        if (says_more && head == HEAD_NONE && old->frames.count == 0)
            old->frames = thread->frames;
        else if (says_more)
            replace_thread(d, index, thread, head);
        return true;
    }
    /* A reporter lists the threads a moment after the watchdog took the stack that counts. */
    if (head == HEAD_LABEL && (is_thrown(old_head) || old_head == HEAD_WATCHDOG))
        return true;
    if (!is_thrown(old_head) || (head != HEAD_THREAD && head != HEAD_WATCHDOG))
        return false;
    replace_thread(d, index, thread, head);
    return true;
}

/* An exception and its causes are one thread, whose deepest stack is the last cause's. A watchdog
 * may throw on a thread of its own, though, with main's stack as the cause. */
static bool fold_cause(partial_anr *d, const anr_thread *thread)
{
    size_t count = d->heads.count;
    if (count == 0 || !is_thrown(d->heads.items[count - 1]))
        return false;
    if (is_named_main(thread) || !is_named_main(&d->dump.threads.items[count - 1]))
        replace_thread(d, count - 1, thread, HEAD_CAUSE);
    return true;
}

bool partial_add_thread(read_state *r, partial_anr *d, const anr_thread *thread, thread_head head)
{
    bool is_new;
    dict_entry *known = dict_put(&d->thread_indexes, &r->scratch, identity_of(r, thread), &is_new);
    if (head == HEAD_CAUSE && fold_cause(d, thread)) {
        known->number = is_new ? d->heads.count - 1 : known->number;
        return true;
    }
    size_t index = known->number;
    if (!is_new && index < d->heads.count &&
        is_same_thread(&d->dump.threads.items[index], d->heads.items[index], thread, head)) {
        if (fold_thread(d, index, thread, head))
            return true;
        if (is_named_main(thread))
            return false;
    }
    if (is_new)
        known->number = d->heads.count;
    LIST_PUSH(r->a, &d->dump.threads, *thread);
    LIST_PUSH(&r->scratch, &d->heads, head);
    return true;
}

/* How surely a thread is the main one, from least to most. */
typedef enum {
    MAIN_NOT,
    MAIN_PRESUMED,
    MAIN_BY_PROCESS_NAME,
    MAIN_BY_STACK,
    MAIN_BY_TID,
    MAIN_BY_NAME,
    MAIN_BY_PID
} main_claim;

static bool is_nameless(thread_head head)
{
    return head == HEAD_NONE || is_thrown(head);
}

/* To the kernel, main has the end of the process's name. So have the threads that inherit it. */
static bool is_named_after_process(const anr_dump *dump, const anr_thread *thread)
{
    slice process = slice_is_known(dump->process) ? dump->process : dump->package;
    return process.len > 0 &&
           slice_equals(
               thread->name,
               slice_skip(process, process.len - size_min(process.len, KERNEL_NAME_BYTES))) &&
           !ids_differ(thread->sys_tid, dump->pid) && !stack_is_worker(&thread->frames);
}

static main_claim claim_of(const partial_anr *d, size_t index)
{
    const anr_thread *thread = &d->dump.threads.items[index];
    thread_head head = d->heads.items[index];
    if (thread->is_main || (thread->sys_tid != NUMBER_UNKNOWN && thread->sys_tid == d->dump.pid))
        return MAIN_BY_PID;
    if (is_named_main(thread))
        return MAIN_BY_NAME;
    if (thread->tid == MAIN_TID && !stack_is_worker(&thread->frames))
        return MAIN_BY_TID;
    if (stack_is_main(&thread->frames))
        return MAIN_BY_STACK;
    if (is_named_after_process(&d->dump, thread))
        return MAIN_BY_PROCESS_NAME;
    /* The top of a stack, pasted as an ANR's. A log or an unknown exception could show any. */
    bool is_offered =
        d->evidence == EVIDENCE_DECLARED || (!d->is_in_log && !slice_is_known(d->exception_class));
    return is_nameless(head) && is_offered && !stack_is_worker(&thread->frames) ? MAIN_PRESUMED
                                                                                : MAIN_NOT;
}

static void find_main(partial_anr *d)
{
    anr_thread *main_thread = NULL;
    main_claim best = MAIN_NOT;
    for (size_t i = 0; i < d->dump.threads.count; i++) {
        main_claim claim = claim_of(d, i);
        d->dump.threads.items[i].is_main = false;
        if (claim > best) {
            best = claim;
            main_thread = &d->dump.threads.items[i];
        }
    }
    if (!main_thread)
        return;
    main_thread->is_main = true;
    if (!slice_is_known(main_thread->name))
        main_thread->name = SLICE_LITERAL("main");
    d->is_main_presumed = best == MAIN_PRESUMED;
    if (d->dump.pid == NUMBER_UNKNOWN && !d->is_jvm && main_thread->sys_tid > 0)
        d->dump.pid = main_thread->sys_tid;
}

/* A title that reads like a frame, an excerpt of main, or the thread that a watchdog threw on. */
static bool is_stray(const partial_anr *d, size_t index, const anr_thread *main_thread)
{
    const anr_thread *thread = &d->dump.threads.items[index];
    thread_head head = d->heads.items[index];
    if (!is_nameless(head) || thread->is_main || d->dump.threads.count == 1)
        return false;
    return thread->frames.count <= 1 ||
           (main_thread &&
            (head != HEAD_NONE || (main_thread->frames.count > 0 &&
                                   stack_tops_match(&thread->frames, &main_thread->frames))));
}

static void drop_strays(partial_anr *d)
{
    const anr_thread *found = anr_main_thread(&d->dump);
    anr_thread main_thread = found ? *found : anr_thread_blank();
    size_t kept = 0;
    for (size_t i = 0; i < d->dump.threads.count; i++) {
        if (is_stray(d, i, found ? &main_thread : NULL))
            continue;
        d->heads.items[kept] = d->heads.items[i];
        d->dump.threads.items[kept++] = d->dump.threads.items[i];
    }
    d->heads.count = d->dump.threads.count = kept;
}

static slice id_key(const int64_t *id)
{
    return (slice){(const char *)id, sizeof *id};
}

/* Without stacks, the kernel's list is all that is known of the threads. */
static void apply_wait_channels(read_state *r, partial_anr *d)
{
    dict by_id = {0};
    bool has_stacks = d->dump.threads.count > 0;
    for (size_t i = 0; d->wait_channels.count > 0 && i < d->dump.threads.count; i++)
        dict_put(&by_id, &r->scratch, id_key(&d->dump.threads.items[i].sys_tid), NULL)->number = i;
    LIST_FOR_EACH(const wait_channel, row, &d->wait_channels) {
        if (!has_stacks && !dict_find(&by_id, id_key(&row->sys_tid))) {
            anr_thread thread = anr_thread_blank();
            thread.sys_tid = row->sys_tid;
            thread.name = row->sys_tid == d->dump.pid
                              ? SLICE_LITERAL("main")
                              : arena_format(r->a, "sysTid=%" PRId64, row->sys_tid);
            dict_put(&by_id, &r->scratch, id_key(&row->sys_tid), NULL)->number = d->heads.count;
            LIST_PUSH(r->a, &d->dump.threads, thread);
            LIST_PUSH(&r->scratch, &d->heads, HEAD_THREAD);
        }
        const dict_entry *entry = dict_find(&by_id, id_key(&row->sys_tid));
        anr_thread *thread = entry ? &d->dump.threads.items[entry->number] : NULL;
        if (thread && !slice_is_known(thread->wait_channel))
            thread->wait_channel = row->function;
        if (thread && !thread->kernel_state)
            thread->kernel_state = row->kernel_state;
    }
}

void partial_finish(read_state *r, partial_anr *d)
{
    apply_wait_channels(r, d);
    find_main(d);
    drop_strays(d);
    LIST_FOR_EACH(anr_thread, thread, &d->dump.threads) {
        if (!slice_is_known(thread->name))
            thread->name = SLICE_LITERAL("(unnamed)");
        thread->cut |= stack_is_cut(&thread->frames, thread->is_main);
    }
    if (!d->dump.time.known)
        d->dump.time =
            scan_clock_to_time(d->clock, d->load.time.known ? d->load.time : r->bugreport_time);
    if (!d->dump.time.known)
        d->dump.time = d->load.time;
    slice package = slice_before(d->dump.process, ':');
    if (!slice_is_known(d->dump.package) && scan_is_dotted_name(package))
        d->dump.package = package;
}

typedef struct {
    size_t frames;
    size_t attached_threads;
    bool lost_constructor;
} stack_census;

static stack_census count_stacks(const anr_dump *dump)
{
    stack_census census = {0};
    LIST_FOR_EACH(const anr_thread, thread, &dump->threads) {
        census.frames += thread->frames.count;
        census.attached_threads += !thread->is_unattached;
        LIST_FOR_EACH(const frame, f, &thread->frames)
            census.lost_constructor |= slice_is(f->method, "<init>") && !scan_has_char(f->raw, '<');
    }
    return census;
}

static void add_note(read_state *r, partial_anr *d, const char *note)
{
    LIST_PUSH(r->a, &d->dump.notes, slice_of(note));
}

void partial_add_notes(read_state *r, partial_anr *d)
{
    stack_census census = count_stacks(&d->dump);
    if (census.frames == 0 && d->bystanders > 0)
        add_note(r, d, "The stacks in this report belong to other processes, which did not hang.");
    if (d->is_main_presumed)
        add_note(r, d,
                 "This stack names no thread and lacks its outer frames. It is presumed to be "
                 "the main thread's.");
    else if (anr_main_thread(&d->dump) && anr_main_thread(&d->dump)->cut)
        add_note(r, d,
                 "The main thread's stack is cut: frames are hidden or missing, and the app's may "
                 "be among them. Get the whole stack, down to ActivityThread.main.");
    if (d->lacks_top)
        add_note(r, d, "The log starts inside this stack, so its innermost frames may be missing.");
    if (slice_is_known(d->exception_class) && d->evidence != EVIDENCE_DECLARED)
        add_note(r, d,
                 "The exception does not say that it reports a freeze. If it is a crash, its "
                 "stack does not show where time went.");
    if (d->is_truncated)
        add_note(r, d,
                 "Android cut this report short at its size limit, so threads may be missing.");
    else if (d->announced_threads > (int64_t)census.attached_threads + FLEETING_THREADS)
        add_note(r, d,
                 arena_format(r->a, "The dump announces %" PRId64 " threads, but holds %zu.",
                              d->announced_threads, census.attached_threads)
                     .ptr);
    if (census.lost_constructor)
        add_note(r, d, "HTML ate a method's name. It is shown as <init>, but may be <clinit>.");
}
