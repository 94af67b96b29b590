/* misplaced.c: explains a line that is not in the function that its frame names. */
#include "locate/match/match.h"

enum { MOST_PLACES_SHOWN = 3 };

static void add_lines(buffer *out, const declaration *d)
{
    if (d->head->line == d->last_line)
        buffer_format(out, "line %d", d->last_line);
    else
        buffer_format(out, "lines %d-%d", d->head->line, d->last_line);
}

static void add_label(buffer *out, const declaration *d)
{
    const declaration *owner = declaration_owner(d);
    if (d->kind == DECLARATION_INITIALIZER)
        buffer_add_string(out, "an initializer block");
    else if (d->kind == DECLARATION_CONSTRUCTOR)
        buffer_format(out, "the constructor of %.*s", SLICE_ARGS(d->name));
    else if (declaration_is_accessor(d))
        buffer_format(out, "the %cetter of %.*s", d->kind == DECLARATION_GETTER ? 'g' : 's',
                      SLICE_ARGS(d->name));
    else if (declaration_is_local(d))
        buffer_format(out, "the local function %.*s", SLICE_ARGS(d->name));
    else if (owner && owner->form == CLASS_ANONYMOUS)
        buffer_format(out, "an anonymous class's %.*s", SLICE_ARGS(d->name));
    else if (owner)
        buffer_format(out, "%.*s.%.*s", SLICE_ARGS(owner->name), SLICE_ARGS(d->name));
    else
        buffer_add(out, d->name);
}

static void add_where_line_is(buffer *out, const frame_match *m, const declaration *function)
{
    const line_scope *scope = &m->scope;
    int32_t line_count = source_line_count(m->name.src);
    buffer_format(out, "line %d is ", scope->line);
    if (scope->line > line_count) {
        buffer_format(out, "past the end of the file (%d lines)", line_count);
        if (m->answer.is_inlined_code)
            buffer_add_string(out, ", as Kotlin numbers the code of inline functions");
    } else if (!function) {
        buffer_add_string(out, "in no function");
    } else {
        const declaration *owner = scope->around.items[scope->first_owner];
        bool is_inside = owner->tokens.first > function->tokens.first;
        buffer_add_string(out, !is_inside                          ? "in "
                               : owner->kind == DECLARATION_LAMBDA ? "in a lambda inside "
                                                                   : "in a class inside ");
        add_label(out, function);
    }
}

/* Property initializers run in every constructor, and would only bury the constructors. */
static declaration_list without_properties(declaration_list all)
{
    declaration_list kept = all;
    kept.count = 0;
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i]->kind != DECLARATION_PROPERTY)
            kept.items[kept.count++] = all.items[i];
    return kept;
}

static void add_places(buffer *out, const frame_match *m, declaration_list named)
{
    size_t nearest = 0;
    while (nearest < named.count && named.items[nearest]->last_line < m->scope.line)
        nearest++;
    size_t shown = size_min(named.count, MOST_PLACES_SHOWN);
    size_t first = size_min(nearest > 0 ? nearest - 1 : 0, named.count - shown);

    add_label(out, named.items[first]);
    buffer_add_string(out, m->answer.is_inlined_code ? " is at " : " is now at ");
    for (size_t i = first; i < first + shown; i++) {
        buffer_add_string(out, i == first                           ? ""
                               : i + 1 == named.count && first == 0 ? " and "
                                                                    : ", ");
        add_lines(out, named.items[i]);
    }
    if (named.count > shown)
        buffer_format(out, " and %zu more", named.count - shown);
}

static void add_where_function_is(buffer *out, const frame_match *m)
{
    declaration_list named = without_properties(match_named_declarations(m));
    if (named.count > 0) {
        add_places(out, m, named);
        return;
    }
    LIST_FOR_EACH(const declaration *, each, &m->name.src->declarations) {
        const declaration *d = *each;
        if (jvm_name_is_default_accessor(&m->name, d) ||
            (slice_starts_with(m->name.method, "<") && declaration_has_members(d) &&
             jvm_name_is_class(&m->name, d))) {
            buffer_format(out, "its %s is now at line %d",
                          d->kind == DECLARATION_PROPERTY ? "property" : "class", d->head->line);
            return;
        }
    }
    buffer_format(out, "the file has no %.*s.%.*s", SLICE_ARGS(m->name.class_name),
                  SLICE_ARGS(m->name.method));
}

static bool has_marker_lines(const source *src)
{
    LIST_FOR_EACH(const source_comment, comment, &src->comments)
        if (slice_is(source_comment_text(src, comment), "// " MARKER_TAG))
            return true;
    return false;
}

void match_answer_misplaced(frame_match *m)
{
    const declaration *function = line_scope_function(&m->scope);
    buffer reason = {0};
    add_where_line_is(&reason, m, function);
    buffer_add_string(&reason, "; ");
    add_where_function_is(&reason, m);
    if (!m->answer.is_inlined_code && has_marker_lines(m->name.src))
        buffer_add_string(&reason, "; thaw's markers have moved this file's lines, and `thaw mark "
                                   "--remove` moves them back");

    match_set_function(m, function);
    match_explain(m, function ? PLACE_OTHER_FUNCTION : PLACE_NO_FUNCTION, "%s",
                  buffer_string(&reason));
    buffer_release(&reason);
}
