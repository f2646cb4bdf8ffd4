#include "common/plan/trace.h"

#include "common/spec/ids.h"

static int read_files(struct artifact **first, struct requirements *each, struct item_files *files,
		      const char *dir, const char *names)
{
	struct strings paths = { 0 };

	*first = NULL;
	if (names && item_files_match(&paths, files, dir, names) < 0)
		return -1;
	VEC_EACH (path, &paths) {
		struct artifact *artifact;

		if (item_files_read(&artifact, files, *path) < 0)
			return -1;
		if (!*first && artifact->doc)
			*first = artifact;
		if (each && artifact->doc && !(*first)->requirements)
			requirements_read(each, files->ctx, artifact);
	}
	return 0;
}

int trace_read(struct trace *out, struct item_files *files, const char *dir,
	       const struct trace_files *names)
{
	struct requirements *requirements = NEW(files->ctx, struct requirements);
	struct artifact *spec, *plan, *tasks;

	if (read_files(&spec, requirements, files, dir, names->requirements) < 0 ||
	    read_files(&plan, NULL, files, dir, names->plan) < 0 ||
	    read_files(&tasks, NULL, files, dir, names->tasks) < 0)
		return -1;
	if (spec && !spec->requirements)
		spec->requirements = requirements;
	*out = (struct trace){ .ctx = files->ctx,
			       .requirements = spec ? spec->requirements : requirements,
			       .wants_tasks = names->tasks,
			       .plan = plan ? plan_read(files, plan) : NULL };
	if (spec && spec->requirements->has_tests) {
		struct requirements *known = spec->requirements;

		/* The plan is read anew after an edit, and the copy must follow. */
		if (!known->plan || known->written != out->plan)
			known->plan = plan_with_tests(files, out->plan, known, spec, dir);
		known->written = out->plan;
		out->plan = known->plan;
	}
	if (out->plan && plan_check_size(files->ctx, out->plan) < 0)
		return -1;
	if (!tasks)
		return 0;
	out->tasks_path = tasks->entry.path;
	out->task_list = task_list_read(files->ctx, tasks->doc);
	for (size_t i = out->task_list.n; i-- > 0;)
		if (out->task_list.v[i].requirements.n)
			out->bare = is_digit(*out->task_list.v[i].requirements.v[0]);
	return 0;
}

const char *trace_name(const struct trace *trace, const struct requirement *requirement)
{
	if (!requirement->key || !is_digit(*requirement->id) || trace->bare)
		return requirement->id;
	return ctx_format(trace->ctx, "R%s", requirement->id);
}

static bool has_kin(const struct strings *keys, const char *key)
{
	VEC_EACH (other, keys)
		if (ids_are_kin(*other, key))
			return true;
	return false;
}

static void add_citer(struct coverage *coverage, struct ctx *ctx, const char *key,
		      const void *citer)
{
	struct citers *citers = map_get(&coverage->by_key, key);

	if (!citers)
		map_put(ctx, &coverage->by_key, key, citers = NEW(ctx, struct citers));
	if (!citers->n || citers->v[citers->n - 1] != citer)
		VEC_PUSH(ctx, citers, citer);
}

static void add_citations(struct coverage *coverage, struct ctx *ctx, const struct strings *ids,
			  const void *citer)
{
	VEC_EACH (id, ids) {
		const char *key = id_key(ctx, *id);

		add_citer(coverage, ctx, key, citer);
		if (coverage->families.n < 32 && !has_kin(&coverage->families, key))
			strings_add(ctx, &coverage->families, key);
	}
}

struct coverage trace_tasks(const struct trace *trace)
{
	struct coverage coverage = { 0 };

	VEC_EACH (listed, &trace->task_list) {
		add_citations(&coverage, trace->ctx, &listed->requirements, listed);
		if (listed->serves_all)
			VEC_PUSH(trace->ctx, &coverage.of_all, listed);
	}
	return coverage;
}

/* A requirement that has only a name goes by where it stands. */
static const char *key_of(struct ctx *ctx, const struct requirement *requirement)
{
	return requirement->key
		       ? requirement->key
		       : ctx_format(ctx, "%s:%u", requirement->path, (unsigned)requirement->line);
}

struct coverage trace_rows(const struct trace *trace)
{
	struct coverage coverage = { 0 };

	for (size_t i = 0; trace->plan && i < trace->plan->rows.n; i++) {
		const struct matrix_row *row = &trace->plan->rows.v[i];

		if (row->criterion)
			add_citer(&coverage, trace->ctx, key_of(trace->ctx, row->criterion), row);
		else if (row->applies)
			add_citations(&coverage, trace->ctx, &row->requirements, row);
	}
	return coverage;
}

struct citers coverage_of(struct ctx *ctx, const struct coverage *coverage,
			  const struct requirement *requirement)
{
	struct citers all = { 0 };

	for (; requirement; requirement = requirement->parent) {
		const struct citers *citers = map_get(&coverage->by_key, key_of(ctx, requirement));

		if (!citers && requirement->alias)
			citers = map_get(&coverage->by_key, requirement->alias);
		if (citers && !all.n) {
			all = (struct citers){ citers->v, citers->n, 0 };
			continue;
		}
		for (size_t i = 0; citers && i < citers->n && all.n < 100; i++) {
			size_t at = 0;

			while (at < all.n && all.v[at] != citers->v[i])
				at++;
			if (at == all.n)
				VEC_PUSH(ctx, &all, citers->v[i]);
		}
	}
	return all.n ? all : coverage->of_all;
}

bool coverage_expects(const struct trace *trace, const struct coverage *coverage,
		      const struct requirement *requirement, const char *family)
{
	const struct requirements *all = trace->requirements;

	if (!requirement->key || requirement->has_criteria)
		return false;
	if (family)
		return ids_are_kin(family, requirement->key);
	return is_digit(*requirement->key) || has_kin(&coverage->families, requirement->key) ||
	       (all->v[0]->key && !coverage->families.n &&
		ids_are_kin(all->v[0]->key, requirement->key));
}
