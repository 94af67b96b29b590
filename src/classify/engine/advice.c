#include "classify/advice.h"

#include "classify/engine/engine.h"
#include "classify/naming.h"
#include "text/pattern.h"

/* Overloads and wrappers put a method on a stack a few times too. */
enum { DEEP_RECURSION = 6 };

typedef struct {
    const char *advice;     /* When the main thread does it, and no rule has any. */
    const char *holder_fix; /* When a lock's holder does it; follows "Shorten the lock: ". */
} cause_facts;

static const cause_facts causes[] = {
    [CAUSE_UNKNOWN] = {"Get the main thread's stack: from ApplicationExitInfo, from adb shell "
                       "dumpsys dropbox --print data_app_anr, or from adb bugreport.",
                       "do the slow work before taking it or after releasing it"},
    [CAUSE_DEADLOCK] = {"Take these locks in the same order everywhere, or release the first "
                        "before calling out to a listener or another object."},
    [CAUSE_LOCK_CONTENTION] = {"Find the other code that takes this lock, and move its slow work "
                               "outside; or stop taking the lock on the main thread.",
                               "do not wait for a second lock while holding it"},
    [CAUSE_THREAD_WAIT] = {"Have the other thread deliver its result through a callback or a "
                           "suspend function, instead of waiting for it here.",
                           "release it before waiting. If that wait needs the main thread, this is "
                           "a deadlock"},
    [CAUSE_SLEEP] = {"Replace the sleep with Handler.postDelayed, or with delay() in a coroutine. "
                     "If it polls for a result, use a callback.",
                     "release it before sleeping, or use wait(), which releases it"},
    [CAUSE_DISK_IO] = {"Move the file access to a background thread, such as Dispatchers.IO, and "
                       "hand the main thread the result.",
                       "keep only the change to shared data inside, and do the file I/O outside"},
    [CAUSE_DATABASE] =
        {"Use the database on a background thread; with Room, make the DAO method "
         "suspend or return a Flow. If a query is slow there too, check its indexes.",
         "run the statement outside it, since the database has its own locking"},
    [CAUSE_SHARED_PREFERENCES] = {"Keep preference files small and use them off the main thread, "
                                  "or move to DataStore.",
                                  "read and commit the preferences outside it"},
    [CAUSE_NETWORK] = {"Make the request on a background thread or through the client's "
                       "asynchronous call, and remove any StrictMode policy that permits it here.",
                       "make the request outside it, and take it only to store the answer"},
    [CAUSE_BINDER] = {"The call waits for another process, however busy that is. Make it on a "
                      "background thread, and keep the answer if it is needed again.",
                      "make the binder call outside it, and take it only to store the answer"},
    [CAUSE_GC] = {"The heap is full or churning; the code on this stack only happened to need "
                  "memory. Take a heap dump, and look for a leak or a burst of allocations.",
                  "allocate outside it, and look in a heap dump for what fills the heap"},
    [CAUSE_CLASS_LOADING] = {"One class loads quickly, so look for many at once: set features up "
                             "when they are first used, and ship a Baseline Profile.",
                             "load the code before taking it"},
    [CAUSE_RENDERING] = {"Look for very large bitmaps, layers, paths or blurs on this screen. If "
                         "the reports cluster on a few devices, suspect their GPU driver.",
                         "draw from a copy of the data, outside it"},
    [CAUSE_NATIVE_CODE] =
        {"The stack does not show what the native code is doing. If this call need not be on the "
         "main thread, make it on another; else split its work up.",
         "make the native call outside it"},
    [CAUSE_BUSY] =
        {"One sample cannot tell whether this code is slow, loops for ever, or only ran last. If "
         "it can run long, move what touches no views to a background thread; a trace settles it.",
         "compute the result outside it, and take it only to swap the result in"},
    [CAUSE_MAIN_IDLE] = {"The slow work had probably ended before the dump was taken, or the "
                         "process got no CPU time. Record a trace of the freeze, and look at "
                         "other reports with the same reason."},
};

const char *advice_for_cause(anr_cause cause)
{
    return causes[cause].advice;
}

const char *advice_for_holder(anr_cause cause)
{
    return causes[cause].holder_fix;
}

static const char *name_of(const adviser *to, const frame *f)
{
    return f ? naming_frame(f, to->memory) : "its caller";
}

