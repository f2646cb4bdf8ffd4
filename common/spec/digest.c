#include "common/spec/digest.h"

#include "common/markdown/section.h"
#include "common/markdown/task.h"
#include "common/text/yaml-edit.h"

static void drop_key(struct edits *cuts, struct ctx *ctx, const struct doc *doc, const char *key)
{
	const struct yaml_text yaml = { &doc->front.keys, doc->front.text, 0 };
	const struct yaml *value = yaml_get(yaml.top, key);
	struct span source;
	size_t start, end;

	if (!value)
		return;
	source = yaml_source(&yaml, value);
	start = doc_offset(doc, source.p);
	end = start + source.n;
	if (!yaml.top->flow) { /* else other keys share its line */
		start = doc_line_start(doc, value->key_line);
		end = doc_line_start(doc, doc_line_of(doc, source.p + source.n) + 1);
	}
	if (end > start)
		VEC_PUSH(ctx, cuts, (struct edit){ start, end - start, "" });
}

static void drop_section(struct edits *cuts, struct ctx *ctx, const struct doc *doc,
			 const struct section *section)
{
	const size_t start = doc_line_start(doc, section->line);

	VEC_PUSH(ctx, cuts,
		 (struct edit){ start, doc_line_start(doc, section->end_line + 1) - start, NULL });
}

static int compare_cuts(const void *a, const void *b)
{
	const struct edit *x = a, *y = b;

	return (x->at > y->at) - (x->at < y->at);
}

static void end_paragraph(struct buf *out)
{
	for (size_t at = out->n; at && is_space(out->p[at - 1]); at--)
		if (out->p[at - 1] == '\n')
			out->n = at - 1;
	buf_putc(out, '\n');
}

struct span digest_text(struct ctx *ctx, const struct doc *doc, const struct strings *unbound)
{
	const struct sections sections = sections_named(ctx, doc, unbound);
	const struct tasks tasks = tasks_read(ctx, doc);
	struct edits cuts = { 0 }; /* a NULL text marks a section */
	struct buf out = BUF(ctx);
	size_t copied = 0;

	drop_key(&cuts, ctx, doc, "status");
	drop_key(&cuts, ctx, doc, "approvedBy");
	VEC_EACH (task, &tasks)
		if (!task->has_odd_mark) /* stored digests have those as text */
			VEC_PUSH(ctx, &cuts,
				 (struct edit){ doc_offset(doc, task->mark.p), task->mark.n, " " });
	VEC_EACH (section, &doc->feedback)
		drop_section(&cuts, ctx, doc, section);
	VEC_EACH (section, &sections)
		drop_section(&cuts, ctx, doc, *section);
	VEC_SORT(&cuts, compare_cuts);
	VEC_EACH (cut, &cuts) {
		if (cut->at < copied)
			continue;
		buf_put(&out, (struct span){ doc->text.p + copied, cut->at - copied });
		if (cut->text)
			buf_puts(&out, cut->text);
		else
			end_paragraph(&out);
		copied = cut->at + cut->len;
	}
	buf_put(&out, span_from(doc->text, copied));
	end_paragraph(&out);
	if (doc->closer && copied < doc->text.n)
		buf_printf(&out, "%s\n", doc->closer);
	return buf_span(&out);
}
