/* Checks a report's frames against the checkout, and quotes the lines that the answer rests on. */
#include "base/utf8.h"
#include "classify/classify.h"
#include "classify/naming.h"
#include "classify/site.h"
#include "io/file.h"
#include "report/stages.h"

enum { LINES_BEFORE = 3, LINES_AFTER = 2, LONGEST_QUOTED_LINE = 400, MOST_CANDIDATES = 4 };

static void place_java_frame(frame *f, const ruleset *rules, checkout *tree, place_tally *tally,
                             arena *a)
{
    if (classify_is_platform_class(rules, f->class_name)) {
        f->status = PLACE_NO_FILE;
        f->origin = ORIGIN_PLATFORM;
        return;
    }
    location found = locate_and_set(tree, f, a);
    tally->in_place += f->line_is_in_place;
    tally->misplaced += !found.is_inlined_code &&
                        (found.status == PLACE_OTHER_FUNCTION || found.status == PLACE_NO_FUNCTION);
}

/* Debug info has the path on the build machine, whose tail may be a path in the checkout. */
static void place_native_frame(frame *f, const char *root, arena *a)
{
    slice tail = f->file;
    if (slice_contains(tail, ".."))
        return;
    do {
        bool is_relative_path = slice_find_char(tail, '/') != SLICE_NOT_FOUND && tail.ptr[0] != '/';
        if (is_relative_path && file_exists(path_join(a, root, arena_copy(a, tail).ptr))) {
            f->path = tail;
            return;
        }
    } while (slice_cut(tail, "/", NULL, &tail));
}

place_tally report_place_frames(report *r, checkout *tree, const char *root, arena *a)
{
    place_tally tally = {0};
    LIST_FOR_EACH(anr_thread, thread, &r->dump.threads) {
        LIST_FOR_EACH(frame, f, &thread->frames) {
            if (f->kind == FRAME_JAVA)
                place_java_frame(f, r->rules, tree, &tally, a);
            else
                place_native_frame(f, root, a);
        }
    }
    return tally;
}

/* Generated classes have no file in any checkout, so only the lack of every file counts. */
static bool lacks_every_file(const anr_dump *dump)
{
    bool lacks_one = false;
    LIST_FOR_EACH(const anr_thread, thread, &dump->threads) {
        LIST_FOR_EACH(const frame, f, &thread->frames) {
            if (f->kind != FRAME_JAVA || f->origin != ORIGIN_APP || f->minified)
                continue;
            if (f->status != PLACE_NO_FILE)
                return false;
            lacks_one = true;
        }
    }
    return lacks_one;
}

void report_judge_checkout(report *r, const place_tally *tally, arena *a)
{
    const char *evidence = NULL;
    if (slice_is_known(r->build.commit))
        return;
    if (tally->misplaced > tally->in_place)
        evidence =
            arena_format(
                a, "%zu of the %zu lines checked are not in the functions that the report names",
                tally->misplaced, tally->misplaced + tally->in_place)
                .ptr;
    else if (lacks_every_file(&r->dump))
        evidence = "it has none of the files that the app's frames name";
    /* Minified frames land nowhere in any checkout, and have a note of their own. */
    r->is_other_build = evidence && !r->stays_minified;
    if (!r->is_other_build)
        return;

    bool has_version = slice_is_known(r->dump.version);
    slice note = arena_format(
        a, "The checkout seems to be another build: %s. Point --root at %s%.*s%s.", evidence,
        has_version ? "version " : "the commit that was built", SLICE_ARGS(r->dump.version),
        slice_is_known(r->build.how) ? ", or name it with --rev" : "");
    report_add_note(r, note, a);
}

static report_excerpt quote(checkout *tree, slice path, int32_t line, arena *a)
{
    const source *src = checkout_source(tree, path);
    if (line < 1 || line > source_line_count(src))
        return (report_excerpt){0};
    report_excerpt excerpt = {path, line, line > LINES_BEFORE ? line - LINES_BEFORE : 1};
    for (int32_t n = excerpt.first_line; n - LINES_AFTER <= line && n <= source_line_count(src);
         n++) {
        slice text = slice_before(slice_before(source_line(src, n), '\n'), '\r');
        slice_take_prefix(&text, UTF8_BOM);
        LIST_PUSH(a, &excerpt.lines, utf8_head(text, LONGEST_QUOTED_LINE));
    }
    return excerpt;
}

