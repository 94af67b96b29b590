/* frame_rules.c: finds the rules that name a frame, by whole parts of its name only. */
#include "classify/engine/engine.h"

#include "classify/engine/symbol.h"
#include "text/pattern.h"

const rule no_rule;

/* From here down, a rule is only better than knowing nothing. */
enum { LAST_RESORT_PRIORITY = -3 };

/* The names that a frame goes by, for each way to match it; unknown where it has none. */
typedef struct {
    slice names[BY_LIBRARY + 1];
    /* The lengths of its class or symbol, and of each wider name: a.b.C$D, a.b.C, a.b and a. */
    size_t widths[LONGEST_NAME + 1];
    size_t width_count;
    slice method;
    uint64_t method_bit;
    slice function; /* A native one, with its scopes. */
    symbol_storage storage;
} frame_names;

static void name_frame(frame_names *out, const frame *f, bool is_java)
{
    slice *names = out->names;

    names[BY_CLASS] = names[BY_SYMBOL] = names[BY_SHARED_OBJECT] = SLICE_UNKNOWN;
    names[BY_LIBRARY] = slice_of(f->code ? f->code->library : NULL);
    out->method = out->function = SLICE_UNKNOWN;
    if (is_java) {
        symbol_java_name(f, &names[BY_CLASS], &out->method);
    } else {
        out->function = symbol_function(f->symbol, &out->storage);
        out->method = slice_after_last(out->function, ':');
        names[BY_SYMBOL] = out->function;
        names[BY_SHARED_OBJECT] = frame_library_name(f->library);
    }
    slice name = names[is_java ? BY_CLASS : BY_SYMBOL];
    out->method_bit = method_bit(out->method);
    out->width_count = 0;
    do
        out->widths[out->width_count++] = name.len;
    while (name_widen(&name));
}

/* a.b covers a.b.C and a.b$C, and a::b covers a::b::c. */
static bool covers(slice pattern, const frame_names *f, pattern_kind by)
{
    slice name = f->names[by];

    if (!is_scoped(by))
        return name.len > 0 && pattern_matches(pattern, name);
    for (size_t i = 0; name.len > 0 && i < f->width_count; i++)
        if (pattern_matches(pattern, slice_head(name, f->widths[i])))
            return true;
    return false;
}

static bool has_method(const frame_pattern *pattern, const frame_names *f)
{
    return pattern->methods.count == 0 || pattern_list_matches(&pattern->methods, f->method);
}

typedef void entry_visitor(void *context, const pattern_entry *entry);

static void visit_entries(const pattern_entries *entries, const frame_names *f, pattern_kind by,
                          entry_visitor *visit, void *context)
{
    LIST_FOR_EACH(const pattern_entry, entry, entries)
        if (entry->methods & f->method_bit && entry->pattern->by == by &&
            has_method(entry->pattern, f) && covers(entry->name, f, by))
            visit(context, entry);
}

/* Visits each entry that matches the frame: the longest name first, then in the rules' order. */
static void visit_matches(const pattern_index *index, const frame_names *f, entry_visitor *visit,
                          void *context)
{
    for (pattern_kind by = BY_CLASS; by <= BY_LIBRARY && index->kinds; by++) {
        slice name = f->names[by];
        if (name.len == 0 || !(index->kinds & 1u << by))
            continue;
        for (size_t i = 0; i < (is_scoped(by) ? f->width_count : 1); i++) {
            const dict_entry *found =
                dict_find(&index->by_name, i ? slice_head(name, f->widths[i]) : name);
            if (found)
                visit_entries(found->pointer, f, by, visit, context);
        }
        visit_entries(&index->unanchored, f, by, visit, context);
    }
}

typedef struct {
    const pattern_entry *best;
    bool is_apps_name; /* The app may well have a read() or a wait() of its own. */
} role_search;

static void keep_best_role(void *context, const pattern_entry *entry)
{
    role_search *search = context;
    const pattern_entry *best = search->best;

    if (search->is_apps_name && !entry->rule->is_users)
        return;
    if (!best || entry->rule->is_users > best->rule->is_users ||
        (entry->rule->is_users == best->rule->is_users && slice_equals(entry->name, best->name) &&
         entry->pattern->methods.count > 0 && best->pattern->methods.count == 0))
        search->best = entry;
}

bool is_java_at(const classified_stack *stack, size_t at)
{
    slice class_name;
    slice method;

    return stack->has_managed_frames ? stack->frames[at].kind == FRAME_JAVA
                                     : symbol_java_name(&stack->frames[at], &class_name, &method);
}

