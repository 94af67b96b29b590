/* summary.c: one pass sums the events into cells, one for each snapshot, version and day. The cells
 * are then gathered into groups and stacks. */
#include "triage/summary.h"

#include "base/dict.h"
#include "triage/db/filter.h"
#include "triage/db/packing.h"
#include "triage/query/groups.h"

typedef struct {
    int64_t snapshot_id;
    int64_t version_order;
    int32_t day;
    int64_t count;
    int64_t uncounted;
    timestamp first;
    timestamp last;
    int64_t last_event; /* The id of the latest; the greater digest breaks a tie. */
    digest last_digest;
} tally_cell;

typedef struct {
    LIST_OF(tally_cell) cells; /* By snapshot, then version, then day. */
    slice_list packages;       /* Sorted. */
} tally;

/* A snapshot's events in one version. */
typedef struct {
    int64_t version_order;
    int64_t count;
    slice snapshot_digest;
    bool has_line_to_open;
    int64_t last_event;
} candidate;

/* A group or a stack is built apart from its list, since its place is known only after sorting. */
typedef struct {
    triage_group group;
    candidate typical;
    dict version_typicals; /* From a version's index to a candidate. */
    dict variants;
    size_t index;
} group_draft;

typedef struct {
    triage_stack stack;
    size_t index;
} stack_draft;

typedef struct {
    group_draft *group;
    stack_draft *stack; /* NULL without a main stack. */
    slice digest;
    slice variant;
    bool is_idle;
    bool minified;
    bool has_line_to_open;
} snapshot_facts;

typedef struct {
    triage_db *db;
    arena *kept;
    arena *work;
    triage_summary *summary;
    bool leaves_only;
    dict groups;   /* By fingerprint. */
    dict stacks;   /* By id, or by leaf and caller. */
    dict versions; /* From a version_order to an index. */
} builder;

enum { SECONDS_A_DAY = 86400 };
enum {
    AT_ID,
    AT_DIGEST,
    AT_SNAPSHOT,
    AT_VERSION,
    AT_WEIGHT,
    AT_TIME,
    AT_ZONE,
    AT_PACKAGE,
    AT_UNCOUNTED
};

static int32_t day_of(timestamp time)
{
    if (!time.known)
        return TRIAGE_NO_DAY;
    return (int32_t)(time.seconds / SECONDS_A_DAY - (time.seconds % SECONDS_A_DAY < 0));
}

static int compare_times(timestamp a, timestamp b)
{
    return a.seconds != b.seconds ? COMPARE(a.seconds, b.seconds) : COMPARE(a.has_zone, b.has_zone);
}

/* Widens a span of time to hold `time`, which may be unknown. */
static void tally_widen(timestamp *first, timestamp *last, timestamp time)
{
    if (!time.known)
        return;
    if (!first->known || compare_times(time, *first) < 0)
        *first = time;
    if (!last->known || compare_times(time, *last) > 0)
        *last = time;
}

static void add_event(tally_cell *cell, sqlite3_stmt *row, timestamp time)
{
    slice identity = slice_head(sql_column(row, AT_DIGEST), sizeof cell->last_digest.bytes);
    int order = compare_times(time, cell->last);
    if (!order)
        order = slice_compare(identity, digest_slice(&cell->last_digest));
    if ((!cell->last_event || order > 0) && identity.len) {
        cell->last_event = sqlite3_column_int64(row, AT_ID);
        memcpy(cell->last_digest.bytes, identity.ptr, identity.len);
    }
    cell->count += sqlite3_column_int(row, AT_WEIGHT);
    if (sqlite3_column_int(row, AT_UNCOUNTED))
        cell->uncounted += sqlite3_column_int(row, AT_WEIGHT);
    tally_widen(&cell->first, &cell->last, time);
}

static int compare_cells(const void *left, const void *right)
{
    const tally_cell *a = left;
    const tally_cell *b = right;
    if (a->snapshot_id != b->snapshot_id)
        return COMPARE(a->snapshot_id, b->snapshot_id);
    if (a->version_order != b->version_order)
        return COMPARE(a->version_order, b->version_order);
    return COMPARE(a->day, b->day);
}

