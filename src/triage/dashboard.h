/* dashboard.h: all that the dashboard's page shows of a database.
 *
 *     dashboard d = {question};
 *     if (dashboard_load(&d, db, a, err))
 *         render_dashboard_html(out, &d);
 */
#pragma once

#include "base/dict.h"
#include "triage/question.h"

/* The page holds a typical report for so many of the largest groups, and then as many again for
 * their older versions. The other groups are listed, counted and searched. */
enum { DASHBOARD_MOST_TYPICALS = 2000 };

typedef struct {
    size_t version; /* An index into the summary's `versions`. */
    triage_typical typical;
} dashboard_report;

typedef struct {
    LIST_OF(dashboard_report) reports; /* Newest version first. */
    /* What a search finds in any of its events. Each number indexes the dashboard's `words`. */
    dict words;
} dashboard_group;

typedef struct {
    triage_question question;
    triage_answer answer;
    dashboard_group *groups; /* One for each of the summary's. */
    dict words;              /* Of all groups. */
} dashboard;

bool dashboard_load(dashboard *d, triage_db *db, arena *a, thaw_error *err);
