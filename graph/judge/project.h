/* A snapshot, with the policy and the graphs that it is judged by. */
#ifndef LOOP_GRAPH_JUDGE_PROJECT_H
#define LOOP_GRAPH_JUDGE_PROJECT_H

#include "common/git/changes.h"
#include "graph/judge/roots.h"

struct project {
	struct snapshot *snapshot;
	const struct policy *policy;
	struct roots roots;
	const struct item_ids *ids; /* NULL where every id is simply a folder's name */
	const char *archived;       /* if set, the folder of the one item that is asked about */
};

/* Trees under one policy. */
struct projects {
	struct project **v;
	size_t n, cap;
};

/* Reads the policy and the graphs from `snapshot`. `ids` are items that will be asked for. */
int project_open(struct project *out, struct ctx *ctx, struct snapshot *snapshot,
		 const struct strings *ids);

/* Opens the repository at `dir`, as repo_open() does, and reads its index, or a bare one's HEAD. */
int project_open_dir(struct project *out, struct ctx *ctx, const char *dir);
/* The same project through a new handle on the repository, for another thread. */
struct project *project_clone(struct ctx *ctx, const struct project *project);

/* The project of a tree, through a handle that another thread has already. */
struct project *project_through(struct ctx *ctx, struct repo *repo, const struct project *project);
/* Opens the project as a commit or tree has it. */
int project_open_rev(struct project *out, struct ctx *ctx, struct repo *repo, const char *rev);
/* The same under that policy, if it has a text. */
int project_open_trial(struct project *out, struct ctx *ctx, struct repo *repo, const char *rev,
		       struct policy_trial trial);
/* A test command goes with the code: takes that of the commit's own policy, if it can be read. */
void project_take_test_command(struct project *project, struct ctx *ctx, const char *rev);
/* Under the policy of the commit `judge`, as the push gate will read it, but with its own test
 * command. If `judge` is NULL or has no policy, under its own. */
int project_open_as_pushed(struct project *out, struct ctx *ctx, struct repo *repo, const char *rev,
			   const char *judge);
/* A commit or tree under the policy, the graphs and the ids of `project`. */
int project_at(struct project **out, struct ctx *ctx, const struct project *project,
	       const char *rev);
/*
 * A tree without a policy takes the baseline of the work that brings one. It takes the roots too,
 * unless those would leave its own items out.
 */
int project_follow_adoption(struct project *project, struct ctx *ctx,
			    const struct project *adopting);

/* Whether a path is outside the spec folder, the settings and what the policy exempts. */
bool project_is_code(const struct project *project, const char *path);
struct file_changes project_code_of(struct ctx *ctx, const struct project *project,
				    const struct file_changes *all);
/* Whether the policy protects that branch, which may be NULL. */
bool project_protects(const struct project *project, const char *branch);
/* Whether it is one of the files that say how items are judged. */
bool project_is_setting(const struct project *project, const char *path);

#endif
