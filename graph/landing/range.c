/* A range of commits, judged as the push that it stands for. */
#include "common/git/history.h"
#include "common/text/escape.h"
#include "graph/landing/examine.h"
#include "graph/landing/push.h"

static int resolve_end(const char **out, struct ctx *ctx, struct repo *repo, const char *remote,
		       const char *name)
{
	const char *branch = str_after(name, ctx_format(ctx, "%s/", remote));

	if (commit_named(out, ctx, repo, name) == 0)
		return 0;
	if (strpbrk(name, "~^"))
		return with_hint(ctx, "git fetch --unshallow %s", shell_word(ctx, remote));
	return with_hint(
		ctx, "git fetch %s %s  # with --unshallow, if the clone is shallow",
		shell_word(ctx, remote),
		shell_word(ctx,
			   branch ? ctx_format(ctx, "%s:refs/remotes/%s", branch, name) : name));
}

/* A job that runs after the push finds the range on the default branch already. */
static int choose_policy(struct destination *destination, struct ctx *ctx, const struct repo *repo,
			 const struct default_branch *base, const struct update *update)
{
	const bool elsewhere = base->oid && update->ref &&
			       !str_eq(update->ref, ctx_format(ctx, "refs/heads/%s", base->name));
	bool landed = false;

	if (base->oid && !elsewhere &&
	    history_contains(&landed, ctx, repo, base->oid, update->tip) < 0)
		return -1;
	if (base->oid && !landed) {
		destination->branch = base->name;
		destination->commit = base->oid;
	}
	destination->policy = destination->commit ? destination->commit : update->since;
	return 0;
}

int push_examine_range(struct push *out, struct ctx *ctx, struct repo *repo, const char *range,
		       const char *into)
{
	const struct range names = range_split(ctx, range);
	const char *start = names.start, *bare;
	struct destination *destination = NEW(ctx, struct destination);
	struct default_branch base;
	struct update *update = NEW(ctx, struct update);

	*out = (struct push){ 0 };
	if (!start)
		return fail(ctx, "--range takes <a>..<b>, such as origin/main..HEAD");
	if (default_branch_find(&base, ctx, repo) < 0)
		return -1;
	destination->remote = base.remote ? base.remote : "origin";
	/* Forges give the start of a new branch as zeroes. */
	if (((strlen(start) < 40 || start[strspn(start, "0")]) &&
	     resolve_end(&update->since, ctx, repo, destination->remote, start) < 0) ||
	    resolve_end(&update->tip, ctx, repo, destination->remote, names.end) < 0)
		return -1;
	if (into && !*into)
		return fail(ctx, "--into needs the name of a branch");
	if (into) {
		into = (bare = str_after(into, "refs/remotes/")) ? bare : into;
		into = (bare = str_after(into, ctx_format(ctx, "%s/", destination->remote))) ? bare
											     : into;
		update->ref =
			str_after(into, "refs/") ? into : ctx_format(ctx, "refs/heads/%s", into);
	}
	if (choose_policy(destination, ctx, repo, &base, update) < 0)
		return -1;
	if (update->ref && !update_is_judged(update))
		return 0;
	/* Without a remote, the local branches stand for its own. */
	if (branch_tips_read(&destination->branches, ctx, repo, base.remote) < 0)
		return -1;
	return push_examine(out, ctx, repo, destination, &(struct updates){ update, 1, 0 }, 0);
}
