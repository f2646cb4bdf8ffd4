/* What a review that is given now would be about. */
#ifndef LOOP_GRAPH_STANDING_SUBJECT_H
#define LOOP_GRAPH_STANDING_SUBJECT_H

#include "graph/change/change.h"
#include "graph/standing/due.h"

struct review_subject {
	struct change *change;
	struct item *item;
	struct gates gates; /* that an approval decides: lapsed ones, and last of all `gate` */
	int32_t gate;
	const char *name; /* of that gate */
	bool is_final;
	struct bindings content, noted;
	const char *seen; /* a hash of all this, and of the code; no other review changes it */
};

/* For the gate of that name, or with NULL for the one that is due. Refuses one that cannot be
 * decided now. */
int review_subject_find(struct review_subject *out, struct change *change, const char *gate);
/* The requests for changes at its gate that their authors have not followed up, newest first. */
struct reviews review_subject_requests(const struct review_subject *subject);

#endif
