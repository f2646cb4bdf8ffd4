/* Copies a ready harness into a clone's configuration, and takes it out again. */
#include "graph/agent/install.h"
#include "graph/model/embedded.h"
#include "graph/model/harness.h"

#define DEFAULT_SETTING "loop.defaultHarness"

static int read_ready(struct config *out, struct ctx *ctx, const struct repo *repo,
		      const char *name)
{
	const char *prefix = ctx_format(ctx, "loop.harness.%s.", name);
	struct process git = git_command(ctx, repo, "config", "--file", "-", "--list", "-z", NULL);

	*out = (struct config){ 0 };
	git.input = span_of(template_shipped("contrib/agent/harnesses.gitconfig"));
	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span entry, key; span_split(&entry, &git.out, '\0');)
		if (span_split(&key, &entry, '\n') && span_starts(key, prefix))
			VEC_PUSH(ctx, out,
				 (struct setting){ span_dup(ctx, key), span_dup(ctx, entry) });
	return 0;
}

static int add_setting(const struct agent_setup *setup, const char *name, const char *value)
{
	struct process git = git_command(setup->ctx, setup->repo, "config", "--local", "--add",
					 name, value, NULL);

	return git_run(&git, setup->ctx);
}

/* False if the clone has no such value. */
static bool remove_setting(const struct agent_setup *setup, const char *name, const char *value)
{
	struct process git = git_command(setup->ctx, setup->repo, "config", "--local",
					 "--fixed-value", "--unset-all", name, value, NULL);

	return git_run(&git, setup->ctx) == 0;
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
		if (add_setting(setup, setting->name, setting->value) < 0)
			return -1;
	strings_add(ctx, &setup->news,
		    ctx_format(ctx, "declared the harness '%s' in this clone", name));
	if (harnesses_load(&after, ctx, setup->repo) < 0)
		return -1;
	/* The only harness is the default, and must stay so beside a second. */
	return after.fallback || !before.fallback
		       ? 0
		       : add_setting(setup, DEFAULT_SETTING, before.fallback->name);
}

int ready_harness_remove(struct agent_setup *setup, const char *name)
{
	struct config ready;

	if (read_ready(&ready, setup->ctx, setup->repo, name) < 0)
		return -1;
	/* Its command comes first. If the user has changed that, the harness is theirs. */
	if (!ready.n || !remove_setting(setup, ready.v[0].name, ready.v[0].value))
		return 0;
	VEC_EACH (setting, &ready)
		remove_setting(setup, setting->name, setting->value);
	remove_setting(setup, DEFAULT_SETTING, name);
	strings_add(setup->ctx, &setup->news,
		    ctx_format(setup->ctx, "removed the harness '%s' from this clone", name));
	return 0;
}
