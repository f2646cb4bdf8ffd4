/* git loop-trace */
#include "common/cli/pager.h"
#include "common/os/file.h"
#include "common/page/page.h"
#include "common/plan/follow.h"
#include "common/text/escape.h"
#include "common/text/json.h"
#include "graph/cmd/commands.h"
#include "graph/cmd/trace-line.h"
#include "graph/judge/follow.h"

static const struct option options[] = {
	{ .name = "format",
	  .arg = "<format>",
	  .choices = "table|json|mermaid",
	  .help = "table, json or mermaid" },
	{ 0 },
};

static void draw_table(struct buf *out, const struct traced_requirements *all)
{
	struct page page = { .ctx = out->ctx };
	struct ctx *ctx = out->ctx;
	size_t gaps = 0;

	VEC_EACH (traced, all) {
		page_paragraph(&page, "%-7s %s", traced->id,
			       span_excerpt(ctx, span_of(traced->text), 70));
		if (traced->tasks.n)
			page_paragraph(&page, "  tasks %s",
				       strings_join(ctx, &traced->tasks, ", "));
		VEC_EACH (row, &traced->rows)
			page_paragraph(&page, "  row   %s -> %s -> %s", (*row)->id,
				       (*row)->outcome ? (*row)->outcome : "?",
				       (*row)->evidence ? (*row)->evidence : "?");
		VEC_EACH (test, &traced->tests)
			page_paragraph(&page, "  test  %s -> %s -> %s", test->row, test->name,
				       test->outcome ? test->outcome : "?");
		if (traced->gaps.n)
			page_paragraph(&page, "  GAP   %s", strings_join(ctx, &traced->gaps, "; "));
		gaps += traced->gaps.n > 0;
	}
	page_write_text(out, &page, (struct terminal){ 0 });
	buf_printf(out, "%s%zu traced, %zu with gaps\n", all->n ? "\n" : "", all->n, gaps);
}

static void draw_json(struct buf *out, const char *item, const struct traced_requirements *all)
{
	static const struct json_break breaks[] = { { "requirements", .before_each = "\n  " },
						    { 0 } };
	json_t *list = json_array();

	VEC_EACH (traced, all)
		json_array_append_new(list, traced_requirement_json(traced));
	put_json(out, json_pack("{s:s,s:o}", "workItem", item, "requirements", list), breaks);
	buf_putc(out, '\n');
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

static void draw_mermaid(struct buf *out, const struct traced_requirements *all)
{
	struct drawing drawing = { .out = out };
	struct ctx *ctx = out->ctx;

	buf_puts(out,
		 "flowchart LR\n  classDef gap stroke:#c00,stroke-width:2px,stroke-dasharray:4\n");
	VEC_EACH (traced, all) {
		const char *gaps = strings_join(ctx, &traced->gaps, "; ");
		const char *start = draw_step(
			&drawing, NULL, ctx_format(ctx, "requirement %s", traced->id),
			ctx_format(ctx, "%s%s%s", traced->id, *gaps ? ": " : "", gaps), *gaps);

		VEC_EACH (task, &traced->tasks)
			draw_step(&drawing, start, ctx_format(ctx, "task %s", *task),
				  ctx_format(ctx, "task %s", *task), false);
		VEC_EACH (row, &traced->rows) {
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

static int hint_if_file(struct ctx *ctx, const char *typed)
{
	if (!typed || !file_exists(typed) || file_exists(ctx_format(ctx, "%s/.", typed)))
		return -1;
	return with_hint(ctx, "git loop-trace %s:<line>  # for a line of that file",
			 shell_word(ctx, typed));
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *format = args_get(args, "format"), *typed = command_item(args);
	struct buf out = BUF(ctx);
	struct project project;
	struct traced_requirements all;
	struct item item;

	if (typed && strchr(typed, ':'))
		return trace_line(ctx, args);
	if (command_open(&project, ctx, args) < 0)
		return -1;
	if (item_judge_named(&item, ctx, &project, typed) < 0)
		return hint_if_file(ctx, typed);
	if (item_follow(&all, &item) < 0)
		return -1;
	if (!all.n)
		cli_warn(
			"no requirement has an id; write '### Requirement 1' with numbered criteria under it");
	if (str_eq(format, "json"))
		draw_json(&out, item.id, &all);
	else if (str_eq(format, "mermaid"))
		draw_mermaid(&out, &all);
	else
		draw_table(&out, &all);
	return pager_write(ctx, project.snapshot->repo, buf_span(&out));
}

const struct command trace_command = {
	.name = "git loop-trace",
	.summary = "Follow requirements to their evidence, or a line of code to its approval.",
	.usage = "[<id> | <file>:<line>] [<options>]",
	.options = { options, snapshot_options, repo_options },
	.max_operands = 1,
	.run = run,
};
