#include "graph/edit/template.h"

#include <ctype.h>

#include "common/base/path.h"
#include "common/text/encoding.h"
#include "common/text/escape.h"
#include "common/text/secret.h"

#define OWN_TEMPLATES SETTINGS_DIR "/templates"
#define MANIFEST "manifest.yaml"

static int read_own(const char **out, struct ctx *ctx, const struct project *project,
		    const char *name)
{
	const char *path = path_join(ctx, OWN_TEMPLATES, name);
	struct span raw, text = { 0 };

	if (snapshot_read_settings(&raw, ctx, project->snapshot, path) < 0)
		return -1;
	if (raw.p && !text_decode(&text, ctx, raw))
		return fail(ctx, "%s:1: binary data, not text", path);
	*out = text.p;
	return 0;
}

/* Leaves *out alone unless the manifest lists the artifact. */
static int look_up(const char **out, struct ctx *ctx, const char *name, const char *manifest,
		   const char *artifact)
{
	struct yaml_file file = { .ctx = ctx, .name = name };
	const struct yaml *artifacts;
	struct yaml top;

	if (!manifest)
		return 0;
	if (yaml_parse(&top, &file, span_of(manifest), 1) < 0 ||
	    yaml_expect_keys(&file, &top, "version artifacts") < 0)
		return -1;
	artifacts = yaml_get(&top, "artifacts");
	if (yaml_expect(&file, artifacts, YAML_MAP) < 0)
		return -1;
	return yaml_read_path(out, &file, yaml_get(artifacts, artifact));
}

int template_find(const char **out, struct ctx *ctx, const struct project *project,
		  const struct graph *graph, const char *artifact)
{
	/* A shipped graph other than the default keeps its templates in a folder of its name. */
	const char *set = path_join(ctx, graph->name, MANIFEST);
	const char *dir = template_shipped(set) ? graph->name : "";
	const char *name = NULL, *own_manifest;

	*out = NULL;
	if (read_own(&own_manifest, ctx, project, MANIFEST) < 0 ||
	    look_up(&name, ctx, MANIFEST, template_shipped(path_join(ctx, dir, MANIFEST)),
		    artifact) < 0 ||
	    look_up(&name, ctx, OWN_TEMPLATES "/" MANIFEST, own_manifest, artifact) < 0 ||
	    (name && read_own(out, ctx, project, name) < 0))
		return -1;
	if (name && !*out)
		*out = template_shipped(path_join(ctx, dir, name));
	if (name && !*out) /* a preset may share one with the default graph */
		*out = template_shipped(name);
	if (name && !*out)
		return fail(ctx, "%s/%s: '%s' is to come from %s/%s, which is not in %s",
			    OWN_TEMPLATES, MANIFEST, artifact, OWN_TEMPLATES, name,
			    project->snapshot->name);
	return 0;
}

int template_guidance(const char **out, struct ctx *ctx, const struct project *project,
		      const struct graph *graph, const struct node *node)
{
	const char *name = ctx_format(ctx, "guidance/%s.md", node->id);

	if (read_own(out, ctx, project, name) < 0)
		return -1;
	if (!*out)
		*out = template_shipped(path_join(ctx, graph->name, name));
	if (!*out)
		*out = template_shipped(name);
	return 0;
}

struct span template_fill(struct ctx *ctx, const char *text, const struct setting *values)
{
	struct buf out = BUF(ctx);

	for (struct span rest = span_of(text); rest.n;) {
		const struct setting *value = span_starts(rest, "{{") ? values : NULL;

		while (value && value->name &&
		       !span_eat(&rest, ctx_format(ctx, "{{%s}}", value->name)))
			value++;
		if (value && value->name) {
			buf_puts(&out, value->value);
		} else {
			buf_putc(&out, *rest.p);
			rest = span_from(rest, 1);
		}
	}
	return buf_span(&out);
}

const char *template_title(struct ctx *ctx, const char *title)
{
	struct buf visible = BUF(ctx), out = BUF(ctx);

	put_terminal(&visible, secret_mask(ctx, span_excerpt(ctx, span_of(title), 1000)));
	for (const char *c = buf_text(&visible); *c; c++) {
		if (*c == '<' || (*c == '\\' && ispunct((unsigned char)c[1])) ||
		    (*c == '(' && out.n && c[-1] == ']'))
			buf_putc(&out, '\\');
		buf_putc(&out, *c);
	}
	return buf_text(&out);
}
