/* thaw map: keeps mappings after their build folders are gone. */
#include "cli/commands.h"
#include "cli/console.h"
#include "config/config.h"
#include "history/history.h"
#include "render/store.h"

static bool wants_json(const cli_args *args)
{
    return cli_value_is(args, "format", "json");
}

static void show_change(const cli_args *args, const r8map_stored *row, const char *verb,
                        const char *action)
{
    styled_text to = console_text();

    if (wants_json(args))
        store_render_json(console_out(), row, action);
    else
        store_render_change(&to, verb, row);
}

/* A version code is of no use without its package, which the config may know. */
static bool find_package(const cli_args *args, slice *package, thaw_error *err)
{
    thaw_config config;

    *package = slice_of(cli_value(args, "package"));
    if (slice_is_known(*package) || !(cli_has(args, "version-code") || cli_has(args, "config")))
        return true;
    if (!config_load(&config, cli_value(args, "config"), NULL, args->memory, err))
        return false;
    *package = config.package;
    return true;
}

/* A whole hash needs no repository, since CI may have only the build's outputs. */
static bool find_commit(const cli_args *args, slice *commit, thaw_error *err)
{
    enum { SHA1_DIGITS = 40 };
    const char *rev = cli_value(args, "rev");
    const char *root = cli_has(args, "root") ? cli_value(args, "root") : ".";
    checkout *tree = NULL;

    *commit = slice_of(rev);
    if (!rev || (commit->len >= SHA1_DIGITS && r8map_id_is_hash(*commit) && !cli_has(args, "root")))
        return true;
    if (!checkout_open(&tree, root, err))
        return false;

    history *h = history_open(tree);
    bool ok = h ? history_resolve(commit, h, rev, err)
                : error_set_usage(err,
                                  "--rev %s needs a git repository, and %s is in none; give "
                                  "--root, or the commit's whole hash",
                                  rev, root);
    *commit = ok ? arena_copy(args->memory, *commit) : SLICE_UNKNOWN;
    history_close(h);
    checkout_close(tree);
    return ok;
}

static int run_add(const cli_args *args)
{
    r8map_build build = {.version_code = NUMBER_UNKNOWN};
    r8map_addition added;
    thaw_error err;

    if (args->operands.count != 1)
        return cli_usage_error(args, "name one mapping");
    if (!cli_number(args, "version-code", &build.version_code))
        return STATUS_USAGE;

    if (!find_commit(args, &build.commit, &err) || !find_package(args, &build.package, &err) ||
        !r8map_store_add(&added, args->operands.items[0], &build, args->memory, &err))
        return console_fail(&err);
    show_change(args, &added.row, added.is_new ? "Added" : "Already kept",
                added.is_new ? "added" : "already_kept");
    LIST_FOR_EACH(const slice, warning, &added.warnings)
        console_warn("%s", warning->ptr);
    return STATUS_OK;
}

static int run_list(const cli_args *args)
{
    styled_text to = console_text();
    r8map_stored_list rows;
    thaw_error err;

    if (!r8map_store_list(&rows, args->memory, &err))
        return console_fail(&err);
    if (wants_json(args))
        LIST_FOR_EACH(const r8map_stored, row, &rows)
            store_render_json(console_out(), row, NULL);
    else if (rows.count > 0)
        store_render_table(&to, &rows);
    else
        console_note("the store is empty; keep a mapping with `thaw map add FILE`");
    return STATUS_OK;
}

static int run_remove(const cli_args *args)
{
    int status = STATUS_OK;

    if (args->operands.count == 0)
        return cli_usage_error(args, "name a mapping by its id, which `thaw map list` shows");
    for (size_t i = 0; i < args->operands.count; i++) {
        r8map_stored_list removed;
        thaw_error err;

        if (!r8map_store_remove(&removed, slice_of(args->operands.items[i]), args->memory, &err)) {
            status = console_fail(&err);
            continue;
        }
        LIST_FOR_EACH(const r8map_stored, row, &removed)
            show_change(args, row, "Removed", "removed");
    }
    return status;
}

