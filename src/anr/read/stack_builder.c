/* stack_builder.c: builds one thread from its lines. Text is copied as it comes, since a line does
 * not outlive its reading; the lists are copied at the end, when their size is known. */
#include "anr/read/stack_builder.h"

#include "anr/read/line/console_frame.h"
#include "anr/read/scan.h"
#include "anr/read/stack_ends.h"
#include "stack/frame_text.h"

void stack_open(read_state *r, stack_builder *s, thread_head head, const anr_thread *thread)
{
    anr_thread fresh = thread ? *thread : anr_thread_blank();
    fresh.name = arena_copy(r->a, fresh.name);
    fresh.raw_state = arena_copy(r->a, fresh.raw_state);
    fresh.frames = s->thread.frames;
    fresh.locks = s->thread.locks;
    fresh.frames.count = fresh.locks.count = 0;
    *s = (stack_builder){.is_open = true,
                         .head = head,
                         .form = THREAD_FORM_NAME,
                         .thread = fresh,
                         .enclosing = s->enclosing};
}

bool stack_is_announced_again(const stack_builder *s, const thread_line *line)
{
    const anr_thread *first = &s->thread, *second = &line->thread;
    return s->is_open && s->form != THREAD_FORM_RUNTIME && s->form != THREAD_FORM_JVM &&
           first->frames.count == 0 && first->sys_tid == NUMBER_UNKNOWN &&
           slice_equals(first->name, second->name) &&
           (first->tid == second->tid || first->tid == NUMBER_UNKNOWN ||
            second->tid == NUMBER_UNKNOWN);
}

void stack_add_detail(read_state *r, stack_builder *s, slice text)
{
    const char *state = s->thread.raw_state.ptr;
    thread_detail_apply(&s->thread, text);
    if (s->thread.raw_state.ptr != state)
        s->thread.raw_state = arena_copy(r->a, s->thread.raw_state);
    if (s->head == HEAD_LABEL)
        s->head = HEAD_THREAD;
}

/* The frame, with its text in `a`. */
static frame keep_frame(arena *a, const frame *f)
{
    frame kept = *f;
    kept.raw = arena_copy(a, f->raw);
    slice *const parts[] = {&kept.file,    &kept.class_name, &kept.method,
                            &kept.library, &kept.symbol,     &kept.build_id};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        uintptr_t offset = (uintptr_t)parts[i]->ptr - (uintptr_t)f->raw.ptr;
        if (offset <= f->raw.len)
            parts[i]->ptr = kept.raw.ptr + offset;
    }
    return kept;
}

/* A console heads a stack with one of its frames, written without "at". */
static bool is_title(const stack_builder *s)
{
    return s->thread.frames.count == 1 && s->lacks_at && s->gap != GAP_NONE;
}

static void drop_repeated_title(anr_thread *thread)
{
    frame_list *frames = &thread->frames;
    for (size_t i = 1; i < frames->count; i++) {
        if (slice_equals(frames->items[i].class_name, frames->items[0].class_name) &&
            slice_equals(frames->items[i].method, frames->items[0].method) &&
            (frames->items[i].line == frames->items[0].line || frames->items[0].line < 0)) {
            frames->items++;
            frames->count--;
            thread->gap_index -= thread->gap_index > 1;
            return;
        }
    }
}

void stack_add_frame(read_state *r, stack_builder *s, const frame *f, slice text)
{
    bool lacks_at = f->kind == FRAME_JAVA && !slice_starts_with(text, "at ");
    if (!lacks_at && is_title(s))
        s->thread.frames.count = 0;
    if (s->thread.frames.count == 1)
        s->may_have_title = s->lacks_at && !lacks_at;
    s->is_double_spaced = s->gap == GAP_BLANK && s->thread.frames.count > 0;
    s->thread.cut |= s->follows_omission;
    if (s->follows_omission && !s->thread.has_gap) {
        s->thread.has_gap = true;
        s->thread.gap_index = s->thread.frames.count;
    }
    s->gap = GAP_NONE;
    s->lacks_at = lacks_at;
    s->has_at |= slice_starts_with(text, "at ");
    LIST_PUSH(&r->scratch, &s->thread.frames, keep_frame(r->a, f));
}

bool stack_add_bare_name(read_state *r, stack_builder *s, slice text)
{
    frame f;
    if (!s->is_open || s->gap != GAP_NONE)
        return false;
    bool is_frame =
        s->lacks_at && scan_is_dotted_name(text)
            ? frame_parse_java(&f, arena_format(&r->scratch, "at %.*s", SLICE_ARGS(text)))
            : !s->has_at && console_frame_parse_bare(&f, text);
    if (is_frame)
        stack_add_frame(r, s, &f, text);
    return is_frame;
}

