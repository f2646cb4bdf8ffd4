#include "graph/change/replay.h"

#include "common/git/content.h"
#include "common/git/merge.h"
#include "common/text/secret.h"
#include "graph/change/blobs.h"
#include "graph/change/names.h"

/* Choices of order multiply. Beyond so many results, the later ones are dropped. */
#define MOST_RESULTS 64
#define MOST_LINES_SHOWN 20
#define LONGEST_LINE_SHOWN 200

/* What one grant does to one path. */
struct path_step {
	const struct grant *grant;
	struct file_change change;
	struct snapshot *carrier; /* one for all paths of the grant, so a folder is read once */
	bool renames;             /* so it does something, whatever the content is */
};

struct path_steps {
	struct path_step *v;
	size_t n, cap;
};

struct path_task {
	const char *path;
	const struct file_change *pushed; /* NULL if the push leaves the path as it was */
	struct path_steps steps;
	struct strings names; /* of a renamed file */
};

struct results {
	struct file_version *v;
	size_t n, cap;
};

/* The replay of one path. */
struct path_replay {
	const struct replay *replay;
	struct blobs blobs;
	struct file_version old, new;
	struct results results;        /* what the steps so far may have given */
	const struct path_step *stuck; /* the first step that gave nothing */
	struct span conflict;          /* what a merge left, if that is wanted */
	bool lost;                     /* for want of a blob */
	bool met_removal;              /* because one side had deleted the file, or renamed it */
};

static bool results_have(const struct results *results, struct file_version version)
{
	VEC_EACH (result, results)
		if (file_version_equal(*result, version))
			return true;
	return false;
}

static void results_add(struct results *results, struct ctx *ctx, struct file_version version)
{
	if (results->n < MOST_RESULTS && !results_have(results, version))
		VEC_PUSH(ctx, results, version);
}

/* Only the recorded side of a change can be worked out, so an inverse is turned back for that. */
static int read_sides(struct sides_text *out, struct blobs *blobs, const struct grant *grant,
		      const struct file_change *change, struct blob_search search)
{
	const struct file_change recorded = { change->path, change->after, change->before };

	search.base = grant->base;
	search.tip = grant->history ? grant->history : search.tip;
	if (!grant->is_inverse)
		return blobs_recover(out, blobs, change, &search);
	search =
		(struct blob_search){ search.results[0], { search.onto }, search.base, search.tip };
	if (blobs_recover(out, blobs, &recorded, &search) < 0)
		return -1;
	*out = (struct sides_text){ out->after, out->before };
	return 0;
}

/* `search` is for working out the change's blobs, should they be needed and gone. */
static int version_has(bool *out, struct blobs *blobs, struct file_version version,
		       const struct grant *grant, const struct file_change *change,
		       struct blob_search search)
{
	const bool lacks_mode = change->before.mode != change->after.mode && change->before.mode &&
				version.mode != change->after.mode;
	struct sides_text sides;
	struct span text;

	*out = file_version_equal(version, change->after);
	if (*out || lacks_mode || file_version_equal(version, change->before) ||
	    !file_version_is_file(version) || !file_version_is_file(change->after))
		return 0;
	if (read_sides(&sides, blobs, grant, change, search) < 0)
		return -1;
	blobs_read(&text, blobs, version);
	*out = text.p && sides.before.p && sides.after.p &&
	       text_has_change(blobs->ctx, text, sides);
	return 0;
}

int grant_find_in_edit(struct presence *out, struct ctx *ctx, struct repo *repo,
		       const struct grant *grant, const struct file_change *change,
		       const struct file_change *edit)
{
	const struct blob_search search = { .onto = edit->before, .results = { edit->after } };
	struct ctx scratch = { 0 };
	struct blobs blobs = { .ctx = &scratch, .repo = repo, .path = change->path };
	int rc = version_has(&out->after, &blobs, edit->after, grant, change, search);

	out->before = out->after;
	if (rc == 0 && !file_version_equal(edit->before, edit->after))
		rc = version_has(&out->before, &blobs, edit->before, grant, change, search);
	return ctx_finish(ctx, &scratch, rc);
}

struct grant grant_inverse(struct ctx *ctx, struct grant grant)
{
	const struct file_changes forward = grant.change;

	grant.change = (struct file_changes){ 0 };
	VEC_EACH (change, &forward)
		VEC_PUSH(ctx, &grant.change,
			 (struct file_change){ change->path, change->after, change->before });
	grant.is_inverse = !grant.is_inverse;
	return grant;
}

