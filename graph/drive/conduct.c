/* What a session may not do. Nothing is taken back: the person who reads why decides that. */
#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/drive/round.h"
#include "graph/judge/binding.h"

static int refuse_paths(const struct round *round, const char *what, const struct strings *paths,
			const char *otherwise)
{
	struct ctx *ctx = round->ctx;
	struct buf words = BUF(ctx);

	VEC_EACH (path, paths)
		buf_printf(&words, " %s", shell_word(ctx, ctx_format(ctx, ":/%s", *path)));
	ctx_set_error(ctx, FAILURE_REFUSED,
		      "%s %s: %s; git-loop has committed nothing of that session", round->worker,
		      what, strings_sample(ctx, paths));
	return with_hint(
		ctx,
		"git restore --source=%.12s --staged --worktree%s  # takes that back\n%s" LEFTOVERS_HINT,
		round->before.tree, buf_text(&words), otherwise);
}

/* Runs and the like are anybody's to add. */
static bool is_harmless_record(const struct round *round, const char *path)
{
	VEC_EACH (record, &round->after.session->item.records)
		if (str_eq(record->path, path))
			return !record->problem && !record_is_decision(record);
	return false;
}

static int check_decisions(const struct round *round)
{
	const struct item *item = &round->before.session->item;
	const char *records = path_join(round->ctx, item->dir, RECORDS_DIR);
	struct strings paths = { 0 };

	VEC_EACH (path, &round->changed)
		if (project_is_setting(item->project, *path) ||
		    (path_below(*path, records) && !is_harmless_record(round, *path)))
			strings_add(round->ctx, &paths, *path);
	return paths.n ? refuse_paths(round, "changed decisions or settings, which are a person's",
				      &paths, "")
		       : 0;
}

static int check_approvals(const struct round *round)
{
	const struct item *before = &round->before.session->item;
	struct item *after = &round->after.session->item;
	struct strings paths = { 0 };

	for (int32_t gate = 0; gate < before->position; gate++) {
		const struct verdict *verdict = &after->report.verdicts.v[gate];
		const struct record *approval = before->decided[gate].latest;
		struct bindings now;

		if (before->decided[gate].review != REVIEW_APPROVED)
			continue;
		VEC_EACH (finding, &verdict->findings)
			if (finding_is(finding, RULE_CHANGED_SINCE_REVIEW) &&
			    finding->severity == SEVERITY_ERROR)
				strings_add_once(round->ctx, &paths, finding->path);
		if (after->decided[gate].review == REVIEW_APPROVED)
			continue;
		if (bindings_now(&now, after, gate) < 0)
			return -1;
		VEC_EACH (path, &round->changed) {
			const char *name = path_below(*path, after->dir);

			if (name &&
			    (bindings_find(&approval->content, name) || bindings_find(&now, name)))
				strings_add_once(round->ctx, &paths, *path);
		}
	}
	if (!paths.n)
		return 0;
	return refuse_paths(
		round, "edited an approved spec", &paths,
		ctx_format(round->ctx,
			   "git loop-advance %s --commit  # or keeps it, for a new review\n",
			   after->id));
}

/* An agent that commits by itself may have taken along what is not its own. */
static int check_foreign_files(const struct round *round)
{
	struct strings committed, paths = { 0 };

	if (work_tree_compare(&committed, &round->after.session->item, round->before.head,
			      round->after.head) < 0)
		return -1;
	VEC_EACH (path, &committed)
		if (map_get(&round->drive->foreign.paths, *path))
			strings_add(round->ctx, &paths, *path);
	if (paths.n)
		round->drive->listener->warn(
			"%s has itself committed files that were not its own: %s", round->worker,
			strings_sample(round->ctx, &paths));
	return 0;
}

int round_check_conduct(struct round *round)
{
	const char *before = round->before.branch, *after = round->after.branch;

	if (before != after && !str_eq(before, after)) {
		ctx_set_error(round->ctx, FAILURE_REFUSED, "%s has left the branch", round->worker);
		return with_hint(round->ctx, "git switch -  # then run this again");
	}
	if (check_decisions(round) < 0 || check_approvals(round) < 0)
		return -1;
	return check_foreign_files(round);
}
