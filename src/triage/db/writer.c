/* writer.c: decides whether an event is new, and stores it. No row's id is remembered between
 * statements of different batches, since another ingest may write in between. */
#include "triage/db/writer.h"

#include "triage/db/filter.h"
#include "triage/db/schema.h"

/* What the database has under an event's identity. */
typedef struct {
    int64_t id; /* 0 if it has nothing. */
    int64_t input_id;
    int64_t weight;
    bool minified;
    bool has_checkout;
    bool has_symbols;
    bool has_mapping;
    bool has_same_mapping;
    bool has_same_snapshot;
    bool is_selected; /* It is of the writer's version. */
} stored_event;

static stored_event find_event(writer *w, const event_row *e)
{
    /* Nothing names a mapping that has no id; it is taken for the same if it finds the same bug. */
    static const char query[] =
        "SELECT e.id, input_id, weight, minified, has_checkout, has_symbols,"
        " mapping_status = 'applied',"
        " coalesce(mapping_id = ?2, mapping_id IS ?2 AND coalesce(merged_from, fingerprint) = ?3),"
        " s.digest = ?4, ?5" SQL_IS_THE_VERSION
        "FROM events e JOIN scenes s ON s.id = scene_id JOIN versions v ON v.id = version_id"
        " WHERE e.digest = ?1";
    sqlite3_stmt *row =
        sql_query(w->db, query,
                  SQL_VALUES(sql_blob(digest_slice(&e->digest)), sql_text(e->mapping_id),
                             sql_text(e->snapshot.fingerprint),
                             sql_blob(digest_slice(&e->snapshot.digest)), sql_text(w->version)));
    if (!sql_next(w->db, row))
        return (stored_event){0};
    stored_event found = {
        .id = sqlite3_column_int64(row, 0),
        .input_id = sqlite3_column_int64(row, 1),
        .weight = sqlite3_column_int64(row, 2),
        .minified = sqlite3_column_int(row, 3),
        .has_checkout = sqlite3_column_int(row, 4),
        .has_symbols = sqlite3_column_int(row, 5),
        .has_mapping = sqlite3_column_int(row, 6),
        .has_same_mapping = sqlite3_column_int(row, 7),
        .has_same_snapshot = sqlite3_column_int(row, 8),
        .is_selected = sqlite3_column_int(row, 9),
    };
    sqlite3_reset(row);
    return found;
}

static sql_value store_stack(writer *w, const stack_row *stack)
{
    if (!slice_is_known(stack->folded))
        return SQL_NULL;
    buffer both = {0};
    buffer_add(&both, stack->origins);
    buffer_add(&both, stack->folded);
    digest d = digest_of(buffer_slice(&both));
    buffer_release(&both);

    sql_value key = sql_blob(digest_slice(&d));
    int64_t id = sql_number(w->db, "SELECT id FROM stacks WHERE digest = ?", &key, 1);
    if (id)
        return sql_int(id);
    return sql_int(sql_run(
        w->db, "INSERT INTO stacks (digest, leaf, caller, origins, folded) VALUES (?, ?, ?, ?, ?)",
        SQL_VALUES(key, sql_text(stack->leaf), sql_text(stack->caller), sql_text(stack->origins),
                   sql_text(stack->folded))));
}

static sql_value cause_value(anr_cause cause)
{
    return sql_text(slice_of(anr_cause_name(cause)));
}

static int64_t store_snapshot(writer *w, const snapshot_row *s)
{
    sql_value key = sql_blob(digest_slice(&s->digest));
    int64_t id = sql_number(w->db, "SELECT id FROM scenes WHERE digest = ?", &key, 1);
    if (id)
        return id;
    sql_value stack = store_stack(w, &s->stack);
    sql_value holder = s->holder_cause == CAUSE_UNKNOWN ? SQL_NULL : cause_value(s->holder_cause);
    slice packed = packer_pack(&w->packer, s->json);
    return sql_run(
        w->db,
        "INSERT INTO scenes (digest, fingerprint, merged_from, cause, site, variant, stack_id,"
        " minified, holder_cause, title, advice, reported_at, path, line, packed)"
        " VALUES (?1, coalesce((SELECT fingerprint FROM merges WHERE member = ?2), ?2),"
        " (SELECT member FROM merges WHERE member = ?2), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        SQL_VALUES(key, sql_text(s->fingerprint), cause_value(s->cause), sql_text(s->site),
                   sql_text(s->variant), stack, sql_int(s->minified), holder, sql_text(s->title),
                   sql_text(s->advice), sql_text(s->reported_at), sql_text(s->path),
                   sql_int_or_null(s->line), sql_blob(packed)));
}

