/* Child processes. No shell comes between unless the arguments name one. */
#ifndef LOOP_OS_PROCESS_H
#define LOOP_OS_PROCESS_H

#include <sys/types.h>

#include "common/base/buf.h"

enum stream {
	STREAM_PIPE,    /* to or from us */
	STREAM_INHERIT, /* our own */
	STREAM_NULL,
	STREAM_OUTPUT, /* for standard error: wherever standard output goes */
};

struct process {
	struct strings argv;
	struct strings env; /* "NAME=value" sets a variable and "NAME" removes it */
	const char *dir;
	enum stream streams[3];
	bool own_group; /* so that all it starts can be ended together */

	/* For process_run(). */
	struct span input;
	uint32_t timeout_ms;  /* 0 for none */
	size_t output_limit;  /* of each stream; 0 for none */
	struct span out, err; /* each followed by a NUL */
	bool cut_short;       /* it was killed for its time or its output */

	pid_t pid;
	int fds[3]; /* our ends of the pipes, or -1 */
	int status; /* as a shell reports it */
};

int process_start(struct process *process, struct ctx *ctx);
/* Becomes /bin/sh, with these arguments and variables. Returns only if it cannot. */
int process_exec_shell(struct process *process, struct ctx *ctx);
/* The status if it has ended, else -1. It must still be waited for. */
int process_peek(const struct process *process);
/* Closes the pipes, waits, and returns the status. */
int process_wait(struct process *process);
/* Starts it, feeds it, collects its output and waits. Fails only if it could not start. */
int process_run(struct process *process, struct ctx *ctx);
/* Why it failed, on one line: what it printed, or else its status. */
const char *process_complaint(struct ctx *ctx, const struct process *process);
/* For quoting all of a program's output in a failure, of which each line gets its own "error: ". */
const char *without_error_marks(struct ctx *ctx, struct span text);

/* The absolute path of a program on PATH, or NULL. Relative entries of PATH do not count. */
const char *program_find(struct ctx *ctx, const char *name);
/* Call it with argv[0], before the folder is changed. */
void program_note_name(const char *name);
/* The file that is running, with links resolved; or NULL. */
const char *program_own_file(struct ctx *ctx);
/* A monotonic clock. */
uint64_t clock_ms(void);

#endif
