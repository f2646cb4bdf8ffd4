#include "graph/edit/remote.h"

#include "common/base/path.h"
#include "common/git/remote.h"
#include "common/git/stage.h"
#include "common/spec/message.h"
#include "common/spec/writer.h"
#include "common/text/escape.h"
#include "graph/edit/item-branch.h"

#define TRIES 10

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
	if (remote_fetch_branches(&tips, ctx, session->repo, where->remote) < 0 ||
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

	if (writer_store_tree(&tree, &session->item.files) < 0)
		return -1;
	if (commit_store(out, ctx, session->repo, tree, &STRINGS(session->commit),
			 ctx_format(ctx, "docs(%s): %s\n\n" ITEM_TRAILER ": %s\n", id,
				    session->summary, id),
			 BY_THE_USER) < 0)
		return fail(ctx, "cannot commit: %s", ctx->error);
	return 0;
}

/* The lease keeps a branch that was deleted or rewound meanwhile from coming back. */
int remote_publish(bool *lost_race, struct session *session, const struct remote_item *where,
		   const char *commit)
{
	struct ctx *ctx = session->ctx;
	const char *ref = path_join(ctx, "refs/heads", where->branch), *why, *head;
	struct branch_tips now;

	*lost_race = false;
	if (remote_push(ctx, session->repo, where->remote,
			&STRINGS(ctx_format(ctx, "%s:%s", commit, ref)),
			ctx_format(ctx, "%s:%s", ref, session->commit)) == 0)
		return 0;
	why = ctx->error;
	if (remote_ask(&now, &head, ctx, session->repo, where->remote) < 0)
		return fail(ctx, "cannot reach '%s': %s", where->remote, ctx->error);
	*lost_race = !str_eq(branch_tips_find(&now, where->branch), session->commit);
	return *lost_race ? 0
			  : refuse(ctx, "the push to '%s' failed, so nothing was decided:\n%s",
				   where->branch, why);
}

int remote_edit(struct session *session, struct remote_item *where,
		int (*edit)(struct session *session, void *data), void *data)
{
	for (int tries = 1;; tries++) {
		const char *commit;
		bool lost_race;

		session->news.n = 0;
		if (edit(session, data) < 0 || remote_commit(&commit, session) < 0 ||
		    remote_publish(&lost_race, session, where, commit) < 0)
			return -1;
		if (!lost_race) {
			session_note(session,
				     "pushed %.7s to %s/%s; its author gets it with 'git pull'",
				     commit, where->remote, where->branch);
			session->commit = commit;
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
