/* command.h: a subcommand, described by tables. The parser, --help, the man page and the shell
 * completions all read them. */
#pragma once

#include "base/list.h"

enum { STATUS_OK = 0, STATUS_FAILED = 1, STATUS_USAGE = 2 };

/* What a shell should offer for a value. */
typedef enum { COMPLETE_NOTHING, COMPLETE_FILE, COMPLETE_FOLDER } cli_completion;

typedef struct {
    const char *name; /* Without its dashes. NULL ends a table. */
    char letter;      /* The short form, or 0. */
    /* NULL for a switch. "FILE" and "DIR" complete as such; "a|b|c" lists all that is accepted;
     * "OLD NEW" takes two words. */
    const char *value;
    const char *help;  /* A phrase in lower case, without a full stop. */
    bool may_be_empty; /* Else an empty value is refused, since it is often an unset variable. */
} cli_flag;

typedef struct {
    const char *command;
    const char *purpose;
} cli_example;

typedef struct cli_args cli_args;

typedef struct cli_command {
    const char *name;     /* "anr", or "map add". */
    const char *summary;  /* One line, as cli_flag.help. */
    const char *operands; /* "REPORT..."; NULL if it takes none. */
    cli_completion operand_completion;
    const char *description;     /* Sentences; "\n" starts a paragraph. */
    const cli_flag *flags;       /* --help and --color are added to every command. */
    const cli_example *examples; /* At least one; ends with a NULL command. */
    const struct cli_command *const *subcommands; /* Ends with NULL; then it has no `run`. */
    bool parses_itself; /* Every word arrives as an operand, and `flags` only documents. */
    int (*run)(const cli_args *args); /* Gives the exit status. */
} cli_command;

struct cli_args {
    const cli_command *command;
    arena *memory; /* Lives as long as the run. */
    LIST_OF(const char *) operands;
    LIST_OF(struct cli_given_flag) given;
};

/* The last use of a flag wins. */
bool cli_has(const cli_args *args, const char *name);
const char *cli_value(const cli_args *args, const char *name); /* NULL if it was not given. */
const char *cli_second_value(const cli_args *args, const char *name);
bool cli_value_is(const cli_args *args, const char *name, const char *value);
/* A whole number from 0 up, left alone if not given. Prints a usage error and fails otherwise. */
bool cli_number(const cli_args *args, const char *name, int64_t *value);

/* Prints the message and where to find help, and gives STATUS_USAGE. */
PRINTF_LIKE(2, 3) int cli_usage_error(const cli_args *args, const char *format, ...);
void cli_print_help(const cli_command *command);
slice cli_usage_line(const cli_command *command, arena *a); /* "thaw anr [FLAGS] REPORT..." */

/* Rows that several commands' tables share. */
#define FLAG_FORMAT(choices)                                            \
    {                                                                   \
        "format", 0, choices, "how to write the result (default: text)" \
    }
#define FLAG_CONFIG                                                                   \
    {                                                                                 \
        "config", 'c', "FILE", "the config (default: thaw.yml, here or under --root)" \
    }
#define FLAG_MAPPING                                                                           \
    {                                                                                          \
        "mapping", 0, "FILE", "the build's R8 mapping (default: the config's, or the store's)" \
    }
#define FLAG_SYMBOLS                                                             \
    {                                                                            \
        "symbols", 0, "DIR", "unstripped .so files, or native-debug-symbols.zip" \
    }
#define FLAG_REV                                                                            \
    {                                                                                       \
        "rev", 0, "REV", "the commit that was built (default: found by version and frames)" \
    }
#define FLAG_APP_VERSION                                                                    \
    {                                                                                       \
        "app-version", 0, "VERSION", "for an input that states none: 4.2, 87 or '4.2 (87)'" \
    }
#define FLAG_FLAVOR                                                                     \
    {                                                                                   \
        "flavor", 0, "NAME", "the product flavor or variant, where several have a file" \
    }
