/* sum.h: the steps from a call tree to its findings. */
#pragma once

#include "classify/classify.h"
#include "profile/profile.h"

/* Gives each function its frame and its original name, and merges those that are then the same. */
bool functions_resolve(profile_report *p, resolver *with, arena *a, thaw_error *err);

/* Only this many of a stack's innermost frames are classified. */
enum { STACK_MOST_FRAMES = 512 };

/* Classifies one stack after another. They share most frames, which are neither copied nor looked
 * up again. */
typedef struct {
    const profile_report *report;
    const ruleset *rules;
    const rule **rule_of; /* For each function. */
    bool *is_kernel;
    arena scratch;
    /* The stack ends at the end of these. */
    frame frames[STACK_MOST_FRAMES];
    const rule *matched[STACK_MOST_FRAMES];
    uint32_t functions[STACK_MOST_FRAMES];

    /* Of the latest stack. */
    anr_thread thread;
    classified_stack stack;
    stack_activity activity;
    profile_spent spent;
} stack_reader;

/* A node's own weight, or its thread's open time in it. */
typedef struct {
    uint32_t node;
    bool is_open;
} stack_ref;

stack_reader *stack_reader_open(const profile_report *p, const ruleset *rules, arena *a);
void stack_read(stack_reader *r, stack_ref ref);
bool stack_is_plain_code(const stack_reader *r); /* No rule knows what it does. */
/* The library to name as its place, for want of a frame of the app; may be NULL. */
const char *stack_library(const stack_reader *r);
/* The function of a frame of the latest stack; 0 for NULL. */
uint32_t stack_function_of(const stack_reader *r, const frame *f);
const frame *stack_lasting_frame(const stack_reader *r, const frame *f); /* Accepts NULL. */

/* Stacks that count as one thing. */
typedef struct {
    int64_t weight;
    stack_ref heaviest;
    int64_t heaviest_weight;
    uint32_t thread;
    uint32_t function;
    uint32_t call; /* The function under which most of it ran, below the app's. */
    int64_t call_weight;
} stack_group;

typedef struct {
    profile_report *report;
    stack_reader *reader;
    arena *memory;
    dict work;  /* The focus's stack_groups, by what they do and where. */
    dict locks; /* Waits for a lock, by the thread and then the class that wants it. */
    /* For each function, the focus's running weight under it, and how deep it has stood. */
    int64_t *under;
    uint32_t *depth;
    size_t *counted_in; /* The last stack that added to `under`, since a function may recur. */
    size_t stacks;
} profile_tally;

/* Fills the report's sums, and the tally. */
void tally_stacks(profile_tally *t);
void findings_find(profile_tally *t);
