#include "common/spec/digest.h"

#include "common/base/limits.h"
#include "common/git/content.h"
#include "common/markdown/section.h"
#include "common/markdown/structure.h"
#include "common/markdown/task.h"
#include "common/spec/log.h"
#include "common/text/secret.h"
#include "common/text/yaml-edit.h"

struct edit front_matter_cut(const struct doc *doc, const char *key)
{
	const struct yaml_text yaml = { &doc->front.keys, doc->front.text, 0 };
	const struct yaml *value = yaml_get(yaml.top, key);
	struct span source;
	size_t start, end;

	if (!value)
		return (struct edit){ 0 };
	source = yaml_source(&yaml, value);
	start = doc_offset(doc, source.p);
	end = start + source.n;
	if (!yaml.top->flow) { /* else other keys share its line */
		start = doc_line_start(doc, value->key_line);
		end = doc_line_start(doc, doc_line_of(doc, source.p + source.n) + 1);
	}
	return (struct edit){ start, end > start ? end - start : 0, "" };
}

static void drop_key(struct edits *cuts, struct ctx *ctx, const struct doc *doc, const char *key)
{
	const struct edit cut = front_matter_cut(doc, key);

	if (cut.len)
		VEC_PUSH(ctx, cuts, cut);
}

static void drop_lines(struct edits *cuts, struct ctx *ctx, const struct doc *doc, uint32_t first,
		       uint32_t last)
{
	const size_t start = doc_line_start(doc, first);

	VEC_PUSH(ctx, cuts, (struct edit){ start, doc_line_start(doc, last + 1) - start, NULL });
}

static int compare_cuts(const void *a, const void *b)
{
	const struct edit *x = a, *y = b;

	return (x->at > y->at) - (x->at < y->at);
}

static void end_paragraph(struct buf *out)
{
	for (size_t at = out->n; at && is_space(out->p[at - 1]); at--)
		if (out->p[at - 1] == '\n')
			out->n = at - 1;
	buf_putc(out, '\n');
}

/* A cut with a NULL text ends a paragraph. To `cuts` it adds those that every digest makes. */
static struct span text_without(struct ctx *ctx, const struct doc *doc, struct edits *cuts)
{
	struct buf out = BUF(ctx);
	size_t copied = 0;

	drop_key(cuts, ctx, doc, "status");
	drop_key(cuts, ctx, doc, "approvedBy");
	VEC_SORT(cuts, compare_cuts);
	VEC_EACH (cut, cuts) {
		if (cut->at < copied)
			continue;
		buf_put(&out, (struct span){ doc->text.p + copied, cut->at - copied });
		if (cut->text)
			buf_puts(&out, cut->text);
		else
			end_paragraph(&out);
		copied = cut->at + cut->len;
	}
	buf_put(&out, span_from(doc->text, copied));
	end_paragraph(&out);
	if (doc->closer && copied < doc->text.n)
		buf_printf(&out, "%s\n", doc->closer);
	return buf_span(&out);
}

struct span digest_text(struct ctx *ctx, const struct doc *doc, const struct strings *unbound)
{
	const struct sections sections = sections_named(ctx, doc, unbound);
	const struct tasks tasks = boxes_read(ctx, doc);
	struct edits cuts = { 0 };

	VEC_EACH (task, &tasks)
		if (!task->has_odd_mark) /* stored digests have those as text */
			VEC_PUSH(ctx, &cuts,
				 (struct edit){ doc_offset(doc, task->mark.p), task->mark.n, " " });
	VEC_EACH (section, &sections)
		drop_lines(&cuts, ctx, doc, (*section)->line, (*section)->end_line);
	VEC_EACH (section, &doc->feedback)
		drop_lines(&cuts, ctx, doc, section->line, section->end_line);
	return text_without(ctx, doc, &cuts);
}

/* As record-feedback writes it: a line of who and when, and a code block. */
static bool is_feedback_entry(struct ctx *ctx, const struct block *pair)
{
	const char *by = span_dup(ctx, span_trim(pair[0].text));

	return pair[0].kind == BLOCK_TEXT && *by == '`' && str_ends(by, "UTC:") &&
	       pair[1].kind == BLOCK_CODE;
}

