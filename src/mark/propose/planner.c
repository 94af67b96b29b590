/* planner.c: collects sites, and turns them into a plan. */
#include "mark/propose/planner.h"

#include "mark/check/check.h"
#include "mark/check/naming.h"

site_file *planner_file(planner *p, slice path)
{
    dict_entry *entry = dict_put(&p->files, p->a, path, NULL);
    if (!entry->pointer) {
        site_file *file = ARENA_NEW(p->a, site_file);
        file->path = arena_copy(p->a, path);
        file->src = checkout_source(p->tree, file->path);
        file->markers = marker_find_all(file->src, p->a);
        entry->pointer = file;
    }
    return entry->pointer;
}

site *planner_add(planner *p, site_kind kind, slice path, int32_t line, slice symbol)
{
    site *s = LIST_APPEND(p->a, &p->sites);
    s->proposal = (mark_proposal){.kind = kind, .path = path, .line = line, .symbol = symbol};
    s->file = slice_is_known(path) ? planner_file(p, path) : NULL;
    return s;
}

site *planner_add_function(planner *p, site_kind kind, slice path, const declaration *target)
{
    site *s = planner_add(p, kind, path, target->head->line, naming_symbol(path, target, p->a));
    s->target = target;
    s->name = s->proposal.symbol;
    return s;
}

static bool is_shipped(const checkout_file *file)
{
    return checkout_file_is_source(file) && !checkout_is_test_path(file->path) &&
           !checkout_is_build_logic(file->path);
}

/* A file that cannot be searched is reported once. */
static bool is_first_failure(planner *p, const checkout_file *file)
{
    bool added = false;
    dict_put(&p->unsearched, p->a, file->path, &added);
    return added;
}

static bool may_hold(slice text, const char *required, const char *const *words)
{
    bool may_be_utf16 = slice_find_char(slice_head(text, 4), '\0') != SLICE_NOT_FOUND;
    if (may_be_utf16 || (*required && !slice_contains(text, required)))
        return may_be_utf16;
    while (*words && !slice_contains(text, *words))
        words++;
    return *words != NULL;
}

const source *planner_search(planner *p, const checkout_file *file, const char *required,
                             const char *const *words)
{
    thaw_error err = {0};
    if (file->kind == CHECKOUT_UNREADABLE && is_first_failure(p, file)) {
        error_format(&err, ERROR_FAILED, "cannot list the folder %s; check its permissions",
                     file->path.ptr);
        mark_failure_add(&p->plan.failed, file->path, &err, p->a);
    }
    if (!is_shipped(file))
        return NULL;
    p->bytes.len = 0;
    if (!checkout_read(p->tree, file->path, &p->bytes, &err)) {
        if (!file->is_link && is_first_failure(p, file))
            mark_failure_add(&p->plan.failed, file->path, &err, p->a);
        return NULL;
    }
    if (!may_hold(buffer_slice(&p->bytes), required, words))
        return NULL;

    const source *src = checkout_source(p->tree, file->path);
    if (!slice_is_known(src->problem))
        return src;
    if (is_first_failure(p, file))
        planner_note(p, "%s could not be searched: %.*s.", file->path.ptr,
                     SLICE_ARGS(src->problem));
    return NULL;
}

void planner_note(planner *p, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    slice note = arena_vformat(p->a, format, args);
    va_end(args);
    LIST_PUSH(p->a, &p->plan.notes, note);
}

static int compare_sites(const void *left, const void *right)
{
    const mark_proposal *a = &((const site *)left)->proposal;
    const mark_proposal *b = &((const site *)right)->proposal;
    int order = COMPARE(a->kind, b->kind);
    order = order ? order : slice_compare(a->path, b->path);
    order = order ? order : COMPARE(a->line, b->line);
    return order ? order : slice_compare(a->symbol, b->symbol);
}

void planner_sort(planner *p)
{
    LIST_SORT(&p->sites, compare_sites);
}

mark_plan planner_finish(planner *p, size_t limit)
{
    if (limit > 0 && p->sites.count > limit) {
        p->plan.omitted = p->sites.count - limit;
        p->sites.count = limit;
    }
    check_sites(p);
    LIST_FOR_EACH(const site, s, &p->sites)
        LIST_PUSH(p->a, &p->plan.proposals, s->proposal);
    buffer_release(&p->bytes);
    return p->plan;
}

void site_refuse(planner *p, site *s, mark_refusal refusal, const char *instead, const char *why,
                 ...)
{
    va_list args;
    va_start(args, why);
    mark_objection objection = {refusal, arena_vformat(p->a, why, args), slice_of(instead)};
    va_end(args);

    LIST_PUSH(p->a, &s->proposal.objections, objection);
    mark_objection *all = s->proposal.objections.items;
    for (size_t i = s->proposal.objections.count - 1; i > 0 && all[i - 1].refusal > refusal; i--) {
        all[i] = all[i - 1];
        all[i - 1] = objection;
    }
}
