/* git loop-check */
#include <unistd.h>

#include "common/base/limits.h"
#include "common/cli/printer.h"
#include "common/os/file.h"
#include "common/os/parallel.h"
#include "graph/cmd/commands.h"
#include "graph/judge/item-lookup.h"
#include "graph/judge/legacy.h"
#include "graph/judge/rounds.h"
#include "graph/judge/settings.h"
#include "graph/standing/lapse.h"
#include "graph/standing/next.h"
#include "graph/standing/push-report.h"

static const struct option options[] = {
	{ .name = "all", .help = "check every work item" },
	{ .name = "stdin", .help = "read ids, or paths inside items, one a line" },
	{ .name = "range",
	  .arg = "<a>..<b>",
	  .help = "judge those commits as the push gate would" },
	{ .name = "into", .arg = "<branch>", .help = "the branch that the range is bound for" },
	{ .name = "node", .arg = "<step>", .help = "judge that step alone" },
	{ .name = "fail-on",
	  .arg = "<level>",
	  .choices = "unmet|block|claim",
	  .help = "unmet (the default), block or claim" },
	{ .name = "recompute", .help = "ignore forces" },
	{ 0 },
};

struct check {
	struct ctx *ctx;
	struct project project;
	struct strings ids;
	enum fail_on fail_on;
	const char *only; /* the one node to judge, or NULL */
	bool recompute;
	struct printer printer;
	struct strings unstaged;
	bool trouble;        /* some item could not be judged */
	bool approved_fails; /* some item fails after its final decision */
};

struct judged {
	struct span text; /* p is NULL if it could not be judged */
	size_t verdicts;
	bool fails, is_approved;
	struct strings unstaged;
};

static void *prepare(struct ctx *ctx, void *data)
{
	struct check *check = data;

	return check->ids.n == 1 ? &check->project : project_clone(ctx, &check->project);
}

static void *judge(struct ctx *ctx, void *data, void *project, size_t index)
{
	const struct check *check = data;
	struct judged *judged = NEW(ctx, struct judged);
	struct ctx work = { 0 };
	struct strings unstaged = { 0 };
	struct report report;
	struct item item;
	int rc = item_open(&item, &work, project, check->ids.v[index]);

	item.ignore_forces = check->recompute;
	if (rc < 0 || item_judge(&item) < 0 ||
	    (check->printer.format == &format_table && !check->printer.style.many &&
	     lapse_describe(&item.report.detail, &item) < 0)) {
		ctx_copy_error(ctx, &work);
	} else {
		report = item_report_with_next(&item, check->fail_on,
					       graph_find(item.graph, check->only));
		judged->text =
			printer_render(ctx, &check->printer, &report, index * report.verdicts.n);
		judged->verdicts = report.verdicts.n;
		judged->fails = report_fails(&report);
		judged->is_approved = item_last_decision(&item);
		item_files_unstaged(&unstaged, &item.files);
		VEC_EACH (path, &unstaged)
			strings_add(ctx, &judged->unstaged, ctx_strdup(ctx, *path));
	}
	ctx_release(&work);
	return judged;
}

static int collect(struct ctx *ctx, void *data, void *result)
{
	const struct judged *judged = result;
	struct check *check = data;

	if (!judged->text.p) {
		cli_complain(ctx);
		check->trouble = true;
		return 0;
	}
	VEC_EACH (path, &judged->unstaged)
		strings_add(check->ctx, &check->unstaged, ctx_strdup(check->ctx, *path));
	check->approved_fails |= judged->fails && judged->is_approved;
	return printer_add(&check->printer, judged->text, judged->verdicts, judged->fails);
}

