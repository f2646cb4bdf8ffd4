#include "common/plan/requirements.h"

#include <stdlib.h>

#include "common/git/content.h"
#include "common/markdown/inline.h"
#include "common/markdown/structure.h"
#include "common/markdown/table.h"
#include "common/markdown/task.h"
#include "common/spec/ids.h"

#define MOST_PLACES 16

struct requirements_reader {
	struct requirements *out;
	struct ctx *ctx;
	const struct artifact *artifact;
	struct requirement *current; /* whose heading we are under */
	struct requirement_place *previous;
	struct requirement *last;    /* that was defined, whose place that is */
	uint32_t last_ends;          /* the line on which its list item ends; 0 if it is in none */
	const struct block *heading; /* the last one */
	bool is_in_heading;
	uint8_t level;
	bool in_list_of_requirements; /* directly under a heading such as "Requirements" */
	unsigned long number;         /* of the last criterion */
	unsigned long count;          /* of all criteria so far */
};

static void add_place(struct requirements_reader *reader, struct requirement *requirement,
		      struct span text)
{
	struct requirement_place *place = NEW(reader->ctx, struct requirement_place);
	const struct doc *doc = reader->artifact->doc;

	*place = (struct requirement_place){ doc, text.p, doc_line_of(doc, text.p), 0,
					     reader->is_in_heading ? NULL : reader->heading };
	if (reader->previous && reader->previous->line < place->line)
		reader->previous->next_line = place->line;
	reader->previous = place;
	reader->last = requirement;
	if (requirement->places.n < MOST_PLACES)
		VEC_PUSH(reader->ctx, &requirement->places, place);
}

static void add_stray(struct requirements_reader *reader, struct span text,
		      const struct requirement *namesake)
{
	VEC_PUSH(reader->ctx, &reader->out->strays,
		 (struct stray_requirement){
			 reader->artifact->entry.path, doc_line_of(reader->artifact->doc, text.p),
			 namesake, reader->heading ? reader->heading->text : span_of("") });
}

/* A summary may name it before its heading does. Two headings, or two entries under one, are two.
 */
static bool is_defined_alike(const struct requirements_reader *reader,
			     const struct requirement *requirement)
{
	VEC_EACH (place, &requirement->places)
		if ((*place)->doc == reader->artifact->doc &&
		    (*place)->under == (reader->is_in_heading ? NULL : reader->heading))
			return true;
	return false;
}

static struct requirement *define(struct requirements_reader *reader, const char *id, bool keyed,
				  struct span text)
{
	struct ctx *ctx = reader->ctx;
	const char *key = keyed ? id_key(ctx, id) : NULL, *dot = key ? strrchr(key, '.') : NULL;
	struct requirement *requirement = key ? map_get(&reader->out->by_key, key) : NULL;

	if (requirement) {
		if (is_defined_alike(reader, requirement))
			add_stray(reader, text, requirement);
		add_place(reader, requirement, text);
		return requirement;
	}
	requirement = NEW(ctx, struct requirement);
	*requirement = (struct requirement){ .key = key,
					     .id = id,
					     .path = reader->artifact->entry.path,
					     .line = doc_line_of(reader->artifact->doc, text.p),
					     .text = text };
	add_place(reader, requirement, text);
	if (dot)
		requirement->parent =
			map_get(&reader->out->by_key, span_dup(ctx, span_between(key, dot)));
	if (requirement->parent)
		requirement->parent->has_criteria = true;
	if (key) {
		map_put(ctx, &reader->out->by_key, key, requirement);
		map_add(ctx, &reader->out->families, id_family(ctx, key));
	}
	VEC_PUSH(ctx, reader->out, requirement);
	return requirement;
}

