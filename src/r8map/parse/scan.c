/* scan.c: the one pass over a whole mapping. A member line costs a search for its end and a look
 * at two of its bytes. */
#include "r8map/parse/scan.h"

#include "base/ascii.h"
#include "base/bounds.h"
#include "base/utf8.h"
#include "r8map/parse/hash.h"

static bool malformed(const r8_scan *scan, thaw_error *err, const char *fault)
{
    return r8_malformed(err, scan->mapping_name, scan->line_number, fault);
}

static void end_class(r8_scan *scan)
{
    if (scan->current)
        scan->current->body_length = scan->offset - scan->current->body_offset;
}

static void begin_class(r8_scan *scan, slice original, slice minified, size_t line_bytes)
{
    r8_class *fresh = ARENA_NEW(scan->memory, r8_class);
    dict_entry *entry = dict_put(&scan->contents.classes, scan->memory, minified, NULL);

    end_class(scan);
    *fresh = (r8_class){.original = arena_copy(scan->memory, original),
                        .line = scan->line_number,
                        .body_offset = scan->offset + line_bytes,
                        .version = scan->version};
    entry->pointer = fresh;
    scan->current = fresh;
    scan->current_name = entry->key;
    scan->place = R8_BEFORE_MEMBERS;
}

/* "WORD -> WORD:" and perhaps a comment. R8 parses such a line whatever the trace names. */
static bool has_shape_of_class_line(slice content)
{
    slice original = slice_before(content, ' ');
    slice rest = slice_skip(content, original.len);
    slice minified;

    if (!slice_take_prefix(&rest, " -> ") || !slice_cut(rest, ":", &minified, &rest) ||
        minified.len == 0 || slice_contains(minified, " "))
        return false;
    rest = r8_skip_space(rest);
    return rest.len == 0 || rest.ptr[0] == '#';
}

static bool read_statement(r8_scan *scan, slice line, thaw_error *err)
{
    size_t line_bytes = line.len;

    slice_take_prefix(&line, UTF8_BOM); /* Where mappings were joined end to end. */

    slice content = r8_skip_space(line);
    bool is_indented = content.ptr != line.ptr && scan->place != R8_OUTSIDE_CLASS;
    slice original;
    slice minified;
    const char *fault =
        is_indented ? "a class line is indented" : r8_parse_class_line(line, &original, &minified);

    if (!fault) {
        begin_class(scan, original, minified, line_bytes);
    } else if (has_shape_of_class_line(content)) {
        return malformed(scan, err, fault);
    } else if (!scan->current) {
        return malformed(scan, err, "this is not a mapping, whose classes read 'NAME -> NAME:'");
    } else if (scan->place == R8_BEFORE_MEMBERS) {
        scan->place = R8_AMONG_MEMBERS;
    }
    return true;
}

/* `original` lives as long as the contents. */
static slice add_source_file(r8_scan *scan, slice original, slice name, r8_visibility visibility)
{
    r8_source_file *file = ARENA_NEW(scan->memory, r8_source_file);

    *file = (r8_source_file){arena_copy(scan->memory, name), visibility};
    if (visibility != R8_SEEN_ALWAYS)
        file->owner = scan->current_name;
    dict_put_borrowed(&scan->contents.source_files, scan->memory, original, NULL)->pointer = file;
    return file->name;
}

/* R8's skimming looks for a quoted sourceFile right after the first colon. */
static bool is_found_by_skimming(slice json)
{
    slice value = slice_skip(json, slice_before(json, ':').len + 1);
    return slice_starts_with(value, "\"sourceFile\"") || slice_starts_with(value, "'sourceFile'");
}

static void read_source_file(r8_scan *scan, slice json, slice name)
{
    if (scan->place == R8_OUTSIDE_CLASS || slice_is_known(scan->current->source_file))
        return;

    slice original = scan->current->original;
    bool skimmed = is_found_by_skimming(json);
    if (scan->place == R8_BEFORE_MEMBERS)
        scan->current->source_file =
            add_source_file(scan, original, name, skimmed ? R8_SEEN_ALWAYS : R8_SEEN_IF_NAMED);
    else if (skimmed && !dict_find(&scan->contents.source_files, original))
        add_source_file(scan, original, name, R8_SEEN_IF_UNNAMED);
}

