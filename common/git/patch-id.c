#include "common/git/patch-id.h"

#include "common/base/limits.h"
#include "common/git/content.h"

static struct file_changes changes_compose(struct ctx *ctx, const struct file_changes *steps)
{
	struct file_changes net = { 0 };
	struct map last = { 0 }, seen = { 0 };

	/* If somebody else's change came between two steps, it must not be passed off as these. */
	VEC_EACH (step, steps) {
		const struct file_change *before = map_get(&last, step->path);

		if (before && before->after.oid != step->before.oid &&
		    !str_eq(before->after.oid, step->before.oid))
			return (struct file_changes){ steps->v, steps->n, 0 };
		map_put(ctx, &last, step->path, step);
	}
	VEC_EACH (step, steps) {
		const struct file_change *end = map_get(&last, step->path);

		if (map_add(ctx, &seen, step->path) &&
		    (step->before.mode != end->after.mode ||
		     (end->after.oid && !str_eq(step->before.oid, end->after.oid))))
			VEC_PUSH(ctx, &net,
				 (struct file_change){ step->path, step->before, end->after });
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
	const char *content = change->after.oid ? change->after.oid : "removed";
	struct ctx blobs = { 0 };
	int rc = 0;

	if (change->before.oid && change->after.oid && change->before.mode != MODE_SUBMODULE &&
	    change->after.mode != MODE_SUBMODULE &&
	    (repo_read(&old, &blobs, repo, change->before.oid, LIMIT_ARTIFACT_BYTES) < 0 ||
	     repo_read(&new, &blobs, repo, change->after.oid, LIMIT_ARTIFACT_BYTES) < 0)) {
		ctx_copy_error(ctx, &blobs);
		rc = -1;
	} else if (is_text(&old) && is_text(&new)) {
		content = content_hash(&blobs, content_changed_lines(&blobs, old.data, new.data));
	}
	*out = ctx_format(ctx, "%zu %s %o %s", strlen(change->path), change->path,
			  change->before.mode == change->after.mode ? 0
								    : (unsigned)change->after.mode,
			  content);
	ctx_release(&blobs);
	return rc;
}

int patch_id(const char **out, struct ctx *ctx, struct repo *repo,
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

int patch_id_of_steps(const char **out, struct ctx *ctx, struct repo *repo,
		      const struct file_changes *steps)
{
	const struct file_changes net = changes_compose(ctx, steps);

	return patch_id(out, ctx, repo, &net);
}
