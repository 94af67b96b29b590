/* project.h: the flags and config that say which app a command is about. */
#pragma once

#include "cli/command.h"
#include "config/config.h"
#include "report/report.h"

/* Reads --config and --root, and prints the config's warnings. */
bool project_load_config(thaw_config *out, const cli_args *args, thaw_error *err);
/* The same, without a mapping that does not exist: a debug build, which is the usual one to record,
 * leaves none. */
bool project_load_for_recording(thaw_config *out, const cli_args *args, thaw_error *err);
slice project_flavor(const cli_args *args, const thaw_config *config); /* May be unknown. */
/* Reads those of --mapping, --symbols, --rev, --app-version and --flavor that the command has;
 * flags win over the config. `root` may be NULL. */
bool project_open_resolver(resolver **out, const cli_args *args, const thaw_config *config,
                           const char *root, thaw_error *err);
