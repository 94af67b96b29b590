/* thaw issue: states, regressions and merges. */
#include "triage/reports.h"

#define EXPECT_STATE(site, state) EXPECT_JSON(group_at(site), "state", state)

static void two_bugs(void)
{
    WRITE_REPORTS(3, SLEEP_IN("pay"), "v86 (4.1)");
    WRITE_REPORTS(2, SLEEP_IN("empty"), "v87 (4.2)");
    ingest_reports();
}

static void pay_shows_in(const char *version, const char *package)
{
    WRITE_REPORTS(1, SLEEP_IN("pay"), version, .package = package);
    ingest_reports();
}

/* A Sentry release may have a name alone, and a report of Play's API has a code alone. */
static void pay_shows_in_json(const char *name, int code)
{
    static int id;
    const char *path = arena_format(test_arena(), "reports/event-%d.json", ++id).ptr;
    if (name)
        test_write(
            path,
            arena_format(test_arena(),
                         "{\"event_id\":\"%d\",\"release\":\"com.example.app@%s\",\"exception\":"
                         "{\"values\":[{\"type\":\"ApplicationNotResponding\"}]},\"threads\":"
                         "{\"values\":[{\"id\":1,\"name\":\"main\",\"main\":true,\"stacktrace\":"
                         "{\"frames\":[{\"module\":\"com.example.app.Cart\",\"function\":\"pay\"},"
                         "{\"module\":\"java.lang.Thread\",\"function\":\"sleep\"}]}}]}}",
                         id, name)
                .ptr);
    else
        test_write(
            path,
            arena_format(
                test_arena(),
                "{\"errorReports\":[{\"name\":\"apps/com.example.app/%d\","
                "\"type\":\"APPLICATION_NOT_RESPONDING\",\"appVersion\":{\"versionCode\":\"%d\"},"
                "\"reportText\":\"\\\"main\\\" tid=1 Sleeping\\n  at java.lang.Thread.sleep "
                "(Native "
                "method)\\n  at com.example.app.Cart.pay (Cart.kt:12)\\n\"}]}",
                id, code)
                .ptr);
    ingest_reports();
}

Test(issue, a_fixed_group_stays_hidden_until_a_build_with_the_fix_shows_it)
{
    two_bugs();
    cr_assert_eq(ISSUE("fix", id_at("pay"), "--in", "4.3", "--note", "PR 12").status, 0);
    pay_shows_in("v87 (4.2)", NULL);
    pay_shows_in("v88 (4.3-rc1)", NULL);
    test_run list = TRIAGE("--fail-on-regression");
    cr_expect_eq(list.status, 0);
    EXPECT_LACKS(list.out, "Cart.pay:");
    EXPECT_CONTAINS(list.out, "Hidden: 1 fixed group");
    EXPECT_STATE("pay", "fixed");
    EXPECT_JSON(group_at("pay"), "note", "PR 12");

    pay_shows_in("v95 (4.10)", NULL);
    list = TRIAGE("--fail-on-regression");
    cr_expect_eq(list.status, 1);
    EXPECT_CONTAINS(list.out,
                    "regressed: fixed in 4.3, but 1 event since, the newest in 4.10 (95)");
    ISSUE("fix", id_at("pay"), "--in", "4.11");
    EXPECT_STATE("pay", "fixed");
}

Test(issue, an_empty_note_removes_the_note)
{
    two_bugs();
    ISSUE("ignore", id_at("pay"), "--note", "by design");
    EXPECT_JSON(group_at("pay"), "note", "by design");
    cr_expect_eq(ISSUE("ignore", id_at("pay"), "--note", "").status, 0);
    EXPECT_JSON(group_at("pay"), "note", "null");
}

Test(issue, a_prerelease_lacks_the_fix_of_its_release_however_it_is_spelled)
{
    pay_shows_in("v70 (4.9)", NULL);
    const char *early[] = {"v80 (5.0beta1)", "v81 (5.0.0.RC2)", "v82 (5.0 Alpha)", "v83 (5_rc1)"};
    for (size_t i = 0; i < COUNT_OF(early); i++)
        pay_shows_in(early[i], NULL);
    ISSUE("fix", id_at("pay"), "--in", "5.0");
    EXPECT_STATE("pay", "fixed");

    /* A lone letter may mark a later build, but none that follows the next number. */
    pay_shows_in("v84 (5.0b)", NULL);
    EXPECT_STATE("pay", "regressed");
    ISSUE("fix", id_at("pay"), "--in", "5.0.1");
    EXPECT_STATE("pay", "fixed");
}

