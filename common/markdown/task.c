#include "common/markdown/task.h"

#include "common/text/utf8.h"

bool task_read_box(struct task *out, struct span text)
{
	struct span rest = span_skip(text, " \t\n*_"), inside;

	/* Formatters that know no boxes escape the brackets. */
	if (!span_eat(&rest, "[") && !span_eat(&rest, "\\["))
		return false;
	/* spec-kit's tag for parallel work, which starts a line of the notes in its template. */
	if (span_starts(rest, "P]") || span_starts(rest, "P\\]"))
		return false;
	out->mark.p = rest.p;
	inside = span_skip(rest, " \t\xc2\xa0"); /* with the no-break space that editors insert */
	out->done = is_one_of(span_at(inside, 0), "xX");
	rest = inside;
	if (rest.n && !is_one_of(*rest.p, "]\\"))
		utf8_next(&rest);
	out->has_odd_mark = rest.p > inside.p && !is_one_of(*inside.p, "xX-~/");
	rest = span_skip(rest, " \xef\xb8\x8f"); /* with the selector that may follow an emoji */
	out->mark.n = (size_t)(rest.p - out->mark.p);
	if ((!span_eat(&rest, "]") && !span_eat(&rest, "\\]")) ||
	    (span_starts(rest, "(") && span_trim(out->mark).n) || /* a link */
	    ((!out->mark.n || out->has_odd_mark) && rest.n && !is_space(*rest.p)))
		return false;
	out->text = rest;
	out->optional = (span_eat(&rest, "*") || span_eat(&rest, "\\*")) &&
			(!rest.n || is_space(*rest.p)) && *text.p != '*';
	out->text = span_trim(out->optional ? rest : out->text);
	return true;
}

struct sections question_sections(struct ctx *ctx, const struct doc *doc)
{
	const char *name = "Open questions";

	return sections_named(ctx, doc, &(struct strings){ &name, 1, 0 });
}

static bool is_within(const struct sections *sections, uint32_t line)
{
	VEC_EACH (section, sections)
		if ((*section)->line <= line && line <= (*section)->end_line)
			return true;
	return false;
}

struct tasks boxes_read(struct ctx *ctx, const struct doc *doc)
{
	struct tasks boxes = { 0 };

	VEC_EACH (item, &doc->items) {
		struct task box = { .item = item };

		if (task_read_box(&box, item->text) && !doc_line_is_feedback(doc, item->first))
			VEC_PUSH(ctx, &boxes, box);
	}
	return boxes;
}

static struct tasks read_some(struct ctx *ctx, const struct doc *doc, bool wants_questions)
{
	struct tasks boxes = boxes_read(ctx, doc);
	const struct sections questions =
		boxes.n ? question_sections(ctx, doc) : (struct sections){ 0 };

	VEC_KEEP(box, &boxes, is_within(&questions, box->item->first) == wants_questions);
	VEC_EACH (box, &boxes) {
		boxes.done += box->done;
		boxes.open += !box->done && !box->optional;
	}
	return boxes;
}

struct tasks tasks_read(struct ctx *ctx, const struct doc *doc)
{
	return read_some(ctx, doc, false);
}

struct tasks questions_read(struct ctx *ctx, const struct doc *doc)
{
	return read_some(ctx, doc, true);
}

/* Whether nothing but marks, numbers and ids stand before it in its line or cell. */
static bool opens_its_cell(struct span line, const char *box)
{
	for (; box > line.p && box[-1] != '|'; box--)
		if (is_lower(box[-1]) || box[-1] == '`')
			return false;
	return true;
}

static const char *find_box(struct span line, const char *box)
{
	const char *found = span_ifind(line, box);

	return found && opens_its_cell(line, found) && found[strlen(box)] != '(' ? found : NULL;
}

struct stray_boxes tasks_find_stray_boxes(struct ctx *ctx, const struct doc *doc,
					  const struct tasks *tasks)
{
	struct stray_boxes strays = { 0 };
	struct sections questions;
	size_t next = 0; /* the first task that starts on this line or later */

	VEC_EACH (block, &doc->blocks) {
		struct span rest = block->text, line;

		while ((block->kind == BLOCK_TEXT || block->kind == BLOCK_HEADING) &&
		       span_split(&line, &rest, '\n')) {
			struct stray_box box = { .is_open = find_box(line, "[ ]") ||
							    find_box(line, "☐"),
						 .is_in_heading = block->kind == BLOCK_HEADING };

			if (!box.is_open && !(box.is_in_heading && find_box(line, "[x]")))
				continue;
			box.line = doc_line_of(doc, line.p);
			while (next < tasks->n &&
			       doc_line_of(doc, tasks->v[next].mark.p) < box.line)
				next++;
			if (next == tasks->n || doc_line_of(doc, tasks->v[next].mark.p) != box.line)
				VEC_PUSH(ctx, &strays, box);
		}
	}
	questions = strays.n ? question_sections(ctx, doc) : (struct sections){ 0 };
	VEC_KEEP(box, &strays, !is_within(&questions, box->line));
	return strays;
}

const char *task_title(struct ctx *ctx, const struct task *task)
{
	struct span rest = task->text, line = rest;

	rest.n = rest.n < 1024 ? rest.n : 1024;
	span_split(&line, &rest, '\n');
	return span_excerpt(ctx, line, 80);
}
