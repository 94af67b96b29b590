/* event.c: parses one JSON record, and finds its event however that is wrapped: in another object,
 * or as a string that holds a whole text report. */
#include "anr/read/json/event.h"

#include "anr/read/line/header_line.h"
#include "anr/read/scan.h"
#include "anr/read/text.h"
#include "base/ascii.h"
#include "base/utf8.h"

enum { MAX_WRAPPING = 8, MAX_INTEGER_DIGITS = 18 };

static void read_value(read_state *r, const json_t *value, int depth)
{
    if (json_is_string(value)) {
        slice text = {json_string_value(value), json_string_length(value)};
        if (scan_has_char(text, '\n') && slice_contains(text, "at ")) {
            r->document++;
            text_read_slice(r, text);
        }
        return;
    }
    if (depth > MAX_WRAPPING)
        return;
    if (json_is_object(value) && (event_read_play(r, value) || event_read_crashlytics(r, value) ||
                                  event_read_sentry(r, value))) {
        r->has_events = true;
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        read_value(r, json_array_get(value, i), depth + 1);
    json_t *object = (json_t *)value; /* Jansson's iterators take no const. */
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        read_value(r, json_object_iter_value(at), depth + 1);
}

/* The code of the "\uXXXX" that the text starts with, or 0x10000. */
static uint64_t escaped_unit(slice text)
{
    slice digits = slice_head(slice_skip(text, 2), 4);
    uint64_t unit;
    return slice_starts_with(text, "\\u") && digits.len == 4 && slice_take_hex(&digits, &unit) &&
                   digits.len == 0
               ? unit
               : 0x10000;
}

/* Jansson refuses a whole document for what real events hold: a name cut in the middle of a
 * character, a NUL in a key, a tab in a string, an unsigned 64-bit number, Python's NaN. */
static void add_repaired(buffer *out, slice text)
{
    bool in_string = false;
    while (text.len) {
        size_t length = 1;
        uint64_t unit = escaped_unit(text);
        if (unit >> 10 == 0xD800 >> 10 && escaped_unit(slice_skip(text, 6)) >> 10 == 0xDC00 >> 10) {
            length = 12;
        } else if (unit == 0 || unit >> 11 == 0xD800 >> 11) {
            utf8_add(out, UTF8_REPLACEMENT);
            text = slice_skip(text, 6);
            continue;
        } else if (in_string &&
                   ((unsigned char)text.ptr[0] >= 0x80 || (unsigned char)text.ptr[0] < ' ')) {
            uint32_t c = utf8_take(&text);
            utf8_add(out, c == UTF8_INVALID ? UTF8_REPLACEMENT : c < ' ' ? ' ' : c);
            continue;
        } else if (!in_string &&
                   (slice_take_prefix(&text, "NaN") || slice_take_prefix(&text, "Infinity") ||
                    slice_take_prefix(&text, "-Infinity"))) {
            buffer_add_string(out, "null");
            continue;
        } else if (text.ptr[0] == '\\') {
            length = 2;
        }
        in_string ^= text.ptr[0] == '"';
        while (!in_string && length < text.len && ascii_is_digit(text.ptr[length - 1]) &&
               (ascii_is_digit(text.ptr[length]) || text.ptr[length] == '.'))
            length++;
        bool is_fraction = out->len && out->data[out->len - 1] == '.';
        buffer_add(out, slice_head(text, length));
        if (length > MAX_INTEGER_DIGITS && !is_fraction && text.ptr[length - 1] != '.')
            buffer_add_string(out, ".0");
        text = slice_skip(text, length);
    }
}

static json_t *parse(slice text, json_error_t *problem)
{
    size_t flags = JSON_ALLOW_NUL | JSON_DECODE_ANY;
    json_t *value = json_loadb(text.ptr, text.len, flags, problem);
    if (value)
        return value;
    buffer repaired = {0};
    add_repaired(&repaired, text);
    value = json_loadb(buffer_slice(&repaired).ptr, repaired.len, flags, problem);
    buffer_release(&repaired);
    return value;
}

bool event_read(read_state *r, slice text, thaw_error *err)
{
    json_error_t problem;
    json_t *value = parse(text, &problem);
    if (!value)
        return error_set(err, "the JSON is broken (%s); export it again, whole", problem.text);
    read_value(r, value, 0);
    json_decref(value);
    return true;
}

/* The text tells of this ANR alone, in the first of its parts that has threads. */
void event_add_text(read_state *r, partial_anr *event, slice text)
{
    size_t first = r->partials.count;
    text_read_slice(r, text);
    const partial_anr *found = NULL;
    for (size_t i = first; i < r->partials.count && !(found && found->heads.count > 0); i++)
        found = r->partials.items[i];
    r->partials.count = first;
    if (!found)
        return;
    anr_dump own = event->dump, told = found->dump;
    if (event->heads.count == 0 || (found->heads.count > event->heads.count && !own.is_retraced)) {
        *event = *found;
        event->is_event = true;
        event->evidence = EVIDENCE_DECLARED;
        own.threads = told.threads;
        own.notes = told.notes;
        own.unread_lines = told.unread_lines;
    }
    /* The service knows the build and the device best, and the text the freeze itself. */
    slice *owns[] = {&own.package, &own.device, &own.os_version, &own.reason};
    slice tolds[] = {told.package, told.device, told.os_version, told.reason};
    for (size_t i = 0; i < COUNT_OF(owns); i++)
        if (!slice_is_known(*owns[i]))
            *owns[i] = tolds[i];
    if (!slice_is_known(own.version))
        header_set_version(&own, told.version_name, told.version_code, r->a);
    own.process = told.process;
    own.pid = told.pid;
    own.timeout_ms = told.timeout_ms;
    own.activity = told.activity;
    own.frozen = told.frozen;
    own.heap_free_percent = told.heap_free_percent;
    own.load = told.load;
    event->dump = own;
}
