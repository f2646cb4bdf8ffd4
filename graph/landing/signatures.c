/* Verifies the signatures of a push's items on all cores, before the items are judged in turn. */
#include "common/os/parallel.h"
#include "graph/landing/push.h"

static void *open_project(struct ctx *ctx, void *data)
{
	return project_clone(ctx, ((const struct push *)data)->tip);
}

/* Whatever goes wrong here does so again when the item is judged, and is reported then. */
static void *load_records(struct ctx *ctx, void *data, void *project, size_t index)
{
	const struct push *push = data;
	struct item *item = NEW(ctx, struct item);

	if (item_open(item, ctx, project, push->items.v[index]->id) == 0)
		records_load(&item->records, &item->files, item->dir);
	return item;
}

static int drop(struct ctx *ctx, void *data, void *result)
{
	(void)ctx;
	(void)data;
	(void)result;
	return 0;
}

int push_verify_signatures(struct push *push)
{
	if (!push->tip->policy->signatures || push->items.n < 2)
		return 0;
	return jobs_run(&(struct jobs){ push->items.n, push, open_project, load_records, drop });
}