static void read_heading(struct requirements_reader *reader, const struct block *block)
{
	struct span title = span_skip(block->text, " *_`");
	const bool story = span_eat(&title, "user story ");
	const bool worded = story || span_eat(&title, "requirement ") || span_eat(&title, "req ") ||
			    span_eat(&title, "要件");
	struct span id = span_skip(title, " #");

	if (reader->current && block->level <= reader->level)
		reader->current = NULL;
	reader->in_list_of_requirements =
		span_istarts(title, "requirements") || span_istarts(title, "acceptance criteria");
	id.n = id_length(id);
	if (id.n && (worded || is_requirement_id(id)))
		reader->current = define(
			reader, ctx_format(reader->ctx, "%s%.*s", story ? "US" : "", SPAN_ARG(id)),
			true, span_between(id.p + id.n, title.p + title.n));
	else if (span_eat(&title, "requirement:"))
		reader->current =
			define(reader, span_excerpt(reader->ctx, title, 80), false, title);
	else
		return;
	reader->level = block->level;
	reader->number = 0;
}

/* "R1.1 WHEN", "**NFR2**" and "1.4 THE SYSTEM". */
static bool read_explicit(struct requirements_reader *reader, struct span line, bool opens_block)
{
	const struct span text = span_skip(line, " *_[");
	const struct span id = { text.p, id_length(text) }, rest = span_from(text, id.n);
	const char *parent = reader->current ? reader->current->key : NULL;
	const char *inner =
		parent && id.n ? str_after(id_key(reader->ctx, span_dup(reader->ctx, id)), parent)
			       : NULL;
	const bool own = inner && *inner == '.' && is_one_of(span_at(rest, 0), " *_:.)");

	/* In the middle of a paragraph, an id at the start of a line is mostly a mention. */
	if (!own &&
	    !(opens_block && (is_requirement_id(id) ||
			      (!parent && reader->in_list_of_requirements && span_find(id, ".")))))
		return false;
	if (own && !opens_block && !is_upper(span_at(inline_from_word(rest), 0)))
		return false;
	define(reader, span_dup(reader->ctx, id), true, rest.n ? rest : text);
	return true;
}

/* Numbered as rendered, and on from there if a second list starts again. */
static void read_numbered(struct requirements_reader *reader, const struct list_item *item)
{
	const char *parent = reader->current ? reader->current->key : NULL;
	const unsigned long written =
		is_digit(*item->marker.p) ? strtoul(item->marker.p, NULL, 10) : 0;
	struct requirement *criterion;

	if (parent ? !is_digit(*parent) : reader->current || !reader->in_list_of_requirements)
		return;
	reader->number = written > reader->number ? written : reader->number + 1;
	criterion = define(reader,
			   ctx_format(reader->ctx, "%s%s%lu", parent ? reader->current->id : "",
				      parent ? "." : "", reader->number),
			   true, item->text);
	if (written == ++reader->count)
		criterion->alias = ctx_format(reader->ctx, "AC%lu", written);
}

/* Under a requirement whose criteria are not numbered, such as FR-001, its id stands for them. */
static bool stands_as_criterion(const struct requirements_reader *reader,
				const struct list_item *item)
{
	if (reader->current)
		return reader->current->key && is_digit(*reader->current->key);
	return is_digit(*item->marker.p) ||
	       (reader->heading && (span_ifind(reader->heading->text, "requirements") ||
				    span_ifind(reader->heading->text, "criteria")));
}

/* Takes a label such as "_Test:_" or "**Test**:" off the line. */
static bool eat_label(struct span *line, const char *word)
{
	struct span rest = span_skip(*line, " *_");

	if (!span_eat(&rest, word))
		return false;
	span_eat(&rest, "s");
	rest = span_skip(rest, "*_");
	if (!span_eat(&rest, ":"))
		return false;
	*line = span_skip(rest, "*_ ");
	return true;
}

static bool eat_supersedes(struct span *line)
{
	return eat_label(line, "supersede") || eat_label(line, "supercede");
}

static bool is_mark(struct span line)
{
	return eat_label(&line, "test") || eat_supersedes(&line);
}

