/* The spec folders that a work tree has, known by the files of the shipped graphs. */
#ifndef LOOP_GRAPH_JUDGE_LAYOUTS_H
#define LOOP_GRAPH_JUDGE_LAYOUTS_H

#include "graph/judge/roots.h"

/* At any depth, among the files that git does not ignore. Each root gets a name of its own. */
int layouts_find(struct roots *out, struct ctx *ctx, const struct repo *repo);

#endif
