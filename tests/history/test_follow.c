/* What became of a line since the build. */
#include "repository.h"

#define CLASS(members) "package com.shop\nclass Store {\n" members "}\n"
/* Its body starts on line 4. */
#define SAVE(body) CLASS("fun save() {\n" body "}\n")
#define WORK "val cart = loadCart()\nThread.sleep(9)\nwriteCart(cart, file)\n"

static void built_from(const char *text)
{
    commit_file(STORE, text, "Release");
    in_repository("git tag v1");
}

static json_t *locate(const char *frame)
{
    return test_json_line(
        THAW("locate", "--root", "app", "--rev", "v1", "--format", "json", frame).out, 0);
}

/* "same 7" */
static slice fate(const char *old, int line, const char *later)
{
    test_shell("rm -rf app");
    built_from(old);
    write_file(STORE, later);
    json_t *answer =
        locate(arena_format(test_arena(), "com.shop.Store.save(Store.kt:%d)", line).ptr);
    return arena_format(test_arena(), "%s %s", test_json_text(answer, "now.state"),
                        test_json_text(answer, "now.line"));
}

Test(follow, through_edits_around_the_line)
{
    EXPECT_TEXT(fate(SAVE(WORK), 5, SAVE("check()\n\n" WORK)), "same 7");
    EXPECT_TEXT(fate(SAVE(WORK), 5, SAVE("if (isDirty) {\r\n\t" WORK "}\r\n")), "same 6");
    EXPECT_TEXT(fate(SAVE("Thread.sleep(9)\n"), 4, SAVE("// Why.\nThread.sleep( 9 ) // So.\n")),
                "same 5");
}

Test(follow, an_edited_statement_has_changed)
{
    EXPECT_TEXT(fate(SAVE("a()\nThread.sleep(9)\n"), 5, SAVE("a()\nThread.sleep(1)\n")),
                "changed 5");
    EXPECT_TEXT(
        fate(SAVE("write(\n  cart,\n  true,\n)\n"), 4, SAVE("write(\n  cart,\n  false,\n)\n")),
        "changed 4");
    EXPECT_TEXT(fate(SAVE("edit()\n  .commit()\n"), 4, SAVE("edit()\n  .apply()\n")), "changed 4");
}

Test(follow, a_statement_that_moved_into_a_lambda_has_changed)
{
    EXPECT_TEXT(fate(SAVE(WORK), 5, SAVE("executor.execute {\n" WORK "}\n")), "changed 6");
    EXPECT_TEXT(fate(SAVE(WORK), 5, CLASS("fun save() = later(::work)\nfun work() {\n" WORK "}\n")),
                "changed 6");
}

Test(follow, equal_text_is_not_the_same_statement)
{
    /* The lock was taken out, and another put in further down. */
    EXPECT_TEXT(fate(SAVE("synchronized(lock) {\n" WORK "}\n"), 4,
                     SAVE(WORK "synchronized(lock) {\ncount++\n}\n")),
                "gone 3");
    /* The first of two went. */
    EXPECT_TEXT(fate(SAVE("flush()\n" WORK "flush()\n"), 4, SAVE(WORK "flush()\n")), "gone 3");
    EXPECT_TEXT(fate(SAVE("flush()\n" WORK "flush()\n"), 8, SAVE(WORK "flush()\n")), "same 7");
    /* Nothing tells which of two is left. */
    EXPECT_LACKS(fate(SAVE("flush()\nflush()\n"), 4, SAVE("flush()\n")), "same");
    /* It was copied, with its neighbour, into a new branch above. */
    EXPECT_LACKS(
        fate(SAVE("open()\nflush()\n"), 5, SAVE("if (x) {\nopen()\nflush()\n}\nlog()\nflush()\n")),
        "same 6");
    /* Its branch was split in two, and each has a copy. */
    EXPECT_LACKS(fate(SAVE("if (a || b) {\nopen()\nflush()\n} else if (c) {\nskip()\n}\n"), 6,
                      SAVE("if (a) {\nopen()\nlog()\nflush()\n} else if (b) {\nreset()\nflush()\n} "
                           "else if (c) {\nskip()\n}\n")),
                 "same");
    /* A block that starts like it was put in above. */
    EXPECT_LACKS(fate(SAVE("when (kind) {\nA -> a()\nB -> b()\nC -> c()\nD -> d()\nE -> e()\nF -> "
                           "f()\nG -> g()\nH -> h()\n}\n"),
                      4,
                      SAVE("when (kind) {\nA -> a()\nB -> b()\n}\nwhen (kind) {\nZ -> z()\nF -> "
                           "f()\nG -> g()\nH -> h()\n}\n")),
                 "same");
    /* Another function had it all along. */
    EXPECT_TEXT(fate(CLASS("fun save() {\n" WORK "}\nfun copy() {\n" WORK "}\n"), 5,
                     CLASS("fun copy() {\n" WORK "}\n")),
                "gone null");
}

