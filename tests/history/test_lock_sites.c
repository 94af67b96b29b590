/* Who else takes a lock whose holder the dump does not name. */
#include "repository.h"

#define BLOCKED(frames) test_write("report.txt", "\"main\" tid=1 Blocked\n" frames)

/* "Store.load:7 Store.clear:9" */
static slice sites(const char *flags)
{
    buffer out = {0};
    json_t *found = test_json_at(answer_with(flags), "findings.0.lock_sites");
    for (size_t i = 0; i < json_array_size(found); i++) {
        json_t *site = json_array_get(found, i);
        buffer_format(&out, "%s%s.%s:%s", i ? " " : "",
                      test_json_text(site, "class") + strlen("com.shop."),
                      test_json_text(site, "method"), test_json_text(site, "line"));
    }
    return test_keep(&out);
}

Test(lock_sites, of_a_field_include_a_subclass_but_no_other_field_of_that_name)
{
    write_file(STORE, "package com.shop\nopen class Store {\n"
                      "protected val data = Any()\n"
                      "fun get() = synchronized(data) { 1 }\n"
                      "fun clear() = synchronized(this.data) { a(); b() }\n"
                      "fun load() = synchronized(data) { readFile() }\n"
                      "fun other() = synchronized(this) { a() }\n}\n");
    write_file("Sub.kt",
               "package com.shop\nclass Sub : Store() {\nfun add() = synchronized(data) {}\n}\n");
    write_file(
        "Own.kt",
        "package com.shop\nclass Own(val data: Store) {\nfun add() = synchronized(data) {}\n}\n");
    BLOCKED("  at com.shop.Store.get(Store.kt:4)\n");
    EXPECT_TEXT(sites(""), "Store.load:6 Store.clear:5 Sub.add:3");
}

Test(lock_sites, of_an_instance_are_apart_from_those_of_its_class)
{
    write_file(
        "Store.java",
        "package com.shop;\nclass Store {\n"
        "synchronized int get() {\nreturn 1; }\n"
        "void put() { run(new Task() { void go() { synchronized (Store.this) { a(); } } }); }\n"
        "static synchronized void open() {\na(); }\n"
        "void close() { synchronized (Store.class) { } }\n"
        "class Inner { synchronized void go() { } }\n}\n");
    BLOCKED("  at com.shop.Store.get(Store.java:4)\n");
    EXPECT_TEXT(sites(""), "Store.put:5");
    BLOCKED("  at com.shop.Store.open(Store.java:7)\n");
    EXPECT_TEXT(sites(""), "Store.close:8");
}

Test(lock_sites, of_a_lock_object_are_found_past_its_wrapper)
{
    write_file(
        "Guard.kt",
        "package com.shop\nclass Guard(private val inner: Lock) {\nfun lock() = inner.lock()\n}\n");
    write_file(STORE, "package com.shop\nclass Store(private val guard: Guard) {\n"
                      "fun get() { guard.lock() }\n"
                      "fun put() = guard.withLock { a() }\n"
                      "fun other() { second.lock() }\n}\n");
    test_write("report.txt",
               "\"main\" tid=1 Waiting\n"
               "  at jdk.internal.misc.Unsafe.park(Native method)\n"
               "  at java.util.concurrent.locks.ReentrantLock.lock(ReentrantLock.java:322)\n"
               "  at com.shop.Guard.lock(Guard.kt:3)\n"
               "  at com.shop.Store.get(Store.kt:3)\n");
    EXPECT_TEXT(sites(""), "Store.put:4");
}

Test(lock_sites, of_a_files_own_lock_are_inside_its_classes_and_outside)
{
    write_file(STORE, "package com.shop\nprivate val lock = Any()\n"
                      "class Store { fun get() = synchronized(lock) { 1 } }\n"
                      "fun flush() = synchronized(lock) { writeFile() }\n");
    BLOCKED("  at com.shop.Store.get(Store.kt:3)\n");
    EXPECT_TEXT(sites(""), "StoreKt.flush:4");
    BLOCKED("  at com.shop.StoreKt.flush(Store.kt:4)\n");
    EXPECT_TEXT(sites(""), "Store.get:3");
}

Test(lock_sites, are_named_by_the_method_that_runs)
{
    write_file(STORE, "package com.shop\nenum class Store {\n"
                      "A { override fun go() = synchronized(lock) { } };\n"
                      "fun get() = synchronized(lock) { }\n"
                      "var isOpen get() = synchronized(lock) { }\n"
                      "set(v) = synchronized(lock) { }\n}\n");
    BLOCKED("  at com.shop.Store.get(Store.kt:4)\n");
    EXPECT_TEXT(sites(""), "Store.go:3 Store.isOpen:5 Store.setOpen:6");
    write_file("Disk.java", "package com.shop;\nclass Disk {\nstatic { synchronized (LOCK) { } }\n"
                            "void get() { synchronized (LOCK) { } }\n}\n");
    BLOCKED("  at com.shop.Disk.get(Disk.java:4)\n");
    EXPECT_TEXT(sites(""), "Disk.<clinit>:3");
}

Test(lock_sites, come_from_the_build_and_their_fix_is_named)
{
#define GET "package com.shop\nclass Store {\nfun get() = synchronized(this) { 1 }\n"
    commit_file(STORE, GET "fun save() {\nsynchronized(this) {\nwriteFile()\n}\n}\n}\n", "Release");
    const char *fix =
        commit_file(STORE, GET "\nfun save() {\nwriteFile()\n}\n}\n", "Write outside the lock");
    BLOCKED("  at com.shop.Store.get(Store.kt:3)\n");
    EXPECT_TEXT(sites("--rev HEAD^"), "Store.save:5");
    json_t *verdict = test_json_at(answer_with("--rev HEAD^"), "findings.0");
    EXPECT_JSON(verdict, "changed_by", "[]");
    EXPECT_JSON(verdict, "also_changed_by.commit", fix);
}

Test(lock_sites, one_that_does_less_under_the_lock_has_changed)
{
#define SAVE(before, inside) \
    GET "fun save() {\n" before "synchronized(this) {\ncount++\n" inside "}\n}\n}\n"
    commit_file(STORE, SAVE("", "writeFile()\n"), "Release");
    in_repository("git tag v1");
    commit_file(STORE, SAVE("log()\n", "writeFile()\n"), "Log");
    BLOCKED("  at com.shop.Store.get(Store.kt:3)\n");
    EXPECT_LACKS(run_anr("--rev v1").out, "may be the fix");
    const char *fix = commit_file(STORE, SAVE("log()\nwriteFile()\n", ""), "Write first");
    EXPECT_JSON(answer_with("--rev v1"), "findings.0.also_changed_by.commit", fix);
    EXPECT_CONTAINS(run_anr("--rev v1").out, "Store.kt:7) changed\n");
}
