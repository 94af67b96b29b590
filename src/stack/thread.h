/* thread.h: one thread's stack, with its state and its locks where the input gives them. A sampled
 * stack has only `frames` and `is_main`. */
#pragma once

#include "stack/frame.h"

typedef enum {
    THREAD_UNKNOWN,
    THREAD_RUNNABLE,
    THREAD_BLOCKED,
    THREAD_WAITING,
    THREAD_TIMED_WAITING,
    THREAD_SLEEPING,
    THREAD_NATIVE,
    THREAD_SUSPENDED,
} thread_state;

typedef enum {
    LOCK_WAITING_TO_LOCK,
    LOCK_LOCKED,
    LOCK_WAITING_ON, /* Object.wait, which releases the monitor. */
    LOCK_SLEEPING_ON,
    LOCK_PARKED_FOR, /* jstack: a java.util.concurrent synchronizer. */
    LOCK_OWNED,      /* jstack: listed under "Locked ownable synchronizers". */
} lock_relation;

/* What one line of the report says of a thread and a lock. */
typedef struct {
    lock_relation relation;
    slice address; /* "0x0a1b2c3d" */
    slice class_name;
    int64_t held_by;     /* A tid, where the report names the owner. */
    int32_t frame_index; /* The frame that the line follows, where that is known. */
} anr_lock;

typedef struct {
    slice name;
    int64_t tid; /* The runtime's number, which "held by thread" means. */
    int64_t sys_tid;
    thread_state state;
    slice raw_state;
    bool is_main;
    bool is_unattached; /* Known to the kernel, but not to the runtime. */
    char kernel_state;  /* R, S, D and so on; 0 if not given. */
    slice wait_channel; /* The kernel function, from "Waiting Channels". */
    int64_t running_ns; /* schedstat, since the thread's start. */
    int64_t waiting_ns;
    frame_list frames; /* Innermost first. */
    bool cut;          /* The stack ends before the thread's first frame, or has hidden frames. */
    bool has_gap;      /* Frames are missing between those that it has, so it is `cut` too. */
    size_t gap_index;  /* Of the frame under the first such gap, as the stack was read. */
    LIST_OF(anr_lock) locks;
} anr_thread;

/* A thread of which nothing is known yet. */
anr_thread anr_thread_blank(void);
const char *thread_state_name(thread_state state);

/* A suspended thread was running until the dump or the collector stopped it. */
static inline bool anr_thread_is_running(const anr_thread *thread)
{
    return thread->state == THREAD_RUNNABLE || thread->state == THREAD_SUSPENDED;
}

/* The monitor that the thread is blocked on, or else the synchronizer it is parked for, or NULL. */
const anr_lock *anr_thread_wanted_lock(const anr_thread *thread);
/* Indexes into `locks` of what it holds now, each once: not what it released by waiting. */
index_list anr_thread_held_locks(const anr_thread *thread, arena *a);
