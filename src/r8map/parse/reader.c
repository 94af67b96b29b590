/* reader.c: the text of a mapping. io/input.h does all but partition maps, and what an .aab
 * says of its build. */
#include "r8map/parse/reader.h"

#include "base/bounds.h"
#include "base/memory.h"
#include "io/archive.h"
#include "io/protobuf.h"
#include "r8map/parse/hash.h"
#include "text/vcs_info.h"
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define VERSION_CONTROL "version-control-info.textproto"

static const char *const zip_members[] = {
    "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map",
    "mapping.txt",
    "proguard.map",
    NULL,
};
static const input_options options = {.zip_members = zip_members, .max_bytes = LIMIT_MAPPING_BYTES};

struct r8_reader {
    input *text; /* Of a partition map, the current class. */
    size_t handed_out;

    buffer manifest; /* These two are an app bundle's. */
    buffer version_control;

    archive *partitions; /* NULL for any other form. */
    buffer header;
    size_t metadata_index;
    size_t next_partition;
    uint64_t total_bytes;
    buffer separator;
};

static bool is_zip_file(const char *path)
{
    struct stat status;
    char magic[4];

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;

    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;

    bool is_zip = read(fd, magic, sizeof magic) == (ssize_t)sizeof magic &&
                  archive_is_zip((slice){magic, sizeof magic});
    close(fd);
    return is_zip;
}

/* Takes a big-endian number of `width` bytes. */
static size_t take_number(slice *rest, size_t width)
{
    size_t value = 0;

    for (size_t i = 0; i < size_min(width, rest->len); i++)
        value = value << 8 | (unsigned char)rest->ptr[i];
    *rest = slice_skip(*rest, width);
    return value;
}

static slice take_counted(slice *rest, size_t width)
{
    size_t length = take_number(rest, width);
    slice bytes = slice_head(*rest, length);

    *rest = slice_skip(*rest, length);
    return bytes;
}

static void add_header(buffer *out, slice lines)
{
    for (slice line; slice_next_line(&lines, &line);) {
        if (!slice_starts_with(line, "#"))
            continue;
        if (slice_take_prefix(&line, "# pg_map_hash"))
            buffer_add_string(out, R8_UNCHECKED_HASH_KEY);
        buffer_add(out, line);
        buffer_add_char(out, '\n');
    }
}

/* METADATA is a u16 0 and the version, or else:
 *
 *     AA A8, u16 1, the version (u16 length), the members' names (u32 length),
 *     u32 length of the rest, u16 count,
 *     then for each part: u16 type (0 is the mapping's header), text (u32 length)
 */
static slice read_partition_metadata(buffer *header, slice rest)
{
    size_t magic = take_number(&rest, 2);

    if (magic != 0xAAA8 || take_number(&rest, 2) != 1)
        return magic == 0 && rest.len > 0 ? rest : SLICE_UNKNOWN;

    slice version = take_counted(&rest, 2);
    take_counted(&rest, 4);
    take_number(&rest, 4);
    for (size_t count = take_number(&rest, 2); count > 0; count--) {
        bool is_header = take_number(&rest, 2) == 0;
        slice text = take_counted(&rest, 4);

        if (is_header)
            add_header(header, text);
    }
    return version;
}

/* Leaves `out` as it is if the member is missing or unreadable. Gives its index. */
static size_t read_small_member(buffer *out, archive *zip, const char *name)
{
    static const input_options binary = {.binary = true, .max_bytes = LIMIT_LINE_BYTES};
    size_t index = archive_find(zip, name);
    thaw_error ignored;

    if (index != SLICE_NOT_FOUND && out->len == 0 &&
        !archive_read_member(out, zip, index, &binary, &ignored))
        out->len = 0;
    return index;
}

