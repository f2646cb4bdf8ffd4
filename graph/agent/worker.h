/* Which harness, model and effort a node gets on this machine. */
#ifndef LOOP_GRAPH_AGENT_WORKER_H
#define LOOP_GRAPH_AGENT_WORKER_H

#include "graph/judge/item.h"
#include "graph/model/harness.h"

struct worker {
	const struct harness *harness; /* NULL if there is none; the context then has the failure */
	const char *names[FACET_COUNT]; /* the model and the effort may be NULL */
	const char *why;   /* it is not the item's own choice, as it is a critic; or NULL */
	const char *usual; /* the harness of the nodes that have none of their own */
	struct strings warnings;
};

/*
 * For the item's position: what loop.node.<node> says, else the item's choice, else the harness
 * `usual` if that is not NULL, else the default. A critic takes another than the writer's.
 */
int worker_choose(struct worker *out, struct item *item, const char *usual);
/* Such as "claude (opus, high)". */
const char *worker_name(struct ctx *ctx, const char *const *names);
/*
 * Before a running agent is given the position. If git-loop started that agent and the node is
 * another's, *out is what to tell it in place of an assignment. Otherwise it is NULL.
 */
int worker_carry_on(const char **out, struct item *item);

#endif
