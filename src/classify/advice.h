/* advice.h: what to do about a stack's work, written sentence by sentence. A rule's advice is for
 * the app's own call, so it is withheld where an SDK or Android made the call, or where the call
 * must stay on the main thread. Nothing here clears the app on a stack that is incomplete.
 *
 *     adviser to = {&activity, a};
 *     advice_on_work(&to);
 *     slice text = advice_finish(&to);
 */
#pragma once

#include "base/buffer.h"
#include "classify/classify.h"

typedef struct {
    const stack_activity *activity; /* What the next sentences are about. */
    arena *memory;
    const rule *rule; /* The one that gave the advice, or NULL. */
    const char *link; /* May be NULL. */
    bool is_measured; /* A profile timed the work, where a dump saw one instant of it. */
    buffer text;
} adviser;

/* For a main thread that does the work itself. */
void advice_on_work(adviser *to);
slice advice_finish(adviser *to); /* Moves the text into the arena. */

/* The most specific rule that has advice for the work. With ROLE_RUNNING, nothing is known. */
const rule *advice_rule_of(const stack_activity *it);
const char *advice_for_cause(anr_cause cause);  /* Where no rule has any. */
const char *advice_for_holder(anr_cause cause); /* Follows "Shorten the lock: ". */

/* The parts, for advice that is about several threads. */
void advice_say(adviser *to, const char *sentences); /* Fills in placeholders. Accepts NULL. */
PRINTF_LIKE(2, 3) void advice_format(adviser *to, const char *format, ...);
void advice_credit(adviser *to, const rule *r);
void advice_by_rule(adviser *to, const rule *r);
void advice_on_moving_call(adviser *to); /* The slow step is inside what the app called. */
void advice_on_cut_stack(adviser *to);

/* Says nothing if anything shows that the blamed code is the app's. */
void advice_on_presumed_owner(adviser *to);
void advice_from_library(adviser *to, const char *otherwise); /* The blamed library's own. */
