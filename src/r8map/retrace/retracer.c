/* retracer.c: each frame of an answer is the whole input line with its groups replaced. */
#include "r8map/retrace/retracer.h"

#include "r8map/parse/descriptor.h"

enum { LINES_IN_A_BATCH = 32 };

typedef struct {
    r8_groups groups;
    bool is_decided; /* False if the pattern gave up. */
    r8_question question;
    slice line_number; /* As written. */
    slice types;       /* These two are already retraced. */
    slice arguments;
    r8_answer answer;
} trace_line;

static bool load_class(r8_retracer *r, slice minified, r8_class **found, thaw_error *err)
{
    return r8_find_class(r->map, minified, found, err) &&
           (!*found || r8_check_class(r->map, *found, err));
}

/* Renames each type of a list, and keeps its brackets and the width of the space before it. */
static bool retrace_types(r8_retracer *r, slice *types, thaw_error *err)
{
    if (types->len == 0)
        return true;
    r->text.len = 0;
    for (slice rest = *types; rest.len > 0;) {
        slice spaced = slice_before(rest, ',');
        slice type = slice_trim_start(spaced);
        slice name = slice_before(type, '[');
        r8_class *found = NULL;

        if (!load_class(r, name, &found, err))
            return false;
        buffer_add_repeated(&r->text, ' ', spaced.len - type.len);
        buffer_add(&r->text, found ? found->original : name);
        buffer_add(&r->text, slice_skip(type, name.len));
        if (spaced.len < rest.len)
            buffer_add_char(&r->text, ',');
        rest = slice_skip(rest, spaced.len + 1);
    }
    *types = arena_copy(&r->line_memory, buffer_slice(&r->text));
    return true;
}

static int32_t parse_line_number(slice text)
{
    uint64_t number = 0;

    slice_take_prefix(&text, ":");
    return slice_take_decimal(&text, &number) && number <= INT32_MAX ? (int32_t)number : -1;
}

/* Where a placeholder is repeated, the last one is what is looked up. */
static void read_groups(trace_line *line, arena *a)
{
    r8_question *question = &line->question;
    slice *const targets[] = {
        [R8_GROUP_CLASS] = &question->class_name, [R8_GROUP_BINARY_CLASS] = &question->class_name,
        [R8_GROUP_METHOD] = &question->method,    [R8_GROUP_FIELD] = &question->field,
        [R8_GROUP_FILE] = &question->file,        [R8_GROUP_LINE] = &line->line_number,
        [R8_GROUP_TYPE] = &line->types,           [R8_GROUP_COLON_AND_LINE] = &line->line_number,
        [R8_GROUP_ARGUMENTS] = &line->arguments,
    };

    LIST_FOR_EACH(const r8_group, group, &line->groups.list)
        *targets[group->kind] =
            group->kind == R8_GROUP_BINARY_CLASS ? r8_dotted_name(group->text, a) : group->text;
    question->has_line = slice_is_known(line->line_number);
    question->line = parse_line_number(line->line_number);
    question->keep_repeats = slice_is_known(line->arguments);
}

static void match_line(r8_retracer *r, slice text, trace_line *line)
{
    *line = (trace_line){.question = {.verbose = r->verbose, .skims_like_r8 = true}};
    line->is_decided =
        r8_pattern_match(r->pattern, &r->matcher, text, &line->groups, &r->match_memory);
    read_groups(line, &r->match_memory);
}

static void list_types(dict *named, slice types, arena *a)
{
    for (slice type; slice_next_field(&types, ',', &type);)
        dict_put(named, a, slice_before(slice_trim_start(type), '['), NULL);
}

void r8_retracer_list_classes(r8_retracer *retracer, slice line, dict *named, arena *a)
{
    trace_line parsed;

    arena_reset(&retracer->match_memory);
    match_line(retracer, line, &parsed);
    list_types(named, parsed.types, a);
    list_types(named, parsed.arguments, a);
    if (slice_is_known(parsed.question.class_name))
        dict_put(named, a, parsed.question.class_name, NULL);
}

bool r8_retracer_load(r8_retracer *retracer, const dict *named, thaw_error *err)
{
    r8_class *found = NULL;

    LIST_FOR_EACH(const dict_entry, entry, &named->entries)
        if (!load_class(retracer, entry->key, &found, err))
            return false;
    return true;
}

