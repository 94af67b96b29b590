/* sql.h: statements on an SQLite database, from one thread. The first failure is remembered and
 * every later call does nothing, so a run of statements is checked once.
 *
 *     sql_db db = {.path = path};
 *     sql_connect(&db, path, SQLITE_OPEN_CREATE);
 *     sqlite3_stmt *rows = sql_query(&db, "SELECT a FROM t WHERE b = ?", SQL_VALUES(sql_int(7)));
 *     while (sql_next(&db, rows))
 *         use(sql_column(rows, 0));
 *     bool ok = sql_check(&db, err);
 *     sql_close(&db);
 */
#pragma once

#include "base/error.h"
#include "base/list.h"
#include "base/timestamp.h"
#include <sqlite3.h>

enum { SQL_LOCK_WAIT_MS = 60000 };

typedef struct sql_db {
    const char *path; /* Names it in a failure. */
    /* What to tell the user for a result code. NULL, as either, leaves SQLite's own words. */
    const char *(*explain)(int code);
    sqlite3 *handle;
    arena memory; /* Lasts until sql_close. */
    LIST_OF(struct sql_prepared) prepared;
    int failed; /* SQLite's code for the first failure; else 0. */
    thaw_error failure;
} sql_db;

/* Opens it to read and write, with any further SQLITE_OPEN_ flags, in place of what was open. */
bool sql_connect(sql_db *db, const char *name, int flags);
void sql_close(sql_db *db); /* Work that was not committed is dropped. */

typedef struct {
    int type; /* SQLITE_INTEGER, SQLITE_TEXT, SQLITE_BLOB or SQLITE_NULL. */
    int64_t number;
    slice bytes;
} sql_value;

#define SQL_NULL ((sql_value){SQLITE_NULL})

static inline sql_value sql_int(int64_t number)
{
    return (sql_value){SQLITE_INTEGER, number};
}

static inline sql_value sql_int_or_null(int64_t number)
{
    return number < 0 ? SQL_NULL : sql_int(number);
}

static inline sql_value sql_time(timestamp time)
{
    return time.known ? sql_int(time.seconds) : SQL_NULL;
}

/* Damaged UTF-8 is repaired, since other programs' drivers refuse it. */
static inline sql_value sql_text(slice text)
{
    return text.ptr ? (sql_value){SQLITE_TEXT, 0, text} : SQL_NULL;
}

static inline sql_value sql_blob(slice bytes)
{
    return (sql_value){SQLITE_BLOB, 0, bytes};
}

#define SQL_VALUES(...) (const sql_value[]){__VA_ARGS__}, COUNT_OF(((sql_value[]){__VA_ARGS__}))
#define SQL_NO_VALUES NULL, 0

/* `text` must be a constant: its address finds the statement again. Bytes are borrowed until the
 * last row. Step with sql_next until it is false, or stop early with sqlite3_reset. */
sqlite3_stmt *sql_query(sql_db *db, const char *text, const sql_value *values, size_t count);
bool sql_next(sql_db *db, sqlite3_stmt *rows);
/* The first column of the first row; 0 without one. */
int64_t sql_number(sql_db *db, const char *text, const sql_value *values, size_t count);
/* For a statement without rows. Gives the id of the row that was last inserted. */
int64_t sql_run(sql_db *db, const char *text, const sql_value *values, size_t count);
void sql_script(sql_db *db, const char *text);

/* Text or a blob, valid until the next row. NULL gives an unknown value in each of these. */
slice sql_column(sqlite3_stmt *rows, int column);
slice sql_column_copy(sqlite3_stmt *rows, int column, arena *a);
int64_t sql_column_number(sqlite3_stmt *rows, int column); /* -1 for NULL. */
timestamp sql_column_time(sqlite3_stmt *rows, int column); /* The next column is `has_zone`. */

void sql_fail_damaged(sql_db *db); /* For a row that thaw cannot have written. */
bool sql_check(const sql_db *db, thaw_error *err);
