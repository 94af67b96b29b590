/* Completion scripts for bash, zsh and fish. */
#include "base/ascii.h"
#include "cli/arguments.h"
#include "cli/help/generated_text.h"
#include "text/escape.h"

/* What may stand at one place on the command line. */
typedef struct {
    cli_completion paths;
    const char *words; /* With spaces between them; may be empty. */
} offer;

static const char *replace_char(const char *text, char from, char to, arena *a)
{
    size_t len = strlen(text);
    char *copy = arena_alloc(a, len + 1, 1);
    for (size_t i = 0; i < len; i++)
        copy[i] = (char)(text[i] == from ? to : text[i]);
    return copy;
}

static offer offer_for_flag(const cli_flag *flag, arena *a)
{
    slice value = slice_of(flag->value);
    if (cli_flag_has_choices(flag))
        return (offer){COMPLETE_NOTHING, replace_char(flag->value, '|', ' ', a)};
    if (slice_is(value, "FILE"))
        return (offer){COMPLETE_FILE, ""};
    return (offer){slice_is(value, "DIR") ? COMPLETE_FOLDER : COMPLETE_NOTHING, ""};
}

static offer offer_for_operands(const cli_command *command, arena *a)
{
    offer result = {command->operand_completion, ""};
    if (command->operands && ascii_is_lower(command->operands[0]))
        result.words = replace_char(command->operands, '|', ' ', a);
    for (const cli_command *const *child = command->subcommands; child && *child; child++)
        result.words = arena_format(a, "%s%s%s", result.words, result.words[0] ? " " : "",
                                    cli_command_word(*child).ptr)
                           .ptr;
    return result;
}

static cli_command_list all_commands(const cli_command *program, arena *a)
{
    cli_command_list commands = cli_commands_under(program, a);
    LIST_PUSH(a, &commands, program);
    return commands;
}

static void add_bash_offer(buffer *out, offer what)
{
    static const char *const actions[] = {
        [COMPLETE_NOTHING] = "", [COMPLETE_FILE] = "file", [COMPLETE_FOLDER] = "directory"};
    buffer_format(out, "words='%s' paths='%s'", what.words, actions[what.paths]);
}

static void add_bash_command(buffer *out, const cli_command *command, arena *a)
{
    cli_flag_list flags = cli_flags_of(command, a);
    buffer_format(out, "    '%s')\n        flags='", command->name);
    for (size_t i = 0; i < flags.count; i++)
        buffer_format(out, "%s--%s", i ? " " : "", flags.items[i]->name);
    buffer_add_string(out, "'\n        case $previous in\n");
    for (size_t i = 0; i < flags.count; i++) {
        const cli_flag *flag = flags.items[i];
        if (!flag->value)
            continue;
        buffer_format(out, "        --%s", flag->name);
        if (flag->letter)
            buffer_format(out, " | -%c", flag->letter);
        buffer_add_string(out, ") ");
        add_bash_offer(out, offer_for_flag(flag, a));
        buffer_add_string(out, " ;;\n");
    }
    buffer_add_string(out, "        *) ");
    add_bash_offer(out, offer_for_operands(command, a));
    buffer_add_string(out, " ;;\n        esac\n        ;;\n");
}

void write_bash_completion(buffer *out, const cli_command *program, arena *a)
{
    cli_command_list commands = all_commands(program, a);
    buffer_add_string(
        out, "_thaw() {\n"
             "    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}\n"
             "    local command='' word flags words paths\n"
             "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
             "        case ${command:+$command }$word in\n        ");
    for (size_t i = 0; i < commands.count; i++)
        buffer_format(out, "%s'%s'", i ? " | " : "", commands.items[i]->name);
    buffer_add_string(out, ") command=${command:+$command }$word ;;\n        esac\n    done\n"
                           "    case $command in\n");
    for (size_t i = 0; i < commands.count; i++)
        add_bash_command(out, commands.items[i], a);
    buffer_add_string(
        out, "    esac\n"
             "    [[ $current == -* ]] && words=$flags paths=''\n"
             "    [[ $paths ]] && compopt -o filenames 2>/dev/null\n"
             "    COMPREPLY=()\n"
             "    while IFS='' read -r word; do\n"
             "        COMPREPLY+=(\"$word\")\n"
             "    done < <(compgen -W \"$words\" ${paths:+-A \"$paths\"} -- \"$current\")\n"
             "}\ncomplete -F _thaw thaw\n");
}

static const char *zsh_action(offer what, arena *a)
{
    if (what.paths != COMPLETE_NOTHING)
        return what.paths == COMPLETE_FILE ? "_files" : "_files -/";
    return what.words[0] ? arena_format(a, "(%s)", what.words).ptr : " ";
}

