/* What one push of the past adds to an audit. */
#ifndef LOOP_GRAPH_AUDIT_FINDINGS_H
#define LOOP_GRAPH_AUDIT_FINDINGS_H

#include "graph/audit/audit.h"
#include "graph/audit/timeline.h"
#include "graph/push/push.h"

bool push_is_refused(const struct push *push);
/* Adds its items and its exceptions. A failure is in the push's context. */
int audit_add_push(struct audit *audit, struct push *push, const struct timeline *timeline);

#endif
