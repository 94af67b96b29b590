#include "io/unpack/stream.h"
#include "base/bounds.h"
#include "base/memory.h"
#include "io/file.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Small enough to stay in the processor's cache while it is read. */
#define PIECE_BYTES (64 * KIB)
enum { CACHE_LINE_BYTES = 64 };

stream *stream_new(const stream_type *type, void *state, stream *below)
{
    stream *s = memory_alloc_zeroed(1, sizeof *s);
    s->type = type;
    s->state = state;
    s->below = below;
    s->window = SLICE_LITERAL("");
    return s;
}

void stream_close(stream *s)
{
    while (s) {
        stream *below = s->below;
        if (s->type && s->type->release)
            s->type->release(s);
        free(s->state);
        buffer_release(&s->storage);
        free(s);
        s = below;
    }
}

bool stream_produce(stream *s, buffer *out, size_t room)
{
    if (s->ended)
        return false;
    size_t before = out->len;
    s->type->produce(s, out, room);
    s->ended = s->failed || out->len == before;
    return out->len > before;
}

/* Moves the window to the front of the storage, and says where it starts now. It ends on a cache
 * line, since some processors copy from the kernel three times as slowly to just past one. */
static size_t make_room(stream *s)
{
    size_t kept = s->window.len;
    size_t from = kept ? (size_t)(s->window.ptr - s->storage.data) : 0;
    s->storage.len = from + kept;
    if (kept > PIECE_BYTES && from < kept)
        return from; /* A long window is not moved for each piece. */
    if (s->storage.capacity < kept + CACHE_LINE_BYTES + PIECE_BYTES)
        buffer_reserve(&s->storage, CACHE_LINE_BYTES + PIECE_BYTES);

    size_t start = -((uintptr_t)s->storage.data + kept) % CACHE_LINE_BYTES;
    memmove(s->storage.data + start, s->storage.data + from, kept);
    s->storage.len = start + kept;
    return start;
}

bool stream_extend(stream *s)
{
    if (s->ended)
        return false;
    size_t start = make_room(s);
    bool extended = stream_produce(s, &s->storage, PIECE_BYTES);
    s->window = slice_skip(buffer_slice(&s->storage), start);
    return extended;
}

slice stream_peek(stream *s, size_t count)
{
    while (s->window.len < count && stream_extend(s))
        continue;
    return s->window;
}

void stream_fail(stream *s, const char *format, ...)
{
    buffer message = {0};
    va_list args;
    va_start(args, format);
    buffer_vformat(&message, format, args);
    va_end(args);
    error_format(&s->error, ERROR_FAILED, "%s", buffer_string(&message));
    buffer_release(&message);
    s->failed = s->ended = true;
}

uint64_t stream_stored_bytes(const stream *s)
{
    while (s->below)
        s = s->below;
    return s->stored_bytes;
}

void stream_refuse_bomb(stream *s, uint64_t unpacked_bytes, uint64_t stored_bytes, int ratio)
{
    if (unpacked_bytes <= LIMIT_FREE_UNPACKED_BYTES ||
        unpacked_bytes / (uint64_t)ratio <= stored_bytes)
        return;
    stream_fail(s,
                "it unpacks to over %d times its size, past the limit that stops compression "
                "bombs; if you trust it, unpack it first",
                ratio);
}

stream *stream_from_memory(slice bytes)
{
    stream *s = stream_new(NULL, NULL, NULL);
    if (bytes.len)
        s->window = bytes;
    s->stored_bytes = bytes.len;
    s->ended = true;
    return s;
}

typedef struct {
    input_supplier more;
    void *context;
} supplier;

static void produce_from_supplier(stream *s, buffer *out, size_t room)
{
    (void)room;
    const supplier *from = s->state;
    from->more(from->context, out);
}

stream *stream_from_supplier(slice start, input_supplier more, void *context)
{
    static const stream_type type = {produce_from_supplier};
    supplier *state = memory_alloc(sizeof *state);
    *state = (supplier){more, context};
    stream *s = stream_new(&type, state, NULL);
    buffer_add(&s->storage, start);
    s->window = buffer_slice(&s->storage);
    return s;
}

static void produce_from_descriptor(stream *s, buffer *out, size_t room)
{
    ssize_t count = file_read_some(*(int *)s->state, buffer_reserve(out, room), room);
    if (count < 0) {
        stream_fail(s, "reading failed: %s", strerror(errno));
        return;
    }
    out->len += (size_t)count;
    s->stored_bytes += (uint64_t)count;
}

static void close_descriptor(stream *s)
{
    close(*(int *)s->state);
}

stream *stream_from_descriptor(int fd)
{
    static const stream_type type = {produce_from_descriptor, close_descriptor};
    int *state = memory_alloc(sizeof *state);
    *state = fd;
    return stream_new(&type, state, NULL);
}
