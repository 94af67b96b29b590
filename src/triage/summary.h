/* summary.h: the events of a database, counted by group, version, day and stack in one pass. Every
 * count is a sum of weights. No order depends on the order in which events were ingested.
 *
 *     if (triage_summarize(&summary, db, &filter, a, err))
 *         LIST_FOR_EACH(const triage_group, group, &summary.groups)
 *             show(group->title, group->count, triage_state_name(group->state));
 */
#pragma once

#include "anr/extract.h"
#include "base/buffer.h"
#include "triage/database.h"
#include "triage/snapshot.h"

/* A zeroed filter takes every event. */
typedef struct {
    slice package;
    slice version;       /* A name ("4.2"), a code ("87") or both ("4.2 (87)"). */
    slice other_version; /* Also taken, for a comparison with `version`. */
    slice cause;         /* As anr_cause_name gives it. */
    timestamp since;
    timestamp until; /* Exclusive. Either bound leaves out the events that have no time. */
    /* Much quicker where stacks seldom repeat: the summary's `stacks` are then only told apart by
     * leaf and caller, have nothing else, and have no `stack_counts`. */
    bool leaves_only;
} triage_filter;

typedef struct {
    slice label; /* "4.2 (87)"; unknown for the events that name no version. */
    slice name;
    int64_t code;
    int64_t count;
    slice package;     /* A version belongs to one app; unknown if nothing says which. */
    int64_t uncounted; /* Of `count`: reports that each stand for an unknown number of ANRs. */
} triage_version;

typedef LIST_OF(triage_version) triage_versions;

triage_version triage_version_of(slice package, slice name, int64_t code, arena *a);

/* Does a filter's `version` take it? */
bool triage_version_matches(const triage_version *version, slice wanted);

typedef struct {
    size_t version; /* An index into the summary's `versions`. */
    int64_t count;
    bool has_fix;          /* The group is said to be fixed in this version or an earlier one. */
    int64_t typical_event; /* For triage_load_typical. */
} triage_version_count;

typedef enum { STATE_OPEN, STATE_REGRESSED, STATE_FIXED, STATE_IGNORED } triage_state;

const char *triage_state_name(triage_state state);

/* What `thaw issue` was told. */
typedef struct {
    bool is_ignored;
    triage_versions fixes; /* One for each app. */
    slice note;
} triage_decision;

/* A group in today's checkout. It is zeroed unless a question has a root. */
typedef struct {
    slice path; /* Unknown if it was not found. */
    int32_t line;
    const char *state;                  /* As now_state_name; NULL if the line is unconfirmed. */
    slice build;                        /* The newest that showed it, for a sentence. */
    LIST_OF(history_change) changed_by; /* Since that build, oldest first. */
    slice likeliest_fix;                /* The hash of one of them. */
    bool has_changed;                   /* Also by edits that are not committed. */
    slice_list owners;
} triage_today;

/* One place where the main thread stood. */
typedef struct {
    slice site; /* "com.example.Store.get"; unknown without a stack. */
    int64_t count;
} triage_variant;

typedef struct {
    slice fingerprint;
    anr_cause cause;
    slice site; /* What the fingerprint rests on, beside the cause; may be unknown. */
    int64_t count;
    timestamp first_seen;
    timestamp last_seen;
    LIST_OF(triage_version_count) versions; /* Oldest first. */
    LIST_OF(triage_variant) variants;       /* Largest first. */
    slice_list packages;                    /* The commonest first. */
    slice_list merged;                      /* The ids that were merged into it. */
    slice_list former_ids;                  /* Of groups that are gone, and whose events it has. */
    triage_decision decision;
    triage_state state; /* No filter changes it, but for the package. */
    bool is_left_out;   /* By triage_choose_groups. */
    triage_today today;
    /* These come from the typical report: the commonest snapshot of the group's newest version, of
     * those that have a line to open if any has. */
    slice title;   /* Leads with what tells it from other groups. */
    slice verdict; /* The sentence that `thaw anr` gives. */
    slice advice;
    slice reported_at; /* This and the line to open are as in triage_snapshot. */
    slice path;
    int32_t line;
    int64_t typical_event; /* For triage_load_typical. */
} triage_group;

