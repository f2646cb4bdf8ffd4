#include "graph/judge/references.h"

#include "common/spec/ids.h"

struct references references_of(const struct trace *trace)
{
	struct references references = { 0 };
	struct ctx *ctx = trace->ctx;

	VEC_EACH (each, trace->requirements) {
		VEC_EACH (mark, &(*each)->supersedes) {
			const struct strings named = mark_references(ctx, mark);

			VEC_EACH (text, &named)
				VEC_PUSH(ctx, &references,
					 (struct reference){ *text, (*each)->path, mark->line,
							     .successor = *each });
		}
	}
	for (size_t i = 0; trace->plan && i < trace->plan->rows.n; i++) {
		const struct matrix_row *row = &trace->plan->rows.v[i];

		VEC_EACH (text, &row->shipped)
			VEC_PUSH(ctx, &references,
				 (struct reference){ *text,
						     row->criterion
							     ? row->criterion->path
							     : trace->plan->artifact->entry.path,
						     row->line, .row = row });
	}
	return references;
}

static const char *item_named(struct ctx *ctx, const char *text)
{
	return ctx_strndup(ctx, text, strcspn(text, ":"));
}

const char *reference_key(struct ctx *ctx, const struct project *project, const char *text)
{
	const char *id = strchr(text, ':');

	if (!id)
		return text;
	id = span_dup(ctx, span_trim(span_of(id + 1)));
	return ctx_format(
		ctx, "%s:%s",
		project_item_key(project, project_id_meant(ctx, project, item_named(ctx, text))),
		id_length(span_of(id)) == strlen(id) ? id_key(ctx, id) : id);
}

const char *requirement_key(struct ctx *ctx, const struct project *project, const char *item,
			    const struct requirement *requirement)
{
	return ctx_format(ctx, "%s:%s", project_item_key(project, item),
			  requirement->key ? requirement->key : requirement->id);
}

static int find_id_problem(const char **out, struct item *other, const char *text)
{
	const char *key = reference_key(other->ctx, other->project, text);
	struct strings names = { 0 };
	struct ctx *ctx = other->ctx;
	struct trace trace;
	size_t found = 0;

	if (item_trace(&trace, other) < 0)
		return -1;
	VEC_EACH (each, trace.requirements) {
		found += str_eq(requirement_key(ctx, other->project, other->id, *each), key);
		strings_add(ctx, &names, requirement_name(ctx, *each));
	}
	if (found > 1)
		*out = ctx_format(ctx, "'%s' is the name of %zu requirements of '%s'", text, found,
				  other->id);
	else if (!found)
		*out = ctx_format(ctx, "there is no requirement '%s'; '%s' has %s", text, other->id,
				  names.n ? strings_sample(ctx, &names) : "none");
	return 0;
}

int reference_find_problem(const char **out, struct item *item, const char *text)
{
	struct ctx *ctx = item->ctx;
	const char *name = item_named(ctx, text), *id = project_id_meant(ctx, item->project, name);
	const struct strings namesakes = project_ids_like(ctx, item->project, name);
	struct project project = *item->project;
	const struct project *home = NULL;
	struct item other;

	*out = NULL;
	project.archived = NULL;
	if (!strchr(text, ':') || !item_id_is_valid(name))
		*out = ctx_format(
			ctx,
			"'%s' names no shipped requirement; write <item>:<id>, as 'git loop-spec' lists them",
			text);
	else if (namesakes.n > 1)
		*out = ctx_format(ctx, "'%s' may be of any of %s; write which", text,
				  strings_sample(ctx, &namesakes));
	else if (str_eq(id, item->id))
		*out = ctx_format(
			ctx,
			"'%s' is of this very item; edit that requirement, or cite it without '%s:'",
			text, name);
	else if (project_locate_item(&home, ctx, &project, id) < 0)
		return -1;
	else if (!home)
		*out = ctx_format(
			ctx,
			"there is no work item '%s' for '%s'; 'git loop-spec' lists what is in force",
			name, text);
	if (!home)
		return 0;
	return item_open(&other, ctx, home, id) < 0 ? -1 : find_id_problem(out, &other, text);
}
