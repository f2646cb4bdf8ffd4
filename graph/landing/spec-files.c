/* A spec folder is no place to hide code: what is not a document lands only with an approval. */
#include "common/base/path.h"
#include "graph/judge/noted.h"
#include "graph/landing/push.h"

static bool is_document(struct push *push, const struct root *root,
			const struct file_change *change)
{
	const char *name = path_base(change->path), *dot = strrchr(name, '.');

	if (!file_version_is_file(change->after))
		return false;
	VEC_EACH (glob, &root->graph->metadata)
		if (path_matches(*glob, name))
			return true;
	if (push_record_owner(push, change->path))
		return str_ends(name, ".yaml") || str_ends(name, ".yaml" SIGNATURE_SUFFIX);
	return dot && span_ifind(span_of(".md.markdown.png.jpg.jpeg.gif.webp.avif.svg.gitkeep."),
				 ctx_format(push->ctx, "%s.", dot));
}

static bool is_exempt(const struct policy *policy, const char *path)
{
	VEC_EACH (glob, &policy->exempt)
		if (path_is_selected(*glob, path))
			return true;
	return false;
}

/* What tells a file of an item apart wherever the item lies, as in the archive. */
static const char *key_of(struct push *push, const char *path, struct file_version version)
{
	const char *id = push_folder_owner(push, path);

	return ctx_format(push->ctx, "%s %s %s", version.oid, id ? id : "",
			  id ? path_below(path, push_folder_of(push, path)) : path);
}

static int check_file(struct push *push, const char *path)
{
	const char *id = push_folder_owner(push, path);
	struct pushed_item *pushed = id ? push_item(push, id) : NULL;
	bool is_noted = false;
	struct push_notes *notes;
	struct item *item;
	struct sink sink;

	if (pushed && push_judge_item(push, pushed) < 0)
		return -1;
	item = pushed && !pushed->home_commit ? pushed->item : NULL;
	if (item && (pushed->is_held || (pushed->grants_commits && item->report.complete)))
		return 0;
	if (item && noted_file_is_approved(&is_noted, item, path) < 0)
		return -1;
	if (is_noted)
		return 0;
	notes = item ? &pushed->notes : &push->general;
	sink = push_sink(push, notes);
	report_finding(
		&sink, RULE_SPEC_UNAPPROVED, path, 1, path_base(path),
		"%s puts this among the specs; it is no Markdown and no image, and no approval notes it",
		push_blame(push, path));
	if (item)
		push_advise(push, notes,
			    item->report.complete ? STEP(APPROVE, id) : STEP(CHECK, id));
	push_advise(push, notes, item ? STEP(MOVE_OUT_INSTEAD, NULL) : STEP(MOVE_OUT, NULL));
	return 0;
}

int push_check_spec_files(struct push *push)
{
	struct file_changes changes = { 0 };
	struct map moved = { 0 };

	if (push_spec_changes(&changes, push, push->at_start) < 0)
		return -1;
	VEC_EACH (change, &changes)
		if (!change->after.mode)
			map_add(push->ctx, &moved, key_of(push, change->path, change->before));
	VEC_EACH (change, &changes) {
		const struct root *root = roots_holding(&push->tip->roots, change->path);
		bool has_landed;

		if (!change->after.mode || is_document(push, root, change) ||
		    is_exempt(push->tip->policy, change->path) ||
		    project_is_setting(push->tip, change->path) ||
		    map_get(&moved, key_of(push, change->path, change->after)))
			continue;
		if (claims_had_file(&has_landed, push->ctx, &push->before, change->path,
				    change->after.oid) < 0 ||
		    (!has_landed && check_file(push, change->path) < 0))
			return -1;
	}
	return 0;
}
