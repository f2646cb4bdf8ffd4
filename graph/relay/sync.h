/* Brings the endings of this clone, a remote, git history and the forge into step. */
#ifndef LOOP_GRAPH_RELAY_SYNC_H
#define LOOP_GRAPH_RELAY_SYNC_H

#include "graph/relay/tracker.h"

/*
 * `remote` may be NULL for the usual one. With `payload`, the path of a forge's event, only that
 * event is acted on.
 */
int sync_endings(struct tracker *tracker, const char *remote, const char *payload);

#endif
