/* report_parser.c: follows one stream of lines through the reports in it.
 *
 * No form has a grammar of its own, since forms mix and a paste starts anywhere. Each line comes
 * with its shape, and the parser's state is the open report (a partial_anr), the open thread (a
 * stack_builder) and the zone, which says what the next lines are expected to be:
 *
 *     PREFACE --header--> HEADER --thread or frame--> STACKS --"----- end"--> AFTER_BLOCK
 *
 * A dump has one block for each process, opened by "----- pid N". A block of the hung process leads
 * to HEADER, or to REPEAT once its stacks are known. Any other leads to BYSTANDER. Those two zones
 * pass over everything but boundaries and headers.
 *
 * Few forms mark their end, so a report ends where the next one starts: at a second header, a block
 * that is a minute younger, a new exception, or a second main thread. A thread likewise ends only
 * where another starts. A line that cannot be read is held back until a later frame shows that it
 * lay inside the report; then it counts as unread.
 *
 * Nothing here decides what is an ANR. The parser records the evidence, and merge.c judges it. */
#include "anr/read/report_parser.h"

#include "anr/read/line/exit_info.h"
#include "anr/read/line/lock_line.h"
#include "anr/read/scan.h"
#include "base/utf8.h"

enum {
    /* Android dumps all processes of one ANR within 20 seconds. */
    MAX_SECONDS_BETWEEN_BLOCKS = 60,
    MAX_SECONDS_IN_MESSAGE = 10,
    MAX_PREFACE_LINES = 200, /* More than this is some other text, with a report inside it. */
    MAX_UNREAD_BYTES = 400,
    MAX_LABEL_BYTES = 100,
    MAX_MESSAGE_BYTES = 1000,
};

report_parser parser_begin(read_state *r, const log_prefix *log)
{
    return (report_parser){
        .r = r, .log = *log, .block_pid = NUMBER_UNKNOWN, .block_clock = NUMBER_UNKNOWN};
}

static partial_anr *open_report(report_parser *p)
{
    if (p->report)
        return p->report;
    p->report = partial_anr_add(p->r);
    p->report->is_in_log = p->log.present;
    p->report->clock = p->log.clock;
    p->report->dump.time = p->log.time;
    if (p->r->is_bugreport)
        partial_set_source(p->report, "bugreport");
    return p->report;
}

/* Where each thread begins, also when its own line is lost. */

static void keep_unread_lines(report_parser *p)
{
    arena *a = p->r->a;
    bool is_other_text = p->zone == ZONE_PREFACE && p->unread_lines.count >= MAX_PREFACE_LINES;
    for (size_t i = 0; !is_other_text && i < p->unread_lines.count; i++) {
        const anr_unread_line *line = &p->unread_lines.items[i];
        LIST_PUSH(a, &open_report(p)->dump.unread_lines,
                  (anr_unread_line){line->number, arena_copy(a, line->text)});
    }
    p->unread_lines.count = 0;
}

static void note_unread(report_parser *p, const text_line *line, slice text)
{
    stack_note_gap(&p->stack, GAP_TEXT);
    size_t room = p->zone == ZONE_STACKS && !p->log.present ? SIZE_MAX : MAX_PREFACE_LINES;
    bool counts = p->zone == ZONE_STACKS || (p->zone == ZONE_PREFACE && !p->log.present) ||
                  (p->zone == ZONE_HEADER && slice_starts_with(text, "\""));
    if (counts && p->unread_lines.count < room && p->last_unread_number != line->number) {
        slice kept = arena_copy(&p->r->scratch, utf8_head(text, MAX_UNREAD_BYTES));
        LIST_PUSH(&p->r->scratch, &p->unread_lines, (anr_unread_line){line->number, kept});
        p->last_unread_number = line->number;
    }
}

static void end_thread(report_parser *p)
{
    anr_thread thread;
    thread_head head = p->stack.head;
    if (!stack_close(p->r, &p->stack, &thread))
        return;
    partial_anr *d = open_report(p);
    if (!partial_add_thread(p->r, d, &thread, head)) {
        p->report = NULL;
        open_report(p)->dump.source = d->dump.source;
        partial_add_thread(p->r, p->report, &thread, head);
    }
    bool is_named = head == HEAD_THREAD || (head == HEAD_LABEL && !p->report->is_crash);
    partial_raise_evidence(p->report, is_named ? EVIDENCE_DUMP : EVIDENCE_STACK);
}

