#include "graph/landing/timeline.h"

#include "graph/judge/rounds.h"

#define MOST_ENDS 40
#define MOST_AMENDS 8
/* Reverts that follow each other may be one push, as the commits of one item may. */
#define REVERTS "(reverts)"

/* A final approval that history brings. */
struct later_approval {
	const char *item;
	const char *carrier, *base; /* commits; the second may be NULL */
	size_t position;
	size_t work_starts; /* the first arrival that may hold its work */
};

struct later_approvals {
	struct later_approval **v;
	size_t n, cap;
};

struct arrival_facts {
	struct strings folders; /* the items whose folders it changes */
	struct strings named;   /* by its commits that have code */
	struct strings code;    /* paths */
};

static void add_approval(struct map *index, struct ctx *ctx, const char *key,
			 struct later_approval *approval)
{
	struct later_approvals *list = map_get(index, key);

	if (!list) {
		list = NEW(ctx, struct later_approvals);
		map_put(ctx, index, ctx_strdup(ctx, key), list);
	}
	VEC_PUSH(ctx, list, approval);
}

struct timeline_reader {
	struct timeline *timeline;
	const struct project *project;
	struct later_approvals approvals;
};

/* Work begins after its base, which is followed back to the branch's own line. */
static size_t start_of_work(const struct timeline *timeline, const char *base)
{
	const struct arrival *arrival;

	while (base && (arrival = map_get(&timeline->arrival_of, base))) {
		const struct commit *commit = arrival->brought.v;

		if (str_eq(arrival->commit->oid, base))
			return (size_t)(arrival - timeline->arrivals.v) + 1;
		while (!str_eq(commit->oid, base))
			commit++;
		base = commit->parents.n ? commit->parents.v[0] : NULL;
	}
	return 0;
}

/* Whether the record counts is the push gate's to say. Here it is only a place to look. */
static int note_record(struct timeline_reader *reader, struct ctx *scratch,
		       const struct file_change *change, const struct commit *commit)
{
	struct timeline *timeline = reader->timeline;
	struct ctx *ctx = timeline->ctx;
	const char *id = project_folder_owner(ctx, reader->project, change->path);
	struct later_approval *approval;
	struct record record;

	if (!id)
		return 0;
	if (record_read_blob(&record, scratch, reader->project->snapshot->repo, change->path,
			     change->after.oid) < 0)
		return -1;
	if (str_eq(record.outcome, OUTCOME_CHANGES) ||
	    !(record.code.known || record.code.patch_ids.n))
		return 0;
	approval = NEW(ctx, struct later_approval);
	*approval = (struct later_approval){
		id, commit->oid, .base = record.code.base ? ctx_strdup(ctx, record.code.base) : NULL
	};
	VEC_PUSH(ctx, &reader->approvals, approval);
	add_approval(&timeline->approvals_by_item, ctx, id, approval);
	VEC_EACH (file, &record.code.change)
		add_approval(&timeline->approvals_by_path, ctx, file->path, approval);
	return 0;
}

static int read_approvals(struct timeline_reader *reader, const struct commit *commit)
{
	VEC_EACH (change, &commit->changes) {
		struct ctx scratch = { 0 };

		if (!change->before.mode && file_version_is_file(change->after) &&
		    path_may_grant(change->path) &&
		    ctx_finish(reader->timeline->ctx, &scratch,
			       note_record(reader, &scratch, change, commit)) < 0)
			return -1;
	}
	return 0;
}

static void note_time(struct timeline *timeline, const char *id, const struct commit *commit)
{
	struct times *times = map_get(&timeline->times_by_item, id);

	if (!times) {
		times = NEW(timeline->ctx, struct times);
		map_put(timeline->ctx, &timeline->times_by_item, id, times);
	}
	if (!times->n || times->v[times->n - 1] != commit->authored_at)
		VEC_PUSH(timeline->ctx, times, commit->authored_at);
}

static void note_commit(struct timeline_reader *reader, const struct commit *commit,
			size_t position)
{
	struct timeline *timeline = reader->timeline;
	struct arrival_facts *facts = &timeline->facts[position];
	struct ctx *ctx = timeline->ctx;
	const size_t code_before = facts->code.n;
	struct mentions mentions;

	VEC_EACH (change, &commit->changes) {
		const char *id = project_folder_owner(ctx, reader->project, change->path);

		if (!id && project_is_code(reader->project, change->path))
			strings_add(ctx, &facts->code, change->path);
		if (!id)
			continue;
		strings_add_once(ctx, &facts->folders, id);
		note_time(timeline, id, commit);
	}
	if (span_find(commit->message, REVERT_WORDS))
		strings_add_once(ctx, &facts->folders, REVERTS);
	if (facts->code.n == code_before)
		return;
	mentions = project_mentions(ctx, reader->project, commit->message);
	VEC_EACH (name, &mentions.names) {
		strings_add_once(ctx, &facts->named, *name);
		note_time(timeline, *name, commit);
	}
}

