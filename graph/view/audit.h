/* Replays the push gate along a branch's history: what shipped, and what went around the push gate.
 */
#ifndef LOOP_GRAPH_VIEW_AUDIT_H
#define LOOP_GRAPH_VIEW_AUDIT_H

#include "graph/landing/past.h"
#include "graph/view/details.h"

struct exception {
	const char *kind; /* as docs/audit.md lists them */
	const char *commit, *message;
	const char *item, *rule; /* each may be NULL */
	bool is_refused;         /* the push gate refuses it */
	const char *lane;        /* that lets it through; or NULL */
};

struct audit {
	/* Set by the caller. */
	struct ctx *ctx;
	struct past past;
	void (*progress)(size_t done, size_t total); /* in commits; may be NULL */

	json_t *items; /* an object, by id, in the order of their first landing */
	VEC(struct exception) exceptions;
	size_t refused; /* of those */
};

int audit_run(struct audit *audit);

/* The middle of the items' waits at one gate. */
struct gate_wait {
	const char *gate;
	int64_t median;
	size_t items;
};

struct gate_waits {
	struct gate_wait *v;
	size_t n, cap;
};

struct gate_waits audit_waits(const struct audit *audit);
/* A sentence with the counts. */
const char *audit_totals(const struct audit *audit);
/* The commits that revert work of the item, in a list; NULL if none does. */
const char *audit_reverts(struct ctx *ctx, json_t *item);
/* Which commits were judged, and by which policy. */
const char *audit_scope(const struct audit *audit);

/* `format` is "table", "markdown" or "html". */
void audit_page(struct page *page, const struct audit *audit, const char *format);
void audit_json(struct buf *out, const struct audit *audit);

#endif
