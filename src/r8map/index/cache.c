/* cache.c: the folder of indexes. A file's modification time says when it was last used. */
#include "r8map/index/cache.h"

#include "base/list.h"
#include "io/file.h"
#include "r8map/index/index.h"
#include "r8map/store.h"
#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { ABANDONED_AFTER_SECONDS = 3600 };

typedef struct {
    const char *path;
    uint64_t bytes;
    time_t used;
} cached_index;

typedef LIST_OF(cached_index) cached_index_list;

static const char *index_folder(arena *a)
{
    const char *cache = path_cache_folder(a);
    return cache ? path_join(a, cache, "mapping-indexes") : NULL;
}

/* Two paths with one name merely take turns, since an index is bound to its file's stamp. */
const char *r8_cache_index_path(const char *mapping_path, arena *a)
{
    const char *folder = index_folder(a);
    char *real = realpath(mapping_path, NULL);
    slice path = SLICE_UNKNOWN;

    if (folder && real)
        path = arena_format(a, "%s/%08x.index", folder, (unsigned)r8_checksum(0, slice_of(real)));
    free(real);
    return path.ptr;
}

/* With those of 0.1.0, which end in .sqlite. Also deletes what a killed run left half written. */
static cached_index_list list_indexes(arena *a)
{
    cached_index_list list = {0};
    const char *folder = index_folder(a);
    DIR *listing = folder ? opendir(folder) : NULL;

    if (!listing)
        return list;
    for (const struct dirent *file; (file = readdir(listing));) {
        slice name = slice_of(file->d_name);
        const char *path = path_join(a, folder, file->d_name);
        struct stat status;

        if (stat(path, &status) != 0)
            continue;
        if (slice_ends_with(name, ".index") || slice_ends_with(name, ".sqlite"))
            LIST_PUSH(a, &list, (cached_index){path, (uint64_t)status.st_size, status.st_mtime});
        else if (slice_contains(name, ".new-") &&
                 time(NULL) - status.st_mtime > ABANDONED_AFTER_SECONDS)
            unlink(path);
    }
    closedir(listing);
    return list;
}

static int compare_by_latest_use(const void *left, const void *right)
{
    const cached_index *a = left;
    const cached_index *b = right;

    return a->used != b->used ? COMPARE(b->used, a->used) : strcmp(a->path, b->path);
}

static uint64_t limit_bytes(void)
{
    int64_t mebibytes = 0;

    if (!slice_to_int(slice_of(getenv("THAW_CACHE_LIMIT_MB")), &mebibytes) || mebibytes < 0 ||
        mebibytes > INT32_MAX)
        mebibytes = R8_CACHE_DEFAULT_MIB;
    return (uint64_t)mebibytes * MIB;
}

void r8_cache_trim(void)
{
    arena a = {0};
    cached_index_list list = list_indexes(&a);
    uint64_t room = limit_bytes();
    size_t kept = 0;

    LIST_SORT(&list, compare_by_latest_use);
    LIST_FOR_EACH(const cached_index, index, &list) {
        if (kept == R8_CACHE_MAX_INDEXES || index->bytes > room) {
            unlink(index->path);
        } else {
            room -= index->bytes;
            kept++;
        }
    }
    arena_release(&a);
}

uint64_t r8map_cache_clear(bool only_measure)
{
    arena a = {0};
    cached_index_list list = list_indexes(&a);
    uint64_t bytes = 0;

    LIST_FOR_EACH(const cached_index, index, &list)
        if (only_measure || unlink(index->path) == 0)
            bytes += index->bytes;
    arena_release(&a);
    return bytes;
}
