/* --remove and --check. */
#include "mark/helpers.h"

#define MARKED_FUNCTION "fun f() {\n " BEGIN("f") TAG "\n try {" TAG "\n g()\n " FINALLY TAG "\n}\n"
#define PLAIN_FUNCTION "fun f() {\n g()\n}\n"

/* These files are what the first release wrote. They must never be changed. */
Test(remove, takes_out_every_shape_of_format_1)
{
    test_copy_tree(test_repository_path("tests/data/mark/format1/marked"), ".");
    cr_expect_eq(THAW("mark", "--remove").status, 0);
    EXPECT_TEXT(test_read("Shapes.kt"),
                test_read(test_repository_path("tests/data/mark/format1/plain/Shapes.kt")).ptr);
    EXPECT_TEXT(test_read("Shapes.java"),
                test_read(test_repository_path("tests/data/mark/format1/plain/Shapes.java")).ptr);
}

Test(remove, looks_outside_src_and_the_guard)
{
    test_write("thaw.yml", "instrumentation:\n  allowed: [app]\n");
    test_write("notes/build/A.kt", MARKED_FUNCTION);
    json_t *removal = plan_of("--remove");
    EXPECT_TEXT(test_read("notes/build/A.kt"), PLAIN_FUNCTION);
    EXPECT_JSON(removal, "removed.0.marker", "AGENTTMP_f");
    EXPECT_JSON(removal, "removed.2.line", "5");
    EXPECT_JSON(removal, "left", "[]");
}

Test(remove, takes_out_echolots_lines_too)
{
    test_write_bytes("A.kt", test_replace(SLICE_LITERAL(MARKED_FUNCTION), "thaw:", "echolot:"));
    plan_of("--remove");
    EXPECT_TEXT(test_read("A.kt"), PLAIN_FUNCTION);
}

Test(remove, line_that_an_editor_indented_anew_still_goes)
{
    test_write("A.kt", "fun f() {\r\n\t\t" END "   " TAG "  \r\n}\r\n");
    plan_of("--remove");
    EXPECT_TEXT(test_read("A.kt"), "fun f() {\r\n}\r\n");
}

/* Expects exit status 1 and an untouched file, and gives the record. */
static json_t *refused_removal(const char *path, const char *text)
{
    test_write(path, text);
    test_run run = THAW("mark", "--remove", "--format", "json");
    cr_expect_eq(run.status, 1, "%s", text);
    EXPECT_TEXT(test_read(path), text);
    return test_json_line(run.out, 0);
}

static slice after_removal(const char *path, const char *text)
{
    test_write(path, text);
    plan_of("--remove");
    return test_read(path);
}

Test(remove, takes_out_what_ktfmt_wrapped_and_undoes_its_indentation)
{
    EXPECT_TEXT(after_removal("A.kt",
                              "fun f() {\n"
                              "    android.os.Trace.beginSection(\n        \"A_f\"\n    )" TAG "\n"
                              "    try {" TAG "\n"
                              "        g(\"\"\"\n        text\"\"\")\n"
                              "    } finally {\n        " END "\n    }" TAG "\n}\n"),
                "fun f() {\n    g(\"\"\"\n        text\"\"\")\n}\n");
}

Test(remove, line_that_was_typed_in_deeper_does_not_cost_the_others_their_indentation)
{
    const char *text = test_replace(SLICE_LITERAL(MARKED_FUNCTION), " g()", "  log()\n g()").ptr;
    EXPECT_TEXT(after_removal("A.kt", text), "fun f() {\n  log()\n g()\n}\n");
}

