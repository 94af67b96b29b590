/* find.c: finds each tag, matches the code that it belongs to, and then pairs the halves. It reads
 * text rather than the parser's tokens, since a file that is being edited may not parse. */
#include "mark/edit/marker.h"

#include "base/ascii.h"
#include "mark/edit/literal.h"

#define FOREIGN_TAG "echolot:mark"

enum { MOST_LINES_OF_A_SHAPE = 24 }; /* Each token on a line of its own. */

static const char edited[] = "it was edited after it was written";
static const char newer[] = "a newer thaw wrote it";
static const char maybe_text[] = "the file does not parse, and this may be the text of a string";
static const char unpaired[] = "its other half was edited or moved";

typedef struct {
    const source *src;
    arena *a;
    marker_list found;
    buffer literal;
    bool after_odd_raw_quotes; /* All that hints at a string in a file that does not parse. */
} finder;

static size_t offset_of(const finder *f, slice text)
{
    return (size_t)(text.ptr - f->src->text.ptr);
}

static size_t previous_end(const finder *f)
{
    return f->found.count > 0 ? f->found.items[f->found.count - 1].end : 0;
}

static slice skip_blanks(slice text)
{
    while (slice_take_prefix(&text, " ") || slice_take_prefix(&text, "\t"))
        continue;
    return text;
}

static bool is_at_line_end(slice text)
{
    text = skip_blanks(text);
    return text.len == 0 || text.ptr[0] == '\n' || text.ptr[0] == '\r';
}

static size_t line_start(const source *src, size_t offset)
{
    return src->line_starts.items[source_line_at(src, offset) - 1];
}

static size_t line_end(const source *src, size_t offset)
{
    return line_start(src, offset) + source_line(src, source_line_at(src, offset)).len;
}

static size_t indentation_at(const source *src, size_t offset)
{
    slice line = source_line(src, source_line_at(src, offset));
    return line.len - skip_blanks(line).len;
}

static bool starts_line(const source *src, size_t offset)
{
    return line_start(src, offset) + indentation_at(src, offset) >= offset;
}

static bool begins_section(marker_shape shape)
{
    return shape == MARKER_BEGIN_LINE || shape == MARKER_BEGIN_TRY || shape == MARKER_TRY_BEGIN ||
           shape == MARKER_BEGIN;
}

static bool opens_try(marker_shape shape)
{
    return shape == MARKER_TRY_LINE || shape == MARKER_BEGIN_TRY || shape == MARKER_TRY_BEGIN;
}

static bool closes_try(marker_shape shape)
{
    return shape == MARKER_FINALLY_LINE || shape == MARKER_FINALLY;
}

/* `at` is where its first token or its tag stands. Gives where to go on. */
static size_t add(finder *f, marker m, size_t at)
{
    m.start = size_max(m.start, previous_end(f));
    m.line = source_line_at(f->src, at);
    m.last_line = source_line_at(f->src, m.end - 1);
    m.lines_added = f->found.count > 0 ? f->found.items[f->found.count - 1].lines_added : 0;
    if (!m.problem && f->after_odd_raw_quotes && slice_is_known(f->src->problem))
        m.problem = maybe_text;
    if (!m.problem && m.kept.len == 0)
        m.lines_added +=
            m.last_line - m.line +
            (line_end(f->src, m.end - 1) == m.end && m.start == line_start(f->src, m.start));
    if (!m.problem && begins_section(m.shape))
        m.name = literal_read(buffer_slice(&f->literal), f->a);
    LIST_PUSH(f->a, &f->found, m);
    return m.end;
}

static size_t add_problem(finder *f, slice tag, const char *problem)
{
    size_t start = offset_of(f, tag);
    return add(f, (marker){start, start + tag.len, .shape = MARKER_SHAPES, .problem = problem},
               start);
}

