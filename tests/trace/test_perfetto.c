/* test_perfetto.c: binary Perfetto traces, written here field by field. The numbers are those of
 * Perfetto's perfetto_trace.proto. */
#include "trace/fixture.h"
#include <zlib.h>
#include <zstd.h>

static slice join(const slice *parts, size_t count)
{
    buffer out = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add(&out, parts[i]);
    return test_keep(&out);
}

#define JOIN(...) join((slice[]){__VA_ARGS__}, sizeof((slice[]){__VA_ARGS__}) / sizeof(slice))

static slice varint(uint64_t value)
{
    buffer out = {0};
    for (; value >= 0x80; value >>= 7)
        buffer_add_char(&out, (char)(value | 0x80));
    buffer_add_char(&out, (char)value);
    return test_keep(&out);
}

static slice number(uint64_t id, uint64_t value)
{
    return JOIN(varint(id << 3), varint(value));
}

static slice nested(uint64_t id, slice bytes)
{
    return JOIN(varint(id << 3 | 2), varint(bytes.len), bytes);
}

static slice text(uint64_t id, const char *value)
{
    return nested(id, slice_of(value));
}

static uint64_t ms(uint64_t count)
{
    return count * NS_PER_MS;
}

#define MESSAGE(id, ...) nested(id, JOIN(__VA_ARGS__))
#define PACKET(...) MESSAGE(1, __VA_ARGS__)
#define BUNDLE(cpu, ...) PACKET(MESSAGE(1, number(1, cpu), __VA_ARGS__), number(10, 2))
#define KERNEL(at_ms, tid, ...) MESSAGE(2, number(1, ms(at_ms)), number(2, tid), __VA_ARGS__)
#define READ(...) analyse_with(JOIN(__VA_ARGS__), (trace_options){0})

static slice print(uint64_t at_ms, uint64_t tid, const char *marker)
{
    return KERNEL(at_ms, tid, MESSAGE(3, text(2, arena_format(test_arena(), "%s\n", marker).ptr)));
}

static slice switched(uint64_t at_ms, uint64_t from, uint64_t state, uint64_t to)
{
    return KERNEL(at_ms, from, MESSAGE(4, number(2, from), number(4, state), number(6, to)));
}

static slice process(uint64_t pid, const char *name)
{
    return PACKET(MESSAGE(2, MESSAGE(1, number(1, pid), text(3, name), text(3, "--an-argument"))));
}

static slice work(void)
{
    return BUNDLE(0, print(1000, 7, "B|7|work"), print(1250, 7, "E|7"));
}

static const trace_wait *only_wait(const trace_recording *r)
{
    cr_assert(r->stalls.count == 1 && r->stalls.items[0].span->waits.count == 1);
    return r->stalls.items[0].span->waits.items;
}

/* clang-format off */

Test(trace_perfetto, events_of_several_cpus_are_merged_by_time_and_then_by_their_place_in_the_file)
{
    trace_recording *r = READ(
        BUNDLE(0, print(9000, 7, "E|7"), print(9000, 7, "B|7|next")),
        BUNDLE(1, print(1000, 7, "B|7|moved"), print(9500, 7, "E|7")));

    EXPECT_MS(row_named(r, "moved")->total_ns, 8000);
    EXPECT_MS(row_named(r, "next")->total_ns, 500);
    cr_expect_eq(r->late_events, 0);
}

Test(trace_perfetto, the_process_tree_gives_whole_names_wherever_it_stands)
{
    trace_recording *r = READ(process(7, "zygote64"), BUNDLE(0, print(1, 8, "B|1|work")),
        process(7, "com.example.shop:remote"),
        PACKET(MESSAGE(2, MESSAGE(2, number(1, 8), text(2, "pool"), number(3, 7)))));

    cr_expect_eq(row_named(r, "work")->thread->pid, 7);
    EXPECT_TEXT(trace_thread_name(row_named(r, "work")->thread), "pool");
    EXPECT_TEXT(trace_process_name(r, 7), "com.example.shop:remote");
}

