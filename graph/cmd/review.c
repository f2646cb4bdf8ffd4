/* git loop-review */
#include "graph/edit/review.h"
#include "graph/cmd/writing.h"

static const struct option options[] = {
	{ .name = "approve", .help = "approve the content as it is staged" },
	{ .name = "request-changes", .help = "send the item back" },
	{ .name = "message",
	  .letter = 'm',
	  .arg = "<text>",
	  .many = true,
	  .help = "feedback; several are paragraphs" },
	{ .name = "file",
	  .letter = 'F',
	  .arg = "<file>",
	  .help = "take it from a file, or '-' for standard input" },
	{ 0 },
};

static int run(struct ctx *ctx, const struct args *args)
{
	const enum review_verdict verdict = args_get(args, "approve") ? APPROVE : REQUEST_CHANGES;
	struct session session;
	const char *feedback;

	if (args_at_most_one(ctx, args, "approve request-changes") < 0)
		return -1;
	if (verdict != APPROVE && !args_get(args, "request-changes"))
		return fail(ctx, "decide with --approve or --request-changes");
	if (writing_open(&session, ctx, args) < 0 ||
	    feedback_read(&feedback, ctx, session.repo, args) < 0)
		return -1;
	if (writing_lock(&session, args) < 0 || review_decide(&session, verdict, feedback) < 0)
		return -1;
	return writing_finish(&session, FINISH_REVIEW);
}

const struct command review_command = {
	.name = "git loop-review",
	.summary = "Decide the next human gate.",
	.usage = "<id> (--approve | --request-changes) [-m <text> | -F <file>]",
	.options = { options, repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
