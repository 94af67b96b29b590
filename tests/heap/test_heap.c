/* `thaw heap` on dumps that each test writes. */
#include "heap/writer.h"

enum { OBJECTS = 1, LIST, ACTIVITY, SCREEN, HOLDER, REFERENCE, NODE };

static json_t *summary(void)
{
    test_run run = THAW("heap", "app.hprof", "--format=json");
    cr_assert_eq(run.status, 0, "%s", run.err.ptr);
    return test_json_line(run.out, 0);
}

/* A static list of three screens, with 1,000 bytes each. Two of them were destroyed. */
static slice write_leaking_app(void)
{
    hprof_begin(4);
    hprof_heap("zygote");
    hprof_class(OBJECTS, "java.lang.Object[]", 0, "", "");
    hprof_class(LIST, "java.util.ArrayList", 0, "elementData", "");
    hprof_class(ACTIVITY, "android.app.Activity", 0, "I:mIdent Z:mDestroyed", "");
    hprof_bytes(90, 5000);
    hprof_root(ROOT_RUNTIME, 90);
    hprof_heap("app");
    for (unsigned i = 0; i < 3; i++) {
        hprof_instance(30 + i, SCREEN, "%u I:7 Z:%d", 40 + i, i < 2);
        hprof_bytes(40 + i, 1000);
    }
    hprof_class(SCREEN, "a.b", ACTIVITY, "c", "");
    hprof_class(HOLDER, "a.a", 0, "", "b=20");
    hprof_root(ROOT_CLASS, HOLDER);
    hprof_instance(20, LIST, "21");
    hprof_array(21, OBJECTS, 30, 3);
    hprof_instance(50, SCREEN, "0 I:7 Z:1");
    return hprof_end();
}

static const char mapping[] = "shop.Screens -> a.a:\n    java.util.List open -> b\n"
                              "shop.CartActivity -> a.b:\n    byte[] photo -> c\n";

Test(heap, opens_with_the_collection_that_holds_it_named_back)
{
    write_leaking_app();
    test_run run = THAW("heap", "app.hprof", "--mapping", test_write("mapping.txt", mapping));
    EXPECT_CONTAINS(run.out, "The app's heap holds 3.1 kB in 9 objects.\n");
    EXPECT_CONTAINS(run.out, "What holds it\n"
                             "  3.1 kB (99.9%)  java.util.ArrayList\n"
                             "    with 3 byte[] (3.0 kB)\n"
                             "    held through\n"
                             "      static shop.Screens.open\n");
    EXPECT_CONTAINS(run.out, "2 objects of shop.CartActivity, a destroyed activity\n"
                             "    the largest is held through\n"
                             "      static shop.Screens.open\n"
                             "      java.util.ArrayList.elementData\n"
                             "      java.lang.Object[");
    EXPECT_LACKS(run.out, "mapping");
}

Test(heap, an_activity_that_is_alive_or_garbage_is_no_leak)
{
    write_leaking_app();
    EXPECT_JSON(summary(), "leaked_objects", "2");
    EXPECT_JSON(summary(), "leaks.0.ranked_bytes", "2024");
}

Test(heap, ranks_the_zygote_only_when_asked)
{
    write_leaking_app();
    EXPECT_JSON(summary(), "ranked_bytes", "3064");
    EXPECT_JSON(summary(), "reachable_bytes", "8064");
    slice out = THAW("heap", "app.hprof", "--all-heaps", "--limit=1", "--format=json").out;
    EXPECT_JSON(test_json_line(out, 1), "shallow_bytes", "8000");
    EXPECT_JSON(test_json_line(out, 2), "id", "0x5a");
    EXPECT_JSON(test_json_line(out, 2), "root", "vm_internal");
}

Test(heap, the_mapping_of_another_build_is_doubted)
{
    write_leaking_app();
    test_write_bytes("other.txt", test_replace(slice_of(mapping), "photo -> c", "photo -> d"));
    EXPECT_CONTAINS(THAW("heap", "app.hprof", "--mapping", "other.txt").out, "another build's");
}

Test(heap, the_configs_mapping_is_used_only_if_it_is_there)
{
    write_leaking_app();
    test_write("thaw.yml", "project: {mapping: release/mapping.txt}\n");
    EXPECT_JSON(summary(), "leaks.0.what", "a.b");
    cr_expect_eq(THAW("heap", "app.hprof", "--mapping", "release/mapping.txt").status, 1);
    test_write("release/mapping.txt", mapping);
    EXPECT_JSON(summary(), "leaks.0.what", "shop.CartActivity");
}

