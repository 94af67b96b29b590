/* json.c: a profile as JSON lines, and as the data of its page. */
#include "render/profile.h"

#include "base/memory.h"
#include "render/page/page.h"
#include <stdlib.h>

enum { MOST_PAGE_NODES = 60000 };

/* A profile has no lines, so the place is that of the function. */
static void add_frame(jsonw *w, const char *key, const frame *f)
{
    if (!f) {
        jsonw_unknown(w, key);
        return;
    }
    source_link link = frame_link(f);
    jsonw_begin_object(w, key);
    jsonw_text(w, "class", f->class_name);
    jsonw_text(w, "method", f->method);
    jsonw_text(w, "symbol", f->symbol);
    jsonw_text(w, "path", link.path);
    jsonw_int_or_null(w, "line", link.line);
    jsonw_end_object(w);
}

static void add_threads(jsonw *w, const profile_report *p)
{
    jsonw_begin_array(w, "threads");
    for (size_t i = 0; i < p->samples.threads.count; i++) {
        const profile_thread *thread = &p->samples.threads.items[i];
        jsonw_begin_object(w, NULL);
        jsonw_int_or_null(w, "tid", thread->tid);
        jsonw_int_or_null(w, "pid", thread->pid);
        jsonw_text(w, "name", thread->name);
        jsonw_bool(w, "is_main", p->sums[i].is_main);
        jsonw_int(w, "total", thread->total);
        jsonw_int(w, "open", thread->open);
        jsonw_begin_object(w, "spent");
        for (size_t kind = 0; kind < SPENT_KINDS; kind++)
            jsonw_int_or_null(w, profile_spent_name((profile_spent)kind), p->sums[i].spent[kind]);
        jsonw_end_object(w);
        jsonw_end_object(w);
    }
    jsonw_end_array(w);
}

static void add_finding(jsonw *w, const profile_report *p, const profile_finding *f)
{
    const profile_thread *threads = p->samples.threads.items;
    int64_t whole = f->threads.count ? 0 : p->sums[f->thread].observed;
    jsonw_begin_object(w, NULL);
    jsonw_cstring(w, "kind", f->kind);
    jsonw_cstring(w, "cause", anr_cause_name(f->cause));
    jsonw_cstring(w, "severity", anr_severity_name(f->severity));
    jsonw_int_or_null(w, "tid", threads[f->thread].tid);
    jsonw_text(w, "thread", threads[f->thread].name);
    jsonw_int(w, "weight", f->weight);
    if (whole > 0)
        jsonw_decimal(w, "share", (double)f->weight / (double)whole, 4);
    else
        jsonw_unknown(w, "share");
    jsonw_text(w, "title", f->title);
    jsonw_text(w, "advice", f->advice);
    jsonw_cstring(w, "rule", f->rule);
    jsonw_cstring(w, "link", f->link);
    add_frame(w, "via", f->via);
    add_frame(w, "fix_at", f->fix_at);
    add_frame(w, "entry", f->entry);
    add_frame(w, "call", f->call);
    jsonw_begin_array(w, "tids");
    LIST_FOR_EACH(const size_t, thread, &f->threads)
        jsonw_int_or_null(w, NULL, threads[*thread].tid);
    jsonw_end_array(w);
    jsonw_end_object(w);
}

static void add_summary(jsonw *w, const profile_report *p)
{
    static const char *const clocks[] = {[PROFILE_WALL] = "wall", [PROFILE_CPU] = "cpu"};
    const profile_samples *s = &p->samples;
    jsonw_text(w, "input", s->input);
    jsonw_cstring(w, "format", s->format);
    jsonw_cstring(w, "clock", clocks[s->clock]);
    jsonw_cstring(w, "unit", s->unit);
    jsonw_text(w, "event", s->event);
    jsonw_int(w, "total", s->total);
    jsonw_int_or_null(w, "samples", s->sample_count);
    jsonw_int_or_null(w, "duration_ns", s->duration_ns);
    jsonw_bool(w, "cut", s->is_cut);
    jsonw_text(w, "package", s->package);
    jsonw_cstring(w, "mapping", mapping_status_name(p->mapping.status));
    jsonw_int(w, "thread_index", (int64_t)p->focus);
    add_threads(w, p);
    jsonw_begin_array(w, "findings");
    LIST_FOR_EACH(const profile_finding, f, &p->findings)
        add_finding(w, p, f);
    jsonw_end_array(w);
    jsonw_texts(w, "notes", &s->notes);
}

