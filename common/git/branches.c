#include "common/git/branches.h"

#include "common/git/snapshot.h"

struct branch_tips branch_tips_parse(struct ctx *ctx, struct span refs, const char *prefix)
{
	struct branch_tips tips = { 0 };

	for (struct span line, oid; span_split(&line, &refs, '\n');) {
		const char *name = span_split(&oid, &line, '\t')
					   ? str_after(span_dup(ctx, line), prefix)
					   : NULL;

		if (name && !str_eq(name, "HEAD") && !span_starts(oid, "ref:"))
			VEC_PUSH(ctx, &tips, (struct branch_tip){ name, span_dup(ctx, oid) });
	}
	return tips;
}

int branch_tips_read(struct branch_tips *out, struct ctx *ctx, const struct repo *repo,
		     const char *remote)
{
	const char *prefix = remote ? ctx_format(ctx, "refs/remotes/%s/", remote) : "refs/heads/";
	struct process git = git_command(ctx, repo, "for-each-ref",
					 "--format=%(objectname)%09%(refname)", prefix, NULL);

	if (git_run(&git, ctx) < 0)
		return -1;
	*out = branch_tips_parse(ctx, git.out, prefix);
	return 0;
}

const char *branch_tips_find(const struct branch_tips *tips, const char *name)
{
	VEC_EACH (tip, tips)
		if (str_eq(tip->name, name))
			return tip->oid;
	return NULL;
}

/* Lower is likelier. */
static unsigned rank_of(const struct default_branch *branch, bool is_head)
{
	return (!branch->remote                    ? 20u
		: str_eq(branch->remote, "origin") ? 0u
						   : 10u) +
	       (is_head ? 0u : 1u + str_eq(branch->name, "master"));
}

/* From lines of "<id> <ref> <the ref that it points to, if any>". */
static struct default_branch choose_default(struct ctx *ctx, struct span refs)
{
	struct default_branch chosen = { 0 };
	unsigned best = UINT32_MAX;

	for (struct span line; span_split(&line, &refs, '\n');) {
		const struct strings words = strings_split(ctx, line, ' ');
		const char *ref = words.v[words.n - 1], *tracked = str_after(ref, "refs/remotes/");
		const bool is_head = words.n > 2 && str_ends(words.v[1], "/HEAD");
		struct default_branch each = { str_after(ref, "refs/heads/"), words.v[0], NULL };

		if (tracked && strchr(tracked, '/')) {
			each.name = strchr(tracked, '/') + 1;
			each.remote = ctx_strndup(ctx, tracked, strcspn(tracked, "/"));
		}
		if (each.name && (is_head || str_is_listed(each.name, "main master")) &&
		    rank_of(&each, is_head) < best) {
			best = rank_of(&each, is_head);
			chosen = each;
		}
	}
	return chosen;
}

static struct branch_tips tips_beside(struct ctx *ctx, struct span refs,
				      const struct default_branch *branch)
{
	const char *prefix = branch->remote ? ctx_format(ctx, "refs/remotes/%s/", branch->remote)
					    : "refs/heads/";
	struct branch_tips tips = { 0 };

	for (struct span line; span_split(&line, &refs, '\n');) {
		const struct strings words = strings_split(ctx, line, ' ');
		const char *name = words.n > 1 ? str_after(words.v[1], prefix) : NULL;

		if (name && !str_eq(name, "HEAD"))
			VEC_PUSH(ctx, &tips, (struct branch_tip){ name, words.v[0] });
	}
	return tips;
}

int default_branch_find_all(struct default_branch *out, struct branch_tips *tips, struct ctx *ctx,
			    struct repo *repo)
{
	struct process git = git_command(ctx, repo, "for-each-ref",
					 "--format=%(objectname) %(refname) %(symref)", NULL);

	*out = (struct default_branch){ 0 };
	if (!repo->work_tree && (repo_branch(&out->name, ctx, repo) < 0 ||
				 repo_resolve(&out->oid, ctx, repo, "HEAD", "commit") < 0))
		return -1;
	if (out->name && out->oid && !tips)
		return 0;
	if (tips)
		strings_add_all(ctx, &git.argv, "refs/remotes", "refs/heads", NULL);
	else
		strings_add_all(ctx, &git.argv, "refs/remotes/*/HEAD", "refs/remotes/*/main",
				"refs/remotes/*/master", "refs/heads/[m]ain", "refs/heads/[m]aster",
				NULL);
	if (git_run(&git, ctx) < 0)
		return -1;
	if (!out->name || !out->oid)
		*out = choose_default(ctx, git.out);
	if (tips)
		*tips = tips_beside(ctx, git.out, out);
	return 0;
}

int default_branch_find(struct default_branch *out, struct ctx *ctx, struct repo *repo)
{
	return default_branch_find_all(out, NULL, ctx, repo);
}

int branches_having(struct strings *out, struct ctx *ctx, struct repo *repo, const char *path)
{
	struct process git = git_command(ctx, repo, "for-each-ref", "--sort=-committerdate",
					 "--format=%(tree) %(refname) %(symref)", "refs/heads",
					 "refs/remotes/*/**", NULL);

	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span line; span_split(&line, &git.out, '\n');) {
		const struct strings words = strings_split(ctx, line, ' ');
		struct snapshot tree;
		struct entry entry;

		if (words.n != 2 || !oid_is_valid(words.v[0]))
			continue;
		snapshot_of_tree(&tree, ctx, repo, words.v[0], words.v[1]);
		if (snapshot_find(&entry, ctx, &tree, path) < 0)
			return -1;
		if (entry.mode)
			strings_add(ctx, out, words.v[1]);
	}
	return 0;
}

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
