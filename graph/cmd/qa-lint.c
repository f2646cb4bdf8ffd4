/* git loop-qa lint */
#include "common/base/limits.h"
#include "common/cli/printer.h"
#include "common/os/file.h"
#include "common/qa/script.h"
#include "common/text/secret.h"
#include "graph/cmd/qa.h"

static int choose_plans(struct strings *out, struct item_files *files, const struct args *args)
{
	struct ctx *ctx = files->ctx;
	struct entries entries = { 0 };
	struct span input;

	for (size_t i = 1; i < args->operands.n; i++)
		strings_add_once(ctx, out,
				 repo_typed_path(ctx, files->snapshot->repo, args->operands.v[i]));
	if (strings_have(out, "-")) {
		if (file_read(&input, ctx, "-", LIMIT_ARTIFACT_BYTES) < 0)
			return -1;
		item_files_put(files, "-", input);
	}
	if (!out->n && item_files_list(&entries, files, QA_PLANS) < 0)
		return -1;
	VEC_EACH (file, &entries)
		if (qa_is_plan(file->path, NULL))
			strings_add(ctx, out, file->path);
	if (out->n)
		return 0;
	ctx_set_error(ctx, FAILURE_TROUBLE, "no plan under '" QA_PLANS "' in %s",
		      files->snapshot->name);
	return with_hint(ctx, "'git add' yours, or start one with: git loop-qa new <topic>");
}

static int print(struct printer *printer, struct ctx *ctx, struct verdict *verdict)
{
	const struct report report = { .position = verdict->node,
				       .ok = !verdict->fails,
				       .verdicts = { verdict, 1, 0 } };
	struct buf out = BUF(ctx);

	if (printer->format != &format_json)
		return printer_print(printer, &report) < 0 ? -1 : printer_close(printer);
	put_json_lines(&out, findings_json(&verdict->findings), NULL);
	if (cli_write(ctx, buf_span(&out)) < 0)
		return -1;
	return verdict->fails ? EXIT_REFUSED : EXIT_FINE;
}

static int tell_of_prose(struct item_files *files, const char *path)
{
	struct ctx *ctx = files->ctx;
	const struct qa_plan *plan;
	struct artifact *file;

	if (item_files_read(&file, files, path) < 0)
		return -1;
	if (!file->doc)
		return 0;
	plan = qa_plan_read(ctx, file);
	VEC_EACH (scenario, &plan->scenarios) {
		const struct script script = qa_is_backend(scenario) ? (struct script){ 0 }
								     : script_read(plan, scenario);

		if (!script_is_for_a_person(&script))
			continue;
		cli_tell("hint",
			 secret_mask(
				 ctx,
				 ctx_format(
					 ctx,
					 "%s:%u: %s is left to a person, and 'git loop-qa record'",
					 path, (unsigned)scenario->section->line, scenario->id)));
		VEC_EACH (step, &script) {
			const struct complaints complaints = step_complaints(ctx, step, scenario);

			VEC_EACH (each, &complaints)
				cli_tell("hint", secret_mask(ctx, ctx_format(ctx, "%s:%u: %s", path,
									     (unsigned)each->line,
									     each->problem)));
		}
	}
	return 0;
}

int qa_command_lint(struct ctx *ctx, const struct args *args)
{
	struct verdict verdict = { .node = "qa-lint" };
	struct args given = { .v = args->v, .n = args->n };
	struct strings unstaged = { 0 };
	struct printer printer;
	struct project project;
	struct item_files files;
	struct call call = { .ctx = ctx, .files = &files, .args = &given, .dir = "" };
	int status;

	VEC_PUSH(ctx, &given, (struct setting){ "qa", "" });
	if (command_open(&project, ctx, args) < 0 ||
	    printer_open(&printer, ctx, args, project.snapshot->repo) < 0 ||
	    item_files_open(&files, ctx, project.snapshot, project.policy, NULL) < 0 ||
	    choose_plans(&given.operands, &files, args) < 0)
		return -1;
	call.sink = (struct sink){ ctx, project.policy->severities, &verdict.findings };
	if (lint_artifacts.check(&call) < 0)
		return -1;
	verdict.status = status_of(&verdict.findings);
	verdict.outcome = status_name(verdict.status);
	verdict.fails = verdict.status == STATUS_BLOCK;
	status = print(&printer, ctx, &verdict);
	for (size_t i = 0; printer.format == &format_table && i < given.operands.n; i++)
		if (tell_of_prose(&files, given.operands.v[i]) < 0)
			return -1;
	item_files_unstaged(&unstaged, &files);
	source_hint_unstaged(ctx, project.snapshot->repo, &unstaged);
	return status;
}