static void add_change(jsonw *w, const profile_change *c)
{
    jsonw_cstring(w, "change", c->change);
    jsonw_int(w, "before", c->before);
    jsonw_int(w, "after", c->after);
}

static void add_comparison(jsonw *w, const profile_comparison *c)
{
    jsonw_begin_record(w, "profile_comparison");
    jsonw_text(w, "old_input", c->before->samples.input);
    add_change(w, &c->active);
    jsonw_begin_array(w, "work");
    LIST_FOR_EACH(const profile_change, change, &c->changes) {
        jsonw_begin_object(w, NULL);
        jsonw_text(w, "what", change->what);
        add_change(w, change);
        add_frame(w, "via", change->via);
        jsonw_end_object(w);
    }
    jsonw_end_array(w);
    jsonw_texts(w, "notes", &c->notes);
    jsonw_end_record(w);
}

void render_profile_json(buffer *out, const profile_report *p, const profile_view *view)
{
    jsonw w = {.out = out};
    jsonw_begin_record(&w, "profile");
    add_summary(&w, p);
    jsonw_end_record(&w);
    if (view->comparison)
        add_comparison(&w, view->comparison);
    for (size_t i = 0; i < p->samples.threads.count; i++) {
        if (view->only_focus && i != p->focus)
            continue;
        LIST_FOR_EACH(const profile_leaf, leaf, &p->sums[i].leaves) {
            jsonw_begin_record(&w, "hot_frame");
            jsonw_int_or_null(&w, "tid", p->samples.threads.items[i].tid);
            jsonw_text(&w, "name", leaf->function->name);
            jsonw_text(&w, "library", leaf->function->frame->library);
            jsonw_cstring(&w, "origin", frame_origin_name(leaf->function->frame->origin));
            jsonw_int(&w, "self", leaf->self);
            jsonw_int(&w, "open", leaf->open);
            jsonw_bool(&w, "idle", leaf->is_idle);
            add_frame(&w, "via", leaf->via);
            jsonw_int(&w, "via_weight", leaf->via_weight);
            jsonw_end_record(&w);
        }
    }
}

/* The page's tree, without the nodes that are too light to fit. */
typedef struct {
    const profile_samples *samples;
    int64_t *total;  /* For each node, with what it calls. */
    int64_t least;   /* Of a node that is kept, but for a thread's root. */
    uint32_t *place; /* Among those that are kept; of any other, its nearest kept caller's. */
    uint32_t count;
} pruned_tree;

static bool is_kept(const pruned_tree *t, uint32_t node)
{
    return t->total[node] >= t->least || t->samples->nodes[node].parent == 0;
}

static pruned_tree prune(const profile_samples *s)
{
    pruned_tree t = {s, memory_alloc_zeroed(s->node_count, sizeof *t.total), 1,
                     memory_alloc_zeroed(s->node_count, sizeof *t.place)};
    LIST_FOR_EACH(const profile_thread, thread, &s->threads)
        t.total[thread->open_node] += thread->open;
    for (uint32_t i = s->node_count - 1; i > 0; i--) {
        t.total[i] += s->nodes[i].self;
        t.total[s->nodes[i].parent] += s->nodes[i].parent ? t.total[i] : 0;
    }
    for (;; t.least += t.least / 2 + 1) {
        t.count = 0;
        for (uint32_t i = 1; i < s->node_count; i++)
            t.place[i] = is_kept(&t, i) ? t.count++ : t.place[s->nodes[i].parent];
        if (t.count <= MOST_PAGE_NODES + s->threads.count)
            return t;
    }
}

