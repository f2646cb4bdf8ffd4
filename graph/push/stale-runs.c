#include "graph/push/stale-runs.h"

#include "graph/push/item-code.h"

const char *run_name(const struct record *run)
{
	return run->row ? run->row : run->command;
}

static int list_answerers(struct map *rows, struct map *commands, struct item *item)
{
	const struct strings declared = item_test_commands(item);
	const struct plan *plan;
	struct artifact *file;

	if (item_artifact(&file, item, item->graph->roles.plan) < 0)
		return -1;
	plan = file && file->doc ? plan_read(&item->files, file) : NULL;
	for (size_t i = 0; plan && i < plan->activities.n; i++)
		if (plan->activities.v[i].task.done)
			map_add(item->ctx, rows, plan->activities.v[i].name);
	VEC_EACH (command, &declared)
		map_add(item->ctx, commands, *command);
	return 0;
}

/* True the first time that a name in the set is asked for. */
static bool take(struct ctx *ctx, struct map *set, const char *name)
{
	if (!name || !map_get(set, name))
		return false;
	map_put(ctx, set, name, NULL);
	return true;
}

int item_answering_runs(struct records *out, struct item *item)
{
	struct map rows = { 0 }, commands = { 0 };

	*out = (struct records){ 0 };
	if (!records_last_run(&item->records))
		return 0;
	if (list_answerers(&rows, &commands, item) < 0)
		return -1;
	for (size_t i = item->records.n; i-- > 0;) {
		struct record run = item->records.v[i];
		bool for_row, for_command;

		if (run.kind != RECORD_RUN || run.problem || run.run.red)
			continue;
		for_row = take(item->ctx, &rows, run.row);
		for_command = take(item->ctx, &commands, run.command);
		if (!str_eq(run.outcome, OUTCOME_PASS))
			continue;
		if (for_row)
			VEC_PUSH(item->ctx, out, run);
		run.row = NULL;
		if (for_command)
			VEC_PUSH(item->ctx, out, run);
	}
	return 0;
}

int item_list_stale_runs(struct strings *out, const struct item_work *work,
			 const struct records *runs)
{
	bool fresh = false;

	for (size_t i = runs->n; i-- > 0;) {
		const struct record *run = &runs->v[i];
		const bool is_known =
			i + 1 < runs->n && recorded_code_is_shared(&run->code, &run[1].code);

		if (!is_known && item_work_was_seen(&fresh, work, run) < 0)
			return -1;
		if (!fresh)
			strings_add(work->item->ctx, out, run_name(run));
	}
	return 0;
}

int outlook_describe_stale_runs(const char **out, struct outlook *outlook)
{
	struct item *item = outlook->item;
	const struct strings unrun = item_predates_test_command(item)
					     ? item_unpassed_commands(item, NULL)
					     : (struct strings){ 0 };
	struct strings names = { 0 };
	struct records runs;

	*out = NULL;
	if (item_answering_runs(&runs, item) < 0)
		return -1;
	if (!runs.n && !unrun.n)
		return 0;
	if (outlook_try_work(outlook) < 0)
		return -1;
	if (unrun.n && outlook->work && outlook->work->code.change.n) {
		*out = ctx_format(
			item->ctx,
			"the test command '%s' is newer than the approval; run 'git loop-verify %s --stale' [tests-not-run]",
			unrun.v[0], item->id);
		return 0;
	}
	if (outlook->work && item_list_stale_runs(&names, outlook->work, &runs) < 0)
		return -1;
	if (names.n)
		*out = ctx_format(
			item->ctx,
			"%s %s stale: the code has changed since %s last run; run 'git loop-verify %s --stale' [run-stale]",
			strings_sample(item->ctx, &names), names.n == 1 ? "is" : "are",
			names.n == 1 ? "its" : "their", item->id);
	return 0;
}
