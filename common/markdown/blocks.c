/* Runs cmark and flattens its tree. */
#include <cmark.h>
#include <stdalign.h>

#include "common/base/limits.h"
#include "common/markdown/internal.h"
#include "common/markdown/table.h"

/* cmark's allocator takes no context, so the one that it draws on is found here. */
static _Thread_local struct ctx *scratch;

struct allocation {
	size_t size;
	alignas(max_align_t) char data[];
};

static void *scratch_calloc(size_t count, size_t size)
{
	struct allocation *block = ctx_zalloc(scratch, 1, sizeof(*block) + count * size);

	block->size = count * size;
	return block->data;
}

static void *scratch_realloc(void *old, size_t size)
{
	struct allocation *block =
		old ? (void *)((char *)old - offsetof(struct allocation, data)) : NULL;

	if (block && size <= block->size)
		return old;
	block = ctx_grow(scratch, block, block ? sizeof(*block) + block->size : 0,
			 sizeof(*block) + size);
	block->size = size;
	return block->data;
}

static void scratch_free(void *memory)
{
	(void)memory;
}

struct place {
	uint32_t item;
	uint8_t depth;
	bool quoted;
};

static uint32_t count_lines(const char *literal)
{
	uint32_t count = 0;

	for (; literal && *literal; literal++)
		count += *literal == '\n';
	return count;
}

/* From where a node starts to the end of that line. */
static struct span opening(const struct doc *doc, cmark_node *node)
{
	const int column = cmark_node_get_start_column(node);

	return span_from(doc_line(doc, (uint32_t)cmark_node_get_start_line(node)),
			 column > 0 ? (size_t)column - 1 : 0);
}

static struct span through_line(const struct doc *doc, const char *start, uint32_t last)
{
	const struct span line = doc_line(doc, last);

	return span_between(start, line.p + line.n > start ? line.p + line.n : start);
}

static bool is_underline(struct span line)
{
	line = span_trim(span_skip(line, " \t>"));
	return line.n && (!span_skip(line, "=").n || !span_skip(line, "-").n);
}

/* cmark's own last lines are off by one for headings, code and HTML; these work them out. */
static void read_heading(struct block *block, const struct doc *doc, cmark_node *node)
{
	const struct span title = span_skip(block->text, "#");
	const size_t marks = block->text.n - title.n;

	block->kind = BLOCK_HEADING;
	block->level = (uint8_t)cmark_node_get_heading_level(node);
	if (marks == block->level && (!title.n || is_space(*title.p))) {
		block->text = span_trim(title);
		return;
	}
	do
		block->last++;
	while (block->last < doc->line_starts.n && !is_underline(doc_line(doc, block->last)));
	block->text = through_line(doc, block->text.p, block->last - 1);
	/* To a reader that knows tables, this is a table and then a rule. */
	if (table_find(block->text))
		block->kind = BLOCK_TEXT;
}

static void read_code(struct block *block, struct doc *doc, struct ctx *ctx, cmark_node *node)
{
	const char *literal = cmark_node_get_literal(node);
	const struct span fence = block->text;
	const struct span info = span_skip(fence, span_starts(fence, "`") ? "`" : "~");
	const uint32_t lines = count_lines(literal);
	const size_t marks = fence.n - info.n;

	block->kind = BLOCK_CODE;
	if (marks < 3 || (!*cmark_node_get_fence_info(node) && !strncmp(literal, fence.p, marks))) {
		block->last += lines ? lines - 1 : 0;
		block->text = through_line(doc, doc_line(doc, block->first).p, block->last);
		return;
	}
	block->info = span_trim(info);
	block->last += lines;
	block->text = through_line(doc, doc_line(doc, block->first + 1).p, block->last);
	if (span_starts(span_skip(doc_line(doc, block->last + 1), " \t>"),
			*fence.p == '`' ? "```" : "~~~"))
		block->last++;
	else if (block->last >= doc->line_starts.n && block->item == NO_ITEM && !block->quoted)
		doc->closer = ctx_strndup(ctx, fence.p, marks);
}

