/* words.c: puts a recording's figures and freezes into words. */
#include "render/trace/words.h"

#include "base/buffer.h"
#include <inttypes.h>
#include <stdio.h>

const trace_state trace_split_order[STATE_COUNT] = {STATE_RUNNING,     STATE_RUNNABLE,
                                                    STATE_SLEEPING,    STATE_UNINTERRUPTIBLE,
                                                    STATE_INTERRUPTED, STATE_UNKNOWN};

static const struct {
    const char *key;
    const char *label;
    const char *meaning;
} states[] = {
    [STATE_RUNNING] = {"running_ms", "run", "running, so the code itself is slow"},
    [STATE_RUNNABLE] = {"runnable_ms", "wait",
                        "waiting for a CPU, so other work had the processors"},
    [STATE_SLEEPING] = {"sleeping_ms", "sleep",
                        "sleeping, as in a wait for a lock, another thread or another process"},
    [STATE_UNINTERRUPTIBLE] = {"uninterruptible_ms", "I/O",
                               "in uninterruptible I/O, which usually means a slow disk"},
    [STATE_INTERRUPTED] = {"interrupted_ms", "irq",
                           "interrupted, while its CPU ran interrupt handlers"},
    [STATE_UNKNOWN] = {"unknown_ms", "unknown"},
};

const char *trace_split_key(trace_state state)
{
    return states[state].key;
}

const char *trace_state_label(trace_state state)
{
    return states[state].label;
}

/* `decimals` is the number of places that one nanosecond takes. Every listed line has a time, so
 * this does without printf. */
static number_text exact_text(int64_t ns, size_t decimals)
{
    if (ns % 1000 == 0) {
        ns /= 1000;
        decimals -= 3;
    }
    char backwards[sizeof(number_text)];
    size_t len = 0;
    for (; ns > 0 || len <= decimals; ns /= 10) {
        if (len == decimals)
            backwards[len++] = '.';
        backwards[len++] = (char)('0' + ns % 10);
    }
    number_text number = {0};
    for (size_t i = 0; i < len; i++)
        number.text[i] = backwards[len - 1 - i];
    return number;
}

number_text trace_seconds_text(int64_t ns)
{
    return exact_text(ns, 9);
}

number_text trace_ms_text(int64_t ns)
{
    return exact_text(ns, 6);
}

number_text trace_duration_text(int64_t ns)
{
    number_text number;
    if (ns >= NS_PER_SECOND)
        snprintf(number.text, sizeof number.text, "%.2f s", (double)ns / (double)NS_PER_SECOND);
    else
        snprintf(number.text, sizeof number.text, "%.1f ms", (double)ns / (double)NS_PER_MS);
    return number;
}

number_text trace_value_text(double value)
{
    number_text number;
    snprintf(number.text, sizeof number.text, "%.16g", value);
    return number;
}

number_text trace_share_text(int64_t part, int64_t whole)
{
    number_text number = {"<1%"};
    int percent = whole > 0 ? (int)(100.0 * (double)part / (double)whole + 0.5) : 0;
    if (percent == 100 && part < whole)
        return (number_text){">99%"};
    if (percent > 0 || part == 0)
        snprintf(number.text, sizeof number.text, "%d%%", percent);
    return number;
}

static slice label_of(slice name, const char *unnamed, int32_t id, arena *a)
{
    if (!slice_is_known(name))
        return arena_format(a, "%s %d", unnamed, (int)id);
    return id < 0 ? name : arena_format(a, "%.*s (%d)", SLICE_ARGS(name), (int)id);
}

slice trace_thread_label(const trace_thread *thread, arena *a)
{
    return label_of(trace_thread_name(thread), "thread", thread->tid, a);
}

slice trace_process_label(const trace_recording *r, int32_t pid, arena *a)
{
    return label_of(trace_process_name(r, pid), "process", pid, a);
}

slice trace_place_text(const trace_row *row, arena *a)
{
    return arena_format(a, "%.*s:%" PRId64, SLICE_ARGS(row->path), row->line);
}

