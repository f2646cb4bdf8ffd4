/* Puts the items together: what supersedes what, and whose rows prove it. */
#include "graph/living/living.h"

static void index_by(struct living *living, const char *key, struct shipped *shipped)
{
	struct shipped_list *list = map_get(&living->by_key, key);

	if (!list)
		map_put(living->ctx, &living->by_key, key,
			list = NEW(living->ctx, struct shipped_list));
	VEC_PUSH(living->ctx, list, shipped);
}

static struct shipped *add(struct living *living, const struct stating_item *item,
			   const struct stated *stated)
{
	struct shipped *shipped = NEW(living->ctx, struct shipped);

	*shipped = (struct shipped){ stated, stated->text, stated->digest,
				     item,   item,         .rows = stated->rows };
	VEC_PUSH(living->ctx, &living->all, shipped);
	index_by(living, stated->key, shipped);
	if (stated->parent_key)
		index_by(living, stated->parent_key, shipped);
	return shipped;
}

static bool restates(const struct stating_item *item, const struct stated *rename)
{
	VEC_EACH (stated, &item->requirements)
		if (stated->kind == DELTA_CHANGES && str_eq(stated->topic, rename->topic))
			return true;
	return false;
}

/* An entry of a delta takes the place of the one of its name. One that is only renamed keeps its
 * text and its proof. */
static void add_entry(struct living *living, const struct stating_item *item,
		      const struct stated *stated)
{
	struct shipped *old = map_get(&living->by_topic, stated->old_topic), *new = NULL;
	const bool is_rename = stated->kind == DELTA_RENAMES;

	if (stated->kind != DELTA_REMOVES && !(is_rename && restates(item, stated)))
		new = add(living, item, stated);
	if (new &&old && is_rename) {
		new->text = ctx_format(living->ctx, "%s%s", stated->text,
				       old->text + strcspn(old->text, ":"));
		new->digest = old->digest;
		new->rows = old->rows;
		new->prover = old->prover;
	}
	if (old && !old->superseder) {
		old->superseder = item;
		old->successor = new;
	}
	map_put(living->ctx, &living->by_topic, stated->old_topic, NULL);
	map_add(living->ctx, &living->retired, stated->old_topic);
	if (new) {
		map_put(living->ctx, &living->by_topic, stated->topic, new);
		map_put(living->ctx, &living->retired, stated->topic, NULL);
	}
}

static bool leads_to(const struct shipped *from, const struct shipped *to)
{
	while (from && from != to)
		from = from->successor;
	return from;
}

static void supersede(struct living *living, struct shipped *new)
{
	VEC_EACH (naming, &new->stated->supersedes) {
		const struct shipped_list *targets = map_get(&living->by_key, naming->key);

		for (size_t i = 0; targets && i < targets->n; i++) {
			struct shipped *old = targets->v[i];

			if (leads_to(new, old)) {
				report_finding(
					&(struct sink){ living->ctx, NULL, &living->circles },
					RULE_REQUIREMENT_UNKNOWN, naming->path, naming->line,
					naming->text,
					"%s supersedes %s, which in turn supersedes it; remove one of the two lines",
					new->stated->id, old->stated->id);
			} else if (!old->superseder) {
				old->superseder = new->owner;
				old->successor = new;
			}
		}
	}
}

/* What cannot be run again never takes the place of what can. */
static void prove_anew(struct living *living, const struct stating_item *item,
		       const struct naming *naming)
{
	const struct shipped_list *targets = map_get(&living->by_key, naming->key);

	for (size_t i = 0; targets && i < targets->n; i++) {
		struct shipped *shipped = targets->v[i];

		if (shipped->owner == item || (proof_rows_are_repeatable(&shipped->rows) &&
					       !proof_rows_are_repeatable(&naming->rows)))
			continue;
		shipped->earlier_rows = shipped->rows;
		shipped->rows = naming->rows;
		shipped->prover = item;
	}
}

/* When the last of its rows that had to, passed for the item that has them; NULL unless all did. */
static const struct pass *pass_of_rows(const struct shipped *shipped)
{
	const struct pass *oldest = NULL;

	VEC_EACH (row, &shipped->rows) {
		const struct pass *found = NULL;

		VEC_EACH (pass, &shipped->prover->passes)
			found = str_eq(pass->row, row->name) ? pass : found;
		if (!found)
			return NULL;
		oldest = !oldest || strcmp(found->at, oldest->at) < 0 ? found : oldest;
	}
	return oldest;
}

static void find_passes(struct living *living)
{
	VEC_EACH (shipped, &living->all)
		(*shipped)->last_pass = pass_of_rows(*shipped);
	VEC_EACH (item, &living->items) {
		VEC_EACH (pass, &(*item)->passes) {
			const struct shipped_list *targets =
				pass->key ? map_get(&living->by_key, pass->key) : NULL;
			struct shipped *shipped = targets ? targets->v[0] : NULL;

			if (shipped &&
			    strcmp(pass->at, shipped->last_pass       ? shipped->last_pass->at
					     : shipped->prover->since ? shipped->prover->since
								      : "~") >= 0)
				shipped->last_pass = pass;
		}
	}
}

static const struct strings *follow(struct ctx *ctx, struct map *known, const struct map *moves,
				    const struct stating_item *item)
{
	struct strings *paths = map_get(known, item->key);
	struct map seen = { 0 };

	if (paths || !moves->n)
		return paths ? paths : &item->paths;
	map_put(ctx, known, item->key, paths = NEW(ctx, struct strings));
	VEC_EACH (path, &item->paths)
		if (map_add(ctx, &seen, *path))
			strings_add(ctx, paths, *path);
	for (size_t i = 0; i < paths->n; i++) {
		const struct strings *next = map_get(moves, paths->v[i]);

		for (size_t j = 0; next && j < next->n; j++)
			if (map_add(ctx, &seen, next->v[j]))
				strings_add(ctx, paths, next->v[j]);
	}
	return paths;
}

static void follow_moves(struct living *living)
{
	struct map moves = { 0 }, known = { 0 };
	struct ctx *ctx = living->ctx;

	VEC_EACH (item, &living->items) {
		VEC_EACH (move, &(*item)->moves) {
			struct strings *to = map_get(&moves, move->from);

			if (!to)
				map_put(ctx, &moves, move->from, to = NEW(ctx, struct strings));
			VEC_EACH (path, &move->to)
				strings_add(ctx, to, *path);
		}
	}
	VEC_EACH (each, &living->all) {
		(*each)->paths[0] = follow(ctx, &known, &moves, (*each)->owner);
		(*each)->paths[1] = follow(ctx, &known, &moves, (*each)->prover);
	}
}

void living_link(struct living *living, const struct stating_item *newest)
{
	VEC_EACH (item, &living->items) {
		VEC_EACH (stated, &(*item)->requirements)
			if (stated->kind == DELTA_RENAMES)
				add_entry(living, *item, stated);
		VEC_EACH (stated, &(*item)->requirements) {
			if (stated->kind == DELTA_NONE)
				add(living, *item, stated);
			else if (stated->kind != DELTA_RENAMES)
				add_entry(living, *item, stated);
		}
	}
	for (int is_last = 0; is_last <= 1; is_last++)
		VEC_EACH (shipped, &living->all)
			if (((*shipped)->owner == newest) == is_last)
				supersede(living, *shipped);
	VEC_EACH (item, &living->items)
		VEC_EACH (naming, &(*item)->cited)
			prove_anew(living, *item, naming);
	find_passes(living);
	follow_moves(living);
}
