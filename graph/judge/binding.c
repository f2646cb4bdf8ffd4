#include "graph/judge/binding.h"

#include "common/base/path.h"
#include "common/text/encoding.h"

const struct node *item_producer_of(struct item *item, const char *name)
{
	VEC_EACH (node, &item->graph->nodes) {
		VEC_EACH (names, &node->produces) {
			const struct strings globs = strings_split(item->ctx, span_of(*names), '|');

			VEC_EACH (glob, &globs)
				if (path_matches(*glob, name))
					return node;
		}
	}
	return NULL;
}

/* Aliases are left out on purpose: a change of policy must not change a digest. */
struct digests *binding_digests(struct item *item, const char *name,
				const struct artifact *artifact)
{
	const struct node *node = item_producer_of(item, name);
	const struct doc *doc = artifact->doc;
	struct ctx *ctx = item->ctx;
	struct span text;

	if (!doc) {
		struct digests *opaque = NEW(ctx, struct digests);

		opaque->bytes = artifact->entry.oid ? artifact->entry.oid : "unreadable";
		return opaque;
	}
	if (artifact->not_utf8_line && text_decode_for_digest(&text, ctx, artifact->raw))
		doc = doc_parse(ctx, text);
	return digests_of_markdown(
		ctx, digest_text(ctx, doc, node ? &node->unbound : &(struct strings){ 0 }));
}

const char *binding_structure(const struct binding *binding)
{
	return binding->now ? digests_structure(binding->now) : binding->structure;
}

bool binding_equal(const struct binding *a, const struct binding *b)
{
	const char *structure;

	if (!a || !b)
		return false;
	if (str_eq(a->digest, b->digest))
		return true;
	structure = binding_structure(a);
	return structure && str_eq(structure, binding_structure(b));
}

static int compare_bindings(const void *a, const void *b)
{
	return strcmp(((const struct binding *)a)->name, ((const struct binding *)b)->name);
}

static int list_bound(struct strings *out, struct item *item, int32_t gate)
{
	*out = (struct strings){ 0 };
	for (int32_t index = 0; index < gate; index++) {
		struct strings paths;

		if (item_own_files(&paths, item, index) < 0)
			return -1;
		VEC_EACH (path, &paths) {
			const char *name = path_below(*path, item->dir);

			if (!path_below(name, EVIDENCE_DIR) &&
			    !str_eq(name, item->graph->roles.log))
				strings_add(item->ctx, out, *path);
		}
	}
	return 0;
}

int bindings_now(struct bindings *out, struct item *item, int32_t gate)
{
	struct strings paths;

	*out = (struct bindings){ 0 };
	if (list_bound(&paths, item, gate) < 0)
		return -1;
	VEC_EACH (path, &paths) {
		const char *name = path_below(*path, item->dir);
		struct artifact *artifact;

		if (item_files_read(&artifact, &item->files, *path) < 0)
			return -1;
		if (!artifact->bound)
			artifact->bound = binding_digests(item, name, artifact);
		VEC_PUSH(item->ctx, out,
			 (struct binding){ .name = name,
					   .digest = artifact->bound->bytes,
					   .blob = artifact->entry.oid,
					   .now = artifact->bound });
	}
	VEC_SORT(out, compare_bindings);
	return 0;
}

int bindings_hold(bool *out, struct item *item, int32_t gate, const struct bindings *then)
{
	struct bindings now;
	struct strings paths;

	if (list_bound(&paths, item, gate) < 0)
		return -1;
	*out = paths.n == then->n;
	VEC_EACH (path, &paths) {
		const struct binding *binding = bindings_find(then, path_below(*path, item->dir));
		const struct entry *entry = entries_find(&item->files.entries, *path);

		*out &= binding && entry && str_eq(binding->blob, entry->oid);
	}
	if (*out)
		return 0;
	if (bindings_now(&now, item, gate) < 0)
		return -1;
	*out = bindings_equal(then, &now);
	return 0;
}

bool bindings_equal(const struct bindings *a, const struct bindings *b)
{
	struct ctx ctx = { 0 };
	const bool equal = !bindings_compare(&ctx, a, b).n;

	ctx_release(&ctx);
	return equal;
}

struct differences bindings_compare(struct ctx *ctx, const struct bindings *then,
				    const struct bindings *now)
{
	struct differences differences = { 0 };

	VEC_EACH (binding, now) {
		const struct binding *old = bindings_find(then, binding->name);

		if (!binding_equal(old, binding))
			VEC_PUSH(ctx, &differences,
				 (struct difference){ binding->name, old, binding });
	}
	VEC_EACH (binding, then)
		if (!bindings_find(now, binding->name))
			VEC_PUSH(ctx, &differences,
				 (struct difference){ binding->name, binding, NULL });
	return differences;
}
