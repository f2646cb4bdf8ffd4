/* Git's configuration and the user's identity, always from git, which knows every source. */
#ifndef LOOP_GIT_CONFIG_H
#define LOOP_GIT_CONFIG_H

#include "common/base/setting.h"
#include "common/git/repo.h"

struct config {
	struct setting *v;
	size_t n, cap;
};

/* Every setting in order. Section and key are in lower case; a bare key has the value "true". */
int config_load(struct config *out, struct ctx *ctx, const struct repo *repo);
/* The same for the text of a file. */
int config_parse(struct config *out, struct ctx *ctx, const struct repo *repo, struct span text);
/* A setting that is a path, with "~" expanded. Fails if it is not set. */
int config_path(const char **out, struct ctx *ctx, const struct repo *repo, const char *name);
/* The command that git would use as "GIT_EDITOR" or "GIT_PAGER". */
int config_program(const char **out, struct ctx *ctx, const struct repo *repo, const char *name);

enum config_edit {
	CONFIG_SET,
	CONFIG_ADD,
	CONFIG_REMOVE, /* that value, or for NULL all; it fails if there is none */
};

/* In the repository's own file. */
int config_edit(struct ctx *ctx, const struct repo *repo, enum config_edit edit, const char *name,
		const char *value);
/* The last value, or NULL. */
const char *config_get(const struct config *config, const char *name);
/* As git reads a boolean. */
bool config_is_true(const char *value);

struct identity {
	const char *address;             /* as git has it, and as a record does */
	const char *email;               /* the same, until a policy says which person that is */
	const char *relayed_by, *source; /* for somebody who spoke on a forge; else NULL */
	const char *at;                  /* now, as "2026-01-31T12:00:00Z" */
};

/* Who git would name as the committer, and when. */
int identity_load(struct identity *out, struct ctx *ctx, const struct repo *repo);
#endif