Test(trace_perfetto, a_new_thread_joins_its_parent_s_process_and_a_fork_drops_its_parent_s_name)
{
    trace_recording *r = READ(process(7, "zygote64"), BUNDLE(0,
        KERNEL(1, 7, MESSAGE(236, number(1, 7), text(3, "om.example.shop"))),
        KERNEL(2, 7, MESSAGE(235, number(1, 8), text(2, "pool"), number(3, 0x10000)))));

    cr_expect_eq(trace_find_thread(r, 8)->pid, 7);
    EXPECT_TEXT(trace_process_name(r, 7), "om.example.shop");
}

/* Thread 7 runs from 10 ms, gives way to 8 at 110 ms, is woken by it at 310 and runs at 330. */
static slice compact_trace(slice waking_flags)
{
    return JOIN(process(7, "com.shop"), PACKET(MESSAGE(2, MESSAGE(2, number(1, 8), number(3, 7)))),
        BUNDLE(0, print(20, 7, "B|7|work"), print(400, 7, "E|7"), MESSAGE(4,
            text(5, "main"), text(5, "pool"),
            MESSAGE(1, varint(ms(10)), varint(ms(100)), varint(ms(220))),
            MESSAGE(2, varint(0), varint(1), varint(1)),
            MESSAGE(3, varint(7), varint(8), varint(7)),
            MESSAGE(6, varint(0), varint(1), varint(0)),
            MESSAGE(7, varint(ms(310))), MESSAGE(8, varint(7)), MESSAGE(11, varint(0)), waking_flags)));
}

Test(trace_perfetto, compact_scheduling_has_deltas_and_takes_its_threads_from_the_cpu)
{
    trace_recording *r = READ(compact_trace(MESSAGE(12, varint(1))));
    const trace_split *split = &row_named(r, "work")->split;

    EXPECT_MS(split->ns[STATE_RUNNING], 160);
    EXPECT_MS(split->ns[STATE_SLEEPING], 200);
    EXPECT_MS(split->ns[STATE_RUNNABLE], 20);
    EXPECT_TEXT(trace_thread_name(only_wait(r)->peer), "pool");
    cr_expect_not(only_wait(r)->is_inferred);
}

Test(trace_perfetto, a_waker_is_certain_only_by_the_flags)
{
    cr_expect(only_wait(READ(compact_trace(SLICE_UNKNOWN)))->is_inferred);
    const trace_wait *wait = only_wait(READ(compact_trace(MESSAGE(12, varint(0x09)))));
    cr_expect(wait->by_interrupt && !wait->peer);
}

