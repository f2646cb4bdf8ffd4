/* What a review or a comment on a pull request asks for. */
#ifndef LOOP_GRAPH_RELAY_ORDER_H
#define LOOP_GRAPH_RELAY_ORDER_H

#include "common/cli/options.h"
#include "common/forge/pull.h"

enum order_kind {
	ORDER_NONE, /* it is only talk */
	ORDER_UNCLEAR,
	ORDER_APPROVE,
	ORDER_REQUEST,
	ORDER_SELECT,
};

struct order {
	enum order_kind kind;
	const char *problem;      /* of one that is unclear */
	const char *gate, *token; /* of a comment that approves */
	const char *item;         /* that a comment names, or NULL */
	struct args options;      /* of a selection */
	const char *feedback;     /* may be NULL */
};

/* Only the first line of a comment can be a command. */
struct order order_read(struct ctx *ctx, const struct remark *remark);
/* With plain line ends, within the limit, and without credentials. NULL if it is empty. */
const char *feedback_of(struct ctx *ctx, struct span text);

#endif
