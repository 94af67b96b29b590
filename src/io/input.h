/* input.h: the one way in for a user's data. "-" is standard input; gzip, xz, zstd, zip and tar are
 * unpacked, found by content; a UTF-8 BOM is dropped, and UTF-16 and UTF-32 become
 * UTF-8. It streams, and never waits for more bytes than the caller's question needs.
 *
 *     for (slice line; input_next_line(in, &line);)
 *         ...
 *     ok = input_finish(in, err); */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct input input;

typedef struct {
    /* Which member of an archive to read, best first: whole names or base names, ending in NULL.
     * With no match it must hold just one file. */
    const char *const *zip_members;
    uint64_t max_bytes; /* After unpacking; 0 for no limit. */
    size_t max_line;    /* 0 for LIMIT_LINE_BYTES. */
    bool binary;        /* Unpack, but leave BOMs and UTF-16 alone. */
    bool keep_archive;  /* Only decompress: a zip or a tar comes through as its bytes. */
} input_options;

/* `options` may be NULL. On failure *out is NULL. Every error names the input. */
bool input_open(input **out, const char *path, const input_options *options, thaw_error *err);
/* `bytes` must outlive the input. */
bool input_open_memory(input **out, const char *name, slice bytes, const input_options *options,
                       thaw_error *err);
/* Appends the next piece of a text, or nothing at its end. */
typedef void (*input_supplier)(void *context, buffer *out);
/* UTF-8 that is read as it stands: `start`, and then what `more` gives, which may be NULL. */
NEVER_NULL input *input_of_text(const char *name, slice start, input_supplier more, void *context);
void input_close(input *in); /* Accepts NULL. */

const char *input_name(const input *in); /* The path, or "standard input". */
/* Is it a regular file whose bytes come through unchanged, so that offsets in it can be kept? */
bool input_is_plain_file(const input *in);
uint64_t input_file_size(const input *in); /* As it is stored; 0 unless it is a regular file. */

/* Reading stops at the end or at a failure; ask input_finish which it was. What a call hands out
 * is valid until the next call. */

/* The bytes at hand: at least `count`, unless the input ends first. Nothing is consumed. */
slice input_peek(input *in, size_t count);
void input_consume(input *in, size_t count);
/* Ends at LF, CRLF or a lone CR; the line end is left out. */
bool input_next_line(input *in, slice *line);
/* Can input_next_line answer without waiting? If not, a filter should flush its output first. */
bool input_has_line(input *in);
/* The rest of the input is a zlib stream, as after the header of `atrace -z`. */
void input_inflate_rest(input *in);
/* The rest is text, to be given as UTF-8. Its encoding may change, as where `cat` joined files. */
void input_decode_rest(input *in);
/* Appends all that is left, then answers as input_finish. */
bool input_read_rest(input *in, buffer *out, thaw_error *err);
/* False if reading failed, was cut short or passed a limit. */
bool input_finish(const input *in, thaw_error *err);

/* Open, append everything, close. */
bool input_read_all(buffer *out, const char *path, const input_options *options, thaw_error *err);
