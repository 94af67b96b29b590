/* kotlin_numbers.c: one counter for each name that kotlinc would put a number after. */
#include "source/scan/kotlin_numbers.h"

#include "base/buffer.h"

/* A class's name is a file's too, so none is longer. */
enum { LONGEST_NAME = 255 };

typedef struct {
    int32_t lowest;
    int32_t highest;
    LIST_OF(declaration *) counted;
} counter;

static void add_name(buffer *key, slice name)
{
    buffer_add(key, slice_head(name, LONGEST_NAME));
    buffer_add_char(key, '$');
}

/* The names go in from the inside out. Overloads have the same ones, and so share a counter. */
static void add_variables(buffer *key, const declaration *d)
{
    for (size_t i = d->variables.count; i-- > 0;)
        add_name(key, d->variables.items[i]);
}

/* Releases the key. */
static counter *counter_for(scanner *s, buffer *key, const declaration *d)
{
    for (; d && d->kind != DECLARATION_LAMBDA && d->kind != DECLARATION_CLASS; d = d->parent) {
        if (d->kind == DECLARATION_FUNCTION || d->kind == DECLARATION_PROPERTY ||
            d->kind == DECLARATION_ENUM_ENTRY)
            add_name(key, d->name);
        add_variables(key, d);
    }
    buffer_add_int(key, d ? d->tokens.first - s->src->tokens.first : -1);
    dict_entry *entry = dict_put(&s->counters, s->memory, buffer_slice(key), NULL);
    buffer_release(key);
    if (!entry->pointer)
        entry->pointer = ARENA_NEW(s->memory, counter);
    return entry->pointer;
}

void kotlin_numbers_name(scanner *s, declaration *d, const variable *innermost)
{
    if (!innermost)
        return;
    kotlin_numbers_name(s, d, innermost->outer);
    LIST_PUSH(s->memory, &d->variables, innermost->name);
}

void kotlin_numbers_assign(scanner *s, declaration *d)
{
    buffer key = {0};
    add_variables(&key, d);
    counter *count =
        counter_for(s, &key, declaration_is_argument(d) ? d->parent->parent : d->parent);
    count->lowest += !token_is(d->head - 1, "contract"); /* That one is never compiled. */
    d->lowest_number = count->lowest;
    d->highest_number = ++count->highest;
    LIST_PUSH(s->memory, &count->counted, d);
}

void kotlin_numbers_skip(scanner *s, const variable *holder)
{
    buffer key = {0};
    for (; holder; holder = holder->outer)
        add_name(&key, holder->name);
    counter_for(s, &key, s->current)->highest++;
}

static bool holds_object(const declaration *d)
{
    if (d->form == CLASS_ANONYMOUS)
        return true;
    LIST_FOR_EACH(const declaration *, child, &d->children)
        if (holds_object(*child))
            return true;
    return false;
}

void kotlin_numbers_finish(scanner *s)
{
    LIST_FOR_EACH(const dict_entry, entry, &s->counters.entries) {
        const counter *count = entry->pointer;
        size_t rivals = 0;
        for (size_t i = 0; count->counted.count > 1 && i < count->counted.count; i++)
            rivals += holds_object(count->counted.items[i]);
        LIST_FOR_EACH(declaration *, each, &count->counted) {
            if (rivals < 2 || !holds_object(*each)) {
                (*each)->lowest_number = 1;
                (*each)->highest_number = INT32_MAX;
            }
        }
    }
}
