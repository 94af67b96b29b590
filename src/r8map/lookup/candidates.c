/* candidates.c: from the line ranges that hold a frame to original classes, methods, files and
 * lines. */
#include "r8map/lookup/candidates.h"

#include "r8map/lookup/line_ranges.h"

typedef struct {
    r8_answer *out;
    r8map *map;
    const r8_question *question;
    r8_context *context;
    arena *memory;
    thaw_error *err;
    r8_class *owner; /* NULL if the class is not in the mapping. */
    const r8_members *members;
    size_t frame_count;
    bool failed;
} lookup;

static slice infer_file(slice class_name, slice file_in_trace, arena *a)
{
    if (slice_is(file_in_trace, "Native Method"))
        return file_in_trace;

    slice stem = slice_before(slice_after_last(class_name, '.'), '$');
    slice extension = SLICE_LITERAL("");
    slice_cut_last(slice_after_last(file_in_trace, '/'), '.', NULL, &extension);

    bool is_kotlin = slice_is(extension, "kt");
    if ((is_kotlin || extension.len == 0) && slice_take_suffix(&stem, "Kt"))
        is_kotlin = true;

    slice suffix = is_kotlin ? SLICE_LITERAL(".kt") : SLICE_LITERAL(".java");
    char *name = ARENA_ARRAY(a, char, stem.len + suffix.len + 1);
    memcpy(name, stem.ptr, stem.len);
    memcpy(name + stem.len, suffix.ptr, suffix.len);
    return (slice){name, stem.len + suffix.len};
}

/* A class has `members` exactly if the trace names it. */
static bool is_visible(const lookup *q, const r8_source_file *file)
{
    r8_class *owner = NULL;
    thaw_error ignored;

    if (file->visibility == R8_SEEN_ALWAYS)
        return true;

    bool is_named =
        !q->question->skims_like_r8 ||
        (r8_find_class(q->map, file->owner, &owner, &ignored) && owner && owner->members);
    return is_named == (file->visibility == R8_SEEN_IF_NAMED);
}

static void set_file(const lookup *q, r8_place *place, const r8_source_file *file, bool may_infer)
{
    place->file = q->question->file;
    if (!slice_is_known(place->file))
        return;
    if (file && is_visible(q, file))
        place->file = file->name;
    else if (may_infer)
        place->file = infer_file(place->class_name, place->file, q->memory);
}

static r8_place *add_candidate(lookup *q, size_t count, bool is_outline)
{
    r8_place *frames = ARENA_ARRAY(q->memory, r8_place, count);
    r8_candidate candidate = {frames, count, q->out->candidates.count, is_outline};

    LIST_PUSH(q->memory, &q->out->candidates, candidate);
    q->frame_count += count;
    return frames;
}

/* The only candidate, with at most its class renamed. */
static r8_place *add_bare_class(lookup *q, int32_t line)
{
    r8_place *place = add_candidate(q, 1, false);

    place->class_name = q->owner ? q->owner->original : q->question->class_name;
    place->line = line;
    return place;
}

static bool answer_without_member(lookup *q, int32_t line, bool may_infer_file)
{
    r8_place *place = add_bare_class(q, line);
    const r8_source_file *file = NULL;

    if (!r8_find_source_file(q->map, place->class_name, &file, q->err))
        return false;
    set_file(q, place, file, may_infer_file);
    return true;
}

static void set_member(lookup *q, r8_place *place, r8_offset signature)
{
    const r8_source_file *file = q->owner->file;

    place->member = r8_signature_at(q->members, signature);
    place->class_name = r8_signature_holder(place->member);
    if (!slice_is_known(place->class_name))
        place->class_name = q->owner->original;
    else if (!r8_find_source_file(q->map, place->class_name, &file, q->err))
        q->failed = true;
    set_file(q, place, file, true);
}

static int64_t span(r8_range range)
{
    return (int64_t)range.last - range.first + 1;
}

/* As in "1:1:void f():10:14": one minified line stands for any of several original ones. */
static bool is_spread(const r8_entry *entry)
{
    return entry->has_original && span(entry->original) > 1 &&
           (!entry->has_minified || span(entry->minified) != span(entry->original));
}

static bool is_ambiguous(const r8_line_ranges *ranges)
{
    const r8_line_range *first = &ranges->stacks.items[0];

    for (size_t i = 0; i < first->count; i++)
        if (is_spread(&first->entries[i]))
            return true;
    return ranges->stacks.count > 1;
}

/* False where the entry says nothing of this position. */
static bool map_line(const r8_entry *entry, int32_t position, bool ambiguous, int32_t *line)
{
    if (entry->has_original && span(entry->original) == 1) {
        *line = entry->original.first;
        return true;
    }
    if (!ambiguous && (!entry->has_minified || position == -1)) {
        *line = entry->has_original ? entry->original.first : entry->minified.first;
        return *line > 0;
    }
    if (!entry->has_minified || position < entry->minified.first || position > entry->minified.last)
        return false;
    *line = entry->has_original
                ? (int32_t)((int64_t)entry->original.first + position - entry->minified.first)
                : position;
    return true;
}

