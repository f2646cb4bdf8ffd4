/* Moves a work item on as far as it goes without a person. */
#ifndef LOOP_GRAPH_EDIT_ADVANCE_H
#define LOOP_GRAPH_EDIT_ADVANCE_H

#include "graph/edit/session.h"

struct advance {
	struct session *session; /* open, and not locked */
	const char *item;        /* as session_judge() takes it */
	bool resubmit;           /* hand it back to the gates that requested changes */
	/* Runs a test command. *outcome is that of a run record, or NULL if it was interrupted. */
	int (*run_tests)(const char **outcome, void *data, const char *command);
	void *data;

	bool tests_failed; /* set by advance_item() */
};

/*
 * Locks what is finished, records the test commands that come up, updates the log and starts the
 * next artifact. The writers' lock is not held while tests run; it is held on return.
 */
int advance_item(struct advance *advance);

#endif
