/* shape.c: tries the shapes in turn, the commonest and the strictest first. */
#include "anr/read/line/shape.h"

#include "anr/read/line/console_frame.h"
#include "anr/read/line/load_line.h"
#include "anr/read/line/lock_line.h"
#include "anr/read/scan.h"
#include "stack/frame_text.h"

static const char *const filler_starts[] = {
    /* ART and debuggerd. */
    "kernel: ", "(no managed stack frames)", "DumpLatencyMs:", "native: (", "(Unwind failed",
    "... repeated", "NOTE: ", "NATIVE THREADS", "(mutexes:", "All threads:", "Aborting thread:",
    "backtrace:", "libdebuggerd_client:", "(couldn't read",
    "Drop box contents:", "Max entries:", "Searching for:",
    /* The JVM. */
    "Locked ownable synchronizers", "Locked synchronizers", "eliminated <", "No compile task",
    "Compiling:", "Java stack information"};

/* Buttons and tags that are copied with a console's page. */
static const char *const page_labels[] = {"content_copy", "expand_less",  "expand_more",
                                          "Show less",    "Show more",    "Type",
                                          "None",         "Triggered ANR"};

static bool is_rule(slice text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!scan_has_char(SLICE_LITERAL("-=_*. "), text.ptr[i]))
            return false;
    return true;
}

/* What people and consoles put in place of frames. */
static bool is_omission(slice text)
{
    static const char *const marks[] = {"..", "...", "....", ".....", "[...]", "(...)", "<snip>"};
    if (slice_take_prefix(&text, "at ") &&
        ((slice_starts_with(text, "<") && slice_ends_with(text, ">")) ||
         (slice_starts_with(text, "[") && slice_ends_with(text, "]")) || is_rule(text)))
        return !slice_starts_with(text, "<unknown");
    return slice_is_one_of(text, marks, COUNT_OF(marks));
}

/* Android Studio's debugger says "blocks main@20001" of a holder. The waiter says it too. */
static bool is_filler(slice text)
{
    return (slice_starts_with(text, "blocks ") && scan_has_char(text, '@')) ||
           scan_starts_with_any(text, filler_starts, COUNT_OF(filler_starts)) ||
           slice_is_one_of(text, page_labels, COUNT_OF(page_labels)) || is_rule(text);
}

static bool is_hint(slice text)
{
    return slice_ends_with(text, "Learn more") || slice_contains(text, "triggering the ANR");
}

static bool parse_shared_frames(int64_t *count, slice text)
{
    if (!slice_take_prefix(&text, "..."))
        return false;
    *count = scan_take_number(&text);
    return *count != NUMBER_UNKNOWN && scan_take_phrase(&text, "more");
}

static shape_kind parse(line_shape *out, slice text)
{
    if (text.len == 0)
        return SHAPE_BLANK;
    if (thread_detail_is(text))
        return SHAPE_DETAIL;
    if (frame_parse_native(&out->frame, text))
        return SHAPE_FRAME;
    /* A library's path in the parentheses makes it a native frame. */
    bool reads_as_java = frame_parse_java(&out->frame, text);
    if (reads_as_java && !slice_starts_with(out->frame.file, "/"))
        return SHAPE_FRAME;
    if (is_omission(text))
        return SHAPE_OMISSION;
    if (lock_line_parse(&out->lock, text))
        return SHAPE_LOCK;
    if (boundary_line_parse(&out->boundary, text))
        return SHAPE_BOUNDARY;
    if (is_filler(text))
        return SHAPE_FILLER;
    if (header_line_parse(&out->header, text))
        return SHAPE_HEADER;
    if (load_line_is(text))
        return SHAPE_LOAD;
    if (parse_shared_frames(&out->shared_frames, text))
        return SHAPE_SHARED_FRAMES;
    /* A watchdog's cause ends as a thread's line does, and a thread may be named like a class. */
    bool reads_as_exception = exception_line_parse(&out->exception, text);
    if (reads_as_exception && slice_is_known(out->exception.thread_name))
        return SHAPE_EXCEPTION;
    if (thread_line_parse(&out->thread, text))
        return SHAPE_THREAD;
    /* The shapes share their storage, so one that was put off is parsed again. */
    if (console_frame_parse(&out->frame, text) ||
        (reads_as_java && frame_parse_java(&out->frame, text)))
        return SHAPE_FRAME;
    if (reads_as_exception && exception_line_parse(&out->exception, text))
        return SHAPE_EXCEPTION;
    return is_hint(text) ? SHAPE_HINT : SHAPE_NONE;
}

shape_kind shape_of(line_shape *out, slice text)
{
    out->kind = parse(out, text);
    return out->kind;
}
