/*
 * Has git merge the artifacts of work items through `git loop-hook merge`. The setting stays in the
 * clone, and without the program git merges them as it does any text.
 */
#ifndef LOOP_GRAPH_EDIT_MERGE_DRIVER_H
#define LOOP_GRAPH_EDIT_MERGE_DRIVER_H

#include "graph/judge/project.h"

/* It is safe to repeat, and does nothing under a graph whose reviews edit no artifact. */
int merge_driver_install(struct ctx *ctx, const struct project *project);
int merge_driver_uninstall(struct ctx *ctx, const struct repo *repo);

#endif
