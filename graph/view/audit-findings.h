/* What one push of the past adds to an audit. */
#ifndef LOOP_GRAPH_VIEW_AUDIT_FINDINGS_H
#define LOOP_GRAPH_VIEW_AUDIT_FINDINGS_H

#include "graph/view/audit.h"

/* Adds its items and its exceptions. A failure is in the push's context. */
int audit_add_push(struct audit *audit, struct push *push);

#endif
