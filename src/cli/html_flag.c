#include "cli/html_flag.h"

#include "cli/console.h"
#include "io/atomic_file.h"
#include "io/file.h"

bool html_flag_check(const cli_args *args, const thaw_config *config, thaw_error *err)
{
    const char *path = cli_value(args, "html");
    if (!path)
        return true;
    if (strcmp(path, "-") == 0)
        return error_set_usage(err, "--html takes a file's name, such as %s.html",
                               args->command->name);
    const char *const named[] = {cli_value(args, "mapping"), cli_value(args, "compare"),
                                 cli_value(args, "old-mapping"), config->path, config->mapping};
    bool is_input = false;
    for (size_t i = 0; i < COUNT_OF(named); i++)
        is_input |= named[i] && file_is_same(path, named[i]);
    LIST_FOR_EACH(const char *const, operand, &args->operands)
        is_input |= file_is_same(path, *operand);
    LIST_FOR_EACH(const slice, rules, &config->rules)
        is_input |= file_is_same(path, rules->ptr);
    return !is_input ||
           error_set_usage(err, "--html would overwrite %s, which is an input; choose another name",
                           path);
}

bool html_flag_write(const cli_args *args, buffer *page, thaw_error *err)
{
    const char *path = cli_value(args, "html");
    console_flush();
    bool ok = atomic_file_replace(path, buffer_slice(page), err);
    buffer_release(page);
    if (ok)
        console_note("wrote %s; open it in a browser", path);
    return ok;
}