/* Would taking out the statement at this offset leave another one without its body? */
static bool is_part_of_statement(const source *src, size_t offset)
{
    static const char *const leads[] = {"else", "=", "do", ".", "?:", NULL};
    static const char *const conditions[] = {"if", "for", "while", NULL};
    const token *t = source_token_at(src, offset);
    if (t == src->tokens.end || t->start != offset || token_is(t, "}"))
        return false;
    if (token_is_one_of(t - 1, leads))
        return true;
    const token *keyword = token_is(t - 1, ")") ? t[-1].partner - 1 : NULL;
    bool ends_do_loop = keyword && token_is(keyword, "while") && token_is(keyword - 1, "}");
    return keyword && token_is_one_of(keyword, conditions) && !ends_do_loop;
}

/* The code is the longest shape that starts a line and reaches the tag, or holds it. */
static size_t read_line_tag(finder *f, slice tag)
{
    const source *src = f->src;
    int32_t last = source_line_at(src, offset_of(f, tag));
    int32_t first = last > MOST_LINES_OF_A_SHAPE ? last - MOST_LINES_OF_A_SHAPE : 1;
    for (int32_t line = first; line <= last; line++) {
        size_t start = src->line_starts.items[line - 1];
        slice code = skip_blanks(slice_skip(src->text, start));
        if (start < previous_end(f) || is_at_line_end(code) || code.ptr == tag.ptr)
            continue;
        for (marker_shape shape = 0; shape < MARKER_BEGIN_TRY; shape++) {
            slice rest = code;
            if (!marker_take_shape(&rest, shape, tag, &f->literal))
                continue;
            if (slice_trim_start(rest).ptr == tag.ptr)
                rest = slice_skip(src->text, offset_of(f, tag) + tag.len);
            if (rest.ptr > tag.ptr && is_at_line_end(rest) &&
                !is_part_of_statement(src, offset_of(f, code)))
                return add(f,
                           (marker){start, line_end(src, offset_of(f, rest) - 1), .shape = shape},
                           offset_of(f, code));
        }
    }
    return add_problem(f, tag, edited);
}

/* Takes a comment that holds only this text. ktlint turns a block comment into a line comment. */
static bool take_comment(slice *text, const char *contents)
{
    slice rest = *text;
    bool is_line = slice_take_prefix(&rest, "//");
    if (!is_line && !slice_take_prefix(&rest, "/*"))
        return false;
    rest = skip_blanks(rest);
    if (!slice_take_prefix(&rest, contents))
        return false;
    slice after = skip_blanks(rest);
    if (is_line ? !is_at_line_end(after) : !slice_take_prefix(&after, "*/"))
        return false;
    *text = is_line ? rest : after;
    return true;
}

/* A piece as thaw wrote it goes byte for byte. One that a formatter has spread over lines takes its
 * blanks along, but never joins two lines of the user's code. */
static void widen_over_blanks(const source *src, marker *m)
{
    slice after = slice_skip(src->text, m->end);
    bool is_first = starts_line(src, m->start);
    bool is_last = is_at_line_end(after);
    size_t second_line = line_end(src, m->start);
    if (is_first && is_last) {
        m->start = line_start(src, m->start);
        m->end = line_end(src, m->end - 1);
        return;
    }
    if (second_line >= m->end)
        return;
    if (!is_first && !is_last && !slice_starts_with(skip_blanks(after), "/*" MARKER_TAG)) {
        size_t line_break = slice_ends_with(slice_head(src->text, second_line), "\r\n") ? 2 : 1;
        m->kept = (slice){src->text.ptr + second_line - line_break,
                          line_break + indentation_at(src, second_line)};
    }
    while (!is_first && (src->text.ptr[m->start - 1] == ' ' || src->text.ptr[m->start - 1] == '\t'))
        m->start--;
    m->end += after.len - skip_blanks(after).len;
}

