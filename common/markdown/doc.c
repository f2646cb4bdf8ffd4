#include "common/markdown/doc.h"

#include "common/base/buf.h"
#include "common/base/limits.h"
#include "common/markdown/inline.h"
#include "common/markdown/internal.h"

size_t doc_line_start(const struct doc *doc, uint32_t line)
{
	return line - 1 < doc->line_starts.n ? doc->line_starts.v[line - 1] : doc->text.n;
}

struct span doc_line(const struct doc *doc, uint32_t line)
{
	const size_t start = doc_line_start(doc, line);
	struct span text = { doc->text.p + start, doc_line_start(doc, line + 1) - start };

	text.n -= text.n && text.p[text.n - 1] == '\n';
	return text;
}

size_t doc_offset(const struct doc *doc, const char *at)
{
	const uintptr_t in_plain = (uintptr_t)at - (uintptr_t)doc->plain.p;

	return in_plain <= doc->plain.n ? in_plain : (size_t)(at - doc->text.p);
}

uint32_t doc_line_of(const struct doc *doc, const char *at)
{
	const size_t offset = doc_offset(doc, at);
	size_t low = 1, high = doc->line_starts.n;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (doc->line_starts.v[middle] <= offset)
			low = middle + 1;
		else
			high = middle;
	}
	return (uint32_t)low;
}

bool doc_line_is_feedback(const struct doc *doc, uint32_t line)
{
	size_t low = 0, high = doc->feedback.n;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (doc->feedback.v[middle].end_line < line)
			low = middle + 1;
		else
			high = middle;
	}
	return low < doc->feedback.n && doc->feedback.v[low].line <= line;
}

bool block_next_line(struct span *line, struct span *rest)
{
	if (!span_split(line, rest, '\n'))
		return false;
	*line = span_trim(span_skip(*line, " \t>"));
	return true;
}

struct span doc_code(struct ctx *ctx, const struct block *block)
{
	const char *margin = block->quoted ? " \t>" : " \t";
	struct span rest = block->text, line;
	struct buf out = BUF(ctx);
	size_t indent = SIZE_MAX;

	while (span_split(&line, &rest, '\n')) {
		const size_t content = span_skip(line, margin).n;

		if (content && line.n - content < indent)
			indent = line.n - content;
	}
	for (rest = block->text; span_split(&line, &rest, '\n');) {
		buf_put(&out, span_from(line, indent));
		buf_putc(&out, '\n');
	}
	return buf_span(&out);
}

static void index_lines(struct doc *doc, struct ctx *ctx)
{
	struct span rest = doc->text, line;

	while (doc->line_starts.n <= LIMIT_BLOCKS && span_split(&line, &rest, '\n'))
		VEC_PUSH(ctx, &doc->line_starts, (uint32_t)(line.p - doc->text.p));
}

static void move_span(struct span *span, const struct doc *doc)
{
	span->p = doc->plain.p + (span->p - doc->text.p);
}

static void blank_comments(struct doc *doc, struct ctx *ctx)
{
	char *plain;

	if (!span_find(doc->text, "<!--"))
		return;
	plain = span_dup(ctx, doc->text);
	doc->plain.p = plain;
	VEC_EACH (item, &doc->items)
		move_span(&item->text, doc);
	VEC_EACH (block, &doc->blocks) {
		struct span rest = block->text, comment;

		move_span(&block->text, doc);
		while (block->kind != BLOCK_CODE &&
		       inline_next_comment(&comment, &rest, block->kind == BLOCK_HTML))
			for (size_t i = 0; i < comment.n; i++)
				if (comment.p[i] != '\n')
					plain[(size_t)(comment.p - doc->text.p) + i] = ' ';
	}
}

struct doc *doc_parse(struct ctx *ctx, struct span text)
{
	struct doc *doc = NEW(ctx, struct doc);

	doc->text = doc->plain = text;
	index_lines(doc, ctx);
	front_matter_read(doc, ctx);
	blocks_read(doc, ctx);
	if (doc->problem) {
		doc->blocks.n = doc->items.n = 0;
		return doc;
	}
	blank_comments(doc, ctx);
	sections_read(doc, ctx);
	return doc;
}

size_t doc_block_at(const struct doc *doc, uint32_t line)
{
	size_t low = 0, high = doc->blocks.n;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (doc->blocks.v[middle].last < line)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}
