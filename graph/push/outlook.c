#include "graph/push/outlook.h"

#include "graph/judge/noted.h"
#include "graph/push/approvals.h"

int outlook_work(struct outlook *outlook)
{
	struct item_work *work;

	if (outlook->work)
		return 0;
	work = NEW(outlook->item->ctx, struct item_work);
	if (item_work_read(work, outlook->item, outlook->upstream) < 0)
		return -1;
	outlook->work = work;
	return 0;
}

int outlook_try_work(struct outlook *outlook)
{
	return outlook_work(outlook) < 0 && outlook->item->ctx->failure != FAILURE_REFUSED ? -1 : 0;
}

const char *lane_first_path(const struct lane *lane, const struct file_changes *change)
{
	VEC_EACH (file, change)
		if (lane_has_path(lane, file->path))
			return file->path;
	return NULL;
}

static int find_lanes(struct outlook *outlook, const struct lanes *lanes)
{
	if (!lanes_have_required(lanes))
		return 0;
	if (outlook_try_work(outlook) < 0)
		return -1;
	VEC_EACH (lane, lanes) {
		if (!outlook->work || !lane->requires_item ||
		    !lane_first_path(lane, &outlook->work->code.change))
			continue;
		VEC_PUSH(outlook->item->ctx, &outlook->lanes, lane);
		item_demand_lane(outlook->item, lane);
	}
	return 0;
}

int outlook_open(struct outlook *out, struct item *item, const struct upstream *upstream)
{
	struct upstream *own = upstream ? NULL : NEW(item->ctx, struct upstream);
	const struct policy *policy;

	if (own && upstream_read(own, item->ctx, item->project) < 0)
		return -1;
	*out = (struct outlook){ .item = item, .upstream = own ? own : upstream };
	policy = out->upstream->rules.policy;
	VEC_EACH (quorum, &policy->gates)
		VEC_PUSH(item->ctx, &item->demands.quorums, *quorum);
	if (find_lanes(out, &policy->lanes) < 0)
		return -1;
	return item->demands.quorums.n || item->demands.nodes.n ? item_judge(item) : 0;
}

int outlook_approvals(struct reviews *out, struct outlook *outlook, int32_t gate)
{
	struct item *item = outlook->item;
	struct reviews standing = item->decided[gate].approvals;

	if (item->project->policy->severities[RULE_CHANGED_SINCE_REVIEW] == SEVERITY_ERROR &&
	    noted_files_unchanged(&standing, item, gate) < 0)
		return -1;
	*out = (struct reviews){ standing.v, standing.n, 0 };
	if (!standing.n || gate != graph_final_gate(item->graph))
		return 0;
	if (outlook_try_work(outlook) < 0)
		return -1;
	if (!outlook->work || !outlook->work->code.change.n)
		return 0;
	*out = (struct reviews){ 0 };
	VEC_EACH (approval, &standing) {
		bool covers;

		if (item_work_was_seen(&covers, outlook->work, *approval) < 0)
			return -1;
		if (covers)
			VEC_PUSH(item->ctx, out, *approval);
	}
	return 0;
}

int outlook_is_spent(bool *out, struct outlook *outlook)
{
	const char *base = outlook->upstream->default_branch.oid;
	struct item *item = outlook->item;
	const struct record *approval = item_last_decision(item);
	struct ctx *ctx = item->ctx;
	struct map commits = { 0 };

	*out = false;
	if (!base || !approval || !item->report.complete)
		return 0;
	if (history_list(&commits, NULL, ctx, item_repo(item),
			 &(struct history_query){ STRINGS(base), .paths = STRINGS(approval->path),
						  .most = 1 }) < 0)
		return -1;
	if (!commits.n)
		return 0;
	if (outlook_try_work(outlook) < 0)
		return -1;
	*out = !outlook->work || !outlook->work->code.change.n;
	return *out ? 0 : item_work_was_seen(out, outlook->work, approval);
}