/* Sums in a hash table, since SQLite's GROUP BY would sort every event. */
static tally tally_events(triage_db *db, const triage_filter *filter, arena *a)
{
    tally sums = {0};
    dict cells = {0};
    dict packages = {0};
    sqlite3_stmt *rows = filter_query(
        db,
        "SELECT e.id, e.digest, scene_id, version_order, weight, unix_time, has_zone, package,"
        " is_uncounted"
        /* The snapshot is looked up only if the filter has a cause. */
        " FROM (SELECT *, (SELECT cause FROM scenes WHERE id = scene_id) AS cause FROM events) e"
        " CROSS JOIN versions v ON v.id = version_id WHERE" SQL_FILTER,
        filter);
    while (sql_next(db, rows)) {
        timestamp time = sql_column_time(rows, AT_TIME);
        int64_t key[] = {sqlite3_column_int64(rows, AT_SNAPSHOT),
                         sqlite3_column_int64(rows, AT_VERSION), day_of(time)};
        bool added;
        dict_entry *entry = dict_put(&cells, a, (slice){(const char *)key, sizeof key}, &added);
        if (added) {
            entry->number = sums.cells.count;
            LIST_PUSH(a, &sums.cells, (tally_cell){key[0], key[1], day_of(time)});
        }
        assert(sums.cells.items);
        add_event(&sums.cells.items[entry->number], rows, time);
        slice package = sql_column(rows, AT_PACKAGE);
        if (package.len)
            dict_put(&packages, a, package, NULL);
    }
    LIST_FOR_EACH(const dict_entry, package, &packages.entries)
        LIST_PUSH(a, &sums.packages, package->key);
    LIST_SORT(&sums.packages, list_compare_slices);
    LIST_SORT(&sums.cells, compare_cells);
    return sums;
}

static slice key_of(const int64_t *id)
{
    return (slice){(const char *)id, sizeof *id};
}

static void load_versions(builder *b, const tally *sums)
{
    LIST_FOR_EACH(const tally_cell, cell, &sums->cells)
        dict_put(&b->versions, b->work, key_of(&cell->version_order), NULL);
    sqlite3_stmt *rows = sql_query(b->db,
                                   "SELECT version_order, version, version_name, version_code, app"
                                   " FROM versions GROUP BY version_order ORDER BY version_order",
                                   SQL_NO_VALUES);
    while (sql_next(b->db, rows)) {
        int64_t order = sqlite3_column_int64(rows, 0);
        dict_entry *used = dict_find(&b->versions, key_of(&order));
        if (!used)
            continue;
        used->number = b->summary->versions.count;
        LIST_PUSH(b->kept, &b->summary->versions,
                  (triage_version){sql_column_copy(rows, 1, b->kept),
                                   sql_column_copy(rows, 2, b->kept), sql_column_number(rows, 3), 0,
                                   sql_column_copy(rows, 4, b->kept)});
    }
}

static size_t version_of(const builder *b, const tally_cell *cell)
{
    return dict_find(&b->versions, key_of(&cell->version_order))->number;
}

static stack_draft *find_leaf(builder *b, int64_t id)
{
    sqlite3_stmt *row = sql_query(b->db,
                                  "SELECT leaf || ';' || coalesce(caller, ''), leaf, caller"
                                  " FROM stacks INDEXED BY stack_leaves WHERE id = ?",
                                  SQL_VALUES(sql_int(id)));
    if (!sql_next(b->db, row)) {
        sql_fail_damaged(b->db);
        return NULL;
    }
    dict_entry *entry = dict_put(&b->stacks, b->work, sql_column(row, 0), NULL);
    if (!entry->pointer) {
        stack_draft *draft = entry->pointer = ARENA_NEW(b->work, stack_draft);
        draft->stack.leaf = sql_column_copy(row, 1, b->kept);
        draft->stack.caller = sql_column_copy(row, 2, b->kept);
    }
    sqlite3_reset(row);
    return entry->pointer;
}

