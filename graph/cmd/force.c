/* git loop-force */
#include "graph/cmd/writing.h"
#include "graph/edit/override.h"

static const struct option options[] = {
	{ .name = "reason", .arg = "<text>", .help = "why; it is recorded" },
	{ 0 },
};

static int run(struct ctx *ctx, const struct args *args)
{
	struct session session;
	const char *reason;

	if (writing_reason(&reason, ctx, args) < 0 || writing_begin(&session, ctx, args) < 0 ||
	    override_force(&session, args->operands.v[1], reason) < 0)
		return -1;
	return writing_finish(&session, FINISH_USUAL);
}

const struct command force_command = {
	.name = "git loop-force",
	.summary = "Move a work item past a step that does not pass.",
	.usage = "<id> <step> --reason <text>",
	.options = { options, repo_options },
	.min_operands = 2,
	.max_operands = 2,
	.run = run,
};
