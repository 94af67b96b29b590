#include "cli/arguments.h"
#include "base/ascii.h"
#include "cli/console.h"
#include "text/suggest.h"

struct cli_given_flag {
    const cli_flag *flag;
    const char *values[2];
};

typedef struct cli_given_flag given_flag;

static const cli_flag common_flags[] = {
    {"color", 0, "auto|always|never", "when to use colour (default: auto, on a terminal)"},
    {"help", 'h', NULL, "show this help"},
    {0},
};

cli_flag_list cli_flags_of(const cli_command *command, arena *a)
{
    cli_flag_list flags = {0};
    for (const cli_flag *flag = command->flags; flag && flag->name; flag++)
        LIST_PUSH(a, &flags, flag);
    for (const cli_flag *flag = common_flags; flag->name; flag++)
        if (!command->parses_itself || flag->letter == 'h')
            LIST_PUSH(a, &flags, flag);
    return flags;
}

static void add_commands_under(cli_command_list *out, const cli_command *parent, arena *a)
{
    for (const cli_command *const *child = parent->subcommands; child && *child; child++) {
        LIST_PUSH(a, out, *child);
        add_commands_under(out, *child, a);
    }
}

cli_command_list cli_commands_under(const cli_command *command, arena *a)
{
    cli_command_list commands = {0};
    add_commands_under(&commands, command, a);
    return commands;
}

slice cli_command_word(const cli_command *command)
{
    return slice_after_last(slice_of(command->name), ' ');
}

size_t cli_flag_value_count(const cli_flag *flag)
{
    return !flag->value ? 0 : strchr(flag->value, ' ') ? 2 : 1;
}

bool cli_flag_has_choices(const cli_flag *flag)
{
    return flag->value && strchr(flag->value, '|') && ascii_is_lower(flag->value[0]);
}

bool cli_flag_is_common(const cli_flag *flag)
{
    for (const cli_flag *common = common_flags; common->name; common++)
        if (flag == common)
            return true;
    return false;
}

slice cli_flag_spelling(const cli_flag *flag, arena *a)
{
    const char *letter = flag->letter ? arena_format(a, "-%c,", flag->letter).ptr : "";
    return arena_format(a, "%-3s --%s%s%s", letter, flag->name, flag->value ? " " : "",
                        flag->value ? flag->value : "");
}

const cli_command *cli_subcommand(const cli_command *parent, const char *word, thaw_error *err)
{
    for (const cli_command *const *child = parent->subcommands; child && *child; child++)
        if (slice_is(cli_command_word(*child), word))
            return *child;

    suggestion nearest = {slice_of(word)};
    for (const cli_command *const *child = parent->subcommands; child && *child; child++)
        suggestion_offer(&nearest, cli_command_word(*child).ptr);
    error_format(err, ERROR_USAGE, "unknown command '%s'", word);
    if (nearest.best)
        error_advise(err, "did you mean '%s'?", nearest.best);
    return NULL;
}

static const cli_flag *find_flag(const cli_args *args, slice typed, thaw_error *err)
{
    slice name = slice_skip(typed, slice_starts_with(typed, "--") ? 2 : 1);
    bool is_long = typed.len - name.len == 2;
    suggestion nearest = {name};
    cli_flag_list flags = cli_flags_of(args->command, args->memory);
    for (size_t i = 0; i < flags.count; i++) {
        const cli_flag *flag = flags.items[i];
        if (is_long ? slice_is(name, flag->name) : name.len == 1 && name.ptr[0] == flag->letter)
            return flag;
        suggestion_offer(&nearest, flag->name);
    }
    error_format(err, ERROR_USAGE, "unknown flag '%.*s'", SLICE_ARGS(typed));
    if (nearest.best)
        error_advise(err, "did you mean '--%s'?", nearest.best);
    return NULL;
}

static bool check_choice(const cli_flag *flag, const char *value, arena *a, thaw_error *err)
{
    suggestion nearest = {slice_of(value)};
    slice choices = slice_of(flag->value);
    for (slice choice; slice_next_field(&choices, '|', &choice);) {
        if (slice_is(choice, value))
            return true;
        suggestion_offer(&nearest, arena_copy(a, choice).ptr);
    }
    error_format(err, ERROR_USAGE, "--%s takes %s, not '%s'", flag->name, flag->value, value);
    if (nearest.best)
        error_advise(err, "did you mean '%s'?", nearest.best);
    return false;
}

