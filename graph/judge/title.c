#include "graph/judge/title.h"

#include <ctype.h>

#include "common/text/secret.h"

static struct span unescaped(struct ctx *ctx, struct span text)
{
	struct buf out = BUF(ctx);

	for (size_t i = 0; i < text.n; i++) {
		i += text.p[i] == '\\' && i + 1 < text.n && ispunct((unsigned char)text.p[i + 1]);
		buf_putc(&out, text.p[i]);
	}
	return buf_span(&out);
}

static const char *title_in(struct ctx *ctx, const struct doc *doc)
{
	const char *given = yaml_get_text(&doc->front.keys, "title"), *colon;
	struct span title;

	if (given)
		return span_excerpt(ctx, span_of(given), 200);
	if (!doc->sections.n || doc->sections.v[0].level != 1)
		return NULL;
	title = doc->sections.v[0].title;
	colon = span_find((struct span){ title.p, title.n < 32 ? title.n : 32 }, ": ");
	return colon ? span_excerpt(ctx, unescaped(ctx, span_between(colon + 2, title.p + title.n)),
				    200)
		     : NULL;
}

static const char *first_artifact(const struct graph *graph)
{
	VEC_EACH (node, &graph->nodes)
		if (node->produces.n)
			return node->produces.v[0];
	return NULL;
}

int item_title(const char **out, struct item *item)
{
	const struct roles *roles = &item->graph->roles;
	const char *first = first_artifact(item->graph);
	const char *const sources[] = { roles->requirements, roles->log, first, roles->tasks };

	*out = NULL;
	for (size_t i = 0; i < COUNT_OF(sources) && !*out; i++) {
		struct artifact *artifact;

		if (item_artifact(&artifact, item, sources[i]) < 0)
			return -1;
		*out = artifact && artifact->doc ? title_in(item->ctx, artifact->doc) : NULL;
	}
	*out = *out && **out ? secret_mask(item->ctx, *out) : item->id;
	return 0;
}
