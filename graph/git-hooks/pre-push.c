/* The push gate before anything leaves this machine. */
#include <stdlib.h>

#include "common/git/remote.h"
#include "graph/git-hooks/git-hooks.h"

/* The pre-commit tool keeps the input to itself, and passes on one ref in variables. */
static int read_pre_commit(struct updates *out, const struct invocation *call,
			   const struct destination *destination)
{
	const char *tip = getenv("PRE_COMMIT_TO_REF"), *local = getenv("PRE_COMMIT_LOCAL_BRANCH");
	struct update update = { .ref = getenv("PRE_COMMIT_REMOTE_BRANCH"),
				 .tip = tip ? tip : local };

	if (!update.ref || !update.tip)
		return fail(call->ctx, "pre-commit names no ref to push; upgrade it");
	update.old = branch_tips_find(&destination->branches, str_after(update.ref, "refs/heads/"));
	if (update_is_judged(&update))
		VEC_PUSH(call->ctx, out, update);
	return 0;
}

/* Hooks may be shared by all of a user's repositories; one without specs is asked for no fetch. */
static int is_bystander(bool *out, const struct invocation *call,
			const struct destination *destination, const struct updates *updates)
{
	const char *here = "";

	if (destination->policy &&
	    repo_resolve(&here, call->ctx, call->repo, destination->policy, "commit") < 0)
		return -1;
	*out = !here;
	for (size_t i = 0; *out && i < updates->n; i++) {
		struct project project;
		struct entry specs;

		if (!updates->v[i].tip)
			continue;
		*out = project_open_rev(&project, call->ctx, call->repo, updates->v[i].tip) == 0 &&
		       snapshot_find(&specs, call->ctx, project.snapshot,
				     project.roots.v[0].spec_dir) == 0 &&
		       !project.policy->present && !specs.mode;
	}
	return 0;
}

int pre_push_run(const struct invocation *call)
{
	const struct strings *given = &call->arguments;
	const char *name = given->n ? given->v[0] : getenv("PRE_COMMIT_REMOTE_NAME");
	const char *url = given->n ? given->v[given->n - 1] : getenv("PRE_COMMIT_REMOTE_URL");
	struct destination destination;
	struct updates updates;
	struct branch_tips branches;
	const char *head;
	bool bystander;

	if (!name || !url)
		return fail(call->ctx,
			    "pre-push takes the remote's name and URL, as git gives them");
	if (updates_read(&updates, call->ctx, call->input, true) < 0)
		return -1;
	if (given->n && !updates.n)
		return EXIT_FINE;
	/* The remote's own policy judges, and only the remote knows its default branch for sure. */
	if (remote_ask(&branches, &head, call->ctx, call->repo, url) < 0)
		return fail(call->ctx, "cannot ask the remote for its default branch: %s",
			    call->ctx->error);
	destination = destination_of(&branches, head);
	if ((!given->n && !updates.n && read_pre_commit(&updates, call, &destination) < 0) ||
	    is_bystander(&bystander, call, &destination, &updates) < 0)
		return -1;
	destination.remote = name;
	destination.url = url;
	return bystander ? EXIT_FINE : updates_judge(call, &destination, &updates);
}
