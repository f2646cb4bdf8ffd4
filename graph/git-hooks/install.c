#include "graph/git-hooks/install.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/text/escape.h"
#include "graph/git-hooks/managers.h"

#define MARK "# Written by 'git loop-init'."

enum git_hook {
	COMMIT_MSG,
	PRE_PUSH,
	PRE_RECEIVE,
};

static const char *const names[] = { "commit-msg", "pre-push", "pre-receive" };

/* git itself follows core.hooksPath, from whichever configuration sets it. */
static int find_hooks(const char **out, struct ctx *ctx, const struct repo *repo)
{
	struct process git = git_command(ctx, repo, "rev-parse", "--path-format=absolute",
					 "--git-path", "hooks", NULL);

	if (git_run(&git, ctx) < 0)
		return -1;
	*out = ctx_strndup(ctx, git.out.p, git.out.n - (git.out.n > 0));
	return 0;
}

/* By the name on PATH if that is this program, since a package keeps that across upgrades. */
static const char *own_path(struct ctx *ctx)
{
	const char *self = file_real_path(ctx, "/proc/self/exe");
	const char *named = program_find(ctx, "git-loop");

	if (named && (!self || str_eq(file_real_path(ctx, named), self)))
		return named;
	return self ? self : "git-loop";
}

/* Only builtins: a GUI client's PATH may hold next to nothing. */
static struct span script_for(struct ctx *ctx, const char *name)
{
	return span_of(ctx_format(
		ctx,
		"#!/bin/sh\n" MARK " 'git loop-init --uninstall' restores what was here.\n"
		"program=%s\n"
		"test -x \"$program\" || program=$(command -v git-loop) || {\n"
		"\techo \"error: this hook needs git-loop, which is no longer installed\" >&2\n"
		"\techo \"hint: install it and run 'git loop-init', or remove $0\" >&2\n"
		"\texit 2\n}\n"
		"PATH=${PATH:+$PATH:}/usr/bin:/bin\nexport PATH\n"
		"exec \"$program\" hook %s --after \"$0" KEPT_SUFFIX "\" -- \"$@\"\n",
		shell_word(ctx, own_path(ctx)), name));
}

static int move(struct ctx *ctx, const char *from, const char *to)
{
	return rename(from, to) < 0 ? fail(ctx, "cannot rename '%s': %s", from, strerror(errno))
				    : 0;
}

static const char *shown(struct ctx *ctx, const struct repo *repo, const char *path)
{
	const char *inside = path_below(path, repo->work_tree ? repo->work_tree : repo->git_dir);

	return inside ? path_relative(ctx, inside, repo->prefix) : path;
}

static void say_what_to_add(struct strings *news, const struct manager *manager,
			    const struct hook_file *hook)
{
	struct ctx *ctx = hook->ctx;
	const char *rest =
		manager->runs_ours(hook)
			? "and runs git-loop there"
			: ctx_format(ctx, "so that is left alone; add %s", manager->recipe(hook));
	const struct strings lines = strings_split(
		ctx, span_of(ctx_format(ctx, "%s manages %s, %s", manager->name, hook->name, rest)),
		'\n');

	VEC_EACH (line, &lines)
		strings_add(ctx, news, *line);
}

static int install(struct strings *news, struct ctx *ctx, const struct repo *repo, const char *dir,
		   enum git_hook which)
{
	const char *path = path_join(ctx, dir, names[which]);
	const char *kept = ctx_format(ctx, "%s" KEPT_SUFFIX, path);
	const struct span old = hook_text(ctx, path), script = script_for(ctx, names[which]);
	const struct hook_file hook = { ctx, repo, dir, names[which], old };
	const struct manager *manager = which != PRE_RECEIVE ? manager_of(&hook) : NULL;

	if (manager) {
		say_what_to_add(news, manager, &hook);
		return 0;
	}
	if (span_same(old, script) && !access(path, X_OK))
		return 0;
	if (file_exists(path) && !span_find(old, MARK)) {
		if (file_exists(kept)) {
			ctx_set_error(ctx, FAILURE_REFUSED,
				      "both '%s' and '%s' exist, and only one can be kept", path,
				      kept);
			return with_hint(
				ctx,
				"join them in %s, remove the other, and run 'git loop-init' again",
				shell_word(ctx, path));
		}
		if (move(ctx, path, kept) < 0)
			return -1;
		strings_add(ctx, news,
			    ctx_format(ctx, "kept your hook as %s; it still runs",
				       shown(ctx, repo, kept)));
	}
	if (dir_make(ctx, dir) < 0 || file_replace(ctx, path, script, 0777) < 0) {
		if (!file_exists(path))
			rename(kept, path);
		return with_hint(ctx, "check core.hooksPath, or run 'git loop-init --no-hooks'");
	}
	strings_add(ctx, news, ctx_format(ctx, "installed %s", shown(ctx, repo, path)));
	return 0;
}

