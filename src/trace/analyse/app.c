/* app.c: which of a phone's processes is the user after? Those with the best claim are the apps. */
#include "trace/analyse/pass.h"

/* How sure it is that a process is the app that the user is after. */
typedef enum {
    NO_APP,
    WRITES_MARKERS,
    NAMED_AS_PACKAGE,
    ASKED_FOR,
    MARKED_BY_THAW,
    CHOSEN
} app_rank;

static bool was_asked_for(const trace_recording *r, slice process)
{
    const dict_entry *entry = dict_find(&r->packages, slice_before(process, ':'));
    return entry && ((const trace_package *)entry->pointer)->was_asked_for;
}

bool app_has_package(const trace_recording *r, const trace_thread *main_thread, slice package)
{
    slice name = trace_process_name(r, main_thread->pid);
    if (main_thread->process_name.len > 0)
        return slice_equals(slice_before(name, ':'), package);
    return is_cut_name_of(name, package);
}

static app_rank rank_of(const trace_pass *pass, const trace_thread *main_thread)
{
    const trace_options *options = pass->options;
    slice name = trace_process_name(pass->recording, main_thread->pid);
    if (!main_thread->is_shown || (!main_thread->has_markers && !main_thread->last_line_ns &&
                                   !trace_time_on_cpu(main_thread)))
        return NO_APP;
    if (options->filter.process.len ||
        app_has_package(pass->recording, main_thread, options->package))
        return CHOSEN;
    if (main_thread->has_own_markers)
        return MARKED_BY_THAW;
    if (was_asked_for(pass->recording, name))
        return ASKED_FOR;
    if (main_thread->has_no_window || slice_contains(name, "/") ||
        category_is_platform(pass, main_thread))
        return NO_APP;
    if (slice_contains(name, "."))
        return NAMED_AS_PACKAGE;
    return main_thread->has_markers ? WRITES_MARKERS : NO_APP;
}

void app_find(const trace_pass *pass)
{
    trace_recording *r = pass->recording;
    for (size_t i = 0; i < r->rows.count; i++)
        if (r->rows.items[i]->category == CATEGORY_THAW && r->rows.items[i]->thread->pid > 0)
            trace_put_thread(r, r->rows.items[i]->thread->pid)->has_own_markers = true;
    LIST_FOR_EACH(const dict_entry, entry, &r->threads.entries) {
        const trace_thread *thread = entry->pointer;
        trace_thread *main_thread = (trace_thread *)trace_find_thread(r, thread->pid);
        if (main_thread && !main_thread->is_shown)
            main_thread->is_shown = filter_takes_thread(pass, thread->tid);
    }
    app_rank best = WRITES_MARKERS;
    LIST_FOR_EACH(const dict_entry, entry, &r->threads.entries) {
        trace_thread *thread = entry->pointer;
        app_rank rank = trace_thread_is_main(thread) ? rank_of(pass, thread) : NO_APP;
        if (rank > best)
            r->apps.count = 0;
        if (rank >= best) {
            best = rank;
            LIST_PUSH(&r->memory, &r->apps, thread);
        }
    }
    for (size_t i = 0; i < r->apps.count; i++)
        r->apps.items[i]->is_app = true;
}
