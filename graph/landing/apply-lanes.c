/* Judges each item again with what the required lanes of its code ask for. */
#include "graph/change/lanes.h"
#include "graph/judge/quick.h"
#include "graph/judge/rounds.h"
#include "graph/landing/push.h"

static void add_changed(struct file_changes *out, struct ctx *ctx, const struct map *changed,
			const struct file_changes *changes)
{
	VEC_EACH (change, changes)
		if (map_get(changed, change->path))
			VEC_PUSH(ctx, out, *change);
}

/* What the push changes, of the paths that the item's commits or new approvals have. */
static struct file_changes code_of_item(const struct push *push, const struct pushed_item *pushed,
					const struct map *changed)
{
	struct file_changes code = { 0 };

	VEC_EACH (commit, &pushed->commits)
		add_changed(&code, push->ctx, changed, &(*commit)->code);
	VEC_EACH (record, &pushed->item->records)
		if (record_is_final_decision(pushed->item, record) && push_carrier(push, record))
			add_changed(&code, push->ctx, changed, &record->code.change);
	return code;
}

/* Otherwise an item could leave a node out by lying in a root whose graph lacks it. */
static void require_nodes(struct push *push, struct pushed_item *pushed, const struct lane *lane,
			  const char *path)
{
	const struct sink sink = push_sink(push, &pushed->notes);

	VEC_EACH (node, &lane->require) {
		if (graph_find(pushed->item->graph, *node) != NO_NODE)
			continue;
		report_finding(
			&sink, RULE_LANE_UNMET, path, 1, lane->name,
			"this file puts '%s' in the lane '%s', which requires %s, and its graph has no such step",
			pushed->id, lane->name, *node);
		push_advise(push, &pushed->notes, STEP(NEW_ITEM_ELSEWHERE, *node));
	}
}

int push_apply_lanes_to(struct push *push, struct pushed_item *pushed,
			const struct file_changes *change)
{
	struct item *item = pushed_item_judged(pushed);
	bool asks_more = false;

	VEC_EACH (lane, &push->tip->policy->lanes) {
		const char *path = lane_required_for(lane, change);

		if (!path)
			continue;
		if (!item_is_quick(item))
			require_nodes(push, pushed, lane, path);
		item_demand_lane(item, lane);
		asks_more = true;
		if (pushed->lane)
			continue;
		pushed->lane = lane;
		pushed->lane_path = path;
	}
	return asks_more ? item_judge(item) : 0;
}

int push_apply_lanes(struct push *push)
{
	struct file_changes all = { 0 };
	struct ctx *ctx = push->ctx;
	struct map changed = { 0 };

	if (!push->is_protected)
		return 0;
	if (push_project_at(&push->at_start, push, push->start) < 0 ||
	    changes_between(&all, ctx, push->repo, "", push->at_start->snapshot->tree,
			    push->tip->snapshot->tree) < 0)
		return -1;
	push->diff = project_code_of(ctx, push->tip, &all);
	if (!lanes_have_required(&push->tip->policy->lanes))
		return 0;
	VEC_EACH (change, &push->diff)
		map_add(ctx, &changed, change->path);
	VEC_EACH (pushed, &push->items) {
		if (!(*pushed)->item)
			continue;
		all = code_of_item(push, *pushed, &changed);
		if (push_apply_lanes_to(push, *pushed, &all) < 0)
			return -1;
	}
	return 0;
}
