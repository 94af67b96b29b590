/* listing.c: tells an app's own folders and files from those that tools made. */
#include "source/tree/listing.h"

#include "base/ascii.h"
#include "io/atomic_file.h"
#include "io/file.h"
#include "io/walk.h"
#include <stdlib.h>

typedef struct {
    const char *root;
    listing *out;
    slice link; /* The path of the linked module that is being listed, with its slash. */
    arena *memory;
} lister;

static const char *const module_parts[] = {"build.gradle.kts",    "build.gradle",    "src",
                                           "settings.gradle.kts", "settings.gradle", NULL};

static bool has_entry(const char *root, slice folder, const char *const *names)
{
    bool found = false;
    buffer path = {0};
    for (; *names && !found; names++) {
        path.len = 0;
        buffer_format(&path, "%s/%.*s/%s", root, SLICE_ARGS(folder), *names);
        found = file_exists(buffer_string(&path));
    }
    buffer_release(&path);
    return found;
}

static bool has_segment(slice path, const char *name)
{
    for (slice segment; slice_next_field(&path, '/', &segment);)
        if (slice_is(segment, name))
            return true;
    return false;
}

/* A package or a module may be called `build` too. */
static bool is_gradle_output(const char *root, const walk_entry *entry)
{
    static const char *const output_parts[] = {"generated", "intermediates", "tmp", NULL};
    if (!slice_is(entry->name, "build") || has_entry(root, entry->path, module_parts))
        return false;
    slice parent = slice_head(entry->path, entry->path.len - entry->name.len);
    if (has_entry(root, parent, module_parts))
        return true;
    bool may_be_package =
        has_segment(parent, "src") || has_segment(parent, "java") || has_segment(parent, "kotlin");
    return !may_be_package && has_entry(root, entry->path, output_parts);
}

/* No package is hidden. Such folders hold caches, and further work trees with every file again. */
static bool is_skipped_folder(const char *root, const walk_entry *entry)
{
    return slice_starts_with(entry->name, ".") || is_gradle_output(root, entry);
}

static bool kind_of_file(slice name, checkout_file_kind *kind)
{
    if (slice_ends_with(name, ".kt"))
        *kind = CHECKOUT_KOTLIN;
    else if (slice_ends_with(name, ".java"))
        *kind = CHECKOUT_JAVA;
    else if (slice_is(name, "AndroidManifest.xml"))
        *kind = CHECKOUT_MANIFEST;
    else if (slice_ends_with(name, ".gradle") || slice_ends_with(name, ".gradle.kts") ||
             slice_ends_with(name, ".versions.toml"))
        *kind = CHECKOUT_GRADLE;
    else if (atomic_file_is_temporary(name))
        *kind = CHECKOUT_LEFTOVER;
    else
        return false;
    return true;
}

static void add_file(checkout_file_list *out, slice path, checkout_file file, arena *a)
{
    file.path = arena_copy(a, path);
    file.name = slice_after_last(file.path, '/');
    LIST_PUSH(a, out, file);
}

void listing_add(checkout_file_list *out, slice path, arena *a)
{
    checkout_file file = {0};
    if (kind_of_file(slice_after_last(path, '/'), &file.kind) && path.ptr[0] != '.' &&
        !slice_contains(path, "/."))
        add_file(out, path, file, a);
}

/* The files of a folder within the root, or around it, are listed under their own names. */
static bool leaves_root(const char *root, const char *link, arena *a)
{
    char *real_root = realpath(root, NULL), *target = realpath(link, NULL);
    bool leaves =
        real_root && target &&
        !slice_starts_with(arena_format(a, "%s/", target), arena_format(a, "%s/", real_root).ptr) &&
        !slice_starts_with(slice_of(real_root), arena_format(a, "%s/", target).ptr);
    free(real_root);
    free(target);
    return leaves;
}

static walk_step visit(void *context, const walk_entry *entry);

/* Any other link may lead to a tool's cache, or to a whole disk. */
static void enter_linked_module(const lister *to, const walk_entry *entry, slice path)
{
    arena *a = to->memory;
    const char *link = path_join(a, to->root, entry->path.ptr);
    if (!leaves_root(to->root, link, a))
        return;
    thaw_error ignored;
    lister inside = {link, to->out, arena_format(a, "%.*s/", SLICE_ARGS(path)), a};
    bool is_module = has_entry(to->root, entry->path, module_parts) || has_segment(path, "src");
    if (to->link.len > 0 || !is_module || !walk_tree(link, visit, &inside, &ignored))
        LIST_PUSH(a, &to->out->skipped_links, arena_copy(a, path));
}

static walk_step visit(void *context, const walk_entry *entry)
{
    lister *to = context;
    slice path = entry->path;
    if (to->link.len > 0)
        path = arena_format(to->memory, "%.*s%.*s", SLICE_ARGS(to->link), SLICE_ARGS(path));
    if (entry->kind == WALK_FOLDER) {
        if (is_skipped_folder(to->root, entry))
            return WALK_SKIP;
        LIST_PUSH(to->memory, &to->out->folders, arena_copy(to->memory, path));
        if (entry->is_link)
            enter_linked_module(to, entry, path);
        return WALK_CONTINUE;
    }
    checkout_file file = {.kind = CHECKOUT_UNREADABLE,
                          .is_link = entry->is_link || to->link.len > 0};
    if (entry->kind == WALK_UNREADABLE || kind_of_file(entry->name, &file.kind))
        add_file(&to->out->files, path, file, to->memory);
    return WALK_CONTINUE;
}

bool listing_make(listing *out, const char *root, arena *a, thaw_error *err)
{
    return walk_tree(root, visit, &(lister){root, out, .memory = a}, err);
}

/* What a path says about its file, by Gradle's conventions */

source_language checkout_language_of(slice path)
{
    return slice_ends_with(path, ".java") ? LANGUAGE_JAVA : LANGUAGE_KOTLIN;
}

slice checkout_source_set(slice path)
{
    for (slice segment; slice_next_field(&path, '/', &segment);)
        if (slice_is(segment, "src") && slice_contains(path, "/"))
            return slice_before(path, '/');
    return SLICE_UNKNOWN;
}

bool checkout_is_test_path(slice path)
{
    /* As a word of the name in camel case: `testFixtures`, but not `latest` or `testing`. */
    slice set = checkout_source_set(path);
    size_t at = slice_starts_with(set, "test") ? 0 : slice_find(set, "Test");
    if (at == SLICE_NOT_FOUND)
        return false;
    slice rest = slice_skip(set, at + strlen("test"));
    return rest.len == 0 || !ascii_is_lower(rest.ptr[0]) || slice_is(rest, "s");
}

bool checkout_is_build_logic(slice path)
{
    return slice_starts_with(path, "buildSrc/") || slice_starts_with(path, "build-logic/");
}
