/* html.c: the data of the timeline page. src/render/page/timeline/model.js reads it. Times are
 * microseconds from the start of the trace, and items are arrays, which keeps the file small. */
#include "render/trace.h"

#include "base/utf8.h"
#include "render/page/page.h"
#include "render/trace/words.h"

enum { MAX_NAME_BYTES = 400, MAX_FREEZES = 500, MAX_STALLS = 3, MAX_UNDRAWN_ROWS = 50000 };

typedef struct {
    jsonw w;
    const trace_recording *r;
    arena memory;
    dict rows; /* Those that the items name, in the order of their numbers. */
} page_data;

static void add_us(page_data *d, const char *key, int64_t ns)
{
    if (ns % 1000 == 0)
        jsonw_int(&d->w, key, ns / 1000);
    else
        jsonw_decimal(&d->w, key, (double)ns / 1000, 3);
}

static int64_t number_of(page_data *d, trace_row *row)
{
    dict_entry *entry =
        dict_put(&d->rows, &d->memory, (slice){(const char *)&row->index, sizeof row->index}, NULL);
    entry->pointer = row;
    return entry - d->rows.entries.items;
}

/* Without the zeros at its end. */
static void add_split(page_data *d, const trace_split *split)
{
    size_t count = STATE_COUNT;
    while (count > 0 && split->ns[trace_split_order[count - 1]] == 0)
        count--;
    jsonw_begin_array(&d->w, NULL);
    for (size_t i = 0; i < count; i++)
        add_us(d, NULL, split->ns[trace_split_order[i]]);
    jsonw_end_array(&d->w);
}

static void add_fate(page_data *d, const trace_mark *mark)
{
    if (!mark->unfinished) {
        jsonw_int(&d->w, NULL, 0);
        return;
    }
    jsonw_begin_array(&d->w, NULL);
    add_us(d, NULL, trace_time_alive(d->r, mark));
    jsonw_end_array(&d->w);
}

/* An item is [start, duration, count], followed by:
 *
 *     a state         split
 *     a counter       row, value
 *     merged marks    row, likeness
 *     a span          row, fate, self time, split
 *     an instant      row
 *
 * A fate is 0 if the span ended, and else the time that it was alive, as a list of one. */
static void add_item(page_data *d, track_type type, const timeline_item *item)
{
    const trace_mark *mark = &item->mark;
    jsonw_begin_array(&d->w, NULL);
    add_us(d, NULL, mark->start_ns - d->r->start_ns);
    add_us(d, NULL, mark->duration_ns);
    jsonw_int(&d->w, NULL, item->count);
    if (type == TRACK_STATES)
        add_split(d, &mark->split);
    else
        jsonw_int(&d->w, NULL, number_of(d, mark->row));

    if (type == TRACK_COUNTER)
        jsonw_decimal(&d->w, NULL, mark->value, 6);
    else if (item->count > 1 && type != TRACK_STATES)
        jsonw_int(&d->w, NULL, item->likeness);
    if (item->count == 1 && (type == TRACK_SPANS || type == TRACK_ASYNC)) {
        add_fate(d, mark);
        add_us(d, NULL, mark->self_ns);
        if (type == TRACK_SPANS && trace_has_scheduler(d->r))
            add_split(d, &mark->split);
    }
    jsonw_end_array(&d->w);
}

static void add_track(page_data *d, const timeline_track *track)
{
    static const char *const types[] = {
        [TRACK_STATES] = "states", [TRACK_SPANS] = "spans",     [TRACK_INSTANTS] = "instants",
        [TRACK_ASYNC] = "async",   [TRACK_COUNTER] = "counter",
    };
    if (track->type == TRACK_STATES && !trace_has_scheduler(d->r))
        return;
    jsonw_begin_object(&d->w, NULL);
    jsonw_cstring(&d->w, "type", types[track->type]);
    jsonw_begin_array(&d->w, "items");
    for (size_t i = 0; i < track->count; i++)
        add_item(d, track->type, &track->items[i]);
    jsonw_end_array(&d->w);
    jsonw_end_object(&d->w);
}

/* Writes the thread whose tracks start here, and says where the next one's do. */
static size_t add_thread(page_data *d, const trace_timeline *timeline, size_t at)
{
    const trace_thread *thread = timeline->tracks.items[at]->thread;
    jsonw_begin_object(&d->w, NULL);
    jsonw_int(&d->w, "id", thread->tid);
    jsonw_text(&d->w, "name", trace_thread_name(thread));
    jsonw_int_or_null(&d->w, "pid", thread->pid);
    jsonw_text(&d->w, "process", trace_process_name(d->r, thread->pid));
    jsonw_bool(&d->w, "isApp", thread->is_app);
    jsonw_begin_array(&d->w, "tracks");
    for (; at < timeline->tracks.count && timeline->tracks.items[at]->thread == thread; at++)
        add_track(d, timeline->tracks.items[at]);
    jsonw_end_array(&d->w);
    jsonw_end_object(&d->w);
    return at;
}

static void add_row(page_data *d, const timeline_tally *tally)
{
    const trace_row *row = tally->row;
    jsonw_begin_object(&d->w, NULL);
    jsonw_int(&d->w, "thread", row->thread->tid);
    jsonw_int(&d->w, "marks", tally->count);
    if (tally->slow > 0)
        jsonw_int(&d->w, "slow", tally->slow);
    jsonw_text(&d->w, "name", utf8_head(row->name, MAX_NAME_BYTES));
    jsonw_cstring(&d->w, "kind", trace_kind_name(row->kind));
    jsonw_cstring(&d->w, "category", trace_category_name(row->category));
    jsonw_int(&d->w, "count", row->count);
    if (trace_kind_has_duration(row->kind)) {
        add_us(d, "total", row->total_ns);
        add_us(d, "self", row->self_ns);
        add_us(d, "longest", row->max_ns);
        jsonw_int(&d->w, "unfinished", row->unfinished);
    }
    if (slice_is_known(row->path)) {
        jsonw_text(&d->w, "path", row->path);
        jsonw_int(&d->w, "line", row->line);
    }
    jsonw_end_object(&d->w);
}

