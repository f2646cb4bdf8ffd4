#include "graph/agent/assignment.h"

#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/markdown/section.h"
#include "common/plan/commands.h"
#include "common/text/escape.h"
#include "graph/agent/tasks.h"
#include "graph/edit/new-item.h"
#include "graph/edit/template.h"
#include "graph/judge/quick.h"
#include "graph/judge/title.h"
#include "graph/standing/next.h"
#include "graph/standing/stale.h"
#include "graph/verify/task.h"

#define MOST_REVIEWS 5

/* Those lines of a document, without its comments. */
static const char *lines_of(struct ctx *ctx, const struct doc *doc, uint32_t first, uint32_t last)
{
	return span_dup(ctx, span_trim(span_between(doc->plain.p + doc_line_start(doc, first),
						    doc->plain.p + doc_line_start(doc, last + 1))));
}

static int add_description(struct assignment *assignment)
{
	struct item *item = assignment->item;
	struct artifact *file;
	struct span text;

	if (item_artifact(&file, item, DESCRIPTION_FILE) < 0)
		return -1;
	if (!file || !file->text.p)
		return 0;
	text = file->text;
	span_eat(&text, DESCRIPTION_HEADING);
	assignment->description = span_dup(item->ctx, span_trim(text));
	return 0;
}

static int add_products(struct assignment *assignment)
{
	struct item *item = assignment->item;
	struct ctx *ctx = item->ctx;

	VEC_EACH (step, &assignment->node->exit) {
		struct args args;
		bool runs;

		if (item_step_args(&args, &runs, item, step) < 0)
			return -1;
		if (!runs || (step->hook != &validate_artifacts && step->hook != &validate_deltas))
			continue;
		VEC_EACH (operand, &args.operands) {
			const struct strings names = strings_split(ctx, span_of(*operand), '|');
			const struct strings sections = args_all(ctx, &args, "section");
			struct product product = {
				.needs_ticks = str_eq(args_get(&args, "checkmarks"), "complete")
			};

			/* Of "Requirements*|Functional Requirements*", the first name will do. */
			VEC_EACH (name, &sections)
				strings_add(ctx, &product.sections,
					    ctx_strndup(ctx, *name, strcspn(*name, "*|")));
			if (args_get(&args, "results"))
				strings_add(ctx, &product.sections, args_get(&args, "results"));
			VEC_EACH (name, &names)
				strings_add(ctx, &product.paths,
					    path_join(ctx, item->dir,
						      item_home_of(item, &args, *name)));
			VEC_PUSH(ctx, &assignment->products, product);
		}
	}
	return 0;
}

static int add_questions_of(struct assignment *assignment, const char *path)
{
	struct ctx *ctx = assignment->item->ctx;
	struct sections sections;
	struct artifact *file;

	if (item_files_read(&file, &assignment->item->files, path) < 0)
		return -1;
	if (!file->doc)
		return 0;
	sections = question_sections(ctx, file->doc);
	VEC_EACH (section, &sections)
		if (!section_is_empty(ctx, *section))
			VEC_PUSH(ctx, &assignment->questions,
				 (struct quotation){ path,
						     lines_of(ctx, file->doc, (*section)->body_line,
							      (*section)->end_line) });
	return 0;
}

static int add_questions(struct assignment *assignment)
{
	for (int32_t index = 0; index < assignment->item->position; index++) {
		struct strings paths = { 0 };

		if (item_own_files(&paths, assignment->item, index) < 0)
			return -1;
		VEC_EACH (path, &paths)
			if (add_questions_of(assignment, *path) < 0)
				return -1;
	}
	return 0;
}

static void add_criteria(struct assigned_task *out, const struct trace *trace,
			 const struct listed_task *task)
{
	const struct requirements served = task_requirements(trace, task);

	VEC_EACH (each, &served)
		VEC_PUSH(trace->ctx, &out->criteria,
			 (struct quotation){ trace_name(trace, *each),
					     span_dup(trace->ctx, span_trim((*each)->text)) });
}

