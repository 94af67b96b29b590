/* schema.c: the SQL that makes a database. The views are the promise; see docs/database.md. */
#include "triage/db/schema.h"

/* clang-format off */
static const char version_1[] =
    /* The reports as they came, packed with zstd. One may hold several events. */
    "CREATE TABLE inputs (\n"
    "  id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, name TEXT NOT NULL,\n"
    "  packed BLOB NOT NULL);\n"

    /* The `given` columns are the report's; versions.c derives the others. */
    "CREATE TABLE versions (\n"
    "  id INTEGER PRIMARY KEY, given_name TEXT, version_code INTEGER,\n"
    "  version TEXT, version_name TEXT, version_order INTEGER NOT NULL DEFAULT 0);\n"
    "CREATE INDEX versions_as_given ON versions (version_code, given_name);\n"

    "CREATE TABLE stacks (\n"
    "  id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, leaf TEXT NOT NULL, caller TEXT,\n"
    "  origins TEXT NOT NULL, folded TEXT NOT NULL);\n"

    /* A scene is a snapshot. `packed` is the JSON of snapshot.c, packed with zstd. */
    "CREATE TABLE scenes (\n"
    "  id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, fingerprint TEXT NOT NULL,\n"
    "  cause TEXT NOT NULL, site TEXT, variant TEXT, stack_id INTEGER REFERENCES stacks,\n"
    "  minified INTEGER NOT NULL, holder_cause TEXT, title TEXT, advice TEXT,\n"
    "  reported_at TEXT, path TEXT, line INTEGER, packed BLOB NOT NULL);\n"

    "CREATE TABLE events (\n"
    "  id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE,\n"
    "  input_id INTEGER NOT NULL REFERENCES inputs, scene_id INTEGER NOT NULL REFERENCES scenes,\n"
    "  version_id INTEGER NOT NULL REFERENCES versions, weight INTEGER NOT NULL,\n"
    "  unix_time INTEGER, has_zone INTEGER NOT NULL, package TEXT, process TEXT, pid INTEGER,\n"
    "  source TEXT, event_id TEXT, device TEXT, os_version TEXT, anr_type TEXT, component TEXT,\n"
    "  reason TEXT, mapping_id TEXT, mapping_status TEXT NOT NULL,\n"
    "  has_checkout INTEGER NOT NULL, has_symbols INTEGER NOT NULL);\n"
    "CREATE INDEX events_by_input ON events (input_id);\n"

    "CREATE VIEW anr_events AS\n"
    "SELECT lower(hex(e.digest)) AS id,\n"
    "  strftime('%Y-%m-%dT%H:%M:%S', unix_time, 'unixepoch')\n"
    "    || CASE WHEN has_zone THEN 'Z' ELSE '' END AS time,\n"
    "  date(unix_time, 'unixepoch') AS day, unix_time, weight, fingerprint, cause, holder_cause,\n"
    "  title, site, variant, path, line, reported_at, leaf, package, process, pid, version,\n"
    "  version_name, version_code, device, os_version, anr_type, component, reason, mapping_id,\n"
    "  mapping_status, source, event_id, i.name AS input\n"
    "FROM events e JOIN scenes s ON s.id = scene_id JOIN versions v ON v.id = version_id\n"
    "  JOIN inputs i ON i.id = input_id LEFT JOIN stacks k ON k.id = stack_id;\n"

    /* The row of place 1 is the group's typical snapshot, chosen as summary.c chooses it. */
    "CREATE VIEW anr_groups AS\n"
    "SELECT fingerprint, count, 1.0 * count / total AS share, cause, title, site, path, line,\n"
    "  reported_at, advice, first_version, last_version,\n"
    "  date(first_time, 'unixepoch') AS first_day, date(last_time, 'unixepoch') AS last_day\n"
    "FROM (\n"
    "  SELECT scene_id, row_number() OVER ranked AS place, version AS last_version,\n"
    "    sum(events) OVER bug AS count, sum(events) OVER () AS total,\n"
    "    first_value(version) OVER oldest AS first_version,\n"
    "    min(first_time) OVER bug AS first_time, max(last_time) OVER bug AS last_time\n"
    "  FROM (\n"
    "    SELECT scene_id, version, version_order, sum(weight) AS events,\n"
    "      min(unix_time) AS first_time, max(unix_time) AS last_time\n"
    "    FROM events JOIN versions v ON v.id = version_id GROUP BY scene_id, version_order)\n"
    "  JOIN scenes s ON s.id = scene_id\n"
    "  WINDOW bug AS (PARTITION BY fingerprint),\n"
    "    oldest AS (PARTITION BY fingerprint ORDER BY version IS NULL, version_order),\n"
    "    ranked AS (PARTITION BY fingerprint\n"
    "      ORDER BY version_order DESC, path IS NULL, events DESC, digest))\n"
    "JOIN scenes s ON s.id = scene_id WHERE place = 1 ORDER BY count DESC, fingerprint;\n"

    "CREATE VIEW anr_daily AS\n"
    "SELECT date(unix_time, 'unixepoch') AS day, package, version, fingerprint, cause,\n"
    "  sum(weight) AS count\n"
    "FROM events JOIN scenes s ON s.id = scene_id JOIN versions v ON v.id = version_id\n"
    "GROUP BY day, package, version, fingerprint, cause;\n"

    "CREATE VIEW anr_stacks AS\n"
    "SELECT fingerprint, version, leaf, caller, sum(weight) AS count, folded\n"
    "FROM events JOIN scenes s ON s.id = scene_id JOIN versions v ON v.id = version_id\n"
    "  JOIN stacks k ON k.id = stack_id\n"
    "GROUP BY fingerprint, version, stack_id;\n";

