/* Keeps the mappings, the symbols and the checkout open, and takes a report through the stages. */
#include "base/memory.h"
#include "report/fingerprint.h"
#include "report/stages.h"
#include <stdlib.h>

/* Past so many, more notes say nothing new, and finding repeats among them would grow costly. */
enum { MOST_NOTES = 100 };

static bool open_checkout(resolver *r, thaw_error *err)
{
    if (!checkout_open(&r->tree, r->options.root, err))
        return false;
    checkout_set_flavor(r->tree, r->options.flavor);
    r->history = history_open(r->tree);
    return !r->history || !r->options.rev ||
           history_resolve(&r->named_commit, r->history, r->options.rev, err);
}

static void close_checkout(resolver *r)
{
    history_close(r->history);
    checkout_close(r->tree);
    arena_release(&r->memory);
    r->history = NULL;
    r->tree = NULL;
    r->lock_sites = (dict){0};
}

bool resolver_refresh(resolver *r, thaw_error *err)
{
    if (!r->options.root || (r->tree && !checkout_may_have_changed(r->tree)))
        return true;
    close_checkout(r);
    if (open_checkout(r, err))
        return true;
    close_checkout(r);
    return false;
}

bool resolver_open(resolver **out, const resolver_options *options, thaw_error *err)
{
    resolver *r = memory_alloc_zeroed(1, sizeof *r);
    r->options = *options;
    pthread_mutex_init(&r->symbols_lock, NULL);
    pthread_mutex_init(&r->checkout_lock, NULL);

    bool ok =
        ruleset_open(&r->rules, &options->rules, err) &&
        r8map_chooser_open(&r->mappings, options->mapping, options->mapping_is_from_config, err) &&
        (!options->symbols || native_symbols_open(&r->symbols, options->symbols, err)) &&
        (!options->root || open_checkout(r, err));
    if (!ok)
        resolver_close(r);
    *out = ok ? r : NULL;
    return ok;
}

void resolver_close(resolver *r)
{
    if (!r)
        return;
    ruleset_close(r->rules);
    r8map_chooser_close(r->mappings);
    native_symbols_close(r->symbols);
    close_checkout(r);
    pthread_mutex_destroy(&r->symbols_lock);
    pthread_mutex_destroy(&r->checkout_lock);
    free(r);
}

checkout *resolver_checkout(resolver *r)
{
    return r->tree;
}

const char *resolver_warning(const resolver *r)
{
    return r8map_chooser_gave_cut_mapping(r->mappings)
               ? "a mapping " R8_HASH_DIFFERS_TEXT
                 ", and names and lines may be wrong; get it from the build again"
               : NULL;
}

const ruleset *resolver_rules(const resolver *r)
{
    return r->rules;
}

resolver_options resolver_options_of(const resolver *r)
{
    return r->options;
}

void report_add_note(report *r, slice note, arena *a)
{
    if (!slice_is_known(note) || r->dump.notes.count >= MOST_NOTES)
        return;
    LIST_FOR_EACH(const slice, earlier, &r->dump.notes)
        if (slice_equals(*earlier, note))
            return;
    LIST_PUSH(a, &r->dump.notes, note);
}

/* All that comes before the diagnosis. */
static bool resolve_frames(report *out, resolver *r, slice input_name, const anr_dump *dump,
                           bool is_working_tree, arena *a, thaw_error *err)
{
    *out = (report){
        .input = input_name, .rules = r->rules, .dump = *dump, .has_checkout = r->tree != NULL};
    report_assume_version(out, r->options.app_version, a);
    mapping_fit fit = {0};
    if (!report_apply_mapping(&fit, out, r, a, err))
        return false;

    if (r->symbols) {
        pthread_mutex_lock(&r->symbols_lock);
        report_symbolize(out, r->symbols, a);
        pthread_mutex_unlock(&r->symbols_lock);
    }
    place_tally tally = {0};
    if (!r->tree) {
        report_follow_frames(out, r, a);
    } else {
        pthread_mutex_lock(&r->checkout_lock);
        tally = report_place_frames(out, r->tree, r->options.root, a);
        if (!is_working_tree || r->options.rev)
            report_follow_frames(out, r, a);
        pthread_mutex_unlock(&r->checkout_lock);
    }

    anr_assign_origins(r->rules, &out->dump, r->options.package, a);
    report_explain_minified(out, &fit, a);
    if (r->tree)
        report_judge_checkout(out, &tally, a);
    return true;
}

bool report_resolve_stacks(report *out, resolver *r, frame_list *stacks, size_t count,
                           slice package, int64_t version_code, bool is_working_tree, arena *a,
                           thaw_error *err)
{
    anr_dump dump = anr_dump_blank();
    dump.package = package;
    dump.version_code = version_code;
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(a, &dump.threads, anr_thread_blank());
        dump.threads.items[i].frames = stacks[i];
    }
    if (!resolve_frames(out, r, SLICE_UNKNOWN, &dump, is_working_tree, a, err))
        return false;
    for (size_t i = 0; i < count; i++)
        stacks[i] = out->dump.threads.items[i].frames;
    return true;
}

const frame *report_fix_site(const report *r)
{
    const anr_finding *verdict = &r->diagnosis.findings.items[0];
    return verdict->fix_at ? verdict->fix_at : verdict->via;
}

bool report_resolve(report *out, resolver *r, slice input_name, const anr_dump *dump, arena *a,
                    thaw_error *err)
{
    if (!resolve_frames(out, r, input_name, dump, false, a, err))
        return false;
    out->diagnosis = anr_diagnose(r->rules, &out->dump, a);
    report_fingerprint(out, r->options.package, a);

    if (r->tree) {
        pthread_mutex_lock(&r->checkout_lock);
        report_find_lock_sites(out, r, a);
        report_find_changes(out, r);
        report_add_excerpts(out, r, a);
        pthread_mutex_unlock(&r->checkout_lock);
    }
    return true;
}
