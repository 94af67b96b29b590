/* typical.c: loads the report that stands for a group. */
#include "base/sql.h"
#include "triage/db/event.h"
#include "triage/summary.h"

bool triage_load_typical(triage_typical *out, triage_db *db, int64_t event, arena *a,
                         thaw_error *err)
{
    *out = (triage_typical){0};
    sqlite3_stmt *row = sql_query(
        db,
        "SELECT i.name, source, version, unix_time, has_zone, device, os_version, reason, s.packed,"
        " build_commit"
        " FROM events e JOIN scenes s ON s.id = scene_id JOIN versions v ON v.id = version_id"
        " JOIN inputs i ON i.id = input_id WHERE e.id = ?",
        SQL_VALUES(sql_int(event)));
    buffer json = {0};
    packer zstd = {0};
    bool found = sql_next(db, row) && packer_unpack(&zstd, &json, sql_column(row, 8));
    if (found)
        *out = (triage_typical){
            .input = sql_column_copy(row, 0, a),
            .source = sql_column_copy(row, 1, a),
            .version = sql_column_copy(row, 2, a),
            .time = sql_column_time(row, 3),
            .device = sql_column_copy(row, 5, a),
            .os_version = sql_column_copy(row, 6, a),
            .reason = sql_column_copy(row, 7, a),
            .commit = sql_column_copy(row, 9, a),
        };
    if (!found || !snapshot_decode(&out->snapshot, buffer_slice(&json), a))
        sql_fail_damaged(db);
    sqlite3_reset(row);
    buffer_release(&json);
    packer_release(&zstd);
    return sql_check(db, err);
}

static bool has_identity(void *wanted, const anr_dump *dump)
{
    buffer scratch = {0};
    digest identity = event_identity(dump, &scratch);
    buffer_release(&scratch);
    return slice_equals(digest_slice(&identity), *(const slice *)wanted);
}

bool triage_load_typical_input(buffer *out, extraction *how, triage_db *db,
                               const triage_group *group, thaw_error *err)
{
    sqlite3_stmt *row = sql_query(
        db, "SELECT packed, e.digest FROM events e JOIN inputs i ON i.id = input_id WHERE e.id = ?",
        SQL_VALUES(sql_int(group->typical_event)));
    buffer whole = {0};
    packer zstd = {0};
    *how = EXTRACT_NONE;
    if (sql_next(db, row) && packer_unpack(&zstd, &whole, sql_column(row, 0))) {
        slice identity = sql_column(row, 1);
        *how = anr_extract(out, "report", buffer_slice(&whole), has_identity, &identity);
    } else {
        sql_fail_damaged(db);
    }
    if (*how == EXTRACT_NONE)
        buffer_add(out, buffer_slice(&whole));
    buffer_release(&whole);
    packer_release(&zstd);
    sqlite3_reset(row);
    return sql_check(db, err);
}
