/* stack_builder.h: builds one thread from its lines. Blank and unreadable lines never end it; only
 * the start of another thread does. */
#pragma once

#include "anr/read/line/thread_line.h"
#include "anr/read/partial_anr.h"

/* The latest thing between the last frame and this line, but a blank line hides nothing. */
typedef enum { GAP_NONE, GAP_BLANK, GAP_TEXT, GAP_HINT } stack_gap;

/* Zeroed, it is closed. */
typedef struct {
    bool is_open;
    thread_head head;
    thread_form form;
    anr_thread thread;    /* Its lists are scratch space, which the next thread uses again. */
    frame_list enclosing; /* The stack above, which "... 3 more" refers to. */
    stack_gap gap;
    bool is_double_spaced;
    bool lacks_at; /* The last frame had no "at". */
    bool has_at;   /* Any frame had it. */
    bool follows_omission;
    bool may_have_title; /* The first frame had no "at", and the second had. */
} stack_builder;

/* `thread` may borrow from a line, and may be NULL if nothing is known of it. */
void stack_open(read_state *r, stack_builder *s, thread_head head, const anr_thread *thread);
/* Old Play Console announces each thread twice, and the second line says more. */
bool stack_is_announced_again(const stack_builder *s, const thread_line *line);

void stack_add_detail(read_state *r, stack_builder *s, slice text);
void stack_add_frame(read_state *r, stack_builder *s, const frame *f, slice text);
/* Where no frame has "at", a name alone is a frame that lacks its location too. */
bool stack_add_bare_name(read_state *r, stack_builder *s, slice text);
void stack_add_shared_frames(read_state *r, stack_builder *s, int64_t count);
void stack_add_lock(read_state *r, stack_builder *s, const anr_lock *lock);
void stack_note_omission(stack_builder *s);
void stack_note_gap(stack_builder *s, stack_gap gap);

/* Has the stack reached the frame at which threads begin, with a gap after it? */
bool stack_has_ended(const stack_builder *s);
/* Gives the thread, living in r->a. False if what was opened turned out to be none. */
bool stack_close(read_state *r, stack_builder *s, anr_thread *out);
