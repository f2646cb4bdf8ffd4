/* What "_Test:_" and "_Supersedes:_" under a criterion ask for, in every layout. */
#include "common/base/path.h"
#include "common/plan/commands.h"
#include "common/plan/proof.h"
#include "common/plan/shell-text.h"
#include "graph/judge/binding.h"
#include "graph/judge/references.h"
#include "graph/judge/rounds.h"

static void check_test(const struct sink *sink, const struct proof *proof,
		       const struct activity *activity)
{
	const struct procedure procedure =
		commands_of_activity(proof->files, proof->trace->plan, activity);

	VEC_EACH (step, &procedure.steps) {
		const char *mask = shell_text_mask(sink->ctx, step->text);

		if (mask)
			report_finding(
				sink, RULE_STATUS_MASKED,
				plan_activity_path(proof->trace->plan, activity),
				activity->task.item->first, activity->name,
				"the test of %s ends in '%s', so its failure would not show; remove that, as the output is kept anyway",
				activity->name, mask);
	}
	proof_check(sink, proof, activity);
}

/* Whether it is in force is for the default branch to say. Here it only has to exist. */
static int check_reference(const struct sink *sink, struct item *item,
			   const struct reference *reference)
{
	const char *problem;

	if (reference_find_problem(&problem, item, reference->text) < 0)
		return -1;
	if (problem)
		report_finding(sink, RULE_REQUIREMENT_UNKNOWN, reference->path, reference->line,
			       reference->text, "%s", problem);
	return 0;
}

/* The node's sink; its `findings` are NULL if the node is not walked. */
static struct sink sink_of(struct item *item, int32_t index)
{
	return index == NO_NODE || item->report.verdicts.v[index].status == STATUS_SKIP
		       ? (struct sink){ 0 }
		       : item_sink(item, index);
}

static int check_references(struct item *item, const struct trace *trace)
{
	const struct references references = references_of(trace);

	VEC_EACH (reference, &references) {
		const struct node *node =
			item_producer_of(item, path_below(reference->path, item->dir));
		const int32_t index = node ? (int32_t)(node - item->graph->nodes.v) : NO_NODE;
		const struct sink sink = sink_of(item, index);

		if (sink.findings && check_reference(&sink, item, reference) < 0)
			return -1;
		if (sink.findings)
			item_hold_at(item, index);
	}
	return 0;
}

/* Skipping the node leaves the rows of a plan out. It leaves out no command that stands under a
 * criterion, or that takes the place of a shipped proof. */
static bool is_owed(const struct proof *proof, const struct activity *activity, bool is_skipped)
{
	const struct plan *plan = proof->trace->plan;
	bool is_proof = activity->criterion;

	if (!is_skipped)
		return is_proof;
	VEC_EACH (id, &activity->ids) {
		const struct matrix_row *row = plan_row(proof->files->ctx, plan, *id);

		is_proof |= row && row->shipped.n;
	}
	return is_proof && commands_of_activity(proof->files, plan, activity).steps.n;
}

static void check_tests(struct item *item, const struct trace *trace, int32_t verifier)
{
	const bool is_skipped = item->report.verdicts.v[verifier].status == STATUS_SKIP;
	const struct sink sink = item_sink(item, verifier);
	const struct proof proof = proof_open(&item->files, trace, &item->records);

	VEC_EACH (activity, &trace->plan->activities) {
		struct activity claimed = *activity;

		claimed.task.done = claimed.is_implied = true;
		if (is_owed(&proof, activity, is_skipped))
			check_test(&sink, &proof, &claimed);
	}
	item_hold_at(item, verifier);
}

int item_judge_marks(struct item *item)
{
	const struct trace_files names = { item->graph->roles.requirements, item->graph->roles.plan,
					   NULL };
	const struct record *last = item_last_decision(item);
	const int32_t verifier = graph_verifier(item->graph);
	struct trace trace;

	if ((last && last->predates_proofs) ||
	    (item->position_only && verifier != NO_NODE && !item_has_reached(item, verifier)))
		return 0;
	if (trace_read(&trace, &item->files, item->dir, &names) < 0)
		return -1;
	/* What it names may be removed long after it has landed. */
	if (!last && check_references(item, &trace) < 0)
		return -1;
	if (verifier != NO_NODE && trace.plan &&
	    (trace.requirements->has_tests ||
	     item->report.verdicts.v[verifier].status == STATUS_SKIP))
		check_tests(item, &trace, verifier);
	return 0;
}
