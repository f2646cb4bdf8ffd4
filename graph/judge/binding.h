/* The content that a review is bound to. */
#ifndef LOOP_GRAPH_JUDGE_BINDING_H
#define LOOP_GRAPH_JUDGE_BINDING_H

#include "graph/judge/item.h"

/*
 * The artifacts produced before a gate, less the evidence, as they are now. The blob of one
 * that is not in the object store yet is NULL.
 */
int bindings_now(struct bindings *out, struct item *item, int32_t gate);
bool bindings_equal(const struct bindings *a, const struct bindings *b);

struct difference {
	const char *name;
	const struct binding *then, *now; /* NULL where the file is absent */
};

struct differences {
	struct difference *v;
	size_t n, cap;
};

struct differences bindings_compare(struct ctx *ctx, const struct bindings *then,
				    const struct bindings *now);
/* For people: what has changed since the lapsed approvals of a judged item; NULL if none has. */
int bindings_show_changes(const char **out, struct item *item);

#endif
