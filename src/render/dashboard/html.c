/* html.c: writes the data that src/render/page/dashboard/data.js reads. Frames and functions are
 * written once and then named by index, and rows of counts are flat lists of numbers. */
#include "render/triage.h"

#include "base/dict.h"
#include "render/page/page.h"
#include "render/triage/words.h"

typedef struct {
    jsonw json;
    arena memory;
    buffer scratch;
    dict frames; /* Keyed by their JSON. */
    buffer snapshot_json;
    dict snapshots; /* Likewise: versions often have the same stacks. */
    dict functions; /* Keyed by name. */
    LIST_OF(frame_origin) function_origins;
} page_data;

/* A text's place among those in `table`, to which it is added if it is new. */
static size_t intern(dict *table, arena *a, slice text)
{
    return (size_t)(dict_put(table, a, text, NULL) - table->entries.items);
}

static slice frame_name(const frame *f, arena *a)
{
    if (f->kind == FRAME_JAVA)
        return arena_format(a, "%.*s.%.*s", SLICE_ARGS(f->class_name), SLICE_ARGS(f->method));
    if (f->symbol.len)
        return f->symbol;
    return f->library.len ? f->library : SLICE_LITERAL("(unknown)");
}

static size_t frame_index(page_data *p, const frame *f)
{
    bool is_native = f->kind == FRAME_NATIVE;
    jsonw w = {.out = &p->scratch, .inside_html = true};

    p->scratch.len = 0;
    jsonw_begin_object(&w, NULL);
    jsonw_text(&w, "name", frame_name(f, &p->memory));
    jsonw_cstring(&w, "origin", frame_origin_name(f->origin));
    jsonw_text(&w, "file", !f->file.len && f->symbol.len ? f->library : f->file);
    jsonw_int_or_null(&w, "line", f->line);
    jsonw_text(&w, "path", f->path);
    jsonw_bool(&w, "native", is_native);
    jsonw_bool(&w, "inlined", f->inlined);
    jsonw_end_object(&w);
    return intern(&p->frames, &p->memory, buffer_slice(&p->scratch));
}

static void write_thread(page_data *p, jsonw *w, const snapshot_thread *thread)
{
    jsonw_begin_object(w, NULL);
    jsonw_text(w, "name", thread->name);
    jsonw_text(w, "state", thread->state);
    jsonw_text(w, "wanted_lock", thread->wanted_lock);
    jsonw_begin_array(w, "frames");
    LIST_FOR_EACH(const frame, f, &thread->frames)
        jsonw_int(w, NULL, (int64_t)frame_index(p, f));
    jsonw_end_array(w);
    jsonw_end_object(w);
}

static void write_chain(jsonw *w, const triage_snapshot *snapshot)
{
    jsonw_begin_object(w, "chain");
    jsonw_bool(w, "deadlock", snapshot->deadlock);
    jsonw_int(w, "cycle_start", (int64_t)snapshot->cycle_start);
    jsonw_bool(w, "inferred", snapshot->inferred);
    jsonw_bool(w, "holder_missing", snapshot->holder_missing);
    jsonw_cstring(w, "holder_cause", anr_cause_name(snapshot->holder_cause));
    jsonw_end_object(w);
}

static void write_source(jsonw *w, const char *role, const report_excerpt *excerpt)
{
    if (!slice_is_known(excerpt->path))
        return;
    jsonw_begin_object(w, NULL);
    jsonw_cstring(w, "role", role);
    jsonw_text(w, "path", excerpt->path);
    jsonw_int(w, "line", excerpt->line);
    jsonw_int(w, "first_line", excerpt->first_line);
    jsonw_texts(w, "lines", &excerpt->lines);
    jsonw_end_object(w);
}

static size_t snapshot_index(page_data *p, const triage_snapshot *snapshot)
{
    jsonw w = {.out = &p->snapshot_json, .inside_html = true};
    p->snapshot_json.len = 0;
    jsonw_begin_object(&w, NULL);
    jsonw_text(&w, "verdict", snapshot->title);
    jsonw_text(&w, "advice", snapshot->advice);
    jsonw_text(&w, "path", snapshot->path);
    jsonw_int_or_null(&w, "line", snapshot->line);
    jsonw_text(&w, "reported_at", snapshot->reported_at);
    jsonw_bool(&w, "stays_minified", snapshot->stays_minified);
    if (snapshot->is_chain)
        write_chain(&w, snapshot);
    jsonw_begin_array(&w, "threads");
    LIST_FOR_EACH(const snapshot_thread, thread, &snapshot->threads)
        write_thread(p, &w, thread);
    jsonw_end_array(&w);
    jsonw_begin_array(&w, "sources");
    write_source(&w, "cause", &snapshot->cause_source);
    write_source(&w, "main", &snapshot->main_source);
    jsonw_end_array(&w);
    jsonw_end_object(&w);
    return intern(&p->snapshots, &p->memory, buffer_slice(&p->snapshot_json));
}

