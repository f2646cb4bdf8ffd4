/* A snapshot, with the policy and the graph that it is judged by. */
#ifndef LOOP_GRAPH_JUDGE_PROJECT_H
#define LOOP_GRAPH_JUDGE_PROJECT_H

#include "common/git/changes.h"
#include "graph/model/graph.h"

struct project {
	struct snapshot *snapshot;
	const struct policy *policy;
	const struct graph *graph;
	const char *graph_path; /* the repository's own graph; NULL for a shipped one */
	const char *spec_dir;
	const char *archived; /* if set, the folder of the one item that is asked about */
};

/* Reads the policy and the graph from `snapshot`. `ids` are items that will be asked for. */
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
/* A commit or tree under the policy and graph of `project`. */
int project_at(struct project **out, struct ctx *ctx, const struct project *project,
	       const char *rev);
/* A tree with neither a policy nor items takes its layout from the work that brings them. */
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

/* Whether a folder of that name, in the spec folder, is a work item. */
bool project_is_item_name(const struct project *project, const char *name);
const char *project_item_dir(struct ctx *ctx, const struct project *project, const char *id);
/* The id of the item whose folder `path` lies in, or NULL. */
const char *project_item_of(struct ctx *ctx, const struct project *project, const char *path);
/* Sorted. Folders whose names are no ids go to `misnamed`, which may be NULL. */
int project_items(struct strings *out, struct strings *misnamed, struct ctx *ctx,
		  const struct project *project);
/* The newest folder in the graph's archive that is named <id> or <date>-<id>; else *out is NULL. */
int project_find_archived(const char **out, struct ctx *ctx, const struct project *project,
			  const char *id);
/* As project_item_of(), for a path in the graph's archive. */
const char *project_archived_item_of(struct ctx *ctx, const struct project *project,
				     const char *path);
/* The project in which to open an item, whether it is archived or not; NULL if it is neither. */
int project_locate_item(const struct project **out, struct ctx *ctx, const struct project *project,
			const char *id);
/* The shipped graph whose files are in the work tree, or NULL. */
const struct graph *project_detect(struct ctx *ctx, const struct repo *repo);
int project_has_item(bool *out, struct ctx *ctx, const struct project *project, const char *id);
/* The item that a user means by an id or a path. Fails, saying what to do, if there is none. */
int project_item_named(const char **out, struct ctx *ctx, const struct project *project,
		       const char *typed);
/* The one item whose id is a whole part of the branch name; else *out is NULL. */
int project_item_of_branch(const char **out, struct ctx *ctx, const struct project *project,
			   const char *branch);
/* The same for the current branch, and a failure if there is none. */
int project_current_item(const char **out, struct ctx *ctx, const struct project *project);
/* The failure for a snapshot without any item. */
int project_fail_empty(struct ctx *ctx, const struct project *project);

#endif
