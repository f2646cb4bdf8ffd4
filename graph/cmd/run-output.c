#include "graph/cmd/run-output.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/cli/cli.h"
#include "common/os/file.h"
#include "common/record/record.h"
#include "common/text/escape.h"

#define LINES_SHOWN 15
#define ERASE_LINE "\r\033[K"

struct run_output {
	struct run_listener listener; /* first, so that a pointer to it is one to all of this */
	struct ctx *ctx;
	enum run_format format;
	size_t count;
};

static void show_spinner(struct run_listener *self, const struct test_run *run, uint64_t elapsed_ms)
{
	struct ctx ctx = { 0 };
	struct buf line = BUF(&ctx);

	(void)self;
	buf_printf(&line, ERASE_LINE "%c     ", "|/-\\"[elapsed_ms / 100 % 4]);
	put_terminal(&line, span_excerpt(&ctx, span_of(run->name), 50));
	buf_printf(&line, "  %u s", (unsigned)(elapsed_ms / 1000));
	fd_write(STDERR_FILENO, buf_span(&line));
	ctx_release(&ctx);
}

/* In TAP a '#' would start a directive. */
static const char *tap_name(struct ctx *ctx, const char *name)
{
	struct buf out = BUF(ctx);

	for (; *name; name++)
		buf_printf(&out, "%s%c", is_one_of(*name, "#\\") ? "\\" : "", *name);
	return buf_text(&out);
}

/* A reader that has left, as `head` does, must not cost the record of the runs. */
static int unless_reader_gone(const struct ctx *ctx, int rc)
{
	return rc < 0 && ctx->failure == FAILURE_READER_GONE ? 0 : rc;
}

static int show_last_lines(const struct run_output *output, const struct test_run *run)
{
	const struct strings lines = strings_split(output->ctx, span_of(run->output), '\n');
	const char *margin = output->format == RUN_TAP ? "#" : " ";

	for (size_t i = lines.n > LINES_SHOWN ? lines.n - LINES_SHOWN : 0; i < lines.n; i++)
		if (cli_say(output->ctx, "%s     %.300s", margin, lines.v[i]) < 0)
			return -1;
	return 0;
}

static int show_remarks(const struct run_output *output, const struct test_run *run)
{
	const char *margin = output->format == RUN_TAP ? "#" : " ";

	VEC_EACH (remark, &run->remarks)
		if (cli_say(output->ctx, "%s     %s: %s", margin, run->name, *remark) < 0)
			return -1;
	return 0;
}

static int show_finished(struct run_listener *self, const struct test_run *run, const char *command)
{
	struct run_output *output = (struct run_output *)self;
	struct ctx *ctx = output->ctx;
	const bool is_red = run->facts.red;
	const bool went_well = str_eq(run->outcome, is_red ? OUTCOME_FAIL : OUTCOME_PASS);
	const char *good = is_red ? "red " : "pass";
	const char *what = ctx_format(ctx, "%s: %s", run->name, command);
	int rc;

	if (self->running)
		fd_write(STDERR_FILENO, span_of(ERASE_LINE));
	if (*run->detail)
		what = ctx_format(ctx, "%s (%s)", what, run->detail);
	if (is_red && !went_well)
		what = ctx_format(ctx, "%s also passes without the item's code [test-vacuous]",
				  what);
	output->count++;
	if (output->format == RUN_TAP)
		rc = cli_say(ctx, "%sok %zu - %s", went_well ? "" : "not ", output->count,
			     tap_name(ctx, what));
	else
		rc = cli_say(ctx, "%s  %s", went_well ? good : "FAIL", what);
	if (rc == 0 && !went_well && !is_red)
		rc = show_last_lines(output, run);
	if (rc == 0)
		rc = show_remarks(output, run);
	return unless_reader_gone(ctx, rc);
}

static int show_skipped(struct run_listener *self, const struct test_run *run, const char *why)
{
	struct run_output *output = (struct run_output *)self;
	struct ctx *ctx = output->ctx;
	int rc;

	if (self->running)
		fd_write(STDERR_FILENO, span_of(ERASE_LINE));
	output->count++;
	if (output->format == RUN_TAP)
		rc = cli_say(ctx, "ok %zu - %s # SKIP %s", output->count, tap_name(ctx, run->name),
			     why);
	else
		rc = cli_say(ctx, "skip  %s: %s", run->name, why);
	return unless_reader_gone(ctx, rc);
}

struct run_listener *run_output_open(struct ctx *ctx, enum run_format format)
{
	struct run_output *output = NEW(ctx, struct run_output);

	*output = (struct run_output){ .listener = { .finished = show_finished,
						     .skipped = show_skipped },
				       .ctx = ctx,
				       .format = format };
	if (isatty(STDERR_FILENO) && !str_eq(getenv("TERM"), "dumb"))
		output->listener.running = show_spinner;
	return &output->listener;
}

size_t run_output_count(const struct run_listener *listener)
{
	return ((const struct run_output *)listener)->count;
}
