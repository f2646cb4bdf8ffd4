#include "graph/git-hooks/install.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/base/path.h"
#include "common/git/config.h"
#include "common/git/hooks.h"
#include "common/git/work-tree.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/text/escape.h"
#include "graph/git-hooks/kept.h"
#include "graph/git-hooks/managers.h"

#define MARK "# Written by 'git loop-init'."

enum git_hook {
	COMMIT_MSG,
	PRE_PUSH,
	PRE_RECEIVE,
};

static const char *const names[] = { "commit-msg", "pre-push", "pre-receive" };

/* By the name on PATH if that is this program, since a package keeps that across upgrades. The
 * commands may be links to it or copies of it. */
static const char *own_path(struct ctx *ctx)
{
	const char *running = program_own_file(ctx);
	const char *self = running ? path_join(ctx, path_dir(ctx, running), "git-loop") : NULL;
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
		"\"$program\" hook %s --after \"$0" KEPT_SUFFIX "\" -- \"$@\" || exit\n",
		shell_word(ctx, own_path(ctx)), name));
}

/* Our script with the program's path of today. All that somebody has added to it stays. */
static struct span renewed(struct ctx *ctx, struct span script)
{
	struct buf out = BUF(ctx);

	for (struct span line; span_split(&line, &script, '\n');) {
		if (span_starts(line, "program="))
			buf_printf(&out, "program=%s\n", shell_word(ctx, own_path(ctx)));
		else
			buf_printf(&out, "%.*s\n", SPAN_ARG(line));
	}
	return buf_span(&out);
}

static bool has_own_lines(struct ctx *ctx, struct span text, const char *name)
{
	const struct span ours = script_for(ctx, name);

	for (struct span line; span_split(&line, &text, '\n');)
		if (!span_starts(line, "program=") && !span_find(line, "\"$program\" hook") &&
		    !span_find(ours, span_dup(ctx, line)))
			return true;
	return false;
}

/* Whether git runs ours from its configuration. */
static bool is_configured(struct ctx *ctx, const struct repo *repo, const struct config *config,
			  const char *event)
{
	struct strings ours = { 0 }, run = { 0 };

	VEC_EACH (setting, config)
		if (str_after(setting->name, "hook.") && str_ends(setting->name, ".command") &&
		    (strstr(setting->value, ctx_format(ctx, "loop-hook %s", event)) ||
		     strstr(setting->value, ctx_format(ctx, "loop hook %s", event))))
			strings_add(ctx, &ours,
				    ctx_strndup(ctx, setting->name + strlen("hook."),
						strlen(setting->name) - strlen("hook..command")));
	if (ours.n)
		run = hooks_configured(ctx, repo, event);
	VEC_EACH (name, &run)
		if (strings_have(&ours, *name))
			return true;
	return false;
}

/* Whether a hook in that folder would run for other repositories too. */
static bool is_shared(struct ctx *ctx, const struct repo *repo, const char *dir)
{
	const char *main_tree = str_ends(repo->common_dir, "/.git")
					? path_dir(ctx, repo->common_dir)
					: repo->common_dir;

	if (hooks_folder_is_global(ctx, repo))
		return true;
	return !path_below(dir, main_tree) &&
	       !(repo->work_tree && path_below(dir, repo->work_tree));
}

/* Our script has a path of this machine, and must not take the place of what everybody gets. */
static bool is_tracked(struct ctx *ctx, const struct repo *repo, const char *dir)
{
	const char *path = repo->work_tree ? path_below(dir, repo->work_tree) : NULL;
	struct strings files;

	return path && !path_below(dir, repo->common_dir) &&
	       files_list(&files, ctx, repo, FILES_TRACKED, &STRINGS(path)) == 0 && files.n;
}

/* NULL if the folder is ours to write. */
static const char *why_left_alone(struct ctx *ctx, const struct repo *repo, const char *dir)
{
	if (is_shared(ctx, repo, dir))
		return "outside this repository";
	return is_tracked(ctx, repo, dir) ? "which git tracks" : NULL;
}

