/* git loop-hook */
#include "common/base/limits.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/spec/merge-artifact.h"
#include "graph/cmd/commands.h"
#include "graph/git-hooks/git-hooks.h"
#include "graph/git-hooks/kept.h"
#include "graph/git-hooks/lfs.h"

static const struct option options[] = {
	{ .name = "after",
	  .arg = "<file>",
	  .help = "first run the hook that loop-init kept there" },
	{ 0 },
};

/* As a merge driver. If it does not succeed, it leaves the file to `git merge-file`. */
static int merge_run(const struct invocation *call)
{
	struct span sides[3], merged;

	if (call->arguments.n != COUNT_OF(sides))
		return fail(call->ctx, "merge takes the files <base> <ours> <theirs>");
	for (size_t i = 0; i < COUNT_OF(sides); i++)
		if (file_read(&sides[i], call->ctx, call->arguments.v[i], LIMIT_ARTIFACT_BYTES) < 0)
			return -1;
	for (size_t i = 0; i < COUNT_OF(sides); i++)
		if (sides[i].n > LIMIT_ARTIFACT_BYTES)
			return EXIT_REFUSED;
	if (!artifact_merge(&merged, call->ctx, sides[0], sides[1], sides[2]))
		return EXIT_REFUSED;
	return file_overwrite(call->ctx, call->arguments.v[1], merged);
}

static const struct {
	const char *name;
	bool has_input;
	int (*run)(const struct invocation *call);
} hooks[] = {
	{ "commit-msg", false, commit_msg_run },
	{ "pre-push", true, pre_push_run },
	{ "pre-receive", true, pre_receive_run },
	{ "merge", false, merge_run },
};

static int run(struct ctx *ctx, const struct args *args)
{
	const char *kept = args_get(args, "after");
	struct invocation call = { .ctx = ctx,
				   .arguments = { args->operands.v + 1, args->operands.n - 1, 0 },
				   .input = span_of("") };

	for (size_t i = 0; i < COUNT_OF(hooks); i++) {
		int status;

		if (!str_eq(hooks[i].name, args->operands.v[0]))
			continue;
		if (hooks[i].has_input && file_read(&call.input, ctx, "-", SIZE_MAX / 2) < 0)
			return -1;
		status = kept ? kept_hook_run(ctx, kept, &call.arguments, call.input) : 0;
		if (status)
			return status;
		status = source_open_repo(&call.repo, ctx, args) < 0 ? -1 : hooks[i].run(&call);
		if (status || !kept || hooks[i].run != pre_push_run)
			return status;
		return lfs_pre_push(ctx, call.repo, kept, &call.arguments, call.input);
	}
	return fail(ctx, "unknown hook '%s'; use commit-msg, pre-push, pre-receive or merge",
		    args->operands.v[0]);
}

const struct command hook_command = {
	.name = "git loop-hook",
	.summary = "Act as one of git's hooks, with that hook's arguments and input.",
	.usage =
		"(commit-msg <file> | pre-push <remote> <url> | pre-receive | merge <base> <ours> <theirs>)",
	.options = { options },
	.min_operands = 1,
	.max_operands = 4,
	.run = run,
};
