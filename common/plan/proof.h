/* What the recorded runs prove about each activity of a plan. The code is not looked at. */
#ifndef LOOP_PLAN_PROOF_H
#define LOOP_PLAN_PROOF_H

#include "common/plan/trace.h"
#include "common/record/record.h"

struct proof {
	struct item_files *files;
	const struct trace *trace;   /* it has a plan */
	struct map last, last_red;   /* runs, by the name of their activity */
	struct map passed_tests;     /* a set: the cited tests that passed in a last run */
	struct requirements *by_row; /* what each row of the matrix cites, criterion by criterion */
};

/* `records` may hold any kind. */
struct proof proof_open(struct item_files *files, const struct trace *trace,
			const struct records *records);
/* The requirements that a run made now would be against. */
struct named_values proof_requirements(const struct proof *proof, const struct activity *activity);
struct cited_tests proof_cited_tests(const struct proof *proof, const struct activity *activity);
/* A hash of the activity, joined with the files of the item that its commands name: those are no
 * code. */
const char *proof_with_scripts(const struct proof *proof, const struct activity *activity,
			       const char *hash);
/* Whether the run was against another text of a requirement that its row cites, or against none. */
bool run_predates(struct ctx *ctx, const struct record *run, struct requirement *requirement);
/* Reports all that keeps the activity's last run from proving it. */
void proof_check(const struct sink *sink, const struct proof *proof,
		 const struct activity *activity);
/* For it, or for a requirement that it is a criterion of. */
bool test_is_cited_for(struct ctx *ctx, const struct cited_test *test,
		       const struct requirement *requirement);

#endif
