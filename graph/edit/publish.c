#include "graph/edit/publish.h"

#include "common/base/path.h"
#include "common/git/remote.h"
#include "common/git/stage.h"
#include "common/git/worktrees.h"
#include "common/spec/message.h"
#include "graph/change/sharing.h"
#include "graph/judge/rounds.h"

/* A commit with only the item's folder. The work merges it, so that a decision on it merges too. */
static int set_specs_apart(const char **out, const struct change *change, const char *parent)
{
	const struct item *item = change->item;
	const char *trailer = ctx_format(change->ctx, "\n\n" ITEM_TRAILER ": %s\n", item->id),
		   *tree, *merge;
	struct ctx *ctx = change->ctx;
	struct file_changes specs;
	struct project *before;

	*out = parent;
	if (project_at(&before, ctx, change->project, parent) < 0 ||
	    changes_of_revs(&specs, ctx, change->repo, parent, change->head) < 0)
		return -1;
	VEC_KEEP(file, &specs, path_below(file->path, item->dir));
	if (!specs.n)
		return 0;
	if (tree_with_changes(&tree, ctx, change->repo, before->snapshot->tree, &specs) < 0 ||
	    commit_store(out, ctx, change->repo, tree, &STRINGS(parent),
			 ctx_format(ctx, "docs(%s): reach %s%s", item->id, item->report.position,
				    trailer),
			 BY_THE_USER) < 0 ||
	    repo_resolve(&tree, ctx, change->repo, change->head, "tree") < 0 ||
	    commit_store(&merge, ctx, change->repo, tree, &STRINGS(change->head, *out),
			 ctx_format(ctx, "Merge the specs that were pushed for review%s", trailer),
			 BY_THE_USER) < 0)
		return -1;
	worktree_catch_up(ctx, change->repo, merge);
	return 0;
}

int publish_work(const char **out, struct session *session)
{
	struct change *change = &session->change;
	const char *remote = change->upstream->default_branch.remote, *commit = "HEAD";
	struct ctx *ctx = session->ctx;
	struct sharing sharing;
	bool code_waits;

	if (change_read(change) < 0 || sharing_find(&sharing, change, session->item.id) < 0)
		return -1;
	if (!sharing.branch) {
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "no remote has a default branch yet, so nothing is pushed");
		return with_hint(ctx, "git loop  # says what comes next");
	}
	code_waits = change->code.change.n && change->base && !sharing.has_news &&
		     !sharing.rewritten && item_gate_before_code(&session->item, false);
	if (code_waits &&
	    set_specs_apart(&commit, change, sharing.theirs ? sharing.theirs : change->base) < 0)
		return -1;
	if (remote_push_branch(ctx, session->repo, remote,
			       ctx_format(ctx, "%s:refs/heads/%s", commit, sharing.branch),
			       str_eq(sharing.branch, change->branch)) < 0)
		return with_hint(ctx, "git fetch && git loop  # says what comes before the push");
	*out = ctx_format(
		ctx, "pushed to %s/%s%s", remote, sharing.branch,
		code_waits ? ", without its code, which has to wait for the approval of its specs"
			   : "");
	return 0;
}
