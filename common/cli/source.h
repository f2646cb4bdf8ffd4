/* The options that choose a repository and a snapshot of it. */
#ifndef LOOP_CLI_SOURCE_H
#define LOOP_CLI_SOURCE_H

#include "common/cli/options.h"
#include "common/spec/item-files.h"

extern const struct option repo_options[], snapshot_options[];

/* Follows --repo, as `git -C` would, and opens the repository. */
int source_open_repo(struct repo **out, struct ctx *ctx, const struct args *args);
/* After that has failed: whether we are outside any repository, and none was asked for. */
bool source_found_no_repo(const struct ctx *ctx, const struct args *args);
/* --rev, --worktree, else the index; HEAD where there is no work tree. */
int source_open_snapshot(struct snapshot **out, struct ctx *ctx, struct repo *repo,
			 const struct args *args);
/* A path as typed, as the snapshot names it: from the top, or absolute if it is outside. */
const char *source_path(struct ctx *ctx, const struct snapshot *snapshot, const char *typed);
/* Adds the paths read from the index that are different, or only present, in the work tree. */
void source_unstaged(struct strings *out, const struct item_files *files);
/* Sends the files's phase label to the forge. An outage is told of, and is no failure. */
void source_publish_label(struct item_files *files);
/* Says on standard error that these were not what was judged. */
void source_hint_unstaged(struct ctx *ctx, const struct repo *repo, const struct strings *paths);

#endif
