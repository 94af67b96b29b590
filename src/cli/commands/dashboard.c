/* dashboard.c: thaw dashboard. */
#include "cli/commands.h"
#include "cli/commands/triage_flags.h"
#include "cli/console.h"
#include "io/atomic_file.h"
#include "io/file.h"
#include "render/triage.h"
#include "text/number.h"

static bool write_page(const dashboard *d, const char *path, const cli_args *args, thaw_error *err)
{
    if (strcmp(path, "-") == 0) {
        render_dashboard_html(console_out(), d);
        return true;
    }
    if (file_is_same(path, cli_value(args, "db")))
        return error_set_usage(err, "%s is the database; give -o another name, such as anrs.html",
                               path);

    buffer page = {0};
    render_dashboard_html(&page, d);
    bool ok = atomic_file_replace(path, buffer_slice(&page), err);
    buffer_release(&page);
    if (ok)
        console_note(
            "wrote %s in %s to %s; open it in a browser",
            number_counted(args->memory, d->answer.summary.count, "event").ptr,
            number_counted(args->memory, (int64_t)d->answer.summary.groups.count, "group").ptr,
            path);
    return ok;
}

static int run(const cli_args *args)
{
    const char *path = cli_value(args, "output");
    if (!path)
        return cli_usage_error(args, "name the page to write, as in `-o anrs.html`");
    if (cli_has(args, "compare") && (cli_has(args, "version") || cli_has(args, "cause")))
        return cli_usage_error(args, "--compare needs all of both versions' events, so leave out "
                                     "--version and --cause; the page has those filters");

    thaw_error err;
    triage_db *db;
    dashboard d = {triage_flags_question(args)};
    d.question.compares_if_possible = true;
    bool ok = triage_flags_open(&db, &d.question.filter, args, &err) &&
              dashboard_load(&d, db, args->memory, &err) && write_page(&d, path, args, &err);
    triage_flags_tell(&d.answer);
    if (ok && d.answer.summary.count == 0)
        triage_flags_explain_empty(args, db);
    triage_close(db);
    return ok ? STATUS_OK : console_fail(&err);
}

const cli_command command_dashboard = {
    .name = "dashboard",
    .summary = "write a database's groups, trends and call tree as one HTML page",
    .description =
        "Writes one HTML file that works offline: the ranked groups with search and filters, "
        "trends "
        "by day and version, each group's lock chain, stacks and source lines, and the main "
        "thread's stacks merged into a call tree.\n"
        "The page holds the source lines that `thaw ingest --root` stored, so share it as you "
        "would share your code.",
    .flags =
        (const cli_flag[]){
            FLAG_DB,
            {"output", 'o', "FILE", "the page to write, or - for standard output (required)"},
            FLAGS_TRIAGE_FILTER,
            FLAG_TRIAGE_ROOT,
            {"compare", 0, "OLD NEW",
             "mark what changed between these versions (default: the newest two)"},
            {0},
        },
    .examples =
        (const cli_example[]){
            {"thaw dashboard --db anrs.db --root . -o anrs.html", "every event, with owners"},
            {"thaw dashboard --db anrs.db --since 30d --compare 4.1 4.2 -o anrs.html",
             "the last month, with what 4.2 changed"},
            {0},
        },
    .run = run,
};
