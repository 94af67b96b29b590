/* thaw retrace: R8's retrace command. */
#include "r8map/retrace.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "io/file.h"
#include "text/escape.h"
#include "text/suggest.h"
#include <unistd.h>

/* R8's command line has rules of its own: flags may stand anywhere, one dash is as good as two, and
 * --noquiet and --noverify-mapping-file-hash act as the plain flags do. */
typedef struct {
    const char *mapping; /* NULL with --store. */
    const char *trace;   /* NULL for standard input. */
    const char *regex;   /* NULL for the default. */
    const char *package;
    const char *version_code;
    const char *color;
    bool help;
    bool version;
    bool verbose;
    bool quiet;
    bool info;
    bool verify_hash;
    bool no_cache;
    bool store;
} retrace_arguments;

typedef struct {
    retrace_arguments *out;
    const cli_args *args;
    size_t next;
    LIST_OF(const char *) files;
    size_t files_before_verify;
} parser;

/* R8 adds the second dash before it knows what a word is, so a regex gets one too. */
static const char *take_word(parser *p)
{
    const char *word = p->args->operands.items[p->next++];

    if (word[0] == '-' && word[1] != '-' && word[1] != '\0')
        return arena_format(p->args->memory, "-%s", word).ptr;
    return word;
}

static bool take_switch(parser *p, const char *word)
{
    retrace_arguments *out = p->out;
    bool ignored = false;
    const struct {
        const char *name;
        bool *is_set;
    } switches[] = {
        {"--help", &out->help},
        {"--version", &out->version},
        {"--verbose", &out->verbose},
        {"--quiet", &out->quiet},
        {"--noquiet", &out->quiet},
        {"--info", &out->info},
        {"--noinfo", &ignored},
        {"--verify-mapping-file-hash", &out->verify_hash},
        {"--noverify-mapping-file-hash", &out->verify_hash},
        {"--no-cache", &out->no_cache},
        {"--store", &out->store},
    };

    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (strcmp(word, switches[i].name) == 0) {
            *switches[i].is_set = true;
            return true;
        }
    }
    return false;
}

static const char **value_target(retrace_arguments *out, slice name)
{
    const struct {
        const char *name;
        const char **value;
    } flags[] = {
        {"--regex", &out->regex},           {"--r", &out->regex},
        {"--partition-map", &out->mapping}, {"--p", &out->mapping},
        {"--package", &out->package},       {"--version-code", &out->version_code},
        {"--color", &out->color},
    };

    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (slice_is(name, flags[i].name))
            return flags[i].value;
    return NULL;
}

static bool take_value(parser *p, const char *word, const char **target, thaw_error *err)
{
    const char *equals = strchr(word, '=');

    if (!equals && p->next == p->args->operands.count)
        return error_set_usage(err, "%s needs a value", word);

    const char *value = equals ? equals + 1 : take_word(p);
    if (*value)
        *target = value;
    return true;
}

static bool reject_flag(const parser *p, const char *word, thaw_error *err)
{
    suggestion nearest = {.typed = slice_before(slice_of(word + 2), '=')};

    if (slice_is(nearest.typed, "noverbose"))
        return error_set_usage(err, "--noverbose means --verbose to R8; say that, or leave it out");
    for (const cli_flag *flag = p->args->command->flags; flag->name; flag++)
        suggestion_offer(&nearest, flag->name);
    if (nearest.best)
        return error_set_usage(err, "unknown flag %s; did you mean --%s?", word, nearest.best);
    return error_set_usage(err, "unknown flag %s", word);
}

static bool take_argument(parser *p, thaw_error *err)
{
    const char *word = take_word(p);
    const char **target = value_target(p->out, slice_before(slice_of(word), '='));

    if (target)
        return take_value(p, word, target, err);
    if (take_switch(p, word))
        return true;
    if (slice_starts_with(slice_of(word), "--") && !file_exists(word))
        return reject_flag(p, word, err);
    LIST_PUSH(p->args->memory, &p->files, word);
    p->files_before_verify += !p->out->verify_hash;
    return true;
}

static bool assign_files(parser *p, thaw_error *err)
{
    retrace_arguments *out = p->out;
    size_t used = 0;

    if (out->store && (out->mapping || out->verify_hash || p->files.count > 1))
        return error_set_usage(err, "--store finds the mapping itself, so name only the trace");
    if (!out->store && (out->package || out->version_code))
        return error_set_usage(err, "--package and --version-code go with --store");
    if (!out->store && !out->mapping) {
        if (p->files.count == 0)
            return error_set_usage(err, "name the mapping, or use --store");
        out->mapping = p->files.items[used++];
    }
    if (used < p->files_before_verify)
        out->trace = p->files.items[used++];
    if (used < p->files.count)
        return error_set_usage(err, "'%s' is one argument too many", p->files.items[used]);
    if (out->trace && strcmp(out->trace, "-") == 0)
        out->trace = NULL;
    if (out->mapping && strcmp(out->mapping, "-") == 0 && !out->trace && !out->verify_hash)
        return error_set_usage(err, "the mapping and the trace cannot both be standard input");
    return true;
}

