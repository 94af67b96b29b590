/* The index may cost time, and never an answer. */
#include "r8map/mappings.h"

#define INDEXES "\"$THAW_CACHE_DIR\"/mapping-indexes"

static slice index_count(void)
{
    return slice_trim(test_shell("ls " INDEXES " | wc -l").out);
}

static slice index_path(void)
{
    return arena_copy(test_arena(), slice_trim(test_shell("ls " INDEXES "/*").out));
}

static void build_index(void)
{
    test_write("mapping.txt", CLASS_WITH("pay"));
    EXPECT_TEXT(RETRACE("mapping.txt").out, RETRACED("pay"));
}

Test(r8_index, is_made_on_first_use_unless_that_is_refused)
{
    test_write("mapping.txt", CLASS_WITH("pay"));
    EXPECT_TEXT(RETRACE("--no-cache", "mapping.txt").out, RETRACED("pay"));
    EXPECT_TEXT(index_count(), "0");
    RETRACE("mapping.txt");
    EXPECT_TEXT(index_count(), "1");
    cr_expect(slice_contains(test_read(index_path().ptr), "shop.Cart"));
}

/* The change lies far from both ends, and the file keeps its size, inode and modification time. */
Test(r8_index, notices_a_mapping_that_was_rewritten_in_place)
{
    buffer comments = {0};
    for (int i = 0; i < 1000; i++)
        buffer_add_string(&comments, "# a comment of some length\n");
    const char *padding = test_keep(&comments).ptr;
    test_write("pay.txt",
               arena_format(test_arena(), "%s" CLASS_WITH("pay") "%s", padding, padding).ptr);
    test_write_bytes("buy.txt", test_replace(test_read("pay.txt"), "pay", "buy"));
    test_write("trace.txt", MINIFIED);

    test_run run =
        test_shell("for name in pay buy pay; do cat $name.txt > mapping.txt &&"
                   " touch -r trace.txt mapping.txt && thaw retrace mapping.txt trace.txt; done");
    EXPECT_TEXT(run.out, RETRACED("pay") RETRACED("buy") RETRACED("pay"));
}

Test(r8_index, is_rebuilt_when_it_is_cut_short_or_is_no_index)
{
    build_index();
    const char *path = index_path().ptr;
    slice whole = test_read(path);
    const slice damaged[] = {slice_head(whole, 0), slice_head(whole, 50),
                             slice_head(whole, whole.len / 2), SLICE_LITERAL("some other file")};
    for (size_t i = 0; i < COUNT_OF(damaged); i++) {
        test_write_bytes(path, damaged[i]);
        test_run run = RETRACE("mapping.txt");
        EXPECT_TEXT(run.out, RETRACED("pay"));
        EXPECT_TEXT(run.err, "");
        cr_expect_eq(test_read(path).len, whole.len);
    }
}

Test(r8_index, is_rebuilt_when_a_name_in_it_has_changed)
{
    const char *const names[][2] = {{"shop.Cart", "shop.Dart"}, {"pay", "say"}};
    build_index();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        slice whole = test_read(index_path().ptr);
        cr_assert(slice_contains(whole, names[i][0]));
        test_write_bytes(index_path().ptr, test_replace(whole, names[i][0], names[i][1]));
        EXPECT_TEXT(RETRACE("mapping.txt").out, RETRACED("pay"));
    }
}

/* The rows of another version have other checksums too. */
Test(r8_index, with_any_one_byte_changed_gives_the_same_answer)
{
    build_index();
    const char *path = index_path().ptr;
    slice sound = test_read(path);
    for (size_t at = 0; at < sound.len; at += 3) {
        char *changed = memcpy(ARENA_ARRAY(test_arena(), char, sound.len), sound.ptr, sound.len);
        changed[at] ^= 0x41;
        test_write_bytes(path, (slice){changed, sound.len});
        test_run run = RETRACE("mapping.txt");
        EXPECT_TEXT(run.out, RETRACED("pay"));
        EXPECT_TEXT(run.err, "");
    }
}

/* `flaw` is a line for two of the classes. */
static void write_long_trace(const char *flaw)
{
    buffer mapping = {0};
    buffer trace = {0};
    for (int i = 0; i < 20000; i++) {
        if (i < 500)
            buffer_format(&mapping, "shop.Cart%d -> a%d:\n    1:9:void pay():11:19 -> c\n%s", i, i,
                          i == 1 || i == 490 ? flaw : "");
        buffer_format(&trace, "\tat a%d.c(SourceFile:3)\n", i * 7 % 501);
    }
    test_write_bytes("mapping.gz", test_gzip(test_keep(&mapping)));
    test_write_bytes("trace.txt", test_keep(&trace));
}

