/* scan.c: small scanners that the readers of lines share. */
#include "anr/read/scan.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    DAY_SECONDS = 24 * 60 * 60,
    LEAP_YEAR = 2000,
    LEAP_YEAR_START = 946684800,
    LEAP_YEAR_SECONDS = 366 * DAY_SECONDS,
};

bool scan_take_phrase(slice *text, const char *phrase)
{
    size_t at = 0;
    for (; *phrase; phrase++) {
        if (*phrase == ' ')
            continue;
        while (at < text->len && text->ptr[at] == ' ')
            at++;
        if (at == text->len || text->ptr[at++] != *phrase)
            return false;
    }
    *text = slice_trim_start(slice_skip(*text, at));
    return true;
}

int64_t scan_take_number(slice *text)
{
    slice rest = slice_trim_start(*text);
    uint64_t value;
    if (!slice_take_decimal(&rest, &value) || value > INT64_MAX)
        return NUMBER_UNKNOWN;
    *text = rest;
    return (int64_t)value;
}

int64_t scan_number_after(slice text, const char *key)
{
    return slice_cut(text, key, NULL, &text) ? scan_take_number(&text) : NUMBER_UNKNOWN;
}

double scan_take_real(slice *text)
{
    int64_t whole = scan_take_number(text);
    if (whole == NUMBER_UNKNOWN)
        return NAN;
    double digits = (double)whole, scale = 1;
    if (!slice_take_prefix(text, "."))
        return digits;
    for (; text->len > 0 && ascii_is_digit(text->ptr[0]); *text = slice_skip(*text, 1)) {
        if (scale < 1e9) {
            digits = digits * 10 + (text->ptr[0] - '0');
            scale *= 10;
        }
    }
    return digits / scale;
}

int64_t scan_take_clock(slice *text)
{
    static const char pattern[] = "00-00 00:00:00";
    slice rest = text->len > 4 && text->ptr[4] == '-' && ascii_is_digit(text->ptr[0])
                     ? slice_skip(*text, 5)
                     : *text;
    if (rest.len < strlen(pattern))
        return NUMBER_UNKNOWN;
    int fields[5] = {0};
    for (size_t i = 0; pattern[i]; i++) {
        char c = rest.ptr[i];
        if (pattern[i] == '0' && ascii_is_digit(c))
            fields[i / 3] = fields[i / 3] * 10 + (c - '0');
        else if (c != pattern[i] && !(pattern[i] == ' ' && c == 'T'))
            return NUMBER_UNKNOWN;
    }
    timestamp time =
        timestamp_from_fields(LEAP_YEAR, fields[0], fields[1], fields[2], fields[3], fields[4]);
    if (!time.known)
        return NUMBER_UNKNOWN;
    *text = slice_skip(rest, strlen(pattern));
    return time.seconds - LEAP_YEAR_START;
}

int64_t scan_clock_distance(int64_t a, int64_t b)
{
    int64_t distance = llabs(a - b);
    return distance > LEAP_YEAR_SECONDS / 2 ? LEAP_YEAR_SECONDS - distance : distance;
}

timestamp scan_clock_to_time(int64_t clock, timestamp reference)
{
    time_t in_leap_year = (time_t)(LEAP_YEAR_START + clock), then = (time_t)reference.seconds;
    struct tm day, near;
    timestamp time = {0};
    if (clock == NUMBER_UNKNOWN || !reference.known || !gmtime_r(&in_leap_year, &day) ||
        !gmtime_r(&then, &near))
        return time;
    for (int back = 0; back < 2 && (!time.known || time.seconds > then + DAY_SECONDS); back++)
        time = timestamp_from_fields(1900 + near.tm_year - back, day.tm_mon + 1, day.tm_mday,
                                     day.tm_hour, day.tm_min, day.tm_sec);
    return time;
}

bool scan_starts_with_any(slice text, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; text.len > 0 && i < count; i++) {
        const char *prefix = prefixes[i];
        if (prefix[0] != text.ptr[0])
            continue;
        size_t at = 1;
        while (at < text.len && prefix[at] != '\0' && prefix[at] == text.ptr[at])
            at++;
        if (prefix[at] == '\0')
            return true;
    }
    return false;
}

bool scan_has_word_start(slice text, const char *start)
{
    slice wanted = slice_of(start);
    for (size_t i = 0; i + wanted.len <= text.len; i++) {
        /* A capital among capitals starts a word in "UIHang", but not in "CHANGE". */
        bool starts_word = i == 0 || !ascii_is_letter(text.ptr[i - 1]) ||
                           (ascii_is_upper(text.ptr[i]) &&
                            (ascii_is_lower(text.ptr[i - 1]) ||
                             (i + 1 < text.len && ascii_is_lower(text.ptr[i + 1]))));
        if (starts_word && slice_equals_ignoring_case((slice){text.ptr + i, wanted.len}, wanted))
            return true;
    }
    return false;
}

bool scan_has_char(slice text, char c)
{
    return slice_find_char(text, c) != SLICE_NOT_FOUND;
}

bool scan_has_open_bracket(slice text)
{
    size_t depth = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '(' || c == '{' || c == '[')
            depth++;
        else if (depth > 0 && (c == ')' || c == '}' || c == ']'))
            depth--;
    }
    return depth > 0;
}

bool scan_is_dotted_name(slice text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (!ascii_is_alnum(c) && c != '.' && c != '$' && c != '_' && c != '-')
            return false;
    }
    return scan_has_char(text, '.') && ascii_is_letter(text.ptr[0]) && !slice_ends_with(text, ".");
}

bool scan_is_process_name(slice text)
{
    if (slice_is(text, "system_server") || slice_is(slice_before(text, ':'), "system"))
        return true;
    return scan_is_dotted_name(slice_before(text, ':')) && !scan_has_char(text, ' ') &&
           !scan_has_char(text, '/');
}

slice scan_first_word(slice text)
{
    return slice_before(slice_trim_start(text), ' ');
}
