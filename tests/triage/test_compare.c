/* What changed between two versions, and what is only noise. */
#include "triage/compare.h"
#include "triage/reports.h"

#define COMPARE_IN_DB(...) THAW("triage", "--db", "anrs.db", "--compare", __VA_ARGS__)

typedef int64_t old_and_new[2];

static triage_comparison compare_counts(old_and_new *counts, size_t group_count)
{
    arena *a = test_arena();
    triage_summary *summary = ARENA_NEW(a, triage_summary);
    LIST_PUSH(a, &summary->versions, (triage_version){SLICE_LITERAL("old")});
    LIST_PUSH(a, &summary->versions, (triage_version){SLICE_LITERAL("new")});
    for (size_t i = 0; i < group_count; i++) {
        triage_group *group = LIST_APPEND(a, &summary->groups);
        for (size_t version = 0; version < 2; version++) {
            LIST_PUSH(a, &group->versions, (triage_version_count){version, counts[i][version]});
            summary->versions.items[version].count += counts[i][version];
        }
    }
    triage_comparisons apps;
    thaw_error err;
    cr_assert(
        triage_compare_apps(&apps, summary, SLICE_LITERAL("old"), SLICE_LITERAL("new"), a, &err));
    return apps.items[0];
}

static slice changes_of(old_and_new *counts, size_t group_count)
{
    triage_comparison comparison = compare_counts(counts, group_count);
    buffer names = {0};
    LIST_FOR_EACH(const triage_group_change, c, &comparison.groups)
        buffer_format(&names, "%s%s", names.len ? " " : "", triage_change_name(c->change));
    return test_keep(&names);
}

#define CHANGES(...) \
    changes_of((old_and_new[]){__VA_ARGS__}, COUNT_OF(((old_and_new[]){__VA_ARGS__})))

/* Of 70 ways to pick four cups of eight, 16 get three right and one gets all four. */
Test(significance, matches_the_tea_tasting_table)
{
    cr_expect_float_eq(significance_p_value((proportion){3, 4}, (proportion){1, 4}),
                       2 * (1 + 16 / 2.0) / 70, 1e-12);
    cr_expect_float_eq(significance_p_value((proportion){0, 4}, (proportion){4, 4}), 1 / 70.0,
                       1e-12);
    cr_expect_float_eq(significance_p_value((proportion){4, 4}, (proportion){9, 9}), 1, 1e-12);
}

/* 1.96 standard errors apart. */
Test(significance, meets_the_normal_curve_on_large_counts)
{
    cr_expect_float_eq(
        significance_p_value((proportion){499307, 1000000}, (proportion){500693, 1000000}), 0.05,
        0.0005);
}

Test(compare, tells_new_gone_worse_and_better)
{
    EXPECT_TEXT(CHANGES({0, 20}, {20, 0}, {10, 40}, {40, 10}, {30, 30}),
                "new gone worse better none");
}

Test(compare, goes_by_share_and_not_by_count)
{
    EXPECT_TEXT(CHANGES({100, 1000}, {50, 500}), "none none");
}

Test(compare, small_counts_are_no_change)
{
    EXPECT_TEXT(CHANGES({100, 100}, {0, 2}, {2, 0}, {1, 4}, {6, 3}), "none none none none none");
}

Test(compare, a_bug_is_not_new_where_the_old_version_has_too_few_events_to_show_it)
{
    EXPECT_TEXT(CHANGES({10, 5000}, {0, 100}), "none none");
}

Test(compare, a_slight_shift_is_no_change_however_certain)
{
    EXPECT_TEXT(CHANGES({500000, 510000}, {500000, 490000}), "none none");
}

Test(compare, a_long_tail_does_not_hide_a_new_bug)
{
    old_and_new counts[1000] = {{0, 7}};
    for (size_t i = 1; i < COUNT_OF(counts); i++)
        counts[i][i % 2] = 1;
    cr_expect_eq(compare_counts(counts, COUNT_OF(counts)).groups.items[0].change, CHANGE_NEW);
}

/* Both versions draw from the same 200 bugs. Without the correction, nearly every trial alarms. */
Test(compare, two_equal_versions_seldom_differ_at_all)
{
    enum { TRIALS = 400, BUGS = 200, EVENTS = 4000 };
    uint64_t state = 1;
    int alarms = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        old_and_new counts[BUGS] = {{0}};
        for (int event = 0; event < EVENTS; event++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            counts[((state >> 48) % BUGS) * ((state >> 32) % BUGS) / BUGS][event % 2]++;
        }
        triage_comparison comparison = compare_counts(counts, BUGS);
        bool alarmed = false;
        LIST_FOR_EACH(const triage_group_change, c, &comparison.groups)
            alarmed |= c->change != CHANGE_NONE;
        alarms += alarmed;
    }
    cr_expect_leq(alarms, TRIALS / 20);
}

static void one_new_bug(size_t events)
{
    WRITE_REPORTS(30, SLEEP_IN("pay"), "v86 (4.1)");
    WRITE_REPORTS(30, SLEEP_IN("pay"), "v87 (4.2)");
    WRITE_REPORTS(events, SLEEP_IN("empty"), "v87 (4.2)");
    ingest_reports();
}

