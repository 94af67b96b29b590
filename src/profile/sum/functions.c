/* functions.c: makes a frame of each function, and sends all through a report's stages. */
#include "profile/sum/sum.h"

#include "base/ascii.h"
#include "text/pattern.h"

static bool is_java_name(slice name)
{
    bool starts_word = true;
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        if ((starts_word && (ascii_is_digit(c) || c == '.')) || strchr(":[]+ ()*&,", c))
            return false;
        starts_word = c == '.';
    }
    return !starts_word && slice_find_char(name, '.') != SLICE_NOT_FOUND;
}

/* A native profile names a Java method like any symbol: "a.b.C.run", "void a.b.C.run(int)" or, when
 * folded, "a/b/C.run_[j]". A compiler's "do_fault.cfi" and "step.part.0" look much the same. */
static bool read_java_name(frame *out, const profile_function *f, bool is_java, arena *a)
{
    slice name = f->name;
    if (!is_java) {
        if (pattern_matches_any("*.so *.so.* *.ko *kernel* */bin/*", f->library))
            return false;
        if (pattern_matches_any("*_[j] *_[i] *_[0] *_[1]", name))
            name.len -= strlen("_[j]");
        slice_take_suffix(&name, " [DEDUPED]");
        name = slice_after_last(slice_before(name, '('), ' ');
        if (!is_java_name(name) || pattern_matches_any("*.cfi *.cold *.so *.oat *.apk /*", name))
            return false;
    }
    if (slice_find_char(name, '/') != SLICE_NOT_FOUND) {
        char *dotted = arena_alloc(a, name.len + 1, 1);
        for (size_t i = 0; i < name.len; i++)
            dotted[i] = (char)(name.ptr[i] == '/' ? '.' : name.ptr[i]);
        name.ptr = dotted;
    }
    *out = frame_blank(FRAME_JAVA);
    out->file = f->source_file;
    return slice_cut_last(name, '.', &out->class_name, &out->method);
}

static frame frame_of(const profile_function *f, bool is_java, arena *a)
{
    frame result;
    if (!read_java_name(&result, f, is_java, a)) {
        result = frame_blank(FRAME_NATIVE);
        result.symbol = f->name;
        result.library = f->library;
    }
    result.raw = f->name;
    return result;
}

/* With no line to tell them apart, one minified name may stand for several methods. Naming one of
 * them would be a guess, so the frame gets all their names, and no line. */
static void name_all_readings(frame *f, arena *a)
{
    buffer names = {0};
    dict seen = {0};
    buffer_add(&names, dict_put(&seen, a, f->method, NULL)->key);
    LIST_FOR_EACH(const frame_list, reading, &f->alternatives) {
        if (reading->count == 0)
            continue;
        const frame *other = &reading->items[reading->count - 1];
        slice name = other->method;
        if (!slice_equals(other->class_name, f->class_name)) { /* R8 merged the two classes. */
            name = arena_format(a, "%.*s.%.*s", SLICE_ARGS(frame_simple_class(other)),
                                SLICE_ARGS(name));
            f->path = SLICE_UNKNOWN;
        }
        bool is_new = false;
        dict_put(&seen, a, name, &is_new);
        if (is_new)
            buffer_format(&names, "|%.*s", SLICE_ARGS(name));
    }
    if (seen.entries.count > 1) {
        f->method = arena_copy(a, buffer_slice(&names));
        f->function_line = 0;
        f->built = NULL;
        f->now = NULL;
    }
    buffer_release(&names);
}

static void take_frame(profile_function *f, frame *before, const frame_list *after, arena *a)
{
    f->frame = before;
    if (after->count == 0) /* R8 made it up, but time in it is still somebody's. */
        return;
    frame *resolved = &after->items[after->count - 1];
    if (resolved->kind == FRAME_NATIVE && !resolved->library.len && resolved->origin == ORIGIN_APP)
        resolved->origin = ORIGIN_UNKNOWN; /* Folded stacks do not say whose a symbol is. */
    resolved->alternatives = after->items[0].alternatives;
    if (resolved->alternatives.count > 0)
        name_all_readings(resolved, a);
    if (!slice_equals(resolved->class_name, before->class_name) ||
        !slice_equals(resolved->method, before->method))
        f->name = arena_format(a, "%.*s.%.*s", SLICE_ARGS(resolved->class_name),
                               SLICE_ARGS(resolved->method));
    f->frame = resolved;
}

/* Without a source file to bear them out, a few short names such as Log.d look minified too. */
static bool seems_minified(const frame_list *stacks, size_t count)
{
    size_t minified = 0, others = 0;
    for (size_t i = 0; i < count; i++) {
        LIST_FOR_EACH(const frame, f, &stacks[i]) {
            minified += f->minified && f->origin != ORIGIN_PLATFORM;
            others += !f->minified && f->kind == FRAME_JAVA && f->origin != ORIGIN_PLATFORM;
        }
    }
    return 5 * minified > others;
}

bool functions_resolve(profile_report *p, resolver *with, arena *a, thaw_error *err)
{
    profile_samples *s = &p->samples;
    size_t count = s->functions.count;
    frame *frames = ARENA_ARRAY(a, frame, count);
    frame_list *stacks = ARENA_ARRAY(a, frame_list, count);
    frame *unresolved = ARENA_ARRAY(a, frame, count);
    for (size_t i = 0; i < count; i++) {
        unresolved[i] = frames[i] = frame_of(&s->functions.items[i], s->is_java_only, a);
        stacks[i] = (frame_list){&frames[i], 1, 1};
    }
    report resolved;
    if (!report_resolve_stacks(&resolved, with, stacks, count, s->package, NUMBER_UNKNOWN, false, a,
                               err))
        return false;
    p->mapping = resolved.mapping;
    bool is_minified = seems_minified(stacks, count);
    LIST_FOR_EACH(const slice, note, &resolved.dump.notes)
        if (is_minified || !slice_starts_with(*note, "Frames are minified"))
            LIST_PUSH(a, &s->notes, *note);

    /* Overloads are one, and so are a method's interpreted and compiled forms. */
    uint32_t *same_as = ARENA_ARRAY(a, uint32_t, count);
    arena scratch = {0};
    dict first_named = {0};
    for (uint32_t i = 0; i < count; i++) {
        profile_function *f = &s->functions.items[i];
        take_frame(f, &unresolved[i], &stacks[i], a);
        slice key = arena_format(&scratch, "%.*s\n%.*s", SLICE_ARGS(f->name),
                                 SLICE_ARGS(f->frame->library));
        bool is_new;
        dict_entry *entry = dict_put(&first_named, &scratch, key, &is_new);
        if (is_new)
            entry->number = i;
        else
            f->frame = NULL;
        same_as[i] = (uint32_t)entry->number;
    }
    arena_release(&scratch);
    samples_merge_functions(s, same_as);
    return true;
}
