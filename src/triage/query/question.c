/* question.c: puts the steps of a question in their order. */
#include "triage/question.h"

#include "text/number.h"
#include "triage/db/filter.h"
#include "triage/query/today.h"

static void note_undated(triage_answer *out, triage_db *db, triage_filter filter, arena *a)
{
    if (!filter.since.known && !filter.until.known)
        return;
    filter.since = filter.until = (timestamp){0};
    sqlite3_stmt *row =
        filter_query(db,
                     "SELECT sum(weight) FROM events JOIN scenes s ON s.id = scene_id"
                     " JOIN versions v ON v.id = version_id WHERE unix_time IS NULL AND" SQL_FILTER,
                     &filter);
    int64_t count = sql_next(db, row) ? sql_column_number(row, 0) : 0;
    sqlite3_reset(row);
    if (count > 0)
        LIST_PUSH(a, &out->notes,
                  arena_format(a, "--since and --until leave out %s with no date",
                               number_counted(a, count, "event").ptr));
}

bool triage_ask(triage_answer *out, triage_db *db, const triage_question *question, arena *a,
                thaw_error *err)
{
    *out = (triage_answer){0};
    triage_filter filter = question->filter;
    triage_choice choice = question->choice;
    bool compares = slice_is_known(question->old_version);
    /* Shares are of all of a version's events, so a cause only chooses among the groups. */
    if (compares) {
        choice.cause = filter.cause;
        filter.cause = SLICE_UNKNOWN;
    }
    if (!triage_summarize(&out->summary, db, &filter, a, err) ||
        (question->root && !triage_check_today(out, db, question, a, err)))
        return false;
    note_undated(out, db, filter, a);
    triage_choose_groups(&out->summary, &choice);

    if (compares) {
        if (triage_compare_apps(&out->comparisons, &out->summary, question->old_version,
                                question->new_version, a, err))
            return true;
        if (filter.since.known || filter.until.known)
            error_prefix(err, "in the time that --since and --until leave");
        return triage_advise_versions(err, db, a);
    }
    thaw_error in_remarks;
    if (question->compares_if_possible && slice_is_known(filter.cause))
        LIST_PUSH(
            a, &out->comparisons,
            (triage_comparison){.remark = SLICE_LITERAL("only one cause's events are counted")});
    else if (question->compares_if_possible)
        triage_compare_apps(&out->comparisons, &out->summary, TRIAGE_PREVIOUS, TRIAGE_LATEST, a,
                            &in_remarks);
    return true;
}
