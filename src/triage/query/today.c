/* today.c: follows each group's typical report from its build into the working tree. */
#include "triage/query/today.h"

#include "base/dict.h"
#include "text/number.h"
#include "triage/query/owners.h"

/* A fix may also be in a caller, which moves the work away or stops taking the lock. */
enum { MOST_CALLERS_TRIED = 4 };

/* A search may read every tag, so only a version's largest groups get one. */
enum { MOST_SEARCHES = 20 };

/* What earlier groups have shown of a version. */
typedef struct {
    slice commit; /* Its tag's, or the one that set it; unknown until one is found. */
    slice name;
    size_t searches;
} known_build;

typedef struct {
    triage_db *db;
    checkout *tree;
    history *history; /* NULL outside a repository. */
    const triage_versions *versions;
    known_build *builds; /* One for each of them. */
    arena *kept;
    arena work; /* For one group. */
    int64_t unconfirmed;
    slice why_unconfirmed; /* For the first. */
} inspection;

/* Without a line, or without a frame that was known to be the app's, the group's site may still be
 * in the checkout. */
static frame *site_frame(inspection *in, const triage_snapshot *snapshot, const triage_group *group)
{
    frame *reported = snapshot_frame_at(snapshot, snapshot->reported_at);
    if (reported)
        return reported;
    LIST_FOR_EACH(const snapshot_thread, thread, &snapshot->threads)
        LIST_FOR_EACH(frame, f, &thread->frames) {
            slice name = arena_format(&in->work, "%.*s.%.*s", SLICE_ARGS(f->class_name),
                                      SLICE_ARGS(f->method));
            if (f->origin != ORIGIN_PLATFORM && slice_equals(name, group->site))
                return f->origin == ORIGIN_APP || locate_frame(in->tree, f, &in->work).path.len
                           ? f
                           : NULL;
        }
    return NULL;
}

static history_build find_build(inspection *in, const triage_typical *typical, size_t version)
{
    known_build *known = &in->builds[version];
    if (!in->history)
        return (history_build){.how = SLICE_LITERAL("--root is in no git repository")};
    if (known->searches >= MOST_SEARCHES)
        return (history_build){known->commit, .name = known->name, .is_doubtful = true,
                               .how = SLICE_LITERAL("no tag or commit has its version")};
    history_stacks stacks = {0};
    LIST_FOR_EACH(const snapshot_thread, thread, &typical->snapshot.threads)
        LIST_PUSH(&in->work, &stacks,
                  (history_stack){&thread->frames,
                                  slice_is(thread->state, thread_state_name(THREAD_BLOCKED))});
    history_clues clues = {.reported_commit = typical->commit.len ? typical->commit : known->commit,
                           .version_name = in->versions->items[version].name,
                           .version_code = in->versions->items[version].code};
    slice_list notes = {0};
    history_build build = history_find_build(in->history, &clues, &stacks, &notes, &in->work);
    slice chosen_by = slice_of(build.chosen_by);
    known->searches += !slice_is(chosen_by, "report");
    if (slice_is(chosen_by, "version"))
        *known = (known_build){arena_copy(in->kept, build.commit), arena_copy(in->kept, build.name),
                               known->searches};
    if (slice_equals(build.commit, known->commit))
        build.name = known->name;
    return build;
}

static history_change copy_change(const history_change *change, arena *a)
{
    return (history_change){arena_copy(a, change->commit), arena_copy(a, change->date),
                            arena_copy(a, change->author), arena_copy(a, change->subject),
                            change->changes_line};
}

/* At the site, any change to the function counts. Elsewhere, only one to the line. */
static void add_changes(triage_today *today, inspection *in, slice commit, const frame *f,
                        bool is_site)
{
    if (!f->now || (is_site ? f->now->is_function_same : !frame_has_changed(f)))
        return;
    const history_changes *changes = history_changes_of(in->history, commit, f);
    today->has_changed |= frame_has_changed(f) || changes->has_uncommitted;
    LIST_FOR_EACH(const history_change, change, &changes->commits) {
        bool is_listed = false;
        LIST_FOR_EACH(history_change, listed, &today->changed_by)
            if (slice_equals(listed->commit, change->commit)) {
                is_listed = true;
                listed->changes_line |= change->changes_line;
            }
        if (is_listed || (!is_site && !change->changes_line))
            continue;
        LIST_PUSH(in->kept, &today->changed_by, copy_change(change, in->kept));
        /* Dates are days, so the history's own order must stay within one. */
        history_change *at = &today->changed_by.items[today->changed_by.count - 1];
        for (history_change added = *at;
             at > today->changed_by.items && slice_compare(at[-1].date, added.date) > 0; at--) {
            at[0] = at[-1];
            at[-1] = added;
        }
    }
}

