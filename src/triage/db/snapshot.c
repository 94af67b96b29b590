/* snapshot.c: takes a snapshot of a report, and writes and reads it as the database keeps it.
 * Frames are most of it, so each is a short array: [flags, class or library, method or symbol,
 * file, line, path]. */
#include "triage/snapshot.h"

#include "text/json_writer.h"
#include <jansson.h>

/* A frame's flags are its origin's letter, then any of these. */
enum {
    FLAG_NATIVE = 'N',
    FLAG_NATIVE_METHOD = 'J',
    FLAG_INLINED = 'I',
    FLAG_MINIFIED = 'M',
    FLAG_IN_PLACE = 'P',
};

static void add_thread(triage_snapshot *snapshot, const anr_thread *thread, arena *a)
{
    const anr_lock *wanted = anr_thread_wanted_lock(thread);
    *LIST_APPEND(a, &snapshot->threads) = (snapshot_thread){
        .name = thread->name,
        .state = slice_of(thread_state_name(thread->state)),
        .wanted_lock = wanted ? wanted->class_name : SLICE_UNKNOWN,
        .is_main = thread->is_main,
        .frames = thread->frames,
    };
}

static void add_chain(triage_snapshot *snapshot, const anr_dump *dump, const anr_chain *chain,
                      arena *a)
{
    snapshot->is_chain = true;
    snapshot->deadlock = chain->deadlock;
    snapshot->cycle_start = chain->cycle_start;
    snapshot->inferred = chain->inferred;
    snapshot->holder_missing = chain->holder_missing;
    LIST_FOR_EACH(const size_t, index, &chain->threads)
        add_thread(snapshot, &dump->threads.items[*index], a);
}

/* R8 gives every class one file name, such as "SourceFile", and lines of its own. */
static slice reported_place(const frame *via, arena *a)
{
    if (!via || via->minified || via->line <= 0 || !slice_contains(via->file, "."))
        return SLICE_UNKNOWN;
    return arena_format(a, "%.*s:%d", SLICE_ARGS(slice_after_last(via->file, '/')), via->line);
}

triage_snapshot snapshot_of_report(const report *r, arena *a)
{
    const anr_finding *verdict = &r->diagnosis.findings.items[0];
    const frame *via = verdict->via;
    bool has_line = via && (via->now ? via->now->state != NOW_GONE : via->line_is_in_place);
    source_link link = has_line ? frame_link(via) : (source_link){SLICE_UNKNOWN, NUMBER_UNKNOWN};
    triage_snapshot snapshot = {
        .title = verdict->title,
        .advice = verdict->advice,
        .holder_cause = verdict->holder_cause,
        .severity = verdict->severity,
        .stays_minified = r->stays_minified,
        .reported_at = reported_place(via, a),
        .fix_at = reported_place(verdict->fix_at, a),
        .path = link.path,
        .line = link.line,
        .cause_source = r->cause_source,
        .main_source = r->main_source,
    };
    if (verdict->chain) {
        add_chain(&snapshot, &r->dump, verdict->chain, a);
        return snapshot;
    }
    const anr_thread *main_thread = anr_main_thread(&r->dump);
    if (main_thread)
        add_thread(&snapshot, main_thread, a);
    if (verdict->thread != ANR_NO_THREAD && &r->dump.threads.items[verdict->thread] != main_thread)
        add_thread(&snapshot, &r->dump.threads.items[verdict->thread], a);
    return snapshot;
}

frame *snapshot_frame_at(const triage_snapshot *snapshot, slice reported_at)
{
    slice file, digits;
    int64_t line;
    if (!slice_cut_last(reported_at, ':', &file, &digits) || !slice_to_int(digits, &line))
        return NULL;
    LIST_FOR_EACH(const snapshot_thread, thread, &snapshot->threads)
        LIST_FOR_EACH(frame, f, &thread->frames)
            if (f->line == line && slice_equals(slice_after_last(f->file, '/'), file))
                return f;
    return NULL;
}

char snapshot_origin_letter(frame_origin origin)
{
    static const char letters[] = {[ORIGIN_UNKNOWN] = '?',
                                   [ORIGIN_APP] = 'a',
                                   [ORIGIN_LIBRARY] = 'l',
                                   [ORIGIN_PLATFORM] = 'p'};
    return letters[origin];
}

frame_origin snapshot_origin_of(slice letters)
{
    for (frame_origin origin = ORIGIN_APP; letters.len && origin <= ORIGIN_PLATFORM; origin++)
        if (letters.ptr[0] == snapshot_origin_letter(origin))
            return origin;
    return ORIGIN_UNKNOWN;
}

