/* The stages joined, through `thaw anr`. */
#include "support/support.h"

#define SHOP(path) test_repository_path("samples/shop/" path)
#define ANR(...) test_json_line(THAW("anr", "--format", "json", __VA_ARGS__).out, 0)

#define MAPPING                                             \
    "com.example.Store -> a.a:\n"                           \
    "# {\"id\":\"sourceFile\",\"fileName\":\"Store.kt\"}\n" \
    "    1:1:void read():20:20 -> a\n"                      \
    "    1:1:void load():10 -> a\n"                         \
    "    void left() -> b\n"                                \
    "    void right() -> b\n"                               \
    "com.example.Main -> com.example.Main:\n"               \
    "    1:50:void onCreate():7:7 -> onCreate\n"

static const char *write_report(const char *frames)
{
    return test_write("report.txt",
                      arena_format(test_arena(), "\"main\" prio=5 tid=1 Blocked\n%s", frames).ptr);
}

static void expect_note(json_t *anr, const char *part)
{
    EXPECT_CONTAINS(slice_of(test_json_text(anr, "notes")), part);
}

Test(resolve, the_shops_freeze_leads_to_the_holders_line)
{
    json_t *anr =
        ANR(SHOP("freeze/report.txt"), "--mapping", SHOP("freeze/mapping.txt"), "--root", SHOP(""));
    EXPECT_JSON(anr, "mapping.status", "applied");
    EXPECT_JSON(anr, "chains.0.threads", "[\"main\",\"pool-1-thread-1\"]");
    EXPECT_JSON(anr, "threads.0.waiting_to_lock.class", "com.example.shop.data.Store");
    EXPECT_JSON(anr, "findings.0.holder_cause", "disk_io");
    EXPECT_JSON(anr, "findings.0.via.path",
                "infra/disk/src/main/java/com/example/shop/disk/AppendOnlyFile.java");
    EXPECT_JSON(anr, "findings.0.via.line", "20");
    EXPECT_JSON(anr, "findings.0.via.status", "ok");
    EXPECT_LACKS(slice_of(test_json_text(anr, "notes")), "another build");
}

Test(resolve, inlined_and_ambiguous_frames_keep_their_raw_text)
{
    write_report("  at a.a.a(SourceFile:1)\n  at a.a.b(SourceFile)\n");
    json_t *frames =
        test_json_at(ANR("report.txt", "--mapping", test_write("m", MAPPING)), "threads.0.frames");
    EXPECT_JSON(frames, "0.method", "read");
    EXPECT_JSON(frames, "0.inlined", "true");
    EXPECT_JSON(frames, "1.method", "load");
    EXPECT_JSON(frames, "1.raw", "a.a.a(SourceFile:1)");
    EXPECT_JSON(frames, "2.method", "left");
    EXPECT_JSON(frames, "2.alternatives.0.method", "right");
}

Test(resolve, a_locks_class_is_retraced_inside_its_wrapping)
{
    write_report("  at a.a.a(SourceFile:1)\n"
                 "  - waiting to lock <0x01> (a java.lang.Class<a.a>) held by thread 9\n"
                 "  at a.a.a(SourceFile:1)\n"
                 "  - locked <0x02> (a a.a[])\n");
    json_t *anr = ANR("report.txt", "--mapping", test_write("m", MAPPING));
    EXPECT_JSON(anr, "threads.0.waiting_to_lock.class", "java.lang.Class<com.example.Store>");
    EXPECT_JSON(anr, "threads.0.holds.0.class", "com.example.Store[]");
}

Test(resolve, another_builds_mapping_is_not_applied)
{
    write_report("  at a.a.a(r8-map-id-1111111:1)\n");
    json_t *anr = ANR("report.txt", "--mapping", test_write("m", "# pg_map_id: 2222222\n" MAPPING));
    EXPECT_JSON(anr, "mapping",
                "{\"id\":\"2222222\",\"chosen_by\":\"flag\",\"status\":\"mismatch\"}");
    EXPECT_JSON(anr, "threads.0.frames.0.class", "a.a");
    expect_note(anr, "its id is 2222222, and the report's is 1111111");
}

