/* metadata.c: one reader for each id that R8 writes into a mapping's comments. */
#include "r8map/parse/metadata.h"

#include "r8map/parse/descriptor.h"

typedef struct {
    r8_metadata *out;
    const loose_json *object;
    r8_version version;
    arena *memory;
} metadata_reader;

static void reject(const metadata_reader *r, const char *fault, slice subject)
{
    r->out->kind = R8_META_MALFORMED;
    r->out->text = arena_format(r->memory, "%s '%.*s'", fault, SLICE_ARGS(subject));
}

static const loose_json *require(const metadata_reader *r, const char *key, loose_kind kind)
{
    const loose_json *value = loose_json_get(r->object, key);

    if (value && value->kind == kind)
        return value;
    reject(r, "this metadata lacks a valid", slice_of(key));
    return NULL;
}

static bool parse_int32(slice text, int32_t *out)
{
    int64_t value = 0;

    slice_take_prefix(&text, "+");
    if (!slice_to_int(text, &value) || value < INT32_MIN || value > INT32_MAX)
        return false;
    *out = (int32_t)value;
    return true;
}

static bool is_newer_than_known(slice version)
{
    uint64_t major = 0;
    uint64_t minor = 0;

    if (!slice_take_decimal(&version, &major))
        return false;
    if (slice_take_prefix(&version, "."))
        slice_take_decimal(&version, &minor);
    return major > 2 || (major == 2 && minor > 2);
}

static void read_version(const metadata_reader *r)
{
    static const char *const names[] = {"none", "1.0", "2.0", "2.1", "2.2"};
    const loose_json *value = require(r, "version", LOOSE_TEXT);

    if (!value || slice_is(value->text, "experimental"))
        return;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (slice_is(value->text, names[i])) {
            r->out->version = (r8_version)i;
            return;
        }
    }

    bool newer = is_newer_than_known(value->text);
    r->out->version = newer ? R8_VERSION_2_2 : R8_VERSION_NONE;
    r->out->warning = arena_format(r->memory, "mapping version '%.*s' %s", SLICE_ARGS(value->text),
                                   newer ? "is newer than 2.2; only what 2.2 defines is used"
                                         : "is unknown, so its metadata is ignored");
}

static void read_source_file(const metadata_reader *r)
{
    r->out->text = loose_json_text(loose_json_get(r->object, "fileName"));
    if (!slice_is_known(r->out->text)) {
        r->out->kind = R8_META_NOTHING;
        r->out->info = SLICE_LITERAL("Could not find 'fileName' for object with id 'sourceFile'");
    }
}

static void read_source_files(const metadata_reader *r)
{
    r->out->files = require(r, "fileNameMappings", LOOSE_OBJECT);
    if (!r->out->files)
        return;
    for (const loose_json *file = r->out->files->first_child; file; file = file->next)
        if (file->kind != LOOSE_TEXT)
            reject(r, "there is no file name for", file->key);
}

static void read_synthesized(const metadata_reader *r)
{
    r->out->marks = R8_SYNTHESIZED;
}

static void read_outline(const metadata_reader *r)
{
    r->out->marks = R8_SYNTHESIZED | R8_OUTLINE;
}

static void read_callsite(const metadata_reader *r)
{
    const loose_json *positions = require(r, "positions", LOOSE_OBJECT);

    if (!positions || (r->version >= R8_VERSION_2_1 && !require(r, "outline", LOOSE_TEXT)))
        return;
    for (const loose_json *pair = positions->first_child; pair; pair = pair->next) {
        r8_outline_position *position = LIST_APPEND(r->memory, &r->out->positions);

        if (!parse_int32(pair->key, &position->in_outline) ||
            !parse_int32(loose_json_text(pair), &position->in_caller))
            reject(r, "there is no valid line for the outline position", pair->key);
    }
}

