/* The user's own rules, through the program. */
#include "classify/ruleset.h"
#include "support/dump_text.h"
#include "support/support.h"
#include "text/pattern.h"

#define SYNC_RULE                                             \
    "- id: shop.sync\n"                                       \
    "  frames: {class: com.example.app.Sync, methods: run}\n" \
    "  cause: network\n"                                      \
    "  doing: syncing the basket\n"                           \
    "  advice: Use enqueue() in place of {call}.\n"           \
    "  link: https://example.com/sync\n"                      \
    "  example: at com.example.app.Sync.run(Sync.kt:3)\n"
#define FRAMES "  frames: {class: a.B}\n"
#define WHOLE "- id: a\n  doing: x\n  example: x\n"

/* clang-format off */
static const char report[] = MAIN("Runnable")
    AT("java.util.HashMap.put(HashMap.java:1)")
    AT("io.acme.core.Basket.merge(Basket.kt:9)")
    AT("com.example.app.Sync.run(Sync.kt:3)")
    AT("com.example.app.HomeActivity.onResume(HomeActivity.kt:7)") MAIN_LOOP;
/* clang-format on */

static json_t *answer(void)
{
    return test_json_line(THAW("anr", test_write("report.txt", report), "--format=json").out, 0);
}

Test(users_rules, change_a_verdict_with_no_rebuild)
{
    EXPECT_JSON(answer(), "findings.0.cause", "busy");
    test_write("ci/anr.yml", SYNC_RULE);
    test_write("thaw.yml", "rules: ci/anr.yml\n");

    json_t *anr = answer();
    EXPECT_JSON(anr, "findings.0.cause", "network");
    EXPECT_JSON(anr, "findings.0.rule", "shop.sync");
    EXPECT_JSON(anr, "findings.0.title", "The main thread was syncing the basket in Sync.run");
    EXPECT_JSON(anr, "findings.0.advice", "Use enqueue() in place of Basket.merge.");
    EXPECT_JSON(anr, "findings.0.link", "https://example.com/sync");
}

Test(users_rules, reach_past_the_apps_innermost_frame)
{
    test_write("anr.yml", SYNC_RULE);
    test_write("thaw.yml", "rules: [anr.yml]\nproject: {packages: [io.acme]}\n");
    EXPECT_JSON(answer(), "findings.0.rule", "shop.sync");
}

Test(users_rules, replace_a_built_in_rule_of_the_same_id)
{
    test_write("anr.yml", "- {id: disk.write, frames: {class: a.B}, doing: mine, example: x}\n");
    test_write("thaw.yml", "rules: anr.yml\n");

    slice out = THAW("rules", "disk.write", "--format=json").out;
    EXPECT_JSON(test_json_line(out, 0), "doing", "mine");
    EXPECT_LACKS(out, "writing a file");
}

Test(users_rules, cannot_take_a_mechanism_away_from_the_engine)
{
    test_write("anr.yml", "- {id: busy.code, frames: {class: a.B}, doing: mine, example: x}\n");
    test_write("thaw.yml", "rules: anr.yml\n");
    EXPECT_JSON(answer(), "findings.0.cause", "busy");
}

Test(users_rules, name_a_library_by_its_longest_package_in_whole_parts)
{
    test_write("anr.yml", "- {id: a, kind: library, example: x,"
                          " packages: [io.acme.core, io.acme.core.Bas, io.acme]}\n");
    test_write("thaw.yml", "rules: anr.yml\n");
    EXPECT_JSON(answer(), "findings.0.library", "io.acme.core");
}

Test(packages, make_another_organisations_code_the_apps)
{
    EXPECT_JSON(answer(), "findings.0.via.class", "com.example.app.Sync");
    EXPECT_CONTAINS(slice_of(test_json_text(answer(), "notes")), "No rule knows io.acme");
    test_write("thaw.yml", "project:\n  packages: [io.acme.*]\n");
    EXPECT_JSON(answer(), "findings.0.via.class", "io.acme.core.Basket");
}

Test(packages, that_are_none_are_refused)
{
    test_write("thaw.yml", "project:\n  packages: io.acme, com.shop\n");
    test_run run = THAW("rules");
    cr_expect_eq(run.status, 2);
    EXPECT_CONTAINS(run.err, "thaw.yml:2: 'io.acme, com.shop' is no package");
}

Test(checkout, changes_the_frame_that_is_shown_but_not_the_fingerprint)
{
    const char *without = test_json_text(answer(), "fingerprint");
    test_write("src/Basket.kt", "package io.acme.core\nclass Basket {\n  fun merge() {}\n}\n");

    json_t *with = test_json_line(THAW("anr", "report.txt", "--root=.", "--format=json").out, 0);
    EXPECT_JSON(with, "findings.0.via.class", "io.acme.core.Basket");
    EXPECT_JSON(with, "fingerprint", without);
}

