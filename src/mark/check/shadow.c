/* shadow.c: finds each bare `android` in a file, and the scope that it may reach. In doubt a site
 * is refused: the name is rare, and a broken build costs more than a missing marker. */
#include "mark/check/check.h"

#include "base/ascii.h"
#include "mark/propose/calls.h"

typedef struct {
    slice path;
    int32_t line;
    const token *at;           /* NULL for an import. */
    const declaration *holder; /* In whose scope it is; NULL for the whole file. */
    bool declares;             /* As far as can be told. */
} mention;

struct shadow_file {
    LIST_OF(mention) mentions;
    dict classes; /* A declaration_list for each name. */
};

static bool is_bare_name(const source *src, const token *t)
{
    static const char *const qualifiers[] = {".", "?.", "::", "@", "package", "import", NULL};
    bool is_named_argument = src->language == LANGUAGE_KOTLIN && token_is(t + 1, "=") &&
                             (token_is(t - 1, "(") || token_is(t - 1, ","));
    return !token_is_one_of(t - 1, qualifiers) && !token_is(t + 1, ".") && !token_is(t + 1, "(") &&
           !is_named_argument;
}

static bool declares_local(const source *src, const token *t)
{
    if (src->language == LANGUAGE_KOTLIN)
        return token_is(t - 1, "val") || token_is(t - 1, "var");
    return (token_is_name(t - 1) && !token_is(t - 1, "return")) || token_is(t - 1, "]");
}

static void add_mention(site_file *file, const token *t, arena *a)
{
    const source *src = file->src;
    const declaration *d = source_declaration_at(src, t);
    mention m = {file->path, t->line, t, d, declares_local(src, t)};
    if (d && d->head == t) {
        if (d->kind == DECLARATION_FUNCTION)
            return;
        m.holder = d->parent;
        m.declares = true;
    } else if (!is_bare_name(src, t)) {
        return;
    } else if (d && d->kind == DECLARATION_PROPERTY) {
        m.holder = d->parent; /* int a, android; */
    }
    if (m.holder && m.holder->kind == DECLARATION_CLASS && m.holder->form == CLASS_COMPANION)
        m.holder = m.holder->parent;
    LIST_PUSH(a, &file->shadows->mentions, m);
}

static void add_class(dict *classes, const declaration *d, arena *a)
{
    dict_entry *entry = dict_put(classes, a, d->name, NULL);
    if (!entry->pointer)
        entry->pointer = ARENA_NEW(a, declaration_list);
    declaration_list *namesakes = entry->pointer;
    LIST_PUSH(a, namesakes, d);
}

static const struct shadow_file *shadows_of(site_file *file, arena *a)
{
    if (file->shadows)
        return file->shadows;
    file->shadows = ARENA_NEW(a, struct shadow_file);
    const source *src = file->src;
    if (slice_is_known(call_import_of(src, SLICE_LITERAL("android"))))
        LIST_PUSH(a, &file->shadows->mentions, (mention){.path = file->path});
    for (const token *t = src->tokens.first; t < src->tokens.end; t++)
        if (token_is_name(t) && slice_is(t->text, "android"))
            add_mention(file, t, a);
    for (size_t i = 0; i < src->declarations.count; i++)
        if (src->declarations.items[i]->kind == DECLARATION_CLASS)
            add_class(&file->shadows->classes, src->declarations.items[i], a);
    return file->shadows;
}

static bool is_within(const declaration *d, const declaration *outer)
{
    while (d && d != outer)
        d = d->parent;
    return d == outer;
}

static bool is_in_lambda(const declaration *d)
{
    while (d && d->kind != DECLARATION_LAMBDA)
        d = d->parent;
    return d != NULL;
}

static const mention *in_enclosing_scope(planner *p, const site *s, const section *sec)
{
    bool has_own_local = false;
    LIST_FOR_EACH(const mention, m, &shadows_of(s->file, p->a)->mentions) {
        /* The body's own local comes after the begin, and is gone by the time of the `finally`. */
        bool is_inside = m->at && m->at > sec->before && m->at < sec->after;
        has_own_local = has_own_local || (is_inside && m->declares && m->holder == s->target);
        if (is_inside && has_own_local && !sec->is_bare)
            continue;
        /* Nothing shows a lambda's receiver, which may be any class of the file. */
        if (is_within(s->target, m->holder) ||
            (declaration_has_members(m->holder) && is_in_lambda(s->target)))
            return m;
    }
    return NULL;
}

/* The classes whose members are in scope by inheritance or as a receiver. */
typedef struct {
    planner *p;
    dict names;
} type_search;

