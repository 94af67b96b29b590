/* frame.c: locates a frame in the build, and follows it into the working tree. */
#include "history/follow/follow.h"

#include "source/statement.h"

#define LIKENESS_OF_MOVED 0.7
#define LIKENESS_OF_SPLIT 0.3
/* Short functions, and overrides of any length, read alike in classes that have nothing in common.
 */
enum { LINES_OF_TELLING_FUNCTION = 4 };

typedef struct {
    const built_place *built;
    const now_place *now;
} frame_places;

/* A member, and the file that has it. */
typedef struct {
    slice path;
    const source *src;
    const declaration *member;
} member_place;

/* NUMBER_UNKNOWN if the frame is not in its place in the build. */
static int32_t follow_start_line(const location *built)
{
    if (built->is_inlined_code)
        return built->named_line > 0 ? built->named_line : NUMBER_UNKNOWN;
    bool has_code =
        built->source && !token_range_is_empty(source_line_tokens(built->source, built->line));
    return built->located && has_code ? built->line : NUMBER_UNKNOWN;
}

/* A function that left its class for a new file keeps its name, and most of its lines. */
static member_place find_in_added_files(commit_files *build, const source *old_src,
                                        const declaration *old, arena *a)
{
    member_place found = {0};
    bool overrides =
        declaration_has_modifier(old, "override") || annotation_find(&old->annotations, "Override");
    if (old->kind != DECLARATION_FUNCTION || overrides ||
        old->last_line - old->head->line < LINES_OF_TELLING_FUNCTION)
        return found;
    slice_list paths = follow_added_files(build, old->name, a);
    LIST_FOR_EACH(const slice, path, &paths) {
        const source *src =
            follow_past_markers(old_src, checkout_source(build->owner->today, *path), a);
        LIST_FOR_EACH(const declaration *, d, &src->declarations) {
            if ((*d)->kind != old->kind || !slice_equals((*d)->name, old->name) ||
                member_likeness(old, *d, a) < LIKENESS_OF_MOVED)
                continue;
            if (found.member)
                return (member_place){0};
            found = (member_place){*path, src, *d};
        }
    }
    return found;
}

/* The lines of the file that have this code, unless it is trivial. */
static index_list lines_with(const source *src, uint64_t hash, arena *a)
{
    index_list found = {0};
    code_line_list lines = code_lines_of(src->tokens, a);
    LIST_FOR_EACH(const code_line, each, &lines)
        if (each->hash == hash && !each->is_trivial)
            LIST_PUSH(a, &found, (size_t)each->tokens.first->line);
    return found;
}

static bool has_line(const declaration *member, uint64_t hash, arena *a)
{
    code_line_list lines = code_lines_of(member->tokens, a);
    LIST_FOR_EACH(const code_line, each, &lines)
        if (each->hash == hash)
            return true;
    return false;
}

/* The new members, and those that have gained the line. */
static declaration_list possible_hosts(const member_place *later, const member_place *old,
                                       uint64_t hash, arena *a)
{
    declaration_list hosts = members_added(old->src, later->src, a);
    index_list copies = lines_with(later->src, hash, a);
    LIST_FOR_EACH(const size_t, line, &copies) {
        const declaration *host = member_at(later->src, (int32_t)*line);
        const declaration *was = host ? member_counterpart(later->src, host, old->src, a) : NULL;
        if (was && !has_line(was, hash, a))
            LIST_PUSH(a, &hosts, host);
    }
    return hosts;
}

static const declaration *most_alike_host(const member_place *later, const member_place *old,
                                          uint64_t hash, arena *a)
{
    const declaration *best = NULL;
    double most = LIKENESS_OF_SPLIT;
    declaration_list hosts = possible_hosts(later, old, hash, a);
    LIST_FOR_EACH(const declaration *, d, &hosts) {
        double likeness = member_likeness(old->member, *d, a);
        best = likeness > most ? *d : best;
        most = likeness > most ? likeness : most;
    }
    return best;
}

