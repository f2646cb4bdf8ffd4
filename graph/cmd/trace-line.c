#include "graph/cmd/trace-line.h"

#include "common/base/timestamp.h"
#include "common/text/json.h"
#include "common/text/secret.h"
#include "graph/view/details.h"
#include "graph/view/origin.h"

static int say_item(struct ctx *ctx, const struct origin_item *found)
{
	const struct record *waiver = found->waiver;
	struct strings lines = { 0 };

	strings_add(ctx, &lines,
		    ctx_format(ctx, "item      %s: %s%s%s", found->item->id, found->title,
			       found->task ? ", task " : "", found->task ? found->task : ""));
	VEC_EACH (requirement, &found->requirements)
		strings_add(ctx, &lines,
			    ctx_format(ctx, "  %-7s %s", requirement->id,
				       span_excerpt(ctx, span_of(requirement->text), 200)));
	VEC_EACH (approval, &found->approvals)
		strings_add(ctx, &lines,
			    ctx_format(ctx, "approved  by %s on %.10s, at %s (%s)", (*approval)->by,
				       (*approval)->at, (*approval)->node,
				       (*approval)->is_signed ? "signed" : "unsigned"));
	if (waiver)
		strings_add(ctx, &lines,
			    ctx_format(ctx, "approved  by nobody: %s %s the final gate", waiver->by,
				       waiver->kind == RECORD_FORCE ? "forced" : "skipped"));
	else if (!found->approvals.n)
		strings_add(ctx, &lines, "approved  by nobody");
	return cli_say_lines(ctx, &lines);
}

static int say_origin(struct ctx *ctx, const struct line_origin *origin)
{
	const struct commit *commit = origin->commit;

	if (cli_say(ctx, "line      %s",
		    span_excerpt(ctx, span_of(secret_mask(ctx, origin->text)), 200)) < 0)
		return -1;
	if (!commit)
		return cli_say(ctx, "commit    none: the line is not committed yet");
	if (cli_say(ctx, "commit    %s, by %s on %.10s", commit_name(ctx, commit), commit->author,
		    time_text(ctx, commit->authored_at)) < 0)
		return -1;
	VEC_EACH (found, &origin->items)
		if (say_item(ctx, found) < 0)
			return -1;
	if (!origin->items.n && cli_say(ctx, "item      none") < 0)
		return -1;
	if (origin->refusal)
		return cli_say(ctx, "push      the push gate refuses what brought it: %s",
			       secret_mask(ctx, origin->refusal));
	return origin->is_judged
		       ? 0
		       : cli_say(ctx,
				 "push      not judged: the commit is from before git-loop was adopted");
}

static json_t *item_json(const struct origin_item *found)
{
	json_t *requirements = json_array(), *approvals = json_array();

	VEC_EACH (requirement, &found->requirements)
		json_array_append_new(requirements, traced_requirement_json(requirement));
	VEC_EACH (approval, &found->approvals)
		json_array_append_new(approvals, approval_json(*approval));
	return json_pack("{s:s,s:o,s:o,s:o,s:o}", "workItem", found->item->id, "title",
			 json_from(found->title), "task", json_from(found->task), "requirements",
			 requirements, "approvals", approvals);
}

static int print_json(struct ctx *ctx, const struct line_origin *origin)
{
	json_t *items = json_array();
	struct buf out = BUF(ctx);

	VEC_EACH (found, &origin->items)
		json_array_append_new(items, item_json(found));
	put_json(&out,
		 json_pack("{s:o,s:o,s:o,s:o}", "commit",
			   json_from(origin->commit ? origin->commit->oid : NULL), "author",
			   json_from(origin->commit ? origin->commit->author : NULL), "items",
			   items, "refusal",
			   json_from(origin->refusal ? secret_mask(ctx, origin->refusal) : NULL)),
		 NULL);
	buf_putc(&out, '\n');
	return cli_write(ctx, buf_span(&out));
}

int trace_line(struct ctx *ctx, const struct args *args)
{
	const char *typed = args->operands.v[0], *colon = strrchr(typed, ':'),
		   *format = args_get(args, "format");
	const char *rev = args_get(args, "rev"), *commit = NULL;
	struct args without_operands = *args;
	struct line_origin origin;
	struct project project;
	struct repo *repo;
	uint64_t line;

	if (!str_to_number(&line, colon + 1, INT32_MAX) || !line)
		return fail(ctx, "'%s' is no line; write <file>:<line>, such as src/app.c:12",
			    typed);
	if (str_eq(format, "mermaid"))
		return fail(ctx, "a line is traced as table or json");
	without_operands.operands.n = 0;
	if (command_open(&project, ctx, &without_operands) < 0)
		return -1;
	repo = project.snapshot->repo;
	if ((rev || !repo->work_tree) &&
	    repo_resolve(&commit, ctx, repo, rev ? rev : "HEAD", "commit") < 0)
		return -1;
	if (line_origin_find(&origin, ctx, &project, commit,
			     repo_typed_path(ctx, repo, span_dup(ctx, span_between(typed, colon))),
			     (uint32_t)line) < 0)
		return -1;
	return str_eq(format, "json") ? print_json(ctx, &origin) : say_origin(ctx, &origin);
}