static void add_types_of(type_search *search, const declaration *d)
{
    LIST_FOR_EACH(const slice, supertype, &d->supertypes)
        dict_put(&search->names, search->p->a, slice_after_last(*supertype, '.'), NULL);
    for (const token *t = d->receiver.first; t != d->receiver.end; t++)
        if (token_is_name(t))
            dict_put(&search->names, search->p->a, t->text, NULL);
}

static const mention *in_class(type_search *search, site_file *file, slice name)
{
    const struct shadow_file *shadows = shadows_of(file, search->p->a);
    const dict_entry *entry = dict_find(&shadows->classes, name);
    const declaration_list *classes = entry ? entry->pointer : NULL;
    for (size_t i = 0; classes && i < classes->count; i++) {
        LIST_FOR_EACH(const mention, m, &shadows->mentions)
            if (m->holder == classes->items[i])
                return m;
        add_types_of(search, classes->items[i]);
    }
    return NULL;
}

static const mention *in_class_elsewhere(type_search *search, slice name)
{
    static const char *const extensions[] = {"kt", "java"};
    planner *p = search->p;
    const mention *m = NULL;
    for (size_t e = 0; e < COUNT_OF(extensions); e++) {
        slice file_name = arena_format(p->a, "%.*s.%s", SLICE_ARGS(name), extensions[e]);
        checkout_matches files = checkout_find(p->tree, file_name, p->a);
        for (size_t i = 0; i < files.count && !m; i++)
            m = in_class(search, planner_file(p, files.items[i]->path), name);
    }
    return m;
}

/* Has the text an `android` that no dot follows? Few files do, and only those are parsed. */
static bool may_declare(slice text)
{
    while (slice_cut(text, "android", NULL, &text))
        if (text.len > 0 && text.ptr[0] != '.' && !ascii_is_alnum(text.ptr[0]))
            return true;
    return false;
}

typedef LIST_OF(site_file *) neighbour_list;

static void add_if_neighbour(planner *p, neighbour_list *found, const checkout_file *file,
                             slice folder)
{
    thaw_error ignored = {0};
    p->bytes.len = 0;
    if (checkout_file_is_source(file) && file->path.len == folder.len + file->name.len &&
        checkout_read(p->tree, file->path, &p->bytes, &ignored) &&
        may_declare(buffer_slice(&p->bytes)))
        LIST_PUSH(p->a, found, planner_file(p, file->path));
}

/* The files in the same folder that may declare the name. */
static const neighbour_list *neighbours_of(planner *p, const site_file *file)
{
    slice folder = slice_head(file->path, file->path.len - slice_after_last(file->path, '/').len);
    dict_entry *entry = dict_put(&p->shadows_by_folder, p->a, folder, NULL);
    if (!entry->pointer) {
        entry->pointer = ARENA_NEW(p->a, neighbour_list);
        LIST_FOR_EACH(const checkout_file, other, checkout_files(p->tree))
            if (slice_has_prefix(other->path, folder))
                add_if_neighbour(p, entry->pointer, other, folder);
    }
    return entry->pointer;
}

static const mention *in_package(planner *p, const site_file *file, const neighbour_list *others)
{
    for (size_t i = 0; i < others->count; i++) {
        site_file *other = others->items[i];
        LIST_FOR_EACH(const mention, m, &shadows_of(other, p->a)->mentions)
            if (!m->holder && m->declares && slice_equals(other->src->package, file->src->package))
                return m;
    }
    return NULL;
}

static const mention *in_types(planner *p, const site *s, const neighbour_list *others)
{
    type_search search = {.p = p};
    for (const declaration *d = s->target; d; d = d->parent)
        add_types_of(&search, d);
    const mention *m = NULL;
    for (size_t i = 0; i < search.names.entries.count && !m; i++) {
        slice name = search.names.entries.items[i].key;
        m = in_class(&search, s->file, name);
        for (size_t n = 0; n < others->count && !m; n++)
            m = in_class(&search, others->items[n], name);
        if (!m && p->options->is_for_edit)
            m = in_class_elsewhere(&search, name);
    }
    return m;
}

void shadow_check(planner *p, site *s, const section *sec)
{
    static const neighbour_list none = {0};
    const neighbour_list *others = p->options->is_for_edit ? neighbours_of(p, s->file) : &none;
    const mention *m = in_enclosing_scope(p, s, sec);
    m = m ? m : in_package(p, s->file, others);
    m = m ? m : in_types(p, s, others);
    if (!m)
        return;
    slice what =
        m->at ? arena_format(p->a, "The name `android` at %.*s:%d", SLICE_ARGS(m->path), m->line)
              : SLICE_LITERAL("An import called `android`");
    site_refuse(p, s, REFUSAL_BY_HAND, "Import android.os.Trace and add the pair by hand.",
                "%s hides the package, so android.os.Trace would not compile.", what.ptr);
}
