/* groups.c: gives groups their titles, ids and states, and finds and chooses among them. */
#include "triage/query/groups.h"

#include "triage/db/decisions.h"
#include "triage/db/schema.h"
#include "triage/query/owners.h"
#include <ctype.h>

enum { SHORT_ID_LENGTH = 8 };

const char *triage_state_name(triage_state state)
{
    static const char *const names[] = {[STATE_OPEN] = "open",
                                        [STATE_REGRESSED] = "regressed",
                                        [STATE_FIXED] = "fixed",
                                        [STATE_IGNORED] = "ignored"};
    return names[state];
}

slice triage_short_id(slice fingerprint)
{
    return slice_head(slice_after_last(fingerprint, ':'), SHORT_ID_LENGTH);
}

slice triage_short_name(slice name)
{
    slice owner;
    bool is_native =
        slice_contains(name, "!") || slice_contains(name, "::") || slice_ends_with(name, ".so");
    if (is_native || !slice_cut_last(name, '.', &owner, NULL))
        return name;
    return slice_skip(name, owner.len - slice_after_last(owner, '.').len);
}

/* "Store.save", "Cart.add + Prices.refresh" or "input + MainActivity". */
static slice short_sites(slice sites, arena *a)
{
    slice first, rest;
    if (!slice_cut(sites, " + ", &first, &rest))
        return triage_short_name(sites);
    return arena_format(a, "%.*s + %.*s", SLICE_ARGS(triage_short_name(first)),
                        SLICE_ARGS(short_sites(rest, a)));
}

/* The " in Store.save" of a verdict that names one of the sites. A lambda's site has lost its
 * number, so there the verdict's spelling is the better one. */
static slice find_place(slice verdict, slice sites)
{
    while (slice_cut(verdict, " in ", NULL, &verdict)) {
        slice place = slice_before(slice_before(slice_before(verdict, ' '), ','), ';');
        if (slice_contains(place, ".") &&
            (slice_find_slice(sites, place) != SLICE_NOT_FOUND ||
             (slice_contains(place, "$") && slice_contains(sites, "$"))))
            return place;
    }
    return SLICE_UNKNOWN;
}

/* Verdicts start alike and end with the place, which a list would cut off. */
static slice title_of(const triage_group *group, arena *a)
{
    slice rest = group->verdict;
    bool has_place = group->cause != CAUSE_MAIN_IDLE && group->cause != CAUSE_UNKNOWN;
    if (!has_place)
        slice_take_prefix(&rest, "The ");
    else if (slice_take_prefix(&rest, "The main thread "))
        slice_take_prefix(&rest, "was ");
    if (!rest.len)
        return group->verdict;
    if (!group->site.len)
        return arena_format(a, "%c%.*s", toupper((unsigned char)rest.ptr[0]),
                            SLICE_ARGS(slice_skip(rest, 1)));
    slice type, component;
    if (!has_place && slice_cut(group->site, " + ", &type, &component))
        return arena_format(a, "%.*s (%.*s): %.*s", SLICE_ARGS(component), SLICE_ARGS(type),
                            SLICE_ARGS(rest));
    if (!has_place)
        return arena_format(a, "Late %s: %.*s", group->site.ptr, SLICE_ARGS(rest));
    slice sites = short_sites(group->site, a);
    slice place = find_place(rest, sites);
    if (!place.len)
        return arena_format(a, "%.*s: %.*s", SLICE_ARGS(sites), SLICE_ARGS(rest));
    slice before = slice_between(rest.ptr, place.ptr - strlen(" in "));
    slice after = slice_between(place.ptr + place.len, rest.ptr + rest.len);
    slice lead = slice_contains(sites, " + ") ? sites : place;
    return arena_format(a, "%.*s: %.*s%.*s", SLICE_ARGS(lead), SLICE_ARGS(before),
                        SLICE_ARGS(after));
}

static int commonest_first(const void *left, const void *right)
{
    const dict_entry *a = left;
    const dict_entry *b = right;
    return a->number != b->number ? COMPARE(b->number, a->number) : slice_compare(a->key, b->key);
}

