/* pools.c: the planner that finds where threads without a name are made. It reads a
 * thread's arguments and what is done with it next; types are known only where they are written. */
#include "mark/propose/calls.h"
#include "mark/propose/planner.h"

#define POOL_THREADS "pool-N-thread-M"
#define FORK_JOIN_THREADS "ForkJoinPool-N-worker-M"
#define PLAIN_THREAD "Thread-N"
#define CONCURRENT "java.util.concurrent."

enum { NO_FACTORY = -1 };

typedef struct {
    const char *name;
    int factory_position;
    const char *threads;
} pool_maker;

/* A name that starts with "new" is a method of Executors, and any other a class. */
static const pool_maker makers[] = {
    {"newCachedThreadPool", 0, POOL_THREADS},
    {"newFixedThreadPool", 1, POOL_THREADS},
    {"newScheduledThreadPool", 1, POOL_THREADS},
    {"newSingleThreadExecutor", 0, POOL_THREADS},
    {"newSingleThreadScheduledExecutor", 0, POOL_THREADS},
    {"newThreadPerTaskExecutor", 0, POOL_THREADS},
    {"newWorkStealingPool", NO_FACTORY, FORK_JOIN_THREADS},
    {"ForkJoinPool", 1, FORK_JOIN_THREADS},
    {"ScheduledThreadPoolExecutor", 1, POOL_THREADS},
    {"ThreadPoolExecutor", 5, POOL_THREADS},
};

static void add_row(planner *p, const site_file *file, const token *start, slice symbol,
                    const char *threads)
{
    bool is_pool = strcmp(threads, PLAIN_THREAD) != 0;
    site *s = planner_add(p, SITE_THREAD_POOL, file->path, start->line, symbol);
    s->proposal.thread = slice_of(threads);
    site_refuse(
        p, s, REFUSAL_BY_HAND,
        is_pool ? "Hand it a thread factory that names them; Linux keeps 15 characters of a name."
                : "Give it a name; Linux keeps 15 characters of one.",
        is_pool ? "Its threads are called %s." : "The thread is called %s.", threads);
}

/* Is it the JDK's class of this name, rather than a project's own? */
static bool is_jdk_class(const source *src, const token *name, const char *package)
{
    if (token_is(name - 1, "."))
        return call_is_qualified_by(name, "lang") || call_is_qualified_by(name, "concurrent");
    return !call_is_namesake(src, name, package);
}

static const token *start_of_dotted_name(const token *name)
{
    while (token_is(name - 1, ".") && token_is_name(name - 2))
        name -= 2;
    return name;
}

static bool is_constructed(const source *src, const token *name)
{
    return src->language == LANGUAGE_KOTLIN || token_is(start_of_dotted_name(name) - 1, "new");
}

static bool is_of_executors(const source *src, const token *name)
{
    if (token_is(name - 1, "."))
        return token_is(name - 2, "Executors") && is_jdk_class(src, name - 2, CONCURRENT);
    slice imported = call_import_of(src, name->text);
    if (slice_is_known(imported))
        return slice_starts_with(imported, CONCURRENT "Executors.");
    LIST_FOR_EACH(const source_import, import, &src->imports)
        if (slice_is(import->name, CONCURRENT "Executors.*"))
            return true;
    return false;
}

/* The constructors take a handler for rejected tasks in the same position as the factory. */
static bool is_rejection_handler(token_range argument)
{
    const token *t = argument.first;
    if (token_is(t, "{"))
        return token_is_name(t + 1) && token_is(t + 2, ",");
    if (token_is(t, "(") && token_is(t->partner + 1, "->"))
        return tokens_include(token_inside(t), ",");
    for (; t < argument.end; t = token_after(t))
        if (token_is(t, "RejectedExecutionHandler") ||
            (token_is_name(t) && slice_ends_with(t->text, "Policy") && token_is(t + 1, "(")))
            return true;
    return false;
}

