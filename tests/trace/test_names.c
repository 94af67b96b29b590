/* test_names.c: minified names in spans, with a mapping and a checkout. */
#include "trace/fixture.h"

#define SHOP test_repository_path("samples/shop")
#define SAMPLE test_repository_path("samples/shop/freeze/trace.pftrace")

static const char mapping[] = "com.shop.Cart -> a.b:\n"
                              "    1:3:void total():40:42 -> c\n"
                              "com.shop.Job -> O14:\n";

/* clang-format off */
#define SPAN(task, name) MARK(task, "1.0", "B|1|" name) MARK(task, "1.1", "E")
#define SHOP_SPAN(name) SPAN("com.shop-7 (7)", name)
/* clang-format on */

static slice retraced(const char *trace, const char *flags)
{
    test_write("mapping.txt", mapping);
    return test_shell("thaw trace %s --format json %s", test_write("t.txt", trace), flags).out;
}

Test(trace_names, a_lock_s_methods_get_their_names_and_lines)
{
    slice out = test_shell("cd %s && thaw trace freeze/trace.pftrace --mapping freeze/mapping.txt "
                           "--root . --format json | grep '\"type\":\"freeze'",
                           SHOP)
                    .out;
    json_t *freeze = test_json_line(out, 0);

    EXPECT_JSON(freeze, "waits.0.held_at.path",
                "core/data/src/main/kotlin/com/example/shop/data/Store.kt");
    EXPECT_JSON(freeze, "waits.0.held_at.line", "26");
    EXPECT_JSON(freeze, "waits.0.held_at.doubt", "unconfirmed");
    EXPECT_JSON(freeze, "waits.0.wanted_at.method", "snapshot");
    EXPECT_JSON(freeze, "spans.3.name",
                "monitor contention with owner pool-1-thread-1 (8441) at "
                "com.example.shop.data.Store.save(Store.kt:26) waiters=0 blocking from "
                "com.example.shop.data.Store.snapshot(Store.kt:19)");
}

Test(trace_names, a_function_s_first_line_is_not_passed_off_as_the_lock_s)
{
    const char *command = "cd shop && thaw trace freeze/trace.pftrace --mapping freeze/mapping.txt "
                          "--root .";
    test_copy_tree(SHOP, "shop");
    EXPECT_CONTAINS(test_shell("%s", command).out, "Store.kt:26\n    unconfirmed\n");

    test_shell("cd shop/core/data/src/main/kotlin/com/example/shop/data && "
               "{ yes '' | head -n 40; cat Store.kt; } >moved && mv moved Store.kt");
    EXPECT_CONTAINS(
        test_shell("%s", command).out,
        "Store.kt:63\n    unconfirmed: in this checkout line 26 is not in that function");
}

#define CART(body) "package com.shop\nclass Cart {\n    fun total() {\n" body "    }\n}\n"
#define HELD_AT_5                                                                                \
    SHOP_SPAN("monitor contention with owner pool (8) at void com.shop.Cart.total()(Cart.kt:5) " \
              "waiters=0")

static void release_then_edit(const char *today)
{
    test_write("app/Cart.kt",
               CART("        load()\n        save(first, second)\n        show()\n"));
    test_shell("cd app && git init -q && git add . && "
               "git -c user.name=t -c user.email=t@example.com commit -qm one && git tag v1.0");
    test_write("app/Cart.kt", today);
}

Test(trace_names, a_lock_s_line_is_doubted_as_a_report_s_is)
{
    const char *command = "thaw trace t.txt --root app --rev v1.0";
    test_write("t.txt", HELD_AT_5);
    release_then_edit(
        CART("        load()\n        save(first,\n             second)\n        show()\n"));
    EXPECT_CONTAINS(test_shell("%s", command).out, "in Cart.total\n    Cart.kt:5\n\n");

    test_write("app/Cart.kt", CART("        load()\n        save(first, third)\n        show()\n"));
    EXPECT_CONTAINS(test_shell("%s", command).out,
                    "Cart.kt:5\n    the line has changed since v1.0");
}

Test(trace_names, a_marked_build_s_lines_are_the_working_tree_s_and_not_the_release_s)
{
    test_write("t.txt", HELD_AT_5 MARK("com.shop-7 (7)", "1.1", "B|7|AGENTTMP_Cart_total"));
    release_then_edit(
        CART("        mark()\n        load()\n        save(first, second)\n        show()\n"));

    EXPECT_CONTAINS(THAW("trace", "t.txt", "--root", "app", "--app-version", "1.0").out,
                    "in Cart.total\n    Cart.kt:5\n    unconfirmed\n");
}