static const rule *find_role(const classified_stack *stack, size_t at)
{
    bool is_java = is_java_at(stack, at);
    frame_names f;

    name_frame(&f, &stack->frames[at], is_java);
    role_search search = {.is_apps_name = stack->frames[at].origin == ORIGIN_APP &&
                                          slice_find_char(f.function, ':') == SLICE_NOT_FOUND &&
                                          !slice_starts_with(f.function, "sqlite3_")};
    visit_matches(&stack->rules->by_role, &f, keep_best_role, &search);
    const rule *found = search.best ? search.best->rule : &no_rule;
    /* Native frames under a Java one are the interpreter's, but for a binder thread's entry. */
    return is_java || at < stack->top_java || found->mechanism == MECHANISM_BINDER_ENTRY ? found
                                                                                         : &no_rule;
}

classified_stack classify_stack(const ruleset *rules, const anr_thread *thread, arena *a)
{
    classified_stack stack = {.rules = rules,
                              .thread = thread,
                              .frames = thread->frames.items,
                              .matched = ARENA_ARRAY(a, const rule *, thread->frames.count),
                              .count = thread->frames.count};

    for (size_t at = 0; at < stack.count && !stack.has_managed_frames; at++)
        stack.has_managed_frames = stack.frames[at].kind == FRAME_JAVA;
    while (stack.top_java < stack.count && !is_java_at(&stack, stack.top_java))
        stack.top_java++;
    for (size_t at = 0; at < stack.count; at++)
        stack.matched[at] = find_role(&stack, at);
    return stack;
}

size_t classify_find(const classified_stack *stack, rule_mechanism mechanism)
{
    size_t at = 0;

    while (at < stack->count && stack->matched[at]->mechanism != mechanism)
        at++;
    return at;
}

bool classify_includes(const classified_stack *stack, rule_mechanism mechanism)
{
    return classify_find(stack, mechanism) < stack->count;
}

size_t find_dispatch(const classified_stack *stack)
{
    return size_min(classify_find(stack, MECHANISM_LOOP), classify_find(stack, MECHANISM_DISPATCH));
}

static bool matches_any(const frame_patterns *patterns, const classified_stack *stack, size_t at)
{
    frame_names f;

    name_frame(&f, &stack->frames[at], is_java_at(stack, at));
    LIST_FOR_EACH(const frame_pattern, pattern, patterns)
        LIST_FOR_EACH(const slice, name, &pattern->names)
            if (covers(*name, &f, pattern->by) && has_method(pattern, &f))
                return true;
    return false;
}

/* Where a rule's conditions hold on one stack. It is worked out once for each rule, so that a deep
 * recursion through the rule's frame stays linear. */
typedef struct {
    const rule *rule;
    size_t first; /* The rule's frame must be from here, */
    size_t end;   /* and before here. */
} rule_range;

typedef struct {
    const classified_stack *stack;
    const classified_stack *holder;
    const stack_activity *activity;
    size_t at;
    rule_reach reach;
    LIST_OF(rule_range) ranges;
    arena *memory;
    const pattern_entry *best;
    size_t best_at;
} explanation_search;

static size_t innermost_match(const frame_patterns *patterns, const classified_stack *stack)
{
    size_t at = 0;

    while (at < stack->count && !matches_any(patterns, stack, at))
        at++;
    return at;
}

static rule_range range_of(explanation_search *s, const rule *r)
{
    const classified_stack *stack = s->stack;
    rule_range range = {r, 0, stack->count};

    LIST_FOR_EACH(const rule_range, known, &s->ranges)
        if (known->rule == r)
            return *known;
    if (r->over.count)
        range.first = innermost_match(&r->over, stack) + 1;
    while (r->frames.count && r->under.count && range.end > 0 &&
           !matches_any(&r->under, stack, --range.end))
        continue;
    if ((r->unless.count && innermost_match(&r->unless, stack) < stack->count) ||
        (r->holder.count &&
         (!s->holder || innermost_match(&r->holder, s->holder) == s->holder->count)))
        range.end = 0;
    LIST_PUSH(s->memory, &s->ranges, range);
    return range;
}

static int count_conditions(const rule *r)
{
    return (r->under.count > 0) + (r->over.count > 0) + (r->holder.count > 0);
}

/* Frames are visited from the top, so a later one is further out. An outer call says more than its
 * inner steps, but of the things that the work is only under, the nearest says most. */
