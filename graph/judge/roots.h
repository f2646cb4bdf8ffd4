/* The folders in which a repository keeps work items, each with its graph. */
#ifndef LOOP_GRAPH_JUDGE_ROOTS_H
#define LOOP_GRAPH_JUDGE_ROOTS_H

#include "graph/model/graph.h"

struct root {
	const char *name; /* NULL if the policy has no `roots` */
	const char *spec_dir;
	const char *home; /* the folder of its project, such as "api" for "api/openspec/changes" */
	const struct graph *graph;
	const char *graph_path; /* the repository's own graph; NULL for a shipped one */
	bool allows_quick;      /* one-file items */
};

/* Never empty once it is loaded. No spec folder lies in another. */
struct roots {
	struct root *v;
	size_t n, cap;
};

/* Fails unless the nodes that the policy names are in these graphs. */
int roots_load(struct roots *out, struct ctx *ctx, const struct policy *policy,
	       struct snapshot *snapshot);
/* Each is NULL if there is none. */
const struct root *roots_named(const struct roots *roots, struct span name);
const struct root *roots_holding(const struct roots *roots, const char *path);
const struct root *roots_at(const struct roots *roots, const char *spec_dir);
/* The root that somebody means who stands in `folder`. NULL if that is not clear. */
const struct root *roots_around(const struct roots *roots, const char *folder);
/* For a message: "web, api". */
const char *roots_names(struct ctx *ctx, const struct roots *roots);
struct strings roots_spec_dirs(struct ctx *ctx, const struct roots *roots);
/* Fails, with a suggestion, unless some root's graph has the node. */
int roots_require_node(struct ctx *ctx, const struct roots *roots, const char *id);
/* Whether its graph says that the path is no code. */
bool root_exempts(const struct root *root, const char *path);
/* NULL if there is none. */
const struct graph *shipped_graph_named(const char *name);
const char *shipped_graph_names(struct ctx *ctx);

#endif
