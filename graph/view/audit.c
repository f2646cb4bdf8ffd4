#include "graph/view/audit.h"

#include "graph/landing/owners.h"
#include "graph/landing/reverts.h"
#include "graph/view/audit-findings.h"

static int add_next_push(struct audit *audit)
{
	struct ctx scratch = { 0 };
	struct push push;
	int rc = past_next(&push, &scratch, &audit->past);

	if (rc == 0 && (push_find_reverts(&push) < 0 || push_find_owners(&push) < 0 ||
			audit_add_push(audit, &push) < 0))
		rc = -1;
	if (rc < 0)
		ctx_copy_error(audit->ctx, &scratch);
	ctx_release(&scratch);
	return rc;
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
		if (add_next_push(audit) < 0)
			return -1;
		if (audit->progress)
			audit->progress(past->done, past->total);
	}
	return 0;
}
