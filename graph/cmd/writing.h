/* What the commands that change a work item have in common. */
#ifndef LOOP_GRAPH_CMD_WRITING_H
#define LOOP_GRAPH_CMD_WRITING_H

#include "graph/cmd/commands.h"
#include "graph/edit/session.h"

/* Opens the repository, and finds out who is at work. */
int writing_open(struct session *out, struct ctx *ctx, const struct args *args);
/* Takes the lock, then judges the item that the first operand, or else the branch, names. */
int writing_lock(struct session *session, const struct args *args);
/* Both. */
int writing_begin(struct session *out, struct ctx *ctx, const struct args *args);

enum finish {
	FINISH_USUAL,
	FINISH_REVIEW, /* also show the warnings of the nodes that have passed */
	FINISH_SILENT, /* standard output is taken by a format for programs */
};

/* Writes the item's changes, then says where it stands and what comes next. */
int writing_finish(struct session *session, enum finish finish);
/* Says where the item stands and what comes next. */
int writing_print_position(struct session *session, enum finish finish);

/* Reads --reason, which must hold something. */
int writing_reason(const char **out, struct ctx *ctx, const struct args *args);

#endif