/* Leaves `partitions` NULL for any other zip, and for one whose fault input_open will name. */
static void look_into_zip(r8_reader *reader, const char *path)
{
    archive *zip = NULL;
    buffer metadata = {0};
    thaw_error ignored;

    if (!archive_open(&zip, path, &ignored))
        return;
    reader->metadata_index = read_small_member(&metadata, zip, "METADATA");

    slice version = read_partition_metadata(&reader->header, buffer_slice(&metadata));
    if (slice_is_known(version)) {
        /* A version line ends the class above it, so that each partition is read on its own. */
        buffer_format(&reader->separator,
                      "\n# {\"id\":\"com.android.tools.r8.mapping\",\"version\":\"%.*s\"}\n",
                      SLICE_ARGS(slice_is(version, "unknown") ? SLICE_LITERAL("none")
                                                              : slice_head(version, 32)));
        reader->partitions = zip;
    } else {
        read_small_member(&reader->manifest, zip, "base/manifest/AndroidManifest.xml");
        read_small_member(&reader->version_control, zip, "base/root/META-INF/" VERSION_CONTROL);
        read_small_member(&reader->version_control, zip, "BUNDLE-METADATA/" VERSION_CONTROL);
        archive_close(zip);
    }
    buffer_release(&metadata);
}

/* The manifest is an XmlNode of aapt2's Resources.proto. */
static void read_manifest(r8map_build *build, slice node, arena *a)
{
    enum {
        NODE_ELEMENT = 1,
        ELEMENT_ATTRIBUTE = 4,
        NAME = 2,
        VALUE = 3,
        COMPILED = 6,
        PRIMITIVE = 7,
        DECIMAL = 6
    };
    slice element = protobuf_find(node, NODE_ELEMENT).bytes;

    for (protobuf_field f; protobuf_next(&element, &f);) {
        slice name = f.id == ELEMENT_ATTRIBUTE ? protobuf_find(f.bytes, NAME).bytes : SLICE_UNKNOWN;
        slice value = protobuf_find(f.bytes, VALUE).bytes;
        protobuf_field number = protobuf_find(
            protobuf_find(protobuf_find(f.bytes, COMPILED).bytes, PRIMITIVE).bytes, DECIMAL);

        if (slice_is(name, "package") && value.len > 0)
            build->package = arena_copy(a, value);
        if (slice_is(name, "versionCode") && !slice_to_int(value, &build->version_code) &&
            number.id)
            build->version_code = (int32_t)number.number;
    }
}

r8map_build r8_reader_build(const r8_reader *reader, arena *a)
{
    r8map_build build = {.version_code = NUMBER_UNKNOWN,
                         .commit = vcs_info_commit(buffer_slice(&reader->version_control), a)};

    read_manifest(&build, buffer_slice(&reader->manifest), a);
    return build;
}

bool r8_reader_open(r8_reader **out, const char *path, thaw_error *err)
{
    r8_reader *reader = memory_alloc_zeroed(1, sizeof *reader);

    if (strcmp(path, "-") != 0 && is_zip_file(path))
        look_into_zip(reader, path);
    if (!reader->partitions && !input_open(&reader->text, path, &options, err)) {
        r8_reader_close(reader);
        reader = NULL;
    }
    *out = reader;
    return reader != NULL;
}

void r8_reader_close(r8_reader *reader)
{
    if (!reader)
        return;
    input_close(reader->text);
    archive_close(reader->partitions);
    buffer_release(&reader->manifest);
    buffer_release(&reader->version_control);
    buffer_release(&reader->header);
    buffer_release(&reader->separator);
    free(reader);
}

bool r8_reader_is_plain(const r8_reader *reader)
{
    return !reader->partitions && input_is_plain_file(reader->text);
}

static bool begin_partition(r8_reader *reader, slice *piece, thaw_error *err)
{
    input_close(reader->text);
    reader->text = NULL;
    if (reader->next_partition == reader->metadata_index)
        reader->next_partition++;
    if (reader->next_partition >= archive_count(reader->partitions))
        return true;
    *piece = buffer_slice(&reader->separator);
    return archive_open_member(&reader->text, reader->partitions, reader->next_partition++,
                               &options, err);
}

bool r8_reader_next(r8_reader *reader, slice *piece, thaw_error *err)
{
    *piece = buffer_slice(&reader->header);
    reader->header.len = 0;
    if (reader->text) {
        input_consume(reader->text, reader->handed_out);
        *piece = input_peek(reader->text, 1);
        reader->handed_out = piece->len;
        reader->total_bytes += piece->len;
        if (piece->len == 0 && !input_finish(reader->text, err))
            return false;
        if (reader->partitions && reader->total_bytes > LIMIT_MAPPING_BYTES)
            return error_set(err, "%s: the partition map holds more than a mapping may",
                             input_name(reader->text));
    }
    return piece->len > 0 || !reader->partitions || begin_partition(reader, piece, err);
}
