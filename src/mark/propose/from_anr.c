/* from_anr.c: the planner that goes by a freeze's stacks. */
#include "mark/check/check.h"
#include "mark/check/naming.h"
#include "mark/project/app.h"
#include "mark/propose/shifted_lines.h"

typedef struct {
    const frame *at;
    const anr_thread *thread;
    size_t group;    /* The main thread and its lock chain, or the threads at work. */
    size_t distance; /* From the cause, counted in the app's own frames. */
    size_t order;    /* As it was added. */
} ranked_frame;
typedef LIST_OF(ranked_frame) ranked_frame_list;

enum { GROUP_CHAIN, GROUP_AT_WORK };

static bool is_own(const frame *f)
{
    return f->kind == FRAME_JAVA && f->origin == ORIGIN_APP && !f->minified;
}

static bool is_wanted(const report *r, const anr_lock *held)
{
    LIST_FOR_EACH(const anr_thread, thread, &r->dump.threads) {
        const anr_lock *wanted = anr_thread_wanted_lock(thread);
        if (wanted && wanted->address.len > 0 && slice_equals(wanted->address, held->address))
            return true;
    }
    return false;
}

/* The frame that took the lock which another thread waits for; NUMBER_UNKNOWN if none did. */
static int32_t contended_frame(const report *r, const anr_thread *thread)
{
    LIST_FOR_EACH(const anr_lock, lock, &thread->locks)
        if (lock->relation == LOCK_LOCKED && is_wanted(r, lock))
            return lock->frame_index;
    return NUMBER_UNKNOWN;
}

static void add_thread(ranked_frame_list *frames, const report *r, size_t index, size_t group,
                       arena *a)
{
    const anr_thread *thread = &r->dump.threads.items[index];
    int32_t lock_taker = group == GROUP_CHAIN ? contended_frame(r, thread) : NUMBER_UNKNOWN;
    size_t distance = 0;
    for (size_t i = 0; i < thread->frames.count; i++) {
        const frame *f = &thread->frames.items[i];
        if (!is_own(f))
            continue;
        /* However deep the work goes, the function that holds the lock times the whole wait. */
        bool took_lock = (int32_t)i == lock_taker;
        ranked_frame ranked = {f, thread, group, took_lock ? 0 : distance++, frames->count};
        LIST_PUSH(a, frames, ranked);
    }
}

static void add_once(ranked_frame_list *frames, const report *r, size_t index, size_t group,
                     bool *added, arena *a)
{
    if (index == ANR_NO_THREAD || added[index])
        return;
    added[index] = true;
    add_thread(frames, r, index, group, a);
}

/* The app's own frames on the threads that matter: each thread's together, innermost first. */
static void ranking_add_report(ranked_frame_list *frames, const report *r, arena *a)
{
    size_t count = r->dump.threads.count;
    bool *added = ARENA_ARRAY(a, bool, count + 1);
    add_once(frames, r, r->diagnosis.findings.items[0].thread, GROUP_CHAIN, added, a);
    const anr_thread *main_thread = anr_main_thread(&r->dump);
    if (main_thread)
        add_once(frames, r, (size_t)(main_thread - r->dump.threads.items), GROUP_CHAIN, added, a);
    LIST_FOR_EACH(const anr_chain, chain, &r->diagnosis.chains)
        for (size_t i = chain->threads.count; chain->blocks_main && i > 0; i--)
            add_once(frames, r, chain->threads.items[i - 1], GROUP_CHAIN, added, a);
    for (size_t i = 0; i < count; i++)
        if (!r->diagnosis.idle[i])
            add_once(frames, r, i, GROUP_AT_WORK, added, a);
}

/* The threads of a lock chain take turns, so that a cap keeps both ends of the wait. */
static int ranking_compare(const ranked_frame *a, const ranked_frame *b)
{
    int order = COMPARE(a->group, b->group);
    order = order ? order : COMPARE(a->distance, b->distance);
    return order ? order : COMPARE(a->order, b->order);
}

