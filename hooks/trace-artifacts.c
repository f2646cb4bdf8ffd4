/* Whether requirements, plan and tasks agree with each other. */
#include "common/plan/commands.h"
#include "common/plan/shell-text.h"
#include "common/plan/trace.h"
#include "common/spec/ids.h"
#include "hooks/ticks.h"

static const struct option options[] = {
	{ .name = "as",
	  .arg = "<kind>",
	  .choices = "plan|ticks|tasks|criteria",
	  .help = "judge the file as a 'plan' (the default), its 'ticks', 'tasks', or 'criteria' with their tests" },
	{ .name = "requirements", .arg = "<file>", .help = "where requirements are defined" },
	{ .name = "plan",
	  .arg = "<file>",
	  .help = "the testing plan; each task must then name a test" },
	{ .name = "by", .arg = "<prefix>", .help = "only ids with this prefix need to be cited" },
	{ 0 },
};

/* An id of a family that is not numbered anywhere, such as NFR4, cannot be looked up. */
static void check_citations(struct call *call, const struct trace *trace, const struct strings *ids,
			    const char *path, uint32_t line)
{
	VEC_EACH (id, ids) {
		const char *key = id_key(call->ctx, *id);

		if (!map_get(&trace->requirements->by_key, key) &&
		    map_get(&trace->requirements->families, id_family(call->ctx, key)))
			report_finding(&call->sink, RULE_ID_UNKNOWN, path, line, *id,
				       "there is no requirement '%s'", *id);
	}
}

static void check_coverage(struct call *call, const struct trace *trace,
			   const struct coverage *coverage, enum rule rule, const char *citer)
{
	VEC_EACH (each, trace->requirements) {
		const struct requirement *requirement = *each;
		const char *name;

		if (!coverage_expects(trace, coverage, requirement, args_get(call->args, "by")) ||
		    coverage_of(call->ctx, coverage, requirement).n)
			continue;
		name = trace_name(trace, requirement);
		report_finding(&call->sink, rule, requirement->path, requirement->line, name,
			       "no %s cites %s", citer, name);
	}
}

static void check_strays(struct call *call, const struct trace *trace)
{
	VEC_EACH (stray, &trace->requirements->strays) {
		const char *heading = span_excerpt(call->ctx, stray->heading, 60);

		if (stray->namesake)
			report_finding(&call->sink, RULE_ID_DUPLICATE, stray->path, stray->line,
				       stray->namesake->id,
				       "%s is on line %u already; give this one an id of its own",
				       trace_name(trace, stray->namesake),
				       (unsigned)stray->namesake->line);
		else
			report_finding(
				&call->sink, RULE_ID_MISSING, stray->path, stray->line, heading,
				"this criterion under '%s' has no id, so nothing can cite it; start it with one, such as R1.2, or number it under '### Requirement <n>'",
				heading);
	}
}

static void check_masks(struct call *call, const struct plan *plan)
{
	VEC_EACH (activity, &plan->activities) {
		const struct procedure procedure =
			commands_of_activity(call->files, plan, activity);

		VEC_EACH (step, &procedure.steps) {
			const char *mask = shell_text_mask(call->ctx, step->text);

			if (mask && !activity->criterion)
				report_finding(
					&call->sink, RULE_STATUS_MASKED, plan->artifact->entry.path,
					activity->task.item->first, activity->name,
					"a command of %s ends in '%s', so its failure would not show; remove that, as the output is kept anyway",
					activity->name, mask);
		}
	}
}

/* Working out the commands is costly, and few plans have any of these words. */
static bool may_mask(struct span text)
{
	for (const char *bar; (bar = span_find(text, "|"));) {
		text = span_skip(span_between(bar + 1, text.p + text.n), "& \t\n");
		if (span_starts(text, "tee") || span_starts(text, "tail") ||
		    span_starts(text, "head") || span_starts(text, "true") ||
		    span_starts(text, ":"))
			return true;
	}
	return false;
}