/* A mark is about the list item that it stands in, and else about the heading above it. */
static void read_marks(struct requirements_reader *reader, const struct block *block)
{
	struct requirement *owner =
		block->first <= reader->last_ends ? reader->last : reader->current;
	struct span rest = block->text, line;
	struct mark *open = NULL;

	while (owner && block_next_line(&line, &rest)) {
		struct marks *marks = eat_label(&line, "test") ? &owner->tests
				      : eat_supersedes(&line)  ? &owner->supersedes
							       : NULL;

		if (marks) {
			VEC_PUSH(reader->ctx, marks,
				 (struct mark){ line, doc_line_of(reader->artifact->doc, line.p) });
			open = &marks->v[marks->n - 1];
			reader->out->has_tests |= marks == &owner->tests;
			reader->out->has_supersedes |= marks == &owner->supersedes;
		} else if (open) {
			open->text = span_between(open->text.p, line.p + line.n);
		}
	}
}

/* "greet:R1.2", or a name in backticks, alone on the line. */
static bool read_borrowed(struct requirements_reader *reader, const struct block *block)
{
	struct span rest = block->text, line, id;
	struct requirement *borrowed;

	if (!block_next_line(&line, &rest) || !(reader->in_list_of_requirements || reader->current))
		return false;
	id = inline_bare(line);
	if (shipped_id_length(id))
		id.n = shipped_id_length(id);
	else if (!span_starts(line, "`") || inline_code_length(line) != span_trim(line).n ||
		 !span_find(id, ":"))
		return false;
	borrowed = NEW(reader->ctx, struct requirement);
	*borrowed = (struct requirement){ .id = span_dup(reader->ctx, id),
					  .path = reader->artifact->entry.path,
					  .line = block->first,
					  .text = id };
	add_place(reader, borrowed, id);
	VEC_PUSH(reader->ctx, &reader->out->borrowed, borrowed);
	return true;
}

static void read_text(struct requirements_reader *reader, const struct block *block)
{
	const struct list_item *item =
		block->item == NO_ITEM ? NULL : &reader->artifact->doc->items.v[block->item];
	struct span rest = block->text, line;
	const struct requirement_place *before = reader->previous;
	bool explicit = false;
	struct table table;
	struct task box;

	if (table_read(&table, reader->ctx, block)) {
		VEC_EACH (row, &table.rows)
			if (reader->current || reader->in_list_of_requirements)
				read_explicit(reader, row_cell(row, 0), true);
		return;
	}
	if (is_mark(rest) || (item && item->parent == NO_ITEM && item->first == block->first &&
			      read_borrowed(reader, block)))
		return;
	if (task_read_box(&box, rest))
		rest = box.text;
	for (bool first = true; block_next_line(&line, &rest); first = false)
		if (first || reader->current)
			explicit |= read_explicit(reader, line, first) && first;
	if (explicit || !item || item->parent != NO_ITEM || item->first != block->first)
		return;
	if (is_digit(*item->marker.p) || (reader->current && span_find(block->text, "SHALL")))
		read_numbered(reader, item);
	if (reader->previous == before && stands_as_criterion(reader, item) &&
	    (span_find(block->text, "SHALL") || span_find(block->text, "MUST")))
		add_stray(reader, block->text, NULL);
}

void requirements_read(struct requirements *out, struct ctx *ctx, const struct artifact *artifact)
{
	struct requirements_reader reader = { .out = out, .ctx = ctx, .artifact = artifact };

	VEC_EACH (block, &artifact->doc->blocks) {
		reader.is_in_heading = block->kind == BLOCK_HEADING;
		if (reader.is_in_heading) {
			reader.heading = block;
			read_heading(&reader, block);
		} else if (block->kind == BLOCK_TEXT && !block->quoted && block->text.n) {
			const struct requirement_place *before = reader.previous;

			read_text(&reader, block);
			if (reader.previous != before)
				reader.last_ends =
					block->item == NO_ITEM
						? block->last
						: artifact->doc->items.v[block->item].last;
			if (span_find(block->text, ":"))
				read_marks(&reader, block);
		}
	}
}

