/* body.c: parses the lines below one class line into the members of each minified name.
 *
 *     1:3:int shop.Till.sum(int):40:42 -> a    lines 1 to 3 of a() are Till.sum, inlined
 *     1:3:void total():10 -> a                 at line 10 of total()
 *     # {"id":"com.android.tools.r8.synthesized"}
 *
 * A comment such as "synthesized" or "outline" describes a whole method, which R8 keeps under its
 * minified signature. Which method that is depends on the order of the lines, and it shows in the
 * output, so this parser follows R8's own steps.
 */
#include "r8map/parse/body.h"

#include "r8map/parse/draft.h"

enum {
    RECENT_SIGNATURES = 4,
    BYTES_PER_SIGNATURE = 512, /* Of a class's text, as a rule. It only sizes a table. */
};

/* A member line, which stays open while comments or the rest of its inline stack may follow. */
typedef struct {
    r8_name_draft *name;
    r8_signature_draft *signature;
    r8_entry entry;
} member_line;

typedef struct {
    r8_body *out;
    arena *memory;
    arena *scratch;
    buffer text;
    uint64_t line_number;
    r8_version version;
    bool class_ended; /* By the header of a mapping that was appended to this one. */

    dict signatures; /* By their text, which makes equal signatures one pointer. */
    dict_entry recent[RECENT_SIGNATURES]; /* A ring of those that were last looked up. */
    size_t lookups;
    dict names;
    dict members;

    member_line open; /* Its name is NULL before the first member. */
    r8_entry_draft *latest;
    const r8_name_draft *latest_name;
    r8_member_draft *last_closed;
    uint8_t pending_marks;
    r8_member_draft *pending_key;
    bool pending_key_is_field;
} body_parser;

static void warn(body_parser *p, slice text)
{
    r8_notice_add(&p->out->notices, p->memory, (r8_notice){true, p->line_number, text});
}

/* Most lines repeat a signature of their class, and one that is known needs no second parse. Two
 * in three repeat one of the last few, as the outer frames of an inline stack do. */
static r8_signature_draft *take_signature(body_parser *p, r8_line_reader *reader)
{
    for (const dict_entry *e = p->recent; e < p->recent + RECENT_SIGNATURES && e->pointer; e++) {
        if (e->key.len <= reader->rest.len && reader->rest.ptr[e->key.len - 1] == ')' &&
            slice_has_prefix(reader->rest, e->key)) {
            reader->rest = slice_skip(reader->rest, e->key.len);
            return e->pointer;
        }
    }

    size_t closer = slice_find_char(reader->rest, ')');
    slice text = slice_head(reader->rest, closer == SLICE_NOT_FOUND ? 0 : closer + 1);
    dict_entry *known = dict_put_borrowed(&p->signatures, p->scratch, text, NULL);

    if (known->pointer) {
        reader->rest = slice_skip(reader->rest, text.len);
    } else {
        p->text.len = 0;
        r8_take_signature(reader, &p->text);
        if (!slice_equals(text, buffer_slice(&p->text))) /* A field, or odd spacing. */
            known = dict_put(&p->signatures, p->scratch, buffer_slice(&p->text), NULL);
    }
    if (!known->pointer) {
        r8_signature_draft *fresh = ARENA_NEW(p->scratch, r8_signature_draft);

        *fresh = (r8_signature_draft){known->key, .is_field = !slice_ends_with(known->key, ")")};
        known->pointer = fresh;
    }
    if (slice_ends_with(known->key, ")"))
        p->recent[p->lookups++ % RECENT_SIGNATURES] = *known;
    return known->pointer;
}

/* Most lines end as the one before them did. */
static r8_name_draft *take_name(body_parser *p, r8_line_reader *reader)
{
    slice text = reader->rest;

    if (p->open.name && slice_take_prefix(&text, "-> ") && slice_equals(text, p->open.name->text))
        return p->open.name;
    text = r8_take_minified_name(reader);

    dict_entry *known = dict_put_borrowed(&p->names, p->scratch, text, NULL);
    if (!known->pointer) {
        r8_name_draft *name = ARENA_NEW(p->scratch, r8_name_draft);
        name->text = text;
        known->pointer = name;
    }
    return known->pointer;
}