Test(follow, copies_that_all_stay_keep_their_order)
{
    EXPECT_TEXT(fate(SAVE("a(1)\nflush()\nb(1)\nflush()\nc(1)\n"), 7,
                     SAVE("a(2)\nflush()\nb(2)\nb(3)\nflush()\nc(2)\n")),
                "same 8");
}

Test(follow, into_the_function_that_took_its_code_in)
{
#define COPY "fun copy() {\n" WORK "}\n"
    EXPECT_TEXT(
        fate(CLASS("fun save() {\n" WORK "done()\n}\nfun run() {\nsave()\n}\n" COPY), 5,
             CLASS("fun nap() {\nThread.sleep(9)\n}\nfun run() {\n" WORK "done()\n}\n" COPY)),
        "changed 8");
    EXPECT_TEXT(fate(CLASS("fun save(id: Int) {\n" WORK "}\nfun save() {\nsave(id)\n}\n" COPY), 5,
                     CLASS(COPY "fun save() {\n" WORK "}\n")),
                "same 10");
}

Test(follow, never_into_a_look_alike_that_only_moved)
{
#define TWIN(name) "package com.shop\nclass " name " {\nfun save() {\n" WORK "done()\n}\n}\n"
    write_file("app/Twin.kt", TWIN("Twin"));
    built_from(TWIN("Store"));
    in_repository("git rm -q " STORE " && git mv app/Twin.kt . && git commit -qm Tidy");
    EXPECT_JSON(locate("com.shop.Store.save(Store.kt:5)"), "now.state", "gone");
}

Test(follow, into_the_right_overload)
{
    EXPECT_TEXT(fate(CLASS("fun save(a: Int) {\nflush()\n}\nfun save(a: Long) {\nflush()\n}\n"), 4,
                     CLASS("fun save(b: Long) {\nflush()\n}\nfun save(b: Int) {\nflush()\n}\n")),
                "same 7");
    EXPECT_TEXT(fate(SAVE(WORK), 5, CLASS("fun save(force: Boolean) {\ncheck(force)\n" WORK "}\n")),
                "same 6");
}

Test(follow, never_into_an_overload_for_another_type)
{
#define HANDLER(type, call) "fun save(event: " type ") {\nlog(event)\n" call "()\n}\n"
    EXPECT_LACKS(fate(CLASS(HANDLER("Login", "greet") HANDLER("Sale", "count")), 4,
                      CLASS(HANDLER("Logout", "forget") HANDLER("Sale", "count"))),
                 "same");
}

Test(follow, into_a_function_that_was_split_off)
{
    EXPECT_TEXT(fate(SAVE(WORK), 5, CLASS("fun save() = work()\nfun work() {\n" WORK "}\n")),
                "same 6");
}

Test(follow, into_no_one_of_several_functions_that_got_a_copy)
{
    EXPECT_LACKS(fate(SAVE(WORK), 5,
                      CLASS("fun save() = if (x) one() else two()\nfun one() {\n" WORK
                            "}\nfun two() {\n" WORK "done()\n}\n")),
                 "same");
}

Test(follow, into_a_renamed_function)
{
    EXPECT_TEXT(fate(SAVE(WORK), 5, CLASS("fun other() {}\nfun persist() {\n" WORK "}\n")),
                "same 6");
}

Test(follow, into_a_renamed_class_of_another_module)
{
    built_from(SAVE(WORK));
    in_repository("git rm -rq app");
    write_file("data/src/main/kotlin/org/cart/Repo.kt",
               "package org.cart\n\nclass Repo {\nfun save() {\n" WORK "}\n}\n");
    json_t *answer = locate("com.shop.Store.save(Store.kt:5)");
    EXPECT_JSON(answer, "status", "no_file");
    EXPECT_JSON(answer, "built.path", STORE);
    EXPECT_JSON(
        answer, "now",
        "{\"state\":\"same\",\"path\":\"data/src/main/kotlin/org/cart/Repo.kt\",\"line\":6}");
}