/* As `git loop-verify --task` chooses them: the task's rows, else the test commands. */
static void add_tests(struct assigned_task *out, struct item *item, const struct trace *trace,
		      const struct listed_task *task)
{
	const struct strings rows = task_list_rows(trace, task),
			     commands = item_test_commands(item);
	struct ctx *ctx = item->ctx;

	if (!rows.n && commands.n)
		VEC_PUSH(ctx, &out->tests, (struct assigned_test){ "testCommand", commands });
	for (size_t i = 0; rows.n && i < trace->plan->activities.n; i++) {
		const struct activity *activity = &trace->plan->activities.v[i];
		struct assigned_test test = { .name = activity->name };
		struct procedure procedure;
		bool is_named = false;

		VEC_EACH (id, &activity->ids)
			VEC_EACH (row, &rows)
				is_named |= str_ieq(*id, *row);
		if (!is_named)
			continue;
		procedure = commands_of_activity(&item->files, trace->plan, activity);
		VEC_EACH (step, &procedure.steps)
			strings_add(ctx, &test.commands, step->text);
		VEC_PUSH(ctx, &out->tests, test);
	}
}

bool assigned_task_can_be_verified(const struct assigned_task *task)
{
	bool all_run = task->id && task->tests.n;

	VEC_EACH (test, &task->tests)
		all_run &= test->commands.n > 0;
	return all_run;
}

int assigned_task_read(struct assigned_task *out, struct item *item, const struct trace *trace,
		       const struct listed_task *task)
{
	struct artifact *file;

	if (item_files_read(&file, &item->files, trace->tasks_path) < 0)
		return -1;
	*out = (struct assigned_task){ .id = task->id,
				       .key = task_key(item->ctx, task),
				       .title = task_title(item->ctx, &task->task),
				       .text = lines_of(item->ctx, file->doc,
							task->task.item->first,
							task->task.item->last),
				       .path = trace->tasks_path };
	add_criteria(out, trace, task);
	add_tests(out, item, trace, task);
	return 0;
}

static int add_task(struct assignment *assignment)
{
	struct item *item = assignment->item;
	const struct listed_task *next;
	struct trace trace;

	if (item_trace(&trace, item) < 0)
		return -1;
	next = tasks_are_due(item, &trace) ? tasks_next(item->ctx, &trace.task_list) : NULL;
	if (!next)
		return 0;
	assignment->task = NEW(item->ctx, struct assigned_task);
	return assigned_task_read(assignment->task, item, &trace, next);
}

/* A shallow clone that lacks the base has neither. */
static int add_code(struct assignment *assignment)
{
	struct item *item = assignment->item;
	struct change *change = assignment->change;
	struct buf diff = BUF(item->ctx);

	if (change_try_read(change) < 0 || stale_runs_describe(&assignment->stale, change) < 0)
		return -1;
	if (!change->code.change.n)
		return 0;
	buf_printf(&diff, "git diff %s -- :/ ':/!" SETTINGS_DIR "'",
		   change->base ? change->base : repo_empty_tree(item_repo(item)));
	VEC_EACH (root, &item->project->roots)
		buf_printf(&diff, " %s",
			   shell_word(item->ctx, ctx_format(item->ctx, ":/!%s", root->spec_dir)));
	assignment->diff = buf_text(&diff);
	return 0;
}

/* git-loop locks, people decide, and tasks are handed out one at a time. */
static bool is_for_the_agent(const struct assignment *assignment, const struct finding *finding)
{
	static const enum rule others[] = { RULE_NOT_LOCKED, RULE_RECORD_INVALID,
					    RULE_CHANGES_REQUESTED, RULE_REVIEW_COMMENT };

	for (size_t i = 0; i < COUNT_OF(others); i++)
		if (finding_is(finding, others[i]))
			return false;
	return !assignment->task ||
	       !(finding_is(finding, RULE_TASKS_OPEN) || finding_is(finding, RULE_TESTS_NOT_RUN));
}

static void add_findings(struct assignment *assignment)
{
	const struct item *item = assignment->item;
	const struct findings *all = &item->report.verdicts.v[item->position].findings;

	assignment->is_sent_back = findings_have(all, RULE_CHANGES_REQUESTED);
	for (enum severity severity = SEVERITY_ERROR; severity >= SEVERITY_WARNING; severity--)
		VEC_EACH (finding, all)
			if (finding->severity == severity && is_for_the_agent(assignment, finding))
				VEC_PUSH(item->ctx, &assignment->findings, *finding);
}