static stack_draft *find_stack(builder *b, int64_t id)
{
    if (b->leaves_only)
        return find_leaf(b, id);
    dict_entry *entry = dict_put(&b->stacks, b->work, key_of(&id), NULL);
    if (entry->pointer)
        return entry->pointer;
    stack_draft *draft = entry->pointer = ARENA_NEW(b->work, stack_draft);
    sqlite3_stmt *row =
        sql_query(b->db, "SELECT folded, origins, leaf, caller FROM stacks WHERE id = ?",
                  SQL_VALUES(sql_int(id)));
    if (sql_next(b->db, row))
        draft->stack =
            (triage_stack){sql_column_copy(row, 0, b->kept), sql_column_copy(row, 1, b->kept),
                           sql_column_copy(row, 2, b->kept), sql_column_copy(row, 3, b->kept)};
    else
        sql_fail_damaged(b->db);
    sqlite3_reset(row);
    return draft;
}

static bool load_snapshot(snapshot_facts *out, builder *b, int64_t id)
{
    sqlite3_stmt *row = sql_query(b->db,
                                  "SELECT fingerprint, cause, stack_id, digest, variant,"
                                  " minified, path IS NOT NULL FROM scenes WHERE id = ?",
                                  SQL_VALUES(sql_int(id)));
    if (!sql_next(b->db, row))
        return false;
    dict_entry *entry = dict_put(&b->groups, b->work, sql_column(row, 0), NULL);
    if (!entry->pointer) {
        group_draft *draft = entry->pointer = ARENA_NEW(b->work, group_draft);
        draft->group.fingerprint = sql_column_copy(row, 0, b->kept);
    }
    int64_t stack_id = sqlite3_column_int64(row, 2);
    *out = (snapshot_facts){entry->pointer,
                            stack_id ? find_stack(b, stack_id) : NULL,
                            sql_column_copy(row, 3, b->work),
                            sql_column_copy(row, 4, b->work),
                            slice_is(sql_column(row, 1), anr_cause_name(CAUSE_MAIN_IDLE)),
                            sqlite3_column_int(row, 5),
                            sqlite3_column_int(row, 6)};
    sqlite3_reset(row);
    return true;
}

/* The newest version's lines are the likeliest to fit the checkout. */
static void offer_typical(candidate *best, const candidate *offered)
{
    int order = COMPARE(offered->version_order, best->version_order);
    if (!order)
        order = COMPARE(offered->has_line_to_open, best->has_line_to_open);
    if (!order)
        order = COMPARE(offered->count, best->count);
    if (!order)
        order = slice_compare(best->snapshot_digest, offered->snapshot_digest);
    if (order > 0)
        *best = *offered;
}

static candidate *typical_in(builder *b, group_draft *draft, size_t version)
{
    dict_entry *entry =
        dict_put(&draft->version_typicals, b->work, key_of(&(int64_t){(int64_t)version}), NULL);
    if (!entry->pointer)
        entry->pointer = ARENA_NEW(b->work, candidate);
    return entry->pointer;
}

static void count_cell(builder *b, const tally_cell *cell, const snapshot_facts *snapshot)
{
    triage_summary *summary = b->summary;
    triage_group *group = &snapshot->group->group;
    summary->count += cell->count;
    summary->idle_count += snapshot->is_idle ? cell->count : 0;
    summary->minified_count += snapshot->minified ? cell->count : 0;
    summary->uncounted += cell->uncounted;
    triage_version *version = &summary->versions.items[version_of(b, cell)];
    version->count += cell->count;
    version->uncounted += cell->uncounted;
    group->count += cell->count;
    tally_widen(&group->first_seen, &group->last_seen, cell->first);
    tally_widen(&group->first_seen, &group->last_seen, cell->last);
    dict_put(&snapshot->group->variants, b->work, snapshot->variant, NULL)->number +=
        (size_t)cell->count;
    if (snapshot->stack)
        snapshot->stack->stack.count += cell->count;
}

/* Fills in each cell's snapshot. */
static bool count_cells(snapshot_facts *snapshots, builder *b, const tally *sums)
{
    candidate run = {0};
    for (size_t i = 0; i < sums->cells.count; i++) {
        const tally_cell *cell = &sums->cells.items[i];
        bool same_snapshot = i > 0 && cell[-1].snapshot_id == cell->snapshot_id;
        if (same_snapshot)
            snapshots[i] = snapshots[i - 1];
        else if (!load_snapshot(&snapshots[i], b, cell->snapshot_id))
            return false;
        if (!same_snapshot || run.version_order != cell->version_order)
            run = (candidate){cell->version_order, 0, snapshots[i].digest,
                              snapshots[i].has_line_to_open};
        run.count += cell->count;
        run.last_event = cell->last_event;
        offer_typical(&snapshots[i].group->typical, &run);
        offer_typical(typical_in(b, snapshots[i].group, version_of(b, cell)), &run);
        count_cell(b, cell, &snapshots[i]);
    }
    return true;
}

