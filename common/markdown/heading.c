/* Which heading is meant. */
#include "common/base/buf.h"
#include "common/markdown/internal.h"
#include "common/markdown/section.h"
#include "common/text/letters.h"

/* Markup ends within this many bytes, or it is text. Keeps a heading's cost linear. */
#define LONGEST_MARKUP 200

/* If `*rest` starts with `open` and `close` follows soon, drops all that. */
static bool drop_between(struct span *rest, const char *open, const char *close)
{
	struct span ahead = *rest;
	const char *end;

	if (!span_eat(&ahead, open))
		return false;
	ahead.n = ahead.n < LONGEST_MARKUP ? ahead.n : LONGEST_MARKUP;
	end = span_find(ahead, close);
	if (end)
		*rest = span_between(end + 1, rest->p + rest->n);
	return end;
}

/* Drops a tag, a link's destination, an {#anchor}, an entity or an :emoji_name:. */
static bool drop_markup(struct span *rest)
{
	const struct span name = span_skip(
		span_from(*rest, 1),
		is_one_of(*rest->p, "&:") ? "abcdefghijklmnopqrstuvwxyz0123456789_#" : "");

	if (name.n + 1 < rest->n && !span_starts(*rest, "&amp;") &&
	    span_at(name, 0) == (*rest->p == '&' ? ';' : ':')) {
		*rest = span_from(name, 1);
		return true;
	}
	return drop_between(rest, "<", ">") || drop_between(rest, "](", ")") ||
	       drop_between(rest, "{#", "}");
}

/* Drops "7", "7.2", "IV." or "b)", and whatever symbols come before it. */
static struct span drop_number(struct span title)
{
	struct span rest = title, after;

	while (title.n) {
		if (!is_alnum(*rest.p) && drop_markup(&rest)) {
			title = rest;
			continue;
		}
		if (letter_next(&rest))
			break;
		title = rest;
	}
	after = span_skip(title, "0123456789.");
	if (after.n < title.n) {
		if (is_lower(span_at(after, 0)) && is_one_of(span_at(after, 1), ".) "))
			return span_from(after, 1);
		return is_alpha(span_at(after, 0)) && after.p[-1] != '.' ? title : after;
	}
	after = span_skip(title, "IVXivx");
	if (after.n == title.n && is_alpha(span_at(title, 0)))
		after = span_from(title, 1);
	return is_one_of(span_at(after, 0), ".)") && is_space(span_at(after, 1)) ? after : title;
}

const char *heading_key(struct ctx *ctx, struct span title)
{
	struct span rest = drop_number(title);
	struct buf key = BUF(ctx);

	while (rest.n) {
		if (is_alnum(*rest.p)) {
			buf_putc(&key, to_lower(*rest.p));
			rest = span_from(rest, 1);
		} else if (drop_markup(&rest)) {
			continue;
		} else if (span_eat(&rest, "&amp;") || span_eat(&rest, "&")) {
			buf_puts(&key, "and");
		} else {
			const char *start = rest.p;

			if (letter_next(&rest))
				buf_put(&key, span_between(start, rest.p));
		}
	}
	return buf_text(&key);
}

struct wanted_key {
	const char *key;
	bool is_prefix; /* its name ends in '*' */
};

struct wanted_keys {
	struct wanted_key *v;
	size_t n, cap;
};

static struct wanted_keys keys_of(struct ctx *ctx, const struct strings *names)
{
	struct wanted_keys keys = { 0 };

	VEC_EACH (name, names) {
		const char *star = strchr(*name, '*');

		VEC_PUSH(ctx, &keys,
			 (struct wanted_key){ heading_key(ctx, span_of(*name)), star && !star[1] });
	}
	return keys;
}

static bool has_key(const struct section *section, const struct wanted_keys *keys)
{
	VEC_EACH (wanted, keys) {
		const char *rest = letters_after(section->key, wanted->key);

		if (rest && (wanted->is_prefix || (*wanted->key && !*rest)))
			return true;
	}
	return false;
}

