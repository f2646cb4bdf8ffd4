/* What a review view leads with. */
#include "common/base/path.h"
#include "common/plan/proof.h"
#include "common/text/address.h"
#include "graph/judge/comments.h"
#include "graph/judge/proposal.h"
#include "graph/judge/quick.h"
#include "graph/judge/quorum.h"
#include "graph/judge/runs.h"
#include "graph/standing/stale.h"
#include "graph/view/review.h"

#define LONGEST_REASON 500

static const char *because(struct ctx *ctx, const char *reason)
{
	return reason ? ctx_format(ctx, ": %s", span_excerpt(ctx, span_of(reason), LONGEST_REASON))
		      : "";
}

static void add_requests(struct review_view *view)
{
	const struct reviews requests = review_subject_requests(view->subject);

	VEC_EACH (request, &requests)
		review_view_note(
			view, "request", NULL, 0, "%s requested changes%s%s", (*request)->by,
			str_eq((*request)->standing, STANDS) ? ", and that still stands" : "",
			because(view->subject->item->ctx, (*request)->reason));
}

static void add_open_points(struct review_view *view)
{
	const struct item *item = view->subject->item;

	if (proposal_gate(item) != NO_NODE)
		review_view_note(
			view, "proposal", NULL, 0,
			"%s proposes %s; approving chooses that, and 'git loop-select %s%s' beforehand chooses otherwise",
			item->proposal->by, proposal_words(item), item->id, item_reach(item));
	VEC_EACH (question, &item->questions)
		review_view_note(view, "question", question->path, question->line, "it asks: %s",
				 question->text);
}

static void add_exceptions(struct review_view *view)
{
	const struct item *item = view->subject->item;

	VEC_EACH (verdict, &item->report.verdicts)
		if (str_eq(verdict->via, "optional") && verdict->reason)
			review_view_note(view, "skipped", NULL, 0, "%s is left out: %s",
					 verdict->node, verdict->reason);
	VEC_EACH (record, &item->records) {
		struct strings skipped = { 0 };

		for (size_t index = 0; index < item->graph->nodes.n; index++)
			if (item->decided[index].skip == record)
				strings_add(item->ctx, &skipped, item->graph->nodes.v[index].id);
		if (skipped.n)
			review_view_note(view, "skipped", NULL, 0, "%s skipped %s%s", record->by,
					 strings_join(item->ctx, &skipped, ", "),
					 because(item->ctx, record->reason));
		if (!str_eq(record->standing, STANDS))
			continue;
		if (record->kind == RECORD_FORCE)
			review_view_note(view, "forced", NULL, 0, "%s forced %s%s", record->by,
					 record->node, because(item->ctx, record->reason));
		else if (record->kind == RECORD_RUN && !record->command && record->row)
			review_view_note(view, "manual", NULL, 0, "%s entered '%s' for %s%s%s",
					 record->by, record->outcome, record->row,
					 record->run.overrides ? ", in place of its command" : "",
					 because(item->ctx, record->reason));
	}
}

static int add_comments(struct review_view *view)
{
	struct item *item = view->subject->item;
	struct open_comments open;

	if (comments_open(&open, item) < 0)
		return -1;
	VEC_EACH (each, &open) {
		review_view_note(view, "comment", each->comment->path, each->line, "%s",
				 open_comment_words(item->ctx, each));
		view->attention.v[view->attention.n - 1].quoted =
			strchr(each->comment->text, '\n') ? each->comment->text : NULL;
	}
	return 0;
}

/* What the nodes up to the gate have to say. */
static void add_findings(struct review_view *view)
{
	const struct item *item = view->subject->item;

	for (int32_t index = 0; index < (int32_t)item->graph->nodes.n; index++) {
		VEC_EACH (finding, &item->report.verdicts.v[index].findings) {
			const bool is_ahead = index > view->subject->gate && !finding->claim;
			const bool is_said = finding_is(finding, RULE_AWAITING_REVIEW) ||
					     finding_is(finding, RULE_NOT_LOCKED) ||
					     finding_is(finding, RULE_REVIEW_COMMENT) ||
					     finding_is(finding, RULE_CHANGES_REQUESTED);

			if (!is_ahead && !is_said && !finding->repeat)
				review_view_note(view, "finding", finding->path, finding->line,
						 "%s [%s]", finding->message, finding->rule);
		}
	}
}

static void add_critic(struct review_view *view, const struct node *node)
{
	const struct records *records = &view->subject->item->records;
	const struct record *critic = records_last_session(records, node->id);
	bool may_be_writer = false;

	if (!critic && records_last_session(records, node->criticises))
		review_view_note(
			view, "critic", NULL, 0,
			"nothing records who did %s, so the critic may have been the writer",
			node->id);
	VEC_EACH (writer, records) {
		if (!critic || writer->kind != RECORD_SESSION || writer->problem ||
		    !str_eq(writer->node, node->criticises) ||
		    !str_eq(writer->harness, critic->harness))
			continue;
		if (writer->model == critic->model || str_eq(writer->model, critic->model)) {
			review_view_note(
				view, "critic", NULL, 0,
				"the critic was the writer: %s%s%s did both %s and %s, with the same model",
				critic->harness, critic->model ? " " : "",
				critic->model ? critic->model : "", node->criticises, node->id);
			return;
		}
		may_be_writer |= !writer->model || !critic->model;
	}
	if (may_be_writer)
		review_view_note(
			view, "critic", NULL, 0,
			"the critic may have been the writer: %s did both %s and %s, once with its default model",
			critic->harness, node->criticises, node->id);
}

