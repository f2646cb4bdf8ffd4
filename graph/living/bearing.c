#include "graph/living/bearing.h"

#include "common/base/path.h"
#include "graph/judge/references.h"

static bool touches_nothing(const struct policy *policy, const char *path)
{
	VEC_EACH (glob, &policy->touches_nothing)
		if (path_is_selected(*glob, path))
			return true;
	return false;
}

static bool has_naming(const struct stating_item *item, const char *key)
{
	for (size_t i = 0; item && i < item->cited.n; i++)
		if (str_eq(item->cited.v[i].key, key))
			return true;
	for (size_t i = 0; item && i < item->requirements.n; i++)
		VEC_EACH (naming, &item->requirements.v[i].supersedes)
			if (str_eq(naming->key, key))
				return true;
	return false;
}

/* `landed` is the item as it was before; what that names was in force when it landed. */
static void check_naming(struct bearing *bearing, const struct living *living,
			 const struct stating_item *own, const struct stating_item *landed,
			 const struct naming *naming)
{
	const struct shipped_list *targets = map_get(&living->by_key, naming->key);
	const struct sink sink = { living->ctx, NULL, &bearing->problems };
	const struct stating_item *superseder = NULL;
	bool is_in_force = false;

	for (size_t i = 0; targets && i < targets->n; i++) {
		superseder = targets->v[i]->superseder;
		is_in_force |= !superseder || superseder == own;
	}
	if (is_in_force || has_naming(landed, naming->key))
		return;
	if (superseder)
		report_finding(
			&sink, RULE_REQUIREMENT_UNKNOWN, naming->path, naming->line, naming->text,
			"'%s' is no longer in force, since '%s' has superseded it; name %s, or remove this",
			naming->text, superseder->id,
			targets->v[0]->successor ? targets->v[0]->successor->stated->id
						 : "another");
	else
		report_finding(
			&sink, RULE_REQUIREMENT_UNKNOWN, naming->path, naming->line, naming->text,
			"'%s' is not in force; its item must land first, with a final approval",
			naming->text);
}

static void take_over(struct bearing *bearing, const struct stating_item *item)
{
	for (size_t i = 0; item && i < item->paths.n; i++)
		VEC_PUSH(bearing->item->ctx, &bearing->taken_over,
			 (struct file_change){ .path = item->paths.v[i] });
}

static void sort_out(struct bearing *bearing, const struct living *living,
		     const struct stating_item *own, const struct strings *paths)
{
	struct ctx *ctx = living->ctx;
	struct map set = { 0 };

	VEC_EACH (path, paths)
		map_add(ctx, &set, *path);
	VEC_EACH (each, &living->all) {
		struct shipped *shipped = *each;

		if (shipped->owner == own || (shipped->superseder && shipped->superseder != own))
			continue;
		if (shipped->superseder)
			VEC_PUSH(ctx, &bearing->superseded, shipped);
		else if (shipped->prover == own)
			VEC_PUSH(ctx, &bearing->proved, shipped);
		else if (shipped_is_touched(shipped, paths, &set))
			VEC_PUSH(ctx, &bearing->touched, shipped);
		if (shipped->superseder || shipped->prover == own)
			take_over(bearing, shipped->owner);
	}
}

/* It may name an approved item that it is stacked on, and that has not landed yet. */
static int add_beneath(struct living *living, const struct item *item,
		       const struct namings *namings)
{
	VEC_EACH (naming, namings) {
		const char *key = ctx_strndup(item->ctx, naming->key, strcspn(naming->key, ":"));
		struct stating_item *beneath = NULL;

		if (!living_item(living, key) && item_id_is_valid(key) &&
		    living_read_item(&beneath, item->ctx, item->project,
				     project_id_meant(item->ctx, item->project, key)) < 0)
			return -1;
		if (!beneath || !beneath->is_in_force || str_eq(key, item->files.name.key))
			continue;
		beneath->is_beneath = true;
		living_replace(living, key, beneath);
	}
	return 0;
}