/* A factory written in place has a Thread( of its own, which is judged as any other. */
static bool leaves_default_names(token_range factory)
{
    const token *last = factory.end - 1;
    if (is_rejection_handler(factory) || token_is(last, "defaultForkJoinWorkerThreadFactory"))
        return true;
    if (token_is(last, ")") && token_is(last->partner - 1, "defaultThreadFactory") &&
        !tokens_include(factory, "->"))
        return true;
    return tokens_include(factory, "ThreadFactoryBuilder") &&
           !tokens_include(factory, "setNameFormat") &&
           !tokens_include(factory, "setThreadFactory");
}

static bool is_unnamed_pool(const pool_maker *maker, const call *c)
{
    token_range rest = c->arguments;
    int position = 0;
    for (token_range argument; token_next_item(&rest, &argument); position++)
        if (position == maker->factory_position)
            return leaves_default_names(argument);
    return !c->lambda || position != maker->factory_position ||
           leaves_default_names((token_range){c->lambda, c->end});
}

static void check_pool(planner *p, const site_file *file, const token *t, const pool_maker *maker)
{
    const source *src = file->src;
    bool is_method = slice_starts_with(t->text, "new");
    call c;
    if (!call_at(&c, src, t) || !is_unnamed_pool(maker, &c))
        return;
    if (is_method && is_of_executors(src, t))
        add_row(p, file, token_is(t - 1, ".") ? t - 2 : t,
                arena_format(p->a, "Executors.%s", maker->name), maker->threads);
    else if (!is_method && is_constructed(src, t) && is_jdk_class(src, t, CONCURRENT))
        add_row(p, file, t, t->text, maker->threads);
}

/* How far a variable's declaration, or the naming of a thread that it holds, is looked for. */
enum { NEARBY_TOKENS = 4000 };

static bool is_string(const token *t)
{
    return t->kind == TOKEN_STRING || t->kind == TOKEN_STRING_HEAD;
}

static bool has_type_at(const token *name, const char *type)
{
    bool is_initialized = token_is(name + 1, "=");
    return token_is(name - 1, type) || (token_is(name + 1, ":") && token_is(name + 2, type)) ||
           (is_initialized && token_is(name + 2, type)) ||
           (is_initialized && is_string(name + 2) && strcmp(type, "String") == 0);
}

static bool is_variable_of_type(const source *src, token_range argument, const char *type)
{
    const token *name = argument.end - 1;
    const token *first = src->tokens.first;
    const token *end = src->tokens.end;
    first = name - first > NEARBY_TOKENS ? name - NEARBY_TOKENS : first;
    end = end - name > NEARBY_TOKENS ? name + NEARBY_TOKENS : end;
    for (const token *t = first; token_is_name(name) && t < end; t++)
        if (t != name && token_is_name(t) && slice_equals(t->text, name->text) &&
            has_type_at(t, type))
            return true;
    return false;
}

/* A string inside a lambda or a nested call is the runnable's business. */
static bool is_name(const source *src, token_range argument)
{
    static const char *const sources[] = {"simpleName", "getSimpleName", "toString", "String",
                                          NULL};
    bool has_string = false;
    for (const token *t = argument.first; t < argument.end; t = token_after(t)) {
        if (token_is(t, "->") || token_is(t, "{") || token_is(t, "new"))
            return false;
        has_string = has_string || is_string(t) || token_is_one_of(t, sources);
    }
    return has_string || is_variable_of_type(src, argument, "String");
}

static bool is_group(const source *src, token_range argument)
{
    for (const token *t = argument.first; t < argument.end; t = token_after(t)) {
        if (token_is(t, "->") || token_is(t, "{"))
            return false;
        if (token_is_name(t) && (slice_ends_with(t->text, "Group") || token_is(t, "group")))
            return true;
    }
    return is_variable_of_type(src, argument, "ThreadGroup");
}

static bool is_runnable(const source *src, token_range argument)
{
    static const char *const hints[] = {"->", "{", "::", "Runnable", NULL};
    if (token_is(argument.first, "new") || token_is(argument.end - 1, "this"))
        return true;
    for (const token *t = argument.first; t < argument.end; t = token_after(t))
        if (token_is_one_of(t, hints))
            return true;
    return is_variable_of_type(src, argument, "Runnable");
}

