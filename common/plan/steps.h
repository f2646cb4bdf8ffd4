/* Reads what a line of prose or a code block says to run. */
#ifndef LOOP_PLAN_STEPS_H
#define LOOP_PLAN_STEPS_H

#include "common/spec/item-files.h"

struct shell_step {
	const char *text;
	const char *shell; /* "sh" or "bash" for the script of a code block; NULL for one command */
};

struct shell_steps {
	struct shell_step *v;
	size_t n, cap;
};

struct procedure {
	struct shell_steps steps;
	/* A part of it cannot be run as it is written, and the rest would prove too little. */
	bool incomplete;
	bool needs_person; /* it is incomplete, since its text adds a step that is no command */
	const char
		*unconnected; /* a command that only punctuation parts from the last one, or NULL */
	struct strings unrun; /* for people: each span or block that is not run, and why */
};

/* `text` starts after any label. */
void procedure_add_prose(struct procedure *out, struct item_files *files, struct span text,
			 bool in_cell);
void procedure_add_fence(struct procedure *out, struct ctx *ctx, const struct block *block);
/* Whether the text starts with a connector that promises one more step, and gives no command. */
bool prose_adds_step_by_hand(struct span text);
/* Puts each "cd" or "export" before the commands that follow it. Empties one that is incomplete. */
void procedure_finish(struct procedure *procedure, struct ctx *ctx);

#endif
