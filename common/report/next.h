/* What to type next, as values. actions.def has all of their words. */
#ifndef LOOP_REPORT_NEXT_H
#define LOOP_REPORT_NEXT_H

#include "common/text/json.h"

enum action {
#define ACTION(symbol, name, by, kind, first, command, note) ACTION_##symbol,
#include "common/report/actions.def"
#undef ACTION
};

enum actor {
	ACTOR_AUTHOR,
	ACTOR_APPROVER,
};

enum action_kind {
	KIND_PLAIN,
	KIND_STAGES,  /* what it does has to be committed */
	KIND_RUNS,    /* the same, and it needs the code to be committed */
	KIND_MERGES,  /* it needs everything to be committed */
	KIND_INSTEAD, /* another way out than the step before it */
};

extern const struct action_info {
	const char *name;
	enum actor by;
	enum action_kind kind;
	const char *first, *command, *note; /* each may be NULL */
} action_table[];

struct next_step {
	enum action action;
	const char *args[3];
	const char *reach; /* such as " --remote"; or NULL */
};
#define STEP(action, ...) ((struct next_step){ ACTION_##action, { __VA_ARGS__ }, NULL })

struct next_steps {
	struct next_step *v;
	size_t n, cap;
};

/* Unless it is there already, or there are more than anybody would read. */
void next_add(struct ctx *ctx, struct next_steps *steps, struct next_step step);
/* NULL if it has none. */
const char *next_command(struct ctx *ctx, struct next_step step);
/* For people: a line for what comes before each command, and one for the command and its note. */
struct strings next_lines(struct ctx *ctx, const struct next_steps *steps);
/* Makes those lines the hint of the failure just set, and returns -1. */
int with_next(struct ctx *ctx, const struct next_steps *steps);
/* A new array, without the other ways out. */
json_t *next_json(struct ctx *ctx, const struct next_steps *steps);

#endif