Test(remove, takes_out_what_ktlint_moved_and_made_line_comments_of)
{
    EXPECT_TEXT(after_removal("A.kt",
                              "fun f() {\n"
                              "    android.os.Trace.beginSection(\n        \"A_f\",\n    )" TAG "\n"
                              "    try {\n        // thaw:mark\n        // mine\n        g()\n"
                              "    } finally {\n        " END "\n    }" TAG "\n}\n"
                              "fun h() =\n    // thaw:mark<\n    try {\n        " BEGIN(
                                  "h") "\n        // >\n"
                                       "        g() // thaw:mark<\n    } finally {\n        " END
                                       "\n    } // >\n"),
                "fun f() {\n    // mine\n    g()\n}\nfun h() =\n    g()\n");
}

Test(remove, takes_out_a_split_name_an_imported_class_and_braces_on_their_own_lines)
{
    EXPECT_TEXT(
        after_removal("A.java",
                      "class A { void f()\n{\n"
                      "\tTrace.beginSection(\"A_\"\n\t\t+ \"f\");" TAG "\n"
                      "\ttry" TAG
                      "\n\t{\n\t\tg();\n\t}\n\tfinally\n\t{\n\t\tTrace.endSection();\n\t}" TAG
                      "\n}}\n"),
        "class A { void f()\n{\n\tg();\n}}\n");
}

Test(remove, leaves_an_expression_and_an_empty_body_as_a_formatter_would)
{
    EXPECT_TEXT(after_removal("A.kt",
                              "fun h() = /*thaw:mark<*/\n  try {\n    " BEGIN(
                                  "h") "\n    /*>*/ g() /*thaw:mark<*/\n  " FINALLY " /*>*/\n"
                                       "fun e() { /*thaw:mark<*/\n  " BEGIN(
                                           "e") "\n  try { /*>*/ /*thaw:mark<*/\n  " FINALLY
                                                " /*>*/\n}\n"),
                "fun h() =\n  g()\nfun e() {\n}\n");
}

Test(remove, never_joins_two_statements)
{
    EXPECT_TEXT(after_removal("A.kt", "fun f() {\n contract { } /*thaw:mark<*/\n " BEGIN(
                                          "f") "\n /*>*/ g() " FENCED("; " END) "\n}\n"),
                "fun f() {\n contract { }\n g() \n}\n");
}

Test(remove, leaves_the_users_own_section_inside_a_marked_body)
{
#define OWN " " BEGIN("own") "\n try {\n g()\n " FINALLY "\n"
    EXPECT_TEXT(after_removal("A.kt", "fun f() {\n " BEGIN("f") TAG "\n try {" TAG "\n" OWN
                                                                    " " FINALLY TAG "\n}\n"),
                "fun f() {\n" OWN "}\n");
}

Test(remove, never_takes_half_a_marker)
{
    const char *const edits[][2] = {
        {FINALLY TAG, FINALLY},
        {"try {" TAG, "try {"},
        {BEGIN("f") TAG, BEGIN("f")},
        {FINALLY, "} finally { close(); " END " }"},
        {FINALLY, "} finally { /* mine */ " END " }"},
        {" g()\n", " g()\n } catch (e: E) {\n h()\n"},
        {" try {", " val x =\n try {"},
        {" " BEGIN("f"), " if (a)\n " BEGIN("f")},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const char *text =
            test_replace(SLICE_LITERAL(MARKED_FUNCTION), edits[i][0], edits[i][1]).ptr;
        EXPECT_JSON(refused_removal("A.kt", text), "removed", "[]");
        refused_removal("A.kt", arena_format(test_arena(), "%s" MARKED_FUNCTION, text).ptr);
    }
}

Test(remove, other_files_are_cleaned_while_one_is_left)
{
    test_write("B.kt", MARKED_FUNCTION);
    json_t *removal = refused_removal("A.kt", MARKED_FUNCTION "fun g() {\n try {" TAG
                                                              "\n } catch (e: E) {}\n}\n");
    EXPECT_TEXT(test_read("B.kt"), PLAIN_FUNCTION);
    EXPECT_JSON(removal, "left.3.line", "8");
    EXPECT_CONTAINS(THAW("mark", "--remove").out,
                    "A.kt:8: try {" TAG "\n    to take out by hand: its other half");
}

