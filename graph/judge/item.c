/* The evaluator. */
#include "graph/judge/item.h"

#include "common/base/path.h"
#include "common/markdown/task.h"
#include "graph/judge/comments.h"
#include "graph/judge/decisions.h"
#include "graph/judge/item-lookup.h"
#include "graph/judge/legacy.h"
#include "graph/judge/noted.h"
#include "graph/judge/proposal.h"
#include "graph/judge/quick.h"
#include "graph/judge/quorum.h"
#include "graph/judge/rounds.h"
#include "graph/judge/waiver.h"

int item_open(struct item *out, struct ctx *ctx, const struct project *project, const char *id)
{
	*out = (struct item){ .ctx = ctx,
			      .project = project,
			      .root = project_item_root(project, id),
			      .id = id,
			      .severities = project->policy->severities,
			      .tests_host = NO_NODE,
			      .dir = project_item_dir(ctx, project, id) };
	if (item_files_open(&out->files, ctx, project->snapshot, project->policy, out->dir) < 0)
		return -1;
	out->files.name = (struct item_name){ id, project_item_key(project, id),
					      project_item_folder(project, id) };
	item_choose_graph(out, &out->records);
	return 0;
}

const char *item_reach(const struct item *item)
{
	return item->remote_flags ? item->remote_flags : "";
}

struct repo *item_repo(const struct item *item)
{
	return item->project->snapshot->repo;
}

int item_artifact(struct artifact **out, struct item *item, const char *names)
{
	struct strings paths = { 0 };

	*out = NULL;
	if (names && item_files_match(&paths, &item->files, item->dir, names) < 0)
		return -1;
	return paths.n ? item_files_read(out, &item->files, paths.v[0]) : 0;
}

bool verdict_is_met(const struct verdict *verdict)
{
	return verdict->forced || verdict->status == STATUS_PASS || verdict->status == STATUS_SKIP;
}

bool verdict_blocked_only_by(const struct verdict *verdict, const enum rule *rules)
{
	VEC_EACH (finding, &verdict->findings) {
		const enum rule *rule = rules;

		while (*rule != RULE_COUNT && !finding_is(finding, *rule))
			rule++;
		if (*rule == RULE_COUNT && finding->severity == SEVERITY_ERROR)
			return false;
	}
	return verdict->status == STATUS_BLOCK;
}

struct sink item_sink(struct item *item, int32_t index)
{
	return (struct sink){ item->ctx, item->severities,
			      &item->report.verdicts.v[index].findings };
}

void verdict_block(struct verdict *verdict)
{
	verdict->status = STATUS_BLOCK;
	verdict->outcome = status_name(STATUS_BLOCK);
	if (!verdict->forced)
		verdict->by = NULL;
}

void item_hold_at(struct item *item, int32_t index)
{
	const struct record *force = item->decided[index].force;
	struct verdict *verdict = &item->report.verdicts.v[index];

	if (!findings_count(&verdict->findings, SEVERITY_ERROR))
		return;
	*verdict = (struct verdict){ .node = verdict->node,
				     .findings = verdict->findings,
				     .forced = force,
				     .by = force ? force->by : NULL,
				     .reason = force ? force->reason : NULL };
	verdict_block(verdict);
}

/* Whether an artifact is absent because the node that produces it was skipped. */
static int is_skipped_away(bool *out, struct item *item, const char *artifact)
{
	const int32_t producer = graph_producer(item->graph, artifact);
	struct strings paths;

	*out = false;
	if (producer == NO_NODE || item->report.verdicts.v[producer].status != STATUS_SKIP)
		return 0;
	if (item_files_match(&paths, &item->files, item->dir, artifact) < 0)
		return -1;
	*out = !paths.n;
	return 0;
}

int item_step_args(struct args *out, bool *runs, struct item *item, const struct step *step)
{
	const struct plan *plan = NULL;
	bool lost_its_files, needs_files;

	*out = step->args;
	out->operands = (struct strings){ 0 };
	*runs = true;
	if (step->unless && is_skipped_away(runs, item, step->unless) < 0)
		return -1;
	/* Tests under the criteria are a plan too. */
	if (*runs && str_eq(step->unless, item->graph->roles.plan) && item_plan(&plan, item) < 0)
		return -1;
	*runs &= !plan;
	VEC_EACH (name, &step->args.operands) {
		bool away;

		if (is_skipped_away(&away, item, *name) < 0)
			return -1;
		if (!away)
			strings_add(item->ctx, &out->operands, *name);
	}
	lost_its_files = step->args.operands.n && !out->operands.n;
	needs_files = step->hook->needs_files || step->hook == &external_hook;
	if (step->hook->instead_of_files && args_get(out, step->hook->instead_of_files))
		needs_files = false;
	if (needs_files && lost_its_files)
		*runs = false;
	return 0;
}

