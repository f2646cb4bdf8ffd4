/* The choice of phases: from flags, from a checklist, or from the-loop's state file. */
#ifndef LOOP_GRAPH_EDIT_SELECTION_H
#define LOOP_GRAPH_EDIT_SELECTION_H

#include "graph/judge/item.h"
#include "graph/model/harness.h"

/* The nodes that a node's or skip set's name stands for. Refuses one that cannot be skipped. */
int selection_expand(struct strings *out, struct item *item, const char *name);
/* These add to a select record, and refuse with a suggestion. */
int selection_skip(struct record *selection, struct item *item, const char *name);
int selection_opt_in(struct record *selection, struct item *item, const char *name);

struct checklist {
	size_t rows;                        /* how many boxes there were */
	struct strings ticked[FACET_COUNT]; /* the harnesses, models and efforts */
};

struct span checklist_render(struct item *item, const struct harnesses *harnesses);
/* A failure names `file` and the line. */
int checklist_read(struct checklist *out, struct record *selection, struct item *item,
		   const char *file, struct span raw);
void selection_take_proposal(struct record *selection, struct item *item);
/* From the state file, else from the proposal. */
int selection_import(struct record *selection, struct item *item);

#endif
