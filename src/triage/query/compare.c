/* compare.c: tests each group, then corrects for the number of groups: among hundreds, chance alone
 * would make several look changed. */
#include "triage/compare.h"

#include "base/dict.h"
#include "text/number.h"
#include <assert.h>
#include <math.h>

enum { VERSIONS_TO_NAME = 12, IDS_TO_NAME = 5 };
/* A version with fewer is most often a developer's own build. */
enum { LEAST_RELEASE_EVENTS = 10 };

static const double false_discovery_rate = 0.05;
/* With many events, a shift too small to act on is significant too. */
static const double least_ratio = 1.1;

static double log_choose(double n, double k)
{
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1);
}

/* The chance that `rare` gets fewer of the events than it did, and half the chance of just as many.
 * Its share is the smaller one, so the terms only shrink. */
static double mid_tail(proportion rare, proportion common)
{
    double events = (double)(rare.count + common.count);
    double rare_total = (double)rare.total;
    double common_total = (double)common.total;
    double term = exp(log_choose(rare_total, (double)rare.count) +
                      log_choose(common_total, (double)common.count) -
                      log_choose(rare_total + common_total, events));
    double sum = term / 2;
    for (int64_t count = rare.count; count > 0 && term > sum * 1e-12; count--) {
        double k = (double)count;
        term *= k * (common_total - events + k) / ((rare_total - k + 1) * (events - k + 1));
        sum += term;
    }
    return sum;
}

double significance_p_value(proportion a, proportion b)
{
    bool a_is_rarer = (double)a.count * (double)b.total < (double)b.count * (double)a.total;
    return fmin(1, 2 * (a_is_rarer ? mid_tail(a, b) : mid_tail(b, a)));
}

/* As many of the events as fit go to `full`. */
static double most_uneven(int64_t events, int64_t full_total, int64_t other_total)
{
    int64_t taken = events < full_total ? events : full_total;
    return significance_p_value((proportion){taken, full_total},
                                (proportion){events - taken, other_total});
}

/* The least p-value that any split of the same events could give. */
static double significance_least_p_value(proportion a, proportion b)
{
    int64_t events = a.count + b.count;
    return fmin(most_uneven(events, a.total, b.total), most_uneven(events, b.total, a.total));
}

