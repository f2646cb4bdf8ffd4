/* git loop-advance */
#include "common/spec/writer.h"
#include "graph/edit/session.h"
#include "graph/judge/advice.h"
#include "graph/push/patch-ids.h"
#include "graph/verify/runner.h"

static const struct option options[] = {
	{ .name = "resubmit", .help = "hand the item back to the gate that requested changes" },
	{ 0 },
};

/* After an edit to the specs no request stands any more, and there is nothing to record. */
static int resubmit(struct session *session)
{
	struct item *item = &session->item;

	for (size_t gate = 0; gate < item->graph->nodes.n; gate++) {
		struct record record = { .kind = RECORD_RESUBMIT,
					 .node = item->graph->nodes.v[gate].id };

		if (item->decided[gate].review != REVIEW_CHANGES)
			continue;
		if (edit_record(item, &session->who, &record) < 0)
			return -1;
		session_note(session, "handed back to %s", record.node);
	}
	return 0;
}

/* "This is final" must not be said of a text that the author has since replaced. */
static int require_staged(struct item *item)
{
	VEC_EACH (finding, &item->report.verdicts.v[item->position].findings) {
		struct artifact *artifact;

		if (finding->severity != SEVERITY_ERROR)
			continue;
		if (item_files_get(&artifact, &item->files, finding->path) < 0 ||
		    (artifact->doc && writer_require_staged(&item->files, artifact) < 0))
			return -1;
	}
	return 0;
}

static int lock_finished(struct session *session)
{
	static const enum rule mechanical[] = { RULE_NOT_LOCKED, RULE_COUNT };
	struct item *item = &session->item;

	for (int32_t done = NO_NODE;
	     item->position > done &&
	     verdict_blocked_only_by(&item->report.verdicts.v[item->position], mechanical);) {
		done = item->position;
		session_note(session, "locked %s", item->report.position);
		if (edit_lock(item, done) < 0 || item_judge(item) < 0)
			return -1;
	}
	return 0;
}

/* The test command that is all that keeps the item at its position, or NULL. */
static const char *pending_tests(const struct item *item)
{
	static const enum rule rules[] = { RULE_TESTS_NOT_RUN, RULE_COUNT };

	return verdict_blocked_only_by(&item->report.verdicts.v[item->position], rules)
		       ? runner_test_command(item, item->position)
		       : NULL;
}

/* Whether the same failure on the same code is on record, so that repeating changes nothing. */
static bool is_known(const struct item *item, const struct record *run)
{
	VEC_EACH (record, &item->records)
		if (record->kind == RECORD_RUN && str_eq(record->standing, STANDS) &&
		    str_eq(record->node, run->node) && str_eq(record->command, run->command) &&
		    str_eq(record->outcome, run->outcome) &&
		    str_eq(strings_join(item->ctx, &record->code, " "),
			   strings_join(item->ctx, &run->code, " ")))
			return true;
	return false;
}

/* Runs each test command that comes up, once, and sets *failed if one does. */
static int run_tests(bool *failed, struct session *session)
{
	struct item *item = &session->item;
	struct test_run run = { .name = "Tests" };
	struct record code = { .kind = RECORD_RUN };
	struct runner runner = { 0 };

	for (const char *command; !*failed && (command = pending_tests(item));) {
		struct record record;

		if (!runner.ctx &&
		    (runner_require_committed(item, true) < 0 || code_list(&code, item) < 0))
			return -1;
		if (!runner.ctx)
			runner_open(&runner, item->ctx, session->repo, DEFAULT_TIMEOUT_S, false);
		if (!strings_have(&run.commands, command)) {
			run.commands.n = 0;
			strings_add(item->ctx, &run.commands, command);
			if (runner_try(&runner, &run, false) < 0)
				return -1;
		}
		if (!run.outcome)
			return fail(item->ctx, "the tests were interrupted; nothing was written");
		record = code;
		record.node = item->report.position;
		record.command = command;
		record.outcome = run.outcome;
		*failed = !str_eq(run.outcome, OUTCOME_PASS);
		if (is_known(item, &record))
			break;
		if (edit_record(item, &session->who, &record) < 0 || lock_finished(session) < 0)
			return -1;
	}
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct session session;
	struct item *item = &session.item;
	const char *missing;
	bool made = false, failed = false;

	if (session_begin(&session, ctx, args) < 0 || require_staged(item) < 0 ||
	    (args_get(args, "resubmit") && resubmit(&session) < 0) || lock_finished(&session) < 0 ||
	    run_tests(&failed, &session) < 0 || edit_update_log(item, &session.who) < 0 ||
	    advice_missing_artifact(&missing, item, item->position) < 0 ||
	    (missing && edit_scaffold(&made, item, missing, NULL) < 0))
		return -1;
	if (made)
		session_note(&session, "started %s from its template", missing);
	else if (missing)
		session_note(&session, "%s is yours to write and 'git add'", missing);
	return session_finish(&session) < 0 ? -1 : failed ? EXIT_REFUSED : EXIT_FINE;
}

const struct command advance_command = {
	.name = "git loop-advance",
	.summary = "Lock what is finished, and start what comes next.",
	.usage = "[<id>] [<options>]",
	.options = { options, repo_options },
	.max_operands = 1,
	.run = run,
};