static size_t read_fence(finder *f, slice tag)
{
    size_t start = offset_of(f, tag);
    slice code = slice_skip(f->src->text, start);
    bool is_fence = take_comment(&code, MARKER_TAG "<");
    for (marker_shape shape = MARKER_BEGIN_TRY; is_fence && shape < MARKER_SHAPES; shape++) {
        slice rest = code;
        if (!marker_take_shape(&rest, shape, SLICE_UNKNOWN, &f->literal))
            continue;
        rest = slice_trim_start(rest);
        if (take_comment(&rest, ">")) {
            marker m = {start, offset_of(f, rest), .shape = shape};
            widen_over_blanks(f->src, &m);
            return add(f, m, start);
        }
    }
    return add_problem(f, tag, edited);
}

/* `tag` runs from the comment's opener to the end of the tag's word. Gives where to go on. */
static size_t read_tag(finder *f, slice tag)
{
    size_t start = offset_of(f, tag);
    slice after = slice_skip(f->src->text, start + tag.len);
    if (after.len > 0 && ascii_is_digit(after.ptr[0]))
        return add_problem(f, tag, newer);
    if (slice_starts_with(after, "<"))
        return read_fence(f, tag);
    if (slice_starts_with(tag, "//") && is_at_line_end(after))
        return read_line_tag(f, tag);
    bool is_prose =
        slice_starts_with(tag, "/*") || !ascii_is_space(after.ptr[0]) || starts_line(f->src, start);
    return is_prose ? start + tag.len : add_problem(f, tag, edited);
}

static bool is_in_string(const source *src, size_t offset)
{
    const token *t = source_token_at(src, offset);
    return t != src->tokens.end && t->start <= offset;
}

static void find_tags(finder *f)
{
    slice text = f->src->text;
    for (size_t at = 0; at < text.len;) {
        slice rest = slice_skip(text, at);
        if (slice_starts_with(rest, "\"\"\"")) {
            f->after_odd_raw_quotes = !f->after_odd_raw_quotes;
            at += 3;
            continue;
        }
        bool is_comment = slice_take_prefix(&rest, "//") || slice_take_prefix(&rest, "/*");
        rest = is_comment ? skip_blanks(rest) : rest;
        if (is_comment &&
            (slice_take_prefix(&rest, MARKER_TAG) || slice_take_prefix(&rest, FOREIGN_TAG)) &&
            !is_in_string(f->src, at))
            at = read_tag(f, slice_between(text.ptr + at, rest.ptr));
        else
            at++;
    }
}

/* The marker's first token with this text; NULL in a comment, or in a file that does not parse. */
static const token *token_in(const source *src, const marker *m, const char *text)
{
    for (const token *t = source_token_at(src, m->start); t != src->tokens.end && t->start < m->end;
         t++)
        if (token_is(t, text))
            return t;
    return NULL;
}

/* Without tokens, a brace in a string may make a true pair fail. */
static bool is_one_statement(const source *src, const marker *open, const marker *close)
{
    const token *brace = token_in(src, open, "{");
    if (brace)
        return brace->partner == token_in(src, close, "}");
    ptrdiff_t depth = 0;
    for (size_t at = open->end; at < close->start && depth >= 0; at++)
        depth += (src->text.ptr[at] == '{') - (src->text.ptr[at] == '}');
    return depth == 0;
}

/* thaw indents a `try` as it finds the first statement, so any more is a formatter's, if every
 * statement has it. An editor indents only the lines that are typed in. */
static int32_t added_indent(const source *src, const marker *open, const marker *close)
{
    const token *keyword = token_in(src, open, "try");
    const token *first = source_token_at(src, open->end);
    if (!keyword || !starts_line(src, keyword->start) || first->start >= close->start)
        return 0;
    size_t outer = indentation_at(src, keyword->start);
    size_t inner = indentation_at(src, first->start);
    /* A label may stand further out. */
    for (const token *t = first; t < src->tokens.end && t->start < close->start; t = token_after(t))
        if (t->starts_line && !token_is(t + 1, ":") && indentation_at(src, t->start) <= outer)
            return 0;
    return inner > outer && first->line > keyword->line ? (int32_t)(inner - outer) : 0;
}