int timeline_read(struct timeline *out, struct ctx *ctx, const struct project *project,
		  const struct commits *commits, struct line_clues clues)
{
	struct timeline_reader reader = { .timeline = out, .project = project };

	*out = (struct timeline){ .ctx = ctx };
	VEC_EACH (commit, commits)
		if (read_approvals(&reader, commit) < 0)
			return -1;
	VEC_EACH (approval, &reader.approvals) {
		map_add(ctx, &clues.carriers, (*approval)->carrier);
		if ((*approval)->base)
			map_add(ctx, &clues.bases, (*approval)->base);
	}
	out->arrivals = line_find(ctx, commits, &clues);
	out->facts = ctx_zalloc(ctx, out->arrivals.n, sizeof(*out->facts));
	for (size_t position = 0; position < out->arrivals.n; position++) {
		VEC_EACH (commit, &out->arrivals.v[position].brought) {
			map_put(ctx, &out->arrival_of, commit->oid, &out->arrivals.v[position]);
			note_commit(&reader, commit, position);
		}
	}
	VEC_EACH (approval, &reader.approvals) {
		const struct arrival *arrival = map_get(&out->arrival_of, (*approval)->carrier);

		(*approval)->position = (size_t)(arrival - out->arrivals.v);
		(*approval)->work_starts = start_of_work(out, (*approval)->base);
	}
	return 0;
}

/* Keeps in *best the first approval from `first` on whose work may hold that arrival. */
static void find_approval(const struct later_approval **best, const struct map *index,
			  const struct strings *keys, size_t first)
{
	VEC_EACH (key, keys) {
		const struct later_approvals *approvals = map_get(index, *key);

		for (size_t i = 0; approvals && i < approvals->n; i++) {
			const struct later_approval *each = approvals->v[i];

			if (each->position >= first && each->work_starts <= first &&
			    (!*best || each->position < (*best)->position))
				*best = each;
		}
	}
}

static bool have_common(const struct strings *a, const struct strings *b)
{
	VEC_EACH (each, a)
		if (strings_have(b, *each))
			return true;
	return false;
}

/* The last arrival of the unbroken run after `from` that is about those items. */
static size_t end_of_run(const struct timeline *timeline, const struct strings *items, size_t from)
{
	while (from + 1 < timeline->arrivals.n &&
	       (have_common(items, &timeline->facts[from + 1].folders) ||
		have_common(items, &timeline->facts[from + 1].named)))
		from++;
	return from;
}

/* Code waits for the approval that lists it. After that, and without one, an item's next commits
 * may belong too. */
struct positions timeline_ends(size_t *fallback, struct ctx *ctx, const struct timeline *timeline,
			       size_t first)
{
	const struct arrival_facts *facts = &timeline->facts[first];
	const struct later_approval *approval = NULL;
	struct strings items = { facts->named.v, facts->named.n, 0 };
	struct positions ends = { 0 };
	size_t likeliest = first, last;

	find_approval(&approval, &timeline->approvals_by_item, &facts->named, first);
	if (!approval)
		find_approval(&approval, &timeline->approvals_by_path, &facts->code, first);
	VEC_EACH (id, &facts->folders)
		strings_add_once(ctx, &items, *id);
	*fallback = facts->named.n ? end_of_run(timeline, &items, first) : first;
	if (approval) {
		likeliest = approval->position;
		strings_add_once(ctx, &items, approval->item);
		*fallback = *fallback < likeliest ? *fallback : likeliest;
	}
	if (!approval && *fallback > first) /* such commits are granted only together */
		VEC_PUSH(ctx, &ends, *fallback);
	VEC_PUSH(ctx, &ends, likeliest);
	last = end_of_run(timeline, &items, likeliest);
	for (size_t end = likeliest + 1; end <= last && ends.n < MOST_ENDS; end++)
		if (have_common(&items, &timeline->facts[end].folders))
			VEC_PUSH(ctx, &ends, end);
	if (ends.v[ends.n - 1] < last)
		VEC_PUSH(ctx, &ends, last);
	/* An arrival that the push gate takes alone is no part of a push that it refuses. */
	if (likeliest > first)
		VEC_PUSH(ctx, &ends, first);
	return ends;
}

struct times timeline_times_of(const struct timeline *timeline, const char *id)
{
	const struct times *times = map_get(&timeline->times_by_item, id);

	return times ? *times : (struct times){ 0 };
}

struct positions timeline_amends(struct ctx *ctx, const struct timeline *timeline, size_t after,
				 const char *path)
{
	const struct later_approvals *approvals = map_get(&timeline->approvals_by_path, path);
	struct positions ends = { 0 };

	for (size_t end = after + 1; end < timeline->arrivals.n && end <= after + MOST_AMENDS;
	     end++) {
		/* A merge lists no paths of its own. */
		bool is_about_it =
			strings_have(&timeline->facts[end].code, path) ||
			(end == after + 1 && commit_is_merge(timeline->arrivals.v[end].commit));

		for (size_t i = 0; approvals && i < approvals->n; i++)
			is_about_it |= approvals->v[i]->position == end;
		if (is_about_it)
			VEC_PUSH(ctx, &ends, end);
	}
	return ends;
}