static bool parse_arguments(retrace_arguments *out, const cli_args *args, thaw_error *err)
{
    parser p = {.out = out, .args = args};

    *out = (retrace_arguments){0};
    while (p.next < args->operands.count && !out->help && !out->version)
        if (!take_argument(&p, err))
            return false;
    return out->help || out->version || assign_files(&p, err);
}

static void print_warning(slice message, bool is_warning)
{
    if (is_warning)
        console_warn("%s", message.ptr);
}

static void print_any_notice(slice message, bool is_warning)
{
    (is_warning ? console_warn : console_note)("%s%s", is_warning ? "" : "Info: ", message.ptr);
}

static void print_prompt(void)
{
    console_note("Waiting for stack-trace input... (end it with Ctrl-D)");
}

static bool verify_hash(const retrace_arguments *given, thaw_error *err)
{
    r8map_hash_verdict verdict;

    if (given->trace && access(given->trace, R_OK) != 0)
        return file_error(err, "read", given->trace);
    if (!r8map_verify_hash(given->mapping, &verdict, err))
        return false;
    if (verdict == R8_HASH_ABSENT)
        console_warn("%s has no pg_map_hash to verify", file_display_name(given->mapping));
    return true;
}

/* Of control characters, only tabs and line ends reach a terminal. */
static void print_escaped(slice lines)
{
    size_t start = 0;

    for (size_t at = 0; at < lines.len; at++) {
        if (lines.ptr[at] != '\t' && lines.ptr[at] != '\n')
            continue;
        escape_terminal(console_out(), slice_between(lines.ptr + start, lines.ptr + at));
        console_write((slice){lines.ptr + at, 1});
        start = at + 1;
    }
}

static bool retrace(const retrace_arguments *given, arena *a, thaw_error *err)
{
    const char *version = given->version_code;
    r8map_retrace_job job = {
        .mapping = given->mapping,
        .build = {.package = slice_of(given->package), .version_code = NUMBER_UNKNOWN},
        .trace = given->trace,
        .regex = given->regex,
        .verbose = given->verbose,
        .no_cache = given->no_cache,
        .write = isatty(STDOUT_FILENO) ? print_escaped : console_write,
        .flush = console_flush,
        .notice = given->info ? print_any_notice : print_warning,
        .prompt = !given->trace && !given->quiet && isatty(STDIN_FILENO) ? print_prompt : NULL,
    };

    if (version && (!slice_to_int(slice_of(version), &job.build.version_code) || *version == '-'))
        return error_set_usage(err, "--version-code takes a whole number, not '%s'", version);
    return r8map_retrace_text(&job, a, err);
}

static int run_retrace(const cli_args *args)
{
    retrace_arguments given;
    thaw_error err;

    if (!parse_arguments(&given, args, &err))
        return cli_usage_error(args, "%s", err.message);
    if (given.color)
        console_set_color(given.color);
    if (given.help)
        cli_print_help(args->command);
    else if (given.version)
        buffer_add_string(console_out(), "Retrace 9.0.32 (thaw " THAW_VERSION ")\n");
    else if (!(given.verify_hash ? verify_hash(&given, &err) : retrace(&given, args->memory, &err)))
        return console_fail(&err);
    return STATUS_OK;
}

static const cli_flag flags[] = {
    {"regex", 0, "PATTERN", "what a line looks like: a Java regex with %c, %m, %S and so on"},
    {"verbose", 0, NULL, "show each method's signature"},
    {"quiet", 0, NULL, "do not say that a trace is awaited on a terminal"},
    {"info", 0, NULL, "tell of metadata in the mapping that is not understood"},
    {"verify-mapping-file-hash", 0, NULL, "check the mapping against its hash; retrace nothing"},
    {"partition-map", 0, "FILE", "R8's zip of partitions, in place of MAPPING"},
    {"store", 0, NULL, "take the mapping from the store, by the trace's r8-map-id-"},
    {"package", 0, "NAME", "with --store: the application id, for a trace without a map id"},
    {"version-code", 0, "N", "with --store: the version code, for a trace without a map id"},
    {"no-cache", 0, NULL, "neither read an index nor leave one behind"},
    {"version", 0, NULL, "show the version"},
    {0},
};

static const cli_example examples[] = {
    {"thaw retrace mapping.txt crash.txt", "name a stack trace back"},
    {"adb logcat | thaw retrace mapping.txt", "do so for a live log, line by line"},
    {"thaw retrace --store crash.txt", "use the mapping that was kept with thaw map add"},
    {0},
};

const cli_command command_retrace = {
    .name = "retrace",
    .summary = "name a minified stack trace back, as R8's retrace does",
    .operands = "MAPPING [TRACE]",
    .operand_completion = COMPLETE_FILE,
    .description = "Takes the flags of R8 9.0.32's retrace and prints what it prints. The mapping "
                   "is R8's or ProGuard's, as text, gzip, zip or .aab. Without TRACE it reads "
                   "standard input, and prints each line as it comes.\n"
                   "Run through a link named retrace, thaw is this command.",
    .flags = flags,
    .examples = examples,
    .parses_itself = true,
    .run = run_retrace,
};
