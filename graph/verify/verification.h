/* Carries out an item's testing plan and test commands, and records how they went. */
#ifndef LOOP_GRAPH_VERIFY_VERIFICATION_H
#define LOOP_GRAPH_VERIFY_VERIFICATION_H

#include "graph/change/uncommitted.h"
#include "graph/edit/session.h"
#include "graph/verify/runner.h"

struct verification {
	struct session *session; /* judged, and not locked */
	struct strings rows;     /* the rows that were asked for; none means everything */
	const char *task;        /* if set, the rows are those that this task names */
	bool only_stale, is_red;
	const char *hand_outcome;  /* if set, the one row was done by hand, and went so */
	const char *hand_evidence; /* the file that shows it, as the user named it */

	/* Set by verification_choose(). */
	const struct plan *plan; /* NULL if there is none */
	struct strings credentials, reports;
	struct test_run bring_up, tear_down;
	struct test_runs runs; /* the activities, then the test commands */

	struct recorded_code code; /* that is tested; known only where that is needed */
	bool is_inconclusive;      /* a red run could not tell */
};

/* Reads what is to be run. That may be nothing. */
int verification_choose(struct verification *verification);
/* Drops each run that has passed on this code, against these requirements. */
int verification_keep_stale(struct verification *verification);
/* The refusal for when it is nothing. */
int verification_refuse_empty(const struct verification *verification);
/* What is said of an activity that has no command. */
const char *verification_by_hand(const struct verification *verification,
				 const struct test_run *run);

/* A plan is executable content, so it runs only while an approval of it stands. */
int plan_require_approval(struct item *item, const struct default_branch *base);
int verification_require_approval(struct session *session);
/* Finishes what a killed command has left: half-written files, and temporary worktrees. */
int verification_recover(struct session *session);
/* Sets `code`, unless it is known already. */
int verification_note_code(struct verification *verification);
/* Refuses now what could not be written after an hour of tests, and notes the code. */
int verification_prepare_writing(struct verification *verification);
struct runner *verification_open_runner(const struct verification *verification, struct repo *repo,
					uint32_t timeout_s, struct run_listener *listener);
int verification_execute(struct verification *verification, struct runner *runner);
/* red.c: the runner lends its listener and its time limit. */
int verification_execute_red(struct verification *verification, struct runner *runner);
/* red.c: after the runs of a one-file item, adds a red one for each new requirement that has
 * passed. */
int verification_try_without(struct verification *verification, struct runner *runner);
/* Takes the lock, and edits the plan, the evidence and the records for the session to write. */
int verification_record(struct verification *verification);
/* Whether something ran, and all went as it should: red runs failed, and the others passed. */
bool verification_passed(const struct verification *verification);

/* catch-up.c: whether the work is done, so that only runs, locks and people are left. */
int verification_is_due(bool *out, struct session *session, bool resubmits);
/* Chooses the task's runs, or without one all that is missing or stale. */
int verification_choose_missing(bool *can_run, struct verification *verification);
int verification_run_and_write(struct verification *verification, enum baseline baseline,
			       struct run_listener *listener);

#endif
