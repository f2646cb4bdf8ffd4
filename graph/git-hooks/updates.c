/* What the two push hooks share. */
#include <unistd.h>

#include "common/cli/cli.h"
#include "common/os/file.h"
#include "graph/git-hooks/git-hooks.h"
#include "graph/standing/push-report.h"

/* *out is NULL for the id of zeroes. */
static bool read_id(const char **out, const char *word)
{
	const size_t len = strspn(word, "0123456789abcdef");

	*out = word[strspn(word, "0")] ? word : NULL;
	return !word[len] && (len == 40 || len == 64);
}

int updates_read(struct updates *out, struct ctx *ctx, struct span input, bool local)
{
	uint32_t number = 0;

	*out = (struct updates){ 0 };
	for (struct span line; span_split(&line, &input, '\n');) {
		const struct strings words = strings_split(ctx, span_trim(line), ' ');
		/* From the right: the local ref is whatever was typed, spaces and all. */
		const char **last = words.n >= 3u + local ? words.v + words.n - 3 : NULL;
		struct update update = { 0 };

		number++;
		if (!words.n)
			continue;
		if (!last || !read_id(&update.tip, last[!local]) ||
		    !read_id(&update.old, last[local ? 2 : 0]))
			return fail(ctx, "standard input:%u: expected %s", (unsigned)number,
				    local ? "<local ref> <local id> <remote ref> <remote id>"
					  : "<old id> <new id> <ref>");
		update.ref = last[local ? 1 : 2];
		if (update_is_judged(&update))
			VEC_PUSH(ctx, out, update);
	}
	return 0;
}

bool reports_tell(struct ctx *ctx, const struct reports *reports, const char *subject)
{
	const struct style style = { .colour = cli_wants_colour(STDERR_FILENO),
				     .brief = true,
				     .many = true,
				     .of_commits = true,
				     .prefix = "" };
	struct buf text = BUF(ctx);
	bool fails = false;

	VEC_EACH (report, reports) {
		fails |= report_fails(report);
		if (report->verdicts.v[0].findings.n)
			format_table.report(&text, &style, report, 0);
	}
	if (text.n)
		cli_tell(fails ? "error" : "warning",
			 ctx_format(ctx, "git-loop %s %s", fails ? "refuses" : "has doubts about",
				    subject));
	fd_write(STDERR_FILENO, buf_span(&text));
	return fails;
}

int updates_judge(const struct invocation *call, const struct destination *destination,
		  struct updates *updates)
{
	int status = EXIT_FINE;

	if (updates_prepare(updates, call->ctx, call->repo, destination) < 0)
		return -1;
	for (size_t i = 0; i < updates->n && status >= 0; i++) {
		struct reports reports = { 0 };
		struct ctx work = { 0 };
		struct push push;

		if (push_examine(&push, &work, call->repo, destination, updates, i) < 0 ||
		    push_add_reports(&reports, &push) < 0) {
			ctx_copy_error(call->ctx, &work);
			status = -1;
		} else if (reports_tell(&work, &reports,
					ctx_format(&work, "the push to %s", updates->v[i].ref))) {
			status = EXIT_REFUSED;
		}
		ctx_release(&work);
	}
	return status;
}
