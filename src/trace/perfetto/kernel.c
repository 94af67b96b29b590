/* kernel.c: the kernel's events. A bundle holds one CPU's, each as a message, but for switches and
 * wakeups, which may stand apart as packed columns. Those do not say which thread was running: it
 * is the one that the CPU last switched to, which is known only once the events are in order. */
#include "trace/perfetto/reader.h"

#include "trace/ftrace/reader.h"
#include <inttypes.h>

enum { MAX_CPUS = 4096, MAX_COMPACT_NAMES = 1 << 16, CLONE_THREAD_FLAG = 0x10000 };

/* FtraceEvent's fields. */
enum {
    TIMESTAMP = 1,
    PID = 2,
    PRINT = 3,
    SCHED_SWITCH = 4,
    COMMON_FLAGS = 5,
    SCHED_WAKEUP = 17,
    SCHED_BLOCKED_REASON = 18,
    SCHED_WAKING = 20,
    SOFTIRQ_ENTRY = 24,
    SOFTIRQ_EXIT = 25,
    IRQ_HANDLER_ENTRY = 36,
    IRQ_HANDLER_EXIT = 37,
    BINDER_TRANSACTION = 50,
    BINDER_RECEIVED = 51,
    SCHED_WAKEUP_NEW = 114,
    TASK_NEWTASK = 235,
    TASK_RENAME = 236,
};

/* A queued event's values. WRITER is a tid plus one, and 0 in a packed event. */
enum { CPU, WRITER, SUBJECT, NAME, EXTRA, WRITER_NAME };

static const struct {
    const char *name;
    trace_event_type type;
} kinds[] = {
    [PRINT] = {"tracing_mark_write", EVENT_MARKER},
    [SCHED_SWITCH] = {"sched_switch", EVENT_SWITCH},
    [SCHED_WAKEUP] = {"sched_wakeup", EVENT_WAKEUP},
    [SCHED_WAKING] = {"sched_waking", EVENT_WAKEUP},
    [SCHED_WAKEUP_NEW] = {"sched_wakeup_new", EVENT_WAKEUP},
    [SCHED_BLOCKED_REASON] = {"sched_blocked_reason", EVENT_NOT_IO},
    [SOFTIRQ_ENTRY] = {"softirq_entry", EVENT_IRQ_ENTRY},
    [SOFTIRQ_EXIT] = {"softirq_exit", EVENT_IRQ_EXIT},
    [IRQ_HANDLER_ENTRY] = {"irq_handler_entry", EVENT_IRQ_ENTRY},
    [IRQ_HANDLER_EXIT] = {"irq_handler_exit", EVENT_IRQ_EXIT},
    [BINDER_TRANSACTION] = {"binder_transaction", EVENT_BINDER_CALL},
    [BINDER_RECEIVED] = {"binder_transaction_received", EVENT_BINDER_RECEIVED},
    [TASK_NEWTASK] = {"task_newtask", EVENT_RENAME},
    [TASK_RENAME] = {"task_rename", EVENT_RENAME},
    /* The commonest of those that are only listed. */
    [11] = {"cpu_frequency"},
    [13] = {"cpu_idle"},
    [16] = {"clock_set_rate"},
    [21] = {"ipi_entry"},
    [22] = {"ipi_exit"},
    [26] = {"softirq_raise"},
    [52] = {"binder_set_priority"},
    [113] = {"suspend_resume"},
    [238] = {"sched_process_exit"},
    [240] = {"sched_process_free"},
    [313] = {"rss_stat"},
    [323] = {"binder_transaction_alloc_buf"},
    [326] = {"oom_score_adj_update"},
};

typedef struct {
    perfetto_reader *reader;
    uint64_t cpu;
    uint32_t clock;
    uint64_t offset_ns; /* To the trace's clock, as of the bundle's first event. */
    bool has_offset;
    int64_t first_ns;
    int64_t last_ns;
} bundle_state;

static void add(bundle_state *b, queued_event *event, uint64_t stamp)
{
    int64_t converted = 0;
    if (!b->has_offset && clocks_convert(b->reader, 0, b->clock, stamp, &converted))
        b->offset_ns = (uint64_t)converted - stamp;
    b->has_offset = true;
    if (stamp + b->offset_ns > TRACE_MAX_TIME_NS) {
        b->reader->recording->skipped_events++;
        return;
    }
    event->time_ns = (int64_t)(stamp + b->offset_ns);
    event->values[CPU] = b->cpu;
    if (event->time_ns < b->first_ns)
        b->first_ns = event->time_ns;
    if (event->time_ns > b->last_ns)
        b->last_ns = event->time_ns;
    queue_add(&b->reader->queue, event);
}

