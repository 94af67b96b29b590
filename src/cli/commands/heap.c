/* heap.c: `thaw heap`, which says what fills a heap dump. */
#include "render/heap.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/html_flag.h"
#include "cli/project.h"
#include "text/number.h"

enum { DEFAULT_LIMIT = 15 };

static void show_progress(const char *step, uint64_t bytes_read)
{
    arena a = {0};
    console_progress("%s: %s", number_bytes(&a, (int64_t)bytes_read).ptr, step);
    arena_release(&a);
}

static bool open_mapping(r8map **out, const cli_args *args, const thaw_config *config,
                         thaw_error *err)
{
    const char *path = cli_has(args, "mapping") ? cli_value(args, "mapping") : config->mapping;
    bool ok = !path || r8map_open(out, path, &(r8map_options){.checks_hash = true}, err);
    if (path && ok && r8map_hash(*out) == R8_HASH_DIFFERS)
        console_warn("%s " R8_HASH_DIFFERS_TEXT, path);
    return ok;
}

static bool answer(const heap_report *heap, const cli_args *args, thaw_error *err)
{
    styled_text to = console_text();
    if (cli_value_is(args, "format", "json"))
        render_heap_json(to.out, heap);
    else
        render_heap_text(&to, heap);
    if (!cli_has(args, "html"))
        return true;
    buffer page = {0};
    render_heap_html(&page, heap);
    return html_flag_write(args, &page, err);
}

static int run(const cli_args *args)
{
    int64_t limit = DEFAULT_LIMIT;
    if (args->operands.count != 1)
        return cli_usage_error(args, "name one heap dump, as in `thaw heap app.hprof`");
    if (!cli_number(args, "limit", &limit))
        return STATUS_USAGE;

    heap_options options = {
        .all_heaps = cli_has(args, "all-heaps"),
        .limit = limit == 0 ? SIZE_MAX : (size_t)limit,
        .wants_tree = cli_has(args, "html"),
        .on_progress = show_progress,
    };
    thaw_error err;
    thaw_config config;
    input *in = NULL;
    heap_report heap;
    bool ok = project_load_for_recording(&config, args, &err) &&
              html_flag_check(args, &config, &err) &&
              open_mapping(&options.map, args, &config, &err) &&
              input_open(&in, args->operands.items[0], &(input_options){.binary = true}, &err) &&
              heap_analyse(&heap, in, &options, args->memory, &err) && answer(&heap, args, &err);
    input_close(in);
    r8map_close(options.map);
    return ok ? STATUS_OK : console_fail(&err);
}

const cli_command command_heap = {
    .name = "heap",
    .summary = "say what fills a heap dump, and which activities leaked",
    .operands = "FILE",
    .operand_completion = COMPLETE_FILE,
    .description =
        "Reads an hprof file as Android or a JVM writes it. Names the few objects that keep most "
        "of the app's heap alive, each with the fields that lead to it, and the activities and "
        "services that were destroyed and are still held.\n"
        "No string's or array's contents reach the output.",
    .flags =
        (const cli_flag[]){
            {"mapping", 0, "FILE", "the build's R8 mapping (default: the config's)"},
            {"all-heaps", 0, NULL, "also rank what all apps share: the zygote and the boot image"},
            {"limit", 0, "N", "classes to list, and retainers in JSON (default: 15; 0 for all)"},
            {"html", 0, "FILE", "also write the dominator tree as a page"},
            FLAG_FORMAT("text|json"),
            {"config", 'c', "FILE", "the config (default: thaw.yml)"},
            {0},
        },
    .examples =
        (const cli_example[]){
            {"thaw heap app.hprof --mapping mapping.txt", "what holds the memory, and what leaked"},
            {"thaw heap app.hprof --html heap.html", "the same as a treemap"},
            {0},
        },
    .run = run,
};