/* The line belongs to a stack, so the unread lines before it lie inside the report. */
static partial_anr *enter_stacks(report_parser *p)
{
    if (p->zone == ZONE_AFTER_BLOCK)
        parser_end_report(p);
    partial_anr *d = open_report(p);
    keep_unread_lines(p);
    p->zone = ZONE_STACKS;
    /* A process logs its own stacks, but not the system's "ANR in". */
    if (d->dump.pid == NUMBER_UNKNOWN && !d->reported_by && p->log.pid > 0)
        d->dump.pid = p->log.pid;
    return d;
}

static void apply_exception(report_parser *p, const pending_exception *e)
{
    partial_anr *d = enter_stacks(p);
    if (e->kind == EXCEPTION_FREEZE) {
        d->evidence = EVIDENCE_DECLARED;
        d->is_crash = false;
        if (!slice_is_known(d->dump.reason) && e->message.len > 0)
            d->dump.reason = arena_copy(p->r->a, e->message);
    } else if (d->evidence != EVIDENCE_DECLARED) {
        d->is_crash |= e->kind == EXCEPTION_CRASH;
        if (!slice_is_known(d->exception_class))
            d->exception_class = e->class_name;
    }
}

static const char *source_of(const thread_line *line)
{
    static const char *const sources[] = {[THREAD_FORM_PLAY] = "play",
                                          [THREAD_FORM_NATIVE] = "debuggerd",
                                          [THREAD_FORM_JVM] = "jstack",
                                          [THREAD_FORM_CRASHLYTICS] = "crashlytics",
                                          [THREAD_FORM_NAME] = NULL};
    slice state = line->thread.raw_state;
    if (line->form == THREAD_FORM_RUNTIME && state.len > 1 && ascii_is_upper(state.ptr[1]))
        return "dalvik";
    return sources[line->form];
}

static void read_thread_line(report_parser *p, const thread_line *line)
{
    bool is_sure = line->form < THREAD_FORM_HEADING;
    /* Play Console puts the same words under a thread's line. */
    if (line->form == THREAD_FORM_HEADING && p->stack.is_open && p->stack.thread.frames.count == 0)
        return;
    if (!stack_is_announced_again(&p->stack, line))
        end_thread(p);
    if (is_sure && p->report && p->report->is_crash)
        parser_end_report(p);
    if (p->zone == ZONE_AFTER_BLOCK && !is_sure)
        return;
    partial_anr *d = is_sure ? enter_stacks(p) : NULL;
    stack_open(p->r, &p->stack, is_sure ? HEAD_THREAD : HEAD_LABEL, &line->thread);
    p->stack.form = line->form;
    if (p->exception.is_pending && p->exception.kind == EXCEPTION_FREEZE)
        apply_exception(p, &p->exception);
    p->exception.is_pending = false;
    if (!is_sure)
        return;
    partial_set_source(d, source_of(line));
    d->is_jvm |= line->form == THREAD_FORM_JVM;
    d->has_runtime_threads |= line->form == THREAD_FORM_RUNTIME;
    p->stack.thread.is_unattached |= line->form == THREAD_FORM_NATIVE && d->has_runtime_threads;
}

/* The unread line just above, if it can be a thread's name: Crashlytics writes "OkHttp
 * Dispatcher:". */
static slice label_above(const report_parser *p, const text_line *line, bool is_expected)
{
    if (p->unread_lines.count == 0)
        return SLICE_UNKNOWN;
    const anr_unread_line *above = &p->unread_lines.items[p->unread_lines.count - 1];
    slice label = above->text;
    bool has_colon = slice_take_suffix(&label, ":");
    is_expected |= p->report && partial_is_from(p->report, "crashlytics") &&
                   p->report->heads.count + p->stack.is_open > 0;
    return above->number + 1 == line->number && label.len <= MAX_LABEL_BYTES &&
                   (is_expected || (has_colon && slice_is(label, "main")) ||
                    (has_colon && p->stack.is_open && !scan_has_char(label, ' ')))
               ? label
               : SLICE_UNKNOWN;
}

