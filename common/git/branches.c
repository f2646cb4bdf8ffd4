#include "common/git/branches.h"

int branch_tips_read(struct branch_tips *out, struct ctx *ctx, const struct repo *repo,
		     const char *remote)
{
	const char *folder = remote ? ctx_format(ctx, "refs/remotes/%s/", remote) : "refs/heads/";
	struct refs refs = { 0 };

	*out = (struct branch_tips){ 0 };
	if (refs_list(&refs, ctx, repo, folder) < 0)
		return -1;
	VEC_EACH (ref, &refs)
		if (!str_eq(str_after(ref->name, folder), "HEAD"))
			VEC_PUSH(ctx, out,
				 (struct branch_tip){ str_after(ref->name, folder), ref->oid });
	return 0;
}

int branch_refs_list(struct refs *out, struct ctx *ctx, const struct repo *repo)
{
	struct refs all = { 0 };

	*out = (struct refs){ 0 };
	if (refs_list(&all, ctx, repo, "refs/heads/") < 0 ||
	    refs_list(&all, ctx, repo, "refs/remotes/") < 0)
		return -1;
	VEC_EACH (ref, &all)
		if (!ref->target)
			VEC_PUSH(ctx, out, *ref);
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
	return (str_eq(branch->remote, "origin") ? 0u : 10u) +
	       (is_head ? 0u : 1u + str_eq(branch->name, "master"));
}

static struct default_branch choose_tracked(struct ctx *ctx, const struct refs *refs)
{
	struct default_branch chosen = { 0 };
	unsigned best = UINT32_MAX;

	VEC_EACH (ref, refs) {
		const char *tracked =
			str_after(ref->target ? ref->target : ref->name, "refs/remotes/");
		const bool is_head = ref->target && str_ends(ref->name, "/HEAD");
		const char *slash = tracked ? strchr(tracked, '/') : NULL;
		struct default_branch each;

		if (!slash || !(is_head || str_is_listed(slash + 1, "main master")))
			continue;
		each = (struct default_branch){ slash + 1, ref->oid,
						span_dup(ctx, span_between(tracked, slash)) };
		if (rank_of(&each, is_head) < best) {
			best = rank_of(&each, is_head);
			chosen = each;
		}
	}
	return chosen;
}

int default_branch_find(struct default_branch *out, struct ctx *ctx, struct repo *repo)
{
	struct branch_tips local;
	struct refs tracked = { 0 };

	*out = (struct default_branch){ 0 };
	if (!repo->work_tree && !repo->has_fetched &&
	    (repo_branch(&out->name, ctx, repo) < 0 ||
	     repo_resolve(&out->oid, ctx, repo, "HEAD", "commit") < 0))
		return -1;
	if (out->name && out->oid)
		return 0;
	if (refs_list(&tracked, ctx, repo, "refs/remotes/") < 0)
		return -1;
	*out = choose_tracked(ctx, &tracked);
	if (out->name)
		return 0;
	if (branch_tips_read(&local, ctx, repo, NULL) < 0)
		return -1;
	VEC_EACH (tip, &local)
		if (!out->name && str_is_listed(tip->name, "main master"))
			*out = (struct default_branch){ tip->name, tip->oid, NULL };
	return 0;
}
