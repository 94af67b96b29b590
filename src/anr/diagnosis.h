/* diagnosis.h: from a dump to its cause. The same dump always gives the same answer. */
#pragma once

#include "anr/model.h"
#include "classify/classify.h"

typedef enum { SEVERITY_LOW, SEVERITY_MEDIUM, SEVERITY_HIGH } anr_severity;

#define ANR_NO_THREAD SIZE_MAX

/* What one thread was doing. Of an idle thread only `holder` is set. */
typedef struct {
    anr_cause cause;
    slice doing;       /* Follows "was", as in "writing a file"; unknown without a stack. */
    const frame *via;  /* The app's innermost frame, or NULL. */
    const frame *site; /* The frame that answers for the work; NULL without a stack. */
    const frame *call; /* The library or platform call that the work is in, or NULL. */
    bool writes_dump;  /* It is at work only on this report. */

    /* Of a thread that waits for a lock. */
    size_t holder; /* ANR_NO_THREAD if the report neither names nor suggests one. */
    bool holder_is_inferred;
    slice lock_name;      /* Its class, without the package; may be unknown. */
    const frame *held_in; /* The holder's frame that has the lock, or NULL. */
} anr_activity;

typedef struct {
    index_list threads; /* A waiter, then each holder down to the root; each thread once. */
    bool deadlock;
    size_t cycle_start; /* In a deadlock: the place in `threads` that the last one waits for. */
    bool blocks_main;
    bool inferred;       /* The report names no holder; the stacks suggest this one. */
    bool holder_missing; /* The last thread waits for one that the report lacks. */
} anr_chain;

typedef struct {
    const char *kind; /* "verdict" for the first; then "deadlock", "convoy" and so on. */
    anr_cause cause;
    anr_cause holder_cause; /* What the root holder was doing; CAUSE_UNKNOWN without one. */
    anr_severity severity;
    size_t thread;          /* For contention the root holder; may be ANR_NO_THREAD. */
    const anr_chain *chain; /* The chain that it rests on, or NULL. */
    const frame *via;       /* The app's innermost frame on that thread, or NULL. */
    /* Where the change most likely goes, perhaps on another thread; or NULL. */
    const frame *fix_at;
    const frame *entry;  /* The app's outermost frame on that thread, or NULL. */
    const char *library; /* The SDK at fault, or NULL. */
    const frame *call;   /* The library or platform call that the work is in, or NULL. */
    size_t partner;      /* The thread that `thread` seems to wait for, with no lock to prove it. */
    slice title;
    slice advice;
    const rule *rule; /* The one that gave the advice, or NULL. */
    const char *link; /* Where to read more, or NULL. */
} anr_finding;

typedef struct {
    const char *anr_type; /* "input", "broadcast", "service" and so on; NULL without a reason. */
    slice component;
    int64_t timeout_ms;
    const char *missed; /* What was late, as in "input not handled"; NULL if that is unknown. */
    bool during_startup;
    bool *idle;               /* One for each thread. */
    anr_activity *activities; /* The same. */
    LIST_OF(anr_chain) chains;
    LIST_OF(anr_finding) findings; /* Never empty: the first is the verdict. */
    slice load_summary;            /* What the device's load means here, in a sentence or two. */
    slice_list notes;              /* What this dump cannot say. */
} anr_diagnosis;

/* Says whose code each frame is. `package` is the config's, and may be unknown. */
void anr_assign_origins(const ruleset *rules, anr_dump *dump, slice package, arena *a);
/* The frames must be retraced and have their origins. The result points into `dump`. */
anr_diagnosis anr_diagnose(const ruleset *rules, const anr_dump *dump, arena *a);

const char *anr_severity_name(anr_severity severity);
