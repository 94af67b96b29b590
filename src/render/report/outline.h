/* outline.h: what a report tells a person, in order, before it is laid out as text or as
 * Markdown. Its texts are not escaped. */
#pragma once

#include "render/report.h"

/* One labelled statement of the first screen. All but the label and the text may be absent. */
typedef struct {
    const char *label;
    slice text;
    slice place;   /* path:line */
    slice doubt;   /* Why that place may be wrong. */
    slice command; /* To run next, one a line. */
    const report_excerpt *source;
    slice_list items; /* Under the text, each on a line that is not wrapped. */
} outline_row;

typedef LIST_OF(outline_row) outline_row_list;

typedef struct {
    const char *heading;
    slice_list items;
} outline_section;

typedef struct {
    const char *label; /* The cause. */
    anr_severity severity;
    slice title;
    slice_list facts; /* Short phrases: the app, the missed deadline, the component. */
    outline_row_list answer;
    index_list stacks; /* The threads to show in full. */
    LIST_OF(outline_section) sections;
} report_outline;

report_outline outline_of(const report *r, const report_view *view, arena *a);

/* The rows that say who waited, where, and what to do. */
outline_row_list outline_answer(const report *r, const report_view *view, arena *a);
/* Each adds its rows, if the report has anything for them. */
void outline_add_old_and_new(outline_row_list *rows, const report *r, arena *a);
void outline_add_lock_sites(outline_row_list *rows, const report *r, arena *a);
void outline_add_since(outline_row_list *rows, const report *r, arena *a);
void outline_add_build(outline_row_list *rows, const report *r, arena *a);
/* Leaves out the middle of a chain that is too long to read. */
bool outline_shows_link(const anr_chain *chain, size_t position);
/* Its name in quotes. */
const char *outline_thread_name(const report *r, size_t thread, arena *a);
/* Today's path:line, or the report's File.kt:line; unknown if the frame has no real file. */
slice outline_place(const frame *f, arena *a);

/* One thread's stack, folded to the frames that matter unless `unfolded`. */
void render_report_stack(const styled_text *to, const report *r, size_t thread, bool unfolded);
void render_report_excerpt(const styled_text *to, const report_excerpt *excerpt, size_t indent);
