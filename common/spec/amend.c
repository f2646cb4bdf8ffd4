#include "common/spec/amend.h"

#include "common/text/escape.h"
#include "common/text/yaml-edit.h"

#define LINE_WIDTH 78

int amend_require_editable(struct ctx *ctx, const struct artifact *artifact)
{
	const char *path = artifact->entry.path;

	if (artifact->doc)
		return 0;
	return refuse(ctx, "%s:%u: cannot be edited: %s", path,
		      artifact->problem_line ? (unsigned)artifact->problem_line : 1,
		      artifact->problem            ? artifact->problem
		      : artifact->entry.conflicted ? "it has a merge conflict"
						   : "it is not in the index; 'git add' it");
}

int amend(struct item_files *files, struct artifact *artifact, const struct edits *edits)
{
	if (!edits->n)
		return 0;
	item_files_put(files, artifact->entry.path, text_edit(files->ctx, artifact->raw, edits));
	return item_files_parse(files, artifact) < 0 ? -1
						     : amend_require_editable(files->ctx, artifact);
}

static int check_front_matter(struct ctx *ctx, const struct artifact *artifact)
{
	if (amend_require_editable(ctx, artifact) < 0)
		return -1;
	if (!artifact->doc->front.problem)
		return 0;
	return refuse(ctx, "%s:%u: the front matter cannot be edited: %s", artifact->entry.path,
		      (unsigned)artifact->doc->front.problem_line, artifact->doc->front.problem);
}

static int edit_front_matter(struct item_files *files, struct artifact *artifact, const char *key,
			     const char *value,
			     struct edit (*make)(struct ctx *, const struct yaml_text *,
						 const char *, const char *))
{
	const struct doc *doc = artifact->doc;
	const struct yaml none = { .text = "", .null = true };
	struct yaml_text yaml = { &none, span_of(""), 0 };
	struct edit edit;

	if (doc->front.first)
		yaml = (struct yaml_text){ &doc->front.keys, doc->front.text,
					   doc_offset(doc, doc->front.text.p) };
	edit = make(files->ctx, &yaml, key, value);
	if (!doc->front.first)
		edit.text = ctx_format(files->ctx, "---\n%s---\n%s", edit.text,
				       span_starts(doc->text, "\n") ? "" : "\n");
	if (amend(files, artifact, &(struct edits){ &edit, 1, 0 }) < 0)
		return -1;
	return check_front_matter(files->ctx, artifact);
}

int amend_key(struct item_files *files, struct artifact *artifact, const char *key,
	      const char *value)
{
	if (check_front_matter(files->ctx, artifact) < 0)
		return -1;
	if (str_ieq(yaml_get_text(&artifact->doc->front.keys, key), value))
		return 0;
	return edit_front_matter(files, artifact, key, yaml_scalar(files->ctx, value),
				 yaml_edit_set);
}

int amend_list(struct item_files *files, struct artifact *artifact, const char *key,
	       const char *element)
{
	const struct yaml *list;

	if (check_front_matter(files->ctx, artifact) < 0)
		return -1;
	list = yaml_get(&artifact->doc->front.keys, key);
	/* Names with dates, say, are somebody's own notes. */
	if (list && (list->kind == YAML_MAP || str_ieq(list->text, element)))
		return 0;
	for (size_t i = 0; list && i < list->n; i++)
		if (str_ieq(list->v[i].text, element))
			return 0;
	return edit_front_matter(files, artifact, key, element, yaml_edit_add);
}

int amend_section(struct item_files *files, struct artifact *artifact,
		  const struct section *section, const char *heading, const char *lines)
{
	const struct doc *doc = artifact->doc;
	struct buf text = BUF(files->ctx);
	uint32_t end, last;
	struct edit edit;

	if (amend_require_editable(files->ctx, artifact) < 0)
		return -1;
	end = section ? section->end_line : (uint32_t)doc->line_starts.n;
	for (last = end; last && !span_trim(doc_line(doc, last)).n;)
		last--;
	edit = (struct edit){ .at = doc_line_start(doc, last + 1) };
	if (edit.at && doc->text.p[edit.at - 1] != '\n')
		buf_putc(&text, '\n');
	if (doc->closer && end == doc->line_starts.n)
		buf_printf(&text, "%s\n", doc->closer);
	if (last)
		buf_putc(&text, '\n');
	if (!section)
		buf_printf(&text, "## %s\n\n", heading);
	buf_puts(&text, lines);
	if (last == end && end < doc->line_starts.n)
		buf_putc(&text, '\n');
	edit.text = buf_text(&text);
	return amend(files, artifact, &(struct edits){ &edit, 1, 0 });
}

/* Breaks at spaces only; markdownlint lets a single long word be. */
static void put_wrapped(struct buf *out, const char *margin, struct span line)
{
	do {
		size_t cut = line.n;

		for (size_t at = line.n - span_skip(line, " ").n + 1;
		     line.n > LINE_WIDTH && at < line.n; at++) {
			if (line.p[at] == ' ' && line.p[at - 1] != ' ' &&
			    (at <= LINE_WIDTH || cut == line.n))
				cut = at;
			if (at >= LINE_WIDTH && cut < line.n)
				break;
		}
		buf_printf(out, "%s%.*s\n", cut ? margin : "", (int)cut, line.p);
		line = span_skip(span_from(line, cut), " ");
	} while (line.n);
}

static char fence_style(const struct doc *doc)
{
	VEC_EACH (block, &doc->blocks)
		if (block->info.p)
			return span_find(doc_line(doc, block->first), "~~~") ? '~' : '`';
	return '`';
}

void put_fenced(struct buf *out, const struct doc *doc, struct span text)
{
	const char style = fence_style(doc);
	struct buf visible = BUF(out->ctx);
	struct span rest, line;
	size_t marks = 3, run = 0;
	bool prompts = true;

	put_terminal_lines(&visible, text);
	for (size_t i = 0; i < visible.n; i++) {
		if (visible.p[i] == '\t')
			visible.p[i] = ' ';
		run = visible.p[i] == style ? run + 1 : 0;
		marks = run >= marks ? run + 1 : marks;
	}
	for (rest = buf_span(&visible); span_split(&line, &rest, '\n');)
		prompts &= !span_trim(line).n || span_starts(span_trim(line), "$ ");
	buf_repeat(out, style, marks);
	buf_puts(out, "text\n");
	for (rest = buf_span(&visible); span_split(&line, &rest, '\n');) {
		while (line.n && line.p[line.n - 1] == ' ')
			line.n--;
		put_wrapped(out, prompts ? "> " : "",
			    line); /* it frowns on a block of nothing but "$ " lines */
	}
	buf_repeat(out, style, marks);
	buf_putc(out, '\n');
}
