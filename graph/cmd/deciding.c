#include "graph/cmd/deciding.h"

#include "common/cli/source.h"
#include "graph/cmd/commands.h"
#include "graph/cmd/writing.h"

const struct option remote_options[] = {
	{ .name = "remote", .help = "work on the item's branch at the remote, without a checkout" },
	{ .name = "branch", .arg = "<name>", .help = "that branch, if several have the item" },
	{ 0 },
};

int deciding_open(struct deciding *out, struct ctx *ctx, const struct args *args)
{
	struct repo *repo;

	*out = (struct deciding){ .args = args };
	if (source_open_repo(&repo, ctx, args) < 0)
		return -1;
	if (args_get(args, "remote")) {
		out->session =
			(struct session){ .ctx = ctx, .repo = repo, .listener = &cli_listener };
		out->remote = (struct remote_item){ .id = command_item(args),
						    .branch = args_get(args, "branch") };
		return remote_open(&out->session, &out->remote);
	}
	if (args_get(args, "branch"))
		return fail(ctx, "--branch goes with --remote");
	if (session_open(&out->session, ctx, repo, &cli_listener) < 0)
		return -1;
	return session_judge(&out->session, command_item(args));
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
