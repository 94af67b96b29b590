/* header.c: the `package` and `import` lines, which read alike in both languages. */
#include "source/scan/scanner.h"

slice scanner_find_package(scanner *s)
{
    static const char *const later_words[] = {"import", "class", "fun", "val", "{", NULL};
    for (const token *t = s->src->tokens.first; t->kind != TOKEN_EDGE; t = token_after(t)) {
        if (token_is(t, "package"))
            return scanner_dotted_name(s, (token_range){t + 1, scanner_after_dotted_name(t + 1)});
        if (token_is_one_of(t, later_words))
            return SLICE_LITERAL("");
    }
    return scanner_has_failed(s) ? SLICE_UNKNOWN : SLICE_LITERAL("");
}

static const token *read_import(scanner *s, const token *t)
{
    source_import *import = LIST_APPEND(s->memory, &s->src->imports);
    if (s->src->language == LANGUAGE_JAVA && token_is_name(t) && token_is_name(t + 1))
        t++; /* `static` or `module`. */
    const token *end = scanner_after_dotted_name(t);
    if (token_is(end, ".") && token_is(end + 1, "*"))
        end += 2;
    import->name = scanner_dotted_name(s, (token_range){t, end});
    if (!token_is(end, "as") || !token_is_name(end + 1))
        return end;
    import->alias = end[1].text;
    return end + 2;
}

const token *scanner_read_header(scanner *s, const token *t)
{
    if (token_is(t, "package"))
        t = scanner_after_dotted_name(t + 1);
    while (token_is(t, ";") || token_is(t, "import"))
        t = token_is(t, ";") ? t + 1 : read_import(s, t + 1);
    return t;
}