static const char *placeholder(const adviser *to, slice name)
{
    const stack_activity *it = to->activity;

    if (slice_is(name, "library"))
        return it->library ? it->library
               : it->call  ? naming_owner(it->call, to->memory)
                           : "the library";
    if (slice_is(name, "caller"))
        return name_of(to, it->library_frame ? it->caller : it->via);
    if (!slice_is(name, "call"))
        return NULL;
    const frame *call = it->library_call ? it->library_call : it->call ? it->call : it->site;
    return call ? name_of(to, call) : "the call";
}

static void start_sentence(adviser *to)
{
    if (to->text.len > 0)
        buffer_add_char(&to->text, ' ');
}

static void add_prose(adviser *to, const char *prose)
{
    slice rest = slice_of(prose);

    for (slice before; slice_cut(rest, "{", &before, &rest);) {
        slice name = slice_before(rest, '}');
        const char *value = name.len < rest.len ? placeholder(to, name) : NULL;
        buffer_add(&to->text, before);
        buffer_add_string(&to->text, value ? value : "{");
        rest = value ? slice_skip(rest, name.len + 1) : rest;
    }
    buffer_add(&to->text, rest);
}

void advice_say(adviser *to, const char *sentences)
{
    if (!sentences)
        return;
    start_sentence(to);
    add_prose(to, sentences);
}

void advice_format(adviser *to, const char *format, ...)
{
    va_list args;

    start_sentence(to);
    va_start(args, format);
    buffer_vformat(&to->text, format, args);
    va_end(args);
}

void advice_credit(adviser *to, const rule *r)
{
    to->rule = r->id ? r : NULL;
    to->link = r->link;
}

const rule *advice_rule_of(const stack_activity *it)
{
    if (it->explanation)
        return it->explanation;
    if (it->setting->advice)
        return it->setting;
    bool names_locked_subsystem = it->work->mechanism == MECHANISM_MONITOR && it->detail->id;
    return it->detail->advice || names_locked_subsystem ? it->detail : it->work;
}

static const char *advice_of(const adviser *to, const rule *r)
{
    return r->advice ? r->advice
                     : causes[r->cause != CAUSE_UNKNOWN ? r->cause : to->activity->cause].advice;
}

static const rule *library_rule(const stack_activity *it)
{
    return it->library_frame ? it->library_frame->code : NULL;
}

void advice_from_library(adviser *to, const char *otherwise)
{
    const rule *library = library_rule(to->activity);
    bool has_advice = library && library->advice;
    bool keeps_credit = to->rule && to->rule->role == ROLE_NONE;

    advice_say(to, has_advice ? library->advice : otherwise);
    if (has_advice && !keeps_credit)
        advice_credit(to, library);
    else if (library && !to->link)
        to->link = library->link;
}

/* The name of the app's own method says nothing of what it called. */
static const rule *purpose_of_call(const stack_activity *it)
{
    return it->purpose && it->is_purpose_of_call ? it->purpose : &no_rule;
}

static bool must_stay_on_main(const stack_activity *it)
{
    const frame *call = it->call;

    return (it->explanation && it->explanation->main_only) || it->main_only_call ||
           purpose_of_call(it)->main_only || (call && call->code && call->code->main_only);
}

/* Work cannot leave every callback in the same way, and from some it cannot leave at all. */
static void say_how_to_hand_over(adviser *to)
{
    const stack_activity *it = to->activity;
    const rule *occasion = it->startup ? it->startup : it->occasion;

    advice_say(to, occasion ? occasion->hand_over : NULL);
}

void advice_on_moving_call(adviser *to)
{
    const stack_activity *it = to->activity;
    const char *call = name_of(to, it->call);

    if (must_stay_on_main(it))
        advice_format(to,
                      "%s belongs on the main thread, so the app can only choose when and how "
                      "often to call it.",
                      call);
    else if (purpose_of_call(it)->sdk_advice)
        advice_say(to, purpose_of_call(it)->sdk_advice);
    else
        advice_format(to,
                      "If its documentation lets %s run on another thread, call it there; if not, "
                      "call it later, or use an asynchronous form.",
                      call);
}

void advice_on_cut_stack(adviser *to)
{
    advice_format(to, "The stack %s, so it does not show what part the app had.",
                  to->activity->incomplete);
}