static void watch_handed_mapping(writer *w, const event_row *e)
{
    if (e->mapping_status != MAPPING_APPLIED || e->mapping_is_matched || e->version_code <= 0)
        return;
    if (w->handed_mapping_code && w->handed_mapping_code != e->version_code)
        w->counts.mapping_spans_builds = true;
    w->handed_mapping_code = e->version_code;
}

/* Takes the place of a stored event with its identity. Gives the id of its snapshot. */
static int64_t store_event(writer *w, const event_row *e, int64_t input_id)
{
    int64_t snapshot_id = store_snapshot(w, &e->snapshot);
    int64_t version_id = versions_find_or_add(w->db, e->package, e->version_name, e->version_code,
                                              &w->has_new_version);
    sql_run(w->db,
            "REPLACE INTO events (digest, input_id, scene_id, version_id, weight, unix_time,"
            " has_zone, package, process, pid, source, event_id, device, os_version, anr_type,"
            " component, reason, mapping_id, mapping_status, has_checkout, has_symbols,"
            " rules, build_commit, is_uncounted)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            SQL_VALUES(sql_blob(digest_slice(&e->digest)), sql_int(input_id), sql_int(snapshot_id),
                       sql_int(version_id), sql_int(e->weight), sql_time(e->time),
                       sql_int(e->time.has_zone), sql_text(e->package), sql_text(e->process),
                       sql_int_or_null(e->pid), sql_text(e->source), sql_text(e->event_id),
                       sql_text(e->device), sql_text(e->os_version), sql_text(e->anr_type),
                       sql_text(e->component), sql_text(e->reason), sql_text(e->mapping_id),
                       sql_text(slice_of(mapping_status_name(e->mapping_status))),
                       sql_int(e->has_checkout), sql_int(e->has_symbols), sql_text(e->rules),
                       sql_text(e->commit), sql_int(e->is_uncounted)));
    w->counts.minified += e->snapshot.minified;
    watch_handed_mapping(w, e);
    return snapshot_id;
}

/* It lives until the next commit. */
static slice group_in(writer *w, const char *query, int64_t id)
{
    sqlite3_stmt *row = sql_query(w->db, query, SQL_VALUES(sql_int(id)));
    slice group = sql_next(w->db, row)
                      ? dict_put(&w->moves.groups, &w->moves.memory, sql_column(row, 0), NULL)->key
                      : SLICE_UNKNOWN;
    sqlite3_reset(row);
    return group;
}

static bool store_moved_event(writer *w, const event_row *e, int64_t input_id, slice old_group)
{
    slice group =
        group_in(w, "SELECT fingerprint FROM scenes WHERE id = ?", store_event(w, e, input_id));
    moves_add(&w->moves, old_group, group);
    return !slice_equals(old_group, group);
}

/* The version and the commit may have come from flags of the first ingest. */
static event_row with_stored_build(writer *w, int64_t event_id, event_row e, arena *a)
{
    sqlite3_stmt *row =
        sql_query(w->db,
                  "SELECT given_name, version_code, build_commit"
                  " FROM events e JOIN versions v ON v.id = version_id WHERE e.id = ?",
                  SQL_VALUES(sql_int(event_id)));
    bool is_stored = sql_next(w->db, row);
    if (is_stored && !e.version_name.len && e.version_code < 0) {
        e.version_name = sql_column_copy(row, 0, a);
        e.version_code = sql_column_number(row, 1);
    }
    if (is_stored && !e.commit.len)
        e.commit = sql_column_copy(row, 2, a);
    sqlite3_reset(row);
    return e;
}

bool writer_replace(writer *w, int64_t event_id, const event_row *e, int64_t input_id)
{
    slice group = group_in(
        w, "SELECT fingerprint FROM events e JOIN scenes s ON s.id = scene_id WHERE e.id = ?",
        event_id);
    arena a = {0};
    event_row whole = with_stored_build(w, event_id, *e, &a);
    sql_run(w->db, "DELETE FROM events WHERE id = ?", SQL_VALUES(sql_int(event_id)));
    bool has_moved = store_moved_event(w, &whole, input_id, group);
    arena_release(&a);
    return has_moved;
}

static void leave_event(writer *w, const stored_event *stored, int64_t *count)
{
    (*count)++;
    w->counts.minified += stored->minified;
}

static int64_t store_input(writer *w, const input_row *in)
{
    return sql_run(
        w->db, "INSERT INTO inputs (digest, name, packed) VALUES (?, ?, ?)",
        SQL_VALUES(sql_blob(digest_slice(&in->digest)), sql_text(in->name), sql_blob(in->packed)));
}

