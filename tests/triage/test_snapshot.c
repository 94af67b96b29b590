/* A snapshot as the database keeps it. */
#include "support/support.h"
#include "triage/snapshot.h"

static const char stored[] =
    "{\"title\":\"held by \\\"a\\\\\\\"\",\"advice\":\"\",\"holder_cause\":\"disk_io\","
    "\"severity\":\"low\",\"is_chain\":true,\"deadlock\":true,\"cycle_start\":1,\"inferred\":false,"
    "\"holder_missing\":false,\"stays_minified\":true,\"reported_at\":\"A.kt:2\",\"fix_at\":null,"
    "\"path\":\"src/A.kt\",\"line\":2,\"main_source\":{\"path\":\"src/A.kt\",\"line\":2,"
    "\"first_line\":1,\"lines\":[\"\\t\\u0000]\",\"é, null\"]},\"threads\":["
    "{\"name\":\"main\",\"state\":\"blocked\",\"wanted_lock\":\"a.B\",\"is_main\":true,\"frames\":["
    "[\"pN\",\"libc.so\",null,null,null,null],[\"aIP\",\"a.A\",\"b\",\"A.kt\",2,\"src/A.kt\"]]},"
    "{\"name\":null,\"state\":\"blocked\",\"wanted_lock\":null,\"is_main\":false,\"frames\":[]}]}";

Test(snapshot, is_written_again_as_it_was_read)
{
    triage_snapshot snapshot;
    cr_assert(snapshot_decode(&snapshot, slice_of(stored), test_arena()));
    EXPECT_TEXT(snapshot.title, "held by \"a\\\"");
    buffer again = {0};
    snapshot_encode(&again, &snapshot);
    EXPECT_TEXT(test_keep(&again), stored);
}

Test(snapshot, that_is_cut_short_or_has_a_stray_byte_is_damaged)
{
    triage_snapshot snapshot;
    for (size_t len = 0; len < strlen(stored); len++)
        cr_expect_not(snapshot_decode(&snapshot, (slice){stored, len}, test_arena()), "%zu", len);
    const char *wrong[][2] = {{"\"frames\":[]", "\"frames\":[x]"},
                              {"\"lines\":[", "\"lines\":[7,"},
                              {"\"cycle_start\":1", "\"cycle_start\":2"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_expect_not(snapshot_decode(
            &snapshot, test_replace(slice_of(stored), wrong[i][0], wrong[i][1]), test_arena()));
}