const char *item_home_of(const struct item *item, const struct args *step, const char *name)
{
	const char *shared = item->graph->roles.reviews, *also = args_get(step, "also");

	return shared && also && strstr(also, shared) &&
			       !entries_find(&item->files.entries,
					     path_join(item->ctx, item->dir, name))
		       ? shared
		       : name;
}

static int run_checks(struct item *item, const struct node *node, const struct sink *sink)
{
	VEC_EACH (step, &node->exit) {
		struct args args;
		struct call call = { item->ctx, &item->files, &args, item->dir, *sink, false };
		bool runs;

		if (step->hook == &verify_tests && !args_get(&step->args, "command") &&
		    item_predates_test_command(item))
			continue;
		if (step->hook->check && (item_step_args(&args, &runs, item, step) < 0 ||
					  (runs && step->hook->check(&call) < 0)))
			return -1;
	}
	return 0;
}

bool item_requires(const struct item *item, const struct node *node)
{
	return node->required || strings_have(&item->project->policy->require, node->id) ||
	       strings_have(&item->demands.nodes, node->id) || gate_quorums(item, node).n;
}

void item_demand_lane(struct item *item, const struct lane *lane)
{
	const int32_t final = graph_final_gate(item->graph);
	struct quorum quorum = lane->quorum;

	VEC_EACH (id, &lane->require)
		strings_add_once(item->ctx, &item->demands.nodes, *id);
	if (!quorum.approvals || final == NO_NODE)
		return;
	quorum.node = item->graph->nodes.v[final].id;
	VEC_PUSH(item->ctx, &item->demands.quorums, quorum);
}

int item_own_files(struct strings *out, struct item *item, int32_t index)
{
	*out = (struct strings){ 0 };
	VEC_EACH (name, &item->graph->nodes.v[index].produces) {
		struct strings paths;

		if (graph_producer(item->graph, *name) != index)
			continue;
		if (item_files_match(&paths, &item->files, item->dir, *name) < 0)
			return -1;
		VEC_EACH (path, &paths)
			strings_add(item->ctx, out, *path);
	}
	return 0;
}

/* Broken front matter is not locked, but it can still say that it is. */
static bool says_locked(const struct doc *doc)
{
	struct span rest, line;

	if (!doc || !doc->front.problem)
		return doc_is_locked(doc);
	for (rest = doc->front.first ? doc->front.text : doc->text; span_split(&line, &rest, '\n');)
		if (span_eat(&line, "status:") &&
		    span_istarts(span_skip(line, " \t\"'"), "approved"))
			return true;
	return false;
}

static int mark_claims(struct item *item, struct verdict *verdict, const struct strings *own)
{
	struct map locked = { 0 };

	for (size_t i = 0; !verdict->forced && verdict->findings.n && i < own->n; i++) {
		struct artifact *artifact;

		if (item_files_read(&artifact, &item->files, own->v[i]) < 0)
			return -1;
		if (says_locked(artifact->doc))
			map_add(item->ctx, &locked, own->v[i]);
	}
	VEC_EACH (finding, &verdict->findings)
		finding->claim = finding->severity == SEVERITY_ERROR &&
				 (finding_is(finding, RULE_SECRET) ||
				  finding_is(finding, RULE_ARTIFACT_CONFLICTED) ||
				  map_get(&locked, finding->path) ||
				  (locked.n && finding_is(finding, RULE_ARTIFACT_AMBIGUOUS)));
	return 0;
}

bool item_has_reached(const struct item *item, int32_t index)
{
	for (int32_t before = 0; before < index; before++)
		if (!verdict_is_met(&item->report.verdicts.v[before]))
			return false;
	return true;
}