static int largest_group_first(const void *left, const void *right)
{
    const triage_group *a = &((const group_draft *)((const dict_entry *)left)->pointer)->group;
    const triage_group *b = &((const group_draft *)((const dict_entry *)right)->pointer)->group;
    return a->count != b->count ? COMPARE(b->count, a->count)
                                : slice_compare(a->fingerprint, b->fingerprint);
}

static int largest_variant_first(const void *left, const void *right)
{
    const triage_variant *a = left;
    const triage_variant *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : slice_compare(a->site, b->site);
}

static int by_folded(const void *left, const void *right)
{
    const triage_stack *a = &((const stack_draft *)((const dict_entry *)left)->pointer)->stack;
    const triage_stack *b = &((const stack_draft *)((const dict_entry *)right)->pointer)->stack;
    int order = slice_compare(a->folded, b->folded);
    return order ? order : slice_compare(a->origins, b->origins);
}

static void finish_group(builder *b, group_draft *draft)
{
    triage_group *group = &draft->group;
    LIST_FOR_EACH(const dict_entry, variant, &draft->variants.entries)
        LIST_PUSH(
            b->kept, &group->variants,
            (triage_variant){variant->key.len ? arena_copy(b->kept, variant->key) : SLICE_UNKNOWN,
                             (int64_t)variant->number});
    LIST_SORT(&group->variants, largest_variant_first);

    group->typical_event = draft->typical.last_event;
    sqlite3_stmt *row = sql_query(
        b->db,
        "SELECT title, advice, path, line, reported_at, cause, site FROM scenes WHERE digest = ?",
        SQL_VALUES(sql_blob(draft->typical.snapshot_digest)));
    if (sql_next(b->db, row)) {
        group->verdict = sql_column_copy(row, 0, b->kept);
        group->advice = sql_column_copy(row, 1, b->kept);
        group->path = sql_column_copy(row, 2, b->kept);
        group->line = (int32_t)sql_column_number(row, 3);
        group->reported_at = sql_column_copy(row, 4, b->kept);
        anr_cause_from_name(&group->cause, sql_column(row, 5));
        group->site = sql_column_copy(row, 6, b->kept);
    }
    sqlite3_reset(row);
    tally_widen(&b->summary->first_seen, &b->summary->last_seen, group->first_seen);
    tally_widen(&b->summary->first_seen, &b->summary->last_seen, group->last_seen);
}

/* Sorting their entries ends the use of the two dicts as tables. */
static void place_drafts(builder *b)
{
    LIST_SORT(&b->groups.entries, largest_group_first);
    LIST_FOR_EACH(const dict_entry, entry, &b->groups.entries) {
        group_draft *draft = entry->pointer;
        finish_group(b, draft);
        draft->index = b->summary->groups.count;
        LIST_PUSH(b->kept, &b->summary->groups, draft->group);
    }
    LIST_SORT(&b->stacks.entries, by_folded);
    LIST_FOR_EACH(const dict_entry, entry, &b->stacks.entries) {
        stack_draft *draft = entry->pointer;
        draft->index = b->summary->stacks.count;
        LIST_PUSH(b->kept, &b->summary->stacks, draft->stack);
    }
}

static int by_stack_group_version_day(const void *left, const void *right)
{
    const triage_stack_count *a = left;
    const triage_stack_count *b = right;
    if (a->stack != b->stack)
        return COMPARE(a->stack, b->stack);
    if (a->group != b->group)
        return COMPARE(a->group, b->group);
    return a->version != b->version ? COMPARE(a->version, b->version) : COMPARE(a->day, b->day);
}

