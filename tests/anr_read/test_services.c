/* The shapes that Crashlytics, Sentry and Play really write. JSON here has ' for ". */
#include "anr/read.h"
#include "anr_read/summary.h"
#include "support/dump_text.h"

#define HASH "0123456789abcdef0123456789abcdef01234567"
#define SLEEP_FRAMES                                                            \
    "{'module':'shop.Cart','function':'pay','filename':'Cart.kt','lineno':12}," \
    "{'module':'java.lang.Thread','function':'sleep','native':true}"
#define SENTRY_WITH(value, thread, rest)                                      \
    "{'event_id':'1','release':'shop@4.2+87','exception':{'values':[{'type':" \
    "'ApplicationNotResponding','value':'" value                              \
    "'}]},'threads':{'values':[{'name':'main'," thread "}]}" rest "}"
#define STACK(frames) "'stacktrace':{'frames':[" frames "]}"
#define SENTRY(frames, rest) SENTRY_WITH("ANR", STACK(frames), rest)
#define CRASHLYTICS(type)                                                                          \
    "{'eventId':'e1','bundleOrPackage':'shop','eventTime':'2026-11-03T10:20:30Z','issue':{"        \
    "'errorType':'" type "'},'version':{'displayVersion':'4.2','buildVersion':'87'},'buildStamp':" \
    "'cmV2aXNpb246ICJBQkNERUYxMiIK','threads':[{'name':'main','sysThreadId':'5120','threadState':" \
    "'THREAD_STATE_NATIVE_WAITING','frames':[{'symbol':'read','library':'libc.so','offset':'4096'" \
    ","                                                                                            \
    "'address':'99994096'},{'symbol':'shop.Cart.pay','file':'Cart.kt','line':'12'}]}]}"

static slice json(const char *text)
{
    return test_replace(slice_of(text), "'", "\"");
}

static anr_dump read_one(slice text)
{
    anr_dump_list dumps = {0};
    thaw_error err;
    cr_assert(anr_read_bytes(&dumps, "in", text, test_arena(), &err), "%s", err.message);
    cr_assert_eq(dumps.count, 1);
    return dumps.items[0];
}

static frame top_frame(const char *text)
{
    return read_one(json(text)).threads.items[0].frames.items[0];
}

Test(services, crashlytics_api_and_cloud_logging_share_one_shape)
{
    const char *forms[] = {"{'events':[" CRASHLYTICS("ANR") "," CRASHLYTICS("FATAL") "]}",
                           "[{'insertId':'x','jsonPayload':" CRASHLYTICS("ANR") "}]"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        anr_dump dump = read_one(json(forms[i]));
        EXPECT_TEXT(slice_of(dump.source), "crashlytics_api");
        EXPECT_TEXT(dump.version, "4.2 (87)");
        EXPECT_TEXT(dump.commit, "abcdef12");
        EXPECT_TEXT(slice_of(timestamp_format(dump.time).text), "2026-11-03T10:20:30Z");
        cr_expect_eq(dump.threads.items[0].state, THREAD_NATIVE);
        cr_expect_eq(dump.threads.items[0].sys_tid, 5120);
    }
}

Test(services, a_crashlytics_offset_counts_from_the_library_and_not_the_symbol)
{
    frame f = top_frame(CRASHLYTICS("ANR"));
    cr_expect_eq(f.pc, 4096);
    cr_expect_eq(f.offset, NUMBER_UNKNOWN);
}

Test(services, a_list_of_issues_has_no_anr)
{
    EXPECT_CONTAINS(summary_of(json("{'groups':[{'issue':{'title':'a','errorType':'ANR'},"
                                    "'metrics':[{'eventsCount':'4'}]}]}")),
                    "a list of issues from Crashlytics");
}

Test(services, a_sentry_message_is_no_anr_though_it_has_a_stack)
{
    EXPECT_CONTAINS(summary_of(json("{'event_id':'1','level':'info','threads':{'values':[{'name':"
                                    "'main'," STACK(SLEEP_FRAMES) "}]}}")),
                    "holds no ANR");
}

Test(services, a_sentry_crash_with_block_in_its_name_is_no_anr)
{
    slice anr = json(SENTRY(SLEEP_FRAMES, ""));
    EXPECT_CONTAINS(
        summary_of(test_replace(anr, "ApplicationNotResponding", "IllegalBlockSizeException")),
        "holds no ANR");
}

Test(services, sentrys_exception_value_is_no_reason)
{
    cr_expect_not(slice_is_known(
        read_one(json(SENTRY_WITH("shop.Cart.pay", STACK(SLEEP_FRAMES), ""))).reason));
    cr_expect_not(slice_is_known(
        read_one(json(SENTRY_WITH("Background ANR", STACK(SLEEP_FRAMES), ""))).reason));
    EXPECT_TEXT(
        read_one(json(SENTRY_WITH("Application Not Responding", STACK(SLEEP_FRAMES), ""))).reason,
        "Application Not Responding");
}

Test(services, sentrys_null_package_is_no_package)
{
    EXPECT_TEXT(top_frame(SENTRY("{'module':'null.q4','function':'a'}", "")).class_name, "q4");
}

