#include "base/utf8.h"

typedef struct {
    uint32_t first;
    uint32_t last;
} code_range;

static const code_range controls[] = {
    {0x00, 0x1F},     {0x7F, 0x9F},     {0x061C, 0x061C},
    {0x200E, 0x200F}, {0x2028, 0x202E}, {0x2066, 0x2069},
};

/* The main blocks only: wcwidth would make the output depend on the locale. */
static const code_range zero_width[] = {
    {0x0300, 0x036F}, {0x200B, 0x200D}, {0x20D0, 0x20FF}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF},
};
static const code_range double_width[] = {
    {0x1100, 0x115F}, {0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},   {0xFE30, 0xFE6F},
    {0xFF00, 0xFF60}, {0xFFE0, 0xFFE6}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD},
};

static bool is_in(uint32_t code_point, const code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && code_point >= ranges[i].first; i++)
        if (code_point <= ranges[i].last)
            return true;
    return false;
}

bool utf8_is_control(uint32_t code_point)
{
    return is_in(code_point, controls, COUNT_OF(controls));
}

static bool is_continuation(char c)
{
    return ((unsigned char)c & 0xC0) == 0x80;
}

uint32_t utf8_take(slice *text)
{
    const unsigned char *bytes = (const unsigned char *)text->ptr;
    uint32_t lead = bytes[0];
    if (lead < 0xC2 || lead > 0xF4) {
        *text = slice_skip(*text, 1);
        return lead < 0x80 ? lead : UTF8_INVALID;
    }
    size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    /* The second byte's range rules out overlong forms, surrogates and all past U+10FFFF. */
    unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    uint32_t code_point = lead & (0x7Fu >> length);
    size_t taken = 1;
    for (; taken < length && taken < text->len; taken++) {
        if (bytes[taken] < low || bytes[taken] > high)
            break;
        code_point = code_point << 6 | (bytes[taken] & 0x3Fu);
        low = 0x80;
        high = 0xBF;
    }
    *text = slice_skip(*text, taken);
    return taken == length ? code_point : UTF8_INVALID;
}

static size_t ascii_length(slice text)
{
    size_t len = 0;
    for (uint64_t word; len + sizeof word <= text.len; len += sizeof word) {
        memcpy(&word, text.ptr + len, sizeof word);
        if (word & UINT64_C(0x8080808080808080))
            break;
    }
    while (len < text.len && (unsigned char)text.ptr[len] < 0x80)
        len++;
    return len;
}

bool utf8_is_ascii(slice text)
{
    return ascii_length(text) == text.len;
}

bool utf8_is_valid(slice text)
{
    for (;;) {
        text = slice_skip(text, ascii_length(text));
        if (text.len == 0)
            return true;
        if (utf8_take(&text) == UTF8_INVALID)
            return false;
    }
}

void utf8_add(buffer *out, uint32_t code_point)
{
    if (code_point < 0x80) {
        buffer_add_char(out, (char)code_point);
        return;
    }
    if (code_point > 0x10FFFF || (code_point >= 0xD800 && code_point <= 0xDFFF))
        code_point = UTF8_REPLACEMENT;
    size_t length = code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    char *bytes = buffer_reserve(out, length);
    for (size_t i = length - 1; i > 0; i--, code_point >>= 6)
        bytes[i] = (char)(0x80 | (code_point & 0x3F));
    bytes[0] = (char)((0xF00u >> length) | code_point);
    out->len += length;
}

void utf8_add_repaired(buffer *out, slice text)
{
    while (text.len) {
        size_t plain = ascii_length(text);
        buffer_add(out, slice_head(text, plain));
        text = slice_skip(text, plain);
        if (text.len)
            utf8_add(out, utf8_take(&text));
    }
}

size_t utf8_width(slice text)
{
    size_t width = 0;
    while (text.len) {
        if (slice_starts_with(text, "\x1b[") && slice_cut(text, "m", NULL, &text))
            continue;
        uint32_t code_point = utf8_take(&text);
        if (!is_in(code_point, zero_width, COUNT_OF(zero_width)))
            width += is_in(code_point, double_width, COUNT_OF(double_width)) ? 2 : 1;
    }
    return width;
}

slice utf8_head(slice text, size_t max_bytes)
{
    if (text.len <= max_bytes)
        return text;
    for (int back = 0; back < 3 && max_bytes > 0 && is_continuation(text.ptr[max_bytes]); back++)
        max_bytes--;
    return slice_head(text, max_bytes);
}
