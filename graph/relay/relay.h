/* One run over a pull request: decisions made on the forge become records, and the forge hears the
 * verdict. */
#ifndef LOOP_GRAPH_RELAY_RELAY_H
#define LOOP_GRAPH_RELAY_RELAY_H

#include "common/forge/pull.h"
#include "graph/edit/session.h"
#include "graph/landing/examine.h"
#include "graph/landing/push.h"
#include "graph/standing/standing.h"

/* The first line of our comment. No command starts so. */
#define COMMENT_MARK "<!-- git-loop -->"
/* The second, which keeps `asked`. */
#define ASKED_MARK "<!-- asked:"
#define HELD_BACK "a request for changes or a dismissal has yet to be recorded"

/* A remark that was meant as a decision, and has become none. */
struct ignored_remark {
	const struct remark *remark;
	const char *why;
};

struct relay {
	/* Set by the caller. */
	struct forge *forge;
	const struct listener *listener;
	bool is_dry_run;

	struct ctx *ctx;
	struct repo *repo;
	struct pull_request pull;
	const char *remote;
	const char *judge,
		*base; /* the tips of the default branch, and of the pull request's base */
	const char *head;
	struct project project;  /* of the head, under the default branch's policy */
	struct push push;        /* the push gate on the head */
	struct reports verdicts; /* what that says */
	struct strings items;    /* those that it concerns, and that can be decided on */
	size_t items_left_out;   /* of those, since one comment can show only so many */
	const char *own_login;   /* NULL for the token of a CI job or an app */

	/* Set by relay_decide(). */
	const char *tip;     /* the head, with a commit for each decision */
	struct strings news; /* what those commits say */
	bool holds_back;     /* one of them takes something away */
	VEC(struct ignored_remark) ignored;
	const char *why_not_pushed; /* NULL if they can be, or were */

	/* What the forge is to show. */
	struct standing *standings; /* of each of the items */
	struct strings asked;  /* "<item>/<gate>" for each at which its people have been asked */
	struct strings to_ask; /* logins */
	struct commit_status status;
	const char *comment;
};

/* Reads, decides, pushes and reports. If any reading fails, nothing has been changed. */
int relay_run(struct relay *relay, uint64_t number);

/* The steps of that, each in the file of its name. */
int relay_decide(struct relay *relay);
int relay_write_comment(struct relay *relay);
/* Opens an item at a commit, for deciding. Refuses if the commit has none. */
int relay_open_item(struct session *out, const struct relay *relay, const char *commit,
		    const char *id);
/* status.c: sets `standings`, `status`, `asked` and `to_ask`. `comment` is ours so far, or NULL. */
int relay_choose_status(struct relay *relay, const char *comment);
/* status.c: with the name that fits the base. */
struct commit_status relay_failure_status(const struct relay *relay, const char *description);

#endif
