/* The plan for a freeze, and how the command shows it. */
#include "mark/helpers.h"

#define SHOP_FREEZE "--from-anr freeze/report.txt --mapping freeze/mapping.txt "
#define REPORT "--from-anr report.txt "
/* The bodies are on lines 4, 7 and 10. */
#define STORE                                                                                   \
    "package shop\nclass Store {\n fun a() {\n  g()\n }\n fun b() {\n  g()\n }\n fun c() {\n  " \
    "g()\n }\n}\n"

Test(from_anr, both_ends_of_the_wait_and_the_locks_taker_come_first)
{
    copy_shop();
    json_t *plan = plan_of(SHOP_FREEZE);
    EXPECT_TEXT(rows_of(plan, "symbol thread refusal"),
                "AppendOnlyFile.write pool-1-thread-1 not_allowed\n"
                "Store.save pool-1-thread-1 null\n"
                "Store.snapshot main null\n"
                "Journal.append pool-1-thread-1 null\n"
                "Store.inStock main no_function\n"
                "ItemKt.writeAll pool-1-thread-1 shared_source\n"
                "Mapper.rowsOf main null\n");
    EXPECT_JSON(plan, "omitted", "8");
    EXPECT_JSON(plan, "notes", "[]");
}

Test(from_anr, refusals_say_what_to_do_instead)
{
    copy_shop();
    slice rows = rows_of(plan_of(SHOP_FREEZE "--limit 0"), "refusal reason");
    EXPECT_CONTAINS(rows, "nearest allowed caller is Journal.append at core/data/");
    EXPECT_CONTAINS(rows, "Mark inside the lambda");
    EXPECT_CONTAINS(rows, "no suspension point");
    EXPECT_CONTAINS(rows, "one_line Its body is all on one line. Add --inline");
}

Test(from_anr, reason_gives_every_refusal_that_applies)
{
    test_write("thaw.yml", "instrumentation:\n  allowed: [app]\n");
    test_write("lib/src/commonMain/A.kt", "package shop\nfun f() = g()\n");
    write_report("shop.AKt.f(A.kt:2)");
    slice row = rows_of(plan_of(REPORT), "refusal reason");
    EXPECT_CONTAINS(row, "not_allowed It is outside");
    EXPECT_CONTAINS(row, "commonMain");
    EXPECT_CONTAINS(row, "an expression");
    EXPECT_LACKS(row, "--inline");
}

Test(from_anr, threads_at_work_come_after_the_main_thread_and_idle_ones_not_at_all)
{
    test_write("Store.kt", STORE);
    write_report(
        "java.util.HashMap.get(HashMap.java:1)\nshop.Store.c(Store.kt:10)\nshop.Store.c(Store.kt:"
        "10)\n"
        "shop.Store.b(Store.kt:7)\n\n"
        "\"worker\" prio=5 tid=2 Runnable\nshop.Store.a(Store.kt:4)\nshop.Store.b(Store.kt:7)\n\n"
        "\"idle\" prio=5 tid=3 Native\nandroid.os.MessageQueue.nativePollOnce(Native method)\n"
        "android.os.MessageQueue.next(MessageQueue.java:335)\nandroid.os.Looper.loop(Looper.java:"
        "294)\n"
        "shop.Worker.run(Worker.kt:4)");
    EXPECT_TEXT(rows_of(plan_of(REPORT), "symbol line"), "Store.c 9\nStore.b 6\nStore.a 3\n");
}

Test(from_anr, only_what_is_shown_is_applied)
{
    test_write("Store.kt", STORE);
    write_report("shop.Store.a(Store.kt:4)\nshop.Store.b(Store.kt:7)");
    plan_of(REPORT "--apply --limit 1");
    EXPECT_CONTAINS(test_read("Store.kt"), BEGIN("Store_a"));
    EXPECT_LACKS(test_read("Store.kt"), BEGIN("Store_b"));
}

Test(from_anr, second_apply_finds_the_sites_though_their_lines_have_moved)
{
    copy_shop();
    json_t *first = plan_of(SHOP_FREEZE "--limit 0 --inline --apply");
    slice tree = THAW("mark", "--check").out;
    json_t *second = plan_of(SHOP_FREEZE "--limit 0 --inline --apply");
    EXPECT_TEXT(THAW("mark", "--check").out, tree.ptr);
    EXPECT_TEXT(
        rows_of(second, "symbol marker refusal"),
        test_replace(rows_of(first, "symbol marker refusal"), " null\n", " already_marked\n").ptr);
}

