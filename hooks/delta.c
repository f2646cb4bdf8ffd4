#include "hooks/delta.h"

#include "common/base/buf.h"
#include "common/git/content.h"
#include "common/markdown/structure.h"

struct delta_reader {
	struct ctx *ctx;
	const struct delta_words *words;
	struct delta delta;
	enum delta_kind kind;
	uint32_t line;
	enum {
		OUTSIDE_ENTRY,
		IN_TEXT,
		IN_CASE,
		AFTER_HEADING
	} place;
	struct buf text; /* of the last entry */
	bool awaits_new_name;
};

static struct delta_entry *last_entry(const struct delta_reader *reader)
{
	return &reader->delta.v[reader->delta.n - 1];
}

/* The level of a heading that starts in the first column, or 0. */
static size_t heading_level(struct span line)
{
	const size_t level = line.n - span_skip(line, "#").n;

	return level <= 6 && is_space(span_at(line, level)) ? level : 0;
}

/* Without the '#' marks that may close a heading. */
static const char *name_of(struct ctx *ctx, struct span text)
{
	struct span bare = text = span_trim(text);

	while (bare.n && bare.p[bare.n - 1] == '#')
		bare.n--;
	return span_dup(ctx, bare.n && is_space(bare.p[bare.n - 1]) ? span_trim(bare) : text);
}

/* The name in "### Requirement: name", or NULL. */
static const char *entry_name(const struct delta_reader *reader, struct span line)
{
	if (!span_eat(&line, "###"))
		return NULL;
	line = span_skip(line, " \t");
	return span_eat(&line, reader->words->entry) && span_trim(line).n
		       ? name_of(reader->ctx, line)
		       : NULL;
}

/* The same in backticks, or without them. */
static const char *quoted_entry_name(const struct delta_reader *reader, struct span text)
{
	text = span_trim(text);
	span_eat(&text, "`");
	text.n -= text.n && text.p[text.n - 1] == '`';
	return entry_name(reader, text);
}

static void add_entry(struct delta_reader *reader, const char *name)
{
	VEC_PUSH(reader->ctx, &reader->delta,
		 (struct delta_entry){ .kind = reader->kind, .name = name, .line = reader->line });
}

static void open_section(struct delta_reader *reader, struct span title)
{
	reader->kind = DELTA_ADDS;
	while (reader->kind < DELTA_NONE &&
	       !str_ieq(span_dup(reader->ctx, title), reader->words->sections[reader->kind]))
		reader->kind++;
	if (reader->kind != DELTA_NONE && !reader->delta.first_section)
		reader->delta.first_section = reader->line;
	reader->place = OUTSIDE_ENTRY;
	reader->awaits_new_name = false;
}

/* "- FROM: `### Requirement: old`", and then the same with "TO:". */
static void read_rename(struct delta_reader *reader, struct span line)
{
	const struct span text = span_skip(line, " \t-*+");
	const bool is_old = span_starts(text, "FROM:"), is_new = span_starts(text, "TO:");
	const char *name =
		quoted_entry_name(reader, span_from(text, strlen(is_old ? "FROM:" : "TO:")));

	if (!name || (!is_old && !is_new))
		return;
	if (is_old || !reader->awaits_new_name)
		add_entry(reader, is_old ? name : NULL);
	if (is_new)
		last_entry(reader)->new_name = name;
	reader->awaits_new_name = is_old;
}

/* By a heading, or by a list item that quotes one. */
static void read_removal(struct delta_reader *reader, struct span line)
{
	const struct span text = span_skip(line, " \t");
	const char *name = is_one_of(span_at(text, 0), "-*+")
				   ? quoted_entry_name(reader, span_from(text, 1))
				   : entry_name(reader, line);

	if (name)
		add_entry(reader, name);
}

static void read_body(struct delta_reader *reader, struct span line, bool is_code)
{
	const size_t level = is_code ? 0 : heading_level(line);
	struct delta_entry *entry = last_entry(reader);
	struct span title = span_trim(span_from(line, level));

	if (span_trim(line).n)
		entry->last_line = reader->line;
	if (level == 4) {
		span_eat(&title, reader->words->case_label);
		strings_add(reader->ctx, &entry->cases, name_of(reader->ctx, title));
		reader->place = IN_CASE;
	} else if (level && (level < 4 || reader->place == IN_TEXT)) {
		reader->place = AFTER_HEADING;
	} else if (reader->place == IN_CASE) {
		entry->has_filled_case |= title.n > 0;
	} else if (reader->place == IN_TEXT && !is_code && title.n) {
		buf_printf(&reader->text, "%.*s\n", SPAN_ARG(title));
		entry->text = buf_span(&reader->text);
	}
}

static void read_line(struct delta_reader *reader, struct span line)
{
	const char *name = entry_name(reader, line);

	if (heading_level(line) == 2) {
		open_section(reader, span_trim(span_from(line, 2)));
	} else if (reader->kind == DELTA_RENAMES) {
		read_rename(reader, line);
	} else if (reader->kind == DELTA_REMOVES) {
		read_removal(reader, line);
	} else if (name) {
		add_entry(reader, name);
		reader->place = IN_TEXT;
		reader->text = BUF(reader->ctx);
	} else if (reader->place != OUTSIDE_ENTRY) {
		read_body(reader, line, false);
	}
}

/* An indented line is text like any other. */
static bool is_fenced(const struct doc *doc, uint32_t line)
{
	const size_t at = doc_block_at(doc, line);
	const struct block *block = at < doc->blocks.n ? &doc->blocks.v[at] : NULL;
	struct span first;

	if (!block || block->kind != BLOCK_CODE || block->first > line)
		return false;
	first = span_skip(doc_line(doc, block->first), " \t");
	return span_starts(first, "```") || span_starts(first, "~~~");
}

struct delta delta_read(struct ctx *ctx, const struct doc *doc, const struct delta_words *words)
{
	struct delta_reader reader = { .ctx = ctx, .words = words, .kind = DELTA_NONE };

	for (reader.line = 1; reader.line <= doc->line_starts.n; reader.line++) {
		if (!is_fenced(doc, reader.line))
			read_line(&reader, doc_line(doc, reader.line));
		else if (reader.place != OUTSIDE_ENTRY)
			read_body(&reader, doc_line(doc, reader.line), true);
	}
	return reader.delta;
}

struct delta_words delta_words_of(const struct args *args)
{
	return (struct delta_words){ args_get(args, "entry"),
				     args_get(args, "case"),
				     { args_get(args, "adds"), args_get(args, "changes"),
				       args_get(args, "removes"), args_get(args, "renames") } };
}

const char *delta_entry_digest(struct ctx *ctx, const struct doc *doc,
			       const struct delta_entry *entry)
{
	struct buf text = BUF(ctx);

	put_structure(&text, doc, entry->line + 1, entry->last_line);
	return content_hash(ctx, buf_span(&text));
}
