/*
 * A branch's history, and where its pushes may have ended. git does not record that: a merge or a
 * squash is one push, but a fast-forward leaves many commits, of which only the last was judged.
 */
#ifndef LOOP_GRAPH_LANDING_TIMELINE_H
#define LOOP_GRAPH_LANDING_TIMELINE_H

#include "graph/landing/examine.h"
#include "graph/landing/line.h"

struct times {
	int64_t *v;
	size_t n, cap;
};

/* Of arrivals, in order. */
struct positions {
	size_t *v;
	size_t n, cap;
};

struct timeline {
	struct ctx *ctx;
	struct arrivals arrivals;
	struct arrival_facts *facts; /* one for each */
	struct map arrival_of;       /* by the id of each commit that it brings */
	struct map approvals_by_item, approvals_by_path;
	struct map times_by_item;
};

/* `project` says which paths are code, and which are an item's. */
int timeline_read(struct timeline *out, struct ctx *ctx, const struct project *project,
		  const struct commits *commits, struct line_clues clues);
/*
 * The arrivals at which a push that began with `first` may have ended, likeliest first. If the push
 * gate refuses them all, it is taken to have ended at *fallback.
 */
struct positions timeline_ends(size_t *fallback, struct ctx *ctx, const struct timeline *timeline,
			       size_t first);
/* When the commits that name an item, or change its folder, were authored. */
struct times timeline_times_of(const struct timeline *timeline, const char *id);
/* The arrivals soon after that one which change the path again, or approve it. */
struct positions timeline_amends(struct ctx *ctx, const struct timeline *timeline, size_t after,
				 const char *path);

#endif
