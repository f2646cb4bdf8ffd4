/* The text that a review saw, and what has changed in it since. This may read history. */
#ifndef LOOP_GRAPH_STANDING_LAPSE_H
#define LOOP_GRAPH_STANDING_LAPSE_H

#include "graph/judge/binding.h"

/* What the digests of a binding are of. */
enum reviewed_part {
	BOUND_TEXT,
	WHOLE_FILE,
};

/*
 * The file as a review saw it. If its blob is not here, as after a squash, any version with the
 * same text will do that some commit has. *out is NULL if none has.
 */
int reviewed_file_find(struct artifact **out, struct item *item, const struct binding *then,
		       enum reviewed_part part);

/* For people: the detail of its report, and what has changed since its lapsed approvals; or NULL.
 */
int lapse_describe(const char **out, struct item *item);

#endif
