/* triage_flags.c: reads --db and the filter, and explains a filter that finds nothing. */
#include "cli/commands/triage_flags.h"

#include "cli/console.h"
#include "text/escape.h"
#include "text/suggest.h"
#include <time.h>

enum { SECONDS_AN_HOUR = 3600, SECONDS_A_DAY = 86400, DATE_LENGTH = 10 };

static const cli_flag filter_flags[] = {FLAGS_TRIAGE_FILTER};

/* "7d" or "12h". */
static timestamp time_ago(slice text)
{
    uint64_t count;
    if (!slice_take_decimal(&text, &count) || count > INT32_MAX ||
        !(slice_is(text, "d") || slice_is(text, "h")))
        return (timestamp){0};
    int64_t unit = slice_is(text, "d") ? SECONDS_A_DAY : SECONDS_AN_HOUR;
    return (timestamp){time(NULL) - (int64_t)count * unit, true, true};
}

static bool read_time(timestamp *out, const cli_args *args, const char *flag, thaw_error *err)
{
    slice given = slice_of(cli_value(args, flag));
    if (!slice_is_known(given))
        return true;
    slice rest = given;
    *out = timestamp_take(&rest);
    if (rest.len)
        *out = time_ago(given);
    else if (given.len == DATE_LENGTH && strcmp(flag, "until") == 0)
        out->seconds += SECONDS_A_DAY;
    return out->known ||
           error_set_usage(err,
                           "--%s: '%s' is no time; write 2025-03-14, 2025-03-14T09:30, 7d or 12h",
                           flag, given.ptr);
}

static bool check_cause(slice name, thaw_error *err)
{
    anr_cause cause;
    if (!slice_is_known(name) || anr_cause_from_name(&cause, name))
        return true;
    suggestion near = {name};
    buffer all = {0};
    for (cause = CAUSE_UNKNOWN; cause <= CAUSE_MAIN_IDLE; cause++) {
        suggestion_offer(&near, anr_cause_name(cause));
        buffer_format(&all, "%s%s", all.len ? ", " : "", anr_cause_name(cause));
    }
    error_format(err, ERROR_USAGE, "--cause: '%s' is no cause", name.ptr);
    if (near.best)
        error_advise(err, "did you mean %s?", near.best);
    else
        error_advise(err, "the causes are %s", buffer_string(&all));
    buffer_release(&all);
    return false;
}

bool triage_flags_open_db(triage_db **db, const cli_args *args, triage_access access,
                          thaw_error *err)
{
    *db = NULL;
    const char *path = cli_value(args, "db");
    if (!path || strcmp(path, "-") == 0)
        return error_set_usage(err, "name the database's file, as in `thaw %s --db anrs.db`",
                               args->command->name);
    return triage_open(db, path, access, err);
}

bool triage_flags_open(triage_db **db, triage_filter *filter, const cli_args *args, thaw_error *err)
{
    *db = NULL;
    *filter = (triage_filter){
        .package = slice_of(cli_value(args, "package")),
        .version = slice_of(cli_value(args, "version")),
        .cause = slice_of(cli_value(args, "cause")),
    };
    return check_cause(filter->cause, err) && read_time(&filter->since, args, "since", err) &&
           read_time(&filter->until, args, "until", err) &&
           triage_flags_open_db(db, args, TRIAGE_READ, err);
}

triage_question triage_flags_question(const cli_args *args)
{
    return (triage_question){.root = cli_value(args, "root"),
                             .old_version = slice_of(cli_value(args, "compare")),
                             .new_version = slice_of(cli_second_value(args, "compare"))};
}

void triage_flags_tell(const triage_answer *answer)
{
    LIST_FOR_EACH(const slice, note, &answer->notes)
        console_note("%s", note->ptr);
}

static slice quoted(const char *word, arena *a)
{
    buffer text = {0};
    escape_shell(&text, slice_of(word));
    slice copy = arena_copy(a, buffer_slice(&text));
    buffer_release(&text);
    return copy;
}

slice triage_flags_quoted_db(const cli_args *args)
{
    return quoted(cli_value(args, "db"), args->memory);
}

slice triage_flags_command(const cli_args *args)
{
    arena *a = args->memory;
    slice command = arena_format(a, "thaw triage --db %s", triage_flags_quoted_db(args).ptr);
    for (size_t i = 0; i < COUNT_OF(filter_flags); i++) {
        const char *value = cli_value(args, filter_flags[i].name);
        if (value)
            command = arena_format(a, "%s --%s %s", command.ptr, filter_flags[i].name,
                                   quoted(value, a).ptr);
    }
    const char *root = cli_value(args, "root");
    return root ? arena_format(a, "%s --root %s", command.ptr, quoted(root, a).ptr) : command;
}

void triage_flags_explain_empty(const cli_args *args, triage_db *db)
{
    bool is_filtered = false;
    for (size_t i = 0; i < COUNT_OF(filter_flags); i++)
        is_filtered |= cli_has(args, filter_flags[i].name);
    thaw_error why;
    if (is_filtered)
        error_format(&why, ERROR_FAILED, "no event passes the filter");
    else
        error_format(&why, ERROR_FAILED, "%s has no events yet; add some with `thaw ingest`",
                     cli_value(args, "db"));
    if (cli_has(args, "version"))
        triage_advise_versions(&why, db, args->memory);
    console_note("%s", why.message);
}
