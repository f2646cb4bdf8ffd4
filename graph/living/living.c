#include "graph/living/living.h"

#include "common/os/parallel.h"

/* Fewer are read sooner than a thread opens the repository. */
#define FEWEST_FOR_THREADS 32

struct wanted {
	const char *id, *memo_key;
	bool may_be_archived;
	struct ctx *ctx; /* owns `item`, and has its failure */
	struct stating_item item;
	int rc;
};

struct reading {
	const struct project *project;
	enum stating_depth depth;
	VEC(struct wanted *) wanted;
};

static void release(void *ctx)
{
	ctx_release(ctx);
}

static int read_item(struct wanted *wanted, struct ctx *scratch, const struct project *project,
		     enum stating_depth depth)
{
	struct item item;

	if ((wanted->may_be_archived &&
	     project_locate_item(&project, scratch, project, wanted->id) < 0) ||
	    (project && item_open(&item, scratch, project, wanted->id) < 0))
		return -1;
	return project ? stating_item_read(&wanted->item, wanted->ctx, &item, depth) : 0;
}

static void *prepare(struct ctx *ctx, void *data)
{
	return project_clone(ctx, ((const struct reading *)data)->project);
}

static void read_wanted(const struct reading *reading, const struct project *project, size_t index)
{
	struct wanted *wanted = reading->wanted.v[index];
	struct ctx scratch = { 0 };

	wanted->rc = ctx_finish(wanted->ctx, &scratch,
				read_item(wanted, &scratch, project, reading->depth));
}

static void *work(struct ctx *ctx, void *data, void *project, size_t index)
{
	(void)ctx;
	read_wanted(data, project, index);
	return data;
}

static int collect(struct ctx *ctx, void *data, void *result)
{
	(void)ctx;
	(void)data;
	(void)result;
	return 0;
}

/* *out is NULL where there is no memo, or the folder has no id. */
static int memo_key_of(const char **out, struct ctx *ctx, const struct project *project,
		       const char *id)
{
	struct entry folder;

	if (snapshot_find(&folder, ctx, project->snapshot, project_item_dir(ctx, project, id)) < 0)
		return -1;
	*out = folder.oid ? ctx_format(ctx, "%s %s", folder.oid, id) : NULL;
	return 0;
}

static int want(struct living *living, struct reading *reading, struct living_memo *memo,
		const char *id, bool may_be_archived)
{
	struct ctx *owner = memo ? memo->ctx : living->ctx;
	const struct stating_item *known = NULL;
	const char *key = NULL;
	struct wanted *wanted;

	if (memo && !may_be_archived && memo_key_of(&key, living->ctx, reading->project, id) < 0)
		return -1;
	if (key)
		known = map_get(&memo->by_tree, key);
	if (known) {
		VEC_PUSH(living->ctx, &living->items, known);
		return 0;
	}
	owner = key ? owner : living->ctx;
	wanted = NEW(owner, struct wanted);
	*wanted = (struct wanted){ id, key ? ctx_strdup(owner, key) : NULL, may_be_archived,
				   .ctx = NEW(owner, struct ctx) };
	ctx_defer(owner, release, wanted->ctx);
	VEC_PUSH(living->ctx, &reading->wanted, wanted);
	return 0;
}

static int list_items(struct living *living, struct reading *reading, struct living_memo *memo)
{
	struct strings ids, archived;
	struct ctx *ctx = living->ctx;
	struct map seen = { 0 };

	if (project_items(&ids, NULL, ctx, reading->project) < 0 ||
	    project_archived_keys(&archived, ctx, reading->project) < 0)
		return -1;
	VEC_EACH (id, &ids)
		if (map_add(ctx, &seen, project_item_key(reading->project, *id)) &&
		    want(living, reading, memo, *id, false) < 0)
			return -1;
	VEC_EACH (key, &archived)
		if (map_add(ctx, &seen, *key) &&
		    want(living, reading, memo, project_id_meant(ctx, reading->project, *key),
			 true) < 0)
			return -1;
	return 0;
}

static int compare_items(const void *a, const void *b)
{
	const struct stating_item *x = *(const struct stating_item *const *)a,
				  *y = *(const struct stating_item *const *)b;
	const int by_time = strcmp(x->since, y->since);
	/* Within one second, what names another item came after it. */
	const int by_naming =
		by_time ? by_time : stating_item_names_others(x) - stating_item_names_others(y);

	return by_naming ? by_naming : strcmp(x->key, y->key);
}

int living_read(struct living *out, struct ctx *ctx, const struct project *project,
		enum stating_depth depth, struct living_memo *memo)
{
	struct project whole = *project;
	struct reading reading = { &whole, .depth = depth };

	*out = (struct living){ .ctx = ctx };
	whole.archived = NULL;
	if (list_items(out, &reading, memo) < 0)
		return -1;
	if (reading.wanted.n >= FEWEST_FOR_THREADS)
		jobs_run(&(struct jobs){ reading.wanted.n, &reading, prepare, work, collect });
	for (size_t i = 0; i < reading.wanted.n; i++) {
		struct wanted *wanted = reading.wanted.v[i];

		if (reading.wanted.n < FEWEST_FOR_THREADS)
			read_wanted(&reading, &whole, i);
		if (wanted->rc < 0) {
			ctx_copy_error(ctx, wanted->ctx);
			return -1;
		}
		if (memo && wanted->memo_key)
			map_put(memo->ctx, &memo->by_tree, wanted->memo_key, &wanted->item);
		VEC_PUSH(ctx, &out->items, &wanted->item);
	}
	VEC_KEEP(item, &out->items, (*item)->is_in_force);
	VEC_SORT(&out->items, compare_items);
	return 0;
}

const struct stating_item *living_item(const struct living *living, const char *key)
{
	VEC_EACH (item, &living->items)
		if (str_eq((*item)->key, key))
			return *item;
	return NULL;
}

void living_replace(struct living *living, const char *key, const struct stating_item *item)
{
	if (item && !living_item(living, key))
		VEC_PUSH(living->ctx, &living->items, item);
	VEC_EACH (each, &living->items)
		if (str_eq((*each)->key, key))
			*each = item;
	VEC_KEEP(each, &living->items, *each);
}

static bool has_any(const struct strings *paths, const struct map *set)
{
	VEC_EACH (path, paths)
		if (map_get(set, *path))
			return true;
	return false;
}

/* A citation may leave out the first folders of its file. */
static bool holds_test(const char *path, const char *test)
{
	const char *end = cited_file_end(span_of(test));
	const size_t length = end ? (size_t)(end - test) : 0, whole = strlen(path);

	return length && length <= whole && !strncmp(path + whole - length, test, length) &&
	       (length == whole || path[whole - length - 1] == '/');
}

bool shipped_is_touched(const struct shipped *shipped, const struct strings *paths,
			const struct map *set)
{
	VEC_EACH (row, &shipped->rows)
		VEC_EACH (test, &row->tests)
			VEC_EACH (path, paths)
				if (holds_test(*path, *test))
					return true;
	return (shipped->owner->has_only_tests && paths->n) || has_any(shipped->paths[0], set) ||
	       has_any(shipped->paths[1], set);
}

int living_read_item(struct stating_item **out, struct ctx *ctx, const struct project *project,
		     const char *id)
{
	struct wanted *wanted = NEW(ctx, struct wanted);
	struct project whole = *project;

	whole.archived = NULL;
	*wanted = (struct wanted){ id, .may_be_archived = true, .ctx = ctx };
	*out = &wanted->item;
	return read_item(wanted, ctx, &whole, IF_IN_FORCE);
}
