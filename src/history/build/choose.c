/* choose.c: tries the clues to a build in order, and takes the first that the frames bear out. */
#include "history/build/build.h"

#include "base/ascii.h"

enum {
    SHORT_HASH = 7,
    MOST_NAMES_IN_NOTE = 5,
    MOST_SETTERS_TRIED = 10,
    /* An instrumented or misread frame is out of place in its own build too. */
    PLACED_FOR_ONE_MISPLACED = 10,
};

typedef struct {
    history *h;
    const history_clues *clues;
    witness_list witnesses;
    slice version; /* For a sentence. */
    history_build build;
    slice_list *notes;
    arena *memory;
} choice;

PRINTF_LIKE(2, 3) static void add_note(choice *c, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    slice note = arena_vformat(c->memory, format, args);
    va_end(args);
    LIST_PUSH(c->memory, c->notes, note);
}

static slice tag_at(history *h, slice commit, arena *a)
{
    slice found = SLICE_UNKNOWN;
    LIST_FOR_EACH(const git_tag, tag, history_tags(h))
        if (slice_equals(tag->commit, commit) &&
            (!found.len || !version_is_prerelease(tag->name, a)))
            found = tag->name;
    return found;
}

static void take(choice *c, slice commit, slice tag, const char *chosen_by, slice how)
{
    if (!slice_is_known(tag))
        tag = tag_at(c->h, commit, c->memory);
    c->build = (history_build){arena_copy(c->memory, commit), tag, tag, chosen_by, how};
    if (!slice_is_known(tag))
        c->build.name = slice_head(c->build.commit, SHORT_HASH);
}

static bool is_in_place(const fit *f)
{
    return f->misplaced + f->absent == 0;
}

static bool is_nearly_in_place(const fit *f)
{
    return f->misplaced * PLACED_FOR_ONE_MISPLACED <= f->placed &&
           (f->absent == 0 || f->absent * 4 <= f->placed);
}

/* Inline functions and hidden frames leave a few callees unnamed in the right build too. */
static bool is_contradicted(const fit *f)
{
    return f->unconfirmed >= 2 && f->unconfirmed * 3 > f->confirmed;
}

/* Any version of a Kotlin file that is short enough fits a line past its end. */
static bool rests_on_inlined_code(const fit *f)
{
    return f->inlined > 0 && f->inlined >= f->confirmed;
}

static void note_misfit(choice *c, slice what, const fit *f, const char *outcome)
{
    size_t wrong = f->misplaced + f->absent;
    if (wrong > 0)
        add_note(c,
                 "%.*s does not fit the report: %zu of %zu lines %s not in the functions that it "
                 "names. %s",
                 SLICE_ARGS(what), wrong, wrong + f->placed, wrong == 1 ? "is" : "are", outcome);
    else
        add_note(c,
                 "%.*s does not fit the report: %zu of its lines %s not make the calls that the "
                 "stacks show. %s",
                 SLICE_ARGS(what), f->unconfirmed + f->inlined,
                 f->unconfirmed + f->inlined == 1 ? "does" : "do", outcome);
}

static void note_missing_objects(choice *c, slice of)
{
    add_note(c,
             "This clone lacks source files of %.*s, and thaw never fetches. A full clone has "
             "them, and so has a partial one after it has checked that commit out.",
             SLICE_ARGS(of));
}

static bool take_named(choice *c)
{
    slice commit = c->clues->named_commit;
    if (!slice_is_known(commit))
        return false;
    take(c, commit, SLICE_UNKNOWN, "flag", SLICE_LITERAL("named by --rev"));
    fit f = fit_of_commit(c->h, commit, &c->witnesses, c->memory);
    c->build.is_doubtful = !is_nearly_in_place(&f) || is_contradicted(&f);
    if (f.lacks_objects)
        note_missing_objects(c, c->build.name);
    c->build.lacks_source = f.lacks_objects;
    if (c->build.is_doubtful)
        note_misfit(c, SLICE_LITERAL("The commit of --rev"), &f, "Is it the one that was built?");
    return true;
}