/* From the TRACE_FLAG_ bits of the kernel's include/linux/trace_events.h. */
static trace_context context_of(uint64_t flags)
{
    enum { HARDIRQ = 0x08, SOFTIRQ = 0x10, NMI = 0x40 };
    if (flags & (HARDIRQ | NMI))
        return CONTEXT_HARDIRQ;
    return flags & SOFTIRQ ? CONTEXT_SOFTIRQ : CONTEXT_PROCESS;
}

/* Each case names the fields that it reads, in the order of their numbers. */
static void read_payload(perfetto_reader *p, queued_event *event, slice payload)
{
    uint64_t *v = event->values;
    protobuf_field f[8];
    p->damaged += !protobuf_read(payload, f, COUNT_OF(f));
    v[SUBJECT] = f[1].number;
    switch (event->kind) {
    case PRINT: /* buf */
        v[SUBJECT] = 0;
        event->text = f[2].bytes;
        break;
    case SCHED_SWITCH: /* prev_comm, prev_pid, prev_state, next_comm, next_pid */
        v[WRITER_NAME] = perfetto_name_number(p, f[1].bytes);
        v[WRITER] = f[2].number + 1;
        v[EXTRA] = f[4].number;
        v[NAME] = perfetto_name_number(p, f[5].bytes);
        v[SUBJECT] = f[6].number;
        break;
    case SCHED_WAKEUP: /* comm, pid */
    case SCHED_WAKING:
    case SCHED_WAKEUP_NEW:
        v[NAME] = perfetto_name_number(p, f[1].bytes);
        v[SUBJECT] = f[2].number;
        break;
    case SCHED_BLOCKED_REASON: /* pid, io_wait */
        v[EXTRA] = f[3].number;
        break;
    case BINDER_TRANSACTION: /* debug_id, to_proc, reply, flags */
        v[NAME] = f[3].number;
        v[EXTRA] = (f[5].number ? 2 : 0) | (f[7].number & BINDER_ONE_WAY);
        break;
    case BINDER_RECEIVED: /* debug_id */
        v[EXTRA] = 0;
        break;
    case TASK_NEWTASK: /* pid, comm, clone_flags */
        v[NAME] = perfetto_name_number(p, f[2].bytes);
        v[EXTRA] = (f[3].number & CLONE_THREAD_FLAG) != 0;
        break;
    case TASK_RENAME: /* pid, which new kernels leave out; newcomm */
        v[SUBJECT] = f[1].id ? f[1].number : v[WRITER] - 1;
        v[NAME] = perfetto_name_number(p, f[3].bytes);
        break;
    default:
        break;
    }
}

static trace_event_type type_of(uint64_t kind)
{
    return kind < COUNT_OF(kinds) ? kinds[kind].type : EVENT_OTHER;
}

static void read_event(bundle_state *b, slice bytes)
{
    queued_event event = {.values[WRITER] = 1};
    protobuf_field payload = {0};
    uint64_t stamp = 0;
    for (protobuf_field f; protobuf_next(&bytes, &f);) {
        if (f.id == TIMESTAMP)
            stamp = f.number;
        else if (f.id == PID)
            event.values[WRITER] = f.number + 1;
        else if (f.id == COMMON_FLAGS)
            event.values[EXTRA] = context_of(f.number);
        else
            payload = f;
    }
    b->reader->damaged += bytes.len > 0;
    if (bytes.len > 0 || payload.id == 0) /* The recorder leaves out what it has no message for. */
        return;
    event.kind = payload.id;
    if (type_of(event.kind) != EVENT_OTHER)
        read_payload(b->reader, &event, payload.bytes);
    add(b, &event, stamp);
}