static inline bool triage_is_closed(const triage_group *group)
{
    return group->state == STATE_FIXED || group->state == STATE_IGNORED;
}

slice triage_short_id(slice fingerprint);
slice triage_short_name(slice name); /* "Store.get" of "a.b.Store.get". A native one stays whole. */

#define TRIAGE_NO_DAY INT32_MIN

typedef struct {
    size_t group; /* Indexes into the summary's lists. */
    size_t version;
    int32_t day; /* Since 1970-01-01; TRIAGE_NO_DAY for events that have no time. */
    int64_t count;
} triage_day_count;

typedef struct {
    size_t group;
    size_t version;
    size_t stack;
    int32_t day;
    int64_t count;
} triage_stack_count;

/* A main thread's stack, by function: lines are left out. */
typedef struct {
    slice folded;  /* Names joined by ';', outermost first. No name holds ';' or a line end. */
    slice origins; /* A letter for each name: 'a'pp, 'l'ibrary, 'p'latform or '?'. */
    slice leaf;    /* The innermost Java frame; without one, the innermost frame. */
    slice caller;  /* The app's innermost frame; else unknown. */
    int64_t count;
} triage_stack;

typedef struct {
    int64_t count;
    int64_t idle_count;     /* The main thread was idle. */
    int64_t minified_count; /* No mapping named the frames back. */
    int64_t uncounted;      /* As in triage_version. */
    bool has_checkout;      /* The groups have their `today`. */
    timestamp first_seen;
    timestamp last_seen;
    slice_list packages;                      /* Sorted. */
    triage_versions versions;                 /* Oldest first, after the unknown one. */
    LIST_OF(triage_group) groups;             /* Largest first. */
    LIST_OF(triage_day_count) day_counts;     /* By group, then version, then day. */
    LIST_OF(triage_stack) stacks;             /* Sorted by `folded`. */
    LIST_OF(triage_stack_count) stack_counts; /* By stack, group, version and day. */
} triage_summary;

/* `filter` may be NULL. The summary lives in `a`. An event without a main stack is in no stack. */
bool triage_summarize(triage_summary *out, triage_db *db, const triage_filter *filter, arena *a,
                      thaw_error *err);

/* Which groups to list. Unlike a filter it changes no share. A zeroed choice takes them all. */
typedef struct {
    unsigned states; /* A bit for each triage_state. */
    slice owner;
    slice cause;
} triage_choice;

void triage_choose_groups(triage_summary *summary, const triage_choice *choice);

typedef LIST_OF(const triage_group *) triage_groups;

/* By the start of an id that it has or had, with or without the prefix. That gives one group,
 * unless the id's events are in several now: then the largest is first. `lister` is a command to
 * suggest. */
bool triage_find_group(triage_groups *out, const triage_summary *summary, slice id, slice lister,
                       arena *a, thaw_error *err);

/* Adds the database's newest versions to an error's message. Always false. */
bool triage_advise_versions(thaw_error *err, triage_db *db, arena *a);

/* A group's typical report. Any text may be unknown. */
typedef struct {
    slice input;
    slice source;
    slice version;
    timestamp time;
    slice device;
    slice os_version;
    slice reason;
    slice commit; /* What was built. */
    triage_snapshot snapshot;
} triage_typical;

bool triage_load_typical(triage_typical *out, triage_db *db, int64_t event, arena *a,
                         thaw_error *err);
/* Appends the typical report alone; with EXTRACT_NONE, the whole input that it came from. */
bool triage_load_typical_input(buffer *out, extraction *how, triage_db *db,
                               const triage_group *group, thaw_error *err);

/* Where main threads stood, whatever the cause. */
typedef struct {
    slice leaf;
    slice caller; /* The app's frame that led there; else unknown. */
    int64_t count;
} triage_leaf;

typedef LIST_OF(triage_leaf) triage_leaf_list;

/* Largest first. The texts are the summary's. */
triage_leaf_list triage_rank_leaves(const triage_summary *summary, arena *a);
