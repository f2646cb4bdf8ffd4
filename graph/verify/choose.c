/* What a verification runs, and whether it may. */
#include "common/plan/commands.h"
#include "graph/judge/advice.h"
#include "graph/verify/verification.h"

#define TESTS "Tests"

static bool is_wanted(const struct activity *activity, const char *row)
{
	VEC_EACH (id, &activity->ids)
		if (str_ieq(*id, row))
			return true;
	return str_ieq(activity->name, row);
}

static void add_activity(struct verification *verification, const struct plan *plan,
			 const struct activity *activity)
{
	struct item *item = &verification->session->item;
	struct test_run run = { .name = activity->name,
				.digest = plan_activity_digest(item->ctx, plan, activity) };

	if (!verification->hand_outcome) {
		run.commands = commands_of_activity(&item->files, plan, activity);
		VEC_PUSH(item->ctx, &verification->runs, run);
		return;
	}
	/* By hand, a row stands for one activity: the one of that very name, else the first. */
	run.outcome = verification->hand_outcome;
	run.detail = "";
	if (str_ieq(activity->name, verification->rows.v[0]))
		verification->runs.n = 0;
	if (!verification->runs.n)
		VEC_PUSH(item->ctx, &verification->runs, run);
}

static int choose_activities(struct verification *verification, const struct plan *plan)
{
	struct ctx *ctx = verification->session->ctx;
	struct strings names = { 0 }, found = { 0 };

	if (plan_check_size(ctx, plan) < 0)
		return -1;
	VEC_EACH (activity, &plan->activities) {
		const size_t found_before = found.n;

		strings_add(ctx, &names, activity->name);
		VEC_EACH (row, &verification->rows)
			if (is_wanted(activity, *row))
				strings_add(ctx, &found, *row);
		if (!verification->rows.n || found.n > found_before)
			add_activity(verification, plan, activity);
	}
	VEC_EACH (row, &verification->rows)
		if (!strings_have(&found, *row))
			return fail(ctx, "%s has no activity '%s'; it has: %s",
				    plan->artifact->entry.path, *row,
				    names.n ? strings_join(ctx, &names, "; ") : "none");
	return 0;
}

static int read_plan(struct verification *verification)
{
	struct session *session = verification->session;
	struct artifact *file = verification->plan;
	struct environment environment;
	const struct plan *plan;

	if (!file->doc)
		return refuse(session->ctx, "%s:1: %s", file->entry.path,
			      file->problem ? file->problem : "it has a merge conflict");
	plan = plan_read(&session->item.files, file);
	environment = commands_of_environment(&session->item.files, plan);
	verification->bring_up =
		(struct test_run){ .name = BRING_UP, .commands = environment.bring_up };
	verification->tear_down = (struct test_run){ .name = "Tear-down",
						     .commands = environment.tear_down,
						     .is_tear_down = true };
	verification->credentials = environment.credentials;
	VEC_EACH (step, &environment.by_hand)
		session->listener->warn(
			"the plan's %s cannot be run as it is written, and is left to you", *step);
	if (!plan->activities.n)
		session->listener->warn("%s has no boxes under 'Verification activities'",
					file->entry.path);
	return choose_activities(verification, plan);
}

static void add_test_commands(struct verification *verification)
{
	const struct item *item = &verification->session->item;
	struct strings commands = { 0 };
	const char *name = TESTS;

	for (int32_t index = 0; index < (int32_t)item->graph->nodes.n; index++)
		if (item_test_command(item, index))
			strings_add_once(item->ctx, &commands, item_test_command(item, index));
	VEC_EACH (run, &verification->runs)
		if (str_ieq(run->name, TESTS))
			name = "testCommand"; /* each needs a section of its own in the evidence */
	for (size_t i = 0; i < commands.n; i++) {
		struct test_run run = { .name = name, .commands = { &commands.v[i], 1, 0 } };

		if (i)
			run.name = ctx_format(item->ctx, "%s (%zu)", name, i + 1);
		VEC_PUSH(item->ctx, &verification->runs, run);
	}
}

int verification_choose(struct verification *verification)
{
	struct item *item = &verification->session->item;

	if (item_artifact(&verification->plan, item, item->graph->roles.plan) < 0)
		return -1;
	if (verification->plan && read_plan(verification) < 0)
		return -1;
	if (!verification->rows.n)
		add_test_commands(verification);
	return 0;
}

int verification_refuse_empty(const struct verification *verification)
{
	const struct item *item = &verification->session->item;
	const bool has_plan = verification->plan;

	ctx_set_error(item->ctx, FAILURE_REFUSED, "'%s' has nothing to verify: %s", item->id,
		      has_plan ? "its plan lists no 'Verification activities'"
			       : "it has no testing plan, and no test command is declared");
	return with_hint(item->ctx,
			 "%sset 'testCommand' in " POLICY_PATH
			 "\ngit loop-check %s  # what the item needs now",
			 has_plan ? "list them there as '- [ ] T1: `<command>`', or " : "",
			 item->id);
}

const char *verification_by_hand(const struct verification *verification,
				 const struct test_run *run)
{
	const struct item *item = &verification->session->item;

	return ctx_format(item->ctx, "no command; record it with: %s",
			  advice_by_hand(item, run->name));
}

int verification_require_approval(struct item *item)
{
	const int32_t producer = graph_producer(item->graph, item->graph->roles.plan);
	const char *why = "no approval of it stands";
	struct strings advice;
	int32_t gate = NO_NODE;

	for (int32_t index = producer + 1; index < (int32_t)item->graph->nodes.n; index++) {
		const struct verdict *verdict = &item->report.verdicts.v[index];

		if (item->graph->nodes.v[index].gate != GATE_REVIEW)
			continue;
		if (item->decided[index].review == REVIEW_APPROVED ||
		    (gate == NO_NODE && verdict->status == STATUS_SKIP && verdict->by))
			return 0;
		gate = gate == NO_NODE ? index : gate;
	}
	advice = advice_for(item, item->position);
	if (gate == NO_NODE)
		why = "the graph has no gate that approves it";
	else if (item->decided[gate].review == REVIEW_LAPSED)
		why = "its approval has lapsed, since the specs have changed";
	ctx_set_error(item->ctx, FAILURE_REFUSED, "the plan of '%s' is not run: %s", item->id, why);
	return with_hint(item->ctx, "%s",
			 advice.n
				 ? strings_join(item->ctx, &advice, "\n")
				 : ctx_format(item->ctx, "git loop-review %s --approve", item->id));
}
