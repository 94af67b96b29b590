/* file.c: finds a build's file in the working tree, after moves, renames and a change of language.
 * git's own search for renames would need every blob, and sees nothing uncommitted. */
#include "history/follow/follow.h"

#include "base/ascii.h"
#include "source/statement.h"

enum { SHORTEST_TELLING_LINE = 12, MOST_MOVES = 4 };
#define LIKENESS_OF_MOVED 0.15 /* For a file of the same name. */
#define LIKENESS_OF_RENAMED 0.5
#define LIKENESS_BEYOND_DOUBT 0.9

static slice text_today(history *h, slice path)
{
    dict_entry *entry = dict_put(&h->texts, &h->memory, path, NULL);
    if (!entry->pointer) {
        buffer bytes = {0};
        thaw_error ignored; /* A file that cannot be read is like no other. */
        slice *text = entry->pointer = ARENA_NEW(&h->memory, slice);
        if (checkout_read(h->today, path, &bytes, &ignored))
            *text = arena_copy(&h->memory, buffer_slice(&bytes));
        buffer_release(&bytes);
    }
    return *(const slice *)entry->pointer;
}

static bool is_there_today(history *h, slice path, arena *a)
{
    checkout_matches named = checkout_find(h->today, slice_after_last(path, '/'), a);
    LIST_FOR_EACH(const checkout_file *, file, &named)
        if (slice_equals((*file)->path, path))
            return true;
    return false;
}

static bool is_added(commit_files *build, const checkout_file *file)
{
    return checkout_file_is_source(file) && !checkout_is_test_path(file->path) &&
           !history_has_file(build, file->path);
}

/* LongList.java may be at a new path, but it is no successor of the IntList.java beside it. */
static bool is_new_class(commit_files *build, const checkout_file *file, arena *a)
{
    static const char *const endings[] = {".kt", ".java"};
    if (!is_added(build, file))
        return false;
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        slice name = arena_format(a, "%.*s%s", SLICE_ARGS(history_stem(file->name)), endings[i]);
        checkout_matches namesakes = checkout_find(build->tree, name, a);
        LIST_FOR_EACH(const checkout_file *, old, &namesakes)
            if (!is_there_today(build->owner, (*old)->path, a))
                return false;
    }
    return true;
}

slice_list follow_added_files(commit_files *build, slice word, arena *a)
{
    slice_list paths = {0};
    LIST_FOR_EACH(const checkout_file, file, checkout_files(build->owner->today))
        if (is_new_class(build, file, a) &&
            slice_find_slice(text_today(build->owner, file->path), word) != SLICE_NOT_FOUND)
            LIST_PUSH(a, &paths, file->path);
    return paths;
}

/* Imports and licence headers are alike in any two files. */
static bool next_telling_line(slice *rest, slice *line)
{
    while (slice_next_line(rest, line)) {
        *line = slice_trim(*line);
        slice_take_suffix(line, ";");
        if (line->len >= SHORTEST_TELLING_LINE && ascii_is_alnum(line->ptr[0]) &&
            !slice_starts_with(*line, "import ") && !slice_starts_with(*line, "package "))
            return true;
    }
    return false;
}

typedef struct {
    dict lines; /* The old file's, each with the number of the last candidate that had it. */
    size_t candidates;
    slice best; /* Unknown while two are equally good. */
    double best_score;
} contest;

static void enter(contest *c, slice path, slice text, double bonus)
{
    size_t lines = c->lines.entries.count, shared = 0;
    c->candidates++;
    for (slice line; next_telling_line(&text, &line);) {
        dict_entry *old = dict_find(&c->lines, line);
        lines += !old || old->number != c->candidates;
        shared += old && old->number != c->candidates ? 2 : 0;
        if (old)
            old->number = c->candidates;
    }
    double score = bonus + (lines ? (double)shared / (double)lines : 0);
    if (score >= c->best_score) {
        c->best = score > c->best_score ? path : SLICE_UNKNOWN;
        c->best_score = score;
    }
}

/* What came when a file went. */
typedef struct {
    commit_files *head; /* Set if its going is not committed yet. */
    dict stems;         /* Of the files that the commit added. */
} removal;

/* The file may have moved under its own name first, so up to `moves` commits are looked at. */
static removal find_removal(history *h, slice path, size_t moves, arena *a)
{
    removal found = {0};
    commit_files *head = history_files(h, h->git.head);
    for (; moves > 0 && path.len > 0; moves--) {
        if (history_has_file(head, path)) {
            found.head = head;
            break;
        }
        slice_list words = git_words("rev-list -1 --no-merges", a);
        LIST_PUSH(a, &words, h->git.head);
        LIST_PUSH(a, &words, SLICE_LITERAL("--"));
        LIST_PUSH(a, &words, path);
        slice commit = slice_trim(git_run(&h->git, &words, a)), stem = history_stem(path);
        slice_list added =
            commit.len ? git_changed_paths(&h->git, commit, "A", a) : (slice_list){0};
        path = SLICE_UNKNOWN;
        LIST_FOR_EACH(const slice, each, &added) {
            dict_put(&found.stems, a, history_stem(*each), NULL);
            path = slice_equals(history_stem(*each), stem) ? *each : path;
        }
    }
    return found;
}

