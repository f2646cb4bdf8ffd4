/* Carries out an item's testing plan and test commands, and records how they went. */
#ifndef LOOP_GRAPH_VERIFY_VERIFICATION_H
#define LOOP_GRAPH_VERIFY_VERIFICATION_H

#include "graph/edit/session.h"
#include "graph/verify/runner.h"

struct verification {
	struct session *session;   /* judged, and not locked */
	struct strings rows;       /* the rows that were asked for; none means everything */
	const char *hand_outcome;  /* if set, the one row was done by hand, and went so */
	const char *hand_evidence; /* the file that shows it, as the user named it */

	/* Set by verification_choose(). */
	struct artifact *plan; /* NULL if there is none */
	struct strings credentials;
	struct test_run bring_up, tear_down;
	struct test_runs runs; /* the activities, then the test commands */

	struct recorded_code code; /* that is tested */
};

/* Reads what is to be run. That may be nothing. */
int verification_choose(struct verification *verification);
/* The refusal for when it is nothing. */
int verification_refuse_empty(const struct verification *verification);
/* What is said of an activity that has no command. */
const char *verification_by_hand(const struct verification *verification,
				 const struct test_run *run);

/* A plan is executable content, so it runs only while an approval of it stands. */
int verification_require_approval(struct item *item);
/* Refuses now what could not be written after an hour of tests, and notes the code. */
int verification_prepare_writing(struct verification *verification);
int verification_execute(struct verification *verification, struct runner *runner);
/* Takes the lock, and edits the plan, the evidence and the records for the session to write. */
int verification_record(struct verification *verification);
/* Whether something ran, and nothing failed. */
bool verification_passed(const struct verification *verification);

#endif
