/* line_ranges.c: searches each overload of a minified name on its own, and keeps every match. */
#include "r8map/lookup/line_ranges.h"

enum { LAST_LINE_OF_ANY_METHOD = 65535 };

typedef enum {
    PICK_CONTAINING,              /* An overload's first run that contains the position. */
    PICK_CONTAINING_OR_RANGELESS, /* That, or else its first entry without a range. */
    PICK_ALL_RANGELESS,
} pick_rule;

static bool contains(const r8_entry *entry, int32_t position)
{
    return entry->has_minified && entry->minified.first <= position &&
           position <= entry->minified.last;
}

static void add_run(r8_line_ranges *ranges, const r8_members *members, const r8_overload *overload,
                    size_t start, arena *a)
{
    size_t end = r8_run_end(members->entries, start, overload->end);
    LIST_PUSH(a, &ranges->stacks, (r8_line_range){overload, &members->entries[start], end - start});
}

/* The steps have no branch, since none could be predicted. */
static void bisect(r8_line_ranges *ranges, const r8_members *members, int32_t position, arena *a)
{
    const r8_entry *entry = members->entries;
    const r8_overload *overload = r8_overloads(members);

    for (size_t left = members->entry_count; left > 1; left -= left / 2)
        entry += entry[left / 2 - 1].minified.last < position ? left / 2 : 0;
    if (members->entry_count == 0 || !contains(entry, position))
        return;

    size_t start = (size_t)(entry - members->entries);
    for (size_t left = members->overload_count; left > 1; left -= left / 2)
        overload += overload[left / 2 - 1].end <= start ? left / 2 : 0;
    add_run(ranges, members, overload, start, a);
}

static void search_overload(r8_line_ranges *ranges, const r8_members *members,
                            const r8_overload *overload, pick_rule rule, int32_t position, arena *a)
{
    size_t first_rangeless = overload->end;

    for (size_t i = overload->start; i < overload->end; i++) {
        const r8_entry *entry = &members->entries[i];

        if (rule != PICK_ALL_RANGELESS && contains(entry, position)) {
            add_run(ranges, members, overload, i, a);
            return;
        }
        if (entry->has_minified)
            continue;
        if (rule == PICK_ALL_RANGELESS)
            add_run(ranges, members, overload, i, a);
        first_rangeless = size_min(first_rangeless, i);
    }
    if (rule == PICK_CONTAINING_OR_RANGELESS && first_rangeless < overload->end)
        add_run(ranges, members, overload, first_rangeless, a);
}

static r8_line_ranges search(const r8_members *members, pick_rule rule, int32_t position, arena *a)
{
    r8_line_ranges ranges = {.position = position};

    if (!members->ascending)
        for (size_t i = 0; i < members->overload_count; i++)
            search_overload(&ranges, members, &r8_overloads(members)[i], rule, position, a);
    else if (rule != PICK_ALL_RANGELESS)
        bisect(&ranges, members, position, a);
    return ranges;
}

/* R8 looks only at the last matching entry of each overload, and takes the first call site. */
static const r8_callsite *find_callsite(const r8_members *members, const r8_line_ranges *ranges)
{
    for (size_t i = 0; i < ranges->stacks.count; i++) {
        const r8_line_range *range = &ranges->stacks.items[i];
        bool ends_overload = i + 1 == ranges->stacks.count || range[1].overload != range->overload;
        r8_offset callsite = r8_notes_of(members, &range->entries[range->count - 1]).callsite;

        if (ends_overload && callsite)
            return r8_members_at(members, callsite);
    }
    return NULL;
}

static int32_t position_in_caller(const r8_callsite *callsite, int32_t in_outline)
{
    for (size_t i = callsite->count; i-- > 0;)
        if (callsite->positions[i].in_outline == in_outline)
            return callsite->positions[i].in_caller;
    return in_outline;
}

static r8_line_ranges search_past_outline(const r8_members *members, pick_rule rule, int32_t line,
                                          const r8map_stack_state *state, arena *a)
{
    r8_line_ranges ranges = search(members, rule, line > 0 ? line : 0, a);
    const r8_callsite *callsite = state->in_outline ? find_callsite(members, &ranges) : NULL;

    ranges.position = line;
    if (!callsite)
        return ranges;
    return search(members, PICK_CONTAINING, position_in_caller(callsite, state->outline_position),
                  a);
}

/* Without a line, any of the overloads may be meant. */
static r8_line_ranges match_every_method(const r8_members *members, int32_t line, arena *a)
{
    r8_line_ranges ranges = {.position = line};

    for (size_t i = 0; i < members->overload_count; i++) {
        const r8_overload *overload = &r8_overloads(members)[i];
        const r8_entry *first = &members->entries[overload->start];
        r8_entry *entry = ARENA_NEW(a, r8_entry);

        entry->signature = overload->method;
        if (overload->end - overload->start == 1 && first->has_minified &&
            first->minified.first == 0 && first->minified.last == LAST_LINE_OF_ANY_METHOD)
            *entry = *first;
        LIST_PUSH(a, &ranges.stacks, (r8_line_range){overload, entry, 1});
    }
    return ranges;
}

r8_line_ranges r8_find_line_ranges(const r8_members *members, int32_t line,
                                   const r8map_stack_state *state, arena *a)
{
    r8_line_ranges ranges = search_past_outline(
        members, line > 0 ? PICK_CONTAINING : PICK_CONTAINING_OR_RANGELESS, line, state, a);

    if (ranges.stacks.count > 0)
        return ranges;
    return line > 0 ? search_past_outline(members, PICK_ALL_RANGELESS, line, state, a)
                    : match_every_method(members, line, a);
}