Test(from_anr, report_from_the_marked_build_is_read_with_its_own_lines)
{
    test_write("Store.kt", STORE);
    write_report("shop.Store.a(Store.kt:4)");
    plan_of(REPORT "--apply");
    write_report("shop.Store.a(Store.kt:6)\nshop.Store.b(Store.kt:10)\nshop.Store.c(Store.kt:13)");
    EXPECT_TEXT(rows_of(plan_of(REPORT "--apply"), "refusal"), "already_marked\nnull\nnull\n");
    EXPECT_TEXT(rows_of(plan_of(REPORT "--apply"), "refusal"),
                "already_marked\nalready_marked\nalready_marked\n");
}

Test(from_anr, marked_twin_of_two_flavours_is_found_again)
{
    test_write("app/src/free/Store.kt", STORE);
    test_write("app/src/paid/Store.kt", "package shop\nclass Store\n");
    write_report("shop.Store.a(Store.kt:4)\nshop.Store.b(Store.kt:7)");
    plan_of(REPORT "--apply");
    EXPECT_TEXT(rows_of(plan_of(REPORT), "refusal"), "already_marked\nalready_marked\n");
}

Test(from_anr, twins_that_both_fit_ask_for_the_flavour_alone)
{
    test_write("app/src/free/Store.kt", STORE);
    test_write("app/src/paid/Store.kt", STORE);
    write_report("shop.Store.a(Store.kt:4)");
    EXPECT_TEXT(rows_of(plan_of(REPORT), "reason"),
                "2 files fit equally well; --flavor names the one that was built.\n");
}

Test(from_anr, line_in_another_function_is_refused_and_one_note_names_the_build)
{
    copy_shop();
    test_shell("for f in $(find app core feature infra -name '*.kt' -o -name '*.java'); do "
               "{ printf '\\n\\n\\n\\n\\n\\n'; cat $f; } > moved && mv moved $f; done");
    json_t *plan = plan_of(SHOP_FREEZE "--limit 0");
    EXPECT_CONTAINS(rows_of(plan, "refusal reason"),
                    "would carry one function's name and time another");
    cr_expect_eq(json_array_size(test_json_at(plan, "notes")), 1);
    EXPECT_CONTAINS(text_at(plan, "notes.0"), "not the report's build, com.example.shop 4.2 (87)");
}

Test(from_anr, lines_of_inlined_code_are_no_sign_of_another_build)
{
    test_write("Store.kt", STORE);
    write_report("shop.Store.a(Store.kt:40)\nshop.Store.b(Store.kt:41)\nshop.Store.c(Store.kt:10)");
    EXPECT_JSON(plan_of(REPORT), "notes", "[]");
}

Test(from_anr, minified_frames_without_a_mapping_get_that_note_instead)
{
    copy_shop();
    json_t *plan = plan_of("--from-anr freeze/report.txt");
    cr_expect_eq(json_array_size(test_json_at(plan, "notes")), 1);
    EXPECT_CONTAINS(text_at(plan, "notes.0"), "minified and there is no mapping");
    EXPECT_LACKS(rows_of(plan, "applicable"), "true");
}

Test(command, text_is_a_table_with_reasons_and_the_next_step)
{
    test_write("A.kt", "package shop\nfun f() {\n g()\n}\nfun g() = 1\n");
    write_report("shop.AKt.g(A.kt:5)\nshop.AKt.f(A.kt:3)");
    EXPECT_TEXT(THAW("mark", "--from-anr", "report.txt").out,
                "STATUS         SITE   WHERE\n"
                "no_block_body  AKt.g  A.kt:5\n"
                "               Its body is an expression. Add --inline to mark it.\n"
                "ready          AKt.f  A.kt:2\n"
                "               as AGENTTMP_AKt_f\n\n"
                "1 of 2 sites can be marked, and 1 more with --inline. Add --diff to see the edit, "
                "or --apply to make\nit.\n");
}

Test(command, diff_shows_the_edit_without_making_it)
{
    test_write("Store.kt", STORE);
    write_report("shop.Store.b(Store.kt:7)");
    EXPECT_TEXT(THAW("mark", "--from-anr", "report.txt", "--diff").out,
                "--- a/Store.kt\n+++ b/Store.kt\n@@ -4,7 +4,10 @@\n   g()\n  }\n  fun b() {\n"
                "+  " BEGIN("Store_b") TAG "\n+  try {" TAG "\n   g()\n+  " FINALLY TAG
                                           "\n  }\n  fun c() {\n   g()\n");
    EXPECT_TEXT(test_read("Store.kt"), STORE);
    plan_of(REPORT "--apply");
    EXPECT_CONTAINS(text_at(plan_of("--remove --diff"), "diff"), "@@ -4,10 +4,7 @@");
    EXPECT_CONTAINS(test_read("Store.kt"), TAG);
}

