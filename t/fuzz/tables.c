/* Tables, as a testing plan has them: its matrix, results and commands. */
#include "common/plan/commands.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	struct item *item = fuzz_item(ctx);
	struct artifact *artifact = fuzz_artifact(item, "testing-plan.md", raw);
	const struct plan *plan = artifact ? plan_read(&item->files, artifact) : NULL;

	if (!plan)
		return;
	commands_of_environment(&item->files, plan);
	VEC_EACH (activity, &plan->activities)
		commands_of_activity(&item->files, plan, activity);
}
