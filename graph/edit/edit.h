/* The steps that change an item. They change its files in memory; nothing is written yet. */
#ifndef LOOP_GRAPH_EDIT_EDIT_H
#define LOOP_GRAPH_EDIT_EDIT_H

#include "common/git/config.h"
#include "graph/judge/item.h"

/* Adds records by `who`, signed if they must be, and judges the item once. Refuses an invalid one.
 */
int edit_records(struct item *item, const struct identity *who, struct records *records);
int edit_record(struct item *item, const struct identity *who, struct record *record);
/* Refuses unless the policy lets this person decide. */
int edit_require_approver(struct item *item, const struct identity *who);
/* Runs the acting hooks of one of a node's chains. Each gets the node, its phase, the time and
 * `given`. */
int edit_act(struct item *item, const struct identity *who, const struct node *node,
	     const struct steps *steps, const struct args *given);
/* Locks the artifacts that a node reports as not locked. */
int edit_lock(struct item *item, int32_t index);
/* Starts an artifact from its template, unless there is none or the work tree has the file. */
int edit_scaffold(bool *made, struct item *item, const char *name, const char *title,
		  const char *why);
/* Gives files as they are now the blob ids and the structures that a record needs. */
int edit_store_bindings(struct item *item, struct bindings *bindings);
/* One record for all of these. The last says what code they ran on, and which files they wrote. */
int edit_runs(struct item *item, const struct identity *who, const struct records *runs);

#endif
