#include "graph/judge/decisions.h"

#include "common/base/path.h"
#include "graph/judge/binding.h"
#include "graph/judge/proposal.h"
#include "graph/judge/quick.h"
#include "graph/judge/quorum.h"
#include "graph/judge/runs.h"

static void apply_skips(struct item *item, struct record *record)
{
	VEC_EACH (id, &record->skip) {
		const int32_t index = graph_find(item->graph, *id);

		if (index == NO_NODE || item->decided[index].skip ||
		    !item->graph->nodes.v[index].skippable ||
		    item_requires(item, &item->graph->nodes.v[index]))
			continue;
		item->decided[index].skip = record;
		record->standing = STANDS;
	}
}

static void apply_force(struct item *item, struct record *record)
{
	const int32_t index = graph_find(item->graph, record->node);

	if (index == NO_NODE || item->ignore_forces ||
	    item->graph->nodes.v[index].next == NO_NODE ||
	    item_requires(item, &item->graph->nodes.v[index]))
		return;
	item->decided[index].force = record;
	record->standing = STANDS;
}

/* The latest run of each activity, and of each command at a node, stands. */
static void weigh_runs(struct item *item)
{
	struct map seen = { 0 };

	for (size_t i = item->records.n; i-- > 0;) {
		struct record *run = &item->records.v[i];

		if (run->kind == RECORD_RUN && !run->problem &&
		    map_add(item->ctx, &seen,
			    ctx_format(item->ctx, "%d %s %s", run->run.red, run->node,
				       run_name(run) ? run_name(run) : "")))
			run->standing = STANDS;
	}
}

int decisions_load(struct item *item)
{
	bool is_decided = false;

	item->selection = item->proposal = NULL;
	if (records_load(&item->records, &item->files, item->dir) < 0)
		return -1;
	item_choose_graph(item, &item->records);
	item->decided = ctx_zalloc(item->ctx, item->graph->nodes.n, sizeof(*item->decided));
	VEC_EACH (record, &item->records) {
		record->standing = record->problem ? "invalid" : SUPERSEDED;
		if (record->problem)
			continue;
		is_decided |= record_is_decision(record);
		if (record->kind == RECORD_PROPOSAL && !is_decided &&
		    item->graph->nodes.v[0].gate == GATE_SELECTION) {
			item->proposal = record;
			record->standing = STANDS;
		} else if (record->kind == RECORD_SELECT && !item->selection) {
			item->selection = record;
			item->proposal = NULL;
			record->standing = STANDS;
			apply_skips(item, record);
		} else if (record->kind == RECORD_SKIP) {
			apply_skips(item, record);
		} else if (record->kind == RECORD_FORCE) {
			apply_force(item, record);
		} else if (record->kind == RECORD_REMOVAL || record->kind == RECORD_WITHDRAWAL ||
			   record->kind == RECORD_SESSION || record->kind == RECORD_REPLY ||
			   record->kind == RECORD_COMMENT) {
			record->standing = STANDS;
		}
	}
	weigh_runs(item);
	return 0;
}

static bool is_approval(const struct record *record)
{
	return str_eq(record->outcome, OUTCOME_APPROVED);
}

/* The reviews of the current content that count: each approver's latest. */
struct current_reviews {
	struct record **v;
	size_t n, cap;
};

static const struct record *last_of(const struct current_reviews *current, const char *outcome)
{
	for (size_t i = current->n; i-- > 0;)
		if (str_eq(current->v[i]->outcome, outcome))
			return current->v[i];
	return NULL;
}

static void replace_review(struct current_reviews *current, struct ctx *ctx, struct record *review)
{
	VEC_KEEP(earlier, current, !str_ieq((*earlier)->by, review->by));
	VEC_PUSH(ctx, current, review);
}

