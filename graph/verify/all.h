/* The proofs of all that is in force in a work tree. */
#ifndef LOOP_GRAPH_VERIFY_ALL_H
#define LOOP_GRAPH_VERIFY_ALL_H

#include "graph/verify/proofs.h"

struct all_proofs {
	struct test_runs runs;
	size_t without_command; /* requirements that have nothing to run */
};

/* `project` is the index. What the items of its branch supersede, prove anew or remove counts at
 * once. */
int all_proofs_choose(struct all_proofs *out, struct ctx *ctx, const struct project *project);

#endif
