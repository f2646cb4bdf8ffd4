/* Runs the proofs of shipped requirements. Each is one test run, whatever rows it has. */
#ifndef LOOP_GRAPH_VERIFY_PROOFS_H
#define LOOP_GRAPH_VERIFY_PROOFS_H

#include "graph/change/change.h"
#include "graph/living/living.h"
#include "graph/verify/runner.h"

#define NOT_APPROVED "no approver of the default branch has approved its commands"

struct test_run proof_run_of(struct ctx *ctx, const struct shipped *shipped);
/* Settles it without running anything. */
void proof_leave_unproved(struct test_run *run, const char *why);
/* *out says whether the item, as that tree has it, has a final approval that counts under the
 * tree's policy. `known` keeps the answers, by the item's key. */
int prover_is_approved(bool *out, struct ctx *ctx, struct map *known, const struct project *project,
		       const struct stating_item *prover);

/*
 * Runs each proof among `runs` that has no outcome yet. Each environment is brought
 * up once. With `up`, it runs only those that need that one, which is up, or none.
 */
int proofs_run(struct runner *runner, struct test_runs *runs, const struct test_run *up);
/* Leaves each that has failed unproved if it fails at the commit `base` too. */
int proofs_try_at_base(struct runner *runner, struct test_runs *runs,
		       const struct test_run *own_bring_up, const struct change *change);
int proof_tell(struct runner *runner, struct test_run *run);

#endif