static int ascending(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

/* The greatest p-value that is a discovery at this false discovery rate (Benjamini and Hochberg),
 * or a negative number if none is. Sorts the values. */
static double significance_threshold(double *p_values, size_t count, double rate)
{
    list_sort(p_values, count, sizeof *p_values, ascending);
    for (size_t rank = count; rank > 0; rank--)
        if (p_values[rank - 1] <= rate * (double)rank / (double)count)
            return p_values[rank - 1];
    return -1;
}

const char *triage_change_name(triage_change change)
{
    static const char *const names[] = {[CHANGE_NEW] = "new",
                                        [CHANGE_WORSE] = "worse",
                                        [CHANGE_BETTER] = "better",
                                        [CHANGE_GONE] = "gone",
                                        [CHANGE_NONE] = "none"};
    return names[change];
}

static bool is_of(const triage_version *version, slice package, slice wanted)
{
    return slice_equals(version->package, package) && triage_version_matches(version, wanted);
}

static int64_t count_in(const triage_summary *summary, const triage_group *group, slice package,
                        slice wanted)
{
    int64_t count = 0;
    LIST_FOR_EACH(const triage_version_count, in, &group->versions)
        if (is_of(&summary->versions.items[in->version], package, wanted))
            count += in->count;
    return count;
}

static triage_change direction_of(const triage_group_change *c)
{
    if (c->in_old.count == 0)
        return CHANGE_NEW;
    if (c->in_new.count == 0)
        return CHANGE_GONE;
    double ratio = (double)c->in_new.count * (double)c->in_old.total /
                   ((double)c->in_old.count * (double)c->in_new.total);
    if (ratio >= least_ratio)
        return CHANGE_WORSE;
    return ratio <= 1 / least_ratio ? CHANGE_BETTER : CHANGE_NONE;
}

/* A group too small ever to pass is no test (Tarone's rule), so a long tail of single events does
 * not hide a real change. */
static double passing_p_value(const triage_comparison *comparison, arena *a)
{
    double *tested = ARENA_ARRAY(a, double, comparison->groups.count);
    size_t count = 0;
    LIST_FOR_EACH(const triage_group_change, c, &comparison->groups)
        if (significance_least_p_value(c->in_old, c->in_new) <= false_discovery_rate)
            tested[count++] = c->p_value;
    return significance_threshold(tested, count, false_discovery_rate);
}

static void test_groups(triage_comparison *out, const triage_summary *summary, arena *a)
{
    LIST_FOR_EACH(const triage_group, group, &summary->groups) {
        proportion in_old = {count_in(summary, group, out->package, out->old_version),
                             out->old_count};
        proportion in_new = {count_in(summary, group, out->package, out->new_version),
                             out->new_count};
        if (in_old.count || in_new.count)
            LIST_PUSH(
                a, &out->groups,
                (triage_group_change){group, in_old, in_new, significance_p_value(in_old, in_new)});
    }
    /* Every group is tested, so that choosing some changes no result. */
    double passing = passing_p_value(out, a);
    size_t kept = 0;
    LIST_FOR_EACH(triage_group_change, c, &out->groups) {
        if (c->group->is_left_out)
            continue;
        c->change = c->p_value <= passing ? direction_of(c) : CHANGE_NONE;
        out->groups.items[kept++] = *c;
    }
    out->groups.count = kept;
}

/* The builds that share a name. The largest places it, so that one stray code cannot. */
typedef struct {
    slice name;
    int64_t count;
    const triage_version *largest;
} release;

typedef LIST_OF(release) release_list;

static int oldest_release_first(const void *left, const void *right)
{
    return COMPARE(((const release *)left)->largest, ((const release *)right)->largest);
}

static release_list list_releases(const triage_summary *summary, slice package, bool by_build,
                                  arena *a)
{
    release_list releases = {0};
    dict places = {0};
    LIST_FOR_EACH(const triage_version, version, &summary->versions) {
        if (!slice_equals(version->package, package) || !version->label.len ||
            (by_build && version->code < 0))
            continue;
        slice name = by_build || !version->name.len ? version->label : version->name;
        bool is_new;
        dict_entry *place = dict_put(&places, a, name, &is_new);
        if (is_new)
            place->number = releases.count;
        assert(is_new || place->number < releases.count);
        release *r = is_new ? LIST_APPEND(a, &releases) : &releases.items[place->number];
        if (is_new || version->count >= r->largest->count)
            *r = (release){name, r->count, version};
        r->count += version->count;
    }
    LIST_SORT(&releases, oldest_release_first);
    return releases;
}

/* The newest of the first `end` that has enough events, if `spare` older ones have too. Else simply
 * the newest. */
static const release *pick_release(triage_comparison *c, const release_list *releases, size_t end,
                                   size_t spare, arena *a)
{
    size_t large = 0;
    for (size_t i = 0; i < end; i++)
        large += releases->items[i].count >= LEAST_RELEASE_EVENTS;
    for (; large > spare && releases->items[end - 1].count < LEAST_RELEASE_EVENTS; end--) {
        const release *small = &releases->items[end - 1];
        c->remark = arena_format(a, "%.*s%s%s is passed over, with only %s.", SLICE_ARGS(c->remark),
                                 c->remark.len ? " " : "", small->name.ptr,
                                 number_counted(a, small->count, "event").ptr);
    }
    return end ? &releases->items[end - 1] : NULL;
}

/* Leaves a word as it is if the app has no version for it. */
static void choose_versions(triage_comparison *c, const triage_summary *summary, arena *a)
{
    release_list releases = list_releases(summary, c->package, false, a);
    /* Some apps raise only their code. */
    if (releases.count < 2 && list_releases(summary, c->package, true, a).count > 1)
        releases = list_releases(summary, c->package, true, a);
    bool wants_previous = slice_equals(c->old_version, TRIAGE_PREVIOUS);
    const release *newer = slice_equals(c->new_version, TRIAGE_LATEST)
                               ? pick_release(c, &releases, releases.count, wants_previous, a)
                               : NULL;
    c->is_latest = newer != NULL;
    if (newer)
        c->new_version = newer->name;
    for (size_t i = 0; wants_previous && i < releases.count; i++) {
        bool is_newer = false;
        LIST_FOR_EACH(const triage_version, version, &summary->versions)
            is_newer |= is_of(version, c->package, c->new_version) &&
                        triage_version_matches(version, releases.items[i].name);
        if (!is_newer)
            continue;
        const release *older = pick_release(c, &releases, i, 0, a);
        if (older)
            c->old_version = older->name;
        break;
    }
}

static slice why_not_compared(const triage_comparison *c, const triage_version *shared, arena *a)
{
    if (shared)
        return arena_format(a, "'%s' and '%s' both mean %s; name two versions", c->old_version.ptr,
                            c->new_version.ptr, shared->label.ptr);
    slice missing = c->new_count ? c->old_version : c->new_version;
    if (!c->new_count && slice_equals(missing, TRIAGE_LATEST))
        return SLICE_LITERAL("no event names its version");
    if (c->new_count && slice_equals(missing, TRIAGE_PREVIOUS))
        return arena_format(a, "no events of a version before %s", c->new_version.ptr);
    if (slice_equals(missing, TRIAGE_LATEST) || slice_equals(missing, TRIAGE_PREVIOUS))
        return SLICE_LITERAL(
            "'previous' stands only for the old version, and 'latest' for the new");
    return arena_format(a, "no events of version '%s'", missing.ptr);
}

static void compare_app(triage_comparison *c, const triage_summary *summary, arena *a)
{
    choose_versions(c, summary, a);
    const triage_version *shared = NULL;
    LIST_FOR_EACH(const triage_version, version, &summary->versions) {
        bool is_old = is_of(version, c->package, c->old_version);
        bool is_new = is_of(version, c->package, c->new_version);
        c->old_count += is_old ? version->count : 0;
        c->new_count += is_new ? version->count : 0;
        shared = is_old && is_new ? version : shared;
    }
    if (c->old_count && c->new_count && !shared)
        test_groups(c, summary, a);
    else
        *c = (triage_comparison){c->package, .remark = why_not_compared(c, shared, a)};
}

static int largest_comparison_first(const void *left, const void *right)
{
    const triage_comparison *a = left;
    const triage_comparison *b = right;
    int order = COMPARE(b->old_count + b->new_count, a->old_count + a->new_count);
    return order ? order : slice_compare(a->package, b->package);
}

bool triage_compare_apps(triage_comparisons *out, const triage_summary *summary, slice old_version,
                         slice new_version, arena *a, thaw_error *err)
{
    *out = (triage_comparisons){0};
    dict apps = {0};
    LIST_FOR_EACH(const triage_version, version, &summary->versions) {
        bool is_new;
        dict_put(&apps, a, version->package, &is_new);
        if (is_new)
            LIST_PUSH(a, out, (triage_comparison){version->package, old_version, new_version});
    }
    if (!out->items)
        LIST_PUSH(a, out, (triage_comparison){SLICE_UNKNOWN, old_version, new_version});
    LIST_FOR_EACH(triage_comparison, c, out)
        compare_app(c, summary, a);
    LIST_SORT(out, largest_comparison_first);
    const triage_comparison *first = &out->items[0];
    if (first->new_count)
        return true;
    if (out->count > 1)
        return error_set_usage(err, "no app has events of both '%s' and '%s'", old_version.ptr,
                               new_version.ptr);
    return error_set_usage(err, "%s", first->remark.ptr);
}

static bool is_judged(const triage_summary *summary, size_t version, const triage_comparison *c)
{
    const triage_version *versions = summary->versions.items;
    for (size_t i = c->is_latest ? 0 : version; i <= version; i++)
        if (is_of(&versions[i], c->package, c->new_version))
            return slice_equals(versions[version].package, c->package);
    return false;
}

static bool shows_regression(const triage_summary *summary, const triage_group *group,
                             const triage_comparisons *comparisons)
{
    LIST_FOR_EACH(const triage_version_count, in, &group->versions) {
        if (in->has_fix && comparisons->count == 0)
            return true;
        LIST_FOR_EACH(const triage_comparison, c, comparisons)
            if (in->has_fix && is_judged(summary, in->version, c))
                return true;
    }
    return false;
}

static void add_id(buffer *ids, int64_t *count, const triage_group *group)
{
    if (++*count <= IDS_TO_NAME)
        buffer_format(ids, "%s%.*s", ids->len ? ", " : "",
                      SLICE_ARGS(triage_short_id(group->fingerprint)));
    else if (*count == IDS_TO_NAME + 1)
        buffer_add_string(ids, ", ...");
}

bool triage_pass_gate(const triage_summary *summary, const triage_comparisons *comparisons,
                      triage_gate gate, arena *a, thaw_error *err)
{
    buffer why = {0};
    buffer ids = {0};
    LIST_FOR_EACH(const triage_comparison, app, comparisons) {
        int64_t count = 0;
        LIST_FOR_EACH(const triage_group_change, c, &app->groups)
            if (gate.on_new && c->change == CHANGE_NEW && !triage_is_closed(c->group))
                add_id(&ids, &count, c->group);
        bool names_app = comparisons->count > 1 && app->package.len;
        if (count)
            buffer_format(&why, "; %s%s%s has %s of ANRs (%s), and --fail-on-new is set",
                          names_app ? app->package.ptr : "", names_app ? " " : "",
                          app->new_version.ptr, number_counted(a, count, "new group").ptr,
                          buffer_string(&ids));
        ids.len = 0;
    }
    int64_t count = 0;
    LIST_FOR_EACH(const triage_group, group, &summary->groups)
        if (gate.on_regression && !group->is_left_out &&
            shows_regression(summary, group, comparisons))
            add_id(&ids, &count, group);
    if (count)
        buffer_format(&why, "; %s came back (%s), and --fail-on-regression is set",
                      number_counted(a, count, "fixed group").ptr, buffer_string(&ids));
    bool passes = why.len == 0 || error_set(err, "%s", buffer_string(&why) + strlen("; "));
    buffer_release(&why);
    buffer_release(&ids);
    return passes;
}

bool triage_advise_versions(thaw_error *err, triage_db *db, arena *a)
{
    triage_summary all;
    thaw_error unused;
    if (!triage_summarize(&all, db, &(triage_filter){.leaves_only = true}, a, &unused))
        return false;
    buffer labels = {0};
    for (size_t shown = 0; shown < size_min(all.versions.count, VERSIONS_TO_NAME); shown++) {
        const triage_version *version = &all.versions.items[all.versions.count - 1 - shown];
        if (version->label.len)
            buffer_format(&labels, "%s%s", labels.len ? ", " : "", version->label.ptr);
        if (version->label.len && version->package.len && all.packages.count > 1)
            buffer_format(&labels, " of %s", version->package.ptr);
    }
    if (labels.len)
        error_advise(err, "the database has %s%s", buffer_string(&labels),
                     all.versions.count > VERSIONS_TO_NAME ? " and older ones" : "");
    else
        error_advise(err, "no report in the database names its version");
    buffer_release(&labels);
    return false;
}