void stack_add_shared_frames(read_state *r, stack_builder *s, int64_t count)
{
    if ((uint64_t)count > size_min(s->enclosing.count, r->spare_frames))
        return;
    r->spare_frames -= (size_t)count;
    for (size_t i = s->enclosing.count - (size_t)count; i < s->enclosing.count; i++)
        LIST_PUSH(&r->scratch, &s->thread.frames, s->enclosing.items[i]);
}

void stack_add_lock(read_state *r, stack_builder *s, const anr_lock *lock)
{
    anr_lock kept = *lock;
    kept.address = arena_copy(r->a, lock->address);
    kept.class_name = arena_copy(r->a, lock->class_name);
    kept.frame_index = (int32_t)size_min(s->thread.frames.count, INT32_MAX) - 1;
    LIST_PUSH(&r->scratch, &s->thread.locks, kept);
}

void stack_note_omission(stack_builder *s)
{
    s->follows_omission |= s->is_open && s->thread.frames.count > 0;
}

void stack_note_gap(stack_builder *s, stack_gap gap)
{
    if (gap != GAP_BLANK || s->gap == GAP_NONE)
        s->gap = gap;
}

bool stack_has_ended(const stack_builder *s)
{
    const frame_list *frames = &s->thread.frames;
    return frames->count > 0 && frame_is_thread_entry(&frames->items[frames->count - 1]) &&
           (s->gap >= GAP_TEXT || (s->gap == GAP_BLANK && !s->is_double_spaced));
}

static void *copy_items(arena *a, const void *items, size_t count, size_t size)
{
    return count ? memcpy(arena_alloc_unzeroed(a, count, size), items, count * size) : NULL;
}

/* Crashlytics gives the wanted lock on the thread's line, above the frame that wants it. */
static void place_leading_locks(anr_thread *thread)
{
    size_t top = 0;
    while (top < thread->frames.count && thread->frames.items[top].kind != FRAME_JAVA)
        top++;
    LIST_FOR_EACH(anr_lock, lock, &thread->locks)
        if (lock->frame_index < 0 && top < thread->frames.count)
            lock->frame_index = (int32_t)top;
}

/* A paste may end in the middle of a name, which must not pass for a frame of the app. */
static bool ends_in_half_a_name(const frame_list *frames)
{
    const frame *last = frames->items + frames->count - 1;
    if (frames->count < 2 || last->kind != FRAME_JAVA || scan_has_char(last->raw, ' ') ||
        scan_has_char(last->raw, '(') || last->line >= 0 || frame_is_thread_entry(last))
        return false;
    for (const frame *f = frames->items; f < last; f++)
        if (f->kind == FRAME_JAVA && !scan_has_char(f->raw, '('))
            return false;
    return last[-1].kind == FRAME_JAVA;
}

static void find_cut_end(const stack_builder *s, anr_thread *thread)
{
    frame_list *frames = &thread->frames;
    bool has_lock_below =
        thread->locks.count > 0 &&
        thread->locks.items[thread->locks.count - 1].frame_index + 1 >= (int64_t)frames->count;
    if (frames->count > 0 && !has_lock_below && ends_in_half_a_name(frames)) {
        frames->count--;
        thread->cut = true;
    }
    /* Under a whole stack, dots stand for the threads that were left out. */
    thread->cut |= s->follows_omission && !stack_is_main(frames) && !stack_is_worker(frames);
}

bool stack_close(read_state *r, stack_builder *s, anr_thread *out)
{
    bool was_open = s->is_open;
    s->is_open = false;
    if (!was_open ||
        (s->thread.frames.count == 0 && s->head != HEAD_THREAD && s->head != HEAD_WATCHDOG))
        return false;
    *out = s->thread;
    if (s->may_have_title && out->locks.count == 0)
        drop_repeated_title(out);
    find_cut_end(s, out);
    out->frames.items = copy_items(r->a, out->frames.items, out->frames.count, sizeof(frame));
    out->frames.capacity = out->frames.count;
    out->locks.items = copy_items(r->a, out->locks.items, out->locks.count, sizeof(anr_lock));
    out->locks.capacity = out->locks.count;
    place_leading_locks(out);
    if (!slice_is_known(out->name) && stack_is_main(&out->frames))
        out->name = SLICE_LITERAL("main");
    s->enclosing = out->frames;
    return true;
}