/* What else the section holds stays, below a rule in place of its heading. */
static void drop_feedback_entries(struct edits *cuts, struct ctx *ctx, const struct doc *doc,
				  const struct section *section)
{
	const size_t heading = doc_line_start(doc, section->line),
		     start = doc_line_start(doc, section->body_line),
		     end = doc_line_start(doc, section->end_line + 1);
	const struct span text = { doc->text.p + start, end - start };
	const struct doc *body = doc_parse(ctx, span_of(span_dup(ctx, text)));
	const uint32_t above = section->body_line - 1;
	size_t copied = 0;
	bool has_more = false;

	for (size_t i = 0; i + 1 < body->blocks.n; i++) {
		const struct block *pair = &body->blocks.v[i];
		const size_t at = doc_line_start(body, pair[0].first);

		if (!is_feedback_entry(ctx, pair) || at < copied)
			continue;
		has_more |= span_trim((struct span){ text.p + copied, at - copied }).n > 0;
		copied = doc_line_start(body, pair[1].last + 1);
		drop_lines(cuts, ctx, doc, above + pair[0].first, above + pair[1].last);
	}
	if (has_more || span_trim(span_from(text, copied)).n)
		VEC_PUSH(ctx, cuts, (struct edit){ heading, start - heading, "\n***\n\n" });
	else
		drop_lines(cuts, ctx, doc, section->line, section->end_line);
}

/*
 * All of the text but what git-loop itself appends: the keys `status`, `approvedBy` and `phase`,
 * "Review comments", and the entries of a log.
 */
static struct span digest_whole_text(struct ctx *ctx, const struct doc *doc)
{
	struct edits cuts = { 0 };

	drop_key(&cuts, ctx, doc, "phase");
	VEC_EACH (section, &doc->sections)
		if (log_wrote_heading(section->title))
			drop_lines(&cuts, ctx, doc, section->line, section->body_line - 1);
	VEC_EACH (section, &doc->feedback)
		drop_feedback_entries(&cuts, ctx, doc, section);
	return text_without(ctx, doc, &cuts);
}

struct digests *digests_of_markdown(struct ctx *ctx, struct span text)
{
	struct digests *digests = NEW(ctx, struct digests);

	*digests =
		(struct digests){ .ctx = ctx, .bytes = content_hash(ctx, text), .markdown = text };
	return digests;
}

const char *digests_structure(struct digests *digests)
{
	struct ctx scratch = { 0 };
	struct buf structure = BUF(&scratch);
	const struct doc *doc;

	if (digests->structure || !digests->markdown.p ||
	    digests->markdown.n > LIMIT_STRUCTURE_BYTES)
		return digests->structure;
	doc = doc_parse(&scratch, digests->markdown);
	/* What lies under such a heading is not parsed, and must not go unnoticed. */
	if (!doc->problem && !doc->feedback.n) {
		put_doc_structure(&structure, doc);
		digests->structure = content_hash(digests->ctx, buf_span(&structure));
	}
	ctx_release(&scratch);
	return digests->structure;
}

int digests_of_file(struct digests **out, struct item_files *files, struct artifact *file)
{
	const bool is_markdown = str_ends(file->entry.path, ".md");
	struct ctx *ctx = files->ctx;

	*out = file->whole;
	if (*out)
		return 0;
	if (is_markdown && item_files_parse(files, file) < 0)
		return -1;
	if (!secret_skips_file(ctx, file->entry.path) &&
	    item_files_load(files, file, LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	if (is_markdown && file->doc) {
		*out = file->whole = digests_of_markdown(ctx, digest_whole_text(ctx, file->doc));
		return 0;
	}
	*out = file->whole = NEW(ctx, struct digests);
	if (file->text.p)
		file->whole->bytes = content_hash(ctx, file->text);
	else
		file->whole->bytes = file->entry.oid ? file->entry.oid : "unreadable";
	return 0;
}
