#include "graph/judge/follow.h"

/* The graph says by which ids its tasks are traced. */
static const char *family_of(const struct graph *graph)
{
	VEC_EACH (node, &graph->nodes)
		VEC_EACH (step, &node->exit)
			if (step->hook == &trace_artifacts && args_get(&step->args, "by"))
				return args_get(&step->args, "by");
	return NULL;
}

int item_follow(struct traced_requirements *out, struct item *item)
{
	struct trace trace;

	if (item_trace(&trace, item) < 0)
		return -1;
	return trace_follow(out, &item->files, &trace, &item->records, family_of(item->graph));
}
