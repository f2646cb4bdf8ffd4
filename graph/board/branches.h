/* Which work items are on which branches, read without a checkout. */
#ifndef LOOP_GRAPH_BOARD_BRANCHES_H
#define LOOP_GRAPH_BOARD_BRANCHES_H

#include "common/git/branches.h"
#include "common/git/history.h"
#include "graph/judge/project.h"

struct branch {
	const char *name; /* "main" or "origin/main" */
	const char *oid;
	int64_t time;
	bool is_local, is_default;
	struct project *project;
};

/* One content of an item's folder. */
struct version {
	const char *tree;
	const struct branch *branch; /* the likeliest to be meant, of those that have it */
	int64_t time;                /* when it came to be */
	size_t rank;                 /* lower is newer */
};

struct branch_item {
	const char *id;
	VEC(struct version) versions;
	const struct version *newest; /* set by branches_date_items() */
};

struct branches {
	struct ctx *ctx;
	struct repo *repo;
	struct default_branch base;
	const struct project *default_project; /* NULL if there is no default branch */
	VEC(struct branch_item *) items;       /* sorted */
	struct map by_id;
	struct strings spec_dirs;
	struct strings warnings;
};

int branches_read(struct branches *out, struct ctx *ctx, struct repo *repo);
/* Walks the history of the spec folders, to find the newest version of each item. */
int branches_date_items(struct branches *branches);

#endif