static void pair_try_blocks(finder *f)
{
    index_list open = {0};
    LIST_FOR_EACH(marker, m, &f->found) {
        if (opens_try(m->shape))
            LIST_PUSH(f->a, &open, (size_t)(m - f->found.items));
        if (!closes_try(m->shape))
            continue;
        marker *other = open.count > 0 ? &f->found.items[open.items[open.count - 1]] : NULL;
        if (other && is_one_statement(f->src, other, m)) {
            other->indent = added_indent(f->src, other, m);
            m->indent = -other->indent;
            open.count--;
        } else if (!m->problem) {
            m->problem = unpaired;
        }
    }
    LIST_FOR_EACH(const size_t, index, &open)
        if (!f->found.items[*index].problem)
            f->found.items[*index].problem = unpaired;
}

static bool has_untagged(const finder *f, const char *call)
{
    for (slice rest = f->src->text; slice_cut(rest, call, NULL, &rest);) {
        size_t at = offset_of(f, rest) - 1;
        const token *t = source_token_at(f->src, at);
        bool is_text = t != f->src->tokens.end && (t->start > at || !token_is_name(t));
        if (!is_text && !marker_at(&f->found, at))
            return true;
    }
    return false;
}

/* A begin whose end was deleted can simply go. One whose end may only have lost its tag cannot. */
static void pair_calls(finder *f)
{
    index_list begins = {0};
    bool has_untagged_begin = has_untagged(f, "beginSection");
    LIST_FOR_EACH(marker, m, &f->found) {
        if (m->problem)
            return;
        if (begins_section(m->shape))
            LIST_PUSH(f->a, &begins, (size_t)(m - f->found.items));
        else if (m->shape != MARKER_TRY_LINE && begins.count > 0)
            begins.count--;
        else if (m->shape != MARKER_TRY_LINE && has_untagged_begin)
            m->problem = unpaired;
    }
    if (begins.count > 0 && has_untagged(f, "endSection"))
        LIST_FOR_EACH(const size_t, index, &begins)
            f->found.items[*index].problem = unpaired;
}

bool marker_may_be_in(slice text)
{
    return slice_contains(text, ":mark");
}

marker_list marker_find_all(const source *src, arena *a)
{
    finder f = {.src = src, .a = a};
    if (source_line_count(src) > 0 && marker_may_be_in(src->text))
        find_tags(&f);
    if (f.found.count > 0) {
        pair_try_blocks(&f);
        pair_calls(&f);
    }
    buffer_release(&f.literal);
    return f.found;
}

const marker *marker_at(const marker_list *markers, size_t offset)
{
    size_t low = 0;
    size_t high = markers->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (markers->items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < markers->count && markers->items[low].start <= offset ? &markers->items[low]
                                                                       : NULL;
}

/* Takes `width` blanks off each line that starts in the range, but not in a string or comment. */
static void unindent(mark_change *out, const source *src, size_t start, size_t end, size_t width,
                     arena *a)
{
    for (size_t at = line_start(src, start) == start ? start : line_end(src, start); at < end;
         at = line_end(src, at)) {
        size_t count = size_min(width, end - at);
        if (indentation_at(src, at) >= width && source_is_code_at(src, at))
            LIST_PUSH(a, &out->edits, (mark_edit){at, count});
    }
}

void marker_remove_all(mark_change *out, const source *src, const marker_list *markers, arena *a)
{
    int32_t indent = 0;
    LIST_FOR_EACH(const marker, m, markers) {
        if (indent > 0)
            unindent(out, src, m[-1].end, m->start, (size_t)indent, a);
        LIST_PUSH(a, &out->edits, (mark_edit){m->start, m->end - m->start, arena_copy(a, m->kept)});
        indent += m->indent;
    }
}