static bool is_hash(slice text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!ascii_is_hex(text.ptr[i]))
            return false;
    return text.len >= SHORT_HASH && text.len <= 64;
}

static bool take_recorded(choice *c, slice hash, const char *chosen_by, const char *where)
{
    if (!is_hash(hash))
        return false;
    slice what = arena_format(c->memory, "Commit %.*s, %s,",
                              SLICE_ARGS(slice_head(hash, SHORT_HASH)), where);
    slice commit = git_find_commit(&c->h->git, hash, c->memory);
    if (!slice_is_known(commit)) {
        add_note(c, "%.*s is not in this clone; `git fetch` may bring it.", SLICE_ARGS(what));
        return false;
    }
    fit f = fit_of_commit(c->h, commit, &c->witnesses, c->memory);
    if (f.lacks_objects)
        note_missing_objects(c, slice_head(hash, SHORT_HASH));
    if (!is_nearly_in_place(&f) || is_contradicted(&f)) {
        note_misfit(c, what, &f, "The build may have had uncommitted changes.");
        return false;
    }
    take(c, commit, SLICE_UNKNOWN, chosen_by, slice_of(where));
    c->build.lacks_source = f.lacks_objects;
    return true;
}

/* Those with the fewest frames out of place, and of these those that confirm the most calls. */
static fitting_builds best_of(const fitting_builds *all, arena *a)
{
    fitting_builds best = {0};
    LIST_FOR_EACH(const fitting_build, each, all) {
        const fit *top = best.count > 0 ? &best.items[0].fit : &each->fit;
        int order = COMPARE(top->misplaced + top->absent, each->fit.misplaced + each->fit.absent);
        order = order ? order : COMPARE(each->fit.confirmed, top->confirmed);
        if (order > 0)
            best.count = 0;
        if (order >= 0)
            LIST_PUSH(a, &best, *each);
    }
    return best;
}

static bool read_the_same(const fitting_builds *builds)
{
    LIST_FOR_EACH(const fitting_build, each, builds)
        if (each->fit.reading != builds->items[0].fit.reading)
            return false;
    return true;
}

static bool take_none_of(choice *c, const fitting_builds *builds)
{
    buffer names = {0};
    for (size_t i = builds->count; i-- > 0;) {
        slice name = builds->items[i].name;
        if (c->build.candidates.count < MOST_NAMES_IN_NOTE)
            buffer_format(&names, "%s%.*s", names.len ? ", " : "", SLICE_ARGS(name));
        LIST_PUSH(c->memory, &c->build.candidates, name);
    }
    if (builds->count > MOST_NAMES_IN_NOTE)
        buffer_format(&names, " and %zu more", builds->count - MOST_NAMES_IN_NOTE);
    c->build.how =
        arena_format(c->memory, "%zu builds fit the frames, with different code on their lines: %s",
                     builds->count, buffer_string(&names));
    buffer_release(&names);
    return true;
}

/* The tags of the version, or if none of them will do, the commits that set it. */
static fitting_builds builds_of_version(choice *c, bool *are_tags)
{
    const history_clues *clues = c->clues;
    fitting_builds all = {0};
    git_tag_list tags = version_tags(c->h, clues->version_name, clues->version_code, c->memory);
    LIST_FOR_EACH(const git_tag, tag, &tags)
        LIST_PUSH(c->memory, &all,
                  (fitting_build){tag->commit, tag->name,
                                  fit_of_commit(c->h, tag->commit, &c->witnesses, c->memory)});
    all = best_of(&all, c->memory);
    *are_tags = all.count > 0;
    if (all.count > 0 && is_nearly_in_place(&all.items[0].fit))
        return all;

    slice_list commits = version_commits(c->h, clues->version_name, clues->version_code, c->memory);
    fitting_builds setters = {0};
    for (size_t i = size_min(commits.count, MOST_SETTERS_TRIED); i-- > 0;)
        LIST_PUSH(c->memory, &setters,
                  (fitting_build){commits.items[i], slice_head(commits.items[i], SHORT_HASH),
                                  fit_of_commit(c->h, commits.items[i], &c->witnesses, c->memory)});
    setters = best_of(&setters, c->memory);
    if (all.count > 0 && (setters.count == 0 || !is_nearly_in_place(&setters.items[0].fit)))
        return all;
    *are_tags = false;
    return setters;
}

