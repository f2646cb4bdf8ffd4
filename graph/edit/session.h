/* What the commands that change a work item have in common. */
#ifndef LOOP_GRAPH_EDIT_SESSION_H
#define LOOP_GRAPH_EDIT_SESSION_H

#include "graph/cmd/commands.h"
#include "graph/edit/edit.h"

struct session {
	struct ctx *ctx;
	struct repo *repo;
	struct project project;
	struct item item;
	struct identity who;
	bool silent;         /* standard output is taken by a format for programs */
	bool reviews;        /* a person is deciding a gate */
	struct strings news; /* what was done, to be said once it is written */
};

/* Opens the repository, and finds out who is at work. */
int session_open(struct session *out, struct ctx *ctx, const struct args *args);
/* Reads the policy from the index as it is now. With `lock`, first shuts other writers out. */
int session_read(struct session *session, bool lock);
/* The same, then judges the item that the first operand, or else the branch, names. */
int session_judge(struct session *session, const struct args *args, bool lock);
/* Opens, locks and judges. */
int session_begin(struct session *out, struct ctx *ctx, const struct args *args);
void session_note(struct session *session, const char *format, ...) PRINTF_LIKE(2, 3);
/* Writes the files's changes and prints the news. */
int session_write(struct session *session, struct item_files *files);
/* The same for the item, then says where it stands and what comes next. */
int session_finish(struct session *session);

/* Reads --reason, which must hold something. */
int session_reason(const char **out, struct ctx *ctx, const struct args *args);

#endif
