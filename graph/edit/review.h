/* An approver's decision at a human gate. */
#ifndef LOOP_GRAPH_EDIT_REVIEW_H
#define LOOP_GRAPH_EDIT_REVIEW_H

#include "graph/edit/session.h"

enum review_verdict {
	APPROVE,
	REQUEST_CHANGES,
};

/* Decides the next gate; an approval also renews the lapsed ones after it. `feedback` may be NULL.
 */
int review_decide(struct session *session, enum review_verdict verdict, const char *feedback);

#endif
