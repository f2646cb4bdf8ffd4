/* Works on an item's branch at the remote. No index, work tree or local branch is touched. */
#ifndef LOOP_GRAPH_EDIT_REMOTE_H
#define LOOP_GRAPH_EDIT_REMOTE_H

#include "graph/edit/session.h"

struct remote_item {
	const char *id;
	const char *branch; /* if NULL, remote_open() finds it */
	const char *flags;  /* that say the same on a command line */
	const char *remote; /* set by remote_open() */
};

/* Fetches, and judges the item at the tip of its branch. */
int remote_open(struct session *session, struct remote_item *where);
/*
 * After that: commits what `edit` changes on top, and pushes. If somebody else was quicker, it
 * starts again from their commit, so `edit` must refuse what is no longer the same.
 */
int remote_edit(struct session *session, struct remote_item *where,
		int (*edit)(struct session *session, void *data), void *data);

/* The steps of that. Commits the session's changes on top of its commit. No ref moves. */
int remote_commit(const char **out, struct session *session);
/* Moves the branch from the session's commit to that one. Refuses if the remote does. */
int remote_publish(bool *lost_race, struct session *session, const struct remote_item *where,
		   const char *commit);

#endif
