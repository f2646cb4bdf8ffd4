/* git loop-advance */
#include "common/git/stage.h"
#include "graph/agent/assignment.h"
#include "graph/agent/worker.h"
#include "graph/change/uncommitted.h"
#include "graph/cmd/run-output.h"
#include "graph/cmd/writing.h"
#include "graph/edit/handover.h"
#include "graph/standing/next.h"
#include "graph/verify/test-command.h"

static const struct option options[] = {
	{ .name = "resubmit", .help = "hand the item back to the gate that requested changes" },
	{ .name = "commit",
	  .help = "stage the item's folder first; then commit, and print the next assignment" },
	{ .name = "message", .letter = 'm', .arg = "<text>", .help = "the message of that commit" },
	{ 0 },
};

static int stage_folder(struct session *session, const char *typed)
{
	if (session_judge(session, typed) < 0)
		return -1;
	return index_add(session->ctx, session->repo,
			 &(struct strings){ &session->item.dir, 1, 0 });
}

static int commit_staged(struct session *session, const char *message)
{
	struct item *item = &session->item;
	struct ctx *ctx = session->ctx;
	struct uncommitted code;

	if (uncommitted_list(&code, item) < 0)
		return -1;
	if (code.unstaged.n || code.untracked.n)
		cli_warn("code that is not staged is left out: %s",
			 strings_sample(ctx, code.unstaged.n ? &code.unstaged : &code.untracked));
	if (!code.has_staged)
		return cli_say(ctx, "nothing to commit");
	if (!message)
		message = ctx_format(ctx, "%s(%s): reach %s",
				     code.changed.n > code.unstaged.n ? "feat" : "docs", item->id,
				     item->report.position);
	if (commit_make(ctx, session->repo, message,
			&STRINGS(ctx_format(ctx, ITEM_TRAILER ": %s", item->id)), NULL) < 0)
		return with_hint(
			ctx,
			"all is still staged; see to that, then run: git loop-advance %s --commit",
			item->id);
	return cli_say(ctx, "committed '%s'", message);
}

static int print_assignment(struct session *session)
{
	struct assignment assignment = { .change = &session->change };
	const char *farewell;

	if (!item_is_at_work(&session->item))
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

static int run(struct ctx *ctx, const struct args *args)
{
	const bool commits = args_get(args, "commit");
	struct session session;
	struct advance advance = { .session = &session,
				   .item = command_item(args),
				   .resubmit = args_get(args, "resubmit") };

	if (args_get(args, "message") && !commits)
		return fail(ctx, "--message goes with --commit");
	if (writing_open(&session, ctx, args) < 0 ||
	    (commits && stage_folder(&session, advance.item) < 0) ||
	    advance_with_tests(&advance, run_output_open(ctx, RUN_TABLE)) < 0 ||
	    writing_finish(&session, commits ? FINISH_SILENT : FINISH_USUAL) < 0)
		return -1;
	handover_forget(&session.item);
	if (commits &&
	    (commit_staged(&session, args_get(args, "message")) < 0 ||
	     session_judge(&session, advance.item) < 0 || print_assignment(&session) < 0))
		return -1;
	return advance.tests_failed ? EXIT_REFUSED : EXIT_FINE;
}

const struct command advance_command = {
	.name = "git loop-advance",
	.summary = "Lock what is finished, and start what comes next.",
	.usage = "[<id>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
