/* report.h: joins the stages. A dump is retraced, symbolised, checked against the checkout,
 * diagnosed and fingerprinted, in that order. */
#pragma once

#include "anr/diagnosis.h"
#include "history/history.h"

typedef enum { MAPPING_NONE, MAPPING_APPLIED, MAPPING_MISMATCH } mapping_status;

typedef struct {
    mapping_status status;
    slice id;
    const char *chosen_by; /* "flag", "config", "map_id" or "version"; NULL without a mapping. */
    bool is_verified;      /* It is known to be this build's, and was not merely named. */
    slice commit;          /* What the store says was built; else unknown. */
    slice_list notes;      /* Doubts about it, which the dump's notes have too. */
} report_mapping;

/* A few lines of source around a frame's line. */
typedef struct {
    slice path; /* Unknown if there is nothing to show. */
    int32_t line;
    int32_t first_line;
    slice_list lines;
} report_excerpt;

typedef struct {
    slice input;
    const ruleset *rules;
    anr_dump dump; /* Its notes also tell what resolving could not do. */
    anr_diagnosis diagnosis;
    report_mapping mapping;
    bool stays_minified; /* Frames have R8's names still; a note says why. */
    bool has_checkout;   /* Frames have a `status`. */
    bool is_other_build; /* Most of the app's frames land nowhere in the checkout. */
    history_build build; /* Zeroed outside a git repository. */
    /* Of the verdict. These three quote the working tree, and only code that ran as it stands. */
    report_excerpt cause_source; /* At `via`. */
    report_excerpt main_source;  /* Where the main thread waits, if that is somewhere else. */
    report_excerpt fix_source;   /* At the place to fix, if that is not `via`. */
    /* Where that place has changed: the code that ran, and what stands there now. */
    report_excerpt built_source;
    report_excerpt now_source;
    const history_changes *changed_by; /* Of its function; NULL if not followed. */
    /* The first lock site whose line or block has changed, or caller whose line has, and the commit
     * that did it, unless that came after the change to the place to fix. Else both are NULL. */
    const frame *also_changed;
    const history_change *also_changed_by;
    frame_list lock_sites; /* Where the dump names no holder: who else takes the lock. */
    slice fingerprint;
    slice_list fingerprint_inputs;
} report;

typedef struct {
    const char *mapping; /* NULL lets the store choose for each report. */
    bool mapping_is_from_config;
    const char *root;        /* NULL for no checkout. */
    const char *symbols;     /* A folder or zip of unstripped libraries, or NULL. */
    const char *rev;         /* The commit that was built, or NULL. */
    const char *app_version; /* For a report that states none, or NULL. */
    slice flavor;
    slice package; /* The config's. */
    ruleset_options rules;
} resolver_options;

/* Keeps mappings, the checkout and the symbolizer open between reports. Threads may share it. */
typedef struct resolver resolver;

bool resolver_open(resolver **out, const resolver_options *options, thaw_error *err);
void resolver_close(resolver *r);         /* Accepts NULL. Reports borrow from it until then. */
checkout *resolver_checkout(resolver *r); /* NULL without a root. Not for several threads. */
/* Takes in what was edited or committed since it was opened. Earlier reports are then void. */
bool resolver_refresh(resolver *r, thaw_error *err);
const char *resolver_warning(const resolver *r); /* About the run so far; NULL if there is none. */
const ruleset *resolver_rules(const resolver *r);
resolver_options resolver_options_of(const resolver *r);

/* Takes over the dump, which must live in `a`. Fails only on a broken mapping or store. */
bool report_resolve(report *out, resolver *r, slice input_name, const anr_dump *dump, arena *a,
                    thaw_error *err);

/* The same for stacks with no ANR, innermost frame first, which it replaces. `out` gets no
 * diagnosis and no fingerprint; its notes are its dump's. The package and the version code may be
 * unknown. If the working tree itself was built, no commit is looked for unless --rev names one. */
bool report_resolve_stacks(report *out, resolver *r, frame_list *stacks, size_t count,
                           slice package, int64_t version_code, bool is_working_tree, arena *a,
                           thaw_error *err);

/* The frame at which the verdict's change most likely goes; NULL if no frame is the app's. */
const frame *report_fix_site(const report *r);

bool report_is_lock_site(const report *r, const frame *f);

/* The first commit of `changed_by` that changed the line itself, or else its first; or NULL. */
const history_change *report_likeliest_fix(const report *r);

const char *mapping_status_name(mapping_status status);

/* What to do next. Its texts are not escaped. */
typedef struct {
    const char *kind; /* "mark", "mapping" and so on; NULL if the answer needs no further step. */
    const char *text;
    slice command; /* One a line; may be unknown. REPORT stands for the report's file. */
} report_step;

report_step report_next_step(const report *r, arena *a);
/* What a reader must know of the place that frame_link gives, as a phrase; unknown if it is sure.
 * It is the one word "unconfirmed" where the only doubt is which commit was built. */
slice report_doubt(const report *r, const frame *f, arena *a);