Test(heap, no_contents_reach_any_output)
{
    EXPECT_CONTAINS(write_leaking_app(), "secret");
    EXPECT_LACKS(THAW("heap", "app.hprof", "--html", "heap.html").out, "secret");
    EXPECT_LACKS(THAW("heap", "app.hprof", "--format=json").out, "secret");
    EXPECT_LACKS(test_read("heap.html"), "secret");
}

Test(heap, a_weak_reference_retains_nothing)
{
    hprof_begin(4);
    hprof_class(REFERENCE, "java.lang.ref.Reference", 0, "referent queue", "");
    hprof_class(NODE, "shop.Tagged", REFERENCE, "referent", "");
    hprof_instance(20, NODE, "30 31 32");
    hprof_root(ROOT_JNI_GLOBAL, 20);
    hprof_bytes(30, 1);
    hprof_bytes(31, 1000);
    hprof_bytes(32, 100);
    hprof_end();
    EXPECT_JSON(summary(), "reachable_bytes", "113");
}

Test(heap, objects_that_two_lists_share_are_added_up_by_class)
{
    hprof_begin(8);
    hprof_class(OBJECTS, "[Ljava/lang/Object;", 0, "", "");
    for (unsigned list = 20; list < 22; list++) {
        hprof_array(list, OBJECTS, 100, 200);
        hprof_root(ROOT_JAVA_FRAME, list);
    }
    for (unsigned i = 0; i < 200; i++)
        hprof_bytes(100 + i, 100);
    hprof_end();
    EXPECT_CONTAINS(THAW("heap", "app.hprof").out,
                    "20.0 kB (86.2%)  200 objects of byte[]\n"
                    "    the largest is held by a local variable of a running thread, through\n"
                    "      java.lang.Object[0]\n");
}

Test(heap, a_dump_without_classes_lists_only_the_holders_that_it_has)
{
    hprof_begin(4);
    hprof_end();
    EXPECT_JSON(summary(), "holders", "[]");

    hprof_begin(4);
    hprof_bytes(20, 1000);
    hprof_root(ROOT_JNI_GLOBAL, 20);
    hprof_end();
    EXPECT_JSON(summary(), "holders.0.ranked_bytes", "1000");
    EXPECT_JSON(summary(), "holders.1", "(absent)");
}

Test(heap, a_class_loader_is_never_the_answer)
{
    hprof_begin(4);
    hprof_class(OBJECTS, "java.lang.Object[]", 0, "", "");
    hprof_class(NODE, "dalvik.system.PathClassLoader", 0, "runtimeInternalObjects", "");
    hprof_instance(20, NODE, "21");
    hprof_root(ROOT_JNI_GLOBAL, 20);
    hprof_array(21, OBJECTS, 30, 2);
    hprof_class(30, "shop.Photos", 0, "", "last=40");
    hprof_class(31, "shop.Sounds", 0, "", "last=41");
    hprof_bytes(40, 3000);
    hprof_bytes(41, 2000);
    hprof_end();
    EXPECT_CONTAINS(THAW("heap", "app.hprof").out,
                    "byte[]\n    held through\n      static shop.Photos.last\n  2.0 kB");
    EXPECT_JSON(summary(), "holders.0.path.0.field", "runtimeInternalObjects");
}

Test(heap, native_memory_counts_for_the_object_that_it_is_registered_to)
{
    hprof_begin(4);
    hprof_class(REFERENCE, "java.lang.ref.Reference", 0, "referent", "");
    hprof_class(10, "sun.misc.Cleaner", REFERENCE, "thunk", "first=20");
    hprof_class(11, "libcore.util.NativeAllocationRegistry$CleanerThunk", 0, "this$0", "");
    hprof_class(12, "libcore.util.NativeAllocationRegistry", 0, "J:freeFunction J:size", "");
    hprof_class(13, "android.graphics.Bitmap", 0, "", "");
    hprof_class(HOLDER, "shop.Photos", 0, "", "last=30");
    hprof_root(ROOT_CLASS, 10);
    hprof_root(ROOT_CLASS, HOLDER);
    hprof_instance(20, 10, "21 30");
    hprof_instance(21, 11, "22");
    hprof_instance(22, 12, "J:1 J:4000000");
    hprof_instance(30, 13, " ");
    hprof_end();
    EXPECT_JSON(summary(), "native_bytes", "4000000");
    EXPECT_CONTAINS(THAW("heap", "app.hprof").out, "4.0 MB of it native)  android.graphics.Bitmap");
}

