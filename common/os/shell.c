#include "common/os/shell.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "common/os/file.h"

#define KEPT_HEAD ((size_t)8 << 10)
#define KEPT_TAIL ((size_t)16 << 10)
#define CHUNK ((size_t)64 << 10)
#define GRACE_MS 1000

static volatile sig_atomic_t last_signal, signal_count;

static void note_signal(int number)
{
	last_signal = number;
	signal_count++;
}

int shell_interruption(void)
{
	return last_signal;
}

/* A leader that has ended is not reaped before this, so its group's id cannot be reused. */
static void end_group(struct process *process)
{
	const uint64_t deadline = clock_ms() + GRACE_MS;

	if (!process->pid)
		return;
	kill(-process->pid, SIGTERM);
	while (process_peek(process) < 0 && clock_ms() < deadline)
		poll(NULL, 0, 10);
	kill(-process->pid, SIGKILL);
	process_wait(process);
}

void shell_end_all(struct shell *shell)
{
	VEC_EACH (process, &shell->started)
		end_group(*process);
	shell->started.n = 0;
}

static void end_all(void *shell)
{
	shell_end_all(shell);
}

void shell_catch_interruptions(void)
{
	const struct sigaction action = { .sa_handler = note_signal, .sa_flags = SA_RESTART };

	sigaction(SIGINT, &action, NULL);
	sigaction(SIGTERM, &action, NULL);
	sigaction(SIGHUP, &action, NULL);
}

struct shell *shell_open(struct ctx *ctx, const struct process *model, uint32_t timeout_s)
{
	struct shell *shell = NEW(ctx, struct shell);

	*shell = (struct shell){ .ctx = ctx, .model = *model, .timeout_s = timeout_s };
	redactor_add_environment(&shell->redactor, ctx);
	shell_catch_interruptions();
	ctx_defer(ctx, end_all, shell);
	return shell;
}

/* The start and the end of the output, each with a margin in which a cut secret is recognised. */
struct kept_output {
	struct buf head, tail;
	size_t margin;
	uint64_t total;
	const struct shell *shell;
};

static bool capture_more(struct kept_output *capture, int *fd)
{
	const size_t keep = KEPT_TAIL + capture->margin;
	const size_t room = KEPT_HEAD + keep + capture->margin - capture->head.n;
	struct buf *tail = &capture->tail;
	char *at = buf_reserve(tail, CHUNK);
	const ssize_t got = *fd < 0 ? -1 : read(*fd, at, CHUNK);

	if (!got)
		fd_close(fd);
	if (got <= 0)
		return false;
	if (capture->shell->read)
		capture->shell->read(capture->shell->data, (struct span){ at, (size_t)got });
	buf_put(&capture->head, (struct span){ at, (size_t)got < room ? (size_t)got : room });
	capture->total += (uint64_t)got;
	tail->n += (size_t)got;
	if (tail->n > keep) {
		memmove(tail->p, tail->p + tail->n - keep, keep);
		tail->n = keep;
	}
	return true;
}

/* Drops colours and carriage returns, and moves *edge along with the text. */
static struct span plain_text(struct ctx *ctx, struct span raw, size_t *edge)
{
	struct buf out = BUF(ctx);
	size_t moved = 0;

	for (size_t at = 0; at < raw.n; at++) {
		if (raw.p[at] == '\033' && span_at(raw, at + 1) == '[')
			at = raw.n - span_skip(span_from(raw, at + 2), "0123456789;:?").n;
		else if (raw.p[at] != '\r' || span_at(raw, at + 1) != '\n')
			buf_putc(&out, (char)(raw.p[at] == '\r' ? '\n' : raw.p[at]));
		moved = at < *edge ? out.n : moved;
	}
	*edge = moved;
	return buf_span(&out);
}

static void put_part(struct buf *out, const struct shell *shell, struct span raw, size_t edge,
		     bool before)
{
	const struct span text = plain_text(out->ctx, raw, &edge);

	if (memchr(text.p, '\0', text.n))
		buf_puts(out, "[binary output is left out]\n");
	else
		put_redacted(out, &shell->redactor, text, before ? 0 : edge,
			     before ? edge : text.n);
}

static const char *capture_text(struct kept_output *capture, const struct shell *shell)
{
	const struct span head = buf_span(&capture->head), tail = buf_span(&capture->tail);
	struct buf out = BUF(shell->ctx);

	put_part(&out, shell, head, capture->total == head.n ? head.n : KEPT_HEAD, true);
	if (capture->total > head.n) {
		buf_printf(&out, "\n[output cut: %llu bytes are left out here]\n",
			   (unsigned long long)(capture->total - KEPT_HEAD - KEPT_TAIL));
		put_part(&out, shell, tail, capture->margin, false);
	}
	return buf_text(&out);
}

/* A server that bring-up left running must not stall on a full pipe. */
static void drain_earlier(const struct shell *shell, const struct process *current)
{
	char dropped[CHUNK];

	VEC_EACH (process, &shell->started)
		for (int round = 0; *process != current && (*process)->fds[1] >= 0 && round < 64 &&
				    read((*process)->fds[1], dropped, sizeof(dropped)) > 0;)
			round++;
}

static void watch(struct execution *out, struct shell *shell, struct process *process,
		  struct kept_output *capture, sig_atomic_t signals)
{
	const uint64_t start = clock_ms();
	uint64_t shown = 0;

	while ((out->status = process_peek(process)) < 0 && !out->timed_out && !out->interrupted) {
		struct pollfd ready = { .fd = process->fds[1], .events = POLLIN };

		poll(&ready, 1, ready.fd < 0 ? 1 : 20);
		capture_more(capture, &process->fds[1]);
		drain_earlier(shell, process);
		out->ms = clock_ms() - start;
		out->timed_out = out->ms > (uint64_t)shell->timeout_s * 1000;
		out->interrupted = signal_count != signals;
		if (shell->progress && out->ms >= shown) {
			shell->progress(shell->data, out->ms);
			shown = out->ms + 100;
		}
	}
	for (int round = 0; round < 32 && capture_more(capture, &process->fds[1]);)
		round++;
}

int shell_run(struct execution *out, struct shell *shell, const char *program, const char *command)
{
	struct process *process = NEW(shell->ctx, struct process);
	const sig_atomic_t signals = signal_count;
	struct ctx scratch = { 0 };
	struct kept_output capture = { BUF(&scratch), BUF(&scratch), CHUNK / 4, 0, shell };

	VEC_EACH (value, &shell->redactor.values)
		capture.margin = strlen(*value) > capture.margin ? strlen(*value) : capture.margin;
	*out = (struct execution){ 0 };
	*process = (struct process){ .streams = { STREAM_NULL, STREAM_PIPE, STREAM_OUTPUT },
				     .dir = shell->model.dir,
				     .env = shell->model.env,
				     .own_group = true };
	strings_add_all(shell->ctx, &process->argv, program, "-c", command, NULL);
	if (process_start(process, shell->ctx) < 0)
		return -1;
	VEC_PUSH(shell->ctx, &shell->started, process);
	fcntl(process->fds[1], F_SETFL, O_NONBLOCK);
	watch(out, shell, process, &capture, signals);
	if (out->status < 0) {
		end_group(process);
		out->status = process->status ? process->status : 1;
	} else {
		out->timed_out = false;
	}
	out->output = capture_text(&capture, shell);
	ctx_release(&scratch);
	return 0;
}