static void warn_of_foreign_id(r8_retracer *r, slice file)
{
    slice own = r8map_build_of(r->map)->map_id;
    slice id = file;

    if (!slice_take_prefix(&id, FRAME_MAP_ID_PREFIX) || !slice_is_known(own) ||
        r8map_ids_agree(id, own) || slice_equals(id, buffer_slice(&r->last_foreign_id)))
        return;
    r->last_foreign_id.len = 0;
    buffer_add(&r->last_foreign_id, id);
    r8_mapping_warn(r->map,
                    "the trace is from the build with map id %.*s, but the mapping's id is %.*s; "
                    "the names are likely wrong, so use that build's mapping",
                    SLICE_ARGS(id), SLICE_ARGS(own));
}

static void add_binary_name(buffer *out, slice dotted)
{
    for (size_t i = 0; i < dotted.len; i++)
        buffer_add_char(out, (char)(dotted.ptr[i] == '.' ? '/' : dotted.ptr[i]));
}

static void add_member(buffer *out, const r8_signature *member, slice as_written, bool verbose)
{
    if (member && verbose)
        buffer_add(out, (slice){member->text, member->type_end + 1});
    buffer_add(out, member ? r8_signature_name(member) : as_written);
    if (member && verbose)
        buffer_add(out, slice_skip((slice){member->text, member->length}, member->name_end));
}

static void add_line_number(buffer *out, const trace_line *line, int32_t number, bool with_colon)
{
    bool is_a_guess = line->question.line == -1 && line->answer.is_ambiguous;

    if (number == -1 || (is_a_guess && !line->question.verbose)) {
        buffer_add(out, line->line_number);
    } else if (number > 0) {
        if (with_colon)
            buffer_add_char(out, ':');
        buffer_add_int(out, number);
    }
}

static void add_group(buffer *out, const trace_line *line, const r8_group *group,
                      const r8_place *place)
{
    const r8_question *question = &line->question;
    bool is_frame = slice_is_known(question->method);

    switch (group->kind) {
    case R8_GROUP_CLASS:
        buffer_add(out, place->class_name);
        break;
    case R8_GROUP_BINARY_CLASS:
        if (line->answer.class_is_mapped)
            add_binary_name(out, place->class_name);
        else
            buffer_add(out, group->text);
        break;
    case R8_GROUP_METHOD:
        add_member(out, place->member, question->method, question->verbose);
        break;
    case R8_GROUP_FIELD:
        add_member(out, is_frame ? NULL : place->member, question->field, question->verbose);
        break;
    case R8_GROUP_FILE:
        buffer_add(out, place->file);
        break;
    case R8_GROUP_LINE:
    case R8_GROUP_COLON_AND_LINE:
        add_line_number(out, line, place->line, group->kind == R8_GROUP_COLON_AND_LINE);
        break;
    case R8_GROUP_TYPE:
        buffer_add(out, line->types);
        break;
    case R8_GROUP_ARGUMENTS:
        buffer_add(out, line->arguments);
        break;
    }
}

static void add_frame(buffer *out, const trace_line *line, const r8_place *place)
{
    const char *copied = line->groups.line.ptr;

    LIST_FOR_EACH(const r8_group, group, &line->groups.list) {
        buffer_add(out, slice_between(copied, group->text.ptr));
        add_group(out, line, group, place);
        copied = group->text.ptr + group->text.len;
    }
    buffer_add(out, slice_between(copied, line->groups.line.ptr + line->groups.line.len));
    buffer_add_char(out, '\n');
}

static void add_as_alternative(buffer *out, slice text)
{
    size_t at = slice_find(text, "at ");

    if (at == SLICE_NOT_FOUND)
        at = size_min(text.len - r8_skip_space(text).len, text.len - 1);
    buffer_add(out, slice_head(text, at));
    buffer_add_string(out, "<OR> ");
    buffer_add(out, slice_skip(text, at));
}

/* Every candidate's first frame, then every second frame, and so on. A candidate that has run out
 * leaves the list, so that one deep candidate among many costs no more than its frames. */