static bool is_better(const explanation_search *s, const pattern_entry *entry)
{
    const rule *r = entry->rule;
    const rule *best = s->best->rule;
    const int order[] = {
        COMPARE(r->is_users, best->is_users),
        COMPARE(r->priority, best->priority),
        COMPARE(r->frames.count > 0, best->frames.count > 0),
        COMPARE(count_conditions(r), count_conditions(best)),
        r->frames.count ? COMPARE(s->at, s->best_at) : COMPARE(s->best_at, s->at),
        COMPARE(entry->pattern->by != BY_LIBRARY, s->best->pattern->by != BY_LIBRARY),
        COMPARE(entry->name.len, s->best->name.len),
        COMPARE(entry->pattern->methods.count > 0, s->best->pattern->methods.count > 0),
        COMPARE(r->when != 0, best->when != 0),
    };

    for (size_t i = 0; i < COUNT_OF(order); i++)
        if (order[i] != 0)
            return order[i] > 0;
    return false;
}

static bool is_in_reach(const explanation_search *s, const rule *r)
{
    return r->is_users || r->frames.count == 0 ||
           s->at < (r->priority > 0 ? s->reach.strong : s->reach.usual);
}

/* A crash explains all that follows it, and a known slow step says more than a broad rule, unless
 * that step is an SDK's own business. A quick call inside an SDK is no ground to blame it. */
static bool yields_to_role(const explanation_search *s, const rule *r)
{
    const stack_activity *it = s->activity;
    bool is_step_known =
        it->setting->advice || (it->detail->advice && it->detail->mechanism != MECHANISM_UI);

    if (r->is_users)
        return false;
    if (it->setting->mechanism == MECHANISM_CRASH || it->work->mechanism == MECHANISM_DEBUGGER)
        return r->priority <= 0;
    if (r->priority <= LAST_RESORT_PRIORITY)
        return it->startup || it->setting->id || it->detail->id ||
               (it->library && it->cause == CAUSE_BUSY && !r->any_caller) ||
               (it->work->advice && it->work->role != ROLE_RUNNING);
    return r->priority < 0 && is_step_known && !it->library;
}

static void keep_best_explanation(void *context, const pattern_entry *entry)
{
    explanation_search *s = context;
    const rule *r = entry->rule;

    if (!is_in_reach(s, r) || yields_to_role(s, r) ||
        (r->when && !(r->when & 1u << s->activity->cause)) || (s->best && !is_better(s, entry)))
        return;
    rule_range range = range_of(s, r);
    if (s->at >= range.first && s->at < range.end) {
        s->best = entry;
        s->best_at = s->at;
    }
}

void find_explanation(stack_activity *activity, const classified_stack *stack, rule_reach reach,
                      const classified_stack *holder, arena *a)
{
    explanation_search s = {stack, holder, activity, .reach = reach, .memory = a};
    size_t end = size_max(reach.strong, find_dispatch(stack));

    for (; s.at < end; s.at++) {
        frame_names f;
        name_frame(&f, &stack->frames[s.at], is_java_at(stack, s.at));
        visit_matches(&stack->rules->explanations, &f, keep_best_explanation, &s);
    }
    activity->explanation = s.best ? s.best->rule : NULL;
    activity->explained_at = s.best ? &stack->frames[s.best_at] : NULL;
}

static void keep_best_helper(void *found, const pattern_entry *entry)
{
    const rule **best = found;

    if (!*best || entry->rule->wraps_lock > (*best)->wraps_lock)
        *best = entry->rule;
}

const rule *classify_find_helper(const classified_stack *stack, size_t at)
{
    const rule *found = NULL;
    frame_names f;

    name_frame(&f, &stack->frames[at], is_java_at(stack, at));
    visit_matches(&stack->rules->helpers, &f, keep_best_helper, &found);
    return found;
}

typedef struct {
    rule_role role;
    const rule *found;
} method_search;

static void keep_first_of_role(void *context, const pattern_entry *entry)
{
    method_search *search = context;

    if (entry->rule->role == search->role &&
        (!search->found || entry->rule->is_users > search->found->is_users))
        search->found = entry->rule;
}

const rule *find_by_method(const classified_stack *stack, size_t at, rule_role role)
{
    method_search search = {role};
    frame_names f;

    name_frame(&f, &stack->frames[at], is_java_at(stack, at));
    visit_matches(role == ROLE_PURPOSE ? &stack->rules->purposes : &stack->rules->callbacks, &f,
                  keep_first_of_role, &search);
    return search.found;
}
