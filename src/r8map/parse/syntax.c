/* syntax.c: the grammar of one line of a mapping, accepting what R8's own reader accepts. */
#include "r8map/parse/syntax.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include <inttypes.h>

static bool is_wide_space(uint32_t c)
{
    return c == 0x1680 || (c >= 0x2000 && c <= 0x200A && c != 0x2007) || c == 0x2028 ||
           c == 0x2029 || c == 0x205F || c == 0x3000 || c == 0xFEFF;
}

slice r8_skip_rare_space(slice text)
{
    while (text.len > 0) {
        unsigned char c = (unsigned char)text.ptr[0];
        slice after = {text.ptr + 1, text.len - 1};

        if (c >= 0x80) {
            after = text;
            if (!is_wide_space(utf8_take(&after)))
                break;
        } else if (c > ' ' || (c < 0x1C && !ascii_is_space((char)c))) {
            break;
        }
        text = after;
    }
    return text;
}

slice r8_comment_json(slice comment)
{
    slice json = r8_skip_space(slice_skip(comment, 1));
    return slice_starts_with(json, "{") ? json : SLICE_UNKNOWN;
}

static void fail(r8_line_reader *reader, const char *fault)
{
    if (!reader->fault)
        reader->fault = fault;
    reader->rest.len = 0;
}

static bool sees(const r8_line_reader *reader, char c)
{
    return reader->rest.len > 0 && reader->rest.ptr[0] == c;
}

static inline void advance(r8_line_reader *reader, size_t count)
{
    reader->rest.ptr += count;
    reader->rest.len -= count;
}

static inline bool take(r8_line_reader *reader, char c)
{
    if (!sees(reader, c))
        return false;
    advance(reader, 1);
    return true;
}

static void expect(r8_line_reader *reader, char c, const char *fault)
{
    if (!take(reader, c))
        fail(reader, fault);
}

static inline void skip_space(r8_line_reader *reader)
{
    if (reader->rest.len > 0 && (signed char)reader->rest.ptr[0] <= ' ')
        reader->rest = r8_skip_space(reader->rest);
}

static inline bool is_ascii_name_char_or_dot(char c)
{
    static const char table[256] = "                                " /* Control characters. */
                                   "    $        -. 0123456789     ?"
                                   " ABCDEFGHIJKLMNOPQRSTUVWXYZ    _"
                                   " abcdefghijklmnopqrstuvwxyz     ";
    return table[(unsigned char)c] > ' ';
}

static bool is_wide_name_char(uint32_t c)
{
    return (c >= 0xA1 && c <= 0x1FFF) || (c >= 0x2010 && c <= 0x2027) ||
           (c >= 0x2030 && c <= 0xD7FF) || (c >= 0xE000 && c <= 0xFFEF && c != 0xFEFF) ||
           (c >= 0x10000 && c != UTF8_INVALID);
}

static bool take_wide_name_char(r8_line_reader *reader)
{
    slice after = reader->rest;

    if (!is_wide_name_char(utf8_take(&after)))
        return false;
    reader->rest = after;
    return true;
}

static inline bool take_name_chars(r8_line_reader *reader)
{
    size_t before = reader->rest.len;

    do {
        const char *at = reader->rest.ptr;
        const char *end = at + reader->rest.len;

        while (at < end && is_ascii_name_char_or_dot(*at) && *at != '.')
            at++;
        reader->rest = slice_between(at, end);
    } while (reader->rest.len > 0 && (signed char)reader->rest.ptr[0] < 0 &&
             take_wide_name_char(reader));
    return reader->rest.len < before;
}

/* Nearly every name is ASCII and does not end in a dot. Such a one needs no look at its parts. */
static inline bool take_usual_name(r8_line_reader *reader)
{
    slice text = reader->rest;
    size_t length = 0;

    while (length < text.len && is_ascii_name_char_or_dot(text.ptr[length]))
        length++;
    if (length == 0 || text.ptr[length - 1] == '.' ||
        (length < text.len && (signed char)text.ptr[length] < 0))
        return false;
    advance(reader, length);
    return true;
}

/* Parts joined by dots. In a member's name a part may be such as <init> or <clinit>$redex. */
static slice take_name(r8_line_reader *reader, bool is_member)
{
    const char *start = reader->rest.ptr;

    if (take_usual_name(reader))
        return slice_between(start, reader->rest.ptr);
    do {
        bool bracketed = is_member && take(reader, '<');
        bool dotted = take(reader, '.');

        if (!take_name_chars(reader) && !dotted)
            fail(reader, "a name is missing");
        if (bracketed) {
            expect(reader, '>', "a name lacks its '>'");
            take_name_chars(reader);
        }
    } while (take(reader, '.'));
    return slice_between(start, reader->rest.ptr);
}

static slice take_type(r8_line_reader *reader)
{
    const char *start = take_name(reader, false).ptr;

    while (take(reader, '['))
        expect(reader, ']', "an array type lacks its ']'");
    return slice_between(start, reader->rest.ptr);
}

