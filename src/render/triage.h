/* triage.h: what `thaw ingest`, `triage`, `export` and `dashboard` write. */
#pragma once

#include "text/json_writer.h"
#include "text/style.h"
#include "triage/dashboard.h"
#include "triage/export.h"
#include "triage/ingest.h"
#include "triage/issue.h"
#include "triage/refresh.h"

typedef struct {
    const triage_summary *summary;
    size_t limit;   /* Of rows in each list; SIZE_MAX for all. */
    slice command;  /* "thaw triage --db FILE" and its filters, quoted for a shell. */
    slice database; /* Its name, quoted for a shell. */
    arena *memory;
    bool shows_closed; /* Else a list for people only counts the fixed and ignored groups. */
    triage_comparisons comparisons;
} triage_view;

void render_ingest_text(const styled_text *to, const ingest_counts *counts, bool reprocessed);
void render_ingest_json(buffer *out, const ingest_counts *counts);

/* The overview: the groups, the first few leaves and the share of idle dumps. */
void render_groups_text(const styled_text *to, const triage_view *view);
void render_groups_json(buffer *out, const triage_view *view);

void render_leaves_text(const styled_text *to, const triage_view *view);
void render_leaves_json(buffer *out, const triage_view *view);

void render_group_text(const styled_text *to, const triage_view *view, const triage_group *group,
                       const triage_typical *typical);
void render_group_json(buffer *out, const triage_view *view, const triage_group *group,
                       const triage_typical *typical);

void render_comparison_text(const styled_text *to, const triage_view *view);
void render_comparison_json(buffer *out, const triage_view *view);

/* What came back and what changed, and with `ranks` the largest groups too. */
void render_digest_markdown(buffer *out, const triage_view *view, bool ranks);
/* Gives the number of groups that it leaves out for want of a line. */
size_t render_groups_sarif(buffer *out, const triage_view *view);

void render_issues_text(const styled_text *to, const triage_view *view,
                        const triage_groups *groups);
void render_issues_json(buffer *out, const triage_view *view, const triage_groups *groups);

slice render_refresh_note(const refresh_counts *counts, arena *a);

/* One offline page. It gets sums, never events, so its size follows the number of groups. */
void render_dashboard_html(buffer *out, const dashboard *d);

void render_events_json(buffer *out, export_rows *rows);
void render_events_csv(buffer *out, export_rows *rows);
void render_folded_stacks(buffer *out, const triage_summary *summary);
