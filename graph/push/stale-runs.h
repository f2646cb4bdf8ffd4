/* Each activity and each test command answers for itself, by its own last run. */
#ifndef LOOP_GRAPH_PUSH_STALE_RUNS_H
#define LOOP_GRAPH_PUSH_STALE_RUNS_H

#include "graph/push/outlook.h"

/* The last run of each ticked activity and of each test command, if it has one and that passed. */
int item_answering_runs(struct records *out, struct item *item);
/* How people know a run: by its activity, or else by its command. */
const char *run_name(const struct record *run);
/* Adds the names of the runs that did not see that code. */
int item_list_stale_runs(struct strings *out, const struct item_work *work,
			 const struct records *runs);
/* A sentence about those that did not see the staged code; NULL if all did, or a shallow clone
 * cannot tell. */
int outlook_describe_stale_runs(const char **out, struct outlook *outlook);

#endif
