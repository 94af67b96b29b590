/* recording.h: what a trace said, summed up. Its size follows the number of threads and names in
 * the trace, not its length. trace.h fills it.
 *
 *     LIST_FOR_EACH(const trace_stall, freeze, &r.freezes)
 *         ... freeze->span->mark.row->name ...
 */
#pragma once

#include "base/dict.h"
#include "stack/frame.h"
#include "trace/event.h"

#define TRACE_FREEZE_NS (5 * NS_PER_SECOND)
#define TRACE_LONG_SPAN_NS NS_PER_SECOND
#define TRACE_STALL_NS (16 * NS_PER_MS) /* A frame, at 60 Hz. */

/* docs/limits.md states each of these. Past one of the first three, reading stops. */
enum {
    TRACE_MAX_THREADS = 1000000,
    TRACE_MAX_ROWS = 5000000,
    TRACE_MAX_OPEN_SPANS = 1000000,
    TRACE_MAX_LONG_SPANS = 20000,
    TRACE_MAX_LINE_BYTES = 16 << 20, /* A systrace page has its viewer on a few lines. */
    TRACE_MAX_STALLS = 10,
    TRACE_MAX_PERFETTO_NAMES = 5000000,
};
#define TRACE_MAX_PERFETTO_BYTES ((uint64_t)8 * GIB)

typedef enum {
    KIND_SPAN,
    KIND_ASYNC_SPAN,
    KIND_FLAG,
    KIND_COUNTER,
    KIND_MESSAGE,
    KIND_COUNT
} trace_kind;

typedef enum { CATEGORY_THAW, CATEGORY_APP, CATEGORY_PLATFORM } trace_category;

/* A stretch of time, by state. */
typedef struct {
    int64_t ns[STATE_COUNT];
    int64_t not_io_ns; /* The part of the uninterruptible time that the kernel says was not I/O. */
} trace_split;

void trace_split_add(trace_split *sum, const trace_split *part);
trace_split trace_split_since(const trace_split *now, const trace_split *before);
trace_state trace_split_largest(const trace_split *split);

/* What a thread has been doing so far. */
typedef struct {
    trace_state state;
    int64_t since_ns;
    trace_split spent; /* Up to since_ns. */
    size_t gaps_seen;
    size_t irq_depth;
    int64_t unexplained_ns; /* Of its latest uninterruptible sleep, with no reason given yet. */
    bool sleep_is_not_io;
} trace_clock;

typedef struct {
    int32_t tid; /* Negative for the stand-in that owns the markers of one CPU's interrupts. */
    int32_t pid; /* Or TRACE_NO_ID. */
    char name[48];
    size_t name_len;
    bool named_by_scheduler;
    slice process_name;   /* On a main thread, if the recording has a process list. */
    bool has_no_window;   /* Likewise, on that of one of Chrome's child processes. */
    bool has_own_markers; /* Likewise, if any of its process's threads wrote one of thaw's. */
    bool is_shown;        /* Likewise, if any of them passes the filter. */
    bool is_app;          /* Likewise, if it is among the recording's apps. */
    bool has_markers;
    int64_t exit_ns; /* 0 unless the scheduler saw it exit. */
    int64_t last_line_ns;
    trace_clock clock;
    LIST_OF(struct open_span) open_spans;
    LIST_OF(const struct trace_long_span *) long_spans; /* In the order of their ends. */
    struct busy_stretch *stretch;                       /* Only a main thread has one. */
    dict rows;
} trace_thread;

/* What ART's name for a wait for a monitor says. A frame with no class is not known. */
typedef struct {
    frame held_at; /* Where the holder took the lock. */
    frame wanted_at;
    slice held_doubt; /* As report_doubt gives them. */
    slice wanted_doubt;
} trace_lock_sites;

/* All markers of one kind and name on one thread. */
typedef struct {
    trace_kind kind;
    trace_category category;
    slice name;
    slice raw_name;               /* Unknown unless a mapping changed the name. */
    const trace_lock_sites *lock; /* Or NULL. */
    trace_thread *thread;         /* For an async span, the one that began it. */
    size_t index;                 /* The order of first appearance. */
    int64_t count;
    slice path; /* Where the marker is in the checkout; unknown without one. */
    int64_t line;

    /* Spans. One that nests inside its own name adds to the count and the self time alone. */
    int64_t total_ns;
    int64_t self_ns;
    int64_t max_ns;
    int64_t unfinished;
    trace_split split; /* Of total_ns. */
    size_t open;

    /* Counters. */
    double min;
    double max;
    double last;
} trace_row;

/* One occurrence: a whole span, or a flag, a counter's value or a message. */
typedef struct {
    trace_row *row;
    int64_t start_ns;
    int64_t duration_ns;
    int64_t self_ns;
    size_t depth;
    bool unfinished; /* It runs to the end of the trace. */
    trace_split split;
    double value;
    slice track; /* Valid while an observer is being called. */
} trace_mark;

typedef enum { WAIT_LOCK, WAIT_BINDER, WAIT_SLEEP, WAIT_KIND_COUNT } trace_wait_kind;

