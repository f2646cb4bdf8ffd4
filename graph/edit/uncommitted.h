/* Code that a record would not be about, since git does not have it yet. */
#ifndef LOOP_GRAPH_EDIT_UNCOMMITTED_H
#define LOOP_GRAPH_EDIT_UNCOMMITTED_H

#include "graph/edit/session.h"

/* What `git status` lists. */
struct dirty_file {
	const char *path;
	bool is_staged, is_unstaged, is_untracked, is_conflicted;
};

struct dirty_files {
	struct dirty_file *v;
	size_t n, cap;
};

enum untracked {
	UNTRACKED_FOLDERS, /* a folder without tracked files stands for all that is in it */
	UNTRACKED_FILES,
};

int dirty_files_list(struct dirty_files *out, struct ctx *ctx, const struct repo *repo,
		     enum untracked untracked);

struct uncommitted {
	struct strings changed;  /* differs from HEAD, whether staged or not */
	struct strings unstaged; /* differs from the index */
	struct strings untracked;
};

int uncommitted_list(struct uncommitted *out, struct item *item);

enum baseline {
	MUST_BE_COMMITTED,
	MUST_BE_STAGED,
	MAY_BE_UNTRACKED, /* for a run that records nothing; the rest must be committed */
};

/* Before a run: refuses code that differs from the baseline, or that git does not track. */
int uncommitted_refuse(struct session *session, enum baseline baseline);

#endif
