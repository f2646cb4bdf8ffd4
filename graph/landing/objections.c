/* A request for changes, or a newer final approval, counts on whichever branch the remote has it.
 */
#include "common/base/path.h"
#include "graph/judge/binding.h"
#include "graph/judge/item-lookup.h"
#include "graph/judge/rounds.h"
#include "graph/landing/push.h"

/* One branch of the remote, while it is searched for requests that the push lacks. */
struct branch_search {
	struct ctx *ctx; /* lasts only for this branch */
	struct push *push;
	const struct branch_tip *branch;
	struct project project;
	struct map *seen; /* folders of records, by id */
};

/* Whether the same person has approved at that gate since. */
static bool is_answered(const struct item *item, const struct record *request)
{
	VEC_EACH (record, &item->records)
		if (!record->problem && str_eq(record->outcome, OUTCOME_APPROVED) &&
		    str_eq(record->node, request->node) && str_ieq(record->by, request->by) &&
		    strcmp(record->at, request->at) > 0)
			return true;
	return false;
}

/* It counts if it stands on its own branch, or is about the very text that is pushed. */
static int counts(bool *out, struct push *push, struct item *pushed, const struct record *request)
{
	const int32_t gate = graph_find(pushed->graph, request->node);
	struct bindings content;
	bool has_it;

	*out = false;
	if (request->problem || !str_eq(request->outcome, OUTCOME_CHANGES) || gate == NO_NODE)
		return 0;
	if (project_has_record(&has_it, push->ctx, pushed->project, request) < 0)
		return -1;
	if (has_it || pushed->report.verdicts.v[gate].forced || is_answered(pushed, request))
		return 0;
	if (bindings_now(&content, pushed, gate) < 0)
		return -1;
	*out = str_eq(request->standing, STANDS) || bindings_equal(&request->content, &content);
	return 0;
}

/* Whether it is of other code than what lands. After a rebase the same code has other blobs. */
static int withdraws(bool *out, struct push *push, const struct pushed_item *pushed,
		     const struct record *newer)
{
	const struct record *ours = item_last_decision(pushed_item_judged(pushed));
	struct grant grant = record_grant(push->ctx, push->tip, newer);
	struct map paths = { 0 };
	const struct replay replay = { .repo = push->repo,
				       .old = push->at_start->snapshot,
				       .diff = &push->diff,
				       .grants = { &grant, 1, 0 },
				       .tip = push->update->tip,
				       .only = &paths,
				       .most_mismatches = 1 };
	struct mismatches mismatches;

	*out = false;
	if (!ours || pushed->has_landed || !newer->code.known || newer->seq < ours->seq ||
	    (newer->seq == ours->seq && strcmp(newer->at, ours->at) <= 0) ||
	    strings_have(&newer->code.builds_on, approval_name(push->ctx, ours)) ||
	    changes_equal(&newer->code.change, &ours->code.change))
		return 0;
	VEC_EACH (change, &ours->code.change)
		map_add(push->ctx, &paths, change->path);
	VEC_EACH (change, &newer->code.change)
		map_add(push->ctx, &paths, change->path);
	if (replay_check(&mismatches, push->ctx, &replay) < 0)
		return -1;
	*out = mismatches.n;
	return 0;
}

static int check_newer(const struct branch_search *search, struct pushed_item *pushed,
		       const struct record *newer)
{
	struct push *push = search->push;
	const struct sink sink = push_sink(push, &pushed->notes);
	bool is_withdrawn = false;

	if (newer && withdraws(&is_withdrawn, push, pushed, newer) < 0) {
		ctx_copy_error(search->ctx, push->ctx);
		return -1;
	}
	if (!is_withdrawn)
		return 0;
	report_finding(
		&sink, RULE_CODE_MOVED, item_last_decision(pushed_item_judged(pushed))->path, 1,
		pushed->id,
		"%s has since approved other code for '%s', on the branch '%s', and that withdraws this approval",
		newer->by, pushed->id, search->branch->name);
	push_advise(push, &pushed->notes,
		    STEP(MERGE_NEWER, push->destination->remote, search->branch->oid));
	return 0;
}

static void report(const struct branch_search *search, struct pushed_item *pushed,
		   const struct record *request)
{
	struct push *push = search->push;
	const struct sink sink = push_sink(push, &pushed->notes);
	const char *path = ctx_strdup(push->ctx, request->path);
	const char *reason =
		request->reason ? span_excerpt(push->ctx, span_of(request->reason), 200) : "";

	report_finding(
		&sink, RULE_CHANGES_REQUESTED, path, 1, ctx_strdup(push->ctx, request->node),
		"%s requested changes at %s, on the branch '%s', and this push leaves that behind%s%s",
		request->by, request->node, search->branch->name, *reason ? ": " : "", reason);
	push_advise_folder(push, pushed);
	push_advise(push, &pushed->notes,
		    STEP(BRING_IN, push->destination->remote, search->branch->oid,
			 push_pathspec(push, path_dir(push->ctx, path))));
}