/* A main thread's waits of one kind. All but the first three fields are about the longest. */
typedef struct {
    trace_wait_kind kind;
    int64_t count;
    int64_t total_ns;
    int64_t start_ns;
    int64_t duration_ns;
    bool unfinished;
    /* The lock's holder, the call's server, or the waker; NULL if the trace does not say. */
    const trace_thread *peer;
    trace_split peer_split;                  /* Of a holder's or a server's time during the wait. */
    const struct trace_long_span *peer_span; /* What it was in, or NULL. */
    const trace_row *lock_row;               /* ART's span for the wait. */
    slice holder_name;                       /* As that names it, if it does. */
    int32_t server_pid;
    bool by_interrupt; /* A timer or a device ended the sleep. */
    bool is_inferred;  /* The waker was on the CPU, but it may have been an interrupt there. */
} trace_wait;

/* A span that is long enough to be kept, to explain stalls. */
typedef struct trace_long_span {
    trace_mark mark;
    const struct trace_long_span *longest_child; /* NULL if none is long enough to matter. */
    LIST_OF(trace_wait) waits; /* Of a main thread's outermost: those that matter, most first. */
} trace_long_span;

typedef LIST_OF(const trace_long_span *) trace_long_span_list;

/* Time that a main thread spent in one span, or was busy outside any. Five seconds of the first
 * kind are a freeze. */
typedef struct {
    const trace_long_span *span; /* The main thread's outermost. */
    bool is_unmarked;            /* Then that is a stand-in, with no name. */
    int64_t duration_ns;         /* The span's, or less if the thread exited inside it. */
    bool uncertain;              /* Its true end may be among events that were lost. */
    int32_t lock_owner_tid;      /* Or TRACE_NO_ID. */
    /* Outermost spans of the threads that it waited for, then of others in a frozen process. */
    trace_long_span_list meanwhile;
} trace_stall;

typedef LIST_OF(trace_stall) trace_stall_list;

typedef struct {
    int64_t version_code; /* 0 if unknown. */
    bool was_asked_for;   /* The recording's config names it. */
} trace_package;

enum { TRACE_THREAD_CACHE = 1024 };

/* A zeroed recording is empty and ready. */
typedef struct {
    arena memory;
    const char *name;
    int64_t start_ns;
    int64_t end_ns;

    bool is_perfetto;
    bool has_spans;      /* On threads, whether or not they pass the filter. */
    bool cut_short;      /* The file ends early, or reading failed after some events. */
    bool is_damaged;     /* Some packets could not be read. */
    bool lost_its_start; /* Perfetto's buffer was full, and it overwrote the oldest packets, */
    bool lost_its_end;   /* or it took no more. */
    slice warning;       /* Where a file that gave an answer was cut; else unknown. */
    int64_t events;
    int64_t switches;
    int64_t wakeups;
    int64_t interrupts;
    int64_t samples;        /* Of callstacks, which are thaw profile's. */
    int64_t skipped_events; /* Their time or their name was not to be had. */
    int64_t stray_ends;
    int64_t lost_events;
    int64_t unread_lines;
    int64_t late_events; /* Earlier than the event before them. */
    int64_t long_spans_left_out;
    size_t gaps; /* Places where events are known to be missing. */
    int64_t first_gap_ns;
    int64_t last_gap_ns;
    int64_t overflow_ns; /* When the first CPU's buffer filled up and it fell silent, or 0. */

    dict threads;
    trace_thread *recent_threads[TRACE_THREAD_CACHE];
    LIST_OF(trace_row *) rows;
    dict packages;                /* Of trace_package, by name. */
    LIST_OF(trace_thread *) apps; /* The main threads of the processes that the user is after. */
    bool app_froze;               /* With no app, any freeze counts. */
    trace_stall_list freezes;
    trace_stall_list stalls; /* The longest others of the apps; with no app, of any process. */
    size_t stall_count;      /* With those past the limit. */
    LIST_OF(const trace_thread *) busiest; /* By time on a CPU. */
    slice_list notes;                      /* What to know before trusting the figures. */
    slice_list hints;                      /* What to try next. */
} trace_recording;

void trace_recording_release(trace_recording *r);

/* Events are missing from this time to the latest that was read. */
void trace_add_gap(trace_recording *r, int64_t since_ns);

/* Without sched_switch events no split means anything. */
static inline bool trace_has_scheduler(const trace_recording *r)
{
    return r->switches > 0;
}

const trace_thread *trace_find_thread(const trace_recording *r, int32_t tid); /* NULL if absent. */
NEVER_NULL trace_thread *trace_put_thread(trace_recording *r, int32_t tid);
void trace_thread_rename(trace_thread *thread, slice name);
slice trace_thread_name(const trace_thread *thread); /* Unknown if no line named it. */
/* From the process list, else the main thread's name: the last 15 characters of a package. */
slice trace_process_name(const trace_recording *r, int32_t pid);

static inline bool trace_thread_is_main(const trace_thread *thread)
{
    return thread->tid > 0 && thread->tid == thread->pid;
}

static inline bool trace_kind_has_duration(trace_kind kind)
{
    return kind == KIND_SPAN || kind == KIND_ASYNC_SPAN;
}

/* Its duration, or less if it never ended since its thread or process exited. */
int64_t trace_time_alive(const trace_recording *r, const trace_mark *mark);
int64_t trace_time_on_cpu(const trace_thread *thread);

const char *trace_kind_name(trace_kind kind);
const char *trace_category_name(trace_category category);

/* For sums that a damaged trace could push past 63 bits. Neither may be negative. */
static inline int64_t trace_add_capped(int64_t a, int64_t b)
{
    return a > INT64_MAX - b ? INT64_MAX : a + b;
}
