/* slice.h: borrowed bytes. A slice with a NULL pointer is *unknown*, which JSON shows as null; an
 * empty one with a pointer is known to be empty. Every function here accepts an unknown slice. */
#pragma once

#include "base/common.h"
#include <string.h>

typedef struct {
    const char *ptr;
    size_t len;
} slice;

#define SLICE_UNKNOWN ((slice){NULL, 0})
#define SLICE_NOT_FOUND SIZE_MAX
#define SLICE_LITERAL(text) ((slice){"" text, sizeof(text) - 1})
/* The arguments for a "%.*s". */
#define SLICE_ARGS(s) (int)(s).len, ((s).ptr ? (s).ptr : "")

/* NULL gives the unknown slice. */
static inline slice slice_of(const char *text)
{
    return (slice){text, text ? strlen(text) : 0};
}

static inline slice slice_between(const char *start, const char *end)
{
    return (slice){start, (size_t)(end - start)};
}

static inline bool slice_is_known(slice s)
{
    return s.ptr != NULL;
}

/* The first `count` bytes, or all of them if there are fewer. */
static inline slice slice_head(slice s, size_t count)
{
    return (slice){s.ptr, size_min(count, s.len)};
}

/* What is left after the first `count` bytes. */
static inline slice slice_skip(slice s, size_t count)
{
    count = size_min(count, s.len);
    return count ? (slice){s.ptr + count, s.len - count} : s;
}

static ALWAYS_INLINE bool slice_equals(slice a, slice b)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): a slice with bytes has a pointer. */
    return a.len == b.len && (b.len == 0 || memcmp(a.ptr, b.ptr, b.len) == 0);
}

static ALWAYS_INLINE bool slice_is(slice s, const char *text)
{
    return slice_equals(s, (slice){text, strlen(text)});
}

static ALWAYS_INLINE bool slice_has_prefix(slice s, slice prefix)
{
    return slice_equals(slice_head(s, prefix.len), prefix);
}

static ALWAYS_INLINE bool slice_has_suffix(slice s, slice suffix)
{
    return s.len >= suffix.len && slice_equals(slice_skip(s, s.len - suffix.len), suffix);
}

static ALWAYS_INLINE bool slice_starts_with(slice s, const char *prefix)
{
    return slice_has_prefix(s, (slice){prefix, strlen(prefix)});
}

static ALWAYS_INLINE bool slice_ends_with(slice s, const char *suffix)
{
    return slice_has_suffix(s, (slice){suffix, strlen(suffix)});
}

/* Removes the prefix if it is there, and says whether it was. */
static ALWAYS_INLINE bool slice_take_prefix(slice *s, const char *prefix)
{
    if (!slice_starts_with(*s, prefix))
        return false;
    *s = slice_skip(*s, strlen(prefix));
    return true;
}

static ALWAYS_INLINE bool slice_take_suffix(slice *s, const char *suffix)
{
    if (!slice_ends_with(*s, suffix))
        return false;
    s->len -= strlen(suffix);
    return true;
}

/* The searches give an offset, or SLICE_NOT_FOUND. */
static inline size_t slice_find_char(slice s, char c)
{
    const char *found = s.len ? memchr(s.ptr, c, s.len) : NULL;
    return found ? (size_t)(found - s.ptr) : SLICE_NOT_FOUND;
}

size_t slice_find_last_char(slice s, char c);
size_t slice_count_char(slice s, char c);
size_t slice_find_slice(slice s, slice needle);
size_t slice_find(slice s, const char *needle);
bool slice_contains(slice s, const char *needle);

/* Byte order, as memcmp; a prefix sorts first. */
int slice_compare(slice a, slice b);
bool slice_equals_ignoring_case(slice a, slice b);
bool slice_is_one_of(slice s, const char *const *words, size_t count);
uint64_t slice_hash(slice s); /* For tables in memory; never store it. */

/* ASCII white space. */
slice slice_trim_start(slice s);
slice slice_trim_end(slice s);
slice slice_trim(slice s);

/* Splits around the first (or last) separator. Without one: false, and nothing is set. Either
 * output may be NULL. */
bool slice_cut(slice s, const char *separator, slice *before, slice *after);
bool slice_cut_last(slice s, char separator, slice *before, slice *after);
/* The part before the first separator, or after the last; all of `s` if there is none. */
slice slice_before(slice s, char separator);
slice slice_after_last(slice s, char separator);

/* Each takes the next piece off `rest`, and returns false once nothing is left. */
bool slice_next_field(slice *rest, char separator, slice *field);
bool slice_next_word(slice *rest, slice *word);
bool slice_next_line(slice *rest, slice *line); /* Ends at LF; a CR before it is dropped. */

/* Take leading digits off `s`. With none, or on overflow: false, and `s` is unchanged. */
bool slice_take_decimal(slice *s, uint64_t *value);
bool slice_take_hex(slice *s, uint64_t *value);
/* The whole slice as a decimal number with an optional minus. */
bool slice_to_int(slice s, int64_t *value);

/* Two lower-case digits for each byte, and no NUL. */
void slice_write_hex(char *digits, slice bytes);