static report_excerpt quote_frame(checkout *tree, const frame *f, arena *a)
{
    if (!f || (f->now ? frame_has_changed(f) || f->built->is_inlined_code : !f->line_is_in_place))
        return (report_excerpt){0};
    return quote(tree, frame_link(f).path, frame_link(f).line, a);
}

void report_add_excerpts(report *r, resolver *with, arena *a)
{
    const anr_finding *verdict = &r->diagnosis.findings.items[0];
    const anr_thread *main_thread = anr_main_thread(&r->dump);
    const frame *site = report_fix_site(r);
    r->cause_source = quote_frame(with->tree, verdict->via, a);
    if (site != verdict->via)
        r->fix_source = quote_frame(with->tree, site, a);
    if (main_thread && verdict->thread != ANR_NO_THREAD &&
        &r->dump.threads.items[verdict->thread] != main_thread)
        r->main_source = quote_frame(with->tree, site_app_frame(&main_thread->frames), a);

    if (!site || !frame_has_changed(site))
        return;
    r->built_source = quote(history_tree(with->history, r->build.commit), site->built->path,
                            site->built->line, a);
    if (site->now->line > 0)
        r->now_source = quote(with->tree, site->now->path,
                              site->now->near_line > 0 ? site->now->near_line : site->now->line, a);
}

static slice doubt_about_inlined_code(const frame *f, arena *a)
{
    return arena_format(a, "line %d stands for inlined code%s", (int)f->line,
                        frame_link(f).line > 0 ? ", which is somewhere in this function" : "");
}

static slice doubt_about_followed(const report *r, const frame *f, arena *a)
{
    const now_place *now = f->now;
    const char *build = arena_copy(a, r->build.name).ptr;
    if (!slice_is_known(now->path))
        return arena_format(a, "its file has gone since %s", build);
    if (now->state == NOW_GONE && now->line <= 0)
        return arena_format(a, "its function has gone since %s", build);
    if (f->built->is_inlined_code)
        return doubt_about_inlined_code(f, a);
    if (now->state == NOW_GONE)
        return arena_format(a, "the line has gone since %s; this is its function", build);
    if (frame_has_changed(f))
        return arena_format(a, "the line has changed since %s; this is its likely place", build);
    return r->build.is_doubtful ? SLICE_LITERAL("unconfirmed") : SLICE_UNKNOWN;
}

static slice list_candidates(const slice_list *paths, arena *a)
{
    slice list = paths->items[0];
    for (size_t i = 1; i < size_min(paths->count, MOST_CANDIDATES); i++)
        list = arena_format(a, "%.*s, %.*s", SLICE_ARGS(list), SLICE_ARGS(paths->items[i]));
    bool are_flavors =
        !slice_equals(checkout_source_set(paths->items[0]), checkout_source_set(paths->items[1]));
    return arena_format(a, "several files in the checkout fit: %.*s%s; %s chooses",
                        SLICE_ARGS(list), paths->count > MOST_CANDIDATES ? " and others" : "",
                        are_flavors ? "--flavor" : "a narrower --root");
}

slice report_doubt(const report *r, const frame *f, arena *a)
{
    if (f->alternatives.count > 0 && f->alternatives.items[0].count > 0)
        return arena_format(a, "the mapping also allows %s%s",
                            naming_frame(&f->alternatives.items[0].items[0], a),
                            f->alternatives.count > 1 ? " and others" : "");
    if (f->unverified)
        return slice_of("from a library matched by name only");
    if (f->now)
        return doubt_about_followed(r, f, a);
    if (f->candidates)
        return list_candidates(f->candidates, a);
    if (f->minified || !slice_is_known(f->path))
        return SLICE_UNKNOWN;
    if (f->line_is_in_place || f->kind == FRAME_NATIVE)
        return SLICE_LITERAL("unconfirmed");
    if (f->is_inlined_code)
        return doubt_about_inlined_code(f, a);
    const char *instead = f->function_line > 0 ? "; this is where the function starts" : "";
    if (f->status == PLACE_NO_LINE)
        return arena_format(a, "the report has no line for it%s", instead);
    return arena_format(a, "unconfirmed: in this checkout line %d is not in that function%s",
                        (int)f->line, instead);
}
