/* An approver's choice of an item's phases and harness, which is made once. */
#ifndef LOOP_GRAPH_EDIT_SELECT_H
#define LOOP_GRAPH_EDIT_SELECT_H

#include "graph/edit/selection.h"
#include "graph/edit/session.h"

struct select_choice {
	/* What a checklist said, if there was one; see checklist_read(). */
	struct checklist checklist;
	struct record record;
	bool import; /* add what the-loop's state file says */
	struct strings opt_ins, skips;
	const char *names[FACET_COUNT]; /* the harness, model and effort; each may be NULL */
};

/* Refuses unless the phases are still to be chosen, and this person may choose them. */
int select_require_open(struct session *session);
int select_decide(struct session *session, const struct harnesses *harnesses,
		  struct select_choice *wanted);
/* With the approval that proposal_gate() names. */
int select_as_proposed(struct session *session);

#endif
