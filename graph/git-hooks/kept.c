#include "graph/git-hooks/kept.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/path.h"
#include "common/os/file.h"
#include "graph/git-hooks/managers.h"

/*
 * A shell can be told what $0 is, though not BASH_SOURCE, nor where a link of that name leads. No
 * arguments if it is no such script.
 */
static struct strings command_to_source(struct ctx *ctx, const char *kept, const char *original)
{
	struct span text = hook_text(ctx, kept),
		    line = span_of("/bin/sh"); /* as git runs plain text */
	struct strings argv = { 0 };
	struct stat status;

	if (span_eat(&text, "#!") && span_split(&line, &text, '\n') && lstat(kept, &status) == 0 &&
	    S_ISLNK(status.st_mode))
		return argv;
	if (!text.n || memchr(text.p, '\0', text.n) || span_find(text, "BASH_SOURCE") ||
	    !(span_find_word(line, "sh") || span_find_word(line, "bash") ||
	      span_find_word(line, "dash")))
		return argv;
	argv = strings_split(ctx, span_trim(line), ' ');
	strings_add_all(ctx, &argv, "-c", ". \"$0" KEPT_SUFFIX "\"", original, NULL);
	return argv;
}

static struct strings names_in(struct ctx *ctx, const char *dir)
{
	struct strings names = { 0 };
	DIR *stream = opendir(dir);

	for (const struct dirent *entry; stream && (entry = readdir(stream));)
		if (!str_is_listed(entry->d_name, ". .."))
			strings_add(ctx, &names, ctx_strdup(ctx, entry->d_name));
	if (stream)
		closedir(stream);
	return names;
}

/* A folder beside that of the hooks, which looks as that did before we came. */
struct stand_in {
	struct ctx *ctx;
	const char *hooks, *dir, *name;
};

static int fill(const struct stand_in *stand_in, const char *kept)
{
	struct ctx *ctx = stand_in->ctx;
	const struct strings names = names_in(ctx, stand_in->hooks);

	VEC_EACH (name, &names)
		if (!str_eq(*name, stand_in->name) && !str_ends(*name, KEPT_SUFFIX) &&
		    symlink(path_join(ctx, stand_in->hooks, *name),
			    path_join(ctx, stand_in->dir, *name)) < 0)
			return -1;
	/* A hard link, since some interpreters follow any other to the file's real name. */
	if (linkat(AT_FDCWD, kept, AT_FDCWD, path_join(ctx, stand_in->dir, stand_in->name), 0) == 0)
		return 0;
	return symlink(kept, path_join(ctx, stand_in->dir, stand_in->name));
}

/* What the hook has written beside itself goes where it meant it to. */
static void clear(const struct stand_in *stand_in)
{
	const struct strings names = names_in(stand_in->ctx, stand_in->dir);

	VEC_EACH (name, &names) {
		const char *path = path_join(stand_in->ctx, stand_in->dir, *name);
		struct stat status;

		if (str_eq(*name, stand_in->name) ||
		    (lstat(path, &status) == 0 && S_ISLNK(status.st_mode)))
			unlink(path);
		else
			rename(path, path_join(stand_in->ctx, stand_in->hooks, *name));
	}
	rmdir(stand_in->dir);
}

static int run(struct process *hook, struct ctx *ctx, const struct strings *arguments)
{
	VEC_EACH (argument, arguments)
		strings_add(ctx, &hook->argv, *argument);
	return process_run(hook, ctx) < 0 ? -1 : hook->status;
}

static int run_in_stand_in(struct process *hook, struct ctx *ctx, const char *original,
			   const struct strings *arguments)
{
	struct stand_in stand_in = { ctx, file_real_path(ctx, path_dir(ctx, original)), NULL,
				     path_base(original) };
	int status;

	stand_in.dir =
		stand_in.hooks ? mkdtemp(ctx_format(ctx, "%s.XXXXXX", stand_in.hooks)) : NULL;
	if (!stand_in.dir)
		return fail(ctx, "cannot run the earlier %s: no folder can be made beside '%s': %s",
			    stand_in.name, path_dir(ctx, original), strerror(errno));
	strings_add(ctx, &hook->argv, path_join(ctx, stand_in.dir, stand_in.name));
	if (fill(&stand_in, ctx_format(ctx, "%s/%s" KEPT_SUFFIX, stand_in.hooks, stand_in.name)) <
	    0)
		status = fail(ctx, "cannot run the earlier %s from '%s': %s", stand_in.name,
			      stand_in.dir, strerror(errno));
	else
		status = run(hook, ctx, arguments);
	clear(&stand_in);
	return status;
}

int kept_hook_run(struct ctx *ctx, const char *path, const struct strings *arguments,
		  struct span input)
{
	struct process hook = { .streams = { STREAM_PIPE, STREAM_INHERIT, STREAM_INHERIT },
				.input = input };
	const char *original;

	if (!str_ends(path, KEPT_SUFFIX) || access(path, X_OK) < 0)
		return 0;
	original = ctx_format(ctx, "%s%.*s", strchr(path, '/') ? "" : "./",
			      (int)(strlen(path) - strlen(KEPT_SUFFIX)), path);
	hook.argv = command_to_source(ctx, path, original);
	return hook.argv.n ? run(&hook, ctx, arguments)
			   : run_in_stand_in(&hook, ctx, original, arguments);
}
