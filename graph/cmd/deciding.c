#include "graph/cmd/deciding.h"

#include "common/cli/source.h"
#include "common/git/history.h"
#include "common/text/escape.h"
#include "graph/cmd/commands.h"
#include "graph/cmd/writing.h"

const struct option remote_options[] = {
	{ .name = "remote", .help = "work on the item's branch at the remote, without a checkout" },
	{ .name = "branch", .arg = "<name>", .help = "that branch, if several have the item" },
	{ 0 },
};

static int warn_if_behind(struct ctx *ctx, struct repo *repo)
{
	const char *pushed, *head;
	bool has_it;

	if (repo_resolve(&pushed, ctx, repo, "@{upstream}", "commit") < 0 || !pushed)
		return 0;
	if (repo_resolve(&head, ctx, repo, "HEAD", "commit") < 0)
		return -1;
	if (!head || str_eq(head, pushed))
		return 0;
	if (history_contains(&has_it, ctx, repo, head, pushed) < 0)
		return -1;
	if (!has_it)
		cli_warn(
			"the upstream of this branch has commits that are not here; if they belong to it, run 'git pull' first");
	return 0;
}

int deciding_open(struct deciding *out, struct ctx *ctx, const struct args *args)
{
	const char *branch = args_get(args, "branch");
	struct repo *repo;

	*out = (struct deciding){ .args = args };
	if (source_open_repo(&repo, ctx, args) < 0)
		return -1;
	if (args_get(args, "remote")) {
		out->session =
			(struct session){ .ctx = ctx, .repo = repo, .listener = &cli_listener };
		out->remote =
			(struct remote_item){ .id = command_item(args),
					      .branch = branch,
					      .flags = branch ? ctx_format(ctx,
									   " --remote --branch %s",
									   shell_word(ctx, branch))
							      : " --remote" };
		return remote_open(&out->session, &out->remote);
	}
	if (branch)
		return fail(ctx, "--branch goes with --remote");
	if (session_open(&out->session, ctx, repo, &cli_listener) < 0)
		return -1;
	if (session_judge(&out->session, command_item(args)) < 0)
		return -1;
	return warn_if_behind(ctx, repo);
}

int deciding_finish(struct deciding *deciding, int (*decide)(struct session *session, void *data),
		    void *data)
{
	struct session *session = &deciding->session;

	if (session_identify(session) < 0)
		return -1;
	if (deciding->remote.id) {
		if (remote_edit(session, &deciding->remote, decide, data) < 0)
			return -1;
		return writing_print_position(session, FINISH_REVIEW);
	}
	if (writing_lock(session, deciding->args) < 0 || decide(session, data) < 0)
		return -1;
	return writing_finish(session, FINISH_REVIEW);
}
