/* Reviewers' comments on single lines, which follow those lines as the files are edited. */
#ifndef LOOP_GRAPH_JUDGE_COMMENTS_H
#define LOOP_GRAPH_JUDGE_COMMENTS_H

#include "graph/judge/item.h"

struct open_comment {
	const struct record *review;
	const struct comment *comment;
	uint32_t line;               /* where it is now */
	const char *reply, *replier; /* the last answer; NULL if there is none */
};

struct open_comments {
	struct open_comment *v;
	size_t n, cap;
};

/* How a comment quotes a line. */
const char *comment_quote(struct ctx *ctx, struct span line);
/*
 * Those of each person's last review of a gate. They stay open until the gate is approved; with
 * an approval, until their line changes or a later gate is approved.
 */
int comments_open(struct open_comments *out, struct item *item);
/* On one line, with who said it and any reply. */
const char *open_comment_words(struct ctx *ctx, const struct open_comment *open);
/* Reports them at the item's position. */
int comments_report(struct item *item);

#endif
