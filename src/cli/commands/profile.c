/* profile.c: `thaw profile`, which says where a sampled or traced thread's time went. */
#include "render/profile.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/html_flag.h"
#include "cli/project.h"

enum { DEFAULT_LIMIT = 12 };

typedef struct {
    resolver *resolver;
    profile_report report;
} opened_profile;

static bool analyse(profile_report *out, resolver *with, const char *path, const cli_args *args,
                    const thaw_config *config, thaw_error *err)
{
    profile_options options = {.process = slice_of(cli_value(args, "process")),
                               .thread = slice_of(cli_value(args, "thread")),
                               .package = config->package};
    input *in = NULL;
    console_progress("reading %s", path);
    bool ok = input_open(&in, path, NULL, err) &&
              profile_analyse(out, in, with, &options, args->memory, err);
    input_close(in);
    if (ok && out->samples.is_cut)
        console_warn("%s is cut short, so the figures are of a part of it", out->samples.input.ptr);
    return ok;
}

static bool open_old(opened_profile *old, resolver *newer, const cli_args *args,
                     const thaw_config *config, thaw_error *err)
{
    resolver_options options = {.mapping = cli_value(args, "old-mapping"),
                                .root = cli_value(args, "root"),
                                .flavor = project_flavor(args, config),
                                .package = config->package,
                                .rules = {config->rules, config->packages}};
    return (!options.mapping || resolver_open(&old->resolver, &options, err)) &&
           analyse(&old->report, old->resolver ? old->resolver : newer, cli_value(args, "compare"),
                   args, config, err);
}

static bool answer(const profile_report *p, const profile_view *view, const cli_args *args,
                   thaw_error *err)
{
    styled_text to = console_text();
    if (cli_value_is(args, "format", "json")) {
        render_profile_json(to.out, p, view);
    } else if (cli_value_is(args, "format", "folded")) {
        render_profile_folded(to.out, p, view);
        LIST_FOR_EACH(const slice, note, &p->samples.notes)
            console_note("%.*s", SLICE_ARGS(*note));
    } else {
        render_profile_text(&to, p, view);
    }
    if (!cli_has(args, "html"))
        return true;
    buffer page = {0};
    render_profile_html(&page, p);
    return html_flag_write(args, &page, err);
}

static int run(const cli_args *args)
{
    int64_t limit = DEFAULT_LIMIT;
    bool compares = cli_has(args, "compare");
    if (args->operands.count != 1)
        return cli_usage_error(args, "name one profile, as in `thaw profile app.trace`");
    if (compares && cli_value_is(args, "format", "folded"))
        return cli_usage_error(args, "folded stacks cannot show a comparison; use text or json");
    if (!compares && cli_has(args, "old-mapping"))
        return cli_usage_error(args, "--old-mapping is for the profile that --compare names");
    if (!cli_number(args, "limit", &limit))
        return STATUS_USAGE;

    thaw_error err;
    thaw_config config = {0};
    opened_profile newer = {0}, old = {0};
    profile_comparison comparison;
    profile_view view = {.limit = limit == 0 ? SIZE_MAX : (size_t)limit,
                         .only_focus = cli_has(args, "thread"),
                         .comparison = compares ? &comparison : NULL};
    bool ok =
        project_load_for_recording(&config, args, &err) && html_flag_check(args, &config, &err) &&
        project_open_resolver(&newer.resolver, args, &config, cli_value(args, "root"), &err) &&
        analyse(&newer.report, newer.resolver, args->operands.items[0], args, &config, &err) &&
        (!compares ||
         (open_old(&old, newer.resolver, args, &config, &err) &&
          profile_compare(&comparison, &old.report, &newer.report, args->memory, &err))) &&
        answer(&newer.report, &view, args, &err);
    samples_release(&newer.report.samples);
    samples_release(&old.report.samples);
    resolver_close(newer.resolver);
    resolver_close(old.resolver);
    return ok ? STATUS_OK : console_fail(&err);
}

const cli_command command_profile = {
    .name = "profile",
    .summary = "say where the main thread's time went in a sampled profile",
    .operands = "FILE",
    .operand_completion = COMPLETE_FILE,
    .description =
        "Reads an ART method trace, simpleperf's protobuf or script text, the stack samples of a "
        "Perfetto trace, or folded stacks. It opens with findings, each with the share that it "
        "explains and the app's function that led there, and then lists the main thread's leaves.\n"
        "A profile of CPU time shows no waits. thaw says which clock the file has, and concludes "
        "nothing that the clock cannot show.",
    .flags =
        (const cli_flag[]){
            FLAG_MAPPING,
            {"root", 0, "DIR", "the checkout, for each function's file and line"},
            {"thread", 0, "TID_OR_NAME", "look at this thread (default: the main thread)"},
            {"process", 0, "PID_OR_NAME", "look at this process (default: the app's)"},
            {"compare", 0, "FILE", "say what changed since this older profile"},
            {"old-mapping", 0, "FILE", "the older profile's mapping (default: the same one)"},
            {"limit", 0, "N", "leaves to list in text (default: 12; 0 for all)"},
            {"html", 0, "FILE", "also write the call tree as a page"},
            FLAG_FORMAT("text|json|folded"),
            FLAG_REV,
            FLAG_APP_VERSION,
            FLAG_FLAVOR,
            FLAG_CONFIG,
            {0},
        },
    .examples =
        (const cli_example[]){
            {"thaw profile app.trace --mapping mapping.txt --root .", "where the time went"},
            {"thaw profile after.trace --compare before.trace", "confirm a fix"},
            {"thaw profile app.trace --html profile.html", "the call tree, for a browser"},
            {0},
        },
    .run = run,
};
