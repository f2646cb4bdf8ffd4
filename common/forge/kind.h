/* What differs between forges. Their paths and most of their JSON are GitHub's. */
#ifndef LOOP_FORGE_KIND_H
#define LOOP_FORGE_KIND_H

#include "common/forge/pull.h"
#include "common/text/json.h"

struct forge_request {
	const char *method;
	const char *path; /* below the repository, or with a leading '/' from the top of the API */
	json_t *body;     /* may be NULL; the call releases it */
};

struct forge_kind {
	const char *name, *title;
	/* Gives the text of a reply that has a status of success. */
	int (*send)(struct span *out, struct forge *forge, const struct forge_request *request);
	/* One array of every page, or a failure. */
	int (*list)(json_t **out, struct forge *forge, const char *path);
	/* How a path names a label, which is given as the forge lists it. */
	const char *(*label_key)(struct ctx *ctx, json_t *label);
	/* Adds the label of that name to a ticket, and makes it if need be. */
	int (*add_label)(struct forge *forge, uint64_t number, const char *name);
	/* Adds the reviews to the remarks, and sets `force_pushed_at`. */
	int (*read_reviews)(struct pull_request *pull, struct forge *forge);
	int (*line_remarks)(struct line_remarks *out, struct forge *forge, uint64_t number,
			    uint64_t review);
	const char *files_page; /* in the address of a file, before the commit */
	const char *status_key; /* the member of a listed status that has its state */
};

extern const struct forge_kind github_forge, gitea_forge;

/* `out` may be NULL, if the reply does not matter. */
int forge_call(json_t **out, struct forge *forge, const char *method, const char *path,
	       json_t *body);
/* After a call that failed, and had been tried `tries` times: true once it has waited for another.
 */
bool forge_wait_to_retry(struct forge *forge, const char *method, unsigned tries);
/* Such as "issues/7/labels". */
const char *forge_path(const struct forge *forge, const char *before, uint64_t number,
		       const char *after);
/* Each is -1. The second is for a reply that lacks what it should have. */
int forge_fail(struct forge *forge, const char *why);
int forge_fail_reply(struct forge *forge, const char *what);
/* 0 unless it is a whole number above that. */
uint64_t json_number_at(json_t *value, const char *path);
/* What a review and a comment have in common. `time_key` is the member that says when. */
int remark_read(struct remark *out, struct forge *forge, json_t *json, const char *time_key);
/* *out is the new label. */
int forge_make_label(json_t **out, struct forge *forge, const char *name, const char *description);
/* NULL if the list has none of that name. */
json_t *labels_find(json_t *labels, const char *name);

/* Sets *latest to the time of the last of these events whose `key` is one of `names`, if that is
 * later. */
int events_find_latest(const char **latest, struct forge *forge, json_t *events, const char *key,
		       const char *names);

#endif
