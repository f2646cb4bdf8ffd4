#include "graph/git-hooks/lfs.h"

#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/config.h"
#include "common/os/file.h"

int lfs_pre_push(struct ctx *ctx, const struct repo *repo, const char *kept,
		 const struct strings *arguments, struct span input)
{
	struct process lfs = repo_process(ctx, repo);
	struct config config;
	struct span hook;

	if (!access(kept, X_OK) && file_read(&hook, ctx, kept, LIMIT_YAML_BYTES) == 0 &&
	    span_find(hook, "lfs pre-push"))
		return 0;
	if (config_load(&config, ctx, repo) < 0)
		return -1;
	if (!config_get(&config, "filter.lfs.clean") && !config_get(&config, "filter.lfs.process"))
		return 0;
	if (!file_exists(path_join(ctx, repo->common_dir, "lfs")) &&
	    !config_get(&config, "lfs.storage"))
		return 0;
	strings_add_all(ctx, &lfs.argv, "git", "lfs", "pre-push", NULL);
	VEC_EACH (argument, arguments)
		strings_add(ctx, &lfs.argv, *argument);
	lfs.input = input;
	lfs.streams[1] = lfs.streams[2] = STREAM_INHERIT;
	return process_run(&lfs, ctx) < 0 ? -1 : lfs.status;
}
