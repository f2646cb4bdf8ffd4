/* The options that choose a repository and a snapshot of it. */
#ifndef LOOP_CLI_SOURCE_H
#define LOOP_CLI_SOURCE_H

#include "common/cli/options.h"
#include "common/git/snapshot.h"

extern const struct option repo_options[], snapshot_options[];

/* Opens the repository at --repo, or else the current one. */
int source_open_repo(struct repo **out, struct ctx *ctx, const struct args *args);
/* After that has failed: whether we are outside any repository, and none was asked for. */
bool source_found_no_repo(const struct ctx *ctx, const struct args *args);
/* --rev, --worktree, else the index; HEAD where there is no work tree. */
int source_open_snapshot(struct snapshot **out, struct ctx *ctx, struct repo *repo,
			 const struct args *args);
/* Says on standard error that these were not what was judged. */
void source_hint_unstaged(struct ctx *ctx, const struct repo *repo, const struct strings *suspects);

#endif
