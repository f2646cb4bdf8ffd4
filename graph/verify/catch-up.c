/* Running what is missing or stale, on the way to a gate. */
#include "graph/standing/shipped.h"
#include "graph/verify/verification.h"

int verification_is_due(bool *out, struct session *session, bool resubmits)
{
	static const enum rule passable[] = { RULE_NOT_LOCKED, RULE_TESTS_NOT_RUN,
					      RULE_CHANGES_REQUESTED, RULE_COUNT };
	const struct item *item = &session->item;
	const int32_t verifier = graph_verifier(item->graph);
	bool has_landed = false;

	*out = verifier != NO_NODE && !item->report.tasks_open &&
	       (resubmits || !item_is_sent_back(item));
	for (int32_t index = 0; *out && index < verifier; index++)
		*out = verdict_is_met(&item->report.verdicts.v[index]) ||
		       verdict_blocked_only_by(&item->report.verdicts.v[index], passable);
	if (*out && item->report.complete &&
	    (change_has_landed(&has_landed, &session->change) < 0 ||
	     change_read(&session->change) < 0))
		return -1;
	*out = *out && !(has_landed && !session->change.code.change.n) &&
	       verification_require_approval(session) == 0;
	return 0;
}

/* Of a node that was skipped or forced, only what has been run before can be stale. */
static bool is_excused(const struct item *item, const struct test_run *run)
{
	const struct verdict *verdict = &item->report.verdicts.v[graph_verifier(item->graph)];
	bool has_run = false;

	VEC_EACH (record, &item->records)
		has_run |= str_eq(record->row, run->name);
	return verdict->forced || (verdict->status == STATUS_SKIP && run->digest && !has_run);
}

int verification_choose_missing(bool *can_run, struct verification *verification)
{
	*can_run = false;
	if (verification_choose(verification) < 0 || (!verification->task && verification->runs.n &&
						      verification_keep_stale(verification) < 0))
		return -1;
	VEC_KEEP(run, &verification->runs,
		 verification->task || run->shipped ||
			 !is_excused(&verification->session->item, run));
	VEC_EACH (run, &verification->runs)
		*can_run |= run->procedure.steps.n > 0;
	return 0;
}

int verification_run_and_write(struct verification *verification, enum baseline baseline,
			       struct run_listener *listener)
{
	struct session *session = verification->session;
	struct runner *runner;
	int rc;

	if ((verification->plan && verification_require_approval(session) < 0) ||
	    uncommitted_refuse(&session->item, baseline, session->listener) < 0 ||
	    verification_prepare_writing(verification) < 0)
		return -1;
	runner = verification_open_runner(verification, session->repo, DEFAULT_TIMEOUT_S, listener);
	rc = verification_execute(verification, runner);
	shell_end_all(runner->shell);
	if (rc < 0 || verification_record(verification) < 0)
		return -1;
	return session_write(session, &session->item.files);
}
