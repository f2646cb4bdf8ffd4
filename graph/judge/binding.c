#include "graph/judge/binding.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/spec/digest.h"
#include "common/text/encoding.h"
#include "common/text/secret.h"

#define EVIDENCE_DIR "evidence"
#define MOST_LINES_SHOWN 40

/* The node that produces the file of this name, or NULL. */
static const struct node *producer_of(struct item *item, const char *name)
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
static struct span bound_text(struct item *item, const char *name, const struct doc *doc)
{
	const struct node *node = producer_of(item, name);

	return digest_text(item->ctx, doc, node ? &node->unbound : &(struct strings){ 0 });
}

static const char *digest_of(struct item *item, const char *name, const struct artifact *artifact)
{
	const struct doc *doc = artifact->doc;
	struct span text;

	if (!doc)
		return artifact->entry.oid ? artifact->entry.oid : "unreadable";
	if (artifact->not_utf8_line && text_decode_for_digest(&text, item->ctx, artifact->raw))
		doc = doc_parse(item->ctx, text);
	return content_hash(item->ctx, bound_text(item, name, doc));
}

static int compare_bindings(const void *a, const void *b)
{
	return strcmp(((const struct binding *)a)->name, ((const struct binding *)b)->name);
}

int bindings_now(struct bindings *out, struct item *item, int32_t gate)
{
	*out = (struct bindings){ 0 };
	for (int32_t index = 0; index < gate; index++) {
		struct strings paths;

		if (item_own_files(&paths, item, index) < 0)
			return -1;
		VEC_EACH (path, &paths) {
			const char *name = path_below(*path, item->dir);
			struct artifact *artifact;

			if (path_below(name, EVIDENCE_DIR) || str_eq(name, item->graph->roles.log))
				continue;
			if (item_files_read(&artifact, &item->files, *path) < 0)
				return -1;
			if (!artifact->digest)
				artifact->digest = digest_of(item, name, artifact);
			VEC_PUSH(item->ctx, out,
				 (struct binding){ name, artifact->digest, artifact->entry.oid });
		}
	}
	VEC_SORT(out, compare_bindings);
	return 0;
}

bool bindings_equal(const struct bindings *a, const struct bindings *b)
{
	struct ctx ctx = { 0 };
	const bool equal = !bindings_compare(&ctx, a, b).n;

	ctx_release(&ctx);
	return equal;
}

static const struct binding *find(const struct bindings *bindings, const char *name)
{
	VEC_EACH (binding, bindings)
		if (str_eq(binding->name, name))
			return binding;
	return NULL;
}

struct differences bindings_compare(struct ctx *ctx, const struct bindings *then,
				    const struct bindings *now)
{
	struct differences differences = { 0 };

	VEC_EACH (binding, now) {
		const struct binding *old = find(then, binding->name);

		if (!old || !str_eq(old->digest, binding->digest))
			VEC_PUSH(ctx, &differences,
				 (struct difference){ binding->name, old, binding });
	}
	VEC_EACH (binding, then)
		if (!find(now, binding->name))
			VEC_PUSH(ctx, &differences,
				 (struct difference){ binding->name, binding, NULL });
	return differences;
}

static int put_difference(struct buf *out, struct item *item, const struct difference *difference)
{
	struct ctx *ctx = item->ctx;
	struct artifact *artifact;
	struct span text, line;
	struct object old;

	if (item_artifact(&artifact, item, difference->name) < 0)
		return -1;
	if (!artifact || !artifact->doc)
		return 0;
	if (repo_read(&old, ctx, item_repo(item), difference->then->blob, LIMIT_ARTIFACT_BYTES) <
		    0 ||
	    !old.data.p || !text_decode(&text, ctx, old.data)) {
		buf_printf(
			out,
			"the approved text of %s is not in this clone, so the change cannot be shown\n",
			difference->name);
		return 0;
	}
	text = content_diff(ctx, bound_text(item, difference->name, doc_parse(ctx, text)),
			    bound_text(item, difference->name, artifact->doc));
	text = span_of(secret_mask(ctx, text.p));
	buf_printf(out, "%s since it was approved:\n", difference->name);
	for (size_t count = 0; count < MOST_LINES_SHOWN && span_split(&line, &text, '\n'); count++)
		buf_printf(out, "    %.*s\n", SPAN_ARG(line));
	if (text.n)
		buf_puts(out, "    ...\n");
	return 0;
}

int bindings_show_changes(const char **out, struct item *item)
{
	struct buf text = BUF(item->ctx);
	struct map shown = { 0 };

	for (int32_t gate = 0; gate < (int32_t)item->graph->nodes.n; gate++) {
		struct differences differences;
		struct bindings now;

		if (item->decided[gate].review != REVIEW_LAPSED ||
		    item->report.verdicts.v[gate].forced)
			continue;
		if (bindings_now(&now, item, gate) < 0)
			return -1;
		differences =
			bindings_compare(item->ctx, &item->decided[gate].latest->content, &now);
		VEC_EACH (difference, &differences)
			if (difference->then && map_add(item->ctx, &shown, difference->name) &&
			    put_difference(&text, item, difference) < 0)
				return -1;
	}
	*out = text.n ? buf_text(&text) : NULL;
	return 0;
}
