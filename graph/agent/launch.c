#include "graph/agent/launch.h"

#include <stdlib.h>
#include <time.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/git/history.h"
#include "common/git/work-tree.h"
#include "common/git/worktrees.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/text/escape.h"

#define START_WAIT_MS 400
#define START_STEP_MS 20

const char *launch_line(const struct launch *launch)
{
	const struct harness *harness = launch->worker.harness;
	const char *const *names = launch->worker.names;
	struct ctx *ctx = launch->item->ctx;

	return ctx_format(ctx,
			  "export LOOP_ITEM=%s LOOP_NODE=%s " HARNESS_VARIABLE
			  "=%s LOOP_MODEL=%s LOOP_EFFORT=%s%s; %s",
			  launch->item->id, launch->item->report.position,
			  shell_word(ctx, harness->name),
			  shell_word(ctx, names[FACET_MODEL] ? names[FACET_MODEL] : ""),
			  shell_word(ctx, names[FACET_EFFORT] ? names[FACET_EFFORT] : ""),
			  launch->is_unattended ? " " UNATTENDED_VARIABLE "=1" : "",
			  launch->is_unattended && harness->batch_command ? harness->batch_command
									  : harness->command);
}

/* It takes the assignment as its argument. */
static const char *script_of(const struct launch *launch)
{
	struct ctx *ctx = launch->item->ctx;

	return ctx_format(ctx, "cd %s || exit\n%s \"$@\"\n",
			  shell_word(ctx, item_repo(launch->item)->work_tree), launch_line(launch));
}

const char *launch_script(const struct launch *launch)
{
	struct ctx *ctx = launch->item->ctx;

	return ctx_format(ctx, "set -- %s\n%s", shell_word(ctx, launch->assignment),
			  script_of(launch));
}

int launch_here(const struct launch *launch)
{
	struct ctx *ctx = launch->item->ctx;
	struct process shell = repo_plain_process(ctx, item_repo(launch->item));

	strings_add_all(ctx, &shell.argv, "sh", "-c", script_of(launch),
			launch->worker.harness->name, launch->assignment, NULL);
	return process_exec_shell(&shell, ctx);
}

static int require_committed(struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct dirty_files dirty;
	bool is_dirty = false;

	if (dirty_files_list(&dirty, ctx, item_repo(item), UNTRACKED_FOLDERS) < 0)
		return -1;
	VEC_EACH (file, &dirty)
		is_dirty |= !file->is_untracked && (path_below(file->path, item->dir) ||
						    path_below(file->path, SETTINGS_DIR));
	if (!is_dirty)
		return 0;
	ctx_set_error(ctx, FAILURE_REFUSED,
		      "'%s' has uncommitted changes, which its own worktree would not have",
		      item->id);
	return with_hint(ctx, "git commit -a  # then try again");
}

int launch_make_worktree(struct workplace *place, struct item *item)
{
	struct repo *repo = item_repo(item);
	struct ctx *ctx = item->ctx;
	const char *branch = ctx_format(ctx, "loop/%s", item->id), *old, *current;
	const char *top = str_ends(repo->common_dir, "/.git") ? path_dir(ctx, repo->common_dir)
							      : repo->work_tree;
	const char *path = ctx_format(ctx, "%s.loop/%s", top, item->id);
	bool merged = true;

	if (!program_find(ctx, "tmux"))
		return fail(ctx, "--detach needs tmux, which is not installed");
	if (repo_branch(&current, ctx, repo) < 0)
		return -1;
	if (str_eq(current, branch)) {
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "'%s' is checked out here, so it cannot have a worktree of its own",
			      branch);
		return with_hint(ctx, "git switch --detach && git loop-work %s --detach", item->id);
	}
	if (require_committed(item) < 0 ||
	    repo_resolve(&old, ctx, repo, ctx_format(ctx, "refs/heads/%s", branch), "commit") < 0 ||
	    (old && history_contains(&merged, ctx, repo, "HEAD", old) < 0))
		return -1;
	if (place->worktree)
		worktree_remove(ctx, repo, path);
	if (worktree_add(ctx, repo, path, branch, merged ? "HEAD" : NULL) < 0)
		return fail(ctx, "cannot make the worktree '%s': %s", path, ctx->error);
	place->worktree = path;
	return workplace_save(place, ctx);
}

int launch_catch_up(const struct workplace *place, struct ctx *ctx, const struct project *here,
		    const char *id)
{
	const char *folder = ctx_format(ctx, "HEAD:%s", project_item_dir(ctx, here, id));
	struct repo *repo = here->snapshot->repo, *there = NEW(ctx, struct repo);
	const char *head, *ours, *theirs;

	if (repo_resolve(&head, ctx, repo, "HEAD", "commit") < 0)
		return -1;
	if (!head || workplace_is_running(place, ctx))
		return 0;
	if (repo_open(there, ctx, place->worktree) < 0 ||
	    repo_resolve(&ours, ctx, repo, folder, "tree") < 0 ||
	    repo_resolve(&theirs, ctx, there, folder, "tree") < 0)
		return -1;
	if (!str_eq(ours, theirs))
		worktree_catch_up(ctx, there, head);
	return 0;
}

/* tmux takes the window away with the script, so one that cannot start would fail unseen. */
static int await_start(int *out, struct ctx *ctx, const char *exit_file)
{
	struct span status = { 0 };

	for (int waited = 0; !status.n && waited < START_WAIT_MS; waited += START_STEP_MS) {
		nanosleep(&(struct timespec){ .tv_nsec = START_STEP_MS * 1000000L }, NULL);
		if (file_read(&status, ctx, exit_file, LIMIT_YAML_BYTES) < 0)
			return -1;
	}
	*out = (int)strtol(status.p, NULL, 10);
	return 0;
}

/* tmux cuts long commands short and reads some syntax of its own, so it is only given a file. */
int launch_detached(int *status, struct item *item, const char *script, struct workplace *place)
{
	const struct repo *repo = item_repo(item);
	struct ctx *ctx = item->ctx;
	const char *file = ctx_format(ctx, "%s/loop-start.sh", repo->git_dir),
		   *exit_file = ctx_format(ctx, "%s/loop-exit", repo->git_dir),
		   *path = getenv("PATH");
	char *session =
		ctx_format(ctx, "loop-%s-%.6s", item->id, content_hash(ctx, span_of(place->note)));
	struct process tmux = repo_plain_process(ctx, repo);

	for (char *dot = session; (dot = strchr(dot, '.'));)
		*dot = '_';
	strings_add_all(ctx, &tmux.argv, "tmux", "new-session", "-d", "-P", "-F", "#{socket_path}",
			"-s", session, "/bin/sh", file, NULL);
	tmux.timeout_ms = 30000;
	if (file_overwrite(ctx, exit_file, span_of("")) < 0 ||
	    file_write(ctx, file,
		       span_of(ctx_format(ctx, "export PATH=%s\ntrap %s EXIT\n%s",
					  shell_word(ctx, path ? path : "/usr/bin:/bin"),

					  shell_word(ctx, ctx_format(ctx, "echo $? >%s",
								     shell_word(ctx, exit_file))),
					  script)),
		       0600) < 0 ||
	    process_run(&tmux, ctx) < 0)
		return -1;
	if (tmux.status)
		return fail(ctx, "tmux: %s", process_complaint(ctx, &tmux));
	place->session = session;
	place->socket = span_dup(ctx, span_trim(tmux.out));
	return workplace_save(place, ctx) < 0 ? -1 : await_start(status, ctx, exit_file);
}
