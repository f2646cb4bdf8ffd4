#include "common/plan/proof.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/plan/commands.h"
#include "common/spec/ids.h"

static const char *key_in_runs(const struct requirement *requirement)
{
	return requirement->key ? requirement->key : requirement->id;
}

static void list_requirements_by_row(struct proof *proof)
{
	const struct trace *trace = proof->trace;
	const struct coverage coverage = trace_rows(trace);
	struct ctx *ctx = trace->ctx;

	proof->by_row = ctx_zalloc(ctx, trace->plan->rows.n, sizeof(*proof->by_row));
	for (size_t i = 0, links = 0; i < trace->requirements->n && links <= LIMIT_REFERENCES;
	     i++) {
		struct requirement *requirement = trace->requirements->v[i];
		const struct citers rows = coverage_of(ctx, &coverage, requirement);

		for (size_t at = 0; !requirement->has_criteria && at < rows.n; at++, links++)
			VEC_PUSH(ctx,
				 &proof->by_row[(const struct matrix_row *)rows.v[at] -
						trace->plan->rows.v],
				 requirement);
	}
}

struct proof proof_open(struct item_files *files, const struct trace *trace,
			const struct records *records)
{
	struct proof proof = { .files = files, .trace = trace };
	struct ctx *ctx = files->ctx;

	VEC_EACH (run, records) {
		if (run->kind != RECORD_RUN || run->problem || !run->row)
			continue;
		map_put(ctx, run->run.red ? &proof.last_red : &proof.last, run->row, run);
		if (run->run.overrides)
			map_put(ctx, &proof.last_red, run->row, NULL);
	}
	VEC_EACH (activity, &trace->plan->activities) {
		const struct record *run = map_get(&proof.last, activity->name);

		for (size_t i = 0; run && i < run->run.tests.n; i++)
			if (str_eq(run->run.tests.v[i].value, TEST_PASSED))
				map_add(ctx, &proof.passed_tests, run->run.tests.v[i].name);
	}
	list_requirements_by_row(&proof);
	return proof;
}

static struct requirements requirements_of(const struct proof *proof,
					   const struct activity *activity)
{
	const struct plan *plan = proof->trace->plan;
	struct ctx *ctx = proof->files->ctx;
	struct requirements all = { 0 };

	VEC_EACH (id, &activity->ids) {
		const struct matrix_row *row = plan_row(ctx, plan, *id);

		if (!row)
			continue;
		VEC_EACH (each, &proof->by_row[row - plan->rows.v])
			if (map_add(ctx, &all.by_key, key_in_runs(*each)))
				VEC_PUSH(ctx, &all, *each);
	}
	return all;
}

struct named_values proof_requirements(const struct proof *proof, const struct activity *activity)
{
	const struct requirements all = requirements_of(proof, activity);
	struct ctx *ctx = proof->files->ctx;
	struct named_values digests = { 0 };

	VEC_EACH (each, &all)
		VEC_PUSH(
			ctx, &digests,
			(struct named_value){ key_in_runs(*each), requirement_digest(ctx, *each) });
	return digests;
}

struct cited_tests proof_cited_tests(const struct proof *proof, const struct activity *activity)
{
	struct ctx *ctx = proof->files->ctx;
	struct cited_tests all = { 0 };
	struct map seen = { 0 };

	for (size_t i = 0; !activity->repeats && i < activity->ids.n; i++) {
		const struct matrix_row *row =
			plan_row(ctx, proof->trace->plan, activity->ids.v[i]);

		for (size_t at = 0; row && at < row->tests.n; at++) {
			struct cited_test test = row->tests.v[at];

			test.is_shared |= row->activities > 1;
			if (map_add(ctx, &seen, test.name))
				VEC_PUSH(ctx, &all, test);
		}
	}
	return all;
}

/* Adds the hash of each file of the item that the command names, such as a script. */
static void put_named_files(struct buf *out, struct item_files *files, const char *dir,
			    const char *command)
{
	const char *folder = ctx_format(files->ctx, "%s/", path_base(dir));

	for (const char *at = command; (at = strstr(at, folder));) {
		const char *name;
		struct artifact *file;

		at += strlen(folder);
		name = ctx_strndup(files->ctx, at, strcspn(at, " \t\n\"';:|&<>()`"));
		if (!*name || str_ends(name, ".md") || str_after(name, "evidence/") ||
		    strstr(name, ".."))
			continue;
		if (item_files_get(&file, files, path_join(files->ctx, dir, name)) == 0 &&
		    item_files_load(files, file, LIMIT_EVIDENCE_BYTES) == 0 && file->text.p)
			buf_puts(out, content_hash(files->ctx, file->text));
	}
}

const char *proof_with_scripts(const struct proof *proof, const struct activity *activity,
			       const char *hash)
{
	const struct plan *plan = proof->trace->plan;
	const struct procedure procedure = commands_of_activity(proof->files, plan, activity);
	struct ctx *ctx = proof->files->ctx;
	struct buf text = BUF(ctx);

	VEC_EACH (step, &procedure.steps)
		put_named_files(&text, proof->files, plan->dir, step->text);
	if (!text.n)
		return hash;
	buf_puts(&text, hash);
	return content_hash(ctx, buf_span(&text));
}

bool run_predates(struct ctx *ctx, const struct record *run, struct requirement *requirement)
{
	return !run->run.is_vague &&
	       !str_eq(named_value_of(&run->run.requirements, key_in_runs(requirement)),
		       requirement_digest(ctx, requirement));
}

