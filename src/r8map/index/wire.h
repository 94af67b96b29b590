/* wire.h: numbers and texts as the index stores them. A number takes seven bits a byte, the lowest
 * first; a text is its length plus one, or 0 if it is unknown, and then its bytes. */
#pragma once

#include "base/buffer.h"

/* A read past the end, or of a number out of range, gives 0 and sets `damaged` for good. */
typedef struct {
    slice rest;
    bool damaged;
} wire_reader;

static inline void wire_put(buffer *out, uint64_t value)
{
    char *at = buffer_reserve(out, 10);
    size_t length = 0;

    for (; value >= 0x80; value >>= 7)
        at[length++] = (char)(value | 0x80);
    at[length++] = (char)value;
    out->len += length;
}

static inline void wire_put_text(buffer *out, slice text)
{
    wire_put(out, slice_is_known(text) ? text.len + 1 : 0);
    buffer_add(out, text);
}

static inline uint64_t wire_take(wire_reader *in, uint64_t most)
{
    uint64_t value = 0;

    for (size_t i = 0; i < in->rest.len && i < 10; i++) {
        unsigned char byte = (unsigned char)in->rest.ptr[i];

        value |= (uint64_t)(byte & 0x7F) << (7 * i);
        if (byte >= 0x80)
            continue;
        if (value > most)
            break;
        in->rest = slice_skip(in->rest, i + 1);
        return value;
    }
    in->damaged = true;
    in->rest.len = 0;
    return 0;
}

/* How many items follow. Each takes a byte at least, which bounds what a reader allocates. */
static inline size_t wire_take_count(wire_reader *in)
{
    return (size_t)wire_take(in, in->rest.len);
}

/* The text borrows from the reader's bytes. */
static inline slice wire_take_text(wire_reader *in)
{
    size_t length = wire_take_count(in);

    if (length == 0)
        return SLICE_UNKNOWN;

    slice text = slice_head(in->rest, length - 1);
    in->rest = slice_skip(in->rest, text.len);
    in->damaged |= text.len != length - 1;
    return text;
}
