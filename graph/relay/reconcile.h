/* Endings that happened elsewhere. */
#ifndef LOOP_GRAPH_RELAY_RECONCILE_H
#define LOOP_GRAPH_RELAY_RECONCILE_H

#include "common/forge/forge.h"
#include "graph/relay/tracker.h"

/* "Closes #7" and its synonyms, on the default branch. */
int reconcile_git(struct tracker *tracker, const struct forge *forge);
/* Asks GitHub. Nothing changes unless the whole listing of open tickets arrives. */
int reconcile_forge(struct tracker *tracker, struct forge *forge);
/* A GitHub `issues` or `pull_request` payload. */
int reconcile_event(struct tracker *tracker, const char *path);

#endif