static bool take_version(choice *c, const fitting_builds *builds, bool are_tags)
{
    if (!read_the_same(builds))
        return take_none_of(c, builds);
    const fitting_build *last = &builds->items[builds->count - 1];
    if (last->fit.lacks_objects)
        note_missing_objects(c, last->name);
    take(c, last->commit, are_tags ? last->name : SLICE_UNKNOWN, "version",
         arena_format(c->memory, "the %s version %.*s", are_tags ? "tag of" : "commit that set",
                      SLICE_ARGS(c->version)));
    c->build.lacks_source = last->fit.lacks_objects;
    c->build.is_doubtful = last->fit.unconfirmed > last->fit.confirmed;
    if (!slice_is_known(c->build.tag))
        c->build.name = c->version;
    return true;
}

static fitting_builds builds_that_fit(choice *c, release_kind kind)
{
    fitting_builds all = {0}, whole = {0};
    if (c->witnesses.count > 0 && !search_releases(&all, c->h, kind, &c->witnesses, c->memory)) {
        note_missing_objects(c, SLICE_LITERAL("older releases"));
        c->build.lacks_source = true;
    }
    all = best_of(&all, c->memory);
    if (all.count == 0 || is_contradicted(&all.items[0].fit))
        return whole;
    /* A function of some length fits by chance, and HEAD is the one candidate that is no release.
     */
    const fitting_build *first = &all.items[0];
    if (first->fit.unconfirmed > first->fit.confirmed &&
        (slice_is(first->name, "HEAD") || c->h->git.is_shallow))
        return whole;
    /* The search passes over a file that it never met, which the build's whole tree may have. */
    fit last = fit_of_commit(c->h, all.items[all.count - 1].commit, &c->witnesses, c->memory);
    return is_in_place(&last) ? all : whole;
}

static const fitting_build *newest_release(const fitting_builds *builds, arena *a)
{
    for (size_t i = builds->count; i-- > 0;)
        if (!version_is_prerelease(builds->items[i].name, a))
            return &builds->items[i];
    return &builds->items[builds->count - 1];
}

static bool says_little(const fit *f)
{
    return f->unconfirmed * 3 >= f->confirmed;
}

/* Betas and release candidates often have no tag. */
static fitting_builds untagged_builds_that_fit(choice *c)
{
    fitting_builds all = builds_that_fit(c, RELEASES_BY_VERSION);
    return all.count > 0 && !says_little(&all.items[0].fit) ? all : (fitting_builds){0};
}

static slice describe_fit(const fitting_builds *builds, bool are_tags, arena *a)
{
    slice first = builds->items[0].name, last = builds->items[builds->count - 1].name;
    if (builds->count > 1)
        return arena_format(
            a, "one of %zu %s, %.*s to %.*s, that fit the frames with the same code on their lines",
            builds->count, are_tags ? "tags" : "untagged versions", SLICE_ARGS(first),
            SLICE_ARGS(last));
    if (slice_is(last, "HEAD"))
        return SLICE_LITERAL("HEAD fits the frames, and no tag does");
    return are_tags
               ? SLICE_LITERAL("no other tag fits the frames")
               : arena_format(a,
                              "the commit that set version %.*s fits the frames, and no tag does",
                              SLICE_ARGS(last));
}

