#include "graph/agent/workplace.h"

#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/work-tree.h"
#include "common/git/worktrees.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/text/json.h"

int workplace_load(struct workplace *out, struct ctx *ctx, const struct repo *repo, const char *id)
{
	struct span text;
	json_t *note;

	*out = (struct workplace){ .note = ctx_format(ctx, "%s/loop/work/%s", repo->common_dir,
						      id) };
	out->exists = file_exists(out->note);
	if (!out->exists)
		return 0;
	if (file_read(&text, ctx, out->note, LIMIT_YAML_BYTES) < 0 ||
	    json_parse(&note, ctx, out->note, text) < 0)
		return -1;
	out->worktree = json_text_at(note, "worktree");
	out->harness = json_text_at(note, "harness");
	out->socket = json_text_at(note, "socket");
	out->session = json_text_at(note, "session");
	return 0;
}

int workplace_save(const struct workplace *place, struct ctx *ctx)
{
	struct buf out = BUF(ctx);

	put_json(&out,
		 json_pack("{s:i,s:o,s:o,s:o,s:o}", "version", 1, "worktree",
			   json_from(place->worktree), "harness", json_from(place->harness),
			   "socket", json_from(place->socket), "session",
			   json_from(place->session)),
		 NULL);
	buf_putc(&out, '\n');
	if (dir_make(ctx, path_dir(ctx, place->note)) < 0)
		return -1;
	return file_replace(ctx, place->note, buf_span(&out), 0666);
}

static bool tmux(const struct workplace *place, struct ctx *ctx, const char *command)
{
	struct process process = { .timeout_ms = 10000 };

	if (!place->socket || !place->session)
		return false;
	strings_add_all(ctx, &process.argv, "tmux", "-S", place->socket, command, "-t",
			ctx_format(ctx, "=%s", place->session), NULL);
	return process_run(&process, ctx) == 0 && !process.status;
}

bool workplace_is_running(const struct workplace *place, struct ctx *ctx)
{
	return tmux(place, ctx, "has-session");
}

static int require_clean(const char *worktree, struct ctx *ctx, const struct repo *repo)
{
	const char *here = file_real_path(ctx, repo_typed_file(ctx, repo, ".")), *branch;
	struct repo *there = NEW(ctx, struct repo);
	struct dirty_files dirty;

	if (repo_open(there, ctx, worktree) < 0 || repo_branch(&branch, ctx, there) < 0 ||
	    dirty_files_list(&dirty, ctx, there, UNTRACKED_IN_SUBMODULES) < 0)
		return -1;
	if (dirty.n || !branch)
		return fail(ctx, "'%s' holds uncommitted work, or is on no branch", worktree);
	if (here && (str_eq(here, worktree) || path_below(here, worktree)))
		return fail(ctx, "this command runs inside '%s'", worktree);
	return 0;
}

int workplace_release(const struct workplace *place, struct ctx *ctx, const struct repo *repo)
{
	const bool present = place->worktree && file_exists(place->worktree);

	if (present && require_clean(place->worktree, ctx, repo) < 0)
		return -1;
	tmux(place, ctx, "kill-session");
	if (place->worktree && worktree_remove(ctx, repo, place->worktree) < 0 && present)
		return -1;
	if (place->worktree)
		rmdir(path_dir(ctx, place->worktree));
	unlink(place->note);
	return 0;
}