static int merge_contents(struct results *out, struct path_replay *path, struct file_version onto,
			  const struct path_step *step, uint32_t mode)
{
	struct blob_search search = { onto, { path->new }, .tip = path->replay->tip };
	struct blobs *blobs = &path->blobs;
	struct sides_text granted;
	struct texts merged;
	struct span ours;

	if (step->carrier->tree &&
	    file_version_at(&search.results[1], blobs->ctx, step->carrier, blobs->path) < 0)
		return -1;
	blobs_read(&ours, blobs, onto);
	if (!ours.p)
		return 0;
	if (read_sides(&granted, blobs, step->grant, &step->change, search) < 0)
		return -1;
	if (!granted.before.p || !granted.after.p) {
		path->lost = true;
		return 0;
	}
	merged = merge_texts(blobs->ctx, granted.before, ours, granted.after);
	if (!merged.n && path->replay->keeps_texts)
		path->conflict =
			merge_with_markers(blobs->ctx, granted.before, ours, granted.after,
					   (const char *[]){ "the new base", "as reviewed" });
	VEC_EACH (text, &merged) {
		struct file_version result = { .mode = mode };

		if (blobs_add(&result.oid, blobs, *text) < 0)
			return -1;
		results_add(out, blobs->ctx, result);
	}
	return 0;
}

/* Adds what the step may make of `onto`; nothing if they conflict. Mode and content merge apart. */
static int apply(struct results *out, struct path_replay *path, struct file_version onto,
		 const struct path_step *step)
{
	const struct file_version before = step->change.before, after = step->change.after;
	const uint32_t mode = onto.mode == before.mode ? after.mode : onto.mode;
	const struct blob_search search = { onto, { path->new }, .tip = path->replay->tip };
	struct ctx *ctx = path->blobs.ctx;
	/* Whether both sides deleted it, or one moved it, shows once its names are known. */
	const bool may_have_moved =
		!onto.mode && !after.mode && !path->blobs.names.n && !step->grant->may_conflict;
	bool has_it = false;

	/* A file that is to be deleted need never have been on this branch. */
	if (step->grant->must_be_new && !step->renames && onto.mode &&
	    version_has(&has_it, &path->blobs, onto, step->grant, &step->change, search) < 0)
		return -1;
	if (has_it)
		return 0;
	if (file_version_equal(onto, before)) {
		results_add(out, ctx, after);
	} else if (!may_have_moved &&
		   (file_version_equal(onto, after) || file_version_equal(before, after))) {
		results_add(out, ctx, onto);
	} else if (!onto.mode || !after.mode) {
		path->met_removal = true;
	} else if (!file_version_is_file(onto) || !file_version_is_file(after) ||
		   (!before.mode && onto.mode != after.mode)) {
		return 0;
	} else if (str_eq(onto.oid, before.oid)) {
		results_add(out, ctx, (struct file_version){ mode, after.oid });
	} else if (str_eq(after.oid, before.oid) || str_eq(after.oid, onto.oid)) {
		results_add(out, ctx, (struct file_version){ mode, onto.oid });
	} else {
		return merge_contents(out, path, onto, step, mode);
	}
	return 0;
}

static int take_steps(struct path_replay *path, const struct path_steps *steps)
{
	struct results since_approval = { 0 }, since_start = { 0 };
	struct ctx *ctx = path->blobs.ctx;

	path->stuck = NULL;
	path->results = (struct results){ 0 };
	results_add(&path->results, ctx, path->old);
	VEC_EACH (step, steps) {
		const enum grant_kind kind = step->grant->kind;
		struct results onto = path->results;

		VEC_EACH (result, &path->results) {
			results_add(&since_approval, ctx, *result);
			results_add(&since_start, ctx, *result);
		}
		if (kind == GRANT_APPROVAL) {
			onto = since_approval;
			since_approval = (struct results){ 0 };
		} else if (kind == GRANT_SIGNED || kind == GRANT_TESTED) {
			onto = since_start;
		}
		path->results = (struct results){ 0 };
		for (size_t i = onto.n; i-- > 0;)
			if (apply(&path->results, path, onto.v[i], step) < 0)
				return -1;
		if (path->results.n)
			path->stuck = NULL;
		else if (!path->stuck)
			path->stuck = step;
	}
	return 0;
}

/* Commits that follow each other as one step, which is how git merges a branch. */
static struct path_steps joined(struct ctx *ctx, const struct path_steps *steps)
{
	struct path_steps out = { 0 };

	VEC_EACH (step, steps) {
		struct path_step *last = out.n ? &out.v[out.n - 1] : NULL;
		const bool is_commit =
			step->grant->kind == GRANT_FREE || step->grant->kind == GRANT_LISTED;

		if (last && is_commit && last->grant->kind == step->grant->kind &&
		    file_version_equal(last->change.after, step->change.before))
			last->change.after = step->change.after;
		else
			VEC_PUSH(ctx, &out, *step);
	}
	return out;
}

