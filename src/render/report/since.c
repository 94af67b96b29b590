/* since.c: the rows of the first screen that hold the report against the repository. */
#include "render/report/outline.h"

#include "base/utf8.h"
#include "classify/naming.h"

enum { MOST_COMMITS = 3, MOST_LOCK_SITES = 4, SHORT_HASH = 7, LONGEST_SUBJECT = 72 };

static outline_row *add_row(outline_row_list *rows, const char *label, slice text, arena *a)
{
    LIST_PUSH(a, rows, (outline_row){label, text});
    return &rows->items[rows->count - 1];
}

void outline_add_old_and_new(outline_row_list *rows, const report *r, arena *a)
{
    const report_excerpt *ran = &r->built_source;
    if (slice_is_known(ran->path))
        add_row(rows, "Ran",
                arena_format(a, "%s as it was in %.*s:", naming_frame(report_fix_site(r), a),
                             SLICE_ARGS(r->build.name)),
                a)
            ->source = ran;
    if (slice_is_known(r->now_source.path))
        add_row(rows, "Now", slice_of("this stands there:"), a)->source = &r->now_source;
}

static slice describe_commit(const history_change *c, arena *a)
{
    slice subject = utf8_head(c->subject, LONGEST_SUBJECT);
    return arena_format(a, "%.*s %.*s %.*s%s (%.*s)", SLICE_ARGS(slice_head(c->commit, SHORT_HASH)),
                        SLICE_ARGS(c->date), SLICE_ARGS(subject),
                        subject.len < c->subject.len ? "..." : "", SLICE_ARGS(c->author));
}

/* The likeliest fix, and the earliest others, since a fix tends to follow its report. */
static slice_list list_commits(const report *r, arena *a)
{
    const history_changes *changes = r->changed_by;
    const history_change *fix = report_likeliest_fix(r);
    slice_list items = {0};
    size_t others = 0;
    LIST_FOR_EACH(const history_change, c, &changes->commits)
        if (c == fix || ++others < MOST_COMMITS)
            LIST_PUSH(a, &items, describe_commit(c, a));
    if (items.count < changes->commits.count)
        LIST_PUSH(a, &items, arena_format(a, "and %zu more", changes->commits.count - items.count));
    if (changes->has_uncommitted && items.count > 0)
        LIST_PUSH(a, &items, slice_of("and edits that are not committed"));
    /* Else the report says already that it may be fixed. */
    if (r->build.oldest_alike.len && !r->built_source.lines.count && !r->also_changed)
        LIST_PUSH(a, &items,
                  arena_format(
                      a,
                      "the build may be as old as %.*s, and a fix before %.*s would not show here",
                      SLICE_ARGS(r->build.oldest_alike), SLICE_ARGS(r->build.name)));
    if (changes->is_partial)
        LIST_PUSH(a, &items, slice_of("commits may be missing here: the clone lacks some history"));
    return items;
}

static slice describe_change(const report *r, const frame *site, arena *a)
{
    const char *function = naming_frame(site, a), *build = arena_copy(a, r->build.name).ptr;
    const history_change *fix = report_likeliest_fix(r);
    const char *by = "edits that are not committed";
    if (fix)
        by = arena_format(a, "%.*s%s", SLICE_ARGS(slice_head(fix->commit, SHORT_HASH)),
                          fix->changes_line || r->changed_by->commits.count == 1 ? ""
                                                                                 : " and others")
                 .ptr;
    if (site->now->is_function_same)
        return arena_format(a, "%s has not changed since %s.", function, build);
    if (!fix && !r->changed_by->has_uncommitted)
        return arena_format(a, "%s is not as it was in %s%s.", function, build,
                            r->changed_by->is_partial
                                ? ", so this may be fixed"
                                : ", and no later commit changed it: this checkout may be older "
                                  "than that build, or another branch");
    if (!frame_has_changed(site))
        return arena_format(a, "The line is as it was in %s. Other code of %s was changed by %s.",
                            build, function, by);
    return arena_format(a, "%s was changed since %s by %s, so this may be fixed.", function, build,
                        by);
}

