/* schema.h: the tables and views of each released version of the database, and their upkeep. */
#pragma once

#include "base/sql.h"
#include "triage/database.h"

enum {
    SCHEMA_APPLICATION_ID = 0x74686177, /* "thaw", in the file's header. */
    SCHEMA_VERSION = 2,
};

/* Step N takes a database of version N to N + 1; version 0 is an empty file. A released step never
 * changes: add one, and keep a dump of the old version in tests/data/triage. */
extern const char *const schema_steps[SCHEMA_VERSION];

/* The row for an app, a name and a code, any of them unknown. Sets *added if it made one. */
int64_t versions_find_or_add(triage_db *db, slice package, slice name, int64_t code, bool *added);

/* Derives each version's app, label and place, after one was added. A bare code, as the Play API
 * gives, takes the name that the app's other reports give that code. Rows of one app and label
 * share a `version_order`. */
void versions_arrange(triage_db *db);

/* 4.9 comes before 4.10, and 5.0-rc1 or 5.0beta1 before 5.0. v5 and 5.0.0 are 5.0. */
int versions_compare_names(slice a, slice b);
