/* words.h: the numbers and sentences that a recording's renderers share. */
#pragma once

#include "trace/recording.h"

typedef struct {
    char text[32];
} number_text;

/* Exact, however large: 100.250000 and 16.667. Finer digits follow where there are any. */
number_text trace_seconds_text(int64_t ns);
number_text trace_ms_text(int64_t ns);
number_text trace_duration_text(int64_t ns); /* 6.70 s, 16.7 ms */
number_text trace_value_text(double value);
number_text trace_share_text(int64_t part, int64_t whole); /* 97%, <1% */

const char *trace_state_label(trace_state state); /* One word, as in the tables' headings. */
slice trace_thread_label(const trace_thread *thread, arena *a); /* RenderThread (8430) */
slice trace_process_label(const trace_recording *r, int32_t pid, arena *a);
slice trace_place_text(const trace_row *row, arena *a); /* Store.kt:27, with its folders. */

/* What stands before the stalls of a recording in which the app did not freeze. */
slice trace_stalls_opening(const trace_recording *r, bool filtered, arena *a);
slice trace_stall_headline(const trace_recording *r, const trace_stall *stall, arena *a);
/* What the scheduler and the runtime say about it. Empty if they say nothing. */
slice trace_stall_explanation(const trace_recording *r, const trace_stall *stall, arena *a);

/* A line of the app's that has to do with a stall. */
typedef struct {
    slice what;
    slice path; /* With its folders if the checkout has it; else the file's name, or unknown. */
    int64_t line;
    bool is_located;
    slice doubt; /* Unknown if the place is sure. */
} trace_place;
typedef LIST_OF(trace_place) trace_place_list;

/* Where a lock was wanted and where it was taken. */
trace_place_list trace_stall_lock_places(const trace_stall *stall, arena *a);

/* The order in which a split is shown. */
extern const trace_state trace_split_order[STATE_COUNT];
/* "running_ms" and so on. */
const char *trace_split_key(trace_state state);
