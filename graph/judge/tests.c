/* The test commands that an item must pass. */
#include "graph/judge/item.h"

static const struct step *find_step(const struct node *node)
{
	VEC_EACH (step, &node->exit)
		if (step->hook == &verify_tests)
			return step;
	return NULL;
}

const char *item_test_command(const struct item *item, int32_t index)
{
	const struct step *step = find_step(&item->graph->nodes.v[index]);

	if (index == item->tests_host)
		return verify_tests_command(&(struct args){ 0 }, item->project->policy);
	if (!step || item->report.verdicts.v[index].status == STATUS_SKIP)
		return NULL;
	return verify_tests_command(&step->args, item->project->policy);
}

struct strings item_test_commands(const struct item *item)
{
	struct strings commands = { 0 };

	for (int32_t index = 0; index < (int32_t)item->graph->nodes.n; index++) {
		const char *command = item_test_command(item, index);

		if (command)
			strings_add_once(item->ctx, &commands, command);
	}
	return commands;
}

static const struct record *last_run_of(const struct item *item, const char *command)
{
	const struct record *last = NULL;

	VEC_EACH (run, &item->records)
		if (run->kind == RECORD_RUN && !run->problem && !run->run.red &&
		    str_eq(run->command, command))
			last = run;
	return last;
}

struct strings item_unpassed_commands(const struct item *item, const struct record *since)
{
	struct strings commands = { 0 };

	for (int32_t index = 0; index < (int32_t)item->graph->nodes.n; index++) {
		const struct record *force = item->decided[index].force;
		const char *command =
			force && (!since || force > since) ? NULL : item_test_command(item, index);
		const struct record *last = last_run_of(item, command);

		if (command && !(last && str_eq(last->outcome, OUTCOME_PASS)))
			strings_add_once(item->ctx, &commands, command);
	}
	return commands;
}

bool item_predates_test_command(const struct item *item)
{
	const int32_t final = graph_final_gate(item->graph);

	if (final == NO_NODE || last_run_of(item, item->project->policy->test_command))
		return false;
	VEC_EACH (record, &item->records)
		if (!record->problem && str_eq(record->outcome, OUTCOME_APPROVED) &&
		    str_eq(record->node, item->graph->nodes.v[final].id))
			return true;
	return false;
}

/* The first skipped node with verify-tests, else the last at which work is done. */
static int32_t find_host(const struct item *item)
{
	int32_t skipped = NO_NODE, last_work = NO_NODE;

	for (int32_t index = 0; index + 1 < (int32_t)item->graph->nodes.n; index++) {
		const struct node *node = &item->graph->nodes.v[index];

		if (find_step(node) && item->report.verdicts.v[index].status != STATUS_SKIP)
			return NO_NODE;
		if (find_step(node) && skipped == NO_NODE)
			skipped = index;
		if (!node->gate)
			last_work = index;
	}
	return skipped != NO_NODE ? skipped : last_work;
}

int item_judge_test_command(struct item *item)
{
	const struct args none = { 0 };
	struct call call = { item->ctx, &item->files, &none, item->dir, { 0 }, false };

	item->tests_host =
		verify_tests_command(&none, item->project->policy) ? find_host(item) : NO_NODE;
	if (item->tests_host == NO_NODE || item_predates_test_command(item))
		return 0;
	call.sink = item_sink(item, item->tests_host);
	if (verify_tests.check(&call) < 0)
		return -1;
	item_hold_at(item, item->tests_host);
	return 0;
}
