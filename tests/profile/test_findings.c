/* What a profile is said to show, and what its clock cannot. */
#include "profile/writers.h"

#define STORE "com.example.shop.data.Store"
#define WRITES STORE ".save java.io.FileOutputStream.write libcore.io.Linux.writeBytes"
#define PARKS                                                        \
    STORE ".snapshot java.util.concurrent.locks.ReentrantLock.lock " \
          "java.util.concurrent.locks.LockSupport.park jdk.internal.misc.Unsafe.park"
#define AWAITS_A_TASK                                         \
    WORKER "java.util.concurrent.ThreadPoolExecutor.getTask " \
           "java.util.concurrent.LinkedBlockingQueue.take jdk.internal.misc.Unsafe.park"

static slice writing_for(unsigned ms)
{
    art_stay(1, "main", LOOP WRITES, ms, 0);
    art_stay(1, "main", LOOP "com.example.shop.Cart.show", 200, 200);
    art_stay(1, "main", IDLE, 800 - ms, 0);
    return art_end(false, "");
}

Test(findings, severity_follows_the_share_and_the_checkout_gives_the_line)
{
    test_write_bytes("app.trace", writing_for(600));
    slice out = THAW("profile", "app.trace", "--root", test_repository_path("samples/shop"),
                     "--format=json")
                    .out;
    json_t *profile = test_json_line(out, 0);
    EXPECT_JSON(profile, "findings.0.cause", "disk_io");
    EXPECT_JSON(profile, "findings.0.severity", "high");
    EXPECT_JSON(profile, "findings.0.weight", "600000");
    EXPECT_JSON(profile, "findings.0.via.path",
                "core/data/src/main/kotlin/com/example/shop/data/Store.kt");
    EXPECT_JSON(profile, "findings.0.via.line", "23");
    EXPECT_CONTAINS(slice_of(test_json_text(profile, "findings.0.advice")), "background thread");
    EXPECT_JSON(profile, "findings.1.severity", "medium");
    EXPECT_JSON(profiled(writing_for(60), 0), "findings.1.severity", "low");
}

Test(findings, a_mapping_names_frames_back_and_does_not_guess_among_overloads)
{
    test_write("mapping.txt",
               "com.example.Cart -> a.a:\n    1:4:void show():10:13 -> a\n"
               "    1:2:void add(int):20:21 -> b\n    3:4:void drop(long):30:31 -> b\n");
    test_write("app.folded", "main-1/1;a.a.a 5\nmain-1/1;a.a.a;a.a.b 3\n");
    slice out = THAW("profile", "app.folded", "--mapping", "mapping.txt", "--format=json").out;
    EXPECT_JSON(test_json_line(out, 1), "name", "com.example.Cart.show");
    EXPECT_JSON(test_json_line(out, 2), "name", "com.example.Cart.add|drop");
    EXPECT_CONTAINS(THAW("profile", "app.folded").out, "Frames are minified");
}

Test(findings, a_name_that_stands_for_methods_of_two_classes_shows_both)
{
    test_write("mapping.txt", "com.example.Cart -> a.a:\n    1:2:void show():10:11 -> a\n"
                              "    3:4:void com.example.Order.show(int):30:31 -> a\n");
    test_write("app.folded", "main-1/1;a.a.a 5\n");
    EXPECT_CONTAINS(THAW("profile", "app.folded", "--mapping", "mapping.txt").out,
                    "in Cart.show|Order.show for");
}

Test(findings, measured_work_is_not_doubted_as_a_dump_s_one_sample_is)
{
    art_stay(1, "main",
             LOOP "com.example.Cart.show android.content.res.Resources.getDrawable "
                  "android.content.res.ResourcesImpl.loadDrawable "
                  "android.graphics.ImageDecoder.decodeDrawable",
             900, 900);
    art_stay(1, "main", IDLE, 100, 0);
    slice text = profiled_text(art_end(false, ""));
    EXPECT_CONTAINS(text, "decoding an image resource");
    EXPECT_LACKS(text, "many reports");
}

Test(findings, one_short_name_does_not_make_a_profile_minified)
{
    EXPECT_LACKS(profiled_text(slice_of("com.example.Cart.show;android.util.Log.d 1\n")),
                 "minified");
}

Test(findings, a_freeze_that_outlasts_the_recording_is_not_lost)
{
    art_stay(1, "main", IDLE, 100, 0);
    art_stay(1, "main", LOOP PARKS, 4900, 0);
    slice trace = art_end(false, "");
    EXPECT_JSON(profiled(trace, 0), "total", "100000");
    EXPECT_CONTAINS(
        profiled_text(trace),
        "high The main thread was waiting for a lock in Store.snapshot for 98.0% of its time");
    EXPECT_CONTAINS(profiled_text(trace), "The last 4.90 s of the main thread has no records");
}

Test(findings, code_that_stood_still_is_not_called_slow)
{
    art_stay(1, "main", LOOP STORE ".snapshot", 900, 1);
    art_stay(1, "main", IDLE, 100, 0);
    slice trace = art_end(false, "");
    EXPECT_CONTAINS(profiled_text(trace), "was off the CPU in Store.snapshot for 90.0%");
    EXPECT_JSON(profiled(trace, 0), "findings.0.cause", "unknown");
}

