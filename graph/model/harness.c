#include "graph/model/harness.h"

const char *const facet_names[FACET_COUNT] = { "harness", "model", "effort" };

bool harness_name_is_plain(const char *name)
{
	for (const char *c = name; *c; c++)
		if (!is_alnum(*c) && (c == name || !is_one_of(*c, "._:/@+-[]")))
			return false;
	return *name;
}

struct harness *harnesses_find(const struct harnesses *harnesses, const char *name)
{
	VEC_EACH (harness, harnesses)
		if (str_eq(harness->name, name))
			return harness;
	return NULL;
}

static void read_setting(struct harnesses *all, struct ctx *ctx, const struct setting *setting)
{
	const char *rest = str_after(setting->name, "loop.harness."),
		   *dot = rest ? strrchr(rest, '.') : NULL;
	const char *name = dot ? span_dup(ctx, span_between(rest, dot)) : NULL;
	struct harness *harness;

	if (!name)
		return;
	if (!harnesses_find(all, name))
		VEC_PUSH(ctx, all, (struct harness){ .name = name, .hosts = true });
	harness = harnesses_find(all, name);
	if (str_eq(dot, ".command"))
		harness->command = *setting->value ? setting->value : NULL;
	else if (str_eq(dot, ".batchcommand"))
		harness->batch_command = *setting->value ? setting->value : NULL;
	else if (str_eq(dot, ".hosts"))
		harness->hosts = config_is_true(setting->value);
	else if (str_eq(dot, ".default"))
		harness->is_default = config_is_true(setting->value);
	for (enum facet facet = FACET_MODEL; facet < FACET_COUNT; facet++) {
		if (!str_eq(dot + 1, facet_names[facet]))
			continue;
		if (harness_name_is_plain(setting->value))
			strings_add_once(ctx, &harness->offers[facet], setting->value);
		else
			strings_add(ctx, &all->warnings,
				    ctx_format(ctx, "%s is not offered: '%s' is no plain name",
					       setting->name, setting->value));
	}
}

static void offer(struct harnesses *out, struct ctx *ctx, const struct harness *harness)
{
	VEC_PUSH(ctx, out, *harness);
	strings_add(ctx, &out->offers[FACET_HARNESS], harness->name);
	for (enum facet facet = FACET_MODEL; facet < FACET_COUNT; facet++)
		VEC_EACH (name, &harness->offers[facet])
			strings_add_once(ctx, &out->offers[facet], *name);
}

int harnesses_load(struct harnesses *out, struct ctx *ctx, const struct repo *repo)
{
	struct harnesses all = { 0 };
	struct config config;
	const char *named;

	if (config_load(&config, ctx, repo) < 0)
		return -1;
	VEC_EACH (setting, &config)
		read_setting(&all, ctx, setting);
	*out = (struct harnesses){ .warnings = all.warnings, .config = config };
	VEC_EACH (harness, &all) {
		if (harness->hosts && harness->command && harness_name_is_plain(harness->name))
			offer(out, ctx, harness);
		else if (harness->is_default)
			strings_add(
				ctx, &out->warnings,
				ctx_format(ctx,
					   "the harness '%s' is marked default, and cannot host",
					   harness->name));
	}
	for (size_t i = out->n; i-- > 0;)
		out->fallback = out->v[i].is_default ? &out->v[i] : out->fallback;
	named = config_get(&config, "loop.defaultharness");
	if (!out->fallback && named && !(out->fallback = harnesses_find(out, named)))
		strings_add(
			ctx, &out->warnings,
			ctx_format(
				ctx,
				"loop.defaultHarness is '%s', which is not declared or cannot host",
				named));
	if (!out->fallback && out->n == 1)
		out->fallback = out->v;
	return 0;
}

const struct harness *harnesses_resolve(const char **choice, struct strings *notes, struct ctx *ctx,
					const struct harnesses *harnesses)
{
	const struct harness *harness = harnesses_find(harnesses, choice[FACET_HARNESS]);

	if (choice[FACET_HARNESS] && !harness) {
		strings_add(
			ctx, notes,
			ctx_format(
				ctx,
				"the harness '%s' is not declared here or cannot host, so the default stands in",
				choice[FACET_HARNESS]));
		choice[FACET_HARNESS] = NULL;
	}
	harness = harness ? harness : harnesses->fallback;
	for (enum facet facet = FACET_MODEL; harness && facet < FACET_COUNT; facet++) {
		if (!choice[facet] || strings_have(&harness->offers[facet], choice[facet]))
			continue;
		strings_add(ctx, notes,
			    ctx_format(ctx, "the %s '%s' is dropped: %s does not offer it",
				       facet_names[facet], choice[facet], harness->name));
		choice[facet] = NULL;
	}
	return harness;
}
