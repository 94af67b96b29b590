#include "cli/arguments.h"
#include "cli/help/generated_text.h"

typedef struct {
    const char *term;
    const char *meaning;
} definition;

static const definition environment[] = {
    {"THAW_CACHE_DIR", "Where indexes that can be rebuilt live. Default: $XDG_CACHE_HOME/thaw, or "
                       "~/.cache/thaw."},
    {"THAW_CACHE_LIMIT_MB", "The most that those indexes may take. Default: 1024."},
    {"THAW_DATA_DIR", "Where kept mappings live. Default: $XDG_DATA_HOME/thaw, or "
                      "~/.local/share/thaw."},
    {"ANDROID_NDK_HOME", "Where llvm-symbolizer is looked for, before PATH."},
    {"NO_COLOR", "Turns colour off, unless --color always is given."},
};

static void add_roff(buffer *out, slice text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '.' && slice_ends_with(buffer_slice(out), "\n"))
            buffer_add_string(out, "\\&"); /* Or the line would be a request. */
        if (c == '-' || c == '\\')
            buffer_add_string(out, c == '-' ? "\\-" : "\\e");
        else if (c == '\'' || c == '~')
            buffer_add_string(out, c == '~' ? "\\(ti" : "\\(aq");
        else
            buffer_add_char(out, c);
    }
}

static void add_definition(buffer *out, const char *term, const char *meaning)
{
    buffer_add_string(out, ".TP\n\\fB");
    add_roff(out, slice_of(term));
    buffer_add_string(out, "\\fR\n");
    add_roff(out, slice_of(meaning));
    buffer_add_char(out, '\n');
}

static void add_command(buffer *out, const cli_command *command, arena *a)
{
    slice rest = slice_of(command->description);
    for (slice paragraph; slice_next_line(&rest, &paragraph);) {
        add_roff(out, paragraph);
        buffer_add_string(out, rest.len ? "\n.PP\n" : "\n");
    }

    cli_flag_list flags = cli_flags_of(command, a);
    for (size_t i = 0; i < flags.count; i++)
        if (!command->name[0] || !cli_flag_is_common(flags.items[i]))
            add_definition(out, slice_trim(cli_flag_spelling(flags.items[i], a)).ptr,
                           flags.items[i]->help);

    buffer_add_string(out, ".PP\nExamples:\n");
    for (const cli_example *example = command->examples; example->command; example++)
        add_definition(out, example->command, example->purpose);
}

void write_man_page(buffer *out, const cli_command *program, arena *a)
{
    buffer_add_string(out,
                      ".TH THAW 1 \"\" \"thaw " THAW_VERSION "\" \"User Commands\"\n.nh\n.ad l\n");
    buffer_format(out, ".SH NAME\nthaw \\- %s\n", program->summary);
    buffer_format(out, ".SH SYNOPSIS\n%s\n.SH DESCRIPTION\n", cli_usage_line(program, a).ptr);
    add_command(out, program, a);

    buffer_add_string(out, ".SH COMMANDS\n");
    cli_command_list commands = cli_commands_under(program, a);
    for (size_t i = 0; i < commands.count; i++) {
        buffer_add_string(out, ".SS \"");
        add_roff(out, cli_usage_line(commands.items[i], a));
        buffer_add_string(out, "\"\n");
        add_command(out, commands.items[i], a);
    }

    buffer_add_string(out, ".SH ENVIRONMENT\n");
    for (size_t i = 0; i < COUNT_OF(environment); i++)
        add_definition(out, environment[i].term, environment[i].meaning);
    buffer_add_string(out,
                      ".SH SEE ALSO\nThe manual, in share/doc/thaw under the install prefix.\n");
}
