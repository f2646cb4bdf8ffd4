/* Whether work items have ended: refs/loop/items/<id>, with a commit for each event. */
#ifndef LOOP_GRAPH_EDIT_ENDING_H
#define LOOP_GRAPH_EDIT_ENDING_H

#include "common/base/listener.h"
#include "common/base/map.h"
#include "common/git/repo.h"
#include "common/text/json.h"

#define ENDINGS "refs/loop/items/"

struct ending_event {
	const char *reason; /* issue-closed, pr-merged or pr-closed; NULL for a reopening */
	const char *at, *source;
	const char *actor;      /* an address, or from a forge a login; NULL if it is not known */
	const char *dropped_as; /* see struct ticket */
};

/* The latest event of an item. If that is malformed, it reads as a reopening long ago. */
struct ending {
	const char *id;
	const char *oid;          /* NULL if there is no ref */
	bool is_commit, is_newer; /* or it is from a later version, and must be left alone */
	struct ending_event event;
	/* So that a reopening stands: the "Closes" commit acted on, and the default branch then. */
	const char *cause, *seen;
};

struct endings {
	struct ctx *ctx;
	struct repo *repo;
	VEC(struct ending *) all;
	struct map by_id;
};

/* Reads the refs under `prefix`. */
int endings_load(struct endings *out, struct ctx *ctx, struct repo *repo, const char *prefix);
/* Waits for other writers, then reads ENDINGS. */
int endings_lock(struct endings *out, struct ctx *ctx, struct repo *repo,
		 const struct listener *listener);
/* Never NULL. */
struct ending *endings_get(struct endings *endings, const char *id);
/* Makes `next` the latest event of its item. `other` is a second parent, or NULL. */
int endings_append(struct endings *endings, const struct ending *next, const char *other);
/* Takes in another clone's history of an item. Of two events that neither knew of, the later wins.
 */
int endings_merge(struct endings *endings, const struct ending *theirs);

/* The event as JSON, or null for a reopening. */
json_t *ending_event_json(const struct ending_event *event);

#endif
