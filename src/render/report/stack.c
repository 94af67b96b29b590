/* stack.c: frames keep the runtime's own spelling, which IDEs turn into links. */

#include "classify/classify.h"
#include "classify/naming.h"
#include "render/report/outline.h"
#include "stack/frame_text.h"

enum {
    FRAMES_OF_FOREIGN_STACK = 8, /* Shown from the top when none is the app's. */
    MOST_FRAMES = 40,            /* Recursion can make thousands. */
    MOST_ALTERNATIVES = 3,
    TAB_COLUMNS = 4,
};

typedef struct {
    const styled_text *to;
    const report *r;
    size_t index;
    const anr_thread *thread;
    bool unfolded;
    bool *shows_lock;
    size_t next_lock;
    arena memory;
} stack_writer;

static void write_heading(stack_writer *w)
{
    const anr_thread *thread = w->thread;
    const char *name = thread->is_main && thread->name.len > 0
                           ? arena_format(&w->memory, "\"%.*s\"", SLICE_ARGS(thread->name)).ptr
                           : outline_thread_name(w->r, w->index, &w->memory);

    style_add(w->to, STYLE_STRONG, slice_of(name));
    if (thread->tid != NUMBER_UNKNOWN)
        style_format(w->to, STYLE_FAINT, " tid=%lld", (long long)thread->tid);
    else if (thread->sys_tid != NUMBER_UNKNOWN)
        style_format(w->to, STYLE_FAINT, " sysTid=%lld", (long long)thread->sys_tid);
    if (thread->raw_state.len > 0)
        style_format(w->to, STYLE_FAINT, " %.*s", SLICE_ARGS(thread->raw_state));
    if (thread->kernel_state == 'D')
        style_add(w->to, STYLE_FAINT, slice_of(", in an uninterruptible wait"));
    if (w->r->diagnosis.idle[w->index])
        style_add(w->to, STYLE_FAINT, slice_of(", idle"));
    buffer_add_char(w->to->out, '\n');
}

/* The place before it is today's, so this keeps the report's line, and says what became of it. */
static void write_fate(stack_writer *w, const frame *f)
{
    source_link link = frame_link(f);
    if (slice_is_known(link.path) && f->origin == ORIGIN_APP && link.line != f->line &&
        f->line > 0 && frame_has_source_file(f))
        style_format(w->to, STYLE_FAINT, " was :%d", (int)f->line);
    if (frame_has_changed(f))
        style_format(w->to, STYLE_WARNING, " %s", now_state_name(f->now->state));
}

static void write_frame_text(stack_writer *w, const frame *f, const char *lead)
{
    text_style style = classify_may_be_own(f) ? STYLE_PLAIN : STYLE_FAINT;
    buffer text = {0};

    style_add(w->to, STYLE_FAINT, slice_of(lead));
    if (slice_is_known(frame_link(f).path) && f->origin == ORIGIN_APP) {
        style_format(w->to, style, "%s(", naming_frame(f, &w->memory));
        style_add(w->to, STYLE_LINK, outline_place(f, &w->memory));
        style_add(w->to, style, slice_of(")"));
    } else {
        frame_format(&text, f);
        style_add(w->to, style, buffer_slice(&text));
    }
    write_fate(w, f);
    if (f->inlined)
        style_add(w->to, STYLE_FAINT, slice_of(" inlined"));
    if (f->unverified)
        style_add(w->to, STYLE_WARNING, slice_of(" unverified"));
    buffer_add_char(w->to->out, '\n');
    buffer_release(&text);
}

static void write_frame(stack_writer *w, const frame *f)
{
    size_t count = f->alternatives.count;
    size_t shown = w->unfolded ? count : size_min(count, MOST_ALTERNATIVES);

    write_frame_text(w, f, "  at ");
    for (size_t i = 0; i < shown; i++) {
        const frame_list *reading = &f->alternatives.items[i];
        for (size_t at = 0; at < reading->count && (at == 0 || w->unfolded); at++)
            write_frame_text(w, &reading->items[at], at == 0 ? "     or " : "        ");
    }
    if (shown < count)
        style_format(w->to, STYLE_FAINT, "     or %zu more\n", count - shown);
}

