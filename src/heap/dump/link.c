/* link.c: turns the ids among the kept values into numbers of objects, and reads the few other
 * fields that matter before the values are dropped. Sizes and references follow Android Studio's
 * rules, which docs/heap.md states. */
#include "heap/dump/dump.h"

#include "base/memory.h"
#include "text/number.h"
#include <inttypes.h>
#include <stdlib.h>

enum { STEPS_TO_A_SERVICE = 8 };

typedef struct {
    heap_dump *dump;
    uint32_t *table; /* Objects by id, with linear probing, at most half full. */
    unsigned table_bits;
    size_t *values_at; /* For each object. */
    int64_t lost_references;
} linker;

static uint32_t *place_of(const linker *l, uint64_t id)
{
    size_t mask = ((size_t)1 << l->table_bits) - 1;
    size_t at = (size_t)((id * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - l->table_bits));
    while (l->table[at] && l->dump->objects[l->table[at]].id != id)
        at = (at + 1) & mask;
    return &l->table[at];
}

static uint32_t object_at(linker *l, const char *bytes)
{
    uint64_t id = dump_big_endian(bytes, l->dump->id_size);
    uint32_t object = id ? *place_of(l, id) : 0;
    l->lost_references += id && !object;
    return object;
}

static slice values_of(const linker *l, uint32_t object)
{
    uint32_t length;
    const char *at = l->dump->values.data + l->values_at[object];
    memcpy(&length, at, sizeof length);
    return (slice){at + sizeof length, length};
}

static bool is_referent(const dump_field *field)
{
    return slice_is(field->name, "referent") &&
           slice_is(field->owner->name, "java.lang.ref.Reference");
}

/* An instance's values are its own class's fields, then each superclass's. */
static const char *lay_out(heap_dump *d, dump_type *type, size_t length)
{
    size_t depth = 0;
    bool was_laid_out = type->is_laid_out;
    type->is_laid_out = true;
    for (dump_type *at = type; at && !was_laid_out && type->value_bytes <= length; at = at->super) {
        if (++depth > LIMIT_HEAP_SUPERCLASSES)
            return "has superclasses without end";
        LIST_FOR_EACH(dump_field, field, &at->fields) {
            field->offset = (uint32_t)type->value_bytes;
            if (field->value_type == VALUE_OBJECT && !is_referent(field))
                LIST_PUSH(d->memory, &type->references, *field);
            type->value_bytes += dump_value_size(d, field->value_type);
        }
    }
    return type->value_bytes > length ? "has more fields than an instance of it" : NULL;
}

static uint32_t size_of_a_class(const heap_dump *d)
{
    LIST_FOR_EACH(dump_type *const, type, &d->types)
        if ((*type)->is_defined && slice_is((*type)->name, "java.lang.Class"))
            return (*type)->instance_size;
    return 0;
}

/* Indexes the objects, and gives each its size and its place among the slots. */
static bool measure(linker *l, thaw_error *err)
{
    heap_dump *d = l->dump;
    uint32_t class_size = size_of_a_class(d);
    uint64_t slots = d->roots.len / (1 + d->id_size);
    size_t next_values = 0;
    int64_t classless = 0;
    for (uint32_t i = 1; i < d->count && slots <= LIMIT_HEAP_REFERENCES; i++) {
        dump_object *o = &d->objects[i];
        dump_type *type = dump_type_of(d, i);
        uint32_t *place = place_of(l, o->id);
        if (!*place)
            *place = i;
        o->first_slot = (uint32_t)slots;
        if (o->kind == OBJECT_PRIMITIVES)
            continue;
        l->values_at[i] = next_values;
        size_t length = values_of(l, i).len;
        next_values += sizeof(uint32_t) + length;
        if (o->kind != OBJECT_INSTANCE) {
            o->size += o->kind == OBJECT_CLASS ? class_size : 0;
            slots += length / d->id_size;
            continue;
        }
        const char *damage = lay_out(d, type, length);
        if (damage)
            return error_set(err,
                             "%s is damaged at byte %" PRIu64 ": the class %s %s; take the dump "
                             "again",
                             d->report->input.ptr, type->file_offset, type->name.ptr, damage);
        classless += !type->is_defined;
        o->size = type->is_defined ? type->instance_size : o->size;
        slots += type->references.count;
    }
    if (slots > LIMIT_HEAP_REFERENCES)
        return error_set(err,
                         "%s has more than the limit of 2 billion references; dump a smaller heap",
                         d->report->input.ptr);
    d->objects[d->count] = (dump_object){.first_slot = (uint32_t)slots};
    if (classless > 0)
        LIST_PUSH(d->memory, &d->report->notes,
                  arena_format(d->memory,
                               "The dump lacks the class of %s, so what they refer to is unknown.",
                               number_counted(d->memory, classless, "object").ptr));
    return true;
}

