/* index.c: files each rule under the names that lead to it. */
#include "classify/rules/index.h"

/* Aliases let a small file stand for any number of names. */
enum { MOST_NAMES_IN_A_FILE = 200000 };

bool name_widen(slice *name)
{
    for (size_t at = size_min(name->len, LONGEST_NAME); at-- > 1;) {
        char c = name->ptr[at];
        if (c == '.' || c == '$' || (c == ':' && name->ptr[at - 1] != ':')) {
            name->len = at;
            return true;
        }
    }
    return false;
}

static pattern_entries *entries_for(pattern_index *index, pattern_kind by, slice name, arena *a)
{
    slice key = slice_before(name, '*');

    if (key.len < name.len && !(is_scoped(by) && name_widen(&key)))
        return &index->unanchored;
    dict_entry *entry = dict_put(&index->by_name, a, key, NULL);
    if (!entry->pointer)
        entry->pointer = ARENA_NEW(a, pattern_entries);
    return entry->pointer;
}

static void add_frames(pattern_index *index, const rule *r, const frame_patterns *frames, arena *a)
{
    LIST_FOR_EACH(const frame_pattern, pattern, frames) {
        uint64_t methods = pattern->methods.count > 0 ? 0 : UINT64_MAX;
        LIST_FOR_EACH(const slice, method, &pattern->methods)
            methods |= slice_contains(*method, "*") ? UINT64_MAX : method_bit(*method);
        index->kinds |= 1u << pattern->by;
        LIST_FOR_EACH(const slice, name, &pattern->names) {
            pattern_entries *entries = entries_for(index, pattern->by, *name, a);
            LIST_PUSH(a, entries, (pattern_entry){r, pattern, *name, methods});
        }
    }
}

static bool fail_as_repeat(thaw_error *err, const rule *r, slice name, const rule *earlier)
{
    return error_set_usage(err, "%s:%u: '%.*s' is also in the rule at %s:%u; keep one", r->path,
                           (unsigned)r->line, SLICE_ARGS(name), earlier->path,
                           (unsigned)earlier->line);
}

static bool add_names(dict *table, const slice_list *names, rule *r, arena *a, thaw_error *err)
{
    LIST_FOR_EACH(const slice, name, names) {
        dict_entry *entry = dict_put(table, a, *name, NULL);
        const rule *earlier = entry->pointer;
        if (slice_find_char(*name, '*') != SLICE_NOT_FOUND)
            return error_set_usage(err, "%s:%u: '%s' cannot have a '*'; a name covers all under it",
                                   r->path, (unsigned)r->line, name->ptr);
        if (!earlier)
            entry->pointer = r;
        else if (earlier->id && earlier->is_users == r->is_users)
            return fail_as_repeat(err, r, *name, earlier);
    }
    return true;
}

static bool add_rule(ruleset *rules, rule *r, thaw_error *err)
{
    arena *a = &rules->memory;
    dict_entry *entry = dict_put(&rules->by_id, a, slice_of(r->id), NULL);
    const rule *earlier = entry->pointer;

    /* Even a rule that is replaced: the engine needs one for each mechanism. */
    if (r->mechanism != MECHANISM_NONE && !rules->by_mechanism[r->mechanism])
        rules->by_mechanism[r->mechanism] = r;
    if (earlier)
        return earlier->is_users != r->is_users || fail_as_repeat(err, r, slice_of(r->id), earlier);
    entry->pointer = r;
    LIST_PUSH(a, &rules->all, r);
    if (r->kind == RULE_REASON)
        LIST_PUSH(a, &rules->reasons, r);
    if (r->kind == RULE_TRACE)
        LIST_PUSH(a, &rules->trace_rules, r);
    if (r->paths.count || r->source_files.count)
        LIST_PUSH(a, &rules->libraries_by_pattern, r);
    add_frames(r->kind == RULE_HELPER    ? &rules->helpers
               : r->role == ROLE_NONE    ? &rules->explanations
               : r->role == ROLE_PURPOSE ? &rules->purposes
                                         : &rules->by_role,
               r, r->frames.count > 0 ? &r->frames : &r->under, a);
    add_frames(&rules->callbacks, r, &r->callbacks, a);
    return add_names(&rules->packages, &r->packages, r, a, err) &&
           add_names(&rules->shared_objects, &r->shared_objects, r, a, err);
}

/* Calls `visit` for each frame pattern of the rule, until it returns false. */
static bool all_patterns(const rule *r, bool (*visit)(void *, const frame_pattern *), void *context)
{
    const frame_patterns *lists[] = {&r->frames, &r->under,  &r->over,
                                     &r->unless, &r->holder, &r->callbacks};

    for (size_t i = 0; i < COUNT_OF(lists); i++)
        LIST_FOR_EACH(const frame_pattern, pattern, lists[i])
            if (!visit(context, pattern))
                return false;
    return true;
}

static bool count_names(void *count, const frame_pattern *pattern)
{
    return (*(size_t *)count += pattern->names.count + pattern->methods.count) <=
           MOST_NAMES_IN_A_FILE;
}

bool index_add_file(ruleset *rules, const yml_file *file, bool is_users, thaw_error *err)
{
    const yml_node *top = file->nodes;
    size_t names = 0;

    if (top->kind != YML_LIST)
        return top->kind == YML_NULL ||
               yml_fail(err, file, top,
                        "expected a list of rules, each of which starts with '- id:'");
    for (size_t i = 0; i < top->count; i++) {
        rule *r = ARENA_NEW(&rules->memory, rule);
        if (!rule_read(r, file, yml_child(file, top, i), &rules->memory, err))
            return false;
        if (!all_patterns(r, count_names, &names))
            return yml_fail(
                err, file, yml_child(file, top, i),
                "the file names more than the limit of %d classes and methods; split it",
                MOST_NAMES_IN_A_FILE);
        r->is_users = is_users;
        if (!add_rule(rules, r, err))
            return false;
    }
    return true;
}

void index_add_app_package(ruleset *rules, slice package)
{
    rule *app = ARENA_NEW(&rules->memory, rule);

    *app = (rule){.kind = RULE_LIBRARY, .code = CODE_APP, .is_users = true};
    dict_put(&rules->packages, &rules->memory, package, NULL)->pointer = app;
}

typedef struct {
    dict known;
    slice unknown;
} library_names;

static bool names_known_libraries(void *context, const frame_pattern *pattern)
{
    library_names *names = context;

    for (size_t i = 0; pattern->by == BY_LIBRARY && i < pattern->names.count; i++) {
        names->unknown = pattern->names.items[i];
        if (!dict_find(&names->known, names->unknown))
            return false;
    }
    return true;
}

bool index_check(ruleset *rules, thaw_error *err)
{
    library_names names = {0};

    for (size_t i = 0; i < rules->all.count; i++)
        if (rules->all.items[i]->kind == RULE_LIBRARY && rules->all.items[i]->library)
            dict_put(&names.known, &rules->memory, slice_of(rules->all.items[i]->library), NULL);
    for (size_t i = 0; i < rules->all.count; i++) {
        const rule *r = rules->all.items[i];
        if (r->is_users == rules->all.items[0]->is_users &&
            !all_patterns(r, names_known_libraries, &names))
            return error_set_usage(err, "%s:%u: no library is named '%s'; `thaw rules` lists them",
                                   r->path, (unsigned)r->line, names.unknown.ptr);
    }
    return true;
}
