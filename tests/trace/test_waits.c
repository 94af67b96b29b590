/* test_waits.c: the app's stalls, and whom its main thread waited for. */
#include "trace/fixture.h"

/* clang-format off */
#define MAIN "com.shop-700 (700)"
#define POOL "pool-708 (700)"
#define SERVER "binder:90_1-95 (90)"
#define LEAVES(task, name, tid, time, state) \
    EVENT(task, time, "sched_switch: prev_comm=" name " prev_pid=" tid " prev_prio=120 " \
                      "prev_state=" state " ==> next_comm=swapper next_pid=0 next_prio=120")
#define MAIN_STOPS(time) LEAVES(MAIN, "com.shop", "700", time, "S")
#define MAIN_RUNS(time) \
    EVENT("<idle>-0", time, "sched_switch: prev_comm=swapper prev_pid=0 prev_prio=120 " \
                            "prev_state=R ==> next_comm=com.shop next_pid=700 next_prio=120")
#define WAKING "sched_waking: comm=com.shop pid=700 prio=120 target_cpu=000"
#define CALLS(time, id) \
    EVENT(MAIN, time, "binder_transaction: transaction=" id " dest_node=1 dest_proc=90 " \
                      "dest_thread=0 reply=0 flags=0x10 code=0x3")
#define RECEIVES(task, time, id) EVENT(task, time, "binder_transaction_received: transaction=" id)
#define CONTENTION(owner) \
    "B|700|monitor contention with owner " owner " at void d.c.a(java.util.List)(SourceFile:3) " \
    "waiters=0 blocking from void com.example.shop.MainActivity.a()(SourceFile:13)"

/* The text report, with its lines joined. */
static slice report_of(const char *text)
{
    return test_shell("thaw trace %s | tr -s ' \\n' ' '", test_write("t.txt", text)).out;
}

static json_t *summary_of(const char *text)
{
    return test_json_line(test_shell("thaw trace %s --format json | tail -1", test_write("t.txt", text)).out, 0);
}

Test(trace_stalls, with_no_freeze_the_report_opens_with_the_app_s_longest)
{
    const char *text =
        MARK("surfaceflinger-6 (6)", "0.5", "B|6|composite") MARK("surfaceflinger-6 (6)", "0.9", "E")
        MARK(MAIN, "1.0", "B|700|short") MARK(MAIN, "1.015", "E")
        MARK(MAIN, "1.1", "B|700|long") MARK(MAIN, "1.2", "E")
        MARK(MAIN, "1.3", "B|700|longest") MARK(MAIN, "1.31", "B|700|inside")
        MARK(MAIN, "1.5", "E") MARK(MAIN, "1.6", "E");

    EXPECT_CONTAINS(slice_head(report_of(text), 200), "com.shop (700) stayed 300.0 ms in longest");
    EXPECT_JSON(summary_of(text), "stalls.0.spans.1.name", "inside");
    EXPECT_JSON(summary_of(text), "stalls.1.spans.0.name", "long");
    EXPECT_JSON(summary_of(text), "stalls.2", "(absent)");
}

Test(trace_stalls, a_daemon_s_freeze_does_not_hide_them)
{
    EXPECT_CONTAINS(report_of(MARK("mediaserver-6 (6)", "0.5", "B|6|poll")
                              MARK(MAIN, "9.0", "B|700|work") MARK(MAIN, "9.1", "E")),
                    "stayed 100.0 ms in work");
}

Test(trace_stalls, time_outside_any_span_counts_until_the_thread_sleeps)
{
    const char *text = MAIN_RUNS("1.0") LEAVES(MAIN, "com.shop", "700", "2.0", "D") MAIN_RUNS("7.5")
                       MAIN_STOPS("8.0") MAIN_RUNS("20.0") MAIN_STOPS("20.001");

    cr_expect_eq(analyse(text)->freezes.count, 0);
    EXPECT_CONTAINS(report_of(text), "did not go idle for 7.00 s, outside any span. It spent 79% of it in uninterruptible I/O");
    EXPECT_JSON(summary_of(text), "stalls.1", "(absent)");
    EXPECT_JSON(summary_of(text), "busiest.0.on_cpu_ms", "1501.0");
}

Test(trace_stalls, a_suspended_phone_is_none)
{
    cr_expect_eq(analyse(MAIN_RUNS("1.0") LEAVES(MAIN, "com.shop", "700", "1.001", "D")
                         EVENT(POOL, "31.0", WAKING)
                         EVENT(POOL, "31.0", "sched_blocked_reason: pid=700 iowait=0 caller=__refrigerator")
                         MAIN_RUNS("31.0") MAIN_STOPS("31.001"))->stalls.count, 0);
}

Test(trace_waits, a_binder_call_names_its_server_and_what_that_did)
{
    slice out = report_of(
        MARK("system_server-90 (90)", "0.1", "hello") MARK(MAIN, "1.0", "B|700|work")
        CALLS("1.0", "5") MAIN_STOPS("1.0") RECEIVES(SERVER, "1.0", "5")
        MARK(SERVER, "1.0", "B|90|AIDL::getPackageInfo") MARK(SERVER, "1.4", "E")
        EVENT(SERVER, "1.4", WAKING) MAIN_RUNS("1.4") RECEIVES(MAIN, "1.4", "6") MARK(MAIN, "1.41", "E"));

    EXPECT_CONTAINS(out, "It waited 400.0 ms for a binder call to system_server (90), served by "
                         "binder:90_1 (95). That thread spent 400.0 ms in AIDL::getPackageInfo");
}