/* The two pieces make "TYPE" or "TYPE(TYPE,TYPE)". */
static r8_member_draft *member_under(body_parser *p, const r8_name_draft *name, slice type,
                                     slice parameters)
{
    p->text.len = 0;
    buffer_add(&p->text, name->text);
    buffer_add_char(&p->text, ' ');
    buffer_add(&p->text, type);
    buffer_add(&p->text, parameters);

    dict_entry *known = dict_put(&p->members, p->scratch, buffer_slice(&p->text), NULL);
    if (!known->pointer) {
        r8_member_draft *fresh = ARENA_NEW(p->scratch, r8_member_draft);
        fresh->name = name;
        known->pointer = fresh;
    }
    return known->pointer;
}

static r8_member_draft *default_member(body_parser *p, const r8_name_draft *name, slice signature)
{
    return member_under(p, name, slice_before(signature, ' '),
                        slice_skip(signature, slice_before(signature, '(').len));
}

static bool last_closed_has(const body_parser *p, const r8_signature_draft *signature)
{
    return p->last_closed && p->last_closed->signature == signature;
}

static void close_line(body_parser *p)
{
    r8_name_draft *name = p->open.name;
    r8_signature_draft *signature = p->open.signature;

    if (!name)
        return;
    if (!p->open.entry.has_minified || !last_closed_has(p, signature) ||
        p->last_closed->name != name) {
        p->last_closed = p->pending_key && p->pending_key_is_field == signature->is_field
                             ? p->pending_key
                             : default_member(p, name, signature->text);
        if (!p->last_closed->signature)
            p->last_closed->signature = signature;
        if (signature->is_field)
            LIST_PUSH(p->scratch, &name->fields, p->last_closed->signature);
    }
    p->last_closed->marks |= p->pending_marks;
    p->pending_marks = 0;
    p->pending_key = NULL;
}

static r8_entry *add_entry(body_parser *p, r8_name_draft *name, r8_signature_draft *signature)
{
    r8_member_draft *key = NULL;

    if (p->latest && p->latest->signature == signature && p->latest_name == name)
        key = p->latest->key;
    else if (last_closed_has(p, signature))
        key = p->last_closed;
    p->latest = LIST_APPEND(p->scratch, &name->drafts);
    p->latest->signature = signature;
    p->latest->key = key;
    p->latest_name = name;
    return LIST_APPEND(p->scratch, &name->entries);
}

static const char *read_member_line(body_parser *p, slice text)
{
    r8_line_reader reader = {.rest = text};
    r8_range minified = {0}, original = {0};
    bool is_lone_line = false;
    bool has_minified = r8_take_minified_range(&reader, &minified);
    r8_signature_draft *signature = take_signature(p, &reader);
    bool has_original = r8_take_original_range(&reader, &original, &is_lone_line);
    r8_name_draft *name = take_name(p, &reader);

    if (reader.fault)
        return reader.fault;

    r8_entry entry = {minified, original, .has_minified = has_minified,
                      .has_original = has_original};
    if (!signature->is_field)
        *add_entry(p, name, signature) = entry;
    if (!is_lone_line || name != p->open.name || !r8_in_same_run(&p->open.entry, &entry))
        close_line(p);
    p->open = (member_line){name, signature, entry};
    return NULL;
}

static void set_residual_signature(body_parser *p, const r8_metadata *metadata)
{
    p->pending_key_is_field = metadata->kind == R8_META_FIELD_SIGNATURE;
    p->pending_key = member_under(p, p->open.name, metadata->text, SLICE_UNKNOWN);
    if (p->pending_key_is_field != p->open.signature->is_field)
        warn(p, SLICE_LITERAL("the residual signature is for another kind of member"));
    if (!p->latest)
        return;
    if (p->pending_key_is_field)
        p->pending_key = NULL;
    else if (!last_closed_has(p, p->latest->signature))
        p->latest->key = p->pending_key;
}

/* It lives in the scratch memory and the class's text, which outlast the draft. */
static void add_note(body_parser *p, const r8_metadata *metadata)
{
    bool is_callsite = metadata->kind == R8_META_CALLSITE;

    if (!p->latest->notes)
        p->latest->notes = ARENA_NEW(p->scratch, r8_notes_draft);

    r8_metadata *note = is_callsite ? &p->latest->notes->callsite : &p->latest->notes->rewrite;
    if (note->kind == R8_META_NOTHING)
        *note = *metadata;
    else
        warn(p, is_callsite ? SLICE_LITERAL("a second outlineCallsite for one line is ignored")
                            : SLICE_LITERAL("a second rewriteFrame for one line is ignored"));
}

