#include "graph/standing/push-report.h"

#include "common/git/worktrees.h"
#include "graph/standing/next.h"

/* The push gate leaves it open what an unfinished item needs, and which gate is due. */
static void push_next(struct next_steps *out, const struct push *push,
		      const struct pushed_item *pushed)
{
	const struct push_notes *notes = pushed ? &pushed->notes : &push->general;
	struct item *item = pushed ? pushed_item_judged(pushed) : NULL;

	VEC_EACH (step, &notes->next) {
		struct next_steps meant = { step, 1, 0 };

		if (item && step->action == ACTION_APPROVE && !step->args[1])
			step->args[1] = gate_to_approve(item);
		if (item && (step->action == ACTION_CHECK ||
			     (step->action == ACTION_APPROVE && !step->args[1])))
			meant = next_at_node(item, item->position);
		VEC_EACH (each, &meant)
			next_add(push->ctx, out, *each);
	}
}

void push_next_of_all(struct next_steps *out, const struct push *push)
{
	if (findings_count(&push->general.findings, SEVERITY_ERROR))
		push_next(out, push, NULL);
	VEC_EACH (pushed, &push->items)
		if (findings_count(&(*pushed)->notes.findings, SEVERITY_ERROR))
			push_next(out, push, *pushed);
}

/* Advice is typed on the branch that was judged, and another may be checked out. */
static int advise_switch(struct next_steps *next, const struct push *push)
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
		next_add(ctx, next, worktree ? STEP(ENTER, worktree) : STEP(SWITCH, branch));
	return 0;
}

static int add_report(struct reports *out, const struct push *push,
		      const struct pushed_item *pushed)
{
	const struct push_notes *notes = pushed ? &pushed->notes : &push->general;
	const bool fails = findings_count(&notes->findings, SEVERITY_ERROR);
	const enum status status = fails ? STATUS_BLOCK : STATUS_PASS;
	const struct verdict verdict = { .node = "push",
					 .status = status,
					 .outcome = status_name(status),
					 .findings = notes->findings,
					 .fails = fails };
	struct report report = { .item = pushed ? pushed->id : "", .position = "", .phase = "" };

	if (pushed && pushed->item)
		report = pushed->item->report;
	else if (!notes->findings.n)
		return 0;
	report.ok = !fails;
	report.detail =
		notes->detail.n
			? span_dup(push->ctx, (struct span){ notes->detail.p, notes->detail.n })
			: NULL;
	if (notes->findings.n && notes->next.n && advise_switch(&report.next, push) < 0)
		return -1;
	if (notes->findings.n)
		push_next(&report.next, push, pushed);
	report.verdicts.v = NULL;
	report.verdicts.n = 0;
	VEC_PUSH(push->ctx, &report.verdicts, verdict);
	VEC_PUSH(push->ctx, out, report);
	return 0;
}

int push_add_reports(struct reports *out, const struct push *push)
{
	if (add_report(out, push, NULL) < 0)
		return -1;
	VEC_EACH (pushed, &push->items)
		if (add_report(out, push, *pushed) < 0)
			return -1;
	return 0;
}
