/* find.c: answers from memory, else from the index, else by parsing the class. */
#include "r8map/lookup/mapping.h"

#include "io/file.h"
#include "r8map/parse/body.h"
#include <errno.h>
#include <inttypes.h>

enum { MAX_NOTICES_OF_A_RUN = 100, MAX_PEEKS = 4 };

static bool find_in_whole(const r8_table *table, slice key, void **value)
{
    if (!table || !table->is_whole)
        return false;

    const dict_entry *entry = dict_find(&table->known, key);
    *value = entry ? entry->pointer : NULL;
    return true;
}

static bool find_in(r8map *map, r8_table *table, slice key, void **value, thaw_error *err)
{
    if (find_in_whole(table, key, value))
        return true;
    pthread_mutex_lock(&map->lock);

    bool ok = r8_table_find(table, map->index, key, &map->memory, value) == R8_ROW_FOUND ||
              (r8_mapping_rebuild(map, err) && find_in_whole(table, key, value));
    pthread_mutex_unlock(&map->lock);
    return ok;
}

void r8_mapping_expect_many(r8map *map)
{
    map->expects_many = true;
    r8_table_read_all(&map->classes, map->index, &map->memory);
    r8_table_read_all(&map->source_files, map->index, &map->memory);
}

bool r8_find_class(r8map *map, slice minified, r8_class **out, thaw_error *err)
{
    void *found = NULL;
    bool ok = find_in(map, &map->classes, minified, &found, err);

    *out = found;
    return ok;
}

bool r8_find_source_file(r8map *map, slice original, const r8_source_file **out, thaw_error *err)
{
    void *found = NULL;
    bool ok = find_in(map, &map->source_files, original, &found, err);

    *out = found;
    return ok;
}

static bool read_plain_body(r8map *map, const r8_class *owner, buffer *body, thaw_error *err)
{
    if (owner->body_offset + owner->body_length > map->stamp.size)
        return r8_mapping_changed(map, err);

    size_t length = (size_t)owner->body_length;
    body->len = 0;
    if (!file_read_at(map->fd, owner->body_offset, buffer_reserve(body, length), length))
        return errno ? error_set_errno(err, "cannot read %s", map->name)
                     : r8_mapping_changed(map, err);
    body->len = length;
    return r8_stamp_has_same_contents(&map->stamp, map->fd) || r8_mapping_changed(map, err);
}

static bool read_compressed_body(r8map *map, const r8_class *owner, buffer *body, thaw_error *err)
{
    bool is_read = false;

    pthread_mutex_lock(&map->lock);
    do {
        body->len = 0;
        is_read = r8_compressed_text_read(&map->compressed, map->index, owner->body_offset,
                                          owner->body_length, body);
    } while (!is_read && r8_mapping_rebuild(map, err));
    pthread_mutex_unlock(&map->lock);
    return is_read;
}

/* A class with warnings is not stored in the index, so that every run prints them. Nor are those
 * of a long trace on a mapping's first use, which in CI is often its last. */
static bool parse_members(r8map *map, r8_class *owner, r8_parse_memory *parser, thaw_error *err)
{
    if (!(map->summary.is_plain ? read_plain_body : read_compressed_body)(map, owner, &parser->body,
                                                                          err))
        return false;

    r8_body_source source = {map->name, buffer_slice(&parser->body), owner->line, owner->version};
    r8_body body;
    if (!r8_parse_body(&body, &source, &parser->members, &parser->scratch, err))
        return false;
    r8_table_fill(owner->members, body.names);
    r8_mapping_add_notices(map, &body.notices);
    if (body.notices.count == 0 && (map->index || !map->expects_many)) {
        pthread_mutex_lock(&map->lock);
        LIST_PUSH(&map->memory, &map->unsaved_members, owner->members);
        pthread_mutex_unlock(&map->lock);
    }
    return true;
}

/* Another thread may have met the same damage. */
static bool replace_index(r8map *map, thaw_error *err)
{
    pthread_mutex_lock(&map->lock);

    bool ok = !map->index || r8_mapping_rebuild(map, err);
    pthread_mutex_unlock(&map->lock);
    return ok;
}

