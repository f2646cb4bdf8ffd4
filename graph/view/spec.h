/* The living spec, or what a range or some files have of it. */
#ifndef LOOP_GRAPH_VIEW_SPEC_H
#define LOOP_GRAPH_VIEW_SPEC_H

#include "common/page/page.h"
#include "common/text/json.h"
#include "graph/living/living.h"

struct spec {
	struct ctx *ctx;
	struct shipped_list requirements, superseded; /* by item, oldest first */
	const char *range;                            /* or NULL */
};

struct spec spec_of(const struct living *living);
/* Keeps what is new since `before`: what came into force, and what left it. */
void spec_keep_new(struct spec *spec, const struct living *before);
/* Keeps what a change to these files or folders would touch. */
void spec_keep_touched(struct spec *spec, const struct strings *paths);

/* In HTML each requirement is a card, and what is superseded is folded away. */
void spec_page(struct page *page, const struct spec *spec, bool as_cards);
void spec_json(struct buf *out, const struct spec *spec);
/* A new object. */
json_t *shipped_json(struct ctx *ctx, const struct shipped *shipped);

#endif
