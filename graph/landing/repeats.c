/*
 * Approvals that a push does not bring: it lands one on another branch or after its revert, or
 * takes one back. Either way it is the whole change. Commits only suggest which; the replay
 * decides.
 */
#include "common/base/path.h"
#include "common/text/encoding.h"
#include "graph/change/lanes.h"
#include "graph/change/names.h"
#include "graph/judge/quorum.h"
#include "graph/judge/rounds.h"
#include "graph/landing/landing.h"

/* A record that lists a change, before anybody has asked whether it counts. */
struct listed {
	const char *id;
	struct record record;
	bool is_on_branch;
};

struct listing {
	VEC(struct listed) records;
	struct map seen; /* file names */
};

static bool touches(const struct file_changes *changes, const struct map *paths)
{
	VEC_EACH (change, changes)
		if (map_get(paths, change->path))
			return true;
	return false;
}

static int list_tree(struct listing *out, struct push *push, const struct project *project,
		     const struct map *paths)
{
	VEC_EACH (root, &project->roots) {
		struct entries files;

		if (snapshot_list(&files, push->ctx, project->snapshot, root->spec_dir) < 0)
			return -1;
		VEC_EACH (file, &files) {
			struct listed listed = { .is_on_branch = project == push->at_start };

			listed.id = path_may_grant(file->path) && entry_is_file(file)
					    ? push_record_owner(push, file->path)
					    : NULL;
			if (!listed.id || !map_add(push->ctx, &out->seen, path_base(file->path)))
				continue;
			if (record_read_blob(&listed.record, push->ctx, push->repo, file->path,
					     file->oid) < 0)
				return -1;
			if (!listed.record.problem &&
			    !str_eq(listed.record.outcome, OUTCOME_CHANGES) &&
			    (touches(&listed.record.code.change, paths) ||
			     map_get(&push->by_id, listed.id)))
				VEC_PUSH(push->ctx, &out->records, listed);
		}
	}
	return 0;
}

static int compare_listed(const void *a, const void *b)
{
	const struct record *x = &((const struct listed *)a)->record,
			    *y = &((const struct listed *)b)->record;
	const int by_time = strcmp(x->at, y->at);

	return by_time ? by_time : strcmp(x->path, y->path);
}

/* Those of the branch and of the default branch that have one of the paths, or may have it under
 * another name since the push is about their item. The oldest come first. */
static int list_records(struct listing *out, struct push *push, const struct map *paths)
{
	struct project *home;

	*out = (struct listing){ 0 };
	if (list_tree(out, push, push->at_start, paths) < 0)
		return -1;
	if (push->default_commit && !str_eq(push->default_commit, push->start) &&
	    (push_project_at(&home, push, push->default_commit) < 0 ||
	     list_tree(out, push, home, paths) < 0))
		return -1;
	VEC_SORT(&out->records, compare_listed);
	return 0;
}

/* Whether the branch has all of a change, although it may lack the record. */
static int branch_has(bool *out, struct push *push, const struct grant *grant)
{
	*out = true;
	for (size_t i = 0; *out && i < grant->change.n; i++) {
		struct file_change now = { .path = grant->change.v[i].path };
		struct presence presence;

		if (file_version_at(&now.before, push->ctx, push->at_start->snapshot, now.path) < 0)
			return -1;
		now.after = now.before;
		if (grant_find_in_edit(&presence, push->ctx, push->repo, grant, &grant->change.v[i],
				       &now) < 0)
			return -1;
		*out = presence.after;
	}
	return 0;
}

/* Whether `later` was written on top of the grant's change, and does not leave all of it there. */
static int takes_out(bool *out, struct push *push, const struct grant *later,
		     const struct grant *grant)
{
	*out = false;
	for (size_t i = 0; !*out && i < later->change.n; i++) {
		const struct file_change *edit = &later->change.v[i],
					 *own = changes_find(&grant->change, edit->path);
		struct presence presence;

		if (own &&
		    grant_find_in_edit(&presence, push->ctx, push->repo, grant, own, edit) < 0)
			return -1;
		*out = own && presence.before && !presence.after;
	}
	return 0;
}