static void annotate_member(body_parser *p, const r8_metadata *metadata)
{
    p->pending_marks |= metadata->marks;
    if (metadata->kind == R8_META_METHOD_SIGNATURE || metadata->kind == R8_META_FIELD_SIGNATURE)
        set_residual_signature(p, metadata);
    if (!p->latest)
        return;
    p->latest->marks |= metadata->marks;
    if (metadata->kind == R8_META_CALLSITE || metadata->kind == R8_META_REWRITE)
        add_note(p, metadata);
}

static const char *read_comment(body_parser *p, slice comment)
{
    slice json = r8_comment_json(comment);

    if (!slice_is_known(json))
        return NULL;

    r8_metadata metadata = r8_read_metadata(json, p->version, p->scratch);
    if (metadata.kind == R8_META_MALFORMED)
        return metadata.text.ptr;
    if (metadata.kind == R8_META_VERSION) { /* The scan has told of it. */
        p->version = metadata.version;
        p->class_ended = true;
        return NULL;
    }
    warn(p, metadata.warning);
    r8_notice_add(&p->out->notices, p->memory, (r8_notice){false, p->line_number, metadata.info});
    if (p->open.name && !p->class_ended)
        annotate_member(p, &metadata);
    return NULL;
}

static const char *read_line(body_parser *p, slice line)
{
    slice content = r8_skip_space(slice_skip(line, slice_starts_with(line, "    ") ? 4 : 0));

    if (content.len == 0)
        return NULL;
    if (content.ptr[0] == '#')
        return read_comment(p, content);
    if (p->class_ended)
        return "a member stands outside any class";
    if (content.ptr == line.ptr)
        return "this is neither a class line nor an indented member";
    return read_member_line(p, content);
}

static void end_overload(body_parser *p, r8_name_draft *name, size_t end)
{
    const r8_entry_draft *last = &name->drafts.items[end - 1];
    const r8_member_draft *method =
        last->key ? last->key : default_member(p, name, last->signature->text);

    *LIST_APPEND(p->scratch, &name->overloads) =
        method->signature ? (r8_overload_draft){end, method->signature, method->marks}
                          : (r8_overload_draft){end, last->signature, last->marks};
}

/* An overload ends where the outermost method changes, unless the first is also the last. */
static void cut_into_overloads(body_parser *p, r8_name_draft *name)
{
    const r8_entry *entries = name->entries.items;
    const r8_entry_draft *drafts = name->drafts.items;
    size_t count = name->entries.count;
    size_t run_end = r8_run_end(entries, 0, count);
    bool is_one_overload = drafts[run_end - 1].signature == drafts[count - 1].signature;

    name->ascending = entries[0].has_minified;
    for (size_t start = run_end; start < count; start = run_end) {
        run_end = r8_run_end(entries, start, count);
        if (!entries[start].has_minified ||
            entries[start].minified.first <= entries[start - 1].minified.last)
            name->ascending = false;
        if (!is_one_overload && drafts[start - 1].signature != drafts[run_end - 1].signature)
            end_overload(p, name, start);
    }
    end_overload(p, name, count);
}

/* The key and its members lie side by side, which saves a lookup a cache miss. */
static const char *finish_names(body_parser *p)
{
    close_line(p);
    dict_reserve(&p->out->names, p->memory, p->names.entries.count);
    LIST_FOR_EACH(const dict_entry, named, &p->names.entries) {
        r8_name_draft *name = named->pointer;
        dict_entry *kept = dict_put(&p->out->names, p->memory, name->text, NULL);

        if (name->entries.count > 0)
            cut_into_overloads(p, name);
        kept->pointer = r8_pack_members(name, p->memory);
        if (!kept->pointer)
            return "the class that ends here has over 1 GiB of lines for one name";
    }
    return NULL;
}

bool r8_parse_body(r8_body *out, const r8_body_source *source, arena *a, arena *scratch,
                   thaw_error *err)
{
    body_parser p = {.out = out, .memory = a, .scratch = scratch, .version = source->version};
    const char *fault = NULL;
    slice rest = source->text;
    slice line;

    *out = (r8_body){0};
    dict_reserve(&p.signatures, scratch, rest.len / BYTES_PER_SIGNATURE);
    p.line_number = source->class_line;
    while (!fault && slice_next_line(&rest, &line)) {
        p.line_number++;
        fault = read_line(&p, line);
    }
    if (!fault)
        fault = finish_names(&p);
    if (fault)
        r8_malformed(err, source->mapping_name, p.line_number, fault);
    buffer_release(&p.text);
    arena_reset(scratch);
    return !fault;
}
