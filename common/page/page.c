#include "common/page/page.h"

struct page_block *page_add(struct page *page, enum page_kind kind, uint32_t level)
{
	VEC_PUSH(page->ctx, page, (struct page_block){ .kind = kind, .level = level });
	return &page->v[page->n - 1];
}

struct phrase *page_phrase(struct page *page, const char *role, const char *text)
{
	struct page_block *block = &page->v[page->n - 1];

	VEC_PUSH(page->ctx, &block->phrases, (struct phrase){ text, .role = role });
	return &block->phrases.v[block->phrases.n - 1];
}

static struct page_block *add_line(struct page *page, enum page_kind kind, uint32_t level,
				   const char *text)
{
	struct page_block *block = page_add(page, kind, level);

	page_phrase(page, NULL, text);
	return block;
}

struct page_block *page_heading(struct page *page, uint32_t level, const char *format, ...)
{
	return add_line(page, PAGE_HEADING, level, FORMATTED(page->ctx, format));
}

struct page_block *page_paragraph(struct page *page, const char *format, ...)
{
	return add_line(page, PAGE_PARAGRAPH, 0, FORMATTED(page->ctx, format));
}

struct page_block *page_entry(struct page *page, uint32_t depth, const char *format, ...)
{
	return add_line(page, PAGE_ENTRY, depth, FORMATTED(page->ctx, format));
}

struct page_block *page_code(struct page *page, const char *language, struct span text)
{
	struct page_block *block = page_add(page, PAGE_CODE, 0);

	block->language = language;
	block->code = text;
	return block;
}

void page_table(struct page *page, const char *headings)
{
	const struct strings each = strings_split(page->ctx, span_of(headings), '|');

	page_add(page, PAGE_COLUMNS, 0);
	VEC_EACH (heading, &each)
		page_phrase(page, NULL, *heading);
}

struct page_block *page_row(struct page *page, ...)
{
	struct page_block *row = page_add(page, PAGE_ROW, 0);
	va_list cells;

	va_start(cells, page);
	for (const char *cell; (cell = va_arg(cells, const char *));)
		page_phrase(page, NULL, cell);
	va_end(cells);
	return row;
}