static void write_lock(stack_writer *w, const anr_lock *lock)
{
    static const char *const verbs[] = {
        [LOCK_WAITING_TO_LOCK] = "waiting to lock", [LOCK_LOCKED] = "holding",
        [LOCK_WAITING_ON] = "waiting on",           [LOCK_SLEEPING_ON] = "sleeping on",
        [LOCK_PARKED_FOR] = "parked for",           [LOCK_OWNED] = "holding",
    };
    size_t holder = w->r->diagnosis.activities[w->index].holder;
    slice what = lock->class_name.len > 0 ? lock->class_name : slice_of("an unknown object");

    style_format(w->to, STYLE_WARNING, "     - %s %.*s", verbs[lock->relation], SLICE_ARGS(what));
    if (lock->address.len > 0)
        style_format(w->to, STYLE_WARNING, " <%.*s>", SLICE_ARGS(lock->address));
    if (lock->relation == LOCK_WAITING_TO_LOCK || lock->relation == LOCK_PARKED_FOR) {
        if (holder != ANR_NO_THREAD)
            style_format(w->to, STYLE_WARNING, ", %sheld by %s",
                         w->r->diagnosis.activities[w->index].holder_is_inferred ? "probably " : "",
                         outline_thread_name(w->r, holder, &w->memory));
        else if (lock->held_by != NUMBER_UNKNOWN)
            style_format(w->to, STYLE_WARNING, ", held by thread %lld", (long long)lock->held_by);
    }
    buffer_add_char(w->to->out, '\n');
}

static void write_locks_before(stack_writer *w, size_t end)
{
    for (; w->next_lock < w->thread->locks.count; w->next_lock++) {
        const anr_lock *lock = &w->thread->locks.items[w->next_lock];
        if (lock->frame_index >= 0 && (size_t)lock->frame_index >= end)
            return;
        if (w->shows_lock[w->next_lock])
            write_lock(w, lock);
    }
}

/* Leaves out a monitor that was released, and the one that a sleep takes for itself. */
static void choose_locks(stack_writer *w)
{
    index_list held = anr_thread_held_locks(w->thread, &w->memory);

    w->shows_lock = ARENA_ARRAY(&w->memory, bool, w->thread->locks.count);
    for (size_t i = 0; i < w->thread->locks.count; i++) {
        lock_relation relation = w->thread->locks.items[i].relation;
        w->shows_lock[i] = relation == LOCK_WAITING_TO_LOCK ||
                           (relation == LOCK_PARKED_FOR && !w->r->diagnosis.idle[w->index]) ||
                           (w->unfolded && relation != LOCK_LOCKED && relation != LOCK_OWNED);
    }
    LIST_FOR_EACH(const size_t, at, &held)
        w->shows_lock[*at] = true;
}

static bool is_own_java(const frame_list *frames, size_t at)
{
    return at < frames->count && frames->items[at].kind == FRAME_JAVA &&
           classify_may_be_own(&frames->items[at]);
}

/* The top, the app's frames with those that they called or were called by, and any with a lock. */
static bool *choose_frames(stack_writer *w)
{
    const frame_list *frames = &w->thread->frames;
    const anr_activity *activity = &w->r->diagnosis.activities[w->index];
    bool *keep = ARENA_ARRAY(&w->memory, bool, frames->count);
    size_t top = 0;

    while (top < frames->count && frames->items[top].kind != FRAME_JAVA)
        top++;
    bool is_native_only = top == frames->count;
    top = is_native_only ? 0 : top;
    size_t top_count = activity->via && !is_native_only ? 1 : FRAMES_OF_FOREIGN_STACK;
    if (w->r->diagnosis.idle[w->index])
        top_count = 1;

    for (size_t at = 0; at < frames->count; at++) {
        const frame *f = &frames->items[at];
        bool repeats_java =
            f->kind == FRAME_NATIVE && !is_native_only && !classify_is_machine_code(f);
        keep[at] =
            w->unfolded || (classify_may_be_own(f) && !repeats_java) ||
            (at >= top && at < top + top_count) || f == activity->site || f == activity->call ||
            (f->kind == FRAME_NATIVE && f->origin == ORIGIN_LIBRARY && at < MOST_FRAMES / 4) ||
            (f->kind == FRAME_JAVA &&
             (is_own_java(frames, at + 1) || is_own_java(frames, at - 1))) ||
            slice_ends_with(f->class_name, "$Proxy");
    }
    for (size_t i = 0; i < w->thread->locks.count; i++) {
        size_t at = (size_t)w->thread->locks.items[i].frame_index;
        if (w->shows_lock[i] && at < frames->count)
            keep[at] = true;
    }
    return keep;
}

