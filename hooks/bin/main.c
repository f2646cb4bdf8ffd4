/* The main() of every hook executable; THE_HOOK says which one is being built. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/cli/cli.h"
#include "common/cli/printer.h"
#include "common/cli/source.h"
#include "common/os/file.h"
#include "common/record/record.h"
#include "common/spec/writer.h"
#include "hooks/hook.h"

/* Outside any repository, files are read from disk under the default policy. */
static int open_files(struct item_files *files, struct ctx *ctx, const struct args *args)
{
	struct policy *policy = NEW(ctx, struct policy);
	struct snapshot *snapshot;
	struct strings finished;
	struct repo *repo;

	if (source_open_repo(&repo, ctx, args) == 0) {
		if ((!THE_HOOK.check && writer_lock(&finished, ctx, repo, &cli_listener) < 0) ||
		    source_open_snapshot(&snapshot, ctx, repo, args) < 0 ||
		    policy_load(policy, ctx, snapshot) < 0)
			return -1;
	} else if (THE_HOOK.check && source_found_no_repo(ctx, args)) {
		snapshot = NEW(ctx, struct snapshot);
		snapshot_of_worktree(snapshot, ctx, NULL);
		policy_defaults(policy);
	} else {
		return -1;
	}
	return item_files_open(files, ctx, snapshot, policy, NULL);
}

/* Reads standard input, and names each file as the snapshot does. */
static int resolve_operands(struct args *args, struct item_files *files, const char *prefix)
{
	struct ctx *ctx = files->ctx;
	const struct strings typed = args->operands;
	struct span input = { 0 };

	args->operands = (struct strings){ 0 };
	VEC_EACH (name, &typed) {
		const char *path = repo_typed_path(ctx, files->snapshot->repo, *name);

		if (str_eq(path, "-") && !input.p) {
			if (file_read(&input, ctx, path, LIMIT_ARTIFACT_BYTES) < 0)
				return -1;
			item_files_put(files, path, input);
		}
		strings_add(ctx, &args->operands,
			    str_eq(path, "-") || strchr(*name, '|')
				    ? *name
				    : path_relative(ctx, path, prefix));
	}
	return 0;
}

/* A hook that acts on standard input is a filter; otherwise its changes are written and staged. */
static int act(struct call *call, const struct artifact **filtered)
{
	struct strings written = { 0 };

	if (THE_HOOK.act(call) < 0)
		return -1;
	if (status_of(call->sink.findings) != STATUS_PASS)
		return 0;
	*filtered = map_get(&call->files->by_path, "-");
	if (*filtered && call->args->operands.n > 1)
		return fail(call->ctx, "name files or '-', but not both");
	if (!*filtered && writer_commit(&written, call->files) < 0)
		return -1;
	phase_label_publish(call->files, &cli_listener);
	return 0;
}

/* As in a verdict, the strict rules only warn about an item that has no decision. */
static int choose_severities(struct call *call)
{
	const struct policy *policy = call->files->policy;
	struct records records = { 0 };
	const char *dir;

	if (THE_HOOK.check && call->files->snapshot->repo &&
	    (hook_item_folder(&dir, call) < 0 || records_load(&records, call->files, dir) < 0))
		return -1;
	call->sink.severities =
		records_have_decision(&records) ? policy->severities : policy->lenient;
	return 0;
}

static int run(struct ctx *ctx, const struct args *typed)
{
	static const int exit_statuses[] = { EXIT_FINE, EXIT_REFUSED, EXIT_WAITING, EXIT_FINE };
	struct verdict verdict = { .node = THE_HOOK.name };
	struct report report = { .position = THE_HOOK.name, .verdicts = { &verdict, 1, 0 } };
	struct strings unstaged = { 0 };
	const struct artifact *filtered = NULL;
	struct args args = *typed;
	struct printer printer;
	struct item_files files;
	struct call call = { .ctx = ctx, .files = &files, .args = &args };

	if (THE_HOOK.needs_files && !args.operands.n &&
	    !(THE_HOOK.instead_of_files && args_get(&args, THE_HOOK.instead_of_files))) {
		ctx_set_error(ctx, FAILURE_TROUBLE, "name a file, or '-' for standard input");
		return with_hint(ctx, "usage: %s %s", THE_HOOK.name, THE_HOOK.usage);
	}
	if ((THE_HOOK.vet && THE_HOOK.vet(ctx, &args) < 0) || open_files(&files, ctx, &args) < 0)
		return -1;
	call.dir = files.snapshot->repo ? files.snapshot->repo->prefix : "";
	call.sink = (struct sink){ ctx, files.policy->severities, &verdict.findings };
	if (printer_open(&printer, ctx, &args, files.snapshot->repo) < 0 ||
	    resolve_operands(&args, &files, call.dir) < 0 || choose_severities(&call) < 0 ||
	    (THE_HOOK.check ? THE_HOOK.check(&call) : act(&call, &filtered)) < 0)
		return -1;
	if (filtered)
		return cli_write(ctx, filtered->raw);
	verdict.status = call.skipped ? STATUS_SKIP : status_of(&verdict.findings);
	verdict.outcome = status_name(verdict.status);
	verdict.fails = exit_statuses[verdict.status] != EXIT_FINE;
	report.ok = !verdict.fails;
	if (printer_print(&printer, &report) < 0 || printer_close(&printer) < 0)
		return -1;
	item_files_unstaged(&unstaged, &files);
	source_hint_unstaged(ctx, files.snapshot->repo, &unstaged);
	return exit_statuses[verdict.status];
}

int main(int argc, char **argv)
{
	const struct command command = {
		.name = THE_HOOK.name,
		.summary = THE_HOOK.summary,
		.usage = THE_HOOK.usage,
		.options = { THE_HOOK.options, repo_options, format_options,
			     THE_HOOK.check ? snapshot_options : NULL },
		.max_operands = SIZE_MAX,
		.run = run,
	};

	return cli_main(&command, argc - 1, argv + 1);
}
