/* git loop-spec */
#include "graph/view/spec.h"

#include <unistd.h>

#include "common/cli/pager.h"
#include "common/git/history.h"
#include "common/os/file.h"
#include "graph/cmd/commands.h"
#include "graph/view/document.h"

static const struct option options[] = {
	{ .name = "format",
	  .arg = "<format>",
	  .choices = "text|markdown|json|html",
	  .help = "text, markdown, json or html" },
	{ 0 },
};

static int read_living(struct living *out, struct ctx *ctx, const struct project *project)
{
	if (living_read(out, ctx, project, WITH_PASSES, NULL) < 0)
		return -1;
	living_link(out, NULL);
	return 0;
}

static int read_at(struct living *out, struct ctx *ctx, struct repo *repo, const char *rev)
{
	struct project *project = NEW(ctx, struct project);
	const char *commit;

	if (commit_named(&commit, ctx, repo, rev) < 0 ||
	    project_open_rev(project, ctx, repo, commit) < 0)
		return -1;
	return read_living(out, ctx, project);
}

static bool is_range(const char *operand)
{
	return strstr(operand, "..") && !str_after(operand, "../") && !str_eq(operand, "..");
}

/* "Nothing is asked of it" must not be said of a mistyped path, or of a tag. */
static int require_paths(struct ctx *ctx, const struct project *project,
			 const struct strings *paths)
{
	VEC_EACH (path, paths) {
		struct entry entry;

		if (snapshot_find(&entry, ctx, project->snapshot, *path) < 0)
			return -1;
		if (entry.mode || !**path ||
		    file_exists(snapshot_disk_path(ctx, project->snapshot, *path)))
			continue;
		ctx_set_error(ctx, FAILURE_TROUBLE, "there is no path '%s'", *path);
		return with_hint(ctx, "for a commit or a tag: git loop-spec --rev <commit>");
	}
	return 0;
}

static int run(struct ctx *ctx, const struct args *args)
{
	const char *format = args_get(args, "format"),
		   *typed = args->operands.n && is_range(args->operands.v[0]) ? args->operands.v[0]
									      : NULL;
	const struct range range = typed ? range_split(ctx, typed) : (struct range){ 0 };
	struct args without_operands = *args;
	struct page page = { .ctx = ctx };
	struct strings paths = { 0 };
	struct living living, before;
	struct buf out = BUF(ctx);
	struct project project;
	struct repo *repo;
	struct spec spec;

	without_operands.operands.n = 0;
	if (command_open(&project, ctx, &without_operands) < 0)
		return -1;
	repo = project.snapshot->repo;
	if (typed ? read_at(&before, ctx, repo, range.start) < 0 ||
			    read_at(&living, ctx, repo, range.end) < 0
		  : read_living(&living, ctx, &project) < 0)
		return -1;
	spec = spec_of(&living);
	spec.range = typed;
	if (typed)
		spec_keep_new(&spec, &before);
	for (size_t i = typed ? 1 : 0; i < args->operands.n; i++)
		strings_add(ctx, &paths, repo_typed_path(ctx, repo, args->operands.v[i]));
	if (paths.n)
		spec_keep_touched(&spec, &paths);
	if (!typed && !spec.requirements.n && require_paths(ctx, &project, &paths) < 0)
		return -1;
	VEC_EACH (circle, &living.circles)
		cli_warn("%s [%s]", finding_line(ctx, circle, repo->prefix), circle->rule);
	if (str_eq(format, "json"))
		spec_json(&out, &spec);
	else
		spec_page(&page, &spec, str_eq(format, "html"));
	document_write(&out, &page, format,
		       (struct terminal){ .colour = cli_wants_colour(STDOUT_FILENO) });
	return pager_write(ctx, repo, buf_span(&out));
}

const struct command spec_command = {
	.name = "git loop-spec",
	.summary = "Show the requirements in force, and what proves each.",
	.usage = "[<a>..<b>] [<options>] [-- <path>...]",
	.options = { options, snapshot_options, repo_options },
	.max_operands = SIZE_MAX,
	.run = run,
};