static bool calls_directly(const member_place *caller, const declaration *called)
{
    token_range body = caller->member->body;
    for (const token *t = body.first; t != body.end; t++)
        if (slice_equals(t->text, called->name) && token_is(t + 1, "(") &&
            count_lambdas_around(caller->src, t, caller->member) == 0)
            return true;
    return false;
}

/* Functions are split and merged. The statement is then where its one copy stands, or in the
 * function that has gained most of the old one's lines. */
static line_fate follow_elsewhere(line_fate fate, member_place *later, const member_place *old,
                                  int32_t line, arena *a)
{
    uint64_t hash = tokens_hash(source_line_tokens(old->src, line));
    index_list copies = lines_with(later->src, hash, a);
    size_t old_copies = lines_with(old->src, hash, a).count;
    bool is_unique = copies.count == 1 && old_copies == 1;
    const declaration *host = is_unique ? member_at(later->src, (int32_t)copies.items[0])
                                        : most_alike_host(later, old, hash, a);
    if (!host || host == later->member || host->kind == DECLARATION_CLASS)
        return fate;
    line_fate there = follow_line(old->src, old->member, line, later->src, host, a);
    if (there.state == NOW_GONE)
        return fate;
    /* What is now called from a lambda, or from elsewhere, may run on another thread. Of a line
     * that several functions got, no one copy is the statement. */
    double likeness = member_likeness(old->member, host, a);
    bool is_merged_overload =
        slice_equals(host->name, old->member->name) && likeness >= LIKENESS_OF_MOVED;
    if (!(later->member ? calls_directly(later, host) : is_unique || is_merged_overload) ||
        likeness < LIKENESS_OF_SPLIT || copies.count > old_copies)
        there = (line_fate){NOW_CHANGED, there.line};
    later->member = host;
    return there;
}

/* The frame's function may lie inside the member: an accessor, or an anonymous class's method. */
static const declaration *function_in(const member_place *later, int32_t line,
                                      const member_place *old, const declaration *function)
{
    if (!function || function == old->member)
        return function ? later->member : NULL;
    const declaration *found = NULL;
    size_t count = 0;
    LIST_FOR_EACH(const declaration *, each, &later->src->declarations) {
        const declaration *d = *each;
        if (d->kind != function->kind || !slice_equals(d->name, function->name) ||
            !token_range_holds(later->member->tokens, d->head) ||
            (line > 0 && (line < d->first_line || line > d->last_line)))
            continue;
        found = d;
        count++;
    }
    return line > 0 || count == 1 ? found : NULL;
}

static now_place follow_member(commit_files *build, const location *built, const member_place *old,
                               member_place later, arena *a)
{
    int32_t line = follow_start_line(built);
    if (later.src)
        later.member = member_counterpart(old->src, old->member, later.src, a);
    /* While its own file has the line, a function of that name in another is a copy. */
    uint64_t hash = tokens_hash(source_line_tokens(old->src, line));
    bool has_left = !later.member && (!later.src || lines_with(later.src, hash, a).count <
                                                        lines_with(old->src, hash, a).count);
    member_place moved = has_left ? find_in_added_files(build, old->src, old->member, a) : later;
    later = moved.member ? moved : later;

    line_fate fate = {NOW_GONE, NUMBER_UNKNOWN};
    bool is_equal =
        later.member && tokens_hash(old->member->tokens) == tokens_hash(later.member->tokens);
    if (later.member && built->is_inlined_code)
        fate = (line_fate){is_equal ? NOW_SAME : NOW_CHANGED, later.member->head->line};
    else if (later.member)
        fate = follow_line(old->src, old->member, line, later.src, later.member, a);
    if (fate.state == NOW_GONE && later.src && !built->is_inlined_code)
        fate = follow_elsewhere(fate, &later, old, line, a);

    now_place now = {fate.state, later.path,        fate.line, SIZE_MAX,
                     fate.line,  fate.is_rewrapped, is_equal,  fate.is_block_changed};
    if (!later.member)
        return now;
    const declaration *function =
        built->is_inlined_code
            ? later.member
            : function_in(&later, fate.state == NOW_GONE ? NUMBER_UNKNOWN : fate.line, old,
                          built->declaration);
    if (function)
        now.function_offset = function->head->start;
    if (fate.state == NOW_GONE)
        now.line = (function ? function : later.member)->head->line;
    return now;
}