/* Times are each since the one before. `extras` are a switch's states, or a wakeup's flags. */
static void read_columns(bundle_state *b, uint64_t kind, slice times, slice tids, slice comms,
                         slice extras, const index_list *names)
{
    uint64_t stamp = 0;
    for (uint64_t delta = 0; protobuf_take_varint(&times, &delta);) {
        queued_event event = {.kind = kind};
        uint64_t comm = 0;
        bool has_extra = protobuf_take_varint(&extras, &event.values[EXTRA]);
        if (!protobuf_take_varint(&tids, &event.values[SUBJECT]) ||
            !protobuf_take_varint(&comms, &comm) || (kind == SCHED_SWITCH && !has_extra)) {
            b->reader->damaged++;
            return;
        }
        if (kind == SCHED_WAKING && has_extra)
            event.values[EXTRA] = context_of(event.values[EXTRA]);
        event.values[NAME] = names->items && comm < names->count ? names->items[comm] : 0;
        stamp += delta;
        add(b, &event, stamp);
    }
}

static void read_compact(bundle_state *b, slice bytes)
{
    enum {
        SWITCH_TIME = 1,
        SWITCH_STATE,
        SWITCH_PID,
        NAMES = 5,
        SWITCH_COMM,
        WAKING_TIME,
        WAKING_PID,
        WAKING_COMM = 11,
        WAKING_FLAGS,
        FIELDS
    };
    protobuf_field f[FIELDS];
    arena scratch = {0};
    index_list names = {0};
    b->reader->damaged += !protobuf_read(bytes, f, FIELDS);
    for (protobuf_field name; protobuf_next(&bytes, &name);)
        if (name.id == NAMES && names.count < MAX_COMPACT_NAMES)
            LIST_PUSH(&scratch, &names, (size_t)perfetto_name_number(b->reader, name.bytes));
    read_columns(b, SCHED_SWITCH, f[SWITCH_TIME].bytes, f[SWITCH_PID].bytes, f[SWITCH_COMM].bytes,
                 f[SWITCH_STATE].bytes, &names);
    read_columns(b, SCHED_WAKING, f[WAKING_TIME].bytes, f[WAKING_PID].bytes, f[WAKING_COMM].bytes,
                 f[WAKING_FLAGS].bytes, &names);
    arena_release(&scratch);
}

/* What was lost lay between this bundle and the CPU's last. Before its first, nothing is missed. */
static void add_loss(const bundle_state *b, const perfetto_cpu *cpu)
{
    if (cpu->last_read_ns == 0 || b->first_ns > b->last_ns)
        return;
    queued_event loss = {cpu->last_read_ns, QUEUED_LOSS, {[CPU] = b->cpu}};
    queue_add(&b->reader->queue, &loss);
    loss.time_ns = b->first_ns > 0 ? b->first_ns - 1 : 0;
    queue_add(&b->reader->queue, &loss);
}

void kernel_read_bundle(perfetto_reader *p, slice bundle, bool follows_loss)
{
    enum { CPU_FIELD = 1, EVENT, LOST_EVENTS, COMPACT, CLOCK, CLOCK_NOW, BOOT_NOW, FIELDS };
    enum { FTRACE_MONOTONIC_RAW = 4 };
    protobuf_field f[FIELDS];
    if (!protobuf_read(bundle, f, FIELDS) || f[CPU_FIELD].number >= MAX_CPUS) {
        p->damaged++;
        return;
    }
    bundle_state b = {p, f[CPU_FIELD].number, CLOCK_ID_BOOT, .first_ns = INT64_MAX};
    if (f[CLOCK].number == FTRACE_MONOTONIC_RAW) {
        b.clock = CLOCK_ID_MONOTONIC_RAW;
    } else if (f[CLOCK].number && f[BOOT_NOW].id) { /* A kernel too old for the boot clock. */
        if (p->ftrace_offset_ns == 0)
            p->ftrace_offset_ns = f[BOOT_NOW].number - f[CLOCK_NOW].number;
        b.offset_ns = p->ftrace_offset_ns;
        b.has_offset = true;
    }
    while (p->cpus.count <= b.cpu)
        LIST_PUSH(&p->memory, &p->cpus, (perfetto_cpu){.tid = TRACE_NO_ID});

    if (f[COMPACT].id)
        read_compact(&b, f[COMPACT].bytes);
    for (protobuf_field event; protobuf_next(&bundle, &event);)
        if (event.id == EVENT)
            read_event(&b, event.bytes);

    perfetto_cpu *cpu = &p->cpus.items[b.cpu];
    if (f[LOST_EVENTS].number || follows_loss)
        add_loss(&b, cpu);
    if (b.last_ns > 0)
        cpu->last_read_ns = b.last_ns;
}

