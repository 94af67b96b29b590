/* changes.c: the commits that changed a function. git names those that touched its file; the
 * function is then compared before and after each, by its tokens, so that a commit which only
 * formats or moves it is not taken for a fix. `git log -L` would run the user's diff drivers. */
#include "history/follow/follow.h"

#include "source/statement.h"

enum { MOST_COMMITS = 2000, MOST_ROUNDS = 4 };

/* The build's function in one version of its file. */
typedef struct {
    uint64_t hash; /* 0 if it is not there. */
    bool has_line;
    bool has_block;
    bool is_unknown;
} function_version;

typedef struct {
    history *h;
    const source *src;
    const declaration *member;
    int32_t line;
    slice_list paths; /* All that the file has had. */
    dict versions;    /* By object. */
    /* Most commits leave the function's text alone, and then the file need not be parsed. */
    slice last_text;
    function_version last;
    /* For one version at a time. Fresh pages for each would cost as much as the parsing. */
    buffer bytes;
    arena scratch;
    arena *memory;
} function_log;

static function_version version_in(function_log *log, const source *src, arena *a)
{
    src = follow_past_markers(log->src, src, a);
    const declaration *d = member_counterpart(log->src, log->member, src, a);
    if (!d)
        return (function_version){.is_unknown = slice_is_known(src->problem)};
    line_fate fate = follow_line(log->src, log->member, log->line, src, d, a);
    bool has_line = fate.state == NOW_SAME || fate.is_rewrapped;
    log->last =
        (function_version){tokens_hash(d->tokens), has_line, has_line && !fate.is_block_changed};
    /* With the tokens on either side, since an annotation or an operand may be added there. */
    size_t start = d->tokens.first[-1].kind == TOKEN_EDGE ? 0 : d->tokens.first[-1].start;
    size_t end = d->tokens.end->kind == TOKEN_EDGE ? start : d->tokens.end->end;
    log->last_text = arena_copy(log->memory, slice_skip(slice_head(src->text, end), start));
    return log->last;
}

static function_version read_version(function_log *log, slice id, slice path)
{
    log->bytes.len = 0;
    if (!git_read(&log->bytes, &log->h->git, id))
        return (function_version){.is_unknown = true};
    slice text = buffer_slice(&log->bytes);
    if (log->last_text.len && slice_find_slice(text, log->last_text) != SLICE_NOT_FOUND)
        return log->last;
    arena_reset(&log->scratch);
    return version_in(log, source_parse(checkout_language_of(path), text, &log->scratch),
                      &log->scratch);
}

/* `ids` has the object at each of the paths. False if the commit has none of them. */
static bool version_at(function_version *out, function_log *log, const slice *ids)
{
    bool has_file = false;
    *out = (function_version){0};
    for (size_t i = 0; i < log->paths.count && !out->hash; i++) {
        if (!slice_is_known(ids[i]))
            continue;
        dict_entry *entry = dict_put(&log->versions, log->memory, ids[i], NULL);
        if (!entry->pointer) {
            entry->pointer = ARENA_NEW(log->memory, function_version);
            *(function_version *)entry->pointer = read_version(log, ids[i], log->paths.items[i]);
        }
        *out = *(const function_version *)entry->pointer;
        has_file = true;
    }
    return has_file;
}

static bool add_path(function_log *log, slice path)
{
    LIST_FOR_EACH(const slice, known, &log->paths)
        if (slice_equals(*known, path))
            return false;
    LIST_PUSH(log->memory, &log->paths, path);
    return true;
}

/* A commit at which the file comes or goes may have moved it to a path that is not known yet. */
static bool add_paths_moved_by(function_log *log, slice commit)
{
    bool is_added = false;
    slice_list moved = git_changed_paths(&log->h->git, commit, "AD", log->memory);
    LIST_FOR_EACH(const slice, path, &moved)
        for (size_t i = 0; i < size_min(log->paths.count, 2); i++)
            if (slice_equals(history_stem(*path), history_stem(log->paths.items[i])))
                is_added |= add_path(log, *path);
    return is_added;
}