static bool came_with(const removal *of, slice path)
{
    return dict_find(&of->stems, history_stem(path)) ||
           (of->head && !history_has_file(of->head, path));
}

/* The same package and name make the same class, but another flavour's file is not this one. */
static slice find_namesake(contest *c, commit_files *build, slice path, slice package, arena *a)
{
    history *h = build->owner;
    c->best_score = LIKENESS_OF_MOVED;
    LIST_FOR_EACH(const checkout_file, file, checkout_files(h->today)) {
        if (!slice_equals(history_stem(file->name), history_stem(path)) || !is_added(build, file))
            continue;
        bool is_same_class = slice_equals(checkout_package(h->today, file->path), package);
        bool is_same_set = slice_equals(checkout_source_set(file->path), checkout_source_set(path));
        enter(c, file->path, text_today(h, file->path),
              (is_same_class ? 1 : 0) + (is_same_set ? LIKENESS_OF_MOVED / 2 : 0));
    }
    if (c->best.len == 0 || c->best_score > LIKENESS_OF_RENAMED || h->git.is_shallow)
        return c->best;
    /* Any two MainActivity.kt have a few lines in common. */
    removal gone = find_removal(h, path, 1, a);
    return came_with(&gone, c->best) ? c->best : SLICE_UNKNOWN;
}

/* Among all new classes if `gone` is NULL. */
static slice find_look_alike(contest *c, commit_files *build, const removal *gone, arena *a)
{
    c->best = SLICE_UNKNOWN;
    c->best_score = LIKENESS_OF_RENAMED;
    LIST_FOR_EACH(const checkout_file, file, checkout_files(build->owner->today))
        if ((!gone || came_with(gone, file->path)) && is_new_class(build, file, a))
            enter(c, file->path, text_today(build->owner, file->path), 0);
    return c->best;
}

static slice find_moved(commit_files *build, slice path, arena *a)
{
    const source *old = checkout_source(build->tree, path);
    contest c = {0};
    for (slice rest = old->text, line; next_telling_line(&rest, &line);)
        dict_put(&c.lines, a, line, NULL);
    slice found = find_namesake(&c, build, path, old->package, a);
    if (c.best_score > LIKENESS_OF_MOVED)
        return found;

    found = find_look_alike(&c, build, NULL, a);
    if (c.best_score <= LIKENESS_OF_RENAMED)
        return SLICE_UNKNOWN;
    /* Files of one kind share half their lines, so it is those that came as it went that count. */
    found = c.best_score >= LIKENESS_BEYOND_DOUBT ? found : SLICE_UNKNOWN;
    removal gone = find_removal(build->owner, path, MOST_MOVES, a);
    slice successor = find_look_alike(&c, build, &gone, a);
    return successor.len > 0 ? successor : found;
}

slice follow_file(commit_files *build, slice path)
{
    history *h = build->owner;
    arena a = {0};
    slice key = arena_format(&a, "%.*s %.*s", SLICE_ARGS(build->commit), SLICE_ARGS(path));
    dict_entry *entry = dict_put(&h->counterparts, &h->memory, key, NULL);
    if (!entry->pointer) {
        slice *found = entry->pointer = ARENA_NEW(&h->memory, slice);
        *found = arena_copy(&h->memory,
                            is_there_today(h, path, &a) ? path : find_moved(build, path, &a));
    }
    arena_release(&a);
    return *(const slice *)entry->pointer;
}

/* The code that a comment tags or fences in; empty if it does neither, or a person added to it. */
static token_range marker_code(const source *src, const source_comment *comment)
{
    static const char *const words[] = {"android",    "os",  "Trace",   "beginSection",
                                        "endSection", "try", "finally", NULL};
    token_range code = {0};
    if (slice_is(slice_trim_end(source_comment_text(src, comment)), "// " MARKER_TAG))
        code = source_line_tokens(src, source_line_at(src, comment->start));
    else if (slice_is(source_comment_text(src, comment), "/*" MARKER_TAG "<*/") &&
             comment + 1 < src->comments.items + src->comments.count)
        code = (token_range){source_token_at(src, comment->end),
                             source_token_at(src, comment[1].start)};
    for (const token *t = code.first; t != code.end; t++)
        if (token_is_name(t) && !token_is_one_of(t, words))
            return (token_range){0};
    return code;
}

static const source *without_markers(const source *src, arena *a)
{
    char *text = NULL;
    LIST_FOR_EACH(const source_comment, comment, &src->comments) {
        token_range code = marker_code(src, comment);
        for (const token *t = code.first; t != code.end; t++) {
            text = text ? text : (char *)arena_copy(a, src->text).ptr;
            memset(text + t->start, ' ', t->end - t->start);
        }
    }
    return text ? source_parse(src->language, (slice){text, src->text.len}, a) : src;
}

const source *follow_past_markers(const source *old, const source *later, arena *a)
{
    const source *plain = without_markers(later, a);
    bool is_usable = plain != later && !slice_is_known(plain->problem);
    return is_usable && without_markers(old, a) == old ? plain : later;
}
