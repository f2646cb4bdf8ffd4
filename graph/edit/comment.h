/* A reviewer's comments on single lines, from the command line to the artifacts. */
#ifndef LOOP_GRAPH_EDIT_COMMENT_H
#define LOOP_GRAPH_EDIT_COMMENT_H

#include "common/git/config.h"
#include "graph/judge/item.h"

/* Whether a line that somebody has typed starts like a comment. */
bool comment_is_meant(const char *line);
/* Adds "<path>:<line>:<text>". The path starts at the current folder, the item's, or the top. */
int comment_parse(struct comments *out, struct item *item, const char *typed);
/* If the gate records feedback, each artifact gets the comments that are about it. */
int comments_append(struct item *item, const struct identity *who, const struct node *gate,
		    const struct comments *comments, const char *outcome);
/* Takes what was typed after that option apart, and leaves its path as it was typed. */
int comment_split(struct comment *out, struct ctx *ctx, const char *option, const char *typed);
/* The paths from the top that a typed one may mean, the likeliest first. */
struct strings comment_places(struct item *item, const char *name);
/* reply.c: each has the place of the comment that it answers. One that was given already is left
 * out. */
int replies_read(struct comments *out, struct item *item, const struct strings *typed);

#endif
