/* The content that a review is bound to. */
#ifndef LOOP_GRAPH_JUDGE_BINDING_H
#define LOOP_GRAPH_JUDGE_BINDING_H

#include "common/spec/digest.h"
#include "graph/judge/item.h"

#define EVIDENCE_DIR "evidence"

/*
 * The artifacts produced before a gate, less the evidence, as they are now. The blob of one
 * that is not in the object store yet is NULL.
 */
int bindings_now(struct bindings *out, struct item *item, int32_t gate);
/* Whether those are still as a review bound them. It reads no file whose blob is the same. */
int bindings_hold(bool *out, struct item *item, int32_t gate, const struct bindings *then);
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
/* Whether two are the same text, however it is spelled. One of them may be NULL, for no file. */
bool binding_equal(const struct binding *a, const struct binding *b);
/* Worked out when it is first asked for; NULL if it has none. */
const char *binding_structure(const struct binding *binding);
/* The digests of what an approval covers of an artifact of that name. */
struct digests *binding_digests(struct item *item, const char *name,
				const struct artifact *artifact);
/* The node that produces the file of this name, or NULL. */
const struct node *item_producer_of(struct item *item, const char *name);

#endif
