#include "common/git/config.h"

#include <stdlib.h>

#include "common/base/timestamp.h"
#include "common/git/command.h"

static int read_list(struct config *out, struct ctx *ctx, struct process git)
{
	struct span entry, name;

	*out = (struct config){ 0 };
	if (git_run(&git, ctx) < 0)
		return -1;
	while (span_split(&entry, &git.out, '\0')) {
		const bool bare = !span_find(entry, "\n");

		if (span_split(&name, &entry, '\n'))
			VEC_PUSH(ctx, out,
				 (struct setting){ span_dup(ctx, name),
						   bare ? "true" : span_dup(ctx, entry) });
	}
	return 0;
}

int config_load(struct config *out, struct ctx *ctx, const struct repo *repo)
{
	return read_list(out, ctx, git_command(ctx, repo, "config", "--list", "-z", NULL));
}

int config_parse(struct config *out, struct ctx *ctx, const struct repo *repo, struct span text)
{
	struct process git = git_command(ctx, repo, "config", "--file", "-", "--list", "-z", NULL);

	git.input = text;
	return read_list(out, ctx, git);
}

int config_path(const char **out, struct ctx *ctx, const struct repo *repo, const char *name)
{
	return git_line(out, ctx, git_command(ctx, repo, "config", "--type=path", name, NULL));
}

int config_program(const char **out, struct ctx *ctx, const struct repo *repo, const char *name)
{
	return git_line(out, ctx, git_command(ctx, repo, "var", name, NULL));
}

int config_edit(struct ctx *ctx, const struct repo *repo, enum config_edit edit, const char *name,
		const char *value)
{
	static const char *const options[] = { "--replace-all", "--add", "--unset-all" };

	return git_do(ctx, git_command(ctx, repo, "config", "--local", options[edit],
				       edit == CONFIG_REMOVE && value ? "--fixed-value"
								      : "--no-fixed-value",
				       name, value, NULL));
}

const char *config_get(const struct config *config, const char *name)
{
	const char *value = NULL;

	VEC_EACH (setting, config)
		if (str_eq(setting->name, name))
			value = setting->value;
	return value;
}

bool config_is_true(const char *value)
{
	return value && (str_ieq(value, "true") || str_ieq(value, "yes") || str_ieq(value, "on") ||
			 strtol(value, NULL, 10));
}

int identity_load(struct identity *out, struct ctx *ctx, const struct repo *repo)
{
	struct process git = git_command(ctx, repo, "var", "GIT_COMMITTER_IDENT", NULL);
	const char *open, *close;

	if (process_run(&git, ctx) < 0)
		return -1;
	open = span_find(git.out, "<");
	close = open ? strchr(open, '>') : NULL;
	if (git.status || !close || close == open + 1) {
		ctx_set_error(ctx, FAILURE_TROUBLE, "git does not know who you are");
		return with_hint(ctx,
				 "git config user.name <name> && git config user.email <address>");
	}
	*out = (struct identity){ 0 };
	out->address = out->email = span_dup(ctx, span_between(open + 1, close));
	out->at = time_text(ctx, strtoll(close + 1, NULL, 10));
	return 0;
}