Test(services, a_raw_stack_shows_a_retracing_only_if_its_java_frames_differ)
{
    cr_expect(
        read_one(json(SENTRY_WITH("ANR",
                                  STACK(SLEEP_FRAMES) ",'raw_stacktrace':{'frames':"
                                                      "[{'module':'a','function':'b','lineno':1}]}",
                                  "")))
            .is_retraced);
    cr_expect_not(
        read_one(
            json(SENTRY_WITH(
                "ANR", STACK(SLEEP_FRAMES) ",'rawStacktrace':{'frames':[" SLEEP_FRAMES "]}", "")))
            .is_retraced);
}

Test(services, sentrys_images_give_build_ids_and_the_mappings_uuid)
{
    const char *event =
        SENTRY("{'package':'/a/base.apk!libx.so (offset 4000)','function':'f','lineno':24,"
               "'instruction_addr':'0x10','addr_mode':'rel:d1'}",
               ",'debug_meta':{'images':[{'type':'proguard','uuid':'AB-CD'},"
               "{'type':'elf','debug_id':'d1','code_id':'c0de'}]}");
    frame f = top_frame(event);
    EXPECT_TEXT(f.library, "/a/base.apk!libx.so");
    EXPECT_TEXT(f.build_id, "c0de");
    cr_expect(f.offset == 24 && f.line == NUMBER_UNKNOWN);
    EXPECT_TEXT(read_one(json(event)).proguard_uuid, "ab-cd");
}

Test(services, sentrys_web_api_names_the_commit)
{
    anr_dump dump = read_one(
        json("{'eventID':'1','release':{'version':'shop@4.2+87','lastCommit':{'id':'" HASH "'}},"
             "'entries':[{'type':'exception','data':{'values':[{'type':'ApplicationNotResponding'"
             "," STACK(SLEEP_FRAMES) "}]}}]}"));
    EXPECT_TEXT(dump.commit, HASH);
    EXPECT_TEXT(dump.version, "4.2 (87)");
}

Test(services, an_envelopes_thread_dump_fills_in_its_event)
{
    const char *dump =
        "Subject: No response to onStartJob\n" IDLE_MAIN THREAD("io", 9, "Native") IN_APP;
    slice envelope = arena_format(
        test_arena(), "%s%zu}\n%s",
        json("{'event_id':'1'}\n{'type':'event'}\n" SENTRY(
                 SLEEP_FRAMES, "") "\n"
                                   "{'type':'attachment','filename':'thread-dump.txt','length':")
            .ptr,
        strlen(dump), dump);
    anr_dump anr = read_one(envelope);
    EXPECT_TEXT(anr.reason, "No response to onStartJob");
    EXPECT_TEXT(anr.version, "4.2 (87)");
    cr_expect_eq(anr.threads.count, 2);
    cr_expect_eq(read_one(test_replace(envelope, "\n", "\r\n")).threads.count, 2);
}

Test(services, what_jansson_refuses_in_a_field_costs_no_event)
{
    const char *events[] = {
        SENTRY(SLEEP_FRAMES, ",'extra':[18446744073709551615,NaN]"),
        SENTRY(SLEEP_FRAMES, ",'extra':['\\ud83d','\\ud83d\\ude00',0.12345678901234567890123]"),
        SENTRY(SLEEP_FRAMES, ",'a\\u0000':'\xC3\t'")};
    for (size_t i = 0; i < COUNT_OF(events); i++)
        EXPECT_TEXT(verdicts_of(json(events[i])), "sleep pay:12");
}

Test(services, a_whole_number_may_be_written_as_a_float)
{
    EXPECT_TEXT(verdicts_of(test_replace(json(SENTRY(SLEEP_FRAMES, "")), ":12", ":12.0")),
                "sleep pay:12");
}

Test(services, a_play_report_has_no_count)
{
    anr_dump dump = read_one(json(
        "{'name':'apps/shop/1','osVersion':{'apiLevel':'37'},'vcsInformation':'repositories {\\n "
        "revision: \\'" HASH
        "\\'\\n}','reportText':'\\'main\\' tid=1 Native\\n  at a.B.c (B.kt:1)'}"));
    cr_expect(dump.is_uncounted);
    EXPECT_TEXT(dump.os_version, "17");
    EXPECT_TEXT(dump.commit, HASH);
}

Test(services, the_timeout_is_the_one_of_the_reports_android)
{
    const struct {
        const char *header, *milliseconds;
    } cases[] = {
        {"Timed out while trying to bind", "18000"},
        {"required notification not provided", "10000"},
        {"Broadcast of Intent { flg=0x10 }\nTimeout: 120000\nTimeoutStart: 5000", "120000"},
        {"Context.startForegroundService() did not then call\nBuild: a/b/c:8.0.0/d/1:user/k",
         "5000"},
        {"Context.startForegroundService() did not then call\nBuild: a/b/c:11/d/1:user/k", "10000"},
        {"Context.startForegroundService() did not then call\nBuild: a/b/c:13/d/1:user/k", "30000"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        slice text = arena_format(test_arena(), HEADER("%s") IDLE_MAIN, cases[i].header);
        EXPECT_JSON(test_json_line(THAW_WITH_INPUT(text, "anr", "-", "--format", "json").out, 0),
                    "timeout_ms", cases[i].milliseconds);
    }
}