static int is_overruled(bool *out, struct push *push, const struct listing *listing,
			const struct record *record)
{
	struct grant grant = record_grant(push->ctx, push->tip, record);

	grant.history = push->default_commit;
	*out = false;
	for (size_t i = 0; !*out && i < listing->records.n; i++) {
		const struct listed *other = &listing->records.v[i];
		struct grant later = record_grant(push->ctx, push->tip, &other->record);

		later.history = push->default_commit;
		if (strcmp(other->record.at, record->at) < 0)
			continue;
		if (takes_out(out, push, &later, &grant) < 0 ||
		    (*out && !other->is_on_branch && branch_has(out, push, &later) < 0))
			return -1;
	}
	return 0;
}

int landing_was_overruled(bool *out, struct landing *landing, const struct record *record)
{
	struct listing listing;
	struct map paths = { 0 };

	VEC_EACH (change, &record->code.change)
		map_add(landing->push->ctx, &paths, change->path);
	if (list_records(&listing, landing->push, &paths) < 0)
		return -1;
	return is_overruled(out, landing->push, &listing, record);
}

struct search {
	struct landing *landing;
	struct push *push;
	struct map open; /* a set: the paths that no other grant explains */
	struct listing listing;
	struct map renamed; /* a set: the records that were granted under other names */
};

static int edits_bring(bool *out, struct search *search, const struct grant *grant,
		       const struct file_changes *edits)
{
	*out = false;
	for (size_t i = 0; !*out && i < edits->n; i++) {
		const struct file_change *edit = &edits->v[i];
		const struct file_change *own = map_get(&search->open, edit->path)
							? changes_find(&grant->change, edit->path)
							: NULL;
		struct presence presence;

		if (own && grant_find_in_edit(&presence, search->push->ctx, search->push->repo,
					      grant, own, edit) < 0)
			return -1;
		*out = own && !presence.before && presence.after;
	}
	return 0;
}

/* Sets the position to that of the last commit that brings a part of the grant, if the push has
 * any. */
static int locate(bool *found, struct placed_grant *placed, struct search *search)
{
	struct push *push = search->push;

	*found = false;
	for (size_t i = push->commits.n; !*found && i-- > 0;) {
		placed->position = i;
		if (edits_bring(found, search, &placed->grant, &push->pushed[i].code) < 0)
			return -1;
	}
	if (*found)
		return 0;
	placed->position = push->commits.n;
	return edits_bring(found, search, &placed->grant, &push->diff);
}

/* That record, if it is a round of the item; else NULL. */
static const struct record *find_round(const struct item *item, const struct record *listed)
{
	const struct reviews rounds = item_rounds(item);

	VEC_EACH (round, &rounds)
		if (str_eq(path_base((*round)->path), path_base(listed->path)))
			return *round;
	return NULL;
}

/* Whether the item may land, and enough people have approved this very change. */
static bool counts_today(const struct item *item, const struct record *round)
{
	struct reviews agreeing = { 0 };

	VEC_EACH (record, &item->records)
		if (record_is_final_approval(item, record) &&
		    changes_equal(&record->code.change, &round->code.change))
			VEC_PUSH(item->ctx, &agreeing, record);
	return item->report.complete &&
	       (round->kind == RECORD_FORCE ||
		!gate_shortfall(item, graph_final_gate(item->graph), &agreeing).text);
}

static int may_land_again(bool *out, struct search *search, const struct listed *listed,
			  struct grant *grant)
{
	struct push *push = search->push;
	struct pushed_item *pushed = push_item(push, listed->id);
	const struct record *round;
	const struct item *item;
	bool overruled;

	*out = false;
	if (push_judge_item(push, pushed) < 0)
		return -1;
	if (!pushed->item || pushed->is_held)
		return 0;
	if (push_apply_lanes_to(push, pushed, &grant->change) < 0 ||
	    is_overruled(&overruled, push, &search->listing, &listed->record) < 0)
		return -1;
	item = pushed_item_judged(pushed);
	round = find_round(item, &listed->record);
	grant->owner = pushed;
	if (round && !overruled && !item_is_sent_back(item))
		*out = (pushed->has_landed && !pushed->lane) || counts_today(item, round);
	return 0;
}

static int may_be_reverted(bool *out, struct search *search, const struct listed *listed,
			   const struct grant *grant)
{
	struct push *push = search->push;
	const struct policy *policy = push->tip->policy;
	struct project *tree = push->at_start;
	struct item *item;
	const char *why;

	*out = !policy->require_item ||
	       lane_of_loose_code(&why, push->ctx, push->tip, &grant->change, true);
	VEC_EACH (change, &grant->change)
		*out &= !lanes_requiring(&policy->lanes, change->path);
	if ((!listed->is_on_branch && push_project_at(&tree, push, push->default_commit) < 0) ||
	    item_find(&item, push->ctx, tree, listed->id) < 0)
		return -1;
	*out &= item && find_round(item, &listed->record);
	return 0;
}

