/* stream.h: bytes that arrive in pieces, behind a window. An input is a stack of these, in which
 * each unpacks or decodes the one below. For src/io only; everything else uses input.h. */
#pragma once

#include "io/input.h"

#define GZIP_MAGIC "\x1f\x8b"

typedef struct stream stream;

typedef struct {
    /* Appends at least one byte and about `room` at most, unless the stream ends or fails. */
    void (*produce)(stream *s, buffer *out, size_t room);
    void (*release)(stream *s); /* May be NULL. `state` is freed after it. */
} stream_type;

struct stream {
    const stream_type *type;
    void *state;
    stream *below;
    slice window; /* Produced, and not yet consumed. */
    buffer storage;
    uint64_t stored_bytes; /* In the lowest stream: what its bytes so far took on disk. */
    bool ended;
    bool failed;
    thaw_error error; /* Without the input's name. */
};

/* The stream owns `state` and `below`. */
NEVER_NULL stream *stream_new(const stream_type *type, void *state, stream *below);
void stream_close(stream *s); /* With all below it. */

/* Appends the next piece to `out`, bypassing the window. False at the end. */
bool stream_produce(stream *s, buffer *out, size_t room);
bool stream_extend(stream *s); /* Adds the next piece to the window. False at the end. */
slice stream_peek(stream *s, size_t count);
PRINTF_LIKE(2, 3) void stream_fail(stream *s, const char *format, ...);

uint64_t stream_stored_bytes(const stream *s); /* Of the lowest stream. */
/* Fails the stream if so much from so little means a compression bomb. */
void stream_refuse_bomb(stream *s, uint64_t unpacked_bytes, uint64_t stored_bytes, int ratio);

NEVER_NULL stream *stream_from_memory(slice bytes);
NEVER_NULL stream *stream_from_descriptor(int fd); /* Closes it in the end. */
NEVER_NULL stream *stream_inflate(stream *below);  /* gzip or zlib. */
NEVER_NULL stream *stream_from_supplier(slice start, input_supplier more, void *context);
NEVER_NULL stream *stream_decode(stream *below);
bool stream_skip_utf8_mark(stream *s, bool *had_mark); /* False if it is not UTF-8. */
