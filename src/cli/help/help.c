/* Writes --help from a command's tables. */
#include "cli/arguments.h"
#include "cli/console.h"
#include "text/table.h"

enum { INDENT = 2, FLAG_HELP_COLUMN = 28 };

static void print_heading(const styled_text *to, const char *heading)
{
    style_format(to, STYLE_STRONG, "\n%s:\n", heading);
}

static void print_usage(const styled_text *to, const cli_command *command, arena *a)
{
    style_add(to, STYLE_STRONG, SLICE_LITERAL("Usage:"));
    style_format(to, STYLE_PLAIN, " %s\n", cli_usage_line(command, a).ptr);
}

static void print_description(const styled_text *to, const cli_command *command)
{
    slice rest = slice_of(command->description);
    for (slice paragraph; slice_next_line(&rest, &paragraph);) {
        buffer_add_char(to->out, '\n');
        style_paragraph(to, STYLE_PLAIN, 0, paragraph);
    }
}

static void print_subcommands(const styled_text *to, const cli_command *command)
{
    print_heading(to, "Commands");
    text_table table = {.indent = INDENT};
    for (const cli_command *const *child = command->subcommands; *child; child++) {
        text_table_cell(&table, STYLE_LINK, cli_command_word(*child));
        text_table_cell(&table, STYLE_PLAIN, slice_of((*child)->summary));
        text_table_end_row(&table);
    }
    text_table_finish(&table, to);
}

static void print_flag(const styled_text *to, const cli_flag *flag, arena *a)
{
    slice spelling = arena_format(a, "%*s%s", INDENT, "", cli_flag_spelling(flag, a).ptr);
    style_add(to, STYLE_LINK, spelling);
    if (spelling.len + 2 > FLAG_HELP_COLUMN)
        buffer_add_char(to->out, '\n');
    else
        buffer_add_repeated(to->out, ' ', FLAG_HELP_COLUMN - spelling.len);
    style_paragraph(to, STYLE_PLAIN, FLAG_HELP_COLUMN, slice_of(flag->help));
}

static void print_examples(const styled_text *to, const cli_command *command)
{
    print_heading(to, "Examples");
    for (const cli_example *example = command->examples; example->command; example++) {
        style_format(to, STYLE_LINK, "%*s%s\n", INDENT, "", example->command);
        style_paragraph(to, STYLE_PLAIN, 3 * (size_t)INDENT, slice_of(example->purpose));
    }
}

slice cli_usage_line(const cli_command *command, arena *a)
{
    const char *operands = command->operands ? command->operands : "";
    return arena_format(a, "thaw%s%s%s [FLAGS]%s%s", command->name[0] ? " " : "", command->name,
                        command->subcommands ? " COMMAND" : "", operands[0] ? " " : "", operands);
}

void cli_print_help(const cli_command *command)
{
    arena a = {0};
    styled_text to = console_text();
    print_usage(&to, command, &a);
    print_description(&to, command);
    if (command->subcommands)
        print_subcommands(&to, command);

    print_heading(&to, "Flags");
    cli_flag_list flags = cli_flags_of(command, &a);
    for (size_t i = 0; i < flags.count; i++)
        print_flag(&to, flags.items[i], &a);
    print_examples(&to, command);
    arena_release(&a);
}