static int consider(struct search *search, const struct listed *listed, bool is_revert)
{
	struct push *push = search->push;
	struct placed_grant placed = { .grant = record_grant(push->ctx, push->tip,
							     &listed->record) };
	struct file_changes recorded;
	bool is_wanted;

	if (is_revert)
		placed.grant = grant_inverse(push->ctx, placed.grant);
	recorded = placed.grant.change;
	if (grant_follow_renames(&placed.grant, push->ctx, push->at_start->snapshot, false) < 0)
		return -1;
	/* To take it out under its new names, and to land it again, would undo the renames. */
	if (map_get(&search->renamed, listed->record.path))
		return 0;
	placed.grant.must_be_new = true;
	/* Searching history for a lost blob is slow, so it is kept for the items that are named. */
	placed.grant.history = map_get(&push->by_id, listed->id) ? push->default_commit : NULL;
	if (locate(&is_wanted, &placed, search) < 0)
		return -1;
	placed.grant.history = push->default_commit;
	if (is_wanted &&
	    (is_revert ? may_be_reverted(&is_wanted, search, listed, &placed.grant)
		       : may_land_again(&is_wanted, search, listed, &placed.grant)) < 0)
		return -1;
	if (is_wanted)
		VEC_PUSH(push->ctx, &search->landing->others, placed);
	if (is_wanted && !changes_equal(&recorded, &placed.grant.change))
		map_add(push->ctx, &search->renamed, listed->record.path);
	return 0;
}

/* A commit may look like a part of an approval by chance, or be undone by the next. */
static int drop_misfits(struct landing *landing, size_t first)
{
	struct mismatches with, without;

	if (landing_replay(&with, landing, SIZE_MAX) < 0)
		return -1;
	for (size_t i = first; with.n && i < landing->others.n; i++) {
		struct grant *grant = &landing->others.v[i].grant;
		const struct grant kept = *grant;

		*grant = (struct grant){ .kind = GRANT_FREE };
		if (landing_replay(&without, landing, SIZE_MAX) < 0)
			return -1;
		if (without.n <= with.n)
			with = without;
		else
			*grant = kept;
	}
	return 0;
}

/* For the audit: the commits that have nothing but the paths of a revert are in that lane. */
static void note_lane(struct push *push, const struct placed_grant *placed)
{
	const struct policy *policy = push->tip->policy;
	const struct lane *lane = lanes_find_revert(&policy->lanes);

	for (size_t i = 0; lane && placed->grant.is_inverse && i < push->commits.n; i++) {
		struct pushed_commit *commit = &push->pushed[i];
		bool is_part = commit->code.n && !commit->is_granted && !commit->items.n;

		VEC_EACH (change, &commit->code)
			is_part &= changes_find(&placed->grant.change, change->path) != NULL;
		if (is_part)
			commit->lane = lane->name;
	}
}

int landing_grant_repeats(struct landing *landing)
{
	struct search search = { .landing = landing, .push = landing->push };
	const size_t first = landing->others.n;
	struct push *push = landing->push;
	struct mismatches mismatches;

	if (landing_replay(&mismatches, landing, SIZE_MAX) < 0)
		return -1;
	VEC_EACH (mismatch, &mismatches)
		map_add(push->ctx, &search.open, mismatch->path);
	if (list_records(&search.listing, push, &search.open) < 0)
		return -1;
	for (size_t i = search.listing.records.n;
	     policy_takes_reverts(push->tip->policy) && i-- > 0;)
		if (consider(&search, &search.listing.records.v[i], true) < 0)
			return -1;
	VEC_EACH (listed, &search.listing.records)
		if (consider(&search, listed, false) < 0)
			return -1;
	if (landing->others.n > first && drop_misfits(landing, first) < 0)
		return -1;
	for (size_t i = first; i < landing->others.n; i++) {
		const struct grant *grant = &landing->others.v[i].grant;

		note_lane(push, &landing->others.v[i]);
		VEC_EACH (pushed, &push->items)
			(*pushed)->lands_again |= grant->owner == *pushed;
	}
	return 0;
}
