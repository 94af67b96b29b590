/* refresh.c: reads each stored report again. Where this run cannot name its frames as they were
 * named, the stored snapshot lends them: it holds the threads that the old verdict rested on. */
#include "triage/refresh.h"

#include "anr/read.h"
#include "triage/db/writer.h"

enum { PROGRESS_EVERY = 1000 };

typedef struct {
    int64_t id;
    slice identity;
    int64_t weight;
    slice mapping_id;
    mapping_status mapping_status;
    bool has_checkout;
    bool has_symbols;
    slice commit;
    slice packed_snapshot;
    const anr_dump *dump; /* NULL if it is no longer found in its input. */
} old_event;

typedef LIST_OF(old_event) old_events;

typedef struct {
    writer writer;
    resolver *resolver;
    slice rules;
    refresh_counts counts;
    arena memory; /* For one input. */
    buffer bytes;
    buffer scratch;
} refresh;

static old_events load_events(refresh *run, int64_t input_id)
{
    arena *a = &run->memory;
    old_events events = {0};
    sqlite3_stmt *rows = sql_query(
        run->writer.db,
        "SELECT e.id, e.digest, weight, mapping_id, mapping_status, has_checkout, has_symbols,"
        " build_commit, packed FROM events e JOIN scenes s ON s.id = scene_id"
        " WHERE input_id = ? AND rules IS NOT ? ORDER BY e.id",
        SQL_VALUES(sql_int(input_id), sql_text(run->rules)));
    while (sql_next(run->writer.db, rows)) {
        mapping_status status = MAPPING_MISMATCH;
        while (status > MAPPING_NONE && !slice_is(sql_column(rows, 4), mapping_status_name(status)))
            status--;
        LIST_PUSH(a, &events,
                  (old_event){sql_column_number(rows, 0), sql_column_copy(rows, 1, a),
                              sql_column_number(rows, 2), sql_column_copy(rows, 3, a), status,
                              sqlite3_column_int(rows, 5), sqlite3_column_int(rows, 6),
                              sql_column_copy(rows, 7, a), sql_column_copy(rows, 8, a)});
    }
    return events;
}

/* By identity. A better reader gives other identities, and then by order, if the numbers agree. */
static void pair_with_dumps(refresh *run, old_events *events, const anr_dump_list *dumps)
{
    dict by_identity = {0};
    LIST_FOR_EACH(old_event, old, events)
        dict_put(&by_identity, &run->memory, old->identity, NULL)->pointer = old;
    LIST_OF(const anr_dump *) unknown = {0};
    LIST_FOR_EACH(const anr_dump, dump, dumps) {
        digest identity = event_identity(dump, &run->scratch);
        bool is_new;
        old_event *old =
            dict_put(&by_identity, &run->memory, digest_slice(&identity), &is_new)->pointer;
        if (old)
            old->dump = dump;
        else if (is_new && !sql_number(run->writer.db, "SELECT 1 FROM events WHERE digest = ?",
                                       SQL_VALUES(sql_blob(digest_slice(&identity)))))
            LIST_PUSH(&run->memory, &unknown, dump);
    }
    size_t unpaired = 0;
    LIST_FOR_EACH(const old_event, old, events)
        unpaired += !old->dump;
    if (unpaired != unknown.count || !unknown.items)
        return;
    LIST_FOR_EACH(old_event, old, events)
        if (!old->dump)
            old->dump = *unknown.items++;
}

/* Resolving changes the threads, and may have to be done twice. */
static anr_dump copy_of(const old_event *old, arena *a)
{
    anr_dump copy = *old->dump;
    copy.commit = old->commit.len ? old->commit : copy.commit;
    memset(&copy.threads, 0, sizeof copy.threads);
    LIST_FOR_EACH(const anr_thread, thread, &old->dump->threads) {
        anr_thread *own = LIST_APPEND(a, &copy.threads);
        *own = *thread;
        own->frames = (frame_list){0};
        memset(&own->locks, 0, sizeof own->locks);
        LIST_FOR_EACH(const frame, f, &thread->frames)
            LIST_PUSH(a, &own->frames, *f);
        LIST_FOR_EACH(const anr_lock, lock, &thread->locks)
            LIST_PUSH(a, &own->locks, *lock);
    }
    return copy;
}