/* Warnings about a comment below a class line wait until that class is parsed. */
static bool read_metadata(r8_scan *scan, slice json, thaw_error *err)
{
    r8_metadata metadata = r8_read_metadata(json, scan->version, &scan->scratch);
    r8_notice_list *notices = &scan->contents.header.notices;

    if (metadata.kind == R8_META_MALFORMED && !scan->current)
        return malformed(scan, err, metadata.text.ptr);
    if (!scan->current)
        r8_notice_add(notices, scan->memory, (r8_notice){false, scan->line_number, metadata.info});

    if (metadata.kind == R8_META_VERSION) {
        scan->version = metadata.version;
        scan->place = R8_OUTSIDE_CLASS;
        r8_notice_add(notices, scan->memory,
                      (r8_notice){true, scan->line_number, metadata.warning});
    } else if (metadata.kind == R8_META_SOURCE_FILE) {
        read_source_file(scan, json, metadata.text);
    } else if (metadata.kind == R8_META_SOURCE_FILES && scan->place == R8_OUTSIDE_CLASS) {
        for (const loose_json *file = metadata.files->first_child; file; file = file->next)
            add_source_file(scan, arena_copy(scan->memory, file->key), file->text, R8_SEEN_ALWAYS);
    }
    arena_reset(&scan->scratch);
    return true;
}

static bool read_header_comment(r8_scan *scan, slice comment, thaw_error *err)
{
    slice text = slice_trim(slice_skip(comment, 1));

    if (slice_contains(text, ":\r"))
        return malformed(scan, err, "the lines end in CR alone");
    if (!slice_is_known(scan->contents.header.proguard_uuid))
        scan->contents.header.proguard_uuid = r8_proguard_uuid(text, scan->memory);
    if (slice_take_prefix(&text, "pg_map_id:") && text.len > 0 &&
        !slice_is_known(scan->contents.header.id))
        scan->contents.header.id = arena_copy(scan->memory, slice_trim(text));
    return true;
}

static bool read_comment(r8_scan *scan, slice comment, thaw_error *err)
{
    slice json = r8_comment_json(comment);
    slice id = json;

    if (!slice_is_known(json))
        return scan->current || read_header_comment(scan, comment, err);
    /* Of R8's own ids only "mapping" matters here, and the others are nine comments in ten. */
    if (scan->current && slice_take_prefix(&id, "{\"id\":\"com.android.tools.r8.") &&
        !slice_starts_with(id, "m"))
        return true;
    return read_metadata(scan, json, err);
}

static bool is_surely_member(slice line)
{
    return line.len > 5 && memcmp(line.ptr, "    ", 4) == 0 && ascii_is_digit(line.ptr[4]) &&
           line.ptr[line.len - 2] != ':';
}

static bool read_other_line(r8_scan *scan, slice line, thaw_error *err)
{
    slice content = r8_skip_space(line);

    if (slice_starts_with(content, "#"))
        return read_comment(scan, content, err);
    return content.len == 0 || read_statement(scan, line, err);
}

/* `line` includes its LF, unless it is the last. */
static inline bool read_line(r8_scan *scan, slice line, thaw_error *err)
{
    scan->line_number++;

    bool ok = (scan->place == R8_AMONG_MEMBERS && is_surely_member(line)) ||
              read_other_line(scan, line, err);
    scan->offset += line.len;
    return ok;
}

static bool read_partial_line(r8_scan *scan, thaw_error *err)
{
    slice line = buffer_slice(&scan->partial_line);

    scan->partial_line.len = 0;
    return read_line(scan, line, err);
}

bool r8_scan_feed(r8_scan *scan, slice text, thaw_error *err)
{
    for (size_t end; (end = slice_find_char(text, '\n')) != SLICE_NOT_FOUND;) {
        slice line = slice_head(text, end + 1);
        bool is_whole = scan->partial_line.len == 0;

        if (!is_whole)
            buffer_add(&scan->partial_line, line);
        if (!(is_whole ? read_line(scan, line, err) : read_partial_line(scan, err)))
            return false;
        text = slice_skip(text, line.len);
    }
    if (scan->partial_line.len + text.len > LIMIT_LINE_BYTES)
        return error_set(err, "%s has a line of over %zu MiB, so it is not a mapping",
                         scan->mapping_name, LIMIT_LINE_BYTES / MIB);
    buffer_add(&scan->partial_line, text);
    return true;
}

bool r8_scan_finish(r8_scan *scan, thaw_error *err)
{
    if (!read_partial_line(scan, err))
        return false;
    end_class(scan);
    LIST_FOR_EACH(const dict_entry, entry, &scan->contents.classes.entries) {
        r8_class *mapped = entry->pointer;
        const dict_entry *file = dict_find(&scan->contents.source_files, mapped->original);

        mapped->file = file ? file->pointer : NULL;
    }
    return true;
}

void r8_scan_release(r8_scan *scan)
{
    arena_release(&scan->scratch);
    buffer_release(&scan->partial_line);
}
