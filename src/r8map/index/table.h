/* table.h: a dictionary that is either whole in memory, or read from the index as needed. There
 * its keys are spread by a hash over a fixed number of rows, so that one row with a good checksum
 * proves a key present or absent. */
#pragma once

#include "base/dict.h"
#include "r8map/index/index.h"
#include "r8map/index/wire.h"

typedef struct {
    void (*write)(buffer *out, const void *value);
    /* The value lives in `a` and may borrow from the reader, whose bytes start at a multiple of
     * R8_ALIGNMENT. It is not used after damage. */
    void *(*read)(wire_reader *in, arena *a);
} r8_codec;

typedef struct r8_table {
    const r8_codec *codec;
    uint64_t first_row;
    size_t row_count; /* One at least. */
    dict known;
    _Atomic bool is_whole; /* From then on it never changes, and threads may share it. */
    dict rows;             /* The bytes of those that were read, by number. */
} r8_table;

static inline r8_table r8_table_over(const r8_codec *codec, uint64_t first_row, size_t row_count)
{
    return (r8_table){.codec = codec, .first_row = first_row, .row_count = row_count};
}

void r8_table_fill(r8_table *table, dict everything);
/* Makes it whole, if every row is found. */
r8_row_status r8_table_read_all(r8_table *table, r8_index *index, arena *a);
/* Sets *value, to NULL for an absent key, if the row that would hold the key is to be had. `index`
 * may be NULL. */
r8_row_status r8_table_find(r8_table *table, r8_index *index, slice key, arena *a, void **value);
/* The same from the index alone. The table keeps nothing of it. */
r8_row_status r8_table_peek(const r8_table *table, r8_index *index, slice key, arena *a,
                            void **value);
/* Writes a whole table, and says how many bytes that took. */
size_t r8_table_save(const r8_table *table, r8_index *index);