static void open_unannounced_thread(report_parser *p, slice label)
{
    anr_thread thread = anr_thread_blank();
    thread.name = label;
    p->unread_lines.count -= slice_is_known(label);
    end_thread(p);
    if (p->report && p->report->is_crash && p->report->heads.count > 0 && !slice_is_known(label) &&
        slice_is_known(p->report->exception_class))
        parser_end_report(p);
    enter_stacks(p);
    stack_open(p->r, &p->stack, slice_is_known(label) ? HEAD_LABEL : HEAD_NONE, &thread);
}

static void read_detail(report_parser *p, const text_line *line, slice text)
{
    if (!p->stack.is_open || p->stack.thread.frames.count > 0) {
        if (!thread_detail_is_first(text) || p->zone == ZONE_HEADER || p->zone == ZONE_AFTER_BLOCK)
            return;
        open_unannounced_thread(p, slice_starts_with(text, "tid=") ? label_above(p, line, true)
                                                                   : SLICE_UNKNOWN);
    }
    if (slice_contains(text, "systid="))
        partial_set_source(open_report(p), "crashlytics");
    stack_add_detail(p->r, &p->stack, text);
}

/* A new exception is a new report, unless a header without stacks has just introduced it. */
static void start_exception_report(report_parser *p, const pending_exception *e)
{
    end_thread(p);
    const partial_anr *open = p->report;
    if (open && (open->heads.count > 0 || (open->evidence == EVIDENCE_DECLARED &&
                                           (p->log.present || e->kind == EXCEPTION_CRASH))))
        parser_end_report(p);
}

static void open_exception(report_parser *p, thread_head head, const anr_thread *thread)
{
    pending_exception e = p->exception;
    if (e.is_pending && !e.is_cause)
        start_exception_report(p, &e);
    end_thread(p);
    if (e.is_pending)
        apply_exception(p, &e);
    p->exception.is_pending = false;
    enter_stacks(p);
    stack_open(p->r, &p->stack, head, thread);
}

static void open_watchdog_thread(report_parser *p, const exception_line *line)
{
    anr_thread thread = anr_thread_blank();
    thread.name = line->thread_name;
    thread_set_state(&thread, line->thread_state);
    open_exception(p, HEAD_WATCHDOG, &thread);
    partial_set_source(p->report, "anr_watchdog");
    p->report->evidence = EVIDENCE_DECLARED;
    p->report->is_crash = false;
}

static void read_exception(report_parser *p, const text_line *line, slice text,
                           const exception_line *e)
{
    bool is_amid_stack = p->stack.is_open && !stack_has_ended(&p->stack) &&
                         (p->stack.head == HEAD_THREAD || p->stack.gap == GAP_NONE);
    if (slice_is_known(e->thread_name)) {
        open_watchdog_thread(p, e);
        return;
    }
    if (!e->is_certain && !e->is_cause && (is_amid_stack || p->exception.is_pending)) {
        note_unread(p, line, text);
        return;
    }
    if (p->exception.is_pending && p->exception.kind == EXCEPTION_FREEZE && e->is_cause)
        return; /* A watchdog's error has no frames but its cause's. */
    arena *scratch = &p->r->scratch;
    p->exception = (pending_exception){
        .is_pending = true,
        .is_cause = e->is_cause,
        .kind = exception_kind_of(e->class_name, e->message, e->is_fatal || p->is_fatal),
        .class_name = arena_copy(scratch, slice_head(e->class_name, MAX_MESSAGE_BYTES))};
    if (p->exception.kind == EXCEPTION_FREEZE)
        p->exception.message = arena_copy(scratch, utf8_head(e->message, MAX_MESSAGE_BYTES));
}

