/* packing.h: how the database keeps bytes: packed with zstd, and found by a digest. */
#pragma once

#include "base/buffer.h"

/* The first 128 bits of a SHA-256. */
typedef struct {
    char bytes[16];
} digest;

digest digest_of(slice bytes);

static inline slice digest_slice(const digest *d)
{
    return (slice){d->bytes, sizeof d->bytes};
}

/* Keeps its tables between uses, and belongs to one thread. A zeroed packer is ready. */
typedef struct {
    struct ZSTD_CCtx_s *context;
    struct ZSTD_DCtx_s *unpacking;
    buffer packed;
} packer;

slice packer_pack(packer *p, slice bytes); /* Valid until the next call. */
/* Appends; false if the bytes are damaged. */
bool packer_unpack(packer *p, buffer *out, slice packed);
void packer_release(packer *p);