static void link_roots(linker *l)
{
    heap_dump *d = l->dump;
    uint32_t *slot = d->slots;
    for (size_t at = 0; at < d->roots.len; at += 1 + d->id_size) {
        uint8_t number = (uint8_t)d->roots.data[at];
        *slot = object_at(l, d->roots.data + at + 1);
        dump_object *root = &d->objects[*slot++];
        if (root->root == 0 || number < root->root)
            root->root = number;
    }
}

static void link_object(linker *l, uint32_t object)
{
    const heap_dump *d = l->dump;
    const dump_object *o = &d->objects[object];
    uint32_t count = o[1].first_slot - o->first_slot;
    if (count == 0)
        return;
    const char *values = values_of(l, object).ptr;
    const dump_field *fields = dump_type_of(d, object)->references.items;
    for (uint32_t i = 0; i < count; i++) {
        size_t offset = o->kind == OBJECT_INSTANCE ? fields[i].offset : i * d->id_size;
        d->slots[o->first_slot + i] = object_at(l, values + offset);
    }
}

/* A field of the platform's, whose name no mapping changes. */
typedef struct {
    const char *class_name, *name;
    uint8_t value_type;
    /* For each type: one more than the field's offset, -1 without it, 0 untried. */
    int64_t *offsets;
} known_field;

static int64_t find_offset(const heap_dump *d, const dump_type *type, const known_field *wanted)
{
    int64_t offset = 0;
    for (; type; type = type->super) {
        LIST_FOR_EACH(const dump_field, field, &type->fields) {
            if (field->value_type == wanted->value_type && slice_is(field->name, wanted->name) &&
                slice_is(type->name, wanted->class_name))
                return offset + 1;
            offset += (int64_t)dump_value_size(d, field->value_type);
        }
    }
    return -1;
}

/* 0 if the object has no such field. A reference gives the number of its object. */
static uint64_t read_field(const linker *l, uint64_t object, known_field *field)
{
    const heap_dump *d = l->dump;
    const dump_object *o = &d->objects[object];
    if (o->kind != OBJECT_INSTANCE)
        return 0;
    if (!field->offsets)
        field->offsets = ARENA_ARRAY(d->memory, int64_t, d->types.count);
    if (field->offsets[o->type] == 0)
        field->offsets[o->type] = find_offset(d, d->types.items[o->type], field);
    if (field->offsets[o->type] < 0)
        return 0;
    uint64_t value =
        dump_big_endian(values_of(l, (uint32_t)object).ptr + field->offsets[o->type] - 1,
                        dump_value_size(d, field->value_type));
    return field->value_type == VALUE_OBJECT && value ? *place_of(l, value) : value;
}

