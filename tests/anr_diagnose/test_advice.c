/* Advice must fit the stack: it never asks for a change to code that is not the app's. */
#include "diagnosed.h"

/* clang-format off */
#define LATCH PARKED AT("java.util.concurrent.CountDownLatch.await(CountDownLatch.java:203)")

Test(advice, the_apps_own_latch_is_to_be_replaced)
{
    diagnosed d = diagnose(MAIN("Waiting") LATCH IN_APP MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "instead of awaiting the latch");
}

Test(advice, a_librarys_latch_makes_the_call_the_thing_to_move)
{
    diagnosed d = diagnose(MAIN("Waiting") LATCH
        AT("com.google.firebase.iid.FirebaseInstanceId.getToken(FirebaseInstanceId.java:1)")
        IN_APP MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "Ask once on a background thread");
}

Test(advice, a_library_at_work_by_itself_is_named)
{
    diagnosed d = diagnose(MAIN("Native")
        AT("java.io.File.exists(File.java:815)")
        AT("com.applovin.impl.sdk.Cache.check(SourceFile:3)") MAIN_LOOP);

    cr_expect_null(d.verdict->via);
    EXPECT_TEXT(name_of(d.verdict->call), "Cache.check");
    EXPECT_CONTAINS(d.verdict->advice, "inside AppLovin");
}

Test(advice, unknown_work_is_advised_by_its_callback)
{
    diagnosed received = diagnose(MAIN("Runnable") IN_APP
        AT("android.app.ActivityThread.handleReceiver(ActivityThread.java:1)") MAIN_LOOP);
    diagnosed drawn = diagnose(MAIN("Runnable") IN_APP
        AT("android.view.ViewGroup.drawChild(ViewGroup.java:1)") MAIN_LOOP);

    EXPECT_CONTAINS(received.verdict->advice, "goAsync()");
    EXPECT_CONTAINS(drawn.verdict->advice, "must stay on the main thread");
}

Test(advice, a_sample_in_a_view_call_is_not_to_be_moved)
{
    diagnosed d = diagnose(MAIN("Runnable")
        AT("android.view.ViewGroup.addView(ViewGroup.java:1)") IN_APP MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "ViewGroup.addView must stay on the main thread");
}

Test(advice, a_quick_call_yields_to_a_known_slow_step)
{
    diagnosed d = diagnose(MAIN("Runnable") AT("java.util.ArrayList.indexOf(ArrayList.java:1)")
        AT("android.view.LayoutInflater.inflate(LayoutInflater.java:1)") IN_APP MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "Inflate less at once");
}

Test(advice, the_maker_of_an_sdk_is_told_what_to_take_out_of_its_lock)
{
    diagnosed d = diagnose(MAIN("Blocked")
        AT("com.instabug.library.Session.read(Session.java:1)") WANTS("0x0a", 2) MAIN_LOOP
        THREAD("worker", 2, "Native")
        AT("java.net.SocketInputStream.socketRead0(Native method)")
        AT("com.instabug.library.Session.send(Session.java:5)") HOLDS("0x0a"));

    EXPECT_CONTAINS(d.verdict->advice, "the maker of Instabug should make the request outside");
}

Test(advice, a_stack_of_the_platform_alone_is_said_to_be_so)
{
    diagnosed d = diagnose(MAIN("Native")
        AT("android.os.BinderProxy.transactNative(Native method)")
        AT("android.os.IVibratorService$Stub$Proxy.vibrate(IVibratorService.java:1)") MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "Only Android's own code");
}

Test(advice, pending_preferences_are_the_apps_to_fix_without_a_frame_of_it)
{
    diagnosed d = diagnose(MAIN("Waiting") LATCH
        AT("android.app.QueuedWork.waitToFinish(QueuedWork.java:172)") MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "every pending apply()");
}

Test(advice, a_freeze_in_the_crash_handler_points_to_the_crash)
{
    diagnosed d = diagnose(MAIN("Waiting") LATCH IN_APP
        AT("java.lang.Thread.dispatchUncaughtException(Thread.java:2306)"));

    EXPECT_CONTAINS(d.verdict->advice, "Fix the crash");
}

Test(advice, contention_names_the_lock_and_what_to_take_out_of_it)
{
    diagnosed d = diagnose(MAIN("Blocked") IN_APP WANTS("0x0a", 2) MAIN_LOOP
        THREAD("worker", 2, "Native")
        AT("java.net.SocketInputStream.socketRead0(Native method)")
        AT("com.example.app.Api.fetch(Api.kt:1)")
        AT("com.example.app.Store.refresh(Store.kt:5)") HOLDS("0x0a"));

    EXPECT_CONTAINS(d.verdict->advice, "Shorten the lock in Store.refresh: make the request outside");
}

