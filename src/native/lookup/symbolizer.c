#include "native/lookup/symbolizer.h"
#include "io/process.h"
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#define PROGRAM "llvm-symbolizer"
#define IN_NDK "/toolchains/llvm/prebuilt/*/bin/" PROGRAM

static const struct {
    const char *variable;
    const char *pattern;
} ndk_places[] = {
    {"ANDROID_NDK_HOME", IN_NDK},
    {"ANDROID_NDK_ROOT", IN_NDK},
    {"ANDROID_NDK", IN_NDK},
    {"ANDROID_HOME", "/ndk/*" IN_NDK},
    {"ANDROID_SDK_ROOT", "/ndk/*" IN_NDK},
    {"HOME", "/Android/Sdk/ndk/*" IN_NDK},
    {"HOME", "/Library/Android/sdk/ndk/*" IN_NDK},
};

/* The last match in alphabetical order, which among NDK folders is the newest. */
static const char *find_matching(slice folder, const char *pattern, arena *a)
{
    glob_t matches;
    const char *found = NULL;
    if (folder.len == 0)
        return NULL;
    if (glob(arena_format(a, "%.*s%s", SLICE_ARGS(folder), pattern).ptr, 0, NULL, &matches) == 0)
        for (size_t i = 0; i < matches.gl_pathc; i++)
            if (access(matches.gl_pathv[i], X_OK) == 0)
                found = arena_copy(a, slice_of(matches.gl_pathv[i])).ptr;
    globfree(&matches);
    return found;
}

static const char *find_on_path(const char *pattern, arena *a)
{
    const char *found = NULL;
    slice folders = slice_of(getenv("PATH"));
    for (slice folder; !found && slice_next_field(&folders, ':', &folder);)
        found = find_matching(folder, pattern, a);
    return found;
}

static const char *find_program(arena *a)
{
    const char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(ndk_places); i++)
        found = find_matching(slice_of(getenv(ndk_places[i].variable)), ndk_places[i].pattern, a);
    if (!found)
        found = find_on_path("/" PROGRAM, a);
    return found ? found : find_on_path("/" PROGRAM "-[0-9]*", a);
}

bool symbolizer_start(symbolizer **out, thaw_error *err)
{
    arena a = {0};
    const char *program = find_program(&a);
    const char *arguments[] = {program, "--demangle", "--functions=linkage", "--inlines", NULL};
    /* Little of the environment passes: DEBUGINFOD_URLS would send it to the network, and
     * LLVM_SYMBOLIZER_OPTS would change what it prints. */
    const char *environment[] = {"PATH", "LD_LIBRARY_PATH", NULL};
    *out = NULL;
    bool ok = program
                  ? process_start(out, &(process_options){arguments, environment}, err)
                  : error_set(err, PROGRAM " was not found; set ANDROID_NDK_HOME, or install llvm");
    arena_release(&a);
    return ok;
}

void symbolizer_stop(symbolizer *s)
{
    process_stop(s);
}

/* An answer ends with an empty line. */
static bool exchange(buffer *answer, symbolizer *s, slice question, thaw_error *err)
{
    bool ok = true;
    process_send(s, question);
    while (ok && !slice_ends_with(buffer_slice(answer), "\n\n"))
        ok = answer->len < MIB ? process_receive(answer, s, err)
                               : error_set(err, PROGRAM " gave an answer without end");
    if (!ok)
        error_advise(err, "try the one in a newer NDK");
    return ok;
}

static slice unless_unknown(slice text, arena *a)
{
    return text.len == 0 || slice_is(text, "??") ? SLICE_UNKNOWN : arena_copy(a, text);
}

/* Two lines for each position: FUNCTION, then FILE:LINE:COLUMN. */
static void parse_answer(source_position_list *out, slice answer, arena *a)
{
    slice function, place, line;
    while (slice_next_line(&answer, &function) && slice_next_line(&answer, &place)) {
        int64_t number;
        if (!slice_cut_last(place, ':', &place, NULL) ||
            !slice_cut_last(place, ':', &place, &line) || !slice_to_int(line, &number) ||
            number < 0 || number > INT32_MAX)
            return;
        source_position position = {unless_unknown(function, a), unless_unknown(place, a),
                                    (int32_t)number};
        LIST_PUSH(a, out, position);
    }
}

bool symbolizer_ask(source_position_list *out, symbolizer *s, const char *library, uint64_t address,
                    arena *a, thaw_error *err)
{
    char quote = strchr(library, '"') ? '\'' : '"';
    if (strchr(library, quote) || strpbrk(library, "\r\n"))
        return error_set(err, PROGRAM " cannot be told the path %s; rename it", library);

    buffer answer = {0};
    slice question =
        arena_format(a, "%c%s%c 0x%llx\n", quote, library, quote, (unsigned long long)address);
    bool ok = exchange(&answer, s, question, err);
    if (ok)
        parse_answer(out, buffer_slice(&answer), a);
    buffer_release(&answer);
    return ok;
}
