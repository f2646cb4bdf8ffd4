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

/* <https://example.com> says no more than the bare address, which a forge links too. */
static bool is_autolink(cmark_node *node)
{
	cmark_node *child = cmark_node_first_child(node);
	const char *url = cmark_node_get_url(node), *text = cmark_node_get_literal(child);

	if (cmark_node_get_type(node) != CMARK_NODE_LINK || *cmark_node_get_title(node) ||
	    cmark_node_next(child) || !strchr(url, ':'))
		return false;
	return str_eq(url, text) || str_eq(str_after(url, "mailto:"), text);
}

static void put_node(struct buf *out, cmark_node *node, cmark_event_type event)
{
	const cmark_node_type type = cmark_node_get_type(node);

	if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
		put_words(out, " ");
		return;
	}
	if (type < CMARK_NODE_FIRST_INLINE || is_autolink(node))
		return;
	if (type != CMARK_NODE_TEXT)
		put_mark(out, cmark_node_get_type_string(node), event == CMARK_EVENT_ENTER);
	if (cmark_node_get_url(node))
		buf_printf(out, "%s%c%s%c", cmark_node_get_url(node), 0, cmark_node_get_title(node),
			   0);
	if (type == CMARK_NODE_CODE)
		buf_printf(out, "%s%c", cmark_node_get_literal(node), 0);
	else if (cmark_node_get_literal(node))
		put_words(out, cmark_node_get_literal(node));
	if (type == CMARK_NODE_HTML_INLINE)
		buf_putc(out, 0);
}

/* Markdown finds emphasis between two globs, and a formatter that respells it changes them. */
static bool is_glob_with_underscore(cmark_node *node, struct span line)
{
	const char *text = cmark_node_get_literal(cmark_node_first_child(node));

	return cmark_node_get_type(node) == CMARK_NODE_EMPH && text &&
	       (*text == '/' || *text == '.') && (span_find(line, "/_/") || span_find(line, "/_."));
}

/* One line. `opening` ends in a word, after which nothing can start a block. */
static void put_line(struct buf *out, const char *opening, struct span line)
{
	cmark_parser *parser;
	cmark_iter *nodes;
	cmark_node *tree;

	if (line.n > LONGEST_PARSED) {
		put_mark(out, "unparsed", 0);
		buf_put(out, line);
		return;
	}
	parser = cmark_parser_new(CMARK_OPT_DEFAULT);
	cmark_parser_feed(parser, opening, strlen(opening));
	cmark_parser_feed(parser, line.p, line.n);
	tree = cmark_parser_finish(parser);
	nodes = cmark_iter_new(tree);
	for (cmark_event_type event; (event = cmark_iter_next(nodes)) != CMARK_EVENT_DONE;) {
		put_node(out, cmark_iter_get_node(nodes), event);
		if (is_glob_with_underscore(cmark_iter_get_node(nodes), line))
			put_mark(out, "underscore", 0);
	}
	cmark_iter_free(nodes);
	cmark_node_free(tree);
	cmark_parser_free(parser);
}

/* `margin` is what may stand before a line's own text. */
static struct span unwrapped(struct ctx *ctx, struct span text, const char *margin)
{
	struct buf joined = BUF(ctx);

	for (struct span line; span_split(&line, &text, '\n');)
		buf_printf(&joined, "%.*s ", SPAN_ARG(span_trim(span_skip(line, margin))));
	return span_trim(buf_span(&joined));
}

void put_inline_structure(struct buf *out, struct span text)
{
	put_line(out, "x ", unwrapped(out->ctx, text, " \t"));
}

static bool is_on_lines(const struct doc *doc, struct span text, uint32_t first, uint32_t last)
{
	const uint32_t line = doc_line_of(doc, text.p);

	return first <= line && line <= last;
}

