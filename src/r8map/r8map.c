/* r8map.c: retraces the frames and classes of a report. Unlike R8, it keeps a line unknown rather
 * than pass off a dex offset as one, and it leaves a native method without a file. */
#include "r8map/r8map.h"

#include "base/ascii.h"
#include "r8map/lookup/candidates.h"

enum { MAX_ALTERNATIVES = 100 };

bool r8map_id_is_hash(slice id)
{
    for (size_t i = 0; i < id.len; i++)
        if (!ascii_is_hex(id.ptr[i]))
            return false;
    return id.len >= R8_SHORT_ID_DIGITS;
}

/* Only a hash has a short form: a build may choose any id, and "1.2" is not "1.2.1". */
bool r8map_ids_agree(slice a, slice b)
{
    slice shorter = a.len < b.len ? a : b;
    slice longer = a.len < b.len ? b : a;

    if (shorter.len == 0 || !slice_has_prefix(longer, shorter))
        return false;
    return a.len == b.len || (r8map_id_is_hash(shorter) && r8map_id_is_hash(longer));
}

slice r8map_original_class(r8map *map, slice minified, arena *a)
{
    slice element = slice_before(minified, '[');
    slice brackets = slice_skip(minified, element.len);
    r8_class *found = NULL;
    thaw_error ignored;

    if (!r8_find_class(map, element, &found, &ignored) || !found)
        return SLICE_UNKNOWN;
    return arena_format(a, "%.*s%.*s", SLICE_ARGS(found->original), SLICE_ARGS(brackets));
}

slice r8map_original_field(r8map *map, slice minified_class, slice minified_field, arena *a)
{
    r8_question question = {.class_name = minified_class, .field = minified_field};
    r8_answer answer;
    slice names = SLICE_UNKNOWN;
    thaw_error ignored;

    if (!r8_answer_question(&answer, map, &question, &(r8_context){0}, a, &ignored))
        return names;
    LIST_FOR_EACH(const r8_candidate, candidate, &answer.candidates)
        if (candidate->frames->member)
            names = arena_format(a, "%.*s%s%.*s", SLICE_ARGS(names), names.len ? "|" : "",
                                 SLICE_ARGS(r8_signature_name(candidate->frames->member)));
    return names;
}

static frame frame_at(const r8_place *place, const frame *minified, bool line_is_uncertain,
                      arena *a)
{
    frame result = *minified;

    result.class_name = arena_copy(a, place->class_name);
    if (place->member)
        result.method = arena_copy(a, r8_signature_name(place->member));
    if (minified->is_native_method)
        return result;
    result.file = arena_copy(a, place->file);
    if (place->line_is_mapped && !line_is_uncertain)
        result.line = place->line > 0 ? place->line : NUMBER_UNKNOWN;
    return result;
}

static void add_frames(frame_list *out, const r8_candidate *candidate, const frame *minified,
                       bool line_is_uncertain, arena *a)
{
    for (size_t i = 0; i < candidate->count; i++) {
        frame result = frame_at(&candidate->frames[i], minified, line_is_uncertain, a);

        result.inlined = i + 1 < candidate->count;
        LIST_PUSH(a, out, result);
    }
}

/* WebView and the modules of Play services are minified on their own, into the same short names. */
static bool is_foreign(const r8map *map, const frame *f)
{
    slice id = r8map_build_of(map)->map_id;

    return slice_starts_with(f->file, "chromium-") ||
           slice_starts_with(f->file, ":com.google.android.gms") ||
           (id.len > 0 && frame_map_id(f).len > 0 && !r8map_ids_agree(id, frame_map_id(f)));
}

