/* git loop-audit */
#include <stdio.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "common/cli/pager.h"
#include "common/os/file.h"
#include "graph/cmd/commands.h"
#include "graph/view/audit.h"
#include "graph/view/document.h"

#define TERMINAL_PAUSE_MS 300
#define LOG_PAUSE_MS 10000

static const struct option options[] = {
	{ .name = "policy",
	  .arg = "<file>",
	  .help = "judge by this policy, and not by that of the time" },
	{ .name = "format",
	  .arg = "<format>",
	  .choices = "table|json|markdown|html",
	  .help = "table, json, markdown or html" },
	{ 0 },
};

/* A short audit shows nothing. On a terminal one line is rewritten, and a log gets a few. */
static void show_progress(size_t done, size_t total)
{
	static uint64_t last_ms;
	static bool has_shown;
	const bool is_terminal = isatty(STDERR_FILENO);

	last_ms = last_ms ? last_ms : clock_ms();
	if (done == total ? !has_shown
			  : clock_ms() - last_ms < (is_terminal ? TERMINAL_PAUSE_MS : LOG_PAUSE_MS))
		return;
	fprintf(stderr, "Auditing: %zu of %zu commits%s", done, total,
		is_terminal && done < total ? "\r" : "\n");
	last_ms = clock_ms();
	has_shown = true;
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *format = args_get(args, "format"), *policy = args_get(args, "policy");
	struct audit audit = { .ctx = ctx, .progress = show_progress };
	struct past *past = &audit.past;
	struct page page = { .ctx = ctx };
	struct buf out = BUF(ctx);

	*past = (struct past){ .ctx = ctx,
			       .range = args->operands.n ? args->operands.v[0] : "HEAD",
			       .trial.name = policy };
	if (source_open_repo(&past->repo, ctx, args) < 0 ||
	    (policy &&
	     file_read_whole(&past->trial.text, ctx, repo_typed_file(ctx, past->repo, policy),
			     LIMIT_YAML_BYTES) < 0) ||
	    audit_run(&audit) < 0)
		return -1;
	if (str_eq(format, "json")) {
		audit_json(&out, &audit);
	} else {
		audit_page(&page, &audit, format ? format : "table");
		document_write(&out, &page, format, (struct terminal){ 0 });
	}
	if (pager_write(ctx, past->repo, buf_span(&out)) < 0)
		return -1;
	return audit.refused ? EXIT_REFUSED : EXIT_FINE;
}

const struct command audit_command = {
	.name = "git loop-audit",
	.summary =
		"Say what shipped in a range, who approved it, and what went around the push gate.",
	.usage = "[[<a>..]<b>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
