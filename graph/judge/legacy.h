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
/* How the baseline lists an item that landed under milder rules; NULL if it has no decision. */
const char *item_baseline_entry(const struct item *item);
/* An item that cannot be complete yet, or that the baseline lists so, is judged more mildly. */
const enum severity *item_choose_severities(const struct item *item);
/* The command that makes it an item like any other. */
const char *legacy_take_up_command(struct ctx *ctx, const struct graph *graph, const char *id);

#endif
