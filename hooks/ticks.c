#include "hooks/ticks.h"

#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/markdown/link.h"
#include "common/plan/proof.h"
#include "common/spec/ids.h"

/* People word an activity without an id one way in the list and another in the results. */
static const char *without_result(struct ctx *ctx, const struct activity *activity,
				  const struct map *results)
{
	VEC_EACH (id, &activity->ids)
		if (!map_get(results, id_key(ctx, *id)))
			return *id;
	return activity->ids.n || map_get(results, "") ? NULL : activity->name;
}

static void check_results(struct call *call, const struct plan *plan)
{
	struct ctx *ctx = call->ctx;
	struct map results = { 0 };

	VEC_EACH (result, &plan->results)
		VEC_EACH (id, &result->ids)
			if (result->outcome != OUTCOME_NOT_RUN)
				map_add(ctx, &results,
					id_length(span_of(*id)) ? id_key(ctx, *id) : "");
	VEC_EACH (activity, &plan->activities) {
		const char *missing = activity->task.done && !activity->is_implied
					      ? without_result(ctx, activity, &results)
					      : NULL;

		if (missing)
			report_finding(
				&call->sink, RULE_TICK_WITHOUT_RESULT, plan->artifact->entry.path,
				activity->task.item->first, missing,
				"%s is ticked, and has no row in '" RESULTS_SECTION "'", missing);
	}
}

/* Where the links of its evidence cell lead; with no link, its words that start with "evidence/".
 */
static struct strings evidence_paths(struct ctx *ctx, const struct plan *plan,
				     const struct result *result)
{
	struct span rest = result->evidence, word;
	struct strings paths = { 0 };

	while (inline_next_link(&word, &rest))
		strings_add(ctx, &paths, link_target(ctx, result->file->entry.path, word));
	for (rest = paths.n ? span_of("") : result->evidence; span_split(&word, &rest, ' ');) {
		word = span_skip(word, "`(");
		while (word.n && is_one_of(word.p[word.n - 1], "`.,;)"))
			word.n--;
		if (span_starts(word, "evidence/") && !span_find(word, "*"))
			strings_add(ctx, &paths,
				    link_target(ctx, plan->artifact->entry.path, word));
	}
	return paths;
}

static int check_evidence(struct call *call, const struct plan *plan)
{
	struct ctx *ctx = call->ctx;
	const char *folder = path_join(ctx, path_dir(ctx, plan->artifact->entry.path), "evidence");

	VEC_EACH (result, &plan->results) {
		const struct strings paths = evidence_paths(ctx, plan, result);

		VEC_EACH (path, &paths) {
			struct entry entry;

			if (!*path || !path_below(*path, folder))
				continue;
			if (item_files_find(&entry, call->files, *path) < 0)
				return -1;
			if (!entry.mode)
				report_finding(
					&call->sink, RULE_EVIDENCE_MISSING,
					result->file->entry.path, result_line(result), *path,
					"the evidence 'evidence/%s' does not exist; 'git add' it, or correct the result",
					path_below(*path, folder));
		}
	}
	return 0;
}

int ticks_check(struct call *call, const struct trace *trace)
{
	const struct plan *plan = trace->plan;
	struct records runs;
	struct proof proof;

	if (records_load_runs(&runs, call->files, path_dir(call->ctx, plan->artifact->entry.path)) <
	    0)
		return -1;
	check_results(call, plan);
	proof = proof_open(call->files, trace, &runs);
	VEC_EACH (activity, &plan->activities)
		if (!activity->criterion) /* those are judged in every layout, with or without a
					     plan */
			proof_check(&call->sink, &proof, activity);
	return check_evidence(call, plan);
}
