#include "graph/view/spec.h"

#include "common/base/path.h"
#include "common/text/secret.h"

struct spec spec_of(const struct living *living)
{
	struct spec spec = { .ctx = living->ctx };

	VEC_EACH (each, &living->all) {
		struct shipped_list *list =
			(*each)->superseder ? &spec.superseded : &spec.requirements;

		VEC_PUSH(spec.ctx, list, *each);
	}
	return spec;
}

/* The one with its key, if that is in force there. */
static const struct shipped *in_force_in(const struct living *living, const struct shipped *shipped)
{
	const struct shipped_list *list = map_get(&living->by_key, shipped->stated->key);

	return list && !list->v[0]->superseder ? list->v[0] : NULL;
}

static bool is_same_in(const struct living *living, const struct shipped *shipped)
{
	const struct shipped *other = in_force_in(living, shipped);

	return other && str_eq(other->text, shipped->text);
}

/* One that was reworded in its place is in both lists. One that left with its item has no
 * superseder. */
void spec_keep_new(struct spec *spec, const struct living *before)
{
	struct map now = { 0 }, superseded = { 0 };

	VEC_EACH (each, &spec->requirements)
		map_put(spec->ctx, &now, (*each)->stated->key, *each);
	VEC_EACH (each, &spec->superseded)
		map_put(spec->ctx, &superseded, (*each)->stated->key, *each);
	VEC_KEEP(each, &spec->requirements, !is_same_in(before, *each));
	spec->superseded.n = 0;
	VEC_EACH (old, &before->all) {
		struct shipped *kept = map_get(&now, (*old)->stated->key),
			       *gone = map_get(&superseded, (*old)->stated->key);

		if (!(*old)->superseder && !(kept && str_eq(kept->text, (*old)->text)))
			VEC_PUSH(spec->ctx, &spec->superseded, gone ? gone : *old);
	}
}

static void add_below(struct map *set, struct ctx *ctx, const struct strings *known,
		      const struct strings *wanted)
{
	VEC_EACH (path, known)
		VEC_EACH (each, wanted)
			if (!**each || str_eq(*path, *each) || path_below(*path, *each))
				map_add(ctx, set, *path);
}

static bool is_touched(struct ctx *ctx, const struct shipped *shipped, const struct strings *paths)
{
	struct map set = { 0 };

	add_below(&set, ctx, shipped->paths[0], paths);
	add_below(&set, ctx, shipped->paths[1], paths);
	return shipped_is_touched(shipped, paths, &set);
}

void spec_keep_touched(struct spec *spec, const struct strings *paths)
{
	VEC_KEEP(each, &spec->requirements, is_touched(spec->ctx, *each, paths));
	VEC_KEEP(each, &spec->superseded, is_touched(spec->ctx, *each, paths));
}

/* It says on whose code, because nothing here knows whether it passes today. */
static const char *pass_text(struct ctx *ctx, const struct shipped *shipped)
{
	const struct pass *pass = shipped->last_pass;

	if (!shipped->rows.n)
		return "no test proves it";
	return pass ? ctx_format(ctx, "last passed%s on %.10s, by %s, on the code of %s",
				 pass->is_by_hand ? " by hand" : "", pass->at, pass->by, pass->item)
		    : "no pass is recorded";
}

static const char *row_text(struct ctx *ctx, const struct shipped *shipped,
			    const struct proof_row *row)
{
	return ctx_format(ctx, "%s%s%s",
			  shipped->prover == shipped->owner ? "" : shipped->prover->id,
			  shipped->prover == shipped->owner ? "" : ", ", proof_row_text(ctx, row));
}

static void put_entry(struct page *page, const struct shipped *shipped)
{
	page_add(page, PAGE_ENTRY, 0);
	page_phrase(page, ROLE_STRONG, shipped->stated->id);
	page_phrase(
		page, NULL,
		words_after_name(page->ctx, strchr(shipped->stated->id, ':') + 1, shipped->text));
}

static void put_requirement(struct page *page, const struct shipped *shipped, bool as_card)
{
	struct ctx *ctx = page->ctx;

	if (!as_card) {
		put_entry(page, shipped);
		VEC_EACH (row, &shipped->rows)
			page_entry(page, 1, "%s", row_text(ctx, shipped, row));
		page_entry(page, 1, "%s", pass_text(ctx, shipped));
		return;
	}
	page_add(page, PAGE_PART, PART_CARD)->anchor = shipped->stated->id;
	page_heading(page, 3, "%s", shipped->text);
	page_paragraph(page, "%s · %s", shipped->stated->id, pass_text(ctx, shipped))->role =
		ROLE_DIM;
	if (shipped->rows.n) {
		page_add(page, PAGE_PART, PART_FOLD);
		page_phrase(page, NULL, "How it is proved");
		VEC_EACH (row, &shipped->rows)
			page_entry(page, 0, "%s", row_text(ctx, shipped, row))->role = ROLE_CODE;
		page_add(page, PAGE_PART_END, PART_FOLD);
	}
	page_add(page, PAGE_PART_END, PART_CARD);
}

