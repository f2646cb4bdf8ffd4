/* A page as HTML. Roles become classes, for templates/page.html to style. */
#include "common/page/page.h"
#include "common/text/escape.h"
#include "common/text/secret.h"

static const char *const part_tags[] = { "section", "article", "details" };

static void put_text(struct buf *out, const char *text)
{
	put_markup(out, secret_mask(out->ctx, text));
}

/* Nothing, if the value is NULL. */
static void put_attribute(struct buf *out, const char *name, const char *value)
{
	if (!value)
		return;
	buf_printf(out, " %s=\"", name);
	put_text(out, value);
	buf_putc(out, '"');
}

static void open_element(struct buf *out, const char *tag, const struct page_block *block)
{
	buf_printf(out, "<%s", tag);
	put_attribute(out, "id", block->anchor);
	put_attribute(out, "class", block->role);
	buf_putc(out, '>');
}

/* Each is isolated, so that text from right to left does not reorder its neighbours. */
static void put_phrase(struct buf *out, const struct phrase *phrase)
{
	const char *tag = phrase->link ? "a" : "bdi";
	struct buf link = BUF(out->ctx);

	buf_printf(out, "<%s", tag);
	put_attribute(out, "class", phrase->role);
	if (phrase->link) {
		put_uri(&link, phrase->link);
		put_attribute(out, "href", buf_text(&link));
	}
	if (phrase->share > 0) {
		buf_printf(out, " style=\"width:%.2f%%\"", 100 * phrase->share);
		put_attribute(out, "title", phrase->text);
	}
	buf_putc(out, '>');
	put_text(out, phrase->share > 0 ? "" : phrase->text);
	buf_printf(out, "</%s>", tag);
}

static void put_line(struct buf *out, const char *tag, const struct page_block *block)
{
	open_element(out, tag, block);
	VEC_EACH (phrase, &block->phrases)
		put_phrase(out, phrase);
	buf_printf(out, "</%s>\n", tag);
}

/* A narrow screen has no room for columns, so each cell carries its heading. Returns the last row.
 */
static const struct page_block *put_table(struct buf *out, const struct page_block *columns,
					  const struct page_block *end)
{
	const struct page_block *row = columns;

	buf_puts(out, "<table>\n");
	for (; row < end && (row == columns || row->kind == PAGE_ROW); row++) {
		open_element(out, "tr", row);
		for (size_t i = 0; i < row->phrases.n; i++) {
			buf_puts(out, row == columns ? "<th" : "<td");
			put_attribute(out, "data-heading",
				      row == columns || !*row->phrases.v[i].text
					      ? NULL
					      : columns->phrases.v[i].text);
			buf_putc(out, '>');
			put_phrase(out, &row->phrases.v[i]);
		}
		buf_putc(out, '\n');
	}
	buf_puts(out, "</table>\n");
	return row - 1;
}

void page_write_html(struct buf *out, const struct page *page)
{
	uint32_t lists = 0; /* that are open */

	for (size_t i = 0; i <= page->n; i++) {
		const struct page_block *block = i < page->n ? &page->v[i] : NULL;
		const uint32_t wanted = block && block->kind == PAGE_ENTRY ? block->level + 1 : 0;

		for (; lists != wanted; lists < wanted ? lists++ : lists--)
			buf_puts(out, lists < wanted ? "<ul>" : "</ul>\n");
		if (!block)
			break;
		switch (block->kind) {
		case PAGE_HEADING:
			put_line(out, ctx_format(out->ctx, "h%u", (unsigned)block->level), block);
			break;
		case PAGE_PARAGRAPH:
		case PAGE_ENTRY:
		case PAGE_STRIP:
			put_line(out,
				 block->kind == PAGE_PARAGRAPH ? "p"
				 : block->kind == PAGE_ENTRY   ? "li"
							       : "div",
				 block);
			break;
		case PAGE_CODE:
			open_element(out, "pre", block);
			put_text(out, span_dup(out->ctx, block->code));
			buf_puts(out, "</pre>\n");
			break;
		case PAGE_COLUMNS:
		case PAGE_ROW:
			i = (size_t)(put_table(out, block, page->v + page->n) - page->v);
			break;
		case PAGE_PART:
			open_element(out, part_tags[block->level], block);
			if (block->level == PART_FOLD)
				put_line(out, "summary", block);
			break;
		case PAGE_PART_END:
			buf_printf(out, "</%s>\n", part_tags[block->level]);
			break;
		}
	}
}