static int weigh_reviews(struct item *item, int32_t index, struct bindings *content)
{
	struct decided *decided = &item->decided[index];
	const struct record *last = NULL;
	struct current_reviews current = { 0 };
	struct reviews ever = { 0 };

	VEC_EACH (record, &item->records) {
		if (record->problem || !str_eq(record->node, item->graph->nodes.v[index].id))
			continue;
		/* After a resubmission the gate decides afresh, without earlier approvals. */
		if (record->kind == RECORD_RESUBMIT && last_of(&current, OUTCOME_CHANGES)) {
			current.n = 0;
			last = record;
			record->standing = STANDS;
		}
		if (record->kind != RECORD_REVIEW)
			continue;
		if (!last && bindings_now(content, item, index) < 0)
			return -1;
		last = record;
		if (is_approval(record))
			VEC_PUSH(item->ctx, &ever, record);
		if (bindings_equal(&record->content, content))
			replace_review(&current, item->ctx, record);
		else
			record->standing = LAPSED;
	}
	VEC_EACH (review, &current) {
		(*review)->standing = STANDS;
		if (is_approval(*review))
			VEC_PUSH(item->ctx, &decided->approvals, *review);
	}
	decided->approved_once = ever.n && !gate_shortfall(item, index, &ever).text;
	if (last_of(&current, OUTCOME_CHANGES)) {
		decided->latest = last_of(&current, OUTCOME_CHANGES);
		decided->review = REVIEW_CHANGES;
	} else if (current.n) {
		decided->latest = last_of(&current, OUTCOME_APPROVED);
		decided->review = gate_shortfall(item, index, &decided->approvals).text
					  ? REVIEW_AWAITED
					  : REVIEW_APPROVED;
	} else {
		decided->latest = last;
		decided->review = last && is_approval(last) ? REVIEW_LAPSED : REVIEW_AWAITED;
	}
	return 0;
}

static void report_lapse(struct item *item, const struct sink *sink, const struct record *approval,
			 const struct bindings *content)
{
	const struct differences differences =
		bindings_compare(item->ctx, &approval->content, content);

	VEC_EACH (difference, &differences) {
		const char *see = "";

		if (difference->then && difference->now && difference->now->blob)
			see = ctx_format(item->ctx, "; see: git diff %.12s %.12s",
					 difference->then->blob, difference->now->blob);
		report_finding(sink, RULE_APPROVAL_STALE,
			       path_join(item->ctx, item->dir, difference->name), 1,
			       difference->name, "%s since %s approved %s%s",
			       !difference->then  ? "added"
			       : !difference->now ? "removed"
						  : "changed",
			       approval->by, approval->node, see);
	}
}

/* Annotations need a file: the first that takes the gate's feedback, else the last before it. */
static const char *file_to_point_at(struct item *item, const struct node *node)
{
	const char *names = node->exit.n && node->exit.v[0].args.operands.n
				    ? node->exit.v[0].args.operands.v[0]
				    : item->graph->roles.log;
	struct strings paths;

	if (names && item_files_match(&paths, &item->files, item->dir, names) == 0 && paths.n)
		return paths.v[0];
	while (node > item->graph->nodes.v)
		if ((--node)->produces.n &&
		    item_files_match(&paths, &item->files, item->dir, node->produces.v[0]) == 0 &&
		    paths.n)
			return paths.v[0];
	return item->files.entries.n ? item->files.entries.v[item->files.entries.n - 1].path
				     : item->dir;
}

