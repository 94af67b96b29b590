/* json.c: a recording as JSON lines: its markers, its freezes, and last a summary. */
#include "render/trace/printer.h"

#include "render/trace/words.h"

enum { VALUE_DECIMALS = 9 };

static void add_ms(jsonw *w, const char *key, int64_t ns)
{
    jsonw_verbatim(w, key, slice_of(trace_ms_text(ns).text));
}

static void add_seconds(jsonw *w, const char *key, int64_t ns)
{
    jsonw_verbatim(w, key, slice_of(trace_seconds_text(ns).text));
}

static void add_thread(jsonw *w, const trace_thread *thread)
{
    jsonw_text(w, "thread", trace_thread_name(thread));
    jsonw_int_or_null(w, "tid", thread->tid);
    jsonw_int_or_null(w, "pid", thread->pid);
}

static void add_place(jsonw *w, const trace_row *row)
{
    jsonw_cstring(w, "category", trace_category_name(row->category));
    jsonw_text(w, "path", row->path);
    jsonw_int_or_null(w, "line", slice_is_known(row->path) ? row->line : -1);
}

static void add_split_part(jsonw *w, const trace_recording *r, const char *key, int64_t ns)
{
    if (trace_has_scheduler(r))
        add_ms(w, key, ns);
    else
        jsonw_unknown(w, key);
}

static void add_split(jsonw *w, const trace_recording *r, const trace_split *split)
{
    for (size_t i = 0; i < STATE_COUNT; i++)
        add_split_part(w, r, trace_split_key(trace_split_order[i]),
                       split->ns[trace_split_order[i]]);
    add_split_part(w, r, "not_io_ms", split->not_io_ns);
}

static void add_row(jsonw *w, const trace_recording *r, const trace_row *row)
{
    jsonw_begin_record(w, "marker");
    jsonw_cstring(w, "kind", trace_kind_name(row->kind));
    jsonw_text(w, "name", row->name);
    add_thread(w, row->thread);
    jsonw_text(w, "process", trace_process_name(r, row->thread->pid));
    jsonw_int(w, "count", row->count);
    if (trace_kind_has_duration(row->kind)) {
        add_ms(w, "total_ms", row->total_ns);
        add_ms(w, "self_ms", row->self_ns);
        add_ms(w, "max_ms", row->max_ns);
        jsonw_int(w, "unfinished", row->unfinished);
    }
    if (row->kind == KIND_SPAN)
        add_split(w, r, &row->split);
    if (row->kind == KIND_COUNTER) {
        jsonw_decimal(w, "min", row->min, VALUE_DECIMALS);
        jsonw_decimal(w, "max", row->max, VALUE_DECIMALS);
        jsonw_decimal(w, "last", row->last, VALUE_DECIMALS);
    }
    add_place(w, row);
    jsonw_text(w, "raw_name", row->raw_name);
    jsonw_end_record(w);
}

static void add_chain(jsonw *w, const trace_recording *r, const trace_long_span *span)
{
    jsonw_begin_array(w, "spans");
    for (; span; span = span->longest_child) {
        jsonw_begin_object(w, NULL);
        jsonw_text(w, "name", span->mark.row->name);
        add_seconds(w, "start_s", span->mark.start_ns);
        add_ms(w, "duration_ms", span->mark.duration_ns);
        jsonw_bool(w, "ended", !span->mark.unfinished);
        add_split(w, r, &span->mark.split);
        add_place(w, span->mark.row);
        jsonw_end_object(w);
    }
    jsonw_end_array(w);
}

static void add_frame(jsonw *w, const char *key, const frame *f, slice doubt)
{
    if (!f || !slice_is_known(f->class_name)) {
        jsonw_unknown(w, key);
        return;
    }
    jsonw_begin_object(w, key);
    jsonw_text(w, "class", f->class_name);
    jsonw_text(w, "method", f->method);
    jsonw_text(w, "file", f->file);
    jsonw_int_or_null(w, "line", f->line);
    jsonw_text(w, "path", f->line_is_in_place ? f->path : SLICE_UNKNOWN);
    jsonw_text(w, "doubt", doubt);
    jsonw_end_object(w);
}

static void add_wait(jsonw *w, const trace_recording *r, const trace_wait *wait)
{
    static const char *const kinds[] = {
        [WAIT_LOCK] = "lock", [WAIT_BINDER] = "binder", [WAIT_SLEEP] = "sleep"};
    const trace_lock_sites *lock = wait->lock_row ? wait->lock_row->lock : NULL;
    int32_t pid = wait->kind == WAIT_BINDER || !wait->peer ? wait->server_pid : wait->peer->pid;
    jsonw_begin_object(w, NULL);
    jsonw_cstring(w, "on", kinds[wait->kind]);
    jsonw_int(w, "count", wait->count);
    add_ms(w, "total_ms", wait->total_ns);
    add_seconds(w, "start_s", wait->start_ns);
    add_ms(w, "max_ms", wait->duration_ns);
    jsonw_bool(w, "ended", !wait->unfinished);
    jsonw_text(w, "thread",
               wait->peer && !wait->holder_name.len ? trace_thread_name(wait->peer)
                                                    : wait->holder_name);
    jsonw_int_or_null(w, "tid", wait->peer ? wait->peer->tid : TRACE_NO_ID);
    jsonw_int_or_null(w, "pid", pid);
    jsonw_text(w, "process", trace_process_name(r, pid));
    jsonw_bool(w, "inferred", wait->peer && wait->is_inferred);
    jsonw_bool(w, "by_interrupt", wait->by_interrupt);
    add_frame(w, "held_at", lock ? &lock->held_at : NULL, lock ? lock->held_doubt : SLICE_UNKNOWN);
    add_frame(w, "wanted_at", lock ? &lock->wanted_at : NULL,
              lock ? lock->wanted_doubt : SLICE_UNKNOWN);
    jsonw_end_object(w);
}

