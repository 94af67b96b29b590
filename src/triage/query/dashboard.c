/* dashboard.c: loads the summary, and the reports and words that go with its groups. */
#include "triage/dashboard.h"

#include "base/ascii.h"
#include "triage/db/filter.h"
#include "triage/db/packing.h"

static bool load_reports(dashboard *d, triage_db *db, arena *a, thaw_error *err)
{
    size_t older_left = DASHBOARD_MOST_TYPICALS;
    for (size_t age = 0, added = 1; added; age++) {
        added = 0;
        for (size_t i = 0; i < size_min(d->answer.summary.groups.count, DASHBOARD_MOST_TYPICALS);
             i++) {
            const triage_group *group = &d->answer.summary.groups.items[i];
            if (age >= group->versions.count || (age && !older_left))
                continue;
            const triage_version_count *in =
                &group->versions.items[group->versions.count - 1 - age];
            dashboard_report *stored = LIST_APPEND(a, &d->groups[i].reports);
            stored->version = in->version;
            if (!triage_load_typical(&stored->typical, db, in->typical_event, a, err))
                return false;
            older_left -= age > 0;
            added++;
        }
    }
    return true;
}

static void add_word(dashboard *d, dashboard_group *group, slice word, arena *a)
{
    bool is_new = false;
    dict_entry *own = word.len ? dict_put(&group->words, a, word, &is_new) : NULL;
    if (is_new) {
        const dict_entry *shared = dict_put(&d->words, a, word, NULL);
        own->number = (size_t)(shared - d->words.entries.items);
    }
}

/* Most of a reason's numbers are times and addresses, which differ in every event. */
static void add_reason(dashboard *d, dashboard_group *group, slice reason, arena *a)
{
    for (slice word; slice_next_word(&reason, &word);) {
        bool has_digit = false;
        for (size_t i = 0; i < word.len; i++)
            has_digit |= ascii_is_digit(word.ptr[i]);
        if (!has_digit || slice_contains(word, "/"))
            add_word(d, group, word, a);
    }
}

static void add_threads(dashboard *d, dashboard_group *group, const triage_snapshot *snapshot,
                        arena *work, arena *a)
{
    LIST_FOR_EACH(const snapshot_thread, thread, &snapshot->threads) {
        add_word(d, group, thread->name, a);
        add_word(d, group, thread->wanted_lock, a);
        LIST_FOR_EACH(const frame, f, &thread->frames) {
            /* The page has every main thread's functions already, but not their lines. */
            slice file = f->path.len ? f->path : f->file;
            if (!thread->is_main || f->origin != ORIGIN_PLATFORM)
                add_word(d, group,
                         f->line < 0 ? file
                                     : arena_format(work, "%.*s:%d", SLICE_ARGS(file), f->line),
                         a);
            if (thread->is_main && f->kind == FRAME_JAVA && !slice_contains(f->class_name, "$") &&
                !slice_contains(f->method, "$"))
                continue;
            add_word(d, group, f->library, a);
            add_word(d, group,
                     f->kind == FRAME_JAVA
                         ? arena_format(work, "%.*s.%.*s", SLICE_ARGS(f->class_name),
                                        SLICE_ARGS(f->method))
                         : f->symbol,
                     a);
        }
    }
}

static bool load_words(dashboard *d, triage_db *db, arena *a, thaw_error *err)
{
    dict groups = {0};
    for (size_t i = 0; i < d->answer.summary.groups.count; i++)
        dict_put(&groups, a, d->answer.summary.groups.items[i].fingerprint, NULL)->pointer =
            &d->groups[i];
    dict seen = {0};
    arena work = {0};
    buffer json = {0};
    packer zstd = {0};
    sqlite3_stmt *rows = filter_query(
        db,
        "SELECT fingerprint, reason, s.digest, packed FROM events JOIN scenes s ON s.id = scene_id"
        " JOIN versions v ON v.id = version_id WHERE" SQL_FILTER "ORDER BY events.digest",
        &d->question.filter);
    while (sql_next(db, rows)) {
        dashboard_group *group = dict_find(&groups, sql_column(rows, 0))->pointer;
        add_reason(d, group, sql_column(rows, 1), a);
        bool is_new;
        dict_put(&seen, a, sql_column(rows, 2), &is_new);
        if (!is_new)
            continue;
        triage_snapshot snapshot;
        json.len = 0;
        if (packer_unpack(&zstd, &json, sql_column(rows, 3)) &&
            snapshot_decode(&snapshot, buffer_slice(&json), &work))
            add_threads(d, group, &snapshot, &work, a);
        else
            sql_fail_damaged(db);
        arena_reset(&work);
    }
    buffer_release(&json);
    packer_release(&zstd);
    arena_release(&work);
    return sql_check(db, err);
}

bool dashboard_load(dashboard *d, triage_db *db, arena *a, thaw_error *err)
{
    if (!triage_ask(&d->answer, db, &d->question, a, err))
        return false;
    d->groups = ARENA_ARRAY(a, dashboard_group, d->answer.summary.groups.count);
    return load_reports(d, db, a, err) && load_words(d, db, a, err);
}
