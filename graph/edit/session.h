/* One command that changes a work item: it locks, judges, edits in memory, then writes once. */
#ifndef LOOP_GRAPH_EDIT_SESSION_H
#define LOOP_GRAPH_EDIT_SESSION_H

#include "common/base/listener.h"
#include "graph/change/change.h"
#include "graph/edit/edit.h"

struct session {
	struct ctx *ctx;
	struct repo *repo;
	const struct listener *listener;
	struct project project;
	struct item item;
	struct change change;
	const char *commit; /* what is read in place of the index, as on a remote; or NULL */
	const char *judge;  /* with that, the commit whose policy counts; or NULL */
	bool is_trial;      /* nothing will be kept, so nothing is signed */
	struct identity who;
	const char *summary; /* of a decision, for the subject of a commit */
	struct strings news; /* what was done, to be said once it is written */
	struct strings
		finished; /* the files of a killed command, which taking the lock has staged */
	struct ctx *lock; /* owns the writers' lock; NULL if that was never taken */
};

/* Needs a work tree. `who` is left for session_identify(). */
int session_open(struct session *out, struct ctx *ctx, struct repo *repo,
		 const struct listener *listener);
int session_identify(struct session *session);
/* Shuts other writers out. What was read before this may be out of date. */
int session_lock(struct session *session);
/* Lets them in again, as before anything that takes long. */
void session_unlock(struct session *session);
/* Reads the policy from the index as it is now. */
int session_read(struct session *session);
/* The same, then judges the item that `typed` names, or for NULL the branch's, under its lanes. */
int session_judge(struct session *session, const char *typed);

int session_warn_of_stale_runs(struct session *session);
void session_note(struct session *session, const char *format, ...) PRINTF_LIKE(2, 3);
/* Tells the listener the news, and the forge the phase. */
int session_tell(struct session *session, struct item_files *files);
/* Writes and stages the changes to `files`, then does that. */
int session_write(struct session *session, struct item_files *files);

#endif
