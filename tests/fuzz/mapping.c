/* The input is a mapping, then after a NUL a trace, then after another a --regex. */
#include "base/utf8.h"
#include "fuzz/retracing.h"
#include "fuzz/target.h"
#include "r8map/index/records.h"
#include "r8map/parse/hash.h"
#include "r8map/retrace/pattern.h"
#include "stack/frame_text.h"

/* One line may have R8_MAX_FRAMES candidates, and a regex may take millions of steps on it. */
enum { MOST_LINES = 24, MOST_LINES_FOR_A_REGEX = 3, LONGEST_COMPARED_LINE = 300 };

static slice first_lines(slice text, size_t count)
{
    slice rest = text;

    for (slice line; count > 0 && slice_next_line(&rest, &line);)
        count--;
    return slice_head(text, text.len - rest.len);
}

static void describe_scan(buffer *out, slice text, size_t piece_bytes, arena *a)
{
    r8_scan scan = {.mapping_name = "mapping", .memory = a};
    r8_hash_check hash = {0};
    thaw_error err;
    bool ok = true;

    for (; ok && text.len > 0; text = slice_skip(text, piece_bytes)) {
        ok = r8_scan_feed(&scan, slice_head(text, piece_bytes), &err);
        r8_hash_check_feed(&hash, slice_head(text, piece_bytes));
    }

    r8map_hash_verdict verdict = r8_hash_check_finish(&hash);
    if (ok && r8_scan_finish(&scan, &err))
        buffer_add_int(out, verdict);
    else
        buffer_add_string(out, err.message);
    LIST_FOR_EACH(const dict_entry, mapped, &scan.contents.classes.entries)
        r8_class_codec.write(out, mapped->pointer);
    r8_scan_release(&scan);
}

static void check_that_pieces_do_not_matter(slice text, arena *a)
{
    buffer whole = {0};
    buffer pieces = {0};

    describe_scan(&whole, text, text.len, a);
    describe_scan(&pieces, text, 1 + text.len % 61, a);
    assert(slice_equals(buffer_slice(&whole), buffer_slice(&pieces)));
    buffer_release(&whole);
    buffer_release(&pieces);
}

static void check_that_members_can_be_stored(const r8_members *members, arena *a)
{
    wire_reader in = {{(const char *)members, members->size}};

    r8_members_codec.read(&in, a);
    assert(!in.damaged);
}

static void retrace_as_in_a_report(r8map *map, slice trace, arena *a)
{
    r8map_stack_state state = {0};
    frame_list frames = {0};
    thaw_error err;

    for (slice line; slice_next_line(&trace, &line);) {
        const r8_members *members = NULL;
        r8_class *owner = NULL;
        frame minified;

        if (!frame_parse_java(&minified, line) ||
            !r8map_retrace(&frames, map, &minified, &state, a, &err))
            continue;
        if (r8_find_class(map, minified.class_name, &owner, &err) && owner &&
            r8_find_members(map, owner, minified.method, &members, a, &err) && members)
            check_that_members_can_be_stored(members, a);
    }
}

static void check_the_matcher_against_its_regex(slice trace, arena *a)
{
    static r8_pattern *regex;
    static r8_matcher matcher;
    thaw_error err;

    if (!regex && !r8_pattern_compile(&regex, R8_DEFAULT_PATTERN, &err))
        abort();
    for (slice line; slice_next_line(&trace, &line);) {
        r8_groups by_hand = {.line = line};
        r8_groups by_regex;

        if (line.len > LONGEST_COMPARED_LINE || slice_contains(line, "\r") ||
            !r8_match_default_pattern(&by_hand, a) ||
            !r8_pattern_match(regex, &matcher, line, &by_regex, a))
            continue;
        assert(by_hand.list.count == by_regex.list.count);
        for (size_t i = 0; i < by_hand.list.count; i++) {
            const r8_group *one = &by_hand.list.items[i];
            const r8_group *other = &by_regex.list.items[i];

            assert(one->kind == other->kind && one->text.ptr == other->text.ptr &&
                   one->text.len == other->text.len);
        }
    }
}

static void retrace(const char *path, slice trace, slice regex, arena *a)
{
    r8map *map = NULL;
    r8_pattern *pattern = NULL;
    buffer out = {0};
    thaw_error err;

    if (!r8map_open(&map, path, &(r8map_options){.no_cache = true}, &err))
        return;
    if (regex.len > 0 && r8_pattern_compile(&pattern, arena_copy(a, regex).ptr, &err))
        retrace_lines(&out, map, pattern, false, first_lines(trace, MOST_LINES_FOR_A_REGEX));
    retrace_lines(&out, map, NULL, trace.len % 2, trace);
    if (out.len < MIB)
        retrace_as_in_a_report(map, trace, a);
    r8_pattern_free(pattern);
    buffer_release(&out);
    r8map_close(map);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    slice rest = {(const char *)data, size};
    slice mapping = slice_before(rest, '\0');
    buffer trace = {0};
    arena a = {0};
    const char *path = path_of_mapping(0, &a);

    rest = slice_skip(rest, mapping.len + 1);
    utf8_add_repaired(&trace, first_lines(slice_before(rest, '\0'), MOST_LINES));
    rest = slice_skip(rest, slice_before(rest, '\0').len + 1);

    check_that_pieces_do_not_matter(mapping, &a);
    check_the_matcher_against_its_regex(buffer_slice(&trace), &a);
    write_file(path, mapping);
    retrace(path, buffer_slice(&trace), rest, &a);
    buffer_release(&trace);
    arena_release(&a);
    return 0;
}
