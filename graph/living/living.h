/* The requirements in force, and what proves each. It is derived from one snapshot, and never
 * stored. */
#ifndef LOOP_GRAPH_LIVING_LIVING_H
#define LOOP_GRAPH_LIVING_LIVING_H

#include "graph/living/stated.h"

struct shipped {
	const struct stated *stated;
	const char *text, *digest; /* as it states them, unless it only renames another */
	const struct stating_item *owner;
	const struct stating_item *prover; /* whose rows these are */
	const struct strings *paths[2];    /* the code of each, and where that has moved since */
	struct proof_rows rows;
	struct proof_rows earlier_rows; /* that the prover has replaced, if it is not the owner */
	const struct stating_item *superseder; /* NULL while it is in force */
	struct shipped *successor;             /* NULL then, and if it was only removed */
	const struct pass *last_pass;          /* NULL if none is known */
};

struct shipped_list {
	struct shipped **v;
	size_t n, cap;
};

struct stating_items {
	const struct stating_item **v;
	size_t n, cap;
};

struct living {
	struct ctx *ctx;
	struct stating_items items; /* oldest first */

	/* Set by living_link(). */
	struct shipped_list all; /* with the superseded ones */
	struct map by_key;       /* to a list, since a requirement's key stands for its criteria */
	struct map by_topic;     /* the newest */
	struct map retired;      /* a set: the topics that a delta has taken away */
	struct findings circles;
};

/* Items that have been read, for work on many trees. All zeroes but for `ctx` is an empty one. */
struct living_memo {
	struct ctx *ctx;
	struct map by_tree;
};

/* Reads the items in force. `memo` may be NULL. */
int living_read(struct living *out, struct ctx *ctx, const struct project *project,
		enum stating_depth depth, struct living_memo *memo);
/* One item, archived or not. One that is not there is not in force. */
int living_read_item(struct stating_item **out, struct ctx *ctx, const struct project *project,
		     const char *id);
/* The one with that key, or NULL. */
const struct stating_item *living_item(const struct living *living, const char *key);
/* Puts the item in the place of the one with that key, or else last. With a NULL item, it takes
 * that one out. */
void living_replace(struct living *living, const char *key, const struct stating_item *item);
/* link.c: works out what is superseded, and who proves what. What `newest` supersedes comes last;
 * it may be NULL. */
void living_link(struct living *living, const struct stating_item *newest);
/* Whether one of the paths in the set is of the change that shipped or last proved it, or holds a
 * test that it cites. */
bool shipped_is_touched(const struct shipped *shipped, const struct strings *paths,
			const struct map *set);

#endif
