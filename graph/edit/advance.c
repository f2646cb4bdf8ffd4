#include "graph/edit/advance.h"

#include "common/spec/writer.h"
#include "graph/change/uncommitted.h"
#include "graph/edit/handover.h"
#include "graph/edit/update-log.h"
#include "graph/standing/next.h"

/* The test commands that have been run so far. */
struct test_outcomes {
	struct map by_command;     /* to a run record that lacks only its node */
	struct recorded_code code; /* says what code they ran on */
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

	if (verdict_blocked_only_by(&item->report.verdicts.v[item->position], rules))
		return item_test_command(item, item->position);
	return NULL;
}

/* Whether the same failure on the same code is on record, so that repeating changes nothing. */
static bool is_known(const struct item *item, const struct record *run)
{
	VEC_EACH (record, &item->records)
		if (record->kind == RECORD_RUN && str_eq(record->standing, STANDS) &&
		    str_eq(record->node, run->node) && str_eq(record->command, run->command) &&
		    str_eq(record->outcome, run->outcome) && record->code.known &&
		    changes_equal(&record->code.change, &run->code.change))
			return true;
	return false;
}

/* Stops at a failure, or at a command that has not been run yet, which *wanted then is. */
static int record_tests(const char **wanted, struct advance *advance,
			const struct test_outcomes *outcomes)
{
	struct session *session = advance->session;
	struct item *item = &session->item;

	*wanted = NULL;
	advance->tests_failed = false;
	for (const char *command; !advance->tests_failed && (command = pending_tests(item));) {
		struct record *run = map_get(&outcomes->by_command, command);

		if (!run) {
			*wanted = command;
			break;
		}
		run->node = item->report.position;
		advance->tests_failed = !str_eq(run->outcome, OUTCOME_PASS);
		if (is_known(item, run))
			break;
		if (edit_runs(item, &session->who, &(struct records){ run, 1, 0 }) < 0 ||
		    lock_finished(session) < 0)
			return -1;
	}
	return 0;
}

/* Starts afresh from the index, since another command may have written while tests ran. */
static int go_forward(const char **wanted, struct advance *advance,
		      const struct test_outcomes *outcomes)
{
	struct session *session = advance->session;

	session->news.n = 0;
	if (session_lock(session) < 0 || session_judge(session, advance->item) < 0 ||
	    require_staged(&session->item) < 0)
		return -1;
	advance->item = session->item.id;
	if (advance->resubmit && resubmit(session) < 0)
		return -1;
	if (advance->replies.n &&
	    edit_record(&session->item, &session->who,
			&(struct record){ .kind = RECORD_REPLY,
					  .node = session->item.report.position,
					  .review.comments = advance->replies }) < 0)
		return -1;
	if (lock_finished(session) < 0)
		return -1;
	*wanted = NULL;
	return advance->has_run ? 0 : record_tests(wanted, advance, outcomes);
}

static int run_unlocked(struct test_outcomes *outcomes, struct advance *advance,
			const char *command)
{
	struct session *session = advance->session;
	struct record *run = NEW(session->ctx, struct record);
	const bool is_first = !outcomes->by_command.n;

	if (is_first &&
	    (uncommitted_refuse(&session->item, MUST_BE_STAGED, session->listener) < 0 ||
	     change_read(&session->change) < 0))
		return -1;
	if (is_first)
		outcomes->code = session->change.code;
	*run = (struct record){ .kind = RECORD_RUN, .command = command, .code = outcomes->code };
	session_unlock(session);
	if (advance->run_tests(run, advance->data) < 0)
		return -1;
	if (!run->outcome)
		return fail(session->ctx, "the tests were interrupted; nothing was written");
	map_put(session->ctx, &outcomes->by_command, command, run);
	return 0;
}

int advance_start_artifact(struct session *session)
{
	struct item *item = &session->item;
	const char *missing;
	bool made;

	if (node_missing_artifact(&missing, item, item->position) < 0)
		return -1;
	if (!missing)
		return 0;
	if (edit_scaffold(&made, item, missing, NULL, NULL) < 0)
		return -1;
	if (made)
		session_note(session, "started %s from its template", missing);
	else
		session_note(session, "%s is yours to write and 'git add'", missing);
	return 0;
}

/* Or nobody has committed it yet. */
static int has_started_item(bool *out, const struct session *session)
{
	struct ctx *ctx = session->ctx;
	struct commits commits;
	const char *head;

	if (repo_resolve(&head, ctx, session->repo, "HEAD", "commit") < 0 ||
	    history_read(&commits, ctx, session->repo,
			 &(struct history_query){ STRINGS(head),
						  .paths = STRINGS(session->item.dir) }) < 0)
		return -1;
	*out = !commits.n || str_ieq(commits.v[0].author, session->who.address);
	return 0;
}

int advance_after_decision(struct session *session)
{
	const char *missing;
	bool is_author;

	if (node_missing_artifact(&missing, &session->item, session->item.position) < 0)
		return -1;
	if (!missing)
		return 0;
	if (has_started_item(&is_author, session) < 0)
		return -1;
	return is_author ? advance_start_artifact(session) : 0;
}

static int find_idle(struct advance *advance)
{
	struct session *session = advance->session;

	if (change_try_read(&session->change) < 0)
		return -1;
	advance->is_idle = session->change.is_read && !session->change.is_staged;
	VEC_EACH (file, &session->item.files.asked)
		advance->is_idle &= !(*file)->original;
	return 0;
}

int advance_item(struct advance *advance)
{
	struct test_outcomes outcomes = { 0 };
	struct session *session = advance->session;
	const char *wanted;

	do {
		if (go_forward(&wanted, advance, &outcomes) < 0)
			return -1;
		if (wanted && run_unlocked(&outcomes, advance, wanted) < 0)
			return -1;
	} while (wanted);
	if (handover_record(session) < 0 || (advance->commits && find_idle(advance) < 0))
		return -1;
	/* The log catches up with the next commit. */
	if ((!advance->is_idle && log_update(&session->item, &session->who) < 0) ||
	    session_warn_of_stale_runs(session) < 0)
		return -1;
	return advance_start_artifact(session);
}
