#include "graph/verify/runner.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/cli/cli.h"
#include "common/os/file.h"
#include "common/text/escape.h"

#define LINES_SHOWN 15

static void show_progress(void *data, uint64_t elapsed_ms)
{
	const struct runner *runner = data;
	struct ctx ctx = { 0 };
	struct buf line = BUF(&ctx);

	buf_printf(&line, "\r\033[K%c     ", "|/-\\"[elapsed_ms / 100 % 4]);
	put_terminal(&line, span_excerpt(&ctx, span_of(runner->current), 50));
	buf_printf(&line, "  %u s", (unsigned)(elapsed_ms / 1000));
	fd_write(STDERR_FILENO, buf_span(&line));
	ctx_release(&ctx);
}

void runner_open(struct runner *out, struct ctx *ctx, const struct repo *repo, uint32_t timeout_s,
		 bool tap)
{
	*out = (struct runner){ .ctx = ctx,
				.shell = shell_open(ctx, repo->work_tree, timeout_s),
				.tap = tap };
	out->shell->data = out;
	out->shell->progress =
		isatty(STDERR_FILENO) && !str_eq(getenv("TERM"), "dumb") ? show_progress : NULL;
}

const char *test_run_command(struct ctx *ctx, const struct test_run *run)
{
	return strings_join(ctx, &run->commands, " && ");
}

/* In TAP a '#' would start a directive. */
static const char *tap_name(struct ctx *ctx, const char *name)
{
	struct buf out = BUF(ctx);

	for (; *name; name++)
		buf_printf(&out, "%s%c", is_one_of(*name, "#\\") ? "\\" : "", *name);
	return buf_text(&out);
}

static int tell(struct runner *runner, const struct test_run *run)
{
	struct ctx *ctx = runner->ctx;
	const struct strings lines = strings_split(ctx, span_of(run->output), '\n');
	const bool passed = str_eq(run->outcome, OUTCOME_PASS);
	const char *what = ctx_format(
		ctx, "%s: %s%s%s%s", run->name,
		redact(ctx, &runner->shell->redactor, span_of(test_run_command(ctx, run))),
		*run->detail ? " (" : "", run->detail, *run->detail ? ")" : "");

	if ((runner->tap ? cli_say(ctx, "%sok %zu - %s", passed ? "" : "not ", ++runner->count,
				   tap_name(ctx, what))
			 : cli_say(ctx, "%s  %s", passed ? "pass" : "FAIL", what)) < 0)
		return -1;
	for (size_t i = lines.n > LINES_SHOWN ? lines.n - LINES_SHOWN : 0; !passed && i < lines.n;
	     i++)
		if (cli_say(ctx, "%s     %.300s", runner->tap ? "#" : " ", lines.v[i]) < 0)
			return -1;
	return 0;
}

static int execute(const struct execution **out, struct runner *runner, const char *command,
		   bool afresh)
{
	struct execution *execution = afresh ? NULL : map_get(&runner->done, command);

	if (!execution) {
		execution = NEW(runner->ctx, struct execution);
		if (shell_run(execution, runner->shell, command) < 0)
			return -1;
		if (runner->shell->progress)
			fd_write(STDERR_FILENO, span_of("\r\033[K"));
		if (!afresh)
			map_put(runner->ctx, &runner->done, command, execution);
	}
	*out = execution;
	return 0;
}

int runner_try(struct runner *runner, struct test_run *run, bool all)
{
	struct ctx *ctx = runner->ctx;
	struct buf output = BUF(ctx);
	bool interrupted = false;

	runner->current = run->name;
	run->detail = "";
	for (size_t i = 0; i < run->commands.n && (all || !*run->detail); i++) {
		const char *command = run->commands.v[i];
		const struct execution *execution;

		if (execute(&execution, runner, command, all || !run->digest) < 0)
			return -1;
		buf_printf(&output, "$ %s\n%s%s",
			   redact(ctx, &runner->shell->redactor, span_of(command)),
			   execution->output,
			   *execution->output && !str_ends(execution->output, "\n") ? "\n" : "");
		interrupted |= execution->interrupted;
		if (execution->interrupted)
			run->detail = "interrupted";
		else if (execution->timed_out)
			run->detail = ctx_format(ctx, "timed out after %u s",
						 (unsigned)runner->shell->timeout_s);
		else if (execution->status)
			run->detail = ctx_format(ctx, "exit status %d", execution->status);
	}
	run->output = buf_text(&output);
	run->outcome = interrupted ? NULL : *run->detail ? OUTCOME_FAIL : OUTCOME_PASS;
	return tell(runner, run);
}

int runner_skip(struct runner *runner, const struct test_run *run, const char *why)
{
	struct ctx *ctx = runner->ctx;

	if (runner->tap)
		return cli_say(ctx, "ok %zu - %s # SKIP %s", ++runner->count,
			       tap_name(ctx, run->name), why);
	return cli_say(ctx, "skip  %s: %s", run->name, why);
}

int runner_list_uncommitted(struct strings *changed, struct strings *untracked, struct item *item,
			    bool staged_will_do)
{
	struct ctx *ctx = item->ctx;
	struct process git = git_command(ctx, "--no-optional-locks", "status", "--porcelain", "-z",
					 "--no-renames", "--untracked-files=normal",
					 "--ignore-submodules=untracked", NULL);

	*changed = *untracked = (struct strings){ 0 };
	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span line; span_split(&line, &git.out, '\0');) {
		const char *path = span_from(line, 3).p;

		if (!project_is_code(item->project, path) ||
		    str_after(item->project->spec_dir, path) ||
		    (staged_will_do && span_at(line, 1) == ' '))
			continue;
		strings_add(ctx, *line.p == '?' ? untracked : changed, path);
	}
	return 0;
}

int runner_require_committed(struct item *item, bool staged_will_do)
{
	struct strings changed, untracked;
	struct ctx *ctx = item->ctx;

	if (runner_list_uncommitted(&changed, &untracked, item, staged_will_do) < 0)
		return -1;
	if (changed.n) {
		ctx_set_error(
			ctx, true,
			"'%s' has uncommitted changes, and a run is a record of committed code",
			changed.v[0]);
		return with_hint(ctx, "git commit -a  # or 'git stash'; then try again");
	}
	if (untracked.n)
		cli_tell("warning",
			 ctx_format(ctx, "the run is no record of what is not tracked: %s",
				    strings_sample(ctx, &untracked)));
	return 0;
}

const char *runner_test_command(const struct item *item, int32_t index)
{
	VEC_EACH (step, &item->graph->nodes.v[index].exit)
		if (step->hook == &verify_tests &&
		    item->report.verdicts.v[index].status != STATUS_SKIP)
			return verify_tests_command(&step->args, item->project->policy);
	return NULL;
}
