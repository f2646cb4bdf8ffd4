/* git loop-qa run and redact, which read a plan from the disk. */
#include <time.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/base/timestamp.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/qa/results.h"
#include "common/spec/writer.h"
#include "common/text/escape.h"
#include "graph/cmd/qa.h"

#define DEFAULT_TIMEOUT_S 10

static int read_plan(const struct qa_plan **out, struct ctx *ctx, const struct repo *repo,
		     const char *path)
{
	struct item_files files = { .ctx = ctx };
	struct artifact *file;
	struct span raw;

	if (file_read(&raw, ctx, repo_typed_file(ctx, repo, path), LIMIT_ARTIFACT_BYTES) < 0)
		return -1;
	file = item_files_put(&files, path, raw);
	if (item_files_parse(&files, file) < 0)
		return -1;
	if (!file->doc)
		return fail(ctx, "%s:%u: %s", path,
			    file->problem_line ? (unsigned)file->problem_line : 1, file->problem);
	*out = qa_plan_read(ctx, path, file->doc);
	return 0;
}

int qa_command_redact(struct ctx *ctx, const struct args *args)
{
	struct redactor redactor = { 0 };
	const struct qa_plan *plan;
	struct buf out = BUF(ctx);
	struct span input;

	if (args->operands.n > 1) {
		if (read_plan(&plan, ctx, NULL, args->operands.v[1]) < 0)
			return -1;
		mask_declared(&redactor, plan);
	}
	if (file_read_whole(&input, ctx, "-", LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	put_terminal_lines(&out, mask_message(ctx, &redactor, input));
	return cli_write(ctx, buf_span(&out));
}

/* Today's date and the plan's topic, at the top of the work tree. */
static int find_report(const char **out, struct ctx *ctx, const struct repo *repo, const char *plan)
{
	struct span topic = span_of(path_base(plan));

	if (topic.n > 11 && span_skip(topic, "0123456789-").n <= topic.n - 11)
		topic = span_from(topic, 11);
	topic.n -= str_ends(topic.p, QA_SUFFIX) ? strlen(QA_SUFFIX)
		   : str_ends(topic.p, ".md")   ? 3
						: 0;
	*out = ctx_format(ctx, QA_REPORTS "/%s-%.*s-report.md", local_date(ctx), SPAN_ARG(topic));
	if (repo_require_work_tree(ctx, repo) < 0)
		return -1;
	if (writer_refuse_links(ctx, repo, *out) == 0)
		return 0;
	ctx->failure = FAILURE_TROUBLE; /* status 1 is for a test that failed */
	return -1;
}

static int check_chosen(struct ctx *ctx, const struct qa_plan *plan, const struct strings *only)
{
	struct strings ids = { 0 };

	VEC_EACH (scenario, &plan->scenarios)
		strings_add(ctx, &ids, scenario->id);
	VEC_EACH (id, only)
		if (!strings_have(&ids, *id))
			return fail(ctx, "%s has no scenario '%s'%s", plan->path, *id,
				    did_you_mean(ctx, *id, &ids));
	return 0;
}

static int finish(struct ctx *ctx, const struct qa_results *results, const char *format,
		  const char *plan, const char *report)
{
	struct buf out = BUF(ctx);

	if (str_eq(format, "json")) {
		qa_put_json(&out, results);
	} else if (str_eq(format, "tap")) {
		qa_put_tap(&out, results);
	} else if (str_eq(format, "junit")) {
		qa_put_junit(&out, results, plan);
	} else {
		buf_putc(&out, '\n');
		qa_put_summary(&out, results);
	}
	if (cli_write(ctx, buf_span(&out)) < 0 ||
	    (str_eq(format, "table") && cli_say(ctx, "report: %s", report) < 0))
		return -1;
	if (qa_count(results, QA_FAIL))
		return EXIT_REFUSED;
	return qa_count(results, QA_NEED_INFO) || !qa_count(results, QA_PASS) ? EXIT_WAITING
									      : EXIT_FINE;
}

int qa_command_run(struct ctx *ctx, const struct args *args)
{
	const struct strings only = args_all(ctx, args, "only"),
			     allowed = args_all(ctx, args, "allow-host");
	const char *format = args_get(args, "format") ? args_get(args, "format") : "table",
		   *timeout = args_get(args, "timeout"), *report;
	uint64_t seconds = DEFAULT_TIMEOUT_S;
	struct qa_results results = { 0 };
	const struct qa_plan *plan;
	struct buf text = BUF(ctx);
	struct qa_run run;
	struct repo *repo;

	if (!str_is_listed(format, "table json tap junit"))
		return fail(ctx, "no format '%s'; use table, json, tap or junit", format);
	if (timeout && (!str_to_number(&seconds, timeout, 86400) || !seconds))
		return fail(ctx, "--timeout takes a whole number of seconds, at least 1");
	if (source_open_repo(&repo, ctx, args) < 0 ||
	    read_plan(&plan, ctx, repo, args->operands.v[1]) < 0 ||
	    check_chosen(ctx, plan, &only) < 0 || find_report(&report, ctx, repo, plan->path) < 0 ||
	    qa_run_open(&run, plan, &allowed, (uint32_t)seconds) < 0)
		return -1;
	run.dir = repo->start;
	VEC_EACH (scenario, &plan->scenarios) {
		if (only.n && !strings_have(&only, scenario->id))
			continue;
		VEC_PUSH(ctx, &results, qa_run_scenario(&run, scenario));
		qa_put_table(&text, &results.v[results.n - 1]);
		if (str_eq(format, "table") && cli_write(ctx, buf_span(&text)) < 0)
			return -1;
		text.n = 0;
	}
	qa_put_report(&text, &results, path_base(plan->path), time_text(ctx, time(NULL)));
	if (dir_make(ctx, path_join(ctx, repo->work_tree, QA_REPORTS)) < 0 ||
	    file_overwrite(ctx, path_join(ctx, repo->work_tree, report), buf_span(&text)) < 0)
		return -1;
	return finish(ctx, &results, format, plan->path, path_relative(ctx, report, repo->prefix));
}
