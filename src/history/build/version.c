/* version.c: from an app's version to its tag, or to the commit that set it. */
#include "history/build/build.h"

#include "base/ascii.h"

/* In lower case, with a dot for each run of signs and between a letter and a digit, so that
 * 2.0-RC1, 2.0_rc.1 and 2.0rc1 are equal. */
static slice plain_version(slice text, arena *a)
{
    char *plain = ARENA_ARRAY(a, char, 2 * text.len + 1);
    size_t len = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (!ascii_is_alnum(c))
            continue;
        if (len > 0 && (!ascii_is_alnum(text.ptr[i - 1]) ||
                        ascii_is_digit(text.ptr[i - 1]) != ascii_is_digit(c)))
            plain[len++] = '.';
        plain[len++] = ascii_to_lower(c);
    }
    return (slice){plain, len};
}

/* Without a prefix such as "v", "stable-" or "app2/release/". */
static slice from_first_digit(slice text)
{
    text = slice_after_last(slice_after_last(text, '/'), '@');
    size_t at = 0;
    while (at < text.len && !ascii_is_digit(text.ptr[at]))
        at++;
    return at < text.len ? slice_skip(text, at) : text;
}

bool version_is_prerelease(slice tag, arena *a)
{
    static const char *const words[] = {"rc",  "beta", "alpha",    "dev",     "nightly",
                                        "pre", "test", "internal", "snapshot"};
    for (slice rest = plain_version(tag, a), word; slice_next_field(&rest, '.', &word);)
        if (slice_is_one_of(word, words, COUNT_OF(words)))
            return true;
    return false;
}

static int rank_of_tag(slice tag, slice name, slice code, arena *a)
{
    slice version = plain_version(from_first_digit(tag), a), rest = version;
    int rank = 0;
    if (name.len > 0 && slice_has_prefix(version, name)) {
        rest = slice_skip(version, name.len);
        slice_take_prefix(&rest, ".build");
        bool has_code = slice_take_prefix(&rest, ".") && slice_equals(rest, code);
        rank = has_code ? 6 : version.len == name.len || slice_is(rest, "release") ? 4 : 0;
    }
    if (rank == 0 && code.len > 0 && slice_equals(version, code))
        rank = 6;
    /* With only the code known: "v4.2+87", but not "4.87". */
    if (rank == 0 && name.len == 0 && code.len > 0 &&
        (slice_ends_with(tag, arena_format(a, "+%.*s", SLICE_ARGS(code)).ptr) ||
         slice_ends_with(tag, arena_format(a, "-%.*s", SLICE_ARGS(code)).ptr) ||
         slice_ends_with(tag, arena_format(a, "(%.*s)", SLICE_ARGS(code)).ptr)))
        rank = 2;
    return rank > 0 && version_is_prerelease(tag, a) ? rank - 1 : rank;
}

static slice text_of_code(int64_t code, arena *a)
{
    return code < 0 ? SLICE_LITERAL("") : arena_format(a, "%lld", (long long)code);
}

static git_tag_list find_tags(history *h, slice name, slice code, arena *a)
{
    git_tag_list best = {0};
    int best_rank = 1;
    name = plain_version(from_first_digit(name), a);
    LIST_FOR_EACH(const git_tag, tag, history_tags(h)) {
        int rank = rank_of_tag(tag->name, name, code, a);
        if (rank > best_rank)
            best.count = 0;
        if (rank >= best_rank) {
            best_rank = rank;
            LIST_PUSH(&h->memory, &best, *tag);
        }
    }
    return best;
}

git_tag_list version_tags(history *h, slice name, int64_t code, arena *a)
{
    slice key = arena_format(a, "%lld %.*s", (long long)code, SLICE_ARGS(name));
    dict_entry *entry = dict_put(&h->version_tags, &h->memory, key, NULL);
    if (!entry->pointer) {
        entry->pointer = ARENA_NEW(&h->memory, git_tag_list);
        *(git_tag_list *)entry->pointer = find_tags(h, name, text_of_code(code, a), a);
    }
    return *(const git_tag_list *)entry->pointer;
}

