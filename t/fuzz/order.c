/* Comments on a pull request: one that does not say "/loop" decides nothing. */
#include "graph/relay/order.h"
#include "t/fuzz/fuzz.h"

void fuzz(struct ctx *ctx, struct span raw)
{
	const struct remark comment = { .kind = REMARK_COMMENT, .body = raw.p };

	if (order_read(ctx, &comment).kind != ORDER_NONE && !span_ifind(raw, "/loop"))
		abort();
}
