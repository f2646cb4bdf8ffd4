/* Where an item names a requirement of another, as "<item>:<id>". */
#ifndef LOOP_GRAPH_JUDGE_REFERENCES_H
#define LOOP_GRAPH_JUDGE_REFERENCES_H

#include "graph/judge/item.h"

struct reference {
	const char *text;
	const char *path;
	uint32_t line;
	const struct requirement *successor; /* that supersedes it; NULL if a row cites it */
	const struct matrix_row *row;        /* that one */
};

struct references {
	struct reference *v;
	size_t n, cap;
};

struct references references_of(const struct trace *trace);
/* In one spelling, however the item and the id were written. */
const char *reference_key(struct ctx *ctx, const struct project *project, const char *text);
/* The same for a requirement of the item with that id. */
const char *requirement_key(struct ctx *ctx, const struct project *project, const char *item,
			    const struct requirement *requirement);
/* *out says why the item's snapshot has no such requirement in another item; else it is NULL. */
int reference_find_problem(const char **out, struct item *item, const char *text);

#endif