/* thread(start, isDaemon, contextClassLoader, name, priority, block) */
static bool function_has_name(const call *c)
{
    enum { NAME_POSITION = 3 };
    token_range rest = c->arguments;
    size_t position = 0;
    for (token_range argument; token_next_item(&rest, &argument); position++)
        if (token_is(argument.first + 1, "=") ? token_is(argument.first, "name")
                                              : position == NAME_POSITION)
            return true;
    return false;
}

static bool constructor_has_name(const source *src, const call *c)
{
    token_range arguments[2] = {{0}};
    token_range rest = c->arguments;
    size_t count = 0;
    for (token_range argument; token_next_item(&rest, &argument); count++) {
        if (count == COUNT_OF(arguments) || is_name(src, argument))
            return true;
        arguments[count] = argument;
    }
    if (count < 2)
        return false;
    slice last = arguments[1].end[-1].text;
    bool reads_as_name = slice_ends_with(last, "name") || slice_ends_with(last, "Name");
    bool is_group_and_runnable =
        is_runnable(src, arguments[1]) || (is_group(src, arguments[0]) && !reads_as_name);
    return c->lambda || !is_group_and_runnable;
}

static bool sets_name(const token *t)
{
    return (token_is(t, "setName") && token_is(t + 1, "(")) ||
           (token_is(t, "name") && token_is(t + 1, "=") && !token_is(t - 1, "val") &&
            !token_is(t - 1, "var") && !token_is(t - 1, "String") && !token_is(t - 1, "(") &&
            !token_is(t - 1, ","));
}

/* In `apply`, `also` or a subclass's body. Another object's `name` does not count. */
static bool block_sets_name(const token *open)
{
    bool has_parameter = token_is_name(open + 1) && token_is(open + 2, "->");
    for (const token *t = open + 1; t < open->partner; t++) {
        if (!sets_name(t))
            continue;
        if (!token_is(t - 1, ".") || token_is(t - 2, "this") || token_is(t - 2, "it") ||
            (has_parameter && slice_equals(t[-2].text, open[1].text)) ||
            (token_is(t - 2, ")") && token_is(t[-2].partner - 1, "currentThread")))
            return true;
    }
    return false;
}

/* Follows `.setName(...)`, `.apply { }` and their like from the token after a thread. */
static bool chain_sets_name(const token *t)
{
    for (t += token_is(t, "!!"); (token_is(t, ".") || token_is(t, "?.")) && token_is_name(t + 1);) {
        if (sets_name(++t))
            return true;
        t = token_is(t + 1, "(") ? token_after(t + 1) : t + 1;
        if (token_is(t, "{") && block_sets_name(t))
            return true;
        t = token_is(t, "{") ? token_after(t) : t;
    }
    return false;
}

/* The variable that the thread is assigned to, or NULL. */
static const token *variable_of(const token *t)
{
    t = start_of_dotted_name(t);
    t -= token_is(t - 1, "new");
    t -= token_is(t - 1, ":") && token_is(t - 2, "object") ? 2 : 0;
    if (!token_is(t - 1, "="))
        return NULL;
    t -= 2;
    t -= token_is(t, "?");
    if (!token_is_name(t))
        return NULL;
    return token_is(t - 1, ":") && token_is_name(t - 2) ? t - 2 : t;
}

/* Looks on to the end of the block, or until the variable gets another value. */
static bool variable_gets_name(const token *variable, const token *t)
{
    int depth = 0;
    for (int left = NEARBY_TOKENS; left > 0 && t->kind != TOKEN_EDGE && depth >= 0; left--, t++) {
        depth += token_is(t, "{") - token_is(t, "}");
        if (!token_is_name(t) || !slice_equals(t->text, variable->text))
            continue;
        if (token_is(t + 1, "=") || token_is(t + 1, ":"))
            return false;
        if (chain_sets_name(t + 1))
            return true;
    }
    return false;
}

static bool runnable_names_its_thread(const call *c)
{
    for (const token *t = c->name; t < c->end; t++)
        if (token_is(t, "currentThread") && token_is(t + 1, "(") &&
            chain_sets_name(token_after(t + 1)))
            return true;
    return false;
}

