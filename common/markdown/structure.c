#include "common/markdown/structure.h"

#include <cmark.h>

#include "common/markdown/table.h"
#include "common/markdown/task.h"

/* cmark's inline parser is quadratic on some input, so a longer text counts as it is spelled. */
#define LONGEST_PARSED 8192

static void put_words(struct buf *out, const char *text)
{
	for (; *text; text++)
		if (!is_space(*text) || (out->n && out->p[out->n - 1] != ' '))
			buf_putc(out, (char)(is_space(*text) ? ' ' : *text));
}

/* A NUL, which no text holds, sets our own marks apart. */
static void put_mark(struct buf *out, const char *name, uint32_t number)
{
	buf_printf(out, "%c%s %u%c", 0, name, (unsigned)number, 0);
}

static void put_node(struct buf *out, cmark_node *node, cmark_event_type event)
{
	const cmark_node_type type = cmark_node_get_type(node);

	if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
		put_words(out, " ");
		return;
	}
	if (type != CMARK_NODE_TEXT)
		put_mark(out, cmark_node_get_type_string(node), event == CMARK_EVENT_ENTER);
	if (cmark_node_get_url(node))
		buf_printf(out, "%s%c", cmark_node_get_url(node), 0);
	if (type == CMARK_NODE_CODE)
		buf_printf(out, "%s%c", cmark_node_get_literal(node), 0);
	else if (cmark_node_get_literal(node))
		put_words(out, cmark_node_get_literal(node));
}

static void put_inline(struct buf *out, struct span text)
{
	/* After a first word, nothing on the line can start a block. */
	const char *line = ctx_format(out->ctx, "x %.*s", SPAN_ARG(text));
	cmark_node *tree = text.n > LONGEST_PARSED
				   ? NULL
				   : cmark_parse_document(line, strlen(line), CMARK_OPT_DEFAULT);
	cmark_iter *nodes;

	if (!tree) {
		put_words(out, line);
		return;
	}
	nodes = cmark_iter_new(tree);
	for (cmark_event_type event; (event = cmark_iter_next(nodes)) != CMARK_EVENT_DONE;)
		put_node(out, cmark_iter_get_node(nodes), event);
	cmark_iter_free(nodes);
	cmark_node_free(tree);
}

static bool is_on_lines(const struct doc *doc, struct span text, uint32_t first, uint32_t last)
{
	const uint32_t line = doc_line_of(doc, text.p);

	return first <= line && line <= last;
}

static void put_row(struct buf *out, const struct row *row)
{
	VEC_EACH (cell, &row->cells) {
		put_mark(out, "cell", (uint32_t)(cell - row->cells.v));
		put_inline(out, *cell);
	}
}

static void put_text(struct buf *out, const struct doc *doc, const struct block *block,
		     uint32_t first, uint32_t last)
{
	struct buf joined = BUF(out->ctx);
	struct span rest = block->text, line;
	struct table table = { 0 };
	struct task box;

	if (table_read(&table, out->ctx, block))
		rest = span_between(rest.p, table.start);
	if (block->item != NO_ITEM && task_read_box(&box, rest))
		rest = box.text;
	while (block_next_line(&line, &rest))
		if (is_on_lines(doc, line, first, last))
			buf_printf(&joined, "%.*s ", SPAN_ARG(span_trim(line)));
	put_inline(out, buf_span(&joined));
	if (table.start && is_on_lines(doc, table.header.text, first, last))
		put_row(out, &table.header);
	VEC_EACH (row, &table.rows)
		if (is_on_lines(doc, row->text, first, last))
			put_row(out, row);
}

static uint32_t depth_of(const struct doc *doc, const struct block *block)
{
	uint32_t depth = 0;

	for (uint32_t item = block->item; item != NO_ITEM; item = doc->items.v[item].parent)
		depth++;
	return depth;
}

void put_structure(struct buf *out, const struct doc *doc, uint32_t first, uint32_t last)
{
	for (size_t i = doc_block_at(doc, first);
	     i < doc->blocks.n && doc->blocks.v[i].first <= last; i++) {
		const struct block *block = &doc->blocks.v[i];

		if (block->kind == BLOCK_RULE || !span_trim(block->text).n)
			continue;
		put_mark(out, block->kind == BLOCK_CODE ? "code" : "text", depth_of(doc, block));
		if (block->kind == BLOCK_CODE)
			buf_put(out, doc_code(out->ctx, block));
		else
			put_text(out, doc, block, first, last);
	}
}