Test(trace_waits, many_short_calls_are_summed)
{
    buffer text = {0};
    buffer_add_string(&text, MARK(MAIN, "1.0", "B|700|work"));
    for (int i = 100; i < 200; i++)
        buffer_format(&text, CALLS("1.%d1", "5") RECEIVES(MAIN, "1.%d9", "6"), i, i);

    EXPECT_CONTAINS(report_of(test_keep(&text).ptr), "100 binder calls took 80.0 ms. In the longest,");
}

Test(trace_waits, a_call_that_is_never_answered_shows_even_outside_a_span)
{
    EXPECT_CONTAINS(report_of(MAIN_RUNS("1.0") CALLS("1.0", "5") MAIN_STOPS("1.0") MARK(POOL, "9.0", "end")),
                    "8.00 s for a binder call to process 90, which no thread there took up");
}

Test(trace_waits, a_call_that_failed_does_not_turn_the_idle_time_after_it_into_a_wait)
{
    const char *text = MAIN_RUNS("1.0") CALLS("1.0", "5") MAIN_STOPS("1.0") MAIN_RUNS("1.001")
                       MAIN_STOPS("1.002") MARK(POOL, "9.0", "end");
    cr_expect_eq(analyse(text)->stalls.count, 0);
}

#define SLEEP_ENDED_BY(line) \
    MARK(MAIN, "1.0", "B|700|await") MAIN_STOPS("1.0") MARK(POOL, "1.0", "B|700|load") \
    MARK(POOL, "1.3", "E") line MAIN_RUNS("1.3") MARK(MAIN, "1.3", "E")

Test(trace_waits, a_sleep_names_its_waker_but_never_a_thread_that_was_only_interrupted)
{
    EXPECT_CONTAINS(report_of(SLEEP_ENDED_BY(EVENT(POOL, "1.3", WAKING))),
                    "It slept 300.0 ms, until pool (708) woke it. That thread spent 300.0 ms in load");
    EXPECT_CONTAINS(report_of(SLEEP_ENDED_BY(POOL " [000] d.h2. 1.3: " WAKING "\n")),
                    "until a timer or a device woke it");
    EXPECT_CONTAINS(report_of(SLEEP_ENDED_BY(POOL " [000] 1.3: " WAKING "\n")),
                    "or an interrupt on that thread's CPU");
    EXPECT_CONTAINS(report_of(SLEEP_ENDED_BY(SERVER " [000] 1.3: " WAKING "\n")),
                    "does not say who woke it");
}

Test(trace_waits, a_holder_with_no_span_is_told_by_its_state)
{
    EXPECT_CONTAINS(report_of(LEAVES(POOL, "pool", "708", "0.9", "D") MARK(MAIN, "1.0", CONTENTION("pool (708)"))
                              MAIN_STOPS("1.0") MAIN_RUNS("1.5") MARK(MAIN, "1.5", "E")),
                    "pool (708) held. During that wait, that thread spent 100% of it in uninterruptible I/O");
}

Test(trace_waits, what_a_thread_did_long_before_the_wait_is_not_blamed)
{
    slice held = report_of(MARK(POOL, "1.0", "B|700|sync") LEAVES(POOL, "pool", "708", "20.0", "D")
                           MARK(MAIN, "20.0", CONTENTION("pool (708)")) MAIN_STOPS("20.0")
                           MAIN_RUNS("26.0") MARK(MAIN, "26.0", "E"));
    EXPECT_CONTAINS(held, "spent 25.00 s in sync. During that wait, that thread spent 100% of it in uninterruptible I/O");

    slice woken = report_of(MARK(POOL, "1.0", "B|700|sync") LEAVES(POOL, "pool", "708", "20.0", "D")
                            MARK(MAIN, "20.0", "B|700|await") MAIN_STOPS("20.0") EVENT(POOL, "26.0", WAKING)
                            MAIN_RUNS("26.0") MARK(MAIN, "26.0", "E"));
    EXPECT_CONTAINS(woken, "woke it. That thread spent 25.00 s in sync. ");
}

Test(trace_waits, the_runtime_s_own_number_for_a_holder_is_not_taken_for_a_tid)
{
#define OTHERS MARK("kworker-21 (21)", "0.1", "x") MARK(POOL, "0.1", "x") MARK("DefaultDispatch-709 (700)", "0.1", "x") \
               MARK("DefaultDispatch-710 (700)", "0.1", "x")
#define WORKER MARK(MAIN, "1.0", CONTENTION("DefaultDispatcher-worker-2 (21)"))
#define END MARK(MAIN, "2.0", "x")
    EXPECT_JSON(summary_of(OTHERS MARK(MAIN, "1.0", CONTENTION("pool (21)")) END), "stalls.0.lock_owner_tid", "708");
    EXPECT_JSON(summary_of(OTHERS WORKER MARK(MAIN, "1.0", "B|700|Lock contention on a monitor lock (owner tid: 710)") END),
                "stalls.0.lock_owner_tid", "710");
    EXPECT_JSON(summary_of(OTHERS WORKER END), "stalls.0.lock_owner_tid", "null");
    EXPECT_JSON(summary_of(OTHERS WORKER END), "stalls.0.waits.0.thread", "DefaultDispatcher-worker-2");
}

Test(trace_waits, folding_numbers_keeps_the_holder)
{
    slice out = THAW("trace", test_repository_path("samples/shop/freeze/trace.txt"), "--fold-numbers").out;
    EXPECT_CONTAINS(out, "a lock that pool-1-thread-1 (8441) held");
}
/* clang-format on */
