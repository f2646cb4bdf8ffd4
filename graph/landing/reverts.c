#include "graph/landing/reverts.h"

#include "common/spec/message.h"

#define SHORTEST_ID 7

/* The commit that the message says is reverted, if this commit's branch has it; else NULL. */
static int find_reverted(const char **out, struct push *push, const struct commit *commit)
{
	const char *said = span_find(commit->message, REVERT_WORDS);
	struct span id;
	bool has_it = false;

	*out = NULL;
	if (!said || commit->parents.n != 1)
		return 0;
	id = span_between(said + strlen(REVERT_WORDS), commit->message.p + commit->message.n);
	id.n -= span_skip(id, "0123456789abcdef").n;
	if (id.n >= SHORTEST_ID &&
	    repo_resolve(out, push->ctx, push->repo, span_dup(push->ctx, id), "commit") < 0)
		*out = NULL; /* as when it is ambiguous */
	if (*out &&
	    history_contains(&has_it, push->ctx, push->repo, commit->parents.v[0], *out) < 0)
		return -1;
	if (!has_it)
		*out = NULL;
	return 0;
}

static int is_inverse(bool *out, struct push *push, const struct commit *commit,
		      const char *reverted)
{
	struct grant inverse = { .kind = GRANT_APPROVAL, .base = reverted };
	struct replay replay = { .repo = push->repo,
				 .diff = &commit->changes,
				 .tip = commit->oid,
				 .grants = { &inverse, 1, 0 } };
	struct ctx *ctx = push->ctx;
	struct mismatches mismatches;
	struct project *parent;
	const char *before;

	if (repo_resolve(&before, ctx, push->repo, ctx_format(ctx, "%s^", reverted), "commit") < 0)
		return -1;
	if (changes_of_revs(&inverse.change, ctx, push->repo, reverted,
			    before ? before : repo_empty_tree(push->repo)) < 0)
		return -1;
	if (push_project_at(&parent, push, commit->parents.v[0]) < 0)
		return -1;
	replay.old = parent->snapshot;
	if (replay_check(&mismatches, ctx, &replay) < 0)
		return -1;
	*out = !mismatches.n;
	return 0;
}

int push_find_reverts(struct push *push)
{
	for (size_t i = 0; i < push->commits.n; i++) {
		struct pushed_commit *pushed = &push->pushed[i];
		const char *reverted;
		bool is_pure = false;

		if (!pushed->code.n)
			continue;
		if (find_reverted(&reverted, push, pushed->commit) < 0)
			return -1;
		if (reverted && is_inverse(&is_pure, push, pushed->commit, reverted) < 0)
			return -1;
		pushed->reverts = is_pure ? reverted : NULL;
	}
	return 0;
}
