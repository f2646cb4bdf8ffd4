/* The push gate on a server, where nobody can skip it. */
#include "graph/git-hooks/git-hooks.h"

int pre_receive_run(const struct invocation *call)
{
	struct destination destination;
	struct branch_tips branches;
	struct updates updates;
	const char *head;

	if (updates_read(&updates, call->ctx, call->input, false) < 0 ||
	    repo_branch(&head, call->ctx, call->repo) < 0 ||
	    branch_tips_read(&branches, call->ctx, call->repo, NULL) < 0)
		return -1;
	destination = destination_of(&branches, head);
	return updates_judge(call, &destination, &updates);
}
