#include "graph/edit/session.h"

#include "common/base/path.h"
#include "common/spec/writer.h"
#include "graph/edit/merge-driver.h"
#include "graph/standing/stale.h"

int session_open(struct session *out, struct ctx *ctx, struct repo *repo,
		 const struct listener *listener)
{
	*out = (struct session){ .ctx = ctx, .repo = repo, .listener = listener };
	if (repo_require_work_tree(ctx, repo) < 0)
		return with_hint(
			ctx,
			"run it in a clone; 'git loop-init --server' sets up a bare repository");
	return 0;
}

/* Either may come first: reading the policy, or asking git who this is. */
static void settle_identity(struct session *session)
{
	if (session->project.policy)
		session->who.email = policy_person(session->project.policy, session->who.address);
}

int session_identify(struct session *session)
{
	if (identity_load(&session->who, session->ctx, session->repo) < 0)
		return -1;
	settle_identity(session);
	return 0;
}

static void release_lock(void *lock)
{
	ctx_release(lock);
}

int session_lock(struct session *session)
{
	struct strings finished;

	if (!session->lock) {
		session->lock = NEW(session->ctx, struct ctx);
		ctx_defer(session->ctx, release_lock, session->lock);
	}
	if (writer_lock(&finished, session->lock, session->repo, session->listener) < 0) {
		ctx_copy_error(session->ctx, session->lock);
		return -1;
	}
	VEC_EACH (path, &finished)
		strings_add(session->ctx, &session->finished, ctx_strdup(session->ctx, *path));
	return 0;
}

void session_unlock(struct session *session)
{
	if (session->lock)
		ctx_release(session->lock);
}

int session_read(struct session *session)
{
	struct snapshot *snapshot = NEW(session->ctx, struct snapshot);
	int rc;

	snapshot_of_index(snapshot, session->repo);
	if (session->commit)
		rc = project_open_as_pushed(&session->project, session->ctx, session->repo,
					    session->commit, session->judge);
	else
		rc = project_open(&session->project, session->ctx, snapshot, NULL);
	if (rc < 0)
		return -1;
	if (session->is_trial) {
		struct policy *policy = NEW(session->ctx, struct policy);

		*policy = *session->project.policy;
		policy->signatures = false;
		session->project.policy = policy;
	}
	settle_identity(session);
	return 0;
}

int session_judge(struct session *session, const char *typed)
{
	const char *flags = session->item.remote_flags;

	if (session_read(session) < 0 ||
	    item_judge_named(&session->item, session->ctx, &session->project, typed) < 0)
		return -1;
	session->item.commit = session->commit;
	session->item.remote_flags = flags;
	return change_open(&session->change, &session->item, NULL);
}

int session_warn_of_stale_runs(struct session *session)
{
	const char *warning;

	if (stale_runs_describe(&warning, &session->change) < 0)
		return -1;
	if (warning)
		session->listener->warn("%s", warning);
	return 0;
}

void session_note(struct session *session, const char *format, ...)
{
	strings_add(session->ctx, &session->news, FORMATTED(session->ctx, format));
}

int session_tell(struct session *session, struct item_files *files)
{
	VEC_EACH (line, &session->news)
		if (session->listener->say(session->ctx, "%s", *line) < 0)
			return -1;
	session->news.n = 0;
	phase_label_publish(files, session->listener);
	return 0;
}

int session_write(struct session *session, struct item_files *files)
{
	struct strings written = { 0 };

	if (writer_commit(&written, files) < 0)
		return -1;
	if (written.n && files == &session->item.files &&
	    merge_driver_install(session->ctx, &session->project) < 0)
		session->listener->warn("reviews that are given at once may conflict here: %s",
					session->ctx->error);
	session_unlock(session);
	VEC_EACH (path, &written)
		session_note(session, "staged %s",
			     path_relative(session->ctx, *path, session->repo->prefix));
	return session_tell(session, files);
}
