/* read.c: one rule from its YAML. A table says which keys each kind has, and where they go. */
#include "classify/rules/index.h"

#include "base/buffer.h"
#include "text/suggest.h"

/* Aliases let a small file name one long list many times over. */
enum { MOST_ITEMS = 1000 };

typedef struct {
    const yml_file *file;
    arena *memory;
    thaw_error *err;
} rule_reader;

typedef struct rule_key rule_key;
typedef bool read_value(void *out, const rule_reader *r, const rule_key *key,
                        const yml_node *value);

struct rule_key {
    const char *name;
    read_value *read;
    size_t offset;
    unsigned kinds;             /* A bit for each kind that may have it, */
    unsigned required;          /* and for each that must. */
    const char *const *choices; /* In the order of their enum; ends with NULL. */
};

static const char *const kinds[] = {"activity", "library", "helper", "reason", "trace", NULL};
static const char *const roles[] = {"none",     "wait",    "syscall", "subsystem", "running",
                                    "detail",   "setting", "entry",   "idle",      "call",
                                    "occasion", "purpose", NULL};
static const char *const mechanisms[MECHANISM_COUNT + 1] = {
    "none",         "park",         "object_wait",
    "condition",    "queue",        "sleep",
    "lock",         "monitor",      "lazy",
    "gl_thread",    "native_mutex", "native_wait",
    "native_file",  "binder",       "query",
    "gc_wait",      "collecting",   "class_init_wait",
    "library_load", "debugger",     "jni",
    "platform_jni", "jni_return",   "code",
    "ui",           "logging",      "crash",
    "startup",      "ui_call",      "loop",
    "dispatch",     "binder_entry", "poll",
    "idle_pool",    "idle_caller",  "idle_reader",
    "listening",    "binder_pool",  "heap_tasks",
    "dumping"};
static const char *const origins[] = {"library", "standard", "app", "platform",
                                      "vendor",  "runtime",  NULL};
static const char *const blames[] = {"itself", "caller", "never", NULL};
static const char *const late_parties[] = {"unknown", "main", "main_or_worker",
                                           "binder",  "none", NULL};
static const char *const truths[] = {"false", "true", NULL};
static const char *const pattern_keys[] = {"class",   "symbol",  "shared_object",
                                           "library", "methods", NULL};
static const char *const placeholders[] = {"library", "call", "caller", NULL};

/* Finds a word among the choices, or says what it may be. */
static bool choose(unsigned *out, const rule_reader *r, const yml_node *at, slice word,
                   const char *what, const char *const *choices)
{
    for (*out = 0; choices[*out]; ++*out)
        if (slice_is(word, choices[*out]))
            return true;

    suggestion nearest = {word};
    buffer all = {0};
    for (size_t i = 0; choices[i]; i++) {
        suggestion_offer(&nearest, choices[i]);
        buffer_format(&all, "%s%s", i ? ", " : "", choices[i]);
    }
    yml_error(r->err, r->file, at, "unknown %s '%.*s'", what, SLICE_ARGS(word));
    if (nearest.best)
        error_advise(r->err, "did you mean '%s'?", nearest.best);
    else
        error_advise(r->err, "use one of %s", buffer_string(&all));
    buffer_release(&all);
    return false;
}

static bool read_text(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    slice text;

    if (!yml_require_text(&text, r->file, value, key->name, r->err))
        return false;
    *(const char **)out = text.ptr;
    return true;
}

static bool read_id(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    slice id = yml_text(r->file, value);

    return read_text(out, r, key, value) &&
           (strspn(id.ptr, "abcdefghijklmnopqrstuvwxyz0123456789_.-") == id.len ||
            yml_fail(r->err, r->file, value, "the id '%s' may have only a-z, 0-9, '_', '-' and '.'",
                     id.ptr));
}

static bool read_link(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    slice link = yml_text(r->file, value);

    return read_text(out, r, key, value) &&
           (((slice_starts_with(link, "https://") || slice_starts_with(link, "http://")) &&
             strcspn(link.ptr, " \t\r\n<>\"") == link.len) ||
            yml_fail(r->err, r->file, value, "link must be one address that starts with https://"));
}

