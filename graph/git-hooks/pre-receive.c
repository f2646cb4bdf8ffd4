/* The push gate on a server, where nobody can skip it. */
#include "graph/git-hooks/git-hooks.h"

int pre_receive_run(const struct invocation *call)
{
	struct ctx *ctx = call->ctx;
	struct process git = git_command(ctx, call->repo, "for-each-ref",
					 "--format=%(objectname)%09%(refname)", "refs/heads", NULL);
	struct destination destination;
	struct updates updates;
	const char *head;

	if (updates_read(&updates, ctx, call->input, false) < 0 ||
	    repo_branch(&head, ctx, call->repo) < 0 || git_run(&git, ctx) < 0)
		return -1;
	destination =
		destination_of(ctx, git.out, head ? ctx_format(ctx, "refs/heads/%s", head) : NULL);
	return updates_judge(call, &destination, &updates);
}
