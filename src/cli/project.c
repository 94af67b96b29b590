#include "cli/project.h"
#include "cli/console.h"
#include "io/file.h"

bool project_load_config(thaw_config *out, const cli_args *args, thaw_error *err)
{
    if (!config_load(out, cli_value(args, "config"), cli_value(args, "root"), args->memory, err))
        return false;
    LIST_FOR_EACH(const slice, warning, &out->warnings)
        console_warn("%s", warning->ptr);
    return true;
}

slice project_flavor(const cli_args *args, const thaw_config *config)
{
    return cli_has(args, "flavor") ? slice_of(cli_value(args, "flavor")) : config->flavor;
}

bool project_load_for_recording(thaw_config *out, const cli_args *args, thaw_error *err)
{
    if (!project_load_config(out, args, err))
        return false;
    if (out->mapping && !file_exists(out->mapping))
        out->mapping = NULL;
    return true;
}

bool project_open_resolver(resolver **out, const cli_args *args, const thaw_config *config,
                           const char *root, thaw_error *err)
{
    const char *named = cli_value(args, "mapping");
    resolver_options options = {
        .mapping = named ? named : config->mapping,
        .mapping_is_from_config = !named,
        .root = root,
        .symbols = cli_value(args, "symbols"),
        .rev = cli_value(args, "rev"),
        .app_version = cli_value(args, "app-version"),
        .flavor = project_flavor(args, config),
        .package = config->package,
        .rules = {config->rules, config->packages},
    };
    return resolver_open(out, &options, err);
}
