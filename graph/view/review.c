#include "graph/view/review.h"

#include "common/base/path.h"
#include "common/plan/commands.h"
#include "common/text/secret.h"
#include "graph/edit/new-item.h"
#include "graph/edit/review.h"
#include "graph/judge/follow.h"
#include "graph/judge/quorum.h"
#include "graph/judge/runs.h"
#include "graph/judge/title.h"
#include "graph/standing/stale.h"

#define LONGEST_WHY 1000

void review_view_note(struct review_view *view, const char *kind, const char *path, uint32_t line,
		      const char *format, ...)
{
	struct ctx *ctx = view->subject->item->ctx;

	VEC_PUSH(ctx, &view->attention,
		 (struct attention){ kind, secret_mask(ctx, FORMATTED(ctx, format)), path,
				     .line = line });
}

bool review_view_starts_from(const struct review_view *view, const struct record *record)
{
	if (view->whole || record->kind != RECORD_REVIEW || record->problem)
		return false;
	return view->links || (str_ieq(record->by, view->viewer) &&
			       (record->review.seen || str_eq(record->outcome, OUTCOME_APPROVED)));
}

const char *file_state_name(enum file_state state)
{
	static const char *const names[] = { "new", "changed", "removed", "unchanged" };

	return names[state];
}

static void add_run(struct review_view *view, const char *name, const struct procedure *procedure)
{
	struct ctx *ctx = view->subject->item->ctx;
	struct planned_run run = { .name = name };

	VEC_EACH (step, &procedure->steps)
		strings_add(ctx, &run.commands, step->text);
	VEC_PUSH(ctx, &view->runs, run);
}

/* Approving a plan lets its commands run on the machines of others. */
static int add_planned_runs(struct review_view *view)
{
	struct item *item = view->subject->item;
	const struct strings test_commands = item_test_commands(item);
	struct environment environment;
	const struct plan *plan;

	if (item_plan(&plan, item) < 0)
		return -1;
	if (!plan || item_plan_producer(item, plan) >= view->subject->gate)
		return 0;
	environment = commands_of_environment(&item->files, plan);
	if (environment.bring_up.steps.n)
		add_run(view, BRING_UP, &environment.bring_up);
	VEC_EACH (activity, &plan->activities) {
		const struct procedure procedure =
			commands_of_activity(&item->files, plan, activity);

		add_run(view, activity->name, &procedure);
	}
	VEC_EACH (command, &test_commands)
		VEC_PUSH(item->ctx, &view->runs,
			 (struct planned_run){ "Tests", { command, 1, 0 } });
	if (environment.tear_down.steps.n)
		add_run(view, "Tear-down", &environment.tear_down);
	return 0;
}

static int add_approvals(struct review_view *view)
{
	const struct review_subject *subject = view->subject;
	const struct item *item = subject->item;
	struct reviews approvals;

	if (fresh_approvals_find(&approvals, subject->change, subject->gate) < 0)
		return -1;
	VEC_EACH (approval, &approvals)
		strings_add(item->ctx, &view->approved_by, (*approval)->by);
	if (gate_quorums(item, &item->graph->nodes.v[subject->gate]).n)
		view->lacks = gate_shortfall(item, subject->gate, &approvals).text;
	return 0;
}

static const char *first_words(struct ctx *ctx, const struct blocks *blocks)
{
	struct buf text = BUF(ctx);

	for (size_t i = 0; i < blocks->n; i++) {
		if (blocks->v[i].kind != BLOCK_TEXT || text_is_placeholder(blocks->v[i].text))
			continue;
		buf_printf(&text, "%.*s ", SPAN_ARG(blocks->v[i].text));
	}
	return text.n ? secret_mask(ctx, span_excerpt(ctx, span_trim(buf_span(&text)), LONGEST_WHY))
		      : NULL;
}

/* The section that says so, else what was asked for when the item was started. */
static int add_why(struct review_view *view)
{
	struct item *item = view->subject->item;
	struct artifact *first, *description;
	struct strings names = { 0 };
	struct sections sections = { 0 };

	if (item_artifact(&first, item, graph_first_artifact(item->graph)) < 0 ||
	    item_artifact(&description, item, DESCRIPTION_FILE) < 0)
		return -1;
	strings_add_all(item->ctx, &names, "Why", "Introduction", "Summary", "Overview", "Problem*",
			NULL);
	if (first && first->doc)
		sections = sections_named(item->ctx, first->doc, &names);
	if (sections.n)
		view->why = first_words(item->ctx, &sections.v[0]->body);
	if (!view->why && description && description->doc)
		view->why = first_words(item->ctx, &description->doc->blocks);
	return 0;
}

int review_view_build(struct review_view *view)
{
	const struct review_subject *subject = view->subject;
	struct item *item = subject->item;
	struct records runs;

	VEC_EACH (record, &item->records)
		if (review_view_starts_from(view, record))
			view->since = record;
	if (subject->is_final && change_read(subject->change) < 0)
		return -1;
	if (change_bearing(&view->bearing, subject->change) < 0 ||
	    item_title(&view->title, item) < 0 || add_why(view) < 0 ||
	    item_follow(&view->requirements, item) < 0 || add_approvals(view) < 0 ||
	    review_view_add_attention(view) < 0 || review_view_add_specs(view) < 0)
		return -1;
	view->approve = ctx_format(item->ctx, "%s%s --seen %s",
				   next_command(item->ctx, STEP(APPROVE, item->id, subject->name)),
				   item_reach(item), subject->seen);
	view->request = ctx_format(
		item->ctx, "git loop-review %s --request-changes --gate %s%s --seen %s -m <why>",
		item->id, subject->name, item_reach(item), subject->seen);
	if (!subject->is_final)
		return add_planned_runs(view);
	if (review_view_add_dropped_tasks(view) < 0 || review_view_add_code(view) < 0)
		return -1;
	if (stale_runs_find(&runs, subject->change) < 0)
		return -1;
	VEC_EACH (run, &runs)
		strings_add(item->ctx, &view->stale_runs, run_name(run));
	return review_view_add_tests(view);
}

const char *review_view_proof_state(const struct review_view *view, const struct shipped *shipped)
{
	const struct record *run = bearing_run_of(view->subject->item, shipped);

	if (!proof_rows_are_repeatable(&shipped->rows))
		return "no command proves it";
	return !run || strings_have(&view->stale_runs, run_name(run)) ? "not run on this code"
								      : run->outcome;
}

const char *review_view_path(const struct review_view *view, const char *path)
{
	return path_relative(view->subject->item->ctx, path, view->prefix ? view->prefix : "");
}