void advice_on_presumed_owner(adviser *to)
{
    const stack_activity *it = to->activity;

    if (it->may_be_foreign && !it->library)
        advice_format(to, "%s may be a library: if so, update it or pass this on to its maker.",
                      it->site->kind == FRAME_JAVA ? naming_owner(it->site, to->memory)
                                                   : "This native code");
}

/* The app's code did not call the library, as far as the stack shows. */
static void say_who_called_library(adviser *to)
{
    const stack_activity *it = to->activity;
    const frame *caller = it->caller;

    if (it->is_callback)
        advice_format(to, "The app does not call it here: %s reaches it by a callback, through %s.",
                      name_of(to, it->via), name_of(to, it->callback_through));
    else if (classify_may_be_own(caller))
        advice_say(to, "Minified code called it, which may be the app's.");
    else if (it->incomplete)
        advice_on_cut_stack(to);
    else if (caller && naming_library(caller) && caller->code->blame == BLAME_ITSELF)
        advice_format(to, "%s called it, and the app did not.", naming_site(caller, to->memory));
    else if (it->library_call && it->library_call != it->site)
        advice_say(to, "No frame of the app leads to it: it runs from {call}.");
    else
        advice_say(to, "No frame of the app leads to it.");
}

static bool is_bare_sample(const rule *r)
{
    return r->mechanism == MECHANISM_CODE || r->mechanism == MECHANISM_PLATFORM_JNI;
}

static void say_may_be_blocked(adviser *to)
{
    if (to->activity->may_be_blocked)
        advice_say(to, "The report gives no thread state: if the top line enters synchronized "
                       "code, it waits for a lock, so look for another thread in that class.");
}

static void say_recursion(adviser *to)
{
    if (to->activity->recursion >= DEEP_RECURSION)
        advice_format(to,
                      "%s is on the stack %zu times: look for a cycle or very deep nesting in what "
                      "it walks.",
                      name_of(to, to->activity->site), to->activity->recursion);
}

/* What the app can do about an SDK's work that it did not ask for. */
static void say_what_led_to_library(adviser *to)
{
    const stack_activity *it = to->activity;
    const rule *occasion = it->startup ? it->startup : it->occasion;
    bool has_own_caller = classify_may_be_own(it->caller);

    if (it->startup || it->is_callback || has_own_caller || !occasion || !occasion->sdk_advice)
        say_who_called_library(to);
    if (occasion && (it->startup || !has_own_caller))
        advice_say(to, occasion->sdk_advice);
}

static void advise_on_library(adviser *to, const rule *r)
{
    const stack_activity *it = to->activity;
    bool is_called = classify_is_called_by_app(it) && it->call;

    if (r->sdk_advice)
        advice_say(to, r->sdk_advice);
    else if (r->mechanism == MECHANISM_JNI)
        advice_say(to, "The native code of {library} was working, or waiting for its own threads.");
    else if (is_bare_sample(r))
        advice_say(to,
                   "One sample fell in {library}, in code that is not known to be slow: suspect "
                   "it only if many reports show it.");
    else if (it->cause == CAUSE_LOCK_CONTENTION)
        advice_say(to, "The lock is inside {library}.");
    else if (is_called && it->cause == CAUSE_THREAD_WAIT && r->role == ROLE_WAIT)
        advice_say(to,
                   "{call} does not return until another thread has done its part for {library}.");
    else
        advice_say(to, "This happens inside {library}.");
    if (is_bare_sample(r)) {
        say_recursion(to);
        say_may_be_blocked(to);
    }

    if (is_called && is_bare_sample(r))
        advice_say(to, "See whether {caller} calls {call} in a loop, or with much data.");
    if (is_called && !(is_bare_sample(r) && it->occasion && it->occasion->main_only))
        advice_on_moving_call(to);
    if (r->sdk_advice)
        return;
    if (is_called && !is_bare_sample(r) && it->occasion && it->occasion->main_only) {
        if (must_stay_on_main(it))
            advice_say(to, it->occasion->sdk_advice);
        else
            say_how_to_hand_over(to);
    }
    if (!is_called)
        say_what_led_to_library(to);
    if (!is_called && it->cause == CAUSE_BUSY && it->occasion)
        advice_say(to, it->occasion->why);
    /* The cure is known, though it is not the app's to apply. */
    bool has_cure = r->role != ROLE_RUNNING && r->cause != CAUSE_NATIVE_CODE &&
                    r->cause != CAUSE_LOCK_CONTENTION && !(is_called && r->role == ROLE_WAIT);
    if (has_cure) {
        advice_say(to, it->cause == CAUSE_BUSY ? "If many reports show it, the" : "The");
        advice_say(to,
                   "fix belongs in {library}. Unless a later release has it, tell its maker: \"");
        add_prose(to, advice_of(to, r));
        add_prose(to, "\"");
    }
    if (is_called && has_cure && !must_stay_on_main(it))
        return;
    advice_from_library(to, is_called || has_cure
                                ? NULL
                                : "See whether a later release fixes it; if none does, send its "
                                  "maker the stacks of all threads.");
}

