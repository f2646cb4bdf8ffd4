/* Runs a project's own commands, keeping a bounded and redacted part of what they print. */
#ifndef LOOP_OS_SHELL_H
#define LOOP_OS_SHELL_H

#include "common/os/process.h"
#include "common/text/redact.h"

/* What a command leaves running in the background lasts until the context is released. */
struct shell {
	struct ctx *ctx;
	struct process model; /* gives each command its folder and environment */
	uint32_t timeout_s;
	struct redactor redactor;
	/* Called about ten times a second; may be NULL. */
	void (*progress)(void *data, uint64_t elapsed_ms);
	/* Gets all of the output as it comes, not redacted; may be NULL. */
	void (*read)(void *data, struct span output);
	void *data;
	VEC(struct process *) started;
};

struct execution {
	int status;
	bool timed_out;
	bool interrupted; /* by a signal to us, which ended it too */
	uint64_t ms;
	const char *output;
};

/* From here on, an interrupt ends the running command instead of this program. */
void shell_catch_interruptions(void);
/* This does that too. */
struct shell *shell_open(struct ctx *ctx, const struct process *model, uint32_t timeout_s);
/* `<program> -c`, without input, in a process group of its own. */
int shell_run(struct execution *out, struct shell *shell, const char *program, const char *command);
/* Ends what commands have left running, ahead of time. */
void shell_end_all(struct shell *shell);
/* The signal that has interrupted us, or 0. */
int shell_interruption(void);

#endif
