/* trace_input.c: the lines of a trace. Most pass straight through; the rest are cleaned first. */
#include "r8map/retrace/trace_input.h"

#include "base/bounds.h"
#include "base/utf8.h"
#include "r8map/parse/syntax.h"

bool r8_trace_open(r8_trace_input *trace, const char *path, thaw_error *err)
{
    trace->is_standard_input = strcmp(path, "-") == 0;
    return input_open(&trace->lines, path, NULL, err);
}

static bool must_wait(const r8_trace_input *trace, slice line)
{
    return trace->is_standard_input && r8_skip_space(line).len == 0;
}

static void end_held_line(r8_trace_input *trace, size_t start)
{
    bool waits = must_wait(trace, slice_skip(buffer_slice(&trace->held), start));

    buffer_add_char(&trace->held, '\n');
    if (!waits)
        trace->held_ready = trace->held.len;
}

static void hold(r8_trace_input *trace, slice line)
{
    size_t start = trace->held.len;

    while (line.len > 0) {
        uint32_t c = utf8_take(&line);

        if (trace->is_standard_input && r8_is_wide_line_end(c)) {
            end_held_line(trace, start);
            start = trace->held.len;
        } else {
            utf8_add(&trace->held, c == UTF8_INVALID ? UTF8_REPLACEMENT : c);
        }
    }
    end_held_line(trace, start);
    if (trace->held.len > LIMIT_LINE_BYTES) /* Memory stays flat even on endless blank lines. */
        trace->held_ready = trace->held.len;
}

static void forget_taken_lines(r8_trace_input *trace)
{
    if (trace->held_taken == 0)
        return;
    trace->held.len -= trace->held_taken;
    memmove(trace->held.data, trace->held.data + trace->held_taken, trace->held.len);
    trace->held_taken = trace->held_ready = 0;
}

bool r8_trace_next_line(r8_trace_input *trace, slice *line)
{
    while (trace->held_taken == trace->held_ready) {
        forget_taken_lines(trace);
        if (trace->before_waiting && !input_has_line(trace->lines))
            trace->before_waiting();
        if (!input_next_line(trace->lines, line))
            return false;
        if (trace->held.len == 0 && utf8_is_ascii(*line) && !must_wait(trace, *line))
            return true;
        hold(trace, *line);
    }
    *line = slice_before(slice_skip(buffer_slice(&trace->held), trace->held_taken), '\n');
    trace->held_taken += line->len + 1;
    return true;
}

/* While no line has needed cleaning, all the whole ones at hand count as one. */
static bool next_lines(r8_trace_input *trace, bool *is_clean, slice *lines)
{
    if (*is_clean && slice_cut_last(input_peek(trace->lines, 1), '\n', lines, NULL)) {
        *is_clean = trace->held.len == 0 && utf8_is_ascii(*lines) &&
                    slice_find_char(*lines, '\r') == SLICE_NOT_FOUND;
        if (*is_clean) {
            input_consume(trace->lines, lines->len + 1);
            return true;
        }
    }
    return r8_trace_next_line(trace, lines);
}

bool r8_trace_read_all(r8_trace_input *trace, buffer *out, thaw_error *err)
{
    bool is_clean = !trace->is_standard_input;

    buffer_reserve(out, size_min((size_t)input_file_size(trace->lines), LIMIT_REPORT_BYTES));
    for (slice line; next_lines(trace, &is_clean, &line);) {
        if (out->len + line.len > LIMIT_REPORT_BYTES)
            return error_set(err, "%s is over %zu GiB; pipe it in, which takes any length",
                             input_name(trace->lines), LIMIT_REPORT_BYTES / GIB);
        buffer_add(out, line);
        buffer_add_char(out, '\n');
    }
    return input_finish(trace->lines, err);
}

void r8_trace_close(r8_trace_input *trace)
{
    input_close(trace->lines);
    buffer_release(&trace->held);
}
