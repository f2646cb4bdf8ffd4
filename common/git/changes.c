#include "common/git/changes.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/backend.h"
#include "common/git/command.h"

struct tree_diff {
	struct file_changes *out;
	struct ctx *ctx;
	struct repo *repo;
};

static int compare_trees(struct tree_diff *diff, const char *dir, const char *old_tree,
			 const char *new_tree, unsigned depth);

static int compare_entries(struct tree_diff *diff, const char *dir, struct entry old,
			   struct entry new, unsigned depth)
{
	const char *path, *trees[2] = { NULL, NULL };

	if (old.mode == new.mode && str_eq(old.oid, new.oid))
		return 0;
	path = path_join(diff->ctx, dir, old.path ? old.path : new.path);
	if (old.mode == MODE_TREE) {
		trees[0] = old.oid;
		old = (struct entry){ 0 };
	}
	if (new.mode == MODE_TREE) {
		trees[1] = new.oid;
		new = (struct entry){ 0 };
	}
	if (old.mode || new.mode)
		VEC_PUSH(
			diff->ctx, diff->out,
			(struct file_change){ path, { old.mode, old.oid }, { new.mode, new.oid } });
	return compare_trees(diff, path, trees[0], trees[1], depth + 1);
}

static int compare_trees(struct tree_diff *diff, const char *dir, const char *old_tree,
			 const char *new_tree, unsigned depth)
{
	struct entries old = { 0 }, new = { 0 };
	const struct entry none = { 0 };
	struct tree_reader a, b;

	if (old_tree == new_tree || str_eq(old_tree, new_tree))
		return 0;
	if (depth > 4 * LIMIT_NESTING || diff->out->n > (size_t)5 * LIMIT_FILES)
		return fail(diff->ctx, "'%s' is nested too deeply, or holds too many files", dir);
	if (tree_open(&a, diff->ctx, diff->repo, old_tree) < 0 ||
	    tree_open(&b, diff->ctx, diff->repo, new_tree) < 0)
		return -1;
	/* Only saves time: an entry that is read on both sides is compared below. */
	while (a.rest.n || b.rest.n) {
		const int order = !a.rest.n   ? 1
				  : !b.rest.n ? -1
					      : strcmp(a.rest.p + strcspn(a.rest.p, " "),
						       b.rest.p + strcspn(b.rest.p, " "));

		if (!trees_skip_equal(&a, &b) &&
		    tree_read_entry(order <= 0 ? &old : &new, diff->ctx, order <= 0 ? &a : &b) < 0)
			return -1;
	}
	entries_sort(&old);
	entries_sort(&new);
	for (size_t i = 0, j = 0; i < old.n || j < new.n;) {
		const int order = i == old.n   ? 1
				  : j == new.n ? -1
					       : strcmp(old.v[i].path, new.v[j].path);

		if (compare_entries(diff, dir, order <= 0 ? old.v[i] : none,
				    order >= 0 ? new.v[j] : none, depth) < 0)
			return -1;
		i += order <= 0;
		j += order >= 0;
	}
	return 0;
}

int changes_between(struct file_changes *out, struct ctx *ctx, struct repo *repo, const char *dir,
		    const char *old_tree, const char *new_tree)
{
	return compare_trees(&(struct tree_diff){ out, ctx, repo }, dir, old_tree, new_tree, 0);
}

int changes_of_revs(struct file_changes *out, struct ctx *ctx, struct repo *repo,
		    const char *before, const char *after)
{
	struct snapshot old = { 0 }, new;

	*out = (struct file_changes){ 0 };
	if ((before && snapshot_of_rev(&old, ctx, repo, before) < 0) ||
	    snapshot_of_rev(&new, ctx, repo, after) < 0)
		return -1;
	return changes_between(out, ctx, repo, "", old.tree, new.tree);
}

bool changes_equal(const struct file_changes *a, const struct file_changes *b)
{
	for (size_t i = 0; i < a->n && i < b->n; i++)
		if (!str_eq(a->v[i].path, b->v[i].path) ||
		    !file_version_equal(a->v[i].before, b->v[i].before) ||
		    !file_version_equal(a->v[i].after, b->v[i].after))
			return false;
	return a->n == b->n;
}

bool file_version_equal(struct file_version a, struct file_version b)
{
	return a.mode == b.mode && (!a.mode || str_eq(a.oid, b.oid));
}

bool file_version_is_file(struct file_version version)
{
	return entry_is_file(&(struct entry){ .mode = version.mode });
}

int file_version_at(struct file_version *out, struct ctx *ctx, struct snapshot *tree,
		    const char *path)
{
	struct entry entry;

	*out = (struct file_version){ 0 };
	if (snapshot_find(&entry, ctx, tree, path) < 0)
		return -1;
	if (entry.mode != MODE_TREE)
		*out = (struct file_version){ entry.mode, entry.oid };
	return 0;
}

const struct file_change *changes_find(const struct file_changes *changes, const char *path)
{
	VEC_EACH (change, changes)
		if (str_eq(change->path, path))
			return change;
	return NULL;
}

struct strings changes_paths(struct ctx *ctx, const struct file_changes *changes)
{
	struct strings paths = { 0 };

	VEC_EACH (change, changes)
		strings_add(ctx, &paths, change->path);
	return paths;
}

void changes_index(struct map *by_path, struct ctx *ctx, const struct file_changes *changes)
{
	VEC_EACH (change, changes)
		map_put(ctx, by_path, change->path, change);
}

int renames_between(struct renames *out, struct ctx *ctx, const struct repo *repo,
		    const char *before, const char *after)
{
	struct strings fields;

	if (git_fields(&fields, ctx,
		       git_command(ctx, repo, "diff-tree", "-r", "-z", "--name-status",
				   "--find-renames", "--diff-filter=R", "-l7000", before, after,
				   "--", NULL)) < 0)
		return -1;
	for (size_t i = 0; i + 2 < fields.n; i += 3)
		VEC_PUSH(ctx, out, (struct rename){ fields.v[i + 1], fields.v[i + 2] });
	return 0;
}
