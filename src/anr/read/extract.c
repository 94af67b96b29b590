#include "anr/extract.h"

#include "anr/record.h"
#include "stack/frame_text.h"
#include <inttypes.h>

static void write_header(buffer *out, const char *key, slice value)
{
    if (value.len)
        buffer_format(out, "%s: %.*s\n", key, SLICE_ARGS(value));
}

static void write_headers(buffer *out, const anr_dump *dump)
{
    write_header(out, "Process", dump->process);
    if (dump->pid != NUMBER_UNKNOWN)
        buffer_format(out, "PID: %" PRId64 "\n", dump->pid);
    if (dump->package.len) {
        buffer_format(out, "Package: %.*s", SLICE_ARGS(dump->package));
        if (dump->version_code != NUMBER_UNKNOWN)
            buffer_format(out, " v%" PRId64, dump->version_code);
        if (dump->version_code != NUMBER_UNKNOWN && dump->version_name.len)
            buffer_format(out, " (%.*s)", SLICE_ARGS(dump->version_name));
        buffer_add_char(out, '\n');
    }
    write_header(out, "Activity", dump->activity);
    write_header(out, "ErrorId", dump->event_id);
    write_header(out, "Frozen", slice_of(dump->frozen ? "true" : NULL));
    write_header(out, "Subject", dump->reason);
    if (dump->timeout_ms != NUMBER_UNKNOWN)
        buffer_format(out, "Timeout: %" PRId64 "\n", dump->timeout_ms);
    if (dump->threads.count && dump->pid != NUMBER_UNKNOWN && dump->time.known)
        buffer_format(out, "\n----- pid %" PRId64 " at %s -----\n", dump->pid,
                      timestamp_format(dump->time).text);
}

static void write_locks(buffer *out, const anr_thread *thread, int32_t frame_index)
{
    static const char *const words[] = {
        [LOCK_WAITING_TO_LOCK] = "waiting to lock", [LOCK_LOCKED] = "locked",
        [LOCK_WAITING_ON] = "waiting on",           [LOCK_SLEEPING_ON] = "sleeping on",
        [LOCK_PARKED_FOR] = "parking to wait for",  [LOCK_OWNED] = "locked"};
    LIST_FOR_EACH(const anr_lock, lock, &thread->locks) {
        if ((lock->frame_index < 0 ? 0 : lock->frame_index) != frame_index)
            continue;
        buffer_format(out, "  - %s ", words[lock->relation]);
        if (lock->address.len)
            buffer_format(out, "<%.*s>", SLICE_ARGS(lock->address));
        else
            buffer_add_string(out, "an unknown object");
        if (lock->class_name.len)
            buffer_format(out, " (a %.*s)", SLICE_ARGS(lock->class_name));
        if (lock->held_by != NUMBER_UNKNOWN)
            buffer_format(out, " held by thread %" PRId64, lock->held_by);
        buffer_add_char(out, '\n');
    }
}

static void write_frame(buffer *out, const frame *f, size_t index)
{
    if (f->kind == FRAME_JAVA) {
        buffer_add_string(out, "  at ");
        frame_format(out, f);
        buffer_add_char(out, '\n');
        return;
    }
    buffer_format(out, "  native: #%02zu pc %016" PRIx64 "  ", index,
                  f->pc < 0 ? 0 : (uint64_t)f->pc);
    buffer_add(out, f->library.len ? f->library : SLICE_LITERAL("???"));
    if (f->symbol.len && f->offset != NUMBER_UNKNOWN)
        buffer_format(out, " (%.*s+%" PRId64 ")", SLICE_ARGS(f->symbol), f->offset);
    else if (f->symbol.len)
        buffer_format(out, " (%.*s)", SLICE_ARGS(f->symbol));
    if (f->build_id.len)
        buffer_format(out, " (BuildId: %.*s)", SLICE_ARGS(f->build_id));
    buffer_add_char(out, '\n');
}

static void write_thread(buffer *out, const anr_thread *thread)
{
    buffer_format(out, "\n\"%.*s\" prio=5",
                  SLICE_ARGS(thread->is_main ? SLICE_LITERAL("main") : thread->name));
    if (thread->tid != NUMBER_UNKNOWN)
        buffer_format(out, " tid=%" PRId64, thread->tid);
    buffer_format(
        out, " %.*s\n",
        SLICE_ARGS(thread->is_unattached ? SLICE_LITERAL("(not attached)") : thread->raw_state));
    if (thread->sys_tid != NUMBER_UNKNOWN)
        buffer_format(out, "  | sysTid=%" PRId64 "\n", thread->sys_tid);
    if (thread->kernel_state && thread->running_ns != NUMBER_UNKNOWN)
        buffer_format(out, "  | state=%c schedstat=( %" PRId64 " %" PRId64 " 0 )\n",
                      thread->kernel_state, thread->running_ns, thread->waiting_ns);
    for (size_t i = 0; i < thread->frames.count; i++) {
        if (thread->has_gap && i == thread->gap_index)
            buffer_add_string(out, "  ...\n");
        write_frame(out, &thread->frames.items[i], i);
        write_locks(out, thread, (int32_t)i);
    }
}

void anr_write_text(buffer *out, const anr_dump *dump)
{
    write_headers(out, dump);
    LIST_FOR_EACH(const anr_thread, thread, &dump->threads)
        write_thread(out, thread);
}

typedef struct {
    anr_test is_wanted;
    void *context;
    size_t anrs;
    extraction found;
    buffer bytes;
} search;

static bool search_record(void *context, const anr_record *given)
{
    search *s = context;
    arena a = {0};
    buffer storage = {0};
    anr_record record = anr_record_keep(given, &storage, &a);
    anr_dump_list dumps = {0};
    thaw_error unused;
    anr_record_read(&dumps, &record, &a, &unused);
    s->anrs += dumps.count;
    LIST_FOR_EACH(const anr_dump, dump, &dumps) {
        if (s->found || !s->is_wanted(s->context, dump))
            continue;
        s->found = dumps.count == 1 ? EXTRACT_AS_IT_CAME : EXTRACT_REWRITTEN;
        if (dumps.count == 1)
            buffer_add(&s->bytes, record.bytes);
        else
            anr_write_text(&s->bytes, dump);
    }
    buffer_release(&storage);
    arena_release(&a);
    return !s->found || s->anrs < 2;
}

extraction anr_extract(buffer *out, const char *name, slice bytes, anr_test is_wanted,
                       void *context)
{
    search s = {is_wanted, context};
    anr_split_bytes(name, bytes, &(record_sink){&s, search_record});
    buffer_add(out, s.anrs == 1 ? bytes : buffer_slice(&s.bytes));
    buffer_release(&s.bytes);
    return s.anrs == 1 ? EXTRACT_AS_IT_CAME : s.found;
}