static void set_line(const lookup *q, r8_place *place, bool is_mapped, int32_t line)
{
    place->line_is_mapped = is_mapped && q->question->has_line;
    place->line = place->line_is_mapped ? line : q->question->line;
}

static size_t inner_frames_to_drop(const lookup *q, const r8_line_range *range)
{
    slice thrown = q->context->thrown;
    int64_t count = 0;

    for (size_t i = 0; i < range->count; i++) {
        const r8_rewrite *rewrite =
            r8_members_at(q->members, r8_notes_of(q->members, &range->entries[i]).rewrite);

        if (rewrite && (rewrite->length == 0 ||
                        slice_equals((slice){rewrite->thrown, rewrite->length}, thrown)))
            count += rewrite->inner_frames;
    }
    if (count <= (int64_t)range->count)
        return count > 0 ? (size_t)count : 0;
    r8_mapping_warn(q->map, "rewriteFrame removes more frames than %.*s.%.*s has; all stay",
                    SLICE_ARGS(q->question->class_name), SLICE_ARGS(q->question->method));
    return 0;
}

static bool is_outline(const lookup *q, const r8_line_range *range)
{
    return q->question->has_line && (range->overload->marks & R8_OUTLINE);
}

/* One candidate for each line that a spread innermost entry may stand for. */
static void spread_last_candidate(lookup *q, r8_place *frames, r8_range lines)
{
    r8_candidate model = q->out->candidates.items[q->out->candidates.count - 1];

    set_line(q, &frames[0], true, lines.first);
    if (q->question->line <= 0 && !q->question->verbose && !q->question->keep_repeats)
        return; /* The others would be dropped as repeats. */
    for (int32_t line = lines.first; line < lines.last && q->frame_count < R8_MAX_FRAMES;) {
        r8_place *copy = add_candidate(q, model.count, model.is_outline);

        memcpy(copy, frames, model.count * sizeof *frames);
        set_line(q, &copy[0], true, ++line);
    }
}

static void add_run(lookup *q, const r8_line_range *range, int32_t position)
{
    size_t start = inner_frames_to_drop(q, range);
    size_t end = range->count - (range->overload->marks & R8_SYNTHESIZED ? 1 : 0);

    if (start >= end)
        return;

    r8_place *frames = add_candidate(q, end - start, is_outline(q, range));
    for (size_t i = start; i < end; i++) {
        int32_t line = 0;
        bool is_mapped = map_line(&range->entries[i], position, q->out->is_ambiguous, &line);

        set_line(q, &frames[i - start], is_mapped, line);
        set_member(q, &frames[i - start], range->entries[i].signature);
    }
    if (start == 0 && is_spread(&range->entries[0]))
        spread_last_candidate(q, frames, range->entries[0].original);
}

/* Java compares UTF-16, where a character past U+FFFF sorts below U+E000. */
static unsigned utf16_rank(char byte)
{
    unsigned value = (unsigned char)byte;
    return value == 0xEE || value == 0xEF ? value + 0x10 : value;
}

static int compare_text(slice a, slice b)
{
    for (size_t i = 0; i < a.len && i < b.len; i++)
        if (a.ptr[i] != b.ptr[i])
            return COMPARE(utf16_rank(a.ptr[i]), utf16_rank(b.ptr[i]));
    return COMPARE(a.len, b.len);
}

static size_t count_parameters(slice parameters)
{
    return (parameters.len > 0) + slice_count_char(parameters, ',');
}

static int compare_signatures(const r8_signature *a, const r8_signature *b)
{
    slice a_rest = r8_signature_parameters(a);
    slice b_rest = r8_signature_parameters(b);
    slice a_type;
    slice b_type;
    int order = compare_text(r8_signature_name(a), r8_signature_name(b));

    if (order == 0)
        order = compare_text(r8_signature_type(a), r8_signature_type(b));
    if (order == 0)
        order = COMPARE(count_parameters(a_rest), count_parameters(b_rest));
    while (order == 0 && slice_next_field(&a_rest, ',', &a_type) &&
           slice_next_field(&b_rest, ',', &b_type))
        order = compare_text(a_type, b_type);
    return order;
}

/* How closely two first frames are looked at. */
typedef enum { BY_PLACE, BY_NAME, BY_NAME_AND_LINE, BY_EVERYTHING } detail;

static int compare_places(const r8_place *a, const r8_place *b, detail level)
{
    int order = compare_text(a->class_name, b->class_name);

    if (order == 0 && level != BY_PLACE && a->member != b->member)
        order = level == BY_EVERYTHING
                    ? compare_signatures(a->member, b->member)
                    : compare_text(r8_signature_name(a->member), r8_signature_name(b->member));
    if (order == 0)
        order = compare_text(a->file, b->file);
    return order == 0 && level >= BY_NAME_AND_LINE ? COMPARE(a->line, b->line) : order;
}

