/* words.h: the phrases that triage's pages share. One that has nothing to say is unknown. */
#pragma once

#include "render/triage.h"
#include "text/number.h"
#include "text/table.h"

slice triage_days(arena *a, timestamp first, timestamp last); /* "2025-03-01 to 2025-03-14" */
slice triage_version_label(const triage_version *version);
slice triage_version_range(const triage_view *view, const triage_group *group);
slice triage_joined(arena *a, const slice_list *texts); /* With commas. */

/* "path:line": today's if the question had a checkout, else as it was ingested. */
slice triage_place(const triage_view *view, const triage_group *group);
slice triage_place_doubt(const triage_view *view, const triage_group *group); /* "unconfirmed" */
slice triage_place_words(const triage_view *view, const triage_group *group); /* Both. */
/* For a group without a place: "reported at Store.kt:58" or "what was late: input". */
slice triage_place_hint(const triage_view *view, const triage_group *group);
slice triage_today_words(const triage_view *view, const triage_group *group); /* "possibly fixed" */
slice triage_state_words(const triage_view *view, const triage_group *group); /* "fixed in 4.3" */

bool triage_is_listed(const triage_view *view, const triage_group *group);
/* "1 fixed and 2 ignored groups". `by_state` has a count for each triage_state. */
slice triage_hidden_words(const triage_view *view, const size_t *by_state);
/* "From 4.1 (30 events) to 4.2 (40 events)", or why they are not compared. */
slice triage_comparison_words(const triage_view *view, const triage_comparison *c);
slice triage_uncounted_words(arena *a, int64_t uncounted);
slice triage_minified_words(const triage_view *view);

/* The group's title, place and state, as notes under the row just ended. */
void triage_add_group_notes(text_table *table, size_t column, const triage_view *view,
                            const triage_group *group);
/* Of uncounted reports, and of minified ones with the command that mends them. */
void triage_add_caveats(const styled_text *to, const triage_view *view);