static void add_rows(r8_retracer *r, trace_line *line, buffer *out)
{
    r8_candidate *candidates = line->answer.candidates.items;
    const r8_place *first = candidates[0].frames;

    for (size_t row = 0, count = line->answer.candidates.count; count > 0; row++) {
        dict printed = {0};
        size_t left = 0;

        for (size_t i = 0; i < count; i++) {
            bool is_new = false;

            r->text.len = 0;
            add_frame(&r->text, line, &candidates[i].frames[row]);
            dict_put(&printed, &r->line_memory, buffer_slice(&r->text), &is_new);
            if (is_new && candidates[i].frames == first)
                buffer_add(out, buffer_slice(&r->text));
            else if (is_new)
                add_as_alternative(out, buffer_slice(&r->text));
            if (row + 1 < candidates[i].count)
                candidates[left++] = candidates[i];
        }
        count = left;
    }
}

void r8_retracer_resume(r8_retracer *retracer, r8_context context)
{
    retracer->context = context;
    if (!slice_is_known(context.thrown))
        return;
    retracer->thrown.len = 0;
    buffer_add(&retracer->thrown, context.thrown);
    retracer->context.thrown = buffer_slice(&retracer->thrown);
}

static bool answer(r8_retracer *r, trace_line *line, thaw_error *err)
{
    warn_of_foreign_id(r, line->question.file);
    if (!r8_answer_question(&line->answer, r->map, &line->question, &r->context, &r->line_memory,
                            err))
        return false;
    if (r->context.thrown.ptr == line->question.class_name.ptr) /* It must outlive this line. */
        r8_retracer_resume(r, r->context);
    return true;
}

static bool rewrite_line(r8_retracer *r, trace_line *line, buffer *out, thaw_error *err)
{
    arena_reset(&r->line_memory);
    if (!line->is_decided)
        r8_mapping_warn(r->map, "a line that takes the pattern too long is left as it is");
    if (!retrace_types(r, &line->types, err) || !retrace_types(r, &line->arguments, err))
        return false;
    if (!slice_is_known(line->question.class_name)) {
        add_frame(out, line, &(r8_place){.file = line->question.file, .line = -1});
        return true;
    }
    if (!answer(r, line, err))
        return false;
    if (line->answer.candidates.count > 1)
        add_rows(r, line, out);
    else if (line->answer.candidates.count == 1)
        for (size_t i = 0; i < line->answer.candidates.items[0].count; i++)
            add_frame(out, line, &line->answer.candidates.items[0].frames[i]);
    return true;
}

bool r8_retracer_rewrite(r8_retracer *retracer, slice line, buffer *out, thaw_error *err)
{
    trace_line parsed;

    arena_reset(&retracer->match_memory);
    match_line(retracer, line, &parsed);
    return rewrite_line(retracer, &parsed, out, err);
}

bool r8_retracer_rewrite_batch(r8_retracer *retracer, slice *lines, buffer *out, size_t enough,
                               thaw_error *err)
{
    trace_line batch[LINES_IN_A_BATCH];
    r8_question *frames[LINES_IN_A_BATCH];
    size_t count = 0, frame_count = 0;
    slice ahead = *lines;

    arena_reset(&retracer->match_memory);
    for (slice text; count < LINES_IN_A_BATCH && slice_next_field(&ahead, '\n', &text); count++) {
        match_line(retracer, text, &batch[count]);
        if (slice_is_known(batch[count].question.method))
            frames[frame_count++] = &batch[count].question;
    }
    r8_prefetch_answers(retracer->map, frames, frame_count, &retracer->match_memory);
    for (size_t i = 0; i < count && out->len < enough; i++) {
        *lines = slice_skip(*lines, batch[i].groups.line.len + 1);
        if (!rewrite_line(retracer, &batch[i], out, err))
            return false;
    }
    return true;
}

void r8_retracer_release(r8_retracer *retracer)
{
    buffer_release(&retracer->text);
    buffer_release(&retracer->thrown);
    arena_release(&retracer->match_memory);
    arena_release(&retracer->line_memory);
    buffer_release(&retracer->last_foreign_id);
    r8_matcher_release(&retracer->matcher);
}
