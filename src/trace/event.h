/* event.h: one event of a recording, as each reader hands it to the analysis. Its texts are valid
 * until the next event. What the kernel calls a PID is a thread's id, and its TGID the process's.
 *
 *     if (event->type == EVENT_SWITCH)
 *         ... event->previous left CPU event->line.cpu to event->next ...
 */
#pragma once

#include "base/slice.h"

enum { TRACE_NO_ID = -1 };

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_SECOND INT64_C(1000000000)
/* Room for a clock that counts from 1970, and for the sum of two times in 63 bits. */
#define TRACE_MAX_TIME_NS UINT64_C(4000000000000000000)

/* What every event has: the columns of a line of ftrace text. */
typedef struct {
    slice task;  /* Unknown where the producer wrote a placeholder, such as <...>. */
    int32_t tid; /* TRACE_NO_ID if a binary trace does not say. */
    int32_t pid; /* TRACE_NO_ID without the TGID column. */
    int32_t cpu; /* TRACE_NO_ID for an event that did not pass through the kernel. */
    slice flags; /* Unknown without the column. */
    int64_t time_ns;
    bool is_function;
    slice event;  /* Or the function. */
    slice detail; /* Empty for a function. */
    slice caller; /* Unknown for an event. */
} trace_line;

typedef enum {
    MARKER_BEGIN,
    MARKER_END,
    MARKER_ASYNC_BEGIN,
    MARKER_ASYNC_END,
    MARKER_FLAG,
    MARKER_COUNTER,
    MARKER_MESSAGE,
} trace_marker_type;

/* What a program wrote, as with android.os.Trace. */
typedef struct {
    trace_marker_type type;
    int32_t pid; /* Or TRACE_NO_ID. */
    slice name;
    slice track; /* Unknown unless the program named one. */
    slice cookie;
    double value;
} trace_marker;

typedef enum {
    STATE_UNKNOWN,
    STATE_RUNNING,
    STATE_RUNNABLE, /* Waiting for a CPU. */
    STATE_SLEEPING,
    STATE_UNINTERRUPTIBLE,
    STATE_INTERRUPTED, /* On a CPU that is busy with an interrupt handler. */
    STATE_COUNT,
} trace_state;

typedef enum {
    CONTEXT_UNKNOWN, /* The trace has no flags. */
    CONTEXT_PROCESS,
    CONTEXT_PREEMPT_OFF, /* A held spinlock looks the same. */
    CONTEXT_SOFTIRQ,
    CONTEXT_HARDIRQ,
    CONTEXT_NMI,
} trace_context;

typedef enum {
    EVENT_OTHER, /* Only counted and listed. */
    EVENT_MARKER,
    EVENT_SWITCH,
    EVENT_WAKEUP,
    EVENT_NOT_IO, /* A task's latest uninterruptible sleep had another reason than I/O. */
    EVENT_IRQ_ENTRY,
    EVENT_IRQ_EXIT,
    EVENT_BINDER_CALL,     /* One that waits for a reply. */
    EVENT_BINDER_RECEIVED, /* A call or a reply. */
    EVENT_RENAME,
    EVENT_LOSS, /* Events are missing around this time. Not counted as an event. */
} trace_event_type;

typedef struct {
    int32_t tid;
    slice name;
} trace_task;

typedef struct {
    trace_event_type type;
    trace_line line;
    trace_context context; /* Of a marker or a wakeup. */
    trace_marker marker;
    int32_t transaction; /* Binder's number for it. A call goes to the process `next.tid`. */
    trace_task next;     /* The task that it is about, or that takes the CPU. */
    trace_task previous; /* The rest is for a switch. */
    trace_state previous_state;
    bool previous_exited;
} trace_event;

/* Where a reader sends its events, in the order of time. False stops the reading. */
typedef struct {
    void *context;
    bool (*add)(void *context, const trace_event *event);
} trace_sink;

/* What the flags column says about the code that wrote a line. */
typedef struct {
    trace_context context; /* If this is unknown, so is the rest. */
    bool irqs_known;       /* Some architectures cannot tell. */
    bool irqs_off;
    bool need_resched;
    int preempt_count;
} trace_flags;

trace_flags trace_flags_decode(slice column);
const char *trace_context_name(trace_context context); /* NULL if it is unknown. */

/* Then the line's task is only the one that was interrupted. */
static inline bool trace_context_is_interrupt(trace_context context)
{
    return context >= CONTEXT_SOFTIRQ;
}