Test(findings, work_that_is_spread_is_named_by_what_it_runs_under)
{
    for (int i = 0; i < 25; i++)
        art_stay(1, "main",
                 arena_format(
                     test_arena(),
                     LOOP "com.example.Screen.open com.example.Feed.parse com.example.Feed.step%d",
                     i)
                     .ptr,
                 40, 40);
    art_stay(1, "main", IDLE, 0, 0);
    EXPECT_JSON(profiled(art_end(false, ""), 0), "findings.0.title",
                "The main thread was running under Feed.parse for 100.0% of its time (1.00 s)");
}

Test(findings, an_idle_main_thread_is_said_to_be)
{
    art_stay(1, "main", IDLE, 1000, 0);
    EXPECT_JSON(profiled(art_end(false, ""), 0), "findings.0.cause", "main_idle");
}

static slice queue_of(unsigned threads, const char *stack)
{
    for (unsigned tid = 1; tid <= threads; tid++) {
        const char *name = tid == 1 ? "main" : arena_format(test_arena(), "Thread-%u", tid).ptr;
        art_stay(tid, name, stack, 1000, 0);
        art_stay(tid, name, "", 0, 0);
    }
    return profiled_text(art_end(false, ""));
}

Test(findings, three_threads_make_a_queue_and_two_do_not)
{
    EXPECT_CONTAINS(queue_of(3, PARKS),
                    "3 threads, with the main thread, waited for a lock in Store.snapshot "
                    "for 100.0% of their time, 3.0 at a time on average");
    EXPECT_CONTAINS(queue_of(3, STORE ".snapshot"),
                    "stood still, probably for a monitor, in Store.snapshot");
    EXPECT_LACKS(queue_of(2, PARKS), "2 threads");
    EXPECT_LACKS(queue_of(3, WRITES), "3 threads");
}

Test(findings, a_cpu_clock_shows_no_queue)
{
    simpleperf_begin("cpu-clock", false);
    for (unsigned tid = 100; tid < 104; tid++)
        simpleperf_sample(tid, tid, PARKS, 0, 1000000);
    slice text = profiled_text(simpleperf_end());
    EXPECT_LACKS(text, "4 threads");
    EXPECT_CONTAINS(text, "The wait itself takes no CPU");
}

static slice pool_whose_others_work_for(unsigned ms)
{
    art_stay(1, "main", IDLE, 1000, 0);
    for (unsigned tid = 2; tid < 6; tid++) {
        const char *name = arena_format(test_arena(), "pool-2-thread-%u", tid - 1).ptr;
        unsigned work = tid == 3 ? 900 : ms;
        art_stay(tid, name, WORKER "com.example.shop.Photos.resize", work, work);
        art_stay(tid, name, AWAITS_A_TASK, 1000 - work, 0);
    }
    return profiled_text(art_end(false, ""));
}

Test(findings, one_thread_that_does_a_pools_work_is_named)
{
    EXPECT_CONTAINS(pool_whose_others_work_for(10),
                    "One of the 4 threads of \"pool-2-thread-*\" did 96.8% of their work "
                    "(900.0 ms) at com.example.shop.Photos.resize");
    EXPECT_LACKS(pool_whose_others_work_for(300), "One of the");
}

Test(compare, a_fix_shows_and_what_only_gained_share_does_not)
{
    test_write_bytes("before.trace", writing_for(600));
    test_write_bytes("after.trace", writing_for(0));
    json_t *fixed = test_json_line(
        THAW("profile", "after.trace", "--compare", "before.trace", "--format=json").out, 1);
    EXPECT_JSON(fixed, "change", "better");
    EXPECT_JSON(fixed, "work.0.change", "gone");
    EXPECT_JSON(fixed, "work.0.before", "600000");
    EXPECT_JSON(fixed, "work.1.change", "same");
    EXPECT_CONTAINS(THAW("profile", "before.trace", "--compare", "after.trace").out,
                    "new      0.0 ms  600.0 ms  writing");
}

Test(compare, each_side_may_have_its_own_mapping)
{
    test_write("old.txt", "com.example.Cart -> a.a:\n    void show() -> a\n");
    test_write("new.txt", "com.example.Cart -> a.b:\n    void show() -> c\n");
    test_write("old.folded", "main-1/1;a.a.a 50\n");
    test_write("new.folded", "main-1/1;a.b.c 10\n");
    slice out = THAW("profile", "new.folded", "--mapping", "new.txt", "--compare", "old.folded",
                     "--old-mapping", "old.txt", "--format=json")
                    .out;
    EXPECT_JSON(test_json_line(out, 1), "work.0.change", "better");
}

Test(profile, goes_on_without_a_mapping_that_the_config_names_and_no_build_made)
{
    test_write("thaw.yml", "project: {mapping: release/mapping.txt}\n");
    test_write("app.folded", "main-1/1;a.a.a 50\n");
    EXPECT_CONTAINS(THAW("profile", "app.folded").out, "a.a");
    test_write("release/mapping.txt", "com.example.Cart -> a.a:\n    void show() -> a\n");
    EXPECT_CONTAINS(THAW("profile", "app.folded").out, "Cart.show");
}

Test(compare, different_clocks_are_refused)
{
    test_write_bytes("wall.trace", writing_for(600));
    test_run run = THAW("profile", "wall.trace", "--compare", test_write("app.folded", "a;b 1\n"));
    cr_expect_eq(run.status, 2);
    EXPECT_CONTAINS(run.err, "do not measure the same thing");
}
