/* What an agent is told about a judged item. */
#ifndef LOOP_GRAPH_AGENT_ASSIGNMENT_H
#define LOOP_GRAPH_AGENT_ASSIGNMENT_H

#include "graph/judge/item.h"

/* Whether the position is work for an agent: not a human gate, a wait or the end. */
bool assignment_is_due(const struct item *item);
/* The findings that hold the position up, a line each. */
const char *assignment_findings(struct item *item);
/* Where it stands, what to produce, findings, feedback and commands. It fits in one argument. */
int assignment_write(const char **out, struct item *item);

#endif
