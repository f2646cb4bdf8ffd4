/* The contents that one path has had, with those that exist only in memory. */
#ifndef LOOP_GRAPH_CHANGE_BLOBS_H
#define LOOP_GRAPH_CHANGE_BLOBS_H

#include "common/git/changes.h"

struct blobs {
	struct ctx *ctx;
	struct repo *repo;
	const char *path;
	struct map texts;     /* by id */
	struct strings names; /* all that the file has had, if it was renamed */
};

/* out->p is NULL if the blob is not here, or is too large to merge. No file reads as empty. */
void blobs_read(struct span *out, struct blobs *blobs, struct file_version version);
/* Keeps a text in memory, and gives it its id. */
int blobs_add(const char **oid, struct blobs *blobs, struct span text);

/* The lines added plus those removed, as a lane counts them; or UNMEASURED. */
size_t blobs_count_changes(struct blobs *blobs, struct file_version before,
			   struct file_version after);

struct sides_text {
	struct span before, after;
};

/* Where a granted change may have been merged into other work. */
struct blob_search {
	struct file_version onto;       /* what it is being replayed onto */
	struct file_version results[2]; /* what that is likely to have given */
	const char *base, *tip; /* commits between which to look further; each may be NULL */
};

/*
 * Reads both sides of a granted change. After a rebase they may be gone; they are then worked out
 * by undoing a merge, and known by their ids. Each p is NULL if that fails too.
 */
int blobs_recover(struct sides_text *out, struct blobs *blobs, const struct file_change *change,
		  const struct blob_search *search);
/* As a set. */
struct map text_lines(struct ctx *ctx, struct span text);
/*
 * Whether a version of the file has that change in it: merging it in would do nothing, or, where it
 * conflicts, the lines that it adds are there and those that it removes are not.
 */
bool text_has_change(struct ctx *ctx, struct span text, struct sides_text change);

#endif
