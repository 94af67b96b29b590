/* text.c: a recording for a terminal: its freezes, its tables, where thaw's markers are, and
 * what to know about it. */
#include "render/trace/printer.h"

#include "render/trace/words.h"
#include <inttypes.h>

enum {
    STALLS_SHOWN = 3,
    CHAIN_NAME_COLUMN = 26, /* At the most, in a freeze of less than 100 s. */
};

static void add_chain(trace_printer *p, const trace_long_span *span)
{
    text_table t = {.indent = 2 * (size_t)TRACE_INDENT, .right_aligned = 1};
    bool has_split = trace_has_scheduler(p->r);
    for (; span; span = span->longest_child) {
        const trace_mark *mark = &span->mark;
        trace_state state = trace_split_largest(&mark->split);
        text_table_cell(&t, STYLE_PLAIN, slice_of(trace_duration_text(mark->duration_ns).text));
        if (has_split)
            text_table_format(&t, STYLE_FAINT, "%s %s",
                              trace_share_text(mark->split.ns[state], mark->duration_ns).text,
                              trace_state_label(state));
        trace_print_name(p, &t, mark->row, mark->depth * TRACE_INDENT, CHAIN_NAME_COLUMN);
        text_table_end_row(&t);
        if (slice_is_known(mark->row->path))
            text_table_note(&t, has_split ? 2 : 1, STYLE_LINK,
                            trace_place_text(mark->row, &p->scratch));
    }
    text_table_finish(&t, p->to);
}

static void add_lock_places(trace_printer *p, const trace_stall *stall)
{
    trace_place_list places = trace_stall_lock_places(stall, &p->scratch);
    LIST_FOR_EACH(const trace_place, place, &places) {
        style_format(p->to, STYLE_PLAIN, "  %.*s", SLICE_ARGS(place->what));
        if (slice_is_known(place->path) && place->line > 0)
            style_format(p->to, place->is_located ? STYLE_LINK : STYLE_FAINT,
                         place->is_located ? "\n    %.*s:%" PRId64 : " (%.*s:%" PRId64 ")",
                         SLICE_ARGS(place->path), place->line);
        buffer_add_string(p->to->out, place->doubt.len > 0 ? "\n    " : "\n");
        if (place->doubt.len > 0)
            style_paragraph(p->to, STYLE_WARNING, 2 * (size_t)TRACE_INDENT, place->doubt);
    }
}

static const char *role_of(const trace_stall *stall, const trace_thread *thread)
{
    static const char *const roles[] = {[WAIT_LOCK] = ", which held the lock",
                                        [WAIT_BINDER] = ", which served the call",
                                        [WAIT_SLEEP] = ", which woke it"};
    LIST_FOR_EACH(const trace_wait, wait, &stall->span->waits)
        if (wait->peer == thread && !wait->is_inferred)
            return roles[wait->kind];
    return "";
}

static void add_stall(trace_printer *p, const trace_stall *stall, bool is_freeze)
{
    slice explanation = trace_stall_explanation(p->r, stall, &p->scratch);
    style_format(p->to, is_freeze ? STYLE_BAD : STYLE_WARNING, is_freeze ? "Freeze" : "Stall");
    style_format(p->to, STYLE_PLAIN, " at %s s\n  ",
                 trace_seconds_text(stall->span->mark.start_ns / 1000 * 1000).text);
    style_paragraph(p->to, STYLE_STRONG, TRACE_INDENT,
                    trace_stall_headline(p->r, stall, &p->scratch));
    if (explanation.len > 0) {
        style_format(p->to, STYLE_PLAIN, "  ");
        style_paragraph(p->to, STYLE_PLAIN, TRACE_INDENT, explanation);
    }
    add_lock_places(p, stall);
    if (is_freeze || stall->span->longest_child || slice_is_known(stall->span->mark.row->path)) {
        buffer_add_string(p->to->out, is_freeze ? "\n" : "");
        style_format(p->to, STYLE_PLAIN, "  On the main thread\n");
        add_chain(p, stall->span);
    }
    for (size_t i = 0; i < stall->meanwhile.count; i++) {
        const trace_long_span *span = stall->meanwhile.items[i];
        const trace_thread *thread = span->mark.row->thread;
        slice label = trace_thread_label(thread, &p->scratch);
        style_format(p->to, STYLE_PLAIN, "  Meanwhile on %.*s%s\n", SLICE_ARGS(label),
                     role_of(stall, thread));
        add_chain(p, span);
    }
    buffer_add_char(p->to->out, '\n');
}

