/* packing.c: zstd and SHA-256 for the database's blobs. */
#include "triage/db/packing.h"

#include "base/bounds.h"
#include "base/memory.h"
#include "base/sha256.h"
#include <zstd.h>

enum { PACKING_LEVEL = 1 };

digest digest_of(slice bytes)
{
    sha256_digest whole = sha256_of(bytes);
    digest d;
    for (size_t i = 0; i < sizeof d.bytes; i++) {
        slice pair = {&whole.hex[2 * i], 2};
        uint64_t value = 0;
        slice_take_hex(&pair, &value);
        d.bytes[i] = (char)value;
    }
    return d;
}

slice packer_pack(packer *p, slice bytes)
{
    if (!p->context) {
        p->context = ZSTD_createCCtx();
        if (!p->context)
            memory_exhausted();
        ZSTD_CCtx_setParameter(p->context, ZSTD_c_compressionLevel, PACKING_LEVEL);
        ZSTD_CCtx_setParameter(p->context, ZSTD_c_checksumFlag, 1);
    }
    size_t room = ZSTD_compressBound(bytes.len);
    char *packed = buffer_reserve(&p->packed, room);
    size_t size = ZSTD_compress2(p->context, packed, room, bytes.ptr, bytes.len);
    if (ZSTD_isError(size))
        memory_exhausted();
    return (slice){packed, size};
}

void packer_release(packer *p)
{
    ZSTD_freeCCtx(p->context);
    ZSTD_freeDCtx(p->unpacking);
    buffer_release(&p->packed);
    *p = (packer){0};
}

bool packer_unpack(packer *p, buffer *out, slice packed)
{
    /* zstd's two values for "no size" are past the limit too. */
    unsigned long long size = ZSTD_getFrameContentSize(packed.ptr, packed.len);
    if (size > LIMIT_REPORT_BYTES)
        return false;
    if (!p->unpacking)
        p->unpacking = ZSTD_createDCtx();
    if (!p->unpacking)
        memory_exhausted();
    if (ZSTD_decompressDCtx(p->unpacking, buffer_reserve(out, size), size, packed.ptr,
                            packed.len) != size)
        return false;
    out->len += size;
    return true;
}
