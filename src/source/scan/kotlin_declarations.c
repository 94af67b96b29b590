/* kotlin_declarations.c: reads Kotlin's classes, functions and properties by their grammar. */
#include "source/scan/kotlin.h"

static void read_members(scanner *s, const token *t);

/* Functions */

void kotlin_add_parameters(scanner *s, declaration *d, token_range list)
{
    for (token_range item; token_next_item(&list, &item);) {
        const token *name = kotlin_read_prefix(s, item.first).tokens.end;
        if (token_is(name, "val") || token_is(name, "var"))
            name++;
        if (name < item.end && token_is_name(name))
            LIST_PUSH(s->memory, &d->parameters, (parameter){name->text, item});
    }
}

static const token *read_parameters(scanner *s, declaration *d, const token *t)
{
    if (!token_is(t, "("))
        return scanner_refuse(s, t, "a parameter list");
    kotlin_add_parameters(s, d, token_inside(t));
    kotlin_search_code(s, t + 1, t->partner);
    return token_after(t);
}

static const token *read_declared_type(scanner *s, declaration *d, const token *t)
{
    if (token_is(t, ":")) {
        d->type = (token_range){t + 1, kotlin_after_type(s, t + 1)};
        t = token_range_is_empty(d->type) ? scanner_refuse(s, t + 1, "a type") : d->type.end;
    }
    return kotlin_after_constraints(s, t);
}

static const token *read_expression_body(scanner *s, declaration *d, const token *t)
{
    scanner_set_body(d, BODY_EXPRESSION, t, kotlin_after_expression(s, t));
    kotlin_search_code(s, d->body.first, d->body.end);
    return d->body.end;
}

const token *kotlin_read_body(scanner *s, declaration *d, const token *t)
{
    if (token_is(t, "="))
        return read_expression_body(s, d, t + 1);
    if (!token_is(t, "{"))
        return t;
    scanner_set_body(d, BODY_BLOCK, t, token_after(t));
    kotlin_search_code(s, t + 1, t->partner);
    return token_after(t);
}

static const token *after_type_parameters(const token *t)
{
    return token_is(t, "<") ? token_after_group(t) : t;
}

/* `Receiver.name` reads like one type, but a name alone may be `suspend` or `context`. */
static const token *after_receiver_and_name(scanner *s, const token *t)
{
    bool is_alone = token_is_name(t) && (token_is(t + 1, "(") || token_is_name(t + 1));
    return is_alone ? t + 1 : kotlin_after_type(s, t);
}

static token_range receiver_before(const token *first, const token *name)
{
    if (name <= first)
        return (token_range){0};
    return (token_range){first, token_is(name - 1, ".") ? name - 1 : name};
}

const token *kotlin_read_function(scanner *s, const declaration_prefix *prefix,
                                  const variable *holder)
{
    const token *keyword = prefix->tokens.end;
    const token *first = after_type_parameters(keyword + 1);
    const token *after_name = after_receiver_and_name(s, first);
    bool is_named = !token_is(after_name - 1, ")") || after_name == first;
    const token *name = is_named ? after_name - 1 : after_name[-1].partner;

    declaration *d = scanner_open(s, is_named ? DECLARATION_FUNCTION : DECLARATION_LAMBDA, prefix,
                                  is_named ? name : keyword, is_named);
    d->receiver = receiver_before(first, name);
    kotlin_numbers_name(s, d, holder);
    if (!is_named)
        kotlin_numbers_assign(s, d);
    else if (declaration_has_modifier(d, "suspend")) /* For the class of its continuation. */
        kotlin_numbers_skip(s, NULL);
    kotlin_add_parameters(s, d, prefix->context);
    const token *t = read_parameters(s, d, is_named ? after_name : name);
    return scanner_close(s, kotlin_read_body(s, d, read_declared_type(s, d, t)));
}

static const token *read_constructor(scanner *s, const declaration_prefix *prefix)
{
    const token *t = prefix->tokens.end;
    declaration *d = scanner_open(s, DECLARATION_CONSTRUCTOR, prefix, t, false);
    d->name = d->parent->name;
    t = read_parameters(s, d, t + 1);
    if (token_is(t, ":") && token_is_name(t + 1) && token_is(t + 2, "(")) {
        kotlin_search_code(s, t + 3, t[2].partner);
        t = token_after(t + 2);
    }
    return scanner_close(s, kotlin_read_body(s, d, t));
}

