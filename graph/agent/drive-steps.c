/* What git-loop does itself between two sessions. */
#include "common/git/stage.h"
#include "graph/agent/drive-round.h"
#include "graph/change/uncommitted.h"
#include "graph/edit/handover.h"
#include "graph/verify/test-command.h"
#include "graph/verify/verification.h"

int round_open(struct session **out, struct round *round)
{
	struct repo *repo = NEW(round->ctx, struct repo);
	struct session *session = NEW(round->ctx, struct session);

	*out = session;
	if (repo_open(repo, round->ctx, round->drive->top) < 0 ||
	    session_open(session, round->ctx, repo,
			 listener_without_news(round->ctx, round->drive->listener)) < 0)
		return -1;
	return session_judge(session, round->drive->id);
}

int round_look(struct moment *out, struct round *round)
{
	if (round_open(&out->session, round) < 0 ||
	    repo_branch(&out->branch, round->ctx, out->session->repo) < 0 ||
	    repo_resolve(&out->head, round->ctx, out->session->repo, "HEAD", "tree") < 0)
		return -1;
	out->head = out->head ? out->head : repo_empty_tree(out->session->repo);
	return repo_staged_tree(&out->tree, round->ctx, out->session->repo);
}

int round_commit(bool *done, struct round *round, const char *subject, const char *task)
{
	struct drive *drive = round->drive;
	struct item *item = &round->before.session->item;
	struct strings paths,
		trailers = STRINGS(ctx_format(round->ctx, ITEM_TRAILER ": %s", item->id));

	if (task)
		strings_add(round->ctx, &trailers,
			    ctx_format(round->ctx, TASK_TRAILER ": %s", task));
	/* A formatter's hook mends the files and refuses, so a second try may pass. */
	for (int tries = 0; tries < 2 && !shell_interruption(); tries++) {
		if ((tries && work_tree_stage(&drive->foreign, item) < 0) ||
		    work_tree_list_staged(&paths, &drive->foreign, item) < 0)
			return -1;
		*done = true;
		if (!paths.n)
			return 0;
		if (commit_make(round->ctx, item_repo(item), subject, &trailers, &paths) == 0)
			return drive->listener->say(round->ctx, "committed '%s'", subject);
		if (round->ctx->failure != FAILURE_REFUSED)
			return -1;
	}
	*done = false;
	round->setback = round->ctx->error;
	return 0;
}

int round_require_own_code(struct round *round)
{
	struct uncommitted code;

	if (uncommitted_list(&code, &round->before.session->item) < 0)
		return -1;
	VEC_EACH (path, &code.changed) {
		if (!map_get(&round->drive->foreign.paths, *path))
			continue;
		ctx_set_error(
			round->ctx, FAILURE_REFUSED,
			"the tests are a record of committed code, and '%s' has changes that are not the agent's",
			*path);
		return with_hint(round->ctx, "git stash  # or commit them; then run this again");
	}
	return 0;
}

int round_advance(struct round *round, bool resubmit)
{
	struct advance advance = { .item = round->drive->id,
				   .resubmit = resubmit,
				   .commits = true,
				   .has_run = round->has_run };
	struct item *item;

	if (round_open(&advance.session, round) < 0 || session_identify(advance.session) < 0)
		return -1;
	item = &advance.session->item;
	/* It would warn of stale runs, which are run next. */
	advance.session->listener = &silent_listener;
	if (advance_with_tests(&advance, round->drive->tests) < 0 ||
	    session_write(advance.session, &item->files) < 0)
		return -1;
	handover_forget(item);
	round->is_idle = advance.is_idle;
	if (advance.tests_failed)
		round->setback = ctx_format(round->ctx, "'%s' failed",
					    item_test_command(item, item->position));
	return work_tree_disown_untracked(&round->drive->foreign, item);
}

int round_verify(bool *passed, struct round *round, const char *task)
{
	struct verification verification = { .task = task };
	struct strings failed = { 0 };

	*passed = true;
	if (round_open(&verification.session, round) < 0 ||
	    verification_choose_missing(&round->has_run, &verification) < 0)
		return -1;
	if (!round->has_run)
		return 0;
	if (round_require_own_code(round) < 0 ||
	    verification_run_and_write(&verification, MUST_BE_STAGED, round->drive->tests) < 0 ||
	    work_tree_disown_untracked(&round->drive->foreign, &verification.session->item) < 0)
		return -1;
	*passed = verification_passed(&verification);
	VEC_EACH (run, &verification.runs)
		if (str_eq(run->outcome, run->facts.red ? OUTCOME_PASS : OUTCOME_FAIL))
			strings_add(round->ctx, &failed, run->name);
	if (!*passed)
		round->setback = ctx_format(
			round->ctx, "%s%s%s%s failed; the output is in %s/" EVIDENCE_FILE,
			task ? "task " : "", task ? task : "", task ? " is not done: " : "",
			failed.n ? strings_join(round->ctx, &failed, ", ") : "the bring-up",
			verification.session->item.dir);
	return 0;
}

int round_has_staged_code(bool *out, struct round *round)
{
	const struct item *item = &round->before.session->item;
	struct strings staged;

	*out = false;
	if (work_tree_list_staged(&staged, &round->drive->foreign, &round->before.session->item) <
	    0)
		return -1;
	VEC_EACH (path, &staged)
		*out |= project_is_code(item->project, *path);
	return 0;
}
