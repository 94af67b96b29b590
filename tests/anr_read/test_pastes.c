/* Stacks as consoles lay them out and as people paste them: which is main's, and is it whole? */
#include "anr/extract.h"
#include "anr/read.h"
#include "anr_read/summary.h"
#include "stack/frame_text.h"
#include "support/dump_text.h"

static anr_dump_list read_all(const char *text)
{
    anr_dump_list dumps = {0};
    thaw_error err;
    cr_assert(anr_read_bytes(&dumps, "report", slice_of(text), test_arena(), &err), "%s",
              err.message);
    return dumps;
}

static const anr_dump *read_one(const char *text)
{
    anr_dump_list dumps = read_all(text);
    cr_assert_eq(dumps.count, 1, "%zu ANRs in %s", dumps.count, text);
    return dumps.items;
}

static const anr_thread *main_of(const char *text)
{
    const anr_thread *thread = anr_main_thread(read_one(text));
    cr_assert(thread, "no main thread in %s", text);
    return thread;
}

static slice frames_of(const anr_thread *thread)
{
    buffer out = {0};
    LIST_FOR_EACH(const frame, f, &thread->frames) {
        buffer_add_string(&out, out.len > 0 ? "; " : "");
        frame_format(&out, f);
    }
    return test_keep(&out);
}

