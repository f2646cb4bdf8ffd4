#include "common/git/history.h"

#include <stdlib.h>

#include "common/base/map.h"

/* Every setting that could change what `git log` prints is overridden. */
static struct process log_command(struct ctx *ctx, const struct repo *repo, const char *merges,
				  const struct strings *revisions)
{
	struct process git =
		git_command(ctx, repo, "log", "-z", "--raw", "--root", "--no-abbrev",
			    "--no-renames", "--no-relative", "--no-color", "--no-notes",
			    "--no-show-signature", "--no-decorate", "--no-mailmap",
			    "--ignore-submodules=none", "--encoding=UTF-8", "--format=%H %T %P%n%B",
			    ctx_format(ctx, "--diff-merges=%s", merges), "--stdin", NULL);

	git.input = span_of(ctx_format(ctx, "%s\n", strings_join(ctx, revisions, "\n")));
	strings_add(ctx, &git.env, "GIT_FLUSH=0");
	return git;
}

/* ":<old mode> <mode> <old id> <id> <status>", with more colons and columns for more parents. */
static void read_change(struct commit *commit, struct ctx *ctx, struct span raw, const char *path)
{
	const size_t sides = 1 + strspn(raw.p, ":");
	const struct strings words = strings_split(ctx, span_skip(raw, ":"), ' ');
	struct file_change change = { .path = path };

	if (words.n <= 2 * sides)
		return;
	change.old_mode = commit->parents.n > 1 ? 0 : (uint32_t)strtoul(words.v[0], NULL, 8);
	change.new_mode = (uint32_t)strtoul(words.v[sides - 1], NULL, 8);
	change.old_oid = change.old_mode ? words.v[sides] : NULL;
	change.new_oid = change.new_mode ? words.v[2 * sides - 1] : NULL;
	VEC_PUSH(ctx, &commit->changes, change);
}

static int read_log(struct commits *out, struct ctx *ctx, struct process *git)
{
	struct span field, line;

	*out = (struct commits){ 0 };
	if (git_run(git, ctx) < 0)
		return -1;
	while (span_split(&field, &git->out, '\0')) {
		struct strings ids;

		field = span_skip(field, "\n");
		if (out->n && span_starts(field, ":") && span_split(&line, &git->out, '\0')) {
			read_change(&out->v[out->n - 1], ctx, field, line.p);
		} else if (span_split(&line, &field, '\n')) {
			ids = strings_split(ctx, line, ' ');
			if (ids.n < 2)
				return fail(ctx, "cannot read what 'git log' printed");
			VEC_PUSH(ctx, out,
				 (struct commit){ .oid = ids.v[0],
						  .tree = ids.v[1],
						  .parents = { ids.v + 2, ids.n - 2, 0 },
						  .message = field });
		}
	}
	return 0;
}

/* git cannot redo an octopus merge; there, what differs from every parent is its own. */
static int read_merges(struct commits *commits, struct ctx *ctx, const struct repo *repo,
		       bool octopus)
{
	struct strings oids = { 0 };
	struct map by_oid = { 0 };
	struct commits merges;
	struct process git;

	VEC_EACH (commit, commits) {
		if (octopus ? commit->parents.n <= 2 : commit->parents.n != 2)
			continue;
		strings_add(ctx, &oids, commit->oid);
		map_put(ctx, &by_oid, commit->oid, commit);
	}
	if (!oids.n)
		return 0;
	git = log_command(ctx, repo, octopus ? "combined" : "remerge", &oids);
	strings_add(ctx, &git.argv, "--no-walk");
	if (read_log(&merges, ctx, &git) < 0)
		return -1;
	VEC_EACH (merge, &merges) {
		struct commit *commit = map_get(&by_oid, merge->oid);

		if (commit)
			commit->changes = merge->changes;
	}
	return 0;
}

int history_read(struct commits *out, struct ctx *ctx, const struct repo *repo,
		 const struct strings *revisions, const struct strings *options)
{
	struct process git = log_command(ctx, repo, "off", revisions);

	strings_add_all(ctx, &git.argv, "--topo-order", "--reverse", NULL);
	for (size_t i = 0; options && i < options->n; i++)
		strings_add(ctx, &git.argv, options->v[i]);
	if (read_log(out, ctx, &git) < 0 || read_merges(out, ctx, repo, false) < 0)
		return -1;
	return read_merges(out, ctx, repo, true);
}