Test(follow, into_a_look_alike_only_if_it_came_when_the_file_went)
{
    const char *twin =
        "package com.shop\nclass Repo {\nfun store() {\n" WORK "somethingElse()\n}\n}\n";
    built_from(SAVE(WORK));
    commit_file("Repo.kt", twin, "Add another");
    in_repository("git rm -rq app && git commit -qm Remove");
    EXPECT_JSON(locate("com.shop.Store.save(Store.kt:5)"), "now.state", "gone");
    in_repository("git reset -q --hard v1 && git rm -rq app");
    commit_file("Repo.kt", twin, "Rename");
    EXPECT_JSON(locate("com.shop.Store.save(Store.kt:5)"), "now.state", "same");
}

Test(follow, into_the_renamed_file_though_an_older_copy_is_more_alike)
{
#define VIEW(name, more) \
    "package com.shop\nclass " name " {\noverride fun save() {\n" WORK more "}\n}\n"
    built_from(VIEW("Store", ""));
    commit_file("Copy.kt", VIEW("Copy", ""), "Add a copy");
    in_repository("git rm -rq app");
    commit_file("Repo.kt", VIEW("Repo", "somethingElse()\n"), "Rename");
    EXPECT_JSON(locate("com.shop.Store.save(Store.kt:5)"), "now.path", "Repo.kt");
}

Test(follow, never_into_an_unrelated_file_of_the_same_name)
{
    const char *other = "package org.demo\nclass Store {\nfun save() {\nThread.sleep(9)\n"
                        "somethingElse(1)\nsomethingElse(2)\nsomethingElse(3)\n}\nfun more() "
                        "{\nsomethingElse(4)\n}\n}\n";
    built_from(SAVE(WORK));
    in_repository("git rm -rq app && git commit -qm Remove");
    commit_file("demo/Store.kt", other, "Add a demo");
    EXPECT_JSON(locate("com.shop.Store.save(Store.kt:5)"), "now.state", "gone");
    in_repository("git reset -q --hard v1 && git rm -rq app");
    commit_file("demo/Store.kt", other, "Move and rewrite");
    EXPECT_JSON(locate("com.shop.Store.save(Store.kt:5)"), "now.path", "demo/Store.kt");
}

Test(follow, from_java_into_kotlin)
{
    commit_file("app/src/main/java/com/shop/Store.java",
                "package com.shop;\nclass Store {\nvoid save() {\nThread.sleep(9);\n}\n}\n",
                "Release");
    in_repository("git tag v1 && git rm -rq app");
    write_file(STORE, SAVE(WORK));
    EXPECT_JSON(locate("com.shop.Store.save(Store.java:4)"), "now",
                "{\"state\":\"changed\",\"path\":\"" STORE "\",\"line\":5}");
}

Test(follow, never_into_another_flavours_file)
{
    write_file("app/src/free/kotlin/com/shop/Store.kt", SAVE("\n\n\n\n\n" WORK));
    commit_file("app/src/play/kotlin/com/shop/Store.kt", SAVE(WORK), "Release");
    in_repository("git tag v1 && git rm -rq app/src/play");
    test_run run = THAW("locate", "--root", "app", "--rev", "v1", "--flavor", "play", "--format",
                        "json", "com.shop.Store.save(Store.kt:5)");
    EXPECT_JSON(test_json_line(run.out, 0), "now",
                "{\"state\":\"gone\",\"path\":null,\"line\":null}");
}

Test(follow, says_nothing_of_a_file_that_does_not_parse)
{
    EXPECT_TEXT(fate(SAVE(WORK), 5, SAVE("if (x) {\n" WORK)), "(absent) (absent)");
}

Test(follow, inlined_code_leads_to_its_function)
{
    built_from(SAVE(WORK));
    write_file(STORE, CLASS("\nfun save() {\n" WORK "}\n"));
    report_at(31);
    EXPECT_CONTAINS(run_anr("--rev v1").out, "Store.kt:4\n");
    EXPECT_LACKS(run_anr("--rev v1").out, "Store.kt:31");
    in_repository("rm -rf .git");
    EXPECT_CONTAINS(run_anr("").out, "line 31 stands for inlined code");
    EXPECT_LACKS(run_anr("").out, "Store.kt:31");
}