static void add_numbers(jsonw *w, const int64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        jsonw_int(w, NULL, numbers[i]);
}

/* Four numbers each: a node, a weight, how it was spent, and whether it is of callees that went. */
static void add_weights(jsonw *w, const pruned_tree *t)
{
    const profile_samples *s = t->samples;
    int64_t *sums = memory_alloc_zeroed((size_t)t->count * 2 * SPENT_KINDS, sizeof *sums);
    for (uint32_t i = 1; i < s->node_count; i++)
        sums[(t->place[i] * (size_t)2 + !is_kept(t, i)) * SPENT_KINDS + s->nodes[i].spent] +=
            s->nodes[i].self;
    LIST_FOR_EACH(const profile_thread, thread, &s->threads)
        sums[(t->place[thread->open_node] * (size_t)2 + !is_kept(t, thread->open_node)) *
                 SPENT_KINDS +
             thread->open_spent] += thread->open;
    jsonw_begin_array(w, "weights");
    for (int64_t i = 0; i < (int64_t)t->count * 2 * SPENT_KINDS; i++)
        if (sums[i] > 0)
            add_numbers(
                w, (int64_t[]){i / SPENT_KINDS / 2, sums[i], i % SPENT_KINDS, i / SPENT_KINDS % 2},
                4);
    jsonw_end_array(w);
    free(sums);
}

static void add_function(jsonw *w, const profile_function *f, arena *a)
{
    bool is_java = f->frame->kind == FRAME_JAVA;
    source_link link = frame_link(f->frame);
    jsonw_begin_object(w, NULL);
    jsonw_text(w, "name", is_java ? f->name : profile_short_name(f, a));
    jsonw_cstring(w, "origin", frame_origin_name(f->frame->origin));
    if (!is_java && f->library.len)
        jsonw_text(w, "place", frame_library_name(f->library));
    else if (slice_is_known(link.path))
        jsonw_text(w, "place",
                   link.line > 0 ? arena_format(a, "%.*s:%d", SLICE_ARGS(link.path), link.line)
                                 : link.path);
    jsonw_end_object(w);
}

void render_profile_html(buffer *out, const profile_report *p)
{
    const profile_samples *s = &p->samples;
    arena a = {0};
    pruned_tree t = prune(s);
    index_list used = {0};
    size_t *number_of = ARENA_ARRAY(&a, size_t, s->functions.count);
    jsonw w = page_begin(out, &page_profile);
    add_summary(&w, p);
    jsonw_begin_array(&w, "spendings");
    for (size_t kind = 0; kind < SPENT_KINDS; kind++) {
        jsonw_begin_object(&w, NULL);
        jsonw_cstring(&w, "name", profile_spent_name((profile_spent)kind));
        jsonw_cstring(&w, "label", profile_spent_label((profile_spent)kind));
        jsonw_end_object(&w);
    }
    jsonw_end_array(&w);

    /* Two numbers each: the parent and the function, or for a root -1 and the thread. */
    jsonw_begin_array(&w, "nodes");
    for (uint32_t i = 1; i < s->node_count; i++) {
        const profile_node *node = &s->nodes[i];
        if (node->parent == 0) {
            add_numbers(&w, (int64_t[]){-1, node->thread}, 2);
        } else if (is_kept(&t, i)) {
            if (number_of[node->function] == 0) {
                LIST_PUSH(&a, &used, node->function);
                number_of[node->function] = used.count;
            }
            add_numbers(
                &w, (int64_t[]){t.place[node->parent], (int64_t)number_of[node->function] - 1}, 2);
        }
    }
    jsonw_end_array(&w);
    add_weights(&w, &t);
    jsonw_begin_array(&w, "functions");
    LIST_FOR_EACH(const size_t, function, &used)
        add_function(&w, &s->functions.items[*function], &a);
    jsonw_end_array(&w);
    page_end(&w, &page_profile);
    free(t.total);
    free(t.place);
    arena_release(&a);
}