Test(gate, fails_on_a_new_bug_after_showing_it)
{
    one_new_bug(10);
    cr_expect_eq(COMPARE_IN_DB("4.1", "4.2").status, 0);
    test_run run = COMPARE_IN_DB("4.1", "87", "--fail-on-new", "--format", "json");
    cr_expect_eq(run.status, 1);
    json_t *group = test_json_line(run.out, 1);
    EXPECT_JSON(group, "change", "new");
    EXPECT_JSON(group, "new", "{\"version\":\"87\",\"count\":10,\"total\":40,\"share\":0.25}");
    cr_expect_eq(COMPARE_IN_DB("4.2", "4.1", "--fail-on-new").status, 0);
    cr_expect_eq(COMPARE_IN_DB("4.1", "4.2", "--fail-on-new", "--cause", "sleep").status, 1);
    cr_expect_eq(COMPARE_IN_DB("4.1", "4.2", "--fail-on-new", "--cause", "deadlock").status, 0);
}

Test(gate, passes_a_stray_event_but_tells_of_it)
{
    one_new_bug(1);
    test_run run = COMPARE_IN_DB("4.1", "4.2", "--fail-on-new");
    cr_expect_eq(run.status, 0);
    EXPECT_CONTAINS(run.out, "too few events to call new: 1 group");
}

Test(gate, does_not_pass_a_version_that_it_has_never_seen)
{
    one_new_bug(1);
    test_run run = COMPARE_IN_DB("4.1", "4.3", "--fail-on-new");
    cr_expect_eq(run.status, 2);
    EXPECT_CONTAINS(run.err, "no events of version '4.3'; the database has 4.2 (87), 4.1 (86)");
    cr_expect_eq(COMPARE_IN_DB("4.2", "87").status, 2);
    EXPECT_CONTAINS(COMPARE_IN_DB("4.1", "4.2", "--since", "2099-01-01").err,
                    "in the time that --since and --until leave: no events of version '4.2'");
}

Test(gate, compares_each_app_by_itself)
{
    one_new_bug(0);
    WRITE_REPORTS(30, SLEEP_IN("empty"), "v900 (4.2)", .package = "org.maps");
    ingest_reports();
    test_run run = COMPARE_IN_DB("4.1", "4.2", "--fail-on-new");
    cr_expect_eq(run.status, 0);
    EXPECT_CONTAINS(run.out, "com.example.app: from 4.1 (30 events) to 4.2 (30 events)");
    EXPECT_CONTAINS(run.out, "org.maps is not compared: no events of version '4.1'");

    WRITE_REPORTS(30, SLEEP_IN("pay"), "v899 (4.1)", .package = "org.maps");
    ingest_reports();
    EXPECT_CONTAINS(COMPARE_IN_DB("4.1", "4.2", "--fail-on-new").err,
                    "org.maps 4.2 has 1 new group");
    cr_expect_eq(
        COMPARE_IN_DB("4.1", "4.2", "--fail-on-new", "--package", "com.example.app").status, 0);
    EXPECT_CONTAINS(COMPARE_IN_DB("86", "900").err, "no app has events of both '86' and '900'");
}

Test(gate, passes_a_new_bug_that_is_ignored_or_fixed)
{
    one_new_bug(10);
    ISSUE("ignore", id_at("empty"));
    test_run run = COMPARE_IN_DB("4.1", "4.2", "--fail-on-new");
    cr_expect_eq(run.status, 0);
    EXPECT_CONTAINS(run.out, "Hidden: 1 ignored group");
    ISSUE("fix", id_at("empty"), "--in", "4.3");
    cr_expect_eq(COMPARE_IN_DB("4.1", "4.2", "--fail-on-new").status, 0);
    ISSUE("reopen", id_at("empty"));
    cr_expect_eq(COMPARE_IN_DB("4.1", "4.2", "--fail-on-new").status, 1);
}

Test(choosing_versions, takes_all_builds_of_a_name_and_passes_strays_over)
{
    one_new_bug(10);
    WRITE_REPORTS(1, SLEEP_IN("pay"), "v88 (4.2)");
    WRITE_REPORTS(1, SLEEP_IN("pay"), "v9999 (4.1)");
    WRITE_REPORTS(1, SLEEP_IN("pay"), "v90 (4.3)");
    ingest_reports();
    test_run run = COMPARE_IN_DB("previous", "latest", "--fail-on-new");
    EXPECT_CONTAINS(run.out, "From 4.1 (31 events) to 4.2 (41 events)");
    EXPECT_CONTAINS(run.out, "4.3 is passed over, with only 1 event.");
    cr_expect_eq(run.status, 1);
    EXPECT_CONTAINS(COMPARE_IN_DB("previous", "4.3").out, "From 4.2 (41 events) to 4.3 (1 event)");
    EXPECT_CONTAINS(COMPARE_IN_DB("previous", "4.1").err, "no events of a version before 4.1");
    EXPECT_CONTAINS(COMPARE_IN_DB("latest", "4.1").err, "'latest' for the new");
    EXPECT_CONTAINS(COMPARE_IN_DB("4.1", "previous").err, "only for the old version");
}

Test(choosing_versions, takes_builds_where_the_name_never_changes)
{
    WRITE_REPORTS(2, SLEEP_IN("pay"), "v1 (1.0)");
    WRITE_REPORTS(3, SLEEP_IN("pay"), "v2 (1.0)");
    ingest_reports();
    EXPECT_CONTAINS(COMPARE_IN_DB("previous", "latest").out,
                    "From 1.0 (1) (2 events) to 1.0 (2) (3 events)");
}
