#include "common/text/escape.h"

#include "common/text/utf8.h"

/* Copies the leading printable ASCII other than quotes and backslashes: nearly all text. */
static void put_plain_run(struct buf *out, struct span *text)
{
	size_t len = 0;

	while (len < text->n && text->p[len] >= ' ' && text->p[len] < 0x7f && text->p[len] != '"' &&
	       text->p[len] != '\\')
		len++;
	buf_put(out, (struct span){ text->p, len });
	*text = span_from(*text, len);
}

static void put_visible(struct buf *out, struct span text, bool keep_lines)
{
	for (put_plain_run(out, &text); text.n; put_plain_run(out, &text)) {
		const uint8_t byte = (uint8_t)*text.p;
		const uint32_t code = utf8_next(&text);

		if (code == '\n' || code == '\t')
			buf_puts(out, code == '\n' ? (keep_lines ? "\n" : "\\n")
						   : (keep_lines ? "\t" : "\\t"));
		else if (code == UTF8_INVALID || (code < 0x80 && unicode_is_control(code)))
			buf_printf(out, "\\x%02x", byte);
		else if (unicode_is_control(code))
			buf_printf(out, "\\u%04x", (unsigned)code);
		else
			utf8_put(out, code);
	}
}

void put_terminal(struct buf *out, const char *text)
{
	put_visible(out, span_of(text), false);
}

void put_terminal_lines(struct buf *out, struct span text)
{
	put_visible(out, text, true);
}

void put_yaml_quoted(struct buf *out, const char *text)
{
	struct span rest = span_of(text);

	buf_putc(out, '"');
	for (put_plain_run(out, &rest); rest.n; put_plain_run(out, &rest)) {
		const uint32_t code = utf8_next(&rest);

		if (code == '"' || code == '\\')
			buf_printf(out, "\\%c", (char)code);
		else if (code == '\n')
			buf_puts(out, "\\n");
		else if (unicode_is_control(code))
			buf_printf(out, "\\u%04x", (unsigned)code);
		else
			utf8_put(out, code == UTF8_INVALID ? 0xfffd : code);
	}
	buf_putc(out, '"');
}

void put_shell(struct buf *out, const char *text)
{
	const char *c = text;

	while (is_alnum(*c) || is_one_of(*c, "_-./,:@+"))
		c++;
	if (*text && !*c) {
		buf_puts(out, text);
		return;
	}
	buf_putc(out, '\'');
	for (c = text; *c; c++) {
		if (*c == '\'')
			buf_puts(out, "'\\''");
		else
			buf_putc(out, *c);
	}
	buf_putc(out, '\'');
}

const char *shell_word(struct ctx *ctx, const char *text)
{
	struct buf out = BUF(ctx);

	put_shell(&out, text);
	return buf_text(&out);
}

static void put_percent_encoded(struct buf *out, const char *text, const char *kept)
{
	for (; *text; text++) {
		if (is_alnum(*text) || is_one_of(*text, kept))
			buf_putc(out, *text);
		else
			buf_printf(out, "%%%02X", (uint8_t)*text);
	}
}

void put_uri_part(struct buf *out, const char *text)
{
	put_percent_encoded(out, text, "-._~");
}

void put_uri_path(struct buf *out, const char *path)
{
	put_percent_encoded(out, path, "-._~/");
}

void put_uri(struct buf *out, const char *uri)
{
	put_percent_encoded(out, uri, "-._~/:#?=&%");
}

void put_mermaid_label(struct buf *out, const char *text)
{
	buf_putc(out, '"');
	for (struct span rest = span_of(text); rest.n;) {
		const uint32_t code = utf8_next(&rest);

		if (code == UTF8_INVALID || unicode_is_control(code))
			buf_putc(out, ' ');
		else if (code < 0x80 && is_one_of((char)code, "\"#<>&`%\\$"))
			buf_printf(out, "#%u;", (unsigned)code);
		else
			utf8_put(out, code);
	}
	buf_puts(out, *text ? "\"" : " \"");
}

void put_markup(struct buf *out, const char *text)
{
	struct buf visible = BUF(out->ctx);

	put_terminal_lines(&visible, span_of(text));
	for (const char *c = buf_text(&visible); *c; c++) {
		if (is_one_of(*c, "<>&\"'"))
			buf_printf(out, "&#%d;", *c);
		else
			buf_putc(out, *c);
	}
}