Test(advice, a_lock_of_the_platform_is_not_the_apps_to_shorten)
{
    diagnosed d = diagnose(MAIN("Blocked")
        AT("android.app.ResourcesManager.getResources(ResourcesManager.java:1)") WANTS("0x0a", 2)
        IN_APP MAIN_LOOP
        THREAD("worker", 2, "Runnable")
        AT("android.app.ResourcesManager.create(ResourcesManager.java:9)") HOLDS("0x0a"));

    EXPECT_CONTAINS(d.verdict->advice, "The lock belongs to Android");
}

Test(advice, an_object_that_the_app_and_a_library_both_lock_is_not_called_anyones)
{
    diagnosed d = diagnose(MAIN("Blocked")
        AT("com.example.app.Store.get(Store.kt:1)") WANTS("0x0a", 2) MAIN_LOOP
        THREAD("worker", 2, "Sleeping")
        AT("java.lang.Thread.sleep(Native method)")
        AT("okhttp3.Cache.evictAll(Cache.kt:9)") HOLDS("0x0a"));

    EXPECT_CONTAINS(d.verdict->advice, "Store.get locks an object that OkHttp locks too, in Cache.evictAll.");
    EXPECT_LACKS(d.verdict->advice, "cannot shorten");
}

Test(advice, a_deadlock_inside_a_library_is_the_librarys)
{
    diagnosed d = diagnose(
        MAIN("Blocked") AT("com.bumptech.glide.Request.clear(Request.java:1)") WANTS("0x0a", 2)
        THREAD("glide", 2, "Blocked") AT("com.bumptech.glide.Job.run(Job.java:1)") WANTS("0x0b", 1));

    EXPECT_CONTAINS(d.verdict->advice, "a bug in Glide");
}

Test(advice, an_idle_main_thread_is_advised_by_the_reason)
{
    diagnosed d = diagnose(HEADER("Broadcast of Intent { act=a.b.C }") IDLE_MAIN);

    EXPECT_CONTAINS(d.verdict->advice, "goAsync()");
}

Test(advice, a_cut_stack_is_advised_by_the_name_of_its_callback)
{
    diagnosed received = diagnose(MAIN("Native") AT("java.io.File.exists(File.java:1)")
        AT("com.example.app.BootReceiver.onReceive(BootReceiver.kt:1)"));
    diagnosed started = diagnose(MAIN("Runnable")
        AT("com.example.app.ShopApplication.onCreate(ShopApplication.kt:1)")
        AT("com.stub.StubApp.onCreate(StubApp.java:1)"));

    EXPECT_CONTAINS(received.verdict->advice, "goAsync()");
    EXPECT_CONTAINS(started.verdict->advice, "Trace a cold start");
}

Test(advice, slow_work_in_drawing_is_to_be_done_beforehand)
{
    diagnosed d = diagnose(MAIN("Native") AT("java.io.File.exists(File.java:1)")
        AT("com.example.app.Chart.onDraw(Chart.kt:1)") MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "drawing, which itself cannot move");
}

Test(advice, a_call_into_an_unknown_sdk_is_advised_by_its_name)
{
#define CALLS(method) diagnose(MAIN("Waiting") LATCH AT("io.acme.sdk.Acme." method "(Acme.java:1)") \
        AT("com.example.app.HomeActivity.refresh(HomeActivity.kt:1)") MAIN_LOOP).verdict->advice

    EXPECT_CONTAINS(CALLS("trackEvent"), "Acme.trackEvent records something");
    EXPECT_CONTAINS(CALLS("showSurvey"), "Acme.showSurvey belongs on the main thread");
    EXPECT_CONTAINS(CALLS("frobnicate"), "If its documentation lets Acme.frobnicate run");
}

Test(advice, the_name_of_the_caller_says_nothing_of_its_call)
{
    diagnosed d = diagnose(MAIN("Waiting") LATCH AT("android.acme.Thing.fetch(Thing.java:1)")
        AT("com.example.app.Home.showNotes(Home.kt:1)") MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "If its documentation lets Thing.fetch run");
}

Test(advice, a_quick_call_inside_an_sdk_is_no_ground_to_blame_it)
{
    diagnosed d = diagnose(MAIN("Runnable") AT("java.util.HashMap.get(HashMap.java:1)")
        AT("com.instabug.library.Session.read(Session.java:1)") MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "suspect it only if many reports show it");
    EXPECT_LACKS(d.verdict->advice, "fix belongs");
}

