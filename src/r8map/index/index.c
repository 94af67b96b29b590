/* index.c: numbered, checksummed rows in a file that only grows. */
#include "r8map/index/index.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "io/file.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define BYTES_PER_WRITE (128 * KIB)

/* All zero for a row that was never written, so most of the slots are a hole in the file. */
typedef struct {
    uint64_t offset;
    uint32_t length;
    uint32_t checksum;
} slot;

struct r8_index {
    int fd;
    uint64_t seed;
    uint64_t size; /* Where a writer goes on. */
    char *path;    /* These two are a new index's, until it is committed. */
    buffer temporary_path;

    /* Rows in a series that wait to be written. */
    uint64_t first_waiting;
    buffer slots;
    buffer bytes;
    bool failed;
};

uint64_t r8_checksum(uint64_t so_far, slice bytes)
{
    return XXH3_64bits_withSeed(bytes.ptr, bytes.len, so_far);
}

static uint32_t checksum(const r8_index *index, uint64_t row, slice bytes)
{
    return (uint32_t)r8_checksum(index->seed + row, bytes);
}

static uint64_t size_of(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 ? (uint64_t)status.st_size : 0;
}

static r8_index *new_index(int fd, slice stamp)
{
    if (fd < 0)
        return NULL;

    r8_index *index = memory_alloc(sizeof *index);
    *index = (r8_index){fd, r8_checksum(R8_INDEX_VERSION, stamp)};
    return index;
}

r8_index *r8_index_open(const char *path, slice stamp)
{
    return new_index(open(path, O_RDONLY | O_CLOEXEC), stamp);
}

r8_index *r8_index_extend(const char *path, slice stamp)
{
    r8_index *index = new_index(open(path, O_RDWR | O_CLOEXEC), stamp);

    if (index && flock(index->fd, LOCK_EX | LOCK_NB) == 0) {
        index->size = size_of(index->fd);
        return index;
    }
    r8_index_close(index);
    return NULL;
}

r8_index *r8_index_create(const char *path, slice stamp, uint64_t row_count)
{
    buffer name = {0};

    buffer_format(&name, "%s.new-XXXXXX", path);
    buffer_add_char(&name, '\0');

    r8_index *index = new_index(mkstemp(name.data), stamp);
    if (!index) {
        buffer_release(&name);
        return NULL;
    }
    index->path = memory_copy_string(path);
    index->temporary_path = name;
    index->size = row_count * sizeof(slot);
    return index;
}

void r8_index_close(r8_index *index)
{
    if (!index)
        return;
    close(index->fd);
    if (index->temporary_path.len > 0)
        unlink(index->temporary_path.data);
    free(index->path);
    buffer_release(&index->temporary_path);
    buffer_release(&index->slots);
    buffer_release(&index->bytes);
    free(index);
}

void r8_index_note_use(const r8_index *index)
{
    futimens(index->fd, NULL);
}

r8_row_status r8_index_get(const r8_index *index, uint64_t first_row, size_t count, arena *a,
                           slice *rows)
{
    if (!index)
        return R8_ROW_ABSENT;

    slot *slots = arena_alloc_unzeroed(a, count, sizeof *slots);
    size_t length = 0;
    if (!file_read_at(index->fd, first_row * sizeof *slots, slots, count * sizeof *slots))
        return R8_ROW_DAMAGED;
    for (size_t i = 0; i < count; i++) {
        if (slots[i].offset == 0)
            return R8_ROW_ABSENT;
        length += slots[i].length + r8_padding_after(slots[i].length);
    }
    /* A damaged length must not cost much memory. */
    if (length > BYTES_PER_WRITE && length > size_of(index->fd))
        return R8_ROW_DAMAGED;

    char *bytes = arena_alloc_unzeroed(a, length, 1);
    if (!file_read_at(index->fd, slots[0].offset, bytes, length))
        return R8_ROW_DAMAGED;
    for (size_t i = 0; i < count; i++) {
        rows[i] = (slice){bytes, slots[i].length};
        if (slots[i].checksum != checksum(index, first_row + i, rows[i]))
            return R8_ROW_DAMAGED;
        bytes += rows[i].len + r8_padding_after(rows[i].len);
    }
    return R8_ROW_FOUND;
}

static void write_at(r8_index *index, uint64_t offset, buffer *bytes)
{
    index->failed = index->failed || lseek(index->fd, (off_t)offset, SEEK_SET) < 0 ||
                    !file_write_all(index->fd, buffer_slice(bytes));
    bytes->len = 0;
}

/* The slots go last, so that a reader never finds one before its row. */
static void write_waiting(r8_index *index)
{
    uint64_t end = index->size;

    index->size += index->bytes.len;
    write_at(index, end, &index->bytes);
    write_at(index, index->first_waiting * sizeof(slot), &index->slots);
}

void r8_index_put(r8_index *index, uint64_t row, slice bytes)
{
    if (index->slots.len > 0 && (index->bytes.len >= BYTES_PER_WRITE ||
                                 row != index->first_waiting + index->slots.len / sizeof(slot)))
        write_waiting(index);
    if (index->slots.len == 0)
        index->first_waiting = row;
    index->failed |= bytes.len > UINT32_MAX;

    slot place = {index->size + index->bytes.len, (uint32_t)bytes.len, checksum(index, row, bytes)};
    buffer_add(&index->slots, (slice){(const char *)&place, sizeof place});
    buffer_add(&index->bytes, bytes);
    buffer_add_repeated(&index->bytes, '\0', r8_padding_after(bytes.len));
}

bool r8_index_commit(r8_index *index)
{
    write_waiting(index);
    if (index->failed || (index->path && rename(index->temporary_path.data, index->path) != 0))
        return false;
    index->temporary_path.len = 0;
    return true;
}