/* A formatter fills a short row up with empty cells. */
static void put_row(struct buf *out, const struct row *row)
{
	put_mark(out, "row", 0);
	VEC_EACH (cell, &row->cells) {
		if (!cell->n)
			continue;
		put_mark(out, "cell", (uint32_t)(cell - row->cells.v));
		put_line(out, "x ", *cell);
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
	put_line(out, "x ", span_trim(buf_span(&joined)));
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

static void put_yaml(struct buf *out, const struct yaml *value)
{
	put_mark(out, value->null ? "null" : "value", value->kind);
	buf_printf(out, "%s%c%s", value->key ? value->key : "", 0, value->text);
	for (size_t i = 0; !value->alias && i < value->n; i++)
		put_yaml(out, &value->v[i]);
	put_mark(out, "end", 0);
}

/* The values, and then every letter and digit, which takes in the comments. */
static void put_front_matter(struct buf *out, const struct front_matter *front)
{
	if (front->problem)
		buf_put(out, front->text);
	VEC_EACH (value, &front->keys)
		put_yaml(out, value);
	for (size_t i = 0; i < front->text.n; i++)
		if (is_alnum(front->text.p[i]) || (front->text.p[i] & 0x80))
			buf_putc(out, front->text.p[i]);
}

static const char *margin_of(const struct block *block)
{
	return block->quoted ? " \t>" : " \t";
}

/* To the byte, less the margin that its fence has too. */
static void put_code(struct buf *out, const struct doc *doc, const struct block *block)
{
	const struct span fence = doc_line(doc, block->first);
	struct span rest = block->text, line;
	size_t column = 0;

	buf_printf(out, "%.*s\n", (int)block->info.n, block->info.p ? block->info.p : "");
	if (!block->info.p) {
		buf_put(out, doc_code(out->ctx, block));
		return;
	}
	while (column < fence.n && !is_one_of(fence.p[column], "`~"))
		column++;
	while (span_split(&line, &rest, '\n')) {
		const size_t margin = line.n - span_skip(line, margin_of(block)).n;

		buf_put(out, span_from(line, margin < column ? margin : column));
		buf_putc(out, '\n');
	}
}

static void put_block_mark(struct buf *out, const struct doc *doc, const struct block *block,
			   const char *name)
{
	put_mark(out, name, block->depth);
	if (block->item != NO_ITEM)
		put_mark(out, "in item", doc->items.v[block->item].depth);
}

/* A table counts as a block of its own, whether or not a blank line sets it apart. */
static void put_paragraph(struct buf *out, const struct doc *doc, const struct block *block)
{
	struct span prose = block->text;
	struct table table;

	if (table_read(&table, out->ctx, block))
		prose = span_between(prose.p, table.start);
	prose = unwrapped(out->ctx, prose, margin_of(block));
	if (prose.n) {
		put_block_mark(out, doc, block, "text");
		put_line(out, "x ", prose);
	}
	if (table.start) {
		put_block_mark(out, doc, block, "table");
		put_row(out, &table.header);
	}
	VEC_EACH (row, &table.rows)
		put_row(out, row);
	if (block->level) /* cmark took the rule below this table for an underline */
		put_block_mark(out, doc, block, "rule");
}

static void put_block(struct buf *out, const struct doc *doc, struct block block)
{
	block.text.p = doc->text.p + doc_offset(doc, block.text.p); /* with its comments */
	switch (block.kind) {
	case BLOCK_TEXT:
		put_paragraph(out, doc, &block);
		break;
	case BLOCK_HEADING:
		put_block_mark(out, doc, &block, "heading");
		put_mark(out, "level", block.level);
		put_line(out, "# x ", unwrapped(out->ctx, block.text, margin_of(&block)));
		break;
	case BLOCK_CODE:
		put_block_mark(out, doc, &block, "code");
		put_code(out, doc, &block);
		break;
	case BLOCK_HTML:
		put_block_mark(out, doc, &block, "html");
		if (span_ifind(block.text, "<pre"))
			buf_put(out, block.text);
		else
			put_words(out, span_dup(out->ctx, unwrapped(out->ctx, block.text,
								    margin_of(&block))));
		break;
	case BLOCK_RULE:
		put_block_mark(out, doc, &block, "rule");
		break;
	}
}

/* The items from *next on that start no later than that line. */
static void put_items(struct buf *out, const struct doc *doc, size_t *next, uint32_t line)
{
	for (; *next < doc->items.n && doc->items.v[*next].first <= line; ++*next) {
		put_mark(out, "item", doc->items.v[*next].depth);
		put_mark(out, "number", doc->items.v[*next].number);
	}
}

void put_doc_structure(struct buf *out, const struct doc *doc)
{
	size_t item = 0;

	put_front_matter(out, &doc->front);
	VEC_EACH (block, &doc->blocks) {
		put_items(out, doc, &item, block->first);
		put_block(out, doc, *block);
	}
	put_items(out, doc, &item, UINT32_MAX);
}
