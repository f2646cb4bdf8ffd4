#include "common/qa/plan.h"

#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/markdown/section.h"

#define KNOWN_KEYS                                                                                 \
	QA_REQUEST                                                                                 \
	" " QA_PAYLOAD " " QA_HEADERS " " QA_EXPECTED " " QA_EDGES " " QA_PRECONDITIONS            \
	" " QA_DB_CHECK                                                                            \
	" area steps blockedby blocks type base date baseurl impactontesting impact remediation requiredenvironmentvariables requiredservices requireddatabases"

const char *const qa_part_titles[QA_PARTS] = { "Setup",
					       "Source",
					       "Changes Summary",
					       "Blockers / Findings",
					       "Detected Tools",
					       "FE Test Scenarios",
					       "BE Test Scenarios",
					       "Out of harness scope" };

bool qa_is_plan(const char *path, const struct doc *doc)
{
	if (str_eq(path, "-"))
		return doc && doc->sections.n &&
		       span_istarts(doc->sections.v[0].title, "Test Plan:");
	return str_ends(path, QA_SUFFIX) || (path_below(path, QA_PLANS) && str_ends(path, ".md") &&
					     !str_ieq(path_base(path), "README.md"));
}

enum qa_part qa_part_of(const struct section *section)
{
	static const char *const keys[QA_PARTS] = { "setup",           "source",
						    "changessummary",  "blockersfindings blockers",
						    "detectedtools",   "fetestscenarios",
						    "betestscenarios", "outofharnessscope" };
	enum qa_part part = 0;

	while (part < QA_PARTS && !str_is_listed(section->key, keys[part]))
		part++;
	return section->parent && section->parent->parent ? QA_PARTS : part;
}

const struct qa_field *qa_field(const struct qa_fields *fields, const char *keys)
{
	VEC_EACH (field, fields)
		if (str_is_listed(field->key, keys))
			return field;
	return NULL;
}

struct span qa_field_text(struct ctx *ctx, const struct qa_field *field, const char *separator)
{
	struct buf out = BUF(ctx);

	for (size_t i = 0; field && i < field->lines.n; i++) {
		buf_puts(&out, out.n && field->lines.v[i].text.n ? separator : "");
		buf_put(&out, field->lines.v[i].text);
	}
	return buf_span(&out);
}

/* "**Label:**" or "**Label**:", and without emphasis the labels of the format. */
static bool take_label(struct qa_field *out, struct ctx *ctx, struct span *line, bool any)
{
	const struct span start = span_skip(*line, "*_");
	const char *colon = span_find((struct span){ start.p, start.n < 60 ? start.n : 60 }, ":"),
		   *note;
	const bool bold = start.p > line->p;
	struct span label;

	if (!colon)
		return false;
	label = span_between(start.p, colon);
	note = span_find(label, " (");
	*out = (struct qa_field){ .key = heading_key(ctx,
						     note ? span_between(label.p, note) : label),
				  .label = inline_bare(label) };
	if (span_find(label, "`") || !(str_is_listed(out->key, KNOWN_KEYS) || (bold && any)))
		return false;
	*line = span_between(colon + 1, line->p + line->n);
	*line = span_skip(bold && !is_one_of(colon[-1], "*_") ? span_skip(*line, "*_") : *line,
			  " \t");
	return true;
}

struct plan_reader {
	struct ctx *ctx;
	const struct doc *doc;
	struct qa_fields fields;
	uint32_t item, line_item; /* that the last label, and the last line, stand in */
};

static void add_line(struct plan_reader *reader, struct span raw)
{
	VEC_PUSH(reader->ctx, &reader->fields.v[reader->fields.n - 1].lines,
		 (struct qa_line){ .line = doc_line_of(reader->doc, raw.p), .raw = raw });
}

static bool is_nested_in(const struct doc *doc, uint32_t item, uint32_t outer)
{
	return item != NO_ITEM && outer != NO_ITEM &&
	       doc->items.v[item].first > doc->items.v[outer].first &&
	       doc->items.v[item].first <= doc->items.v[outer].last;
}

