/* open.c: opens a mapping from its index or by a scan, and brings the index up to date. */
#include "r8map/lookup/mapping.h"

#include "base/memory.h"
#include "io/file.h"
#include "r8map/index/cache.h"
#include "r8map/parse/hash.h"
#include "r8map/parse/reader.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CLASSES_PER_ROW = 4 };
#define BODY_BYTES_PER_ROW (4 * KIB)
/* So that a huge trace does not pay for storing the whole mapping. Later runs add the rest. */
#define MEMBER_BYTES_SAVED_PER_RUN (64 * MIB)
#define ALWAYS_HASHED_BYTES (4 * MIB)

const r8map_build *r8map_build_of(const r8map *map)
{
    return &map->summary.build;
}

r8map_hash_verdict r8map_hash(const r8map *map)
{
    return map->summary.hash;
}

bool r8_mapping_changed(const r8map *map, thaw_error *err)
{
    return error_set(err, "%s changed while it was being read; run thaw again", map->name);
}

static r8_table summary_table(void)
{
    return r8_table_over(&r8_summary_codec, R8_SUMMARY_ROW, 1);
}

size_t r8_member_row_count(const r8_class *owner)
{
    return (size_t)(owner->body_length / BODY_BYTES_PER_ROW) + 1;
}

static void lay_out_tables(r8map *map)
{
    map->classes = r8_table_over(&r8_class_codec, R8_FIRST_TEXT_ROW + map->summary.text_blocks,
                                 map->summary.class_count / CLASSES_PER_ROW + 1);
    map->source_files =
        r8_table_over(&r8_source_file_codec, map->classes.first_row + map->classes.row_count,
                      map->summary.source_file_count / CLASSES_PER_ROW + 1);
}

static void lay_out_members(r8map *map, const dict *classes)
{
    uint64_t row = map->source_files.first_row + map->source_files.row_count;

    LIST_FOR_EACH(const dict_entry, entry, &classes->entries) {
        r8_class *owner = entry->pointer;

        owner->first_row = row;
        row += r8_member_row_count(owner);
    }
    map->row_count = row;
}

/* The summary's key is the stamp, so the index of another file or state has none. */
static r8_index *open_index(r8map *map, r8_index *(*open_as)(const char *, slice), void **summary)
{
    r8_table table = summary_table();
    slice stamp = r8_stamp_bytes(&map->stamp);
    r8_index *index = map->index_path ? open_as(map->index_path, stamp) : NULL;

    r8_table_find(&table, index, stamp, &map->memory, summary);
    if (*summary)
        return index;
    r8_index_close(index);
    return NULL;
}

static bool load_index(r8map *map, bool needs_hash)
{
    void *summary = NULL;

    map->index = map->first_index = open_index(map, r8_index_open, &summary);
    if (!map->index || (needs_hash && ((r8_summary *)summary)->hash == R8_HASH_UNCHECKED))
        return false;
    map->summary = *(r8_summary *)summary;
    lay_out_tables(map);
    r8_index_note_use(map->index);
    return true;
}

/* It runs beside the lookups, which leave a whole table as it is. */
static void save_index(void *context, size_t worker, void *task)
{
    (void)worker;
    (void)task;
    r8map *map = context;
    slice stamp = r8_stamp_bytes(&map->stamp);
    r8_table table = summary_table();
    arena scratch = {0};
    thaw_error ignored;
    r8_index *index = file_make_folders(path_folder(&scratch, map->index_path), &ignored)
                          ? r8_index_create(map->index_path, stamp, map->row_count)
                          : NULL;

    if (index) {
        dict_put(&table.known, &scratch, stamp, NULL)->pointer = &map->summary;
        r8_table_save(&table, index);
        r8_table_save(&map->classes, index);
        r8_table_save(&map->source_files, index);
        r8_compressed_text_save(&map->compressed, index);
        r8_index_commit(index);
        r8_index_close(index);
        r8_cache_trim();
    }
    arena_release(&scratch);
}

