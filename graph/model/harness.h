/* The coding agents that this machine declares, in git's configuration under loop.harness. */
#ifndef LOOP_GRAPH_MODEL_HARNESS_H
#define LOOP_GRAPH_MODEL_HARNESS_H

#include "common/git/config.h"
#include "common/git/repo.h"

/* What can be chosen for a work item. */
enum facet {
	FACET_HARNESS,
	FACET_MODEL,
	FACET_EFFORT,
	FACET_COUNT
};

extern const char *const facet_names[FACET_COUNT];

struct harness {
	const char *name, *command;
	const char *batch_command; /* for a session that nobody watches; NULL if it is `command` */
	bool hosts, is_default;
	struct strings offers[FACET_COUNT]; /* its models and efforts */
};

struct harnesses {
	struct harness *v; /* those that can host, in the order of their declaration */
	size_t n, cap;
	struct strings offers[FACET_COUNT]; /* their names, and the union of what they offer */
	const struct harness *fallback;     /* the default, or NULL */
	struct strings warnings;
	struct config config;
};

/* A session that git-loop starts has this variable, with the name of its harness. */
#define HARNESS_VARIABLE "LOOP_HARNESS"

/* One word that no program can take for an option, and no shell for syntax. */
bool harness_name_is_plain(const char *name);
/* NULL if there is none of that name that can host. */
struct harness *harnesses_find(const struct harnesses *harnesses, const char *name);
int harnesses_load(struct harnesses *out, struct ctx *ctx, const struct repo *repo);
/*
 * The harness that the names in `choice` come to, or NULL if there is not even a default. A name
 * that is not on offer there is set to NULL, and a line in `notes` says so.
 */
const struct harness *harnesses_resolve(const char **choice, struct strings *notes, struct ctx *ctx,
					const struct harnesses *harnesses);

#endif
