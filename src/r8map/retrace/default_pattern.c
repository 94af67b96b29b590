/* default_pattern.c: a line is a frame, "at CLASS.METHOD(FILE:LINE)", or else it may name one class
 * in the way that an exception's first line does. */
#include "r8map/retrace/pattern.h"

#include "base/ascii.h"
#include "base/utf8.h"
#include "r8map/parse/syntax.h"

static bool is_name_char(char c)
{
    static const bool ends_name[256] = {
        [' '] = true,  ['\t'] = true, ['\n'] = true, ['\v'] = true, ['\f'] = true,
        ['\r'] = true, ['['] = true,  [']'] = true,  [';'] = true,  [':'] = true,
        ['('] = true,  [')'] = true,  ['<'] = true,  ['>'] = true,
    };
    return !ends_name[(unsigned char)c];
}

/* Empty unless a name starts the text. A name takes dots, slashes, commas and quotes too. */
static slice leading_name(slice text)
{
    size_t length = 0;

    if (text.len > 0 && !ascii_is_digit(text.ptr[0]))
        while (length < text.len && is_name_char(text.ptr[length]))
            length++;
    return slice_head(text, length);
}

static bool is_separator(uint32_t c)
{
    return c == ' ' || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x202F ||
           c == 0x205F || c == 0x3000;
}

/* Blanks, and then perhaps Log4j's "~[app.jar:1.0]". */
static bool may_follow_frame(slice text)
{
    for (slice after = text; after.len > 0 && is_separator(utf8_take(&after));)
        text = after;
    return text.len == 0 || (slice_starts_with(text, "~[") && slice_ends_with(text, "]"));
}

/* The line up to the ')' that closes a frame; empty if none can. */
static slice before_frame_end(slice line)
{
    for (size_t at = line.len; at-- > 0;)
        if (line.ptr[at] == ')' && may_follow_frame(slice_skip(line, at + 1)))
            return slice_head(line, at);
    return slice_head(line, 0);
}

static bool take_class_and_method(slice *rest, slice *class_name, slice *method)
{
    slice name = leading_name(*rest);

    *rest = slice_skip(*rest, name.len);
    *method = slice_head(*rest, 0);
    if (slice_take_prefix(rest, "<init>") || slice_take_prefix(rest, "<clinit>")) {
        *method = slice_between(method->ptr, rest->ptr);
        *class_name = name;
        return slice_take_suffix(class_name, ".") && class_name->len > 0;
    }
    for (size_t start = name.len; start-- > 2;) {
        if (name.ptr[start - 1] == '.' && !ascii_is_digit(name.ptr[start])) {
            *class_name = slice_head(name, start - 1);
            *method = slice_skip(name, start);
            return true;
        }
    }
    return false;
}

static bool starts_word_at(slice text, size_t at)
{
    return text.ptr[at] == 'a' && text.ptr[at + 1] == 't' && ascii_is_space(text.ptr[at + 2]) &&
           (at == 0 || !(ascii_is_alnum(text.ptr[at - 1]) || text.ptr[at - 1] == '_'));
}

static bool match_frame(r8_groups *groups, arena *a)
{
    slice text = before_frame_end(groups->line);
    slice class_name;
    slice method;

    for (size_t at = 0; at + 2 < text.len; at++) {
        if (!starts_word_at(text, at))
            continue;

        slice rest = slice_trim_start(slice_skip(text, at + 2));
        if (!take_class_and_method(&rest, &class_name, &method))
            continue;
        rest = slice_trim_start(rest);
        if (slice_take_prefix(&rest, "(")) {
            r8_groups_add(groups, 'c', class_name, a);
            r8_groups_add(groups, 'm', method, a);
            r8_groups_add(groups, 'S', rest, a);
            return true;
        }
    }
    return false;
}

/* Empty unless a name starts the text, and the text ends there or goes on with ':' or ']'. */
static slice leading_closed_name(slice text)
{
    slice name = leading_name(text);
    bool closed = name.len == text.len || text.ptr[name.len] == ':' || text.ptr[name.len] == ']';

    return slice_head(name, closed ? name.len : 0);
}

/* The closed name after the ':' or '"' at `at` and some space; else empty. */
static slice name_after_label(slice line, size_t at)
{
    if (at + 1 < line.len && (line.ptr[at] == ':' || line.ptr[at] == '"') &&
        ascii_is_space(line.ptr[at + 1]))
        return leading_closed_name(slice_trim_start(slice_skip(line, at + 1)));
    return slice_head(line, 0);
}

static bool match_labelled_class(r8_groups *groups, arena *a)
{
    slice label = leading_name(groups->line);
    slice name = name_after_label(groups->line, label.len);

    if (name.len == 0 && slice_take_suffix(&label, "\""))
        name = name_after_label(groups->line, label.len);
    if (label.len == 0 || name.len == 0)
        return false;
    r8_groups_add(groups, 'c', label, a);
    r8_groups_add(groups, 'c', name, a);
    return true;
}

static void match_last_class(r8_groups *groups, arena *a)
{
    slice name = SLICE_UNKNOWN;

    for (size_t at = groups->line.len; name.len == 0 && at-- > 0;)
        name = name_after_label(groups->line, at);
    if (name.len == 0)
        name = leading_closed_name(groups->line);
    if (name.len > 0)
        r8_groups_add(groups, 'c', name, a);
}

/* A '.' does not match Unicode's line ends, and whether "at" starts a word depends on the letter
 * before it. */
static bool needs_unicode_tables(slice line)
{
    for (size_t at = 0; at < line.len; at++) {
        if ((unsigned char)line.ptr[at] < 0x80)
            continue;

        slice rest = slice_skip(line, at);
        if (r8_is_wide_line_end(utf8_take(&rest)) ||
            (rest.len > 2 && slice_starts_with(rest, "at") && ascii_is_space(rest.ptr[2])))
            return true;
    }
    return false;
}

bool r8_match_default_pattern(r8_groups *groups, arena *a)
{
    if (!utf8_is_ascii(groups->line) && needs_unicode_tables(groups->line))
        return false;
    if (!match_frame(groups, a) && !match_labelled_class(groups, a))
        match_last_class(groups, a);
    return true;
}
