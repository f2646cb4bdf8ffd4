#include "common/os/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "common/base/path.h"
#include "common/os/file.h"

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

/* Held from pipe() to the spawn, so that another thread's child inherits no end of ours. */
static pthread_mutex_t spawning = PTHREAD_MUTEX_INITIALIZER;

static bool same_variable(const char *a, const char *b)
{
	const size_t len = strcspn(a, "=");

	return strcspn(b, "=") == len && !strncmp(a, b, len);
}

static bool is_changed_from(const struct strings *changes, size_t first, const char *variable)
{
	for (size_t i = first; i < changes->n; i++)
		if (same_variable(changes->v[i], variable))
			return true;
	return false;
}

/* Ours with these changes, of which the last to name a variable counts. It ends with NULL. */
static struct strings environment(struct ctx *ctx, const struct strings *changes)
{
	struct strings env = { 0 };

	for (char **each = environ; *each; each++)
		if (!is_changed_from(changes, 0, *each))
			strings_add(ctx, &env, *each);
	for (size_t i = 0; i < changes->n; i++)
		if (strchr(changes->v[i], '=') && !is_changed_from(changes, i + 1, changes->v[i]))
			strings_add(ctx, &env, changes->v[i]);
	strings_add(ctx, &env, NULL);
	return env;
}

static int connect_stream(struct process *process, posix_spawn_file_actions_t *actions, int fd,
			  int *child_end)
{
	int ends[2];

	switch (process->streams[fd]) {
	case STREAM_INHERIT:
		return 0;
	case STREAM_NULL:
		return posix_spawn_file_actions_addopen(actions, fd, "/dev/null", O_RDWR, 0);
	case STREAM_OUTPUT:
		return posix_spawn_file_actions_adddup2(actions, STDOUT_FILENO, fd);
	case STREAM_PIPE:
		break;
	}
	if (pipe(ends) < 0)
		return errno;
	fcntl(ends[0], F_SETFD, FD_CLOEXEC);
	fcntl(ends[1], F_SETFD, FD_CLOEXEC);
	*child_end = ends[fd != STDIN_FILENO];
	process->fds[fd] = ends[fd == STDIN_FILENO];
	return posix_spawn_file_actions_adddup2(actions, *child_end, fd);
}

static int spawn(struct process *process, struct ctx *ctx, posix_spawn_file_actions_t *actions)
{
	const struct strings env = environment(ctx, &process->env);
	posix_spawnattr_t attributes;
	sigset_t signals;
	int error;

	strings_add(ctx, &process->argv, NULL);
	process->argv.n--;
	posix_spawnattr_init(&attributes);
	sigemptyset(&signals);
	posix_spawnattr_setsigmask(&attributes, &signals);
	sigaddset(&signals, SIGPIPE); /* we ignore these; children should not */
	sigaddset(&signals, SIGXFSZ);
	posix_spawnattr_setsigdefault(&attributes, &signals);
	posix_spawnattr_setflags(&attributes,
				 (short)(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
					 (process->own_group ? POSIX_SPAWN_SETPGROUP : 0)));
	error = posix_spawnp(&process->pid, process->argv.v[0], actions, &attributes,
			     (void *)process->argv.v, (void *)env.v);
	posix_spawnattr_destroy(&attributes);
	return error;
}

int process_start(struct process *process, struct ctx *ctx)
{
	posix_spawn_file_actions_t actions;
	int child_ends[3] = { -1, -1, -1 }, error = 0;

	process->fds[0] = process->fds[1] = process->fds[2] = -1;
	posix_spawn_file_actions_init(&actions);
	pthread_mutex_lock(&spawning);
	for (int fd = 0; fd < 3 && !error; fd++)
		error = connect_stream(process, &actions, fd, &child_ends[fd]);
	if (!error && process->dir)
		error = posix_spawn_file_actions_addchdir_np(&actions, process->dir);
	if (!error)
		error = spawn(process, ctx, &actions);
	pthread_mutex_unlock(&spawning);
	posix_spawn_file_actions_destroy(&actions);
	for (int fd = 0; fd < 3; fd++) {
		fd_close(&child_ends[fd]);
		if (error)
			fd_close(&process->fds[fd]);
	}
	if (!error)
		return 0;
	process->pid = 0;
	return fail(ctx, "cannot run '%s': %s", process->argv.v[0],
		    error == ENOENT ? "it is not installed, or not on PATH" : strerror(error));
}

int process_exec_shell(struct process *process, struct ctx *ctx)
{
	const struct strings env = environment(ctx, &process->env);

	strings_add(ctx, &process->argv, NULL);
	signal(SIGPIPE, SIG_DFL);
	signal(SIGXFSZ, SIG_DFL);
	execve("/bin/sh", (void *)process->argv.v, (void *)env.v);
	return fail(ctx, "cannot run the shell: %s", strerror(errno));
}

