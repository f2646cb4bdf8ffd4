/* The steps that change an item. They work on its shelf, and judge it again when they are done. */
#ifndef LOOP_GRAPH_EDIT_AUTHOR_H
#define LOOP_GRAPH_EDIT_AUTHOR_H

#include "common/git/config.h"
#include "graph/judge/item.h"

/* Adds a record by `who`, signed if it must be. Refuses one that would not be valid. */
int author_record(struct item *item, const struct identity *who, struct record *record);
/* Refuses unless the policy lets this person decide. */
int author_require_approver(struct item *item, const struct identity *who);
/* Runs the hooks of a chain that act. `given` has options for those hooks that take them. */
int author_act(struct item *item, const struct steps *steps, const struct args *given);
/* Locks the artifacts that a node reports as not locked. */
int author_lock(struct item *item, int32_t index);
/* Starts an artifact from its template, unless there is none or the work tree has the file. */
int author_scaffold(bool *made, struct item *item, const char *name, const char *title);
/* Brings the log's phase and entries up to the position. */
int author_update_log(struct item *item, const struct identity *who);
/* The title of its first artifact that has one, without a "Kind:" before it; else its id. */
int item_title(const char **out, struct item *item);

#endif
