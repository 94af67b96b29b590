/* build.h: holds commits against a report's frames. A commit fits if each line is code of the
 * function that its frame names. That alone leaves a line much room, so it also counts whether the
 * statement there names the method that the stack shows it calling. */
#pragma once

#include "history/git/state.h"

typedef struct {
    const frame *frame;
    slice callee;    /* The method that the stack shows it calling; may be unknown. */
    bool is_blocked; /* It waits to enter a monitor. */
} witness;
typedef LIST_OF(witness) witness_list;

typedef struct {
    size_t placed;
    size_t misplaced;
    size_t absent;      /* Frames whose file the commit lacks, though another has it. */
    size_t confirmed;   /* Placed, on a statement that names its callee or takes its lock. */
    size_t unconfirmed; /* Placed, on one that does not. */
    size_t inlined;     /* Past the end of a Kotlin file: inlined code, or a longer version's. */
    bool lacks_objects;
    uint64_t reading; /* Equal for two commits in which the frames' lines read the same. */
} fit;

typedef struct {
    slice commit;
    slice name; /* A tag, a version, or "HEAD". */
    fit fit;
} fitting_build;
typedef LIST_OF(fitting_build) fitting_builds;

/* The distinct frames that have a line of a source file, but for the platform's. */
witness_list witnesses_of(const history_stacks *stacks, arena *a);
slice witness_key(slice scope, const witness *w, arena *a);
/* Here `absent` counts a library's frame too. */
fit fit_of_witness(checkout *tree, const witness *w, arena *a);
void fit_add(fit *sum, const fit *more);
fit fit_of_commit(history *h, slice commit, const witness_list *all, arena *a);
fit fit_of_working_tree(history *h, const witness_list *all, arena *a);

/* Those of the releases and HEAD that have every frame in its place, oldest first. False if the
 * clone lacks too much to tell. */
bool search_releases(fitting_builds *out, history *h, release_kind kind, const witness_list *all,
                     arena *a);

/* The tags that spell this version; those that spell both its parts alone, if there are any. */
git_tag_list version_tags(history *h, slice name, int64_t code, arena *a);
/* As "rc-4.2", "4.2-beta1" and "dev-20250314" are. */
bool version_is_prerelease(slice tag, arena *a);
/* The commits that wrote it into a build script or a manifest, on any branch. */
slice_list version_commits(history *h, slice name, int64_t code, arena *a);
/* All the commits that set a version, oldest first, each with that version as its name. */
git_tag_list version_setters(history *h);
