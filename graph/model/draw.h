/* A graph as text, in each of the formats of git loop-graph. */
#ifndef LOOP_GRAPH_MODEL_DRAW_H
#define LOOP_GRAPH_MODEL_DRAW_H

#include "graph/model/graph.h"

void draw_table(struct buf *out, const struct graph *graph);
void draw_json(struct buf *out, const struct graph *graph);
void draw_mermaid(struct buf *out, const struct graph *graph);
void draw_dot(struct buf *out, const struct graph *graph);
void draw_sh(struct buf *out, const struct graph *graph);
void draw_yaml(struct buf *out, const struct graph *graph);

#endif
