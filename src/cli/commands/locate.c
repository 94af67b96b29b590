/* locate.c: `thaw locate`, which checks frames against a checkout. */
#include "cli/commands.h"

#include "base/utf8.h"
#include "cli/console.h"
#include "cli/project.h"
#include "io/input.h"
#include "render/location.h"
#include "stack/frame_text.h"
#include <unistd.h>

enum { LONGEST_QUOTE = 120 };

#define FRAME_SHAPE "com.example.Store.save(Store.kt:58)"

typedef struct {
    checkout *tree;
    history *history; /* NULL without --rev. */
    slice commit;
    bool as_json;
    arena scratch;
} locate_run;

/* Says whether the text was a frame. In JSON any other text gets an object too, so that the
 * answers stay in step with the questions. */
static bool answer(locate_run *run, slice text)
{
    text = slice_trim(text);
    if (slice_take_prefix(&text, "at "))
        text = slice_trim(text);
    frame f;
    arena_reset(&run->scratch);
    slice with_at = arena_format(&run->scratch, "at %.*s", SLICE_ARGS(text));
    bool is_frame =
        frame_parse_java(&f, text) || frame_parse_native(&f, text) || frame_parse_java(&f, with_at);
    location place = location_without_file(NULL, SLICE_LITERAL("this is no stack frame"));
    if (is_frame)
        place = run->history ? history_locate(run->history, run->commit, &f, &run->scratch)
                             : locate_frame(run->tree, &f, &run->scratch);
    styled_text to = console_text();
    if (run->as_json)
        location_render_json(to.out, text, &f, &place);
    else if (is_frame)
        location_render_text(&to, text, &f, &place);
    return is_frame;
}

static bool read_lines(locate_run *run, input *in, thaw_error *err)
{
    size_t frames = 0, others = 0;
    for (slice line; input_next_line(in, &line);) {
        if (slice_trim(line).len > 0) {
            bool is_frame = answer(run, line);
            frames += is_frame;
            others += !is_frame;
        }
        if (!input_has_line(in))
            console_flush();
    }
    if (!input_finish(in, err))
        return false;
    if (frames == 0)
        return error_set(err,
                         "standard input has no stack frame; give one a line, as " FRAME_SHAPE);
    if (others > 0)
        console_note("%zu %s no stack frame", others, others == 1 ? "line was" : "lines were");
    return true;
}

static int answer_standard_input(locate_run *run)
{
    input *in = NULL;
    thaw_error err;
    bool ok = input_open(&in, "-", NULL, &err) && read_lines(run, in, &err);
    input_close(in);
    return ok ? STATUS_OK : console_fail(&err);
}

static int answer_operand(locate_run *run, const char *operand)
{
    if (strcmp(operand, "-") == 0)
        return answer_standard_input(run);
    if (answer(run, slice_of(operand)))
        return STATUS_OK;
    thaw_error err;
    error_format(&err, ERROR_FAILED,
                 "'%.*s' is no stack frame; quote one such as '" FRAME_SHAPE
                 "', or give a file of them on standard input",
                 SLICE_ARGS(utf8_head(slice_of(operand), LONGEST_QUOTE)));
    return console_fail(&err);
}

static bool open_run(locate_run *run, const cli_args *args, thaw_error *err)
{
    const char *root = cli_value(args, "root"), *rev = cli_value(args, "rev");
    thaw_config config;
    if (!checkout_open(&run->tree, root ? root : ".", err))
        return false;
    /* A config adds only the flavour here, so a broken one is an error only if -c named it. */
    if (!config_load(&config, cli_value(args, "config"), root, args->memory, err)) {
        if (cli_has(args, "config"))
            return false;
        console_warn("%s", err->message);
        config = (thaw_config){0};
    }
    checkout_set_flavor(run->tree, project_flavor(args, &config));
    run->history = rev ? history_open(run->tree) : NULL;
    if (rev && !run->history)
        console_warn("--rev was not used: it needs git, and a --root that is in a git repository");
    return !run->history || history_resolve(&run->commit, run->history, rev, err);
}

static void close_run(locate_run *run)
{
    arena_release(&run->scratch);
    history_close(run->history);
    checkout_close(run->tree);
}

static int run_locate(const cli_args *args)
{
    if (args->operands.count == 0 && isatty(STDIN_FILENO))
        return cli_usage_error(args, "give frames as arguments, or one a line on standard input");
    locate_run run = {.as_json = cli_value_is(args, "format", "json")};
    thaw_error err;
    if (!open_run(&run, args, &err)) {
        close_run(&run);
        return console_fail(&err);
    }

    int status = args->operands.count == 0 ? answer_standard_input(&run) : STATUS_OK;
    for (size_t i = 0; i < args->operands.count; i++)
        if (answer_operand(&run, args->operands.items[i]) != STATUS_OK)
            status = STATUS_FAILED;
    close_run(&run);
    return status;
}

const cli_command command_locate = {
    .name = "locate",
    .summary = "check that frames still point at their functions in a checkout",
    .operands = "[FRAME...]",
    .description =
        "Finds each frame's Kotlin or Java file by its package and classes, and says whether the "
        "line falls in the function that the frame names. Where it does not, the answer says where "
        "that function is now.\n"
        "Frames are arguments, or one a line on standard input, with or without 'at '. Retrace "
        "minified frames first.",
    .flags =
        (const cli_flag[]){
            {"root", 0, "DIR", "the checkout (default: the working directory)"},
            {"rev", 0, "REV", "the commit that was built, to follow each line from there to today"},
            FLAG_FLAVOR,
            FLAG_FORMAT("text|json"),
            FLAG_CONFIG,
            {0}},
    .examples =
        (const cli_example[]){
            {"thaw locate 'com.example.shop.data.Store.snapshot(Store.kt:19)'", "check one frame"},
            {"thaw retrace mapping.txt stack.txt | thaw locate --root ~/shop",
             "check a minified stack"},
            {"thaw locate --rev v4.2 < stack.txt",
             "find the lines of an old release in today's code"},
            {0}},
    .run = run_locate,
};
