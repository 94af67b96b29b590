#include "native/lookup/libraries.h"
#include "base/bounds.h"
#include "io/file.h"
#include "io/walk.h"
#include "native/lookup/elf_notes.h"
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Linkers put the notes right after the headers. */
#define MEMBER_HEAD_BYTES (64 * KIB)

static const input_options member_options = {.binary = true, .max_bytes = LIMIT_LIBRARY_BYTES};

typedef struct {
    library_set *set;
    const char *folder;
    thaw_error *err;
    bool failed;
} folder_scan;

static slice library_name(slice path)
{
    static const char *const debug_suffixes[] = {".dbg", ".sym", ".debug"};
    slice name = slice_after_last(frame_library_name(path), '\\');
    for (size_t i = 0; i < COUNT_OF(debug_suffixes); i++)
        slice_take_suffix(&name, debug_suffixes[i]);
    return name;
}

static void add_if_elf(library_set *set, native_library library, slice path, slice bytes)
{
    elf_identity identity;
    if (!elf_identify(&identity, bytes))
        return;
    library.name = arena_copy(&set->memory, library_name(path));
    library.abi = identity.abi;
    library.is_debug_only = identity.is_debug_only;
    if (slice_is_known(identity.build_id)) {
        char *digits = arena_alloc(&set->memory, identity.build_id.len + 1, 2);
        slice_write_hex(digits, identity.build_id);
        library.build_id = slice_of(digits);
    }
    LIST_PUSH(&set->memory, &set->libraries, library);
}

static bool add_zip(library_set *set, const char *path, thaw_error *err)
{
    archive *zip;
    if (!archive_open(&zip, path, err))
        return false;
    LIST_PUSH(&set->memory, &set->zips, zip);

    for (size_t i = 0; i < archive_count(zip); i++) {
        slice name = archive_member_name(zip, i);
        input *in;
        if (!slice_ends_with(library_name(name), ".so"))
            continue;
        if (!archive_open_member(&in, zip, i, &member_options, err))
            return false;
        native_library library = {.size = archive_member_size(zip, i), .zip = zip, .member = i};
        add_if_elf(set, library, name, input_peek(in, MEMBER_HEAD_BYTES));
        input_close(in);
    }
    return true;
}

static bool add_file(library_set *set, const char *path, thaw_error *err)
{
    int fd = file_open(path);
    if (fd < 0)
        return file_error(err, "read", path);
    struct stat info;
    size_t size = fstat(fd, &info) == 0 ? (size_t)info.st_size : 0;
    void *mapped = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (mapped == MAP_FAILED) /* It is empty, or no regular file. */
        return true;

    slice bytes = {mapped, size};
    bool is_zip = archive_is_zip(bytes);
    add_if_elf(set, (native_library){.size = size, .path = path}, slice_of(path), bytes);
    munmap(mapped, size);
    return !is_zip || add_zip(set, path, err);
}

static walk_step add_entry(void *context, const walk_entry *entry)
{
    folder_scan *scan = context;
    /* A build folder holds many thousands of other files, among them objects that are ELF too. */
    bool may_be_library =
        slice_contains(entry->name, ".so") || slice_ends_with(entry->name, ".debug") ||
        slice_ends_with(entry->name, ".symbols") ||
        (slice_contains(entry->name, "symbols") && slice_ends_with(entry->name, ".zip"));
    if (entry->kind == WALK_FILE && may_be_library) {
        const char *path = path_join(&scan->set->memory, scan->folder, entry->path.ptr);
        scan->failed = !add_file(scan->set, path, scan->err);
    }
    return scan->failed ? WALK_STOP : WALK_CONTINUE;
}

bool library_set_load(library_set *set, const char *path, thaw_error *err)
{
    folder_scan scan = {set, arena_copy(&set->memory, slice_of(path)).ptr, err};
    bool ok = file_is_folder(path) ? walk_tree(path, add_entry, &scan, err) && !scan.failed
                                   : add_file(set, scan.folder, err);
    if (ok && set->libraries.count == 0)
        return error_set(err,
                         "%s holds no native library; give --symbols the unstripped .so files "
                         "(app/build/intermediates/merged_native_libs) or native-debug-symbols.zip",
                         path);
    return ok;
}