static slice retrace_long(void)
{
    return THAW("retrace", "mapping.gz", "trace.txt").out;
}

Test(r8_index, keeps_the_classes_of_a_long_trace_from_the_second_use_on)
{
    write_long_trace("");
    slice scanned = retrace_long();
    EXPECT_CONTAINS(scanned, "\tat shop.Cart499.pay(Cart499.java:13)\n");
    size_t first_size = test_read(index_path().ptr).len;

    cr_expect(slice_equals(retrace_long(), scanned));
    slice filled = test_read(index_path().ptr);
    cr_expect_gt(filled.len, first_size + 500 * strlen("void pay()"));
    cr_expect(slice_equals(retrace_long(), scanned));
    cr_expect(slice_equals(test_read(index_path().ptr), filled));
}

Test(r8_index, that_is_damaged_under_several_threads_gives_the_same_lines)
{
    write_long_trace("");
    slice scanned = retrace_long();
    retrace_long();
    slice filled = test_read(index_path().ptr);
    test_write_bytes(index_path().ptr, test_replace(filled, "void pay()", "void say()"));
    cr_expect(slice_equals(retrace_long(), scanned));
    cr_expect_not(slice_contains(test_read(index_path().ptr), "void say()"));
}

/* The trace names a490 before a1. */
Test(r8_index, does_not_change_which_malformed_class_a_long_trace_reports)
{
    write_long_trace("    void broken( -> d\n");
    for (int use = 0; use < 3; use++) {
        test_run run = THAW("retrace", "mapping.gz", "trace.txt");
        cr_expect_eq(run.status, 1);
        EXPECT_TEXT(run.out, "");
        EXPECT_CONTAINS(run.err, "mapping.gz:984: ");
    }
}

Test(r8_index, takes_classes_from_many_processes_at_once)
{
    write_long_trace("");
    test_run run =
        test_shell("head -800 trace.txt | split -l 100 - part- && cat part-a? > all.txt &&"
                   " thaw retrace --no-cache mapping.gz all.txt > expected && : > none.txt &&"
                   " thaw retrace mapping.gz none.txt && for round in 1 2 3; do"
                   " for part in part-a?; do thaw retrace mapping.gz $part > out-$part & done;"
                   " wait; cat out-* | cmp - expected && echo same; done");
    EXPECT_TEXT(run.out, "same\nsame\nsame\n");
    EXPECT_TEXT(run.err, "");
}

Test(r8_index, serves_many_processes_that_start_at_once)
{
    test_write("mapping.txt", CLASS_WITH("pay"));
    test_write("trace.txt", MINIFIED);
    test_run run =
        test_shell("for i in 1 2 3 4 5 6 7 8; do thaw retrace mapping.txt trace.txt > out$i & done;"
                   " wait; cat out? | uniq -c");
    EXPECT_TEXT(slice_trim_start(run.out), "8 " RETRACED("pay"));
    EXPECT_TEXT(run.err, "");
    EXPECT_TEXT(index_count(), "1");
}

Test(r8_index, is_done_without_where_the_cache_cannot_be_written)
{
    test_write("mapping.txt", CLASS_WITH("pay"));
    test_write("trace.txt", MINIFIED);
    test_run run =
        test_shell("THAW_CACHE_DIR=mapping.txt/cache thaw retrace mapping.txt trace.txt");
    EXPECT_TEXT(run.out, RETRACED("pay"));
    EXPECT_TEXT(run.err, "");
    cr_expect_eq(run.status, 0);
}

/* One of the two is named as 0.1.0 named them. */
Test(r8_index, that_was_used_longest_ago_makes_room)
{
    test_write("trace.txt", MINIFIED);
    test_write("mapping.txt", CLASS_WITH("pay"));
    test_shell("mkdir -p " INDEXES " && cd " INDEXES " && head -c 600000 /dev/zero > newer.index &&"
               " cp newer.index older.sqlite && touch -t 202001010000 older.sqlite");
    test_shell("THAW_CACHE_LIMIT_MB=1 thaw retrace mapping.txt trace.txt");
    EXPECT_TEXT(index_count(), "2");
    EXPECT_LACKS(test_shell("ls " INDEXES).out, "older");
}