slice trace_stalls_opening(const trace_recording *r, bool filtered, arena *a)
{
    const char *whose = r->apps.count > 0 ? "the apps' main threads" : "the main threads";
    const char *freezes = "No main thread stayed five seconds in one span. ";
    if (r->apps.count == 1)
        whose = arena_format(a, "the main thread of %s",
                             trace_process_label(r, r->apps.items[0]->pid, a).ptr)
                    .ptr;
    if (!r->has_spans)
        freezes = "There are no spans, so a main thread that is blocked cannot be told from an "
                  "idle one. ";
    if (filtered || r->freezes.count > 0)
        freezes = "";
    if (r->stalls.count == 0 && !r->has_spans && r->apps.count == 0)
        return slice_trim_end(slice_of(freezes));
    if (r->stalls.count == 0)
        return arena_format(a, "%sNo stall of 16 ms or more shows on %s.", freezes, whose);
    return arena_format(a, "%sThe longest stalls of %s%s:", freezes, whose,
                        r->apps.count > 1 ? " (--process picks one app)" : "");
}

slice trace_stall_headline(const trace_recording *r, const trace_stall *stall, arena *a)
{
    const trace_mark *mark = &stall->span->mark;
    slice process = trace_process_label(r, mark->row->thread->pid, a);
    number_text length = trace_duration_text(stall->duration_ns);
    const char *ending = "";
    if (stall->is_unmarked)
        return arena_format(a, "The main thread of %.*s did not go idle for %s, outside any span.",
                            SLICE_ARGS(process), length.text);
    if (mark->unfinished)
        ending = stall->duration_ns < mark->duration_ns ? ", until it exited"
                                                        : ", and was still there at the end";
    return arena_format(a, "The main thread of %.*s stayed %s in %.*s%s.", SLICE_ARGS(process),
                        length.text, SLICE_ARGS(mark->row->name), ending);
}

/* The state that took most of a span, or STATE_UNKNOWN. Time after an exit does not count. */
static trace_state main_state_of(const trace_recording *r, const trace_mark *mark,
                                 int64_t duration_ns)
{
    trace_split known = mark->split;
    known.ns[STATE_UNKNOWN] -= mark->duration_ns - duration_ns;
    return trace_has_scheduler(r) ? trace_split_largest(&known) : STATE_UNKNOWN;
}

/* "98% of it sleeping, as in a wait for a lock" */
static void explain_state(buffer *out, const trace_split *split, trace_state state,
                          int64_t duration_ns)
{
    buffer_format(out, "%s of it ", trace_share_text(split->ns[state], duration_ns).text);
    if (state == STATE_UNINTERRUPTIBLE && split->not_io_ns > split->ns[state] / 2)
        buffer_add_string(out, "in uninterruptible sleep that the kernel says was mostly not I/O, "
                               "as in a wait for a driver or a lock of the kernel's");
    else
        buffer_add_string(out, states[state].meaning);
}

/* A span may be far longer than the wait, so its split counts only if the wait bears it out. */
static void explain_peer(buffer *out, const trace_recording *r, const trace_wait *wait)
{
    trace_state during =
        trace_has_scheduler(r) ? trace_split_largest(&wait->peer_split) : STATE_UNKNOWN;
    if (wait->peer_span) {
        const trace_mark *mark = &wait->peer_span->mark;
        trace_state state = main_state_of(r, mark, mark->duration_ns);
        bool fits =
            during == STATE_UNKNOWN ? mark->duration_ns / 2 <= wait->duration_ns : state == during;
        buffer_format(out, "That thread spent %s in %.*s",
                      trace_duration_text(mark->duration_ns).text, SLICE_ARGS(mark->row->name));
        if (fits && state != STATE_UNKNOWN) {
            buffer_add_string(out, ", ");
            explain_state(out, &mark->split, state, mark->duration_ns);
            during = STATE_UNKNOWN;
        }
        buffer_add_string(out, ". ");
    }
    if (during != STATE_UNKNOWN) {
        buffer_add_string(out, "During that wait, that thread spent ");
        explain_state(out, &wait->peer_split, during, wait->duration_ns);
        buffer_add_string(out, ". ");
    }
}