static void read_html(struct block *block, struct doc *doc, cmark_node *node)
{
	static const char *const pairs[][2] = {
		{ "<!--", "-->" },
		{ "<?", "?>" },
		{ "<![CDATA[", "]]>" },
		{ "<pre", "</pre>" },
		{ "<script", "</script>" },
		{ "<style", "</style>" },
		{ "<textarea", "</textarea>" },
	};
	const uint32_t lines = count_lines(cmark_node_get_literal(node));

	block->kind = BLOCK_HTML;
	block->last += lines ? lines - 1 : 0;
	block->text = through_line(doc, block->text.p, block->last);
	if (block->last < doc->line_starts.n || block->item != NO_ITEM || block->quoted)
		return;
	for (size_t i = 0; i < COUNT_OF(pairs); i++)
		if (span_istarts(block->text, pairs[i][0]) && !span_ifind(block->text, pairs[i][1]))
			doc->closer = pairs[i][1];
}

static void read_leaf(struct doc *doc, struct ctx *ctx, cmark_node *node, struct place place)
{
	struct block block = { .kind = BLOCK_RULE,
			       .first = (uint32_t)cmark_node_get_start_line(node),
			       .text = opening(doc, node),
			       .item = place.item,
			       .depth = place.depth,
			       .quoted = place.quoted };

	block.last = block.first;
	switch (cmark_node_get_type(node)) {
	case CMARK_NODE_PARAGRAPH:
		block.kind = BLOCK_TEXT;
		block.last = (uint32_t)cmark_node_get_end_line(node);
		block.text = through_line(doc, block.text.p, block.last);
		break;
	case CMARK_NODE_HEADING:
		read_heading(&block, doc, node);
		break;
	case CMARK_NODE_CODE_BLOCK:
		read_code(&block, doc, ctx, node);
		break;
	case CMARK_NODE_HTML_BLOCK:
		read_html(&block, doc, node);
		break;
	default:
		break;
	}
	VEC_PUSH(ctx, &doc->blocks, block);
	/* An underline after "- [ ] a task" makes it a heading, and it is still a task. */
	if (block.kind != BLOCK_CODE && block.kind != BLOCK_RULE && !cmark_node_previous(node) &&
	    cmark_node_get_type(cmark_node_parent(node)) == CMARK_NODE_ITEM)
		doc->items.v[place.item].text = block.text;
}

static uint32_t add_item(struct doc *doc, struct ctx *ctx, cmark_node *node, struct place place,
			 uint32_t number)
{
	struct span marker = opening(doc, node);
	const size_t len = marker.n - span_skip(marker, "0123456789").n + 1;

	marker.n = len < marker.n ? len : marker.n;
	VEC_PUSH(ctx, &doc->items,
		 (struct list_item){ (uint32_t)cmark_node_get_start_line(node),
				     (uint32_t)cmark_node_get_end_line(node),
				     place.item,
				     marker,
				     { marker.p, 0 },
				     number,
				     place.depth });
	return (uint32_t)doc->items.n - 1;
}

static void read_children(struct doc *doc, struct ctx *ctx, cmark_node *parent, struct place place)
{
	const bool is_numbered = cmark_node_get_list_type(parent) == CMARK_ORDERED_LIST;
	uint32_t number = (uint32_t)cmark_node_get_list_start(parent);

	if (place.depth > LIMIT_NESTING) {
		doc->problem =
			"lists and quotes nested deeper than the limit of " AS_TEXT(LIMIT_NESTING);
		doc->problem_line = (uint32_t)cmark_node_get_start_line(parent);
	}
	for (cmark_node *node = cmark_node_first_child(parent); node && !doc->problem;
	     node = cmark_node_next(node)) {
		const cmark_node_type type = cmark_node_get_type(node);
		struct place inner = place;

		if (type == CMARK_NODE_ITEM) {
			inner.item =
				add_item(doc, ctx, node, place, is_numbered ? number++ : NO_NUMBER);
			inner.depth++;
		} else if (type == CMARK_NODE_BLOCK_QUOTE) {
			inner.quoted = true;
			inner.depth++;
		} else if (type != CMARK_NODE_LIST) {
			read_leaf(doc, ctx, node, place);
			continue;
		}
		read_children(doc, ctx, node, inner);
	}
}

void blocks_read(struct doc *doc, struct ctx *ctx)
{
	cmark_mem allocator = { scratch_calloc, scratch_realloc, scratch_free };
	struct ctx temporary = { 0 };
	const struct span skeleton = skeleton_of(doc, &temporary);

	if (!doc->problem) {
		cmark_parser *parser;

		scratch = &temporary;
		parser = cmark_parser_new_with_mem(CMARK_OPT_DEFAULT, &allocator);
		cmark_parser_feed(parser, skeleton.p, skeleton.n);
		read_children(doc, ctx, cmark_parser_finish(parser),
			      (struct place){ .item = NO_ITEM });
		scratch = NULL;
	}
	ctx_release(&temporary);
}