/* With the class's lock held. Its first few lookups read one row into `a`, which the caller reuses:
 * fresh memory costs a short run more than reading does. */
static bool load_members(r8map *map, r8_class *owner, slice minified, r8_parse_memory *parser,
                         arena *a, void **found, thaw_error *err)
{
    r8_index *index = map->index;

    if (!owner->members) {
        r8_table *table = ARENA_NEW(&parser->members, r8_table);

        *table = r8_table_over(&r8_members_codec, owner->first_row, r8_member_row_count(owner));
        owner->members = table;
    }

    r8_table *table = owner->members;
    r8_row_status status = table->is_whole || map->expects_many || owner->peeks++ >= MAX_PEEKS
                               ? r8_table_read_all(table, index, &parser->members)
                               : r8_table_peek(table, index, minified, a, found);
    if ((status == R8_ROW_DAMAGED && !replace_index(map, err)) ||
        (status != R8_ROW_FOUND && !parse_members(map, owner, parser, err)))
        return false;
    find_in_whole(table, minified, found);
    return true;
}

static r8_parse_memory *take_parser(r8map *map)
{
    pthread_mutex_lock(&map->lock);

    r8_parse_memory *parser =
        map->idle_parsers ? map->idle_parsers : ARENA_NEW(&map->memory, r8_parse_memory);
    map->idle_parsers = parser->next;
    pthread_mutex_unlock(&map->lock);
    return parser;
}

static void give_back(r8map *map, r8_parse_memory *parser)
{
    pthread_mutex_lock(&map->lock);
    parser->next = map->idle_parsers;
    map->idle_parsers = parser;
    pthread_mutex_unlock(&map->lock);
}

bool r8_find_members(r8map *map, r8_class *owner, slice minified, const r8_members **out, arena *a,
                     thaw_error *err)
{
    void *found = NULL;
    bool ok = true;

    if (!find_in_whole(owner->members, minified, &found)) {
        pthread_mutex_t *lock = &map->class_locks[owner->line % COUNT_OF(map->class_locks)];

        pthread_mutex_lock(lock);

        r8_parse_memory *parser = take_parser(map);
        ok = load_members(map, owner, minified, parser, a, &found, err);
        give_back(map, parser);
        pthread_mutex_unlock(lock);
    }
    *out = found;
    return ok;
}

/* Only a sound class is ever stored, so any of its rows will do. */
bool r8_check_class(r8map *map, r8_class *owner, thaw_error *err)
{
    const r8_members *members = NULL;
    arena scratch = {0};
    bool ok = r8_find_members(map, owner, SLICE_UNKNOWN, &members, &scratch, err);

    arena_release(&scratch);
    return ok;
}

static void add_notice(r8map *map, bool is_warning, buffer *message)
{
    pthread_mutex_lock(&map->lock);
    if (map->notices.entries.count < MAX_NOTICES_OF_A_RUN) {
        dict_put(&map->notices, &map->memory, buffer_slice(message), NULL)->number = is_warning;
        map->has_new_notices = true;
    }
    pthread_mutex_unlock(&map->lock);
    buffer_release(message);
}

void r8_mapping_warn(r8map *map, const char *format, ...)
{
    buffer message = {0};
    va_list args;

    va_start(args, format);
    buffer_vformat(&message, format, args);
    va_end(args);
    add_notice(map, true, &message);
}

void r8_mapping_add_notices(r8map *map, const r8_notice_list *notices)
{
    LIST_FOR_EACH(const r8_notice, notice, notices) {
        buffer message = {0};

        if (notice->is_warning)
            buffer_format(&message, "%s:%" PRIu64 ": ", map->name, notice->line);
        buffer_add(&message, notice->text);
        add_notice(map, notice->is_warning, &message);
    }
}

bool r8map_next_notice(r8map *map, slice *message, bool *is_warning)
{
    if (!map->has_new_notices)
        return false;
    pthread_mutex_lock(&map->lock);

    bool found = map->notices_given < map->notices.entries.count;
    if (found) {
        const dict_entry *notice = &map->notices.entries.items[map->notices_given++];

        *message = notice->key;
        *is_warning = notice->number;
    }
    map->has_new_notices = found;
    pthread_mutex_unlock(&map->lock);
    return found;
}
