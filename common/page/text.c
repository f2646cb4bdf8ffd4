/* A page for a terminal. */
#include "common/page/page.h"
#include "common/text/escape.h"
#include "common/text/width.h"

#define MOST_COLUMNS 8
#define WIDEST_COLUMN 48

struct writer {
	struct buf *out;
	struct terminal terminal;
	size_t widths[MOST_COLUMNS]; /* of the table at hand */
	bool fits;
};

static const char *visible(struct ctx *ctx, const char *text)
{
	struct buf out = BUF(ctx);

	put_terminal(&out, text);
	return buf_text(&out);
}

static const char *line_of(struct ctx *ctx, const struct page_block *block)
{
	struct buf line = BUF(ctx);

	VEC_EACH (phrase, &block->phrases)
		put_terminal(&line, phrase->text);
	return buf_text(&line);
}

static void put_line(const struct writer *writer, const struct page_block *block, const char *line)
{
	const char *colour = str_eq(block->role, ROLE_URGENT) ? "1;33"
			     : str_eq(block->role, ROLE_DIM)  ? "2"
			     : block->kind == PAGE_HEADING    ? "1"
							      : NULL;
	const bool is_coloured = colour && writer->terminal.colour;

	if (is_coloured)
		buf_printf(writer->out, "\033[%sm", colour);
	put_fitted(writer->out, line, writer->terminal.width ? writer->terminal.width : SIZE_MAX,
		   false);
	buf_puts(writer->out, is_coloured ? "\033[m\n" : "\n");
}

/* Rows that have no headings of their own line up across the page. */
static void measure(struct writer *writer, const struct page_block *first,
		    const struct page_block *end)
{
	size_t total = 0;

	memset(writer->widths, 0, sizeof(writer->widths));
	for (const struct page_block *row = first;
	     row < end && (row == first || row->kind != PAGE_COLUMNS); row++) {
		for (size_t i = 0; (row == first || row->kind == PAGE_ROW) && i < row->phrases.n;
		     i++) {
			size_t width =
				text_width(visible(writer->out->ctx, row->phrases.v[i].text));

			if (writer->terminal.width && i + 1 < row->phrases.n &&
			    width > WIDEST_COLUMN)
				width = WIDEST_COLUMN;
			writer->widths[i] = width > writer->widths[i] ? width : writer->widths[i];
		}
	}
	for (size_t i = 0; i < first->phrases.n; i++)
		total += 2 + writer->widths[i];
	writer->fits = !writer->terminal.width || total <= writer->terminal.width;
}

/* In a table that is too wide nothing lines up, and a row goes on in the next line. */
static void put_row(const struct writer *writer, const struct page_block *row)
{
	struct buf line = BUF(writer->out->ctx);

	for (size_t i = 0; i < row->phrases.n; i++) {
		const char *cell = visible(line.ctx, row->phrases.v[i].text);

		if (!writer->fits && i > 1 &&
		    text_width(buf_text(&line)) + 2 + text_width(cell) > writer->terminal.width) {
			put_line(writer, row, buf_text(&line));
			line.n = 0;
			buf_puts(&line, "  ");
		}
		buf_puts(&line, "  ");
		put_fitted(&line, cell, writer->widths[i], writer->fits && i + 1 < row->phrases.n);
	}
	put_line(writer, row, buf_text(&line));
}

static void put_gap(struct buf *out)
{
	if (out->n && !str_ends(buf_text(out), "\n\n"))
		buf_putc(out, '\n');
}

void page_write_text(struct buf *out, const struct page *page, struct terminal terminal)
{
	struct writer writer = { out, terminal, .fits = true };
	struct ctx *ctx = out->ctx;

	VEC_EACH (block, page) {
		if (block->kind == PAGE_COLUMNS || (block->kind == PAGE_ROW && !writer.widths[0]))
			measure(&writer, block, page->v + page->n);
		if (block->kind == PAGE_HEADING || (block->kind == PAGE_PARAGRAPH &&
						    block > page->v && block[-1].kind == PAGE_ROW))
			put_gap(out);
		switch (block->kind) {
		case PAGE_HEADING:
			put_line(&writer, block,
				 ctx_format(ctx, "%s%s",
					    block->level == 1   ? ""
					    : block->level == 2 ? "== "
								: "-- ",
					    line_of(ctx, block)));
			break;
		case PAGE_PARAGRAPH:
			put_line(&writer, block, line_of(ctx, block));
			break;
		case PAGE_ENTRY:
			put_line(&writer, block,
				 ctx_format(ctx, "%*s%s", (int)(2 * block->level + 2),
					    block->level ? "" : "- ", line_of(ctx, block)));
			break;
		case PAGE_CODE:
			(block->is_coloured ? buf_put : put_terminal_lines)(out, block->code);
			break;
		case PAGE_COLUMNS:
		case PAGE_ROW:
			put_row(&writer, block);
			break;
		default:
			break;
		}
	}
}