static int judge_node(struct item *item, int32_t index)
{
	const struct node *node = &item->graph->nodes.v[index];
	struct verdict *verdict = &item->report.verdicts.v[index];
	const struct sink sink = item_sink(item, index);
	const struct record *skip = item->decided[index].skip, *force = item->decided[index].force;
	const bool required = item_requires(item, node);
	bool is_waived = false;
	struct strings own;

	if (item_own_files(&own, item, index) < 0 ||
	    (!skip && waiver_holds(&is_waived, item, &node->waiver, &sink) < 0))
		return -1;
	if (node->opt_in && !required &&
	    !(item->selection && strings_have(&item->selection->opt_in, node->id))) {
		verdict->via = "not-selected";
	} else if (skip) {
		verdict->via = skip->kind == RECORD_SELECT ? "selection" : "declaration";
		verdict->by = skip->by;
		verdict->reason = skip->reason;
	} else if (node->gate == GATE_SELECTION && proposal_gate(item) != NO_NODE) {
		verdict->via = "proposal";
		verdict->reason = ctx_format(item->ctx, "approving %s chooses them",
					     item->graph->nodes.v[proposal_gate(item)].id);
	} else if (node->optional && !required &&
		   (node->gate ? node->gate == GATE_SELECTION && !item->selection && !item->proposal
			       : !own.n)) {
		verdict->via = "optional";
	} else if (is_waived && !required) {
		verdict->via = "optional";
		verdict->reason =
			ctx_format(item->ctx, "%s says %s", node->waiver.file, node->waiver.key);
	}
	if (verdict->via) {
		verdict->status = STATUS_SKIP;
		verdict->outcome = "skipped";
		return 0;
	}
	if (own.n)
		item->reach = index;
	verdict->forced = force;
	if ((!item->position_only || item_has_reached(item, index)) &&
	    run_checks(item, node, &sink) < 0)
		return -1;
	if (mark_claims(item, verdict, &own) < 0)
		return -1;
	if (node->gate && decisions_judge_gate(item, index, &sink) < 0)
		return -1;
	if (force) {
		verdict->by = force->by;
		verdict->reason = force->reason;
	}
	verdict->status = status_of(&verdict->findings);
	verdict->outcome =
		verdict->status == STATUS_PASS ? node_outcome(node) : status_name(verdict->status);
	return 0;
}

static int walk(struct item *item)
{
	const struct verdict *detour = NULL; /* the skip that last took the walk past other nodes */
	int32_t next = 0;

	for (int32_t index = 0; index < (int32_t)item->graph->nodes.n; index++) {
		const struct node *node = &item->graph->nodes.v[index];
		struct verdict *verdict = &item->report.verdicts.v[index];

		if (index != next) {
			*verdict = detour ? *detour
					  : (struct verdict){ .status = STATUS_SKIP,
							      .outcome = "skipped",
							      .via = "not-selected" };
			verdict->node = node->id;
			continue;
		}
		verdict->node = node->id;
		if (judge_node(item, index) < 0)
			return -1;
		detour = verdict->status == STATUS_SKIP ? verdict : NULL;
		next = detour && node->skipped != NO_NODE ? node->skipped : node->next;
	}
	return 0;
}

static void find_position(struct item *item)
{
	struct verdict *verdicts = item->report.verdicts.v;
	const int32_t last = (int32_t)item->report.verdicts.n - 1;
	int32_t shown;

	for (item->position = 0;
	     item->position < last && verdict_is_met(&verdicts[item->position]);)
		item->position++;
	/* The terminal node has little to check, but it must not pass before the rest. */
	if (item->position < last && verdicts[last].status == STATUS_PASS) {
		verdicts[last].status = STATUS_WAIT;
		verdicts[last].outcome = status_name(STATUS_WAIT);
	}
	if (item->reach < item->position)
		item->reach = item->position;
	/* Of the nodes that work has not reached, only the first that blocks shows its findings. */
	for (shown = item->position;
	     shown < last && (verdicts[shown].status != STATUS_BLOCK || verdicts[shown].forced);)
		shown++;
	for (int32_t index = item->position + 1; index <= last; index++)
		verdicts[index].ahead =
			index > item->reach &&
			(index != shown || index == last ||
			 findings_have(&verdicts[index].findings, RULE_ARTIFACT_MISSING));
	item->report.ok = item->report.complete = verdict_is_met(&verdicts[item->position]);
	item->report.position = verdicts[item->position].node;
	item->report.phase = item->graph->nodes.v[item->position].label;
}

static void mark_repeats(struct item *item)
{
	struct map seen = { 0 };

	VEC_EACH (verdict, &item->report.verdicts) {
		VEC_EACH (finding, &verdict->findings) {
			const char *key = ctx_format(item->ctx, "%u %s %s", (unsigned)finding->line,
						     finding->path, finding->message);

			finding->repeat = !map_add(item->ctx, &seen, key);
		}
	}
}

