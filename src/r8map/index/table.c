/* table.c: a dictionary spread over rows of the index. A row is keys and values in turn, each
 * with its length, so that only the value that is asked for is decoded. */
#include "r8map/index/table.h"

static size_t row_of(const r8_table *table, slice key)
{
    return r8_checksum(0, key) % table->row_count;
}

static r8_row_status read_row(r8_table *table, r8_index *index, size_t row, arena *a, slice *bytes)
{
    slice number = {(const char *)&row, sizeof row};
    const dict_entry *kept = dict_find(&table->rows, number);

    if (kept) {
        *bytes = *(const slice *)kept->pointer;
        return R8_ROW_FOUND;
    }

    r8_row_status status = r8_index_get(index, table->first_row + row, 1, a, bytes);
    if (status == R8_ROW_FOUND) {
        slice *copy = ARENA_NEW(a, slice);

        *copy = *bytes;
        dict_put(&table->rows, a, number, NULL)->pointer = copy;
    }
    return status;
}

/* False at the end of the row, and on damage. */
static bool next_pair(wire_reader *in, slice row, slice *key, slice *value)
{
    if (in->rest.len == 0)
        return false;
    *key = wire_take_text(in);

    size_t length = wire_take_count(in);
    slice aligned = slice_skip(in->rest, r8_padding_after(row.len - in->rest.len));
    *value = slice_head(aligned, length);
    in->rest = slice_skip(aligned, length);
    in->damaged |= !slice_is_known(*key) || value->len < length;
    return !in->damaged;
}

static r8_row_status decode_one(const r8_table *table, slice row, slice wanted, arena *a,
                                void **value)
{
    wire_reader in = {row};

    for (slice key, bytes; next_pair(&in, row, &key, &bytes);) {
        if (slice_equals(key, wanted)) {
            in.rest = bytes;
            *value = table->codec->read(&in, a);
            break;
        }
    }
    if (in.damaged)
        *value = NULL;
    return in.damaged ? R8_ROW_DAMAGED : R8_ROW_FOUND;
}

/* A value that is known already keeps its address. */
static r8_row_status decode_all(r8_table *table, slice row, arena *a)
{
    wire_reader in = {row};

    for (slice key, bytes; next_pair(&in, row, &key, &bytes);) {
        wire_reader encoded = {bytes};
        void *value = table->codec->read(&encoded, a);

        if (encoded.damaged)
            return R8_ROW_DAMAGED;

        dict_entry *entry = dict_put_borrowed(&table->known, a, key, NULL);
        if (!entry->pointer)
            entry->pointer = value;
    }
    return in.damaged ? R8_ROW_DAMAGED : R8_ROW_FOUND;
}

void r8_table_fill(r8_table *table, dict everything)
{
    table->known = everything;
    table->is_whole = true;
}

static size_t count_keys(const slice *rows, size_t row_count)
{
    size_t count = 0;
    slice key, value;

    for (size_t i = 0; i < row_count; i++)
        for (wire_reader in = {rows[i]}; next_pair(&in, rows[i], &key, &value);)
            count++;
    return count;
}

r8_row_status r8_table_read_all(r8_table *table, r8_index *index, arena *a)
{
    if (table->is_whole || !index)
        return table->is_whole ? R8_ROW_FOUND : R8_ROW_ABSENT;

    slice *rows = ARENA_ARRAY(a, slice, table->row_count);
    r8_row_status status = r8_index_get(index, table->first_row, table->row_count, a, rows);
    if (status == R8_ROW_FOUND && table->known.entries.count == 0)
        dict_reserve(&table->known, a, count_keys(rows, table->row_count));
    for (size_t i = 0; i < table->row_count && status == R8_ROW_FOUND; i++)
        status = decode_all(table, rows[i], a);
    table->is_whole = status == R8_ROW_FOUND;
    return status;
}

r8_row_status r8_table_find(r8_table *table, r8_index *index, slice key, arena *a, void **value)
{
    const dict_entry *entry = dict_find(&table->known, key);
    slice row;

    *value = entry ? entry->pointer : NULL;
    if (entry || table->is_whole)
        return R8_ROW_FOUND;

    r8_row_status status = read_row(table, index, row_of(table, key), a, &row);
    if (status == R8_ROW_FOUND)
        status = decode_one(table, row, key, a, value);
    if (*value)
        dict_put(&table->known, a, key, NULL)->pointer = *value;
    return status;
}

r8_row_status r8_table_peek(const r8_table *table, r8_index *index, slice key, arena *a,
                            void **value)
{
    slice row;
    r8_row_status status = r8_index_get(index, table->first_row + row_of(table, key), 1, a, &row);

    *value = NULL;
    return status == R8_ROW_FOUND ? decode_one(table, row, key, a, value) : status;
}

size_t r8_table_save(const r8_table *table, r8_index *index)
{
    arena memory = {0};
    buffer bytes = {0};
    buffer value = {0};
    size_t total = 0;
    const dict_entry *entries = table->known.entries.items;
    /* The entries of each row form a chain. The links count from 1, and 0 ends a chain. */
    size_t *first = ARENA_ARRAY(&memory, size_t, table->row_count);
    size_t *next = ARENA_ARRAY(&memory, size_t, table->known.entries.count + 1);

    for (size_t link = table->known.entries.count; link > 0; link--) {
        size_t row = row_of(table, entries[link - 1].key);
        next[link] = first[row];
        first[row] = link;
    }
    for (size_t row = 0; row < table->row_count; row++) {
        for (size_t link = first[row]; link > 0; link = next[link]) {
            wire_put_text(&bytes, entries[link - 1].key);
            value.len = 0;
            table->codec->write(&value, entries[link - 1].pointer);
            wire_put(&bytes, value.len);
            buffer_add_repeated(&bytes, '\0', r8_padding_after(bytes.len));
            buffer_add(&bytes, buffer_slice(&value));
        }
        r8_index_put(index, table->first_row + row, buffer_slice(&bytes));
        total += bytes.len;
        bytes.len = 0;
    }
    buffer_release(&bytes);
    buffer_release(&value);
    arena_release(&memory);
    return total;
}
