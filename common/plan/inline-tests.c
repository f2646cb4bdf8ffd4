/* The rows that stand as "_Test:_" under a requirement, and not in a plan. */
#include "common/markdown/inline.h"
#include "common/plan/plan.h"
#include "common/spec/ids.h"

/* Other words after the label only say something about tests. */
static bool is_a_test(struct span text)
{
	return span_find(text, "`") || span_find_word(text, "by hand") ||
	       span_istarts(text, "manual");
}

static void add_row(struct plan *plan, struct ctx *ctx, struct map *counts,
		    const struct requirement *requirement, struct mark mark, bool is_borrowed)
{
	const char *name = requirement_name(ctx, requirement);
	const size_t count = ++*map_counter(ctx, counts, name);
	struct list_item *place = NEW(ctx, struct list_item);
	struct matrix_row row = { .id = count > 1 ? ctx_format(ctx, "%s (%zu)", name, count) : name,
				  .line = mark.line,
				  .applies = true,
				  .explained = true,
				  .activities = 1,
				  .criterion = requirement };
	struct activity activity = { .task = { .item = place, .text = span_of(""), .done = true },
				     .name = row.id,
				     .is_implied = true,
				     .criterion = requirement };

	*place = (struct list_item){ .first = mark.line, .last = mark.line, .parent = NO_ITEM };
	row.is_once = span_eat(&mark.text, "once");
	row.how = row.is_once ? span_skip(mark.text, ":, ") : mark.text;
	if (is_borrowed)
		strings_add(ctx, &row.shipped, requirement->id);
	strings_add(ctx, &activity.ids, row.id);
	VEC_PUSH(ctx, &plan->rows, row);
	VEC_PUSH(ctx, &plan->activities, activity);
}

/* "_Test:_ T1" has that row of the plan cite it. */
static void cite_from_rows(struct plan *plan, struct ctx *ctx, const struct plan *written,
			   const struct requirement *requirement, struct span text)
{
	const struct strings ids = ids_leading(ctx, text);

	VEC_EACH (id, &ids) {
		const struct matrix_row *known = written ? plan_row(ctx, written, *id) : NULL;
		struct matrix_row *row = known ? &plan->rows.v[known - written->rows.v] : NULL;

		if (row)
			strings_add(ctx, requirement->key ? &row->requirements : &row->shipped,
				    requirement->id);
	}
}

static void add_rows(struct plan *plan, struct ctx *ctx, const struct plan *written,
		     struct map *counts, const struct requirement *requirement, bool is_borrowed)
{
	VEC_EACH (mark, &requirement->tests) {
		if (is_a_test(mark->text))
			add_row(plan, ctx, counts, requirement, *mark, is_borrowed);
		else if (requirement->key || is_borrowed)
			cite_from_rows(plan, ctx, written, requirement, mark->text);
	}
}

struct plan *plan_with_tests(struct item_files *files, const struct plan *plan,
			     const struct requirements *requirements, const struct artifact *spec,
			     const char *dir)
{
	struct ctx *ctx = files->ctx;
	struct plan *all = NEW(ctx, struct plan);
	struct map counts = { 0 };

	*all = plan ? *plan
		    : (struct plan){ .artifact =
					     memcpy(NEW(ctx, struct artifact), spec, sizeof(*spec)),
				     .dir = dir };
	if (!plan && span_ifind(spec->doc->plain, "Verification environment"))
		all->environment =
			plan_read(files, memcpy(NEW(ctx, struct artifact), spec, sizeof(*spec)))
				->environment;
	all->rows.v = NULL;
	all->rows.n = all->rows.cap = all->activities.cap = 0;
	all->rows_by_key = (struct map){ 0 };
	for (size_t i = 0; plan && i < plan->rows.n; i++) {
		VEC_PUSH(ctx, &all->rows, plan->rows.v[i]);
		all->rows.v[i].requirements.cap = all->rows.v[i].shipped.cap = 0;
	}
	VEC_EACH (each, requirements)
		add_rows(all, ctx, plan, &counts, *each, false);
	VEC_EACH (each, &requirements->borrowed)
		add_rows(all, ctx, plan, &counts, *each, true);
	for (size_t i = all->rows.n; i-- > 0;) {
		struct matrix_row *row = &all->rows.v[i];

		if (row->criterion)
			map_put(ctx, &all->rows_of_criteria, row->id, row);
		else
			map_put(ctx, &all->rows_by_key, id_key(ctx, row->id), row);
	}
	return plan || all->rows.n ? all : NULL;
}

const char *plan_activity_path(const struct plan *plan, const struct activity *activity)
{
	return activity->criterion ? activity->criterion->path : plan->artifact->entry.path;
}
