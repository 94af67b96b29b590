/* model.h: one ANR, whatever form it came in, scoped to the process that hung. All of it lives in
 * the arena that it was read into. What the input does not say is unknown: an unknown slice,
 * NUMBER_UNKNOWN, or NAN. */
#pragma once

#include "base/buffer.h"
#include "base/timestamp.h"
#include "stack/thread.h"

typedef struct {
    slice name;
    int64_t pid;
    double percent; /* Of one core. */
    int64_t major_faults;
} anr_cpu_user;

/* The device around the time of the ANR. */
typedef struct {
    bool known; /* False if the report has none of it. */
    double load_average[3];
    double cpu_total_percent;
    double iowait_percent;
    double app_cpu_percent;
    bool cpu_measured_later; /* The only CPU table covers the dump, not the freeze. */
    double memory_pressure;  /* "some avg10" of each. */
    double cpu_pressure;
    double io_pressure;
    LIST_OF(anr_cpu_user) cpu_users; /* Processes, busiest first. */
} anr_load;

typedef struct {
    size_t number; /* From 1. */
    slice text;
} anr_unread_line;

typedef struct {
    const char *source; /* The form: "art", "dropbox", "play", "crashlytics" and so on. */
    slice event_id;
    int64_t weight;      /* How many events it counts as. No form gives a count, so it is 1. */
    bool is_uncounted;   /* It stands for any number of like ANRs, and its source gives no count. */
    bool is_retraced;    /* The event says that its service has retraced it; false if unknown. */
    slice commit;        /* The hash of the commit that was built. */
    slice proguard_uuid; /* Sentry's name for the build's mapping: lower case, with dashes. */
    slice package;
    slice process;
    int64_t pid;
    slice version; /* "4.2 (87)", or as much of that as is known. */
    slice version_name;
    int64_t version_code;
    timestamp time;
    slice device;
    slice os_version;
    slice reason;
    int64_t timeout_ms; /* From a "Timeout:" line, which is the timer's real length. */
    slice activity;     /* As a header names it, apart from the reason. */
    bool frozen;        /* "Frozen: true" */
    int32_t heap_free_percent;
    anr_load load;
    LIST_OF(anr_thread) threads; /* In the report's order. */
    slice_list notes;            /* Sentences on what the report lacks, or what was inferred. */
    LIST_OF(anr_unread_line) unread_lines;
} anr_dump;

typedef LIST_OF(anr_dump) anr_dump_list;

/* A dump of which nothing is known yet. */
anr_dump anr_dump_blank(void);

const anr_thread *anr_main_thread(const anr_dump *dump); /* NULL if it has none. */
/* The same bytes for every copy of one ANR, however it was saved. Databases keep their digest, so
 * they must never change. */
void anr_add_identity(buffer *out, const anr_dump *dump);