static const token *read_initializer(scanner *s, const declaration_prefix *prefix)
{
    const token *keyword = prefix->tokens.end;
    declaration *d = scanner_open(s, DECLARATION_INITIALIZER, prefix, keyword, false);
    return scanner_close(s, kotlin_read_body(s, d, keyword + 1));
}

/* Properties */

static const token *read_accessor(scanner *s, const declaration_prefix *prefix)
{
    const token *t = prefix->tokens.end;
    declaration_kind kind = token_is(t, "get") ? DECLARATION_GETTER : DECLARATION_SETTER;
    declaration *d = scanner_open(s, kind, prefix, t++, false);
    d->name = d->parent->name;
    if (token_is(t, "("))
        t = kotlin_read_body(s, d, read_declared_type(s, d, read_parameters(s, d, t)));
    return scanner_close(s, t);
}

static const token *read_backing_field(scanner *s, declaration *property, const token *t)
{
    if (token_is(t, ":"))
        t = kotlin_after_type(s, t + 1);
    return token_is(t, "=") ? read_expression_body(s, property, t + 1) : t;
}

static const token *read_accessors(scanner *s, declaration *property, const token *t)
{
    while (!scanner_has_failed(s)) {
        declaration_prefix prefix = kotlin_read_prefix(s, token_is(t, ";") ? t + 1 : t);
        const token *word = prefix.tokens.end;
        if (token_is(word, "get") || token_is(word, "set"))
            t = read_accessor(s, &prefix);
        else if (token_is(word, "field"))
            t = read_backing_field(s, property, word + 1);
        else
            break;
    }
    return t;
}

static const token *read_property(scanner *s, const declaration_prefix *prefix)
{
    const token *first = after_type_parameters(prefix->tokens.end + 1);
    const token *t = after_receiver_and_name(s, first);
    declaration *d = scanner_open(s, DECLARATION_PROPERTY, prefix, t > first ? t - 1 : t, true);
    d->receiver = receiver_before(first, d->head);
    kotlin_add_parameters(s, d, prefix->context);
    t = read_declared_type(s, d, t);
    if (token_is(t, "by")) /* For the reference to the property. */
        kotlin_numbers_skip(s, NULL);
    if (token_is(t, "=") || token_is(t, "by"))
        t = read_expression_body(s, d, t + 1);
    return scanner_close(s, read_accessors(s, d, t));
}

/* Classes */

static const token *read_enum_entries(scanner *s, const token *t)
{
    static const char *const after_entry[] = {",", ";", "(", "{", "}", NULL};
    while (!scanner_has_failed(s)) {
        declaration_prefix prefix = scanner_no_prefix(t);
        while (token_is(t, "@"))
            t = kotlin_read_annotation(s, t, &prefix.annotations);
        if (!token_is_name(t) || !token_is_one_of(t + 1, after_entry))
            return prefix.tokens.first;
        declaration *d = scanner_open(s, DECLARATION_ENUM_ENTRY, &prefix, t++, true);
        if (token_is(t, "(")) {
            kotlin_search_code(s, t + 1, t->partner);
            t = token_after(t);
        }
        if (token_is(t, "{")) {
            scanner_set_body(d, BODY_BLOCK, t, token_after(t));
            read_members(s, t + 1);
            t = token_after(t);
        }
        if (!token_is(scanner_close(s, t), ","))
            break;
        t++;
    }
    return t;
}

static class_form form_of(const declaration *d, const token *keyword)
{
    if (declaration_has_modifier(d, "companion"))
        return CLASS_COMPANION;
    if (token_is(keyword, "object"))
        return slice_is_known(d->name) ? CLASS_OBJECT : CLASS_ANONYMOUS;
    if (token_is(keyword, "interface") || declaration_has_modifier(d, "annotation"))
        return CLASS_INTERFACE;
    return declaration_has_modifier(d, "enum") ? CLASS_ENUM : CLASS_PLAIN;
}