typedef struct {
    ranked_frame rank;
    shifted_frame shifted;
    location place;
    slice allowed_caller;
} candidate;
typedef LIST_OF(candidate) candidate_list;

static const char build_advice[] = "Name the commit that was built with --rev, or check it out.";

static const struct {
    const char *why;     /* NULL to take the locator's. */
    const char *instead; /* NULL where that says it. */
} place_texts[] = {
    [PLACE_LAMBDA] =
        {"The frame is a lambda, which often runs long after the function that made it",
         "Mark inside the lambda by hand."},
    [PLACE_SUSPEND] = {"It may suspend and resume on another thread, and a section belongs to one",
                       "Mark a stretch with no suspension point by hand."},
    [PLACE_GENERATED] = {NULL, "Mark the function that it leads to."},
    [PLACE_OTHER_FUNCTION] = {NULL,
                              "A pair there would carry one function's name and time another. "
                              "Name the commit that was built with --rev, or mark it by hand."},
    [PLACE_NO_FUNCTION] = {NULL, build_advice},
    [PLACE_NO_LINE] = {NULL, "Mark it by hand, and keep LineNumberTable in release builds."},
    [PLACE_NO_FILE] = {NULL, "If it is the app's own, point --root at the checkout that has it."},
    [PLACE_AMBIGUOUS] = {NULL, NULL},
};

static bool has_frame_in_checkout(const report *r)
{
    LIST_FOR_EACH(const anr_thread, thread, &r->dump.threads)
        LIST_FOR_EACH(const frame, f, &thread->frames)
            if (slice_is_known(f->path) || f->now)
                return true;
    return false;
}

/* A bugreport holds other apps' ANRs too. Gives the first report that is used. */
static const report *rank_reports(planner *p, ranked_frame_list *frames, const report *reports,
                                  size_t count)
{
    const report *first = NULL;
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        if (!has_frame_in_checkout(&reports[i]))
            continue;
        first = used++ ? first : &reports[i];
        ranking_add_report(frames, &reports[i], p->a);
    }
    if (!first)
        ranking_add_report(frames, reports, p->a);
    if (count > 1 && first)
        planner_note(p,
                     "The input holds %zu ANRs; the plan is for the %zu with frames in this "
                     "checkout.",
                     count, used);
    return first ? first : reports;
}

/* A frame that was followed from its build is where its function stands today. For the others,
 * whether the build had the markers is one fact, so they vote on it. */
static candidate_list locate_all(planner *p, const ranked_frame_list *frames)
{
    candidate_list all = {0};
    ptrdiff_t votes_for_marked = 0;
    LIST_FOR_EACH(const ranked_frame, rank, frames) {
        candidate c = {.rank = *rank};
        if (!rank->at->now)
            c.shifted = shifted_frame_of(p, rank->at);
        votes_for_marked += c.shifted.as_it_is.located - c.shifted.before_marking.located;
        LIST_PUSH(p->a, &all, c);
    }
    LIST_FOR_EACH(candidate, c, &all)
        c->place = c->rank.at->now
                       ? locate_now(p->tree, c->rank.at, p->a)
                       : shifted_frame_choose(p, &c->shifted, c->rank.at, votes_for_marked > 0);
    return all;
}

static bool is_in_named_function(const location *place)
{
    return (place->status == PLACE_OK || place->status == PLACE_SUSPEND) && place->declaration;
}

static slice symbol_of(planner *p, const candidate *c)
{
    const location *place = &c->place;
    if (is_in_named_function(place) || (place->status == PLACE_LAMBDA && place->declaration))
        return naming_symbol(place->path, place->declaration, p->a);
    return arena_format(p->a, "%.*s.%.*s", SLICE_ARGS(frame_simple_class(c->rank.at)),
                        SLICE_ARGS(c->rank.at->method));
}

