#include "graph/agent/worker.h"

#include <stdlib.h>

#include "graph/agent/workplace.h"
#include "graph/edit/handover.h"

static const char *node_setting(const struct harnesses *harnesses, struct ctx *ctx,
				const char *node, enum facet facet)
{
	const char *value = config_get(
		&harnesses->config, ctx_format(ctx, "loop.node.%s.%s", node, facet_names[facet]));

	return value && *value ? value : NULL;
}

/* Keeps only what the new harness offers. */
static void change_harness(struct worker *worker, const struct harness *harness)
{
	for (enum facet facet = FACET_MODEL; facet < FACET_COUNT; facet++)
		if (worker->names[facet] &&
		    !strings_have(&harness->offers[facet], worker->names[facet]))
			worker->names[facet] = NULL;
	worker->harness = harness;
	worker->names[FACET_HARNESS] = harness->name;
}

/* These are the machine's own, so a model need not be on offer as well. */
static int apply_settings(struct worker *worker, const struct harnesses *harnesses, struct ctx *ctx,
			  const char *node)
{
	const char *named = node_setting(harnesses, ctx, node, FACET_HARNESS);
	const struct harness *harness = harnesses_find(harnesses, named);

	if (named && !harness)
		strings_add(
			ctx, &worker->warnings,
			ctx_format(
				ctx,
				"loop.node.%s.harness is '%s', which is not declared or cannot host",
				node, named));
	if (harness)
		change_harness(worker, harness);
	for (enum facet facet = FACET_MODEL; facet < FACET_COUNT; facet++) {
		const char *value = node_setting(harnesses, ctx, node, facet);

		if (value && !harness_name_is_plain(value))
			return fail(ctx, "loop.node.%s.%s is '%s', which is no plain name", node,
				    facet_names[facet], value);
		if (value)
			worker->names[facet] = value;
	}
	return 0;
}

/* Whoever was last given that node. If nobody was, *writer stays as it is. */
static int find_writer(struct worker *writer, struct item *item, const char *node)
{
	const struct record *last;
	struct records pending;

	if (handover_pending(&pending, item) < 0)
		return -1;
	last = records_last_session(&pending, node);
	last = last ? last : records_last_session(&item->records, node);
	if (last)
		*writer = (struct worker){ .names = { last->harness, last->model, last->effort } };
	return 0;
}

static void avoid_writer(struct worker *critic, const struct worker *writer,
			 const struct harnesses *harnesses)
{
	if (!str_eq(critic->harness->name, writer->names[FACET_HARNESS]))
		return;
	VEC_EACH (harness, harnesses) {
		if (harness == critic->harness)
			continue;
		critic->names[FACET_MODEL] = NULL;
		change_harness(critic, harness);
		return;
	}
	VEC_EACH (model, &critic->harness->offers[FACET_MODEL]) {
		if (str_eq(*model, writer->names[FACET_MODEL]))
			continue;
		critic->names[FACET_MODEL] = *model;
		return;
	}
}

static int choose_critic(struct worker *critic, struct item *item,
			 const struct harnesses *harnesses)
{
	const struct node *node = &item->graph->nodes.v[item->position];
	struct ctx *ctx = item->ctx;
	const char *own = worker_name(ctx, critic->names);
	struct worker writer = *critic;

	if (node_setting(harnesses, ctx, node->id, FACET_HARNESS) ||
	    node_setting(harnesses, ctx, node->id, FACET_MODEL))
		return 0;
	writer.warnings = (struct strings){ 0 };
	if (apply_settings(&writer, harnesses, ctx, node->criticises) < 0 ||
	    find_writer(&writer, item, node->criticises) < 0)
		return -1;
	avoid_writer(critic, &writer, harnesses);
	if (!str_eq(own, worker_name(ctx, critic->names)))
		critic->why = ctx_format(
			ctx,
			"%s goes to %s, since %s did %s; to choose, set loop.node.%s.harness or .model",
			node->id, worker_name(ctx, critic->names), worker_name(ctx, writer.names),
			node->criticises, node->id);
	return 0;
}

static void explain_absence(struct ctx *ctx, const struct harnesses *harnesses)
{
	if (harnesses->n) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "no harness was chosen, and none is the default");
		ctx_set_hint(ctx, "git config loop.defaultHarness %s", harnesses->v[0].name);
	} else {
		ctx_set_error(ctx, FAILURE_TROUBLE, "no harness is declared on this machine");
		ctx_set_hint(
			ctx,
			"git loop-init --agent claude  # or codex, or cursor\n"
			"git config --global loop.harness.<name>.command <command>  # any other");
	}
}

int worker_choose(struct worker *out, struct item *item, const char *usual)
{
	const struct record *frozen = item->selection ? item->selection : &(struct record){ 0 };
	const struct node *node = &item->graph->nodes.v[item->position];
	struct harnesses harnesses;

	if (harnesses_load(&harnesses, item->ctx, item_repo(item)) < 0)
		return -1;
	*out = (struct worker){ .names = { frozen->harness ? frozen->harness : usual, frozen->model,
					   frozen->effort },
				.warnings = harnesses.warnings };
	out->harness = harnesses_resolve(out->names, &out->warnings, item->ctx, &harnesses);
	if (out->harness)
		out->names[FACET_HARNESS] = out->usual = out->harness->name;
	if (out->harness && node->criticises && choose_critic(out, item, &harnesses) < 0)
		return -1;
	if (apply_settings(out, &harnesses, item->ctx, node->id) < 0)
		return -1;
	if (!out->harness)
		explain_absence(item->ctx, &harnesses);
	return 0;
}

const char *worker_name(struct ctx *ctx, const char *const *names)
{
	struct strings details = { 0 };

	for (enum facet facet = FACET_MODEL; facet < FACET_COUNT; facet++)
		if (names[facet] && *names[facet])
			strings_add(ctx, &details, names[facet]);
	return details.n ? ctx_format(ctx, "%s (%s)", names[FACET_HARNESS],
				      strings_join(ctx, &details, ", "))
			 : names[FACET_HARNESS];
}

int worker_carry_on(const char **out, struct item *item)
{
	const char *const running[] = { getenv(HARNESS_VARIABLE), getenv("LOOP_MODEL"),
					getenv("LOOP_EFFORT") };
	struct ctx *ctx = item->ctx;
	struct workplace place;
	struct worker wanted;

	*out = NULL;
	if (!running[FACET_HARNESS])
		return 0;
	if (workplace_load(&place, ctx, item_repo(item), item->id) < 0 ||
	    worker_choose(&wanted, item, place.harness) < 0)
		return -1;
	if (!wanted.harness)
		return 0;
	if (str_eq(worker_name(ctx, wanted.names), worker_name(ctx, running)))
		return handover_note(item, wanted.names);
	*out = ctx_format(
		ctx,
		"%s is at %s, which is for %s, so this session is done; a person starts that with: git loop-work %s",
		item->id, item->report.position, worker_name(ctx, wanted.names), item->id);
	return 0;
}
