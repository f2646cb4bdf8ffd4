/* The branch at the remote on which others decide about the work, and how the work stands to it. */
#ifndef LOOP_GRAPH_CHANGE_SHARING_H
#define LOOP_GRAPH_CHANGE_SHARING_H

#include "graph/change/change.h"

struct sharing {
	const char *branch; /* NULL if there is no remote */
	const char *theirs; /* its tip; NULL if it is not there yet */
	bool has_news;      /* it has commits that this clone has never had on its branch */
	bool has_specs;     /* it has the folder of the change's item as that is here */
	bool is_unpushed;   /* it lacks some of the work */
	const char *
		rewritten; /* the newest of its commits that was amended or rebased here; or NULL */
};

/* `id` is the item that is decided on, or NULL. The change must have been read. */
int sharing_find(struct sharing *out, const struct change *change, const char *id);

#endif
