/* triage.c: thaw triage. */
#include "render/triage.h"
#include "cli/commands.h"
#include "cli/commands/triage_flags.h"
#include "cli/console.h"
#include "io/atomic_file.h"
#include "io/file.h"
#include "text/number.h"

enum { TEXT_ROWS = 20, MARKDOWN_ROWS = 10 };

static bool save_report(const cli_args *args, triage_db *db, const triage_group *group,
                        thaw_error *err)
{
    const char *path = cli_value(args, "save-report");
    if (file_is_same(path, cli_value(args, "db")))
        return error_set_usage(err, "%s is the database; give --save-report another name", path);
    buffer bytes = {0};
    extraction how;
    bool ok = triage_load_typical_input(&bytes, &how, db, group, err) &&
              atomic_file_replace(path, buffer_slice(&bytes), err);
    if (ok && how == EXTRACT_NONE)
        console_warn("%s has all the ANRs that came with the typical report; `thaw ingest "
                     "--reprocess` lets thaw tell them apart",
                     path);
    else if (ok)
        console_note("wrote the group's typical report, %s, to %s",
                     how == EXTRACT_REWRITTEN
                         ? "without the other ANRs of its file or the device's load"
                         : "as it came",
                     path);
    buffer_release(&bytes);
    return ok;
}

static bool show_group(const cli_args *args, triage_db *db, const triage_view *view,
                       thaw_error *err)
{
    const char *id = cli_value(args, "group");
    triage_groups found;
    if (!triage_find_group(&found, view->summary, slice_of(id), view->command, args->memory, err))
        return false;
    const triage_group *group = found.items[0];
    if (found.count > 1)
        console_note(
            "the events of %s are in %zu groups now; this is the largest, and %.*s the next", id,
            found.count, SLICE_ARGS(triage_short_id(found.items[1]->fingerprint)));
    if (cli_has(args, "save-report"))
        return save_report(args, db, group, err);
    triage_typical typical;
    if (!triage_load_typical(&typical, db, group->typical_event, args->memory, err))
        return false;
    styled_text text = console_text();
    if (cli_value_is(args, "format", "json"))
        render_group_json(console_out(), view, group, &typical);
    else
        render_group_text(&text, view, group, &typical);
    return true;
}

static void show_sarif(const triage_view *view)
{
    size_t left_out = render_groups_sarif(console_out(), view);
    if (left_out)
        console_note("left out for want of a line to stand on: %s%s",
                     number_counted(view->memory, (int64_t)left_out, "group").ptr,
                     view->summary->has_checkout ? "" : "; name the app's checkout with --root");
}

static void show_list(const cli_args *args, triage_db *db, const triage_view *view)
{
    bool compares = cli_has(args, "compare");
    bool leaves = cli_has(args, "leaves");
    styled_text text = console_text();
    if (view->summary->count == 0)
        triage_flags_explain_empty(args, db);
    if (cli_value_is(args, "format", "sarif"))
        show_sarif(view);
    else if (cli_value_is(args, "format", "markdown"))
        render_digest_markdown(console_out(), view, !compares);
    else if (view->summary->count && cli_value_is(args, "format", "json"))
        (compares ? render_comparison_json
         : leaves ? render_leaves_json
                  : render_groups_json)(console_out(), view);
    else if (view->summary->count)
        (compares ? render_comparison_text
         : leaves ? render_leaves_text
                  : render_groups_text)(&text, view);
    console_flush();
    /* Text and Markdown say so themselves. */
    if (cli_value_is(args, "format", "json") || cli_value_is(args, "format", "sarif"))
        LIST_FOR_EACH(const triage_comparison, c, &view->comparisons)
            if (c->remark.len)
                console_note("%s%s%s", c->package.len ? c->package.ptr : "",
                             c->package.len ? ": " : "", c->remark.ptr);
}

static unsigned chosen_states(const cli_args *args)
{
    for (triage_state state = STATE_OPEN; state <= STATE_IGNORED; state++)
        if (cli_value_is(args, "state", triage_state_name(state)))
            return 1U << state;
    return 0;
}

static bool answer_flags(const cli_args *args, triage_db *db, const triage_question *question,
                         size_t limit, thaw_error *err)
{
    triage_answer answer;
    if (!triage_ask(&answer, db, question, args->memory, err))
        return false;
    triage_flags_tell(&answer);
    triage_view view = {&answer.summary,
                        limit,
                        triage_flags_command(args),
                        triage_flags_quoted_db(args),
                        args->memory,
                        cli_has(args, "state"),
                        answer.comparisons};
    if (cli_has(args, "group"))
        return show_group(args, db, &view, err);
    show_list(args, db, &view);
    triage_gate gate = {cli_has(args, "fail-on-new"), cli_has(args, "fail-on-regression")};
    return triage_pass_gate(
        &answer.summary, cli_has(args, "compare") ? &answer.comparisons : &(triage_comparisons){0},
        gate, args->memory, err);
}

