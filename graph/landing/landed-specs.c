/* The approved text of an item that has landed is edited, or deleted, only with an approver. */
#include "common/base/path.h"
#include "graph/judge/binding.h"
#include "graph/judge/legacy.h"
#include "graph/judge/quorum.h"
#include "graph/judge/rounds.h"
#include "graph/landing/push.h"

/* The last review gate that was ever approved, or NO_NODE. */
static int32_t approved_gate(const struct item *item)
{
	int32_t gate = (int32_t)item->graph->nodes.n - 1;

	while (gate >= 0 && !item->decided[gate].approved_once)
		gate--;
	return gate;
}

static bool has_landed(const struct item *item)
{
	return item->report.complete || item_last_decision(item);
}

static bool allows_removal(const struct item *item)
{
	for (size_t i = 0; item && i < item->records.n; i++)
		if (item->records.v[i].kind == RECORD_REMOVAL && !item->records.v[i].problem)
			return true;
	return false;
}

/* Whether the final approval of another item, which lands with this push, covers the removal. */
static bool is_covered(const struct push *push, const struct item *removed)
{
	VEC_EACH (other, &push->items) {
		const struct item *item = (*other)->home_commit ? NULL : (*other)->item;
		const struct record *last =
			item && item->report.complete ? item_last_decision(item) : NULL;

		if (last && push_carrier(push, last) &&
		    strings_have(&last->review.removes, removed->files.name.key))
			return true;
	}
	return false;
}

/* An item that has lost a file cannot be approved as it is, and beside another item's code its
 * approval would take that code too. */
static void advise_on_edit(struct push *push, struct pushed_item *pushed, const struct item *item,
			   const char *path)
{
	bool is_beside_work = false;

	VEC_EACH (other, &push->items)
		is_beside_work |= *other != pushed && (*other)->commits.n && !(*other)->has_landed;
	if (!is_beside_work &&
	    (entries_find(&item->files.entries, path) || item->graph->nodes.v[item->position].gate))
		push_advise(push, &pushed->notes, STEP(APPROVE, item->id));
	else
		push_advise(push, &pushed->notes,
			    STEP(RESTORE, push->start, push_pathspec(push, path)));
}

static void check_removal(struct push *push, struct pushed_item *pushed, const struct item *landed)
{
	const struct sink sink = push_sink(push, &pushed->notes);
	const char *path = landed->files.entries.v[0].path;

	if (allows_removal(landed) || allows_removal(pushed->item) || is_covered(push, landed) ||
	    sink.severities[RULE_SPEC_UNAPPROVED] == SEVERITY_OFF)
		return;
	report_finding(&sink, RULE_SPEC_UNAPPROVED, landed->dir, 1, pushed->id,
		       "%s deletes this item, which has landed, and no approver has allowed that",
		       push_blame(push, path));
	push_advise(push, &pushed->notes,
		    STEP(BRING_BACK, push->start, push_pathspec(push, landed->dir)));
	push_advise(push, &pushed->notes, STEP(ALLOW_REMOVAL, pushed->id));
}

/* Whether the push brings a review of the file as it is now, or a force of the gate. */
static int is_decided(bool *out, struct push *push, const struct item *item, int32_t gate,
		      const struct binding *now)
{
	*out = false;
	VEC_EACH (record, &item->records) {
		bool decides = record->kind == RECORD_FORCE &&
			       str_eq(record->node, item->graph->nodes.v[gate].id),
		     had;

		VEC_EACH (binding, &record->content)
			decides |= now && !gate_quorums(item, &item->graph->nodes.v[gate]).n &&
				   str_eq(binding->name, now->name) && binding_equal(binding, now);
		if (record->problem || !decides)
			continue;
		if (push_had_record(&had, push, record) < 0)
			return -1;
		*out |= !had;
	}
	return 0;
}

static const char *what_lacks(const struct item *item, int32_t gate)
{
	const struct node *node = &item->graph->nodes.v[gate];
	const struct shortfall lack = gate_shortfall(item, gate, &item->decided[gate].approvals);

	if (!lack.text || !gate_quorums(item, node).n)
		return "no approver has decided on that";
	return ctx_format(item->ctx, "for the new text %s %s", node->id, lack.text);
}

