/* snapshot.h: what a resolved report shows of its bug: the verdict, the threads that matter and
 * their source. It holds nothing of the device or the moment, so many events share one. */
#pragma once

#include "base/buffer.h"
#include "report/report.h"

typedef struct {
    slice name;
    slice state;       /* As thread_state_name gives it. */
    slice wanted_lock; /* The class of the lock that it waits for; else unknown. */
    bool is_main;
    /* Innermost first. Each has its kind, names, file, line, origin, path, `inlined`, `minified`,
     * `is_native_method` and `line_is_in_place`; a native one has no pc, offset or build id. */
    frame_list frames;
} snapshot_thread;

typedef struct {
    slice title;
    slice advice;
    anr_cause holder_cause; /* CAUSE_UNKNOWN without a holder. */
    anr_severity severity;  /* It is stored, but nothing reads it back. */
    /* With a chain: a waiter, then each holder down to the root. Else the main thread, then the
     * verdict's thread if that is another. Empty if the report has no stacks. */
    LIST_OF(snapshot_thread) threads;
    bool is_chain;
    bool deadlock;
    size_t cycle_start; /* In a deadlock: the place in `threads` that the last one waits for. */
    bool inferred;
    bool holder_missing;
    bool stays_minified;
    slice reported_at; /* "Store.kt:58", on the report's word alone; may be unknown. */
    slice fix_at;      /* Likewise, where the change most likely goes. */
    /* The line to open and the source around it, as the checkout was then; may be unknown. */
    slice path;
    int32_t line;
    report_excerpt cause_source;
    report_excerpt main_source;
} triage_snapshot;

triage_snapshot snapshot_of_report(const report *r, arena *a); /* Borrows from the report. */
/* The frame that `reported_at` or `fix_at` tells of; NULL if there is none. */
frame *snapshot_frame_at(const triage_snapshot *snapshot, slice reported_at);

/* For a report that is resolved again without its mapping: before that, its threads take the frames
 * that the snapshot has for them. Without its checkout: afterwards, it takes the source lines. */
void snapshot_lend_frames(const triage_snapshot *snapshot, anr_dump *dump, arena *a);
void snapshot_lend_source(const triage_snapshot *snapshot, report *r, arena *a);

/* The JSON is part of the schema: later releases must read what this one writes. */
void snapshot_encode(buffer *out, const triage_snapshot *snapshot);
bool snapshot_decode(triage_snapshot *out, slice json, arena *a); /* False if it is damaged. */
char snapshot_origin_letter(frame_origin origin);                 /* 'a', 'l', 'p' or '?' */
frame_origin snapshot_origin_of(slice letters);                   /* By the first of them. */