Test(remove, tagged_line_with_someones_code_stays_and_is_listed)
{
    const char *text =
        "fun f() {\n " BEGIN("f") "; save()" TAG "\n"
                                  " android.os.Trace.beginSection(\"${save()}\")" TAG "\n"
                                  " " END TAG " keep this\n"
                                  " " FENCED("save(); ") "g()\n}\n";
    json_t *removal = refused_removal("A.kt", text);
    cr_expect_eq(json_array_size(test_json_at(removal, "left")), 4);
    EXPECT_JSON(removal, "left.0.path", "A.kt");
    EXPECT_JSON(removal, "left.3.line", "5");
    EXPECT_CONTAINS(THAW("mark", "--remove").out, "A.kt:2: " BEGIN("f") "; save()");
}

Test(remove, marker_of_a_later_format_stays_and_says_so)
{
    EXPECT_JSON(refused_removal("A.kt", "fun f() {\n " END TAG "2\n}\n"), "left.0.reason",
                "a newer thaw wrote it");
}

Test(remove, lookalike_in_a_string_is_the_users_data)
{
    const char *text = "val a = \"\"\"\n" END TAG
                       "\n\"\"\"\nval b = \"" FENCED("; " END) "\"\n"
                                                               "// see `// thaw:mark` above\n";
    test_write("A.kt", text);
    EXPECT_JSON(plan_of("--check"), "markers", "[]");
    plan_of("--remove");
    EXPECT_TEXT(test_read("A.kt"), text);
}

Test(remove, works_in_a_file_that_no_longer_parses)
{
    EXPECT_TEXT(after_removal("A.kt", MARKED_FUNCTION "fun half( {\n"),
                PLAIN_FUNCTION "fun half( {\n");
    EXPECT_JSON(refused_removal("A.kt", "fun half( {\nval a = \"\"\"\n" END TAG "\n"),
                "left.0.line", "3");
}

Test(remove, file_saved_as_utf16_is_named)
{
    test_write_bytes("A.kt", test_utf16(SLICE_LITERAL(MARKED_FUNCTION), false, true));
    test_run run = THAW("mark", "--remove");
    cr_expect_eq(run.status, 1);
    EXPECT_CONTAINS(run.err, "A.kt has markers but was saved as UTF-16");
}

Test(remove, goes_on_with_a_config_that_does_not_load)
{
    test_write("thaw.yml", "instrumentation: [");
    test_write("A.kt", MARKED_FUNCTION);
    cr_expect_eq(THAW("mark", "--remove", "-c", "missing.yml").status, 2);
    test_run run = THAW("mark", "--remove");
    cr_expect_eq(run.status, 0);
    EXPECT_CONTAINS(run.err, "thaw.yml");
    EXPECT_TEXT(test_read("A.kt"), PLAIN_FUNCTION);
}

Test(check, exits_1_and_lists_markers_until_they_are_gone)
{
    test_write("A.kt", MARKED_FUNCTION);
    test_run run = THAW("mark", "--check");
    cr_expect_eq(run.status, 1);
    EXPECT_CONTAINS(run.out, "A.kt:3: try {" TAG "\n");
    EXPECT_TEXT(test_read("A.kt"), MARKED_FUNCTION);
    EXPECT_CONTAINS(THAW("mark", "--remove").out, "A.kt: 3 lines\n");
    cr_expect_eq(THAW("mark", "--check").status, 0);
}

Test(check, gives_a_name_as_the_trace_shows_it)
{
    test_write("A.kt", BEGIN("\\$\\\"\\u00e9\\ud83d\\ude00") TAG "\n");
    json_t *markers = test_json_line(THAW("mark", "--check", "--format", "json").out, 0);
    EXPECT_JSON(markers, "markers.0.marker", "AGENTTMP_$\"é😀");
}
