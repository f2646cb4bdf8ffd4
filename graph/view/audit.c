#include "graph/view/audit.h"

#include "graph/landing/owners.h"
#include "graph/landing/reverts.h"
#include "graph/view/audit-findings.h"

static int add_next_push(struct audit *audit, struct ctx *scratch)
{
	struct push push;

	if (past_next(&push, scratch, &audit->past) < 0 || push_find_reverts(&push) < 0 ||
	    push_find_owners(&push) < 0)
		return -1;
	return audit_add_push(audit, &push);
}

int audit_run(struct audit *audit)
{
	struct past *past = &audit->past;
	struct ctx *ctx = audit->ctx;

	audit->items = json_own(ctx, json_object());
	if (past_open(past) < 0)
		return -1;
	if (!past->total && !past->has_policy) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "no commit of %s has " POLICY_PATH
			      ", so there is nothing to hold it to",
			      past->range);
		return with_hint(ctx, "git loop-audit %s --policy <file>  # tries a policy on it",
				 past->range);
	}
	while (past->done < past->total) {
		struct ctx scratch = { 0 };

		if (ctx_finish(ctx, &scratch, add_next_push(audit, &scratch)) < 0)
			return -1;
		if (audit->progress)
			audit->progress(past->done, past->total);
	}
	return 0;
}