/* Reads the flag at **words with its values, and moves past them. */
static bool parse_flag(cli_args *args, char ***words, thaw_error *err)
{
    slice typed = slice_of(*(*words)++);
    slice attached = SLICE_UNKNOWN;
    slice_cut(typed, "=", &typed, &attached);
    given_flag given = {find_flag(args, typed, err), {attached.ptr}};
    if (!given.flag)
        return false;

    size_t wanted = cli_flag_value_count(given.flag);
    if (wanted == 0 && slice_is_known(attached))
        return error_set_usage(err, "--%s takes no value", given.flag->name);
    for (size_t i = slice_is_known(attached); i < wanted; i++) {
        if (!**words || slice_starts_with(slice_of(**words), "--"))
            return error_set_usage(err, "--%s needs %s after it", given.flag->name,
                                   given.flag->value);
        given.values[i] = *(*words)++;
    }
    if (wanted && !given.values[0][0] && !given.flag->may_be_empty)
        return error_set_usage(err, "--%s needs %s, but its value is empty", given.flag->name,
                               given.flag->value);
    if (cli_flag_has_choices(given.flag) &&
        !check_choice(given.flag, given.values[0], args->memory, err))
        return false;
    LIST_PUSH(args->memory, &args->given, given);
    return true;
}

static bool take_word(cli_args *args, const char *word, thaw_error *err)
{
    if (args->command->subcommands) {
        const cli_command *chosen = cli_subcommand(args->command, word, err);
        if (chosen)
            args->command = chosen;
        return chosen != NULL;
    }
    if (!args->command->operands)
        return error_set_usage(err, "unexpected argument '%s'", word);
    LIST_PUSH(args->memory, &args->operands, word);
    return true;
}

static bool is_flag(const cli_args *args, const char *word)
{
    if (args->command->parses_itself)
        return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
    return word[0] == '-' && word[1] != '\0';
}

bool cli_parse(cli_args *args, char **words, thaw_error *err)
{
    bool flags_ended = false;
    while (*words) {
        if (flags_ended || !is_flag(args, *words)) {
            if (!take_word(args, *words++, err))
                return false;
        } else if (strcmp(*words, "--") == 0) {
            flags_ended = true;
            words++;
        } else if (!parse_flag(args, &words, err)) {
            return false;
        }
    }
    return true;
}

static const given_flag *last_use(const cli_args *args, const char *name)
{
    for (size_t i = args->given.count; i > 0; i--)
        if (strcmp(args->given.items[i - 1].flag->name, name) == 0)
            return &args->given.items[i - 1];
    return NULL;
}

bool cli_has(const cli_args *args, const char *name)
{
    return last_use(args, name) != NULL;
}

const char *cli_value(const cli_args *args, const char *name)
{
    const given_flag *given = last_use(args, name);
    return given ? given->values[0] : NULL;
}

const char *cli_second_value(const cli_args *args, const char *name)
{
    const given_flag *given = last_use(args, name);
    return given ? given->values[1] : NULL;
}

bool cli_value_is(const cli_args *args, const char *name, const char *value)
{
    const char *given = cli_value(args, name);
    return given && strcmp(given, value) == 0;
}

bool cli_number(const cli_args *args, const char *name, int64_t *value)
{
    const char *given = cli_value(args, name);
    int64_t number;
    if (!given)
        return true;
    if (!slice_to_int(slice_of(given), &number) || number < 0) {
        cli_usage_error(args, "--%s takes a whole number from 0 up, not '%s'", name, given);
        return false;
    }
    *value = number;
    return true;
}

int cli_usage_error(const cli_args *args, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    slice message = arena_vformat(args->memory, format, values);
    va_end(values);

    const char *name = args->command->name;
    thaw_error err;
    error_format(&err, ERROR_USAGE, "%s (see 'thaw %s%s--help')", message.ptr, name,
                 name[0] ? " " : "");
    return console_fail(&err);
}