/* NULL if the flags go together. */
static const char *flag_conflict(const cli_args *args)
{
    if (cli_has(args, "group") + cli_has(args, "compare") + cli_has(args, "leaves") > 1)
        return "choose one of --group, --compare and --leaves";
    if (cli_has(args, "fail-on-new") && !cli_has(args, "compare"))
        return "--fail-on-new needs --compare OLD NEW";
    if (cli_has(args, "save-report") && !cli_has(args, "group"))
        return "--save-report needs --group ID";
    if (cli_value_is(args, "save-report", "-"))
        return "--save-report writes the report's raw bytes, so it needs a file's name";
    if (cli_has(args, "compare") && cli_has(args, "version"))
        return "--compare names the versions, so leave out --version";
    bool lists_groups = !cli_has(args, "group") && !cli_has(args, "leaves");
    if (!lists_groups &&
        (cli_has(args, "state") || cli_has(args, "owner") || cli_has(args, "fail-on-regression")))
        return "--state, --owner and --fail-on-regression are for a list of groups, so leave out "
               "--group and --leaves";
    if (!lists_groups &&
        (cli_value_is(args, "format", "markdown") || cli_value_is(args, "format", "sarif")))
        return "--group and --leaves write text or json";
    if (cli_has(args, "owner") && !cli_has(args, "root"))
        return "--owner needs --root, the checkout that has CODEOWNERS";
    return NULL;
}

static int run(const cli_args *args)
{
    if (flag_conflict(args))
        return cli_usage_error(args, "%s", flag_conflict(args));
    bool is_markdown = cli_value_is(args, "format", "markdown");
    bool is_text = !cli_has(args, "format") || cli_value_is(args, "format", "text");
    int64_t limit = is_text ? TEXT_ROWS : is_markdown ? MARKDOWN_ROWS : 0;
    if (!cli_number(args, "limit", &limit))
        return STATUS_USAGE;

    triage_question question = triage_flags_question(args);
    question.choice = (triage_choice){chosen_states(args), slice_of(cli_value(args, "owner"))};
    question.compares_if_possible = is_markdown && !cli_has(args, "version");
    thaw_error err;
    triage_db *db;
    if (!triage_flags_open(&db, &question.filter, args, &err))
        return console_fail(&err);
    question.filter.leaves_only = true;
    /* Versions that are named are all that is counted. */
    if (cli_has(args, "compare") && !slice_equals(question.old_version, TRIAGE_PREVIOUS) &&
        !slice_equals(question.new_version, TRIAGE_LATEST)) {
        question.filter.version = question.old_version;
        question.filter.other_version = question.new_version;
    }
    bool ok = answer_flags(args, db, &question, limit ? (size_t)limit : SIZE_MAX, &err);
    triage_close(db);
    return ok ? STATUS_OK : console_fail(&err);
}

const cli_command command_triage = {
    .name = "triage",
    .summary = "rank the bugs behind a database's ANRs",
    .description =
        "Groups the events by their root cause, not by the main thread's top frame, and lists the "
        "largest groups with the line to open. Groups that `thaw issue` has closed are only "
        "counted, except in JSON, which lists them too.\n"
        "--compare says which groups are new, gone, worse or better by their share of each "
        "version's events. A difference that chance could explain is not called a change. Each app "
        "is compared by itself, and `previous` and `latest` stand for its newest two versions.",
    .flags =
        (const cli_flag[]){
            FLAG_DB,
            FLAGS_TRIAGE_FILTER,
            FLAG_TRIAGE_ROOT,
            {"state", 0, "open|regressed|fixed|ignored|all",
             "only groups in this state (default: open and regressed; all in JSON)"},
            {"owner", 0, "OWNER", "only groups that CODEOWNERS gives to this owner, or to `none`"},
            {"group", 0, "ID", "show one group with a typical report; the id's start is enough"},
            {"save-report", 0, "FILE", "write that one report, for `thaw anr` or `mark`"},
            {"leaves", 0, NULL, "rank only the main thread's leaf frames"},
            {"compare", 0, "OLD NEW", "compare two versions"},
            {"fail-on-new", 0, NULL, "exit with status 1 if the comparison finds a new group"},
            {"fail-on-regression", 0, NULL, "exit with status 1 if a fixed group has come back"},
            {"limit", 0, "N", "rows to list (default: 20, or 10 in markdown, else all; 0 for all)"},
            FLAG_FORMAT("text|json|markdown|sarif"),
            {0},
        },
    .examples =
        (const cli_example[]){
            {"thaw triage --db anrs.db --since 7d", "the last week's largest groups"},
            {"thaw triage --db anrs.db --group 9f2c41d0", "one group in full"},
            {"thaw triage --db anrs.db --compare 4.1 4.2 --fail-on-new", "gate a release"},
            {"thaw triage --db anrs.db --root . --format markdown",
             "a digest, with owners and what changed"},
            {0},
        },
    .run = run,
};