/* Braces around anything but a single word in lower case are prose, such as a lambda. */
static bool read_prose(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    slice rest = yml_text(r->file, value);
    unsigned found;

    while (slice_cut(rest, "{", NULL, &rest)) {
        size_t len = strspn(rest.ptr, "abcdefghijklmnopqrstuvwxyz_");
        if (len > 0 && rest.ptr[len] == '}' &&
            !choose(&found, r, value, slice_head(rest, len), "placeholder", placeholders))
            return false;
    }
    return read_text(out, r, key, value);
}

static bool read_choice(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    slice word;

    static_assert(sizeof(rule_role) == sizeof(unsigned), "an enum is written as an unsigned");
    return yml_require_text(&word, r->file, value, key->name, r->err) &&
           choose(out, r, value, word, key->name, key->choices);
}

static bool read_flag(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    unsigned truth = 0;
    bool ok = read_choice(&truth, r, &(rule_key){key->name, .choices = truths}, value);

    *(bool *)out = truth == 1;
    return ok;
}

static bool read_number(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    return slice_to_int(yml_text(r->file, value), out) ||
           yml_fail(r->err, r->file, value, "%s must be a whole number", key->name);
}

/* A rule reads one stack at work, so it cannot name deadlock, main_idle or unknown. */
static bool read_cause(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    const char *names[CAUSE_COUNT] = {0};
    unsigned found;

    for (unsigned cause = CAUSE_LOCK_CONTENTION; cause < CAUSE_MAIN_IDLE; cause++)
        names[cause - CAUSE_LOCK_CONTENTION] = anr_cause_name((anr_cause)cause);
    if (!read_choice(&found, r, &(rule_key){key->name, .choices = names}, value))
        return false;
    *(anr_cause *)out = (anr_cause)(CAUSE_LOCK_CONTENTION + found);
    return true;
}

static bool check_length(const rule_reader *r, const rule_key *key, const yml_node *list)
{
    return (yml_item_count(list) > 0 && yml_item_count(list) <= MOST_ITEMS) ||
           yml_fail(r->err, r->file, list, "%s must list from 1 to %d values", key->name,
                    MOST_ITEMS);
}

static bool read_causes(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    for (size_t i = 0; i < yml_item_count(value); i++) {
        anr_cause cause;
        if (!read_cause(&cause, r, &(rule_key){"cause"}, yml_item(r->file, value, i)))
            return false;
        *(uint32_t *)out |= 1u << cause;
    }
    return check_length(r, key, value);
}

static bool read_names(void *out, const rule_reader *r, const rule_key *key, const yml_node *value)
{
    slice_list *names = out;

    if (!check_length(r, key, value))
        return false;
    names->count = names->capacity = yml_item_count(value);
    names->items = ARENA_ARRAY(r->memory, slice, names->count);
    for (size_t i = 0; i < names->count; i++)
        if (!yml_require_text(&names->items[i], r->file, yml_item(r->file, value, i), key->name,
                              r->err))
            return false;
    return true;
}

static bool read_pattern(frame_pattern *out, const rule_reader *r, const yml_node *map)
{
    for (size_t i = 0; map->kind == YML_MAP && i < map->count; i += 2) {
        const yml_node *name = yml_child(r->file, map, i);
        unsigned by;
        if (!choose(&by, r, name, yml_text(r->file, name), "key", pattern_keys))
            return false;
        slice_list *list = by > BY_LIBRARY ? &out->methods : &out->names;
        if (list->count > 0)
            return yml_fail(r->err, r->file, name,
                            "'%s' needs a frame pattern of its own; start one with '-'",
                            pattern_keys[by]);
        if (by <= BY_LIBRARY)
            out->by = (pattern_kind)by;
        if (!read_names(list, r, &(rule_key){pattern_keys[by]}, yml_child(r->file, map, i + 1)))
            return false;
    }
    return out->names.count > 0 ||
           yml_fail(r->err, r->file, map,
                    "expected a frame pattern, such as {class: a.b.C, methods: [save]}");
}

