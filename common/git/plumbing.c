/* The back end that asks git. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/git/backend.h"
#include "common/git/command.h"
#include "common/os/file.h"

struct batch {
	struct process git;
	FILE *answers;
};

int plumbing_open(struct repo *repo)
{
	struct ctx *ctx = repo->ctx;
	struct process git =
		git_command(ctx, repo, "rev-parse", "--show-object-format", "--absolute-git-dir",
			    "--git-common-dir", "--is-inside-work-tree", "--is-bare-repository",
			    "--show-prefix", "--show-toplevel", NULL);
	struct span rest, line[7] = { 0 };
	size_t count = 0;

	/* Without a work tree git fails on the last question, having answered the others. */
	if (process_run(&git, ctx) < 0)
		return -1;
	for (rest = git.out; count < COUNT_OF(line) && span_split(&line[count], &rest, '\n');)
		count++;
	if (count < 5)
		return fail(ctx, "%s", process_complaint(ctx, &git));
	repo->sha256 = span_eq(line[0], "sha256");
	repo->git_dir = span_dup(ctx, line[1]);
	repo->common_dir = file_real_path(ctx, repo_typed_file(ctx, repo, span_dup(ctx, line[2])));
	if (!repo->common_dir)
		return fail(ctx, "cannot find '%.*s': %s", SPAN_ARG(line[2]), strerror(errno));
	repo->work_tree = line[6].n ? span_dup(ctx, line[6]) : NULL;
	repo->prefix = ctx_strndup(ctx, line[5].p, line[5].n ? line[5].n - 1 : 0);
	return 0;
}

/* For a git that says "no" with status 1, or dies without words; *out is then NULL. */
static int ask(const char **out, struct ctx *ctx, struct process *git)
{
	if (process_run(git, ctx) < 0)
		return -1;
	if (git->status > 1 && (git->status != 128 || git->err.n))
		return fail(ctx, "%s", process_complaint(ctx, git));
	*out = git->status ? NULL : span_dup(ctx, span_trim(git->out));
	return 0;
}

int plumbing_resolve(const char **out, struct ctx *ctx, const struct repo *repo, const char *rev,
		     const char *type)
{
	/* A suffix would become part of the path or pattern in "a:b". */
	for (bool peel = !strchr(rev, ':');; peel = true) {
		struct process git = git_command(
			ctx, repo, "rev-parse", "--verify", "--quiet", "--end-of-options",
			peel ? ctx_format(ctx, "%s^{%s}", rev, type) : rev, NULL);

		if (ask(out, ctx, &git) < 0)
			return -1;
		if (*out && **out == '^')
			*out = NULL;
		if (peel || !*out)
			return 0;
		rev = *out;
	}
}

int plumbing_head(const char **out, struct ctx *ctx, const struct repo *repo)
{
	struct process git = git_command(ctx, repo, "symbolic-ref", "--quiet", "HEAD", NULL);

	return ask(out, ctx, &git);
}

static void stop_batch(void *data)
{
	struct batch *batch = data;

	if (batch->answers) {
		fclose(batch->answers);
		batch->git.fds[1] = -1;
		batch->answers = NULL;
	}
	if (batch->git.pid)
		process_wait(&batch->git);
}

static int start_batch(struct ctx *ctx, struct repo *repo)
{
	struct batch *batch = NEW(repo->ctx, struct batch);

	batch->git = git_command(repo->ctx, repo, "cat-file", "--batch", NULL);
	batch->git.streams[2] = STREAM_NULL;
	if (process_start(&batch->git, ctx) < 0)
		return -1;
	ctx_defer(repo->ctx, stop_batch, batch);
	batch->answers = fdopen(batch->git.fds[1], "r");
	if (!batch->answers)
		return fail(ctx, "cannot read from git: %s", strerror(errno));
	repo->batch = batch;
	return 0;
}

enum answer {
	ANSWER_OBJECT,
	ANSWER_MISSING,
	ANSWER_BROKEN,
};

/* The answer is "<id> <type> <size>\n<data>\n", or "<id> missing\n". */
static enum answer read_answer(struct object *out, struct ctx *ctx, FILE *answers, size_t limit)
{
	char header[128], *data;
	const char *size = fgets(header, sizeof(header), answers) ? strrchr(header, ' ') : NULL;

	if (!size)
		return ANSWER_BROKEN;
	if (!is_digit(size[1]))
		return ANSWER_MISSING;
	*out = (struct object){ .size = strtoull(size + 1, NULL, 10) };
	if (out->size > limit)
		return ANSWER_OBJECT;
	data = ctx_alloc(ctx, out->size + 1);
	if (fread(data, 1, out->size + 1, answers) != out->size + 1)
		return ANSWER_BROKEN;
	data[out->size] = '\0';
	out->data = (struct span){ data, out->size };
	return ANSWER_OBJECT;
}

int plumbing_read(struct object *out, struct ctx *ctx, struct repo *repo, const char *oid,
		  size_t limit)
{
	enum answer answer = ANSWER_BROKEN;

	if (!repo->batch && start_batch(ctx, repo) < 0)
		return -1;
	if (!fd_write(repo->batch->git.fds[0], span_of(ctx_format(ctx, "%s\n", oid))))
		answer = read_answer(out, ctx, repo->batch->answers, limit);
	/* Stopping git is cheaper than draining an object of any size. */
	if (answer == ANSWER_BROKEN || (answer == ANSWER_OBJECT && !out->data.p)) {
		stop_batch(repo->batch);
		repo->batch = NULL;
	}
	if (answer == ANSWER_OBJECT)
		return 0;
	ctx_set_error(ctx, FAILURE_TROUBLE, "object %s is missing or damaged", oid);
	return with_hint(ctx, "run 'git fsck'; in a partial clone, the remote must be reachable");
}

int plumbing_read_index(struct entries *out, struct ctx *ctx, const struct repo *repo,
			const struct strings *paths)
{
	/* Newer versions of git do not look inside the folded folders of a sparse index. */
	struct process git = git_command(
		ctx, repo, "-c", "index.sparse=false", "-c", "advice.sparseIndexExpanded=false",
		"diff-index", "--cached", "--raw", "-z", "--no-renames", "--ita-invisible-in-index",
		"--ignore-submodules=none", repo_empty_tree(repo), NULL);
	struct span rest, header, path;

	git_add_paths(&git, ctx, paths);
	if (git_run(&git, ctx) < 0)
		return fail(ctx, "cannot read the index: %s", ctx->error);
	/* ":<old mode> <mode> <old id> <id> <status>\0<path>\0" */
	for (rest = git.out; span_split(&header, &rest, '\0') && span_split(&path, &rest, '\0');) {
		const size_t id_len = strlen(repo_empty_tree(repo));
		struct entry entry = { path.p, NULL, MODE_FILE, true };

		if (header.n != 18 + 2 * id_len)
			return fail(ctx, "cannot read the index: git printed '%s'", header.p);
		if (header.p[header.n - 1] != 'U')
			entry = (struct entry){ path.p,
						ctx_strndup(ctx, header.p + 16 + id_len, id_len),
						(uint32_t)strtoul(header.p + 8, NULL, 8), false };
		VEC_PUSH(ctx, out, entry);
	}
	return 0;
}
