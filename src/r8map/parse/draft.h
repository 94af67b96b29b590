/* draft.h: a class's members while its lines are being read, and the step that packs them. */
#pragma once

#include "r8map/parse/metadata.h"

typedef struct r8_name_draft r8_name_draft;

typedef struct {
    slice text; /* As in r8_signature. */
    bool is_field;
    const r8_name_draft *packed_for; /* The last name whose block got a copy, and where. */
    r8_offset offset;
} r8_signature_draft;

/* What the class keeps under one minified name and signature. */
typedef struct {
    r8_signature_draft *signature; /* NULL until a line has been closed under it. */
    const r8_name_draft *name;
    uint8_t marks;
} r8_member_draft;

/* Each is of kind R8_META_NOTHING unless the line has such a comment. */
typedef struct {
    r8_metadata callsite;
    r8_metadata rewrite;
} r8_notes_draft;

/* What goes with the r8_entry at the same place in a name's lists. */
typedef struct {
    r8_signature_draft *signature;
    r8_member_draft *key;  /* NULL for the default: the minified name with the original types. */
    r8_notes_draft *notes; /* May be NULL. */
    uint8_t marks;
} r8_entry_draft;

typedef struct {
    size_t end;
    r8_signature_draft *method;
    uint8_t marks;
} r8_overload_draft;

struct r8_name_draft {
    slice text;
    LIST_OF(r8_entry) entries; /* Without their offsets. */
    LIST_OF(r8_entry_draft) drafts;
    LIST_OF(r8_overload_draft) overloads;
    LIST_OF(r8_signature_draft *) fields;
    bool ascending;
};

/* NULL if the block would be over R8_MAX_MEMBERS_BYTES. */
r8_members *r8_pack_members(r8_name_draft *name, arena *a);