/* It ends with its section, table row or list item, or before the next requirement or heading. */
static uint32_t last_line_of(const struct requirement_place *place)
{
	const struct doc *doc = place->doc;
	const uint32_t most = place->next_line ? place->next_line - 1 : UINT32_MAX;
	const size_t at = doc_block_at(doc, place->line);
	const struct block *own = &doc->blocks.v[at];
	const char *table = own->kind == BLOCK_TEXT ? table_find(own->text) : NULL;

	if (table && table <= place->start)
		return place->line;
	if (own->item != NO_ITEM && doc->items.v[own->item].last < most)
		return doc->items.v[own->item].last;
	for (size_t i = at + 1; i < doc->blocks.n && doc->blocks.v[i].first <= most; i++)
		if (doc->blocks.v[i].kind == BLOCK_HEADING &&
		    (own->kind != BLOCK_HEADING || doc->blocks.v[i].level <= own->level))
			return doc->blocks.v[i].first - 1;
	return most;
}

const char *requirement_digest(struct ctx *ctx, struct requirement *requirement)
{
	struct buf text = BUF(ctx);

	if (requirement->digest)
		return requirement->digest;
	VEC_EACH (place, &requirement->places)
		put_structure(&text, (*place)->doc, (*place)->line, last_line_of(*place));
	requirement->digest = content_hash(ctx, buf_span(&text));
	return requirement->digest;
}

static void put_words(struct buf *out, struct span text)
{
	for (struct span word; span_split(&word, &text, ' ');)
		if (span_trim(word).n)
			buf_printf(out, "%s%.*s", out->n ? " " : "", SPAN_ARG(span_trim(word)));
}

const char *requirement_words(struct ctx *ctx, const struct requirement *requirement)
{
	const struct requirement_place *place = requirement->places.v[requirement->places.n - 1];
	const uint32_t last = last_line_of(place);
	const struct doc *doc = place->doc;
	struct buf words = BUF(ctx);

	for (size_t i = doc_block_at(doc, place->line);
	     i < doc->blocks.n && doc->blocks.v[i].first <= last; i++) {
		const struct block *block = &doc->blocks.v[i];
		struct span rest = block->text, line;

		if (block->first <= place->line && place->start <= rest.p + rest.n)
			rest = span_skip(span_between(place->start, rest.p + rest.n),
					 place->start > rest.p ? " *_:.)|-" : "");
		while (block_next_line(&line, &rest) && !is_mark(line) &&
		       doc_line_of(doc, line.p) <= last)
			put_words(&words, line);
		if (block->kind == BLOCK_HEADING && words.n && block->last < last)
			buf_putc(&words, ':');
	}
	return buf_text(&words);
}

const char *requirement_name(struct ctx *ctx, const struct requirement *requirement)
{
	return requirement->key && is_digit(*requirement->id)
		       ? ctx_format(ctx, "R%s", requirement->id)
		       : requirement->id;
}

struct strings mark_references(struct ctx *ctx, const struct mark *mark)
{
	struct strings references = shipped_ids_cited(ctx, mark->text);

	for (struct span rest = mark->text, code; inline_next_code(&code, &rest);)
		if (shipped_id_length(code) != code.n)
			strings_add(ctx, &references, span_dup(ctx, code));
	if (!references.n)
		strings_add(ctx, &references, span_excerpt(ctx, inline_bare(mark->text), 100));
	return references;
}

bool requirement_has_line(const struct requirement *requirement, uint32_t line)
{
	VEC_EACH (place, &requirement->places)
		if ((*place)->line <= line && line <= last_line_of(*place))
			return true;
	return false;
}

const char *words_after_name(struct ctx *ctx, const char *name, const char *words)
{
	const char *rest = str_after(words, name);

	return rest && (!*rest || *rest == ':') ? rest : ctx_format(ctx, " %s", words);
}