static int run_prune(const cli_args *args)
{
    r8map_prune_rules rules = {NUMBER_UNKNOWN, NUMBER_UNKNOWN, cli_has(args, "dry-run")};
    r8map_stored_list removed;
    thaw_error err;

    if (!cli_number(args, "keep", &rules.keep) ||
        !cli_number(args, "older-than", &rules.older_than_days))
        return STATUS_USAGE;
    if (!r8map_store_prune(&removed, &rules, args->memory, &err))
        return console_fail(&err);
    LIST_FOR_EACH(const r8map_stored, row, &removed)
        show_change(args, row, rules.dry_run ? "Would remove" : "Removed",
                    rules.dry_run ? "would_remove" : "removed");
    if (cli_has(args, "cache"))
        console_note("%s %.1f MiB of indexes", rules.dry_run ? "would delete" : "deleted",
                     (double)r8map_cache_clear(rules.dry_run) / MIB);
    else if (removed.count == 0)
        console_note("nothing to remove%s",
                     rules.keep < 0 && rules.older_than_days < 0
                         ? "; choose old mappings with --keep N or --older-than DAYS"
                         : "");
    return STATUS_OK;
}

static const cli_flag format_only[] = {FLAG_FORMAT("text|json"), {0}};

static const cli_command map_add = {
    .name = "map add",
    .summary = "keep a build's mapping",
    .operands = "FILE",
    .operand_completion = COMPLETE_FILE,
    .description = "Keeps a compressed copy of a mapping.txt or mapping.prt, or of the mapping in "
                   "a gzip, zip or "
                   ".aab file. Reports find it by the r8-map-id- in their frames, by Sentry's "
                   "ProGuard UUID, or by "
                   "their package and version code. An .aab states its own package, version code "
                   "and commit. Adding a mapping twice keeps one copy.",
    .flags =
        (const cli_flag[]){
            {"package", 0, "NAME", "the application id (default: the .aab's, or the config's)"},
            {"version-code", 0, "N", "the build's version code (default: the .aab's)"},
            {"rev", 0, "REV", "the commit that was built (default: the .aab's)"},
            {"root", 0, "DIR", "the repository that has REV (default: the working directory)"},
            {"config", 'c', "FILE", "the config (default: thaw.yml)"},
            FLAG_FORMAT("text|json"),
            {0},
        },
    .examples =
        (const cli_example[]){
            {"thaw map add mapping.txt --package com.example.shop --version-code 87",
             "keep a release's mapping"},
            {"thaw map add mapping.txt --version-code 87 --rev HEAD", "keep its commit too"},
            {"thaw map add app-release.aab", "keep the one inside an app bundle"},
            {0},
        },
    .run = run_add,
};

static const cli_command map_list = {
    .name = "map list",
    .summary = "list the kept mappings, newest first",
    .description = "Lists each kept mapping once for every build that it was added for.",
    .flags = format_only,
    .examples = (const cli_example[]){{"thaw map list", "show ids, versions and sizes"}, {0}},
    .run = run_list,
};

static const cli_command map_remove = {
    .name = "map remove",
    .summary = "delete kept mappings",
    .operands = "ID...",
    .description = "Deletes a mapping for good. The first four or more characters of its id or of "
                   "its SHA-256 will do, if they fit no other.",
    .flags = format_only,
    .examples = (const cli_example[]){{"thaw map remove 5a8f293", "delete one mapping"}, {0}},
    .run = run_remove,
};

static const cli_command map_prune = {
    .name = "map prune",
    .summary = "delete old mappings",
    .description = "Deletes the mappings that neither --keep nor --older-than spares. Without "
                   "either it deletes no mapping, and only forgets those whose file is gone.",
    .flags =
        (const cli_flag[]){
            {"keep", 0, "N", "spare the N builds of each package that were added last"},
            {"older-than", 0, "DAYS", "spare the builds that were added within DAYS"},
            {"cache", 0, NULL, "also delete every cached index; they are rebuilt on use"},
            {"dry-run", 0, NULL, "show what would go, and delete nothing"},
            FLAG_FORMAT("text|json"),
            {0},
        },
    .examples =
        (const cli_example[]){
            {"thaw map prune --keep 20 --older-than 365",
             "delete what is a year old, except each package's last 20"},
            {0},
        },
    .run = run_prune,
};

const cli_command command_map = {
    .name = "map",
    .summary = "keep mappings, so that reports find their own",
    .description = "The store keeps each release's mapping after its build folder is gone. anr, "
                   "mark, ingest and retrace --store then choose the right one themselves. It "
                   "lives in $THAW_DATA_DIR, else $XDG_DATA_HOME/thaw, else ~/.local/share/thaw.",
    .examples =
        (const cli_example[]){
            {"thaw map add mapping.txt --package com.example.shop --version-code 87",
             "keep a release's mapping"},
            {"thaw map list", "show what is kept"},
            {0},
        },
    .subcommands = (const cli_command *const[]){&map_add, &map_list, &map_remove, &map_prune, NULL},
};
