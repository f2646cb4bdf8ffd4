/* What the push gate says: findings, and the commands that lead on from them. */
#include "common/text/escape.h"
#include "graph/landing/push.h"

struct sink push_sink(struct push *push, struct push_notes *notes)
{
	return (struct sink){ push->ctx, push->tip->policy->severities, &notes->findings };
}

void push_advise(struct push *push, struct push_notes *notes, struct next_step step)
{
	next_add(push->ctx, &notes->next, step);
}

const char *push_pathspec(struct push *push, const char *path)
{
	return repo_pathspec(push->ctx, push->repo, path);
}

static const struct finding *first_error(const struct findings *findings)
{
	VEC_EACH (finding, findings)
		if (finding->severity == SEVERITY_ERROR)
			return finding;
	return NULL;
}

const struct finding *push_refusal(const struct push *push)
{
	const struct finding *error = first_error(&push->general.findings);

	VEC_EACH (pushed, &push->items)
		error = error ? error : first_error(&(*pushed)->notes.findings);
	return error;
}

const struct pushed_commit *push_last_change(const struct push *push, const char *path)
{
	for (size_t i = push->commits.n; i-- > 0;)
		VEC_EACH (change, &push->commits.v[i].changes)
			if (str_eq(change->path, path))
				return &push->pushed[i];
	return NULL;
}

const char *push_blame(struct push *push, const char *path)
{
	const struct pushed_commit *last = push_last_change(push, path);

	if (last)
		return ctx_format(push->ctx, "commit %s", commit_name(push->ctx, last->commit));
	return ctx_format(push->ctx, "commit %.7s", push->update->tip);
}

int push_advise_replacing(struct push *push, struct push_notes *notes, const struct commit *commit,
			  const char *how)
{
	const char *tip = push->update->tip;
	bool published;

	if (push_is_published(&published, push, commit) < 0)
		return -1;
	if (str_eq(commit->oid, tip) && push->update->is_staged)
		push_advise(push, notes, STEP(COMMIT_MENDED, how));
	else if (published && push->bases.n)
		push_advise(push, notes, STEP(SQUASH, how, tip, push->bases.v[0]));
	else if (str_eq(commit->oid, tip))
		push_advise(push, notes, STEP(AMEND, how));
	else
		push_advise(push, notes,
			    STEP(REBASE, how, commit->oid,
				 commit->parents.n ? commit->parents.v[0] : "--root"));
	return 0;
}

void push_advise_folder(struct push *push, struct pushed_item *pushed)
{
	if (pushed->home_commit)
		push_advise(push, &pushed->notes,
			    STEP(BRING_BACK, pushed->home_commit,
				 push_pathspec(push, pushed->item->dir)));
	if (pushed->home->archived)
		push_advise(push, &pushed->notes,
			    STEP(UNARCHIVE, pushed->home->archived,
				 project_item_dir(push->ctx, push->tip, pushed->id)));
}

void claims_advise(struct next_steps *next, const struct item *item,
		   const struct findings *findings)
{
	VEC_EACH (finding, findings) {
		const char *path = repo_pathspec(item->ctx, item_repo(item), finding->path);

		if (finding_is(finding, RULE_RECORD_INVALID))
			next_add(item->ctx, next, STEP(REMOVE_RECORD, path));
		else if (finding_is(finding, RULE_SECRET) ||
			 finding_is(finding, RULE_ARTIFACT_CONFLICTED))
			next_add(item->ctx, next, STEP(TAKE_OUT, path));
		else
			next_add(item->ctx, next, STEP(CORRECT_OR_UNLOCK, path));
	}
}

void push_show_mismatch(struct push_notes *notes, const struct mismatch *mismatch,
			const char *branch)
{
	struct buf path = BUF(notes->detail.ctx);

	put_terminal(&path, mismatch->path);
	if (mismatch->kind == MISMATCH_DIFFERS)
		buf_printf(&notes->detail, "%s, from what was granted (-) to what is pushed (+):\n",
			   buf_text(&path));
	else
		buf_printf(&notes->detail, "%s, from what '%s' has (-) to what is pushed (+):\n",
			   buf_text(&path), branch);
	buf_puts(&notes->detail, mismatch->lines);
}