static void say_line_to_add(struct strings *news, struct ctx *ctx, const char *dir,
			    const char *name, const char *why)
{
	strings_add_all(
		ctx, news,
		ctx_format(
			ctx,
			"%s is not installed: by core.hooksPath or a link, the hooks are in %s, %s; add to %s there:",
			name, dir, why, name),
		ctx_format(ctx, "    %sgit loop-hook %s \"$@\" || exit",
			   str_eq(name, "pre-receive") ? "" : "test ! -d .the-loop || ", name),
		NULL);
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

/* A hook of somebody's own, to which they have added our line. */
static bool is_called_by(struct span text)
{
	for (struct span line; span_split(&line, &text, '\n');)
		if (span_find(line, "loop-hook") && !span_starts(span_trim(line), "#"))
			return true;
	return false;
}

/* Sets *is_left if the folder is not ours to write. */
static int install(bool *is_left, struct strings *news, struct ctx *ctx, const struct repo *repo,
		   const char *dir, enum git_hook which)
{
	const char *path = path_join(ctx, dir, names[which]);
	const char *kept = ctx_format(ctx, "%s" KEPT_SUFFIX, path);
	const struct span old = hook_text(ctx, path);
	const struct span script =
		span_find(old, MARK) ? renewed(ctx, old) : script_for(ctx, names[which]);
	struct config config;
	const char *why;
	const struct hook_file hook = { ctx, repo, dir, names[which], old };
	const struct manager *manager = which != PRE_RECEIVE ? manager_of(&hook) : NULL;

	if (config_load(&config, ctx, repo) < 0)
		return -1;
	if (is_configured(ctx, repo, &config, names[which]) ||
	    (!manager && is_called_by(old) && !access(path, X_OK))) {
		strings_add(ctx, news, ctx_format(ctx, "%s runs git-loop already", names[which]));
		return 0;
	}
	if (manager) {
		say_what_to_add(news, manager, &hook);
		return 0;
	}
	if (span_same(old, script) && !access(path, X_OK))
		return 0;
	why = why_left_alone(ctx, repo, dir);
	if (why) {
		say_line_to_add(news, ctx, dir, names[which], why);
		*is_left = true;
		return 0;
	}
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
	bool is_left = false;
	const char *dir;

	if (hooks_folder(&dir, ctx, repo) < 0 ||
	    install(&is_left, news, ctx, repo, dir,
		    side == SERVER_HOOKS ? PRE_RECEIVE : COMMIT_MSG) < 0 ||
	    (side == CLONE_HOOKS && install(&is_left, news, ctx, repo, dir, PRE_PUSH) < 0))
		return -1;
	if (is_left)
		strings_add(
			ctx, news,
			ctx_format(
				ctx,
				"or give this repository hooks of its own, in place of those: git config core.hooksPath %s && git loop-init%s",
				shell_word(ctx, path_join(ctx, repo->common_dir, "hooks")),
				side == SERVER_HOOKS ? " --server" : ""));
	return is_left && side == SERVER_HOOKS ? refuse(ctx, "nothing guards this repository yet")
					       : 0;
}

int hooks_uninstall(struct strings *news, struct ctx *ctx, const struct repo *repo)
{
	const char *dir;

	if (hooks_folder(&dir, ctx, repo) < 0)
		return -1;
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const char *path = path_join(ctx, dir, names[i]);
		const char *kept = ctx_format(ctx, "%s" KEPT_SUFFIX, path);
		const bool restore = file_exists(kept);

		if (!span_find(hook_text(ctx, path), MARK))
			continue;
		if (has_own_lines(ctx, hook_text(ctx, path), names[i])) {
			ctx_set_error(
				ctx, FAILURE_REFUSED,
				"'%s' has lines that 'git loop-init' did not write, so it is left alone",
				shown(ctx, repo, path));
			return with_hint(ctx, "move them to %s, and run this again",
					 shell_word(ctx, shown(ctx, repo, kept)));
		}
		if (restore ? rename(kept, path) < 0 : unlink(path) < 0)
			return fail(ctx, "cannot remove '%s': %s", path, strerror(errno));
		strings_add(ctx, news,
			    ctx_format(ctx, "%s %s", restore ? "restored" : "removed",
				       shown(ctx, repo, path)));
	}
	return 0;
}

int hooks_list_missing(struct strings *missing, struct strings *managed, struct ctx *ctx,
		       const struct repo *repo)
{
	struct config config;
	const char *dir;

	if (hooks_folder(&dir, ctx, repo) < 0 || config_load(&config, ctx, repo) < 0)
		return -1;
	for (enum git_hook which = COMMIT_MSG; which <= PRE_PUSH; which++) {
		const char *path = path_join(ctx, dir, names[which]);
		const struct hook_file hook = { ctx, repo, dir, names[which],
						hook_text(ctx, path) };
		const struct manager *manager = manager_of(&hook);
		const bool is_ours = span_find(hook.text, MARK) || is_called_by(hook.text);

		if (is_configured(ctx, repo, &config, names[which]))
			continue;
		if (manager && !manager->runs_ours(&hook))
			strings_add(
				ctx, managed,
				ctx_format(ctx, "%s has taken %s", manager->name, names[which]));
		else if (access(path, X_OK) < 0 || (!manager && !is_ours))
			strings_add(ctx, missing, names[which]);
	}
	return 0;
}
