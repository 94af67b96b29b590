/* What the reason and the device's load say. */
#include "diagnosed.h"

static const struct {
    const char *reason;
    const char *type;
    const char *component;
    int64_t timeout_ms;
} reasons[] = {
    {"Input dispatching timed out (5c1e0f2 a.b/a.b.ui.Home (server) is not responding. Waited "
     "8003ms for MotionEvent)",
     "input", ".ui.Home", 8003},
    {"Input dispatching timed out (Application does not have a focused window)", "input", "", 5000},
    {"Broadcast of Intent { act=a.b.TICK flg=0x10000010 typ=a.b/c.d cmp=a.b/.Ticks }", "broadcast",
     ".Ticks", 10000},
    {"Broadcast of Intent { act=android.intent.action.BOOT_COMPLETED flg=0x10 }", "broadcast",
     "android.intent.action.BOOT_COMPLETED", 60000},
    {"executing service a.b/c.d.Sync, waited 20002ms", "service", "c.d.Sync", 20002},
    {"Context.startForegroundService() did not then call Service.startForeground(): "
     "ServiceRecord{1f u0 a.b/.Player}",
     "foreground_service", ".Player", 30000},
    {"ContentProvider not responding", "content_provider", "", NUMBER_UNKNOWN},
    {"No response to onStartJob", "job", "", 8000},
    {"Process ProcessRecord{9a 7:a.b/u0a211} failed to complete startup", "startup", "", 15000},
    {"A foreground service of FOREGROUND_SERVICE_TYPE_SHORT_SERVICE did not stop within a timeout: "
     "ComponentInfo{a.b/a.b.Upload}",
     "short_service", ".Upload", 180000},
    {"Something that a vendor made up", "other", "", NUMBER_UNKNOWN},
};

Test(reason, gives_the_type_the_component_and_the_timeout)
{
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        slice text = arena_format(test_arena(), HEADER("%s") IDLE_MAIN, reasons[i].reason);
        anr_diagnosis d = diagnose(text.ptr).diagnosis;

        EXPECT_TEXT(slice_of(d.anr_type), reasons[i].type);
        cr_expect(slice_is(d.component, reasons[i].component), "%s", reasons[i].reason);
        cr_expect_eq(d.timeout_ms, reasons[i].timeout_ms, "%s", reasons[i].reason);
    }
}

Test(reason, without_one_nothing_is_guessed)
{
    anr_diagnosis d = diagnose(IDLE_MAIN).diagnosis;

    cr_expect_null(d.anr_type);
    cr_expect_eq(d.timeout_ms, NUMBER_UNKNOWN);
    cr_expect_not(d.during_startup);
}

Test(reason, binding_the_application_is_start_up_whatever_it_names)
{
    diagnosed d = diagnose(HEADER("executing service a.b/.Sync") MAIN("Runnable") IN_APP AT(
        "android.app.ActivityThread.handleBindApplication(ActivityThread.java:1)") MAIN_LOOP);

    cr_expect(d.diagnosis.during_startup);
}

static diagnosed idle_under_load(const char *rows)
{
    return diagnose(arena_format(test_arena(),
                                 HEADER("Input dispatching timed out") "CPU usage from 6000ms to "
                                                                       "0ms ago:\n%s" IDLE_MAIN,
                                 rows)
                        .ptr);
}

Test(load, a_starved_app_is_told_beside_the_verdict)
{
    diagnosed d = idle_under_load("  350% 99/com.other.game: 300% user + 50% kernel\n"
                                  "  2% 7/com.example.app: 1% user + 1% kernel\n"
                                  "99% TOTAL: 80% user + 19% kernel\n");

    EXPECT_CAUSE(d.verdict->cause, "main_idle");
    EXPECT_CONTAINS(d.diagnosis.load_summary, "the app got little of it");
    EXPECT_CONTAINS(d.verdict->advice, "device's state");
}

#define SATURATED "99% TOTAL: 80% user + 19% kernel\n"
#define APP_ROW "CPU usage from 6000ms to 0ms ago:\n  350% 7/com.shop: 300% user + 50% kernel\n"

Test(load, an_app_that_cannot_be_found_in_the_table_is_not_called_starved)
{
    EXPECT_CONTAINS(idle_under_load(SATURATED).diagnosis.load_summary, "does not show the app's");
    EXPECT_CONTAINS(diagnose(APP_ROW SATURATED IDLE_MAIN).diagnosis.load_summary,
                    "does not show the app's");
    EXPECT_TEXT(diagnose("Reason: executing service com.shop/.Sync\n" APP_ROW SATURATED IDLE_MAIN)
                    .diagnosis.load_summary,
                "The app itself kept a core busy.");
    EXPECT_CONTAINS(
        idle_under_load("  350% 98/com.other.game: 350% user\n  3% 99/logd: 3% user\n" SATURATED)
            .diagnosis.load_summary,
        "the app got little of it");
}

Test(load, a_busy_kswapd_means_a_lack_of_memory)
{
    diagnosed d = idle_under_load("  52% 131/kswapd0: 0% user + 52% kernel\n"
                                  "60% TOTAL: 20% user + 40% kernel\n");

    EXPECT_CONTAINS(d.diagnosis.load_summary, "short of memory");
}

Test(load, a_calm_device_is_said_to_be_calm_and_an_unknown_one_is_not)
{
    EXPECT_TEXT(idle_under_load("22% TOTAL: 12% user + 10% kernel\n").diagnosis.load_summary,
                "The device was not overloaded.");
    cr_expect_not(slice_is_known(diagnose(IDLE_MAIN).diagnosis.load_summary));
}
