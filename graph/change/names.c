#include "graph/change/names.h"

int replay_may_rename(bool *out, struct ctx *ctx, const struct replay *replay)
{
	struct map pushed = { 0 };

	*out = false;
	changes_index(&pushed, ctx, replay->diff);
	VEC_EACH (grant, &replay->grants) {
		for (size_t i = 0; !*out && !grant->may_conflict && i < grant->change.n; i++) {
			const struct file_change *change = &grant->change.v[i],
						 *edit = map_get(&pushed, change->path);
			struct file_version old = edit ? edit->before : (struct file_version){ 0 };

			if (!edit && file_version_at(&old, ctx, replay->old, change->path) < 0)
				return -1;
			*out = change->before.mode && (!change->after.mode || !old.mode);
		}
	}
	return 0;
}

/* The base may be gone, and then nothing is known to have been renamed since. */
static int add_renames_since(struct renames *out, struct ctx *ctx, struct repo *repo,
			     const char *base, const char *tree)
{
	if (base && repo_resolve(&base, ctx, repo, base, "tree") < 0)
		return -1;
	return base && tree && !str_eq(base, tree) ? renames_between(out, ctx, repo, base, tree)
						   : 0;
}

/* A name that a file has only between two grants is in no tree. */
static void add_exact_renames(struct renames *out, struct ctx *ctx,
			      const struct file_changes *changes)
{
	struct map deleted = { 0 };

	VEC_EACH (change, changes)
		if (change->before.mode && !change->after.mode)
			map_put(ctx, &deleted, change->before.oid, change);
	VEC_EACH (change, changes) {
		const struct file_change *source =
			change->before.mode ? NULL : map_get(&deleted, change->after.oid);

		if (source)
			VEC_PUSH(ctx, out, (struct rename){ source->path, change->path });
	}
}

/* The old tree cannot show where the grant has moved a file that it no longer has. */
static int add_renames_of_lost_files(struct renames *out, struct ctx *ctx,
				     const struct replay *replay, const struct grant *grant,
				     const char *start)
{
	struct renames all = { 0 };
	struct snapshot old;

	if (grant->may_conflict || grant->is_inverse || !start)
		return 0;
	snapshot_of_tree(&old, ctx, replay->repo, start, "");
	VEC_EACH (change, &grant->change) {
		struct file_version now;

		if (change->after.mode)
			continue;
		if (file_version_at(&now, ctx, &old, change->path) < 0 ||
		    (!now.mode &&
		     add_renames_since(&all, ctx, replay->repo, grant->base, replay->tip) < 0))
			return -1;
		if (!now.mode)
			break;
	}
	VEC_EACH (rename, &all)
		if (changes_find(&grant->change, rename->from) &&
		    changes_find(&grant->change, rename->to))
			VEC_PUSH(ctx, out, *rename);
	return 0;
}

static struct strings *names_of(struct map *all, struct ctx *ctx, const char *path)
{
	struct strings *names = map_get(all, path);

	if (!names) {
		map_put(ctx, all, path, names = NEW(ctx, struct strings));
		strings_add(ctx, names, path);
	}
	return names;
}

int replay_find_names(struct map *out, struct ctx *ctx, const struct replay *replay)
{
	const char *start = replay->start ? replay->start : replay->old->tree;
	struct renames renames = { 0 };
	struct map asked = { 0 };

	*out = (struct map){ 0 };
	if (start && replay->tip &&
	    renames_between(&renames, ctx, replay->repo, start, replay->tip) < 0)
		return -1;
	VEC_EACH (grant, &replay->grants) {
		add_exact_renames(&renames, ctx, &grant->change);
		if (grant->base && map_add(ctx, &asked, grant->base) &&
		    add_renames_since(&renames, ctx, replay->repo, grant->base, start) < 0)
			return -1;
		if (add_renames_of_lost_files(&renames, ctx, replay, grant, start) < 0)
			return -1;
	}
	VEC_EACH (rename, &renames) {
		struct strings *kept = names_of(out, ctx, rename->from),
			       *other = names_of(out, ctx, rename->to);

		for (size_t i = 0; other != kept && i < other->n; i++) {
			strings_add(ctx, kept, other->v[i]);
			map_put(ctx, out, other->v[i], kept);
		}
	}
	return 0;
}

bool move_read(struct move *out, const struct map *by_path, const struct strings *names)
{
	*out = (struct move){ 0 };
	VEC_EACH (name, names) {
		const struct file_change *change = map_get(by_path, *name);

		if (change &&
		    ((change->before.mode && out->from) || (change->after.mode && out->to)))
			return false;
		if (change && change->before.mode) {
			out->from = *name;
			out->change.before = change->before;
		}
		if (change && change->after.mode) {
			out->to = *name;
			out->change.after = change->after;
		}
	}
	out->change.path = out->to ? out->to : out->from;
	return true;
}

bool move_apply(const char **name, const struct move *move)
{
	if (move->to ? str_eq(move->from, move->to) || str_eq(*name, move->to) : !*name)
		return true;
	if (*name != move->from && !str_eq(*name, move->from))
		return false;
	*name = move->to;
	return true;
}

/* A file that the grant adds is not in its base, so that goes by its content alone. */
static int add_moves_of_new_files(struct renames *out, struct ctx *ctx, const struct grant *grant,
				  struct snapshot *tree)
{
	struct file_changes since = { 0 };
	const char *base = NULL;
	struct map added = { 0 };

	if (grant->base && repo_resolve(&base, ctx, tree->repo, grant->base, "tree") < 0)
		return -1;
	if (base && changes_between(&since, ctx, tree->repo, "", base, tree->tree) < 0)
		return -1;
	VEC_EACH (change, &since)
		if (!change->before.mode && !changes_find(&grant->change, change->path))
			map_put(ctx, &added, change->after.oid, change);
	VEC_EACH (change, &grant->change) {
		const struct file_change *there = change->before.mode && !change->after.mode
							  ? map_get(&added, change->before.oid)
							  : NULL;

		if (there && !changes_find(&since, change->path))
			VEC_PUSH(ctx, out, (struct rename){ change->path, there->path });
	}
	return 0;
}

int grant_follow_renames(struct grant *grant, struct ctx *ctx, struct snapshot *tree, bool joins)
{
	struct replay replay = { .old = tree,
				 .diff = &(struct file_changes){ 0 },
				 .grants = { grant, 1, 0 } };
	struct file_changes followed = { 0 };
	struct renames renames = { 0 };
	struct map by_path = { 0 };
	bool may_rename;

	if (replay_may_rename(&may_rename, ctx, &replay) < 0)
		return -1;
	if (!may_rename)
		return 0;
	if (add_renames_since(&renames, ctx, tree->repo, grant->base, tree->tree) < 0 ||
	    (grant->is_inverse && add_moves_of_new_files(&renames, ctx, grant, tree) < 0))
		return -1;
	VEC_EACH (change, &grant->change)
		VEC_PUSH(ctx, &followed, *change);
	changes_index(&by_path, ctx, &followed);
	VEC_EACH (rename, &renames) {
		struct file_change *old = map_get(&by_path, rename->from),
				   *new = map_get(&by_path, rename->to);

		/* A deletion does not follow, or a rename that has landed could undo a later one.
		 */
		if (old && !new && old->before.mode && (old->after.mode || grant->is_inverse))
			old->path = rename->to;
		else if (old && new &&joins && !old->before.mode)
			old->before = new->before;
	}
	grant->change = followed;
	return 0;
}
