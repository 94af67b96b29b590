/* file.h: files and folders, byte for byte. For a user's data in any form, see input.h. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "base/error.h"
#include <sys/types.h>

/* Appends the exact bytes; "-" is standard input. More than `max_bytes` is an error. */
bool file_read(buffer *out, const char *path, size_t max_bytes, thaw_error *err);
/* All of `length`. On failure errno says why, and is 0 if the file ends too soon. */
bool file_read_at(int fd, uint64_t offset, void *into, size_t length);
bool file_write_all(int fd, slice bytes); /* On failure errno says why. */
bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_is_same(const char *one, const char *other);     /* Under whatever names or links. */
bool file_make_folders(const char *path, thaw_error *err); /* As mkdir -p. */
/* The name to show for a path that may be "-". */
const char *file_display_name(const char *path);

/* The steps of file_read. On failure both give -1, and errno says why. */
int file_open(const char *path);
ssize_t file_read_some(int fd, char *into, size_t room);

/* "cannot VERB NAME: ", what errno says, and the way out. The macro is false, as error_set is. */
void file_format_error(thaw_error *err, const char *verb, const char *name);
#define file_error(err, verb, name) (file_format_error((err), (verb), (name)), error_false())

/* An absolute `name`, or a `folder` of ".", gives `name` alone. */
const char *path_join(arena *a, const char *folder, const char *name);
const char *path_folder(arena *a, const char *path);     /* "." if it has none. */
const char *path_from_environment(const char *variable); /* NULL if unset or empty. */

/* Where indexes that can be rebuilt live, and where the user's kept data does. NULL without a
 * home. The folder may not exist yet. */
const char *path_cache_folder(arena *a);
const char *path_data_folder(arena *a);
