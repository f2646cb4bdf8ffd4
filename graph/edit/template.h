/* Artifact templates: the repository's own in .the-loop/templates/, else the shipped ones. */
#ifndef LOOP_GRAPH_EDIT_TEMPLATE_H
#define LOOP_GRAPH_EDIT_TEMPLATE_H

#include "graph/judge/project.h"
#include "graph/model/embedded.h"

/* The template that the manifest gives for an artifact, decoded; *out is NULL if none. */
int template_find(const char **out, struct ctx *ctx, const struct project *project,
		  const struct graph *graph, const char *artifact);
/* What an agent is told about how to do a node well; *out is NULL if there is nothing. */
int template_guidance(const char **out, struct ctx *ctx, const struct project *project,
		      const struct graph *graph, const struct node *node);
/* Fills in each {{name}}. `values` ends with a NULL name. */
struct span template_fill(struct ctx *ctx, const char *text, const struct setting *values);
/* On one line, and without what would open a comment, a tag or a link in a heading. */
const char *template_title(struct ctx *ctx, const char *title);
/* Adds a line for each way in which the graph, the manifest and the templates disagree. */
int template_parity(struct strings *problems, struct ctx *ctx, const struct project *project,
		    const struct graph *graph);

#endif
