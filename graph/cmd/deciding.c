#include "graph/cmd/deciding.h"

#include "common/cli/source.h"
#include "common/text/escape.h"
#include "graph/change/sharing.h"
#include "graph/cmd/commands.h"
#include "graph/cmd/writing.h"
#include "graph/edit/advance.h"

const struct option remote_options[] = {
	{ .name = "remote", .help = "work on the item's branch at the remote, without a checkout" },
	{ .name = "branch", .arg = "<name>", .help = "that branch, if several have the item" },
	{ 0 },
};

int deciding_open(struct deciding *out, struct ctx *ctx, const struct args *args)
{
	const char *branch = args_get(args, "branch");
	struct sharing sharing;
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
	if (session_judge(&out->session, command_item(args)) < 0 ||
	    change_try_read(&out->session.change) < 0 ||
	    sharing_find(&sharing, &out->session.change, out->session.item.id) < 0)
		return -1;
	if (sharing.has_news)
		cli_warn("%s/%s has commits that are not here; 'git loop' says how to get them",
			 out->session.change.upstream->default_branch.remote, sharing.branch);
	return 0;
}

int deciding_finish(struct deciding *deciding, int (*decide)(struct session *session, void *data),
		    void *data)
{
	struct session *session = &deciding->session;

	if (session_identify(session) < 0)
		return -1;
	if (deciding->remote.id) {
		if (remote_edit(session, &deciding->remote, decide, data) < 0 ||
		    session_judge(session, session->item.files.name.key) < 0)
			return -1;
		return writing_print_position(session, FINISH_REVIEW);
	}
	if (writing_lock(session, deciding->args) < 0 || decide(session, data) < 0 ||
	    advance_after_decision(session) < 0)
		return -1;
	return writing_finish(session, FINISH_REVIEW);
}