static void add_stall(jsonw *w, const trace_recording *r, const trace_stall *stall)
{
    const trace_mark *mark = &stall->span->mark;
    arena scratch = {0};
    add_thread(w, mark->row->thread);
    jsonw_text(w, "process", trace_process_name(r, mark->row->thread->pid));
    add_seconds(w, "start_s", mark->start_ns);
    add_ms(w, "duration_ms", stall->duration_ns);
    add_split(w, r, &mark->split);
    jsonw_bool(w, "uncertain", stall->uncertain);
    jsonw_int_or_null(w, "lock_owner_tid", stall->lock_owner_tid);
    jsonw_text(w, "title", trace_stall_headline(r, stall, &scratch));
    jsonw_text(w, "explanation", trace_stall_explanation(r, stall, &scratch));
    add_chain(w, r, stall->is_unmarked ? NULL : stall->span);
    jsonw_begin_array(w, "waits");
    LIST_FOR_EACH(const trace_wait, wait, &stall->span->waits)
        add_wait(w, r, wait);
    jsonw_end_array(w);
    jsonw_begin_array(w, "meanwhile");
    for (size_t i = 0; i < stall->meanwhile.count; i++) {
        jsonw_begin_object(w, NULL);
        add_thread(w, stall->meanwhile.items[i]->mark.row->thread);
        add_chain(w, r, stall->meanwhile.items[i]);
        jsonw_end_object(w);
    }
    jsonw_end_array(w);
    arena_release(&scratch);
}

static void add_rankings(jsonw *w, const trace_recording *r)
{
    jsonw_begin_array(w, "stalls");
    LIST_FOR_EACH(const trace_stall, stall, &r->stalls) {
        jsonw_begin_record_within(w, "stall");
        add_stall(w, r, stall);
        jsonw_end_object(w);
    }
    jsonw_end_array(w);
    jsonw_begin_array(w, "busiest");
    for (size_t i = 0; i < r->busiest.count; i++) {
        jsonw_begin_object(w, NULL);
        add_thread(w, r->busiest.items[i]);
        jsonw_text(w, "process", trace_process_name(r, r->busiest.items[i]->pid));
        add_ms(w, "on_cpu_ms", trace_time_on_cpu(r->busiest.items[i]));
        jsonw_end_object(w);
    }
    jsonw_end_array(w);
}

static void add_summary(jsonw *w, const trace_recording *r)
{
    jsonw_begin_record(w, "trace");
    jsonw_cstring(w, "input", r->name);
    add_seconds(w, "start_s", r->start_ns);
    add_ms(w, "duration_ms", r->end_ns - r->start_ns);
    jsonw_int(w, "events", r->events);
    jsonw_bool(w, "has_scheduler", trace_has_scheduler(r));
    jsonw_int(w, "ends_without_begin", r->stray_ends);
    jsonw_int_or_null(w, "lost_events", r->gaps > 0 && r->lost_events == 0 ? -1 : r->lost_events);
    jsonw_int(w, "unread_lines", r->unread_lines);
    jsonw_cstring(w, "format", r->is_perfetto ? "perfetto" : "ftrace");
    jsonw_bool(w, "cut", r->cut_short);
    add_rankings(w, r);
    jsonw_texts(w, "notes", &r->notes);
    jsonw_end_record(w);
}

void render_trace_json(buffer *out, const trace_recording *r)
{
    jsonw w = {.out = out};
    for (size_t i = 0; i < r->rows.count; i++)
        add_row(&w, r, r->rows.items[i]);
    LIST_FOR_EACH(const trace_stall, freeze, &r->freezes) {
        jsonw_begin_record(&w, "freeze");
        add_stall(&w, r, freeze);
        jsonw_end_record(&w);
    }
    add_summary(&w, r);
}

static void add_flag(jsonw *w, const char *key, bool known, bool value)
{
    if (known)
        jsonw_bool(w, key, value);
    else
        jsonw_unknown(w, key);
}

void render_event_json(buffer *out, const trace_line *line, const trace_thread *thread)
{
    jsonw w = {.out = out};
    trace_flags flags = trace_flags_decode(line->flags);
    bool known = flags.context != CONTEXT_UNKNOWN;
    jsonw_begin_record(&w, "trace_event");
    add_seconds(&w, "time_s", line->time_ns);
    jsonw_int_or_null(&w, "cpu", line->cpu);
    add_thread(&w, thread);
    jsonw_cstring(&w, "context", trace_context_name(flags.context));
    add_flag(&w, "irqs_off", known && flags.irqs_known, flags.irqs_off);
    add_flag(&w, "need_resched", known, flags.need_resched);
    jsonw_int_or_null(&w, "preempt_count", known ? flags.preempt_count : -1);
    jsonw_text(&w, "flags", line->flags);
    jsonw_text(&w, "function", line->is_function ? line->event : SLICE_UNKNOWN);
    jsonw_text(&w, "caller", line->caller);
    jsonw_text(&w, "event", line->is_function || !line->event.len ? SLICE_UNKNOWN : line->event);
    jsonw_text(&w, "detail", line->is_function ? SLICE_UNKNOWN : line->detail);
    jsonw_end_record(&w);
}
