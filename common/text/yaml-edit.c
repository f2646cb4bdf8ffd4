#include "common/text/yaml-edit.h"

#include "common/text/escape.h"
#include "common/text/utf8.h"

static const char *after_characters(struct span text, size_t count)
{
	while (count-- && text.n)
		utf8_next(&text);
	return text.p;
}

struct span yaml_source(const struct yaml_text *yaml, const struct yaml *value)
{
	struct span source = span_between(after_characters(yaml->text, value->start),
					  after_characters(yaml->text, value->end));

	while (source.n && is_space(source.p[source.n - 1])) /* of a block scalar */
		source.n--;
	return source;
}

static struct edit replacing(const struct yaml_text *yaml, struct span old, const char *text)
{
	return (struct edit){ yaml->offset + (size_t)(old.p - yaml->text.p), old.n, text };
}

/* What stands between the start of a line and `at`, as far as it is made of `set`. */
static struct span line_prefix(const struct yaml_text *yaml, const char *at, const char *set)
{
	const char *start = at;

	while (start > yaml->text.p && start[-1] != '\n')
		start--;
	return span_between(start, span_skip(span_between(start, at), set).p);
}

static struct edit add_key(struct ctx *ctx, const struct yaml_text *yaml, const char *key,
			   const char *value)
{
	const struct span end = span_from(yaml->text, yaml->text.n),
			  top = yaml_source(yaml, yaml->top);

	if (yaml->top->flow)
		return replacing(yaml, (struct span){ top.p + 1, 0 },
				 ctx_format(ctx, "%s: %s%s", key, value, yaml->top->n ? ", " : ""));
	return replacing(yaml, end,
			 ctx_format(ctx, "%s%.*s%s: %s\n",
				    yaml->text.n && end.p[-1] != '\n' ? "\n" : "",
				    SPAN_ARG(line_prefix(yaml, top.p, " ")), key, value));
}

struct edit yaml_edit_set(struct ctx *ctx, const struct yaml_text *yaml, const char *key,
			  const char *value)
{
	const struct yaml *old = yaml_get(yaml->top, key);
	struct span source;

	if (!old)
		return add_key(ctx, yaml, key, value);
	source = yaml_source(yaml, old);
	/* A block list may stand in its key's own column, where a scalar may not. */
	if (!source.n || (old->kind != YAML_TEXT && !old->flow))
		value = ctx_format(ctx, " %s", value);
	return replacing(yaml, source, value);
}

struct edit yaml_edit_add(struct ctx *ctx, const struct yaml_text *yaml, const char *key,
			  const char *element)
{
	const struct yaml *old = yaml_get(yaml->top, key);
	struct buf quoted = BUF(ctx);
	struct span last, rest, line = { 0 };

	put_yaml_quoted(&quoted, element);
	element = buf_text(&quoted);
	if (old && *old->text)
		return yaml_edit_set(
			ctx, yaml, key,
			ctx_format(ctx, "[%s, %s]", yaml_scalar(ctx, old->text), element));
	if (!old || old->kind != YAML_LIST || !old->n || *yaml_source(yaml, old).p == '*')
		return yaml_edit_set(ctx, yaml, key, ctx_format(ctx, "[%s]", element));
	last = yaml_source(yaml, &old->v[old->n - 1]);
	rest = span_between(last.p + last.n, yaml->text.p + yaml->text.n);
	if (old->flow)
		return replacing(yaml, (struct span){ rest.p, 0 },
				 ctx_format(ctx, ", %s", element));
	if (!span_split(&line, &rest, '\n'))
		line = rest;
	return replacing(yaml, span_from(line, line.n),
			 ctx_format(ctx, "\n%.*s- %s",
				    SPAN_ARG(line_prefix(yaml, yaml_source(yaml, old).p, " ")),
				    element));
}

const char *yaml_scalar(struct ctx *ctx, const char *text)
{
	static const char *const reserved = " y n yes no on off true false null ";
	struct buf out = BUF(ctx);
	const char *c = text;

	while (is_alnum(*c) || is_one_of(*c, "._-@/+"))
		c++;
	if (is_alpha(*text) && !*c && !span_ifind(span_of(reserved), ctx_format(ctx, " %s ", text)))
		return text;
	put_yaml_quoted(&out, text);
	return buf_text(&out);
}

void put_yaml_key(struct buf *out, const char *key, const char *value)
{
	if (value)
		buf_printf(out, "%s: %s\n", key, yaml_scalar(out->ctx, value));
}

void put_yaml_list(struct buf *out, const char *key, const struct strings *list)
{
	if (list->n)
		buf_printf(out, "%s:\n", key);
	VEC_EACH (value, list)
		buf_printf(out, "  - %s\n", yaml_scalar(out->ctx, *value));
}