static bool read_patterns(void *out, const rule_reader *r, const rule_key *key,
                          const yml_node *value)
{
    frame_patterns *patterns = out;

    if (!check_length(r, key, value))
        return false;
    patterns->count = patterns->capacity = yml_item_count(value);
    patterns->items = ARENA_ARRAY(r->memory, frame_pattern, patterns->count);
    for (size_t i = 0; i < patterns->count; i++)
        if (!read_pattern(&patterns->items[i], r, yml_item(r->file, value, i)))
            return false;
    return true;
}

enum {
    ACTIVITY = 1 << RULE_ACTIVITY,
    LIBRARY = 1 << RULE_LIBRARY,
    HELPER = 1 << RULE_HELPER,
    REASON = 1 << RULE_REASON,
    TRACE = 1 << RULE_TRACE,
    ALL = ACTIVITY | LIBRARY | HELPER | REASON | TRACE,
};

#define KEY(member, read) #member, read, offsetof(rule, member)

/* `kind` is first, as it is read before the others. */
static const rule_key keys[] = {
    {KEY(kind, read_choice), ALL, 0, kinds},
    {KEY(id, read_id), ALL, ALL},
    {KEY(example, read_text), ALL, ALL},
    {KEY(frames, read_patterns), ACTIVITY | HELPER, HELPER},
    {KEY(wraps_lock, read_flag), HELPER},
    {KEY(doing, read_text), ACTIVITY | TRACE},
    {KEY(why, read_prose), ACTIVITY | TRACE},
    {KEY(advice, read_prose), ALL & ~HELPER},
    {KEY(link, read_link), ALL & ~HELPER},
    {KEY(sdk_advice, read_prose), ACTIVITY},
    {KEY(holder_advice, read_prose), ACTIVITY},
    {KEY(hand_over, read_prose), ACTIVITY},
    {KEY(library, read_text), ACTIVITY | TRACE},
    {KEY(any_caller, read_flag), ACTIVITY},
    {KEY(main_only, read_flag), ACTIVITY | LIBRARY},
    {KEY(cause, read_cause), ACTIVITY},
    {KEY(when, read_causes), ACTIVITY},
    {KEY(under, read_patterns), ACTIVITY},
    {KEY(over, read_patterns), ACTIVITY},
    {KEY(unless, read_patterns), ACTIVITY},
    {KEY(holder, read_patterns), ACTIVITY},
    {KEY(callbacks, read_patterns), ACTIVITY},
    {KEY(priority, read_number), ACTIVITY},
    {KEY(role, read_choice), ACTIVITY, 0, roles},
    {KEY(mechanism, read_choice), ACTIVITY, 0, mechanisms},
    {KEY(partner_threads, read_names), ACTIVITY},
    {KEY(partner_methods, read_names), ACTIVITY},
    {KEY(partner_cause, read_cause), ACTIVITY},
    {"name", read_text, offsetof(rule, library), LIBRARY},
    {"origin", read_choice, offsetof(rule, code), LIBRARY | TRACE, 0, origins},
    {KEY(blame, read_choice), LIBRARY, 0, blames},
    {KEY(packages, read_names), LIBRARY},
    {KEY(shared_objects, read_names), LIBRARY},
    {KEY(paths, read_names), LIBRARY},
    {KEY(source_files, read_names), LIBRARY},
    {KEY(phrases, read_names), REASON, REASON},
    {KEY(type, read_text), REASON, REASON},
    {KEY(missed, read_text), REASON},
    {KEY(timeout_ms, read_number), REASON},
    {KEY(late, read_choice), REASON, 0, late_parties},
    {KEY(startup, read_flag), REASON},
    {KEY(markers, read_names), TRACE},
    {KEY(threads, read_names), TRACE},
};

