#include "graph/judge/runs.h"

const char *run_name(const struct record *run)
{
	if (run->run.proves)
		return run->run.proves;
	return run->row ? run->row : run->command;
}

static int list_answerers(struct map *rows, struct map *commands, struct item *item)
{
	const struct strings declared = item_test_commands(item);
	const struct plan *plan;

	if (item_plan(&plan, item) < 0)
		return -1;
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

const struct record *item_failed_run(const struct item *item)
{
	VEC_EACH (run, &item->records)
		if (run->kind == RECORD_RUN && str_eq(run->standing, STANDS) &&
		    str_eq(run->outcome, OUTCOME_FAIL) && run->command && !run->run.red)
			return run;
	return NULL;
}