bool r8map_retrace(frame_list *out, r8map *map, const frame *minified, r8map_stack_state *state,
                   arena *a, thaw_error *err)
{
    /* Where R8 has left a method no line table, its mapping is keyed by dex offsets. */
    int32_t position = minified->line >= 0 ? minified->line : minified->dex_offset;
    r8_question question = {
        .class_name = minified->class_name,
        .method = slice_is_known(minified->method) ? minified->method : SLICE_LITERAL(""),
        .file = minified->file.len > 0 ? minified->file : SLICE_LITERAL(""),
        .has_line = true,
        .line = position >= 0 ? position : -1,
    };
    r8_context context = {.stack = *state};
    r8_answer answer = {0};

    if (!is_foreign(map, minified) &&
        !r8_answer_question(&answer, map, &question, &context, a, err))
        return false;
    *state = context.stack;
    if (!answer.class_is_mapped) {
        LIST_PUSH(a, out, *minified);
        return true;
    }
    if (answer.candidates.count == 0)
        return true;

    bool line_is_uncertain = position < 0 && answer.is_ambiguous;
    size_t innermost = out->count;
    add_frames(out, &answer.candidates.items[0], minified, line_is_uncertain, a);
    for (size_t i = 1; i < answer.candidates.count && i <= MAX_ALTERNATIVES; i++)
        add_frames(LIST_APPEND(a, &out->items[innermost].alternatives), &answer.candidates.items[i],
                   minified, line_is_uncertain, a);
    return true;
}

static bool holds(r8_range range, int32_t line)
{
    return range.first <= line && line <= range.last;
}

/* `members` is what the frame's method stands for if it is a minified name. */
static r8map_frame_state examine_kept_method(const r8_members *members, const frame *f)
{
    bool is_kept = false;
    bool fits_minified = false;
    bool fits_original = false;
    bool is_renumbered = false;

    for (size_t i = 0; i < members->entry_count; i++) {
        const r8_entry *entry = &members->entries[i];
        bool is_own =
            slice_equals(r8_signature_name(r8_signature_at(members, entry->signature)), f->method);
        r8_range original = entry->has_original ? entry->original : entry->minified;

        is_kept |= is_own;
        fits_original |= is_own && holds(original, f->line);
        if (entry->has_minified && holds(entry->minified, f->line)) {
            fits_minified = true;
            is_renumbered |= !is_own || original.first != entry->minified.first;
        }
    }
    if (!is_kept)
        return R8_FRAME_MINIFIED_NAME;
    if (f->line < 0 || (fits_minified && !is_renumbered))
        return R8_FRAME_UNCHANGED;
    /* Where the line fits both ways, the file decides: R8 replaces its name unless told not to. */
    if (fits_minified == fits_original)
        fits_original = frame_has_source_file(f);
    return fits_original ? R8_FRAME_ORIGINAL_LINE : R8_FRAME_MINIFIED_LINE;
}

static r8map_frame_state examine_kept_class(r8map *map, r8_class *owner, const frame *f)
{
    const r8_members *members = NULL;
    arena scratch = {0};
    thaw_error ignored;
    /* Without members, it may be a method that R8 inlined or renamed. */
    r8map_frame_state state =
        frame_has_source_file(f) ? R8_FRAME_ORIGINAL_LINE : R8_FRAME_UNCHANGED;

    if (r8_find_members(map, owner, f->method, &members, &scratch, &ignored) && members &&
        members->entry_count > 0)
        state = examine_kept_method(members, f);
    arena_release(&scratch);
    return state;
}

r8map_frame_state r8map_examine(r8map *map, const frame *f)
{
    r8_class *owner = NULL;
    const r8_source_file *file = NULL;
    thaw_error ignored; /* Retracing meets the same failure, and reports it. */

    if (is_foreign(map, f))
        return R8_FRAME_FOREIGN;
    r8_find_class(map, f->class_name, &owner, &ignored);
    if (owner && slice_equals(owner->original, f->class_name))
        return examine_kept_class(map, owner, f);
    if (owner && !frame_has_source_file(f))
        return R8_FRAME_MINIFIED_NAME;
    /* Source files are listed by original name. A library that ships minified may have a class
     * whose name is also another's minified one. */
    r8_find_source_file(map, f->class_name, &file, &ignored);
    if (owner && !(file && slice_equals(file->name, f->file)))
        return R8_FRAME_MINIFIED_NAME;
    return file ? R8_FRAME_ORIGINAL_NAME : R8_FRAME_UNKNOWN_CLASS;
}
