/* Policies, with their gates, lanes and roots: one that is refused has a message. */
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	const struct policy_trial trial = { "policy.yaml", raw };
	struct policy policy;

	if (policy_load_trial(&policy, ctx, fuzz_item(ctx)->project->snapshot, trial) == 0)
		lanes_requiring(&policy.lanes, "auth/login.c");
	else if (!ctx->error)
		abort();
}
