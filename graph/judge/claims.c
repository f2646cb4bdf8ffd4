#include "graph/judge/claims.h"

#include <stdlib.h>

#include "common/base/limits.h"

int claims_had_file(bool *out, struct ctx *ctx, const struct projects *before, const char *path,
		    const char *oid)
{
	*out = false;
	for (size_t i = 0; !*out && i < before->n; i++) {
		struct entry entry;

		if (snapshot_find(&entry, ctx, before->v[i]->snapshot, path) < 0)
			return -1;
		*out = entry.mode && (!oid || str_eq(entry.oid, oid));
	}
	return 0;
}

static int is_unchanged(bool *out, struct ctx *ctx, const struct project *after,
			const struct projects *before, const char *path)
{
	struct entry entry;

	if (snapshot_find(&entry, ctx, after->snapshot, path) < 0)
		return -1;
	*out = !entry.mode;
	return *out ? 0 : claims_had_file(out, ctx, before, path, entry.oid);
}

int claims_changed_items(struct strings *out, struct ctx *ctx, const struct project *after,
			 const struct projects *before)
{
	struct strings ids = { 0 };
	bool same = true;

	*out = (struct strings){ 0 };
	for (size_t i = 0; same && i < after->roots.n; i++)
		if (is_unchanged(&same, ctx, after, before, after->roots.v[i].spec_dir) < 0)
			return -1;
	if (!same && project_items(&ids, NULL, ctx, after) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		if (is_unchanged(&same, ctx, after, before, project_item_dir(ctx, after, *id)) < 0)
			return -1;
		if (!same)
			strings_add(ctx, out, *id);
	}
	return 0;
}

/* What a finding is known by when lines move. One secret is told from another by its line. */
static int key_of(const char **out, struct item *item, const struct finding *finding)
{
	struct span rest, line = span_of("");
	struct artifact *file;

	if (finding_is(finding, RULE_SECRET) || finding_is(finding, RULE_RECORD_INVALID)) {
		if (item_files_get(&file, &item->files, finding->path) < 0 ||
		    item_files_load(&item->files, file, LIMIT_EVIDENCE_BYTES) < 0)
			return -1;
		line = rest = file->text.p ? file->text : line;
		for (uint32_t at = 0; finding_is(finding, RULE_SECRET) && at < finding->line; at++)
			span_split(&line, &rest, '\n');
	}
	*out = ctx_format(item->ctx, "%s\n%s\n%s\n%.*s", finding->rule, finding->path,
			  finding->subject, SPAN_ARG(span_trim(line)));
	return 0;
}

struct keyed {
	const struct finding *finding;
	const char *key; /* with a count, so that a second one alike is new */
};

struct claims {
	struct keyed *v;
	size_t n, cap;
};

static int list_claims(struct claims *out, struct item *item)
{
	struct ctx *ctx = item->ctx;
	struct map seen = { 0 }, counts = { 0 };

	*out = (struct claims){ 0 };
	VEC_EACH (verdict, &item->report.verdicts) {
		VEC_EACH (finding, &verdict->findings) {
			const char *key;
			size_t *count;

			if (!finding->claim || !map_add(ctx, &seen, finding_line(ctx, finding, "")))
				continue;
			if (key_of(&key, item, finding) < 0)
				return -1;
			if (!(count = map_get(&counts, key)))
				map_put(ctx, &counts, key, count = NEW(ctx, size_t));
			VEC_PUSH(ctx, out,
				 (struct keyed){ finding,
						 ctx_format(ctx, "%zu %s", ++*count, key) });
		}
	}
	return 0;
}

int claims_introduced(struct findings *out, struct item *item, const struct projects *before)
{
	struct ctx *ctx = item->ctx;
	struct claims now, then;
	struct map old = { 0 };

	if (list_claims(&now, item) < 0)
		return -1;
	for (size_t i = 0; now.n && i < before->n; i++) {
		struct item earlier;

		if (item_read(&earlier, ctx, before->v[i], item->id) < 0 ||
		    list_claims(&then, &earlier) < 0)
			return -1;
		VEC_EACH (claim, &then)
			map_add(ctx, &old, claim->key);
	}
	VEC_EACH (claim, &now) {
		struct finding finding = *claim->finding;

		finding.severity = SEVERITY_ERROR;
		finding.repeat = false;
		if (!map_get(&old, claim->key))
			VEC_PUSH(ctx, out, finding);
	}
	return 0;
}