/* A hooking framework calls ZygoteInit.main from a main of its own. */
static bool frame_starts_thread(const report_parser *p, const text_line *line, const frame *f)
{
    if (!p->stack.is_open)
        return true;
    if (stack_has_ended(&p->stack))
        return !slice_is(f->method, "main");
    if (p->stack.thread.frames.count == 0 || p->stack.head == HEAD_THREAD || !p->follows_blank ||
        p->stack.gap == GAP_HINT)
        return false;
    /* Between two bare stacks stands a name, or words such as "and on the other thread". */
    slice words = p->unread_lines.count > 0 ? p->unread_lines.items[p->unread_lines.count - 1].text
                                            : SLICE_LITERAL("");
    return slice_is_known(label_above(p, line, false)) || scan_has_word_start(words, "thread");
}

/* A log may hold any number of stacks that nothing calls an ANR. */
static bool has_room_for_frame(report_parser *p)
{
    if (!p->log.present || p->report->evidence >= EVIDENCE_DUMP || p->stack.head == HEAD_THREAD)
        return true;
    if (p->r->spare_log_frames == 0)
        return false;
    p->r->spare_log_frames--;
    return true;
}

static void read_frame(report_parser *p, const text_line *line, slice text, const frame *f)
{
    if (p->exception.is_pending)
        open_exception(p, p->exception.is_cause ? HEAD_CAUSE : HEAD_EXCEPTION, NULL);
    else if (frame_starts_thread(p, line, f))
        open_unannounced_thread(p, label_above(p, line, false));
    partial_anr *d = enter_stacks(p);
    d->lacks_top |= line->number == 1 && line->log.present;
    /* Only Play Console puts a space before a frame's location. */
    if (!d->dump.source && f->kind == FRAME_JAVA && p->stack.form == THREAD_FORM_RUNTIME &&
        slice_ends_with(slice_before(f->raw, '('), " "))
        partial_set_source(d, "play");
    if (has_room_for_frame(p))
        stack_add_frame(p->r, &p->stack, f, text);
}

static void read_lock(report_parser *p, slice text, anr_lock lock)
{
    /* Java 11 says this of a thread that still waits, where others say "locked". */
    if (lock_line_is_relock(text) && p->stack.thread.state != THREAD_BLOCKED)
        lock.relation = LOCK_LOCKED;
    stack_add_lock(p->r, &p->stack, &lock);
}

static bool read_lock_sentence(report_parser *p, slice text)
{
    const anr_thread *thread = &p->stack.thread;
    anr_lock lock;
    if (!p->stack.is_open || thread->locks.count > 0 ||
        (thread->state != THREAD_BLOCKED && thread->state != THREAD_UNKNOWN) ||
        !lock_sentence_parse(&lock, text))
        return false;
    stack_add_lock(p->r, &p->stack, &lock);
    return true;
}

static void read_other(report_parser *p, const text_line *line, slice text)
{
    bool continues_message = p->exception.is_pending && p->zone != ZONE_STACKS;
    if (!continues_message && !stack_add_bare_name(p->r, &p->stack, text) &&
        !read_lock_sentence(p, text))
        note_unread(p, line, text);
}

static void read_stack_line(report_parser *p, const text_line *line, slice text,
                            const line_shape *shape)
{
    switch (shape->kind) {
    case SHAPE_BLANK:
        stack_note_gap(&p->stack, GAP_BLANK);
        break;
    case SHAPE_THREAD:
        read_thread_line(p, &shape->thread);
        break;
    case SHAPE_DETAIL:
        read_detail(p, line, text);
        break;
    case SHAPE_FRAME:
        read_frame(p, line, text, &shape->frame);
        break;
    case SHAPE_LOCK:
        if (p->stack.is_open)
            read_lock(p, text, shape->lock);
        else
            note_unread(p, line, text);
        break;
    case SHAPE_EXCEPTION:
        read_exception(p, line, text, &shape->exception);
        break;
    case SHAPE_OMISSION:
        stack_note_omission(&p->stack);
        break;
    case SHAPE_SHARED_FRAMES:
        if (p->exception.is_pending)
            open_exception(p, HEAD_CAUSE, NULL);
        if (p->stack.is_open)
            stack_add_shared_frames(p->r, &p->stack, shape->shared_frames);
        break;
    case SHAPE_HINT:
        if (!read_lock_sentence(p, text))
            stack_note_gap(&p->stack, GAP_HINT);
        break;
    case SHAPE_NONE:
        read_other(p, line, text);
        return; /* A label may stand between a blank line and its frames. */
    default:
        break;
    }
    p->follows_blank = shape->kind == SHAPE_BLANK;
}