Test(check, runs_each_example_and_says_which_rule_answered)
{
    test_write("anr.yml", SYNC_RULE "- id: shop.typo\n  frames: {class: com.example.app.Stor}\n"
                                    "  doing: saving\n  example: |\n"
                                    "    at java.lang.Thread.sleep(Native method)\n"
                                    "    at com.example.app.Store.save(Store.kt:3)\n");
    test_write("thaw.yml", "rules: ./anr.yml\n");

    test_run run = THAW("rules", "--check", "anr.yml");
    cr_expect_eq(run.status, 1);
    EXPECT_CONTAINS(run.out, "anr.yml:8: shop.typo: the rule 'wait.sleep' answers its example");
    EXPECT_CONTAINS(run.out, "1 passed, 1 failed");
    cr_expect_eq(THAW("rules", "--check", test_write("anr.yml", SYNC_RULE)).status, 0);
}

Test(check, reads_a_file_as_it_is_saved_or_pasted)
{
    test_write_bytes(
        "anr.yml",
        test_utf16(test_replace(slice_of("```\n" SYNC_RULE "```\n"), "\n", "\r\n"), false, true));
    EXPECT_TEXT(THAW("rules", "--check", "anr.yml").out, "1 passed, 0 failed\n");
}

Test(broken_file, is_told_by_its_line_and_cause)
{
    static const char *const cases[][2] = {
        {"- id: [a\n", "2: not valid YAML"},
        {"id: a\n", "1: expected a list of rules"},
        {"- a\n", "1: expected a rule"},
        {"- id: a\n  doing: x\n" FRAMES, "1: the rule needs 'example'"},
        {WHOLE, "1: the rule needs 'frames'"},
        {"- id: A b\n", "1: the id 'A b' may have only"},
        {WHOLE "  advise: x\n", "4: unknown key 'advise'; did you mean 'advice'?"},
        {WHOLE "  doing: y\n", "4: 'doing' is given twice"},
        {WHOLE "  packages: a\n", "4: a rule of kind 'activity' has no 'packages'"},
        {WHOLE "  cause: disk\n", "4: unknown cause 'disk'"},
        {WHOLE "  when: [busy, deadlock]\n", "4: unknown cause 'deadlock'"},
        {WHOLE "  advice: Ask {libary}.\n", "4: unknown placeholder 'libary'"},
        {WHOLE "  link: javascript:alert(1)\n", "4: link must be one address"},
        {WHOLE "  main_only: perhaps\n", "4: unknown main_only 'perhaps'"},
        {WHOLE "  priority: high\n", "4: priority must be a whole number"},
        {WHOLE "  frames: [a.B]\n", "4: expected a frame pattern"},
        {WHOLE "  frames: []\n", "4: frames must list from 1"},
        {WHOLE "  frames: {class: a, symbol: b}\n", "4: 'symbol' needs a frame pattern of its own"},
        {WHOLE "  frames: {library: Nope}\n", "1: no library is named 'Nope'"},
        {WHOLE FRAMES "  role: wait\n", "1: the rule needs a 'cause'"},
        {WHOLE FRAMES WHOLE FRAMES, "5: 'a' is also in the rule at anr.yml:1"},
        {"- {id: a, kind: library, packages: a.*, example: x}\n", "1: 'a.*' cannot have a '*'"},
        {"- &a {id: a, frames: *a}\n", "1: unknown key 'id'"},
    };

    test_write("thaw.yml", "rules: anr.yml\n");
    test_write("report.txt", report);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_write("anr.yml", cases[i][0]);
        test_run run = THAW("anr", "report.txt");
        cr_expect_eq(run.status, 2, "%s", cases[i][0]);
        EXPECT_CONTAINS(run.err, arena_format(test_arena(), "anr.yml:%s", cases[i][1]).ptr);
    }
}

Test(broken_file, does_not_stop_a_command_that_diagnoses_nothing)
{
    test_write("thaw.yml", "rules: missing.yml\n");
    cr_expect_eq(THAW("locate", "a.B.c(B.kt:1)", "--root", ".").status, 0);
    test_run run = THAW("rules");
    cr_expect_eq(run.status, 2);
    EXPECT_CONTAINS(run.err, "missing.yml");
}

static const char *digest_with(const char *text, const char *package)
{
    ruleset_options options = {0};
    ruleset *rules;
    thaw_error err;

    LIST_PUSH(test_arena(), &options.files, slice_of(test_write("anr.yml", text)));
    LIST_PUSH(test_arena(), &options.packages, slice_of(package));
    cr_assert(ruleset_open(&rules, &options, &err), "%s", err.message);
    const char *digest = arena_copy(test_arena(), slice_of(ruleset_digest(rules))).ptr;
    ruleset_close(rules);
    return digest;
}

Test(digest, follows_the_rules_and_the_packages)
{
    const char *first = digest_with(SYNC_RULE, "a");

    cr_expect_str_eq(first, digest_with(SYNC_RULE, "a"));
    cr_expect_str_neq(first, digest_with(SYNC_RULE, "b"));
    cr_expect_str_neq(first, digest_with(SYNC_RULE "  priority: 1\n", "a"));
    cr_expect_str_neq(first, ruleset_digest(ruleset_builtin()));
}

Test(pattern, a_star_stands_for_any_run_anywhere)
{
    cr_expect(pattern_matches_any("a*b*b", slice_of("abb")));
    cr_expect(pattern_matches_any("x **c", slice_of("c")));
    cr_expect(pattern_matches_any("*", slice_of("")));
    cr_expect_not(pattern_matches_any("a*b*b ab*b a", slice_of("ab")));
}