static const rule_key *find_key(const rule_reader *r, rule_kind kind, const yml_node *node)
{
    slice name = yml_text(r->file, node);
    const char *choices[COUNT_OF(keys) + 1] = {0};
    unsigned count = 0;

    for (const rule_key *key = keys; key < keys + COUNT_OF(keys); key++) {
        bool is_named = name.len > 0 && key->name[0] == name.ptr[0] && slice_is(name, key->name);
        if (is_named && key->kinds & 1u << kind)
            return key;
        if (is_named) {
            yml_error(r->err, r->file, node, "a rule of kind '%s' has no '%s'; check its 'kind'",
                      kinds[kind], key->name);
            return NULL;
        }
        if (key->kinds & 1u << kind)
            choices[count++] = key->name;
    }
    choose(&count, r, node, name, "key", choices);
    return NULL;
}

static const char *activity_fault(const rule *r)
{
    bool decides_cause = r->role >= ROLE_WAIT && r->role <= ROLE_DETAIL;

    if ((r->callbacks.count || r->hand_over) && r->role != ROLE_OCCASION &&
        r->mechanism != MECHANISM_STARTUP)
        return "needs 'role: occasion' for 'callbacks' or 'hand_over'";
    if (!r->frames.count && !r->under.count && !r->callbacks.count && r->role != ROLE_RUNNING)
        return "needs 'frames'";
    if (!r->doing && r->role < ROLE_ENTRY)
        return "needs 'doing'";
    if (decides_cause && r->cause == CAUSE_UNKNOWN)
        return "needs a 'cause' for its role";
    if (r->role == ROLE_NONE && r->mechanism != MECHANISM_NONE)
        return "needs a 'role' for its mechanism";
    if (r->role != ROLE_NONE && (r->when || r->priority || r->under.count || r->over.count ||
                                 r->unless.count || r->holder.count))
        return "has a role, and so cannot have conditions; remove its 'role'";
    return NULL;
}

/* What the table of keys cannot say; NULL if the rule is whole. */
static const char *fault_of(const rule *r)
{
    if (r->kind == RULE_LIBRARY && !r->packages.count && !r->shared_objects.count &&
        !r->paths.count && !r->source_files.count)
        return "needs 'packages', 'shared_objects', 'paths' or 'source_files'";
    if (r->kind == RULE_TRACE && !r->markers.count && !r->threads.count)
        return "needs 'markers' or 'threads'";
    if (r->late == LATE_NONE && !r->advice)
        return "needs 'advice', since no stack can explain this ANR";
    return r->kind == RULE_ACTIVITY ? activity_fault(r) : NULL;
}

bool rule_read(rule *out, const yml_file *file, const yml_node *node, arena *a, thaw_error *err)
{
    const rule_reader r = {file, a, err};
    bool seen[COUNT_OF(keys)] = {0};

    *out = (rule){.path = file->path, .line = node->line, .timeout_ms = NUMBER_UNKNOWN};
    if (node->kind != YML_MAP)
        return yml_fail(err, file, node, "expected a rule, which starts with '- id:'");
    for (size_t i = 0; i < node->count; i += 2)
        if (slice_is(yml_text(file, yml_child(file, node, i)), keys->name) &&
            !read_choice(&out->kind, &r, keys, yml_child(file, node, i + 1)))
            return false;
    if (out->kind == RULE_TRACE)
        out->code = CODE_PLATFORM;

    for (size_t i = 0; i < node->count; i += 2) {
        const yml_node *name = yml_child(file, node, i);
        const rule_key *key = find_key(&r, out->kind, name);
        if (key && seen[key - keys])
            return yml_fail(err, file, name, "'%s' is given twice; keep one", key->name);
        if (!key || !key->read((char *)out + key->offset, &r, key, yml_child(file, node, i + 1)))
            return false;
        seen[key - keys] = true;
    }
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].required & 1u << out->kind && !seen[i])
            return yml_fail(err, file, node, "the rule needs '%s'", keys[i].name);
    return !fault_of(out) || yml_fail(err, file, node, "the rule %s", fault_of(out));
}

const char *rule_kind_name(rule_kind kind)
{
    return kinds[kind];
}

frame_origin rule_origin(const rule *r)
{
    if (r->code == CODE_APP)
        return ORIGIN_APP;
    return r->code >= CODE_PLATFORM ? ORIGIN_PLATFORM : ORIGIN_LIBRARY;
}