/* Where each report begins, and which of its blocks are the hung process's. */

void parser_end_report(report_parser *p)
{
    end_thread(p);
    if (p->report && p->zone == ZONE_STACKS && !p->log.present)
        keep_unread_lines(p);
    if (p->report)
        p->unread_lines.count = 0;
    p->report = NULL;
    p->zone = ZONE_PREFACE;
    p->block_pid = p->block_clock = NUMBER_UNKNOWN;
    p->pid_is_presumed = p->is_fatal = false;
    p->exception.is_pending = false;
}

static bool has_threads(const report_parser *p)
{
    return p->report && (p->report->dump.threads.count > 0 ||
                         (p->stack.is_open && p->stack.thread.frames.count > 0));
}

static bool is_past_header(const report_parser *p)
{
    return has_threads(p) || p->block_pid != NUMBER_UNKNOWN;
}

static partial_anr *start_header(report_parser *p, const char *source)
{
    partial_anr *d = open_report(p);
    if (source)
        partial_set_source(d, source);
    p->unread_lines.count = 0;
    p->zone = ZONE_HEADER;
    return d;
}

static partial_anr *start_report(report_parser *p, const char *source)
{
    parser_end_report(p);
    return start_header(p, source);
}

void parser_start_dropbox_entry(report_parser *p, const boundary_line *entry)
{
    partial_anr *d = start_report(p, "dropbox");
    d->evidence = EVIDENCE_DECLARED;
    d->dump.time = entry->time;
    d->clock = entry->clock;
}

static void read_anr_in(report_parser *p, const boundary_line *m)
{
    const partial_anr *open = p->report;
    if (is_past_header(p) || (open && (open->reported_by || open->is_crash)) ||
        (open && open->dump.process.len > 0 && !slice_equals(open->dump.process, m->name)))
        parser_end_report(p);
    partial_anr *d = start_header(p, NULL);
    d->evidence = EVIDENCE_DECLARED;
    d->reported_by |= REPORTED_BY_SYSTEM_LOG;
    d->dump.process = arena_copy(p->r->a, m->name);
    if (m->detail.len > 0)
        d->dump.activity = arena_copy(p->r->a, m->detail);
}

/* [user,pid,process,flags,reason], without the user before Android 4.2. */
void parser_read_event_log(report_parser *p, slice text)
{
    slice field = {0}, pid = {0};
    if (!slice_take_prefix(&text, "["))
        return;
    while (slice_next_field(&text, ',', &field) && !scan_is_process_name(field))
        pid = field;
    if (!scan_is_process_name(field))
        return;
    partial_anr *d = start_report(p, NULL);
    d->evidence = EVIDENCE_DECLARED;
    d->reported_by = REPORTED_BY_EVENT_LOG;
    header_apply(&d->dump, &(header_line){HEADER_PROCESS, field}, p->r->a);
    header_apply(&d->dump, &(header_line){HEADER_PID, pid}, p->r->a);
    slice_take_suffix(&text, "]");
    if (slice_cut(text, ",", NULL, &text))
        header_apply(&d->dump, &(header_line){HEADER_REASON, text}, p->r->a);
    parser_end_report(p);
}

/* Files that were joined, and old traces.txt, show a later ANR only by its time. */
static bool block_starts_report(const report_parser *p, const boundary_line *m)
{
    const partial_anr *d = p->report;
    if (d->is_crash)
        return true;
    if (p->block_clock != NUMBER_UNKNOWN && m->clock != NUMBER_UNKNOWN)
        return scan_clock_distance(p->block_clock, m->clock) > MAX_SECONDS_BETWEEN_BLOCKS &&
               (d->evidence != EVIDENCE_DECLARED || (m->number == d->dump.pid && has_threads(p)));
    /* An excerpt, and under it the whole trace. */
    return p->block_pid == NUMBER_UNKNOWN && has_threads(p) && p->zone <= ZONE_STACKS;
}

