/* state.h: what a history keeps, so that nothing is asked of git or worked out twice. */
#pragma once

#include "base/dict.h"
#include "history/git/git.h"
#include "history/history.h"

/* One commit's sources. */
typedef struct {
    history *owner;
    slice commit;
    checkout *tree;
    bool lacks_tree; /* The clone lacks it, so `tree` is empty. */
    dict paths;      /* Of the sources; empty until history_has_file. */
} commit_files;

typedef enum { RELEASES_TAGGED, RELEASES_BY_VERSION, RELEASE_KINDS } release_kind;

/* The commits that a search goes through. */
typedef struct {
    git_tag_list by_age;
    bool is_read;
    dict objects_by_path; /* A file's object in each. */
    dict searches;        /* By a hash of the frames. */
} release_set;

struct history {
    arena memory;
    git_repository git;
    checkout *today;
    git_tag_list tags;
    bool has_read_tags;

    dict commits; /* To commit_files. */
    dict texts;   /* Of today's files, for searches through many. */

    dict version_tags;    /* By the version. */
    dict version_changes; /* By commit: those that changed a file that states the version. */
    bool has_read_versions;

    dict listed;        /* The commits whose paths the searches know. */
    dict paths_by_stem; /* "Store" to each path of a Store.kt or Store.java in them. */
    dict known_paths;
    release_set releases[RELEASE_KINDS];
    dict fits; /* By a file's objects and the frame. */

    dict places;       /* By the commit and the frame. */
    dict counterparts; /* By the commit and a path: today's path. */
    dict changes;      /* By the commit and the frame. */
};

NEVER_NULL commit_files *history_files(history *h, slice commit);
bool history_has_file(commit_files *files, slice path);
const git_tag_list *history_tags(history *h);
/* A tree of some of a commit's files, which the caller closes. */
NEVER_NULL checkout *history_open_tree(commit_files *files, const slice_list *paths);

/* A key for what is worked out about a frame under `scope`. */
slice history_key(slice scope, const frame *f, arena *a);

/* "Store" of a/Store.kt: what stays of a path when the file moves, or Java becomes Kotlin. */
static inline slice history_stem(slice path)
{
    return slice_before(slice_after_last(path, '/'), '.');
}
