/* Each activity and each test command answers for itself, by its own last run. */
#ifndef LOOP_GRAPH_JUDGE_RUNS_H
#define LOOP_GRAPH_JUDGE_RUNS_H

#include "graph/judge/item.h"

/* The last run of each ticked activity and of each test command, if it has one and that passed. */
int item_answering_runs(struct records *out, struct item *item);
/* One that failed, and has not been run since; or NULL. */
const struct record *item_failed_run(const struct item *item);
/* How people know a run: by its activity, or else by its command. */
const char *run_name(const struct record *run);

#endif