Test(issue, a_filter_changes_no_state_but_the_gate_judges_only_what_passes)
{
    two_bugs();
    ISSUE("fix", id_at("pay"), "--in", "4.3");
    pay_shows_in("v88 (4.3)", NULL);
    test_run old = TRIAGE("--version", "4.1", "--fail-on-regression", "--format", "json");
    EXPECT_JSON(test_json_line(old.out, 0), "state", "regressed");
    cr_expect_eq(old.status, 0);
    cr_expect_eq(TRIAGE("--compare", "4.3", "4.2", "--fail-on-regression").status, 0);
    cr_expect_eq(TRIAGE("--compare", "4.2", "4.3", "--fail-on-regression").status, 1);
}

Test(issue, a_regression_fails_the_gate_in_a_latest_version_that_is_too_small_to_compare)
{
    WRITE_REPORTS(10, SLEEP_IN("pay"), "v86 (4.1)");
    WRITE_REPORTS(10, SLEEP_IN("pay"), "v87 (4.2)");
    pay_shows_in("v88 (4.3)", NULL);
    ISSUE("fix", id_at("pay"), "--in", "4.3");
    test_run run =
        TRIAGE("--compare", "previous", "latest", "--fail-on-regression", "--format", "json");
    cr_expect_eq(run.status, 1);
    EXPECT_CONTAINS(run.err, "4.3 is passed over");
    cr_expect_eq(TRIAGE("--compare", "previous", "4.2", "--fail-on-regression").status, 0);
}

Test(issue, a_regression_is_listed_past_the_limit)
{
    two_bugs();
    ISSUE("fix", id_at("empty"), "--in", "4.2");
    EXPECT_CONTAINS(TRIAGE("--limit", "1").out, "regressed");
}

Test(issue, a_later_build_of_the_same_name_can_have_the_fix)
{
    two_bugs();
    pay_shows_in("v87 (4.2)", NULL);
    ISSUE("fix", id_at("pay"), "--in", "4.2 (88)");
    pay_shows_in_json("4.2", 0);
    EXPECT_STATE("pay", "fixed");
    pay_shows_in("v88 (4.2)", NULL);
    EXPECT_STATE("pay", "regressed");
}

Test(issue, a_name_and_a_bare_code_are_ordered_through_builds_that_have_both)
{
    two_bugs();
    WRITE_REPORTS(1, SLEEP_IN("empty"), "v90 (4.3)");
    ISSUE("fix", id_at("pay"), "--in", "4.3.0");
    pay_shows_in_json(NULL, 89);
    EXPECT_STATE("pay", "fixed");
    pay_shows_in_json(NULL, 91);
    EXPECT_STATE("pay", "regressed");

    ISSUE("fix", id_at("pay"), "--in", "92");
    EXPECT_STATE("pay", "fixed");
    WRITE_REPORTS(1, SLEEP_IN("empty"), "v92 (4.4)");
    pay_shows_in_json("4.5", 0);
    EXPECT_STATE("pay", "regressed");
}

Test(issue, a_name_is_refused_where_reports_have_codes_alone)
{
    pay_shows_in_json(NULL, 87);
    EXPECT_CONTAINS(ISSUE("fix", id_at("pay"), "--in", "4.3").err,
                    "give both the name and the code");
    cr_expect_eq(ISSUE("fix", id_at("pay"), "--in", "4.3 (88)").status, 0);
}

Test(issue, a_fix_belongs_to_one_app_and_its_variants)
{
    two_bugs();
    pay_shows_in("v86 (4.1)", "com.example.app.debug");
    cr_expect_eq(ISSUE("fix", id_at("pay"), "--in", "4.3").status, 0);
    EXPECT_STATE("pay", "fixed");

    pay_shows_in("v900 (9.0)", "org.maps");
    EXPECT_STATE("pay", "open");
    EXPECT_JSON(test_json_line(TRIAGE("--package", "com.example.app", "--format", "json").out, 0),
                "state", "fixed");
    EXPECT_CONTAINS(ISSUE("fix", id_at("pay"), "--in", "9.1").err, "--package");
    ISSUE("fix", id_at("pay"), "--in", "9.1", "--package", "org.maps");
    EXPECT_STATE("pay", "fixed");
    EXPECT_JSON(group_at("pay"), "package", "com.example.app");
}

