/* html_flag.h: --html FILE, for a command that also writes a page about its operand. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "cli/command.h"
#include "config/config.h"

/* A usage error if FILE is "-", or an input that the command line or the config names. */
bool html_flag_check(const cli_args *args, const thaw_config *config, thaw_error *err);
/* Writes the page, says so, and releases it. */
bool html_flag_write(const cli_args *args, buffer *page, thaw_error *err);
