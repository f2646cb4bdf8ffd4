/* Moves a work item on as far as it goes without a person. */
#ifndef LOOP_GRAPH_EDIT_ADVANCE_H
#define LOOP_GRAPH_EDIT_ADVANCE_H

#include "graph/edit/session.h"

struct advance {
	struct session *session; /* open, and not locked */
	const char *item;        /* as session_judge() takes it */
	bool resubmit;           /* hand it back to the gates that requested changes */
	struct comments replies;
	bool commits; /* the caller will, unless `is_idle` */
	bool has_run; /* the caller has run the tests, and set `tests_failed` */
	/* Runs the record's command and fills in how it went. If interrupted, it has no outcome. */
	int (*run_tests)(struct record *run, void *data);
	void *data;

	/* Set by advance_item(). */
	bool tests_failed;
	bool is_idle; /* a commit would only move a label, or add a blank template */
};

/*
 * Locks what is finished, records the test commands that come up, updates the log and starts the
 * next artifact. The writers' lock is not held while tests run; it is held on return.
 */
int advance_item(struct advance *advance);
/* Starts the artifact that the position lacks from its template, if it lacks one. */
int advance_start_artifact(struct session *session);
/*
 * The same, but only for whoever started the item. From anybody else the template would collide
 * with a draft that the author has begun meanwhile.
 */
int advance_after_decision(struct session *session);

#endif
