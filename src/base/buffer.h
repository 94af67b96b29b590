/* buffer.h: growable bytes on the heap. A zeroed buffer is empty and ready. */
#pragma once

#include "base/slice.h"
#include <stdarg.h>

typedef struct buffer {
    char *data;
    size_t len;
    size_t capacity;
    /* Optional: writes the contents out and empties the buffer. See buffer_checkpoint. */
    void (*drain)(struct buffer *self);
} buffer;

void buffer_grow(buffer *b, size_t extra);

/* Makes room for `extra` more bytes and says where they go. The caller then adds to `len`. */
NEVER_NULL static inline char *buffer_reserve(buffer *b, size_t extra)
{
    if (!b->data || b->capacity - b->len < extra)
        buffer_grow(b, extra);
    return b->data + b->len;
}

static ALWAYS_INLINE void buffer_add(buffer *b, slice text)
{
    if (text.len == 0)
        return;
    memcpy(buffer_reserve(b, text.len), text.ptr, text.len);
    b->len += text.len;
}

static inline void buffer_add_char(buffer *b, char c)
{
    *buffer_reserve(b, 1) = c;
    b->len++;
}

static ALWAYS_INLINE void buffer_add_string(buffer *b, const char *text)
{
    buffer_add(b, (slice){text, strlen(text)});
}

/* Valid until the buffer next grows; never unknown. */
static inline slice buffer_slice(const buffer *b)
{
    return (slice){b->data ? b->data : "", b->len};
}

/* Lets a long output leave in pieces: call it between rows. Without a drain it does nothing. */
static inline void buffer_checkpoint(buffer *b)
{
    if (b->drain && b->len >= 64 * KIB)
        b->drain(b);
}

void buffer_add_int(buffer *b, int64_t value);
void buffer_add_repeated(buffer *b, char c, size_t count);
PRINTF_LIKE(2, 3) void buffer_format(buffer *b, const char *format, ...);
PRINTF_LIKE(2, 0) void buffer_vformat(buffer *b, const char *format, va_list args);
NEVER_NULL const char *buffer_string(buffer *b); /* Puts a NUL after the contents. */
void buffer_release(buffer *b);                  /* Leaves it empty and ready. */