static void add_stall_list(trace_printer *p, const trace_stall_list *stalls, bool are_freezes)
{
    size_t shown = p->view->limit ? size_min(stalls->count, STALLS_SHOWN) : stalls->count;
    size_t hidden = (are_freezes ? stalls->count : p->r->stall_count) - shown;
    for (size_t i = 0; i < shown; i++)
        add_stall(p, &stalls->items[i], are_freezes);
    if (hidden == 0)
        return;
    if (are_freezes)
        trace_print_more(p, hidden, hidden == 1 ? " freeze" : " freezes");
    else if (shown < stalls->count)
        style_format(p->to, STYLE_FAINT,
                     "  and %zu more of 16 ms or longer; --limit 0 shows the longest %zu\n", hidden,
                     stalls->count);
    else
        style_format(p->to, STYLE_FAINT, "  and %zu more of 16 ms or longer\n", hidden);
    buffer_add_char(p->to->out, '\n');
}

/* A freeze of some daemon's must not hide how the app fared. */
static void add_stalls(trace_printer *p)
{
    const trace_recording *r = p->r;
    add_stall_list(p, &r->freezes, true);
    if (r->app_froze || (p->view->filtered && r->stalls.count == 0))
        return;
    style_paragraph(p->to, STYLE_PLAIN, 0, trace_stalls_opening(r, p->view->filtered, &p->scratch));
    buffer_add_char(p->to->out, '\n');
    add_stall_list(p, &r->stalls, false);
}

/* With no span to rank, the scheduler still says who had the processors. */
static void add_busiest(trace_printer *p)
{
    static const char *const headings[] = {">on a CPU", "thread", "process"};
    const trace_recording *r = p->r;
    if (r->busiest.count == 0 || r->has_spans)
        return;
    text_table t = {.indent = TRACE_INDENT};
    style_format(p->to, STYLE_STRONG, "Threads, by time on a CPU\n");
    text_table_header(&t, headings, COUNT_OF(headings));
    for (size_t i = 0; i < r->busiest.count; i++) {
        const trace_thread *thread = r->busiest.items[i];
        text_table_cell(&t, STYLE_PLAIN,
                        slice_of(trace_duration_text(trace_time_on_cpu(thread)).text));
        text_table_cell(&t, STYLE_PLAIN, trace_thread_label(thread, &p->scratch));
        if (thread->pid > 0)
            text_table_cell(&t, STYLE_PLAIN, trace_process_label(r, thread->pid, &p->scratch));
        text_table_end_row(&t);
    }
    text_table_finish(&t, p->to);
    buffer_add_char(p->to->out, '\n');
}

/* Each name once, whatever threads wrote it. */
static void add_places(trace_printer *p)
{
    dict seen = {0};
    text_table t = {.indent = TRACE_INDENT};
    for (size_t i = 0; i < p->r->rows.count; i++) {
        const trace_row *row = p->r->rows.items[i];
        bool added = false;
        if (slice_is_known(row->path))
            dict_put(&seen, &p->scratch, row->name, &added);
        if (!added)
            continue;
        text_table_cell(&t, STYLE_PLAIN, row->name);
        text_table_end_row(&t);
        text_table_format(&t, STYLE_LINK, "  %s", trace_place_text(row, &p->scratch).ptr);
        text_table_end_row(&t);
    }
    if (seen.entries.count == 0)
        return;
    style_format(p->to, STYLE_STRONG, "Where thaw's markers are\n");
    text_table_finish(&t, p->to);
    buffer_add_char(p->to->out, '\n');
}

static void add_note(trace_printer *p, text_style style, slice text)
{
    style_format(p->to, STYLE_PLAIN, "  ");
    style_paragraph(p->to, style, TRACE_INDENT, text);
}

static void add_summary(trace_printer *p)
{
    const trace_recording *r = p->r;
    style_format(p->to, STYLE_STRONG, "%s", r->name);
    style_format(p->to, STYLE_PLAIN, ": %" PRId64 " event%s in %s\n", r->events,
                 r->events == 1 ? "" : "s", trace_duration_text(r->end_ns - r->start_ns).text);
    if (r->rows.count > 0 && r->rows.items[0]->kind == KIND_SPAN && trace_has_scheduler(r))
        add_note(p, STYLE_FAINT,
                 SLICE_LITERAL("Shares of the total: run is on a CPU, wait is waiting for one, and "
                               "I/O is uninterruptible."));
    LIST_FOR_EACH(const slice, hint, &r->hints)
        add_note(p, STYLE_PLAIN, *hint);
    LIST_FOR_EACH(const slice, note, &r->notes)
        add_note(p, STYLE_WARNING, *note);
}

void render_trace_text(const styled_text *to, const trace_recording *r, const trace_view *view)
{
    trace_printer p = {.to = to, .r = r, .view = view};
    add_stalls(&p);
    add_busiest(&p);
    trace_print_tables(&p);
    add_places(&p);
    add_summary(&p);
    arena_release(&p.scratch);
}