static const token *read_primary_constructor(scanner *s, declaration *d, const token *t)
{
    const token *keyword = kotlin_read_prefix(s, t).tokens.end;
    if (token_is(keyword, "constructor") && token_is(keyword + 1, "("))
        t = keyword + 1;
    return token_is(t, "(") ? read_parameters(s, d, t) : t;
}

static const token *read_class_body(scanner *s, declaration *d, const token *t)
{
    if (!token_is(t, "{"))
        return t;
    scanner_set_body(d, BODY_BLOCK, t, token_after(t));
    read_members(s, d->form == CLASS_ENUM ? read_enum_entries(s, t + 1) : t + 1);
    return token_after(t);
}

static bool names_its_class(const declaration_prefix *prefix)
{
    const token *keyword = prefix->tokens.end;
    if (!token_is(keyword, "object"))
        return true;
    return token_is_name(keyword + 1) &&
           (!keyword[1].starts_line || token_range_is_empty(prefix->tokens));
}

const token *kotlin_read_class(scanner *s, const declaration_prefix *prefix, const variable *holder)
{
    const token *keyword = prefix->tokens.end;
    bool is_named = names_its_class(prefix);
    declaration *d = scanner_open(s, DECLARATION_CLASS, prefix, keyword + is_named, is_named);
    d->form = form_of(d, keyword);
    if (d->form == CLASS_COMPANION && !is_named)
        d->name = SLICE_LITERAL("Companion");
    kotlin_numbers_name(s, d, holder);
    if (d->form == CLASS_ANONYMOUS)
        kotlin_numbers_assign(s, d);
    if (scanner_has_failed(s))
        return scanner_close(s, keyword + 1);

    const token *t = after_type_parameters(d->head + 1);
    if (token_is(keyword, "class"))
        t = read_primary_constructor(s, d, t);
    const token *after_supertypes = kotlin_read_supertypes(s, t, &d->supertypes);
    kotlin_search_code(s, t, after_supertypes);
    return scanner_close(s, read_class_body(s, d, kotlin_after_constraints(s, after_supertypes)));
}

bool kotlin_is_class_keyword(const token *t)
{
    return token_is(t, "class") || token_is(t, "interface") || token_is(t, "object");
}

static const token *after_type_alias(scanner *s, const token *keyword)
{
    const token *t = kotlin_after_type(s, keyword + 1);
    return token_is(t, "=") ? kotlin_after_type(s, t + 1) : scanner_refuse(s, t, "'='");
}

/* A `fun` or an `object` without a name is an expression, and no member. */
static const token *require_name(scanner *s, const token *end)
{
    const declaration_list *members = s->current ? &s->current->children : &s->src->top_level;
    const declaration *last = members->items[members->count - 1];
    return slice_is_known(last->name) ? end : scanner_refuse(s, last->head + 1, "a name");
}

static const token *read_member(scanner *s, const token *t)
{
    declaration_prefix prefix = kotlin_read_prefix(s, t);
    t = prefix.tokens.end;
    if (token_is(t, "fun"))
        return require_name(s, kotlin_read_function(s, &prefix, NULL));
    if (token_is(t, "val") || token_is(t, "var"))
        return read_property(s, &prefix);
    if (kotlin_is_class_keyword(t))
        return require_name(s, kotlin_read_class(s, &prefix, NULL));
    if (token_is(t, "typealias"))
        return after_type_alias(s, t);
    if (s->current && token_is(t, "constructor"))
        return read_constructor(s, &prefix);
    if (s->current && token_is(t, "init") && token_is(t + 1, "{"))
        return read_initializer(s, &prefix);
    return scanner_refuse(s, t, "a declaration");
}

static void read_members(scanner *s, const token *t)
{
    scanner_descend(s, t);
    while (!scanner_has_failed(s) && !scanner_is_at_end(t))
        t = token_is(t, ";") ? t + 1 : read_member(s, t);
    scanner_ascend(s);
}

void scanner_read_kotlin(scanner *s)
{
    const token *t = s->src->tokens.first;
    while (token_is(t, "@") && token_is(t + 1, "file"))
        t = kotlin_read_annotation(s, t, &s->src->file_annotations);
    read_members(s, scanner_read_header(s, t));
    kotlin_numbers_finish(s);
}
