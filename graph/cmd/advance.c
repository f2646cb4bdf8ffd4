/* git loop-advance */
#include "common/git/stage.h"
#include "graph/agent/assignment.h"
#include "graph/agent/worker.h"
#include "graph/change/uncommitted.h"
#include "graph/cmd/run-output.h"
#include "graph/cmd/writing.h"
#include "graph/edit/comment.h"
#include "graph/edit/handover.h"
#include "graph/edit/publish.h"
#include "graph/standing/next.h"
#include "graph/standing/standing.h"
#include "graph/verify/test-command.h"
#include "graph/verify/verification.h"

static const struct option options[] = {
	{ .name = "commit",
	  .help = "stage the item's folder, run what is missing or stale, and commit all that is staged" },
	{ .name = "push", .help = "then push the branch, unless a test has failed" },
	{ .name = "message", .letter = 'm', .arg = "<text>", .help = "the message of that commit" },
	{ .name = "resubmit", .help = "hand the item back to the gate that requested changes" },
	{ .name = "reply",
	  .arg = "<path>:<line>:<text>",
	  .many = true,
	  .help = "answer the comment on that line" },
	{ 0 },
};

static int stage_folder(struct session *session, const char *typed)
{
	if (verification_recover(session) < 0 || session_judge(session, typed) < 0 ||
	    index_add(session->ctx, session->repo, &STRINGS(session->item.dir)) < 0)
		return -1;
	return session_judge(session, session->item.files.name.key);
}

static int refuse_outgrown(struct item *item)
{
	VEC_EACH (finding, &item->report.verdicts.v[0].findings) {
		struct next_steps next;

		if (!finding_is(finding, RULE_QUICK_REFUSED))
			continue;
		next = next_at_node(item, 0);
		ctx_set_error(item->ctx, FAILURE_REFUSED, "%s [%s]",
			      finding_line(item->ctx, finding, item_repo(item)->prefix),
			      finding->rule);
		return with_next(item->ctx, &next);
	}
	return 0;
}

static int run_what_is_due(struct advance *advance, struct run_listener *output)
{
	struct verification verification = { .session = advance->session };
	bool is_due;

	if (verification_is_due(&is_due, advance->session, advance->resubmit) < 0 ||
	    (is_due && verification_choose_missing(&is_due, &verification) < 0) ||
	    (is_due && verification_run_and_write(&verification, MUST_BE_STAGED, output) < 0))
		return -1;
	advance->has_run = is_due;
	advance->tests_failed = is_due && !verification_passed(&verification);
	return shell_interruption() ? fail(advance->session->ctx,
					   "the tests were interrupted; nothing was committed")
				    : 0;
}

static int commit_staged(const struct advance *advance, const char *message)
{
	struct session *session = advance->session;
	struct item *item = &session->item;
	struct ctx *ctx = session->ctx;
	struct standing standing = { .change = &session->change };
	struct uncommitted code;

	if (uncommitted_list(&code, item) < 0)
		return -1;
	if (code.left_out.n)
		cli_warn("what is not staged is left out: %s",
			 strings_join(ctx, &code.left_out, ", "));
	if (!code.has_staged || advance->is_idle)
		return cli_say(ctx, "nothing to commit");
	if (!message && (change_read(&session->change) < 0 || standing_find(&standing) < 0))
		return -1;
	if (!message)
		message = commit_subject_for(&session->change, standing.node);
	if (commit_make(ctx, session->repo, message,
			&STRINGS(ctx_format(ctx, ITEM_TRAILER ": %s", item->id)), NULL) < 0)
		return with_hint(
			ctx,
			"all is still staged; see to that, then run: git loop-advance %s --commit",
			item->id);
	return cli_say(ctx, "committed '%s'", message);
}

static int push_branch(struct session *session)
{
	const char *done;

	if (publish_work(&done, session) < 0 || cli_say(session->ctx, "%s", done) < 0)
		return -1;
	return session_judge(session, session->item.files.name.key);
}

static int print_assignment(struct session *session, bool is_brief)
{
	struct assignment assignment = { .change = &session->change };
	const char *farewell;

	if (!item_needs_agent(&session->item) || is_brief)
		return writing_print_position(session, FINISH_USUAL);
	if (worker_carry_on(&farewell, &session->item) < 0)
		return -1;
	if (farewell)
		return cli_say(session->ctx, "%s", farewell);
	if (assignment_build(&assignment) < 0)
		return -1;
	return cli_write(session->ctx,
			 span_of(ctx_format(session->ctx, "\n%s", assignment_text(&assignment))));
}

static int finish_commit(const struct advance *advance, const struct args *args)
{
	struct session *session = advance->session;

	if (commit_staged(advance, args_get(args, "message")) < 0 ||
	    session_judge(session, advance->item) < 0)
		return -1;
	if (args_get(args, "push") &&
	    (advance->tests_failed ? cli_say(session->ctx, "not pushed, since a test has failed")
				   : push_branch(session)) < 0)
		return -1;
	/* What went wrong must stay in sight, and whoever pushes is no agent at work. */
	return print_assignment(session, advance->tests_failed || args_get(args, "push"));
}

static int run(struct ctx *ctx, const struct args *args)
{
	const struct strings replies = args_all(ctx, args, "reply");
	struct run_listener *output = run_output_open(ctx, RUN_TABLE);
	struct session session;
	struct advance advance = { .session = &session,
				   .item = command_item(args),
				   .resubmit = args_get(args, "resubmit"),
				   .commits = args_get(args, "commit") };

	if (!advance.commits && (args_get(args, "message") || args_get(args, "push")))
		return fail(ctx, "--%s goes with --commit",
			    args_get(args, "push") ? "push" : "message");
	if (writing_open(&session, ctx, args) < 0)
		return -1;
	if (advance.commits ? stage_folder(&session, advance.item) < 0
			    : replies.n && session_judge(&session, advance.item) < 0)
		return -1;
	if (advance.commits && refuse_outgrown(&session.item) < 0)
		return -1;
	if (replies.n && replies_read(&advance.replies, &session.item, &replies) < 0)
		return -1;
	if (advance.commits)
		session.listener = listener_without_news(ctx, session.listener);
	if ((advance.commits && run_what_is_due(&advance, output) < 0) ||
	    advance_with_tests(&advance, output) < 0 ||
	    writing_finish(&session, advance.commits ? FINISH_SILENT : FINISH_USUAL) < 0)
		return -1;
	handover_forget(&session.item);
	if (advance.commits && finish_commit(&advance, args) < 0)
		return -1;
	return advance.tests_failed ? EXIT_REFUSED : EXIT_FINE;
}

const struct command advance_command = {
	.name = "git loop-advance",
	.summary = "Take an item as far as it goes without a person.",
	.usage = "[<id>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
