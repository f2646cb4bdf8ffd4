/* Writes a repository's first settings. It is safe to repeat. */
#ifndef LOOP_GRAPH_EDIT_SETUP_H
#define LOOP_GRAPH_EDIT_SETUP_H

#include "common/forge/forge.h"
#include "graph/edit/session.h"

struct setup {
	const char *preset; /* a shipped graph; NULL for the one whose folder is there */
	bool sign;          /* require signatures, and list this person's key */
	bool baseline;      /* list the items that have no decision */
	bool strict;        /* turn on "strict" and "requireItem" */
};

/* Writes and stages the policy and the signers. The session must have read the project. */
int setup_write(struct session *session, const struct setup *wanted);
/* Opens the forge, and makes its phase labels if there is one. One that is down blocks nothing. */
int setup_labels(struct session *session, struct forge *forge);

#endif
