#include "common/base/path.h"
#include "t/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct ctx ctx = { 0 };
	char *copy = calloc(size + 1, 1); /* not in the arena, so that its end is guarded */

	if (copy)
		fuzz(&ctx, (struct span){ memcpy(copy, data, size), size });
	ctx_release(&ctx);
	free(copy);
	return 0;
}

struct item *fuzz_item(struct ctx *ctx)
{
	struct project *project = NEW(ctx, struct project);
	struct policy *policy = NEW(ctx, struct policy);
	struct repo *repo = NEW(ctx, struct repo);
	struct item *item = NEW(ctx, struct item);

	policy_defaults(policy);
	*repo = (struct repo){ .ctx = ctx, .prefix = "" };
	*project = (struct project){
		.snapshot = NEW(ctx, struct snapshot),
		.policy = policy,
	};
	VEC_PUSH(ctx, &project->roots,
		 (struct root){ .spec_dir = "specs", .home = "", .graph = shipped_graphs[0] });
	snapshot_of_tree(project->snapshot, ctx, repo, repo_empty_tree(repo), "nothing");
	if (item_open(item, ctx, project, "demo-1") < 0)
		abort();
	return item;
}

struct artifact *fuzz_artifact(struct item *item, const char *name, struct span raw)
{
	struct artifact *artifact =
		item_files_put(&item->files, path_join(item->ctx, item->dir, name), raw);

	return item_files_parse(&item->files, artifact) == 0 && artifact->doc ? artifact : NULL;
}

struct sink fuzz_sink(struct item *item)
{
	return (struct sink){ item->ctx, item->project->policy->severities,
			      NEW(item->ctx, struct findings) };
}
