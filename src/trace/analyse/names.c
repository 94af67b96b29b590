/* names.c: retraces the classes and methods in the names of the app's spans, and finds the lines of
 * its locks. The platform puts them there:
 *
 *     monitor contention with owner ... at void d.c.a(java.util.List)(SourceFile:3) waiters=0 ...
 *     android.os.Handler: d.e        VerifyClass d.e        Ld/e;
 *
 * A mapping fits one app, and other apps' classes have the same short names. So one that was merely
 * named is used only if a single app has names that it knows. */
#include "trace/analyse/pass.h"

#include "base/ascii.h"

enum { MOST_APPS = 64, MOST_CLASSES = 20000 };

typedef struct {
    trace_row *row;
    slice name;
    trace_lock_sites lock;
} renaming;

typedef struct {
    const trace_thread *main_thread;
    slice package; /* Unknown if the trace has only the end of it. */
    LIST_OF(renaming) rows;
    dict classes; /* From a name in a span to the original, as a frame. */
    report locks;
    report_mapping mapping;
    bool has_changes;
} app_names;

static bool is_class_char(char c)
{
    return ascii_is_alnum(c) || c == '_' || c == '$' || c == '.';
}

/* A name with no package could be any word, so it counts only where a class is sure to stand. */
static bool stands_as_class(slice before, slice word, slice after)
{
    if (!ascii_is_letter(word.ptr[0]))
        return false;
    return slice_find_char(word, '.') != SLICE_NOT_FOUND || slice_is(before, "VerifyClass ") ||
           slice_ends_with(before, "Handler: ") || slice_starts_with(after, "@");
}

/* Takes the text up to and with the next class off `rest`. */
static bool next_class(slice *rest, slice *before, slice *word)
{
    for (size_t start = 0, end = 0; start < rest->len; start = end + 1) {
        for (end = start; end < rest->len && is_class_char(rest->ptr[end]);)
            end++;
        *before = slice_head(*rest, start);
        *word = slice_between(rest->ptr + start, rest->ptr + end);
        if (word->len > 0 && stands_as_class(*before, *word, slice_skip(*rest, end))) {
            *rest = slice_skip(*rest, end);
            return true;
        }
    }
    return false;
}

/* ART names the loading of a class by its descriptor. Gives the class, or else unknown. */
static slice class_of_descriptor(slice name, arena *a)
{
    if (!slice_take_prefix(&name, "L") || !slice_take_suffix(&name, ";") || name.len == 0)
        return SLICE_UNKNOWN;
    char *dotted = (char *)arena_copy(a, name).ptr;
    for (size_t i = 0; i < name.len; i++)
        if (dotted[i] == '/')
            dotted[i] = '.';
    return (slice){dotted, name.len};
}

static void collect(app_names *app, trace_row *row, arena *a)
{
    slice before = {0};
    slice word = class_of_descriptor(row->name, a);
    bool has_class = slice_is_known(word);
    if (app->classes.entries.count < MOST_CLASSES && !row->lock) {
        if (has_class)
            dict_put(&app->classes, a, word, NULL);
        for (slice rest = row->name; next_class(&rest, &before, &word); has_class = true)
            dict_put(&app->classes, a, word, NULL);
    }
    if (row->lock || has_class)
        LIST_PUSH(a, &app->rows, (renaming){row, row->name});
}

static bool resolve(report *out, const trace_pass *pass, const app_names *app, frame_list *stacks,
                    size_t count, thaw_error *err)
{
    trace_recording *r = pass->recording;
    const dict_entry *listed = dict_find(&r->packages, app->package);
    int64_t code = listed ? ((const trace_package *)listed->pointer)->version_code : 0;
    /* With thaw's markers in it, the app was built from the working tree, and from no commit. */
    return report_resolve_stacks(out, pass->options->resolver, stacks, count, app->package,
                                 code > 0 ? code : NUMBER_UNKNOWN,
                                 app->main_thread->has_own_markers, &r->memory, err);
}

/* Of the frames that inlining made of one, the innermost has the `synchronized`. A frame that could
 * be any of several stays as ART gave it. Gives the doubt about its place. */
