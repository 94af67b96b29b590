/* issue.c: thaw issue. */
#include "cli/commands.h"
#include "cli/commands/triage_flags.h"
#include "cli/console.h"
#include "render/triage.h"

static int decide(const cli_args *args, issue_request request)
{
    if (args->operands.count == 0)
        return cli_usage_error(args, "name a group by its id, which `thaw triage` lists");
    thaw_error err;
    triage_db *db;
    if (!triage_flags_open_db(&db, args, TRIAGE_UPDATE, &err))
        return console_fail(&err);
    LIST_FOR_EACH(const char *const, id, &args->operands)
        LIST_PUSH(args->memory, &request.ids, slice_of(*id));
    request.note = slice_of(cli_value(args, "note"));
    request.lister =
        arena_format(args->memory, "thaw triage --db %s", triage_flags_quoted_db(args).ptr);
    issue_result result;
    bool ok = triage_decide(&result, db, &request, args->memory, &err);
    triage_close(db);
    if (!ok)
        return console_fail(&err);

    triage_view view = {&result.summary, .memory = args->memory};
    styled_text text = console_text();
    if (cli_value_is(args, "format", "json"))
        render_issues_json(console_out(), &view, &result.groups);
    else
        render_issues_text(&text, &view, &result.groups);
    return STATUS_OK;
}

static int run_fix(const cli_args *args)
{
    if (!cli_has(args, "in"))
        return cli_usage_error(args, "name the version that has the fix, as in `--in 4.3`");
    return decide(args, (issue_request){ISSUE_FIX, .version = slice_of(cli_value(args, "in")),
                                        .package = slice_of(cli_value(args, "package"))});
}

static int run_ignore(const cli_args *args)
{
    return decide(args, (issue_request){ISSUE_IGNORE});
}

static int run_reopen(const cli_args *args)
{
    return decide(args, (issue_request){ISSUE_REOPEN});
}

static int run_merge(const cli_args *args)
{
    return decide(args, (issue_request){ISSUE_MERGE});
}

static int run_unmerge(const cli_args *args)
{
    return decide(args, (issue_request){ISSUE_UNMERGE});
}

/* clang-format off */
#define FLAGS_ISSUE                                                                        \
    FLAG_DB,                                                                               \
    {"note", 0, "TEXT", "a remark to show with the group; an empty one removes it", true}, \
    FLAG_FORMAT("text|json")
/* clang-format on */

static const cli_flag flags[] = {FLAGS_ISSUE, {0}};

static const cli_command issue_fix = {
    .name = "issue fix",
    .summary = "say in which version a group is fixed",
    .operands = "ID...",
    .description =
        "Lists hide the group, and reports from older builds leave it hidden. If it shows in that "
        "version or a later one, it is regressed. The version need not have been released.",
    .flags =
        (const cli_flag[]){
            {"in", 0, "VERSION",
             "the first version with the fix: 4.3, 88 or \"4.3 (88)\" (required)"},
            {"package", 0, "NAME", "whose version that is, for a group of several apps"},
            FLAGS_ISSUE,
            {0},
        },
    .examples =
        (const cli_example[]){
            {"thaw issue fix 9f2c41d0 --in 4.3 --db anrs.db", "close it until it comes back"}, {0}},
    .run = run_fix,
};

static const cli_command issue_ignore = {
    .name = "issue ignore",
    .summary = "hide a group for good",
    .operands = "ID...",
    .description = "Lists hide the group in every version, and it fails no gate. Its events are "
                   "still stored and counted.",
    .flags = flags,
    .examples =
        (const cli_example[]){{"thaw issue ignore 9f2c41d0 --note 'a GPU driver' --db anrs.db",
                               "a bug that is not the app's"},
                              {0}},
    .run = run_ignore,
};

static const cli_command issue_reopen = {
    .name = "issue reopen",
    .summary = "make a group open again",
    .operands = "ID...",
    .description =
        "Forgets that the group was fixed or ignored. On an open group it only sets the note.",
    .flags = flags,
    .examples =
        (const cli_example[]){{"thaw issue reopen 9f2c41d0 --db anrs.db", "list it again"}, {0}},
    .run = run_reopen,
};

static const cli_command issue_merge = {
    .name = "issue merge",
    .summary = "join groups that are one bug",
    .operands = "ID ID...",
    .description = "The group keeps the first one's id and state, answers to all of the ids, and "
                   "takes their future events too.",
    .flags = flags,
    .examples =
        (const cli_example[]){
            {"thaw issue merge 9f2c41d0 656e80c5 --db anrs.db", "count two groups as one"}, {0}},
    .run = run_merge,
};

static const cli_command issue_unmerge = {
    .name = "issue unmerge",
    .summary = "take a merged group apart",
    .operands = "ID...",
    .description = "Each part gets back its id, and the state that it had before the merge.",
    .flags = flags,
    .examples =
        (const cli_example[]){{"thaw issue unmerge 9f2c41d0 --db anrs.db", "undo a merge"}, {0}},
    .run = run_unmerge,
};

const cli_command command_issue = {
    .name = "issue",
    .summary = "mark a group fixed or ignored, or merge groups",
    .description = "Keeps in the database what a team has decided about the groups of `thaw "
                   "triage`. The first four or more digits of an id will do. A state follows the "
                   "group's events when other rules or a late mapping give them another id.",
    .examples =
        (const cli_example[]){
            {"thaw issue fix 9f2c41d0 --in 4.3 --db anrs.db", "close it until it comes back"},
            {"thaw issue merge 9f2c41d0 656e80c5 --db anrs.db", "count two groups as one"},
            {0},
        },
    .subcommands = (const cli_command *const[]){&issue_fix, &issue_ignore, &issue_reopen,
                                                &issue_merge, &issue_unmerge, NULL},
};
