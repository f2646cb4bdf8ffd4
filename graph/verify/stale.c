/* Which of the chosen runs have nothing fresh to show. */
#include "graph/standing/stale.h"
#include "common/plan/proof.h"
#include "graph/judge/quick.h"
#include "graph/judge/runs.h"
#include "graph/verify/verification.h"

/* The activities that a check finds fault with. Only that of a one-file item reruns a red run too.
 */
static int list_unproven(struct map *out, struct item *item)
{
	enum severity severities[RULE_COUNT];
	struct trace trace;
	struct proof proof;

	for (size_t rule = 0; rule < RULE_COUNT; rule++)
		severities[rule] = rule == RULE_TEST_VACUOUS && !item_is_quick(item)
					   ? SEVERITY_OFF
					   : item->project->policy->severities[rule];
	severities[RULE_TICK_WITHOUT_RUN] = severities[RULE_EVIDENCE_STALE] = SEVERITY_WARNING;
	if (item_trace(&trace, item) < 0)
		return -1;
	if (!trace.plan)
		return 0;
	proof = proof_open(&item->files, &trace, &item->records);
	VEC_EACH (activity, &trace.plan->activities) {
		struct findings findings = { 0 };

		proof_check(&(struct sink){ item->ctx, severities, &findings }, &proof, activity);
		if (findings.n)
			map_add(item->ctx, out, activity->name);
	}
	return 0;
}

/* Whether a node still waits for a test command, whatever has passed at another. */
static bool awaits_tests(const struct item *item)
{
	VEC_EACH (verdict, &item->report.verdicts)
		if (findings_have(&verdict->findings, RULE_TESTS_NOT_RUN))
			return true;
	return false;
}

int verification_keep_stale(struct verification *verification)
{
	struct item *item = &verification->session->item;
	struct map fresh = { 0 }, unproven = { 0 };
	struct test_runs *runs = &verification->runs;
	struct ctx *ctx = item->ctx;
	struct records passed, stale;
	size_t kept = 0;

	if (verification_note_code(verification) < 0 || item_answering_runs(&passed, item) < 0 ||
	    stale_runs_find(&stale, &verification->session->change) < 0 ||
	    list_unproven(&unproven, item) < 0)
		return -1;
	VEC_EACH (run, &passed)
		if (run->row || !(awaits_tests(item) || test_counts_are_none(run->run.counts)))
			map_add(ctx, &fresh, run_name(run));
	VEC_EACH (run, runs) {
		const struct record *last =
			run->shipped ? bearing_run_of(item, run->shipped) : NULL;

		if (last && (str_eq(last->outcome, OUTCOME_PASS) ||
			     str_eq(last->outcome, OUTCOME_UNPROVED)))
			map_add(ctx, &fresh, run->name);
	}
	VEC_EACH (run, &stale)
		map_put(ctx, &fresh, run_name(run), NULL);
	for (size_t i = 0; i < runs->n; i++) {
		const char *name = runs->v[i].digest || runs->v[i].shipped
					   ? runs->v[i].name
					   : test_run_command(ctx, &runs->v[i]);

		if (!map_get(&fresh, name) || map_get(&unproven, name))
			runs->v[kept++] = runs->v[i];
	}
	runs->n = kept;
	return 0;
}
