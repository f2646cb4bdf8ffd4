/* Which work items are on which branches, read without a checkout. */
#ifndef LOOP_GRAPH_CHANGE_BRANCHES_H
#define LOOP_GRAPH_CHANGE_BRANCHES_H

#include "common/git/branches.h"
#include "common/git/history.h"
#include "graph/judge/item-ids.h"

struct branch {
	const char *name;     /* "main" or "origin/main" */
	const char *own_name; /* "main" for both */
	const char *oid;
	int64_t time;
	bool is_local, is_default;
	/* Set by branches_find_work(). */
	bool is_unmerged;   /* the default branch lacks its tip */
	bool is_carried_on; /* another unmerged branch has its tip, and more */
	struct map names;   /* a set: the items that its unmerged commits name */
	struct project *project;
};

struct branch_list {
	const struct branch **v;
	size_t n, cap;
};

/* One content of an item's folder. */
struct version {
	const char *tree;
	const struct branch *branch; /* the likeliest to be meant, of those that have it */
	int64_t time;                /* when it came to be */
	size_t rank;                 /* lower is newer */
	struct branch_list branches; /* all that have it */
};

struct branch_item {
	const char *key, *id;
	VEC(struct version) versions;
	/* Set by branches_date_items(). */
	const struct version *newest;
	struct strings commits; /* that change its folder, on any branch; newest first */
	struct strings
		authors; /* who started its folder, or changed it without deciding anything */
};

struct branches {
	struct ctx *ctx;
	struct repo *repo;
	struct default_branch base;
	const struct project *default_project; /* NULL if there is no default branch */
	const struct project *staged;          /* of the index; NULL if that cannot be read */
	VEC(struct branch *) all;              /* that can be read */
	VEC(struct branch_item *) items;       /* sorted */
	struct map by_id, by_dir;
	struct map unmerged; /* by id, the commits that the default branch lacks */
	struct strings spec_dirs;
	struct strings warnings;
};

int branches_read(struct branches *out, struct ctx *ctx, struct repo *repo);
/* Walks the history of the spec folders, to find the newest version of each item. */
int branches_date_items(struct branches *branches);
/* Reads the commits that the default branch lacks. */
int branches_find_work(struct branches *branches);

#endif