static int read_input(struct strings *out, struct ctx *ctx)
{
	struct span input, line;
	char separator;

	if (file_read_whole(&input, ctx, "-", LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	separator = memchr(input.p, '\0', input.n) ? '\0' : '\n';
	span_eat(&input, "\xef\xbb\xbf");
	while (span_split(&line, &input, separator))
		if (span_trim(line).n)
			strings_add(ctx, out, span_dup(ctx, span_trim(line)));
	return 0;
}

static bool lacks_the_node(const struct check *check, const char *id)
{
	return check->only &&
	       graph_find(project_item_root(&check->project, id)->graph, check->only) == NO_NODE;
}

static int choose_all(struct check *check)
{
	struct strings left_out = { 0 }, ids, archived = { 0 };

	if (project_items(&ids, &left_out, check->ctx, &check->project) < 0 ||
	    (!ids.n && project_archived_keys(&archived, check->ctx, &check->project) < 0))
		return -1;
	VEC_EACH (why, &left_out)
		cli_warn("%s", *why);
	VEC_EACH (id, &ids) {
		bool is_legacy;

		if (project_item_is_legacy(&is_legacy, check->ctx, &check->project, *id) < 0)
			return -1;
		if (is_legacy)
			check->printer.totals.legacy++;
		else if (!lacks_the_node(check, *id))
			strings_add(check->ctx, &check->ids, *id);
	}
	return ids.n || archived.n ? 0 : project_fail_empty(check->ctx, &check->project);
}

static int choose_items(struct check *check, const struct args *args)
{
	struct ctx *ctx = check->ctx;
	struct strings typed = args->operands;
	struct map seen = { 0 };
	const char *id;

	if (args_get(args, "all"))
		return choose_all(check);
	if (args_get(args, "stdin")) {
		if (read_input(&typed, ctx) < 0)
			return -1;
	} else if (!typed.n) {
		if (project_current_item(&id, ctx, &check->project) < 0)
			return -1;
		strings_add(ctx, &typed, id);
	}
	VEC_EACH (name, &typed) {
		if (project_item_named(&id, ctx, &check->project, *name) < 0)
			return -1;
		if (lacks_the_node(check, id))
			return fail(ctx, "the graph of '%s' has no step '%s'", id, check->only);
		if (map_add(ctx, &seen, id))
			strings_add(ctx, &check->ids, id);
	}
	return 0;
}

/* An edited policy that is not staged explains more surprises than any other file. */
static int note_unstaged_policy(struct check *check)
{
	struct item_files files = { .ctx = check->ctx, .snapshot = check->project.snapshot };
	struct artifact *policy;

	if (item_files_get(&policy, &files, POLICY_PATH) < 0 ||
	    item_files_load(&files, policy, LIMIT_YAML_BYTES) < 0)
		return -1;
	item_files_unstaged(&check->unstaged, &files);
	return 0;
}

/* A flaw that is only staged is refused. One that is committed must not stop every check. */
static int vet_settings(struct ctx *ctx, const struct project *project, bool is_all)
{
	const bool is_flawed = settings_vet(ctx, project) < 0;
	const char *flaw = ctx->error, *head;

	if ((is_flawed || is_all) && project->snapshot->kind == SNAPSHOT_INDEX &&
	    (repo_resolve(&head, ctx, project->snapshot->repo, "HEAD", "tree") < 0 ||
	     settings_vet_change(ctx, project, head) < 0))
		return -1;
	if (is_flawed)
		cli_warn("%s", flaw);
	return 0;
}

static int check_range(struct ctx *ctx, const struct args *args)
{
	struct reports reports = { 0 };
	struct printer printer;
	struct repo *repo;
	struct push push;

	if (args_at_most_one(ctx, args, "range all stdin rev worktree node recompute") < 0)
		return -1;
	if (args->operands.n)
		return fail(ctx, "name work items or a range, but not both");
	if (args_get(args, "fail-on"))
		cli_warn("--fail-on does not apply to a range; --into decides how strict it is");
	if (source_open_repo(&repo, ctx, args) < 0 || printer_open(&printer, ctx, args, repo) < 0 ||
	    push_examine_range(&push, ctx, repo, args_get(args, "range"), args_get(args, "into")) <
		    0 ||
	    push_add_reports(&reports, &push) < 0)
		return -1;
	printer.style.many = printer.style.of_commits = true;
	VEC_EACH (report, &reports)
		if (printer_print(&printer, report) < 0)
			return -1;
	return printer_close(&printer);
}

static int check_items(struct ctx *ctx, const struct args *args)
{
	const char *level = args_get(args, "fail-on"), *node = args_get(args, "node");
	const bool listed = args_get(args, "all") || args_get(args, "stdin");
	struct check check = {
		.ctx = ctx,
		.fail_on = str_eq(level, "block")   ? FAIL_ON_BLOCK
			   : str_eq(level, "claim") ? FAIL_ON_CLAIM
						    : FAIL_ON_UNMET,
		.only = node,
		.recompute = args_get(args, "recompute"),
	};
	struct jobs jobs = {
		.data = &check, .prepare = prepare, .work = judge, .collect = collect
	};
	int status;

	if (args_at_most_one(ctx, args, "all stdin") < 0)
		return -1;
	if (listed && args->operands.n)
		return fail(ctx, "name work items, or use --all or --stdin, but not both");
	if (command_open(&check.project, ctx, args) < 0 ||
	    vet_settings(ctx, &check.project, args_get(args, "all")) < 0 ||
	    printer_open(&check.printer, ctx, args, check.project.snapshot->repo) < 0)
		return -1;
	if (node && roots_require_node(ctx, &check.project.roots, node) < 0)
		return with_hint(ctx, "'git loop-graph' lists the steps");
	if (choose_items(&check, args) < 0 || note_unstaged_policy(&check) < 0)
		return -1;
	check.printer.style.many = listed || args->operands.n > 1;
	check.printer.style.terse = args_get(args, "all") &&
				    check.printer.format == &format_table && isatty(STDOUT_FILENO);
	check.printer.style.strict = check.fail_on == FAIL_ON_UNMET;
	jobs.count = check.ids.n;
	if (jobs_run(&jobs) < 0)
		return -1;
	status = check.trouble && !check.printer.totals.reports ? EXIT_TROUBLE
								: printer_close(&check.printer);
	if (status < 0)
		return -1;
	if (check.approved_fails && args_get(args, "all"))
		cli_tell("hint",
			 "if an item has landed under milder rules, run: git loop-init --baseline");
	source_hint_unstaged(ctx, check.project.snapshot->repo, &check.unstaged);
	return check.trouble ? EXIT_TROUBLE : status;
}

static int run(struct ctx *ctx, const struct args *args)
{
	if (args_get(args, "range"))
		return check_range(ctx, args);
	return args_get(args, "into") ? fail(ctx, "--into goes with --range")
				      : check_items(ctx, args);
}

const struct command check_command = {
	.name = "git loop-check",
	.summary = "Say how far work items have come, and what holds them up.",
	.usage = "[<options>] [<id>... | --all | --stdin | --range <a>..<b> [--into <branch>]]",
	.options = { options, snapshot_options, repo_options, format_options },
	.max_operands = SIZE_MAX,
	.run = run,
};