void library_set_release(library_set *set)
{
    for (size_t i = 0; i < set->zips.count; i++)
        archive_close(set->zips.items[i]);
    arena_release(&set->memory);
}

/* Crashlytics pads a short id with zeros. */
static bool ids_agree(slice reported, slice built)
{
    if (built.len == 0)
        return false;
    while (reported.len > built.len && slice_take_suffix(&reported, "0"))
        continue;
    return slice_equals_ignoring_case(reported, built);
}

static bool fits_abi(const native_library *library, slice path_on_device)
{
    /* A longer spelling stands above the one that it contains. */
    static const struct {
        const char *in_path;
        const char *abi;
    } spellings[] = {
        {"/arm64", "arm64-v8a"},    {".arm64_v8a", "arm64-v8a"}, {"/arm/", "armeabi-v7a"},
        {"armeabi", "armeabi-v7a"}, {"x86_64", "x86_64"},        {"/x86/", "x86"},
        {".x86.", "x86"},           {"riscv64", "riscv64"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (slice_contains(path_on_device, spellings[i].in_path))
            return library->abi && strcmp(library->abi, spellings[i].abi) == 0;
    return true;
}

/* Of two copies of one build, the larger is the one that was not stripped. But a debug file has no
 * code or data, and may be smaller than the stripped library. */
static native_library *fuller(native_library *a, native_library *b)
{
    if (a && a->is_debug_only != b->is_debug_only)
        return a->is_debug_only ? a : b;
    return a && a->size >= b->size ? a : b;
}

static library_match match_by_id(native_library **out, const library_set *set, const frame *f)
{
    native_library *same = NULL;
    native_library *namesake = NULL;
    slice name = library_name(f->library);
    LIST_FOR_EACH(native_library, library, &set->libraries) {
        if (ids_agree(f->build_id, library->build_id))
            same = fuller(same, library);
        else if (slice_equals(library->name, name))
            namesake = library;
    }
    *out = same ? same : namesake;
    return same ? MATCH_BY_BUILD_ID : namesake ? MATCH_OTHER_BUILD : MATCH_NONE;
}

static library_match match_by_name(native_library **out, const library_set *set, const frame *f)
{
    native_library *found = NULL;
    bool several = false;
    slice name = library_name(f->library);
    LIST_FOR_EACH(native_library, library, &set->libraries) {
        if (!slice_equals(library->name, name))
            continue;
        if (!fits_abi(library, f->library))
            continue;
        several |= found && !ids_agree(found->build_id, library->build_id);
        found = fuller(found, library);
    }
    *out = found;
    return several ? MATCH_SEVERAL : found ? MATCH_BY_NAME : MATCH_NONE;
}

library_match library_set_match(native_library **out, const library_set *set, const frame *f)
{
    return f->build_id.len ? match_by_id(out, set, f) : match_by_name(out, set, f);
}

static bool copy_member(int fd, const char *path, const native_library *library, thaw_error *err)
{
    input *in;
    if (!archive_open_member(&in, library->zip, library->member, &member_options, err))
        return false;
    bool ok = true;
    for (slice piece; ok && (piece = input_peek(in, 1)).len; input_consume(in, piece.len))
        ok = file_write_all(fd, piece) || file_error(err, "write", path);
    ok = ok && input_finish(in, err);
    input_close(in);
    return ok;
}

bool library_unpack(native_library *library, arena *a, thaw_error *err)
{
    const char *folder = path_from_environment("TMPDIR");
    slice pattern =
        arena_format(a, "%s/thaw-library-%zu-XXXXXX", folder ? folder : "/tmp", library->member);
    char *path = memcpy(arena_alloc(a, pattern.len + 1, 1), pattern.ptr, pattern.len);
    int fd = mkstemp(path);
    if (fd < 0)
        return file_error(err, "write", pattern.ptr);
    bool ok = copy_member(fd, path, library, err);
    close(fd);
    if (ok)
        library->path = path;
    else
        unlink(path);
    return ok;
}
