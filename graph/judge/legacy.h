/* A work item is legacy while the baseline lists it and nobody has decided anything about it. */
#ifndef LOOP_GRAPH_JUDGE_LEGACY_H
#define LOOP_GRAPH_JUDGE_LEGACY_H

#include "graph/judge/item.h"

bool baseline_lists(const struct policy *policy, const struct item *item);
/* A record that is not valid counts, so that spoiling one cannot make an item legacy again. */
bool item_has_decision(const struct item *item);
/* Its records must be loaded. */
bool item_is_legacy(const struct item *item);
/* The same for one that is not open. */
int project_item_is_legacy(bool *out, struct ctx *ctx, const struct project *project,
			   const char *id);
/* The command that makes it an item like any other. */
const char *legacy_take_up_command(struct ctx *ctx, const struct graph *graph, const char *id);

#endif