/* The commit that set a version */

/* The values that one commit's files give to versionName and versionCode. */
typedef struct {
    slice_list names, codes;
} stated_versions;

typedef struct {
    stated_versions before, after;
} version_change;

static bool is_key_char(char c)
{
    return ascii_is_alnum(c) || c == '_' || c == '.' || c == '-';
}

static slice take_while(slice *rest, bool (*test)(char), bool wanted)
{
    size_t len = 0;
    while (len < rest->len && test(rest->ptr[len]) == wanted)
        len++;
    slice taken = slice_head(*rest, len);
    *rest = slice_skip(*rest, len);
    return taken;
}

/* versionName "4.2", android:versionCode="87", VERSION_NAME=4.2 and app-version-name = "4.2". */
static void read_versions(stated_versions *out, slice text, arena *scratch, arena *a)
{
    for (slice line; slice_next_line(&text, &line);) {
        line = slice_trim(line);
        if ((!slice_contains(line, "ersion") && !slice_contains(line, "ERSION")) ||
            slice_starts_with(line, "//") || slice_starts_with(line, "#"))
            continue;
        while (line.len > 0) {
            slice key = plain_version(take_while(&line, is_key_char, true), scratch);
            slice gap = slice_trim_end(take_while(&line, is_key_char, false)), rest = line;
            slice value = slice_ends_with(gap, "\"") ? slice_before(line, '"')
                                                     : take_while(&rest, is_key_char, true);
            if (slice_ends_with(key, "versioncode") || slice_ends_with(key, "version.code"))
                LIST_PUSH(a, &out->codes, arena_copy(a, value));
            else if (slice_ends_with(key, "versionname") || slice_ends_with(key, "version.name") ||
                     slice_is(key, "appversion") || slice_is(key, "app.version"))
                LIST_PUSH(a, &out->names, arena_copy(a, value));
        }
    }
}

static bool is_number(slice value)
{
    return value.len > 0 && ascii_is_digit(value.ptr[0]);
}

static bool has_number(const slice_list *values)
{
    LIST_FOR_EACH(const slice, value, values)
        if (is_number(*value))
            return true;
    return false;
}

/* Those that state a version today, and the usual places, where it may have stood before. */
static slice_list version_files(history *h, arena *a)
{
    slice_list paths = git_words("app/build.gradle app/build.gradle.kts gradle.properties "
                                 "version.properties app/version.properties",
                                 a);
    buffer bytes = {0};
    LIST_FOR_EACH(const checkout_file, file, checkout_files(h->today)) {
        stated_versions stated = {0};
        thaw_error ignored;
        bytes.len = 0;
        if ((file->kind == CHECKOUT_GRADLE || file->kind == CHECKOUT_MANIFEST ||
             checkout_is_build_logic(file->path)) &&
            checkout_read(h->today, file->path, &bytes, &ignored))
            read_versions(&stated, buffer_slice(&bytes), a, a);
        if (!has_number(&stated.names) && !has_number(&stated.codes))
            continue;
        slice in_groovy = file->path;
        LIST_PUSH(a, &paths, file->path);
        if (slice_take_suffix(&in_groovy, ".kts"))
            LIST_PUSH(a, &paths, in_groovy);
    }
    buffer_release(&bytes);
    return paths;
}

static void add_versions_of_object(stated_versions *to, history *h, slice id, dict *read, arena *a)
{
    dict_entry *entry = dict_put(read, a, id, NULL);
    if (!entry->pointer) {
        buffer bytes = {0};
        entry->pointer = ARENA_NEW(a, stated_versions);
        if (git_read(&bytes, &h->git, id))
            read_versions(entry->pointer, buffer_slice(&bytes), a, &h->memory);
        buffer_release(&bytes);
    }
    const stated_versions *stated = entry->pointer;
    LIST_FOR_EACH(const slice, name, &stated->names)
        LIST_PUSH(&h->memory, &to->names, *name);
    LIST_FOR_EACH(const slice, code, &stated->codes)
        LIST_PUSH(&h->memory, &to->codes, *code);
}