/* Rows whose marks all merged into others can still be counted and ranked. */
static void add_rows(page_data *d, const trace_timeline *timeline)
{
    size_t room = d->rows.entries.count + MAX_UNDRAWN_ROWS;
    int64_t unlisted = 0;
    LIST_FOR_EACH(const timeline_tally, tally, &timeline->tallies) {
        if (tally->row && (d->rows.entries.count < room || tally->row->category == CATEGORY_THAW))
            number_of(d, tally->row);
        unlisted += tally->count;
    }
    jsonw_begin_array(&d->w, "rows");
    LIST_FOR_EACH(const dict_entry, entry, &d->rows.entries) {
        const timeline_tally *tally =
            &timeline->tallies.items[((trace_row *)entry->pointer)->index];
        add_row(d, tally);
        unlisted -= tally->count;
    }
    jsonw_end_array(&d->w);
    jsonw_int(&d->w, "unlisted", unlisted);
}

static void add_place(page_data *d, slice what, slice path, int64_t line, slice doubt)
{
    jsonw_begin_object(&d->w, NULL);
    jsonw_text(&d->w, "what", what);
    jsonw_text(&d->w, "path", path);
    jsonw_int_or_null(&d->w, "line", line);
    jsonw_text(&d->w, "doubt", doubt);
    jsonw_end_object(&d->w);
}

/* The innermost of the chain's spans that has a line. */
static void add_chain_place(page_data *d, const trace_long_span *span)
{
    const trace_row *row = NULL;
    for (; span; span = span->longest_child)
        row = slice_is_known(span->mark.row->path) ? span->mark.row : row;
    if (row)
        add_place(d, row->name, row->path, row->line, SLICE_UNKNOWN);
}

static void add_stalls(page_data *d, const char *key, const trace_stall_list *stalls, size_t most)
{
    jsonw_begin_array(&d->w, key);
    for (size_t i = 0; i < size_min(stalls->count, most); i++) {
        const trace_stall *stall = &stalls->items[i];
        trace_place_list places = trace_stall_lock_places(stall, &d->memory);
        jsonw_begin_object(&d->w, NULL);
        jsonw_int(&d->w, "thread", stall->span->mark.row->thread->tid);
        add_us(d, "start", stall->span->mark.start_ns - d->r->start_ns);
        add_us(d, "duration", stall->duration_ns);
        jsonw_text(&d->w, "headline", trace_stall_headline(d->r, stall, &d->memory));
        jsonw_text(&d->w, "explanation", trace_stall_explanation(d->r, stall, &d->memory));
        jsonw_begin_array(&d->w, "places");
        LIST_FOR_EACH(const trace_place, place, &places)
            if (place->is_located)
                add_place(d, place->what, place->path, place->line, place->doubt);
        add_chain_place(d, stall->span);
        for (size_t n = 0; n < stall->meanwhile.count; n++)
            add_chain_place(d, stall->meanwhile.items[n]);
        jsonw_end_array(&d->w);
        jsonw_end_object(&d->w);
    }
    jsonw_end_array(&d->w);
}

/* As the flags that the user gave. */
static void add_filter(page_data *d, const trace_filter *filter)
{
    const slice values[] = {
        filter->process, filter->thread, filter->name,
        filter->min_ns ? arena_format(&d->memory, "%g", (double)filter->min_ns / (double)NS_PER_MS)
                       : SLICE_UNKNOWN};
    static const char *const flags[] = {"--process", "--thread", "--name", "--min-ms"};
    jsonw_begin_array(&d->w, "filters");
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (values[i].len > 0)
            jsonw_text(&d->w, NULL,
                       arena_format(&d->memory, "%s %.*s", flags[i], SLICE_ARGS(values[i])));
    jsonw_end_array(&d->w);
}

void render_trace_html(buffer *out, const trace_recording *r, const trace_timeline *timeline,
                       const trace_filter *filter)
{
    page_data d = {.w = page_begin(out, &page_timeline), .r = r};
    jsonw_text(&d.w, "title", slice_after_last(slice_of(r->name), '/'));
    jsonw_verbatim(&d.w, "startSeconds", slice_of(trace_seconds_text(r->start_ns).text));
    add_us(&d, "duration", r->end_ns - r->start_ns);
    add_us(&d, "freezeLength", TRACE_FREEZE_NS);
    add_us(&d, "slowLength", TIMELINE_SLOW_NS);
    add_us(&d, "resolution", timeline->resolution_ns);
    jsonw_int(&d.w, "leftOut", timeline->left_out);
    jsonw_int(&d.w, "events", r->events);
    jsonw_bool(&d.w, "hasScheduler", trace_has_scheduler(r));
    jsonw_texts(&d.w, "notes", &r->notes);
    add_filter(&d, filter);
    jsonw_int(&d.w, "freezeCount", (int64_t)r->freezes.count);
    add_stalls(&d, "freezes", &r->freezes, MAX_FREEZES);
    add_stalls(&d, "stalls", &r->stalls, r->app_froze ? 0 : MAX_STALLS);

    jsonw_begin_array(&d.w, "threads");
    for (size_t at = 0; at < timeline->tracks.count;)
        at = add_thread(&d, timeline, at);
    jsonw_end_array(&d.w);
    add_rows(&d, timeline);
    page_end(&d.w, &page_timeline);
    arena_release(&d.memory);
}
