#include "common/spec/merge-artifact.h"

#include "common/git/content.h"
#include "common/git/merge.h"
#include "common/spec/amend.h"
#include "common/spec/digest.h"
#include "common/spec/log.h"

enum {
	BASE,
	OURS,
	THEIRS,
	SIDES
};

struct merge {
	struct ctx *ctx;
	struct item_files files;
	struct artifact *sides[SIDES];
};

static int load(struct artifact **out, struct merge *merge, const char *name, struct span raw)
{
	*out = item_files_put(&merge->files, name, raw);
	if (item_files_parse(&merge->files, *out) < 0)
		return -1;
	return (*out)->doc && !(*out)->doc->front.problem && !(*out)->doc->front.keys.flow ? 0 : -1;
}

/* The lines that hold a key; nothing, at the end of the front matter, if it is absent. */
static struct edit lines_of_key(const struct doc *doc, const char *key)
{
	const struct edit lines = front_matter_cut(doc, key);

	return lines.len ? lines : (struct edit){ .at = doc_line_start(doc, doc->front.last) };
}

static const char *text_of_key(struct ctx *ctx, const struct doc *doc, const char *key)
{
	const struct edit lines = lines_of_key(doc, key);

	return lines.len ? ctx_strndup(ctx, doc->text.p + lines.at, lines.len) : "";
}

/* Gives every side the key as ours has it, or as theirs does if only that changed it or it says
 * "draft". */
static int settle_key(struct merge *merge, const char *key)
{
	const struct doc *theirs = merge->sides[THEIRS]->doc;
	const char *before = text_of_key(merge->ctx, merge->sides[BASE]->doc, key);
	const char *text = text_of_key(merge->ctx, merge->sides[OURS]->doc, key);
	const char *other = text_of_key(merge->ctx, theirs, key);

	if (str_eq(text, before) ||
	    (!str_eq(other, before) && str_eq(yaml_get_text(&theirs->front.keys, key), "draft")))
		text = other;
	for (size_t side = 0; side < SIDES; side++) {
		struct edit edit;

		if (!merge->sides[side]->doc->front.first)
			continue;
		edit = lines_of_key(merge->sides[side]->doc, key);
		edit.text = text;
		if (amend(&merge->files, merge->sides[side], &(struct edits){ &edit, 1, 0 }) < 0)
			return -1;
	}
	return 0;
}

/* Takes these lines out, with the blank ones before them. */
static void drop(struct edits *edits, struct ctx *ctx, const struct doc *doc, uint32_t first,
		 uint32_t last)
{
	const struct edit *previous = edits->n ? &edits->v[edits->n - 1] : NULL;
	size_t start;

	while (first > 1 && !span_trim(doc_line(doc, first - 1)).n)
		first--;
	while (last > first && !span_trim(doc_line(doc, last)).n)
		last--;
	start = doc_line_start(doc, first);
	if (!previous || start >= previous->at + previous->len)
		VEC_PUSH(ctx, edits,
			 (struct edit){ start, doc_line_start(doc, last + 1) - start, "" });
}

static int take_feedback(struct span *out, struct merge *merge, struct artifact *side)
{
	const struct doc *doc = side->doc;
	struct buf text = BUF(merge->ctx);
	struct edits edits = { 0 };

	VEC_EACH (section, &doc->feedback) {
		const struct span body = span_trim(
			span_between(doc->text.p + doc_line_start(doc, section->body_line),
				     doc->text.p + doc_line_start(doc, section->end_line + 1)));

		if (body.n)
			buf_printf(&text, "%.*s\n\n", SPAN_ARG(body));
		drop(&edits, merge->ctx, doc, section->line, section->end_line);
	}
	*out = buf_span(&text);
	return amend(&merge->files, side, &edits);
}

/* Feedback is only ever appended, so what each side has added follows what was there. */
static int join_feedback(const char **out, struct merge *merge)
{
	struct span texts[SIDES], joined;

	for (size_t side = 0; side < SIDES; side++)
		if (take_feedback(&texts[side], merge, merge->sides[side]) < 0)
			return -1;
	if (merge_cleanly(&joined, merge->ctx, texts[BASE], texts[OURS], texts[THEIRS])) {
		*out = span_dup(merge->ctx, span_trim(joined));
		return 0;
	}
	if (span_starts(texts[THEIRS], texts[BASE].p))
		joined = span_of(ctx_format(merge->ctx, "%s%s", texts[OURS].p,
					    texts[THEIRS].p + texts[BASE].n));
	else if (span_starts(texts[OURS], texts[BASE].p))
		joined = span_of(ctx_format(merge->ctx, "%s%s", texts[THEIRS].p,
					    texts[OURS].p + texts[BASE].n));
	else
		return -1;
	*out = span_dup(merge->ctx, span_trim(joined));
	return 0;
}