/* A commit's line, then one for each file: ":MODE MODE BEFORE AFTER STATUS\tPATH". */
static void read_log(dict *changes, history *h, arena *a)
{
    slice_list paths = version_files(h, a);
    slice_list words = git_words("log --raw --root --no-abbrev --no-renames --no-merges --no-color "
                                 "--no-ext-diff --no-textconv --no-show-signature --format=%H "
                                 "--branches --tags --remotes HEAD --",
                                 a);
    LIST_FOR_EACH(const slice, path, &paths)
        LIST_PUSH(a, &words, *path);
    dict read = {0};
    version_change *change = NULL;
    for (slice rest = git_run(&h->git, &words, a), line; slice_next_line(&rest, &line);) {
        slice fields[5] = {0};
        for (size_t i = 0; i < COUNT_OF(fields); i++)
            slice_next_word(&line, &fields[i]);
        if (fields[0].len > 0 && !fields[1].len) {
            change = ARENA_NEW(&h->memory, version_change);
            dict_put(changes, &h->memory, fields[0], NULL)->pointer = change;
        }
        bool is_added = slice_is(fields[4], "A");
        /* Where a shallow clone's history starts, every file seems new. */
        if (!change || !fields[4].len || (is_added && h->git.is_shallow))
            continue;
        if (!is_added)
            add_versions_of_object(&change->before, h, fields[2], &read, a);
        if (!slice_is(fields[4], "D"))
            add_versions_of_object(&change->after, h, fields[3], &read, a);
    }
}

/* Any list has the empty value. */
static bool has_value(const slice_list *values, slice wanted)
{
    LIST_FOR_EACH(const slice, value, values)
        if (slice_equals(*value, wanted))
            return true;
    return wanted.len == 0;
}

static bool states(const stated_versions *stated, slice name, slice code)
{
    return has_value(&stated->names, name) && has_value(&stated->codes, code);
}

static slice_list commits_that_set(history *h, slice name, slice code, arena *a)
{
    slice_list found = {0};
    LIST_FOR_EACH(const dict_entry, entry, &h->version_changes.entries) {
        const version_change *change = entry->pointer;
        if (states(&change->after, name, code) && !states(&change->before, name, code))
            LIST_PUSH(a, &found, entry->key);
    }
    return found;
}

static void read_log_once(history *h)
{
    if (h->has_read_versions)
        return;
    arena scratch = {0};
    read_log(&h->version_changes, h, &scratch);
    arena_release(&scratch);
    h->has_read_versions = true;
}

static slice first_new(const slice_list *values, const slice_list *before)
{
    LIST_FOR_EACH(const slice, value, values)
        if (is_number(*value) && !has_value(before, *value))
            return *value;
    return SLICE_UNKNOWN;
}

git_tag_list version_setters(history *h)
{
    read_log_once(h);
    git_tag_list setters = {0};
    for (size_t i = h->version_changes.entries.count; i-- > 0;) {
        const dict_entry *entry = &h->version_changes.entries.items[i];
        const version_change *change = entry->pointer;
        slice name = first_new(&change->after.names, &change->before.names);
        name = name.len ? name : first_new(&change->after.codes, &change->before.codes);
        if (name.len)
            LIST_PUSH(&h->memory, &setters, (git_tag){name, entry->key});
    }
    return setters;
}

slice_list version_commits(history *h, slice name, int64_t code, arena *a)
{
    read_log_once(h);
    /* A build may work either part out, adding a flavour's suffix or a number for the ABI. */
    slice digits = text_of_code(code, a);
    slice_list found = commits_that_set(h, name, digits, a);
    if (found.count == 0)
        found = commits_that_set(h, SLICE_UNKNOWN, digits, a);
    return found.count > 0 ? found : commits_that_set(h, name, SLICE_UNKNOWN, a);
}
