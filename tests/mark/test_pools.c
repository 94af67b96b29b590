/* --pools. Each statement stands on a line of its own, so the rows are told by their lines. */
#include "mark/helpers.h"

static slice rows_in(const char *path, const char *text)
{
    test_write(path, text);
    return rows_of(plan_of("--pools"), "line thread");
}

Test(pools, each_maker_has_its_default_name)
{
    EXPECT_TEXT(
        rows_in("A.kt", "val a = Executors.newFixedThreadPool(2)\n"
                        "val b = java.util.concurrent.Executors.newWorkStealingPool(2)\n"
                        "val c = ThreadPoolExecutor(1, 1, 0, unit, Queue<Pair<A, B>>())\n"
                        "val d = ScheduledThreadPoolExecutor(1)\n"
                        "val e = ForkJoinPool()\n"
                        "val f = Thread(task)\n"
                        "val g = Thread { log(\"g\") }\n"
                        "val h = object : Thread() { }\n"),
        "1 pool-N-thread-M\n2 ForkJoinPool-N-worker-M\n3 pool-N-thread-M\n4 pool-N-thread-M\n"
        "5 ForkJoinPool-N-worker-M\n6 Thread-N\n7 Thread-N\n8 Thread-N\n");
}

Test(pools, row_is_never_applied_and_tells_of_the_15_characters)
{
    test_write("A.kt", "val a = Thread { }");
    json_t *plan = plan_of("--pools --apply");
    EXPECT_TEXT(rows_of(plan, "kind source refusal applied marker"),
                "thread_pool jdk by_hand false null\n");
    EXPECT_CONTAINS(text_at(plan, "proposals.0.reason"), "Thread-N");
    EXPECT_CONTAINS(text_at(plan, "proposals.0.reason"), "15 characters");
    EXPECT_TEXT(test_read("A.kt"), "val a = Thread { }");
}

Test(pools, row_outside_the_guard_says_so)
{
    test_write("thaw.yml", "instrumentation:\n  allowed: [app]\n");
    test_write("lib/A.kt", "val a = Thread { }");
    EXPECT_CONTAINS(rows_of(plan_of("--pools"), "refusal reason"),
                    "not_allowed It is outside instrumentation.allowed");
}

Test(pools, thread_with_a_name_among_its_arguments_is_no_row)
{
    EXPECT_TEXT(rows_in("A.kt", "const val TAG = \"a\"\n"
                                "val a = Thread(task, \"a\")\n"
                                "val b = object : Thread(\"sync-$n\") { }\n"
                                "val c = Thread(task, label)\n"
                                "val d = Thread(group, task, label)\n"
                                "val e = Thread(TAG)\n"
                                "val f = HandlerThread(label)\n"),
                "");
}

Test(pools, string_inside_the_runnable_is_no_name)
{
    EXPECT_TEXT(rows_in("A.java", "class A { void f() {\n"
                                  "new Thread(() -> log(\"a\", \"b\")).start();\n"
                                  "new Thread(new Job(\"a\")).start();\n"
                                  "new Thread(new Pair<A, B>() { }).start();\n"
                                  "} }"),
                "2 Thread-N\n3 Thread-N\n4 Thread-N\n");
}

Test(pools, group_and_runnable_are_no_name)
{
    EXPECT_TEXT(rows_in("A.java", "class A { void f(ThreadGroup workers) {\n"
                                  "new Thread(workers, task);\n"
                                  "new Thread(null, () -> { });\n"
                                  "new Thread(getThreadGroup(), this::work);\n"
                                  "new Thread(workers, threadName);\n"
                                  "} }"),
                "2 Thread-N\n3 Thread-N\n4 Thread-N\n");
}

Test(pools, thread_that_is_named_right_after_is_no_row)
{
    EXPECT_TEXT(rows_in("A.kt", "fun f() {\n"
                                "Thread { }.apply { name = \"a\" }.start()\n"
                                "Thread(task).also { it.name = \"b\" }\n"
                                "val c: Thread = Thread(task)\n"
                                "c.isDaemon = true; c.setName(\"c\")\n"
                                "object : Thread() { init { name = \"d\" } }\n"
                                "Thread { Thread.currentThread().name = \"e\" }\n"
                                "}"),
                "");
}

