/* build.c: asks the repository which commit was built, and what became of the frames' lines. */
#include "locate/locks.h"
#include "report/stages.h"

enum { MOST_LOCK_SITES = 50 };

/* "4.2 (87)", "87" or "4.2" */
static void assume_version(anr_dump *dump, slice text)
{
    slice name = slice_trim(text), code = name, before, inside;
    if (slice_cut_last(name, '(', &before, &inside) && slice_take_suffix(&inside, ")"))
        code = inside;
    int64_t number;
    bool has_code = slice_to_int(code, &number) && number >= 0;
    dump->version = name;
    dump->version_code = has_code ? number : NUMBER_UNKNOWN;
    if (has_code)
        name = code.ptr == name.ptr ? SLICE_UNKNOWN : slice_trim(before);
    dump->version_name = name.len ? name : SLICE_UNKNOWN;
}

void report_assume_version(report *r, const char *version, arena *a)
{
    anr_dump given = r->dump;
    if (!version)
        return;
    assume_version(&given, slice_of(version));
    if (!r->dump.version.len)
        r->dump = given;
    else if ((given.version_name.len && !slice_equals(given.version_name, r->dump.version_name)) ||
             (given.version_code >= 0 && given.version_code != r->dump.version_code))
        report_add_note(r,
                        arena_format(a,
                                     "--app-version was not used: the report states version %.*s.",
                                     SLICE_ARGS(r->dump.version)),
                        a);
}

static bool may_be_in_build(const frame *f)
{
    return f->kind == FRAME_JAVA && f->origin != ORIGIN_PLATFORM;
}

void report_follow_frames(report *r, resolver *with, arena *a)
{
    if (!with->history) {
        if (with->options.rev)
            report_add_note(r,
                            SLICE_LITERAL("--rev was not used: it needs git, and a --root that is "
                                          "in a git repository."),
                            a);
        return;
    }
    history_stacks stacks = {0};
    LIST_FOR_EACH(const anr_thread, thread, &r->dump.threads)
        LIST_PUSH(a, &stacks, (history_stack){&thread->frames, thread->state == THREAD_BLOCKED});
    history_clues clues = {with->named_commit, r->dump.commit, r->mapping.commit,
                           r->dump.version_name, r->dump.version_code};
    slice_list notes = {0};
    r->build = history_find_build(with->history, &clues, &stacks, &notes, a);
    LIST_FOR_EACH(const slice, note, &notes)
        report_add_note(r, *note, a);
    if (!slice_is_known(r->build.commit))
        return;
    LIST_FOR_EACH(anr_thread, thread, &r->dump.threads)
        LIST_FOR_EACH(frame, f, &thread->frames)
            if (may_be_in_build(f))
                history_follow(with->history, r->build.commit, f);
}

/* The lock that a thread waits for, as the outermost wrapper's caller names it. */
static bool find_wanted_lock(source_lock *out, checkout *tree, const frame_list *frames,
                             const frame *via, arena *a)
{
    bool is_found = false;
    for (const frame *f = via; f < frames->items + frames->count && may_be_in_build(f); f++) {
        source_lock lock;
        location place = locate_frame(tree, f, a);
        if (!lock_taken_at(&lock, &place) ||
            (f != via && !slice_equals(lock.method, f[-1].method))) {
            if (f != via)
                break;
            continue;
        }
        *out = lock;
        is_found = true;
    }
    return is_found;
}

static const anr_thread *waiter_without_holder(const report *r, const frame **via)
{
    const anr_finding *verdict = &r->diagnosis.findings.items[0];
    const anr_chain *chain = verdict->chain;
    size_t waiter = verdict->thread;
    if (verdict->cause != CAUSE_LOCK_CONTENTION ||
        (chain && !chain->holder_missing && !chain->inferred))
        return NULL;
    if (chain)
        waiter = chain->threads.items[chain->holder_missing ? chain->threads.count - 1 : 0];
    *via = waiter == ANR_NO_THREAD ? NULL : r->diagnosis.activities[waiter].via;
    return *via ? &r->dump.threads.items[waiter] : NULL;
}

/* It was the build's code that held the lock, so the sites are found there, and followed. */
void report_find_lock_sites(report *r, resolver *with, arena *a)
{
    const frame *via = NULL;
    const anr_thread *waiter = waiter_without_holder(r, &via);
    if (!waiter)
        return;
    checkout *tree = via->built ? history_tree(with->history, r->build.commit) : with->tree;
    source_lock lock;
    if (!find_wanted_lock(&lock, tree, &waiter->frames, via, a))
        return;
    slice key = arena_format(a, "%p", (const void *)lock.taken_at);
    dict_entry *known = dict_put(&with->lock_sites, &with->memory, key, NULL);
    if (!known->pointer) {
        frame_list *sites = known->pointer = ARENA_NEW(&with->memory, frame_list);
        *sites = lock_find_sites(&lock, tree, with->tree, &with->memory);
        sites->count = size_min(sites->count, MOST_LOCK_SITES);
        LIST_FOR_EACH(frame, site, sites) {
            site->line_is_in_place = !via->built;
            if (via->built)
                history_follow_line(with->history, r->build.commit, site);
        }
    }
    r->lock_sites = *(const frame_list *)known->pointer;
}

static const history_change *change_of_line(const history_changes *changes, bool with_block)
{
    LIST_FOR_EACH(const history_change, change, &changes->commits)
        if (with_block ? change->changes_block : change->changes_line)
            return change;
    return NULL;
}

const history_change *report_likeliest_fix(const report *r)
{
    if (!r->changed_by || r->changed_by->commits.count == 0)
        return NULL;
    const history_change *change = change_of_line(r->changed_by, false);
    return change ? change : &r->changed_by->commits.items[0];
}

bool report_is_lock_site(const report *r, const frame *f)
{
    LIST_FOR_EACH(const frame, site, &r->lock_sites)
        if (site == f)
            return true;
    return false;
}

/* A freeze also ends when the lock's holder is fixed, or a caller moves to another thread. */
static const frame *find_also_changed(const report *r, const frame *site)
{
    enum { MOST_TRIED = 3 };
    for (size_t i = 0; i < size_min(r->lock_sites.count, MOST_TRIED); i++) {
        const frame *f = &r->lock_sites.items[i];
        if (frame_has_changed(f) || (f->now && f->now->is_block_changed))
            return f;
    }
    LIST_FOR_EACH(const anr_thread, thread, &r->dump.threads) {
        size_t callers = 0;
        bool is_past_site = false;
        LIST_FOR_EACH(const frame, f, &thread->frames) {
            if (is_past_site && f->now && callers++ < MOST_TRIED &&
                (frame_has_changed(site) ? f->now->state == NOW_GONE : frame_has_changed(f)))
                return f;
            is_past_site |= f == site;
        }
    }
    return NULL;
}

void report_find_changes(report *r, resolver *with)
{
    const frame *site = report_fix_site(r);
    if (!site || !site->now)
        return;
    r->changed_by = history_changes_of(with->history, r->build.commit, site);
    const frame *other = find_also_changed(r, site);
    if (!other)
        return;
    const history_change *own = change_of_line(r->changed_by, false);
    const history_change *change = change_of_line(
        history_changes_of(with->history, r->build.commit, other), report_is_lock_site(r, other));
    if (change && (!own || slice_compare(change->date, own->date) < 0)) {
        r->also_changed = other;
        r->also_changed_by = change;
    }
}
