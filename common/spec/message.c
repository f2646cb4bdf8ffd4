#include "common/spec/message.h"

#include "common/base/buf.h"

#define SCISSORS " ------------------------ >8 ------------------------"
#define AUTO_COMMENTS "#;@!$%^&|:"

/* The value, if the line is that trailer. */
static bool read_trailer(struct span *value, struct span line, const char *key)
{
	if (!span_eat(&line, key))
		return false;
	line = span_skip(line, " \t");
	*value = span_trim(span_from(line, 1));
	return span_starts(line, ":");
}

static void add_names(struct strings *out, struct ctx *ctx, struct span list)
{
	for (struct span name; span_split(&name, &list, ',');)
		if (span_trim(name).n)
			strings_add(ctx, out, span_dup(ctx, span_trim(name)));
}

/* "type(a,b)!: subject", also behind what `git commit --fixup` puts first. */
static void read_scopes(struct strings *out, struct ctx *ctx, struct span line)
{
	struct span scopes;
	size_t type = 0;

	while (span_eat(&line, "fixup! ") || span_eat(&line, "squash! ") ||
	       span_eat(&line, "amend! "))
		continue;
	while (is_alnum(span_at(line, type)) || span_at(line, type) == '-')
		type++;
	line = span_from(line, type);
	if (type && span_eat(&line, "(") && span_split(&scopes, &line, ')') &&
	    (span_starts(line, ":") || span_starts(line, "!:")))
		add_names(out, ctx, scopes);
}

/* Where the last paragraph starts. */
static const char *last_paragraph(struct span text)
{
	const char *start = text.p;
	bool blank = false;

	for (struct span line; span_split(&line, &text, '\n'); blank = !span_trim(line).n)
		if (blank && span_trim(line).n)
			start = line.p;
	return start;
}

/* Above the last paragraph, a sentence may happen to start with the trailer's name. */
static void read_items(struct mentions *out, struct ctx *ctx, struct span value, bool last)
{
	struct strings names = { 0 };

	add_names(&names, ctx, value);
	VEC_EACH (name, &names)
		if (!last && strchr(*name, ' '))
			return;
	if (last && !names.n)
		strings_add(ctx, &names, "");
	VEC_EACH (name, &names) {
		if (str_ieq(*name, "none"))
			out->opts_out = true;
		else
			strings_add(ctx, &out->names, *name);
	}
}

struct mentions message_mentions(struct ctx *ctx, struct span message)
{
	struct span rest = span_trim(message), subject = span_of(""), line, value;
	const char *last = last_paragraph(rest);
	const bool squashed = span_find(rest, "Squashed commit of the following:");
	struct mentions mentions = { 0 };
	struct strings scopes = { 0 };

	span_eat(&rest, "\xef\xbb\xbf");
	span_split(&subject, &rest, '\n');
	while (span_split(&line, &rest, '\n')) {
		if (read_trailer(&value, span_trim(line), ITEM_TRAILER))
			read_items(&mentions, ctx, value, line.p >= last);
		else if (span_eat(&line, "* ") || (squashed && span_eat(&line, "    ")))
			read_scopes(&scopes, ctx, line); /* the subjects in a squash */
	}
	if (!mentions.opts_out)
		read_scopes(&scopes, ctx, subject);
	mentions.trailers = mentions.names.n;
	VEC_EACH (scope, &scopes)
		strings_add(ctx, &mentions.names, *scope);
	return mentions;
}

bool draft_may_have_comments(struct span file)
{
	for (struct span line; span_split(&line, &file, '\n');)
		if (line.n && !is_alnum(*line.p) && !is_space(*line.p))
			return true;
	return false;
}

/* What comes before the scissors line. *comment is then what that line starts with. */
static struct span above_scissors(const char **comment, struct ctx *ctx, struct span file)
{
	for (struct span rest = file, line; span_split(&line, &rest, '\n');) {
		const char *mark = span_find(line, SCISSORS);

		if (!mark || mark == line.p || is_space(*line.p) ||
		    span_trim(span_between(mark + strlen(SCISSORS), line.p + line.n)).n)
			continue;
		if (!str_ieq(*comment, "auto") && !span_eq(span_between(line.p, mark), *comment))
			continue;
		*comment = span_dup(ctx, span_between(line.p, mark));
		return span_between(file.p, line.p);
	}
	return file;
}

/* git's own comments have a bare mark on a line, or a tab after one. */
static bool has_gits_comments(struct span text, const char *comment)
{
	for (struct span line; span_split(&line, &text, '\n');)
		if (span_eat(&line, comment) && (!span_trim(line).n || *line.p == '\t'))
			return true;
	return false;
}

static const char *guess_comment(struct ctx *ctx, struct span text)
{
	for (const char *mark = AUTO_COMMENTS; *mark; mark++)
		if (has_gits_comments(span_of(last_paragraph(text)), ctx_strndup(ctx, mark, 1)))
			return ctx_strndup(ctx, mark, 1);
	return NULL;
}

struct draft draft_read(struct ctx *ctx, struct span file, const char *comment, bool edited)
{
	struct span rest = above_scissors(&comment, ctx, file), line;
	struct buf message = BUF(ctx);
	const char *end = file.p;

	if (str_ieq(comment, "auto"))
		comment = guess_comment(ctx, rest);
	if (comment && !edited && rest.n == file.n && !has_gits_comments(rest, comment))
		comment = NULL;
	while (span_split(&line, &rest, '\n')) {
		if (comment && span_starts(line, comment))
			continue;
		buf_put(&message, line);
		buf_putc(&message, '\n');
		if (span_trim(line).n)
			end = line.p + line.n + (line.p + line.n < file.p + file.n);
	}
	return (struct draft){ span_between(file.p, end), span_between(end, file.p + file.n),
			       span_trim(buf_span(&message)) };
}

bool draft_is_empty(const struct draft *draft)
{
	struct span rest = draft->message, line, value;

	if (span_starts(rest, "amend! "))
		span_split(&line, &rest, '\n');
	while (span_split(&line, &rest, '\n'))
		if (span_trim(line).n && !span_starts(line, "Signed-off-by: ") &&
		    !read_trailer(&value, line, PHASE_TRAILER) &&
		    !read_trailer(&value, line, ITEM_TRAILER))
			return false;
	return true;
}

struct span draft_with_trailers(struct ctx *ctx, const struct draft *draft,
				const struct strings *trailers, enum trailer_place place)
{
	const char *eol = span_find(draft->head, "\r\n") ? "\r\n" : "\n";
	struct span rest = draft->head, line, value, kept;
	struct buf out = BUF(ctx);

	while (span_split(&line, &rest, '\n')) {
		if (read_trailer(&value, line, PHASE_TRAILER) && !span_find(value, " "))
			continue;
		buf_put(&out, line);
		buf_putc(&out, '\n');
	}
	kept = span_trim(buf_span(&out));
	out.n = (size_t)(kept.p + kept.n - out.p);
	if (place == IN_NEW_PARAGRAPH)
		buf_puts(&out, eol);
	buf_puts(&out, eol);
	VEC_EACH (trailer, trailers)
		buf_printf(&out, "%s%s", *trailer, eol);
	return buf_span(&out);
}

bool draft_has_body(const struct draft *draft)
{
	return last_paragraph(draft->message) != draft->message.p;
}

bool draft_ends_with_item(const struct draft *draft)
{
	const struct span last =
		span_between(last_paragraph(draft->message), draft->message.p + draft->message.n);

	return draft_has_body(draft) && span_starts(last, ITEM_TRAILER ": ") &&
	       !span_find(last, "\n");
}
