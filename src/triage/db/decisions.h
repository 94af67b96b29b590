/* decisions.h: what a team decided about each group, and how that follows events that move. */
#pragma once

#include "base/dict.h"
#include "base/sql.h"
#include "triage/summary.h"

/* The texts live in `a`. A group that nobody has decided on gives a zeroed one. */
triage_decision decision_load(triage_db *db, slice fingerprint, arena *a);
void decision_store(triage_db *db, slice fingerprint, const triage_decision *decision,
                    bool is_inherited);

/* `member`, with the groups that were merged into it, becomes a part of `head`. */
void decision_merge(triage_db *db, slice head, slice member);

/* The events that changed groups in one transaction. A zeroed one is empty. */
typedef struct {
    arena memory;
    dict groups;  /* The names that were met. */
    dict targets; /* From a group to a dict from each group that it drew on to a count. */
} group_moves;

void moves_add(group_moves *moves, slice from, slice to);
/* Hands states, notes, merges and ids on to where the events went, and empties `moves`. Gives the
 * number of groups in which events of different states met. */
int64_t moves_settle(group_moves *moves, triage_db *db);