static bool is_obligatory(const struct path_steps *steps)
{
	VEC_EACH (step, steps)
		if (step->grant->kind != GRANT_FREE && step->grant->kind != GRANT_SIGNED)
			return true;
	return false;
}

/* Whether nothing but commits that may conflict has to do with the path. */
static bool may_conflict(const struct replay *replay, const struct path_task *task)
{
	VEC_EACH (step, &task->steps)
		if (!step->grant->may_conflict)
			return false;
	return !replay->held || !map_get(replay->held, task->path);
}

static uint32_t first_differing_line(struct span a, struct span b)
{
	uint32_t line = 1;

	for (size_t i = 0; i < a.n && i < b.n && a.p[i] == b.p[i]; i++)
		line += a.p[i] == '\n';
	return line;
}

static void put_lines(struct buf *out, struct span diff)
{
	struct span line;

	for (size_t count = 0; count < MOST_LINES_SHOWN && span_split(&line, &diff, '\n'); count++)
		buf_printf(out, "    %.*s\n",
			   (int)(line.n < LONGEST_LINE_SHOWN ? line.n : LONGEST_LINE_SHOWN),
			   line.p);
	if (diff.n)
		buf_puts(out, "    ...\n");
}

static void describe(struct mismatch *mismatch, struct ctx *ctx, struct blobs *blobs)
{
	const struct file_version granted = mismatch->granted, pushed = mismatch->pushed;
	struct buf out = BUF(ctx);
	struct span before, after;

	mismatch->line = 1;
	mismatch->size = blobs_count_changes(blobs, granted, pushed);
	if (!granted.mode || !pushed.mode)
		buf_printf(&out, "    the file is %s\n", pushed.mode ? "added" : "missing");
	else if (granted.mode != pushed.mode)
		buf_printf(&out, "    -mode %o\n    +mode %o\n", (unsigned)granted.mode,
			   (unsigned)pushed.mode);
	blobs_read(&before, blobs, granted);
	blobs_read(&after, blobs, pushed);
	if (before.p && after.p && !content_is_binary(before) && !content_is_binary(after)) {
		put_lines(&out, span_of(secret_mask(blobs->ctx,
						    content_diff(blobs->ctx, before, after).p)));
		if (!span_same(before, after))
			mismatch->line = first_differing_line(before, after);
	} else if (granted.mode && pushed.mode && !str_eq(granted.oid, pushed.oid)) {
		buf_printf(&out, "    -object %.12s\n    +object %.12s\n", granted.oid, pushed.oid);
	}
	mismatch->lines = buf_text(&out);
}

/* The mismatch outlives the path's own context. */
static struct mismatch mismatch_of(struct ctx *ctx, struct path_replay *path,
				   const struct path_task *task)
{
	struct mismatch mismatch = { .kind = MISMATCH_DIFFERS,
				     .path = task->path,
				     .granted = path->old,
				     .pushed = path->new };

	if (path->results.n)
		mismatch.granted = path->results.v[0];
	else if (path->lost)
		mismatch.kind = MISMATCH_LOST;
	else
		mismatch.kind = path->met_removal ? MISMATCH_REMOVED : MISMATCH_CONFLICT;
	VEC_EACH (step, &task->steps)
		if (step->grant->kind != GRANT_FREE && (path->results.n || step <= path->stuck))
			mismatch.grant = step->grant;
	if (path->replay->keeps_texts && path->results.n)
		blobs_read(&path->conflict, &path->blobs, mismatch.granted);
	if (path->conflict.p)
		mismatch.expected =
			(struct span){ span_dup(ctx, path->conflict), path->conflict.n };
	describe(&mismatch, ctx, &path->blobs);
	if (mismatch.granted.oid)
		mismatch.granted.oid = ctx_strdup(ctx, mismatch.granted.oid);
	return mismatch;
}

enum path_outcome {
	PATH_HOLDS,
	PATH_DIFFERS,
	PATH_MAY_HAVE_MOVED, /* it holds, and git may have carried its change to a new name */
};