/* The new entries of a log that have no notes under them. */
static int take_entries(struct strings *titles, struct merge *merge, struct artifact *side)
{
	struct edits edits = { 0 };
	struct map old = { 0 };

	VEC_EACH (section, &merge->sides[BASE]->doc->sections)
		map_add(merge->ctx, &old, span_dup(merge->ctx, section->title));
	VEC_EACH (section, &side->doc->sections) {
		const char *title = span_dup(merge->ctx, section->title);

		if (!log_is_entry(section->title) || section->body.n || map_get(&old, title))
			continue;
		strings_add_once(merge->ctx, titles, title);
		drop(&edits, merge->ctx, side->doc, section->line, section->body_line - 1);
	}
	return amend(&merge->files, side, &edits);
}

/* By their times, and else as they were. */
static void sort_entries(struct strings *titles)
{
	for (size_t i = 1; i < titles->n; i++) {
		const char *title = titles->v[i];
		size_t at = i;

		for (; at && strncmp(titles->v[at - 1], title, LOG_TIME_LENGTH) > 0; at--)
			titles->v[at] = titles->v[at - 1];
		titles->v[at] = title;
	}
}

static int add_approvers(struct merge *merge, struct artifact *result, const struct doc *base,
			 const struct doc *theirs)
{
	const struct yaml *before = yaml_get(&base->front.keys, "approvedBy"),
			  *list = yaml_get(&theirs->front.keys, "approvedBy");

	for (size_t i = before ? before->n : 0; list && i < list->n; i++)
		if (amend_list(&merge->files, result, "approvedBy", list->v[i].text) < 0)
			return -1;
	return 0;
}

/* Takes out of each side what git-loop wrote, merges the rest, and puts it back. */
static int merge_sides(struct span *out, struct merge *merge)
{
	const struct doc *base = merge->sides[BASE]->doc, *theirs = merge->sides[THEIRS]->doc;
	struct strings entries = { 0 };
	struct artifact *result;
	const char *feedback;
	struct span rest;

	if (settle_key(merge, "status") < 0 || settle_key(merge, "approvedBy") < 0 ||
	    settle_key(merge, "phase") < 0 || join_feedback(&feedback, merge) < 0 ||
	    take_entries(&entries, merge, merge->sides[OURS]) < 0 ||
	    take_entries(&entries, merge, merge->sides[THEIRS]) < 0)
		return -1;
	if (!merge_cleanly(&rest, merge->ctx, merge->sides[BASE]->raw, merge->sides[OURS]->raw,
			   merge->sides[THEIRS]->raw))
		return -1;
	if (load(&result, merge, "result", rest) < 0 ||
	    add_approvers(merge, result, base, theirs) < 0)
		return -1;
	sort_entries(&entries);
	VEC_EACH (title, &entries)
		if (log_add_title(&merge->files, result, *title) < 0)
			return -1;
	if (*feedback && amend_section(&merge->files, result, NULL, FEEDBACK_SECTION,
				       ctx_format(merge->ctx, "%s\n", feedback)) < 0)
		return -1;
	*out = result->raw;
	return 0;
}

bool artifact_merge(struct span *out, struct ctx *ctx, struct span base, struct span ours,
		    struct span theirs)
{
	struct policy policy;
	struct merge merge = { .ctx = ctx, .files = { .ctx = ctx, .policy = &policy } };

	policy_defaults(&policy);
	if (content_is_binary(ours) || content_is_binary(theirs) ||
	    merge_cleanly(out, ctx, base, ours, theirs))
		return false;
	return load(&merge.sides[BASE], &merge, "base", base) == 0 &&
	       load(&merge.sides[OURS], &merge, "ours", ours) == 0 &&
	       load(&merge.sides[THEIRS], &merge, "theirs", theirs) == 0 &&
	       merge_sides(out, &merge) == 0;
}