static int check_edits(struct push *push, struct pushed_item *pushed, struct item *landed)
{
	const struct sink sink = push_sink(push, &pushed->notes);
	const int32_t gate = approved_gate(landed);
	struct item *item = pushed->item;
	struct differences differences;
	struct bindings then, now;

	if (gate == NO_NODE || item->decided[gate].review == REVIEW_APPROVED ||
	    sink.severities[RULE_SPEC_UNAPPROVED] == SEVERITY_OFF)
		return 0;
	if (bindings_now(&then, landed, gate) < 0 || bindings_now(&now, item, gate) < 0)
		return -1;
	differences = bindings_compare(push->ctx, &then, &now);
	VEC_EACH (difference, &differences) {
		const char *path = path_join(push->ctx, item->dir, difference->name);
		bool decided;

		if (is_decided(&decided, push, item, gate, difference->now) < 0)
			return -1;
		if (decided)
			continue;
		report_finding(&sink, RULE_SPEC_UNAPPROVED, path, 1, difference->name,
			       "%s edits what was approved and has landed, and %s",
			       push_blame(push, path), what_lacks(item, gate));
		push_advise_folder(push, pushed);
		advise_on_edit(push, pushed, item, path);
	}
	return 0;
}

/* The files that only a final approval notes, where this push edits them. */
static void pass_on_changed_files(struct push *push, struct pushed_item *pushed,
				  const struct item *landed)
{
	const struct item *item = pushed->item;

	VEC_EACH (verdict, &item->report.verdicts) {
		VEC_EACH (finding, &verdict->findings) {
			const struct entry *then =
				entries_find(&landed->files.entries, finding->path);
			const struct entry *now = entries_find(&item->files.entries, finding->path);
			const bool is_edited =
				then && now ? !str_eq(then->oid, now->oid) : then || now;

			if (!finding_is(finding, RULE_CHANGED_SINCE_REVIEW) || !is_edited)
				continue;
			findings_add(push->ctx, &pushed->notes.findings, finding);
			if (!pushed->is_held)
				advise_on_edit(push, pushed, item, finding->path);
		}
	}
}

static int check_item(struct push *push, struct project *old, const char *id)
{
	struct pushed_item *pushed;
	struct item landed;

	if (item_read(&landed, push->ctx, old, id) < 0)
		return -1;
	if (!has_landed(&landed))
		return 0;
	pushed = push_item(push, id);
	if (pushed->is_reverted && !pushed->kept_round)
		return 0;
	if (push_judge_item(push, pushed) < 0)
		return -1;
	if (pushed->item && !pushed->home_commit) {
		pass_on_changed_files(push, pushed, &landed);
		return check_edits(push, pushed, &landed);
	}
	check_removal(push, pushed, &landed);
	return 0;
}

/* The archive ends an item, so one that is not finished needs the same leave as for a removal. */
static void check_entry_to_archive(struct push *push, struct pushed_item *pushed)
{
	const struct sink sink = push_sink(push, &pushed->notes);
	const struct item *item = pushed->item;

	if (item->report.complete || item_is_legacy(item) || allows_removal(item) ||
	    pushed->is_held || sink.severities[RULE_SPEC_UNAPPROVED] == SEVERITY_OFF)
		return;
	report_finding(&sink, RULE_SPEC_UNAPPROVED, item->dir, 1, pushed->id,
		       "%s archives this item, which has yet to pass %s",
		       push_blame(push, item->files.entries.v[0].path), item->report.position);
	push_advise_folder(push, pushed);
	push_advise(push, &pushed->notes, STEP(CHECK, pushed->id));
	push_advise(push, &pushed->notes, STEP(ALLOW_REMOVAL, pushed->id));
}

/* An item has landed also if it is in the archive. */
static int check_archived(struct push *push, struct project *old, struct pushed_item *pushed)
{
	const struct project *then;
	struct entry before;
	const char *dir;

	if (project_locate_item(&then, push->ctx, old, pushed->id) < 0 ||
	    push_judge_item(push, pushed) < 0)
		return -1;
	if (then && then->archived &&
	    check_item(push, project_with_archived(push->ctx, old, then->archived), pushed->id) < 0)
		return -1;
	dir = pushed->item && !pushed->home_commit ? pushed->home->archived : NULL;
	if (!dir)
		return 0;
	if (snapshot_find(&before, push->ctx, old->snapshot, dir) < 0)
		return -1;
	if (!before.mode && !(then && then->archived))
		check_entry_to_archive(push, pushed);
	return 0;
}

int push_check_landed_specs(struct push *push)
{
	const struct projects tip = { &push->tip, 1, 0 };
	struct project *old;
	struct strings ids;

	if (push_project_at(&old, push, push->start) < 0 ||
	    claims_changed_items(&ids, push->ctx, old, &tip) < 0)
		return -1;
	VEC_EACH (id, &ids)
		if (check_item(push, old, *id) < 0)
			return -1;
	for (size_t i = 0; i < push->items.n; i++)
		if (push->items.v[i]->last &&
		    project_item_root(old, push->items.v[i]->id)->graph->archive &&
		    check_archived(push, old, push->items.v[i]) < 0)
			return -1;
	return 0;
}