static int replay_path(enum path_outcome *out, struct path_replay *path,
		       const struct path_task *task)
{
	const struct path_steps fewer = joined(path->blobs.ctx, &task->steps);

	*out = PATH_HOLDS;
	if (take_steps(path, &fewer) < 0)
		return -1;
	if (fewer.n < task->steps.n && !results_have(&path->results, path->new) &&
	    (path->results.n || !may_conflict(path->replay, task)) &&
	    take_steps(path, &task->steps) < 0)
		return -1;
	if (results_have(&path->results, path->new))
		return 0;
	if (path->stuck && may_conflict(path->replay, task))
		*out = path->met_removal ? PATH_MAY_HAVE_MOVED : PATH_HOLDS;
	else if (task->pushed || is_obligatory(&task->steps))
		*out = PATH_DIFFERS;
	return 0;
}

struct checker {
	struct ctx *ctx;
	const struct replay *replay;
	VEC(struct path_task *) tasks;
	struct map by_path;
	struct mismatches *mismatches;
	bool saw_rename;
};

static struct path_task *task_for(struct checker *checker, const char *path)
{
	struct path_task *task = map_get(&checker->by_path, path);

	if (!task) {
		task = NEW(checker->ctx, struct path_task);
		task->path = path;
		map_put(checker->ctx, &checker->by_path, path, task);
		if (!checker->replay->only || map_get(checker->replay->only, path))
			VEC_PUSH(checker->ctx, &checker->tasks, task);
	}
	return task;
}

static int check_path(struct checker *checker, const struct path_task *task)
{
	const struct replay *replay = checker->replay;
	struct ctx scratch = { 0 };
	struct path_replay path = { .replay = replay,
				    .blobs = { .ctx = &scratch,
					       .repo = replay->repo,
					       .path = task->path,
					       .names = task->names } };
	enum path_outcome outcome;
	int rc;

	if (task->pushed)
		path.old = task->pushed->before;
	else if (file_version_at(&path.old, checker->ctx, replay->old, task->path) < 0)
		return -1;
	path.new = task->pushed ? task->pushed->after : path.old;
	rc = replay_path(&outcome, &path, task);
	if (rc < 0)
		ctx_copy_error(checker->ctx, &scratch);
	else if (outcome == PATH_DIFFERS)
		VEC_PUSH(checker->ctx, checker->mismatches, mismatch_of(checker->ctx, &path, task));
	checker->saw_rename |= rc == 0 && outcome == PATH_MAY_HAVE_MOVED;
	ctx_release(&scratch);
	return rc;
}

/*
 * If a commit that may conflict meets a deleted file, that may be a rename, and git's merge then
 * changes a file that no grant names. So those paths go first, and may excuse the others.
 */
static int check_paths(struct checker *checker, size_t most)
{
	const struct replay *replay = checker->replay;
	struct mismatches *found = checker->mismatches;

	VEC_EACH (task, &checker->tasks) {
		const bool goes_first = (*task)->steps.n && may_conflict(replay, *task);

		if (goes_first && found->n < most && check_path(checker, *task) < 0)
			return -1;
	}
	if (checker->saw_rename)
		found->n = 0;
	VEC_EACH (task, &checker->tasks) {
		const bool is_deleted = (*task)->pushed && !(*task)->pushed->after.mode;
		const bool may_be_new_name = checker->saw_rename && !is_deleted;

		if (may_conflict(replay, *task) && ((*task)->steps.n || may_be_new_name))
			continue;
		if (found->n < most && check_path(checker, *task) < 0)
			return -1;
	}
	return 0;
}

static bool enters_lane(const struct lanes *lanes, const char *from, const char *to)
{
	for (size_t i = 0; lanes && i < lanes->n; i++)
		if (lanes->v[i].requires_item && lane_has_path(&lanes->v[i], to) &&
		    !lane_has_path(&lanes->v[i], from))
			return true;
	return false;
}

/* What the push does to the file that has had those names. *is_one is false if it finds two. */
static int read_pushed_move(struct move *out, bool *is_one, const struct checker *checker,
			    const struct strings *names)
{
	struct map by_path = { 0 };

	VEC_EACH (name, names) {
		const struct file_change *pushed = changes_find(checker->replay->diff, *name);
		struct file_change *change = NEW(checker->ctx, struct file_change);

		if (!pushed &&
		    file_version_at(&change->before, checker->ctx, checker->replay->old, *name) < 0)
			return -1;
		change->after = change->before;
		*change = pushed ? *pushed : *change;
		map_put(checker->ctx, &by_path, *name, change);
	}
	*is_one = move_read(out, &by_path, names);
	return 0;
}