static void enter_hung_process(report_parser *p, const boundary_line *m)
{
    partial_anr *d = p->report;
    partial_raise_evidence(d, EVIDENCE_DUMP);
    if (m->time.known && !has_threads(p) &&
        (m->kind == BOUNDARY_PROCESS || !(d->reported_by & REPORTED_BY_DUMP))) {
        d->dump.time = m->time;
        d->clock = m->clock;
        d->reported_by |= REPORTED_BY_DUMP;
    }
    if (m->kind == BOUNDARY_WAIT_CHANNELS)
        p->zone = ZONE_WAIT_CHANNELS;
    else
        p->zone = has_threads(p) ? ZONE_REPEAT : ZONE_HEADER;
}

static void enter_bystander(report_parser *p)
{
    end_thread(p);
    p->report->bystanders++;
    p->zone = ZONE_BYSTANDER;
}

static void read_block_start(report_parser *p, const boundary_line *m)
{
    end_thread(p);
    if (p->report && block_starts_report(p, m))
        parser_end_report(p);
    partial_anr *d = open_report(p);
    p->unread_lines.count = 0;
    if (d->dump.pid == NUMBER_UNKNOWN && !is_past_header(p)) {
        d->dump.pid = m->number;
        p->pid_is_presumed = true;
    }
    p->block_pid = m->number;
    if (m->clock != NUMBER_UNKNOWN)
        p->block_clock = m->clock;
    if (m->number == d->dump.pid)
        enter_hung_process(p, m);
    else
        enter_bystander(p);
}

/* The hung process may have died before its dump, so that the first block is another's. */
static bool header_names_other_process(const anr_dump *dump, slice name)
{
    if (!scan_is_process_name(name) || !slice_is_known(dump->reason))
        return false;
    if (slice_is_known(dump->process))
        return !slice_equals(dump->process, name) && !slice_is(dump->process, "system");
    return slice_is(name, "system_server") && slice_is_known(reason_package(dump->reason));
}

/* The process that the header names, under a pid that the header does not give. */
static void adopt_block(report_parser *p, slice name)
{
    int64_t pid = p->block_pid, clock = p->block_clock;
    if (p->report->dump.pid != NUMBER_UNKNOWN)
        parser_end_report(p);
    partial_anr *d = start_header(p, NULL);
    partial_raise_evidence(d, EVIDENCE_DUMP);
    d->dump.process = arena_copy(p->r->a, name);
    d->dump.pid = p->block_pid = pid;
    d->clock = p->block_clock = clock;
}

static void read_command_line(report_parser *p, slice name)
{
    partial_anr *d = open_report(p);
    bool is_named = slice_equals(d->dump.process, name);
    if (p->zone == ZONE_BYSTANDER) {
        if (is_named && !has_threads(p) && d->wait_channels.count == 0)
            adopt_block(p, name);
    } else if (p->zone == ZONE_AFTER_BLOCK || (p->zone <= ZONE_STACKS && has_threads(p))) {
        /* Its pid line is lost. */
        if (p->zone <= ZONE_STACKS && (is_named || !slice_is_known(d->dump.process)))
            start_report(p, NULL)->dump.process = arena_copy(p->r->a, name);
        else if (is_named)
            p->zone = has_threads(p) ? ZONE_REPEAT : ZONE_HEADER;
        else
            enter_bystander(p);
    } else if ((p->pid_is_presumed || p->block_pid == NUMBER_UNKNOWN) &&
               header_names_other_process(&d->dump, name)) {
        if (p->pid_is_presumed)
            d->dump.pid = NUMBER_UNKNOWN;
        enter_bystander(p);
    } else {
        /* A title such as "ANR in a.B.run" has no reason under it, and names no process. */
        if (name.len > 0 && (!slice_is_known(d->dump.process) || !slice_is_known(d->dump.reason)))
            d->dump.process = arena_copy(p->r->a, name);
        p->pid_is_presumed = false;
        if (p->zone == ZONE_PREFACE)
            start_header(p, NULL);
    }
}