/* By file names alone, so that most branches cost no judging and no signature. */
static bool has_review_that_we_lack(struct ctx *ctx, const struct item *theirs,
				    const struct item *ours)
{
	VEC_EACH (file, &theirs->files.entries) {
		const char *name = path_below(file->path, theirs->dir);

		if (path_below(name, RECORDS_DIR) && path_may_grant(name) &&
		    !entries_find(&ours->files.entries, path_join(ctx, ours->dir, name)))
			return true;
	}
	return false;
}

static int search_item(struct branch_search *search, struct pushed_item *pushed)
{
	struct item *ours = pushed_item_judged(pushed);
	struct push *push = search->push;
	struct entry folder;
	struct item theirs;

	if (snapshot_find(&folder, search->ctx, search->project.snapshot,
			  path_join(search->ctx,
				    project_item_dir(search->ctx, &search->project, pushed->id),
				    RECORDS_DIR)) < 0)
		return -1;
	if (folder.mode != MODE_TREE ||
	    !map_add(push->ctx, search->seen, ctx_strdup(push->ctx, folder.oid)))
		return 0;
	if (item_open(&theirs, search->ctx, &search->project, pushed->id) < 0)
		return -1;
	if (!has_review_that_we_lack(search->ctx, &theirs, ours))
		return 0;
	if (item_judge(&theirs) < 0)
		return -1;
	VEC_EACH (record, &theirs.records) {
		bool objects;

		if (counts(&objects, push, ours, record) < 0) {
			ctx_copy_error(search->ctx, push->ctx);
			return -1;
		}
		if (objects &&
		    map_add(push->ctx, search->seen, ctx_strdup(push->ctx, record->path)))
			report(search, pushed, record);
	}
	return check_newer(search, pushed, item_last_decision(&theirs));
}

/* An item lands if the push has its code, or a new record of it. */
static bool is_landing(const struct pushed_item *pushed)
{
	return pushed->item && !pushed->is_held &&
	       (pushed->commits.n || pushed->lands_again ||
		(pushed->last_record && pushed->item->report.complete));
}

static int search_branch(struct push *push, struct map *seen, const struct branch_tip *branch,
			 const char *tree)
{
	struct ctx scratch = { 0 };
	struct snapshot snapshot;
	struct branch_search search = { &scratch, push, branch, *push->tip, seen };
	int rc = 0;

	snapshot_of_tree(&snapshot, &scratch, push->repo, tree, branch->name);
	search.project.snapshot = &snapshot;
	for (size_t i = 0; rc == 0 && i < push->items.n; i++)
		if (is_landing(push->items.v[i]))
			rc = search_item(&search, push->items.v[i]);
	return ctx_finish(push->ctx, &scratch, rc);
}

/* A clone cannot read a branch that it has not fetched. An item's own is worth asking for. */
static int require_fetched(struct push *push, const struct branch_tip *branch)
{
	const struct pushed_item *named;
	struct ctx *ctx = push->ctx;
	const char *id;

	if (project_item_of_branch(&id, ctx, push->tip, branch->name) < 0)
		return -1;
	named = id ? map_get(&push->by_id, id) : NULL;
	if (named && is_landing(named))
		return push_fail_unfetched(
			push,
			ctx_format(ctx, "the branch '%s', where a review of '%s' may wait,",
				   branch->name, id),
			branch->oid, branch->name);
	return 0;
}

int push_check_objections(struct push *push)
{
	const struct branch_tips *branches = &push->destination->branches;
	struct strings oids = { 0 }, trees;
	struct map seen = { 0 };
	bool any_landing = false;

	VEC_EACH (pushed, &push->items)
		any_landing |= is_landing(*pushed);
	if (!any_landing)
		return 0;
	VEC_EACH (branch, branches)
		strings_add(push->ctx, &oids, branch->oid);
	if (repo_resolve_all(&trees, push->ctx, push->repo, &oids, "tree") < 0)
		return -1;
	for (size_t i = 0; i < branches->n; i++) {
		if (trees.v[i] && search_branch(push, &seen, &branches->v[i], trees.v[i]) < 0)
			return -1;
		if (!trees.v[i] && require_fetched(push, &branches->v[i]) < 0)
			return -1;
	}
	return 0;
}
