/* Options, from a table that also gives -h. A graph's `with:` keys are read into the same form. */
#ifndef LOOP_CLI_OPTIONS_H
#define LOOP_CLI_OPTIONS_H

#include "common/base/buf.h"
#include "common/base/setting.h"

struct option {
	const char *name; /* without the dashes; a table ends with NULL here */
	const char *arg;  /* such as "<file>"; NULL for a flag */
	const char *help;
	char letter;
	bool many;           /* it may be repeated */
	const char *plural;  /* another name for it, as a graph would write it */
	const char *choices; /* the values it takes, between '|'; NULL for any */
};

struct args {
	struct setting *v;
	size_t n, cap;
	struct strings operands;
};

/* `tables` ends with NULL. Options and operands may come in any order; "--" ends options. */
int args_parse(struct args *out, struct ctx *ctx, const struct option *const *tables, int argc,
	       char *const *argv);
/* Fails, with a suggestion, if there is no such option. */
int option_find(const struct option **out, struct ctx *ctx, const struct option *const *tables,
		const char *name, const char *dashes);
/* Checks the value, then adds it. */
int args_add(struct args *args, struct ctx *ctx, const struct option *option, const char *value);
/* NULL if it was not given. */
const char *args_get(const struct args *args, const char *name);
struct strings args_all(struct ctx *ctx, const struct args *args, const char *name);
/* Fails if more than one of the space-separated options was given. */
int args_at_most_one(struct ctx *ctx, const struct args *args, const char *names);
void put_options_help(struct buf *out, const struct option *const *tables);

#endif