static void read_text(struct plan_reader *reader, const struct block *block)
{
	const bool nested =
		block->item != NO_ITEM && reader->doc->items.v[block->item].parent != NO_ITEM;
	/* In a list under a label that is a paragraph, bold words are no new label. */
	const bool listed = reader->fields.n && reader->item == NO_ITEM && block->item != NO_ITEM &&
			    !span_trim(reader->fields.v[reader->fields.n - 1].lines.v[0].raw).n;
	struct span rest = block->text, line;
	struct qa_field field;

	for (bool first = true; block_next_line(&line, &rest); first = false) {
		struct qa_field *last =
			reader->fields.n ? &reader->fields.v[reader->fields.n - 1] : NULL;

		if (!nested && take_label(&field, reader->ctx, &line, !listed)) {
			VEC_PUSH(reader->ctx, &reader->fields, field);
			reader->item = block->item;
			reader->line_item = NO_ITEM;
			add_line(reader, line);
		} else if (last &&
			   (!first || is_nested_in(reader->doc, block->item, reader->line_item))) {
			struct qa_line *open = &last->lines.v[last->lines.n - 1];

			open->raw = span_between(open->raw.p, line.p + line.n);
			open->has_more |= first;
		} else {
			/* What stands beside the fields belongs to none of them. */
			if (!last || (reader->item != NO_ITEM && block->item != reader->item &&
				      !is_nested_in(reader->doc, block->item, reader->item))) {
				VEC_PUSH(reader->ctx, &reader->fields,
					 (struct qa_field){ .key = "", .label = span_of("") });
				reader->item = block->item;
			}
			reader->line_item = block->item == reader->item ? NO_ITEM : block->item;
			add_line(reader, line);
		}
	}
}

/* "#### Edge cases" is a label. Any other heading ends the field before it. */
static void read_heading(struct plan_reader *reader, const struct block *block)
{
	const char *key = heading_key(reader->ctx, block->text);

	VEC_PUSH(reader->ctx, &reader->fields,
		 (struct qa_field){ .key = str_is_listed(key, KNOWN_KEYS) ? key : "",
				    .label = block->text });
	reader->item = reader->line_item = NO_ITEM;
	add_line(reader, span_from(block->text, block->text.n));
}

struct qa_fields qa_fields_read(struct ctx *ctx, const struct doc *doc,
				const struct section *section)
{
	struct plan_reader reader = { .ctx = ctx, .doc = doc };
	struct buf fences = BUF(ctx); /* of the last line */

	VEC_EACH (block, &section->body) {
		struct qa_field *last =
			reader.fields.n ? &reader.fields.v[reader.fields.n - 1] : NULL;
		struct qa_line *open = last ? &last->lines.v[last->lines.n - 1] : NULL;

		if (block->kind == BLOCK_TEXT) {
			read_text(&reader, block);
		} else if (block->kind == BLOCK_HEADING) {
			read_heading(&reader, block);
		} else if (block->kind == BLOCK_CODE && open) {
			const struct span code = span_trim(doc_code(ctx, block));

			open->has_more |= open->fence.p != NULL;
			if (open->fence.p)
				buf_putc(&fences, '\n');
			else
				fences = BUF(ctx);
			buf_put(&fences, code);
			open->fence = buf_span(&fences);
		}
	}
	VEC_EACH (field, &reader.fields)
		VEC_EACH (line, &field->lines)
			line->text = qa_untag(&line->tags, ctx, line->raw);
	return reader.fields;
}

/* Only the first code span counts; what follows is for people. */
static struct span first_token(struct span text)
{
	struct span rest = text, token;

	if (inline_next_code(&token, &rest))
		return token;
	text = span_skip(text, " <*");
	for (token = (struct span){ text.p, 0 };
	     token.n < text.n && !is_one_of(text.p[token.n], " >*");)
		token.n++;
	return token;
}

static void read_names(struct qa_plan *plan, const struct qa_field *field, bool is_database)
{
	for (size_t i = 0; field && i < field->lines.n; i++) {
		const struct qa_line *line = &field->lines.v[i];
		struct span token = first_token(line->text), ignored;
		const char *name;

		if (qa_is_none(line->text))
			continue;
		span_eat(&token, "$");
		name = span_dup(plan->ctx, token);
		VEC_PUSH(plan->ctx, &plan->names,
			 (struct qa_name){
				 name, line->line, is_database,
				 (str_after(name, "QA_") && name[3] &&
				  qa_reference(&ignored,
					       span_of(ctx_format(plan->ctx, "$%s", name))) ==
					  token.n + 1) ||
					 (is_database &&
					  str_is_listed(name,
							QA_POSTGRES " " QA_MYSQL " " QA_SQLITE)) });
	}
}

