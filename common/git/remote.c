#include "common/git/remote.h"

#include "common/base/path.h"
#include "common/git/command.h"
#include "common/os/file.h"

int remote_find_usual(const char **out, struct ctx *ctx, struct repo *repo)
{
	struct process git = git_command(ctx, repo, "remote", NULL);
	struct default_branch branch;
	struct strings names;

	if (default_branch_find(&branch, ctx, repo) < 0)
		return -1;
	*out = branch.remote;
	if (*out)
		return 0;
	if (git_run(&git, ctx) < 0)
		return -1;
	names = strings_split(ctx, git.out, '\n');
	if (names.n)
		*out = strings_have(&names, "origin") ? "origin" : names.v[0];
	return 0;
}

int remote_url(const char **out, struct ctx *ctx, const struct repo *repo, const char *remote)
{
	return git_line(out, ctx,
			git_command(ctx, repo, "ls-remote", "--get-url", "--", remote, NULL));
}

/* Each line is "<id>\t<ref>", or "ref: <target>\t<ref>". */
int remote_ask(struct branch_tips *out, const char **head, struct ctx *ctx, const struct repo *repo,
	       const char *remote)
{
	struct process git = git_command(ctx, repo, "ls-remote", "--symref", "--", remote, "HEAD",
					 "refs/heads/*", NULL);

	*out = (struct branch_tips){ 0 };
	*head = NULL;
	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span ref, value;
	     span_split(&ref, &git.out, '\n') && span_split(&value, &ref, '\t');) {
		const char *name = str_after(span_dup(ctx, ref), "refs/heads/");

		if (span_eq(ref, "HEAD") && span_starts(value, "ref: "))
			*head = str_after(span_dup(ctx, value), "ref: refs/heads/");
		else if (name && !str_eq(name, "HEAD") && !span_starts(value, "ref: "))
			VEC_PUSH(ctx, out, (struct branch_tip){ name, span_dup(ctx, value) });
	}
	return 0;
}

/* `refspec` may be NULL. */
static int fetch(struct ctx *ctx, const struct repo *repo, const char *remote, const char *refspec,
		 const struct strings *options)
{
	struct process git = git_command(ctx, repo, "fetch", "--quiet", "--no-tags",
					 "--no-write-fetch-head", "--no-recurse-submodules", NULL);

	VEC_EACH (option, options)
		strings_add(ctx, &git.argv, *option);
	strings_add_all(ctx, &git.argv, remote, refspec, NULL);
	return git_run(&git, ctx) < 0 ? fail(ctx, "cannot fetch from '%s': %s", remote, ctx->error)
				      : 0;
}

/* A tracking branch may outlive its branch. Asked first, each tip is in the clone, or was replaced.
 */
int remote_fetch_branches(struct branch_tips *out, struct ctx *ctx, struct repo *repo,
			  const char *remote)
{
	struct branch_tips listed, fetched;
	const char *head;

	if (remote_ask(&listed, &head, ctx, repo, remote) < 0)
		return fail(ctx, "cannot reach '%s': %s", remote, ctx->error);
	if (remote_fetch_ref(ctx, repo, remote,
			     ctx_format(ctx, "+refs/heads/*:refs/remotes/%s/*", remote)) < 0 ||
	    branch_tips_read(&fetched, ctx, repo, remote) < 0)
		return -1;
	repo->has_fetched = true;
	*out = (struct branch_tips){ 0 };
	VEC_EACH (tip, &fetched)
		if (branch_tips_find(&listed, tip->name))
			VEC_PUSH(ctx, out, *tip);
	return 0;
}

int remote_fetch_ref(struct ctx *ctx, const struct repo *repo, const char *remote, const char *ref)
{
	return fetch(ctx, repo, remote, ref, &STRINGS("--"));
}

int remote_mirror_refs(struct ctx *ctx, const struct repo *repo, const char *remote,
		       const char *from, const char *to)
{
	return fetch(ctx, repo, remote, ctx_format(ctx, "+%s*:%s*", from, to),
		     &STRINGS("--prune", "--no-prune-tags", "--refmap=", "--"));
}

int remote_unshallow(struct ctx *ctx, const struct repo *repo, const char *remote)
{
	if (!file_exists(path_join(ctx, repo->common_dir, "shallow")))
		return 0;
	return fetch(ctx, repo, remote, NULL, &STRINGS("--unshallow", "--"));
}

int remote_set_head(struct ctx *ctx, const struct repo *repo, const char *remote,
		    const char *branch)
{
	return git_do(ctx,
		      git_command(ctx, repo, "remote", "set-head", "--", remote, branch, NULL));
}

static struct process git_push(struct ctx *ctx, const struct repo *repo)
{
	return git_command(ctx, repo, "push", "--porcelain", "--no-follow-tags",
			   "--recurse-submodules=no", NULL);
}

static int run_push(struct ctx *ctx, struct process git, const char *remote,
		    const struct strings *refspecs)
{
	strings_add_all(ctx, &git.argv, "--", remote, NULL);
	VEC_EACH (refspec, refspecs)
		strings_add(ctx, &git.argv, *refspec);
	if (process_run(&git, ctx) < 0)
		return -1;
	if (!git.status)
		return 0;
	/* git flags each ref that was turned down with "!". */
	ctx_set_error(ctx, span_find(git.out, "\n!\t") ? FAILURE_REFUSED : FAILURE_TROUBLE, "%s",
		      without_error_marks(ctx, span_trim(git.err)));
	return -1;
}

int remote_push(struct ctx *ctx, const struct repo *repo, const char *remote,
		const struct strings *refspecs, const char *lease)
{
	struct process git = git_push(ctx, repo);

	if (lease)
		strings_add(ctx, &git.argv, ctx_format(ctx, "--force-with-lease=%s", lease));
	return run_push(ctx, git, remote, refspecs);
}

int remote_push_branch(struct ctx *ctx, const struct repo *repo, const char *remote,
		       const char *refspec, bool follows)
{
	struct process git = git_push(ctx, repo);

	if (follows)
		strings_add(ctx, &git.argv, "--set-upstream");
	return run_push(ctx, git, remote, &STRINGS(refspec));
}
