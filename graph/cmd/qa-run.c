/* git loop-qa run and redact, which read a plan from the disk. */
#include <time.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/base/timestamp.h"
#include "common/git/config.h"
#include "common/os/file.h"
#include "common/os/shell.h"
#include "common/os/store.h"
#include "common/qa/by-hand.h"
#include "common/qa/lint.h"
#include "common/qa/results.h"
#include "common/spec/writer.h"
#include "common/text/escape.h"
#include "graph/cmd/qa.h"
#include "graph/model/embedded.h"

#define DEFAULT_TIMEOUT_S 10

int qa_command_read_plan(const struct qa_plan **out, struct ctx *ctx, const struct repo *repo,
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
	*out = qa_plan_read(ctx, file);
	return 0;
}

int qa_command_redact(struct ctx *ctx, const struct args *args)
{
	struct redactor redactor = { 0 };
	const struct qa_plan *plan;
	struct buf out = BUF(ctx);
	struct span input;

	if (args->operands.n > 1) {
		if (qa_command_read_plan(&plan, ctx, NULL, args->operands.v[1]) < 0)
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

int qa_command_require_scenarios(struct ctx *ctx, const struct qa_plan *plan,
				 const struct strings *only)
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

/* One run of a plan. */
struct qa_job {
	struct ctx *ctx;
	struct repo *repo;
	const struct qa_plan *plan;
	const char *format, *report;
	bool is_strict;
	struct qa_run run;
	struct qa_results results;
};

static int finish(struct qa_job *job)
{
	const struct qa_results *results = &job->results;
	const bool is_table = str_eq(job->format, "table");
	struct ctx *ctx = job->ctx;
	const char *checks = qa_checks_summary(ctx, results);
	struct buf out = BUF(ctx);

	if (str_eq(job->format, "json"))
		qa_put_json(&out, results);
	else if (str_eq(job->format, "tap"))
		qa_put_tap(&out, results);
	else if (!is_table)
		qa_put_junit(&out, results, job->plan->path);
	if (is_table) {
		buf_printf(&out, "\n%s\n", checks);
		buf_printf(&out, "%s\n", qa_summary(out.ctx, results));
	}
	if (cli_write(ctx, buf_span(&out)) < 0 ||
	    (is_table &&
	     cli_say(ctx, "report: %s", path_relative(ctx, job->report, job->repo->prefix)) < 0))
		return -1;
	if (!is_table && !str_ends(checks, " 0 skipped, 0 by hand"))
		cli_warn("%s", checks);
	if (qa_count(results, QA_FAIL))
		return EXIT_REFUSED;
	if (job->is_strict && qa_count_checks(results, QA_SKIP)) {
		cli_warn(
			"a skipped check is no pass; 'git loop-qa lint' shows how to write it, and 'git loop-qa record' takes one done by hand");
		return EXIT_WAITING;
	}
	return qa_count(results, QA_NEED_INFO) || !qa_count(results, QA_PASS) ? EXIT_WAITING
									      : EXIT_FINE;
}

static int write_beside_report(const struct qa_job *job, const char *name, struct span content)
{
	const char *dir = path_join(job->ctx, job->repo->work_tree, QA_REPORTS);

	if (writer_refuse_links(job->ctx, job->repo, path_join(job->ctx, QA_REPORTS, name)) < 0 ||
	    dir_make(job->ctx, dir) < 0)
		return -1;
	return file_overwrite(job->ctx, path_join(job->ctx, dir, name), content);
}

/* Screenshots and evidence get names that start as the report's does. `evidence` may be NULL. */
static int attach_files(const struct qa_job *job, struct qa_result *result, const char *evidence)
{
	const char *name = path_base(job->report);
	struct ctx *ctx = job->ctx;
	const char *start = ctx_strndup(ctx, name, strlen(name) - strlen("report.md"));
	struct span content = { 0 };

	if (evidence &&
	    (writer_refuse_links(ctx, job->repo, evidence) < 0 ||
	     file_read_whole(&content, ctx, path_join(ctx, job->repo->work_tree, evidence),
			     LIMIT_EVIDENCE_BYTES) < 0))
		return -1;
	VEC_EACH (check, &result->checks) {
		if (check->picture.p)
			name = ctx_format(ctx, "%s%s-line-%u.png", start, result->id,
					  (unsigned)check->line);
		else if (check->is_by_hand && evidence)
			name = ctx_format(ctx, "%s%s", start, path_base(evidence));
		else
			continue;
		check->attachment = qa_file_word(ctx, name);
		if (write_beside_report(job, check->attachment,
					check->picture.p ? check->picture : content) < 0)
			return -1;
	}
	return 0;
}

static int run_scenario(struct qa_job *job, const struct qa_entry *scenario)
{
	struct qa_result result = qa_run_scenario(&job->run, scenario);
	struct buf text = BUF(job->ctx);
	const char *evidence;

	if (shell_interruption())
		return 0;
	if (hand_result_apply(&evidence, &result, job->plan, scenario, job->repo->work_tree) < 0 ||
	    attach_files(job, &result, evidence) < 0)
		return -1;
	VEC_PUSH(job->ctx, &job->results, result);
	qa_put_table(&text, &result);
	return str_eq(job->format, "table") ? cli_write(job->ctx, buf_span(&text)) : 0;
}

static int set_up_browser(struct qa_job *job)
{
	struct qa_browser *browser = &job->run.browser;
	const char *url, *host;
	struct config config;

	browser->watch_script = template_shipped("qa/watch.js");
	browser->look_script = template_shipped("qa/look.js");
	if (config_load(&config, job->ctx, job->repo) < 0)
		return -1;
	url = config_get(&config, "loop.qa.webdriver");
	if (!url || !*url)
		return 0;
	host = qa_host(job->ctx, span_of(url));
	if (!host || !qa_host_is_allowed(host, &(struct strings){ 0 }))
		return fail(
			job->ctx,
			"loop.qa.webdriver is '%s'; it must be on loopback, such as http://127.0.0.1:9515",
			url);
	browser->driver.url = ctx_strndup(job->ctx, url, strlen(url) - str_ends(url, "/"));
	return 0;
}

/* Nothing is sent for a plan that could leak a secret, or that names another host. */
static int refuse_unsafe(const struct qa_job *job, const struct project *project,
			 const struct strings *allowed)
{
	struct findings findings = { 0 };
	const struct sink sink = { job->ctx, project->policy->severities, &findings };
	struct item_files files;

	if (item_files_open(&files, job->ctx, project->snapshot, project->policy, NULL) < 0 ||
	    qa_lint(&files, &sink, job->plan, allowed) < 0)
		return -1;
	lint_find_secrets(&sink, job->plan->path, job->plan->doc->text);
	VEC_EACH (finding, &findings) {
		if (finding->severity != SEVERITY_ERROR ||
		    !str_is_listed(finding->rule, "secret qa-credential qa-select-star qa-host"))
			continue;
		ctx_set_error(job->ctx, FAILURE_TROUBLE, "%s:%u: %s; nothing was sent [%s]",
			      finding->path, (unsigned)finding->line, finding->message,
			      finding->rule);
		return with_hint(job->ctx, "git loop-qa lint --worktree %s",
				 shell_word(job->ctx, job->plan->path));
	}
	return 0;
}

int qa_command_run(struct ctx *ctx, const struct args *args)
{
	const struct strings only = args_all(ctx, args, "only"),
			     allowed = args_all(ctx, args, "allow-host");
	const char *timeout = args_get(args, "timeout");
	struct qa_job job = { .ctx = ctx,
			      .format = args_get(args, "format") ? args_get(args, "format")
								 : "table" };
	uint64_t seconds = DEFAULT_TIMEOUT_S;
	struct buf text = BUF(ctx);
	struct snapshot *snapshot = NEW(ctx, struct snapshot);
	struct project project;

	if (!str_is_listed(job.format, "table json tap junit"))
		return fail(ctx, "no format '%s'; use table, json, tap or junit", job.format);
	if (timeout && (!str_to_number(&seconds, timeout, 86400) || !seconds))
		return fail(ctx, "--timeout takes a whole number of seconds, at least 1");
	if (args_at_most_one(ctx, args, "strict no-strict") < 0 ||
	    source_open_repo(&job.repo, ctx, args) < 0 ||
	    qa_command_read_plan(&job.plan, ctx, job.repo, args->operands.v[1]) < 0 ||
	    qa_command_require_scenarios(ctx, job.plan, &only) < 0 ||
	    find_report(&job.report, ctx, job.repo, job.plan->path) < 0 ||
	    snapshot_of_usual(snapshot, ctx, job.repo) < 0 ||
	    project_open(&project, ctx, snapshot, NULL) < 0 ||
	    qa_run_open(&job.run, job.plan, &allowed, (uint32_t)seconds) < 0 ||
	    refuse_unsafe(&job, &project, &allowed) < 0 || set_up_browser(&job) < 0)
		return -1;
	job.run.dir = job.repo->start;
	job.is_strict = !args_get(args, "no-strict");
	VEC_EACH (scenario, &job.plan->scenarios)
		if ((!only.n || strings_have(&only, scenario->id)) &&
		    run_scenario(&job, scenario) < 0)
			return -1;
	if (shell_interruption()) {
		cli_warn("interrupted, so no report was written");
		return 128 + shell_interruption();
	}
	qa_put_report(&text, &job.results, path_base(job.plan->path), time_text(ctx, time(NULL)));
	return write_beside_report(&job, path_base(job.report), buf_span(&text)) < 0 ? -1
										     : finish(&job);
}