Test(command, bad_input_exits_1_and_flags_that_clash_exit_2)
{
    test_write("notes.txt", "no report\n");
    cr_expect_eq(THAW("mark", "--from-anr", "notes.txt").status, 1);
    cr_expect_eq(THAW("mark", "--root", "missing").status, 1);
    cr_expect_eq(THAW("mark", "--remove", "--root", "missing").status, 1);
    cr_expect_eq(THAW("mark", "--remove", "--pools").status, 2);
    cr_expect_eq(THAW("mark", "--apply", "--diff").status, 2);
    cr_expect_eq(THAW("mark", "--limit", "many").status, 2);
}

Test(from_anr, the_command_records_the_process_that_froze)
{
    test_write("Store.kt", STORE);
    write_report("shop.Store.a(Store.kt:4)");
    test_write_bytes("report.txt",
                     test_replace(test_read("report.txt"), "line: shop", "line: com.shop:sync"));
    EXPECT_CONTAINS(text_at(plan_of(REPORT "--apply"), "record_command"),
                    " --app com.shop:sync sched");
}

Test(from_anr, finds_a_moved_function_among_thousands)
{
    buffer text = {0};
    for (int i = 0; i < 2000; i++)
        buffer_format(&text, "fun f%d() {\n g()\n}\n", i);
    test_write_bytes("A.kt", test_keep(&text));
    write_report("AKt.f1999(A.kt:2)");
    EXPECT_CONTAINS(rows_of(plan_of(REPORT), "reason"), "5998");
}

#define GIT "git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false "

/* Since v1, a() has gone, b() has moved to where c() was, and c() has become a suspend function. */
static void write_history(void)
{
    test_write("old/Store.kt", STORE);
    test_shell("git init -q . && git add -A && " GIT
               "commit -qm one && git tag v1.0 && git mv old new");
    test_write("new/Store.kt",
               "package shop\nclass Store {\n val x = 1\n val y = 2\n val z = 3\n\n\n\n"
               " fun b() {\n  g()\n }\n suspend fun c() {\n  g()\n }\n}\n");
    test_shell("git add -A && " GIT "commit -qm two");
    write_report("shop.Store.b(Store.kt:7)\nshop.Store.c(Store.kt:10)\nshop.Store.a(Store.kt:4)");
}

Test(from_anr, marks_an_old_builds_function_where_it_is_today_under_the_same_checks)
{
    write_history();
    json_t *plan = plan_of(REPORT "--rev v1.0 --apply");
    EXPECT_TEXT(rows_of(plan, "symbol refusal"),
                "Store.b null\nStore.c suspend\nStore.a no_function\n");
    EXPECT_CONTAINS(text_at(plan, "notes.0"), "The report is from v1.0");
    EXPECT_CONTAINS(test_read("new/Store.kt"), " fun b() {\n  " BEGIN("Store_b"));
    write_report("shop.Store.b(Store.kt:7)");
    EXPECT_JSON(plan_of(REPORT "--app-version 1.0"), "proposals.0.refusal", "already_marked");
    cr_expect_eq(THAW("mark", "--from-anr", "report.txt", "--rev", "v9").status, 2);
    cr_expect_eq(THAW("mark", "--rev", "v1").status, 2);
}

Test(from_anr, takes_the_build_from_the_commit_that_was_kept_with_its_mapping)
{
    write_history();
    test_write("m", "# pg_map_id: mine\nshop.Store -> a:\n# "
                    "{'id':'sourceFile','fileName':'Store.kt'}\n    1:1:void b():7:7 -> a\n");
    cr_expect_eq(THAW("map", "add", "m", "--rev", "v9").status, 2);
    cr_expect_eq(THAW("map", "add", "m", "--rev", "HEAD~").status, 0);
    write_report("a.a(r8-map-id-mine:1)");
    EXPECT_JSON(test_json_line(THAW("anr", "report.txt", "--root", ".", "--format", "json").out, 0),
                "build.chosen_by", "store");
    EXPECT_TEXT(rows_of(plan_of(REPORT), "path line refusal"), "new/Store.kt 9 null\n");
}