static void check_plan(struct call *call, const struct trace *trace)
{
	const struct coverage coverage = trace_rows(trace);
	const char *path = trace->plan->artifact->entry.path;

	VEC_EACH (row, &trace->plan->rows) {
		const struct matrix_row *first = plan_row(call->ctx, trace->plan, row->id);
		struct strings certain = { 0 };

		if (first->line != row->line)
			report_finding(&call->sink, RULE_ID_DUPLICATE, path, row->line, row->id,
				       "%s is on line %u already; give this row an id of its own",
				       row->id, (unsigned)first->line);
		if (!row->explained)
			report_finding(&call->sink, RULE_NA_UNEXPLAINED, path, row->line, row->id,
				       "%s does not apply, and gives no reason; add one", row->id);
		if (row->applies && !first->activities)
			report_finding(
				&call->sink, RULE_ACTIVITY_MISSING, path, row->line, row->id,
				"%s applies, and has no activity; add '- [ ] %s' under 'Verification activities'",
				row->id, row->id);
		VEC_EACH (id, &row->requirements)
			if (!is_digit(**id)) /* in prose, that may be a version */
				strings_add(call->ctx, &certain, *id);
		check_citations(call, trace, &certain, path, row->line);
	}
	VEC_EACH (activity, &trace->plan->activities)
		VEC_EACH (id, &activity->ids)
			if (trace->plan->rows.n && ids_are_kin(*id, trace->plan->rows.v[0].id) &&
			    !plan_row(call->ctx, trace->plan, *id))
				report_finding(&call->sink, RULE_ID_UNKNOWN, path,
					       activity->task.item->first, *id,
					       "the test matrix has no row '%s'", *id);
	if (may_mask(trace->plan->artifact->doc->plain))
		check_masks(call, trace->plan);
	check_coverage(call, trace, &coverage, RULE_REQUIREMENT_UNTESTED,
		       "row of the testing plan");
}

struct visit {
	const struct listed_task *listed;
	size_t next; /* the dependency to follow */
	bool open, done;
};

/* Depth first, with a stack of its own: a chain may be as long as the list. */
static void check_cycles(struct call *call, const struct trace *trace, const struct map *by_key,
			 struct visit *visits)
{
	VEC(struct visit *) stack = { 0 };

	for (size_t i = 0; i < trace->task_list.n; i++) {
		if (!visits[i].done)
			VEC_PUSH(call->ctx, &stack, &visits[i]);
		while (stack.n) {
			struct visit *top = stack.v[stack.n - 1], *next;

			top->done = top->next == top->listed->dependencies.n;
			top->open = !top->done;
			if (top->done) {
				stack.n--;
				continue;
			}
			next = map_get(by_key,
				       id_key(call->ctx, top->listed->dependencies.v[top->next++]));
			if (next && next->open)
				report_finding(
					&call->sink, RULE_DEPENDENCY_CYCLE, trace->tasks_path,
					top->listed->task.item->first, top->listed->id,
					"task %s depends on task %s, which cannot be done before it",
					top->listed->id, next->listed->id);
			else if (next && !next->done)
				VEC_PUSH(call->ctx, &stack, next);
		}
	}
}

static void check_task(struct call *call, const struct trace *trace, const struct map *by_key,
		       const struct listed_task *listed)
{
	const uint32_t line = listed->task.item->first;
	const char *path = trace->tasks_path;

	if (trace->plan && trace->plan->has_file && !listed->names_test)
		report_finding(&call->sink, RULE_TASK_UNTESTED, path, line,
			       listed->id ? listed->id : task_title(call->ctx, &listed->task),
			       "this task names no test; add '_Test:_' and a row of the plan");
	VEC_EACH (id, &listed->tests)
		if (trace->plan && trace->plan->rows.n &&
		    ids_are_kin(*id, trace->plan->rows.v[0].id) &&
		    !plan_row(call->ctx, trace->plan, *id))
			report_finding(&call->sink, RULE_ID_UNKNOWN, path, line, *id,
				       "the test matrix has no row '%s'", *id);
	VEC_EACH (id, &listed->dependencies)
		if (!map_get(by_key, id_key(call->ctx, *id)))
			report_finding(&call->sink, RULE_ID_UNKNOWN, path, line, *id,
				       "there is no task '%s'", *id);
	check_citations(call, trace, &listed->requirements, path, line);
}

static void check_tasks(struct call *call, const struct trace *trace)
{
	struct visit *visits = ctx_zalloc(call->ctx, trace->task_list.n, sizeof(*visits));
	const struct coverage coverage = trace_tasks(trace);
	struct map by_key = { 0 };

	for (size_t i = 0; i < trace->task_list.n; i++) {
		const char *key = trace->task_list.v[i].id
					  ? id_key(call->ctx, trace->task_list.v[i].id)
					  : NULL;

		visits[i].listed = &trace->task_list.v[i];
		if (key)
			map_put(call->ctx, &by_key, key, &visits[i]);
		/* "Depends on: 3" may mean T3. */
		if (key && !map_get(&by_key, key + strcspn(key, "0123456789")))
			map_put(call->ctx, &by_key, key + strcspn(key, "0123456789"), &visits[i]);
	}
	VEC_EACH (listed, &trace->task_list)
		check_task(call, trace, &by_key, listed);
	check_cycles(call, trace, &by_key, visits);
	if (trace->task_list.n)
		check_coverage(call, trace, &coverage, RULE_REQUIREMENT_UNPLANNED, "task");
}

