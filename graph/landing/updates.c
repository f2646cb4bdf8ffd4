/* The refs of one push, and the remote that they go to. */
#include "common/git/history.h"
#include "graph/landing/examine.h"

struct destination destination_of(const struct branch_tips *branches, const char *head)
{
	const char *const choices[] = { head, "main", "master" };
	struct destination destination = { .remote = "origin", .branches = *branches };

	for (size_t i = 0; i < COUNT_OF(choices) && !destination.commit; i++) {
		destination.commit = branch_tips_find(branches, choices[i]);
		destination.branch = destination.commit ? choices[i] : NULL;
	}
	destination.policy = destination.commit;
	if (!destination.policy && branches->n)
		destination.policy = branches->v[0].oid;
	return destination;
}

static bool is_branch(const struct update *update)
{
	return str_after(update->ref, "refs/heads/");
}

bool update_is_judged(const struct update *update)
{
	if (!update->tip)
		return is_branch(update);
	return !str_after(update->ref, "refs/loop/") && !str_after(update->ref, "refs/notes/");
}

static int peel(struct updates *updates, struct ctx *ctx, struct repo *repo)
{
	struct strings tips = { 0 }, commits;
	size_t kept = 0, next = 0;

	VEC_EACH (update, updates)
		if (update->tip)
			strings_add(ctx, &tips, update->tip);
	if (repo_resolve_all(&commits, ctx, repo, &tips, "commit") < 0)
		return -1;
	for (size_t i = 0; i < updates->n; i++) {
		struct update update = updates->v[i];
		const bool is_deletion = !update.tip;

		if (!is_deletion)
			update.tip = commits.v[next++];
		if (is_deletion || update.tip) /* a tag may name a blob */
			updates->v[kept++] = update;
	}
	updates->n = kept;
	return 0;
}

/* Of the tags, only those count whose commit is new, and is in no other ref of the push. */
static int add_tags(struct updates *out, struct ctx *ctx, struct repo *repo,
		    const struct destination *destination, const struct updates *all)
{
	struct map new = { 0 }, parents = { 0 };
	struct history_query query = { .stops = STRINGS(destination->commit) };

	VEC_EACH (update, all)
		strings_add(ctx, is_branch(update) ? &query.stops : &query.tips, update->tip);
	if (history_list(&new, &parents, ctx, repo, &query) < 0)
		return -1;
	VEC_EACH (update, all)
		if (!is_branch(update) && map_get(&new, update->tip) &&
		    map_add(ctx, &parents, update->tip))
			VEC_PUSH(ctx, out, *update);
	return 0;
}

int updates_prepare(struct updates *updates, struct ctx *ctx, struct repo *repo,
		    const struct destination *destination)
{
	struct updates ordered = { 0 }, later = { 0 };

	if (peel(updates, ctx, repo) < 0)
		return -1;
	VEC_EACH (update, updates) {
		const bool is_main =
			str_is_listed(update->ref, "refs/heads/main refs/heads/master");

		if (is_branch(update))
			VEC_PUSH(ctx, is_main ? &ordered : &later, *update);
	}
	VEC_EACH (update, &later)
		VEC_PUSH(ctx, &ordered, *update);
	if (ordered.n < updates->n && add_tags(&ordered, ctx, repo, destination, updates) < 0)
		return -1;
	*updates = ordered;
	return 0;
}
