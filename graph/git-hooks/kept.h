/* A hook that was there before ours. It runs as git would have run it: under its name, in its
 * folder. */
#ifndef LOOP_GRAPH_GIT_HOOKS_KEPT_H
#define LOOP_GRAPH_GIT_HOOKS_KEPT_H

#include "common/base/str.h"

/* What its file is renamed to. */
#define KEPT_SUFFIX ".before-git-loop"

/* Returns its status, which is 0 if there is none. */
int kept_hook_run(struct ctx *ctx, const char *path, const struct strings *arguments,
		  struct span input);

#endif