Test(heap, a_service_leaks_once_the_system_no_longer_lists_it)
{
    hprof_begin(4);
    hprof_class(OBJECTS, "java.lang.Object[]", 0, "", "");
    hprof_class(10, "android.app.ActivityThread", 0, "mServices", "");
    hprof_class(11, "android.util.ArrayMap", 0, "mArray", "");
    hprof_class(12, "android.app.Service", 0, "mThread", "");
    hprof_class(HOLDER, "shop.Sync", 12, "", "running=30 stopped=31 starting=32");
    hprof_root(ROOT_CLASS, HOLDER);
    hprof_instance(20, 10, "21");
    hprof_instance(21, 11, "22");
    hprof_array(22, OBJECTS, 30, 1);
    for (unsigned service = 30; service < 33; service++)
        hprof_instance(service, HOLDER, "20");
    hprof_root(ROOT_JAVA_FRAME, 32);
    hprof_end();
    EXPECT_JSON(summary(), "leaked_objects", "1");
    EXPECT_JSON(summary(), "leaks.0.path.0.field", "stopped");
}

Test(heap, a_chain_of_a_million_objects_gives_a_short_path_and_a_small_page)
{
    enum { FIRST = 100, COUNT = 1000000 };
    hprof_begin(4);
    hprof_class(NODE, "shop.Node", 0, "next", "head=100");
    hprof_class(ACTIVITY, "android.app.Activity", 0, "Z:mDestroyed", "");
    hprof_root(ROOT_CLASS, NODE);
    for (unsigned id = FIRST; id < FIRST + COUNT; id++)
        hprof_instance(id, NODE, "%u", id + 1);
    hprof_instance(FIRST + COUNT, ACTIVITY, "Z:1");
    hprof_end();
    test_run run = THAW("heap", "app.hprof", "--html", "heap.html");
    EXPECT_CONTAINS(run.out, "with 1,000,000 Node (12.0 MB)");
    EXPECT_CONTAINS(run.out, "      static shop.Node.head\n"
                             "      shop.Node.next, 15 times\n"
                             "      ... 999,970 more\n"
                             "      shop.Node.next, 15 times\n");
    cr_expect_lt(test_read("heap.html").len, 100 * KIB);
}

Test(heap, a_dump_that_is_cut_anywhere_is_an_error_with_its_offset)
{
    slice whole = write_leaking_app();
    const size_t lengths[] = {25, 31, 40, whole.len / 2, whole.len - 9, whole.len - 1};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        test_run run = THAW_WITH_INPUT(slice_head(whole, lengths[i]), "heap", "-");
        cr_expect_eq(run.status, 1);
        EXPECT_TEXT(run.out, "");
        EXPECT_CONTAINS(run.err,
                        arena_format(test_arena(), "cut short at byte %zu,", lengths[i]).ptr);
    }
}

Test(heap, damage_is_an_error_with_its_offset)
{
    hprof_begin(4);
    hprof_root(0x77, 1);
    hprof_end();
    EXPECT_CONTAINS(THAW("heap", "app.hprof").err, "app.hprof is damaged at byte 40: ");

    hprof_begin(4);
    hprof_class(NODE, "shop.Node", NODE, "", "");
    hprof_instance(20, NODE, "0");
    hprof_end();
    EXPECT_CONTAINS(THAW("heap", "app.hprof").err, "shop.Node has superclasses without end");

    hprof_begin(4);
    hprof_class(NODE, "shop.Node", 0, "left right", "");
    hprof_instance(20, NODE, "0");
    hprof_end();
    EXPECT_CONTAINS(THAW("heap", "app.hprof").err, "shop.Node has more fields than an instance");
}

Test(heap, a_file_of_another_kind_names_its_command)
{
    test_run run = THAW("heap", test_repository_path("samples/shop/freeze/trace.txt"));
    cr_expect_eq(run.status, 1);
    EXPECT_CONTAINS(run.err, "thaw trace");
    EXPECT_CONTAINS(THAW("heap", test_write("empty.hprof", "")).err, "is empty");
}

Test(heap, the_page_never_replaces_an_input)
{
    static const char *const inputs[] = {"./app.hprof", "thaw.yml", "mapping.txt", "rules.yml"};
    write_leaking_app();
    test_write("thaw.yml", "project: {mapping: mapping.txt}\nrules: rules.yml\n");
    test_write("mapping.txt", mapping);
    test_write("rules.yml", "[]\n");
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        slice before = test_read(inputs[i]);
        test_run run = THAW("heap", "app.hprof", "--html", inputs[i]);
        cr_expect_eq(run.status, 2);
        EXPECT_CONTAINS(run.err, "which is an input");
        cr_expect(slice_equals(test_read(inputs[i]), before), "%s", inputs[i]);
    }
}