static int32_t line_of(const location *place)
{
    bool is_lambda = place->status == PLACE_LAMBDA && place->declaration &&
                     place->declaration->kind == DECLARATION_LAMBDA;
    return is_in_named_function(place) || is_lambda ? place->declaration->head->line : place->line;
}

/* The candidates are still in the order of their stacks. */
static void find_allowed_callers(planner *p, candidate_list *all)
{
    slice caller = SLICE_UNKNOWN;
    for (size_t i = all->count; i-- > 0 && p->options->allowed.count > 0;) {
        candidate *c = &all->items[i];
        if (i + 1 < all->count && c[1].rank.thread != c->rank.thread)
            caller = SLICE_UNKNOWN;
        c->allowed_caller = caller;
        if (c->place.located && guard_allows(&p->options->allowed, c->place.path))
            caller = arena_format(p->a, "%.*s at %.*s:%d", SLICE_ARGS(symbol_of(p, c)),
                                  SLICE_ARGS(c->place.path), line_of(&c->place));
    }
}

static bool is_synthetic(const location *place)
{
    return place->status == PLACE_GENERATED || (place->status == PLACE_LAMBDA && !place->source);
}

/* What the compiler made has nothing to mark, and is the first to go under the cap. */
static int compare_candidates(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    int order = COMPARE(is_synthetic(&a->place), is_synthetic(&b->place));
    return order ? order : ranking_compare(&a->rank, &b->rank);
}

static bool is_new(dict *seen, planner *p, const candidate *c)
{
    const location *place = &c->place;
    slice key = is_in_named_function(place)
                    ? arena_format(p->a, "%p", (const void *)place->declaration)
                    : arena_format(p->a, "%d %d %.*s %.*s", (int)place->status, line_of(place),
                                   SLICE_ARGS(place->path), SLICE_ARGS(symbol_of(p, c)));
    bool added = false;
    dict_put(seen, p->a, key, &added);
    return added;
}

/* A reason may also start with a name from the source, whose case must stay. */
static const char *as_sentence(slice phrase, arena *a)
{
    static const char *const openers[] = {"a", "an", "it", "its", "line", "no", "the"};
    if (!slice_is_one_of(slice_before(phrase, ' '), openers, COUNT_OF(openers)))
        return arena_copy(a, phrase).ptr;
    return arena_format(a, "%c%.*s", phrase.ptr[0] - 'a' + 'A', SLICE_ARGS(slice_skip(phrase, 1)))
        .ptr;
}

static void refuse_place(planner *p, site *s, const location *place, bool is_followed)
{
    const char *instead = place_texts[place->status].instead;
    slice why = slice_of(place_texts[place->status].why);
    if (!slice_is_known(why))
        why = place->reason;
    if (place->is_inlined_code)
        instead = "Mark it by hand, or mark the frames next to it.";
    if (is_followed && (place->status == PLACE_NO_FUNCTION || place->status == PLACE_NO_FILE))
        instead = "Mark what does its work now by hand.";
    site_refuse(p, s, REFUSAL_PLACE, instead, "%s.", as_sentence(why, p->a));
}

static void propose(planner *p, const candidate *c)
{
    const location *place = &c->place;
    site *s = is_in_named_function(place)
                  ? planner_add_function(p, SITE_ANR_FRAME, place->path, place->declaration)
                  : planner_add(p, SITE_ANR_FRAME, place->path, line_of(place), symbol_of(p, c));
    s->proposal.place = place->status;
    s->proposal.thread = c->rank.thread->name;
    const now_place *now = c->rank.at->now;
    s->frame_line = now && now->state == NOW_GONE ? 0 : place->line;
    s->allowed_caller = c->allowed_caller;
    if (place->status != PLACE_OK)
        refuse_place(p, s, place, now);
}

