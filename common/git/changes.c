#include "common/git/changes.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/git/snapshot.h"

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
		VEC_PUSH(diff->ctx, diff->out,
			 (struct file_change){ path, old.oid, new.oid, old.mode, new.mode });
	return compare_trees(diff, path, trees[0], trees[1], depth + 1);
}

static int compare_trees(struct tree_diff *diff, const char *dir, const char *old_tree,
			 const char *new_tree, unsigned depth)
{
	struct entries old = { 0 }, new = { 0 };
	const struct entry none = { 0 };

	if (old_tree == new_tree || str_eq(old_tree, new_tree))
		return 0;
	if (depth > 4 * LIMIT_NESTING || diff->out->n > (size_t)5 * LIMIT_FILES)
		return fail(diff->ctx, "'%s' is nested too deeply, or holds too many files", dir);
	if ((old_tree && repo_read_tree(&old, diff->ctx, diff->repo, old_tree) < 0) ||
	    (new_tree && repo_read_tree(&new, diff->ctx, diff->repo, new_tree) < 0))
		return -1;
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

struct file_changes changes_compose(struct ctx *ctx, const struct file_changes *steps)
{
	struct file_changes net = { 0 };
	struct map last = { 0 }, seen = { 0 };

	/* If somebody else's change came between two steps, it must not be passed off as these. */
	VEC_EACH (step, steps) {
		const struct file_change *before = map_get(&last, step->path);

		if (before && before->new_oid != step->old_oid &&
		    !str_eq(before->new_oid, step->old_oid))
			return (struct file_changes){ steps->v, steps->n, 0 };
		map_put(ctx, &last, step->path, step);
	}
	VEC_EACH (step, steps) {
		const struct file_change *end = map_get(&last, step->path);

		if (map_add(ctx, &seen, step->path) &&
		    (step->old_mode != end->new_mode ||
		     (end->new_oid && !str_eq(step->old_oid, end->new_oid))))
			VEC_PUSH(ctx, &net,
				 (struct file_change){ step->path, step->old_oid, end->new_oid,
						       step->old_mode, end->new_mode });
	}
	return net;
}

static bool is_text(const struct object *blob)
{
	return blob->data.p && !memchr(blob->data.p, '\0', blob->data.n);
}

/* The lines that were added and removed; for anything but an edit of text, the new blob's id. */
static int describe(const char **out, struct ctx *ctx, struct repo *repo,
		    const struct file_change *change)
{
	struct object old = { 0 }, new = { 0 };
	const char *content = change->new_oid ? change->new_oid : "removed";
	struct ctx blobs = { 0 };
	int rc = 0;

	if (change->old_oid && change->new_oid && change->old_mode != MODE_SUBMODULE &&
	    change->new_mode != MODE_SUBMODULE &&
	    (repo_read(&old, &blobs, repo, change->old_oid, LIMIT_ARTIFACT_BYTES) < 0 ||
	     repo_read(&new, &blobs, repo, change->new_oid, LIMIT_ARTIFACT_BYTES) < 0)) {
		ctx_copy_error(ctx, &blobs);
		rc = -1;
	} else if (is_text(&old) && is_text(&new)) {
		content = content_hash(&blobs, content_changed_lines(&blobs, old.data, new.data));
	}
	*out = ctx_format(ctx, "%zu %s %o %s", strlen(change->path), change->path,
			  change->old_mode == change->new_mode ? 0 : (unsigned)change->new_mode,
			  content);
	ctx_release(&blobs);
	return rc;
}

int changes_id(const char **out, struct ctx *ctx, struct repo *repo,
	       const struct file_changes *changes)
{
	struct strings lines = { 0 };

	VEC_EACH (change, changes) {
		const char *line;

		if (describe(&line, ctx, repo, change) < 0)
			return -1;
		strings_add(ctx, &lines, line);
	}
	strings_sort(&lines);
	*out = content_hash(ctx, span_of(strings_join(ctx, &lines, "\n")));
	return 0;
}
