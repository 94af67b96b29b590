/* index.h: the file that holds what is known of one mapping, as numbered rows of bytes.
 *
 *     a slot for each row: where it lies, its length, its checksum | the rows, as they were added
 *
 * The checksum covers the row's bytes, its number, the format version and the state of the
 * mapping's file. A row from a damaged, half-written, older or stale index therefore never passes
 * for good. So a reader needs no lock, and a writer, which only appends, no journal and no sync.
 * Opening a database would take longer than all the rest of a short run. */
#pragma once

#include "r8map/parse/members.h"

enum { R8_INDEX_VERSION = 5 };

uint64_t r8_checksum(uint64_t so_far, slice bytes);

/* The tables' rows follow those of the text. */
enum { R8_SUMMARY_ROW, R8_FIRST_TEXT_ROW };

typedef enum { R8_ROW_FOUND, R8_ROW_ABSENT, R8_ROW_DAMAGED } r8_row_status;

typedef struct r8_index r8_index;

/* `stamp` is the state of the mapping's file. Each gives NULL on any failure, which only ever costs
 * speed. */
r8_index *r8_index_open(const char *path, slice stamp);
/* To add rows too. It fails while another process is adding some. */
r8_index *r8_index_extend(const char *path, slice stamp);
/* It is written beside `path`, and takes its place when it is committed. */
r8_index *r8_index_create(const char *path, slice stamp, uint64_t row_count);
void r8_index_close(r8_index *index); /* Accepts NULL. */

/* Makes this the index that was used last, for r8_cache_trim. */
void r8_index_note_use(const r8_index *index);

/* Reads rows that were put one after another. Their bytes live in `a`, and each row starts at a
 * multiple of R8_ALIGNMENT. Threads may read at once. With a NULL index, the rows are absent. */
r8_row_status r8_index_get(const r8_index *index, uint64_t first_row, size_t count, arena *a,
                           slice *rows);

/* A failed write is remembered. The commit then says so, and puts no new index in place. */
void r8_index_put(r8_index *index, uint64_t row, slice bytes);
bool r8_index_commit(r8_index *index);
