#include "base/dict.h"
#include "base/error.h"
#include "base/sha256.h"
#include "base/timestamp.h"
#include "base/utf8.h"
#include "support/support.h"
#include "text/suggest.h"

Test(slice, finds_a_needle_at_either_end_and_in_long_text)
{
    cr_expect_eq(slice_find(SLICE_LITERAL("held by thread"), "held"), 0);
    cr_expect_eq(slice_find(SLICE_LITERAL("held by thread"), " thread"), 7);
    cr_expect_eq(slice_find(SLICE_LITERAL("held by threa"), " thread"), SLICE_NOT_FOUND);
    cr_expect_eq(slice_find(arena_format(test_arena(), "%2000s", "tid="), "tid="), 1996);
    cr_expect_eq(slice_find(SLICE_UNKNOWN, "x"), SLICE_NOT_FOUND);
}

Test(slice, counts_a_byte_in_whole_blocks_and_in_the_rest)
{
    cr_expect_eq(slice_count_char(arena_format(test_arena(), "%1000s", "a b"), ' '), 998);
    cr_expect_eq(slice_count_char(SLICE_UNKNOWN, ' '), 0);
}

Test(slice, a_number_that_overflows_is_left_in_place)
{
    uint64_t value = 7;
    slice decimal = SLICE_LITERAL("18446744073709551616");
    slice hex = SLICE_LITERAL("10000000000000000");
    cr_expect_not(slice_take_decimal(&decimal, &value));
    cr_expect_not(slice_take_hex(&hex, &value));
    cr_expect(value == 7 && decimal.len == 20 && hex.len == 17);
}

Test(slice, lines_lose_their_ends)
{
    slice rest = SLICE_LITERAL("a\r\n\nb");
    const char *expected[] = {"a", "", "b"};
    slice line;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        cr_assert(slice_next_line(&rest, &line));
        EXPECT_TEXT(line, expected[i]);
    }
    cr_expect_not(slice_next_line(&rest, &line));
}

Test(dict, keeps_entries_in_order_while_it_grows)
{
    dict d = {0};
    for (size_t i = 0; i < 5000; i++)
        dict_put(&d, test_arena(), arena_format(test_arena(), "key%zu", i), NULL)->number = i;

    bool added = true;
    cr_expect_eq(dict_put(&d, test_arena(), SLICE_LITERAL("key4321"), &added)->number, 4321);
    cr_expect_not(added);
    cr_expect_null(dict_find(&d, SLICE_LITERAL("key5000")));
    EXPECT_TEXT(d.entries.items[17].key, "key17");
}

/* So many keys that some share a hash. */
Test(dict, finds_many_keys_at_once_as_it_finds_each)
{
    enum { COUNT = 300000 };
    dict d = {0};
    dict empty = {0};
    dict_search *searches = ARENA_ARRAY(test_arena(), dict_search, COUNT);
    dict_reserve(&d, test_arena(), 10);
    for (size_t i = 0; i < COUNT; i++) {
        searches[i] = (dict_search){&d, arena_format(test_arena(), "key%zu", i)};
        if (i % 3)
            dict_put_borrowed(&d, test_arena(), searches[i].key, NULL)->pointer = &searches[i];
    }
    searches[0] = (dict_search){NULL, searches[1].key};
    searches[3] = (dict_search){&empty, searches[1].key};

    dict_find_many(searches, COUNT);
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT; i++)
        wrong += searches[i].found != (i % 3 ? &searches[i] : NULL);
    cr_expect_eq(wrong, 0);
}

Test(arena, hands_out_zeroed_memory_after_a_reset)
{
    arena a = {0};
    memset(arena_alloc(&a, 100, 1), 0xFF, 100);
    memset(arena_alloc(&a, 3 * MIB, 1), 0xFF, 3 * MIB);
    arena_reset(&a);
    cr_expect_eq(*ARENA_NEW(&a, uint64_t), 0);
    arena_release(&a);
}

Test(error, an_overlong_message_keeps_its_way_out)
{
    thaw_error err;
    error_format(&err, ERROR_FAILED, "cannot read %3000s", "file");
    error_advise(&err, "check the path");
    cr_expect(slice_starts_with(slice_of(err.message), "cannot read "));
    cr_expect(slice_ends_with(slice_of(err.message), "file; check the path"));
}

Test(utf8, overlong_forms_surrogates_and_cut_characters_are_repaired)
{
    buffer out = {0};
    utf8_add_repaired(&out, SLICE_LITERAL("é\xC0\xAF|\xED\xA0\x80|😀\xE2\x82"));
    EXPECT_TEXT(test_keep(&out), "é��|���|😀�");
}

Test(utf8, width_counts_columns)
{
    cr_expect_eq(utf8_width(SLICE_LITERAL("\x1b[1m主线程\x1b[0m é")), 8);
    EXPECT_TEXT(utf8_head(SLICE_LITERAL("a主线"), 5), "a主");
}

static void expect_time(const char *text, const char *expected)
{
    slice rest = slice_of(text);
    timestamp_text formatted = timestamp_format(timestamp_take(&rest));
    EXPECT_TEXT(slice_of(formatted.text), expected);
}

Test(timestamp, a_zone_is_applied_and_never_invented)
{
    expect_time("2025-03-14 10:26:53.123456789+0100", "2025-03-14T09:26:53Z");
    expect_time("2025-03-14T03:56:53-05:30", "2025-03-14T09:26:53Z");
    expect_time("2025-03-14 09:26:53 UTC", "2025-03-14T09:26:53Z");
    expect_time("2025-03-14 09:26:53 -----", "2025-03-14T09:26:53");
    expect_time("2024-02-29", "2024-02-29T00:00:00");
    expect_time("2025-02-29", "");
}

Test(sha256, matches_the_standards_example)
{
    sha256_digest digest = sha256_of(SLICE_LITERAL("abc"));
    cr_expect_str_eq(digest.hex,
                     "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    cr_expect_str_eq(digest.base64, "ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=");
}

static const char *nearest_to(const char *typed)
{
    suggestion s = {slice_of(typed)};
    suggestion_offer(&s, "trace");
    suggestion_offer(&s, "triage");
    suggestion_offer(&s, "all-threads");
    return s.best ? s.best : "(none)";
}

Test(suggest, offers_only_what_is_close)
{
    cr_expect_str_eq(nearest_to("traige"), "triage");
    cr_expect_str_eq(nearest_to("threads"), "all-threads");
    cr_expect_str_eq(nearest_to("dashboard"), "(none)");
}