static void add_feedback(struct assignment *assignment)
{
	const struct item *item = assignment->item;

	for (size_t i = item->records.n; i-- > 0 && assignment->feedback.n < MOST_REVIEWS;) {
		const struct record *record = &item->records.v[i];
		const int32_t gate =
			record->problem ? NO_NODE : graph_find(item->graph, record->node);
		const bool is_settled = gate != NO_NODE &&
					str_eq(record->outcome, OUTCOME_CHANGES) &&
					item->decided[gate].review == REVIEW_APPROVED;

		if (!record->problem && record->kind == RECORD_REVIEW && record->reason &&
		    !is_settled)
			VEC_PUSH(item->ctx, &assignment->feedback, record);
	}
}

static void add_steps(struct assignment *assignment)
{
	const struct assigned_task *task = assignment->task;
	struct next_steps *steps = &assignment->steps;
	struct item *item = assignment->item;
	const struct next_step due = next_at_node(item, item->position).v[0];
	const char *id = item->id;
	struct ctx *ctx = item->ctx;

	assignment->check =
		ctx_format(ctx, "git loop-check %s --node %s --worktree", id, assignment->node->id);
	if (assignment->is_unattended)
		return;
	if (task) {
		next_add(ctx, steps,
			 task->id ? STEP(COMMIT_TASK, id, task->id) : STEP(COMMIT_CODE, id));
		next_add(ctx, steps,
			 assigned_task_can_be_verified(task) ? STEP(VERIFY_TASK, id, task->id)
							     : STEP(TICK, NULL));
	}
	if (!task && item_is_quick(item))
		next_add(ctx, steps, STEP(STAGE_CODE, NULL));
	if (due.action == ACTION_VERIFY_BY_HAND)
		next_add(ctx, steps, due);
	next_add(ctx, steps, assignment->is_sent_back ? STEP(HAND_BACK, id) : STEP(HAND_ON, id));
}

/* The files that it has changed so far, and the paths that its specs have in backticks. */
static int add_in_force(struct assignment *assignment)
{
	struct change work;
	struct item *item = assignment->item;
	struct bearing bearing;

	if (change_try_read(assignment->change) < 0)
		return -1;
	work = *assignment->change;
	if (!work.is_read)
		return 0;
	work.code.change.cap = 0;
	VEC_EACH (artifact, &item->files.asked)
		for (struct span rest = (*artifact)->doc ? (*artifact)->doc->plain : span_of(""),
				 code;
		     inline_next_code(&code, &rest);)
			if (!span_find(code, " ") && (span_find(code, ".") || span_find(code, "/")))
				VEC_PUSH(item->ctx, &work.code.change,
					 (struct file_change){ span_dup(item->ctx, code),
							       .before.mode = MODE_FILE });
	if (change_bearing_at(&bearing, &work, work.base) < 0)
		return -1;
	assignment->in_force = bearing.touched;
	return 0;
}

int assignment_build(struct assignment *assignment)
{
	struct item *item = assignment->change->item;

	assignment->item = item;
	assignment->node = &item->graph->nodes.v[item->position];
	if (item_title(&assignment->title, item) < 0 || add_description(assignment) < 0 ||
	    template_guidance(&assignment->guidance, item->ctx, item->project, item->graph,
			      assignment->node) < 0 ||
	    add_products(assignment) < 0 || add_questions(assignment) < 0 ||
	    add_task(assignment) < 0 ||
	    node_missing_artifact(&assignment->unstarted, item, item->position) < 0 ||
	    add_code(assignment) < 0 || add_in_force(assignment) < 0 ||
	    comments_open(&assignment->comments, item) < 0)
		return -1;
	if (assignment->guidance)
		assignment->guidance =
			template_fill(item->ctx, assignment->guidance,
				      (const struct setting[]){ { "id", item->id }, { 0 } })
				.p;
	add_findings(assignment);
	add_feedback(assignment);
	add_steps(assignment);
	return 0;
}