/* What follows "It waited 7.10 s". */
static void explain_whom(buffer *out, const trace_recording *r, const trace_wait *wait,
                         int32_t waiter_pid, arena *a)
{
    slice peer = wait->peer ? trace_thread_label(wait->peer, a) : wait->holder_name;
    if (wait->peer && wait->holder_name.len > 0) /* ART has the whole name. */
        peer = label_of(wait->holder_name, "thread", wait->peer->tid, a);
    if (wait->kind == WAIT_LOCK && peer.len > 0) {
        buffer_format(out, " for a lock that %.*s held", SLICE_ARGS(peer));
    } else if (wait->kind == WAIT_LOCK) {
        buffer_add_string(out, " for a lock whose holder the runtime did not name");
    } else if (wait->kind == WAIT_BINDER) {
        buffer_format(out, " for a binder call to %s",
                      trace_process_label(r, wait->server_pid, a).ptr);
        if (wait->peer)
            buffer_format(out, ", served by %.*s", SLICE_ARGS(peer));
        else if (wait->unfinished)
            buffer_add_string(out, ", which no thread there took up");
    } else if (wait->peer) {
        bool is_foreign = wait->peer->pid > 0 && wait->peer->pid != waiter_pid &&
                          !trace_thread_is_main(wait->peer);
        buffer_format(out, ", until %.*s", SLICE_ARGS(peer));
        if (is_foreign)
            buffer_format(out, " of %s", trace_process_label(r, wait->peer->pid, a).ptr);
        buffer_add_string(out, wait->is_inferred ? " woke it, or an interrupt on that thread's CPU"
                                                 : " woke it");
    } else {
        buffer_add_string(out, wait->by_interrupt ? ", until a timer or a device woke it"
                                                  : "; the recording does not say who woke it");
    }
    buffer_add_string(out, ". ");
}

static void explain_wait(buffer *out, const trace_recording *r, const trace_wait *wait,
                         int32_t waiter_pid, arena *a)
{
    static const char *const many[] = {
        [WAIT_LOCK] = "waits for locks", [WAIT_BINDER] = "binder calls", [WAIT_SLEEP] = "sleeps"};
    bool is_one = wait->duration_ns >= wait->total_ns / 10 * 9;
    if (!is_one)
        buffer_format(out, "%" PRId64 " %s took %s. In the longest, ", wait->count,
                      many[wait->kind], trace_duration_text(wait->total_ns).text);
    buffer_format(out, "%s %s %s", is_one ? "It" : "it",
                  wait->kind == WAIT_SLEEP ? "slept" : "waited",
                  trace_duration_text(wait->duration_ns).text);
    explain_whom(out, r, wait, waiter_pid, a);
    if (wait->peer)
        explain_peer(out, r, wait);
}

slice trace_stall_explanation(const trace_recording *r, const trace_stall *stall, arena *a)
{
    const trace_long_span *span = stall->span;
    trace_state state = main_state_of(r, &span->mark, stall->duration_ns);
    int64_t waited_ns = 0;
    buffer text = {0};
    LIST_FOR_EACH(const trace_wait, wait, &span->waits)
        waited_ns = trace_add_capped(waited_ns, wait->total_ns);
    if (state != STATE_UNKNOWN &&
        !(state == STATE_SLEEPING && waited_ns > span->mark.split.ns[state] / 2)) {
        buffer_add_string(&text, "It spent ");
        explain_state(&text, &span->mark.split, state, stall->duration_ns);
        buffer_add_string(&text, ". ");
    }
    LIST_FOR_EACH(const trace_wait, wait, &span->waits)
        explain_wait(&text, r, wait, span->mark.row->thread->pid, a);
    if (stall->uncertain)
        buffer_format(
            &text,
            "This may be no %s: events were lost here, and the span's end may be among them.",
            stall->duration_ns >= TRACE_FREEZE_NS ? "freeze" : "stall");
    slice explanation = arena_copy(a, slice_trim_end(buffer_slice(&text)));
    buffer_release(&text);
    return explanation;
}

static void add_lock_place(trace_place_list *places, const char *what, const frame *f, slice doubt,
                           arena *a)
{
    if (!slice_is_known(f->class_name))
        return;
    trace_place *place = LIST_APPEND(a, places);
    place->what = arena_format(a, "%s %.*s.%.*s", what,
                               SLICE_ARGS(f->minified ? f->class_name : frame_simple_class(f)),
                               SLICE_ARGS(f->method));
    place->doubt = doubt;
    source_link link = frame_link(f);
    place->is_located = slice_is_known(link.path);
    place->path = place->is_located          ? link.path
                  : frame_has_source_file(f) ? f->file
                                             : SLICE_UNKNOWN;
    place->line = place->is_located ? link.line : f->line;
}

trace_place_list trace_stall_lock_places(const trace_stall *stall, arena *a)
{
    trace_place_list places = {0};
    LIST_FOR_EACH(const trace_wait, wait, &stall->span->waits) {
        const trace_lock_sites *lock = wait->lock_row ? wait->lock_row->lock : NULL;
        if (lock) {
            add_lock_place(&places, "The holder took the lock in", &lock->held_at, lock->held_doubt,
                           a);
            add_lock_place(&places, "The main thread wanted it in", &lock->wanted_at,
                           lock->wanted_doubt, a);
        }
    }
    return places;
}