static void read_statistics(report_parser *p)
{
    end_thread(p);
    if (p->zone == ZONE_STACKS)
        keep_unread_lines(p);
    if (p->zone <= ZONE_STACKS)
        start_header(p, NULL);
}

static void read_runtime_threads(report_parser *p, const boundary_line *m)
{
    end_thread(p);
    if (p->zone == ZONE_BYSTANDER || (p->zone == ZONE_REPEAT && p->report->has_runtime_threads))
        return;
    if (p->zone == ZONE_AFTER_BLOCK && has_threads(p)) {
        enter_bystander(p);
        return;
    }
    if (p->report && (p->report->is_crash || p->report->announced_threads != NUMBER_UNKNOWN))
        parser_end_report(p);
    partial_anr *d = open_report(p);
    if (p->zone == ZONE_REPEAT) { /* The runtime says more than debuggerd did. */
        d->dump.threads.count = d->heads.count = 0;
        d->thread_indexes = (dict){0};
        d->dump.source = partial_is_from(d, "debuggerd") ? NULL : d->dump.source;
    }
    start_header(p, m->number == NUMBER_UNKNOWN ? "dalvik" : NULL);
    d->announced_threads = m->number;
    p->zone = ZONE_STACKS;
}

static void read_block_end(report_parser *p, int64_t pid)
{
    end_thread(p);
    if (!p->report)
        return;
    if (p->zone == ZONE_STACKS)
        keep_unread_lines(p);
    if (p->zone <= ZONE_STACKS && p->report->dump.pid == NUMBER_UNKNOWN)
        p->report->dump.pid = pid;
    p->zone = ZONE_AFTER_BLOCK;
}

static void read_boundary(report_parser *p, const boundary_line *m)
{
    switch (m->kind) {
    case BOUNDARY_ANR_IN:
        read_anr_in(p, m);
        break;
    case BOUNDARY_CRASHLYTICS:
        start_report(p, "crashlytics");
        break;
    case BOUNDARY_TOMBSTONE:
        start_report(p, NULL);
        break;
    case BOUNDARY_FATAL:
        start_report(p, NULL);
        p->is_fatal = true;
        break;
    case BOUNDARY_JVM_DUMP:
        start_report(p, "jstack");
        break;
    case BOUNDARY_EXIT_INFO:
        start_report(p, "exit_info")->reported_by = REPORTED_BY_EXIT_INFO;
        p->zone = ZONE_EXIT_INFO;
        exit_info_read(p->r, p->report, m->detail);
        break;
    case BOUNDARY_DUMPING:
    case BOUNDARY_PROCESS:
    case BOUNDARY_WAIT_CHANNELS:
        read_block_start(p, m);
        break;
    case BOUNDARY_COMMAND_LINE:
        read_command_line(p, m->name);
        break;
    case BOUNDARY_STATISTICS:
        read_statistics(p);
        break;
    case BOUNDARY_RUNTIME_THREADS:
        read_runtime_threads(p, m);
        break;
    case BOUNDARY_PROCESS_END:
        read_block_end(p, m->number);
        break;
    case BOUNDARY_JVM_SUMMARY:
        end_thread(p);
        p->zone = has_threads(p) ? ZONE_REPEAT : p->zone;
        break;
    case BOUNDARY_TRUNCATED:
        if (p->report && p->zone <= ZONE_STACKS)
            p->report->is_truncated = true;
        break;
    case BOUNDARY_NATIVE_CRASH:
        if (!p->report || p->report->evidence < EVIDENCE_DUMP)
            open_report(p)->is_crash = true;
        break;
    default:
        parser_end_report(p);
        break;
    }
}

static bool header_starts_report(const report_parser *p, const header_line *f)
{
    const anr_dump *dump = &p->report->dump;
    switch (f->kind) {
    case HEADER_SUBJECT:
        return is_past_header(p) ||
               (reason_is_known(dump->reason) && !slice_has_prefix(f->value, dump->reason));
    case HEADER_REASON:
        return p->zone == ZONE_STACKS && reason_is_known(f->value) &&
               slice_is_known(dump->reason) && stack_has_ended(&p->stack);
    case HEADER_PROCESS:
        return is_past_header(p) && slice_is_known(dump->process);
    default:
        return false;
    }
}