/* The { of the class whose header holds the call, or NULL. */
static const token *subclass_body(const source *src, const call *c)
{
    if (src->language == LANGUAGE_JAVA)
        return token_is(c->end, "{") ? c->end : NULL;
    const declaration *d = source_declaration_at(src, c->name);
    bool is_header = d && d->kind == DECLARATION_CLASS && d->body_kind == BODY_BLOCK;
    return is_header ? d->body.first : NULL;
}

/* `c` calls Thread's constructor, or Kotlin's `thread` function. */
static bool thread_is_named(const source *src, const call *c)
{
    if (token_is(c->name, "thread") ? function_has_name(c) : constructor_has_name(src, c))
        return true;
    const token *body = subclass_body(src, c);
    const token *after = body ? token_after(body) : c->end;
    const token *variable = variable_of(c->name);
    return (body && block_sets_name(body)) || runnable_names_its_thread(c) ||
           chain_sets_name(after) || (variable && variable_gets_name(variable, after));
}

static bool thread_subclass_is_named(const source *src, const declaration *subclass)
{
    for (const token *t = subclass->body.first; t < subclass->body.end; t++) {
        if (!token_is(t, "super") || !token_is(t + 1, "("))
            continue;
        call c = {.name = t, .arguments = token_inside(t + 1), .end = token_after(t + 1)};
        if (declaration_owner(source_declaration_at(src, t)) == subclass &&
            constructor_has_name(src, &c))
            return true;
    }
    return block_sets_name(subclass->body.first);
}

/* Kotlin calls the constructor in the class's header, where Java may not call it at all. */
static const declaration *java_subclass_at(const source *src, const token *name)
{
    if (!token_is(start_of_dotted_name(name) - 1, "extends") ||
        !(token_is(name + 1, "{") || token_is(name + 1, "implements")))
        return NULL;
    const declaration *d = source_declaration_at(src, name);
    return d && d->kind == DECLARATION_CLASS && d->body_kind == BODY_BLOCK ? d : NULL;
}

static bool makes_unnamed_thread(const source *src, const token *t)
{
    call c;
    if (token_is(t, "thread"))
        return !token_is(t - 1, ".") && call_at(&c, src, t) &&
               slice_is(call_import_of(src, t->text), "kotlin.concurrent.thread") &&
               !thread_is_named(src, &c);
    if (!token_is(t, "Thread"))
        return false;
    const declaration *subclass = java_subclass_at(src, t);
    if (subclass)
        return is_jdk_class(src, t, "java.lang.") && !thread_subclass_is_named(src, subclass);
    bool is_reference = (token_is(t + 1, "::") && token_is(t + 2, "new")) || token_is(t - 1, "::");
    if (!is_reference && !(call_at(&c, src, t) && is_constructed(src, t)))
        return false;
    return is_jdk_class(src, t, "java.lang.") && (is_reference || !thread_is_named(src, &c));
}

static void search_file(planner *p, const site_file *file)
{
    const source *src = file->src;
    for (const token *t = src->tokens.first; t < src->tokens.end; t++) {
        if (t->kind != TOKEN_WORD)
            continue;
        if (makes_unnamed_thread(src, t))
            add_row(p, file, t, t->text, PLAIN_THREAD);
        for (size_t i = 0; i < COUNT_OF(makers); i++)
            if (token_is(t, makers[i].name))
                check_pool(p, file, t, &makers[i]);
    }
}

mark_plan mark_plan_pools(checkout *tree, const mark_options *options, arena *a)
{
    static const char *const words[] = {"Thread", "Pool", "concurrent.thread", NULL};
    planner p = {.tree = tree, .options = options, .a = a};
    LIST_FOR_EACH(const checkout_file, file, checkout_files(tree))
        if (planner_search(&p, file, "", words))
            search_file(&p, planner_file(&p, file->path));
    if (p.sites.count == 0)
        planner_note(&p, "The sources under --root make no unnamed thread. Any that a report shows "
                         "come from a library.");
    planner_sort(&p);
    return planner_finish(&p, 0);
}
