/* literal.c: the escapes that Kotlin and Java share, and Kotlin's dollar. */
#include "mark/edit/literal.h"

#include "base/utf8.h"

enum {
    FIRST_ASTRAL = 0x10000,
    HIGH_SURROGATE = 0xD800,
    LOW_SURROGATE = 0xDC00,
    SURROGATE_BITS = 10,
    SURROGATE_MASK = 0x3FF,
    ESCAPE_LENGTH = 6,
};

literal_style literal_style_of(const source *src, slice name)
{
    return (literal_style){
        .escapes_dollar = src->language == LANGUAGE_KOTLIN,
        .ascii_only = utf8_is_ascii(name) || utf8_is_ascii(src->text) || !utf8_is_valid(src->text),
    };
}

static bool needs_backslash(uint32_t c, literal_style style)
{
    return c == '"' || c == '\\' || (c == '$' && style.escapes_dollar);
}

static size_t written_length(uint32_t c, literal_style style)
{
    if (c < 0x80)
        return needs_backslash(c, style) ? 2 : 1;
    size_t units = c >= FIRST_ASTRAL ? 2 : 1;
    return style.ascii_only ? units * ESCAPE_LENGTH : units;
}

void literal_write(buffer *out, slice name, literal_style style)
{
    buffer_add_char(out, '"');
    while (name.len > 0) {
        uint32_t c = utf8_take(&name);
        if (needs_backslash(c, style))
            buffer_add_char(out, '\\');
        if (c < 0x80 || !style.ascii_only)
            utf8_add(out, c);
        else if (c < FIRST_ASTRAL)
            buffer_format(out, "\\u%04x", c);
        else
            buffer_format(out, "\\u%04x\\u%04x",
                          HIGH_SURROGATE + ((c - FIRST_ASTRAL) >> SURROGATE_BITS),
                          LOW_SURROGATE + (c & SURROGATE_MASK));
    }
    buffer_add_char(out, '"');
}

slice literal_head(slice name, literal_style style, size_t room)
{
    size_t kept = 0;
    for (slice rest = name; rest.len > 0; kept = name.len - rest.len) {
        size_t length = written_length(utf8_take(&rest), style);
        if (length > room)
            break;
        room -= length;
    }
    return slice_head(name, kept);
}

bool literal_take(slice *text, slice *contents)
{
    if (!slice_starts_with(*text, "\""))
        return false;
    bool escaped = false;
    for (size_t i = 1; i < text->len && text->ptr[i] != '\n' && text->ptr[i] != '\r'; i++) {
        if (!escaped && slice_starts_with(slice_skip(*text, i), "${"))
            return false;
        if (!escaped && text->ptr[i] == '"') {
            *contents = (slice){text->ptr + 1, i - 1};
            *text = slice_skip(*text, i + 1);
            return true;
        }
        escaped = !escaped && text->ptr[i] == '\\';
    }
    return false;
}

static bool take_unicode_escape(slice *text, uint32_t *unit)
{
    slice digits = slice_head(*text, ESCAPE_LENGTH);
    uint64_t value = 0;
    if (digits.len != ESCAPE_LENGTH || !slice_take_prefix(&digits, "\\u") ||
        !slice_take_hex(&digits, &value) || digits.len > 0)
        return false;
    *unit = (uint32_t)value;
    *text = slice_skip(*text, ESCAPE_LENGTH);
    return true;
}

slice literal_read(slice contents, arena *a)
{
    buffer name = {0};
    while (contents.len > 0) {
        uint32_t c = 0;
        uint32_t low = 0;
        if (!take_unicode_escape(&contents, &c)) {
            slice_take_prefix(&contents, "\\");
            buffer_add(&name, slice_head(contents, 1));
            contents = slice_skip(contents, 1);
            continue;
        }
        if ((c & ~(uint32_t)SURROGATE_MASK) == HIGH_SURROGATE &&
            take_unicode_escape(&contents, &low))
            c = FIRST_ASTRAL + ((c & SURROGATE_MASK) << SURROGATE_BITS) + (low & SURROGATE_MASK);
        utf8_add(&name, c);
    }
    slice result = arena_copy(a, buffer_slice(&name));
    buffer_release(&name);
    return result;
}