static void read_report_type(report_parser *p, slice type)
{
    partial_anr *d = start_header(p, "xcrash");
    d->is_crash = !slice_is(type, "anr");
    partial_raise_evidence(d, d->is_crash ? EVIDENCE_NONE : EVIDENCE_DECLARED);
}

static void read_header(report_parser *p, const header_line *f)
{
    if (p->report && header_starts_report(p, f))
        parser_end_report(p);
    if (p->zone > ZONE_WAIT_CHANNELS)
        return;
    partial_anr *d = open_report(p);
    if (f->kind == HEADER_REPORT_TYPE && !is_past_header(p))
        read_report_type(p, f->value);
    if (f->source && !partial_is_from(d, f->source))
        return;
    header_apply(&d->dump, f, p->r->a);
    if ((f->kind == HEADER_SUBJECT || f->kind == HEADER_REASON) && reason_is_known(f->value))
        partial_raise_evidence(d, EVIDENCE_DECLARED);
    if (p->zone == ZONE_PREFACE && (f->kind == HEADER_SUBJECT || f->kind == HEADER_PID))
        start_header(p, NULL);
}

/* In a log, a paste may start in the middle of the system's message. Other tags use its keys for
 * other things. */
static bool expects_header(const report_parser *p)
{
    return !p->log.present || (!p->r->is_bugreport && log_prefix_is_system(&p->log));
}

static void read_load(report_parser *p, slice text, size_t indent)
{
    if (!p->report && !expects_header(p))
        return;
    partial_anr *d = open_report(p);
    load_read(&d->load, &d->dump.load, text, indent, p->r->a);
}

static void read_wait_channel(report_parser *p, slice text)
{
    wait_channel row = {.sys_tid = scan_number_after(text, "sysTid=")};
    slice word;
    slice_next_word(&text, &word);
    while (slice_next_word(&text, &word)) {
        if (slice_take_prefix(&word, "state="))
            row.kernel_state =
                (char)(word.len > 0 && ascii_is_letter(word.ptr[0]) ? word.ptr[0] : 0);
        else if (!slice_is(word, "0") && !slice_is_known(row.function))
            row.function = arena_copy(p->r->a, word);
    }
    if (row.sys_tid != NUMBER_UNKNOWN)
        LIST_PUSH(&p->r->scratch, &p->report->wait_channels, row);
}

static void follow_log_clock(report_parser *p, const log_prefix *log)
{
    if (log->clock == NUMBER_UNKNOWN)
        return;
    if (p->log.clock != NUMBER_UNKNOWN &&
        scan_clock_distance(log->clock, p->log.clock) > MAX_SECONDS_IN_MESSAGE)
        parser_end_report(p);
    p->log = *log;
}

void parser_read(report_parser *p, const text_line *line, slice text, const line_shape *shape)
{
    follow_log_clock(p, &line->log);
    if (p->zone == ZONE_EXIT_INFO && shape->kind != SHAPE_BLANK &&
        (shape->kind == SHAPE_BOUNDARY || !scan_has_char(scan_first_word(text), '=')))
        parser_end_report(p);
    if (p->zone == ZONE_EXIT_INFO) {
        exit_info_read(p->r, p->report, text);
    } else if (shape->kind == SHAPE_BOUNDARY) {
        read_boundary(p, &shape->boundary);
    } else if (shape->kind == SHAPE_HEADER) {
        if (p->report || expects_header(p) || shape->header.kind == HEADER_SUBJECT)
            read_header(p, &shape->header);
    } else if (shape->kind == SHAPE_LOAD) {
        read_load(p, text, line->indent);
    } else if (p->zone == ZONE_WAIT_CHANNELS && shape->kind != SHAPE_THREAD) {
        read_wait_channel(p, text);
    } else if (p->zone != ZONE_REPEAT && p->zone != ZONE_BYSTANDER) {
        read_stack_line(p, line, text, shape);
    }
}
