/* draft.c: packs one name's members in two like passes. The first only measures. */
#include "r8map/parse/draft.h"

typedef struct {
    const r8_name_draft *name;
    char *block; /* NULL in the first pass. */
    size_t size;
} packer;

/* Adds a header and the bytes that follow it. */
static r8_offset add(packer *p, const void *header, size_t header_size, slice tail)
{
    size_t start = p->size;

    p->size += header_size + tail.len + r8_padding_after(tail.len);
    if (p->block) {
        memset(p->block + p->size - R8_ALIGNMENT, 0, R8_ALIGNMENT);
        memcpy(p->block + start, header, header_size);
        if (tail.len > 0)
            memcpy(p->block + start + header_size, tail.ptr, tail.len);
    }
    return (r8_offset)start;
}

static void split_signature(r8_signature *out, slice text)
{
    size_t type_end = slice_before(text, ' ').len;
    size_t name_end = slice_before(text, '(').len;
    size_t name_start = name_end;

    while (name_start > type_end + 1 && text.ptr[name_start - 1] != '.')
        name_start--;
    *out = (r8_signature){(uint32_t)type_end, (uint32_t)name_start, (uint32_t)name_end,
                          (uint32_t)text.len};
}

/* Both passes go in one order, so the second knows a first meeting by its place. */
static r8_offset add_signature(packer *p, r8_signature_draft *signature)
{
    if (p->block ? signature->offset == p->size : signature->packed_for != p->name) {
        r8_signature header = {0};

        if (p->block)
            split_signature(&header, signature->text);
        signature->packed_for = p->name;
        signature->offset = add(p, &header, sizeof header, signature->text);
    }
    return signature->offset;
}

static r8_offset add_notes(packer *p, const r8_notes_draft *draft)
{
    const r8_metadata *callsite = &draft->callsite;
    const r8_metadata *rewrite = &draft->rewrite;
    r8_notes notes = {0};

    if (callsite->kind == R8_META_CALLSITE)
        notes.callsite =
            add(p, &(r8_callsite){(uint32_t)callsite->positions.count}, sizeof(r8_callsite),
                (slice){(const char *)callsite->positions.items,
                        callsite->positions.count * sizeof(r8_outline_position)});
    if (rewrite->kind == R8_META_REWRITE)
        notes.rewrite = add(p, &(r8_rewrite){rewrite->inner_frames, (uint32_t)rewrite->thrown.len},
                            sizeof(r8_rewrite), rewrite->thrown);
    return add(p, &notes, sizeof notes, SLICE_UNKNOWN);
}

/* All that the three arrays point to. */
static void add_targets(packer *p, r8_name_draft *name)
{
    p->size = sizeof(r8_members) + name->entries.count * sizeof(r8_entry) +
              name->overloads.count * sizeof(r8_overload) + name->fields.count * sizeof(r8_offset);
    for (size_t i = 0; i < name->entries.count; i++) {
        const r8_entry_draft *draft = &name->drafts.items[i];

        name->entries.items[i].signature = add_signature(p, draft->signature);
        if (draft->notes)
            name->entries.items[i].notes = add_notes(p, draft->notes) & R8_MAX_MEMBERS_BYTES;
    }
    LIST_FOR_EACH(const r8_overload_draft, overload, &name->overloads)
        add_signature(p, overload->method);
    for (size_t i = 0; i < name->fields.count; i++)
        add_signature(p, name->fields.items[i]);
}

r8_members *r8_pack_members(r8_name_draft *name, arena *a)
{
    packer p = {name};

    add_targets(&p, name);
    if (p.size > R8_MAX_MEMBERS_BYTES)
        return NULL;

    r8_members head = {(uint32_t)p.size, (uint32_t)name->entries.count,
                       (uint32_t)name->overloads.count, (uint32_t)name->fields.count,
                       name->ascending};
    uint32_t start = 0;

    p = (packer){name, arena_alloc_unzeroed(a, p.size, 1)};
    add(&p, &head, sizeof head,
        (slice){(const char *)name->entries.items, name->entries.count * sizeof(r8_entry)});
    LIST_FOR_EACH(const r8_overload_draft, draft, &name->overloads) {
        r8_overload overload = {start, (uint32_t)draft->end, draft->method->offset, draft->marks};

        add(&p, &overload, sizeof overload, SLICE_UNKNOWN);
        start = overload.end;
    }
    for (size_t i = 0; i < name->fields.count; i++)
        add(&p, &name->fields.items[i]->offset, sizeof(r8_offset), SLICE_UNKNOWN);
    add_targets(&p, name);
    return (r8_members *)(void *)p.block;
}
