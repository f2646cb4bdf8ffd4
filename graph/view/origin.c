#include "graph/view/origin.h"

#include "common/spec/ids.h"
#include "graph/judge/follow.h"
#include "graph/judge/rounds.h"
#include "graph/judge/title.h"
#include "graph/landing/owners.h"
#include "graph/landing/past.h"

/* NULL unless the message has exactly one such trailer, as a squash of several tasks has not. */
static const char *task_of(struct ctx *ctx, struct span message)
{
	struct strings tasks = { 0 };

	for (struct span line; span_split(&line, &message, '\n');) {
		line = span_trim(line);
		if (span_eat(&line, TASK_TRAILER ":"))
			strings_add_once(ctx, &tasks, span_dup(ctx, span_trim(line)));
	}
	return tasks.n == 1 ? tasks.v[0] : NULL;
}

static void narrow_to_task(struct origin_item *found, struct ctx *ctx, const char *task)
{
	struct traced_requirements served = { 0 };

	VEC_EACH (requirement, &found->requirements)
		VEC_EACH (id, &requirement->tasks)
			if (str_eq(id_key(ctx, *id), id_key(ctx, task)))
				VEC_PUSH(ctx, &served, *requirement);
	found->task = served.n ? task : NULL;
	found->requirements = served.n ? served : found->requirements;
}

static int add_item(struct line_origin *origin, struct ctx *ctx, struct item *item)
{
	const char *task = task_of(ctx, origin->commit->message);
	const int32_t final = graph_final_gate(item->graph);
	struct origin_item found = { .item = item };

	if (item_title(&found.title, item) < 0 || item_follow(&found.requirements, item) < 0)
		return -1;
	if (task)
		narrow_to_task(&found, ctx, task);
	if (origin->is_judged && !origin->refusal && final != NO_NODE) {
		found.waiver = item->decided[final].force ? item->decided[final].force
							  : item->decided[final].skip;
		VEC_EACH (record, &item->records)
			if (!found.waiver && record_is_final_approval(item, record) &&
			    str_eq(record->standing, STANDS))
				VEC_PUSH(ctx, &found.approvals, record);
	}
	VEC_PUSH(ctx, &origin->items, found);
	return 0;
}

/* Each item is read as that push left it. */
static int add_items_of_push(struct line_origin *origin, struct push *push)
{
	const struct finding *refusal = push_refusal(push);

	origin->is_judged = true;
	origin->refusal = refusal ? finding_line(push->ctx, refusal, "") : NULL;
	for (size_t i = 0; i < push->commits.n; i++) {
		if (!str_eq(push->commits.v[i].oid, origin->commit->oid))
			continue;
		VEC_EACH (owner, &push->pushed[i].items)
			if (add_item(origin, push->ctx, pushed_item_judged(*owner)) < 0)
				return -1;
	}
	return 0;
}

/* For a commit that is older than the policy, each as it is today. */
static int add_named_items(struct line_origin *origin, struct ctx *ctx,
			   const struct project *project)
{
	struct mentions mentions = project_mentions(ctx, project, origin->commit->message);

	strings_sort(&mentions.names);
	VEC_EACH (id, &mentions.names) {
		struct item *item = NULL;

		if ((item_id_is_valid(*id) && item_find(&item, ctx, project, *id) < 0) ||
		    (item && add_item(origin, ctx, item) < 0))
			return -1;
	}
	return 0;
}

/* A commit that has reached the default branch is judged as it came there. */
static int choose_branch(struct past *past, const char *commit)
{
	struct default_branch home;
	bool has_landed = false;

	if (default_branch_find(&home, past->ctx, past->repo) < 0 ||
	    (home.oid &&
	     history_contains(&has_landed, past->ctx, past->repo, home.oid, commit) < 0))
		return -1;
	if (has_landed)
		past->range = home.oid;
	return 0;
}

int line_origin_find(struct line_origin *out, struct ctx *ctx, const struct project *project,
		     const char *rev, const char *path, uint32_t line)
{
	struct repo *repo = project->snapshot->repo;
	struct past past = { .ctx = ctx, .repo = repo, .range = rev ? rev : "HEAD" };
	struct push *push = NEW(ctx, struct push);
	struct commit *commit = NEW(ctx, struct commit);
	const char *oid;

	*out = (struct line_origin){ 0 };
	if (history_blame(&oid, &out->text, ctx, repo, rev, path, line) < 0)
		return -1;
	if (!oid)
		return 0;
	if (commit_read(commit, ctx, repo, oid) < 0)
		return -1;
	out->commit = commit;
	if (choose_branch(&past, oid) < 0 || past_open(&past) < 0 ||
	    past_find(push, &past, oid) < 0 || push_find_owners(push) < 0)
		return -1;
	return push->tip ? add_items_of_push(out, push) : add_named_items(out, ctx, project);
}