Test(trace_names, the_store_is_asked_by_the_version_that_the_recording_lists)
{
    test_shell("thaw map add %s --package com.example.shop --version-code 86",
               test_write("mapping.txt", mapping));
    EXPECT_CONTAINS(THAW("trace", SAMPLE).out, "took the lock in d.c.a");
    EXPECT_CONTAINS(THAW("trace", SAMPLE).out, "--mapping");

    test_shell("thaw map add %s/freeze/mapping.txt --package com.example.shop --version-code 87",
               SHOP);
    EXPECT_CONTAINS(THAW("trace", SAMPLE).out, "took the lock in Store.save (Store.kt:26)");
}

Test(trace_names, app_version_asks_the_store_for_a_recording_that_lists_none)
{
    const char *span = SHOP_SPAN("android.os.Handler: a.b");
    test_write("thaw.yml", "project:\n  package: com.shop\n");
    test_shell("thaw map add %s --version-code 86", test_write("mapping.txt", mapping));

    EXPECT_LACKS(retraced(span, ""), "com.shop.Cart");
    EXPECT_LACKS(retraced(span, "--app-version 87"), "com.shop.Cart");
    EXPECT_CONTAINS(retraced(span, "--app-version 86"), "android.os.Handler: com.shop.Cart");
}

Test(trace_names, classes_are_named_back_where_a_class_stands)
{
    slice out =
        retraced(SHOP_SPAN("android.os.Handler: a.b") SHOP_SPAN("La/b;")
                     SHOP_SPAN("Handler(O14@66c6)") SHOP_SPAN("step O14") SHOP_SPAN("x.a.b"),
                 "--mapping mapping.txt");

    EXPECT_CONTAINS(out, "\"name\":\"android.os.Handler: com.shop.Cart\"");
    EXPECT_CONTAINS(out, "\"raw_name\":\"android.os.Handler: a.b\"");
    EXPECT_CONTAINS(out, "\"name\":\"Lcom.shop.Cart;\"");
    EXPECT_CONTAINS(out, "\"name\":\"Handler(com.shop.Job@66c6)\"");
    EXPECT_CONTAINS(out, "\"name\":\"step O14\"");
    EXPECT_CONTAINS(out, "\"name\":\"x.a.b\"");
}

Test(trace_names, the_mapping_applies_when_only_a_worker_is_asked_for)
{
    EXPECT_CONTAINS(retraced(SHOP_SPAN("draw") SPAN("pool-8 (7)", "VerifyClass a.b"),
                             "--mapping mapping.txt --thread pool"),
                    "VerifyClass com.shop.Cart");
}

Test(trace_names, another_app_s_classes_are_left_alone)
{
    const char *two =
        SHOP_SPAN("VerifyClass a.b") MARK("com.bank-9 (9)", "2.0", "B|9|Handler: a.b");

    EXPECT_LACKS(retraced(two, "--mapping mapping.txt"), "Cart");
    EXPECT_CONTAINS(retraced(two, "--mapping mapping.txt"), "Name its app with --process");
    EXPECT_CONTAINS(retraced(two, "--mapping mapping.txt --process com.shop"), "Cart");

    test_write("thaw.yml", "project:\n  package: com.shop\n  mapping: mapping.txt\n");
    EXPECT_CONTAINS(retraced(two, ""), "VerifyClass com.shop.Cart");
    EXPECT_LACKS(retraced(two, ""), "Handler: com.shop.Cart");
    EXPECT_LACKS(retraced(two, "--process com.bank"), "Cart");
}

Test(trace_names, a_user_s_rule_says_whose_a_marker_is)
{
    test_write("thaw.yml", "rules: [mine.yml]\n");
    test_write("mine.yml",
               "- {id: trace.engine, kind: trace, markers: [Engine*], example: EngineTick}\n");

    EXPECT_JSON(test_json_line(retraced(SHOP_SPAN("EngineTick"), ""), 0), "category", "platform");
}

Test(trace_names, the_config_s_mapping_need_not_have_been_built)
{
    test_write("thaw.yml", "project:\n  mapping: build/mapping.txt\n");
    test_run run = THAW("trace", SAMPLE);

    cr_expect_eq(run.status, 0);
    EXPECT_CONTAINS(run.out, "no mapping was found");
}