static void list_packages(triage_group *group, const triage_summary *summary, arena *a)
{
    dict counts = {0};
    LIST_FOR_EACH(const triage_version_count, in, &group->versions) {
        slice package = summary->versions.items[in->version].package;
        if (package.len)
            dict_put(&counts, a, package, NULL)->number += (size_t)in->count;
    }
    LIST_SORT(&counts.entries, commonest_first);
    LIST_FOR_EACH(const dict_entry, entry, &counts.entries)
        LIST_PUSH(a, &group->packages, entry->key);
}

bool fix_covers(slice fixed_package, slice package)
{
    return !fixed_package.len || !package.len ||
           (slice_has_prefix(package, fixed_package) &&
            (package.len == fixed_package.len || package.ptr[fixed_package.len] == '.'));
}

bool fix_compare(int *order, const triage_version *version, const triage_version *fix)
{
    bool has_codes = version->code >= 0 && fix->code >= 0;
    *order = has_codes ? COMPARE(version->code, fix->code)
                       : versions_compare_names(version->name, fix->name);
    return has_codes || (version->name.len && fix->name.len);
}

/* The fixes are sorted, so an app's own comes after one that merely covers it. */
static const triage_version *fix_for(const triage_decision *decision, slice package)
{
    const triage_version *found = NULL;
    LIST_FOR_EACH(const triage_version, fix, &decision->fixes)
        if (fix_covers(fix->package, package))
            found = fix;
    return found;
}

/* Where one has only a name and the other only a code, the version has the fix if an older build
 * has. A version with only a name lacks the fix if any build of that name does. */
static bool has_fix(const triage_version *version, const triage_version *fix,
                    const triage_versions *all)
{
    int order;
    bool is_comparable = fix_compare(&order, version, fix);
    if (!version->label.len || (is_comparable && (order < 0 || version->code >= 0)))
        return version->label.len && order >= 0;
    bool follows_fix = is_comparable;
    LIST_FOR_EACH(const triage_version, older, all) {
        if (!slice_equals(older->package, version->package))
            continue;
        if (slice_equals(older->label, version->label))
            break;
        if (!fix_compare(&order, older, fix))
            continue;
        if (order < 0 && version->name.len && slice_equals(older->name, version->name))
            return false;
        follows_fix |= order >= 0;
    }
    return follows_fix;
}

static triage_versions load_versions(triage_db *db, sqlite3_stmt *rows, arena *a)
{
    triage_versions versions = {0};
    while (sql_next(db, rows))
        LIST_PUSH(a, &versions,
                  triage_version_of(sql_column_copy(rows, 0, a), sql_column_copy(rows, 1, a),
                                    sql_column_number(rows, 2), a));
    return versions;
}

/* From all of the group's events, since a regression does not end where a filter does. */
static triage_state state_of_fixed(const triage_group *group, triage_db *db, slice package,
                                   const triage_versions *all, arena *a)
{
    triage_versions seen =
        load_versions(db,
                      sql_query(db,
                                "SELECT app, version_name, version_code FROM versions WHERE "
                                "coalesce(app = ?2, 1) AND id IN"
                                " (SELECT version_id FROM scenes s JOIN events ON scene_id = s.id "
                                "WHERE fingerprint = ?1)",
                                SQL_VALUES(sql_text(group->fingerprint), sql_text(package))),
                      a);
    triage_state state = STATE_FIXED;
    LIST_FOR_EACH(const triage_version, version, &seen) {
        const triage_version *fix = fix_for(&group->decision, version->package);
        if (fix && has_fix(version, fix, all))
            return STATE_REGRESSED;
        if (!fix)
            state = STATE_OPEN;
    }
    return state;
}

static triage_group *group_at(const dict *groups, sqlite3_stmt *row)
{
    const dict_entry *entry = dict_find(groups, sql_column(row, 0));
    return entry ? entry->pointer : NULL;
}

