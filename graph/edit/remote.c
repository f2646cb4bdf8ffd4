#include "graph/edit/remote.h"

#include "common/spec/message.h"
#include "common/spec/writer.h"
#include "common/text/escape.h"
#include "graph/edit/item-branch.h"

#define TRIES 10

/* Asks the remote itself, since a tracking branch may outlive the branch that it tracks. */
static int list_branches(struct branch_tips *out, struct session *session, const char *remote)
{
	struct process git = git_command(session->ctx, session->repo, "ls-remote", "--heads", "--",
					 remote, NULL);

	if (git_run(&git, session->ctx) < 0)
		return fail(session->ctx, "cannot reach '%s': %s", remote, session->ctx->error);
	*out = branch_tips_parse(session->ctx, git.out, "refs/heads/");
	return 0;
}

/* In this order, so that every tip that is listed is in the clone, or has been replaced. */
int remote_fetch(struct branch_tips *out, struct session *session, const char *remote)
{
	struct ctx *ctx = session->ctx;
	struct process git =
		git_command(ctx, session->repo, "fetch", "--quiet", "--no-tags",
			    "--no-write-fetch-head", "--no-recurse-submodules", "--", remote,
			    ctx_format(ctx, "+refs/heads/*:refs/remotes/%s/*", remote), NULL);
	struct branch_tips listed, fetched;

	if (list_branches(&listed, session, remote) < 0)
		return -1;
	if (git_run(&git, ctx) < 0)
		return fail(ctx, "cannot fetch from '%s': %s", remote, ctx->error);
	if (branch_tips_read(&fetched, ctx, session->repo, remote) < 0)
		return -1;
	*out = (struct branch_tips){ 0 };
	VEC_EACH (tip, &fetched)
		if (branch_tips_find(&listed, tip->name))
			VEC_PUSH(ctx, out, *tip);
	return 0;
}

int remote_open(struct session *session, struct remote_item *where)
{
	struct ctx *ctx = session->ctx;
	struct default_branch base;
	struct branch_tips tips;

	if (!item_id_is_valid(where->id))
		return id_fail(ctx, where->id);
	if (remote_find_usual(&where->remote, ctx, session->repo) < 0)
		return -1;
	if (!where->remote) {
		ctx_set_error(ctx, FAILURE_TROUBLE, "this clone has no remote");
		return with_hint(ctx, "leave out --remote, or: git remote add origin <url>");
	}
	if (remote_fetch(&tips, session, where->remote) < 0 ||
	    (!where->branch && item_branch_find(where, session, &tips) < 0))
		return -1;
	session->commit = branch_tips_find(&tips, where->branch);
	if (!session->commit)
		return fail(ctx, "'%s' has no branch '%s'", where->remote, where->branch);
	if (default_branch_find(&base, ctx, session->repo) < 0)
		return -1;
	session->judge = base.remote ? base.oid : NULL;
	if (session_judge(session, where->id) < 0)
		return -1;
	/* The id is the shortest name on this branch, and another branch may have a namesake. */
	if (str_eq(where->id, session->item.id))
		session->item.remote_flags = where->flags;
	else
		session->item.remote_flags =
			ctx_format(ctx, " --remote --branch %s", shell_word(ctx, where->branch));
	return 0;
}

int remote_commit(const char **out, struct session *session)
{
	struct ctx *ctx = session->ctx;
	const char *id = session->item.id, *tree;
	struct config config;
	struct process git;

	if (writer_store_tree(&tree, &session->item.files) < 0 ||
	    config_load(&config, ctx, session->repo) < 0)
		return -1;
	git = git_command(ctx, session->repo, "commit-tree", tree, "-p", session->commit, NULL);
	if (config_is_true(config_get(&config, "commit.gpgsign")))
		strings_add(ctx, &git.argv, "-S");
	git.input = span_of(ctx_format(ctx, "docs(%s): %s\n\n" ITEM_TRAILER ": %s\n", id,
				       session->summary, id));
	if (git_run(&git, ctx) < 0)
		return fail(ctx, "cannot commit: %s", ctx->error);
	*out = span_dup(ctx, span_trim(git.out));
	return 0;
}

/* The lease keeps a branch that was deleted or rewound meanwhile from coming back. */
int remote_push(bool *lost_race, struct session *session, const struct remote_item *where,
		const char *commit)
{
	struct ctx *ctx = session->ctx;
	struct process git =
		git_command(ctx, session->repo, "push", "--quiet", "--no-follow-tags",
			    "--recurse-submodules=no",
			    ctx_format(ctx, "--force-with-lease=refs/heads/%s:%s", where->branch,
				       session->commit),
			    "--", where->remote,
			    ctx_format(ctx, "%s:refs/heads/%s", commit, where->branch), NULL);
	struct branch_tips now;

	*lost_race = false;
	if (process_run(&git, ctx) < 0)
		return -1;
	if (!git.status)
		return 0;
	if (list_branches(&now, session, where->remote) < 0)
		return -1;
	*lost_race = !str_eq(branch_tips_find(&now, where->branch), session->commit);
	if (*lost_race)
		return 0;
	return refuse(ctx, "the push to '%s' failed, so nothing was decided:\n%s", where->branch,
		      without_error_marks(ctx, span_trim(git.err)));
}

int remote_edit(struct session *session, struct remote_item *where,
		int (*edit)(struct session *session, void *data), void *data)
{
	for (int tries = 1;; tries++) {
		const char *commit;
		bool lost_race;

		session->news.n = 0;
		if (edit(session, data) < 0 || remote_commit(&commit, session) < 0 ||
		    remote_push(&lost_race, session, where, commit) < 0)
			return -1;
		if (!lost_race) {
			session_note(session,
				     "pushed %.7s to %s/%s; its author gets it with 'git pull'",
				     commit, where->remote, where->branch);
			return session_tell(session, &session->item.files);
		}
		if (tries == TRIES)
			return refuse(session->ctx,
				      "'%s' keeps moving, so nothing was decided; try again",
				      where->branch);
		if (remote_open(session, where) < 0)
			return -1;
	}
}