static void add_zsh_word(buffer *out, slice word)
{
    buffer_add_string(out, " \\\n        ");
    escape_shell(out, word);
}

static void add_zsh_flag(buffer *out, const cli_flag *flag, const char *spelling, arena *a)
{
    const char *help = replace_char(replace_char(flag->help, '[', '(', a), ']', ')', a);
    slice spec = arena_format(a, "%s[%s]", spelling, help);
    for (size_t i = 0; i < cli_flag_value_count(flag); i++)
        spec = arena_format(a, "%s:value:%s", spec.ptr, zsh_action(offer_for_flag(flag, a), a));
    add_zsh_word(out, spec);
}

static void add_zsh_function(buffer *out, const cli_command *command, arena *a)
{
    const char *name = command->name[0] ? arena_format(a, "_thaw %s", command->name).ptr : "_thaw";
    name = replace_char(name, ' ', '_', a);
    buffer_format(
        out, "\n%s() {\n    local context state state_descr line opt_args\n    _arguments", name);
    cli_flag_list flags = cli_flags_of(command, a);
    for (size_t i = 0; i < flags.count; i++) {
        const cli_flag *flag = flags.items[i];
        add_zsh_flag(out, flag, arena_format(a, "--%s", flag->name).ptr, a);
        if (flag->letter)
            add_zsh_flag(out, flag, arena_format(a, "-%c", flag->letter).ptr, a);
    }

    const char *action = zsh_action(offer_for_operands(command, a), a);
    if (command->subcommands) {
        add_zsh_word(out, arena_format(a, "1:command:%s", action));
        add_zsh_word(out, SLICE_LITERAL("*::argument:->rest"));
        buffer_format(
            out,
            " && return\n    [[ $state == rest ]] && (($+functions[%s_$words[1]])) && %s_$words[1]",
            name, name);
    } else if (command->operands) {
        add_zsh_word(out, arena_format(a, "*:argument:%s", action));
    }
    buffer_add_string(out, "\n}\n");
}

void write_zsh_completion(buffer *out, const cli_command *program, arena *a)
{
    buffer_add_string(out, "#compdef thaw\n");
    cli_command_list commands = all_commands(program, a);
    for (size_t i = 0; i < commands.count; i++)
        add_zsh_function(out, commands.items[i], a);
    buffer_add_string(out, "\nif [[ $funcstack[1] == _thaw ]]; then\n    _thaw \"$@\"\n"
                           "else\n    compdef _thaw thaw\nfi\n");
}

static void add_fish_offer(buffer *out, offer what)
{
    if (what.paths == COMPLETE_FILE)
        buffer_add_string(out, " -F");
    else
        buffer_format(out, " -f -a '%s'",
                      what.paths == COMPLETE_FOLDER ? "(__fish_complete_directories)" : what.words);
}

static void add_fish_command(buffer *out, const cli_command *command, arena *a)
{
    slice start = arena_format(a, "complete -c thaw -n '__thaw_is_at \"%s\"'", command->name);
    buffer_format(out, "\n%s", start.ptr);
    add_fish_offer(out, offer_for_operands(command, a));
    buffer_add_char(out, '\n');

    cli_flag_list flags = cli_flags_of(command, a);
    for (size_t i = 0; i < flags.count; i++) {
        const cli_flag *flag = flags.items[i];
        buffer_format(out, "%s -l %s", start.ptr, flag->name);
        if (flag->letter)
            buffer_format(out, " -s %c", flag->letter);
        if (flag->value) {
            buffer_add_string(out, " -r");
            add_fish_offer(out, offer_for_flag(flag, a));
        }
        buffer_add_string(out, " -d ");
        escape_shell(out, slice_of(flag->help));
        buffer_add_char(out, '\n');
    }
}

void write_fish_completion(buffer *out, const cli_command *program, arena *a)
{
    cli_command_list commands = all_commands(program, a);
    buffer_add_string(out, "function __thaw_is_at\n    set -l found\n"
                           "    for word in (commandline -opc)[2..-1]\n"
                           "        if contains -- (string join -- ' ' $found $word)");
    for (size_t i = 0; i < commands.count; i++)
        buffer_format(out, " '%s'", commands.items[i]->name);
    buffer_add_string(out, "\n            set -a found $word\n        end\n    end\n"
                           "    test \"$found\" = \"$argv[1]\"\nend\n");
    for (size_t i = 0; i < commands.count; i++)
        add_fish_command(out, commands.items[i], a);
}
