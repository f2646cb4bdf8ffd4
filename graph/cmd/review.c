/* git loop-review */
#include "graph/edit/review.h"
#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/cmd/writing.h"
#include "graph/edit/override.h"

static const struct option options[] = {
	{ .name = "approve", .help = "approve the content as it is staged" },
	{ .name = "request-changes", .help = "send the item back" },
	{ .name = "allow-removal",
	  .help = "let the item's folder be deleted or renamed; -m says why" },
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

static int allow_removal(struct session *session, const struct args *args, const char *reason)
{
	struct ctx *ctx = session->ctx;

	if (!reason)
		return fail(ctx, "say why, with -m <text>");
	if (writing_lock(session, args) < 0 || override_allow_removal(session, reason) < 0 ||
	    session_write(session, &session->item.files) < 0)
		return -1;
	return cli_say(
		ctx, "next: commit this; then, in a commit of its own: git rm -r %s",
		shell_word(ctx, path_relative(ctx, session->item.dir, session->repo->prefix)));
}

static int run(struct ctx *ctx, const struct args *args)
{
	const enum review_verdict verdict = args_get(args, "approve") ? APPROVE : REQUEST_CHANGES;
	struct session session;
	const char *feedback;

	if (args_at_most_one(ctx, args, "approve request-changes allow-removal") < 0)
		return -1;
	if (verdict != APPROVE && !args_get(args, "request-changes") &&
	    !args_get(args, "allow-removal"))
		return fail(ctx, "decide with --approve or --request-changes");
	if (writing_open(&session, ctx, args) < 0 ||
	    feedback_read(&feedback, ctx, session.repo, args) < 0)
		return -1;
	if (args_get(args, "allow-removal"))
		return allow_removal(&session, args, feedback);
	if (writing_lock(&session, args) < 0 || review_decide(&session, verdict, feedback) < 0)
		return -1;
	return writing_finish(&session, FINISH_REVIEW);
}

const struct command review_command = {
	.name = "git loop-review",
	.summary = "Decide the next human gate.",
	.usage = "<id> (--approve | --request-changes | --allow-removal) [-m <text> | -F <file>]",
	.options = { options, repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
