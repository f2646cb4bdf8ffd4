/* What has been run or approved, and is no longer about the work as it is. */
#ifndef LOOP_GRAPH_STANDING_STALE_H
#define LOOP_GRAPH_STANDING_STALE_H

#include "graph/change/change.h"
#include "graph/judge/item.h"

/* Whether a run or a review was of this code, perhaps before a clean rebase. */
int change_was_seen(bool *out, const struct change *change, const struct record *record);
/* The answering runs that were not. None if a shallow clone cannot tell. */
int stale_runs_find(struct records *out, struct change *change);
/* A sentence about those, or about a test command that is newer than the approval; or NULL. */
int stale_runs_describe(const char **out, struct change *change);
/*
 * The approvals of a gate that still count: their noted files are unchanged, and at the final gate
 * they are of the code as it is now.
 */
int fresh_approvals_find(struct reviews *out, struct change *change, int32_t gate);
/* Those of the shipped requirements that it touches; none before the item has come to its tests. */
int proofs_weigh(struct owed_proofs *out, struct change *change);
/* *out is one whose proof fails on the code as it is, and holds the item; or NULL. */
int broken_proof_find(const struct shipped **out, struct change *change);

#endif
