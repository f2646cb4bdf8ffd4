/* Whether anything is written in a section. */
#include "common/markdown/inline.h"
#include "common/markdown/section.h"
#include "common/markdown/table.h"
#include "common/text/letters.h"
#include "common/text/utf8.h"

#define LONGEST_PLACEHOLDER 600

/* The length of the <placeholder> or tag that `text` starts with; 0 for an address or image. */
static size_t placeholder_length(struct span text)
{
	size_t len = 1, open = 1;
	struct span inside;

	for (; open && len < text.n && len < LONGEST_PLACEHOLDER; len++)
		open = open + (text.p[len] == '<') -
		       (text.p[len] == '>' && !is_one_of(text.p[len - 1], "\n-"));
	inside = (struct span){ text.p + 1, len - 1 };
	if (open || span_istarts(inside, "img ") || span_istarts(inside, "video ") ||
	    (!span_find(inside, " ") && (span_find(inside, "://") || span_find(inside, "@"))))
		return 0;
	return len;
}

static bool eat_todo(struct span *text)
{
	static const char *const words[] = { "todo",
					     "to-do",
					     "to do",
					     "tbd",
					     "t.b.d",
					     "tbc",
					     "fixme",
					     "to be determined",
					     "to be decided",
					     "to be defined",
					     "to be done",
					     "to be written",
					     "to be completed",
					     "to be filled in" };

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (span_eat(text, words[i]))
			return true;
	return false;
}

/* Drops TODO or the like, and its note: what follows it in capitals, or after a colon or dash. */
static bool drop_todo(struct span *text)
{
	const bool in_capitals = is_upper(span_at(*text, 1));
	struct span rest = *text, note;

	if (!eat_todo(&rest) || is_alnum(span_at(rest, 0)))
		return false;
	note = span_skip(rest, " *_]");
	if ((in_capitals && note.n && *note.p != '\n') || is_one_of(span_at(note, 0), ":(") ||
	    span_starts(note, "- ") || span_starts(note, "—") || span_starts(note, "–")) {
		do /* with the lines that it is wrapped onto */
			span_split(&note, &rest, '\n');
		while (is_lower(span_at(span_skip(rest, " \t>"), 0)));
	}
	*text = rest;
	return true;
}

static bool is_sign(uint32_t code)
{
	return code == 0x2705 || code == 0x2713 || code == 0x2714 ||
	       code == 0x274c; /* ticks, a cross */
}

bool text_is_placeholder(struct span text)
{
	while (text.n) {
		struct span character;

		if (*text.p == '<') {
			const size_t len = placeholder_length(text);

			if (!len)
				return false;
			text = span_from(text, len);
			continue;
		}
		if (span_eat(&text, "[x]") || span_eat(&text, "&nbsp;") || drop_todo(&text))
			continue;
		character = text;
		if (letter_next(&text) || is_sign(utf8_next(&character)))
			return false;
	}
	return true;
}

static struct span without_definitions(struct span text)
{
	for (struct span rest = text, line;
	     block_next_line(&line, &rest) && inline_is_definition(line);)
		text = rest;
	return text;
}

/* Such as "**Goals:**", which stands for a heading. */
static bool is_bare_label(struct span text)
{
	struct span label;

	text = span_trim(text);
	return span_eat(&text, "**") && span_split(&label, &text, ':') && !span_find(label, "*") &&
	       span_eq(text, "**");
}

bool section_is_empty(struct ctx *ctx, const struct section *section)
{
	bool guidance = false; /* a quote that no table has followed yet */

	VEC_EACH (block, &section->body) {
		struct span prose = block->text;
		struct table table;

		if (block->kind == BLOCK_RULE || block->kind == BLOCK_HEADING ||
		    is_bare_label(prose))
			continue;
		if (table_read(&table, ctx, block)) {
			VEC_EACH (row, &table.rows)
				if (row_is_filled(row))
					return false;
			prose = span_between(prose.p, table.start);
		}
		if (!text_is_placeholder(without_definitions(prose))) {
			if (!block->quoted)
				return false;
			guidance = true;
		}
		guidance &= !table.start;
	}
	return !guidance;
}