/* The report was judged with its lines as they are, which markers may have moved since. */
static void note_other_build(planner *p, const report *r, const candidate_list *all)
{
    LIST_FOR_EACH(const candidate, c, all)
        if (c->place.located && !c->shifted.as_it_is.located)
            return;
    slice package = slice_is_known(r->dump.package) ? r->dump.package : SLICE_LITERAL("the app");
    slice version = r->dump.version;
    planner_note(p,
                 "This checkout is not the report's build, %.*s %.*s: most of its frames land "
                 "nowhere. Name that build's commit with --rev, or check it out.",
                 SLICE_ARGS(package),
                 SLICE_ARGS(version.len ? version : SLICE_LITERAL("of unknown version")));
}

static void note_followed(planner *p, const report *r, const candidate_list *all)
{
    bool has_moved = false;
    LIST_FOR_EACH(const candidate, c, all) {
        const frame *f = c->rank.at;
        has_moved |= f->now && (!f->now->is_function_same || f->now->line != f->line ||
                                !slice_equals(f->now->path, f->built->path));
    }
    if (has_moved)
        planner_note(
            p, "The report is from %.*s (%.*s). Each site is its function as it stands today.%s",
            SLICE_ARGS(r->build.name), SLICE_ARGS(r->build.how),
            r->build.is_doubtful ? " That build is in doubt, so check the sites." : "");
    const frame *fix = report_fix_site(r);
    if (fix && frame_has_changed(fix))
        planner_note(p, "The line that froze has changed since then, so the freeze may be fixed. "
                        "`thaw anr` shows the commits.");
}

static void add_notes(planner *p, const report *r, const candidate_list *all)
{
    if (r->mapping.status == MAPPING_MISMATCH)
        planner_note(p, "The frames are minified, and the mapping is another build's. Pass the "
                        "mapping.txt of the report's build with --mapping.");
    else if (r->stays_minified)
        planner_note(p, "The frames are minified and there is no mapping to name them back. Pass "
                        "the build's mapping.txt with --mapping.");
    else if (all->count == 0)
        planner_note(p, "No frame of the app's own code is on the threads that matter. `thaw mark` "
                        "without --from-anr marks the app's entry points.");
    else if (r->is_other_build)
        note_other_build(p, r, all);
    else
        note_followed(p, r, all);
    if (r->mapping.status == MAPPING_APPLIED)
        LIST_FOR_EACH(const slice, note, &r->mapping.notes)
            LIST_PUSH(p->a, &p->plan.notes, *note);

    LIST_FOR_EACH(const candidate, c, all) {
        if (c->rank.at->alternatives.count > 0) {
            planner_note(p, "The mapping allows several candidates for some frames; the plan takes "
                            "the first. `thaw anr` shows the others.");
            break;
        }
    }
}

bool mark_plan_from_anr(mark_plan *out, resolver *with, slice input_name,
                        const anr_dump_list *dumps, const mark_options *options, arena *a,
                        thaw_error *err)
{
    report *reports = ARENA_ARRAY(a, report, dumps->count);
    for (size_t i = 0; i < dumps->count; i++)
        if (!report_resolve(&reports[i], with, input_name, &dumps->items[i], a, err))
            return false;

    planner p = {.tree = resolver_checkout(with), .options = options, .a = a};
    ranked_frame_list frames = {0};
    const report *first = rank_reports(&p, &frames, reports, dumps->count);
    candidate_list all = locate_all(&p, &frames);
    find_allowed_callers(&p, &all);
    add_notes(&p, first, &all);

    LIST_SORT(&all, compare_candidates);
    dict seen = {0};
    LIST_FOR_EACH(const candidate, c, &all)
        if (is_new(&seen, &p, c))
            propose(&p, c);
    if (options->is_for_edit)
        p.plan.record_command =
            app_record_command(&p, NULL, first->dump.package, first->dump.process);
    *out = planner_finish(&p, options->limit);
    return true;
}