/* Says whether the conditions can all hold at once. */
static bool read_conditions(const metadata_reader *r, const loose_json *conditions)
{
    slice *thrown = &r->out->thrown;
    bool can_hold = true;

    for (const loose_json *condition = conditions->first_child; condition;
         condition = condition->next) {
        slice name = condition->text;

        if (!slice_take_prefix(&name, "throws(L") || !slice_take_suffix(&name, ";)") ||
            !r8_is_binary_name(name)) {
            reject(r, "rewriteFrame has the unknown condition", condition->text);
            return false;
        }
        name = r8_dotted_name(name, r->memory);
        can_hold = can_hold && (!slice_is_known(*thrown) || slice_equals(*thrown, name));
        *thrown = name;
    }
    return can_hold;
}

static void read_rewrite(const metadata_reader *r)
{
    const loose_json *conditions = require(r, "conditions", LOOSE_ARRAY);
    const loose_json *actions = require(r, "actions", LOOSE_ARRAY);
    uint32_t total = 0;

    if (!conditions || !actions)
        return;
    for (const loose_json *action = actions->first_child; action; action = action->next) {
        slice number = action->text;
        int32_t count = 0;

        if (!slice_take_prefix(&number, "removeInnerFrames(") ||
            !slice_cut(number, ")", &number, NULL) || !parse_int32(number, &count))
            reject(r, "rewriteFrame has the unknown action", action->text);
        total += (uint32_t)count;
    }
    r->out->inner_frames = read_conditions(r, conditions) ? (int32_t)total : 0;
}

static void read_residual_signature(const metadata_reader *r)
{
    const loose_json *descriptor = require(r, "signature", LOOSE_TEXT);

    if (!descriptor)
        return;
    r->out->text = r8_descriptor_to_java(descriptor->text, r->memory);
    if (!slice_is_known(r->out->text)) {
        r->out->kind = R8_META_NOTHING;
        r->out->warning = arena_format(r->memory, "the residual signature '%.*s' is not valid",
                                       SLICE_ARGS(descriptor->text));
    } else if (!slice_ends_with(r->out->text, ")")) {
        r->out->kind = R8_META_FIELD_SIGNATURE;
    }
}

#define R8_ID(name) "com.android.tools.r8." name

/* The most frequent come first. */
static const struct {
    const char *id;
    r8_version since;
    r8_metadata_kind kind;
    void (*read)(const metadata_reader *r);
} readers[] = {
    {R8_ID("residualsignature"), R8_VERSION_2_2, R8_META_METHOD_SIGNATURE, read_residual_signature},
    {"sourceFile", R8_VERSION_NONE, R8_META_SOURCE_FILE, read_source_file},
    {R8_ID("rewriteFrame"), R8_VERSION_2_0, R8_META_REWRITE, read_rewrite},
    {R8_ID("synthesized"), R8_VERSION_1_0, R8_META_MARK, read_synthesized},
    {R8_ID("outlineCallsite"), R8_VERSION_2_0, R8_META_CALLSITE, read_callsite},
    {R8_ID("outline"), R8_VERSION_2_0, R8_META_MARK, read_outline},
    {R8_ID("mapping"), R8_VERSION_NONE, R8_META_VERSION, read_version},
    {"partitionSourceFiles", R8_VERSION_NONE, R8_META_SOURCE_FILES, read_source_files},
};

r8_metadata r8_read_metadata(slice json, r8_version version, arena *a)
{
    r8_metadata out = {.kind = R8_META_NOTHING};
    metadata_reader r = {&out, loose_json_parse(json, a), version, a};

    if (!r.object)
        return out;

    slice id = loose_json_text(loose_json_get(r.object, "id"));
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (!slice_is(id, readers[i].id))
            continue;
        if (version >= readers[i].since) {
            out.kind = readers[i].kind;
            readers[i].read(&r);
        }
        return out;
    }
    out.info = slice_is_known(id)
                   ? arena_format(a, "Could not find a handler for %.*s", SLICE_ARGS(id))
                   : SLICE_LITERAL("Could not locate 'id' in the JSON object");
    return out;
}