static slice take_site(frame *out, const app_names *app, const frame *raw, const frame_list *stack,
                       arena *a)
{
    bool is_named = stack->count > 0 && stack->items[0].alternatives.count == 0;
    *out = is_named ? stack->items[0] : *raw;
    out->minified |= !is_named;
    return report_doubt(&app->locks, out, a);
}

static slice with_site(slice name, const frame *raw, const frame *retraced, arena *a)
{
    size_t at =
        slice_is_known(raw->class_name) ? slice_find_slice(name, raw->raw) : SLICE_NOT_FOUND;
    if (at == SLICE_NOT_FOUND ||
        (slice_equals(raw->class_name, retraced->class_name) &&
         slice_equals(raw->method, retraced->method) && raw->line == retraced->line))
        return name;
    slice line = retraced->line > 0 ? arena_format(a, ":%d", (int)retraced->line) : SLICE_UNKNOWN;
    return arena_format(a, "%.*s%.*s.%.*s(%.*s%.*s)%.*s", SLICE_ARGS(slice_head(name, at)),
                        SLICE_ARGS(retraced->class_name), SLICE_ARGS(retraced->method),
                        SLICE_ARGS(retraced->file), SLICE_ARGS(line),
                        SLICE_ARGS(slice_skip(name, at + raw->raw.len)));
}

static bool resolve_locks(const trace_pass *pass, app_names *app, thaw_error *err)
{
    arena *a = &pass->recording->memory;
    LIST_OF(frame_list) stacks = {0};
    LIST_FOR_EACH(const renaming, item, &app->rows) {
        const trace_lock_sites *lock = item->row->lock;
        for (size_t i = 0; lock && i < 2; i++) {
            const frame *site = i == 0 ? &lock->held_at : &lock->wanted_at;
            frame_list *stack = LIST_APPEND(a, &stacks);
            if (slice_is_known(site->class_name))
                LIST_PUSH(a, stack, *site);
        }
    }
    if (!stacks.items)
        return true;
    if (!resolve(&app->locks, pass, app, stacks.items, stacks.count, err))
        return false;
    app->mapping = app->locks.mapping;
    const frame_list *stack = stacks.items;
    LIST_FOR_EACH(renaming, item, &app->rows) {
        const trace_lock_sites *raw = item->row->lock;
        if (!raw)
            continue;
        item->lock.held_doubt = take_site(&item->lock.held_at, app, &raw->held_at, stack++, a);
        item->lock.wanted_doubt =
            take_site(&item->lock.wanted_at, app, &raw->wanted_at, stack++, a);
        item->name = with_site(item->name, &raw->held_at, &item->lock.held_at, a);
        item->name = with_site(item->name, &raw->wanted_at, &item->lock.wanted_at, a);
    }
    return true;
}

static slice original_of(const app_names *app, slice class_name)
{
    const dict_entry *entry = dict_find(&app->classes, class_name);
    const frame_list *stack = entry ? entry->pointer : NULL;
    return stack && stack->count == 1 ? stack->items[0].class_name : class_name;
}

static slice with_classes(const app_names *app, slice name, arena *a)
{
    slice before = {0};
    slice word = class_of_descriptor(name, a);
    if (slice_is_known(word))
        return slice_equals(word, original_of(app, word))
                   ? name
                   : arena_format(a, "L%.*s;", SLICE_ARGS(original_of(app, word)));
    buffer text = {0};
    while (next_class(&name, &before, &word)) {
        buffer_add(&text, before);
        buffer_add(&text, original_of(app, word));
    }
    buffer_add(&text, name);
    name = arena_copy(a, buffer_slice(&text));
    buffer_release(&text);
    return name;
}

/* Each goes as a frame of a method that no class has. Most are no class, so the notes mean nothing.
 */
