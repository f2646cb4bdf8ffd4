/* The selection as a checklist for an editor. */
#include "common/markdown/inline.h"
#include "common/markdown/task.h"
#include "common/text/encoding.h"
#include "common/text/escape.h"
#include "graph/edit/selection.h"

static void put_rows(struct buf *out, const struct item *item, bool opt_in, const char *heading)
{
	VEC_EACH (node, &item->graph->nodes) {
		const bool required = item_requires(item, node) || !node->skippable;
		const bool is_proposed =
			item->proposal &&
			strings_have(opt_in ? &item->proposal->opt_in : &item->proposal->skip,
				     node->id);

		if (node->next == NO_NODE || (node->opt_in && !required) != opt_in)
			continue;
		if (heading)
			buf_printf(out, "\n## %s\n\n", heading);
		heading = NULL;
		buf_printf(out, "- [%c] %s%s%s", opt_in == (is_proposed && !required) ? 'x' : ' ',
			   node->id, required ? " (required)" : "",
			   *node->description ? " - " : "");
		put_terminal(out, node->description);
		buf_putc(out, '\n');
	}
}

static void put_choices(struct buf *out, const struct harnesses *harnesses, enum facet facet)
{
	static const char *const headings[] = { "Harness", "Model", "Effort" };
	const struct strings *names = &harnesses->offers[facet];

	if (names->n < (facet == FACET_HARNESS ? 2u : 1u))
		return;
	buf_printf(out, "\n## %s: tick one, or none for the default\n\n", headings[facet]);
	VEC_EACH (name, names)
		buf_printf(out, "- [ ] %s-%s%s\n", facet_names[facet], *name,
			   facet == FACET_HARNESS && harnesses->fallback &&
					   str_eq(harnesses->fallback->name, *name)
				   ? " (the default)"
				   : "");
}

struct span checklist_render(struct item *item, const struct harnesses *harnesses)
{
	struct buf out = BUF(item->ctx);

	buf_printf(&out,
		   "# Phases of %s\n\n"
		   "Tick what this work item needs. A row that you delete keeps its default.\n"
		   "The choice is made once. To leave without making it, delete everything.\n",
		   item->id);
	for (enum facet facet = 0; facet < FACET_COUNT; facet++)
		put_choices(&out, harnesses, facet);
	put_rows(&out, item, false, "On unless you untick them");
	put_rows(&out, item, true, "Opt-in: off unless you tick them");
	return buf_span(&out);
}

static bool read_choice(struct checklist *out, struct ctx *ctx, const char *name, bool ticked)
{
	for (enum facet facet = 0; facet < FACET_COUNT; facet++) {
		const char *rest = str_after(name, facet_names[facet]);

		if (!rest || *rest != '-')
			continue;
		if (ticked)
			strings_add(ctx, &out->ticked[facet], rest + 1);
		return true;
	}
	return false;
}

static int read_row(struct checklist *out, struct record *selection, struct item *item,
		    struct map *seen, const struct task *row)
{
	const struct span rest = inline_from_word(row->text);
	struct span word = { rest.p, 0 };
	const struct task *earlier;
	struct strings ids;
	const char *name;
	int32_t index;

	while (word.n < rest.n && !is_space(rest.p[word.n]))
		word.n++;
	while (word.n && is_one_of(word.p[word.n - 1], "`*_:,"))
		word.n--;
	name = span_dup(item->ctx, word);
	earlier = map_get(seen, name);
	if (earlier && earlier->done != row->done)
		return refuse(item->ctx, "'%s' is both ticked and unticked", name);
	if (earlier)
		return 0;
	map_put(item->ctx, seen, name, memcpy(NEW(item->ctx, struct task), row, sizeof(*row)));
	index = graph_find(item->graph, name);
	if (index == NO_NODE && read_choice(out, item->ctx, name, row->done))
		return 0;
	if (!row->done)
		return selection_skip(selection, item, name);
	if (index == NO_NODE)
		return selection_expand(&ids, item, name);
	return item->graph->nodes.v[index].opt_in ? selection_opt_in(selection, item, name) : 0;
}

/* By line and not by cmark: a row that lost its dash or gained an indent is still meant. */
int checklist_read(struct checklist *out, struct record *selection, struct item *item,
		   const char *file, struct span raw)
{
	struct span text, line;
	struct map seen = { 0 };
	uint32_t number = 0;

	if (!text_decode(&text, item->ctx, raw))
		return fail(item->ctx, "%s:1: binary data, not a checklist", file);
	for (text = doc_parse(item->ctx, text)->plain; span_split(&line, &text, '\n');) {
		struct task row = { 0 };

		number++;
		line = span_skip(line, " \t>-+*0123456789.)\xc2\xa0");
		if (task_read_box(&row, line) && !row.has_odd_mark) {
			if (read_row(out, selection, item, &seen, &row) == 0)
				continue;
		} else if (span_starts(line, "[") &&
			   span_find((struct span){ line.p, line.n < 6 ? line.n : 6 }, "] ")) {
			ctx_set_error(item->ctx, FAILURE_REFUSED, "a box is [x] or [ ]");
		} else {
			continue;
		}
		item->ctx->error = ctx_format(item->ctx, "%s:%u: %s", file, (unsigned)number,
					      item->ctx->error);
		return -1;
	}
	out->rows = seen.n;
	return 0;
}
