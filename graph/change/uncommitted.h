/* Code that a record would not be about, since git does not have it yet. */
#ifndef LOOP_GRAPH_CHANGE_UNCOMMITTED_H
#define LOOP_GRAPH_CHANGE_UNCOMMITTED_H

#include "graph/judge/item.h"

struct uncommitted {
	struct strings changed;  /* differs from HEAD, whether staged or not */
	struct strings unstaged; /* differs from the index */
	struct strings untracked;
	struct strings left_out; /* all that is not staged, code or not */
	bool has_staged;         /* anything, code or not */
};

int uncommitted_list(struct uncommitted *out, struct item *item);

enum baseline {
	MUST_BE_COMMITTED,
	MUST_BE_STAGED,
	MAY_BE_UNTRACKED, /* for a run that records nothing; the rest must be committed */
};

/* Before a run: refuses code that differs from the baseline, or that git does not track. */
int uncommitted_refuse(struct item *item, enum baseline baseline, const struct listener *listener);

#endif
