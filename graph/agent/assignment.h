/* What an agent is told about a judged item: enough to do the next step without being told more. */
#ifndef LOOP_GRAPH_AGENT_ASSIGNMENT_H
#define LOOP_GRAPH_AGENT_ASSIGNMENT_H

#include "common/report/next.h"
#include "common/text/json.h"
#include "graph/judge/comments.h"
#include "graph/living/living.h"

/* A file to write, under one of these paths. */
struct product {
	struct strings paths, sections;
	bool needs_ticks;
};

/* Text from the specs: a criterion under its id, or open questions under their file. */
struct quotation {
	const char *source, *text;
};

struct quotations {
	struct quotation *v;
	size_t n, cap;
};

struct assigned_test {
	const char *name;
	struct strings commands; /* none if it is done by hand */
};

struct assigned_task {
	const char *id; /* NULL if it has no number */
	const char *key, *title, *text, *path;
	struct quotations criteria;
	VEC(struct assigned_test) tests;
};

struct assignment {
	/* Set by the caller. */
	struct change *change;
	bool is_unattended;  /* git-loop verifies, advances and commits, so the agent only edits */
	const char *setback; /* why the session before this one did not count, or NULL */

	struct item *item;
	const struct node *node;
	const char *title;
	const char *description, *guidance, *diff, *stale; /* each may be NULL */
	VEC(struct product) products;
	const char *unstarted;        /* one of those that is not there yet, or NULL */
	struct assigned_task *task;   /* NULL unless tasks are due */
	struct shipped_list in_force; /* for the files that it will work on */
	struct quotations questions;
	struct findings findings; /* only those that the agent may fix */
	bool is_sent_back;        /* a request for changes stands */
	struct reviews feedback;  /* newest first */
	struct open_comments comments;
	struct next_steps steps;
	const char *check;
};

int assigned_task_read(struct assigned_task *out, struct item *item, const struct trace *trace,
		       const struct listed_task *task);
/* Whether `git loop-verify --task` can run its tests. */
bool assigned_task_can_be_verified(const struct assigned_task *task);

int assignment_build(struct assignment *assignment);
/* In Markdown. It fits in one argument of a program. */
const char *assignment_text(const struct assignment *assignment);
/* A new object. */
json_t *assignment_json(const struct assignment *assignment);

#endif
