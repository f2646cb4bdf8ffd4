/* The item's own files in a review view: whole, or what has changed since the viewer saw them. */
#include "common/base/path.h"
#include "graph/standing/lapse.h"
#include "graph/view/review.h"

struct last_seen {
	const struct binding *binding; /* NULL if the viewer has never reviewed the file */
	enum reviewed_part part;
};

static struct last_seen find_last_seen(const struct review_view *view, const char *name)
{
	const struct records *records = &view->subject->item->records;

	for (size_t i = records->n; i-- > 0;) {
		const struct record *review = &records->v[i];
		struct last_seen seen = { bindings_find(&review->review.files, name), WHOLE_FILE };

		if (!seen.binding)
			seen = (struct last_seen){ bindings_find(&review->content, name),
						   BOUND_TEXT };
		if (seen.binding && review_view_starts_from(view, review))
			return seen;
	}
	return (struct last_seen){ 0 };
}

/* Whether an earlier version is the same, in the part that this gate is about. */
static int is_same(bool *out, struct item *item, struct artifact *old, const struct binding *now,
		   enum reviewed_part part)
{
	struct binding then = { 0 };

	if (part == BOUND_TEXT)
		then.now = binding_digests(item, now->name, old);
	else if (digests_of_file(&then.now, &item->files, old) < 0)
		return -1;
	then.digest = then.now->bytes;
	*out = binding_equal(&then, now);
	return 0;
}

static int compare(struct spec_view *spec, struct review_view *view, const struct binding *now,
		   enum reviewed_part part, const struct artifact *file)
{
	const struct last_seen seen = find_last_seen(view, now->name);
	struct item *item = view->subject->item;
	struct artifact *old = NULL;
	bool same = seen.part == part && binding_equal(seen.binding, now);

	if (seen.binding && !same && file->text.p &&
	    reviewed_file_find(&old, item, seen.binding, seen.part) < 0)
		return -1;
	if (old && is_same(&same, item, old, now, part) < 0)
		return -1;
	if (same) {
		spec->state = FILE_UNCHANGED;
		return 0;
	}
	spec->state = seen.binding ? FILE_CHANGED : FILE_NEW;
	if (!file->text.p) {
		spec->remark = "it is not shown, since it is no text or is too large";
		return 0;
	}
	if (view->links)
		return 0;
	/* git shows nothing of a file in UTF-16. */
	if (old && old->text.p && !memchr(old->raw.p, 0, old->raw.n) &&
	    !memchr(file->raw.p, 0, file->raw.n))
		return diff_of_blobs(&spec->diff, item->ctx, item_repo(item),
				     (const char *[]){ old->entry.oid, now->blob }, view->colour);
	if (seen.binding)
		spec->remark =
			"it is shown whole, since the version that you reviewed is not in this clone";
	spec->text = file->text;
	return 0;
}

static bool has_only_own_sections(const struct doc *doc)
{
	VEC_EACH (section, &doc->sections)
		if (section->level == 2 && !span_eq(section->title, "Progress entries") &&
		    !span_find(section->title, "(loop-verify)"))
			return false;
	return doc->sections.n > 1;
}

static int add_file(struct review_view *view, const struct binding *now, enum reviewed_part part,
		    bool is_bound)
{
	struct item *item = view->subject->item;
	struct spec_view spec = { .path = path_join(item->ctx, item->dir, now->name),
				  .blob = now->blob,
				  .is_bound = is_bound };
	struct artifact *file;

	if (item_files_get(&file, &item->files, spec.path) < 0 ||
	    compare(&spec, view, now, part, file) < 0)
		return -1;
	if (!view->whole &&
	    (str_eq(now->name, EVIDENCE_FILE) || str_eq(now->name, item->graph->roles.log))) {
		if (item_files_parse(&item->files, file) < 0)
			return -1;
		spec.is_routine = file->doc && has_only_own_sections(file->doc);
	}
	VEC_PUSH(item->ctx, &view->specs, spec);
	return 0;
}

static void add_removed(struct review_view *view, const struct bindings *then, struct map *shown)
{
	const struct item *item = view->subject->item;

	VEC_EACH (binding, then) {
		const char *path = path_join(item->ctx, item->dir, binding->name);

		if (!entries_find(&item->files.entries, path) &&
		    map_add(item->ctx, shown, binding->name))
			VEC_PUSH(item->ctx, &view->specs,
				 (struct spec_view){ .path = path, .state = FILE_REMOVED });
	}
}

/* In the order in which the graph produces them, and then the files that are only noted. */
int review_view_add_specs(struct review_view *view)
{
	const struct review_subject *subject = view->subject;
	struct item *item = subject->item;
	struct map shown = { 0 };

	VEC_EACH (node, &item->graph->nodes) {
		VEC_EACH (bound, &subject->content) {
			const struct binding *whole = bindings_find(&subject->noted, bound->name);

			if (item_producer_of(item, bound->name) != node ||
			    !map_add(item->ctx, &shown, bound->name))
				continue;
			if (add_file(view, whole ? whole : bound, whole ? WHOLE_FILE : BOUND_TEXT,
				     true) < 0)
				return -1;
		}
	}
	VEC_EACH (noted, &subject->noted)
		if (map_add(item->ctx, &shown, noted->name) &&
		    add_file(view, noted, WHOLE_FILE, false) < 0)
			return -1;
	if (view->since) {
		add_removed(view, &view->since->content, &shown);
		add_removed(view, &view->since->review.files, &shown);
	}
	return 0;
}
