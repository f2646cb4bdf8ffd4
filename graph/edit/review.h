/* An approver's decision at a human gate. */
#ifndef LOOP_GRAPH_EDIT_REVIEW_H
#define LOOP_GRAPH_EDIT_REVIEW_H

#include "graph/edit/session.h"

enum review_verdict {
	APPROVE,
	REQUEST_CHANGES,
};

struct review {
	enum review_verdict verdict;
	const char *feedback;    /* may be NULL */
	struct strings comments; /* each "<path>:<line>:<text>" */
	const char *gate, *seen; /* each may be NULL */
	/* Set by review_decide(), with `gate`, so that trying again decides nothing else. */
	const char *decided_on;
};

/* An approval also renews the lapsed gates before its own. */
int review_decide(struct session *session, struct review *review);
/* A force of the final gate lists the code and notes the files, as an approval there would. */
int review_bind_force(struct record *record, struct session *session);

#endif
