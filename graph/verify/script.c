#include "graph/verify/script.h"

#include "common/base/buf.h"
#include "common/os/process.h"

/* Inside braces, an open here-document or a line that is continued is a syntax error too. */
static int is_whole(bool *out, struct ctx *ctx, const char *shell, const char *lines)
{
	struct ctx scratch = { 0 };
	struct process check = { 0 };
	int rc;

	strings_add_all(&scratch, &check.argv, shell, "-n", "-c",
			ctx_format(&scratch, "{ :\n%s}", lines), NULL);
	rc = process_run(&check, &scratch);
	*out = !check.status;
	return ctx_finish(ctx, &scratch, rc);
}

int script_make_strict(const char **out, struct ctx *ctx, const struct shell_step *step)
{
	struct buf script = BUF(ctx);
	size_t start;

	buf_puts(&script, "set -e; ");
	start = script.n;
	for (struct span rest = span_of(step->text), line; span_split(&line, &rest, '\n');) {
		bool whole = false;

		buf_printf(&script, "%.*s\n", SPAN_ARG(line));
		if (rest.n && is_whole(&whole, ctx, step->shell, buf_text(&script) + start) < 0)
			return -1;
		if (!whole)
			continue;
		/* On the next line, so that the shell's messages have the right line numbers. */
		buf_puts(&script, "(exit $?) || exit; ");
		start = script.n;
	}
	*out = buf_text(&script);
	return 0;
}
