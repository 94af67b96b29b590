/* arguments.h: reads a command line against the commands' tables. */
#pragma once

#include "base/error.h"
#include "cli/command.h"

typedef LIST_OF(const cli_flag *) cli_flag_list;
typedef LIST_OF(const cli_command *) cli_command_list;

/* The command's own flags, then those that every command has. */
cli_flag_list cli_flags_of(const cli_command *command, arena *a);
/* Every command beneath this one, each before its own subcommands. */
cli_command_list cli_commands_under(const cli_command *command, arena *a);
slice cli_command_word(const cli_command *command); /* "add" of "map add". */
const cli_command *cli_subcommand(const cli_command *parent, const char *word, thaw_error *err);
size_t cli_flag_value_count(const cli_flag *flag);
bool cli_flag_has_choices(const cli_flag *flag);
bool cli_flag_is_common(const cli_flag *flag);
/* "-c, --config FILE". Without a short form, spaces stand in its place. */
slice cli_flag_spelling(const cli_flag *flag, arena *a);

/* `words` ends with NULL. It starts at args->command, and leaves there the subcommand reached. */
bool cli_parse(cli_args *args, char **words, thaw_error *err);
