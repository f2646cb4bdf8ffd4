/* Notes in the execution log that a node was entered. */
#include "common/base/timestamp.h"
#include "common/spec/log.h"
#include "hooks/hook.h"

static const struct option options[] = {
	{ .name = "node", .arg = "<step>", .help = "the step entered" },
	{ .name = "at", .arg = "<time>", .help = "when" },
	{ 0 },
};

static int vet(struct ctx *ctx, const struct args *args)
{
	const char *at = args_get(args, "at");
	int64_t seconds;

	if (at && !time_parse(&seconds, at))
		return fail(ctx, "'at' must be a time such as 2026-01-31T12:00:00Z");
	return 0;
}

static int act(struct call *call)
{
	struct artifacts files;

	if (hook_targets(&files, call) < 0)
		return -1;
	VEC_EACH (file, &files)
		if (log_add_entry(call->files, *file, args_get(call->args, "node"),
				  args_get(call->args, "at")) < 0)
			return -1;
	return 0;
}

const struct hook log_entry = {
	.name = "log-entry",
	.options = options,
	.needs_files = true,
	.vet = vet,
	.act = act,
};