static bool is_of_the_language(const frame *f)
{
    return pattern_matches_any("java.lang.* java.util.* kotlin.*", f->class_name);
}

/* The app's code runs, or Android's for it, and no rule knows the work. What is left to go by is
 * the call that it made and the callback that it is in. */
static void advise_on_own_sample(adviser *to, const rule *r)
{
    const stack_activity *it = to->activity;
    const rule *hint = it->occasion && it->occasion->advice ? it->occasion
                       : it->purpose && it->purpose->advice ? it->purpose
                                                            : NULL;

    if (it->main_only_call) {
        advice_say(to, "{call} must stay on the main thread, and one such call is usually quick. "
                       "See whether {caller} makes it in a loop, or for very many views.");
    } else if (hint) {
        advice_say(to, "One sample cannot tell whether this code is slow or only ran last.");
        advice_say(to, hint->advice);
        advice_credit(to, hint);
    } else {
        advice_say(to, advice_of(to, r));
    }
    if (it->call && !it->main_only_call && it->is_running && is_of_the_language(it->call))
        advice_say(to,
                   "{call} is quick by itself, so look for a loop around it, or for large data.");
    say_recursion(to);
    say_may_be_blocked(to);
}

/* The app's code waits, or calls something that is known to be slow. */
static void advise_on_own_call(adviser *to, const rule *r)
{
    const stack_activity *it = to->activity;
    const rule *purpose = it->purpose ? it->purpose : &no_rule;
    bool is_native = r->mechanism == MECHANISM_JNI || r->mechanism == MECHANISM_NATIVE_WAIT;

    if (is_native && purpose->sdk_advice) {
        /* The purpose is that of the native method, not of what that called. */
        stack_activity at_site = {.site = it->site};
        advice_say(to, "The native code works, or waits for one of its own threads, which the full "
                       "dump shows.");
        to->activity = &at_site;
        advice_say(to, purpose->sdk_advice);
        to->activity = it;
    } else {
        advice_say(to, r->mechanism == MECHANISM_MONITOR ? purpose->holder_advice : NULL);
        advice_say(to, advice_of(to, r));
    }
    if (!r->main_only && !r->is_users && it->cause != CAUSE_LOCK_CONTENTION)
        say_how_to_hand_over(to);
}

/* Neither the app nor an SDK is on the stack. */
static void advise_on_framework(adviser *to, const rule *r)
{
    const stack_activity *it = to->activity;

    /* A bare wait or binder call may be one that cannot move, so it is not enough to advise on. */
    bool is_known = r->role != ROLE_RUNNING && r->role != ROLE_SYSCALL &&
                    (r->role != ROLE_WAIT || r->advice || it->cause == CAUSE_SLEEP);

    if (it->incomplete && is_known) {
        advice_say(to, advice_of(to, r));
        advice_format(to,
                      "The stack %s, so get the whole one to see who made the call: that advice is "
                      "for the app or an SDK's maker.",
                      it->incomplete);
    } else if (it->incomplete) {
        advice_on_cut_stack(to);
        advice_say(to, "Get a report with the whole stack.");
        advice_say(to,
                   it->cause == CAUSE_BINDER
                       ? "The frames under the binder call name the service and its caller; "
                         "most such calls can be made on a background thread, but not a window's."
                   : it->cause == CAUSE_BUSY
                       ? "Nothing here is known to be slow, so the top frame may be a bystander."
                       : NULL);
    } else if (it->site && it->site->origin == ORIGIN_LIBRARY) {
        advice_format(to,
                      "The stack ends in %s, which runs on the app's behalf, and does not show "
                      "what for. Record a trace of the screen where the reports cluster.",
                      naming_owner(it->site, to->memory));
    } else if (it->startup) {
        advice_say(to, "Android was still setting the process up, and no code of the app is on "
                       "this stack. A smaller app with a Baseline Profile loads sooner; beyond "
                       "that, see whether the reports cluster on weak devices.");
    } else if (r->mechanism == MECHANISM_CODE) {
        advice_say(
            to, "Only Android's own code is on this stack, and nothing in it is known to be slow, "
                "so the dump probably came after the slow work. Record a trace, and look at other "
                "reports with the same reason.");
    } else {
        advice_say(
            to, "Only Android's own code is on this stack, so it names no call of the app to move. "
                "See whether the reports cluster on one device or Android version, and record a "
                "trace if they do not.");
    }
}