/* Since Android 7 a Cleaner ties an object, such as a Bitmap, to the size of its native memory. */
static void find_native_memory(const linker *l)
{
    known_field thunk = {"sun.misc.Cleaner", "thunk", VALUE_OBJECT};
    known_field registry = {"libcore.util.NativeAllocationRegistry$CleanerThunk", "this$0",
                            VALUE_OBJECT};
    known_field size = {"libcore.util.NativeAllocationRegistry", "size", VALUE_LONG};
    known_field referent = {"java.lang.ref.Reference", "referent", VALUE_OBJECT};
    heap_dump *d = l->dump;
    LIST_FOR_EACH(dump_type *const, type, &d->types)
        d->registers_natives |= slice_is((*type)->name, size.class_name);
    for (uint32_t i = 1; i < d->count && d->registers_natives; i++) {
        uint64_t bytes = read_field(l, read_field(l, read_field(l, i, &thunk), &registry), &size);
        uint32_t owner = bytes ? (uint32_t)read_field(l, i, &referent) : 0;
        if (owner && bytes <= UINT32_MAX)
            LIST_PUSH(d->memory, &d->natives, (dump_native){owner, (int64_t)bytes});
    }
}

/* The map is an ArrayMap or a HashMap, and either keeps its values within a few steps. */
static void spare_services_in(heap_dump *d, uint32_t map)
{
    index_list queue = {0};
    uint8_t *is_seen = memory_alloc_zeroed(d->count, 1);
    LIST_PUSH(d->memory, &queue, map);
    is_seen[0] = true;
    for (size_t step = 0, at = 0; step <= STEPS_TO_A_SERVICE; step++) {
        for (size_t end = queue.count; at < end; at++) {
            dump_object *o = &d->objects[queue.items[at]];
            if (o->leak == LEAK_SERVICE) {
                o->leak = LEAK_NONE;
                continue;
            }
            for (uint32_t slot = o->first_slot; o->kind != OBJECT_CLASS && slot < o[1].first_slot;
                 slot++) {
                if (!is_seen[d->slots[slot]])
                    LIST_PUSH(d->memory, &queue, d->slots[slot]);
                is_seen[d->slots[slot]] = true;
            }
        }
    }
    free(is_seen);
}

/* An activity says that it was destroyed. A service does not, but ActivityThread lists it from the
 * end of onCreate to the start of onDestroy, and in those two it is a local variable. */
static void find_destroyed(const linker *l)
{
    known_field destroyed = {"android.app.Activity", "mDestroyed", VALUE_BOOLEAN};
    known_field thread = {"android.app.Service", "mThread", VALUE_OBJECT};
    known_field services = {"android.app.ActivityThread", "mServices", VALUE_OBJECT};
    heap_dump *d = l->dump;
    uint32_t running = 0;
    for (uint32_t i = 1; i < d->count; i++) {
        if (read_field(l, i, &destroyed))
            d->objects[i].leak = LEAK_ACTIVITY;
        uint32_t map = (uint32_t)read_field(l, read_field(l, i, &thread), &services);
        if (map && (!running || map == running) && !d->objects[i].root) {
            d->objects[i].leak = LEAK_SERVICE;
            running = map;
        }
    }
    if (running)
        spare_services_in(d, running);
}

bool dump_link(heap_dump *d, thaw_error *err)
{
    linker l = {.dump = d, .table_bits = 4};
    while (((size_t)1 << l.table_bits) < 2 * (size_t)d->count)
        l.table_bits++;
    l.table = memory_alloc_zeroed((size_t)1 << l.table_bits, sizeof *l.table);
    l.values_at = memory_alloc_zeroed(d->count, sizeof *l.values_at);

    dump_progress(d, "following references");
    bool ok = measure(&l, err);
    if (ok) {
        d->slots =
            memory_alloc_zeroed(d->objects[d->count].first_slot + (size_t)1, sizeof *d->slots);
        link_roots(&l);
        for (uint32_t i = 1; i < d->count; i++)
            link_object(&l, i);
        find_native_memory(&l);
        find_destroyed(&l);
    }
    /* A sound dump has a few: each runtime leaves out some objects of its own. */
    if (l.lost_references > d->count / 100)
        LIST_PUSH(
            d->memory, &d->report->notes,
            arena_format(d->memory,
                         "The dump lacks the objects of %s, so retained sizes may be too small.",
                         number_counted(d->memory, l.lost_references, "reference").ptr));
    free(l.table);
    free(l.values_at);
    buffer_release(&d->values);
    buffer_release(&d->roots);
    return ok;
}