/* Oldest first. Each is "commit HASH", then the line of the format. */
static history_changes list_commits(function_log *log, slice build)
{
    arena *a = log->memory;
    slice_list words = git_words("rev-list --no-merges --topo-order --reverse --encoding=UTF-8 "
                                 "--date=short --format=%cd%x00%an%x00%s",
                                 a);
    LIST_PUSH(a, &words,
              arena_format(a, "%.*s..%.*s", SLICE_ARGS(build), SLICE_ARGS(log->h->git.head)));
    LIST_PUSH(a, &words, SLICE_LITERAL("--"));
    LIST_FOR_EACH(const slice, path, &log->paths)
        LIST_PUSH(a, &words, *path);
    slice rest = git_run(&log->h->git, &words, a), line;
    history_changes all = {.is_partial = !slice_is_known(rest) || log->h->git.is_shallow};
    for (history_change c = {0};
         slice_next_line(&rest, &c.commit) && slice_next_line(&rest, &line);) {
        slice_take_prefix(&c.commit, "commit ");
        slice_next_field(&line, '\0', &c.date);
        slice_next_field(&line, '\0', &c.author);
        c.subject = line;
        if (all.commits.count < MOST_COMMITS)
            LIST_PUSH(a, &all.commits, c);
        else
            all.is_partial = true;
    }
    return all;
}

static void add_names(slice_list *names, function_log *log, slice commit)
{
    LIST_FOR_EACH(const slice, path, &log->paths)
        LIST_PUSH(log->memory, names, git_name_of_file(commit, *path, log->memory));
}

/* Keeps the commits that changed the function. False if a new path turned up instead. */
static bool keep_changes(history_changes *all, function_log *log, bool may_add_paths)
{
    slice_list names = {0};
    LIST_FOR_EACH(const history_change, c, &all->commits) {
        add_names(&names, log, arena_format(log->memory, "%.*s^", SLICE_ARGS(c->commit)));
        add_names(&names, log, c->commit);
    }
    const slice *ids = git_find(&log->h->git, &names, log->memory);
    size_t kept = 0, width = log->paths.count;
    for (size_t i = 0; i < all->commits.count; i++, ids += 2 * width) {
        history_change c = all->commits.items[i];
        function_version before, after;
        bool had_file = version_at(&before, log, ids),
             has_file = version_at(&after, log, ids + width);
        if (had_file != has_file && may_add_paths && add_paths_moved_by(log, c.commit))
            return false;
        bool is_unknown = before.is_unknown || after.is_unknown || !had_file;
        all->is_partial |= is_unknown && (had_file || !has_file);
        if (is_unknown || before.hash == after.hash)
            continue;
        c.changes_line = before.has_line && !after.has_line;
        c.changes_block = before.has_block && !after.has_block;
        all->commits.items[kept++] = c;
        /* The build has all that led here, as when its release branch picked these commits. */
        if (after.hash == tokens_hash(log->member->tokens))
            kept = 0;
    }
    all->commits.count = kept;
    return true;
}

static bool differs_from_head(function_log *log, const now_place *now)
{
    slice_list names = {0};
    function_version committed, today = {0};
    add_names(&names, log, log->h->git.head);
    version_at(&committed, log, git_find(&log->h->git, &names, log->memory));
    if (slice_is_known(now->path))
        today = version_in(log, checkout_source(log->h->today, now->path), log->memory);
    return !committed.is_unknown && committed.hash != today.hash;
}

static history_changes work_out(history *h, slice commit, const frame *f, arena *a)
{
    if (!f->now || f->now->is_function_same)
        return (history_changes){0};
    function_log log = {h, checkout_source(history_tree(h, commit), f->built->path),
                        .line = f->built->followed_line, .memory = a};
    log.member = member_at(log.src, log.line);
    add_path(&log, f->built->path);
    if (slice_is_known(f->now->path))
        add_path(&log, f->now->path);

    history_changes changes;
    size_t round = 0;
    do
        changes = list_commits(&log, commit);
    while (!keep_changes(&changes, &log, ++round < MOST_ROUNDS));
    changes.has_uncommitted = differs_from_head(&log, f->now);
    buffer_release(&log.bytes);
    arena_release(&log.scratch);
    return changes;
}

const history_changes *history_changes_of(history *h, slice commit, const frame *f)
{
    arena a = {0};
    dict_entry *entry = dict_put(&h->changes, &h->memory, history_key(commit, f, &a), NULL);
    history_changes *kept = entry->pointer;
    if (!kept) {
        kept = entry->pointer = ARENA_NEW(&h->memory, history_changes);
        history_changes found = work_out(h, commit, f, &a);
        *kept = (history_changes){{0}, found.is_partial, found.has_uncommitted};
        LIST_FOR_EACH(const history_change, c, &found.commits)
            LIST_PUSH(&h->memory, &kept->commits,
                      (history_change){
                          arena_copy(&h->memory, c->commit), arena_copy(&h->memory, c->date),
                          arena_copy(&h->memory, c->author), arena_copy(&h->memory, c->subject),
                          c->changes_line, c->changes_block});
    }
    arena_release(&a);
    return kept;
}