void outline_add_since(outline_row_list *rows, const report *r, arena *a)
{
    if (r->changed_by)
        add_row(rows, "Since", describe_change(r, report_fix_site(r), a), a)->items =
            list_commits(r, a);
    if (!r->also_changed)
        return;
    outline_row *row = add_row(
        rows, "Also",
        arena_format(a, "%s %s was changed by %.*s, and that may be the fix.",
                     report_is_lock_site(r, r->also_changed) ? "The code that holds that lock in"
                                                             : "The call that leads here from",
                     naming_frame(r->also_changed, a),
                     SLICE_ARGS(slice_head(r->also_changed_by->commit, SHORT_HASH))),
        a);
    LIST_PUSH(a, &row->items, describe_commit(r->also_changed_by, a));
}

static slice describe_lock_site(const frame *f, arena *a)
{
    const now_place *now = f->now;
    if (now && now->state == NOW_GONE)
        return arena_format(a, "%s, %s", naming_frame(f, a),
                            now->line > 0 ? "where that line has gone" : "which has gone");
    bool has_changed = now && (now->state == NOW_CHANGED || now->is_block_changed);
    return arena_format(a, "%s(%.*s)%s", naming_frame(f, a), SLICE_ARGS(outline_place(f, a)),
                        has_changed ? " changed" : "");
}

void outline_add_lock_sites(outline_row_list *rows, const report *r, arena *a)
{
    const frame_list *sites = &r->lock_sites;
    if (sites->count == 0)
        return;
    slice_list items = {0};
    for (size_t i = 0; i < size_min(sites->count, MOST_LOCK_SITES); i++)
        LIST_PUSH(a, &items, describe_lock_site(&sites->items[i], a));
    if (sites->count > MOST_LOCK_SITES)
        LIST_PUSH(a, &items, arena_format(a, "and %zu more", sites->count - MOST_LOCK_SITES));
    bool is_one = sites->count == 1, is_of_build = sites->items[0].built != NULL;
    add_row(rows, "Suspects",
            arena_format(a,
                         "%s in %.*s %s that lock%s:", is_one ? "one other place" : "other places",
                         SLICE_ARGS(is_of_build ? r->build.name : SLICE_LITERAL("the source")),
                         is_of_build ? "took"
                         : is_one    ? "takes"
                                     : "take",
                         is_one ? "" : "; the slowest-looking first"),
            a)
        ->items = items;
}

static const char *doubt_about(const history_build *build)
{
    if (build->lacks_source)
        return "; this clone lacks some of its source";
    if (!build->is_doubtful)
        return "";
    return strcmp(build->chosen_by, "fit") == 0 ? "; but they say too little to be sure"
                                                : "; the frames do not bear it out";
}

void outline_add_build(outline_row_list *rows, const report *r, arena *a)
{
    const history_build *build = &r->build;
    slice hash = slice_head(build->commit, SHORT_HASH);
    const frame *site = report_fix_site(r);
    slice name = build->tag.len
                     ? arena_format(a, "%.*s (%.*s)", SLICE_ARGS(build->tag), SLICE_ARGS(hash))
                     : hash;
    if (slice_is_known(hash))
        add_row(rows, "Build",
                arena_format(a, "%.*s, %.*s%s", SLICE_ARGS(name), SLICE_ARGS(build->how),
                             doubt_about(build)),
                a);
    else if (slice_is_known(build->how) && site && !site->minified)
        add_row(rows, "Build",
                arena_format(a, "unknown, so the lines are unconfirmed: %.*s.%s",
                             SLICE_ARGS(build->how),
                             build->lacks_source   ? ""
                             : r->dump.version.len ? " --rev names it."
                                                   : " --app-version or --rev names it."),
                a);
}