Test(pools, naming_something_else_does_not_count)
{
    EXPECT_TEXT(rows_in("A.kt", "fun f() {\n"
                                "Thread { }.apply { val name = 1; user.name = \"a\" }\n"
                                "var t = Thread { user.setName(\"b\") }\n"
                                "t = Thread(task)\n"
                                "t.name = \"c\"\n"
                                "}"),
                "2 Thread-N\n3 Thread-N\n");
}

Test(pools, pool_with_a_factory_is_no_row)
{
    EXPECT_TEXT(
        rows_in(
            "A.kt",
            "val a = Executors.newFixedThreadPool(2, factory)\n"
            "val b = "
            "Executors.newCachedThreadPool(ThreadFactoryBuilder().setNameFormat(\"b\").build())\n"
            "val c = ThreadPoolExecutor(1, 1, 0, unit, queue, factory)\n"
            "val d = Executors.newSingleThreadExecutor { Thread(it, \"d\") }\n"
            "val e = ScheduledThreadPoolExecutor(1, object : ThreadFactory {\n"
            "    override fun newThread(r: Runnable): Thread { return named(r) } })\n"),
        "");
}

Test(pools, unnamed_thread_of_a_factory_in_place_is_the_row)
{
    EXPECT_TEXT(
        rows_in("A.kt", "val a = Executors.newFixedThreadPool(2) { task ->\n Thread(task)\n}\n"),
        "2 Thread-N\n");
    EXPECT_TEXT(
        rows_in("B.java", "class B { Object b = Executors.newCachedThreadPool(Thread::new); }"),
        "2 Thread-N\n1 Thread-N\n");
}

Test(pools, default_factory_or_a_handler_in_its_place_names_nothing)
{
    EXPECT_TEXT(
        rows_in(
            "A.kt",
            "val a = Executors.newFixedThreadPool(2, Executors.defaultThreadFactory())\n"
            "val b = "
            "Executors.newCachedThreadPool(ThreadFactoryBuilder().setDaemon(true).build())\n"
            "val c = ThreadPoolExecutor(1, 1, 0, unit, queue, ThreadPoolExecutor.DiscardPolicy())\n"
            "val d = ScheduledThreadPoolExecutor(1) { task, pool -> }\n"),
        "1 pool-N-thread-M\n2 pool-N-thread-M\n3 pool-N-thread-M\n4 pool-N-thread-M\n");
}

Test(pools, imported_functions_count)
{
    EXPECT_TEXT(rows_in("A.kt", "import kotlin.concurrent.thread\n"
                                "import java.util.concurrent.Executors.newCachedThreadPool\n"
                                "val a = thread(isDaemon = true) { }\n"
                                "val b = thread(name = \"b\") { }\n"
                                "val c = newCachedThreadPool()\n"),
                "3 Thread-N\n5 pool-N-thread-M\n");
}

Test(pools, comments_strings_types_tests_and_namesakes_are_no_rows)
{
    test_write("app/src/test/T.kt", "val a = Thread { }");
    test_write("build-logic/src/main/T.kt", "val a = Thread { }");
    test_write("Chat.kt", "import chat.Thread\nval a = Thread(id)");
    EXPECT_TEXT(
        rows_in("A.kt",
                "// Thread(task)\nval a = \"Thread(task)\"\nfun b(): Thread { return c }\n"),
        "");
}

Test(pools, have_no_cap)
{
    test_shell("for n in 1 2 3 4 5 6 7 8 9; do echo \"val t$n = Thread { }\"; done > A.kt");
    cr_expect_eq(json_array_size(test_json_at(plan_of("--pools"), "proposals")), 9);
}

Test(pools, file_that_does_not_parse_is_named)
{
    test_write("A.kt", "val a = Thread {");
    EXPECT_CONTAINS(text_at(plan_of("--pools"), "notes.0"), "A.kt could not be searched");
}

Test(pools, java_subclass_is_a_row_unless_it_names_itself)
{
    EXPECT_TEXT(
        rows_in("A.java",
                "class A extends Thread { }\n"
                "class B extends java.lang.Thread implements C { B(Runnable r) { super(r); } }\n"
                "class D extends Thread { D() { super(\"d\"); } }\n"
                "class E extends Thread { public void run() { setName(label); } }\n"
                "class F<T extends Thread> extends other.Thread { }\n"
                "class G extends Thread { class H extends I { H() { super(\"h\"); } } }\n"),
        "1 Thread-N\n2 Thread-N\n6 Thread-N\n");
}
