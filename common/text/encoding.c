#include "common/text/encoding.h"

#include <iconv.h>

#include "common/text/utf8.h"

#define UTF8 "UTF-8"
#define WINDOWS_1252 "WINDOWS-1252"

/* A file's bytes after the byte-order mark, and iconv's name for their encoding. */
struct encoded {
	struct span body;
	const char *encoding;
	bool is_utf16;
};

static struct encoded encoded_of(struct span raw)
{
	if (span_eat(&raw, "\xff\xfe"))
		return (struct encoded){ raw, "UTF-16LE", true };
	if (span_eat(&raw, "\xfe\xff"))
		return (struct encoded){ raw, "UTF-16BE", true };
	while (span_eat(&raw, "\xef\xbb\xbf"))
		;
	return (struct encoded){ raw, utf8_find_invalid(raw) ? WINDOWS_1252 : UTF8, false };
}

/* Converts as much as it can, and takes that off `text`. */
static void convert(struct buf *out, iconv_t converter, struct span *text)
{
	size_t room = 3 * text->n;
	char *to = buf_reserve(out, room), *from;

	memcpy(&from, &text->p, sizeof(from)); /* iconv() lacks a const */
	iconv(converter, &from, &text->n, &to, &room);
	text->p = from;
	out->n = (size_t)(to - out->p);
}

static void put_utf16(struct buf *out, iconv_t converter, struct span raw)
{
	for (convert(out, converter, &raw); raw.n; convert(out, converter, &raw)) {
		utf8_put(out, 0xfffd); /* half a pair */
		raw = span_from(raw, 2);
	}
}

static void put_windows_1252(struct buf *out, iconv_t converter, struct span raw)
{
	for (convert(out, converter, &raw); raw.n; convert(out, converter, &raw)) {
		utf8_put(out, (uint8_t)*raw.p); /* Windows reads its five unassigned bytes so */
		raw = span_from(raw, 1);
	}
}

static void put_strays_converted(struct buf *out, iconv_t converter, struct span raw)
{
	for (const char *stray; (stray = utf8_find_invalid(raw));) {
		buf_put(out, span_between(raw.p, stray));
		put_windows_1252(out, converter, (struct span){ stray, 1 });
		raw = span_between(stray + 1, raw.p + raw.n);
	}
	buf_put(out, raw);
}

/* As UTF-8 with its own line ends. p is NULL if the C library lacks the encoding. */
static struct span to_utf8(struct ctx *ctx, const struct encoded *file,
			   void (*put_single_bytes)(struct buf *, iconv_t, struct span))
{
	struct buf out = BUF(ctx);
	iconv_t converter;

	if (str_eq(file->encoding, UTF8))
		return file->body;
	converter = iconv_open(UTF8, file->encoding);
	if ((intptr_t)converter == -1)
		return (struct span){ 0 };
	(file->is_utf16 ? put_utf16 : put_single_bytes)(&out, converter, file->body);
	iconv_close(converter);
	return buf_span(&out);
}

/* Takes a line end off the text: LF, CR, CRLF, or the CR CR LF of a double conversion. */
static bool eat_line_end(struct span *text)
{
	return span_eat(text, "\n") || span_eat(text, "\r\n") || span_eat(text, "\r\r\n") ||
	       span_eat(text, "\r");
}

static bool with_plain_line_ends(struct span *out, struct ctx *ctx, struct span text)
{
	struct buf plain = BUF(ctx);

	if (!text.p || memchr(text.p, '\0', text.n))
		return false;
	for (const char *end; (end = memchr(text.p, '\r', text.n));) {
		buf_put(&plain, span_between(text.p, end));
		buf_putc(&plain, '\n');
		text = span_between(end, text.p + text.n);
		eat_line_end(&text);
	}
	if (plain.n) {
		buf_put(&plain, text);
		text = buf_span(&plain);
	}
	*out = text;
	return true;
}

bool text_decode(struct span *out, struct ctx *ctx, struct span raw)
{
	struct encoded file;

	/* Most binary files are known by this, before any work is spent on them. */
	if (!span_starts(raw, "\xff\xfe") && !span_starts(raw, "\xfe\xff") &&
	    memchr(raw.p, '\0', raw.n))
		return false;
	file = encoded_of(raw);
	return with_plain_line_ends(out, ctx, to_utf8(ctx, &file, put_strays_converted));
}