static bool resolve(report *out, refresh *run, const old_event *old,
                    const triage_snapshot *snapshot, slice name, thaw_error *err)
{
    arena *a = &run->memory;
    anr_dump dump = copy_of(old, a);
    if (!report_resolve(out, run->resolver, name, &dump, a, err))
        return false;
    /* A mapping that was merely handed in is meant for the new reports. */
    bool has_mapping = out->mapping.status == MAPPING_APPLIED;
    bool had_mapping = old->mapping_status == MAPPING_APPLIED;
    bool is_same_mapping =
        had_mapping && old->mapping_id.len && slice_equals(old->mapping_id, out->mapping.id);
    bool has_names = has_mapping ? out->mapping.is_verified || is_same_mapping : !had_mapping;
    if (has_names && (!old->has_symbols || event_has_symbols(&out->dump)))
        return true;

    dump = copy_of(old, a);
    snapshot_lend_frames(snapshot, &dump, a);
    dump.is_retraced = true;
    if (!report_resolve(out, run->resolver, name, &dump, a, err))
        return false;
    out->mapping = (report_mapping){old->mapping_status, old->mapping_id};
    /* The new verdict may rest on a thread that the snapshot does not have. */
    const frame *via = out->diagnosis.findings.items[0].via;
    bool is_lent = !via || !via->raw.len;
    out->stays_minified = snapshot->stays_minified || (had_mapping && !is_lent && via->minified);
    return true;
}

static bool refresh_event(refresh *run, const old_event *old, int64_t input_id, slice name,
                          thaw_error *err)
{
    arena *a = &run->memory;
    triage_snapshot snapshot;
    run->scratch.len = 0;
    if (!old->dump || !packer_unpack(&run->writer.packer, &run->scratch, old->packed_snapshot) ||
        !snapshot_decode(&snapshot, buffer_slice(&run->scratch), a)) {
        sql_run(run->writer.db, "UPDATE events SET rules = ? WHERE id = ?",
                SQL_VALUES(sql_text(run->rules), sql_int(old->id)));
        run->counts.unreadable++;
        return true;
    }
    report resolved;
    if (!resolve(&resolved, run, old, &snapshot, name, err))
        return false;
    snapshot_lend_source(&snapshot, &resolved, a);
    resolved.has_checkout |= old->has_checkout;
    event_row e =
        event_of_report(&resolved, event_identity(old->dump, &run->scratch), a, a, &run->scratch);
    e.weight = old->weight;
    run->counts.moved += writer_replace(&run->writer, old->id, &e, input_id);
    run->counts.events++;
    return true;
}

static bool refresh_input(refresh *run, int64_t id, thaw_error *err)
{
    triage_db *db = run->writer.db;
    arena_reset(&run->memory);
    run->bytes.len = 0;
    sqlite3_stmt *row =
        sql_query(db, "SELECT name, packed FROM inputs WHERE id = ?", SQL_VALUES(sql_int(id)));
    bool is_whole =
        sql_next(db, row) && packer_unpack(&run->writer.packer, &run->bytes, sql_column(row, 1));
    slice name = is_whole ? sql_column_copy(row, 0, &run->memory) : SLICE_UNKNOWN;
    sqlite3_reset(row);

    anr_dump_list dumps = {0};
    thaw_error unreadable;
    if (is_whole)
        anr_read_bytes(&dumps, name.ptr, buffer_slice(&run->bytes), &run->memory, &unreadable);
    old_events events = load_events(run, id);
    pair_with_dumps(run, &events, &dumps);
    LIST_FOR_EACH(const old_event, old, &events)
        if (!refresh_event(run, old, id, name, err))
            return false;
    return true;
}

static int64_t next_stale_input(const refresh *run, int64_t after)
{
    return sql_number(run->writer.db,
                      "SELECT input_id FROM events WHERE input_id > ? AND rules IS NOT ? ORDER BY "
                      "input_id LIMIT 1",
                      SQL_VALUES(sql_int(after), sql_text(run->rules)));
}

bool triage_refresh(refresh_counts *out, triage_db *db, resolver *r,
                    void (*on_progress)(const refresh_counts *so_far), thaw_error *err)
{
    refresh run = {{db}, NULL, event_rules(resolver_rules(r))};
    *out = run.counts;
    if (!next_stale_input(&run, 0))
        return sql_check(db, err);

    /* What the flags say of a build is meant for the new reports. */
    resolver_options options = resolver_options_of(r);
    options.rev = options.app_version = NULL;
    if (!resolver_open(&run.resolver, &options, err))
        return false;
    bool ok = true;
    size_t done = 0;
    writer_begin(&run.writer);
    for (int64_t id = 0; ok && (id = next_stale_input(&run, id));) {
        ok = refresh_input(&run, id, err);
        if (on_progress && ++done % PROGRESS_EVERY == 0)
            on_progress(&run.counts);
    }
    if (ok && writer_commit(&run.writer))
        writer_tidy(db);
    *out = run.counts;
    out->disputed = run.writer.disputed;
    resolver_close(run.resolver);
    writer_release(&run.writer);
    buffer_release(&run.bytes);
    buffer_release(&run.scratch);
    arena_release(&run.memory);
    return ok && sql_check(db, err);
}