/* NULL if a frame is of unknown origin, or is the native form of a method of the app. */
static const char *kind_of_run(const frame *frames, size_t count)
{
    const char *library = naming_library(&frames[0]);
    size_t platform = 0;

    for (size_t at = 0; at < count; at++) {
        if (frames[at].origin == ORIGIN_UNKNOWN || frames[at].origin == ORIGIN_APP)
            return NULL;
        platform += frames[at].origin == ORIGIN_PLATFORM;
        if (naming_library(&frames[at]) != library)
            library = NULL;
    }
    if (platform == count)
        return "Android";
    if (platform > 0)
        return "libraries and Android";
    return library ? library : "libraries";
}

static void write_frames(stack_writer *w)
{
    const frame_list *frames = &w->thread->frames;
    const bool *keep = choose_frames(w);
    size_t at = 0;

    for (size_t lines = 0; at < frames->count && (w->unfolded || lines < MOST_FRAMES); lines++) {
        size_t end = at;
        while (end < frames->count && !keep[end])
            end++;
        if (end - at > 1) {
            const char *kind = kind_of_run(&frames->items[at], end - at);
            style_format(w->to, STYLE_FAINT, "  ... %zu frames%s%s\n", end - at, kind ? " of " : "",
                         kind ? kind : "");
        } else {
            write_frame(w, &frames->items[at]);
        }
        at = size_max(end, at + 1);
        write_locks_before(w, at);
        buffer_checkpoint(w->to->out);
    }
    if (at < frames->count)
        style_format(w->to, STYLE_FAINT, "  ... %zu more; --all-threads shows them\n",
                     frames->count - at);
}

void render_report_stack(const styled_text *to, const report *r, size_t thread, bool unfolded)
{
    stack_writer w = {to, r, thread, &r->dump.threads.items[thread], unfolded};

    choose_locks(&w);
    write_heading(&w);
    if (w.thread->frames.count == 0 && w.thread->wait_channel.len > 0)
        style_format(to, STYLE_FAINT, "  no stack; the kernel has it in %.*s\n",
                     SLICE_ARGS(w.thread->wait_channel));
    else if (w.thread->frames.count == 0)
        style_format(to, STYLE_FAINT, "  no stack\n");
    write_frames(&w);
    write_locks_before(&w, SIZE_MAX);
    arena_release(&w.memory);
}

static size_t indentation(slice line)
{
    size_t columns = 0;

    for (size_t at = 0; at < line.len && (line.ptr[at] == ' ' || line.ptr[at] == '\t'); at++)
        columns += line.ptr[at] == '\t' ? TAB_COLUMNS : 1;
    return columns;
}

void render_report_excerpt(const styled_text *to, const report_excerpt *excerpt, size_t indent)
{
    size_t margin = SIZE_MAX;
    int digits = 1;

    LIST_FOR_EACH(const slice, line, &excerpt->lines)
        if (slice_trim(*line).len > 0)
            margin = size_min(margin, indentation(*line));
    for (size_t last = (size_t)excerpt->first_line + excerpt->lines.count - 1; last >= 10;
         last /= 10)
        digits++;
    for (size_t i = 0; i < excerpt->lines.count; i++) {
        slice code = slice_trim(excerpt->lines.items[i]);
        size_t number = (size_t)excerpt->first_line + i;
        bool is_marked = number == (size_t)excerpt->line;

        buffer_add_repeated(to->out, ' ', indent);
        style_format(to, is_marked ? STYLE_BAD : STYLE_FAINT, "%c %*zu |", is_marked ? '>' : ' ',
                     digits, number);
        if (code.len > 0)
            buffer_add_repeated(to->out, ' ', 1 + indentation(excerpt->lines.items[i]) - margin);
        style_add(to, is_marked ? STYLE_STRONG : STYLE_PLAIN, code);
        buffer_add_char(to->out, '\n');
    }
}