Test(issue, an_ignored_group_is_hidden_in_every_version_until_it_is_reopened)
{
    two_bugs();
    ISSUE("ignore", id_at("pay"));
    pay_shows_in("v99 (5.0)", NULL);
    cr_expect_eq(TRIAGE("--fail-on-regression").status, 0);
    EXPECT_LACKS(TRIAGE("--limit", "0").out, "Cart.pay:");
    EXPECT_CONTAINS(TRIAGE("--state", "all").out, "Cart.pay:");
    EXPECT_LACKS(TRIAGE("--state", "ignored", "--format", "json").out, "Cart.empty");
    EXPECT_TEXT(query("SELECT is_ignored, fixed_name FROM anr_issues"), "1|");
    ISSUE("reopen", id_at("pay"));
    EXPECT_STATE("pay", "open");
}

Test(issue, a_merged_group_keeps_the_first_id_answers_to_all_and_takes_later_events)
{
    two_bugs();
    const char *pay = id_at("pay");
    const char *empty = id_at("empty");
    ISSUE("ignore", empty);
    cr_assert_eq(ISSUE("merge", pay, empty).status, 0);
    WRITE_REPORTS(1, "\"main\" prio=5 tid=1 Sleeping\n  at java.lang.Thread.sleep(Native method)\n"
                     "  at com.example.app.Cart.empty(Cart.kt:99)\n" MAIN_LOOP);
    ingest_reports();
    json_t *group = test_json_line(TRIAGE("--group", empty, "--format", "json").out, 0);
    EXPECT_JSON(group, "fingerprint", pay);
    EXPECT_JSON(group, "count", "6");
    EXPECT_JSON(group, "state", "open");
    EXPECT_TEXT(query("SELECT fingerprint FROM anr_groups"), pay);
    cr_expect_eq(TRIAGE("--compare", "4.1", "4.2", "--fail-on-new").status, 0);

    cr_assert_eq(ISSUE("unmerge", empty).status, 0);
    EXPECT_JSON(group_at("empty"), "count", "3");
    EXPECT_STATE("empty", "ignored");
}

Test(issue, a_wrong_id_or_version_is_named_and_changes_nothing)
{
    two_bugs();
    const char *pay = id_at("pay");
    const struct {
        test_run run;
        const char *words;
    } wrong[] = {
        {ISSUE("ignore", pay, "00000000"), "no group's id starts with '00000000'"},
        {ISSUE("ignore", "v1:"), "too short"},
        {ISSUE("merge", pay, pay + strlen("v1:")), "one group already"},
        {ISSUE("merge", pay, id_at("empty"), "00000000"), "no group's id"},
        {ISSUE("unmerge", pay), "nothing was merged"},
        {ISSUE("fix", pay), "--in 4.3"},
        {ISSUE("fix", pay, "--in", "soon"), "'soon' is no version"},
        {ISSUE("fix", pay, "--in", "4,3"), "is no version"},
        {ISSUE("fix", pay, "--in", "4.3 (next)"), "is no version"},
        {ISSUE("fix", pay, "--in", "3.3"), "older than 4.1 (86)"},
        {ISSUE("fix", pay, id_at("empty"), "--in", "4.1.5"), "older than 4.2 (87)"},
        {ISSUE("fix", pay, "--in", "4.3", "--package", "org.maps"), "no events of org.maps"},
    };
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        cr_expect_neq(wrong[i].run.status, 0);
        EXPECT_CONTAINS(wrong[i].run.err, wrong[i].words);
    }
    EXPECT_TEXT(query("SELECT count(*) FROM anr_issues; SELECT count(*) FROM anr_groups"), "0\n2");
}

Test(uncounted, every_output_with_a_share_says_that_plays_reports_have_no_count)
{
    two_bugs();
    EXPECT_LACKS(TRIAGE("--limit", "0").out, "unknown number");
    pay_shows_in_json(NULL, 87);
    test_run runs[] = {TRIAGE("--limit", "0"),
                       TRIAGE("--leaves"),
                       TRIAGE("--compare", "4.1", "4.2"),
                       TRIAGE("--group", id_at("empty")),
                       TRIAGE("--format", "markdown"),
                       THAW("dashboard", "--db", "anrs.db", "-o", "-")};
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        EXPECT_CONTAINS(test_replace(runs[i].out, "\n", " "),
                        "stands for an unknown number of ANRs");
    EXPECT_JSON(group_at("pay"), "has_uncounted", "true");
    EXPECT_JSON(group_at("pay"), "version_counts.0.has_uncounted", "false");
    EXPECT_LACKS(TRIAGE("--version", "4.1").out, "unknown number");
}