Test(changes, name_the_fix_and_not_what_only_moved_or_formatted_the_code)
{
    built_from(SAVE(WORK));
    commit_file(STORE, SAVE("\n  " WORK), "Format");
    in_repository("git mv app core && git commit -qm Move");
    const char *moved = "core/src/main/kotlin/com/shop/Store.kt";
    commit_file(moved, SAVE("check()\n" WORK), "Check first");
    const char *fix = commit_file(
        moved, SAVE("check()\nval cart = loadCart()\nwriteCart(cart, file)\n"), "Do not sleep");
    in_repository("git mv core data && git commit -qm 'Move again'");
    report_at(5);

    json_t *answer = answer_with("--rev v1");
    cr_expect_eq(json_array_size(test_json_at(answer, "findings.0.changed_by")), 2);
    EXPECT_JSON(answer, "findings.0.changed_by.0.changes_line", "false");
    EXPECT_JSON(answer, "findings.0.changed_by.1.commit", fix);
    EXPECT_JSON(answer, "built_source.lines.3", "Thread.sleep(9)");
    EXPECT_JSON(answer, "cause_source", "null");
    EXPECT_CONTAINS(
        run_anr("--rev v1").out,
        arena_format(test_arena(), "changed since v1 by %.7s, so this may be fixed", fix).ptr);
}

Test(changes, leave_out_what_a_release_branch_had_picked)
{
    commit_file(STORE, SAVE("Thread.sleep(9)\n"), "Start");
    in_repository("git checkout -qb release");
    built_from(SAVE(WORK));
    in_repository("git checkout -q main");
    commit_file(STORE, SAVE(WORK), "The same, on main");
    commit_file(STORE, SAVE(WORK "done()\n"), "Say so");
    report_at(5);
    json_t *changes = test_json_at(answer_with("--rev v1"), "findings.0.changed_by");
    cr_expect_eq(json_array_size(changes), 1);
    EXPECT_JSON(changes, "0.subject", "Say so");
}

Test(changes, count_uncommitted_edits_and_know_an_older_checkout)
{
    commit_file(STORE, SAVE("first()\n"), "Start");
    built_from(SAVE(WORK));
    report_at(5);
    write_file(STORE, SAVE("later()\n"));
    EXPECT_CONTAINS(run_anr("--rev v1").out, "by edits that are not committed");
    in_repository("git checkout -qf HEAD^");
    EXPECT_LACKS(run_anr("--rev v1").out, "may be fixed");
}

Test(changes, thaws_own_markers_are_none)
{
    built_from(CLASS("fun save() = Thread.sleep(9)\nfun save(a: A) {\n" WORK "}\n"));
    report_at(3);
    test_shell("thaw mark --from-anr report.txt --root app --rev v1 --inline --apply");
    EXPECT_JSON(answer_with("--rev v1"), "findings.0.via.now.state", "same");
    EXPECT_CONTAINS(run_anr("--rev v1").out, "Store.save has not changed since v1");
    report_at(6);
    test_shell("thaw mark --from-anr report.txt --root app --rev v1 --apply");
    EXPECT_JSON(answer_with("--rev v1"), "findings.0.via.now.line", "8");
    EXPECT_CONTAINS(run_anr("--rev v1").out, "Store.save has not changed since v1");
    test_write_bytes("app/" STORE,
                     test_replace(test_read("app/" STORE), "try { //", "try { a() //"));
    EXPECT_JSON(answer_with("--rev v1"), "findings.0.changed_uncommitted", "true");
}

Test(follow, ingest_takes_the_build)
{
    built_from(SAVE(WORK));
    report_at(5);
    cr_expect_eq(
        THAW("ingest", "--db", "a.db", "--root", "app", "--rev", "v2", "report.txt").status, 2);
    cr_expect_eq(THAW("ingest", "--db", "a.db", "--root", "app", "--rev", "v1", "--app-version",
                      "4.2", "report.txt")
                     .status,
                 0);
    EXPECT_CONTAINS(THAW("export", "--db", "a.db", "--format", "json").out, "\"4.2\"");
}