Test(pastes, frames_in_columns_and_in_words)
{
    static const char *const cases[][2] = {
        {"Camera.java:-2 a.Camera.release\nScan.kt:14 - a.Scan.close\n",
         "a.Camera.release(Native method); a.Scan.close(Scan.kt:14)"},
        {"a.Scan.close Scan.kt:14\na.b.c SourceFile:2\n",
         "a.Scan.close(Scan.kt:14); a.b.c(SourceFile:2)"},
        {"a.Scan in close at line 14\na.Scan in stop\na.Home  show line  7\n",
         "a.Scan.close(Unknown Source:14); a.Scan.stop(Unknown Source); "
         "a.Home.show(Unknown Source:7)"},
        {"libc.so +0x5c   syscall\n<unknown>   <unknown>\nboot.oat +0x18   "
         "java.lang.Thread.sleep\n",
         "libc.so (syscall); ???; boot.oat (java.lang.Thread.sleep)"},
        {"/system/lib/libart.so:16\n[vdso]:1592 - sigreturn\n/system/lib/libc.so:8 a::b(int, c)\n",
         "libart.so (pc 0x10); [vdso] (sigreturn); libc.so (a::b(int, c))"},
        {"at a::b(int)(/system/lib/libc.so:8)\nat a.Home.show(Home.kt:7)\n",
         "libc.so (a::b(int)); a.Home.show(Home.kt:7)"},
        {"0  libc.so  0x7f005c  syscall + 28\n1  libx.so  0x7f105c  (Missing)\n",
         "libc.so (syscall+28); libx.so"},
        {"read line 12 at libc\nLooper::poll line  8 at libutils\n",
         "libc (read+12); libutils (Looper::poll+8)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_TEXT(frames_of(main_of(cases[i][0])), cases[i][1]);
}

Test(pastes, prose_about_a_class_is_no_frame)
{
    EXPECT_TEXT(frames_of(main_of("com.example.Cart hangs\nsee Cart.kt:12 please\n" MAIN("Runnable")
                                      IN_APP "com.example.Cart again\n")),
                "com.example.app.Home.show(Home.kt:7)");
}

Test(pastes, the_debuggers_dump_names_a_holder_by_its_object)
{
    const anr_dump *dump = read_one(
        "Full thread dump\n\n\"worker@20110\" prio=5 tid=0x51 nid=NA runnable\n"
        "\t blocks main@20001\n\t  at a.Store.save(Store.kt:30)\n"
        "\t  at java.lang.Thread.run(Thread.java:1012)\n\n"
        "\"main@20001\" prio=5 waiting for monitor entry\n  java.lang.Thread.State: BLOCKED\n"
        "\t waiting for worker@20110 to release lock on <0x1a2b> (a a.Store)\n" IN_APP MAIN_LOOP);
    const anr_lock *lock = anr_thread_wanted_lock(anr_main_thread(dump));
    EXPECT_TEXT(dump->threads.items[0].name, "worker");
    EXPECT_TEXT(lock->class_name, "a.Store");
    cr_expect_eq(lock->held_by, dump->threads.items[0].tid);
    cr_expect_eq(dump->unread_lines.count, 0);
}

Test(pastes, exit_info_gives_its_anrs_and_no_other_exit)
{
    anr_dump_list dumps = read_all(
        "  package: com.example.app\n    ApplicationExitInfo #0:\n"
        "      timestamp=2026-11-03 10:20:41.120 pid=7 realUid=10240\n"
        "      process=com.example.app reason=6 (ANR) subreason=0 (UNKNOWN)\n"
        "      description=bg anr: executing service com.example.app/.Sync state=empty trace=null\n"
        "    ApplicationExitInfo #1:\n      timestamp=2026-11-03 10:20:01.000 pid=6\n"
        "      process=com.example.app reason=4 (APP CRASH(EXCEPTION)) description=crash\n"
        "    ApplicationExitInfo #2:\n      timestamp=2026-11-02 08:00:00.000\n      pid=5\n"
        "      process=com.example.app:sync\n      reason=6 (ANR)\n      description=null\n");
    cr_assert_eq(dumps.count, 2);
    EXPECT_TEXT(dumps.items[0].reason, "executing service com.example.app/.Sync");
    cr_expect(dumps.items[0].time.known);
    EXPECT_TEXT(dumps.items[1].process, "com.example.app:sync");
    cr_expect_eq(dumps.items[1].pid, 5);
    cr_expect_not(slice_is_known(dumps.items[1].reason));
}

#define LOGGED(pid, tag, text) "03-02 10:00:30.100  " #pid "  " #pid " E " tag ": " text "\n"
#define ANR_IN                                              \
    LOGGED(11, "ActivityManager", "ANR in com.example.app") \
    LOGGED(11, "ActivityManager", "Reason: executing service com.example.app/.Sync")
#define THROWN(exception, frame)            \
    LOGGED(15, "System.err", exception)     \
    LOGGED(15, "System.err", "\tat " frame) \
    LOGGED(15, "System.err", "\tat android.app.ActivityThread.main(ActivityThread.java:5)")

Test(pastes, another_processs_stack_is_not_the_anrs)
{
    cr_expect_eq(
        read_one(THROWN("java.lang.Exception: x", "a.Bar.close(Bar.java:2)") ANR_IN)->threads.count,
        0);
    anr_dump_list two = read_all(THROWN("a.AnrError: stuck", "a.Bar.close(Bar.java:2)") ANR_IN);
    cr_assert_eq(two.count, 2);
    cr_expect_eq(two.items[1].threads.count, 0);
    cr_expect_eq(read_one(THROWN("a.AnrError: stuck", "com.example.app.A.b(A.java:2)") ANR_IN)
                     ->threads.count,
                 1);
}

Test(pastes, the_tail_that_a_log_starts_with_yields_to_a_whole_stack)
{
    EXPECT_CONTAINS(
        frames_of(main_of(LOGGED(15, "System.err", "\tat a.Old.tail(Old.java:1)") LOGGED(
            15, "System.err", "\tat com.android.internal.os.ZygoteInit.main(Z.java:9)")
                              THROWN("StrictMode policy violation; ~duration=900 ms: "
                                     "android.os.strictmode.DiskReadViolation",
                                     "a.Settings.load(Settings.kt:21)"))),
        "a.Settings.load");
}

static slice fatal(const char *exception)
{
    return arena_format(test_arena(), "Fatal Exception: %s\n" IN_APP MAIN_LOOP, exception);
}

Test(pastes, a_crash_is_no_freeze_for_the_words_inside_its_names)
{
    static const char *const crashes[] = {
        "java.lang.RuntimeException: no receiver for CONNECTIVITY_CHANGE",
        "java.lang.RuntimeException: INSTALL_FAILED",
        "java.lang.RuntimeException: Unable to start activity ComponentInfo{a.b/a.b.FrozenFood}",
        "java.lang.RuntimeException: Unable to create service a.Sync: cannot block main thread",
        "java.lang.RuntimeException: this number is blocked"};
    static const char *const freezes[] = {
        "java.lang.RuntimeException: main thread blocked in a.B.c",
        "java.lang.RuntimeException: Blocked for 5.2 s", "a.UIHangError", "a.UiBlockedException"};
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        EXPECT_CONTAINS(verdicts_of(fatal(crashes[i])), "it seems to be a crash");
    for (size_t i = 0; i < COUNT_OF(freezes); i++)
        cr_expect_eq(read_one(fatal(freezes[i]).ptr)->notes.count, 0, "%s", freezes[i]);
    EXPECT_CONTAINS(read_one("a.UserBlockedException: no\n" IN_APP MAIN_LOOP)->notes.items[0],
                    "If it is a crash");
}

Test(pastes, a_heading_says_which_bare_stack_is_mains)
{
    static const char *const headings[] = {
        "Main thread (blocked)", "UI thread stack:", "**The main thread**", "Main thread"};
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        slice text = arena_format(test_arena(), "%s\n%s\n\n%s",
                                  AT("a.B.c(B.java:1)") AT("a.B.d(B.java:2)"), headings[i], IN_APP);
        EXPECT_TEXT(frames_of(main_of(text.ptr)), "com.example.app.Home.show(Home.kt:7)");
    }
    EXPECT_LACKS(frames_of(main_of(IN_APP IN_APP "\nAnd the thread that has the lock:\n" AT(
                     "a.B.c(B.java:1)") AT("a.B.d(B.java:2)"))),
                 "a.B.c");
}

Test(pastes, a_native_dump_names_main_after_the_process)
{
    EXPECT_TEXT(main_of("# Crashlytics - Stack trace\n# Application: com.example.fieldwork\n\n"
                        "Worker (native):tid=8 systid=8\n" LIBC(
                            "read") "\nample.fieldwork (native):tid=7 systid=7\n" LIBC("write"))
                    ->name,
                "ample.fieldwork");
}

Test(pastes, a_stack_with_frames_missing_is_cut)
{
    static const char *const cut[] = {
        MAIN("Waiting") PARKED,
        MAIN("Waiting") PARKED AT("<private>") MAIN_LOOP,
        MAIN("Waiting") PARKED "  ...\n" MAIN_LOOP,
        MAIN("Waiting") PARKED "  at androidx.lifec",
    };
    for (size_t i = 0; i < COUNT_OF(cut); i++) {
        cr_expect(main_of(cut[i])->cut, "%s", cut[i]);
        EXPECT_LACKS(frames_of(main_of(cut[i])), "lifec");
        EXPECT_CONTAINS(read_one(cut[i])->notes.items[0], "is cut");
        buffer alone = {0};
        anr_write_text(&alone, read_one(cut[i]));
        cr_expect(main_of(test_keep(&alone).ptr)->cut, "written out alone: %s", cut[i]);
    }
    const anr_dump *whole = read_one(IDLE_MAIN "...\n" THREAD("worker", 2, "Waiting") PARKED AT(
        "a.Worker.run(Worker.java:3)") THREAD("other", 3, "Waiting") PARKED);
    cr_expect_not(whole->threads.items[0].cut);
    cr_expect_not(whole->threads.items[1].cut);
    cr_expect(whole->threads.items[2].cut);
}

Test(pastes, a_binder_call_that_calls_back_does_not_make_a_binder_thread)
{
    cr_expect(main_of(AT("a.Player$Stub.onTransact(Player.java:1)")
                          AT("android.os.Binder.execTransact(Binder.java:2)")
                              AT("android.media.MediaPlayer._reset(Native method)") IN_APP)
                  ->cut);
}

Test(pastes, words_on_threads_part_two_stacks_unless_they_are_plays_hint)
{
    static const char form[] = PARKED AT("a.Cart.pay(Cart.kt:3)") "%s\n\n" PARKED IN_APP;
    const char *prose = "And this is what the other thread was doing at that time.";
    const char *hint = "A call keeps the main thread waiting, triggering the ANR. Learn more";

    cr_expect_eq(read_one(arena_format(test_arena(), form, prose).ptr)->threads.count, 2);
    const anr_dump *hinted = read_one(arena_format(test_arena(), form, hint).ptr);
    cr_expect_eq(hinted->threads.count, 1);
    cr_expect_eq(hinted->unread_lines.count, 0);

    const char *titled = "Main thread waits\nA call is slow, triggering the ANR";
    const char *parted = "A call is slow. Learn more\n\nAnd on the other thread it is like this";
    cr_expect_eq(read_one(arena_format(test_arena(), form, titled).ptr)->threads.count, 1);
    cr_expect_eq(read_one(arena_format(test_arena(), form, parted).ptr)->threads.count, 2);
}

Test(pastes, a_process_name_ends_where_semicolons_stand_for_line_ends)
{
    EXPECT_TEXT(read_one("Cmd line: com.example.app;\n" IDLE_MAIN)->process, "com.example.app");
}
