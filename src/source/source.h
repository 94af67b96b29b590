/* source.h: one Kotlin or Java file, as tokens and an outline of what it declares. */
#pragma once

#include "base/dict.h"
#include "source/declaration.h"

typedef enum { LANGUAGE_KOTLIN, LANGUAGE_JAVA } source_language;

/* A file past either limit is refused. */
enum { SOURCE_MAX_NESTING = 500, SOURCE_MAX_TOKENS = 4000000 };

/* With its delimiters; a line comment stops before its line end. */
typedef struct {
    uint32_t start;
    uint32_t end;
} source_comment;

/* In the comments of thaw's own markers, whose format mark/edit/marker.h gives. */
#define MARKER_TAG "thaw:mark"

typedef struct {
    slice name;  /* "a.b.C", or "a.b.*". */
    slice alias; /* Unknown without an `as`. */
} source_import;

typedef struct {
    source_language language;
    slice text; /* Every byte, a BOM too. */
    /* Unknown for a sound file. Else why it has no tokens and no declarations, as a phrase:
     * "the { on line 12 is never closed". Its lines, and often its package, are still there. */
    slice problem;

    LIST_OF(uint32_t) line_starts; /* Line N starts at items[N - 1]. LF, CRLF and CR end one. */
    token_range tokens;            /* Without the edges. */
    LIST_OF(source_comment) comments;

    slice package; /* Empty for the default package. */
    LIST_OF(source_import) imports;
    annotation_list file_annotations;
    /* All of them, in the order in which they start: each comes before those inside it. */
    declaration_list declarations;
    declaration_list top_level;
    /* Only in a large file; see source_declarations_for. */
    dict members_by_name;
    declaration_list not_by_name;
} source;

static inline slice source_comment_text(const source *src, const source_comment *comment)
{
    return slice_skip(slice_head(src->text, comment->end), comment->start);
}

/* Never fails; see `problem`. The result lives in `a`, and borrows `text`. */
NEVER_NULL const source *source_parse(source_language language, slice text, arena *a);

/* The package alone, for a fraction of the cost. Unknown if it takes source_parse to tell. */
slice source_peek_package(source_language language, slice text, arena *a);

/* A last line end starts no further line. */
static inline int32_t source_line_count(const source *src)
{
    return (int32_t)src->line_starts.count;
}

int32_t source_line_at(const source *src, size_t offset);
slice source_line(const source *src, int32_t line); /* With its line end; unknown if none. */
/* The first token that ends after `offset`; `tokens.end` if there is none. */
const token *source_token_at(const source *src, size_t offset);
/* Would text put in at `offset` be code? Not inside a token, a comment or a string's text. */
bool source_is_code_at(const source *src, size_t offset);
/* The innermost declaration that holds the token; NULL if there is none. */
const declaration *source_declaration_at(const source *src, const token *t);
/* In order: the declarations, less the member functions whose name does not start this JVM name. A
 * small file gives them all. */
declaration_list source_declarations_for(const source *src, slice method, arena *a);