static bool resolve_classes(const trace_pass *pass, app_names *app, thaw_error *err)
{
    arena *a = &pass->recording->memory;
    size_t count = app->classes.entries.count;
    if (count == 0 || app->mapping.status == MAPPING_MISMATCH)
        return true;
    frame_list *stacks = ARENA_ARRAY(a, frame_list, count);
    for (size_t i = 0; i < count; i++) {
        frame f = frame_blank(FRAME_JAVA);
        f.raw = f.class_name = app->classes.entries.items[i].key;
        f.method = SLICE_LITERAL("<span>");
        LIST_PUSH(a, &stacks[i], f);
        app->classes.entries.items[i].pointer = &stacks[i];
    }
    report resolved;
    if (!resolve(&resolved, pass, app, stacks, count, err))
        return false;
    if (app->mapping.status == MAPPING_NONE)
        app->mapping = resolved.mapping;
    LIST_FOR_EACH(renaming, item, &app->rows)
        if (!item->row->lock)
            item->name = with_classes(app, item->name, a);
    return true;
}

static bool resolve_app(const trace_pass *pass, app_names *app, thaw_error *err)
{
    trace_recording *r = pass->recording;
    bool is_configured = app_has_package(r, app->main_thread, pass->options->package);
    app->package =
        is_configured ? pass->options->package : slice_before(app->main_thread->process_name, ':');
    for (size_t i = 0; i < r->rows.count; i++)
        if (r->rows.items[i]->thread->pid == app->main_thread->pid &&
            r->rows.items[i]->category != CATEGORY_THAW)
            collect(app, r->rows.items[i], &r->memory);
    if (!resolve_locks(pass, app, err) || !resolve_classes(pass, app, err))
        return false;
    if (slice_is(slice_of(app->mapping.chosen_by), "config") && pass->options->package.len &&
        !is_configured)
        *app =
            (app_names){app->main_thread}; /* The config's mapping is for the config's package. */
    LIST_FOR_EACH(const renaming, item, &app->rows)
        app->has_changes |= !slice_equals(item->name, item->row->name);
    return true;
}

static void apply(trace_recording *r, const app_names *app)
{
    LIST_FOR_EACH(const renaming, item, &app->rows) {
        trace_row *row = item->row;
        if (!slice_equals(item->name, row->name)) {
            row->raw_name = row->name;
            row->name = item->name;
        }
        if (row->lock)
            row->lock = &item->lock;
    }
    if (app->has_changes || r->apps.count == 1)
        LIST_FOR_EACH(const slice, note, &app->locks.dump.notes)
            LIST_PUSH(&r->memory, &r->notes, *note);
}

static void read_lock_sites(trace_recording *r)
{
    for (size_t i = 0; i < r->rows.count; i++) {
        contention c;
        if (!contention_parse(&c, r->rows.items[i]->name) || c.held_at.len + c.wanted_at.len == 0)
            continue;
        trace_lock_sites *lock = ARENA_NEW(&r->memory, trace_lock_sites);
        *lock = (trace_lock_sites){contention_frame(c.held_at), contention_frame(c.wanted_at)};
        r->rows.items[i]->lock = lock;
    }
}

static bool is_guess(const app_names *app)
{
    return app->has_changes && !app->mapping.is_verified;
}

bool names_resolve(const trace_pass *pass, thaw_error *err)
{
    trace_recording *r = pass->recording;
    size_t count = pass->options->resolver ? size_min(r->apps.count, MOST_APPS) : 0;
    app_names *apps = ARENA_ARRAY(&r->memory, app_names, count);
    const app_names *guess = NULL;
    bool is_ambiguous = false;
    read_lock_sites(r);
    for (app_names *app = apps; app < apps + count; app++) {
        app->main_thread = r->apps.items[app - apps];
        if (!resolve_app(pass, app, err))
            return false;
        if (is_guess(app) && guess)
            is_ambiguous |= !app->package.len || !slice_equals(app->package, guess->package);
        guess = is_guess(app) ? app : guess;
    }
    for (const app_names *app = apps; app < apps + count; app++)
        if (!is_ambiguous || !is_guess(app))
            apply(r, app);
    if (is_ambiguous)
        LIST_PUSH(&r->memory, &r->notes,
                  SLICE_LITERAL("The mapping was not applied, since it could be that of several "
                                "apps here. Name its app with --process."));
    return true;
}