bool text_decode_for_digest(struct span *out, struct ctx *ctx, struct span raw)
{
	const struct encoded file = encoded_of(raw);

	return with_plain_line_ends(out, ctx, to_utf8(ctx, &file, put_windows_1252));
}

uint32_t text_line_not_utf8(struct span raw)
{
	const char *stray = utf8_find_invalid(raw);
	uint32_t line = 1;

	if (!stray)
		return 0;
	for (struct span before = span_between(raw.p, stray); before.n;) {
		if (eat_line_end(&before))
			line++;
		else
			before = span_from(before, 1);
	}
	return line;
}

/* One place in a file: what is left of its bytes, and of the same as UTF-8. */
struct cursor {
	struct encoded file;
	struct span utf8;
	size_t decoded; /* the place in the text that text_decode() gives */
};

static void skip_to(struct cursor *cursor, size_t target)
{
	while (cursor->utf8.n && cursor->decoded < target) {
		struct span passed = cursor->utf8;
		const bool is_line_end = eat_line_end(&cursor->utf8);

		if (!is_line_end)
			utf8_next(&cursor->utf8);
		passed.n -= cursor->utf8.n;
		cursor->decoded += is_line_end ? 1 : passed.n;
		while (passed.n) {
			const bool is_pair = utf8_next(&passed) > 0xffff;

			if (cursor->file.is_utf16)
				cursor->file.body = span_from(cursor->file.body, is_pair ? 4 : 2);
			else
				utf8_next(&cursor->file.body); /* a character, or one stray byte */
		}
	}
}

/* The first line end, or else LF. */
static struct span line_end_of(struct span text)
{
	for (; text.n; text = span_from(text, 1)) {
		struct span after = text;

		if (eat_line_end(&after))
			return span_between(text.p, after.p);
	}
	return span_of("\n");
}

/* A character that the encoding lacks becomes a numeric entity, the nearest that Markdown offers.
 */
static void put_encoded(struct buf *out, struct span text, const char *encoding,
			struct span line_end)
{
	struct buf clean = BUF(out->ctx);
	iconv_t converter;

	while (text.n) {
		const uint32_t code = utf8_next(&text);

		if (code == '\n')
			buf_put(&clean, line_end);
		else
			utf8_put(&clean, code == UTF8_INVALID ? 0xfffd : code);
	}
	text = buf_span(&clean);
	if (str_eq(encoding, UTF8)) {
		buf_put(out, text);
		return;
	}
	converter = iconv_open(encoding, UTF8); /* it exists, since the file was decoded */
	for (convert(out, converter, &text); text.n; convert(out, converter, &text))
		buf_printf(out, "&#%u;", (unsigned)utf8_next(&text));
	iconv_close(converter);
}

static int compare_edits(const void *a, const void *b)
{
	const struct edit *x = *(const struct edit *const *)a, *y = *(const struct edit *const *)b;

	if (x->at != y->at)
		return x->at < y->at ? -1 : 1;
	return x < y ? -1 : x > y;
}

struct span text_edit(struct ctx *ctx, struct span raw, const struct edits *edits)
{
	struct cursor cursor = { .file = encoded_of(raw) };
	VEC(const struct edit *) sorted = { 0 };
	const char *copied = raw.p;
	struct buf out = BUF(ctx);
	struct span line_end;

	cursor.utf8 = to_utf8(ctx, &cursor.file, put_strays_converted);
	line_end = line_end_of(cursor.utf8);
	VEC_EACH (edit, edits)
		VEC_PUSH(ctx, &sorted, edit);
	VEC_SORT(&sorted, compare_edits);
	VEC_EACH (edit, &sorted) {
		skip_to(&cursor, (*edit)->at);
		buf_put(&out, span_between(copied, cursor.file.body.p));
		put_encoded(&out, span_of((*edit)->text), cursor.file.encoding, line_end);
		skip_to(&cursor, (*edit)->at + (*edit)->len);
		copied = cursor.file.body.p;
	}
	buf_put(&out, span_between(copied, raw.p + raw.n));
	return buf_span(&out);
}
