/* x-<name>: the program loop-hook-<name>. Whatever goes wrong with it, the node blocks. */
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/os/file.h"
#include "common/text/json.h"
#include "common/text/secret.h"
#include "hooks/hook.h"

#define TIMEOUT_S 10
#define OUTPUT_LIMIT ((size_t)1 << 20)
#define NESTED "LOOP_INSIDE_HOOK"

/* Not from the repository, even if PATH leads there. */
static const char *find_program(struct call *call, const char *name)
{
	const struct repo *repo = call->files->snapshot->repo;
	const char *path = program_find(call->ctx, name),
		   *real = path ? file_real_path(call->ctx, path) : NULL;

	return real && !(repo->work_tree && path_below(real, repo->work_tree)) ? path : NULL;
}

static int add_arguments(struct strings *argv, const char **first, struct call *call)
{
	const struct snapshot *snapshot = call->files->snapshot;
	struct ctx *ctx = call->ctx;

	VEC_EACH (setting, call->args)
		if (!str_eq(setting->name, PROGRAM_OPTION))
			strings_add_all(ctx, argv, ctx_format(ctx, "--%s", setting->name),
					*setting->value ? setting->value : NULL, NULL);
	if (snapshot->kind == SNAPSHOT_TREE)
		strings_add_all(ctx, argv, "--rev", snapshot->tree, NULL);
	else if (snapshot->kind == SNAPSHOT_WORKTREE)
		strings_add(ctx, argv, "--worktree");
	strings_add_all(ctx, argv, "--format", "json", NULL);
	VEC_EACH (operand, &call->args->operands) {
		struct artifacts files;

		if (hook_open(&files, call, *operand) < 0)
			return -1;
		VEC_EACH (file, &files) {
			*first = *first ? *first : (*file)->entry.path;
			strings_add(ctx, argv,
				    ctx_format(ctx, "%s%s", *(*file)->entry.path == '-' ? "./" : "",
					       (*file)->entry.path));
		}
	}
	return 0;
}

/* Commands act on some rules, and a plug-in may block or wait but never route. */
static const char *rule_for(const char *given, const char *program)
{
	const enum rule rule = given ? rule_named(given) : RULE_COUNT;

	if (!given || !*given || given[strspn(given, "abcdefghijklmnopqrstuvwxyz0123456789-")] ||
	    (rule != RULE_COUNT && (!rule_table[rule].adjustable || rule == RULE_NOT_LOCKED ||
				    rule == RULE_TESTS_NOT_RUN)))
		return program;
	return given;
}

/* Its status decides between a block and a wait. False if the answer is not as the protocol has it.
 */
static bool read_findings(struct findings *out, struct ctx *ctx, const struct process *hook,
			  const struct finding *usual)
{
	json_t *answer, *list;
	const char *status;

	if (json_parse(&answer, ctx, "", hook->out) < 0 || !json_is_object(answer))
		return false;
	list = json_at(answer, "findings");
	status = json_text_at(answer, "status");
	if ((list ? !json_is_array(list) : !status) ||
	    (status && !hook->status && !str_eq(status, "pass") && !str_eq(status, "skip")))
		return false;
	for (size_t i = 0; i < json_array_size(list); i++) {
		json_t *each = json_array_get(list, i);
		const char *message = json_text_at(each, "message"),
			   *path = json_text_at(each, "path"),
			   *subject = json_text_at(each, "subject");
		const char *severity = json_text_at(each, "severity");
		/* Our own `info` makes a node wait, which a plug-in that passes does not mean. */
		const bool is_remark = str_eq(severity, "warning") ||
				       (str_eq(severity, "info") && hook->status == EXIT_FINE);
		const json_int_t line = json_integer_value(json_at(each, "line"));

		if (!message)
			return false;
		findings_add(ctx, out,
			     &(struct finding){
				     .rule = rule_for(json_text_at(each, "rule"), usual->rule),
				     .path = path && *path ? path : usual->path,
				     .line = line > 0 && line < UINT32_MAX ? (uint32_t)line : 1,
				     .message = secret_mask(ctx, message),
				     .subject = secret_mask(ctx, subject ? subject : ""),
				     .severity = is_remark ? SEVERITY_WARNING : usual->severity });
	}
	return true;
}

static const char *read_answer(struct call *call, const struct process *hook, const char *name,
			       const char *path)
{
	struct finding usual = { .rule = name,
				 .path = path,
				 .line = 1,
				 .subject = "",
				 .severity = hook->status == EXIT_WAITING ? SEVERITY_INFO
									  : SEVERITY_ERROR };
	const struct span words = span_trim(span_trim(hook->out).n ? hook->out : hook->err);
	struct findings findings = { 0 };
	struct ctx *ctx = call->ctx;
	bool understood;

	if (hook->cut_short)
		return "it took more than " AS_TEXT(
			TIMEOUT_S) " seconds, or printed more than 1 MiB";
	if (hook->status != EXIT_FINE && hook->status != EXIT_REFUSED &&
	    hook->status != EXIT_WAITING)
		return process_complaint(ctx, hook);
	understood = read_findings(&findings, ctx, hook, &usual);
	if (!hook->status && !understood && span_trim(hook->out).n)
		return "it printed something else than the JSON of a hook";
	if (hook->status && !findings_count(&findings, usual.severity)) {
		usual.message =
			words.n && !understood
				? secret_mask(ctx, span_excerpt(ctx, words, 400))
				: ctx_format(ctx, "%s %s", name,
					     hook->status == EXIT_WAITING ? "waits" : "blocks");
		findings_add(ctx, &findings, &usual);
	}
	VEC_EACH (finding, &findings)
		findings_add(ctx, call->sink.findings, finding);
	return NULL;
}

static int check(struct call *call)
{
	const char *name = args_get(call->args, PROGRAM_OPTION),
		   *program = find_program(call, name), *path = NULL, *problem;
	const struct repo *repo = call->files->snapshot->repo;
	struct ctx *ctx = call->ctx;
	struct process hook = repo_process(ctx, repo);

	if (repo->work_tree)
		hook.dir = repo->work_tree;
	hook.streams[0] = STREAM_NULL;
	hook.own_group = true;
	hook.timeout_ms = TIMEOUT_S * 1000;
	hook.output_limit = OUTPUT_LIMIT;

	strings_add(ctx, &hook.argv, program);
	strings_add_all(
		ctx, &hook.env, NESTED "=1",
		ctx_format(ctx, "LOOP_ITEM=%s",
			   call->files->name.id ? call->files->name.id : path_base(call->dir)),
		NULL);
	if (add_arguments(&hook.argv, &path, call) < 0)
		return -1;
	if (!path && call->args->operands.n) /* which has been reported */
		return 0;
	path = path ? path : call->dir;
	if (!program)
		problem = "it is not on PATH, outside the repository; install it";
	else if (getenv(NESTED))
		problem = "one hook cannot run another";
	else if (process_run(&hook, ctx) < 0)
		problem = ctx->error;
	else
		problem = read_answer(call, &hook, name, path);
	if (problem)
		report_finding(&call->sink, RULE_HOOK_FAILED, path, 1, name,
			       "%s gave no verdict: %s", name, problem);
	return 0;
}

const struct hook external_hook = { .name = "x-",
				    .options = (const struct option[]){ { 0 } },
				    .check = check };
