/* compressed_text.h: the text of a mapping that cannot be read at an offset, such as a gzip file or
 * a pipe. It is kept in blocks that decompress one by one: in memory, and then in the index. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"
#include "r8map/index/index.h"

/* A zeroed one is empty and ready. */
typedef struct {
    arena memory;
    slice_list blocks;
    buffer plain; /* The block being filled, or the one last read. */
    uint64_t plain_number;
    buffer compressed;
    arena last_row;
    struct ZSTD_CCtx_s *compressor;
    struct ZSTD_DCtx_s *decompressor;
} r8_compressed_text;

void r8_compressed_text_add(r8_compressed_text *text, slice more);
void r8_compressed_text_finish(r8_compressed_text *text);
void r8_compressed_text_save(const r8_compressed_text *text, r8_index *index);
/* Appends from the index, or from memory if that is NULL. False if a block is lost or damaged. */
bool r8_compressed_text_read(r8_compressed_text *text, r8_index *index, uint64_t offset,
                             uint64_t length, buffer *out);
void r8_compressed_text_release(r8_compressed_text *text); /* Leaves it empty and ready. */