/* False unless the grants give the file the name that it is pushed under. */
static bool gather_steps(struct path_task *task, const struct checker *checker,
			 const struct move *pushed)
{
	const char *name = pushed->from, *granted = NULL, *before;

	VEC_EACH (grant, &checker->replay->grants) {
		struct path_step step = { 0 };
		struct map by_path = { 0 };
		struct move move;

		VEC_EACH (each, &task->names) {
			const struct path_task *own = map_get(&checker->by_path, *each);

			for (size_t i = 0; own && i < own->steps.n; i++) {
				if (own->steps.v[i].grant != grant)
					continue;
				step = own->steps.v[i];
				map_put(checker->ctx, &by_path, *each, &own->steps.v[i].change);
			}
		}
		if (!step.grant)
			continue;
		before = name;
		if (!move_read(&move, &by_path, &task->names) || !move_apply(&name, &move) ||
		    (name && !grant->may_conflict &&
		     enters_lane(checker->replay->lanes, move.change.path, name)))
			return false;
		granted = grant->may_conflict ? granted : move.change.path;
		step.change = move.change;
		step.renames = before && name && !str_eq(before, name);
		VEC_PUSH(checker->ctx, &task->steps, step);
	}
	return granted && (name == pushed->to || str_eq(name, pushed->to));
}

/* A file that does not hold path by path is replayed again as one, under all of its names. */
static int check_renamed_files(struct checker *checker)
{
	const struct mismatches by_path = *checker->mismatches;
	struct map names, tried = { 0 }, settled = { 0 };

	if (replay_find_names(&names, checker->ctx, checker->replay) < 0)
		return -1;
	*checker->mismatches = (struct mismatches){ 0 };
	VEC_EACH (mismatch, &by_path) {
		const struct strings *all = map_get(&names, mismatch->path);
		struct move pushed;
		bool is_one;

		if (all && map_add(checker->ctx, &tried, all->v[0])) {
			struct path_task task = { .pushed = &pushed.change, .names = *all };

			if (read_pushed_move(&pushed, &is_one, checker, all) < 0)
				return -1;
			task.path = pushed.change.path;
			if (is_one && task.path && gather_steps(&task, checker, &pushed) &&
			    map_add(checker->ctx, &settled, all->v[0]) &&
			    check_path(checker, &task) < 0)
				return -1;
		}
		if (!all && mismatch->kind == MISMATCH_REMOVED) {
			struct path_task *task = task_for(checker, mismatch->path);

			strings_add(checker->ctx, &task->names, task->path);
			if (check_path(checker, task) < 0)
				return -1;
		} else if (!all || !map_get(&settled, all->v[0])) {
			VEC_PUSH(checker->ctx, checker->mismatches, *mismatch);
		}
	}
	return 0;
}

/* A file that the target has in that very form, as after a squash of the item beneath, is no
 * change. */
static int is_in_target(bool *out, struct ctx *ctx, const struct replay *replay,
			const struct file_change *change)
{
	struct entry there;

	*out = false;
	if (!replay->target)
		return 0;
	if (snapshot_find(&there, ctx, replay->target, change->path) < 0)
		return -1;
	*out = there.mode == change->after.mode &&
	       (!there.mode || str_eq(there.oid, change->after.oid));
	return 0;
}

int replay_check(struct mismatches *out, struct ctx *ctx, const struct replay *replay)
{
	struct checker checker = { .ctx = ctx, .replay = replay, .mismatches = out };
	const size_t most = replay->most_mismatches ? replay->most_mismatches : MOST_MISMATCHES;
	struct map granted = { 0 };
	bool may_rename = false;

	*out = (struct mismatches){ 0 };
	for (size_t i = 0; replay->target && i < replay->grants.n; i++)
		VEC_EACH (change, &replay->grants.v[i].change)
			map_add(ctx, &granted, change->path);
	VEC_EACH (change, replay->diff) {
		bool has_landed = false;

		if (!map_get(&granted, change->path) &&
		    is_in_target(&has_landed, ctx, replay, change) < 0)
			return -1;
		if (!has_landed)
			task_for(&checker, change->path)->pushed = change;
	}
	VEC_EACH (grant, &replay->grants) {
		struct snapshot *carrier = NEW(ctx, struct snapshot);

		snapshot_of_tree(carrier, ctx, replay->repo, grant->carrier, "");
		VEC_EACH (change, &grant->change) {
			struct path_task *task = task_for(&checker, change->path);

			VEC_PUSH(ctx, &task->steps,
				 (struct path_step){ grant, *change, .carrier = carrier });
		}
	}
	if (check_paths(&checker, most) < 0 ||
	    (out->n && replay_may_rename(&may_rename, ctx, replay) < 0))
		return -1;
	if (may_rename && out->n >= most) {
		out->n = 0;
		if (check_paths(&checker, SIZE_MAX) < 0)
			return -1;
	}
	if (may_rename && check_renamed_files(&checker) < 0)
		return -1;
	out->n = out->n < most ? out->n : most;
	return 0;
}