Test(resolve, the_store_stands_in_for_a_configs_mapping_of_another_build)
{
    write_report("  at a.a.a(r8-map-id-1111111:1)\n");
    test_write("thaw.yml", "project:\n  mapping: latest.txt\n");
    test_write("latest.txt", "# pg_map_id: 2222222\n" MAPPING);
    EXPECT_JSON(ANR("report.txt"), "mapping.status", "mismatch");

    THAW("map", "add", test_write("older.txt", "# pg_map_id: 1111111\n" MAPPING));
    json_t *anr = ANR("report.txt");
    EXPECT_JSON(anr, "mapping.chosen_by", "map_id");
    EXPECT_JSON(anr, "threads.0.frames.0.method", "read");
}

Test(resolve, says_why_frames_stay_minified)
{
    write_report("  at b.a.a(SourceFile:1)\n  at b.b.a(SourceFile:1)\n  at a.a.a(SourceFile:1)\n");
    expect_note(ANR("report.txt"), "no mapping was found");
    expect_note(ANR("report.txt", "--mapping", test_write("m", MAPPING)), "(2 of 3) are unknown");
}

Test(resolve, a_report_is_not_retraced_twice)
{
    write_report("  at com.example.Store.read(Store.kt:20)\n"
                 "  at com.example.Cart.total(Cart.kt:3)\n"
                 "  at com.example.Till.show(Till.kt:4)\n"
                 "  at com.example.Main.onCreate(Main.kt:31)\n");
    json_t *anr = ANR("report.txt", "--mapping", test_write("m", MAPPING));
    EXPECT_JSON(anr, "threads.0.frames.3.line", "31");
    expect_note(anr, "original names already");
}

Test(resolve, a_number_after_a_map_id_is_never_taken_for_a_line)
{
    write_report("  at com.example.Main.onCreate(r8-map-id-1111111:3)\n");
    test_write("app/Main.kt",
               "package com.example\nclass Main {\n    fun onCreate() {\n    }\n}\n");
    cr_expect_str_neq(test_json_text(ANR("report.txt", "--root", "."), "threads.0.frames.0.status"),
                      "ok");
}

Test(resolve, a_checkout_of_another_build_is_named)
{
    write_report("  at com.example.Main.onCreate(Main.kt:5)\n");
    test_write("app/Main.kt", "package com.example\nclass Main {\n    fun onCreate() {\n    }\n    "
                              "fun onStop() {\n    }\n}\n");
    expect_note(ANR("report.txt", "--root", "."), "another build");
}

static bool version_is_unused(const char *stated, const char *given)
{
    slice text = arena_format(
        test_arena(),
        "Package: com.example %s\n\n\"main\" prio=5 tid=1 Runnable\n  at a.B.c(B.kt:1)\n", stated);
    json_t *anr = ANR(test_write_bytes("report.txt", text), "--app-version", given);
    return slice_contains(slice_of(test_json_text(anr, "notes")), "--app-version was not used");
}

Test(resolve, a_version_that_the_report_contradicts_gets_a_note)
{
    cr_expect(version_is_unused("v87", "88"));
    cr_expect(version_is_unused("v87 (4.2)", "4.2 (88)"));
    cr_expect_not(version_is_unused("v87 (4.2)", "4.2"));
    cr_expect_not(version_is_unused("v87 (4.2)", "87"));
}

Test(resolve, one_bad_file_does_not_stop_the_others)
{
    test_run run = THAW("anr", "--format", "json", "gone.txt", SHOP("freeze/mapping.txt"),
                        SHOP("freeze/report.txt"));
    cr_expect_eq(run.status, 1);
    EXPECT_CONTAINS(run.err, "gone.txt");
    EXPECT_CONTAINS(run.err, "mapping.txt");
    EXPECT_JSON(test_json_line(run.out, 0), "package", "com.example.shop");
}
