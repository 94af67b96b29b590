/* versions.c: names and orders versions. Codes decide; a bare name goes where it sorts among the
 * app's names that have a code. */
#include "triage/db/schema.h"

#include "base/ascii.h"
#include "triage/summary.h"

typedef struct {
    int64_t id;
    slice app;
    slice name;
    int64_t code;
    int64_t sort_code;
} version_row;

typedef LIST_OF(version_row) version_rows;

int64_t versions_find_or_add(triage_db *db, slice package, slice name, int64_t code, bool *added)
{
    sql_value given[] = {name.len ? sql_text(name) : SQL_NULL, sql_int_or_null(code),
                         package.len ? sql_text(package) : SQL_NULL};
    int64_t id = sql_number(db,
                            "SELECT id FROM versions"
                            " WHERE given_name IS ? AND version_code IS ? AND given_package IS ?",
                            given, COUNT_OF(given));
    if (id)
        return id;
    *added = true;
    return sql_run(
        db, "INSERT INTO versions (given_name, version_code, given_package) VALUES (?, ?, ?)",
        given, COUNT_OF(given));
}

static slice take_number(slice *text)
{
    while (slice_take_prefix(text, "0"))
        continue;
    size_t count = 0;
    while (count < text->len && ascii_is_digit(text->ptr[count]))
        count++;
    slice digits = slice_head(*text, count);
    *text = slice_skip(*text, count);
    return digits;
}

static slice without_v(slice name)
{
    return name.len > 1 && name.ptr[0] == 'v' && ascii_is_digit(name.ptr[1]) ? slice_skip(name, 1)
                                                                             : name;
}

typedef enum { BEFORE_RELEASE, AT_RELEASE, MORE_NUMBERS } name_rest;

/* What follows a number. Zero parts that end the numbers are taken off, so that 5.0.0 is 5. */
static name_rest judge_rest(slice *rest)
{
    static const char *const early_words[] = {"alpha", "beta", "rc"};
    slice text = *rest;
    while (text.len > 1 && text.ptr[0] == '.' && ascii_is_digit(text.ptr[1])) {
        text = slice_skip(text, 1);
        if (take_number(&text).len)
            return MORE_NUMBERS;
    }
    *rest = text;
    bool is_early = slice_starts_with(text, "-");
    slice word = slice_skip(text, text.len && strchr(". _", text.ptr[0]));
    for (size_t i = 0; i < COUNT_OF(early_words); i++)
        is_early |= slice_equals_ignoring_case(slice_head(word, strlen(early_words[i])),
                                               slice_of(early_words[i]));
    return is_early ? BEFORE_RELEASE : AT_RELEASE;
}

int versions_compare_names(slice a, slice b)
{
    a = without_v(a);
    b = without_v(b);
    while (a.len && b.len) {
        int order = COMPARE(a.ptr[0], b.ptr[0]);
        if (ascii_is_digit(a.ptr[0]) && ascii_is_digit(b.ptr[0])) {
            slice x = take_number(&a);
            slice y = take_number(&b);
            order = x.len != y.len ? COMPARE(x.len, y.len) : slice_compare(x, y);
            name_rest after_x = judge_rest(&a);
            name_rest after_y = judge_rest(&b);
            order = order ? order : COMPARE(after_x, after_y);
        } else {
            a = slice_skip(a, 1);
            b = slice_skip(b, 1);
        }
        if (order)
            return order;
    }
    return COMPARE(a.len, b.len);
}

static int by_name(const void *left, const void *right)
{
    const version_row *a = left;
    const version_row *b = right;
    int order = COMPARE(a->name.len > 0, b->name.len > 0);
    if (!order)
        order = versions_compare_names(a->name, b->name);
    if (!order)
        order = slice_compare(a->name, b->name);
    return order ? order : COMPARE(b->code, a->code);
}

static int by_app_and_name(const void *left, const void *right)
{
    const version_row *a = left;
    const version_row *b = right;
    return slice_equals(a->app, b->app) ? by_name(a, b) : slice_compare(a->app, b->app);
}

static int by_age(const void *left, const void *right)
{
    const version_row *a = left;
    const version_row *b = right;
    int order = a->sort_code != b->sort_code ? COMPARE(a->sort_code, b->sort_code) : by_name(a, b);
    return order ? order : slice_compare(a->app, b->app);
}

/* A report that names no app belongs to the only one that has its version, or to the only one. */
static void assign_apps(triage_db *db)
{
    sql_script(
        db,
        "UPDATE versions AS v SET app = coalesce(given_package,"
        " (SELECT CASE count(DISTINCT given_package) WHEN 1 THEN max(given_package) END"
        "  FROM versions WHERE coalesce(version_code = v.version_code, given_name = v.given_name)),"
        " (SELECT CASE count(DISTINCT given_package) WHEN 1 THEN max(given_package) END"
        "  FROM versions))");
}

static version_rows load_versions(triage_db *db, arena *a)
{
    version_rows versions = {0};
    sqlite3_stmt *rows =
        sql_query(db,
                  "SELECT id, app, coalesce(given_name,"
                  "  (SELECT CASE count(DISTINCT given_name) WHEN 1 THEN max(given_name) END"
                  "   FROM versions WHERE version_code = v.version_code AND app IS v.app)),"
                  " version_code FROM versions v",
                  SQL_NO_VALUES);
    while (sql_next(db, rows))
        LIST_PUSH(a, &versions,
                  (version_row){sql_column_number(rows, 0), sql_column_copy(rows, 1, a),
                                sql_column_copy(rows, 2, a), sql_column_number(rows, 3)});
    return versions;
}

static void sort_versions(version_rows *versions)
{
    LIST_SORT(versions, by_app_and_name);
    int64_t highest_code = NUMBER_UNKNOWN;
    LIST_FOR_EACH(version_row, v, versions) {
        if (v > versions->items && !slice_equals(v[-1].app, v->app))
            highest_code = NUMBER_UNKNOWN;
        if (v->name.len && v->code > highest_code)
            highest_code = v->code;
        v->sort_code = v->code >= 0 || !v->name.len ? v->code : highest_code;
    }
    LIST_SORT(versions, by_age);
}

triage_version triage_version_of(slice package, slice name, int64_t code, arena *a)
{
    triage_version version = {name, name, code, .package = package};
    if (code >= 0 && name.len)
        version.label = arena_format(a, "%.*s (%lld)", SLICE_ARGS(name), (long long)code);
    else if (code >= 0)
        version.label = arena_format(a, "%lld", (long long)code);
    return version;
}

bool triage_version_matches(const triage_version *version, slice wanted)
{
    int64_t code;
    return wanted.len &&
           (slice_equals(wanted, version->label) || slice_equals(wanted, version->name) ||
            (slice_to_int(wanted, &code) && code >= 0 && code == version->code));
}

void versions_arrange(triage_db *db)
{
    arena a = {0};
    assign_apps(db);
    version_rows versions = load_versions(db, &a);
    sort_versions(&versions);
    int64_t order = 0;
    LIST_FOR_EACH(const version_row, v, &versions) {
        order += v > versions.items && by_age(v - 1, v) != 0;
        sql_run(db,
                "UPDATE versions SET version = ?, version_name = ?, version_order = ? WHERE id = ?",
                SQL_VALUES(sql_text(triage_version_of(v->app, v->name, v->code, &a).label),
                           sql_text(v->name), sql_int(order), sql_int(v->id)));
    }
    arena_release(&a);
}