static void add_critics(struct review_view *view)
{
	const struct item *item = view->subject->item;

	for (int32_t index = 0; index < view->subject->gate; index++)
		if (item->graph->nodes.v[index].criticises &&
		    item->report.verdicts.v[index].status == STATUS_PASS)
			add_critic(view, &item->graph->nodes.v[index]);
}

static int add_authorship(struct review_view *view)
{
	const struct review_subject *subject = view->subject;
	struct strings authors;
	bool known;

	if (!view->viewer || !gate_bars_authors(subject->item, subject->gate))
		return 0;
	if (change_authors(&authors, &known, subject->change, subject->gate, view->viewer) < 0)
		return -1;
	if (!known)
		review_view_note(
			view, "author", NULL, 0,
			"this clone is shallow and cannot tell who wrote this, so an approval from it does not count; run 'git fetch --unshallow'");
	else if (addresses_have(&authors, view->viewer))
		review_view_note(view, "author", NULL, 0,
				 "you wrote a part of this, so your approval does not count");
	return 0;
}

/* The branch takes these along, and no approval lists them. */
static void add_other_changes(struct review_view *view, const struct change *work)
{
	const struct project *rules = &work->upstream->rules;
	struct strings settings = { 0 }, exempt = { 0 };
	struct ctx *ctx = work->ctx;

	VEC_EACH (change, &work->all) {
		if (project_is_setting(rules, change->path))
			strings_add(ctx, &settings, change->path);
		else if (!project_is_code(rules, change->path) &&
			 !roots_holding(&rules->roots, change->path))
			strings_add(ctx, &exempt, change->path);
	}
	if (settings.n)
		review_view_note(
			view, "settings", NULL, 0,
			"the branch also changes how work is judged, which no approval covers: %s",
			strings_sample(ctx, &settings));
	if (exempt.n)
		review_view_note(view, "exempt", NULL, 0,
				 "the branch also changes exempt files, which need no approval: %s",
				 strings_sample(ctx, &exempt));
}

static void add_other_items(struct review_view *view, const struct strings *approvals,
			    const char *relation)
{
	const struct item *item = view->subject->item;
	struct strings others = { 0 };

	VEC_EACH (name, approvals)
		if (!path_below(*name, item->id))
			strings_add_once(item->ctx, &others, path_dir(item->ctx, *name));
	if (others.n)
		review_view_note(view, "stacked", NULL, 0, "its code %s %s", relation,
				 strings_sample(item->ctx, &others));
}

static void add_shipped(struct review_view *view)
{
	VEC_EACH (problem, &view->bearing->problems)
		review_view_note(view, "finding", problem->path, problem->line, "%s [%s]",
				 problem->message, problem->rule);
	VEC_EACH (each, &view->bearing->touched) {
		const struct record *run = bearing_run_of(view->subject->item, *each);
		const char *id = (*each)->stated->id;

		if (run && str_eq(run->outcome, OUTCOME_FAIL))
			review_view_note(view, "broken", NULL, 0,
					 "it breaks %s [requirement-broken]", id);
		else if (run && str_eq(run->outcome, OUTCOME_UNPROVED))
			review_view_note(view, "unproved", NULL, 0, "%s is unproved: %s", id,
					 run->reason);
		else if (run && run->run.overrides)
			review_view_note(view, "manual", NULL, 0,
					 "%s passed %s by hand, in place of its command", run->by,
					 id);
	}
}

int review_view_add_attention(struct review_view *view)
{
	const struct review_subject *subject = view->subject;
	const struct change *work = subject->change;
	const char *stale;

	add_requests(view);
	if (add_comments(view) < 0)
		return -1;
	add_open_points(view);
	add_findings(view);
	add_shipped(view);
	add_exceptions(view);
	add_critics(view);
	if (add_authorship(view) < 0)
		return -1;
	if (!subject->is_final)
		return 0;
	if (stale_runs_describe(&stale, subject->change) < 0)
		return -1;
	if (stale)
		review_view_note(view, "stale", NULL, 0, "%s", stale);
	add_other_changes(view, work);
	VEC_EACH (key, &work->removes)
		review_view_note(view, "removal", NULL, 0,
				 "it removes the work item '%s', and to approve this allows that",
				 *key);
	add_other_items(view, &work->code.builds_on, "builds on the approved code of");
	add_other_items(view, &work->code.includes, "takes in that of");
	return 0;
}