static void put_superseded(struct page *page, const struct spec *spec, bool is_folded)
{
	if (is_folded) {
		page_add(page, PAGE_PART, PART_FOLD);
		page_phrase(page, NULL,
			    ctx_format(page->ctx, "No longer in force: %zu", spec->superseded.n));
	} else {
		page_heading(page, 2, "No longer in force");
	}
	VEC_EACH (each, &spec->superseded) {
		const struct shipped *old = *each;

		put_entry(page, old);
		if (old->successor)
			page_entry(page, 1, "superseded by %s", old->successor->stated->id);
		else if (old->superseder)
			page_entry(page, 1, "removed by %s", old->superseder->id);
		else
			page_entry(page, 1, "reworded, or gone with its item");
	}
	if (is_folded)
		page_add(page, PAGE_PART_END, PART_FOLD);
}

void spec_page(struct page *page, const struct spec *spec, bool as_cards)
{
	const struct shipped_list *all = &spec->requirements;

	page_heading(page, 1, "%s%s", spec->range ? "New requirements, " : "Requirements in force",
		     spec->range ? spec->range : "")
		->role = "filtered";
	if (!all->n)
		page_paragraph(
			page,
			"None. A requirement comes into force with the final approval of its work item.");
	for (size_t first = 0, end; first < all->n; first = end) {
		const struct stating_item *item = all->v[first]->owner;

		for (end = first; end < all->n && all->v[end]->owner == item;)
			end++;
		page_add(page, PAGE_PART, PART_SECTION)->role = "list";
		page_heading(page, 2, "%s%s%s", item->id, str_eq(item->id, item->title) ? "" : ": ",
			     str_eq(item->id, item->title) ? "" : item->title);
		for (size_t i = first; i < end; i++)
			put_requirement(page, all->v[i], as_cards);
		page_add(page, PAGE_PART_END, PART_SECTION);
	}
	if (spec->superseded.n && (as_cards || spec->range))
		put_superseded(page, spec, as_cards && !spec->range);
}

static json_t *row_json(struct ctx *ctx, const struct proof_row *row)
{
	struct strings commands = { 0 };

	VEC_EACH (step, &row->steps)
		strings_add(ctx, &commands, secret_mask(ctx, step->text));
	return json_pack("{s:o,s:o,s:o,s:b}", "name", json_from(row->name), "commands",
			 json_from_list(&commands), "tests", json_from_list(&row->tests), "once",
			 row->is_once);
}

json_t *shipped_json(struct ctx *ctx, const struct shipped *shipped)
{
	const struct pass *pass = shipped->last_pass;
	json_t *rows = json_array(), *last = json_null();

	VEC_EACH (row, &shipped->rows)
		json_array_append_new(rows, row_json(ctx, row));
	if (pass)
		last = json_pack("{s:b,s:o,s:o,s:o}", "byHand", pass->is_by_hand, "at",
				 json_from(pass->at), "by", json_from(pass->by), "workItem",
				 json_from(pass->item));
	return json_pack("{s:o,s:o,s:o,s:o,s:i,s:{s:o,s:o,s:o},s:o}", "id",
			 json_from(shipped->stated->id), "workItem", json_from(shipped->owner->id),
			 "text", json_from(shipped->text), "path", json_from(shipped->stated->path),
			 "line", (int)shipped->stated->line, "proof", "workItem",
			 json_from(shipped->prover->id), "rows", rows, "lastPassed", last,
			 "supersededBy",
			 json_from(shipped->successor ? shipped->successor->stated->id : NULL));
}

void spec_json(struct buf *out, const struct spec *spec)
{
	static const struct json_break breaks[] = { { "requirements", .before_each = "\n  " },
						    { "superseded", "\n ", "\n  " },
						    { 0 } };
	json_t *requirements = json_array(), *superseded = json_array();

	VEC_EACH (each, &spec->requirements)
		json_array_append_new(requirements, shipped_json(spec->ctx, *each));
	VEC_EACH (each, &spec->superseded)
		json_array_append_new(superseded, shipped_json(spec->ctx, *each));
	put_json(out,
		 json_pack("{s:o,s:o}", "requirements", requirements, "superseded", superseded),
		 breaks);
	buf_putc(out, '\n');
}
