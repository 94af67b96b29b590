/* records.c: a writer and a reader for each thing in the index. A reader trusts nothing: what it
 * gives back undamaged can be searched without a step out of bounds. */
#include "r8map/index/records.h"

#include "base/bounds.h"

/* The shortest class line, "a->b:" with its LF, has six bytes. */
#define MAX_CLASSES (LIMIT_MAPPING_BYTES / 6)

static slice take_known_text(wire_reader *in)
{
    slice text = wire_take_text(in);

    in->damaged |= !slice_is_known(text);
    return text;
}

static void write_summary(buffer *out, const void *value)
{
    const r8_summary *summary = value;

    wire_put(out, summary->class_count);
    wire_put(out, summary->source_file_count);
    wire_put(out, summary->text_blocks);
    wire_put(out, summary->is_plain);
    wire_put(out, summary->hash);
    wire_put_text(out, summary->build.map_id);
    wire_put_text(out, summary->build.package);
    wire_put(out, (uint64_t)summary->build.version_code);
    wire_put_text(out, summary->build.proguard_uuid);
    wire_put_text(out, summary->build.commit);
    wire_put(out, summary->notices.count);
    LIST_FOR_EACH(const r8_notice, notice, &summary->notices) {
        wire_put(out, notice->is_warning);
        wire_put(out, notice->line);
        wire_put_text(out, notice->text);
    }
}

static void *read_summary(wire_reader *in, arena *a)
{
    r8_summary *summary = ARENA_NEW(a, r8_summary);

    summary->class_count = (size_t)wire_take(in, MAX_CLASSES);
    summary->source_file_count = (size_t)wire_take(in, MAX_CLASSES);
    summary->text_blocks = (size_t)wire_take(in, MAX_CLASSES);
    summary->is_plain = wire_take(in, 1);
    summary->hash = (r8map_hash_verdict)wire_take(in, R8_HASH_UNCHECKED);
    summary->build.map_id = wire_take_text(in);
    summary->build.package = wire_take_text(in);
    summary->build.version_code = (int64_t)wire_take(in, UINT64_MAX);
    summary->build.proguard_uuid = wire_take_text(in);
    summary->build.commit = wire_take_text(in);
    for (uint64_t left = wire_take(in, R8_MAX_NOTICES); left > 0; left--) {
        r8_notice *notice = LIST_APPEND(a, &summary->notices);

        notice->is_warning = wire_take(in, 1);
        notice->line = wire_take(in, UINT64_MAX);
        notice->text = take_known_text(in);
    }
    return summary;
}

static void write_source_file(buffer *out, const void *value)
{
    const r8_source_file *file = value;

    wire_put_text(out, file->name);
    wire_put(out, file->visibility);
    wire_put_text(out, file->owner);
}

static void *read_source_file(wire_reader *in, arena *a)
{
    r8_source_file *file = ARENA_NEW(a, r8_source_file);

    file->name = take_known_text(in);
    file->visibility = (r8_visibility)wire_take(in, R8_SEEN_IF_UNNAMED);
    file->owner = wire_take_text(in);
    return file;
}

static void write_class(buffer *out, const void *value)
{
    const r8_class *mapped = value;

    wire_put_text(out, mapped->original);
    wire_put_text(out, mapped->source_file);
    wire_put(out, mapped->line);
    wire_put(out, mapped->body_offset);
    wire_put(out, mapped->body_length);
    wire_put(out, mapped->version);
    wire_put(out, mapped->first_row);
    wire_put(out, mapped->file != NULL);
    if (mapped->file)
        write_source_file(out, mapped->file);
}

static void *read_class(wire_reader *in, arena *a)
{
    r8_class *mapped = ARENA_NEW(a, r8_class);

    mapped->original = take_known_text(in);
    mapped->source_file = wire_take_text(in);
    mapped->line = wire_take(in, UINT64_MAX);
    mapped->body_offset = wire_take(in, LIMIT_MAPPING_BYTES);
    mapped->body_length = wire_take(in, LIMIT_MAPPING_BYTES);
    mapped->version = (r8_version)wire_take(in, R8_VERSION_2_2);
    mapped->first_row = wire_take(in, LIMIT_MAPPING_BYTES);
    if (wire_take(in, 1))
        mapped->file = read_source_file(in, a);
    return mapped;
}

static void write_members(buffer *out, const void *value)
{
    buffer_add(out, (slice){value, ((const r8_members *)value)->size});
}

static bool has_room(const r8_members *members, r8_offset offset, uint64_t size)
{
    return offset > 0 && offset % R8_ALIGNMENT == 0 && offset + size <= members->size;
}

static bool has_signature(const r8_members *members, r8_offset offset)
{
    if (!has_room(members, offset, sizeof(r8_signature)))
        return false;

    const r8_signature *s = r8_signature_at(members, offset);
    return s->type_end < s->name_start && s->name_start <= s->name_end &&
           s->name_end <= s->length && has_room(members, offset, sizeof *s + (uint64_t)s->length);
}

static bool has_callsite(const r8_members *members, r8_offset offset)
{
    if (!has_room(members, offset, sizeof(r8_callsite)))
        return false;

    const r8_callsite *callsite = r8_members_at(members, offset);
    return has_room(members, offset,
                    sizeof *callsite + (uint64_t)callsite->count * sizeof *callsite->positions);
}

static bool has_rewrite(const r8_members *members, r8_offset offset)
{
    if (!has_room(members, offset, sizeof(r8_rewrite)))
        return false;

    const r8_rewrite *rewrite = r8_members_at(members, offset);
    return has_room(members, offset, sizeof *rewrite + (uint64_t)rewrite->length);
}

static bool is_sound_entry(const r8_members *members, const r8_entry *entry)
{
    if (entry->minified.first > entry->minified.last ||
        entry->original.first > entry->original.last || !has_signature(members, entry->signature) ||
        (entry->notes && !has_room(members, entry->notes, sizeof(r8_notes))))
        return false;

    r8_notes notes = r8_notes_of(members, entry);
    return (!notes.callsite || has_callsite(members, notes.callsite)) &&
           (!notes.rewrite || has_rewrite(members, notes.rewrite));
}

static bool are_sound(const r8_members *members, size_t size)
{
    uint32_t covered = 0;

    if (size < sizeof *members || members->size != size ||
        sizeof *members + (uint64_t)members->entry_count * sizeof(r8_entry) +
                (uint64_t)members->overload_count * sizeof(r8_overload) +
                (uint64_t)members->field_count * sizeof(r8_offset) >
            size)
        return false;
    for (size_t i = 0; i < members->entry_count; i++)
        if (!is_sound_entry(members, &members->entries[i]))
            return false;
    for (size_t i = 0; i < members->overload_count; i++) {
        const r8_overload *overload = &r8_overloads(members)[i];

        if (overload->start != covered || overload->end <= covered ||
            !has_signature(members, overload->method))
            return false;
        covered = overload->end;
    }
    for (size_t i = 0; i < members->field_count; i++)
        if (!has_signature(members, r8_fields(members)[i]))
            return false;
    return covered == members->entry_count;
}

/* They are used where they lie. */
static void *read_members(wire_reader *in, arena *a)
{
    void *members = (void *)in->rest.ptr;

    (void)a;
    in->damaged |= !are_sound(members, in->rest.len);
    return members;
}

const r8_codec r8_summary_codec = {write_summary, read_summary};
const r8_codec r8_class_codec = {write_class, read_class};
const r8_codec r8_source_file_codec = {write_source_file, read_source_file};
const r8_codec r8_members_codec = {write_members, read_members};