static const char version_2[] =
    /* Versions belong to an app. A row that several apps shared stays with the first, and the
     * others get copies. */
    "ALTER TABLE versions ADD COLUMN given_package TEXT;\n"
    "ALTER TABLE versions ADD COLUMN app TEXT;\n"
    "CREATE TEMP TABLE uses AS SELECT DISTINCT version_id AS old_id, nullif(package, '') AS user\n"
    "  FROM events;\n"
    "UPDATE versions SET given_package = (SELECT min(user) FROM uses WHERE old_id = id);\n"
    "INSERT INTO versions (given_name, version_code, given_package)\n"
    "  SELECT given_name, version_code, user FROM uses JOIN versions ON id = old_id\n"
    "  WHERE user IS NOT given_package ORDER BY id, user;\n"
    "DROP TABLE uses;\n"
    "UPDATE events SET version_id = (\n"
    "    SELECT own.id FROM versions shared JOIN versions own\n"
    "      ON own.version_code IS shared.version_code AND own.given_name IS shared.given_name\n"
    "    WHERE shared.id = version_id AND own.given_package IS nullif(package, ''))\n"
    "  WHERE nullif(package, '') IS NOT (SELECT given_package FROM versions WHERE id = version_id);\n"

    /* `rules` names the rules that diagnosed the event; release 0.1.0's have no name. */
    "ALTER TABLE events ADD COLUMN rules TEXT;\n"
    "ALTER TABLE events ADD COLUMN build_commit TEXT;\n"
    "ALTER TABLE events ADD COLUMN is_uncounted INTEGER NOT NULL DEFAULT 0;\n"
    "UPDATE events SET is_uncounted = 1 WHERE source = 'play_api';\n"
    "CREATE INDEX events_by_scene ON events (scene_id, version_id);\n"
    /* Spares a list of groups the long `folded` texts. */
    "CREATE INDEX stack_leaves ON stacks (id, leaf, caller);\n"

    /* A scene's `fingerprint` is its group's. One that was merged keeps its own beside it. */
    "ALTER TABLE scenes ADD COLUMN merged_from TEXT;\n"
    "CREATE INDEX scenes_by_group ON scenes (fingerprint);\n"
    "CREATE TABLE merges (member TEXT PRIMARY KEY, fingerprint TEXT NOT NULL);\n"
    /* Events of the group `id` went to this one, with other rules or a late mapping. */
    "CREATE TABLE former_ids (id TEXT, fingerprint TEXT, PRIMARY KEY (id, fingerprint));\n"

    /* What a team decided. `is_inherited` lasts while a run that moves events is under way. */
    "CREATE TABLE issues (\n"
    "  fingerprint TEXT PRIMARY KEY, is_ignored INTEGER NOT NULL DEFAULT 0, note TEXT,\n"
    "  is_inherited INTEGER NOT NULL DEFAULT 0);\n"
    /* `app` is empty if the reports name none. */
    "CREATE TABLE fixes (\n"
    "  fingerprint TEXT, app TEXT, fixed_name TEXT, fixed_code INTEGER,\n"
    "  PRIMARY KEY (fingerprint, app));\n"

    "DROP VIEW anr_events;\n"
    "CREATE VIEW anr_events AS\n"
    "SELECT lower(hex(e.digest)) AS id,\n"
    "  strftime('%Y-%m-%dT%H:%M:%S', unix_time, 'unixepoch')\n"
    "    || CASE WHEN has_zone THEN 'Z' ELSE '' END AS time,\n"
    "  date(unix_time, 'unixepoch') AS day, unix_time, weight, fingerprint, cause, holder_cause,\n"
    "  title, site, variant, path, line, reported_at, leaf, package, process, pid, version,\n"
    "  version_name, version_code, device, os_version, anr_type, component, reason, mapping_id,\n"
    "  mapping_status, source, event_id, i.name AS input, is_uncounted, rules\n"
    "FROM events e JOIN scenes s ON s.id = scene_id JOIN versions v ON v.id = version_id\n"
    "  JOIN inputs i ON i.id = input_id LEFT JOIN stacks k ON k.id = stack_id;\n"

    "CREATE VIEW anr_issues AS\n"
    "SELECT fingerprint, is_ignored, nullif(app, '') AS package, fixed_name, fixed_code, note\n"
    "FROM issues LEFT JOIN fixes USING (fingerprint)\n"
    "WHERE fingerprint IN (SELECT fingerprint FROM scenes);\n";
/* clang-format on */

const char *const schema_steps[SCHEMA_VERSION] = {version_1, version_2};
