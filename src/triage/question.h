/* question.h: one look at a database: its summary, held against a checkout, narrowed to some
 * groups, and compared between versions.
 *
 *     triage_question question = {filter, .root = ".", .compares_if_possible = true};
 *     ok = triage_ask(&answer, db, &question, a, err);
 */
#pragma once

#include "triage/compare.h"

typedef struct {
    triage_filter filter;
    const char *root; /* Gives each group its `today`; may be NULL. */
    triage_choice choice;
    slice old_version; /* As triage_compare_apps takes them. Both may be unknown. */
    slice new_version;
    bool compares_if_possible; /* Without those: the newest two, or a remark on why not. */
} triage_question;

typedef struct {
    triage_summary summary;
    triage_comparisons comparisons;
    slice_list notes; /* A sentence for whatever made the answer poorer. */
} triage_answer;

bool triage_ask(triage_answer *out, triage_db *db, const triage_question *question, arena *a,
                thaw_error *err);
