/* Whether the project's test command has passed. This reads records, and never runs anything. */
#include "common/plan/shell-text.h"
#include "common/record/record.h"
#include "hooks/hook.h"

static const struct option options[] = {
	{ .name = "command", .arg = "<command>", .help = "instead of the policy's testCommand" },
	{ .name = "node", .arg = "<step>", .help = "only runs for that step count" },
	{ 0 },
};

const char *verify_tests_command(const struct args *args, const struct policy *policy)
{
	const char *command =
		args_get(args, "command") ? args_get(args, "command") : policy->test_command;

	return span_trim(span_of(command)).n ? command : NULL;
}

static int check(struct call *call)
{
	const char *command = verify_tests_command(call->args, call->files->policy);
	const char *node = args_get(call->args, "node"), *dir, *path, *mask;
	const bool is_given = args_get(call->args, "command");
	const struct record *last = NULL;
	struct records runs;
	uint32_t line;

	call->skipped = !command;
	if (!command)
		return 0;
	if (hook_item_folder(&dir, call) < 0 || records_load_runs(&runs, call->files, dir) < 0)
		return -1;
	VEC_EACH (run, &runs)
		if (!run->run.red && str_eq(run->command, command) &&
		    (!node || str_eq(run->node, node)))
			last = run;
	path = is_given ? dir : POLICY_PATH;
	line = is_given ? 1 : policy_line(call->files->policy, "testCommand");
	mask = shell_text_mask(call->ctx, command);
	if (mask)
		report_finding(
			&call->sink, RULE_STATUS_MASKED, path, line, command,
			"the test command ends in '%s', so its failure would not show; remove that",
			mask);
	if (!last)
		report_finding(&call->sink, RULE_TESTS_NOT_RUN, path, line, command,
			       "no run of '%s' is recorded; 'git loop-advance' runs it", command);
	else if (!str_eq(last->outcome, OUTCOME_PASS))
		report_finding(
			&call->sink, RULE_TESTS_NOT_RUN, last->path, 1, command,
			"the last run of '%s' failed%s; 'git loop-advance' runs it again", command,
			test_counts_are_none(last->run.counts) ? ", and executed no test" : "");
	else if (test_counts_are_none(last->run.counts))
		report_finding(
			&call->sink, RULE_TESTS_NONE, last->path, 1, command,
			"the last run of '%s' executed no test; correct that, and run 'git loop-verify --stale'",
			command);
	return 0;
}

const struct hook verify_tests = {
	.name = "verify-tests",
	.summary = "Check that the latest recorded run of the test command passed.",
	.usage = "[<options>] [<the item's folder, or a file in it>]",
	.options = options,
	.check = check,
};
