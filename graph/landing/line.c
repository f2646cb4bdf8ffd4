#include "graph/landing/line.h"

static bool names_branch(struct ctx *ctx, struct span words, const char *branch)
{
	const char *name;
	struct span word;

	if (!span_split(&word, &words, ' '))
		return false;
	name = span_dup(ctx, span_skip(word, "'"));
	name = ctx_strndup(ctx, name, strcspn(name, "'"));
	return str_eq(name, branch) || str_ends(name, ctx_format(ctx, "/%s", branch));
}

/* By the subject as git and the forges write it, and else by which side is approved work. */
static bool merges_branch_in(struct ctx *ctx, const struct commit *merge,
			     const struct line_clues *clues)
{
	struct span words = commit_subject(merge);
	const char *into = span_find(words, " into ");
	const bool is_merge = span_eat(&words, "Merge "),
		   is_usual = is_merge && (span_eat(&words, "branch ") ||
					   span_eat(&words, "remote-tracking branch ") ||
					   span_starts(words, "pull request "));

	if (is_merge && names_branch(ctx, words, clues->branch))
		return true;
	if (into && names_branch(ctx, span_between(into + strlen(" into "), words.p + words.n),
				 clues->branch))
		return false;
	return (is_merge && names_branch(ctx, words, clues->home)) ||
	       (!is_usual && (map_get(&clues->bases, merge->parents.v[1]) ||
			      (map_get(&clues->carriers, merge->parents.v[0]) &&
			       !map_get(&clues->carriers, merge->parents.v[1]))));
}

struct arrivals line_find(struct ctx *ctx, const struct commits *commits,
			  const struct line_clues *clues)
{
	struct map turns = { 0 }, later = { 0 }; /* the second: `since`, and what builds on it */

	if (clues->since)
		map_add(ctx, &later, clues->since);
	VEC_EACH (commit, commits) {
		const bool by_first = commit->parents.n && map_get(&later, commit->parents.v[0]),
			   by_second =
				   commit_is_merge(commit) && map_get(&later, commit->parents.v[1]);

		if (by_first || by_second)
			map_add(ctx, &later, commit->oid);
		if (by_first != by_second
			    ? by_second
			    : commit_is_merge(commit) && merges_branch_in(ctx, commit, clues))
			map_add(ctx, &turns, commit->oid);
	}
	return history_arrivals(ctx, commits, &turns);
}