/* One activity, while its last run is judged. */
struct judged_run {
	const struct sink *sink;
	const struct proof *proof;
	const struct activity *activity;
	const struct record *run;
	const char *path;
	uint32_t line;
};

static void check_requirements(const struct judged_run *judged)
{
	const struct requirements all = requirements_of(judged->proof, judged->activity);

	VEC_EACH (each, &all) {
		const char *name = trace_name(judged->proof->trace, *each);

		if (run_predates(judged->sink->ctx, judged->run, *each))
			report_finding(
				judged->sink, RULE_EVIDENCE_STALE, judged->path, judged->line, name,
				"%s last ran before %s was as it is now; run 'git loop-verify --stale'",
				judged->activity->name, name);
	}
}

static void check_cited_tests(const struct judged_run *judged)
{
	const struct cited_tests cited = proof_cited_tests(judged->proof, judged->activity);
	const struct run_facts *facts = &judged->run->run;

	VEC_EACH (test, &cited) {
		const char *outcome = named_value_of(&facts->tests, test->name);
		const bool is_absent = !outcome || str_eq(outcome, TEST_ABSENT);

		if (str_eq(outcome, TEST_PASSED) || str_eq(outcome, TEST_UNCHECKED) ||
		    (!outcome && !facts->counts.known) ||
		    (is_absent && test->is_shared &&
		     map_get(&judged->proof->passed_tests, test->name)))
			continue;
		report_finding(
			judged->sink, RULE_TEST_MISSING, judged->path, judged->line, test->name,
			"%s cites '%s', which was %s in its last run; make it pass, and run 'git loop-verify --stale'",
			judged->activity->name, test->name, outcome ? outcome : "not looked for");
	}
}

static bool is_by_approver(const struct record *run, const struct policy *policy)
{
	return run->run.overrides || (run->run.is_vague && policy_approves(policy, run->by));
}

static void check_pass(const struct judged_run *judged)
{
	const struct record *run = judged->run;
	struct item_files *files = judged->proof->files;
	const char *name = judged->activity->name;

	check_requirements(judged);
	if (!run->command && !is_by_approver(run, files->policy) &&
	    commands_of_activity(files, judged->proof->trace->plan, judged->activity).steps.n)
		report_finding(
			judged->sink, RULE_MANUAL_OVERRIDE, judged->path, judged->line, name,
			"%s has a command, and %s passed it by hand; run 'git loop-verify', or have an approver record it",
			name, run->by);
}

/* A run from before scripts counted has the plain hash. */
static bool has_hash(const struct proof *proof, const struct activity *activity,
		     const char *recorded, const char *hash)
{
	return recorded && (str_eq(recorded, hash) ||
			    str_eq(recorded, proof_with_scripts(proof, activity, hash)));
}

/* Whether there is a run, and the plan still says of the activity what it said then. */
static bool is_run_of(const struct proof *proof, const struct record *run,
		      const struct activity *activity)
{
	const struct plan *plan = proof->trace->plan;
	struct ctx *ctx = proof->files->ctx;

	return run &&
	       (has_hash(proof, activity, run->digest, plan_activity_digest(ctx, plan, activity)) ||
		has_hash(proof, activity, run->structure,
			 plan_activity_structure(ctx, plan, activity)));
}

void proof_check(const struct sink *sink, const struct proof *proof,
		 const struct activity *activity)
{
	const struct plan *plan = proof->trace->plan;
	const char *name = activity->name;
	const struct record *run = map_get(&proof->last, name),
			    *red = map_get(&proof->last_red, name);
	const struct judged_run judged = { sink,
					   proof,
					   activity,
					   run,
					   plan_activity_path(plan, activity),
					   activity->task.item->first };
	const bool is_current = is_run_of(proof, run, activity);
	const bool has_passed = run && str_eq(run->outcome, OUTCOME_PASS);
	const char *flaw = has_passed ? "has changed since it was run" : "its last run failed";
	const char *claim = plan->rows_are_activities ? "has a result" : "is ticked";

	if (activity->task.done && !(is_current && has_passed))
		report_finding(sink, RULE_TICK_WITHOUT_RUN, judged.path, judged.line, name,
			       "%s %s, and %s; run 'git loop-verify'", name,
			       activity->criterion    ? "has a test"
			       : activity->is_implied ? "has a command"
						      : claim,
			       run ? flaw : "no run of it is recorded");
	if (activity->task.optional && !activity->task.done)
		return;
	if (is_current && has_passed)
		check_pass(&judged);
	if (is_current && test_counts_are_none(run->run.counts))
		report_finding(
			sink, RULE_TESTS_NONE, judged.path, judged.line, name,
			"the last run of %s executed no test; correct its command or its tests, and run 'git loop-verify --stale'",
			name);
	if (is_current && (has_passed || run->run.tests.n))
		check_cited_tests(&judged);
	if (is_run_of(proof, red, activity) && str_eq(red->outcome, OUTCOME_PASS))
		report_finding(
			sink, RULE_TEST_VACUOUS, judged.path, judged.line, name,
			"%s also passed without the item's code; make it test that code and run 'git loop-verify%s', or have an approver record it with --manual",
			name, plan->has_file ? " --red" : "");
}

bool test_is_cited_for(struct ctx *ctx, const struct cited_test *test,
		       const struct requirement *requirement)
{
	for (; requirement; requirement = requirement->parent)
		VEC_EACH (id, &test->requirements)
			if (str_eq(id_key(ctx, *id), requirement->key) ||
			    str_eq(id_key(ctx, *id), requirement->alias))
				return true;
	return false;
}
