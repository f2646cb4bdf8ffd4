#include "graph/judge/settings.h"

#include "common/base/path.h"
#include "common/git/refs.h"
#include "common/record/record.h"
#include "graph/judge/item-ids.h"

#define MISNAMED_POLICY ".the-loop/policy.yml"

/* What people bring from other kinds of glob; NULL if there is nothing of that. */
static const char *foreign_syntax(const char *glob)
{
	if (strchr(glob, '{') && strchr(glob, '}'))
		return "braces have no meaning here; list each one";
	if (is_one_of(*glob, "!^") || str_ends(glob, "$"))
		return "it is a glob, without '!' and no regular expression";
	if (strstr(glob, "* ") || strstr(glob, "*,") || is_space(*glob) || str_ends(glob, " "))
		return "give each glob an entry of its own, without spaces around it";
	return NULL;
}

/* git says what a branch may be called. Most names are plain, and it need not be asked. */
static const char *branch_problem(struct ctx *ctx, const struct repo *repo, const char *glob)
{
	char *example = ctx_format(ctx, "refs/heads/%s", glob);
	bool is_plain = *glob;

	if (foreign_syntax(glob) || strchr(glob, ','))
		return foreign_syntax(glob) ? foreign_syntax(glob) : "list several as [a, b]";
	if (str_after(glob, "refs/") || str_after(glob, "origin/"))
		return "name the branch as the server does, such as 'main'";
	for (char *c = example + strlen("refs/heads/"); *c; c++) {
		is_plain &=
			is_alnum(*c) || is_one_of(*c, "*-_") || (*c == '/' && c[1] && c[-1] != '/');
		if (is_one_of(*c, "*?[]"))
			*c = 'x';
	}
	return is_plain || ref_name_is_valid(ctx, repo, example) ? NULL
								 : "no branch can have such a name";
}

static const char *path_problem(struct ctx *ctx, const struct project *project, const char *glob)
{
	const char *bare = glob + (str_after(glob, "./") ? 2 : *glob == '/');
	const char *parts = ctx_format(ctx, "/%s", bare);
	const size_t fixed = strcspn(bare, "*?[");

	if (foreign_syntax(glob))
		return foreign_syntax(glob);
	if (strchr(bare, '\\') || strstr(parts, "//") || strstr(parts, "/./") ||
	    strstr(parts, "/../") || !*bare || str_is_listed(bare, ". .."))
		return "write it from the top of the repository, with one '/' between its parts";
	if (bare[fixed] && str_ends(bare, "/"))
		return "end it with '/**' to mean what is in those folders";
	if (strings_have(&project->policy->exempt, glob) ||
	    (strchr(glob, '/') &&
	     !project_is_code(project, ctx_format(ctx, "%.*s%s", (int)fixed, bare,
						  bare[fixed] ? "\1" : ""))))
		return "specs, settings and exempt paths are no code, and so are in no lane";
	return NULL;
}

int settings_vet(struct ctx *ctx, const struct project *project)
{
	const struct policy *policy = project->policy;
	const char *problem;

	VEC_EACH (glob, &policy->protected)
		if ((problem = branch_problem(ctx, project->snapshot->repo, *glob)))
			return fail(ctx,
				    POLICY_PATH
				    ":%u: 'protected' has '%s', which matches no branch: %s",
				    (unsigned)policy_line(policy, "protected"), *glob, problem);
	VEC_EACH (lane, &policy->lanes)
		VEC_EACH (glob, &lane->paths)
			if ((problem = path_problem(ctx, project, *glob)))
				return fail(
					ctx,
					POLICY_PATH
					":%u: the lane '%s' has '%s', which matches no code: %s",
					(unsigned)lane->line, lane->name, *glob, problem);
	return 0;
}

/* Before the first policy, only an item with records is known to be one. */
static int vet_roots(struct ctx *ctx, const struct project *project, const struct project *old)
{
	const struct policy *policy = project->policy;
	struct strings ids;

	if (project_items(&ids, NULL, ctx, old) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		const char *dir = project_item_dir(ctx, old, *id),
			   *inside = path_join(ctx, dir, RECORDS_DIR);
		const char *owner = project_item_of(ctx, project, inside);
		struct entry entry;

		if (owner ? str_eq(project_item_dir(ctx, project, owner), dir)
			  : !roots_holding(&project->roots, dir) &&
				    !project_is_code(project, inside))
			continue;
		if (snapshot_find(&entry, ctx, project->snapshot,
				  old->policy->present ? dir : inside) < 0)
			return -1;
		if (entry.mode)
			return fail(
				ctx,
				POLICY_PATH
				":%u: no 'specDir' has the work item in '%s' any more, so nothing would gate it; correct that, or list '%s' under 'exempt' if it is meant",
				(unsigned)policy_line(policy,
						      policy->roots.n ? "roots" : "specDir"),
				dir, project_item_root(old, *id)->spec_dir);
	}
	return 0;
}

/* A line that was pasted from a .pub file has its address last, where ssh-keygen takes it for a
 * comment. */
static int vet_signers(struct ctx *ctx, struct span signers)
{
	uint32_t number = 0;

	for (struct span line; span_split(&line, &signers, '\n');) {
		const struct strings words = strings_split(ctx, span_trim(line), ' ');

		number++;
		if (words.n > 1 && *words.v[0] != '#' && str_after(words.v[1], "AAAA"))
			return fail(
				ctx,
				SIGNERS_PATH
				":%u: this line starts with a key; put its owner's address before the key",
				(unsigned)number);
	}
	return 0;
}

/* Whether that file is otherwise than in the commit `before`, which may be NULL. */
static int has_changed(bool *out, struct entry *now, struct ctx *ctx, const struct project *project,
		       const char *before, const char *path)
{
	struct entry then = { 0 };
	struct snapshot tree;

	if (snapshot_find(now, ctx, project->snapshot, path) < 0 ||
	    (before && (snapshot_of_rev(&tree, ctx, project->snapshot->repo, before) < 0 ||
			snapshot_find(&then, ctx, &tree, path) < 0)))
		return -1;
	*out = (now->mode || then.mode) && !str_eq(now->oid, then.oid);
	return 0;
}

int settings_vet_change(struct ctx *ctx, const struct project *project, const char *before)
{
	struct entry now, misnamed;
	bool is_changed = false;
	struct project old;

	if ((project->policy->signers.n &&
	     has_changed(&is_changed, &now, ctx, project, before, SIGNERS_PATH) < 0) ||
	    (is_changed && vet_signers(ctx, project->policy->signers) < 0) ||
	    has_changed(&is_changed, &now, ctx, project, before, POLICY_PATH) < 0)
		return -1;
	if (!is_changed)
		return 0;
	if (settings_vet(ctx, project) < 0 ||
	    snapshot_find(&misnamed, ctx, project->snapshot, MISNAMED_POLICY) < 0)
		return -1;
	if (misnamed.mode && !now.mode)
		return fail(ctx, MISNAMED_POLICY ":1: this is not read; call it " POLICY_PATH);
	if (!before || project_open_rev(&old, ctx, project->snapshot->repo, before) < 0)
		return 0;
	return vet_roots(ctx, project, &old);
}