/* Is the file at the path, which the scan opens anew, still the one that was stamped? */
static bool path_is_unchanged(const r8map *map)
{
    int fd = open(map->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    r8_stamp now;
    bool same = fd >= 0 && r8_stamp_take(&now, fd) && now.inode == map->stamp.inode &&
                now.checksum_of_ends == map->stamp.checksum_of_ends &&
                r8_stamp_has_same_contents(&map->stamp, fd);

    if (fd >= 0)
        close(fd);
    return same;
}

/* Hashing takes several times as long as the scan. It is done unasked where the file is small, or
 * is compressed, or ends in the middle of a line. */
static bool is_worth_hashing(const r8map *map)
{
    char last = 0;

    return map->stamp.size <= ALWAYS_HASHED_BYTES ||
           pread(map->fd, &last, 1, (off_t)map->stamp.size - 1) != 1 || last != '\n';
}

static bool read_through(r8map *map, r8_scan *scan, r8_summary *summary, bool hashes,
                         thaw_error *err)
{
    r8_reader *reader = NULL;
    r8_hash_check check = {0};
    slice piece = SLICE_UNKNOWN;
    bool ok = r8_reader_open(&reader, map->path, err);

    if (ok) {
        summary->build = r8_reader_build(reader, &map->memory);
        summary->is_plain = map->fd >= 0 && r8_reader_is_plain(reader);
    }
    while (ok && (ok = r8_reader_next(reader, &piece, err)) && piece.len > 0) {
        ok = r8_scan_feed(scan, piece, err);
        if (hashes)
            r8_hash_check_feed(&check, piece);
        if (!summary->is_plain)
            r8_compressed_text_add(&map->compressed, piece);
    }
    r8_reader_close(reader);
    r8_compressed_text_finish(&map->compressed);
    summary->hash = hashes ? r8_hash_check_finish(&check) : R8_HASH_UNCHECKED;
    return ok && r8_scan_finish(scan, err) &&
           (map->fd < 0 || path_is_unchanged(map) || r8_mapping_changed(map, err));
}

static bool scan_text(r8map *map, r8_contents *contents, r8_summary *summary, bool hashes,
                      thaw_error *err)
{
    r8_scan scan = {.mapping_name = map->name, .memory = &map->memory};

    map->index = NULL;
    r8_compressed_text_release(&map->compressed);
    if (map->index_path && !r8_stamp_settle(&map->stamp))
        map->index_path = NULL;

    bool ok = read_through(map, &scan, summary, hashes, err);
    *contents = scan.contents;
    summary->build.map_id = contents->header.id;
    summary->build.proguard_uuid = contents->header.proguard_uuid;
    summary->notices = contents->header.notices;
    summary->class_count = contents->classes.entries.count;
    summary->source_file_count = contents->source_files.entries.count;
    summary->text_blocks = map->compressed.blocks.count;
    r8_scan_release(&scan);
    return ok;
}

static void adopt(r8map *map, const r8_contents *contents)
{
    r8_table_fill(&map->classes, contents->classes);
    r8_table_fill(&map->source_files, contents->source_files);
    if (map->index_path) {
        map->saver = pool_start(1, 1, save_index, map);
        pool_give(map->saver, map);
    }
}

static bool build_index(r8map *map, bool needs_hash, thaw_error *err)
{
    r8_contents contents;

    if (!scan_text(map, &contents, &map->summary, needs_hash || is_worth_hashing(map), err))
        return false;
    lay_out_tables(map);
    lay_out_members(map, &contents.classes);
    adopt(map, &contents);
    return true;
}

/* Threads may hold the classes that were read from the index, with the members found so far. */
static void keep_known_classes(r8map *map, r8_contents *contents)
{
    LIST_FOR_EACH(const dict_entry, known, &map->classes.known.entries)
        dict_put(&contents->classes, &map->memory, known->key, NULL)->pointer = known->pointer;
}

/* A second call can only mean that the file is no longer what the index described. */
bool r8_mapping_rebuild(r8map *map, thaw_error *err)
{
    r8_contents contents;
    r8_summary now = {0};

    if (!map->index)
        return r8_mapping_changed(map, err);
    if (!scan_text(map, &contents, &now, false, err))
        return false;
    if (now.class_count != map->summary.class_count ||
        now.source_file_count != map->summary.source_file_count ||
        now.text_blocks != map->summary.text_blocks) {
        if (map->index_path)
            unlink(map->index_path);
        return r8_mapping_changed(map, err);
    }
    lay_out_members(map, &contents.classes);
    keep_known_classes(map, &contents);
    adopt(map, &contents);
    return true;
}

/* A pipe is left alone, since its first reader would be taken for its only one. */
static void stamp_file(r8map *map)
{
    struct stat status;

    map->fd = -1;
    if (strcmp(map->path, "-") == 0 || stat(map->path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    map->fd = open(map->path, O_RDONLY | O_CLOEXEC);
    if (map->fd >= 0 && !r8_stamp_take(&map->stamp, map->fd)) {
        close(map->fd);
        map->fd = -1;
    }
}

bool r8map_open(r8map **out, const char *path, const r8map_options *options, thaw_error *err)
{
    r8map *map = memory_alloc_zeroed(1, sizeof *map);
    bool needs_hash = options && options->checks_hash;

    pthread_mutex_init(&map->lock, NULL);
    for (size_t i = 0; i < COUNT_OF(map->class_locks); i++)
        pthread_mutex_init(&map->class_locks[i], NULL);
    map->path = arena_copy(&map->memory, slice_of(path)).ptr;
    map->name = file_display_name(map->path);
    stamp_file(map);
    if (map->fd >= 0 && !(options && options->no_cache))
        map->index_path = r8_cache_index_path(path, &map->memory);
    if (!load_index(map, needs_hash) && !build_index(map, needs_hash, err)) {
        r8map_close(map);
        *out = NULL;
        return false;
    }
    r8_mapping_add_notices(map, &map->summary.notices);
    *out = map;
    return true;
}

static void save_members(r8map *map)
{
    void *summary = NULL;
    r8_index *index = open_index(map, r8_index_extend, &summary);
    size_t saved = 0;

    if (!index)
        return;
    for (size_t i = 0; i < map->unsaved_members.count && saved < MEMBER_BYTES_SAVED_PER_RUN; i++)
        saved += r8_table_save(map->unsaved_members.items[i], index);
    r8_index_commit(index);
    r8_index_close(index);
    r8_cache_trim();
}

void r8map_close(r8map *map)
{
    if (!map)
        return;
    if (map->saver) {
        pool_wait(map->saver, 1);
        pool_take(map->saver);
        pool_stop(map->saver);
    }
    r8_index_close(map->first_index);
    if (map->unsaved_members.count > 0)
        save_members(map);
    if (map->fd >= 0)
        close(map->fd);
    for (r8_parse_memory *parser = map->idle_parsers; parser; parser = parser->next) {
        buffer_release(&parser->body);
        arena_release(&parser->scratch);
        arena_release(&parser->members);
    }
    for (size_t i = 0; i < COUNT_OF(map->class_locks); i++)
        pthread_mutex_destroy(&map->class_locks[i]);
    pthread_mutex_destroy(&map->lock);
    r8_compressed_text_release(&map->compressed);
    arena_release(&map->memory);
    free(map);
}