int hooks_install(struct strings *news, struct ctx *ctx, const struct repo *repo,
		  enum hook_side side)
{
	const char *dir;

	if (find_hooks(&dir, ctx, repo) < 0)
		return -1;
	if (side == SERVER_HOOKS)
		return install(news, ctx, repo, dir, PRE_RECEIVE);
	if (install(news, ctx, repo, dir, COMMIT_MSG) < 0)
		return -1;
	return install(news, ctx, repo, dir, PRE_PUSH);
}

int hooks_uninstall(struct strings *news, struct ctx *ctx, const struct repo *repo)
{
	const char *dir;

	if (find_hooks(&dir, ctx, repo) < 0)
		return -1;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const char *path = path_join(ctx, dir, names[i]);
		const char *kept = ctx_format(ctx, "%s" KEPT_SUFFIX, path);
		const bool restore = file_exists(kept);

		if (!span_find(hook_text(ctx, path), MARK))
			continue;
		if (restore ? rename(kept, path) < 0 : unlink(path) < 0)
			return fail(ctx, "cannot remove '%s': %s", path, strerror(errno));
		strings_add(ctx, news,
			    ctx_format(ctx, "%s %s", restore ? "restored" : "removed",
				       shown(ctx, repo, path)));
	}
	return 0;
}

/* A shell script that goes by its own name is sourced under the name that it had. */
static struct strings command_for(struct ctx *ctx, const char *path)
{
	struct span text = hook_text(ctx, path), line = span_of("");
	struct strings argv = { 0 };

	if (!span_eat(&text, "#!")) {
		if (!memchr(text.p, '\0', text.n)) /* git gives these to the shell */
			strings_add(ctx, &argv, "/bin/sh");
	} else if (span_split(&line, &text, '\n') && !span_find(text, "BASH_SOURCE") &&
		   (span_find_word(line, "sh") || span_find_word(line, "bash") ||
		    span_find_word(line, "dash")) &&
		   (span_find(text, "basename") || span_find(text, "${0##"))) {
		argv = strings_split(ctx, span_trim(line), ' ');
		strings_add_all(ctx, &argv, "-c", ". \"$0" KEPT_SUFFIX "\"",
				ctx_strndup(ctx, path, strlen(path) - strlen(KEPT_SUFFIX)), NULL);
		return argv;
	}
	strings_add(ctx, &argv, path);
	return argv;
}

int hooks_run_kept(struct ctx *ctx, const char *path, const struct strings *arguments,
		   struct span input)
{
	struct process hook = { .streams = { STREAM_PIPE, STREAM_INHERIT, STREAM_INHERIT },
				.input = input };

	if (!str_ends(path, KEPT_SUFFIX) || access(path, X_OK) < 0)
		return 0;
	hook.argv = command_for(ctx, strchr(path, '/') ? path : ctx_format(ctx, "./%s", path));
	VEC_EACH (argument, arguments)
		strings_add(ctx, &hook.argv, *argument);
	return process_run(&hook, ctx) < 0 ? -1 : hook.status;
}

int hooks_list_missing(struct strings *missing, struct strings *managed, struct ctx *ctx,
		       const struct repo *repo)
{
	const char *dir;

	if (find_hooks(&dir, ctx, repo) < 0)
		return -1;
	for (enum git_hook which = COMMIT_MSG; which <= PRE_PUSH; which++) {
		const char *path = path_join(ctx, dir, names[which]);
		const struct hook_file hook = { ctx, repo, dir, names[which],
						hook_text(ctx, path) };
		const struct manager *manager = manager_of(&hook);
		const bool is_ours =
			span_find(hook.text, MARK) || span_find(hook.text, "loop-hook");

		if (manager && !manager->runs_ours(&hook))
			strings_add(
				ctx, managed,
				ctx_format(ctx, "%s has taken %s", manager->name, names[which]));
		else if (access(path, X_OK) < 0 || (!manager && !is_ours))
			strings_add(ctx, missing, names[which]);
	}
	return 0;
}
