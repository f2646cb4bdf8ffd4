/* Copies a ready harness into a clone's configuration, and takes it out again. */
#include "graph/agent/install.h"
#include "graph/model/embedded.h"
#include "graph/model/harness.h"

#define DEFAULT_SETTING "loop.defaultHarness"

static int read_ready(struct config *out, struct ctx *ctx, const struct repo *repo,
		      const char *name)
{
	const char *text = template_shipped("contrib/agent/harnesses.gitconfig");
	struct config all;

	*out = (struct config){ 0 };
	if (config_parse(&all, ctx, repo, span_of(text)) < 0)
		return -1;
	VEC_EACH (setting, &all)
		if (str_after(setting->name, ctx_format(ctx, "loop.harness.%s.", name)))
			VEC_PUSH(ctx, out, *setting);
	return 0;
}

int ready_harness_add(struct agent_setup *setup, const char *name)
{
	struct ctx *ctx = setup->ctx;
	struct harnesses before, after;
	struct config ready;

	if (read_ready(&ready, ctx, setup->repo, name) < 0 ||
	    harnesses_load(&before, ctx, setup->repo) < 0)
		return -1;
	if (!ready.n || config_get(&before.config, ready.v[0].name))
		return 0;
	VEC_EACH (setting, &ready)
		if (config_edit(ctx, setup->repo, CONFIG_ADD, setting->name, setting->value) < 0)
			return -1;
	strings_add(ctx, &setup->news,
		    ctx_format(ctx, "declared the harness '%s' in this clone", name));
	if (harnesses_load(&after, ctx, setup->repo) < 0)
		return -1;
	/* The only harness is the default, and must stay so beside a second. */
	return after.fallback || !before.fallback
		       ? 0
		       : config_edit(ctx, setup->repo, CONFIG_ADD, DEFAULT_SETTING,
				     before.fallback->name);
}

int ready_harness_remove(struct agent_setup *setup, const char *name)
{
	struct config ready;

	if (read_ready(&ready, setup->ctx, setup->repo, name) < 0)
		return -1;
	/* Its command comes first. If the user has changed that, the harness is theirs. */
	if (!ready.n || config_edit(setup->ctx, setup->repo, CONFIG_REMOVE, ready.v[0].name,
				    ready.v[0].value) < 0)
		return 0;
	VEC_EACH (setting, &ready)
		config_edit(setup->ctx, setup->repo, CONFIG_REMOVE, setting->name, setting->value);
	config_edit(setup->ctx, setup->repo, CONFIG_REMOVE, DEFAULT_SETTING, name);
	strings_add(setup->ctx, &setup->news,
		    ctx_format(setup->ctx, "removed the harness '%s' from this clone", name));
	return 0;
}
