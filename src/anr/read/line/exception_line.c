/* exception_line.c: watchdogs report a freeze by throwing, so an exception may be a report. A crash
 * must not pass for one, since its stack says nothing about where time went. */
#include "anr/read/line/exception_line.h"

#include "anr/read/scan.h"

enum { MAX_JUDGED_MESSAGE = 400 };

static const char *const anr_words[] = {"anr", "not responding", "notresponding", "not_responding",
                                        "unresponsive"};
/* These also appear in the messages of crashes, as in "cannot block the main thread". */
static const char *const freeze_words[] = {"watchdog", "stall",      "freez", "frozen",
                                           "hang",     "hung",       "stuck", "deadlock",
                                           "jank",     "blocked for"};
/* Users, requests and ciphers have to do with "block" too, so that needs one of these beside it. */
static const char *const thread_words[] = {"main", "thread", "looper", "ui"};

static const char *const platform_packages[] = {"java.",   "javax.",   "android.",  "androidx.",
                                                "kotlin.", "kotlinx.", "org.json.", "libcore."};
/* What people throw just to get a stack. */
static const char *const plain_classes[] = {"java.lang.Throwable", "java.lang.Exception",
                                            "java.lang.Error", "java.lang.RuntimeException"};

static bool has_any_word(slice class_name, slice message, const char *const *words, size_t count)
{
    slice simple_name = slice_after_last(class_name, '.');
    for (size_t i = 0; i < count; i++)
        if (scan_has_word_start(slice_head(simple_name, MAX_JUDGED_MESSAGE), words[i]) ||
            scan_has_word_start(slice_head(message, MAX_JUDGED_MESSAGE), words[i]))
            return true;
    return false;
}

/* Android wraps a crash as "Unable to start activity ComponentInfo{a.b/a.b.FrozenFood}: ...". The
 * names in that, and the wrapped message after them, tell of no freeze. */
static slice before_names(slice message)
{
    for (size_t i = 1; i < size_min(message.len, MAX_JUDGED_MESSAGE); i++) {
        if (message.ptr[i - 1] == '.' && ascii_is_letter(message.ptr[i])) {
            slice words = SLICE_UNKNOWN;
            slice_cut_last(slice_head(message, i), ' ', &words, NULL);
            return words;
        }
    }
    return message;
}

exception_kind exception_kind_of(slice class_name, slice message, bool is_fatal)
{
    if (has_any_word(class_name, message, anr_words, COUNT_OF(anr_words)))
        return EXCEPTION_FREEZE;
    bool is_plain = slice_is_one_of(class_name, plain_classes, COUNT_OF(plain_classes));
    if (slice_starts_with(class_name, "android.os.") && slice_ends_with(class_name, "Violation"))
        return !is_fatal && (slice_contains(class_name, "Disk") ||
                             slice_contains(class_name, "Network") ||
                             slice_contains(class_name, "Custom"))
                   ? EXCEPTION_UNCLEAR
                   : EXCEPTION_CRASH;
    if (!is_plain &&
        scan_starts_with_any(class_name, platform_packages, COUNT_OF(platform_packages)))
        return EXCEPTION_CRASH;
    message = before_names(message);
    if (has_any_word(class_name, message, freeze_words, COUNT_OF(freeze_words)) ||
        (has_any_word(class_name, message, (const char *[]){"block"}, 1) &&
         has_any_word(class_name, message, thread_words, COUNT_OF(thread_words))))
        return EXCEPTION_FREEZE;
    return is_fatal && is_plain ? EXCEPTION_CRASH : EXCEPTION_UNCLEAR;
}

static bool take_lead(slice *text, exception_line *out)
{
    out->is_cause = slice_take_prefix(text, "Caused by") || slice_take_prefix(text, "Suppressed");
    /* "StrictMode policy violation; ~duration=1200 ms: android.os.strictmode.DiskReadViolation" */
    if (slice_starts_with(*text, "StrictMode policy violation") &&
        slice_cut(*text, ": ", NULL, text))
        return true;
    out->is_fatal =
        slice_take_prefix(text, "Fatal Exception") ||
        (slice_take_prefix(text, "Exception in thread \"") && slice_cut(*text, "\"", NULL, text));
    if (!out->is_cause && !out->is_fatal && !slice_take_prefix(text, "Non-fatal Exception") &&
        !slice_take_prefix(text, "Exception "))
        return false;
    slice_take_prefix(text, ":");
    *text = slice_trim_start(*text);
    return true;
}

static bool is_named_as_exception(slice class_name)
{
    return slice_is(class_name, "ANR") || slice_ends_with(class_name, "Exception") ||
           slice_ends_with(class_name, "Error") || slice_ends_with(class_name, "Throwable") ||
           slice_ends_with(class_name, "NotResponding") || slice_ends_with(class_name, "_Thread");
}

static void read_watchdog_thread(exception_line *out)
{
    slice name, state;
    if (slice_cut(out->message, "(state = ", &name, &state)) {
        out->thread_name = slice_trim_end(name);
        out->thread_state = slice_before(state, ')');
    } else if (slice_ends_with(out->class_name, "$_Thread") && out->message.len > 0) {
        out->thread_name = out->message;
    }
}

bool exception_line_parse(exception_line *out, slice text)
{
    *out = (exception_line){0};
    bool has_lead = take_lead(&text, out);
    out->class_name = slice_before(text, ':');
    out->message = slice_trim(slice_skip(text, out->class_name.len + 1));
    bool is_dotted = scan_is_dotted_name(out->class_name);
    bool is_named = is_named_as_exception(out->class_name);
    if (scan_has_char(out->class_name, ' ') || out->class_name.len == 0 ||
        !(is_dotted || is_named || has_lead))
        return false;
    read_watchdog_thread(out);
    out->is_certain = is_dotted && (has_lead || is_named);
    return has_lead || out->message.len > 0 || (is_named && is_dotted);
}