Test(trace_perfetto, the_states_of_old_and_new_kernels_need_no_version)
{
    const struct { uint64_t bits; trace_state state; } cases[] = {
        {0, STATE_RUNNABLE}, {0x100, STATE_RUNNABLE}, {0x800, STATE_RUNNABLE}, {0x1000, STATE_RUNNABLE},
        {1, STATE_SLEEPING}, {0x80, STATE_SLEEPING}, {0x402, STATE_SLEEPING},
        {2, STATE_UNINTERRUPTIBLE}, {0x82, STATE_UNINTERRUPTIBLE}, {0x20, STATE_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trace_recording *r = READ(BUNDLE(0, print(1, 7, "B|7|work"), switched(1, 7, cases[i].bits, 0),
                                         switched(6, 0, 0, 9)));
        EXPECT_MS(row_named(r, "work")->split.ns[cases[i].state], 5);
    }
}

Test(trace_perfetto, a_binder_call_leads_to_its_server_and_a_one_way_call_to_nobody)
{
    for (uint64_t one_way = 0; one_way <= 1; one_way++) {
        trace_recording *r = READ(process(7, "com.shop"), BUNDLE(0, print(1, 7, "B|7|work"),
            KERNEL(2, 7, MESSAGE(50, number(1, 41), number(3, 90), number(7, 0x10 | one_way))),
            KERNEL(3, 95, number(5, 1), MESSAGE(51, number(1, 41))),
            KERNEL(80, 95, MESSAGE(50, number(1, 42), number(3, 7), number(5, 1))),
            KERNEL(82, 7, MESSAGE(51, number(1, 42))), print(90, 7, "E|7")));

        cr_assert_eq(r->stalls.items[0].span->waits.count, 1 - one_way);
        cr_expect(one_way || (only_wait(r)->peer->tid == 95 && only_wait(r)->server_pid == 90));
    }
}

Test(trace_perfetto, lost_events_make_a_freeze_uncertain_but_not_before_a_cpu_s_first_bundle)
{
    slice lost = number(3, 1);
    slice dropped = number(42, 1);
    cr_expect(READ(BUNDLE(0, print(1, 7, "B|7|a")), BUNDLE(0, lost, print(9000, 7, "E")))
                  ->freezes.items[0].uncertain);
    cr_expect(READ(BUNDLE(0, print(1, 7, "B|7|a")),
                   PACKET(number(10, 2), dropped, MESSAGE(1, print(9000, 7, "E"))))
                  ->freezes.items[0].uncertain);
    cr_expect_eq(READ(PACKET(number(10, 2), dropped, MESSAGE(1, lost, print(1, 7, "B|7|a"))),
                      BUNDLE(0, print(9000, 7, "E")))->gaps, 0);
}

Test(trace_perfetto, the_recorder_s_counts_say_what_was_lost)
{
    trace_recording *r = READ(PACKET(MESSAGE(34, number(1, 1), MESSAGE(2, number(3, 5)))), work(),
        PACKET(MESSAGE(34, number(1, 2), MESSAGE(2, number(3, 45)), MESSAGE(2, number(3, 2)))),
        PACKET(MESSAGE(35, MESSAGE(1, number(3, 9)))));

    cr_expect_eq(r->lost_events, 42);
    EXPECT_CONTAINS(r->notes.items[0], "the start of the recording was overwritten");
}

Test(trace_perfetto, the_app_that_the_config_names_is_the_one_whose_stalls_count)
{
    slice both = JOIN(process(7, "com.shop"), process(9, "com.other"), work(),
                      BUNDLE(1, print(1000, 9, "B|9|longer"), print(2000, 9, "E")));
    slice config = PACKET(MESSAGE(33, MESSAGE(2, MESSAGE(1, MESSAGE(100, text(3, "com.shop"))))));

    cr_expect_eq(READ(both)->stalls.count, 2);
    EXPECT_TEXT(READ(config, both)->stalls.items[0].span->mark.row->name, "work");
}

#define CLOCK(id, ...) MESSAGE(1, number(1, id), __VA_ARGS__)
#define TRACK_EVENT(time, ...) PACKET(number(10, 3), number(13, 2), number(8, time), MESSAGE(11, __VA_ARGS__))
#define BEGIN number(9, 1)
#define END number(9, 2)

static slice thread_track(void)
{
    return PACKET(MESSAGE(60, number(1, 70), MESSAGE(4, number(1, 7), number(2, 7), text(5, "ui"))));
}

static slice fresh_state(const char *first_name)
{
    return PACKET(number(10, 3), number(13, 1), MESSAGE(59, MESSAGE(11, number(11, 70))),
                  MESSAGE(12, MESSAGE(2, number(1, 1), text(2, first_name))));
}

Test(trace_perfetto, interned_names_last_until_their_sequence_is_cleared)
{
    trace_recording *r = READ(
        fresh_state("first"), TRACK_EVENT(ms(1), BEGIN, number(10, 1)), TRACK_EVENT(ms(3), END),
        fresh_state("second"), TRACK_EVENT(ms(4), BEGIN, number(10, 1)),
        PACKET(number(10, 3), number(8, ms(5)), MESSAGE(11, BEGIN, number(10, 2)),
               MESSAGE(12, MESSAGE(2, number(1, 2), text(2, "interned after its event")))),
        TRACK_EVENT(ms(6), END), TRACK_EVENT(ms(9), END), thread_track());

    EXPECT_MS(row_named(r, "first")->total_ns, 2);
    EXPECT_MS(row_named(r, "second")->self_ns, 4);
    EXPECT_TEXT(trace_thread_name(row_named(r, "interned after its event")->thread), "ui");
}

Test(trace_perfetto, events_whose_state_was_lost_are_counted_and_not_guessed_at)
{
    trace_recording *r = READ(thread_track(), TRACK_EVENT(ms(1), BEGIN, number(10, 1)),
        fresh_state("a"), TRACK_EVENT(ms(2), BEGIN, number(10, 1)),
        PACKET(number(10, 3), number(42, 1)), TRACK_EVENT(ms(3), END));

    cr_expect(r->events == 1 && r->skipped_events == 2);
}

Test(trace_perfetto, an_incremental_clock_has_a_unit_and_reaches_boot_time_through_another)
{
    trace_recording *r = READ(thread_track(),
        PACKET(MESSAGE(6, CLOCK(6, number(2, ms(5000))), CLOCK(3, number(2, ms(1000))))),
        PACKET(number(10, 3), number(13, 1), MESSAGE(59, number(58, 64), MESSAGE(11, number(11, 70))),
               MESSAGE(6, CLOCK(3, number(2, ms(2000))),
                          CLOCK(64, number(2, 17), number(3, 1), number(4, 1000)))),
        TRACK_EVENT(1000, BEGIN, text(23, "work")),
        PACKET(number(10, 3), number(8, 2000), MESSAGE(60, number(1, 5))),
        PACKET(number(10, 3), number(8, ms(6004)), number(58, 6), MESSAGE(11, number(9, 3))),
        TRACK_EVENT(4000, END));

    EXPECT_MS(r->start_ns, 6001);
    EXPECT_MS(row_named(r, "work")->total_ns, 6);
}

Test(trace_perfetto, other_tracks_have_async_spans_and_counters)
{
    trace_recording *r = READ(thread_track(), fresh_state("old"),
        PACKET(MESSAGE(60, number(1, 71), number(5, 70), text(2, "network"))),
        PACKET(MESSAGE(60, number(1, 72), text(2, "queue"), MESSAGE(8, number(5, 1)))),
        TRACK_EVENT(ms(1), BEGIN, number(11, 71), text(23, "fetch")),
        TRACK_EVENT(ms(2), number(10, 1), MESSAGE(6, number(2, 'b'), number(6, 5))),
        TRACK_EVENT(ms(3), number(9, 4), number(11, 72), number(30, 10)),
        TRACK_EVENT(ms(4), number(9, 4), number(11, 72), number(30, (uint64_t)-3)),
        TRACK_EVENT(ms(5), text(23, "whole"), MESSAGE(6, number(2, 'X'), number(3, 2000))),
        TRACK_EVENT(ms(5), text(22, "other category"), MESSAGE(6, number(2, 'e'), number(6, 5))),
        TRACK_EVENT(ms(6), text(23, "renamed"), MESSAGE(6, number(2, 'e'), number(6, 5))),
        TRACK_EVENT(ms(9), END, number(11, 71)));

    cr_expect(row_named(r, "fetch")->kind == KIND_ASYNC_SPAN && row_named(r, "old")->kind == KIND_ASYNC_SPAN);
    EXPECT_MS(row_named(r, "fetch")->total_ns, 8);
    EXPECT_MS(row_named(r, "old")->total_ns, 4);
    EXPECT_MS(row_named(r, "whole")->total_ns, 2);
    cr_expect_eq(row_named(r, "queue")->last, 7);
}

Test(trace_perfetto, a_child_process_of_chrome_is_not_frozen_in_its_one_message)
{
    for (uint64_t type = 1; type <= 2; type++) {
        slice owner = MESSAGE(3, number(1, 7));
        trace_recording *r = READ(thread_track(), fresh_state("Looper.dispatch"),
            PACKET(MESSAGE(60, number(1, 1), owner, MESSAGE(6, number(1, type)))),
            PACKET(MESSAGE(60, number(1, 1), owner)),
            TRACK_EVENT(ms(1), BEGIN, number(10, 1)), TRACK_EVENT(ms(20000), number(9, 3)));

        cr_expect_eq(r->freezes.count, type == 1);
    }
}

/* clang-format on */

static slice deflated(slice packets, int level)
{
    uLongf size = compressBound(packets.len);
    char *bytes = ARENA_ARRAY(test_arena(), char, size);
    cr_assert_eq(compress2((Bytef *)bytes, &size, (const Bytef *)packets.ptr, packets.len, level),
                 0);
    return PACKET(nested(50, (slice){bytes, size}));
}

Test(trace_perfetto, compressed_packets_are_unpacked)
{
    char packed[256];
    size_t size = ZSTD_compress(packed, sizeof packed, work().ptr, work().len, 1);
    slice forms[] = {deflated(work(), 6), PACKET(nested(133, (slice){packed, size})),
                     test_gzip(work())};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        EXPECT_MS(row_named(READ(forms[i]), "work")->total_ns, 250);
}

Test(trace_perfetto, padded_lengths_and_unknown_fields_of_each_wire_type_are_passed_over)
{
    slice padded = SLICE_LITERAL("\n\x82\x80\x80\x00\x50\x01");
    slice unknown = SLICE_LITERAL("\xf9\x07"
                                  "8 bytes."
                                  "\xfd\x07"
                                  "four");
    trace_recording *r = READ(padded, PACKET(unknown, text(999, "new")), work());
    cr_expect(r->events == 2 && r->notes.count == 1);
}

Test(trace_perfetto, a_file_that_is_cut_anywhere_gives_the_packets_before_the_cut)
{
    slice later = BUNDLE(0, print(2000, 7, "B|7|later"), print(9000, 7, "E|7"));
    slice plain = JOIN(work(), later);
    slice stored = deflated(plain, 0);
    for (size_t missing = 1; missing < later.len; missing++) {
        enum { CHECKSUM_BYTES = 4 };
        slice cuts[] = {slice_head(plain, plain.len - missing),
                        slice_head(stored, stored.len - CHECKSUM_BYTES - missing)};
        for (size_t i = 0; i < COUNT_OF(cuts); i++) {
            trace_recording *r = READ(cuts[i]);
            cr_expect(r->events == 2 && r->cut_short);
        }
    }
}

Test(trace_perfetto, a_cut_file_gets_a_warning_and_a_damaged_one_status_1)
{
    test_run cut = THAW("trace", test_write_bytes("cut", JOIN(work(), slice_head(work(), 9))));
    test_run torn = THAW("trace", test_write_bytes("torn", JOIN(process(7, "com.shop"), work(),
                                                                slice_of("not a packet at all"))));
    test_run spoilt =
        THAW("trace", test_write_bytes("spoilt", JOIN(PACKET(number(10, 1)),
                                                      PACKET(text(50, "no zlib")), work())));

    cr_expect(cut.status == 0 && torn.status == 1 && spoilt.status == 1);
    EXPECT_CONTAINS(cut.err, "cut is cut short");
    EXPECT_CONTAINS(torn.err, "torn cannot be read past byte");
    EXPECT_CONTAINS(spoilt.err, "spoilt has 1 damaged packet");
    EXPECT_CONTAINS(torn.out, "250.0 ms in work");
    EXPECT_CONTAINS(spoilt.out, "250.0 ms in work");
}

Test(trace_perfetto, one_with_nothing_to_sum_says_what_it_has)
{
    EXPECT_CONTAINS(refusal_of(PACKET(MESSAGE(66, number(2, 7)))), "thaw profile");
    EXPECT_CONTAINS(refusal_of(PACKET(MESSAGE(56, number(1, 7)))), "thaw heap");
    EXPECT_CONTAINS(refusal_of(process(7, "com.shop")), "linux.ftrace");
    EXPECT_CONTAINS(refusal_of(slice_head(work(), 20)), "cut short");
    EXPECT_CONTAINS(refusal_of(test_replace(work(), "\n", "\r\n")), "adb pull");
}

Test(trace_perfetto, events_are_listed_as_those_of_text_are)
{
    test_write_bytes("t", JOIN(process(7, "com.shop"), work(),
                               BUNDLE(1, switched(1100, 7, 2, 9), KERNEL(1200, 0, text(700, "")))));
    slice out = THAW("trace", "t", "--events", "--format", "json").out;

    EXPECT_JSON(test_json_line(out, 0), "detail", "B|7|work");
    EXPECT_JSON(test_json_line(out, 1), "detail", "prev_state=D ==> next_comm= next_pid=9");
    EXPECT_JSON(test_json_line(out, 2), "event", "ftrace_event_700");
}

#define SUMS "thaw trace %s/trace.%s --format csv | cut -d, -f1-5,7- | sort"

Test(trace_perfetto, the_sample_has_the_same_sums_as_its_text)
{
    const char *folder = test_repository_path("samples/shop/freeze");
    test_run binary = test_shell(SUMS, folder, "pftrace");

    EXPECT_CONTAINS(binary.out, "AGENTTMP_Store_save");
    EXPECT_TEXT(binary.out, test_shell(SUMS, folder, "txt").out.ptr);
}
