/* The report that people read, as text and as Markdown. */
#include "support/dump_text.h"
#include "support/support.h"

#define ANSWER(text, ...) THAW_WITH_INPUT(slice_of(text), "anr", "-", __VA_ARGS__).out
#define TEXT(text) ANSWER(text, "--format", "text")
#define MARKDOWN(text) ANSWER(text, "--format", "markdown")

/* clang-format off */
#define CONTENTION(holder_name)                                   \
    MAIN("Blocked") IN_APP WANTS("0x0a", 2) MAIN_LOOP             \
    THREAD(holder_name, 2, "Sleeping") AT("java.lang.Thread.sleep(Native method)") \
    AT("com.example.app.Store.save(Store.kt:30)") HOLDS("0x0a")
#define CLICKED                                              \
    AT("android.view.View.performClick(View.java:1)")        \
    AT("android.os.Handler.handleCallback(Handler.java:1)")  \
    AT("android.os.Handler.dispatchMessage(Handler.java:1)") MAIN_LOOP
#define CROWD                                                              \
    MAIN("Runnable") IN_APP CLICKED THREAD("looper", 2, "Native") POLLING  \
    THREAD("sync-1", 3, "Runnable") AT("com.example.app.Sync.run(Sync.kt:4)") \
    THREAD("sync-2", 4, "Runnable") AT("com.example.app.Sync.run(Sync.kt:4)") \
    THREAD("Signal Catcher", 5, "Runnable") LIBART("art::SignalCatcher::Run(void*)")
/* clang-format on */

static slice first_lines(slice text, size_t count)
{
    slice rest = text;
    slice line;

    while (count > 0 && slice_next_line(&rest, &line))
        count--;
    return slice_head(text, text.len - rest.len);
}

static slice shop_report(const char *format)
{
    test_copy_tree(test_repository_path("samples/shop"), "shop");
    cr_assert_eq(test_shell("'%s' shop", test_repository_path("samples/make-repository")).status,
                 0);
    return test_shell("cd shop && thaw anr freeze/report.txt --mapping freeze/mapping.txt --root . "
                      "--format %s",
                      format)
        .out;
}

Test(report_text, the_first_screen_is_enough_to_act_on)
{
    slice screen = first_lines(shop_report("text"), 30);

    EXPECT_CONTAINS(first_lines(screen, 1), "Lock contention: ");
    EXPECT_CONTAINS(screen, "\"main\" wants the Store lock in Store.snapshot");
    EXPECT_CONTAINS(screen, "\"pool-1-thread-1\" has it in Store.save, and is writing a file");
    EXPECT_CONTAINS(screen,
                    "infra/disk/src/main/java/com/example/shop/disk/AppendOnlyFile.java:20\n");
    EXPECT_CONTAINS(screen, "> 20 |");
    EXPECT_CONTAINS(screen, "Shorten the lock in Store.save");
    EXPECT_CONTAINS(screen,
                    "thaw mark --from-anr freeze/report.txt --mapping freeze/mapping.txt\n");
}

Test(report_text, a_minified_report_asks_for_its_mapping_and_shows_no_false_line)
{
    slice out = TEXT(MAIN("Runnable") AT("com.example.app.Home.a(SourceFile:3)") MAIN_LOOP);

    EXPECT_CONTAINS(first_lines(out, 8), "--mapping");
    EXPECT_LACKS(out, " SourceFile:3");
}

Test(report_text, platform_frames_fold_but_the_caller_of_the_app_stays)
{
    EXPECT_CONTAINS(TEXT(CROWD), "  at com.example.app.Home.show(Home.kt:7)\n"
                                 "  at android.view.View.performClick(View.java:1)\n"
                                 "  ... 4 frames of Android\n");
}

Test(report_text, folded_frames_of_the_app_are_not_called_androids)
{
    slice out = TEXT(MAIN("Native") NATIVE("/data/app/x/base.odex", "com.example.app.Game.step")
                         NATIVE("/data/app/x/base.odex", "com.example.app.Game.run")
                             AT("com.example.app.Game.step(Native method)") MAIN_LOOP);

    EXPECT_CONTAINS(out, "  ... 2 frames\n");
}