struct sections sections_named(struct ctx *ctx, const struct doc *doc, const struct strings *names)
{
	const struct wanted_keys keys = keys_of(ctx, names);
	struct sections found = { 0 };

	VEC_EACH (section, &doc->sections)
		if (has_key(section, &keys) &&
		    !(found.n && section->line <= found.v[found.n - 1]->end_line))
			VEC_PUSH(ctx, &found, section);
	return found;
}

bool section_is_within(struct ctx *ctx, const struct section *section, const struct strings *names)
{
	const struct wanted_keys keys = keys_of(ctx, names);

	for (const struct section *outer = section->parent; outer; outer = outer->parent)
		if (has_key(outer, &keys))
			return true;
	return false;
}

/* As "Tasks" is to "Task list". */
static bool is_plural_of_start(const char *word, const char *key)
{
	const size_t len = strlen(word);

	return len > 4 && word[len - 1] == 's' && !strncmp(word, key, len - 1);
}

const struct section *section_near(struct ctx *ctx, const struct doc *doc, const char *name)
{
	const char *key = heading_key(ctx, span_of(name));
	const struct section *best = NULL, *qualified = NULL;

	VEC_EACH (section, &doc->sections) {
		/* A title such as "Requirements: greet by name" is no misspelling. */
		if (section == doc->sections.v && section->level == 1 &&
		    strlen(section->key) > strlen(key) + 2)
			continue;
		if ((str_near(key, section->key) || is_plural_of_start(section->key, key)) &&
		    (!best || section->level < best->level))
			best = section;
		if (*key && strstr(section->key, key) &&
		    (!qualified || section->level < qualified->level))
			qualified = section; /* as "Core requirements" is */
	}
	return best ? best : qualified;
}

/* A quoted heading is somebody's words and opens no section. */
static bool opens_section(const struct block *block)
{
	return block->kind == BLOCK_HEADING && !block->quoted;
}

static struct section section_at(struct ctx *ctx, const struct doc *doc,
				 const struct block *heading)
{
	return (struct section){ .title = span_trim(heading->text),
				 .key = heading_key(ctx, heading->text),
				 .level = heading->level,
				 .line = heading->first,
				 .body_line = heading->last + 1,
				 .end_line = (uint32_t)doc->line_starts.n };
}

static void link_sections(struct doc *doc)
{
	struct section *open[7] = { 0 }, *next = doc->sections.v;

	VEC_EACH (block, &doc->blocks) {
		if (opens_section(block)) {
			for (size_t level = 1; level < COUNT_OF(open); level++) {
				if (open[level] && level < block->level)
					next->parent = open[level];
				else if (open[level])
					open[level]->end_line = block->first - 1;
				if (level >= block->level)
					open[level] = NULL;
			}
			next->body.v = block + 1;
		}
		for (size_t level = 1; level < COUNT_OF(open); level++)
			if (open[level])
				open[level]->body.n++;
		if (opens_section(block))
			open[block->level] = next++;
	}
}

void sections_read(struct doc *doc, struct ctx *ctx)
{
	const char *feedback_key = heading_key(ctx, span_of(FEEDBACK_SECTION));
	struct section *feedback = NULL;
	size_t kept = 0;

	VEC_EACH (block, &doc->blocks) {
		if (feedback && !(opens_section(block) && block->level <= feedback->level))
			continue;
		if (feedback)
			feedback->end_line = block->first - 1;
		feedback = NULL;
		if (opens_section(block)) {
			const struct section section = section_at(ctx, doc, block);

			VEC_PUSH(ctx, &doc->sections, section);
			if (str_eq(section.key, feedback_key)) {
				VEC_PUSH(ctx, &doc->feedback, section);
				feedback = &doc->feedback.v[doc->feedback.n - 1];
			}
		}
		doc->blocks.v[kept++] = *block;
	}
	doc->blocks.n = kept;
	link_sections(doc);
}