static int count_tasks(struct item *item)
{
	struct artifact *artifact;
	struct tasks tasks;

	if (item_artifact(&artifact, item, item->graph->roles.tasks) < 0)
		return -1;
	if (artifact && artifact->doc) {
		tasks = tasks_read(item->ctx, artifact->doc);
		item->report.tasks_done = tasks.done;
		item->report.tasks_open = tasks.open;
	}
	return 0;
}

int item_judge(struct item *item)
{
	struct sink sink;
	size_t count;

	if (decisions_load(item) < 0)
		return -1;
	count = item->graph->nodes.n;
	item->report = (struct report){
		.item = item->id,
		.verdicts = { ctx_zalloc(item->ctx, count, sizeof(struct verdict)), count, 0 },
	};
	item->reach = 0;
	item->severities = item_choose_severities(item);
	if (walk(item) < 0 || item_judge_test_command(item) < 0 || item_judge_marks(item) < 0 ||
	    (!item->position_only && count_tasks(item) < 0))
		return -1;
	/* After its final decision, that is for the push gate to say. */
	sink = item_sink(item, 0);
	if (item_is_quick(item) && !item_last_decision(item) && quick_report_obstacle(&sink, item))
		item_hold_at(item, 0);
	decisions_send_back(item);
	if (noted_files_check(item) < 0)
		return -1;
	decisions_report_invalid(item);
	find_position(item);
	if (!item->position_only && (comments_report(item) < 0 || item_read_questions(item) < 0))
		return -1;
	mark_repeats(item);
	return 0;
}

static bool has_claim(const struct verdict *verdict, bool errors_only)
{
	VEC_EACH (finding, &verdict->findings)
		if (finding->claim && (!errors_only || finding->severity == SEVERITY_ERROR))
			return true;
	return false;
}

struct report item_report(struct item *item, enum fail_on fail_on, int32_t only)
{
	struct report report = item->report;

	report.verdicts.v = NULL;
	report.verdicts.n = 0;
	for (int32_t index = 0; index < (int32_t)item->report.verdicts.n; index++) {
		struct verdict verdict = item->report.verdicts.v[index];

		if (only != NO_NODE && index != only)
			continue;
		if (fail_on == FAIL_ON_UNMET)
			verdict.fails = !verdict_is_met(&verdict);
		else if (fail_on == FAIL_ON_CLAIM)
			verdict.fails = has_claim(&verdict, false);
		else
			verdict.fails = verdict.status == STATUS_BLOCK && !verdict.forced &&
					(index <= item->reach || only != NO_NODE ||
					 has_claim(&verdict, true));
		if (only != NO_NODE) {
			report.ok = verdict_is_met(&verdict);
			verdict.ahead = false;
			VEC_EACH (finding, &verdict.findings)
				finding->repeat = false;
		}
		VEC_PUSH(item->ctx, &report.verdicts, verdict);
	}
	return report;
}

int item_read(struct item *out, struct ctx *ctx, const struct project *project, const char *id)
{
	return item_open(out, ctx, project, id) < 0 ? -1 : item_judge(out);
}

int item_find(struct item **out, struct ctx *ctx, const struct project *project, const char *id)
{
	const struct project *home;

	if (project_locate_item(&home, ctx, project, id) < 0)
		return -1;
	*out = home ? NEW(ctx, struct item) : NULL;
	return home ? item_read(*out, ctx, home, id) : 0;
}

int item_judge_named(struct item *out, struct ctx *ctx, const struct project *project,
		     const char *typed)
{
	const char *id;

	if (typed && project_item_named(&id, ctx, project, typed) < 0)
		return -1;
	if (!typed && project_current_item(&id, ctx, project) < 0)
		return -1;
	return item_read(out, ctx, project, id);
}

int item_trace(struct trace *out, struct item *item)
{
	const struct trace_files names = { item->graph->roles.requirements, item->graph->roles.plan,
					   item->graph->roles.tasks };

	return trace_read(out, &item->files, item->dir, &names);
}

int item_plan(const struct plan **out, struct item *item)
{
	const struct trace_files names = { item->graph->roles.requirements, item->graph->roles.plan,
					   NULL };
	struct trace trace;

	if (trace_read(&trace, &item->files, item->dir, &names) < 0)
		return -1;
	*out = trace.plan;
	return 0;
}

int32_t item_plan_producer(const struct item *item, const struct plan *plan)
{
	return graph_producer(item->graph, plan->has_file ? item->graph->roles.plan
							  : item->graph->roles.requirements);
}