static void read_setup(struct qa_plan *plan)
{
	const struct qa_fields fields = qa_fields_read(plan->ctx, plan->doc, plan->parts[QA_SETUP]);
	const struct qa_field *url = qa_field(&fields, "baseurl");

	if (url) {
		plan->base_url = url->lines.v[0];
		plan->base_url.text = first_token(qa_field_text(plan->ctx, url, " "));
	}
	read_names(plan, qa_field(&fields, "requiredenvironmentvariables"), false);
	read_names(plan, qa_field(&fields, "requireddatabases"), true);
	VEC_EACH (each, &plan->names)
		if (each->is_honoured)
			map_add(plan->ctx, &plan->honoured, each->name);
}

static bool starts_id(struct span title, const char *prefix)
{
	return span_eat(&title, prefix) && is_digit(span_at(span_skip(title, "-_ "), 0));
}

static void read_entry(struct qa_plan *plan, const struct section *section)
{
	struct span title = inline_from_word(section->title);
	const bool blocker = starts_id(title, "BLK"),
		   named = blocker || starts_id(title, "BE") || starts_id(title, "FE");
	struct qa_entry entry = { .section = section, .part = QA_PARTS };

	for (const struct section *above = section->parent; above && entry.part == QA_PARTS;
	     above = above->parent)
		entry.part = qa_part_of(above);
	/* A heading without an id is a scenario if it has the fields of one, and no scenarios in
	 * it. */
	if (!named &&
	    (!section->parent ||
	     (qa_part_of(section->parent) != QA_FE && qa_part_of(section->parent) != QA_BE) ||
	     (section + 1 < plan->doc->sections.v + plan->doc->sections.n &&
	      section[1].parent == section)))
		return;
	entry.fields = qa_fields_read(plan->ctx, plan->doc, section);
	entry.id = ctx_strndup(plan->ctx, title.p, strcspn(span_dup(plan->ctx, title), " :*`."));
	if (blocker)
		VEC_PUSH(plan->ctx, &plan->blockers, entry);
	else if (entry.part != QA_OUT_OF_SCOPE &&
		 (named || qa_field(&entry.fields, QA_REQUEST " steps " QA_EXPECTED)))
		VEC_PUSH(plan->ctx, &plan->scenarios, entry);
}

const struct qa_plan *qa_plan_read(struct ctx *ctx, struct artifact *artifact)
{
	const struct doc *doc = artifact->doc;
	struct qa_plan *plan = artifact->qa_plan;

	if (plan)
		return plan;
	plan = artifact->qa_plan = NEW(ctx, struct qa_plan);
	if (span_find(doc->text, NO_BREAK_SPACE))
		doc = doc_parse(ctx, qa_with_plain_spaces(ctx, doc->text));
	*plan = (struct qa_plan){ .ctx = ctx, .path = artifact->entry.path, .doc = doc };
	VEC_EACH (section, &doc->sections) {
		const enum qa_part part = qa_part_of(section);

		if (part == QA_PARTS)
			read_entry(plan, section);
		else if (!plan->parts[part])
			plan->parts[part] = section;
	}
	if (plan->parts[QA_SETUP])
		read_setup(plan);
	return plan;
}

bool qa_is_backend(const struct qa_entry *scenario)
{
	const struct span id = span_of(scenario->id);

	return starts_id(id, "BE") || (!starts_id(id, "FE") && scenario->part == QA_BE);
}

bool qa_declares(const struct qa_plan *plan, struct span name)
{
	return map_get(&plan->honoured, span_dup(plan->ctx, name));
}

static bool find_url(struct span *url, uint32_t *line, const struct doc *doc,
		     const struct section *section)
{
	const size_t start = doc_line_start(doc, section->line);
	struct span text = { doc->plain.p + start,
			     doc_line_start(doc, section->end_line + 1) - start },
		    rest;

	if (!qa_next_url(url, &text))
		return false;
	*line = doc_line_of(doc, url->p);
	rest = span_between(span_find(*url, "://") + 3, url->p + url->n);
	while (rest.n && !is_one_of(*rest.p, "/?#"))
		rest = span_from(rest, 1);
	url->n -= rest.n;
	return true;
}

struct span qa_base_url(uint32_t *line, const struct qa_plan *plan)
{
	struct span url;

	*line = plan->base_url.line;
	if (*line)
		return plan->base_url.text;
	if (plan->parts[QA_SOURCE] && find_url(&url, line, plan->doc, plan->parts[QA_SOURCE]))
		return url;
	VEC_EACH (scenario, &plan->scenarios)
		if (find_url(&url, line, plan->doc, scenario->section))
			return url;
	return (struct span){ 0 };
}