static void find_changes(triage_today *today, inspection *in, slice commit,
                         const triage_snapshot *snapshot, const frame *site)
{
    const frame *fix_at = snapshot_frame_at(snapshot, snapshot->fix_at);
    LIST_FOR_EACH(const snapshot_thread, thread, &snapshot->threads) {
        size_t tried = 0;
        LIST_FOR_EACH(frame, f, &thread->frames) {
            bool is_site = f == site || f == fix_at;
            if (f->origin == ORIGIN_PLATFORM || f->kind != FRAME_JAVA ||
                (!is_site && tried >= MOST_CALLERS_TRIED))
                continue;
            if (!f->now)
                history_locate(in->history, commit, f, &in->work);
            tried += !is_site && f->now;
            add_changes(today, in, commit, f, is_site);
        }
    }
    const history_change *likeliest = NULL;
    LIST_FOR_EACH(const history_change, change, &today->changed_by)
        if (!likeliest || change->changes_line > likeliest->changes_line)
            likeliest = change;
    today->likeliest_fix = likeliest ? likeliest->commit : SLICE_UNKNOWN;
    today->has_changed |= likeliest != NULL;
}

static void check_snapshot(triage_today *today, inspection *in, const triage_typical *typical,
                           const triage_group *group)
{
    frame *site = site_frame(in, &typical->snapshot, group);
    if (!site || site->kind != FRAME_JAVA)
        return;
    history_build build =
        find_build(in, typical, group->versions.items[group->versions.count - 1].version);
    if (build.commit.len)
        history_locate(in->history, build.commit, site, &in->work);
    else
        locate_and_set(in->tree, site, &in->work);
    source_link link = frame_link(site);
    *today = (triage_today){arena_copy(in->kept, link.path), link.line};
    if (site->now && !build.is_doubtful) {
        today->state = now_state_name(site->now->state);
        today->build = arena_copy(in->kept, build.name);
        find_changes(today, in, build.commit, &typical->snapshot, site);
    } else if (link.path.len && in->unconfirmed++ == 0) {
        in->why_unconfirmed =
            build.commit.len
                ? arena_format(in->kept, "the frames do not bear out %.*s", SLICE_ARGS(build.name))
                : arena_copy(in->kept, build.how);
    }
}

static bool check_groups(triage_summary *summary, inspection *in, const triage_summary *whole,
                         thaw_error *err)
{
    in->versions = &whole->versions;
    in->builds = ARENA_ARRAY(in->kept, known_build, whole->versions.count);
    dict wanted = {0};
    LIST_FOR_EACH(triage_group, group, &summary->groups)
        dict_put(&wanted, in->kept, group->fingerprint, NULL)->pointer = &group->today;
    LIST_FOR_EACH(const triage_group, group, &whole->groups) {
        const dict_entry *today = dict_find(&wanted, group->fingerprint);
        triage_typical typical;
        if (!today)
            continue;
        arena_reset(&in->work);
        if (!triage_load_typical(&typical, in->db, group->typical_event, &in->work, err))
            return false;
        check_snapshot(today->pointer, in, &typical, group);
    }
    return true;
}

bool triage_check_today(triage_answer *answer, triage_db *db, const triage_question *question,
                        arena *a, thaw_error *err)
{
    inspection in = {db, .kept = a};
    code_owners owners;
    slice owner = question->choice.owner;
    /* A commit is no fix if a newer build has it and still freezes, whatever the filter lets
     * through. */
    const triage_filter *filter = &question->filter;
    bool hides_builds = filter->version.len || filter->since.known || filter->until.known;
    triage_summary whole = answer->summary;
    bool ok = checkout_open(&in.tree, question->root, err) &&
              owners_load(&owners, question->root, &answer->notes, a, err) &&
              (!slice_is_known(owner) || owners_check(&owners, owner, err)) &&
              (!hides_builds ||
               triage_summarize(&whole, db, &(triage_filter){filter->package, .leaves_only = true},
                                a, err));
    in.history = ok ? history_open(in.tree) : NULL;
    ok = ok && check_groups(&answer->summary, &in, &whole, err);
    LIST_FOR_EACH(triage_group, group, &answer->summary.groups)
        if (ok && group->today.path.len)
            group->today.owners = owners_of(&owners, group->today.path, a);
    if (in.unconfirmed)
        LIST_PUSH(a, &answer->notes,
                  arena_format(a, "the line is unconfirmed in %s: %.*s",
                               number_counted(a, in.unconfirmed, "group").ptr,
                               SLICE_ARGS(in.why_unconfirmed)));
    answer->summary.has_checkout = ok;
    history_close(in.history);
    checkout_close(in.tree);
    arena_release(&in.work);
    return ok;
}