/* `why` is what became of the report's version, or empty. */
static bool take_by_fit(choice *c, fitting_builds builds, bool are_tags, fit edited, slice why)
{
    const fitting_build *last = &builds.items[builds.count - 1];
    bool has_head = slice_is(last->name, "HEAD");
    /* A debug build is made of the working tree, with whatever is not committed yet. */
    if (has_head && edited.placed > 0 && is_in_place(&edited) &&
        edited.confirmed == last->fit.confirmed && edited.reading != last->fit.reading)
        LIST_PUSH(c->memory, &builds,
                  (fitting_build){.name = SLICE_LITERAL("the working tree"), .fit = edited});
    if (!read_the_same(&builds))
        return take_none_of(c, &builds);

    builds.count -= has_head && builds.count > 1;
    last = newest_release(&builds, c->memory);
    bool is_head = has_head && slice_is(last->name, "HEAD");
    slice how = describe_fit(&builds, are_tags, c->memory);
    take(c, last->commit, are_tags && !is_head ? last->name : SLICE_UNKNOWN, "fit",
         arena_format(c->memory, "inferred%.*s: %.*s", SLICE_ARGS(why), SLICE_ARGS(how)));
    if (!are_tags && !is_head)
        c->build.name = last->name;
    if (!slice_equals(builds.items[0].commit, last->commit))
        c->build.oldest_alike = builds.items[0].name;
    c->build.is_doubtful = says_little(&last->fit);
    return true;
}

/* People misreport versions, and tags move, so a version's build that leaves any doubt must also
 * stand against all the tags. */
static bool take_by_version_or_fit(choice *c)
{
    bool are_tags = false;
    fitting_builds named = c->version.len ? builds_of_version(c, &are_tags) : (fitting_builds){0};
    const fit *own = named.count > 0 ? &named.items[0].fit : NULL;
    if (own && is_in_place(own) && own->unconfirmed == 0 && !rests_on_inlined_code(own))
        return take_version(c, &named, are_tags);

    fitting_builds others = builds_that_fit(c, RELEASES_TAGGED);
    const fit *best = others.count > 0 ? &others.items[0].fit : own;
    fit edited = fit_of_working_tree(c->h, &c->witnesses, c->memory);
    if (is_in_place(&edited) && edited.confirmed > (best ? best->confirmed : 0) &&
        (!own || edited.confirmed > own->confirmed)) {
        c->build.how =
            SLICE_LITERAL("the working tree fits the frames better than any tag or HEAD");
        return false;
    }
    bool is_beaten = own && others.count > 0 &&
                     (!is_in_place(own) || others.items[0].fit.confirmed > own->confirmed);
    if (own && !is_beaten && is_nearly_in_place(own) && !is_contradicted(own))
        return take_version(c, &named, are_tags);
    if (own)
        note_misfit(c,
                    arena_format(c->memory, "Version %.*s (%s %.*s)", SLICE_ARGS(c->version),
                                 are_tags ? "tag" : "commit", SLICE_ARGS(named.items[0].name)),
                    own, "It was not taken for the build.");
    slice why = SLICE_LITERAL("");
    if (c->version.len)
        why = arena_format(c->memory, ", as version %.*s %s", SLICE_ARGS(c->version),
                           own ? "does not fit" : "has no tag or commit");
    if (others.count > 0)
        return take_by_fit(c, others, true, edited, why);
    if (c->build.lacks_source || c->witnesses.count == 0) {
        c->build.how =
            slice_of(c->build.lacks_source ? "this clone lacks the source of older releases"
                                           : "the frames have no lines to tell it by");
        return false;
    }
    others = untagged_builds_that_fit(c);
    if (others.count > 0)
        return take_by_fit(c, others, false, edited, why);
    c->build.how =
        own || !c->version.len
            ? SLICE_LITERAL("no release fits the frames, nor does HEAD")
            : arena_format(c->memory, "no tag or commit has version %.*s, and none fits the frames",
                           SLICE_ARGS(c->version));
    if (c->h->git.is_shallow)
        add_note(c, "This is a shallow clone, which may lack the build; `git fetch --unshallow "
                    "--tags` brings it.");
    return false;
}

history_build history_find_build(history *h, const history_clues *clues,
                                 const history_stacks *stacks, slice_list *notes, arena *a)
{
    choice c = {h,          clues, witnesses_of(stacks, a), clues->version_name, .notes = notes,
                .memory = a};
    if (!c.version.len && clues->version_code >= 0)
        c.version = arena_format(a, "%lld", (long long)clues->version_code);
    if (!take_named(&c) &&
        !take_recorded(&c, clues->reported_commit, "report", "named by the report") &&
        !take_recorded(&c, clues->stored_commit, "store", "kept with the mapping"))
        take_by_version_or_fit(&c);
    return c.build;
}
