#include "graph/verify/by-hand.h"

#include "common/text/escape.h"

int by_hand_check(struct test_run *run, struct session *session)
{
	const struct policy *policy = session->project.policy;
	const enum severity severity = policy->severities[RULE_MANUAL_OVERRIDE];
	struct ctx *ctx = session->ctx;
	const char *complaint;

	if (!run->has_command || !str_eq(run->outcome, OUTCOME_PASS))
		return 0;
	run->facts.overrides = policy_approves(policy, session->who.email);
	if (run->facts.overrides || severity == SEVERITY_OFF)
		return 0;
	complaint = ctx_format(
		ctx, "%s has a command, and only an approver may pass it by hand [manual-override]",
		run->name);
	if (severity == SEVERITY_WARNING) {
		session->listener->warn("%s", complaint);
		return 0;
	}
	ctx_set_error(ctx, FAILURE_REFUSED, "%s", complaint);
	return with_hint(ctx, "git loop-verify %s --only %s", session->item.id,
			 shell_word(ctx, run->name));
}
