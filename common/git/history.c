#include "common/git/history.h"

#include <stdlib.h>

#include "common/base/map.h"
#include "common/git/command.h"

/* ":<old mode> <mode> <old id> <id> <status>", with more colons and columns for more parents. */
static void read_change(struct commit *commit, struct ctx *ctx, struct span raw, const char *path)
{
	const size_t sides = 1 + strspn(raw.p, ":");
	const struct strings words = strings_split(ctx, span_skip(raw, ":"), ' ');
	struct file_change change = { .path = path };

	if (words.n <= 2 * sides)
		return;
	change.before.mode = (uint32_t)strtoul(words.v[0], NULL, 8);
	change.after.mode = (uint32_t)strtoul(words.v[sides - 1], NULL, 8);
	change.before.oid = change.before.mode ? words.v[sides] : NULL;
	change.after.oid = change.after.mode ? words.v[2 * sides - 1] : NULL;
	VEC_PUSH(ctx, &commit->changes, change);
}

static int read_log(struct commits *out, struct ctx *ctx, struct process *git)
{
	struct span field, line, author;

	if (git_run(git, ctx) < 0)
		return -1;
	while (span_split(&field, &git->out, '\0')) {
		struct strings ids;

		field = span_skip(field, "\n");
		if (out->n && span_starts(field, ":") && span_split(&line, &git->out, '\0')) {
			read_change(&out->v[out->n - 1], ctx, field, line.p);
		} else if (span_split(&line, &field, '\n')) {
			/* Each time follows a 0, as git prints nothing for a damaged one. */
			ids = strings_split(ctx, line, ' ');
			if (ids.n < 4 || !span_split(&author, &field, '\n'))
				return fail(ctx, "cannot read what 'git log' printed");
			VEC_PUSH(ctx, out,
				 (struct commit){ .authored_at = strtoll(ids.v[0], NULL, 10),
						  .committed_at = strtoll(ids.v[1], NULL, 10),
						  .oid = ids.v[2],
						  .tree = ids.v[3],
						  .author = span_dup(ctx, author),
						  .parents = { ids.v + 4, ids.n - 4, 0 },
						  .message = field });
		}
	}
	return 0;
}

/* On standard input, where there is room for any number. */
static void give_query(struct process *git, struct ctx *ctx, const struct history_query *query)
{
	struct buf input = BUF(ctx);

	VEC_EACH (tip, &query->tips)
		if (*tip)
			buf_printf(&input, "%s\n", *tip);
	VEC_EACH (stop, &query->stops)
		if (*stop)
			buf_printf(&input, "^%s\n", *stop);
	git->input = buf_span(&input);
	strings_add(ctx, &git->env, "GIT_FLUSH=0");
	strings_add(ctx, &git->argv, "--stdin");
	if (query->everywhere)
		strings_add_all(ctx, &git->argv, "--all", "--reflog", NULL);
	if (query->only)
		strings_add_all(ctx, &git->argv, "--diff-filter", query->only, NULL);
	if (query->words)
		strings_add_all(ctx, &git->argv, "--no-merges", "--fixed-strings", "--grep",
				query->words, NULL);
	if (query->most)
		strings_add(ctx, &git->argv, ctx_format(ctx, "--max-count=%zu", query->most));
	if (query->without_changes)
		strings_add_all(ctx, &git->argv, "--diff-merges=off", "--no-patch", NULL);
	if (query->by_folders)
		strings_add_all(ctx, &git->argv, "-t", "--date-order", NULL);
	else if (query->paths.n)
		strings_add(ctx, &git->argv, "--full-history");
	git_add_paths(git, ctx, &query->paths);
}

int history_read(struct commits *out, struct ctx *ctx, const struct repo *repo,
		 const struct history_query *query)
{
	/* Every setting that could change what it prints is overridden. */
	struct process git = git_command(
		ctx, repo, "log", "-z", "--raw", "--root", "--no-abbrev", "--no-renames",
		"--no-relative", "--no-follow", "--no-color", "--no-notes", "--no-show-signature",
		"--no-decorate", "--no-mailmap", "--ignore-submodules=none", "--encoding=UTF-8",
		"--format=0%at 0%ct %H %T %P%n%ae%n%B", "--diff-merges=combined", "--topo-order",
		"--reverse", NULL);
	bool has_tip = query->everywhere;

	*out = (struct commits){ 0 };
	VEC_EACH (tip, &query->tips)
		has_tip |= *tip && !strings_have(&query->stops, *tip);
	give_query(&git, ctx, query);
	return has_tip ? read_log(out, ctx, &git) : 0;
}

int history_list(struct map *commits, struct map *parents, struct ctx *ctx, const struct repo *repo,
		 const struct history_query *query)
{
	struct process git =
		git_command(ctx, repo, "rev-list", "--parents", "--ignore-missing", NULL);

	give_query(&git, ctx, query);
	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span line, oid;
	     span_split(&line, &git.out, '\n') && span_split(&oid, &line, ' ');) {
		map_add(ctx, commits, span_dup(ctx, oid));
		while (parents && span_split(&oid, &line, ' '))
			map_add(ctx, parents, span_dup(ctx, oid));
	}
	return 0;
}

int history_fork(const char **out, struct ctx *ctx, const struct repo *repo,
		 const struct strings *commits)
{
	struct process git = git_command(ctx, repo, "merge-base", "--octopus", NULL);

	VEC_EACH (commit, commits)
		strings_add(ctx, &git.argv, *commit);
	if (process_run(&git, ctx) < 0)
		return -1;
	if (git.status > 1)
		return fail(ctx, "%s", process_complaint(ctx, &git));
	*out = git.status ? NULL : span_dup(ctx, span_trim(git.out));
	return 0;
}

