/*
 * Settings that can be read, and can protect nothing. They are refused as they are brought in, and
 * never once they have landed, when even their repair would be judged by them.
 */
#ifndef LOOP_GRAPH_JUDGE_SETTINGS_H
#define LOOP_GRAPH_JUDGE_SETTINGS_H

#include "graph/judge/project.h"

/* Fails, naming the line, for a protected branch or a lane's path that cannot match. */
int settings_vet(struct ctx *ctx, const struct project *project);
/* The same, and for a spec folder that leaves out items which `before` has. Passes if the policy is
 * the one that `before`, a commit or tree, has. */
int settings_vet_change(struct ctx *ctx, const struct project *project, const char *before);

#endif
