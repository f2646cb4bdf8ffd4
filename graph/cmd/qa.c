/* git loop-qa */
#include "graph/cmd/qa.h"
#include "common/qa/grammar.h"

static const struct option options[] = {
	{ .name = "only", .arg = "<id>", .many = true, .help = "run: only that scenario" },
	{ .name = "allow-host",
	  .arg = "<host>",
	  .many = true,
	  .help = "lint, run: a host beside loopback" },
	{ .name = "timeout",
	  .arg = "<seconds>",
	  .help = "run: for each request, query or step; 10 by default" },
	{ .name = "strict", .help = "run: exit 3 if any check is skipped; the default" },
	{ .name = "no-strict", .help = "run: exit 0 although some are" },
	{ .name = "outcome",
	  .arg = "<outcome>",
	  .choices = "pass|fail",
	  .help = "record: how the scenario went" },
	{ .name = "evidence", .arg = "<file>", .help = "record: what shows that" },
	{ .name = "range", .arg = "<a>..<b>", .help = "new: the commits that the plan is about" },
	{ .name = "format",
	  .arg = "<format>",
	  .help = "lint: as for check; run: table, json, tap or junit" },
	{ 0 },
};

static int print_grammar(struct ctx *ctx, const struct args *args)
{
	struct buf out = BUF(ctx);

	(void)args;
	grammar_put(&out);
	return cli_write(ctx, buf_span(&out));
}

static const struct {
	const char *name, *usage, *options;
	size_t least, most; /* operands */
	int (*run)(struct ctx *ctx, const struct args *args);
} actions[] = {
	{ "new", "<topic>", "repo range", 1, SIZE_MAX, qa_command_new },
	{ "lint", "[<plan>...]", "repo rev worktree format allow-host", 0, SIZE_MAX,
	  qa_command_lint },
	{ "run", "<plan>", "repo only allow-host timeout format strict no-strict", 1, 1,
	  qa_command_run },
	{ "record", "<plan> <id> --outcome pass|fail --evidence <file>", "repo outcome evidence", 2,
	  2, qa_command_record },
	{ "grammar", "", "", 0, 0, print_grammar },
	{ "redact", "[<plan>]", "", 0, 1, qa_command_redact },
};

static int run(struct ctx *ctx, const struct args *args)
{
	for (size_t i = 0; i < COUNT_OF(actions); i++) {
		if (!str_eq(actions[i].name, args->operands.v[0]))
			continue;
		VEC_EACH (setting, args)
			if (!str_is_listed(setting->name, actions[i].options))
				return fail(ctx, "--%s does not go with '%s'", setting->name,
					    actions[i].name);
		if (args->operands.n - 1 < actions[i].least ||
		    args->operands.n - 1 > actions[i].most)
			return fail(ctx, "usage: git loop-qa %s %s", actions[i].name,
				    actions[i].usage);
		return actions[i].run(ctx, args);
	}
	return fail(ctx, "unknown action '%s'; use new, lint, run, record, grammar or redact",
		    args->operands.v[0]);
}

const struct command qa_command = {
	.name = "git loop-qa",
	.summary = "Start, lint and run QA test plans.",
	.usage =
		"(new <topic> | lint [<plan>...] | run <plan> | record <plan> <id> | grammar | redact [<plan>]) [<options>]",
	.options = { options, snapshot_options, repo_options },
	.min_operands = 1,
	.max_operands = SIZE_MAX,
	.run = run,
};
