/* The input is a list of edits to a sound index, so that the kept inputs outlive its format.
 *
 * Edits to the file's bytes stand for damage, and must never change the output. Edits to a row get
 * a good checksum, and so reach the readers of rows, which must merely stay within bounds.
 *
 * Files take nearly all the time and show the fuzzer no coverage. So every input's rows
 * go straight into a map in memory, and only some inputs also go through the file. */
#include "r8map/index/index.h"
#include "base/memory.h"
#include "fuzz/retracing.h"
#include "fuzz/target.h"

enum { FIRST_THROUGH_THE_FILE = 500, THEN_ONE_IN = 64 };

static const char mapping[] =
    "# pg_map_id: 1234567\n"
    "# {'id':'other'}\n"
    "# {'id':'com.android.tools.r8.mapping','version':'2.2'}\n"
    "shop.Cart -> a:\n"
    "# {'id':'sourceFile','fileName':'Cart.kt'}\n"
    "    int size -> a\n"
    "    1:3:int shop.Till.sum(int,long):40:42 -> a\n"
    "    1:3:void total():10 -> a\n"
    "# {'id':'com.android.tools.r8.rewriteFrame','conditions':['throws(Lb;)'],"
    "'actions':['removeInnerFrames(1)']}\n"
    "    4:4:void total():11:11 -> a\n"
    "# {'id':'com.android.tools.r8.outlineCallsite','positions':{'1':5},'outline':'Lb;a()V'}\n"
    "    5:5:void clear():20:22 -> a\n"
    "    void left() -> b\n"
    "    void right(int) -> b\n"
    "shop.Till -> b:\n"
    "# {'id': 'sourceFile','fileName':'Till.kt'}\n"
    "    1:2:void outline():0:1 -> a\n"
    "# {'id':'com.android.tools.r8.outline'}\n";

static const char trace[] = "b: thrown\nat a.a(F:2)\nat a.a(F:2)\nat b.a(F:1)\nat a.a(F:4)\n"
                            "at a.a(F)\nat a.b(F:3)\nat a.c(F:1)\nat c.a(F:1)\n";

typedef struct {
    uint64_t id;
    slice bytes;
} row;

typedef struct {
    const char *mapping_path;
    const char *index_path;
    r8_stamp stamp;
    int fd;
    slice index;
    LIST_OF(row) rows;
    r8map *map; /* For the numbers of its rows. */
    slice output;
} sound_index;

static slice retrace(const char *path, arena *a)
{
    r8map *map = NULL;
    buffer out = {0};
    thaw_error err;

    if (r8map_open(&map, path, NULL, &err))
        retrace_lines(&out, map, NULL, true, slice_of(trace));
    r8map_close(map);

    slice kept = arena_copy(a, buffer_slice(&out));
    buffer_release(&out);
    return kept;
}

/* The mapping is so small that each table has one row, and the last class's is the last. */
static void read_rows(sound_index *sound)
{
    r8_class *last = NULL;
    thaw_error err;

    if (!r8map_open(&sound->map, sound->mapping_path, NULL, &err) ||
        !r8_find_class(sound->map, SLICE_LITERAL("b"), &last, &err))
        abort();
    for (uint64_t id = 0; id <= last->first_row; id++) {
        slice bytes;

        if (r8_index_get(sound->map->index, id, 1, &lasting, &bytes) == R8_ROW_FOUND)
            LIST_PUSH(&lasting, &sound->rows, (row){id, bytes});
    }
    assert(sound->rows.count > 4);
}

/* The index of a mapping in UTF-16 holds its text too. */
static void make_sound_index(sound_index *sound, bool as_utf16)
{
    buffer bytes = {0};
    thaw_error err;

    for (const char *at = mapping; *at; at++)
        buffer_add(&bytes, (slice){(const char[]){*at, '\0'}, as_utf16 ? 2 : 1});
    sound->mapping_path = path_of_mapping(as_utf16, &lasting);
    write_file(sound->mapping_path, buffer_slice(&bytes));
    sound->index_path = r8_cache_index_path(sound->mapping_path, &lasting);
    do /* Where a file's times are coarse, a new one gets no index for a while. */
        sound->output = retrace(sound->mapping_path, &lasting);
    while (!file_exists(sound->index_path) && sleep(1) == 0);
    assert(slice_contains(sound->output, "at shop.Till.int sum(int,long)(Till.kt:41)"));

    sound->fd = file_open(sound->mapping_path);
    bytes.len = 0;
    if (!r8_stamp_take(&sound->stamp, sound->fd) ||
        !file_read(&bytes, sound->index_path, MIB, &err))
        abort();
    sound->index = arena_copy(&lasting, buffer_slice(&bytes));
    buffer_release(&bytes);
    read_rows(sound);
}

typedef struct {
    uint8_t row;
    uint8_t action;
    uint8_t offset[2];
    char byte;
} edit;

static void apply(buffer *bytes, const edit *change)
{
    enum { REPLACE, REPLACE_TOO, INSERT, CUT_OFF, ACTION_COUNT };
    size_t at = ((size_t)change->offset[0] << 8 | change->offset[1]) % (bytes->len + 1);

    buffer_reserve(bytes, 1);
    if (change->action % ACTION_COUNT == INSERT)
        memmove(bytes->data + at + 1, bytes->data + at, bytes->len++ - at);
    if (change->action % ACTION_COUNT == CUT_OFF)
        bytes->len = at;
    bytes->data[at] = change->byte;
}

static void damage_file(const sound_index *sound, const edit *edits, size_t count)
{
    buffer bytes = {0};

    buffer_add(&bytes, sound->index);
    for (size_t i = 0; i < count; i++)
        apply(&bytes, &edits[i]);
    write_file(sound->index_path, buffer_slice(&bytes));
    buffer_release(&bytes);
}

