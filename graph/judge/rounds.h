/* An item's final decisions. Each round of work on it ends with one. */
#ifndef LOOP_GRAPH_JUDGE_ROUNDS_H
#define LOOP_GRAPH_JUDGE_ROUNDS_H

#include "graph/judge/item.h"

bool record_is_final_approval(const struct item *item, const struct record *record);
/* The same, or a force of the final gate that counts and lists a change. */
bool record_is_final_decision(const struct item *item, const struct record *record);
/* Whether a file is named as such a record would be. */
bool path_may_grant(const char *path);
/* False if the graph has no final gate, or if that was skipped, or forced with no change listed. */
bool item_needs_approval(const struct item *item);
/* The last valid one, whether it stands or not; or NULL. */
const struct record *item_last_decision(const struct item *item);
/* The last final decision, then each earlier one of the item that it builds on. */
struct reviews item_rounds(const struct item *item);
/* "<item>/<file name>", as other records name it. */
const char *approval_name(struct ctx *ctx, const struct record *record);
/* Whether that tree has the record, in its item's folder or in the archive. */
int project_has_record(bool *out, struct ctx *ctx, const struct project *project,
		       const struct record *record);
/*
 * The first gate before the work, or with `needs_all` of all, that was never approved, skipped or
 * forced. Until that is decided, no code may be pushed. NULL if there is none.
 */
const char *item_gate_before_code(const struct item *item, bool needs_all);

#endif
