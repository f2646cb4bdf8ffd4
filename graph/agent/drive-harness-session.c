/* One session of a harness that nobody watches. */
#include "common/os/store.h"
#include "common/text/escape.h"
#include "graph/agent/drive-round.h"
#include "graph/agent/launch.h"
#include "graph/edit/handover.h"

#define LONGEST_LINE 4000
#define QUIET_MS 60000

/* Passes on the agent's output line by line, and says when there is none for a while. */
struct agent_output {
	struct round *round;
	struct buf line;
	uint64_t now_ms, last_said_ms;
};

/* A reader that has left is noticed at the next step. */
static void say_line(struct agent_output *output)
{
	struct ctx scratch = { 0 };

	output->round->drive->listener->say(&scratch, "  | %s", buf_text(&output->line));
	ctx_release(&scratch);
	output->line.n = 0;
	output->last_said_ms = output->now_ms;
}

static void read_output(void *data, struct span text)
{
	struct agent_output *output = data;

	for (size_t i = 0; i < text.n; i++) {
		if (!is_one_of(text.p[i], "\r\n"))
			buf_putc(&output->line,
				 (char)(text.p[i] == '\t' || !text.p[i] ? ' ' : text.p[i]));
		if (text.p[i] == '\n' || output->line.n == LONGEST_LINE)
			say_line(output);
	}
}

static void note_time(void *data, uint64_t elapsed_ms)
{
	struct agent_output *output = data;
	const struct round *round = output->round;

	output->now_ms = elapsed_ms;
	if (elapsed_ms - output->last_said_ms < QUIET_MS)
		return;
	round->drive->listener->say(round->ctx, "  %s has been at work for %u min", round->worker,
				    (unsigned)(elapsed_ms / 60000));
	output->last_said_ms = elapsed_ms;
}

static int announce(const struct round *round, const struct worker *worker)
{
	const struct assigned_task *task = round->assignment.task;
	struct drive *drive = round->drive;

	VEC_EACH (warning, &worker->warnings)
		if (map_add(drive->ctx, &drive->warned, ctx_strdup(drive->ctx, *warning)))
			drive->listener->warn("%s", *warning);
	if (worker->why && drive->listener->say(round->ctx, "%s", worker->why) < 0)
		return -1;
	return drive->listener->say(round->ctx, "session %u: %s works on %s%s%s",
				    (unsigned)drive->sessions, round->worker,
				    round->assignment.node->id, task ? ": " : "",
				    task ? task->title : "");
}

static int execute(struct execution *out, struct round *round, const struct launch *launch)
{
	struct agent_output output = { .round = round, .line = BUF(round->ctx) };
	struct process model = repo_plain_process(round->ctx, item_repo(launch->item));
	struct shell *shell = shell_open(round->ctx, &model, round->drive->timeout_s);
	const char *script;
	int rc;

	shell->read = read_output;
	shell->progress = note_time;
	shell->data = &output;
	if (file_temporary(&script, round->ctx, span_of(launch_script(launch))) < 0)
		return -1;
	rc = shell_run(out, shell, "sh",
		       ctx_format(round->ctx, ". %s", shell_word(round->ctx, script)));
	shell_end_all(shell);
	shell->data = NULL;
	if (output.line.n)
		say_line(&output);
	return rc;
}

int round_run_harness(struct round *round)
{
	struct launch launch = { .item = round->assignment.item,
				 .assignment = assignment_text(&round->assignment),
				 .is_unattended = true };
	struct drive *drive = round->drive;
	struct execution execution;

	if (worker_choose(&launch.worker, launch.item, drive->usual_harness) < 0 ||
	    !launch.worker.harness)
		return -1;
	round->worker = worker_name(round->ctx, launch.worker.names);
	drive->sessions++;
	if (announce(round, &launch.worker) < 0 ||
	    handover_note(launch.item, launch.worker.names) < 0 ||
	    execute(&execution, round, &launch) < 0)
		return -1;
	round->status = execution.status;
	if ((execution.timed_out || shell_interruption()) &&
	    work_tree_note_leftovers(&drive->foreign, launch.item) < 0)
		return -1;
	if (!execution.timed_out)
		return 0;
	ctx_set_error(round->ctx, FAILURE_REFUSED, "%s timed out: it was stopped after %u s at %s",
		      round->worker, (unsigned)drive->timeout_s, round->assignment.node->id);
	return with_hint(
		round->ctx, "%s",
		"--timeout <seconds> allows more. If it waits for input, set loop.harness.<name>.batchCommand\n" LEFTOVERS_HINT);
}