static void write_report(page_data *p, const dashboard_report *stored)
{
    jsonw *w = &p->json;
    const triage_typical *typical = &stored->typical;
    jsonw_begin_object(w, NULL);
    jsonw_int(w, "version", (int64_t)stored->version);
    jsonw_text(w, "input", typical->input);
    jsonw_time(w, "time", typical->time);
    jsonw_text(w, "device", typical->device);
    jsonw_text(w, "os_version", typical->os_version);
    jsonw_text(w, "reason", typical->reason);
    jsonw_int(w, "snapshot", (int64_t)snapshot_index(p, &typical->snapshot));
    jsonw_end_object(w);
}

static void write_variants(jsonw *w, const triage_group *group)
{
    jsonw_begin_array(w, "variants");
    LIST_FOR_EACH(const triage_variant, variant, &group->variants) {
        jsonw_begin_object(w, NULL);
        jsonw_text(w, "site", variant->site);
        jsonw_int(w, "count", variant->count);
        jsonw_end_object(w);
    }
    jsonw_end_array(w);
}

/* A page has thousands of groups, and most have none of these. */
static void write_if_any(jsonw *w, const char *key, slice text)
{
    if (text.len)
        jsonw_text(w, key, text);
}

static void write_group(page_data *p, const dashboard *d, size_t index)
{
    jsonw *w = &p->json;
    const triage_group *group = &d->answer.summary.groups.items[index];
    const dashboard_group *more = &d->groups[index];
    triage_view view = {&d->answer.summary, .memory = &p->memory};

    jsonw_begin_object(w, NULL);
    jsonw_text(w, "fingerprint", group->fingerprint);
    jsonw_cstring(w, "cause", anr_cause_name(group->cause));
    jsonw_text(w, "site", group->site);
    jsonw_text(w, "title", group->title);
    jsonw_int(w, "count", group->count);
    jsonw_cstring(w, "state", triage_state_name(group->state));
    write_if_any(w, "state_words", triage_state_words(&view, group));
    write_if_any(w, "note", group->decision.note);
    write_if_any(w, "place", triage_place(&view, group));
    write_if_any(w, "place_doubt", triage_place_doubt(&view, group));
    write_if_any(w, "place_hint", triage_place_hint(&view, group));
    write_if_any(w, "today_words", triage_today_words(&view, group));
    jsonw_texts(w, "owners", &group->today.owners);
    jsonw_texts(w, "merged", &group->merged);
    jsonw_texts(w, "former_ids", &group->former_ids);
    jsonw_begin_array(w, "words");
    LIST_FOR_EACH(const dict_entry, word, &more->words.entries)
        jsonw_int(w, NULL, (int64_t)word->number);
    jsonw_end_array(w);
    if (more->reports.count)
        write_variants(w, group);
    jsonw_begin_array(w, "reports");
    LIST_FOR_EACH(const dashboard_report, stored, &more->reports)
        write_report(p, stored);
    jsonw_end_array(w);
    jsonw_end_object(w);
}

static void write_interned(jsonw *w, const char *key, const dict *table)
{
    jsonw_begin_array(w, key);
    LIST_FOR_EACH(const dict_entry, entry, &table->entries)
        jsonw_verbatim(w, NULL, entry->key);
    jsonw_end_array(w);
}

static void write_groups(page_data *p, const dashboard *d)
{
    jsonw *w = &p->json;
    jsonw_begin_array(w, "groups");
    for (size_t i = 0; i < d->answer.summary.groups.count; i++)
        write_group(p, d, i);
    jsonw_end_array(w);

    write_interned(w, "snapshots", &p->snapshots);
    write_interned(w, "frames", &p->frames);
    jsonw_begin_array(w, "words");
    LIST_FOR_EACH(const dict_entry, word, &d->words.entries)
        jsonw_text(w, NULL, word->key);
    jsonw_end_array(w);
}

static size_t function_index(page_data *p, slice name, frame_origin origin)
{
    size_t index = intern(&p->functions, &p->memory, name);
    if (index == p->function_origins.count)
        LIST_PUSH(&p->memory, &p->function_origins, origin);
    return index;
}

/* Takes the outer frames that two folded stacks share off `rest`, and counts them. */
static size_t take_shared_frames(slice *rest, slice previous)
{
    size_t count = 0;
    slice ahead = *rest, name, previous_name;
    while (slice_next_field(&ahead, ';', &name) &&
           slice_next_field(&previous, ';', &previous_name) && slice_equals(name, previous_name)) {
        *rest = ahead;
        count++;
    }
    return count;
}

/* [frames shared with the stack before, each further function..., the leaf] */
static void write_stack(page_data *p, const triage_stack *stack, slice previous)
{
    jsonw *w = &p->json;
    slice rest = stack->folded, name;
    size_t depth = take_shared_frames(&rest, previous);

    jsonw_begin_array(w, NULL);
    jsonw_int(w, NULL, (int64_t)depth);
    while (slice_next_field(&rest, ';', &name)) {
        frame_origin origin = snapshot_origin_of(slice_skip(stack->origins, depth++));
        jsonw_int(w, NULL, (int64_t)function_index(p, name, origin));
    }
    jsonw_int(w, NULL, (int64_t)function_index(p, stack->leaf, ORIGIN_UNKNOWN));
    jsonw_end_array(w);
}

