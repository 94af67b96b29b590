/* trace.c: `thaw trace`, which reads markers back from a recording. */
#include "render/trace.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/html_flag.h"
#include "cli/project.h"
#include "mark/plan.h"
#include <stdlib.h>

enum { DEFAULT_LIMIT = 15 };

#define MAX_MIN_MS 1e12

typedef struct {
    const cli_args *args;
    const char *path;
    const char *html;
    int64_t limit;
    trace_listing listing;
    trace_options options;
    mark_survey markers;
} trace_request;

static trace_listing_form listing_of(const cli_args *args)
{
    bool every_line = cli_has(args, "every-line");
    if (!cli_has(args, "events") && !every_line)
        return LISTING_NONE;
    if (cli_value_is(args, "format", "csv"))
        return every_line ? LISTING_CSV_LINES : LISTING_CSV_MARKS;
    return cli_value_is(args, "format", "json") ? LISTING_JSON : LISTING_TEXT;
}

static bool read_milliseconds(const char *text, int64_t *ns)
{
    char *end = NULL;
    double ms = strtod(text, &end);
    if (end == text || *end != '\0' || !(ms >= 0 && ms <= MAX_MIN_MS))
        return false;
    *ns = (int64_t)(ms * (double)NS_PER_MS + 0.5);
    return true;
}

static int read_flags(trace_request *q, const cli_args *args)
{
    const char *min_ms = cli_value(args, "min-ms");
    if (args->operands.count != 1)
        return cli_usage_error(args, "name one recording, or - for standard input");
    *q = (trace_request){
        .args = args,
        .path = args->operands.items[0],
        .html = cli_value(args, "html"),
        .limit = DEFAULT_LIMIT,
        .options.filter = {.process = slice_of(cli_value(args, "process")),
                           .thread = slice_of(cli_value(args, "thread")),
                           .name = slice_of(cli_value(args, "name"))},
        .listing = {listing_of(args), console_text()},
        .options.fold_numbers = cli_has(args, "fold-numbers"),
    };
    if (!cli_number(args, "limit", &q->limit))
        return STATUS_USAGE;
    if (min_ms && !read_milliseconds(min_ms, &q->options.filter.min_ns))
        return cli_usage_error(args, "--min-ms takes milliseconds, such as 16.7, not '%s'", min_ms);
    if (min_ms && q->listing.form != LISTING_NONE && q->listing.form != LISTING_CSV_MARKS)
        return cli_usage_error(args, "a line has no duration for --min-ms to compare; "
                                     "--events --format csv lists whole spans");
    return STATUS_OK;
}

static bool read_project(trace_request *q, thaw_error *err)
{
    const char *root = cli_value(q->args, "root");
    thaw_config config = {0};
    if (!project_load_for_recording(&config, q->args, err) ||
        !html_flag_check(q->args, &config, err))
        return false;
    q->options.marker_prefix = slice_is_known(config.temp_prefix)
                                   ? config.temp_prefix
                                   : SLICE_LITERAL(MARK_DEFAULT_PREFIX);
    q->options.package = config.package;
    if (!project_open_resolver(&q->options.resolver, q->args, &config, root, err))
        return false;
    if (root && !mark_survey_tree(&q->markers, root, q->args->memory, err))
        return false;
    q->options.survey = root ? &q->markers : NULL;
    LIST_FOR_EACH(const mark_failure, failure, &q->markers.failed)
        console_warn("%.*s", SLICE_ARGS(failure->message));
    return true;
}

static void print_result(const trace_request *q, const trace_recording *r)
{
    bool as_csv = cli_value_is(q->args, "format", "csv");
    styled_text to = console_text();
    if (q->listing.form != LISTING_NONE || as_csv) {
        if (q->listing.form == LISTING_NONE)
            render_trace_csv(to.out, r);
        console_flush();
        LIST_FOR_EACH(const slice, note, &r->notes)
            console_note("%.*s", SLICE_ARGS(*note));
        if (as_csv && q->listing.form != LISTING_CSV_LINES && r->rows.count == 0)
            console_note("no markers to export; --every-line exports the trace's other lines too");
    } else if (cli_value_is(q->args, "format", "json")) {
        render_trace_json(to.out, r);
    } else {
        render_trace_text(&to, r,
                          &(trace_view){.limit = (size_t)q->limit,
                                        .filtered = trace_filter_is_set(&q->options.filter)});
    }
}