/* False if nothing can be said, as of a file that is being edited and does not parse. */
static bool follow(now_place *out, commit_files *build, const location *built, arena *a)
{
    int32_t line = follow_start_line(built);
    if (!built->source || line == NUMBER_UNKNOWN)
        return false;
    member_place old = {built->path, built->source, member_at(built->source, line)};
    member_place later = {follow_file(build, built->path)};
    if (slice_is_known(later.path))
        later.src =
            follow_past_markers(old.src, checkout_source(build->owner->today, later.path), a);
    if (later.src && slice_equals(later.src->text, old.src->text)) {
        const declaration *function = built->is_inlined_code ? old.member : built->declaration;
        *out = (now_place){NOW_SAME, later.path, line, function ? function->head->start : SIZE_MAX,
                           .is_function_same = true};
        return true;
    }
    if (!old.member || (later.src && slice_is_known(later.src->problem)))
        return false;
    *out = follow_member(build, built, &old, later, a);
    return true;
}

static frame_places work_out(commit_files *build, location found, arena *a)
{
    history *h = build->owner;
    if ((!found.source && found.status != PLACE_AMBIGUOUS) ||
        (found.source && !slice_is_known(found.source->text)))
        return (frame_places){0};
    built_place *built = ARENA_NEW(&h->memory, built_place);
    *built = (built_place){found.status, found.path, found.line, found.is_inlined_code,
                           follow_start_line(&found)};
    now_place *now = ARENA_NEW(&h->memory, now_place);
    return (frame_places){built, follow(now, build, &found, a) ? now : NULL};
}

void history_follow(history *h, slice commit, frame *f)
{
    arena a = {0};
    dict_entry *entry = dict_put(&h->places, &h->memory, history_key(commit, f, &a), NULL);
    frame_places *places = entry->pointer;
    if (!places) {
        places = entry->pointer = ARENA_NEW(&h->memory, frame_places);
        *places =
            work_out(history_files(h, commit), locate_frame(history_tree(h, commit), f, &a), &a);
    }
    f->built = places->built;
    f->now = places->now;
    arena_release(&a);

    /* Whatever the line reads today, it is the frame's only if the statement has stayed on it. */
    bool has_line_today = f->line_is_in_place || f->status == PLACE_OTHER_FUNCTION ||
                          f->status == PLACE_NO_FUNCTION || f->status == PLACE_LAMBDA;
    if (!f->now || !has_line_today || (f->built->is_inlined_code && !f->line_is_in_place))
        return;
    if (f->now->state != NOW_SAME || f->now->line != f->line ||
        !slice_equals(f->now->path, f->path)) {
        f->status = PLACE_STALE;
        f->line_is_in_place = false;
    }
}

void history_follow_line(history *h, slice commit, frame *f)
{
    arena a = {0};
    commit_files *build = history_files(h, commit);
    const source *src = checkout_source(build->tree, f->path);
    location found = {PLACE_OK, true,          f->path,
                      f->line,  .source = src, .declaration = member_at(src, f->line)};
    frame_places places = work_out(build, found, &a);
    f->built = places.built;
    f->now = places.now;
    arena_release(&a);
}

location history_locate(history *h, slice commit, frame *f, arena *a)
{
    location found = locate_and_set(h->today, f, a);
    history_follow(h, commit, f);
    if (f->status == PLACE_STALE) {
        found.status = PLACE_STALE;
        found.located = false;
        found.reason = arena_format(a, "other code stands on line %d now", (int)f->line);
    }
    return found;
}
