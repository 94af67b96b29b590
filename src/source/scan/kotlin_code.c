/* kotlin_code.c: searches Kotlin's statements for lambdas, objects and local declarations. */
#include "source/scan/kotlin.h"

/* What surrounds a stretch of code, within the current declaration. */
typedef struct {
    const variable *variable;
    bool is_when_body;
} code_context;

static void search_code(scanner *s, token_range code, code_context context);

static bool is_member_name(const token *t)
{
    return token_is(t - 1, ".") || token_is(t - 1, "?.") || token_is(t - 1, "::");
}

/* The keyword whose block the brace opens; NULL for a lambda's. */
static const token *keyword_of_block(const token *brace, code_context context)
{
    static const char *const bare[] = {"else", "do", "try", "finally", "when", NULL};
    static const char *const with_condition[] = {"if", "for", "while", "catch", "when", NULL};
    const token *before = brace - 1;
    if (token_is(before, "->"))
        return context.is_when_body ? before : NULL;
    bool has_condition = token_is(before, ")");
    const token *keyword = has_condition ? before->partner - 1 : before;
    bool fits = token_is_one_of(keyword, has_condition ? with_condition : bare);
    return fits && !is_member_name(keyword) ? keyword : NULL;
}

static void add_lambda_parameters(scanner *s, declaration *d, const token *first)
{
    const token *t = first;
    while (token_is_name(t) || token_is(t, "(")) {
        t = token_after(t);
        if (token_is(t, ":"))
            t = kotlin_after_type(s, t + 1);
        if (!token_is(t, ","))
            break;
        t++;
    }
    if (!token_is(t, "->"))
        return;
    token_range list = {first, t};
    for (token_range item; token_next_item(&list, &item);)
        kotlin_add_parameters(s, d, token_is(item.first, "(") ? token_inside(item.first) : item);
}

static const token *search_braces(scanner *s, const token *brace, code_context context)
{
    const token *keyword = keyword_of_block(brace, context);
    if (keyword) {
        context.is_when_body = token_is(keyword, "when");
        search_code(s, token_inside(brace), context);
        return token_after(brace);
    }
    declaration_prefix prefix = scanner_no_prefix(brace);
    declaration *d = scanner_open(s, DECLARATION_LAMBDA, &prefix, brace, false);
    kotlin_numbers_name(s, d, context.variable);
    kotlin_numbers_assign(s, d);
    add_lambda_parameters(s, d, brace + 1);
    return scanner_close(s, kotlin_read_body(s, d, brace));
}

static const token *search_variable(scanner *s, const token *name, code_context context)
{
    const token *t = token_is(name + 1, ":") ? kotlin_after_type(s, name + 2) : name + 1;
    if (!token_is(t, "=") && !token_is(t, "by"))
        return t;
    variable holder = {name->text, context.variable};
    if (token_is(t, "by"))
        kotlin_numbers_skip(s, &holder);
    token_range initializer = {t + 1, kotlin_after_expression(s, t + 1)};
    search_code(s, initializer, (code_context){.variable = &holder});
    return initializer.end;
}

/* Else a word such as `value` or `data` is an operand of the line above, and no modifier. */
static bool may_start_statement(const token *t)
{
    static const char *const openers[] = {"{", ";", "->", NULL};
    static const char *const enders[] = {")", "]", "}", ">", "?", "++", "--", "!!", NULL};
    return token_is_one_of(t - 1, openers) ||
           (t->starts_line && (t[-1].kind != TOKEN_SYMBOL || token_is_one_of(t - 1, enders)));
}

/* Half-edited code shows as a member inside a function, whose lines would pass for its own. */
static void refuse_member_modifiers(scanner *s, const declaration_prefix *prefix)
{
    static const char *const words[] = {"override", "private", "protected", "public", "companion"};
    LIST_FOR_EACH(const slice, word, &prefix->modifiers)
        if (slice_is_one_of(*word, words, COUNT_OF(words)))
            scanner_refuse(s, prefix->tokens.first, "a statement");
}

/* Elsewhere a `val` is a constructor's parameter. */
static bool is_in_function(const scanner *s)
{
    return s->current && s->current->kind != DECLARATION_CLASS;
}

static bool starts_local_declaration(const token *t)
{
    return (token_is(t, "fun") || kotlin_is_class_keyword(t)) && !is_member_name(t);
}

static const token *read_local(scanner *s, const declaration_prefix *prefix, code_context context)
{
    refuse_member_modifiers(s, prefix);
    if (token_is(prefix->tokens.end, "fun"))
        return kotlin_read_function(s, prefix, context.variable);
    return kotlin_read_class(s, prefix, context.variable);
}

static void search_code(scanner *s, token_range code, code_context context)
{
    const token *prefix_end = code.first; /* No prefix is read twice. */
    scanner_descend(s, code.first);
    for (const token *t = code.first; t < code.end && !scanner_has_failed(s);) {
        declaration_prefix prefix = scanner_no_prefix(t);
        if (t >= prefix_end && may_start_statement(t)) {
            prefix = kotlin_read_prefix(s, t);
            prefix_end = prefix.tokens.end;
        }
        if (token_is(t, "::") && !token_is(t + 1, "class"))
            kotlin_numbers_skip(s, context.variable);
        if (prefix.tokens.end < code.end && starts_local_declaration(prefix.tokens.end))
            t = read_local(s, &prefix, context);
        else if (token_is(t, "{"))
            t = search_braces(s, t, context);
        else if ((token_is(t, "val") || token_is(t, "var")) && token_is_name(t + 1) &&
                 is_in_function(s))
            t = search_variable(s, t + 1, context);
        else
            t++;
    }
    scanner_ascend(s);
}

void kotlin_search_code(scanner *s, const token *first, const token *end)
{
    search_code(s, (token_range){first, end}, (code_context){0});
}
