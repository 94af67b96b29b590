/* locks.c: reads `synchronized`, @Synchronized and the calls that take a Lock. */
#include "locate/locks.h"

#include "base/ascii.h"
#include "source/statement.h"

typedef struct {
    frame frame;
    size_t weight; /* Of the calls that it makes while it holds the lock. */
} site;
typedef LIST_OF(site) site_list;

static const declaration *named_class_of(const declaration *d)
{
    while (d && d->kind != DECLARATION_CLASS)
        d = d->parent;
    return d;
}

static const declaration *class_called(const declaration *inner, slice name)
{
    while (inner && !(inner->kind == DECLARATION_CLASS && slice_equals(inner->name, name)))
        inner = inner->parent;
    return inner;
}

static bool declares_field(const declaration *type, slice name, bool *is_private)
{
    LIST_FOR_EACH(const declaration *, each, &type->children) {
        const declaration *d = *each;
        if (d->kind == DECLARATION_PROPERTY && slice_equals(d->name, name)) {
            *is_private = declaration_has_modifier(d, "private");
            return true;
        }
        if (d->form == CLASS_COMPANION && declares_field(d, name, is_private))
            return true;
    }
    LIST_FOR_EACH(const parameter, each, &type->parameters) {
        if (slice_equals(each->name, name)) {
            *is_private = token_is(each->tokens.first, "private");
            return true;
        }
    }
    return false;
}

/* The class around `inner` that declares the field; for an inherited one, the innermost. NULL for a
 * property of the file. */
static const declaration *owner_of_field(const source *src, const declaration *inner, slice name)
{
    bool is_private;
    for (const declaration *d = inner; d; d = named_class_of(d->parent))
        if (declares_field(d, name, &is_private))
            return d->form == CLASS_COMPANION ? d->parent : d;
    LIST_FOR_EACH(const declaration *, d, &src->top_level)
        if ((*d)->kind == DECLARATION_PROPERTY && slice_equals((*d)->name, name))
            return NULL;
    return inner;
}

/* `last` ends an expression such as this, Store.this, this@Store, Store.class, Store::class.java
 * or a.b.lock. */
static bool read_object(source_lock *lock, const token *last, const declaration *type)
{
    if (token_is(last, "!!"))
        last--;
    if (token_is(last, "java") && token_is(last - 1, ".") && token_is(last - 2, "class"))
        last -= 2;
    if (!token_is_name(last))
        return false;
    bool is_qualified =
        token_is(last - 1, ".") || token_is(last - 1, "::") || token_is(last - 1, "?.");
    lock->is_class_object = token_is(last, "class");
    if (lock->is_class_object || token_is(last, "this")) {
        lock->owner = is_qualified ? class_called(type, last[-2].text) : type;
    } else if (token_is(last - 1, "@")) {
        lock->owner = class_called(type, last->text);
    } else {
        lock->field = last->text;
        lock->owner = owner_of_field(lock->source, type, last->text);
        return true;
    }
    return lock->owner != NULL;
}

static bool is_synchronized(const declaration *d)
{
    return declaration_has_modifier(d, "synchronized") ||
           annotation_find(&d->annotations, "Synchronized");
}

/* Does the token take a lock? It is `synchronized`, the name of a call, or a function's head. */
static bool read_lock(source_lock *out, const source *src, const token *t)
{
    static const char *const calls[] = {
        "lock",    "lockInterruptibly",      "tryLock", "withLock", "withPermit",
        "acquire", "acquireUninterruptibly", "read",    "write",    NULL};
    static const char *const halves[] = {"readLock", "writeLock", NULL};
    const declaration *d = token_is_name(t) ? source_declaration_at(src, t) : NULL;
    if (!d)
        return false;
    *out = (source_lock){src, .taken_at = t};
    const declaration *type = named_class_of(d);
    if (t == d->head && is_synchronized(d)) {
        out->owner = type;
        out->is_class_object = declaration_has_modifier(d, "static");
        return type != NULL;
    }
    if (token_is(t, "synchronized") && token_is(t + 1, "("))
        return read_object(out, t[1].partner - 1, type);
    /* Kotlin's read { } and write { } lock; read( ) and write( ) are a stream's. */
    bool needs_block = token_is(t, "read") || token_is(t, "write");
    if (!token_is_one_of(t, calls) || !(token_is(t - 1, ".") || token_is(t - 1, "?.")) ||
        !(token_is(t + 1, "{") || (!needs_block && token_is(t + 1, "("))))
        return false;
    const token *last = t - 2;
    if (token_is(last, ")") && token_is_one_of(last->partner - 1, halves) &&
        token_is(last->partner - 2, "."))
        last = last->partner - 3;
    out->method = t->text;
    return read_object(out, last, type) && slice_is_known(out->field);
}