/* An empty row stands for a lost one. */
static slice forged_row(const sound_index *sound, uint64_t id, const edit *edits, size_t count,
                        arena *a)
{
    static buffer bytes;

    bytes.len = 0;
    for (size_t number = 0; number < sound->rows.count; number++) {
        if (sound->rows.items[number].id != id)
            continue;
        buffer_add(&bytes, sound->rows.items[number].bytes);
        for (size_t i = 0; i < count; i++)
            if (edits[i].row % sound->rows.count == number)
                apply(&bytes, &edits[i]);
    }

    char *aligned = arena_alloc_unzeroed(a, bytes.len, 1);
    memcpy(aligned, buffer_slice(&bytes).ptr, bytes.len);
    return (slice){aligned, bytes.len};
}

static void forge_file(const sound_index *sound, const edit *edits, size_t count)
{
    r8_index *index = r8_index_create(sound->index_path, r8_stamp_bytes(&sound->stamp),
                                      sound->rows.items[sound->rows.count - 1].id + 1);
    arena a = {0};

    LIST_FOR_EACH(const row, r, &sound->rows) {
        slice bytes = forged_row(sound, r->id, edits, count, &a);

        if (bytes.len > 0)
            r8_index_put(index, r->id, bytes);
    }
    r8_index_commit(index);
    r8_index_close(index);
    arena_release(&a);
}

typedef struct {
    const sound_index *sound;
    const edit *edits;
    size_t count;
    arena *a;
} forgery;

static r8_table forged_table(const forgery *f, const r8_codec *codec, uint64_t id)
{
    r8_table table = r8_table_over(codec, id, 1);
    size_t first = 0;
    slice *bytes = ARENA_NEW(f->a, slice);

    *bytes = forged_row(f->sound, id, f->edits, f->count, f->a);
    if (bytes->len > 0)
        dict_put(&table.rows, f->a, (slice){(const char *)&first, sizeof first}, NULL)->pointer =
            bytes;
    return table;
}

/* One line with so many candidates takes as long as a thousand other inputs. */
static bool has_wide_range(const r8_members *members)
{
    for (size_t i = 0; members && i < members->entry_count; i++)
        if ((int64_t)members->entries[i].original.last - members->entries[i].original.first > 100)
            return true;
    return false;
}

/* False for an input that is not worth its time. */
static bool retrace_in_memory(const forgery *f, bool is_plain)
{
    r8map *map = memory_alloc(sizeof *map);
    r8_table summary = forged_table(f, &r8_summary_codec, R8_SUMMARY_ROW);
    void *found = NULL;
    bool is_slow = false;
    frame_list frames = {0};
    buffer out = {0};
    thaw_error err;

    *map = (r8map){.name = "mapping",
                   .summary.is_plain = is_plain,
                   .fd = f->sound->fd,
                   .stamp = f->sound->stamp};
    pthread_mutex_init(&map->lock, NULL);
    for (size_t i = 0; i < COUNT_OF(map->class_locks); i++)
        pthread_mutex_init(&map->class_locks[i], NULL);
    r8_table_find(&summary, NULL, r8_stamp_bytes(&f->sound->stamp), f->a, &found);
    map->classes = forged_table(f, &r8_class_codec, f->sound->map->classes.first_row);
    map->source_files =
        forged_table(f, &r8_source_file_codec, f->sound->map->source_files.first_row);
    LIST_PUSH(f->a, &map->compressed.blocks,
              forged_row(f->sound, R8_FIRST_TEXT_ROW, f->edits, f->count, f->a));
    r8_table_find(&map->classes, NULL, SLICE_LITERAL("a"), f->a, &found);
    r8_table_find(&map->classes, NULL, SLICE_LITERAL("b"), f->a, &found);
    LIST_FOR_EACH(const dict_entry, entry, &map->classes.known.entries) {
        r8_class *owner = entry->pointer;
        r8_table *members = ARENA_NEW(f->a, r8_table);

        *members = forged_table(f, &r8_members_codec, owner->first_row);
        for (const char *name = "ab"; *name; name++) {
            r8_table_find(members, NULL, (slice){name, 1}, f->a, &found);
            is_slow |= has_wide_range(found);
        }
        members->is_whole = members->known.entries.count > 0;
        owner->members = members;
    }

    retrace_lines(&out, map, NULL, f->count % 2, slice_of(is_slow ? "" : trace));
    frame minified = {.class_name = SLICE_LITERAL("a"), .method = SLICE_LITERAL("a"), .line = 4};
    r8map_examine(map, &minified);
    if (!is_slow)
        r8map_retrace(&frames, map, &minified, &(r8map_stack_state){0}, f->a, &err);
    r8map_original_field(map, minified.class_name, minified.method, f->a);
    map->fd = -1;
    r8map_close(map);
    buffer_release(&out);
    return !is_slow;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static sound_index sound_ones[2];
    static size_t runs;
    arena a = {0};

    if (size == 0)
        return 0;

    bool as_utf16 = data[0] & 1;
    bool forges = data[0] & 2;
    sound_index *sound = &sound_ones[as_utf16];
    if (!sound->mapping_path)
        make_sound_index(sound, as_utf16);

    forgery f = {sound, (const edit *)(data + 1), (size - 1) / sizeof(edit), &a};
    if (retrace_in_memory(&f, !as_utf16) &&
        (++runs <= FIRST_THROUGH_THE_FILE || runs % THEN_ONE_IN == 0)) {
        (forges ? forge_file : damage_file)(sound, f.edits, f.count);

        slice output = retrace(sound->mapping_path, &a);
        assert(forges || slice_equals(output, sound->output));
    }
    arena_release(&a);
    return 0;
}
