/* next_step.c: the one step that adds the most to an answer. */
#include "base/ascii.h"
#include "classify/classify.h"
#include "report/stages.h"

static bool thread_has(const report *r, size_t thread, bool (*test)(const frame *))
{
    LIST_FOR_EACH(const frame, f, &r->dump.threads.items[thread].frames)
        if (test(f))
            return true;
    return false;
}

static bool verdict_has(const report *r, bool (*test)(const frame *))
{
    const anr_finding *verdict = &r->diagnosis.findings.items[0];
    if (!verdict->chain)
        return verdict->thread != ANR_NO_THREAD && thread_has(r, verdict->thread, test);
    LIST_FOR_EACH(const size_t, thread, &verdict->chain->threads)
        if (thread_has(r, *thread, test))
            return true;
    return false;
}

static bool is_minified(const frame *f)
{
    return f->minified;
}

static bool lacks_symbols(const frame *f)
{
    return classify_is_machine_code(f) && f->origin == ORIGIN_APP && !slice_is_known(f->file);
}

static bool is_app_method(const frame *f)
{
    return f->kind == FRAME_JAVA && f->origin == ORIGIN_APP;
}

static slice heap_commands(const report *r, arena *a)
{
    buffer command = {0};
    slice name = r->dump.process.len ? r->dump.process : r->dump.package;
    /* Two shells read it, and a report can hold any name. */
    for (size_t i = 0; i < name.len; i++)
        if (!ascii_is_alnum(name.ptr[i]) &&
            (i == 0 || slice_find_char(SLICE_LITERAL("._:"), name.ptr[i]) == SLICE_NOT_FOUND))
            name.len = 0;
    buffer_format(&command, "adb shell am dumpheap %.*s /data/local/tmp/heap.hprof\n",
                  SLICE_ARGS(name.len ? name : SLICE_LITERAL("PACKAGE")));
    buffer_add_string(&command, "adb pull /data/local/tmp/heap.hprof\nthaw heap heap.hprof");
    if (r->mapping.status != MAPPING_NONE || r->stays_minified)
        buffer_add_string(&command, " --mapping mapping.txt");
    slice kept = arena_copy(a, buffer_slice(&command));
    buffer_release(&command);
    return kept;
}

/* The earlier commit first, since a fix tends to follow its report. */
static report_step review_step(const report *r, arena *a)
{
    enum { HASH = 10 };
    const history_change *first = r->also_changed_by, *second = report_likeliest_fix(r);
    if (second && !second->changes_line)
        second = NULL;
    if (first && second)
        return (report_step){"review",
                             "Before you change anything, see whether one of these fixed it:",
                             arena_format(a, "git show %.*s %.*s", HASH, first->commit.ptr, HASH,
                                          second->commit.ptr)};
    if (!first && !second)
        return (report_step){0};
    return (report_step){
        "review", "Before you change anything, see whether this fixed it:",
        arena_format(a, "git show %.*s", HASH, (first ? first : second)->commit.ptr)};
}

/* The checkout is too far from the build to mark its frames, but --rev could name that build. */
static bool lacks_build(const report *r)
{
    return r->is_other_build && slice_is_known(r->build.how) && !r->build.lacks_source;
}

report_step report_next_step(const report *r, arena *a)
{
    anr_cause cause = r->diagnosis.findings.items[0].cause;
    bool is_measurable = cause != CAUSE_DEADLOCK && cause != CAUSE_RENDERING;

    if (cause == CAUSE_UNKNOWN)
        return (report_step){0};
    if (cause == CAUSE_MAIN_IDLE)
        return (report_step){
            "mark_entry_points",
            "Mark the app's entry points, and record a trace:", SLICE_LITERAL("thaw mark")};
    if (cause == CAUSE_GC)
        return (report_step){
            "heap", "To see what fills the heap, dump it from a debuggable build while it is full:",
            heap_commands(r, a)};
    if (r->stays_minified && verdict_has(r, is_minified))
        return (report_step){
            "mapping",
            "These names are minified. Run again with --mapping and this build's mapping.txt."};
    if (cause != CAUSE_DEADLOCK && verdict_has(r, lacks_symbols))
        return (report_step){"symbols", "For the native frames' lines, run again with --symbols "
                                        "and this build's unstripped libraries."};
    report_step review = review_step(r, a);
    if (review.kind)
        return review;
    if (lacks_build(r) && verdict_has(r, is_app_method))
        return (report_step){"build", "To get these lines as they are today, run again with --rev "
                                      "and the commit that was built."};
    if (is_measurable && verdict_has(r, is_app_method))
        return (report_step){"mark", "To time these calls in a trace, mark them:",
                             SLICE_LITERAL("thaw mark --from-anr REPORT")};
    return (report_step){0};
}