bool lock_taken_at(source_lock *out, const location *place)
{
    if (!place->source)
        return false;
    bool is_found = false;
    token_range line =
        place->located ? source_line_tokens(place->source, place->line) : (token_range){0};
    for (const token *t = line.first; t != line.end && !is_found; t++)
        is_found = read_lock(out, place->source, t);
    /* A thread that waits to enter a synchronized method stands at its first line, or at none. */
    if (!is_found && place->declaration && (place->located || place->status == PLACE_NO_LINE))
        is_found = read_lock(out, place->source, place->declaration->head);
    out->path = place->path;
    return is_found;
}

static bool extends(const declaration *type, slice name)
{
    LIST_FOR_EACH(const slice, supertype, &type->supertypes)
        if (slice_equals(slice_after_last(*supertype, '.'), name))
            return true;
    return false;
}

static bool is_same_lock(const source_lock *wanted, const source_lock *other)
{
    if (!slice_equals(wanted->field, other->field) ||
        wanted->is_class_object != other->is_class_object ||
        slice_is_known(wanted->method) != slice_is_known(other->method))
        return false;
    if (wanted->owner == other->owner)
        return wanted->source == other->source;
    if (!wanted->owner || !other->owner || wanted->is_class_object)
        return false;
    bool is_private;
    if (slice_is_known(other->field) && declares_field(other->owner, other->field, &is_private))
        return false;
    /* A field that its class does not declare is inherited, or is reached through an object. */
    return slice_is_known(other->field) || extends(other->owner, wanted->owner->name) ||
           extends(wanted->owner, other->owner->name);
}

static token_range held_code(const source_lock *lock, const declaration *function)
{
    const token *t = lock->taken_at;
    const token *block = token_is(t + 1, "(") ? token_after(t + 1) : t + 1;
    if (t == function->head)
        return function->body;
    return token_is(block, "{") ? token_inside(block) : (token_range){t, function->tokens.end};
}

static slice class_name_of(const source *src, slice path, const declaration *d, arena *a)
{
    const declaration *type = named_class_of(d);
    if (type && named_class_of(type->parent))
        return arena_format(a, "%.*s$%.*s", SLICE_ARGS(class_name_of(src, path, type->parent, a)),
                            SLICE_ARGS(type->name));
    return arena_format(
        a, "%.*s%s%.*s%s", SLICE_ARGS(src->package), src->package.len ? "." : "",
        SLICE_ARGS(type ? type->name : slice_before(slice_after_last(path, '/'), '.')),
        type ? "" : "Kt");
}

static slice method_name_of(const declaration *d, arena *a)
{
    if (d->kind == DECLARATION_FUNCTION || d->kind == DECLARATION_PROPERTY)
        return d->name;
    if (!declaration_is_accessor(d) || d->name.len == 0)
        return slice_of(declaration_has_modifier(d, "static") ? "<clinit>" : "<init>");
    slice name = d->name;
    if (name.len > 2 && !ascii_is_lower(name.ptr[2]) && slice_take_prefix(&name, "is") &&
        d->kind == DECLARATION_GETTER)
        return d->name;
    char first = name.ptr[0];
    return arena_format(a, "%cet%c%.*s", d->kind == DECLARATION_GETTER ? 'g' : 's',
                        ascii_is_lower(first) ? first - 'a' + 'A' : first,
                        SLICE_ARGS(slice_skip(name, 1)));
}

/* The function of a named class: what runs in a lambda or an anonymous class goes by its name. */
static const declaration *function_around(const source *src, const token *t)
{
    const declaration *found = NULL;
    for (const declaration *d = source_declaration_at(src, t); d; d = d->parent) {
        if ((d->kind == DECLARATION_CLASS && d->form != CLASS_ANONYMOUS) ||
            (found && d->kind == DECLARATION_ENUM_ENTRY))
            break;
        if (d->kind != DECLARATION_LAMBDA && d->kind != DECLARATION_CLASS &&
            !(found && declaration_is_accessor(found) && found->parent == d))
            found = d;
    }
    return found;
}