static void encode_frame(jsonw *w, const frame *f)
{
    bool is_native = f->kind == FRAME_NATIVE;
    char flags[6] = {snapshot_origin_letter(f->origin)};
    size_t count = 1;
    if (is_native)
        flags[count++] = FLAG_NATIVE;
    if (f->is_native_method)
        flags[count++] = FLAG_NATIVE_METHOD;
    if (f->inlined)
        flags[count++] = FLAG_INLINED;
    if (f->minified)
        flags[count++] = FLAG_MINIFIED;
    if (f->line_is_in_place)
        flags[count++] = FLAG_IN_PLACE;

    jsonw_begin_array(w, NULL);
    jsonw_text(w, NULL, (slice){flags, count});
    /* An app's folder differs on every device. */
    jsonw_text(w, NULL, is_native ? slice_after_last(f->library, '/') : f->class_name);
    jsonw_text(w, NULL, is_native ? f->symbol : f->method);
    jsonw_text(w, NULL, f->file);
    jsonw_int_or_null(w, NULL, f->line);
    jsonw_text(w, NULL, f->path);
    jsonw_end_array(w);
}

static void encode_thread(jsonw *w, const snapshot_thread *thread)
{
    jsonw_begin_object(w, NULL);
    jsonw_text(w, "name", thread->name);
    jsonw_text(w, "state", thread->state);
    jsonw_text(w, "wanted_lock", thread->wanted_lock);
    jsonw_bool(w, "is_main", thread->is_main);
    jsonw_begin_array(w, "frames");
    LIST_FOR_EACH(const frame, f, &thread->frames)
        encode_frame(w, f);
    jsonw_end_array(w);
    jsonw_end_object(w);
}

static void encode_excerpt(jsonw *w, const char *key, const report_excerpt *excerpt)
{
    if (!slice_is_known(excerpt->path))
        return;
    jsonw_begin_object(w, key);
    jsonw_text(w, "path", excerpt->path);
    jsonw_int(w, "line", excerpt->line);
    jsonw_int(w, "first_line", excerpt->first_line);
    jsonw_texts(w, "lines", &excerpt->lines);
    jsonw_end_object(w);
}

void snapshot_encode(buffer *out, const triage_snapshot *snapshot)
{
    jsonw w = {.out = out};
    jsonw_begin_object(&w, NULL);
    jsonw_text(&w, "title", snapshot->title);
    jsonw_text(&w, "advice", snapshot->advice);
    jsonw_cstring(&w, "holder_cause", anr_cause_name(snapshot->holder_cause));
    jsonw_cstring(&w, "severity", anr_severity_name(snapshot->severity));
    jsonw_bool(&w, "is_chain", snapshot->is_chain);
    jsonw_bool(&w, "deadlock", snapshot->deadlock);
    jsonw_int(&w, "cycle_start", (int64_t)snapshot->cycle_start);
    jsonw_bool(&w, "inferred", snapshot->inferred);
    jsonw_bool(&w, "holder_missing", snapshot->holder_missing);
    jsonw_bool(&w, "stays_minified", snapshot->stays_minified);
    jsonw_text(&w, "reported_at", snapshot->reported_at);
    jsonw_text(&w, "fix_at", snapshot->fix_at);
    jsonw_text(&w, "path", snapshot->path);
    jsonw_int_or_null(&w, "line", snapshot->line);
    encode_excerpt(&w, "cause_source", &snapshot->cause_source);
    encode_excerpt(&w, "main_source", &snapshot->main_source);
    jsonw_begin_array(&w, "threads");
    LIST_FOR_EACH(const snapshot_thread, thread, &snapshot->threads)
        encode_thread(&w, thread);
    jsonw_end_array(&w);
    jsonw_end_object(&w);
}

/* Reads just what snapshot_encode writes, in its order: a dashboard reads every snapshot, and
 * building Jansson's tree of each would take most of its time. */
typedef struct {
    slice rest; /* Unknown after anything unexpected, which ends every loop. */
    arena *memory;
} reader;

static void expect(reader *r, const char *text)
{
    if (!slice_take_prefix(&r->rest, text))
        r->rest = SLICE_UNKNOWN;
}

/* Goes to the next value, if it has this key; NULL is for an array's. Older releases lack some. */
static bool take_key(reader *r, const char *key)
{
    slice rest = r->rest;
    slice_take_prefix(&rest, ",");
    if (key && !(slice_take_prefix(&rest, "\"") && slice_take_prefix(&rest, key) &&
                 slice_take_prefix(&rest, "\":")))
        return false;
    r->rest = rest;
    return true;
}

static void begin(reader *r, const char *key, const char *bracket)
{
    take_key(r, key);
    expect(r, bracket);
}

static bool has_element(reader *r)
{
    return r->rest.len && !slice_take_prefix(&r->rest, "]");
}

static slice read_escaped_text(reader *r)
{
    json_error_t end;
    json_t *value = json_loadb(r->rest.ptr, r->rest.len,
                               JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &end);
    slice text =
        arena_copy(r->memory, (slice){json_string_value(value), json_string_length(value)});
    r->rest = json_is_string(value) ? slice_skip(r->rest, (size_t)end.position) : SLICE_UNKNOWN;
    json_decref(value);
    return text;
}

