#include "graph/edit/merge-driver.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/config.h"
#include "common/os/file.h"
#include "common/os/store.h"

#define SECTION "merge.git-loop"
#define ATTRIBUTE " merge=git-loop"
#define COMMAND                                                                                    \
	"git loop-hook merge %O %A %B || git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B"

static bool edits_artifacts(const struct graph *graph)
{
	VEC_EACH (node, &graph->nodes)
		VEC_EACH (step, &node->exit)
			if (step->hook->act)
				return true;
	return graph->roles.log;
}

static const char *attributes_path(struct ctx *ctx, const struct repo *repo)
{
	return path_join(ctx, repo->common_dir, "info/attributes");
}

static int read_attributes(struct span *out, struct ctx *ctx, const char *path)
{
	*out = span_of("");
	return file_exists(path) ? file_read_whole(out, ctx, path, LIMIT_ARTIFACT_BYTES) : 0;
}

/* What a pattern cannot hold, or would read as more than itself, stands as a wildcard. */
static const char *attribute_line(struct ctx *ctx, const char *dir)
{
	char *pattern = ctx_strdup(ctx, dir);

	for (char *c = pattern; *c; c++)
		if (is_space(*c) || is_one_of(*c, "*[\\"))
			*c = '?';
	return ctx_format(ctx, "/%s/**/*.md" ATTRIBUTE "\n", pattern);
}

static int install_for(struct ctx *ctx, const struct repo *repo, const struct root *root)
{
	const char *path = attributes_path(ctx, repo), *line = attribute_line(ctx, root->spec_dir);
	struct span old;

	if (!edits_artifacts(root->graph))
		return 0;
	if (read_attributes(&old, ctx, path) < 0)
		return -1;
	if (span_find(old, line))
		return 0;
	if (config_edit(ctx, repo, CONFIG_SET, SECTION ".driver", COMMAND) < 0 ||
	    dir_make(ctx, path_dir(ctx, path)) < 0)
		return -1;
	/* First, so that the user's own lines prevail. */
	return file_replace(ctx, path, span_of(ctx_format(ctx, "%s%s", line, old.p)), 0666);
}

int merge_driver_install(struct ctx *ctx, const struct project *project)
{
	VEC_EACH (root, &project->roots)
		if (install_for(ctx, project->snapshot->repo, root) < 0)
			return -1;
	return 0;
}

int merge_driver_uninstall(struct ctx *ctx, const struct repo *repo)
{
	const char *path = attributes_path(ctx, repo);
	struct buf kept = BUF(ctx);
	struct span old, line;

	if (read_attributes(&old, ctx, path) < 0)
		return -1;
	if (!span_find(old, ATTRIBUTE))
		return 0;
	while (span_split(&line, &old, '\n'))
		if (!span_find(line, ATTRIBUTE))
			buf_printf(&kept, "%.*s\n", SPAN_ARG(line));
	config_edit(ctx, repo, CONFIG_REMOVE, SECTION ".driver", NULL);
	return file_replace(ctx, path, buf_span(&kept), 0666);
}