#define UNNUMBERED                                                                                 \
	"this criterion has no number of its own; put it in one numbered list under 'Requirements'"

static bool is_loose_demand(const struct block *block, const struct requirements *requirements)
{
	VEC_EACH (each, &requirements->borrowed)
		if (requirement_has_line(*each, block->first))
			return false;
	VEC_EACH (each, requirements)
		if (requirement_has_line(*each, block->first))
			return false;
	return block->kind == BLOCK_TEXT &&
	       (span_find_word(block->text, "shall") || span_find_word(block->text, "must"));
}

/* Whatever stands under "Requirements" must be criteria, and each must have its test. */
static int check_criteria(struct call *call, const char *operand)
{
	const struct strings names =
		policy_headings(call->ctx, call->files->policy, "Requirements");
	struct artifacts opened;
	struct coverage coverage;
	struct sections sections;
	struct trace trace;

	if (hook_open(&opened, call, operand) < 0 ||
	    trace_read(&trace, call->files, call->dir,
		       &(struct trace_files){ .requirements = operand }) < 0)
		return -1;
	if (!opened.n)
		return 0;
	coverage = trace_rows(&trace);
	sections = sections_named(call->ctx, opened.v[0]->doc, &names);
	if (sections.n && !section_is_empty(call->ctx, sections.v[0]) && !trace.requirements->n &&
	    !trace.requirements->borrowed.n && !trace.requirements->strays.n)
		report_finding(
			&call->sink, RULE_CRITERION_UNTESTED, opened.v[0]->entry.path,
			sections.v[0]->line, "",
			"it lists no criterion; number each, as in '1. WHEN ... THEN ... SHALL ...', or for a refactoring delete the section");
	for (size_t i = 0; sections.n && i < sections.v[0]->body.n; i++)
		if (is_loose_demand(&sections.v[0]->body.v[i], trace.requirements))
			report_finding(
				&call->sink, RULE_CRITERION_UNTESTED, opened.v[0]->entry.path,
				sections.v[0]->body.v[i].first, "", UNNUMBERED "%s",
				span_find(sections.v[0]->body.v[i].text, "\xc2\xa0")
					? ", and retype its no-break spaces, which start no list"
					: "");
	VEC_EACH (stray, &trace.requirements->strays)
		report_finding(&call->sink, RULE_CRITERION_UNTESTED, stray->path, stray->line, "",
			       UNNUMBERED);
	VEC_EACH (each, trace.requirements)
		if (!(*each)->has_criteria && !coverage_of(call->ctx, &coverage, *each).n)
			report_finding(
				&call->sink, RULE_CRITERION_UNTESTED, (*each)->path, (*each)->line,
				trace_name(&trace, *each),
				"%s has no test; put '- _Test:_ `<command>`' under it, with the backticks",
				trace_name(&trace, *each));
	return 0;
}

static int check(struct call *call)
{
	const char *kind = args_get(call->args, "as");
	const bool tasks = str_eq(kind, "tasks");

	VEC_EACH (operand, &call->args->operands) {
		const struct trace_files files = { args_get(call->args, "requirements"),
						   tasks ? args_get(call->args, "plan") : *operand,
						   tasks ? *operand : NULL };
		struct artifacts opened;
		struct trace trace;

		if (str_eq(kind, "criteria")) {
			if (check_criteria(call, *operand) < 0)
				return -1;
			continue;
		}
		if (hook_open(&opened, call, *operand) < 0 ||
		    (opened.n && trace_read(&trace, call->files, call->dir, &files) < 0))
			return -1;
		if (!opened.n)
			continue;
		if (!str_eq(kind, "ticks"))
			check_strays(call, &trace);
		if (tasks)
			check_tasks(call, &trace);
		else if (!str_eq(kind, "ticks"))
			check_plan(call, &trace);
		else if (ticks_check(call, &trace) < 0)
			return -1;
	}
	return 0;
}

const struct hook trace_artifacts = {
	.name = "trace-artifacts",
	.summary = "Check that requirements, testing plan and tasks agree.",
	.usage = "[<options>] <file>...",
	.options = options,
	.needs_files = true,
	.check = check,
};
