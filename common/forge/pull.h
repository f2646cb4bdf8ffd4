/* A pull request, what people have said on it, and what we say. */
#ifndef LOOP_FORGE_PULL_H
#define LOOP_FORGE_PULL_H

#include "common/forge/forge.h"

/* GitHub takes 65,536 characters, and a character is at least a byte. */
#define LONGEST_FORGE_COMMENT 65000

enum remark_kind {
	REMARK_COMMENT,
	REMARK_APPROVAL,
	REMARK_REQUEST, /* a review that asks for changes */
	REMARK_NOTE,    /* one that takes no side */
};

/* A comment or a review. */
struct remark {
	enum remark_kind kind;
	uint64_t id;
	const char *url, *body, *at;
	const char *login; /* NULL if the account is gone */
	bool is_by_bot, is_edited;
	/* Of a review. One that is dismissed may no longer say which side it took. */
	bool is_dismissed;
	const char *commit; /* may be NULL */
};

struct remarks {
	struct remark *v;
	size_t n, cap;
};

struct pull_request {
	uint64_t number;
	const char *url;
	const char *author; /* a login; NULL if the account is gone */
	bool is_open, is_from_fork;
	const char *base;       /* where it will land: for a layer of a native stack, the trunk */
	const char *shown_base; /* that the forge compares it with */
	const char *default_branch;
	const char *head, *head_branch;
	const char *head_url; /* of the repository that has that branch; may be NULL */
	/* Set by forge_read_remarks(). */
	struct remarks remarks; /* oldest first */
	const char
		*force_pushed_at; /* the last time, if that makes `commit` untrustworthy; or NULL */
	const char *retargeted_at; /* when its base was last changed, or NULL */
};

int forge_pull_request(struct pull_request *out, struct forge *forge, uint64_t number);
/* All of them, or a failure. */
int forge_read_remarks(struct pull_request *pull, struct forge *forge);

/* A reviewer's words about one line. */
struct line_remark {
	const char *path, *body;
	uint32_t line;       /* in the reviewed commit; 0 if it is about no line of that */
	uint32_t first_line; /* if it is about several, which end there; else 0 */
};

struct line_remarks {
	struct line_remark *v;
	size_t n, cap;
};

int forge_line_remarks(struct line_remarks *out, struct forge *forge,
		       const struct pull_request *pull, const struct remark *review);

/* *out is NULL for a token that may not ask, as a CI job's or an app's. */
int forge_own_login(const char **out, struct forge *forge);
int forge_add_comment(struct forge *forge, uint64_t number, const char *body);
int forge_edit_comment(struct forge *forge, uint64_t id, const char *body);
/* One that is gone already is no failure. */
int forge_delete_comment(struct forge *forge, uint64_t id);

struct commit_status {
	const char *context;
	const char *state; /* success, pending or failure */
	const char *description, *url;
};

/* Does nothing if the commit has that status already. */
int forge_set_status(struct forge *forge, const char *commit, const struct commit_status *status);
int forge_request_reviews(struct forge *forge, uint64_t number, const struct strings *logins);
/* For people. A path may follow the first. */
const char *forge_files_url(const struct forge *forge, const struct pull_request *pull,
			    const char *commit);
const char *forge_compare_url(const struct forge *forge, const struct pull_request *pull,
			      const char *base, const char *commit);

#endif
