/* git loop-agent */
#include "common/base/limits.h"
#include "common/os/file.h"
#include "graph/agent/agent-hooks.h"
#include "graph/cmd/commands.h"

static int run(struct ctx *ctx, const struct args *args)
{
	const char *name = args->operands.v[0];
	json_t *event, *answer = NULL;
	struct span input;

	if (!str_eq(name, "stop") && !str_eq(name, "guard"))
		return refuse(ctx, "unknown hook '%s'; use stop or guard", name);
	/* To these tools, status 2 would mean "carry on", without end. */
	if (file_read_whole(&input, ctx, "-", LIMIT_EVIDENCE_BYTES) < 0 ||
	    json_parse(&event, ctx, "standard input", span_trim(input).n ? input : span_of("{}")) <
		    0 ||
	    (str_eq(name, "stop") ? agent_hook_stop : agent_hook_guard)(&answer, ctx, event) < 0) {
		ctx->failure = FAILURE_REFUSED;
		return -1;
	}
	return cli_write(
		ctx, span_of(ctx_format(ctx, "%s\n",
					answer ? json_text(ctx, json_own(ctx, answer)) : "{}")));
}

const struct command agent_command = {
	.name = "git loop-agent",
	.summary =
		"Act as a hook of Claude Code, Codex or Cursor, on its event from standard input.",
	.usage = "(stop | guard)",
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
