/* libarchive.h: all that thaw takes from libarchive: zip, tar, xz and zstd. */
#pragma once

#include "io/archive.h"
#include "io/unpack/stream.h"
#include <archive.h>

typedef enum { PACKING_NONE, PACKING_COMPRESSED, PACKING_ZIP, PACKING_TAR } packing;

/* Looks only at the bytes given, so that it never waits on a pipe. */
packing packing_of(slice start);

NEVER_NULL struct archive *libarchive_for_members(void);
/* Reads from `source`, which must outlive it. */
int libarchive_open_stream(struct archive *reader, stream *source);
/* Appends to `out`, as a stream's `produce` does, and says how much. */
size_t libarchive_produce(struct archive *reader, stream *s, buffer *out, size_t room);
const char *libarchive_problem(struct archive *reader);
NEVER_NULL stream *stream_decompress(stream *below);

/* What input.c, archive.c and the walk need of each other. */

/* Takes over `bytes`. An archive in them comes through as it is. */
bool input_open_stream(input **out, const char *name, stream *bytes, const input_options *options,
                       thaw_error *err);
stream *input_stream(input *in);
packing input_packing(const input *in);
void input_set_limit(input *in, uint64_t max_bytes);

/* `in` is an archive, and must outlive *out. If it is cut or damaged this fails, but *out still has
 * the members before the damage. */
bool archive_open_input(archive **out, input *in, thaw_error *err);
stream *archive_member_stream(archive *zip, size_t index, thaw_error *err); /* NULL on failure. */
/* A tar is read once, from its start to its end: each step makes the next file its only member. */
NEVER_NULL archive *archive_stream_tar(input *in);
bool archive_step(archive *tar);
bool archive_is_whole(const archive *zip, thaw_error *err);
