/* git loop-qa new */
#include "graph/cmd/qa.h"
#include "graph/edit/new-qa-plan.h"

int qa_command_new(struct ctx *ctx, const struct args *args)
{
	const struct strings words = { args->operands.v + 1, args->operands.n - 1, 0 };
	struct session session;
	struct repo *repo;
	const char *typed;

	if (source_open_repo(&repo, ctx, args) < 0 ||
	    session_open(&session, ctx, repo, &cli_listener) < 0 ||
	    new_qa_plan_write(&typed, &session, strings_join(ctx, &words, " "),
			      args_get(args, "range")) < 0)
		return -1;
	return cli_say(ctx, "next: fill it in, then run: git loop-qa lint --worktree %s", typed);
}
