/* The steps of graph_compile(). */
#ifndef LOOP_GRAPH_MODEL_COMPILE_H
#define LOOP_GRAPH_MODEL_COMPILE_H

#include "graph/model/graph.h"

struct compiler {
	struct ctx *ctx;
	struct yaml_file file;
	struct yaml top;
	struct graph *graph;
	const struct yaml *sources; /* of the nodes, in the order in which they are written */
};

int compile_node(struct node *out, struct compiler *compiler, const struct yaml *source);
/* Reads the edges, checks the shape that they make, and puts the nodes in order. */
int compile_edges(struct compiler *compiler);
/* Reads a node's name. */
int compile_reference(int32_t *out, struct compiler *compiler, const char *id, uint32_t line);

#endif