static void expect_arrow(r8_line_reader *reader)
{
    skip_space(reader);
    if (!slice_take_prefix(&reader->rest, "->"))
        fail(reader, "'->' is missing");
}

static void expect_end(r8_line_reader *reader, const char *fault)
{
    skip_space(reader);
    if (reader->rest.len > 0)
        fail(reader, fault);
}

const char *r8_parse_class_line(slice line, slice *original, slice *minified)
{
    r8_line_reader reader = {.rest = r8_skip_space(line)};

    *original = take_name(&reader, false);
    skip_space(&reader);
    /* A name may hold '-', so in "a->b" it has swallowed half of the arrow. */
    if (!(sees(&reader, '>') && slice_take_suffix(original, "-") && take(&reader, '>')))
        expect_arrow(&reader);
    skip_space(&reader);
    *minified = take_name(&reader, false);
    skip_space(&reader);
    expect(&reader, ':', "':' is missing after the minified name");
    expect_end(&reader, "there is text after the ':'");
    return reader.fault;
}

static bool sees_digit(const r8_line_reader *reader)
{
    return reader->rest.len > 0 && ascii_is_digit(reader->rest.ptr[0]);
}

/* A number that is too large wraps around, as in R8. */
static inline int32_t take_number(r8_line_reader *reader)
{
    const char *at = reader->rest.ptr;
    const char *end = at + reader->rest.len;
    uint32_t value = 0;

    for (uint32_t digit; at < end && (digit = (uint32_t)*at - '0') <= 9; at++)
        value = value * 10 + digit;
    if (at == reader->rest.ptr)
        fail(reader, "a line number is missing");
    else
        reader->rest = slice_between(at, end);
    return (int32_t)value;
}

/* With any space around it. */
static inline bool take_colon(r8_line_reader *reader)
{
    if (!take(reader, ':')) {
        skip_space(reader);
        if (!take(reader, ':'))
            return false;
    }
    skip_space(reader);
    return true;
}

/* Old releases of R8 wrote ranges backwards, and "x:0" for a single line. */
static r8_range range_between(int32_t first, int32_t last)
{
    if (first <= last)
        return (r8_range){first, last};
    return (r8_range){last == 0 ? first : last, first};
}

bool r8_take_minified_range(r8_line_reader *reader, r8_range *range)
{
    if (!sees_digit(reader))
        return false;

    slice start = reader->rest;
    int32_t first = take_number(reader);
    if (!take_colon(reader)) {
        reader->rest = start; /* A type that starts with a digit. */
        return false;
    }
    *range = range_between(first, take_number(reader));
    if (!take_colon(reader))
        fail(reader, "':' is missing after the line range");
    return true;
}

static void take_parameters(r8_line_reader *reader, buffer *signature)
{
    skip_space(reader);
    if (take(reader, ')'))
        return;
    buffer_add(signature, take_type(reader));
    skip_space(reader);
    while (!reader->fault && !take(reader, ')')) {
        skip_space(reader);
        expect(reader, ',', "',' or ')' is missing after a parameter");
        skip_space(reader);
        buffer_add_char(signature, ',');
        buffer_add(signature, take_type(reader));
    }
}

void r8_take_signature(r8_line_reader *reader, buffer *signature)
{
    buffer_add(signature, take_type(reader));

    size_t before_space = reader->rest.len;
    skip_space(reader);
    if (reader->rest.len == before_space)
        fail(reader, "a name is missing after the type");
    buffer_add_char(signature, ' ');
    buffer_add(signature, take_name(reader, true));
    skip_space(reader);
    if (take(reader, '(')) {
        buffer_add_char(signature, '(');
        take_parameters(reader, signature);
        buffer_add_char(signature, ')');
    }
}

bool r8_take_original_range(r8_line_reader *reader, r8_range *range, bool *is_lone_line)
{
    *is_lone_line = false;
    if (!take_colon(reader))
        return false;

    int32_t first = take_number(reader);
    *is_lone_line = !take_colon(reader);
    *range = range_between(first, *is_lone_line ? first : take_number(reader));
    return true;
}

slice r8_take_minified_name(r8_line_reader *reader)
{
    expect_arrow(reader);
    skip_space(reader);

    slice name = take_name(reader, true);
    expect_end(reader, "there is text after the minified name");
    return name;
}

void r8_notice_add(r8_notice_list *list, arena *a, r8_notice notice)
{
    if (!slice_is_known(notice.text) || list->count == R8_MAX_NOTICES)
        return;
    notice.text = arena_copy(a, notice.text);
    LIST_PUSH(a, list, notice);
}

bool r8_malformed(thaw_error *err, const char *mapping_name, uint64_t line, const char *fault)
{
    return error_set(err, "%s:%" PRIu64 ": %s; use the mapping.txt as R8 or ProGuard wrote it",
                     mapping_name, line, fault);
}