/* It links a copy, as things are before the removal. */
static void list_removed(struct bearing *bearing, struct living living)
{
	living_link(&living, NULL);
	VEC_EACH (each, &living.all)
		if (!(*each)->superseder && strings_have(&bearing->removes, (*each)->owner->key))
			VEC_PUSH(living.ctx, &bearing->superseded, *each);
}

int bearing_find(struct bearing *bearing)
{
	struct ctx *ctx = bearing->item->ctx;
	struct stating_item *own = NEW(ctx, struct stating_item);
	const struct stating_item *landed;
	struct strings paths = { 0 };
	struct living living;

	VEC_EACH (change, bearing->change)
		if (change->before.mode && !touches_nothing(bearing->before->policy, change->path))
			strings_add(ctx, &paths, change->path);
	if (stating_item_read(own, ctx, bearing->item, AS_IF_IN_FORCE) < 0)
		return -1;
	if (!paths.n && !bearing->removes.n && !stating_item_names_others(own))
		return 0;
	if (living_read(&living, ctx, bearing->before, IF_IN_FORCE, bearing->memo) < 0)
		return -1;
	if (add_beneath(&living, bearing->item, &own->cited) < 0)
		return -1;
	VEC_EACH (stated, &own->requirements)
		if (add_beneath(&living, bearing->item, &stated->supersedes) < 0)
			return -1;
	if (bearing->removes.n)
		list_removed(bearing, living);
	VEC_EACH (key, &bearing->removes) {
		take_over(bearing, living_item(&living, *key));
		living_replace(&living, *key, NULL);
	}
	landed = living_item(&living, own->key);
	living_replace(&living, own->key, own);
	living_link(&living, own);
	VEC_EACH (circle, &living.circles)
		if (path_below(circle->path, own->dir))
			VEC_PUSH(ctx, &bearing->problems, *circle);
	VEC_EACH (naming, &own->cited)
		check_naming(bearing, &living, own, landed, naming);
	VEC_EACH (stated, &own->requirements)
		VEC_EACH (naming, &stated->supersedes)
			check_naming(bearing, &living, own, landed, naming);
	sort_out(bearing, &living, own, &paths);
	return 0;
}

const struct record *bearing_run_of(const struct item *item, const struct shipped *shipped)
{
	for (size_t i = item->records.n; i-- > 0;) {
		const struct record *run = &item->records.v[i];

		if (!run->problem && run->run.proves &&
		    str_eq(reference_key(item->ctx, item->project, run->run.proves),
			   shipped->stated->key))
			return run;
	}
	return NULL;
}

int bearing_base(const char **out, const struct item *item, const char *otherwise)
{
	const char *base = NULL;

	VEC_EACH (record, &item->records)
		if (!record->problem && record->code.base &&
		    (record->kind == RECORD_RUN || !records_last_run(&item->records)))
			base = record->code.base;
	if (base && repo_resolve(&base, item->ctx, item_repo(item), base, "commit") < 0)
		return -1;
	*out = base ? base : otherwise;
	return 0;
}

bool item_owes_proofs(const struct item *item)
{
	for (size_t i = item->records.n; i-- > 0;)
		if (!item->records.v[i].problem && record_is_decision(&item->records.v[i]))
			return !item->records.v[i].predates_proofs || !item->report.complete;
	return true;
}

struct owed_proofs bearing_owed(const struct bearing *bearing)
{
	struct owed_proofs owed = { 0 };

	VEC_EACH (each, &bearing->touched) {
		const struct record *run = bearing_run_of(bearing->item, *each);
		struct ctx *ctx = bearing->item->ctx;

		if (!proof_rows_are_repeatable(&(*each)->rows))
			continue;
		if (!run)
			strings_add(ctx, &owed.unrun, (*each)->stated->id);
		else
			VEC_PUSH(ctx, &owed.runs, *run);
		if (run && str_eq(run->outcome, OUTCOME_FAIL))
			VEC_PUSH(ctx, &owed.broken, *each);
	}
	return owed;
}
