/* Keeps the execution log in step with an item, in memory. */
#ifndef LOOP_GRAPH_EDIT_UPDATE_LOG_H
#define LOOP_GRAPH_EDIT_UPDATE_LOG_H

#include "common/git/config.h"
#include "graph/judge/item.h"

/* Brings its phase and entries up to the position, each dated by the records. A missing log is
 * started. */
int log_update(struct item *item, const struct identity *who);
/* For a reviewer: the log, if there is one and nobody is editing it; else *out is NULL. */
int log_find_editable(struct artifact **out, struct item *item);

#endif
