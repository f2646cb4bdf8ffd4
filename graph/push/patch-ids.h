/* The code that a final approval or a run saw, and whether it is the code being pushed. */
#ifndef LOOP_GRAPH_PUSH_PATCH_IDS_H
#define LOOP_GRAPH_PUSH_PATCH_IDS_H

#include "common/git/history.h"
#include "graph/judge/item.h"

/* A commit that changes code. */
struct patch {
	const struct commit *commit;
	struct file_changes changes; /* those to code alone */
	const char *id;              /* NULL until it is needed */
	size_t owners;               /* how many items it belongs to */
};

struct patches {
	struct patch **v;
	size_t n, cap;
};

/* NULL if the commit changes no code. */
struct patch *patch_of(struct ctx *ctx, const struct project *project, const struct commit *commit);
/* The id of the code that differs between two commits or trees; NULL if none does. */
int code_id_between(const char **out, struct ctx *ctx, const struct project *project,
		    const char *before, const char *after);

/* Lists in a record the code of HEAD and the index that is not on the default branch yet. */
int code_list(struct record *record, struct item *item);

/* Code to hold against a record's list. */
struct shipment {
	struct patches patches;
	struct patches landed; /* earlier ones, which have used up their places on the list */
	const char *whole;     /* the id of all that the push changes, or NULL */
};

/* The first patch that the record did not see, or NULL. */
int code_find_unseen(const struct patch **out, struct ctx *ctx, struct repo *repo,
		     const struct record *record, const struct shipment *shipment);

#endif
