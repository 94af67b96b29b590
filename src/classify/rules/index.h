/* index.h: the inside of a ruleset: its rules, and the tables that find them by name. */
#pragma once

#include "base/dict.h"
#include "base/sha256.h"
#include "classify/ruleset.h"
#include "text/yaml_tree.h"

typedef struct {
    const rule *rule;
    const frame_pattern *pattern;
    slice name;       /* One of the pattern's. */
    uint64_t methods; /* Has the method_bit of each method that may match. */
} pattern_entry;

static inline uint64_t method_bit(slice method)
{
    return UINT64_C(1) << slice_hash(method) % 64;
}

typedef LIST_OF(pattern_entry) pattern_entries;

/* A class or a symbol covers the names under it; a shared object or a library has none. */
static inline bool is_scoped(pattern_kind by)
{
    return by == BY_CLASS || by == BY_SYMBOL;
}

/* From a name to its pattern_entries. A name with a '*' stands under the whole parts before it. */
typedef struct {
    dict by_name;
    pattern_entries unanchored; /* Those with a '*' in their first part, or not scoped. */
    unsigned kinds;             /* A bit for each pattern_kind that it has. */
} pattern_index;

struct ruleset {
    arena memory;
    sha256_digest digest;
    rule_list all;
    dict by_id;

    pattern_index by_role;      /* The activities that have a role. */
    pattern_index explanations; /* The other activities. */
    pattern_index helpers;
    pattern_index purposes, callbacks; /* These match the app's frames too. */
    const rule *by_mechanism[MECHANISM_COUNT];
    dict packages, shared_objects;  /* To a library rule. */
    rule_list libraries_by_pattern; /* Those with paths or source files. */
    rule_list reasons, trace_rules;
};

/* Reads one item of a rule file. */
bool rule_read(rule *out, const yml_file *file, const yml_node *node, arena *a, thaw_error *err);

/* Earlier additions win, so the user's come first. What is added must outlive the ruleset. */
bool index_add_file(ruleset *rules, const yml_file *file, bool is_users, thaw_error *err);
void index_add_app_package(ruleset *rules, slice package);
/* Checks that the libraries named in the user's rules exist; without any, in the built-in ones. */
bool index_check(ruleset *rules, thaw_error *err);

/* Widening starts here, so that a name of any length costs the same. */
enum { LONGEST_NAME = 200 };
/* Drops the last part of a.b.C$D or a::b::c, and returns false if only one part is left. */
bool name_widen(slice *name);

/* Made by cmake/embed_rules.c. */
extern const yml_file builtin_rule_files[];
extern const size_t builtin_rule_file_count;
extern const char builtin_rule_digest[];