static slice read_text(reader *r, const char *key)
{
    if (!take_key(r, key) || slice_take_prefix(&r->rest, "null"))
        return SLICE_UNKNOWN;
    slice text = slice_before(slice_skip(r->rest, 1), '"');
    if (slice_find_char(text, '\\') != SLICE_NOT_FOUND)
        return read_escaped_text(r);
    expect(r, "\"");
    r->rest = slice_skip(r->rest, text.len);
    expect(r, "\"");
    return arena_copy(r->memory, text);
}

static int32_t read_number(reader *r, const char *key)
{
    uint64_t number;
    if (!take_key(r, key) || slice_take_prefix(&r->rest, "null"))
        return NUMBER_UNKNOWN;
    bool is_negative = slice_take_prefix(&r->rest, "-");
    return slice_take_decimal(&r->rest, &number) && !is_negative && number <= INT32_MAX
               ? (int32_t)number
               : NUMBER_UNKNOWN;
}

static bool read_bool(reader *r, const char *key)
{
    return take_key(r, key) && !slice_take_prefix(&r->rest, "false") &&
           slice_take_prefix(&r->rest, "true");
}

static bool has_flag(slice flags, char flag)
{
    return slice_find_char(flags, flag) != SLICE_NOT_FOUND;
}

static frame read_frame(reader *r)
{
    begin(r, NULL, "[");
    slice flags = read_text(r, NULL);
    bool is_native = has_flag(flags, FLAG_NATIVE);
    frame f = frame_blank(is_native ? FRAME_NATIVE : FRAME_JAVA);
    *(is_native ? &f.library : &f.class_name) = read_text(r, NULL);
    *(is_native ? &f.symbol : &f.method) = read_text(r, NULL);
    f.file = read_text(r, NULL);
    f.line = read_number(r, NULL);
    f.path = read_text(r, NULL);
    expect(r, "]");
    f.origin = snapshot_origin_of(flags);
    f.is_native_method = has_flag(flags, FLAG_NATIVE_METHOD);
    f.inlined = has_flag(flags, FLAG_INLINED);
    f.minified = has_flag(flags, FLAG_MINIFIED);
    f.line_is_in_place = has_flag(flags, FLAG_IN_PLACE);
    return f;
}

static snapshot_thread read_thread(reader *r)
{
    begin(r, NULL, "{");
    snapshot_thread thread = {.name = read_text(r, "name")};
    thread.state = read_text(r, "state");
    thread.wanted_lock = read_text(r, "wanted_lock");
    thread.is_main = read_bool(r, "is_main");
    for (begin(r, "frames", "["); has_element(r);)
        LIST_PUSH(r->memory, &thread.frames, read_frame(r));
    expect(r, "}");
    return thread;
}

static report_excerpt read_excerpt(reader *r, const char *key)
{
    report_excerpt excerpt = {.line = NUMBER_UNKNOWN, .first_line = NUMBER_UNKNOWN};
    if (!take_key(r, key))
        return excerpt;
    expect(r, "{");
    excerpt.path = read_text(r, "path");
    excerpt.line = read_number(r, "line");
    excerpt.first_line = read_number(r, "first_line");
    for (begin(r, "lines", "["); has_element(r);)
        LIST_PUSH(r->memory, &excerpt.lines, read_text(r, NULL));
    expect(r, "}");
    return excerpt;
}

bool snapshot_decode(triage_snapshot *out, slice json, arena *a)
{
    reader r = {json, a};
    expect(&r, "{");
    *out = (triage_snapshot){.title = read_text(&r, "title")};
    out->advice = read_text(&r, "advice");
    anr_cause_from_name(&out->holder_cause, read_text(&r, "holder_cause"));
    read_text(&r, "severity");
    out->is_chain = read_bool(&r, "is_chain");
    out->deadlock = read_bool(&r, "deadlock");
    out->cycle_start = (size_t)read_number(&r, "cycle_start");
    out->inferred = read_bool(&r, "inferred");
    out->holder_missing = read_bool(&r, "holder_missing");
    out->stays_minified = read_bool(&r, "stays_minified");
    out->reported_at = read_text(&r, "reported_at");
    out->fix_at = read_text(&r, "fix_at");
    out->path = read_text(&r, "path");
    out->line = read_number(&r, "line");
    out->cause_source = read_excerpt(&r, "cause_source");
    out->main_source = read_excerpt(&r, "main_source");
    for (begin(&r, "threads", "["); has_element(&r);)
        LIST_PUSH(a, &out->threads, read_thread(&r));
    return slice_is(r.rest, "}") && (!out->deadlock || out->cycle_start < out->threads.count);
}