static void write_stacks(page_data *p, const triage_summary *summary)
{
    jsonw *w = &p->json;
    slice previous = SLICE_UNKNOWN;

    jsonw_begin_array(w, "stacks");
    LIST_FOR_EACH(const triage_stack, stack, &summary->stacks) {
        write_stack(p, stack, previous);
        previous = stack->folded;
    }
    jsonw_end_array(w);

    jsonw_begin_array(w, "functions");
    for (size_t i = 0; i < p->function_origins.count; i++) {
        jsonw_begin_array(w, NULL);
        jsonw_text(w, NULL, p->functions.entries.items[i].key);
        jsonw_cstring(w, NULL, frame_origin_name(p->function_origins.items[i]));
        jsonw_end_array(w);
    }
    jsonw_end_array(w);
}

static void write_count(jsonw *w, size_t group, size_t version, int32_t day, int64_t count)
{
    jsonw_int(w, NULL, (int64_t)group);
    jsonw_int(w, NULL, (int64_t)version);
    if (day == TRIAGE_NO_DAY)
        jsonw_unknown(w, NULL);
    else
        jsonw_int(w, NULL, day);
    jsonw_int(w, NULL, count);
}

static void write_counts(jsonw *w, const triage_summary *summary)
{
    jsonw_begin_array(w, "day_counts");
    LIST_FOR_EACH(const triage_day_count, row, &summary->day_counts)
        write_count(w, row->group, row->version, row->day, row->count);
    jsonw_end_array(w);

    jsonw_begin_array(w, "stack_counts");
    LIST_FOR_EACH(const triage_stack_count, row, &summary->stack_counts) {
        jsonw_int(w, NULL, (int64_t)row->stack);
        write_count(w, row->group, row->version, row->day, row->count);
    }
    jsonw_end_array(w);
}

static void write_comparison(jsonw *w, const triage_comparison *comparison)
{
    jsonw_begin_object(w, NULL);
    jsonw_text(w, "app", comparison->package);
    jsonw_text(w, "old_version", comparison->old_version);
    jsonw_text(w, "new_version", comparison->new_version);
    jsonw_int(w, "old_count", comparison->old_count);
    jsonw_int(w, "new_count", comparison->new_count);
    jsonw_text(w, "remark", comparison->remark);
    jsonw_begin_object(w, "changes");
    LIST_FOR_EACH(const triage_group_change, c, &comparison->groups) {
        if (c->change == CHANGE_NONE)
            continue;
        jsonw_key(w, c->group->fingerprint);
        jsonw_begin_object(w, NULL);
        jsonw_cstring(w, "change", triage_change_name(c->change));
        jsonw_int(w, "old_count", c->in_old.count);
        jsonw_int(w, "new_count", c->in_new.count);
        jsonw_end_object(w);
    }
    jsonw_end_object(w);
    jsonw_end_object(w);
}

static void write_scope(jsonw *w, const dashboard *d, arena *a)
{
    jsonw_int(w, "count", d->answer.summary.count);
    jsonw_int(w, "minified_count", d->answer.summary.minified_count);
    jsonw_text(w, "uncounted_words", triage_uncounted_words(a, d->answer.summary.uncounted));
    jsonw_bool(w, "has_checkout", d->answer.summary.has_checkout);
    jsonw_texts(w, "packages", &d->answer.summary.packages);

    jsonw_begin_array(w, "versions");
    LIST_FOR_EACH(const triage_version, version, &d->answer.summary.versions) {
        jsonw_begin_object(w, NULL);
        jsonw_text(w, "app", version->package);
        jsonw_text(w, "label", version->label);
        jsonw_text(w, "name", version->name);
        jsonw_end_object(w);
    }
    jsonw_end_array(w);

    jsonw_begin_object(w, "causes");
    for (anr_cause cause = CAUSE_UNKNOWN; cause <= CAUSE_MAIN_IDLE; cause++)
        jsonw_cstring(w, anr_cause_name(cause), anr_cause_label(cause));
    jsonw_end_object(w);

    jsonw_begin_object(w, "filter");
    jsonw_text(w, "package", d->question.filter.package);
    jsonw_text(w, "version", d->question.filter.version);
    jsonw_text(w, "cause", d->question.filter.cause);
    jsonw_time(w, "since", d->question.filter.since);
    jsonw_time(w, "before", d->question.filter.until);
    jsonw_end_object(w);
}

void render_dashboard_html(buffer *out, const dashboard *d)
{
    page_data p = {.json = page_begin(out, &page_dashboard)};

    write_scope(&p.json, d, &p.memory);
    jsonw_begin_array(&p.json, "comparisons");
    LIST_FOR_EACH(const triage_comparison, comparison, &d->answer.comparisons)
        write_comparison(&p.json, comparison);
    jsonw_end_array(&p.json);
    write_groups(&p, d);
    write_stacks(&p, &d->answer.summary);
    write_counts(&p.json, &d->answer.summary);
    page_end(&p.json, &page_dashboard);

    buffer_release(&p.scratch);
    buffer_release(&p.snapshot_json);
    arena_release(&p.memory);
}
