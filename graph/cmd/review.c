/* git loop-review */
#include <unistd.h>

#include "common/base/path.h"
#include "common/cli/pager.h"
#include "common/text/escape.h"
#include "graph/cmd/deciding.h"
#include "graph/cmd/writing.h"
#include "graph/edit/comment.h"
#include "graph/edit/override.h"
#include "graph/edit/review.h"
#include "graph/view/review.h"

static const struct option options[] = {
	{ .name = "show", .help = "only show the review, and ask nothing" },
	{ .name = "whole", .help = "also show what you have reviewed before" },
	{ .name = "format",
	  .arg = "<format>",
	  .choices = "text|markdown|json",
	  .help = "text, markdown or json" },
	{ .name = "approve", .help = "approve the content as it is staged" },
	{ .name = "request-changes", .help = "send the item back" },
	{ .name = "gate", .arg = "<step>", .help = "the gate; by default the one that is due" },
	{ .name = "seen",
	  .arg = "<token>",
	  .help = "refuse unless it is still as the view showed it" },
	{ .name = "comment",
	  .arg = "<path>:<line>:<text>",
	  .many = true,
	  .help = "feedback on one line" },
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

static int allow_removal(struct ctx *ctx, const struct args *args)
{
	struct session session;
	const char *reason;

	if (writing_open(&session, ctx, args) < 0 ||
	    feedback_read(&reason, ctx, session.repo, args) < 0)
		return -1;
	if (!reason)
		return fail(ctx, "say why, with -m <text>");
	if (writing_lock(&session, args) < 0 || override_allow_removal(&session, reason) < 0 ||
	    session_write(&session, &session.item.files) < 0)
		return -1;
	return cli_say(ctx, "next: commit this; then, in a commit of its own: git rm -r %s",
		       shell_word(ctx, path_relative(ctx, session.item.dir, session.repo->prefix)));
}

static int decide(struct session *session, void *review)
{
	return review_decide(session, review);
}

static int ask_for_changes(struct review *review, struct session *session)
{
	struct ctx *ctx = session->ctx;
	struct strings lines = { 0 };
	const char *line;

	if (cli_say(ctx,
		    "Say what must change. <path>:<line>:<text> is a comment on that line. An empty line ends it.") <
	    0)
		return -1;
	for (;;) {
		struct comments parsed = { 0 };

		if (cli_ask(&line, ctx, "> ") < 0)
			return -1;
		if (!line || !*line)
			break;
		if (!comment_is_meant(line))
			strings_add(ctx, &lines, line);
		else if (comment_parse(&parsed, &session->item, line) == 0)
			strings_add(ctx, &review->comments, line);
		else
			cli_complain(ctx);
	}
	review->feedback = lines.n ? strings_join(ctx, &lines, "\n") : NULL;
	return 0;
}

/* Nothing but a clear answer decides. */
static int ask(struct deciding *deciding, const struct review_subject *subject)
{
	struct review review = { .gate = subject->name, .seen = subject->seen };
	struct session *session = &deciding->session;
	struct ctx *ctx = session->ctx;
	const char *answer;

	if (cli_ask(&answer, ctx,
		    ctx_format(ctx, "\n%s: [a]pprove, [r]equest changes, or [q]uit? ",
			       subject->name)) < 0)
		return -1;
	if (answer && (str_ieq(answer, "a") || str_ieq(answer, "approve")))
		return deciding_finish(deciding, decide, &review);
	if (answer && (str_ieq(answer, "r") || str_ieq(answer, "request changes")) &&
	    ask_for_changes(&review, session) < 0)
		return -1;
	review.verdict = REQUEST_CHANGES;
	if (review.feedback || review.comments.n)
		return deciding_finish(deciding, decide, &review);
	return cli_say(ctx, "nothing was decided");
}

static int render(struct span *out, struct deciding *deciding, const struct review_subject *subject,
		  const char *format)
{
	const struct remote_item *remote = &deciding->remote;
	struct session *session = &deciding->session;
	struct ctx *ctx = session->ctx;
	struct review_view view = { .subject = subject,
				    .viewer = session->who.email,
				    .whole = args_get(deciding->args, "whole") };
	const struct terminal terminal = { .colour = cli_wants_colour(STDOUT_FILENO) };
	struct page page = { .ctx = ctx };
	struct buf text = BUF(ctx);

	if (remote->id)
		view.where = path_join(ctx, remote->remote, remote->branch);
	if (str_eq(format, "text")) {
		view.colour = terminal.colour ? COLOUR_AS_IN_A_PAGER : COLOUR_AS_IN_A_PIPE;
		view.prefix = session->repo->prefix;
	}
	if (review_view_build(&view) < 0)
		return -1;
	review_view_page(&page, &view);
	review_view_commands(&page, &view);
	if (str_eq(format, "json"))
		review_view_json(&text, &view);
	else if (str_eq(format, "markdown"))
		page_write_markdown(&text, &page, SIZE_MAX);
	else
		page_write_text(&text, &page, terminal);
	*out = buf_span(&text);
	return 0;
}

static int show(struct deciding *deciding)
{
	const struct args *args = deciding->args;
	const char *format = args_get(args, "format") ? args_get(args, "format") : "text";
	struct session *session = &deciding->session;
	const bool is_known = session_identify(session) == 0; /* anybody may look */
	const bool may_ask = is_known &&
			     policy_approves(session->project.policy, session->who.email) &&
			     str_eq(format, "text") && !args_get(args, "show");
	struct review_subject subject;
	struct strings unstaged = { 0 };
	struct span text;

	if (review_subject_find(&subject, &session->change, args_get(args, "gate")) < 0 ||
	    render(&text, deciding, &subject, format) < 0)
		return -1;
	item_files_unstaged(&unstaged, &session->item.files);
	source_hint_unstaged(session->ctx, session->repo, &unstaged);
	if (!may_ask || !isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
		return pager_write(session->ctx, session->repo, text);
	if (pager_show(session->ctx, session->repo, text) < 0)
		return -1;
	return ask(deciding, &subject);
}

/* Each option belongs to showing, to deciding, or to allowing a removal. */
static int check_options(struct ctx *ctx, const struct args *args)
{
	const bool decides = args_get(args, "approve") || args_get(args, "request-changes");
	const bool removes = args_get(args, "allow-removal");

	if (args_at_most_one(ctx, args, "approve request-changes allow-removal") < 0)
		return -1;
	VEC_EACH (option, args) {
		if (removes && !str_is_listed(option->name, "allow-removal message file repo"))
			return fail(
				ctx,
				"--%s does not go with --allow-removal, which takes -m and works in a checkout",
				option->name);
		if (decides && str_is_listed(option->name, "show whole format"))
			return fail(ctx,
				    "--%s is for showing a review, and does not go with a decision",
				    option->name);
		if (!decides && !removes &&
		    str_is_listed(option->name, "seen comment message file"))
			return fail(
				ctx,
				"decide with --approve or --request-changes; --%s alone records nothing",
				option->name);
	}
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct review review = { .verdict = args_get(args, "approve") ? APPROVE : REQUEST_CHANGES,
				 .comments = args_all(ctx, args, "comment"),
				 .gate = args_get(args, "gate"),
				 .seen = args_get(args, "seen") };
	struct deciding deciding;

	if (check_options(ctx, args) < 0)
		return -1;
	if (args_get(args, "allow-removal"))
		return allow_removal(ctx, args);
	if (deciding_open(&deciding, ctx, args) < 0)
		return -1;
	if (review.verdict != APPROVE && !args_get(args, "request-changes"))
		return show(&deciding);
	if (feedback_read(&review.feedback, ctx, deciding.session.repo, args) < 0)
		return -1;
	return deciding_finish(&deciding, decide, &review);
}

const struct command review_command = {
	.name = "git loop-review",
	.summary = "Show what a gate is about, and decide it.",
	.usage = "<id> [--show | --approve | --request-changes | --allow-removal] [<options>]",
	.options = { options, remote_options, repo_options },
	.min_operands = 1,
	.max_operands = 1,
	.run = run,
};
