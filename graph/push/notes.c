/* What the push gate says: findings, and the commands that lead on from them. */
#include "common/git/worktrees.h"
#include "common/text/escape.h"
#include "graph/push/push.h"

#define MOST_LINES_OF_ADVICE 12

struct sink push_sink(struct push *push, struct push_notes *notes)
{
	return (struct sink){ push->ctx, push->tip->policy->severities, &notes->findings };
}

void push_advise(struct push *push, struct push_notes *notes, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (notes->next.n < MOST_LINES_OF_ADVICE)
		strings_add_once(push->ctx, &notes->next, ctx_vformat(push->ctx, format, args));
	va_end(args);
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
	if (published && push->bases.n)
		push_advise(
			push, notes,
			"git switch -c squashed-%.7s %.12s && git merge --squash %.12s && git commit  # %s",
			tip, push->bases.v[0], tip, how);
	else if (str_eq(commit->oid, tip))
		push_advise(push, notes, "git commit --amend  # %s", how);
	else
		push_advise(push, notes, "git rebase -i %s  # in %.7s: %s",
			    commit->parents.n ? ctx_format(push->ctx, "%.7s~", commit->oid)
					      : "--root",
			    commit->oid, how);
	return 0;
}

void push_advise_folder(struct push *push, struct pushed_item *pushed)
{
	struct ctx *ctx = push->ctx;

	if (pushed->home_commit)
		push_advise(push, &pushed->notes, "git checkout %.12s -- %s", pushed->home_commit,
			    claims_pathspec(ctx, push->tip, pushed->item->dir));
	if (pushed->home->archived)
		push_advise(push, &pushed->notes, "git mv %s %s  # at the top of the work tree",
			    shell_word(ctx, pushed->home->archived),
			    shell_word(ctx, project_item_dir(ctx, push->tip, pushed->id)));
}

const char *push_restore_command(struct push *push, const char *commit, const char *path)
{
	return ctx_format(push->ctx, "git restore --staged --worktree --source='%.12s' -- %s",
			  commit ? commit : repo_empty_tree(push->repo),
			  claims_pathspec(push->ctx, push->tip, path));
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

/* Advice is typed on the branch that was judged, and another may be checked out. */
static int advise_switch(struct strings *next, struct push *push)
{
	struct ctx *ctx = push->ctx;
	const char *tip = push->update->tip, *head, *branch = NULL, *worktree = NULL;
	struct branch_tips tips;

	if (!push->repo->work_tree || !tip)
		return 0;
	if (repo_resolve(&head, ctx, push->repo, "HEAD", "commit") < 0 ||
	    branch_tips_read(&tips, ctx, push->repo, NULL) < 0)
		return -1;
	VEC_EACH (each, &tips)
		if (str_eq(each->oid, tip) && !str_eq(head, tip) &&
		    (!branch || str_eq(each->name, push->name)))
			branch = each->name;
	if (branch && worktree_of_branch(&worktree, ctx, push->repo, branch) < 0)
		return -1;
	if (branch)
		strings_add(ctx, next,
			    ctx_format(ctx, worktree ? "cd %s" : "git switch %s",
				       shell_word(ctx, worktree ? worktree : branch)));
	return 0;
}

/* `item` is NULL if the notes are about no item that could be judged. */
static int add_report(struct reports *out, struct push *push, const char *id,
		      const struct item *item, struct push_notes *notes)
{
	const bool fails = findings_count(&notes->findings, SEVERITY_ERROR);
	const enum status status = fails ? STATUS_BLOCK : STATUS_PASS;
	const struct verdict verdict = { .node = "push",
					 .status = status,
					 .outcome = status_name(status),
					 .findings = notes->findings,
					 .fails = fails };
	struct report report = { .item = id, .position = "", .phase = "" };

	if (!item && !notes->findings.n)
		return 0;
	if (item)
		report = item->report;
	report.ok = !fails;
	report.detail = notes->detail.n ? buf_text(&notes->detail) : NULL;
	report.next = (struct strings){ 0 };
	if (notes->findings.n && notes->next.n && advise_switch(&report.next, push) < 0)
		return -1;
	for (size_t i = 0; notes->findings.n && i < notes->next.n; i++)
		strings_add(push->ctx, &report.next, notes->next.v[i]);
	report.verdicts.v = NULL;
	report.verdicts.n = 0;
	VEC_PUSH(push->ctx, &report.verdicts, verdict);
	VEC_PUSH(push->ctx, out, report);
	return 0;
}

int push_add_reports(struct reports *out, struct push *push)
{
	if (add_report(out, push, "", NULL, &push->general) < 0)
		return -1;
	VEC_EACH (pushed, &push->items)
		if (add_report(out, push, (*pushed)->id, (*pushed)->item, &(*pushed)->notes) < 0)
			return -1;
	return 0;
}
