/* git loop-trace */
#include "common/plan/trace.h"

#include "common/base/limits.h"
#include "common/markdown/inline.h"
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "graph/cmd/commands.h"

static const struct option options[] = {
	{ .name = "format",
	  .arg = "<format>",
	  .choices = "table|json|mermaid",
	  .help = "table, json or mermaid" },
	{ 0 },
};

/* A row of the matrix as it is shown. Outcome and evidence may be NULL. */
struct proof {
	const char *id, *outcome, *evidence;
	bool failed;
};

/* One requirement, and all that follows from it. */
struct thread {
	const char *id, *text;
	const struct requirement *requirement;
	struct strings tasks, gaps;
	VEC(const struct proof *) rows;
};

struct threads {
	struct thread *v;
	size_t n, cap;
};

static const char *outcome_of(struct ctx *ctx, const struct result *result)
{
	if (result->outcome == OUTCOME_NOT_RUN)
		return NULL;
	return secret_mask(ctx, span_excerpt(ctx, result->outcome_text, 40));
}

/* Where its first link leads, or else its words. */
static const char *evidence_of(struct ctx *ctx, const struct result *result)
{
	struct span rest = result->evidence, link, words = rest;

	if (inline_next_link(&link, &rest))
		words = link;
	return text_is_placeholder(words) ? NULL : secret_mask(ctx, span_excerpt(ctx, words, 80));
}

/* One for each row. A result is read once, however many rows and requirements share it. */
static const struct proof *proofs_of(struct ctx *ctx, const struct plan *plan)
{
	struct proof *rows = ctx_zalloc(ctx, plan->rows.n, sizeof(*rows)),
		     *results = ctx_zalloc(ctx, plan->results.n, sizeof(*results));

	VEC_EACH (result, &plan->results)
		results[result - plan->results.v] =
			(struct proof){ .outcome = outcome_of(ctx, result),
					.evidence = evidence_of(ctx, result),
					.failed = result->outcome == OUTCOME_FAILED };
	for (size_t i = 0; i < plan->rows.n; i++) {
		if (plan->rows.v[i].result)
			rows[i] = results[plan->rows.v[i].result - plan->results.v];
		rows[i].id = plan->rows.v[i].id;
	}
	return rows;
}

static void find_gaps(struct thread *thread, const struct trace *trace, bool needs_task,
		      bool needs_row)
{
	struct ctx *ctx = trace->ctx;

	if (needs_task && !thread->tasks.n)
		strings_add(ctx, &thread->gaps, "no task");
	if (needs_row && !thread->rows.n)
		strings_add(ctx, &thread->gaps, "no row");
	VEC_EACH (row, &thread->rows) {
		const char *gap = !(*row)->outcome    ? "has no result"
				  : (*row)->failed    ? "failed"
				  : !(*row)->evidence ? "has no evidence"
						      : NULL;

		if (gap)
			strings_add(ctx, &thread->gaps, ctx_format(ctx, "%s %s", (*row)->id, gap));
	}
}

/* The graph says by which ids its tasks are traced. */
static const char *family_of(const struct graph *graph)
{
	VEC_EACH (node, &graph->nodes)
		VEC_EACH (step, &node->exit)
			if (step->hook == &trace_artifacts && args_get(&step->args, "by"))
				return args_get(&step->args, "by");
	return NULL;
}

static int follow(struct threads *out, const struct trace *trace, const char *family)
{
	const struct coverage by_tasks = trace_tasks(trace), by_rows = trace_rows(trace);
	struct ctx *ctx = trace->ctx;
	const struct proof *proofs = trace->plan ? proofs_of(ctx, trace->plan) : NULL;
	size_t links = 0;

	*out = (struct threads){ 0 };
	VEC_EACH (each, trace->requirements) {
		const struct citers tasks = coverage_of(ctx, &by_tasks, *each),
				    rows = coverage_of(ctx, &by_rows, *each);
		struct thread thread = {
			.id = trace_name(trace, *each),
			.text = secret_mask(
				ctx, span_excerpt(ctx, span_skip((*each)->text, " *_:.-—–"), 120)),
			.requirement = *each
		};

		if ((*each)->has_criteria)
			continue;
		if ((links += tasks.n + rows.n) > LIMIT_REFERENCES)
			return fail(ctx, "%s:%u: the trace has more links than the limit of %d",
				    (*each)->path, (unsigned)(*each)->line, LIMIT_REFERENCES);
		VEC_EACH (citer, &tasks) {
			const struct listed_task *listed = *citer;

			strings_add(ctx, &thread.tasks,
				    listed->id ? listed->id
					       : secret_mask(ctx, task_title(ctx, &listed->task)));
		}
		for (size_t i = 0; proofs && i < rows.n; i++)
			VEC_PUSH(ctx, &thread.rows,
				 &proofs[(const struct matrix_row *)rows.v[i] -
					 trace->plan->rows.v]);
		find_gaps(&thread, trace, coverage_expects(trace, &by_tasks, *each, family),
			  trace->plan && coverage_expects(trace, &by_rows, *each, family));
		VEC_PUSH(ctx, out, thread);
	}
	return 0;
}

