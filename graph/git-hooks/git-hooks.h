/* The hooks that git runs. Each returns an exit status, or -1. */
#ifndef LOOP_GRAPH_GIT_HOOKS_GIT_HOOKS_H
#define LOOP_GRAPH_GIT_HOOKS_GIT_HOOKS_H

#include "graph/landing/examine.h"

struct invocation {
	struct ctx *ctx;
	struct repo *repo;
	struct strings arguments;
	struct span input;
};

int commit_msg_run(const struct invocation *call);
int pre_push_run(const struct invocation *call);
int pre_receive_run(const struct invocation *call);

/* Reads a hook's input: pre-push's if `local`, else pre-receive's. Drops what is not judged. */
int updates_read(struct updates *out, struct ctx *ctx, struct span input, bool local);
/* Judges every update, and tells of each finding on standard error. */
int updates_judge(const struct invocation *call, const struct destination *destination,
		  struct updates *updates);
/* Prints the reports that have findings there. True if any fails. */
bool reports_tell(struct ctx *ctx, const struct reports *reports, const char *subject);

#endif
