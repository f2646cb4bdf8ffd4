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
				sink, RULE_STATUS_MASKED, activity->criterion->path,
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

static void settle(struct item *item, int32_t index)
{
	if (findings_count(&item->report.verdicts.v[index].findings, SEVERITY_ERROR))
		verdict_block(&item->report.verdicts.v[index]);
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
			settle(item, index);
	}
	return 0;
}

int item_judge_marks(struct item *item)
{
	const struct trace_files names = { item->graph->roles.requirements, item->graph->roles.plan,
					   NULL };
	const int32_t verifier = graph_verifier(item->graph);
	const struct sink sink = sink_of(item, verifier);
	struct trace trace;
	struct proof proof;

	if (item->position_only && verifier != NO_NODE && !item_has_reached(item, verifier))
		return 0;
	if (trace_read(&trace, &item->files, item->dir, &names) < 0)
		return -1;
	/* What it names may be removed long after it has landed. */
	if (!item_last_decision(item) && check_references(item, &trace) < 0)
		return -1;
	if (!sink.findings || !trace.plan || !trace.requirements->has_tests)
		return 0;
	proof = proof_open(&item->files, &trace, &item->records);
	VEC_EACH (activity, &trace.plan->activities)
		if (activity->criterion)
			check_test(&sink, &proof, activity);
	settle(item, verifier);
	return 0;
}
