/* A page as Markdown. */
#include "common/page/page.h"
#include "common/text/escape.h"
#include "common/text/secret.h"

/* It shows as nothing, and a forge looks for mentions and addresses after it has undone escapes. */
#define WORD_JOINER "&#8288;"

struct writer {
	struct buf *out;
	bool is_for_forge;
};

static bool starts_address(const char *start, const char *c)
{
	return *c == '@' || (*c == ':' && c[1] == '/') ||
	       (*c == '.' && c - start >= 3 && span_ieq((struct span){ c - 3, 3 }, "www"));
}

/* On one line, where it makes no markup, link or mention. */
static void put_text(const struct writer *writer, const char *text)
{
	struct buf visible = BUF(writer->out->ctx);
	const char *start;

	put_terminal(&visible, writer->is_for_forge ? secret_mask(visible.ctx, text) : text);
	start = buf_text(&visible);
	for (const char *c = start, *first = start + strspn(start, "0123456789"); *c; c++) {
		const bool opens_list =
			c == first && is_one_of(*c, "-+.)") && (!c[1] || is_one_of(c[1], " -"));

		if (is_one_of(*c, "\\`*_[]<>&~|#$!") || opens_list ||
		    (!writer->is_for_forge && starts_address(start, c)))
			buf_putc(writer->out, '\\');
		buf_putc(writer->out, *c);
		if (writer->is_for_forge &&
		    (starts_address(start, c) || (*c == '#' && is_digit(c[1]))))
			buf_puts(writer->out, WORD_JOINER);
	}
}

static void put_span(struct buf *out, const char *code)
{
	buf_putc(out, '`');
	put_terminal(out, secret_mask(out->ctx, code));
	buf_putc(out, '`');
}

static void put_phrase(const struct writer *writer, const struct phrase *phrase, bool is_cell)
{
	const char *mark = str_eq(phrase->role, ROLE_STRONG) ? "**" : "";

	buf_printf(writer->out, "%s%s", mark,
		   !phrase->link                      ? ""
		   : str_eq(phrase->role, ROLE_IMAGE) ? "!["
						      : "[");
	if (str_eq(phrase->role, ROLE_CODE) && writer->is_for_forge && *phrase->text &&
	    !strpbrk(phrase->text, is_cell ? "`|" : "`"))
		put_span(writer->out, phrase->text);
	else
		put_text(writer, phrase->text);
	if (phrase->link) {
		buf_puts(writer->out, "](");
		put_uri(writer->out, phrase->link);
		buf_putc(writer->out, ')');
	}
	buf_puts(writer->out, mark);
}

static void put_row(const struct writer *writer, const struct page_block *row)
{
	VEC_EACH (cell, &row->phrases) {
		buf_puts(writer->out, "| ");
		put_phrase(writer, cell, true);
		buf_puts(writer->out, *cell->text ? " " : "");
	}
	buf_puts(writer->out, "|\n");
	for (size_t i = 0; row->kind == PAGE_COLUMNS && i < row->phrases.n; i++)
		buf_puts(writer->out, i + 1 < row->phrases.n ? "| --- " : "| --- |\n");
}

/* No line can close the fence, which is longer than any run of its marks. */
static void put_code(struct buf *out, const char *language, struct span text)
{
	size_t marks = 3, run = 0;

	if (secret_find(&(struct secret){ 0 }, text, 0))
		text = span_of(secret_mask(out->ctx, span_dup(out->ctx, text)));
	for (size_t i = 0; i < text.n; i++) {
		run = text.p[i] == '`' ? run + 1 : 0;
		marks = run >= marks ? run + 1 : marks;
	}
	if (language) {
		buf_repeat(out, '`', marks);
		buf_printf(out, "%s\n", language);
	}
	for (struct span line; span_split(&line, &text, '\n');) {
		buf_puts(out, language ? "" : "    ");
		put_terminal_lines(out, line);
		buf_putc(out, '\n');
	}
	if (language) {
		buf_repeat(out, '`', marks);
		buf_putc(out, '\n');
	}
}

static void put_block(const struct writer *writer, const struct page_block *block, bool continues)
{
	struct buf *out = writer->out;

	if (block->kind >= PAGE_STRIP)
		return;
	if (out->n && !continues && !str_ends(buf_text(out), "\n\n"))
		buf_putc(out, '\n');
	if (block->kind == PAGE_CODE) {
		put_code(out, block->language, block->code);
	} else if (block->kind == PAGE_COLUMNS || block->kind == PAGE_ROW) {
		put_row(writer, block);
	} else {
		if (block->kind == PAGE_HEADING)
			buf_printf(out, "%.*s ", (int)block->level, "######");
		else if (block->kind == PAGE_ENTRY)
			buf_printf(out, "%*s", (int)(2 * block->level + 2), "- ");
		VEC_EACH (phrase, &block->phrases)
			put_phrase(writer, phrase, false);
		buf_putc(out, '\n');
	}
}

/* Code that does not fit loses lines from its end. Any other block goes whole. */
static bool put_within(const struct writer *writer, struct page_block block, bool continues,
		       size_t limit)
{
	const size_t start = writer->out->n, whole = block.code.n;

	do {
		const char *line_end;

		put_block(writer, &block, continues);
		if (writer->out->n <= limit)
			return block.code.n == whole;
		writer->out->n = start;
		block.code.n = (block.code.n < limit ? block.code.n : limit) * 7 / 8;
		line_end = whole ? span_find_last(block.code, '\n') : NULL;
		block.code.n = line_end ? (size_t)(line_end - block.code.p) : 0;
	} while (block.code.n);
	return false;
}

static bool put_page(const struct writer *writer, const struct page *page, size_t limit)
{
	VEC_EACH (block, page) {
		const bool continues =
			block->kind == PAGE_ROW || (block->kind == PAGE_ENTRY && block > page->v &&
						    block[-1].kind == PAGE_ENTRY);

		if (!put_within(writer, *block, continues, limit))
			return false;
	}
	return true;
}

bool page_write_markdown(struct buf *out, const struct page *page, size_t limit)
{
	return put_page(&(struct writer){ out, .is_for_forge = true }, page, limit);
}

void page_write_markdown_file(struct buf *out, const struct page *page)
{
	put_page(&(struct writer){ out, .is_for_forge = false }, page, SIZE_MAX);
}