Test(report_text, a_mangled_member_is_not_shown_as_its_class_alone)
{
    static const char *const cases[][2] = {
        {"_ZN4game5Level4loadEv", "game::Level::load"},
        {"_ZN4game4nameB5cxx11Ev", "game::name"},
        {"_Z4loadi", "load"},
        {"_ZNK4game5LeveleqERKS0_", "game::Level::operator=="},
        {"_ZN4game5LevelclEv", "game::Level::operator()"},
        {"_ZNK4game5LevelcvbEv", "game::Level::operator"},
        {"_ZN4game5LevelC2Ev", "game::Level::Level"},
        {"_ZN4game5LevelD0Ev", "game::Level::~Level"},
        {"_ZN4game4PoolIiE4growEv", "game::Pool<...>"},
        {"_ZN4game5Lev", "game::..."},
        {"_Znwm", "_Znwm"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        slice text = arena_format(test_arena(),
                                  MAIN("Native") NATIVE("/data/app/x/libgame.so", "%s")
                                      AT("com.example.app.Game.step(Native method)") MAIN_LOOP,
                                  cases[i][0]);
        EXPECT_CONTAINS(TEXT(text.ptr),
                        arena_format(test_arena(), "calling %s\n", cases[i][1]).ptr);
    }
}

Test(report_text, other_threads_at_work_are_grouped_and_the_rest_counted)
{
    slice out = TEXT(CROWD);

    EXPECT_CONTAINS(out, "\"sync-1\" and 1 more: busy in Sync.run");
    EXPECT_CONTAINS(out, "1 idle and 1 at work");
    EXPECT_LACKS(out, "Signal Catcher");
}

Test(report_text, all_threads_leaves_nothing_out)
{
    slice out = ANSWER(CROWD, "--all-threads");

    EXPECT_CONTAINS(out, "\"looper\" tid=2 Native, idle\n");
    EXPECT_CONTAINS(out, "Handler.dispatchMessage");
    EXPECT_LACKS(out, "...");
}

Test(report_text, an_inferred_holder_is_shown_as_inferred)
{
    slice out = TEXT(MAIN("Blocked") IN_APP THREAD("worker", 2, "Runnable")
                         AT("com.example.app.Home.show(Home.kt:9)"));

    EXPECT_CONTAINS(out, "\"worker\" probably has it (inferred)");
}

Test(report_text, every_reading_of_an_ambiguous_frame_is_shown)
{
    test_write("mapping.txt", "com.example.app.Store -> a.a:\n"
                              "    void load() -> a\n"
                              "    void save(int) -> a\n");
    slice out =
        ANSWER(MAIN("Runnable") AT("a.a.a(SourceFile)") MAIN_LOOP, "--mapping", "mapping.txt");

    EXPECT_CONTAINS(out, "the mapping also allows Store.save");
    EXPECT_CONTAINS(out, "     or com.example.app.Store.save(");
}

Test(report_text, unread_lines_are_counted_and_listed_on_request)
{
    const char *text = MAIN("Runnable") IN_APP "  at %%% what\n" MAIN_LOOP;

    EXPECT_CONTAINS(TEXT(text), "1 line of the report could not be read");
    EXPECT_CONTAINS(ANSWER(text, "--show-unread"), "line 4: at %%% what");
}

Test(report_text, a_long_chain_and_a_deep_stack_are_cut_short)
{
    buffer text = {0};

    buffer_add_string(&text, MAIN("Blocked") IN_APP WANTS("0x02", 2));
    for (int frame = 0; frame < 500; frame++)
        buffer_format(&text, AT("com.example.app.Tree.walk(Tree.kt:%d)"), frame + 1);
    for (int tid = 2; tid <= 100; tid++)
        buffer_format(&text,
                      "\"t%d\" prio=5 tid=%d Blocked\n" IN_APP
                      "  - waiting to lock <0x%x> (a a.B) held by thread %d\n",
                      tid, tid, tid + 1, tid % 100 + 1);
    slice out = TEXT(test_keep(&text).ptr);

    EXPECT_CONTAINS(out, "95 more threads");
    EXPECT_CONTAINS(out, "... 461 more");
    cr_expect_eq(first_lines(out, 120).len, out.len);
}

Test(report_text, control_characters_never_reach_the_terminal)
{
    slice out = ANSWER(CONTENTION("a\x07z\x9b"), "--all-threads");

    EXPECT_CONTAINS(out, "Lock contention");
    EXPECT_LACKS(out, "\x07");
    EXPECT_LACKS(out, "\x9b");
}

Test(report_markdown, has_the_answer_the_source_and_the_stacks)
{
    slice out = shop_report("markdown");

    EXPECT_CONTAINS(first_lines(out, 1), "## Lock contention: ");
    EXPECT_CONTAINS(out, "`infra/disk/src/main/java/com/example/shop/disk/AppendOnlyFile.java:20`");
    EXPECT_CONTAINS(out, "\n> 20 |");
    EXPECT_CONTAINS(out, "```text\n\"pool-1-thread-1\" tid=14 Native");
}

Test(report_markdown, a_threads_name_stays_text)
{
    slice out = MARKDOWN(CONTENTION("[x](y) *z*"));

    EXPECT_LACKS(first_lines(out, 1), "[x](y)");
    EXPECT_LACKS(first_lines(out, 1), " *z*");
}

Test(report_markdown, nothing_in_a_stack_can_close_its_fence)
{
    const char *event =
        "{\"threads\": {\"values\": [{\"id\": 1, \"name\": \"a```b\", \"main\": true, "
        "\"stacktrace\": {\"frames\": [{\"module\": \"a.b.Home\", \"function\": "
        "\"show\"}]}}]}, \"exception\": {\"values\": [{\"type\": "
        "\"ApplicationNotResponding\"}]}}";

    EXPECT_CONTAINS(MARKDOWN(event), "````text\n\"a```b\"");
}
