/* Starts a work item from the templates. */
#ifndef LOOP_GRAPH_EDIT_NEW_ITEM_H
#define LOOP_GRAPH_EDIT_NEW_ITEM_H

#include "graph/edit/session.h"

/* What was asked for, in the words of whoever started the item. No gate reads it. */
#define DESCRIPTION_FILE "description.md"
#define DESCRIPTION_HEADING "# Description\n"

struct new_item {
	const char *id;
	const char *title, *description; /* may be NULL */
	struct strings skips, opt_ins;   /* the phases that are proposed */
	bool all;                        /* they are proposed also if those are empty */
	bool quick;                      /* a one-file item */
	bool bugfix;     /* start from the second of the graph's names for requirements */
	bool brainstorm; /* also start the optional artifacts before that */
};

/* The id must be valid, and the session must have read the project. */
int new_item_start(struct session *session, const struct new_item *wanted);

#endif