/* A thread that lives only briefly never gets into the process tree. */
static void add_new_task(perfetto_reader *p, const trace_event *event, bool is_thread)
{
    const trace_thread *parent = trace_find_thread(p->recording, event->line.tid);
    const trace_thread *known = trace_find_thread(p->recording, event->next.tid);
    int32_t pid = !is_thread ? event->next.tid : parent ? parent->pid : TRACE_NO_ID;
    if (pid > 0 && (!known || known->pid == TRACE_NO_ID))
        perfetto_add_thread(p, (uint64_t)event->next.tid, (uint64_t)pid, SLICE_UNKNOWN);
}

void kernel_make_event(perfetto_reader *p, const queued_event *queued, trace_event *out)
{
    const uint64_t *v = queued->values;
    perfetto_cpu *cpu = &p->cpus.items[v[CPU]];
    out->type = queued->kind == QUEUED_LOSS ? EVENT_LOSS : type_of(queued->kind);
    out->line.cpu = (int32_t)v[CPU];
    out->line.tid = v[WRITER] ? perfetto_id(v[WRITER] - 1) : cpu->tid;
    out->line.event = slice_of(queued->kind < COUNT_OF(kinds) ? kinds[queued->kind].name : NULL);
    out->next = (trace_task){perfetto_id(v[SUBJECT]), perfetto_name(p, v[NAME])};
    switch (out->type) {
    case EVENT_MARKER:
        if (!trace_marker_parse(&out->marker, queued->text))
            out->type = EVENT_OTHER;
        break;
    case EVENT_SWITCH:
        out->previous = (trace_task){out->line.tid, perfetto_name(p, v[WRITER_NAME])};
        kernel_state_decode(out, v[EXTRA]);
        cpu->tid = out->next.tid;
        break;
    case EVENT_WAKEUP:
        out->context = (trace_context)v[EXTRA];
        break;
    case EVENT_BINDER_CALL:
    case EVENT_BINDER_RECEIVED:
        out->transaction = (int32_t)v[SUBJECT];
        out->next = (trace_task){perfetto_id(v[NAME])};
        out->type =
            v[EXTRA] ? EVENT_OTHER : out->type; /* A reply, or a call that waits for none. */
        break;
    case EVENT_NOT_IO:
        out->type = v[EXTRA] ? EVENT_OTHER : out->type;
        break;
    case EVENT_LOSS:
        cpu->tid = TRACE_NO_ID;
        break;
    default:
        if (queued->kind == TASK_NEWTASK)
            add_new_task(p, out, v[EXTRA] != 0);
    }
}

void kernel_describe(perfetto_reader *p, const queued_event *queued, trace_event *event)
{
    static const char states[] = {[STATE_UNKNOWN] = 'X',
                                  [STATE_RUNNABLE] = 'R',
                                  [STATE_SLEEPING] = 'S',
                                  [STATE_UNINTERRUPTIBLE] = 'D'};
    const trace_task *next = &event->next;
    uint64_t extra = queued->values[EXTRA];
    buffer *out = &p->detail;
    out->len = 0;
    if (!slice_is_known(event->line.event)) {
        buffer_format(out, "ftrace_event_%" PRIu64, queued->kind);
        event->line.event = buffer_slice(out);
        return;
    }
    if (queued->kind == PRINT)
        buffer_add(out, slice_trim_end(queued->text));
    else if (event->type == EVENT_SWITCH)
        buffer_format(out, "prev_state=%c ==> next_comm=%.*s next_pid=%d",
                      states[event->previous_state], SLICE_ARGS(next->name), (int)next->tid);
    else if (event->type == EVENT_WAKEUP || event->type == EVENT_RENAME)
        buffer_format(out, "comm=%.*s pid=%d", SLICE_ARGS(next->name), (int)next->tid);
    else if (queued->kind == SCHED_BLOCKED_REASON)
        buffer_format(out, "pid=%d iowait=%d", (int)next->tid, extra != 0);
    else if (queued->kind == BINDER_TRANSACTION)
        buffer_format(out, "transaction=%d dest_proc=%d reply=%d oneway=%d",
                      (int)event->transaction, (int)next->tid, (extra & 2) != 0,
                      (extra & BINDER_ONE_WAY) != 0);
    else if (queued->kind == BINDER_RECEIVED)
        buffer_format(out, "transaction=%d", (int)event->transaction);
    event->line.detail = buffer_slice(out);
}