static void draw_table(struct buf *out, const struct threads *threads)
{
	struct ctx *ctx = out->ctx;
	size_t gaps = 0;

	VEC_EACH (thread, threads) {
		put_terminal(out, ctx_format(ctx, "%-7s %s", thread->id,
					     span_excerpt(ctx, span_of(thread->text), 70)));
		buf_putc(out, '\n');
		if (thread->tasks.n) {
			put_terminal(out, ctx_format(ctx, "  tasks %s",
						     strings_join(ctx, &thread->tasks, ", ")));
			buf_putc(out, '\n');
		}
		VEC_EACH (row, &thread->rows) {
			const char *outcome = (*row)->outcome, *evidence = (*row)->evidence;

			put_terminal(out, ctx_format(ctx, "  row   %s -> %s -> %s", (*row)->id,
						     outcome ? outcome : "?",
						     evidence ? evidence : "?"));
			buf_putc(out, '\n');
		}
		if (thread->gaps.n)
			buf_printf(out, "  GAP   %s\n", strings_join(ctx, &thread->gaps, "; "));
		gaps += thread->gaps.n > 0;
	}
	buf_printf(out, "%s%zu traced, %zu with gaps\n", threads->n ? "\n" : "", threads->n, gaps);
}

static void draw_json(struct buf *out, const char *item, const struct threads *threads)
{
	buf_printf(out, "{\"workItem\": \"%s\", \"requirements\": [", item);
	VEC_EACH (thread, threads) {
		buf_printf(out, "%s\n  {\"line\": %u", thread == threads->v ? "" : ",",
			   (unsigned)thread->requirement->line);
		put_json_member(out, "path", thread->requirement->path);
		put_json_member(out, "id", thread->id);
		put_json_member(out, "text", thread->text);
		buf_puts(out, ", \"tasks\": ");
		put_json_array(out, &thread->tasks);
		buf_puts(out, ", \"rows\": [");
		VEC_EACH (row, &thread->rows) {
			buf_printf(out, "%s{\"id\": \"%s\"", row == thread->rows.v ? "" : ", ",
				   (*row)->id);
			put_json_member(out, "result", (*row)->outcome);
			put_json_member(out, "evidence", (*row)->evidence);
			buf_putc(out, '}');
		}
		buf_puts(out, "], \"gaps\": ");
		put_json_array(out, &thread->gaps);
		buf_putc(out, '}');
	}
	buf_puts(out, "]}\n");
}

struct drawing {
	struct buf *out;
	struct map seen; /* nodes by what they stand for, and edges */
};

/* Draws the node if it is new, then the edge to it, and returns its id. */
static const char *draw_step(struct drawing *drawing, const char *from, const char *key,
			     const char *label, bool gap)
{
	struct ctx *ctx = drawing->out->ctx;
	char *id = map_get(&drawing->seen, key);

	if (!id) {
		map_put(ctx, &drawing->seen, key, id = ctx_format(ctx, "n%zu", drawing->seen.n));
		buf_printf(drawing->out, "  %s[", id);
		put_mermaid_label(drawing->out, label);
		buf_puts(drawing->out, gap ? "]:::gap\n" : "]\n");
	}
	if (from && map_add(ctx, &drawing->seen, ctx_format(ctx, "%s %s", from, id)))
		buf_printf(drawing->out, "  %s --> %s\n", from, id);
	return id;
}

static void draw_mermaid(struct buf *out, const struct threads *threads)
{
	struct drawing drawing = { .out = out };
	struct ctx *ctx = out->ctx;

	buf_puts(out,
		 "flowchart LR\n  classDef gap stroke:#c00,stroke-width:2px,stroke-dasharray:4\n");
	VEC_EACH (thread, threads) {
		const char *gaps = strings_join(ctx, &thread->gaps, "; ");
		const char *start = draw_step(
			&drawing, NULL, ctx_format(ctx, "requirement %s", thread->id),
			ctx_format(ctx, "%s%s%s", thread->id, *gaps ? ": " : "", gaps), *gaps);

		VEC_EACH (task, &thread->tasks)
			draw_step(&drawing, start, ctx_format(ctx, "task %s", *task),
				  ctx_format(ctx, "task %s", *task), false);
		VEC_EACH (row, &thread->rows) {
			const char *outcome = (*row)->outcome, *evidence = (*row)->evidence,
				   *id = (*row)->id;
			const char *at = draw_step(&drawing, start, ctx_format(ctx, "row %s", id),
						   id, false);

			at = draw_step(&drawing, at, ctx_format(ctx, "result %s", id),
				       outcome ? outcome : "no result", !outcome);
			if (evidence)
				draw_step(&drawing, at, ctx_format(ctx, "evidence %s", evidence),
					  evidence, false);
		}
	}
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *format = args_get(args, "format");
	struct buf out = BUF(ctx);
	struct project project;
	struct threads threads;
	struct trace trace;
	struct item item;

	if (command_open(&project, ctx, args) < 0 ||
	    command_judge(&item, ctx, &project, args) < 0 ||
	    trace_read(&trace, &item.files, item.dir,
		       &(struct trace_files){ item.graph->roles.requirements,
					      item.graph->roles.plan, item.graph->roles.tasks }) <
		    0)
		return -1;
	if (follow(&threads, &trace, family_of(item.graph)) < 0)
		return -1;
	if (!threads.n)
		cli_tell(
			"warning",
			"no requirement has an id; write '### Requirement 1' with numbered criteria under it");
	if (str_eq(format, "json"))
		draw_json(&out, item.id, &threads);
	else if (str_eq(format, "mermaid"))
		draw_mermaid(&out, &threads);
	else
		draw_table(&out, &threads);
	return cli_write(ctx, buf_span(&out));
}

const struct command trace_command = {
	.name = "git loop-trace",
	.summary = "Follow each requirement to its tasks, tests, results and evidence.",
	.usage = "[<id>] [<options>]",
	.options = { options, snapshot_options, repo_options },
	.max_operands = 1,
	.run = run,
};
