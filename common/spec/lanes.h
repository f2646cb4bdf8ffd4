/* Lanes: how much process a change needs, by its paths and its size. */
#ifndef LOOP_SPEC_LANES_H
#define LOOP_SPEC_LANES_H

#include "common/spec/quorum.h"

struct lane {
	const char *name;
	uint32_t line;
	bool requires_item;
	struct strings paths; /* globs; none means any path */

	/* Of an optional lane. */
	uint32_t max_lines; /* 0 for any size */
	bool only_reverts;

	/* Of a required one. */
	struct strings require; /* nodes */
	struct quorum quorum;   /* its `approvals` is 0 if it says nothing of the final gate */
};

struct lanes {
	struct lane *v;
	size_t n, cap;
};

/* The policy must have its approvers already. */
int lanes_read(struct lanes *out, struct yaml_file *file, const struct yaml *list,
	       const struct policy *policy);
bool lane_has_path(const struct lane *lane, const char *path);
/* The first required lane that has the path, or NULL. */
const struct lane *lanes_requiring(const struct lanes *lanes, const char *path);
/* NULL if none takes reverts. */
const struct lane *lanes_find_revert(const struct lanes *lanes);
bool lanes_have_required(const struct lanes *lanes);
bool lanes_have_optional(const struct lanes *lanes);

/* The size of a change that lines cannot measure: a binary file, a link or a mode. */
#define UNMEASURED SIZE_MAX

struct sized_path {
	const char *path;
	size_t lines;    /* added plus removed, or UNMEASURED */
	bool is_special; /* a link, or a change of mode */
};

/* Code that belongs to no item. */
struct loose_code {
	VEC(struct sized_path) paths;
	bool is_revert; /* it takes back what was approved */
};

/* The first optional lane that all of it fits. If there is none, *why says what each objects to. */
const struct lane *lanes_admit(const char **why, struct ctx *ctx, const struct lanes *lanes,
			       const struct loose_code *code);

#endif
