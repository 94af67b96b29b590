/* compressed_text.c: text in zstd blocks of one size. */
#include "r8map/index/compressed_text.h"

#include "base/memory.h"
#include <zstd.h>

#define BLOCK_BYTES (128 * KIB)
enum { FASTEST_LEVEL = 1 };

static void compress_block(r8_compressed_text *text)
{
    size_t room = ZSTD_compressBound(BLOCK_BYTES);
    char *compressed = buffer_reserve(&text->compressed, room);

    if (!text->compressor && !(text->compressor = ZSTD_createCCtx()))
        memory_exhausted();

    size_t size = ZSTD_compressCCtx(text->compressor, compressed, room, text->plain.data,
                                    text->plain.len, FASTEST_LEVEL);
    if (ZSTD_isError(size)) /* There was room for any result. */
        memory_exhausted();

    slice block = arena_copy(&text->memory, (slice){compressed, size});
    LIST_PUSH(&text->memory, &text->blocks, block);
    text->plain.len = 0;
}

void r8_compressed_text_add(r8_compressed_text *text, slice more)
{
    while (more.len > 0) {
        slice fitting = slice_head(more, BLOCK_BYTES - text->plain.len);

        buffer_add(&text->plain, fitting);
        more = slice_skip(more, fitting.len);
        if (text->plain.len == BLOCK_BYTES)
            compress_block(text);
    }
}

void r8_compressed_text_finish(r8_compressed_text *text)
{
    if (text->plain.len > 0)
        compress_block(text);
}

void r8_compressed_text_save(const r8_compressed_text *text, r8_index *index)
{
    for (size_t i = 0; i < text->blocks.count; i++)
        r8_index_put(index, R8_FIRST_TEXT_ROW + i, text->blocks.items[i]);
}

static bool decompress_block(r8_compressed_text *text, r8_index *index, uint64_t number)
{
    slice block;

    if (text->plain.len > 0 && text->plain_number == number)
        return true;
    arena_reset(&text->last_row);
    if (number < text->blocks.count)
        block = text->blocks.items[number];
    else if (r8_index_get(index, R8_FIRST_TEXT_ROW + number, 1, &text->last_row, &block) !=
             R8_ROW_FOUND)
        return false;
    if (!text->decompressor && !(text->decompressor = ZSTD_createDCtx()))
        memory_exhausted();
    text->plain.len = 0;

    size_t size = ZSTD_decompressDCtx(text->decompressor, buffer_reserve(&text->plain, BLOCK_BYTES),
                                      BLOCK_BYTES, block.ptr, block.len);
    if (ZSTD_isError(size))
        return false;
    text->plain.len = size;
    text->plain_number = number;
    return true;
}

bool r8_compressed_text_read(r8_compressed_text *text, r8_index *index, uint64_t offset,
                             uint64_t length, buffer *out)
{
    for (uint64_t end = offset + length; offset < end;) {
        if (!decompress_block(text, index, offset / BLOCK_BYTES))
            return false;

        slice piece = slice_skip(buffer_slice(&text->plain), (size_t)(offset % BLOCK_BYTES));
        if (piece.len == 0)
            return false;
        if (piece.len > end - offset)
            piece.len = (size_t)(end - offset);
        buffer_add(out, piece);
        offset += piece.len;
    }
    return true;
}

void r8_compressed_text_release(r8_compressed_text *text)
{
    /* Both accept NULL, but a short run would notice the paging in of their code. */
    if (text->compressor)
        ZSTD_freeCCtx(text->compressor);
    if (text->decompressor)
        ZSTD_freeDCtx(text->decompressor);
    buffer_release(&text->compressed);
    buffer_release(&text->plain);
    arena_release(&text->last_row);
    arena_release(&text->memory);
    *text = (r8_compressed_text){0};
}
