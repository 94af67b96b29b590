/* checkout.h: the files of an app's source tree, without hidden folders and Gradle's output: a
 * folder's, or a commit's. The tree is listed once; a file is read only when it is asked for. A
 * checkout belongs to one thread at a time.
 *
 *     checkout_matches stores = checkout_find(tree, slice_of("Store.kt"), a);
 *     const source *store = checkout_source(tree, stores.items[0]->path); */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "source/source.h"

typedef struct checkout checkout;

typedef enum {
    CHECKOUT_KOTLIN, /* .kt */
    CHECKOUT_JAVA,
    CHECKOUT_MANIFEST,   /* AndroidManifest.xml */
    CHECKOUT_GRADLE,     /* .gradle, .gradle.kts, .versions.toml */
    CHECKOUT_LEFTOVER,   /* A temporary file of atomic_file.h. */
    CHECKOUT_UNREADABLE, /* A folder that could not be listed. */
} checkout_file_kind;

typedef struct {
    slice path; /* Relative to the root, with a NUL after it. */
    slice name; /* Its last part. */
    checkout_file_kind kind;
    bool is_link; /* It, or a folder on its path. */
} checkout_file;
typedef LIST_OF(checkout_file) checkout_file_list;

/* On success the caller owns *out. On failure *out is NULL and err says why. */
bool checkout_open(checkout **out, const char *root, thaw_error *err);
/* A tree that is no folder: `read` gives the bytes of these paths, which are copied. `name` stands
 * for its root. */
typedef bool (*checkout_reader)(buffer *out, void *context, slice path, thaw_error *err);
NEVER_NULL checkout *checkout_of_paths(const char *name, const slice_list *paths,
                                       checkout_reader read, void *context);
void checkout_close(checkout *tree); /* Accepts NULL. */

const char *checkout_root(const checkout *tree);
/* The product flavour or variant that was built, such as "playRelease"; unknown at first. */
void checkout_set_flavor(checkout *tree, slice flavor);
slice checkout_flavor(const checkout *tree);
/* Is the file in a source set that the flavour names, as src/play is for "playRelease"? */
bool checkout_is_in_flavor(const checkout *tree, slice path);

/* May a folder, a file that was parsed or a watched file have changed since the tree was listed? */
bool checkout_may_have_changed(const checkout *tree);
void checkout_watch(checkout *tree, slice path);

/* Links to folders that were not entered. One that leads to a module outside the root is. */
const slice_list *checkout_skipped_links(const checkout *tree);
/* Depth first, by name within each folder. */
const checkout_file_list *checkout_files(const checkout *tree);

static inline bool checkout_file_is_source(const checkout_file *file)
{
    return file->kind == CHECKOUT_KOTLIN || file->kind == CHECKOUT_JAVA;
}

/* The Kotlin and Java files with this name, such as "Store.kt", in the order of the listing. */
typedef LIST_OF(const checkout_file *) checkout_matches;
checkout_matches checkout_find(checkout *tree, slice name, arena *a);

/* Appends a file's bytes as they are now, and keeps nothing: for a search through many files. */
bool checkout_read(const checkout *tree, slice path, buffer *out, thaw_error *err);
/* Reads and parses a file once, and keeps it until the checkout is closed. A path that ends in
 * ".java" is Java, any other Kotlin. One that cannot be read has a `problem` and unknown text. */
NEVER_NULL const source *checkout_source(checkout *tree, slice path);
/* That file's package, which is cheaper to learn; unknown if it is broken before it says. */
slice checkout_package(checkout *tree, slice path);

source_language checkout_language_of(slice path);
/* "main" of app/src/main/kotlin/A.kt; unknown for a path outside any src/SET/. */
slice checkout_source_set(slice path);
/* In test, androidTest, commonTest, testFixtures or the like, which no app ships. */
bool checkout_is_test_path(slice path);
/* In buildSrc or build-logic, whose code only Gradle runs. */
bool checkout_is_build_logic(slice path);