static void add_states(const triage_summary *summary, const dict *groups, triage_db *db,
                       slice package, arena *a)
{
    triage_versions all = load_versions(
        db,
        sql_query(db, "SELECT app, version_name, version_code FROM versions ORDER BY version_order",
                  SQL_NO_VALUES),
        a);
    sqlite3_stmt *rows = sql_query(db, "SELECT fingerprint FROM issues", SQL_NO_VALUES);
    while (sql_next(db, rows)) {
        triage_group *group = group_at(groups, rows);
        if (!group)
            continue;
        group->decision = decision_load(db, group->fingerprint, a);
        if (group->decision.is_ignored)
            group->state = STATE_IGNORED;
        else if (group->decision.fixes.count)
            group->state = state_of_fixed(group, db, package, &all, a);
        LIST_FOR_EACH(triage_version_count, in, &group->versions) {
            const triage_version *version = &summary->versions.items[in->version];
            const triage_version *fix = fix_for(&group->decision, version->package);
            in->has_fix = fix && has_fix(version, fix, &all);
        }
    }
}

static void add_ids(const dict *groups, triage_db *db, arena *a)
{
    sqlite3_stmt *rows = sql_query(db,
                                   "SELECT fingerprint, member, 1 FROM merges UNION"
                                   " SELECT coalesce(m.fingerprint, f.fingerprint), id, 0"
                                   " FROM former_ids f LEFT JOIN merges m ON member = f.fingerprint"
                                   " WHERE id NOT IN (SELECT member FROM merges)"
                                   " AND NOT EXISTS (SELECT 1 FROM scenes s JOIN events ON "
                                   "scene_id = s.id WHERE fingerprint = f.id)"
                                   " ORDER BY 2",
                                   SQL_NO_VALUES);
    while (sql_next(db, rows)) {
        triage_group *group = group_at(groups, rows);
        if (group)
            LIST_PUSH(a, sqlite3_column_int(rows, 2) ? &group->merged : &group->former_ids,
                      sql_column_copy(rows, 1, a));
    }
}

void groups_describe(triage_summary *summary, triage_db *db, slice package, arena *a)
{
    dict groups = {0};
    LIST_FOR_EACH(triage_group, group, &summary->groups) {
        dict_put(&groups, a, group->fingerprint, NULL)->pointer = group;
        group->title = title_of(group, a);
        list_packages(group, summary, a);
    }
    add_states(summary, &groups, db, package, a);
    add_ids(&groups, db, a);
}

void triage_choose_groups(triage_summary *summary, const triage_choice *choice)
{
    LIST_FOR_EACH(triage_group, group, &summary->groups)
        group->is_left_out = (choice->states && !(choice->states & 1U << group->state)) ||
                             (slice_is_known(choice->owner) &&
                              !owners_include(&group->today.owners, choice->owner)) ||
                             (slice_is_known(choice->cause) &&
                              !slice_is(choice->cause, anr_cause_name(group->cause)));
}

static bool starts_id(slice start, slice fingerprint)
{
    return slice_has_prefix(
        slice_contains(start, ":") ? fingerprint : slice_after_last(fingerprint, ':'), start);
}

static slice find_id(const slice_list *ids, slice start)
{
    LIST_FOR_EACH(const slice, id, ids)
        if (starts_id(start, *id))
            return *id;
    return SLICE_UNKNOWN;
}

bool triage_find_group(triage_groups *out, const triage_summary *summary, slice id, slice lister,
                       arena *a, thaw_error *err)
{
    *out = (triage_groups){0};
    dict meant = {0};
    LIST_FOR_EACH(const triage_group, group, &summary->groups) {
        slice whole =
            starts_id(id, group->fingerprint) ? group->fingerprint : find_id(&group->merged, id);
        if (!whole.len)
            whole = find_id(&group->former_ids, id);
        if (!whole.len)
            continue;
        dict_put(&meant, a, whole, NULL);
        LIST_PUSH(a, out, group);
    }
    if (out->count == 0)
        return error_set(err, "no group's id starts with '%s'; `%s` lists them", id.ptr,
                         lister.ptr);
    return meant.entries.count == 1 ||
           error_set_usage(err, "%zu groups' ids start with '%s'; give more of the id", out->count,
                           id.ptr);
}