void writer_add(writer *w, const input_row *in)
{
    /* A later release may read more from the same bytes, and give its events other identities. */
    bool is_known = sql_number(w->db, "SELECT id FROM inputs WHERE digest = ?",
                               SQL_VALUES(sql_blob(digest_slice(&in->digest))));
    int64_t input_id = 0;
    LIST_FOR_EACH(const event_row, e, &in->events) {
        stored_event stored = find_event(w, e);
        if (is_known || (stored.id && e->weight <= stored.weight)) {
            leave_event(w, &stored, &w->counts.known);
            continue;
        }
        if (!input_id)
            input_id = store_input(w, in);
        if (stored.id) {
            sql_run(w->db, "UPDATE events SET weight = ?, input_id = ? WHERE id = ?",
                    SQL_VALUES(sql_int(e->weight), sql_int(input_id), sql_int(stored.id)));
            leave_event(w, &stored, &w->counts.updated);
        } else {
            store_event(w, e, input_id);
            w->counts.added++;
        }
    }
}

static bool would_be_poorer(const stored_event *stored, const event_row *e)
{
    bool has_mapping = e->mapping_status == MAPPING_APPLIED;
    if (stored->has_mapping != has_mapping)
        return stored->has_mapping;
    if (has_mapping && !stored->has_same_mapping && !e->mapping_is_matched && !stored->is_selected)
        return true;
    return (stored->has_checkout && !e->has_checkout) || (stored->has_symbols && !e->has_symbols);
}

static void refresh_event(writer *w, const event_row *e, int64_t input_id)
{
    stored_event stored = find_event(w, e);
    if (stored.input_id != input_id || (slice_is_known(w->version) && !stored.is_selected))
        return;
    if (stored.has_same_snapshot && stored.has_same_mapping) {
        leave_event(w, &stored, &w->counts.known);
    } else if (would_be_poorer(&stored, e)) {
        leave_event(w, &stored, &w->counts.kept);
    } else {
        writer_replace(w, stored.id, e, input_id);
        w->counts.updated++;
    }
}

/* Does this release find in the input just the events that the database knows of? */
static bool reads_as_before(writer *w, const input_row *in)
{
    LIST_FOR_EACH(const event_row, e, &in->events)
        if (!find_event(w, e).id)
            return false;
    return true;
}

void writer_refresh(writer *w, const input_row *in)
{
    if (reads_as_before(w, in)) {
        LIST_FOR_EACH(const event_row, e, &in->events)
            refresh_event(w, e, in->stored_id);
        return;
    }
    /* The old events cannot be paired with the new ones, so all are replaced, or none. */
    int64_t mapped = 0;
    LIST_FOR_EACH(const event_row, e, &in->events)
        mapped += e->mapping_status == MAPPING_APPLIED;
    sql_value input_id = sql_int(in->stored_id);
    if (!mapped && sql_number(w->db,
                              "SELECT 1 FROM events WHERE input_id = ?"
                              " AND mapping_status = 'applied'",
                              &input_id, 1)) {
        w->counts.kept += (int64_t)in->events.count;
        return;
    }
    slice group =
        group_in(w,
                 "SELECT min(fingerprint) FROM events JOIN scenes s ON s.id = scene_id"
                 " WHERE input_id = ? GROUP BY input_id HAVING count(DISTINCT fingerprint) = 1",
                 in->stored_id);
    sql_run(w->db, "DELETE FROM events WHERE input_id = ?", &input_id, 1);
    LIST_FOR_EACH(const event_row, e, &in->events) {
        if (find_event(w, e).id)
            continue;
        store_moved_event(w, e, in->stored_id, group);
        w->counts.updated++;
    }
}

void writer_begin(writer *w)
{
    sql_script(w->db, "BEGIN IMMEDIATE");
}

bool writer_commit(writer *w)
{
    w->disputed += moves_settle(&w->moves, w->db);
    if (w->has_new_version)
        versions_arrange(w->db);
    w->has_new_version = false;
    sql_script(w->db, "COMMIT");
    return !w->db->failed;
}

void writer_release(writer *w)
{
    packer_release(&w->packer);
    arena_release(&w->moves.memory);
}

void writer_tidy(triage_db *db)
{
    sql_script(db, "BEGIN IMMEDIATE;"
                   "UPDATE issues SET is_inherited = 0;"
                   "DELETE FROM scenes WHERE id NOT IN (SELECT scene_id FROM events);"
                   "DELETE FROM stacks WHERE id NOT IN"
                   " (SELECT stack_id FROM scenes WHERE stack_id IS NOT NULL);"
                   "COMMIT");
}
