#include "graph/cmd/commands.h"

int command_open(struct project *out, struct ctx *ctx, const struct args *args)
{
	struct snapshot *snapshot;
	struct repo *repo;

	if (source_open_repo(&repo, ctx, args) < 0 ||
	    source_open_snapshot(&snapshot, ctx, repo, args) < 0)
		return -1;
	return project_open(out, ctx, snapshot, &args->operands);
}

const char *command_item(const struct args *args)
{
	return args->operands.n ? args->operands.v[0] : NULL;
}

int command_say_next(struct ctx *ctx, const struct next_steps *steps)
{
	const struct strings lines = next_lines(ctx, steps);

	VEC_EACH (line, &lines)
		if (cli_say(ctx, "%s %s", line == lines.v ? "next:" : "     ", *line) < 0)
			return -1;
	return 0;
}