Test(advice, a_running_sample_in_a_call_that_can_wait_is_doubted)
{
#define IN_CAMERA(state, top) diagnose(MAIN(state) AT("android.hardware.Camera." top) IN_APP \
        MAIN_LOOP).verdict->advice

    EXPECT_CONTAINS(IN_CAMERA("Runnable", "getParameters(Camera.java:1)"), "running here, not waiting");
    EXPECT_LACKS(IN_CAMERA("Native", "native_release(Native method)"), "not waiting");
}

Test(advice, deep_recursion_is_pointed_out)
{
#define WALK AT("com.example.app.Tree.walk(Tree.kt:1)")

    EXPECT_CONTAINS(diagnose(MAIN("Runnable") WALK WALK WALK WALK WALK WALK MAIN_LOOP).verdict->advice,
                    "Tree.walk is on the stack 6 times");
    EXPECT_LACKS(diagnose(MAIN("Runnable") WALK WALK MAIN_LOOP).verdict->advice, "times");
}

Test(advice, code_that_is_only_presumed_the_apps_may_be_a_library)
{
#define ASLEEP MAIN("Sleeping") AT("java.lang.Thread.sleep(Native method)") \
        AT("io.acme.tasks.Runner.block(Runner.java:1)") AT("io.acme.tasks.Runner.run(Runner.java:1)")
    diagnosed cut = diagnose(ASLEEP);
    diagnosed known = diagnose(ASLEEP AT("io.acme.shop.HomeActivity.onResume(HomeActivity.kt:1)"));

    EXPECT_CONTAINS(cut.verdict->advice, "io.acme may be a library");
    EXPECT_CONTAINS(notes_text(&cut), "only presumed");
    cr_expect_eq(cut.verdict->severity, SEVERITY_MEDIUM);
    EXPECT_LACKS(known.verdict->advice, "may be a library");
    cr_expect_eq(known.verdict->severity, SEVERITY_HIGH);
}

Test(advice, a_whole_stack_does_not_make_presumed_code_the_apps)
{
    diagnosed whole = diagnose(ASLEEP MAIN_LOOP);
    diagnosed named = diagnose("Cmd line: io.acme.shop\n" ASLEEP MAIN_LOOP);

    EXPECT_CONTAINS(whole.verdict->advice, "io.acme may be a library");
    EXPECT_CONTAINS(notes_text(&whole), "only presumed");
    cr_expect_eq(whole.verdict->severity, SEVERITY_MEDIUM);
    EXPECT_LACKS(named.verdict->advice, "may be a library");
    cr_expect_eq(named.verdict->severity, SEVERITY_HIGH);
}

Test(advice, a_lock_that_is_only_presumed_the_apps_may_be_a_librarys)
{
    diagnosed d = diagnose(MAIN("Blocked") AT("io.acme.Store.get(Store.java:1)")
        "  - waiting to lock <0x1> (a io.acme.Store) held by thread 9\n" MAIN_LOOP
        "\"flush\" prio=5 tid=9 Sleeping\n" AT("java.lang.Thread.sleep(Native method)")
        AT("io.acme.Store.flush(Store.java:2)") "  - locked <0x1> (a io.acme.Store)\n");

    EXPECT_CONTAINS(d.verdict->advice, "Shorten the lock");
    EXPECT_CONTAINS(d.verdict->advice, "io.acme may be a library");
}

Test(advice, a_realm_is_not_sent_to_another_thread_to_close)
{
    diagnosed d = diagnose(MAIN("Blocked") AT("io.realm.RealmCache.release(RealmCache.java:1)")
        AT("io.realm.BaseRealm.close(BaseRealm.java:1)") IN_APP MAIN_LOOP);

    EXPECT_CONTAINS(d.verdict->advice, "on the thread that opened it");
    EXPECT_LACKS(d.verdict->advice, "background");
}

Test(advice, the_cpp_library_in_the_apps_file_is_not_the_site)
{
    diagnosed d = diagnose(MAIN("Native")
        "  native: #00 pc 000c0ad8  /system/lib64/libc.so (pthread_cond_wait+72)\n"
        "  native: #01 pc 000df3b8  /data/app/a/libgame.so (std::__ndk1::condition_variable::wait+24)\n"
        "  native: #02 pc 00183cf8  /data/app/a/libgame.so (mixer_stop+136)\n");

    EXPECT_CONTAINS(d.verdict->title, "in mixer_stop");
    EXPECT_CONTAINS(d.verdict->advice, "Shutting down");
}

Test(advice, a_native_method_with_no_line_is_native_code)
{
    diagnosed d = diagnose(AT("com.example.app.Player.nativeStop(Player.java)") IN_APP MAIN_LOOP);

    EXPECT_CAUSE(d.verdict->cause, "native_code");
}
/* clang-format on */