int history_bases(struct strings *out, struct ctx *ctx, const struct repo *repo,
		  const struct commits *commits)
{
	struct process git = git_command(ctx, repo, "merge-base", "--independent", NULL);
	struct map seen = { 0 };

	*out = (struct strings){ 0 };
	VEC_EACH (commit, commits) {
		map_add(ctx, &seen, commit->oid);
		VEC_EACH (parent, &commit->parents) {
			if (!map_add(ctx, &seen, *parent))
				continue;
			strings_add(ctx, out, *parent);
			strings_add(ctx, &git.argv, *parent);
		}
	}
	if (out->n < 2)
		return 0;
	if (git_run(&git, ctx) < 0)
		return -1;
	*out = strings_split(ctx, git.out, '\n');
	return 0;
}

int history_find_cut(const char **out, struct ctx *ctx, struct repo *repo,
		     const struct commits *commits)
{
	*out = NULL;
	VEC_EACH (commit, commits) {
		struct object object;
		struct span tree_line;

		if (commit->parents.n)
			continue;
		if (repo_read(&object, ctx, repo, commit->oid, SIZE_MAX) < 0)
			return -1;
		if (span_split(&tree_line, &object.data, '\n') &&
		    span_starts(object.data, "parent "))
			*out = commit->oid;
	}
	return 0;
}

int history_contains(bool *out, struct ctx *ctx, const struct repo *repo, const char *tip,
		     const char *commit)
{
	struct process git =
		git_command(ctx, repo, "merge-base", "--is-ancestor", commit, tip, NULL);

	if (process_run(&git, ctx) < 0)
		return -1;
	*out = !git.status;
	return git.status > 1 ? fail(ctx, "%s", process_complaint(ctx, &git)) : 0;
}

const char *commit_name(struct ctx *ctx, const struct commit *commit)
{
	struct span rest = commit->message, subject = span_of("");

	span_split(&subject, &rest, '\n');
	return ctx_format(ctx, "%.7s (%s)", commit->oid, span_excerpt(ctx, subject, 50));
}

/* Lower is likelier. */
static unsigned rank_of(const struct default_branch *branch, bool is_head)
{
	return (!branch->remote                    ? 20u
		: str_eq(branch->remote, "origin") ? 0u
						   : 10u) +
	       (is_head ? 0u : 1u + str_eq(branch->name, "master"));
}

int default_branch_find(struct default_branch *out, struct ctx *ctx, struct repo *repo)
{
	struct process git = git_command(
		ctx, repo, "for-each-ref", "--format=%(objectname) %(refname) %(symref)",
		"refs/remotes/*/HEAD", "refs/remotes/*/main", "refs/remotes/*/master",
		"refs/heads/[m]ain", "refs/heads/[m]aster", NULL);
	unsigned best = UINT32_MAX;
	struct span line;

	*out = (struct default_branch){ 0 };
	if (!repo->work_tree && (repo_branch(&out->name, ctx, repo) < 0 ||
				 repo_resolve(&out->oid, ctx, repo, "HEAD", "commit") < 0))
		return -1;
	if (out->name && out->oid)
		return 0;
	*out = (struct default_branch){ 0 };
	if (git_run(&git, ctx) < 0)
		return -1;
	while (span_split(&line, &git.out, '\n')) {
		const struct strings words = strings_split(ctx, line, ' ');
		const char *ref = words.v[words.n - 1], *tracked = str_after(ref, "refs/remotes/");
		struct default_branch each = { str_after(ref, "refs/heads/"), words.v[0], NULL };

		if (tracked && strchr(tracked, '/')) {
			each.name = strchr(tracked, '/') + 1;
			each.remote = ctx_strndup(ctx, tracked, strcspn(tracked, "/"));
		}
		if (each.name && rank_of(&each, words.n > 2) < best) {
			best = rank_of(&each, words.n > 2);
			*out = each;
		}
	}
	return 0;
}