int process_wait(struct process *process)
{
	int status = 0;
	pid_t ended;

	for (int fd = 0; fd < 3; fd++)
		fd_close(&process->fds[fd]);
	do
		ended = waitpid(process->pid, &status, 0);
	while (ended < 0 && errno == EINTR);
	process->pid = 0;
	if (ended < 0)
		process->status = 127;
	else
		process->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
	return process->status;
}

uint64_t clock_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* Moves what is ready through one pipe, and closes the pipe at its end. */
static void pump(struct process *process, int fd, struct span *input, struct buf *output)
{
	ssize_t moved;

	if (fd == STDIN_FILENO) {
		moved = write(process->fds[fd], input->p, input->n);
		*input = span_from(*input, moved > 0 ? (size_t)moved : 0);
	} else {
		char *at = buf_reserve(output, 8192);

		moved = read(process->fds[fd], at, output->cap - output->n - 1);
		output->n += moved > 0 ? (size_t)moved : 0;
		process->cut_short |= process->output_limit && output->n > process->output_limit;
	}
	if ((fd == STDIN_FILENO && !input->n) || moved == 0 ||
	    (moved < 0 && errno != EINTR && errno != EAGAIN))
		fd_close(&process->fds[fd]);
}

int process_peek(const struct process *process)
{
	siginfo_t info = { 0 };

	if (waitid(P_PID, (id_t)process->pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0)
		return 127;
	return !info.si_pid ? -1 : info.si_status + (info.si_code == CLD_EXITED ? 0 : 128);
}

int process_run(struct process *process, struct ctx *ctx)
{
	struct buf outputs[3] = { BUF(ctx), BUF(ctx), BUF(ctx) };
	const uint64_t deadline = clock_ms() + process->timeout_ms;
	struct span input = process->input;

	if (process_start(process, ctx) < 0)
		return -1;
	if (!input.n)
		fd_close(&process->fds[0]);
	else if (process->fds[0] >= 0)
		fcntl(process->fds[0], F_SETFL, O_NONBLOCK);
	while (!process->cut_short) {
		struct pollfd polls[3] = { { .fd = process->fds[0], .events = POLLOUT },
					   { .fd = process->fds[1], .events = POLLIN },
					   { .fd = process->fds[2], .events = POLLIN } };
		const bool open = polls[0].fd >= 0 || polls[1].fd >= 0 || polls[2].fd >= 0;

		if (!open && (!process->timeout_ms || process_peek(process) >= 0))
			break;
		if (poll(polls, 3, !process->timeout_ms ? -1 : open ? 50 : 1) > 0)
			for (int fd = 0; fd < 3; fd++)
				if (polls[fd].revents)
					pump(process, fd, &input, &outputs[fd]);
		process->cut_short |= process->timeout_ms && clock_ms() > deadline;
	}
	if (process->cut_short)
		kill(process->own_group ? -process->pid : process->pid, SIGKILL);
	process_wait(process);
	process->out = buf_span(&outputs[1]);
	process->err = buf_span(&outputs[2]);
	return 0;
}

const char *process_complaint(struct ctx *ctx, const struct process *process)
{
	struct span text = span_trim(process->err);

	if (!span_eat(&text, "fatal: "))
		span_eat(&text, "error: ");
	if (text.n)
		return span_excerpt(ctx, text, 400);
	return ctx_format(ctx, "'%s' ended with status %d", process->argv.v[0], process->status);
}

const char *program_find(struct ctx *ctx, const char *name)
{
	const char *search = getenv("PATH");
	const struct strings dirs = strings_split(ctx, span_of(search ? search : ""), ':');

	VEC_EACH (dir, &dirs) {
		const char *path = path_join(ctx, *dir, name);
		struct stat info;

		if (**dir == '/' && !stat(path, &info) && S_ISREG(info.st_mode) &&
		    !access(path, X_OK))
			return path;
	}
	return NULL;
}

const char *without_error_marks(struct ctx *ctx, struct span text)
{
	struct strings lines = { 0 };

	for (struct span line; span_split(&line, &text, '\n');) {
		span_eat(&line, "error: ");
		strings_add(ctx, &lines, span_dup(ctx, line));
	}
	return strings_join(ctx, &lines, "\n");
}

static const char *own_name;

void program_note_name(const char *name)
{
	static char absolute[PATH_MAX];

	own_name = *name != '/' && strchr(name, '/') ? realpath(name, absolute) : name;
}

const char *program_own_file(struct ctx *ctx)
{
	const char *path = own_name && *own_name != '/' ? program_find(ctx, own_name) : own_name;

	return path ? file_real_path(ctx, path) : NULL;
}
