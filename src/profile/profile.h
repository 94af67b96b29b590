/* profile.h: says where a profile's time went. Its functions are retraced, located and classified
 * as a report's frames are. Nothing is concluded that the profile's clock cannot show.
 *
 *     profile_report p;
 *     if (profile_analyse(&p, in, resolver, &(profile_options){0}, a, &err))
 *         show(p.findings.items[0].title);
 *     samples_release(&p.samples);
 */
#pragma once

#include "profile/samples.h"
#include "report/report.h"

/* How a stack's weight was spent. */
typedef enum {
    SPENT_RUNNING,
    SPENT_UNCLEAR, /* Running or blocked: the profile does not say. */
    SPENT_STALLED, /* Off the CPU, with no frame to say why. */
    SPENT_LOCK,
    SPENT_WAIT,
    SPENT_IO,
    SPENT_BINDER,
    SPENT_GC,
    SPENT_IDLE,
    SPENT_KINDS,
} profile_spent;

const char *profile_spent_name(profile_spent spent);  /* In JSON: "io". */
const char *profile_spent_label(profile_spent spent); /* "in I/O" */

typedef struct {
    const profile_function *function;
    int64_t self;
    int64_t open; /* See profile_thread. */
    bool is_idle;
    const frame *via; /* The app's innermost frame under the largest part of it, if a fifth. */
    int64_t via_weight;
} profile_leaf;

typedef struct {
    bool is_main;
    int64_t observed;             /* Its total, with the open time that can be trusted. */
    int64_t spent[SPENT_KINDS];   /* Of that. NUMBER_UNKNOWN for what the profile cannot show. */
    int64_t active;               /* Of that, all but the idle time. */
    int64_t working;              /* Of that, all but the waits for a lock, a thread or a CPU. */
    LIST_OF(profile_leaf) leaves; /* Heaviest first. */
} profile_sums;

typedef struct {
    const char *kind; /* "work", "hot_path", "idle", "lock_queue" or "lopsided_pool". */
    anr_cause cause;
    profile_spent spent;
    anr_severity severity;
    size_t thread;
    int64_t weight; /* Out of that thread's observed weight, but in a queue of all its threads. */
    slice what;     /* "writing a file in Store.save": the same in any recording of this work. */
    slice title, advice;
    const char *rule, *link;           /* Either may be NULL. */
    const frame *via, *fix_at, *entry; /* As in stack_activity. */
    const frame *call; /* The one call under `via` that has a large part of the weight, or NULL. */
    int64_t call_weight;
    index_list threads; /* Those in the queue, or in the pool. */
} profile_finding;
typedef LIST_OF(profile_finding) profile_findings;

typedef struct {
    profile_samples samples;
    report_mapping mapping;
    profile_sums *sums; /* One for each thread. */
    size_t focus;       /* The thread that the findings are about. */
    slice focus_name;   /* For a sentence: "the main thread". */
    profile_findings findings;
    profile_findings work; /* The focus's, heaviest first, with no title, severity or advice. */
} profile_report;

/* Each names one by its number, or by a pattern of its name; any may be unknown. */
typedef struct {
    slice process; /* Else the app's: by the package, or the busiest that looks like an app. */
    slice thread;  /* Else the main thread, or the busiest if that has no samples. */
    slice package; /* The config's. */
} profile_options;

/* The report borrows from the resolver. Release its samples, even after a failure. */
bool profile_analyse(profile_report *out, input *in, resolver *with, const profile_options *options,
                     arena *a, thaw_error *err);

/* "Store.save"; a C++ symbol without its arguments; or words for a function without a name. */
slice profile_short_name(const profile_function *f, arena *a);
/* "1.49 s", "120 samples" */
slice profile_amount(const profile_samples *s, int64_t weight, arena *a);
/* "time", "CPU time" or "samples" */
const char *profile_measure(const profile_samples *s);

typedef struct {
    const char *change; /* "gone", "better", "same", "worse" or "new". */
    slice what;
    const frame *via;
    int64_t before, after; /* Both in the newer profile's unit. */
} profile_change;

typedef struct {
    const profile_report *before, *after;
    profile_change active;           /* Of all that the thread did but idle. */
    LIST_OF(profile_change) changes; /* The largest difference first. */
    slice_list notes;
} profile_comparison;

/* Fails if the two clocks do not measure the same thing. */
bool profile_compare(profile_comparison *out, const profile_report *before,
                     const profile_report *after, arena *a, thaw_error *err);