/* Sorts the rows and adds up the equal ones in place. Gives how many are left. */
static size_t merge_counts(triage_stack_count *rows, size_t count)
{
    list_sort(rows, count, sizeof *rows, by_stack_group_version_day);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && by_stack_group_version_day(&rows[kept - 1], &rows[i]) == 0)
            rows[kept - 1].count += rows[i].count;
        else
            rows[kept++] = rows[i];
    }
    return kept;
}

static void add_day_count(builder *b, const triage_stack_count *row)
{
    LIST_PUSH(b->kept, &b->summary->day_counts,
              (triage_day_count){row->group, row->version, row->day, row->count});
    triage_group *group = &b->summary->groups.items[row->group];
    size_t known = group->versions.count;
    group_draft *draft = b->groups.entries.items[row->group].pointer;
    if (known && group->versions.items[known - 1].version == row->version)
        group->versions.items[known - 1].count += row->count;
    else
        LIST_PUSH(b->kept, &group->versions,
                  (triage_version_count){row->version, row->count, false,
                                         typical_in(b, draft, row->version)->last_event});
}

static void list_counts(builder *b, const tally *sums, const snapshot_facts *snapshots)
{
    size_t count = sums->cells.count;
    triage_stack_count *rows = ARENA_ARRAY(b->work, triage_stack_count, count);
    for (size_t i = 0; i < count; i++) {
        const tally_cell *cell = &sums->cells.items[i];
        size_t stack = snapshots[i].stack && !b->leaves_only ? snapshots[i].stack->index : SIZE_MAX;
        rows[i] = (triage_stack_count){snapshots[i].group->index, version_of(b, cell), stack,
                                       cell->day, cell->count};
    }
    if (!b->leaves_only)
        count = merge_counts(rows, count);
    for (size_t i = 0; i < count; i++) {
        if (rows[i].stack != SIZE_MAX)
            LIST_PUSH(b->kept, &b->summary->stack_counts, rows[i]);
        rows[i].stack = 0;
    }
    count = merge_counts(rows, count);
    for (size_t i = 0; i < count; i++)
        add_day_count(b, &rows[i]);
}

bool triage_summarize(triage_summary *out, triage_db *db, const triage_filter *filter, arena *a,
                      thaw_error *err)
{
    *out = (triage_summary){0};
    arena work = {0};
    builder b = {db, a, &work, out, filter && filter->leaves_only};
    tally sums = tally_events(db, filter, &work);
    LIST_FOR_EACH(const slice, package, &sums.packages)
        LIST_PUSH(a, &out->packages, arena_copy(a, *package));
    load_versions(&b, &sums);

    snapshot_facts *snapshots = ARENA_ARRAY(&work, snapshot_facts, sums.cells.count);
    if (!db->failed && count_cells(snapshots, &b, &sums)) {
        place_drafts(&b);
        list_counts(&b, &sums, snapshots);
        groups_describe(out, db, filter ? filter->package : SLICE_UNKNOWN, a);
    }
    arena_release(&work);
    return sql_check(db, err);
}

static int by_names(const void *left, const void *right)
{
    const triage_leaf *a = left;
    const triage_leaf *b = right;
    int order = slice_compare(a->leaf, b->leaf);
    return order ? order : slice_compare(a->caller, b->caller);
}

static int largest_leaf_first(const void *left, const void *right)
{
    const triage_leaf *a = left;
    const triage_leaf *b = right;
    return a->count != b->count ? COMPARE(b->count, a->count) : by_names(a, b);
}

triage_leaf_list triage_rank_leaves(const triage_summary *summary, arena *a)
{
    triage_leaf_list all = {0};
    LIST_FOR_EACH(const triage_stack, stack, &summary->stacks)
        LIST_PUSH(a, &all, (triage_leaf){stack->leaf, stack->caller, stack->count});
    LIST_SORT(&all, by_names);

    triage_leaf_list leaves = {0};
    LIST_FOR_EACH(const triage_leaf, leaf, &all) {
        if (leaves.count && by_names(&leaves.items[leaves.count - 1], leaf) == 0)
            leaves.items[leaves.count - 1].count += leaf->count;
        else
            LIST_PUSH(a, &leaves, *leaf);
    }
    LIST_SORT(&leaves, largest_leaf_first);
    return leaves;
}
