/*
 * The landing rule: the grants, replayed in order onto the old tree, must give the new tree. Each
 * file is replayed on its own by three-way merges, under whatever names it has had. Nothing is
 * written to the repository.
 */
#ifndef LOOP_GRAPH_CHANGE_REPLAY_H
#define LOOP_GRAPH_CHANGE_REPLAY_H

#include "common/git/history.h"
#include "common/spec/lanes.h"

enum grant_kind {
	/* A commit that needs no approval. A path may also stay as it was. */
	GRANT_FREE,
	/* A commit that an approval of format 1 lists. */
	GRANT_LISTED,
	/* A final approval. It may take the place of the grants since the approval before it. */
	GRANT_APPROVAL,
	/* A signed change to the settings. It may take the place of any grants before it. */
	GRANT_SIGNED,
	/* The same for the code that a run saw, but no path of it may stay as it was. */
	GRANT_TESTED,
};

struct grant {
	enum grant_kind kind;
	struct file_changes change;
	bool may_conflict; /* then whatever resolves the conflict is granted too */
	bool is_inverse;   /* `change` is a recorded one, turned round */
	bool must_be_new;  /* it gives nothing where a file has its change already */
	/* For working out a blob that is gone. Each may be NULL. */
	const char *base;    /* the commit that `change` was made on */
	const char *carrier; /* the tree in which its record came */
	const char *history; /* a commit that has had the change; by default the replay's tip */
	const void *owner;   /* the caller's */
};

struct grants {
	struct grant *v;
	size_t n, cap;
};

struct replay {
	/* What the new tree will be merged into, if that has moved on from `old`; else NULL. */
	struct snapshot *target;
	struct repo *repo;
	struct snapshot *old;
	const struct file_changes
		*diff;        /* from `old` to the new tree, of the paths that are judged */
	struct grants grants; /* about those paths only */
	const char *tip;      /* a commit with the history of the new tree, or NULL */
	const char *start; /* the old tree, if `old` has it only at the paths that `diff` lacks */
	const struct lanes *lanes; /* a rename carries no change into a required one; may be NULL */
	bool keeps_texts;
	const struct map *held; /* a set of paths at which no conflict is excused, or NULL */
	const struct map *only; /* if set, a set of the only paths to replay */
	size_t most_mismatches; /* at which it stops; 0 for MOST_MISMATCHES */
};

enum mismatch_kind {
	MISMATCH_DIFFERS,
	MISMATCH_CONFLICT, /* the grants do not merge */
	MISMATCH_REMOVED,  /* nor do they, because one side deletes or renames the file */
	MISMATCH_LOST,     /* a granted blob is gone, and could not be worked out */
};

struct mismatch {
	enum mismatch_kind kind;
	const char *path;
	struct file_version granted, pushed; /* `granted` is the old one unless it DIFFERS */
	const struct grant *grant; /* the last one about the path that is not free, or NULL */
	uint32_t line;             /* of the first difference */
	const char *lines;         /* the difference, for people */
	struct span
		expected; /* with `keeps_texts`: what was granted, or the conflict; p may be NULL */
	size_t size;      /* as blobs_count_changes() has it */
};

/* As many as are worth showing. */
#define MOST_MISMATCHES 20

struct mismatches {
	struct mismatch *v;
	size_t n, cap;
};

int replay_check(struct mismatches *out, struct ctx *ctx, const struct replay *replay);

/* Whether a grant's change is in a file, before and after some edit of that. */
struct presence {
	bool before, after;
};

/* `change` is the grant's own at that path. */
int grant_find_in_edit(struct presence *out, struct ctx *ctx, struct repo *repo,
		       const struct grant *grant, const struct file_change *change,
		       const struct file_change *edit);
/* The grant that takes it back. */
struct grant grant_inverse(struct ctx *ctx, struct grant grant);

#endif