/* Only its name tells what a call costs. */
static size_t weight_of_call(const token *t)
{
    static const char *const slow_verbs[] = {
        "load",  "save",    "read",   "write", "upload",  "download", "fetch",
        "query", "execute", "commit", "flush", "persist", "open",     "connect",
        "send",  "sync",    "sleep",  "await", "join",    "fire",     "runBlocking"};
    enum { WEIGHT_OF_SLOW = 10 };
    if (!token_is_name(t) || !(token_is(t + 1, "(") || token_is(t + 1, "{")))
        return 0;
    for (size_t i = 0; i < COUNT_OF(slow_verbs); i++) {
        slice rest = t->text;
        if (slice_take_prefix(&rest, slow_verbs[i]) &&
            (rest.len == 0 || ascii_is_upper(rest.ptr[0])))
            return WEIGHT_OF_SLOW;
    }
    return 1;
}

static void add_sites(site_list *sites, const source_lock *wanted, const source *src, slice path,
                      arena *a)
{
    for (const token *t = src->tokens.first; t != src->tokens.end; t++) {
        source_lock other;
        if (t == wanted->taken_at || !read_lock(&other, src, t) || !is_same_lock(wanted, &other))
            continue;
        const declaration *function = function_around(src, t);
        if (!function)
            continue;
        site *found = LIST_APPEND(a, sites);
        frame *f = &found->frame;
        *f = frame_blank(FRAME_JAVA);
        f->class_name = class_name_of(src, path, function, a);
        f->method = method_name_of(function, a);
        f->file = slice_after_last(path, '/');
        f->path = path;
        f->line = t->line;
        token_range held = held_code(&other, function);
        for (const token *in = held.first; in != held.end; in++)
            found->weight += weight_of_call(in);
    }
}

static bool may_be_used_elsewhere(const source_lock *lock)
{
    bool is_private = false;
    if (!lock->owner || lock->is_class_object)
        return false;
    if (slice_is_known(lock->field))
        declares_field(lock->owner, lock->field, &is_private);
    return !is_private;
}

static bool may_use(const source_lock *lock, slice name, slice text)
{
    const declaration *owner = lock->owner;
    slice word = slice_is_known(lock->field) ? lock->field : SLICE_LITERAL("ynchronized");
    return (slice_find_slice(text, owner->name) != SLICE_NOT_FOUND ||
            extends(owner, slice_before(name, '.'))) &&
           slice_find_slice(text, word) != SLICE_NOT_FOUND &&
           (slice_is_known(lock->method) || slice_contains(text, "ynchronized"));
}

static void add_sites_elsewhere(site_list *sites, const source_lock *lock, checkout *tree,
                                checkout *quick_tree, arena *a)
{
    buffer bytes = {0};
    slice_list names = {0};
    LIST_FOR_EACH(const checkout_file, file, checkout_files(quick_tree)) {
        thaw_error ignored;
        bytes.len = 0;
        if (checkout_file_is_source(file) && !checkout_is_test_path(file->path) &&
            checkout_read(quick_tree, file->path, &bytes, &ignored) &&
            may_use(lock, file->name, buffer_slice(&bytes)))
            LIST_PUSH(a, &names, file->name);
    }
    buffer_release(&bytes);
    LIST_SORT(&names, list_compare_slices);
    for (size_t i = 0; i < names.count; i++) {
        if (i > 0 && slice_equals(names.items[i], names.items[i - 1]))
            continue;
        checkout_matches files = checkout_find(tree, names.items[i], a);
        LIST_FOR_EACH(const checkout_file *, file, &files)
            if (!slice_equals((*file)->path, lock->path) && !checkout_is_test_path((*file)->path))
                add_sites(sites, lock, checkout_source(tree, (*file)->path), (*file)->path, a);
    }
}

static int compare_sites(const void *a, const void *b)
{
    const site *one = a, *other = b;
    int order = COMPARE(other->weight, one->weight);
    order = order ? order : slice_compare(one->frame.path, other->frame.path);
    return order ? order : COMPARE(one->frame.line, other->frame.line);
}

frame_list lock_find_sites(const source_lock *lock, checkout *tree, checkout *quick_tree, arena *a)
{
    site_list sites = {0};
    add_sites(&sites, lock, lock->source, lock->path, a);
    if (may_be_used_elsewhere(lock))
        add_sites_elsewhere(&sites, lock, tree, quick_tree, a);
    LIST_SORT(&sites, compare_sites);
    frame_list frames = {0};
    LIST_FOR_EACH(const site, each, &sites)
        LIST_PUSH(a, &frames, each->frame);
    return frames;
}