int decisions_judge_gate(struct item *item, int32_t index, const struct sink *sink)
{
	const struct node *node = &item->graph->nodes.v[index];
	const struct decided *decided = &item->decided[index];
	struct verdict *verdict = &item->report.verdicts.v[index];
	struct bindings content = { 0 };

	if (node->gate == GATE_SELECTION) {
		if (item->selection)
			verdict->by = item->selection->by;
		else
			report_finding(sink, RULE_AWAITING_SELECTION, file_to_point_at(item, node),
				       1, "", "nobody has chosen the phases yet%s",
				       item->proposal ? ctx_format(item->ctx, "; %s proposes %s",
								   item->proposal->by,
								   proposal_words(item))
						      : "");
		return 0;
	}
	if (weigh_reviews(item, index, &content) < 0)
		return -1;
	if (decided->latest && decided->review == REVIEW_APPROVED)
		verdict->by = decided->latest->by;
	else if (decided->latest && decided->review == REVIEW_LAPSED)
		report_lapse(item, sink, decided->latest, &content);
	else if (decided->review == REVIEW_AWAITED && gate_quorums(item, node).n)
		report_finding(sink, RULE_AWAITING_REVIEW, file_to_point_at(item, node), 1, "",
			       "%s %s", node->id,
			       gate_shortfall(item, index, &decided->approvals).text);
	else
		report_finding(sink, RULE_AWAITING_REVIEW, file_to_point_at(item, node), 1, "",
			       "%s awaits %s", node->id,
			       decided->review == REVIEW_CHANGES
				       ? "the changes requested, then another review"
				       : "a review");
	return 0;
}

void decisions_send_back(struct item *item)
{
	struct verdict *verdicts = item->report.verdicts.v;

	for (int32_t gate = 0; gate < (int32_t)item->graph->nodes.n; gate++) {
		const struct record *request = item->decided[gate].latest;
		int32_t target = item->graph->nodes.v[gate].changes;
		struct sink sink;

		if (item->decided[gate].review != REVIEW_CHANGES || verdicts[gate].forced)
			continue;
		while (target < gate &&
		       (verdicts[target].status == STATUS_SKIP || verdicts[target].forced ||
			item->graph->nodes.v[target].gate))
			target++;
		sink = item_sink(item, target);
		report_finding(&sink, RULE_CHANGES_REQUESTED, request->path, 1, request->node,
			       "%s requested changes at %s%s%s", request->by, request->node,
			       request->reason ? ": " : "",
			       request->reason
				       ? span_excerpt(item->ctx, span_of(request->reason), 200)
				       : "");
		verdict_block(&verdicts[target]);
		verdicts[gate].outcome = OUTCOME_CHANGES;
	}
}

/*
 * An invalid record is shown at the gate that it fails to open, and else at the terminal node.
 * Pushed records cannot be removed, so there it only warns once a person has decided after it.
 */
void decisions_report_invalid(struct item *item)
{
	struct verdict *verdicts = item->report.verdicts.v;
	size_t settled = 0;

	for (size_t i = 0; i < item->records.n; i++)
		if (!item->records.v[i].problem && record_is_decision(&item->records.v[i]))
			settled = i;
	for (size_t i = 0; i < item->records.n; i++) {
		const struct record *record = &item->records.v[i];
		int32_t index = record->problem ? graph_find(item->graph, record->node) : NO_NODE;
		const bool at_gate = index != NO_NODE && item->graph->nodes.v[index].gate &&
				     !verdict_is_met(&verdicts[index]);
		struct finding *finding;
		struct sink sink;

		if (!record->problem)
			continue;
		index = at_gate ? index : (int32_t)item->graph->nodes.n - 1;
		sink = item_sink(item, index);
		report_finding(&sink, RULE_RECORD_INVALID, record->path, record->problem_line,
			       path_base(record->path), "this record grants nothing: %s",
			       record->problem);
		finding = &sink.findings->v[sink.findings->n - 1];
		finding->claim = true;
		if (!at_gate && i < settled)
			finding->severity = SEVERITY_WARNING;
		else
			verdict_block(&verdicts[index]);
	}
}

bool item_is_sent_back(const struct item *item)
{
	for (size_t gate = 0; gate < item->graph->nodes.n; gate++)
		if (item->decided[gate].review == REVIEW_CHANGES &&
		    !item->report.verdicts.v[gate].forced)
			return true;
	return false;
}