int history_fork_of(const char **out, struct ctx *ctx, const struct repo *repo, const char *a,
		    const char *b)
{
	return history_fork(out, ctx, repo, &STRINGS(a, b));
}

/* Of a header "author <name> <<address>> <time> <zone>", or the like. */
static int64_t time_of(struct span header)
{
	const char *close = span_find_last(header, '>');

	return close ? strtoll(close + 1, NULL, 10) : 0;
}

int commit_read(struct commit *out, struct ctx *ctx, struct repo *repo, const char *oid)
{
	struct object object;
	struct span line, name;

	*out = (struct commit){ .oid = oid, .author = "" };
	if (repo_read(&object, ctx, repo, oid, SIZE_MAX) < 0)
		return -1;
	if (!span_split(&line, &object.data, '\n') || !span_eat(&line, "tree "))
		return 0;
	out->tree = span_dup(ctx, line);
	while (span_split(&line, &object.data, '\n') && line.n) {
		if (span_starts(line, "committer "))
			out->committed_at = time_of(line);
		if (span_starts(line, "author ") && span_split(&name, &line, '<')) {
			out->authored_at = time_of(line);
			out->author = ctx_strndup(ctx, line.p, strcspn(line.p, ">\n"));
		}
	}
	out->message = object.data;
	return 0;
}

/* The first line is "<commit> <line then> <line now> 1", and the last a tab and the text. */
int history_blame(const char **out, const char **text, struct ctx *ctx, const struct repo *repo,
		  const char *rev, const char *path, uint32_t line)
{
	struct process git = git_command(
		ctx, repo, "-C", repo->work_tree ? repo->work_tree : repo->git_dir, "blame",
		"--porcelain", "--root", ctx_format(ctx, "-L%u,+1", (unsigned)line), rev, NULL);
	const char *all, *tab;

	strings_add_all(ctx, &git.argv, "--", path, NULL);
	if (git_line(&all, ctx, git) < 0)
		return -1;
	tab = strstr(all, "\n\t");
	*text = tab ? tab + 2 : "";
	*out = all[strspn(all, "0")] == ' ' ? NULL : ctx_strndup(ctx, all, strcspn(all, " "));
	return 0;
}

bool commit_is_merge(const struct commit *commit)
{
	return commit->parents.n > 1;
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

static const char *parent_on_line(const struct commit *commit, const struct map *turns)
{
	return commit->parents.n ? commit->parents.v[map_get(turns, commit->oid) ? 1 : 0] : NULL;
}

/* Each commit comes with the oldest arrival that any of its children comes with. */
struct arrivals history_arrivals(struct ctx *ctx, const struct commits *commits,
				 const struct map *turns)
{
	size_t *from_end = ctx_zalloc(ctx, commits->n + 1, sizeof(*from_end)); /* 1 for the tip's */
	struct arrivals arrivals = { 0 };
	struct map by_id = { 0 };

	if (!commits->n)
		return arrivals;
	for (size_t i = 0; i < commits->n; i++)
		map_put(ctx, &by_id, commits->v[i].oid, &commits->v[i]);
	for (const struct commit *line = &commits->v[commits->n - 1]; line;
	     line = line->parents.n ? map_get(&by_id, parent_on_line(line, turns)) : NULL)
		from_end[line - commits->v] = ++arrivals.n;
	arrivals.v = ctx_zalloc(ctx, arrivals.n, sizeof(*arrivals.v));
	for (size_t i = commits->n; i-- > 0;) {
		VEC_EACH (oid, &commits->v[i].parents) {
			const struct commit *parent = map_get(&by_id, *oid);

			if (parent && from_end[parent - commits->v] < from_end[i])
				from_end[parent - commits->v] = from_end[i];
		}
	}
	for (size_t i = 0; i < commits->n; i++) {
		struct arrival *arrival = &arrivals.v[arrivals.n - from_end[i]];

		VEC_PUSH(ctx, &arrival->brought, commits->v[i]);
		arrival->commit = &commits->v[i];
		arrival->from = parent_on_line(arrival->commit, turns);
	}
	return arrivals;
}

struct span commit_subject(const struct commit *commit)
{
	struct span rest = commit->message, subject = span_of("");

	span_split(&subject, &rest, '\n');
	return subject;
}

const char *commit_name(struct ctx *ctx, const struct commit *commit)
{
	return ctx_format(ctx, "%.7s (%s)", commit->oid,
			  span_excerpt(ctx, commit_subject(commit), 50));
}

struct range range_split(struct ctx *ctx, const char *typed)
{
	const char *dots = strstr(typed, ".."), *end = dots ? dots + 2 + (dots[2] == '.') : typed;
	struct range range = { .end = *end ? end : "HEAD" };

	if (dots)
		range.start = dots > typed ? span_dup(ctx, span_between(typed, dots)) : "HEAD";
	return range;
}

int commit_named(const char **out, struct ctx *ctx, struct repo *repo, const char *name)
{
	if (repo_resolve(out, ctx, repo, name, "commit") < 0)
		return -1;
	return *out ? 0 : fail(ctx, "'%s' names no commit in this clone", name);
}

int history_last_had(const char **out, struct ctx *ctx, const struct repo *repo, const char *branch,
		     const char *commit)
{
	struct process git = git_command(ctx, repo, "merge-base", "--fork-point",
					 ctx_format(ctx, "refs/heads/%s", branch), commit, NULL);

	if (process_run(&git, ctx) < 0)
		return -1;
	*out = git.status ? NULL : span_dup(ctx, span_trim(git.out));
	return 0;
}
