#include "graph/git-hooks/lfs.h"

#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/config.h"
#include "common/git/hooks.h"
#include "common/os/file.h"

int lfs_pre_push(struct ctx *ctx, const struct repo *repo, const char *kept,
		 const struct strings *arguments, struct span input)
{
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
	return hooks_run_lfs(ctx, repo, arguments, input);
}