static int compare_candidates(const r8_candidate *a, const r8_candidate *b, detail level)
{
    int order = compare_places(a->frames, b->frames, level);
    return order != 0 ? order : COMPARE(a->rank, b->rank);
}

static int by_place(const void *a, const void *b)
{
    return compare_candidates(a, b, BY_PLACE);
}

static int by_name(const void *a, const void *b)
{
    return compare_candidates(a, b, BY_NAME);
}

static int by_name_and_line(const void *a, const void *b)
{
    return compare_candidates(a, b, BY_NAME_AND_LINE);
}

static int by_everything(const void *a, const void *b)
{
    return compare_candidates(a, b, BY_EVERYTHING);
}

static int (*const comparisons[])(const void *, const void *) = {by_place, by_name,
                                                                 by_name_and_line, by_everything};

static void drop_repeats(r8_answer *answer, detail level)
{
    r8_candidate *candidates = answer->candidates.items;
    size_t kept = 1;

    LIST_SORT(&answer->candidates, comparisons[level]);
    for (size_t i = 1; i < answer->candidates.count; i++)
        if (compare_places(candidates[kept - 1].frames, candidates[i].frames, level) != 0)
            candidates[kept++] = candidates[i];
    answer->candidates.count = kept;
}

/* Drops each candidate whose first frame repeats an earlier one's, and sorts the rest as R8 does.
 * Repeats are found by sorting too, so that thousands of overloads cost n log n. */
static void order_candidates(r8_answer *answer, const r8_question *question)
{
    detail unless_verbose = question->line > 0 ? BY_NAME_AND_LINE : BY_NAME;

    if (answer->candidates.count < 2)
        return;
    if (!question->keep_repeats)
        drop_repeats(answer, question->verbose ? BY_EVERYTHING : unless_verbose);
    LIST_SORT(&answer->candidates,
              comparisons[slice_is_known(question->method) ? BY_EVERYTHING : BY_PLACE]);
}

static bool answer_frame(lookup *q)
{
    r8_answer *out = q->out;
    r8_line_ranges ranges = {0};

    if (q->members)
        ranges = r8_find_line_ranges(q->members, q->question->line, &q->context->stack, q->memory);
    if (ranges.stacks.count == 0)
        return answer_without_member(q, q->question->line, q->owner != NULL);

    out->is_ambiguous = is_ambiguous(&ranges);
    for (size_t i = 0; i < ranges.stacks.count && q->frame_count < R8_MAX_FRAMES; i++)
        add_run(q, &ranges.stacks.items[i], ranges.position);
    if (q->frame_count >= R8_MAX_FRAMES)
        r8_mapping_warn(q->map, "%.*s.%.*s has too many candidates; the first %d are shown",
                        SLICE_ARGS(q->question->class_name), SLICE_ARGS(q->question->method),
                        R8_MAX_FRAMES);
    order_candidates(out, q->question);

    bool in_outline = out->candidates.count == 0
                          ? is_outline(q, &ranges.stacks.items[ranges.stacks.count - 1])
                          : out->candidates.count == 1 && out->candidates.items[0].is_outline;
    *q->context = (r8_context){.stack = {in_outline, ranges.position}};
    return !q->failed;
}

static bool answer_field(lookup *q)
{
    if (!q->members || q->members->field_count == 0)
        return answer_without_member(q, -1, false);
    for (size_t i = 0; i < q->members->field_count; i++) {
        r8_place *place = add_candidate(q, 1, false);

        place->line = -1;
        set_member(q, place, r8_fields(q->members)[i]);
    }
    order_candidates(q->out, q->question);
    if (q->out->candidates.count > 1)
        *q->context = (r8_context){0};
    return !q->failed;
}

/* A class on its own is taken for an exception. Only its own comment names its file. */
static void answer_class(lookup *q)
{
    r8_place *place = add_bare_class(q, -1);

    place->file = q->question->file;
    if (q->owner && slice_is_known(place->file))
        place->file = slice_is_known(q->owner->source_file)
                          ? q->owner->source_file
                          : infer_file(place->class_name, place->file, q->memory);
    *q->context = (r8_context){.thrown = q->question->class_name};
}

bool r8_answer_question(r8_answer *out, r8map *map, const r8_question *question,
                        r8_context *context, arena *a, thaw_error *err)
{
    slice name = slice_is_known(question->method) ? question->method : question->field;
    r8_class *owner = question->owner;
    const r8_members *members = question->members;

    *out = (r8_answer){0};
    if ((!owner && !r8_find_class(map, question->class_name, &owner, err)) ||
        (owner && !members && !r8_find_members(map, owner, name, &members, a, err)))
        return false;

    lookup q = {out, map, question, context, a, err, owner, owner ? members : NULL};
    out->class_is_mapped = q.owner != NULL;
    if (slice_is_known(question->method))
        return answer_frame(&q);
    if (slice_is_known(question->field))
        return answer_field(&q);
    answer_class(&q);
    return true;
}
