/* history.h: which commit a report's app was built from, and where its lines are today. It reads
 * the repository through git's plumbing, and never changes it or makes it fetch. A history belongs
 * to one thread at a time, works each answer out once, and owns it until it is closed.
 *
 *     history_build build = history_find_build(h, &clues, &stacks, &notes, a);
 *     if (slice_is_known(build.commit)) {
 *         history_follow(h, build.commit, f);
 *         const history_changes *fixes = history_changes_of(h, build.commit, f);
 *     } */
#pragma once

#include "locate/locate.h"

typedef struct history history;

/* `today` is the working tree, and must outlive the history. NULL without git or a repository. */
history *history_open(checkout *today);
void history_close(history *h); /* Accepts NULL. */

/* The full hash of the commit that a user's words name. Failure is an ERROR_USAGE. */
bool history_resolve(slice *commit, history *h, const char *rev, thaw_error *err);

/* What is known of a build, in the order in which it is trusted. Each may be unknown. */
typedef struct {
    slice named_commit; /* From history_resolve. It alone is taken even if the frames do not fit. */
    slice reported_commit;
    slice stored_commit; /* Kept with the mapping. */
    slice version_name;
    int64_t version_code;
} history_clues;

typedef struct {
    slice commit;          /* The full hash; unknown if no build was chosen. */
    slice tag;             /* May be unknown. */
    slice name;            /* For a sentence: the tag, else the version, else a short hash. */
    const char *chosen_by; /* "flag", "report", "store", "version" or "fit". */
    slice how;             /* For a person: "the tag of version 4.2", or why there is no build. */
    bool is_doubtful;      /* The frames speak against it, or say too little for an inferred one. */
    bool lacks_source;     /* The clone lacks the build's, or what it would take to find one. */
    slice_list candidates; /* Without a commit: the builds that fit, and read differently. */
    slice oldest_alike;    /* The name of the oldest build that fits as well; else unknown. */
} history_build;

typedef struct {
    const frame_list *frames;
    bool is_blocked; /* Its innermost frame waits to enter a monitor. */
} history_stack;
typedef LIST_OF(history_stack) history_stacks;

/* The stacks are retraced; a frame with ORIGIN_PLATFORM is not looked for. `notes` gains a sentence
 * for each clue that led nowhere. Both results live in `a`. */
history_build history_find_build(history *h, const history_clues *clues,
                                 const history_stacks *stacks, slice_list *notes, arena *a);

/* Sets the frame's `built` and `now`, as far as they are known, and its status if that is stale. */
void history_follow(history *h, slice commit, frame *f);
/* Locates a frame in the working tree, and follows it. */
location history_locate(history *h, slice commit, frame *f, arena *a);
/* As history_follow, for the line of code at the frame's `path` and `line` in that commit. */
void history_follow_line(history *h, slice commit, frame *f);
/* All of a commit's sources; empty if the clone lacks its tree. */
NEVER_NULL checkout *history_tree(history *h, slice commit);

typedef struct {
    slice commit; /* The full hash. */
    slice date;   /* "2025-04-02" */
    slice author;
    slice subject;
    bool changes_line;  /* The frame's statement did not come through it unchanged. */
    bool changes_block; /* That, or the code in the block that the statement opens. */
} history_change;

typedef struct {
    LIST_OF(history_change) commits; /* Oldest first. */
    bool is_partial;      /* The clone lacks some of the history, or there is too much. */
    bool has_uncommitted; /* The working tree's function differs from HEAD's. */
} history_changes;

/* The commits that HEAD has and the build has not, and that changed the code of the frame's
 * function. The frame must have been followed. */
NEVER_NULL const history_changes *history_changes_of(history *h, slice commit, const frame *f);