/* Is the rule about the blamed library, or about what called it, and not about a step inside it? */
static bool speaks_of_library(const stack_activity *it, const rule *r)
{
    const frame *at = it->explained_at;

    if (r != it->explanation)
        return r == it->setting && it->setting_at->origin == ORIGIN_LIBRARY &&
               it->setting_at >= it->library_frame;
    return (r->is_users && !r->sdk_advice) || r->library || it->own_native ||
           (r->frames.count > 0 &&
            (at >= it->library_frame || (at->code && at->code == library_rule(it))));
}

void advice_by_rule(adviser *to, const rule *r)
{
    const stack_activity *it = to->activity;
    bool is_own = classify_may_be_own(it->site) || it->own_native;
    bool is_inner_step = r != it->explanation || it->explained_at < it->call;

    advice_credit(to, r);
    /* A rule without `when` knows its call to be slow, but not that this sample is the slow part.
     */
    if (it->is_running && !to->is_measured && r == it->explanation && !r->when && !r->is_users)
        advice_say(to, "The thread was running here, not waiting, so trust this only if many "
                       "reports show it.");
    advice_say(to, r->why);
    if (r->any_caller || (it->library ? speaks_of_library(it, r) : r->is_users)) {
        advice_say(to, advice_of(to, r));
        return;
    }
    if (it->library && !it->own_native) {
        advise_on_library(to, r);
    } else if (it->main_only_call && is_inner_step && !r->main_only && it->cause != CAUSE_BUSY) {
        advice_say(to, it->main_only_call->advice);
        advice_credit(to, it->main_only_call);
    } else if (r->role == ROLE_WAIT && it->via && it->call && !classify_may_be_own(it->asker)) {
        advice_say(to, it->cause == CAUSE_LOCK_CONTENTION
                           ? "The lock belongs to {library}, so the app cannot shorten it."
                           : "{call} blocks inside {library}.");
        advice_on_moving_call(to);
    } else if (is_own && r->mechanism == MECHANISM_CODE) {
        advise_on_own_sample(to, r);
    } else if (is_own) {
        advise_on_own_call(to, r);
    } else if (r == it->explanation && it->explained_at->origin == ORIGIN_LIBRARY) {
        advice_say(to, advice_of(to, r));
    } else {
        advise_on_framework(to, r);
    }
    if (!r->is_users)
        advice_on_presumed_owner(to);
}

/* Start-up is many short steps, and a sample of running code falls on any of them. */
static bool is_sample_of_startup(const stack_activity *it, const rule *r)
{
    return it->startup && !it->explanation && !it->setting->id &&
           (r->role == ROLE_RUNNING || (it->cause == CAUSE_CLASS_LOADING && !r->advice));
}

void advice_on_work(adviser *to)
{
    const stack_activity *it = to->activity;
    const rule *r = advice_rule_of(it);

    if (!is_sample_of_startup(it, r)) {
        advice_by_rule(to, r);
        return;
    }
    advice_credit(to, it->startup);
    advice_say(to, it->startup->why);
    if (it->library && classify_is_called_by_app(it))
        advice_say(to,
                   "This one fell in {library}: time the call from {caller}, and if it is long, "
                   "start the SDK after the first frame, where its documentation allows that.");
    else if (it->library)
        advice_say(to, "This one fell in {library}.");
    advice_say(to, it->startup->advice);
    advice_on_presumed_owner(to);
}

slice advice_finish(adviser *to)
{
    slice text = arena_copy(to->memory, buffer_slice(&to->text));

    buffer_release(&to->text);
    return text;
}