static bool write_timeline(const trace_request *q, const trace_recording *r, thaw_error *err)
{
    buffer page = {0};
    render_trace_html(&page, r, q->options.timeline, &q->options.filter);
    return html_flag_write(q->args, &page, err);
}

static int answer(trace_request *q, const trace_recording *r)
{
    thaw_error err;
    trace_listing_start(&q->listing);
    print_result(q, r);
    console_flush();
    return q->html && !write_timeline(q, r, &err) ? console_fail(&err) : STATUS_OK;
}

static int read_recording(trace_request *q)
{
    thaw_error err;
    trace_recording recording = {0};
    trace_timeline timeline = {0};
    q->options.timeline = q->html ? &timeline : NULL;
    q->options.observer = trace_listing_observer(&q->listing);
    bool whole = trace_read_file(&recording, q->path, &q->options, &err);
    int status = recording.events > 0 ? answer(q, &recording) : STATUS_OK;
    if (slice_is_known(recording.warning))
        console_warn("%.*s", SLICE_ARGS(recording.warning));
    if (!whole)
        status = console_fail(&err);
    timeline_release(&timeline);
    trace_recording_release(&recording);
    return status;
}

static int run(const cli_args *args)
{
    thaw_error err;
    trace_request request = {0};
    int status = read_flags(&request, args);
    if (status != STATUS_OK)
        return status;
    status = read_project(&request, &err) ? read_recording(&request) : console_fail(&err);
    resolver_close(request.options.resolver);
    return status;
}

static const cli_flag flags[] = {
    {"root", 0, "DIR", "the marked checkout, to show the file and line of each marker and lock"},
    FLAG_MAPPING,
    FLAG_REV,
    FLAG_APP_VERSION,
    FLAG_FLAVOR,
    {"process", 0, "PID_OR_NAME", "only this process"},
    {"thread", 0, "TID_OR_NAME", "only this thread; main means the main threads"},
    {"name", 0, "TEXT", "only the markers, events or functions whose name holds this"},
    {"min-ms", 0, "MS", "only the spans that took at least this long"},
    {"fold-numbers", 0, NULL, "count names that differ only in a number as one"},
    {"limit", 0, "N", "rows in each table of the text report (default: 15; 0 for all)"},
    {"events", 0, NULL, "list each line, or as CSV each marker, in place of the sums"},
    {"every-line", 0, NULL, "as --events, but CSV has each line too"},
    {"html", 0, "FILE", "also write an offline timeline"},
    FLAG_FORMAT("text|json|csv"),
    FLAG_CONFIG,
    {0},
};

static const cli_example examples[] = {
    {"thaw trace app.pftrace --root .", "say where a freeze's time went, by file and line"},
    {"thaw trace app.pftrace --html timeline.html", "draw the recording"},
    {"thaw trace app.pftrace --thread main --min-ms 16", "rank the main thread's slow spans"},
    {"thaw trace app.pftrace --events --format csv", "export each marker"},
    {0},
};

const cli_command command_trace = {
    .name = "trace",
    .summary = "say where a recording's time went, and whom the main thread waited for",
    .operands = "FILE",
    .operand_completion = COMPLETE_FILE,
    .description = "Names the freezes in a recording, or else the app's longest stalls, with the "
                   "lock's holder, the binder call's server or the thread that ended each. Then it "
                   "ranks the markers by self time. With scheduler events, each span's time is "
                   "split into running, waiting for a CPU, sleeping and uninterruptible I/O.\n"
                   "FILE is a Perfetto trace, or ftrace text from atrace (also with -z), systrace "
                   "or the kernel's trace file. To record one:\n"
                   "adb shell perfetto -o /data/misc/perfetto-traces/app.pftrace -t 15s -b 64mb -a "
                   "PACKAGE sched view am dalvik binder_driver",
    .flags = flags,
    .examples = examples,
    .run = run,
};
