#include "graph/judge/noted.h"

#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/markdown/link.h"
#include "common/plan/plan.h"
#include "graph/judge/quorum.h"

/* NULL for a record. */
static const char *name_of(const struct item *item, const struct entry *file)
{
	const char *name = path_below(file->path, item->dir);

	return name && !path_below(name, RECORDS_DIR) ? name : NULL;
}

static int bind_file(struct binding *out, struct item *item, const char *path)
{
	struct artifact *file;

	*out = (struct binding){ .name = path_below(path, item->dir) };
	if (item_files_get(&file, &item->files, path) < 0 ||
	    digests_of_file(&out->now, &item->files, file) < 0)
		return -1;
	out->digest = out->now->bytes;
	out->blob = file->entry.oid;
	return 0;
}

static int list_links(struct map *out, struct item *item, int32_t gate)
{
	struct ctx *ctx = item->ctx;
	struct bindings content;

	if (bindings_now(&content, item, gate) < 0)
		return -1;
	VEC_EACH (binding, &content) {
		struct artifact *artifact;

		if (item_files_read(&artifact, &item->files,
				    path_join(ctx, item->dir, binding->name)) < 0)
			return -1;
		for (size_t i = 0; artifact->doc && i < artifact->doc->blocks.n; i++) {
			const struct block *block = &artifact->doc->blocks.v[i];
			struct span rest = block->text, link;

			while (block->kind == BLOCK_TEXT && inline_next_link(&link, &rest)) {
				const char *target = link_target(ctx, artifact->entry.path, link);

				if (target)
					map_add(ctx, out, target);
			}
		}
	}
	return 0;
}

static bool comes_with_the_work(struct item *item, const char *name)
{
	return path_below(name, EVIDENCE_DIR) || str_eq(name, item->graph->roles.log) ||
	       item_producer_of(item, name);
}

int noted_files_now(struct bindings *out, struct item *item, int32_t gate)
{
	const bool is_final = gate == graph_final_gate(item->graph);
	struct map linked = { 0 };

	*out = (struct bindings){ 0 };
	if (!is_final && list_links(&linked, item, gate) < 0)
		return -1;
	VEC_EACH (file, &item->files.entries) {
		const char *name = name_of(item, file);
		struct binding binding;

		if (!name || (!is_final &&
			      (!map_get(&linked, file->path) || comes_with_the_work(item, name))))
			continue;
		if (bind_file(&binding, item, file->path) < 0)
			return -1;
		VEC_PUSH(item->ctx, out, binding);
	}
	return 0;
}

/* `git loop-verify` writes the plan's results, and evidence that is no node's artifact. */
static bool is_written_by_runs(struct item *item, const char *name)
{
	if (str_eq(name, item->graph->roles.plan) || str_eq(name, EVIDENCE_FILE))
		return true;
	return path_below(name, EVIDENCE_DIR) && !item_producer_of(item, name) &&
	       !str_eq(name, item->graph->roles.reviews);
}

/* Whether the file is as the approval noted it, `then`, or as a run has written it since. */
static int is_as_noted(bool *out, struct item *item, const struct record *approval,
		       const struct binding *then, const char *path)
{
	struct artifact *file;
	struct binding now;

	if (item_files_get(&file, &item->files, path) < 0)
		return -1;
	*out = then && str_eq(then->blob, file->entry.oid);
	if (*out)
		return 0;
	if (bind_file(&now, item, path) < 0)
		return -1;
	*out = binding_equal(then, &now);
	for (const struct record *run = approval + 1;
	     !*out && run < item->records.v + item->records.n; run++) {
		const struct binding *written =
			run->kind == RECORD_RUN && !run->problem
				? bindings_find(&run->review.files, now.name)
				: NULL;

		/* Behind a filter, only the blob is as the run noted it. */
		*out = written && is_written_by_runs(item, now.name) &&
		       (str_eq(written->blob, now.blob) || binding_equal(written, &now));
	}
	return 0;
}

int noted_file_is_approved(bool *out, struct item *item, const char *path)
{
	const char *name = path_below(path, item->dir);

	*out = false;
	for (size_t i = 0; name && !*out && i < item->records.n; i++) {
		const struct record *record = &item->records.v[i];
		const struct binding *then = bindings_find(&record->review.files, name);

		if (record->problem ||
		    (record->kind != RECORD_FORCE && !str_eq(record->outcome, OUTCOME_APPROVED)))
			continue;
		if (is_as_noted(out, item, record,
				then ? then : bindings_find(&record->content, name), path) < 0)
			return -1;
	}
	return 0;
}

struct changed_file {
	const char *name, *how;
};

struct changed_files {
	struct changed_file *v;
	size_t n, cap;
};

static int list_changes(struct changed_files *out, struct item *item, int32_t gate,
			const struct record *approval)
{
	const bool is_final = gate == graph_final_gate(item->graph);
	struct ctx *ctx = item->ctx;
	struct map noted = { 0 };

	*out = (struct changed_files){ 0 };
	VEC_EACH (then, &approval->review.files) {
		map_put(ctx, &noted, then->name, then);
		if (!entries_find(&item->files.entries, path_join(ctx, item->dir, then->name)))
			VEC_PUSH(ctx, out, (struct changed_file){ then->name, "removed" });
	}
	VEC_EACH (file, &item->files.entries) {
		const char *name = name_of(item, file);
		const struct binding *then = name ? map_get(&noted, name) : NULL;
		bool same;

		if (!name || (!then && !is_final))
			continue;
		if (is_as_noted(&same, item, approval, then, file->path) < 0)
			return -1;
		if (!same)
			VEC_PUSH(ctx, out,
				 (struct changed_file){ name, then ? "changed" : "added" });
	}
	return 0;
}

/* The last that notes files, or NULL. One of format 1 does not. */
static const struct record *last_noting(const struct reviews *approvals,
					const struct reviews *except)
{
	for (size_t i = approvals->n; i-- > 0;) {
		bool is_excepted = false;

		VEC_EACH (other, except)
			is_excepted |= *other == approvals->v[i];
		if (approvals->v[i]->review.notes_files && !is_excepted)
			return approvals->v[i];
	}
	return NULL;
}

int noted_files_unchanged(struct reviews *out, struct item *item, int32_t gate)
{
	const struct reviews *approvals = &item->decided[gate].approvals;

	*out = (struct reviews){ 0 };
	if (!last_noting(approvals, out)) {
		*out = (struct reviews){ approvals->v, approvals->n, 0 };
		return 0;
	}
	VEC_EACH (approval, approvals) {
		struct changed_files changes;

		if (!(*approval)->review.notes_files)
			continue;
		if (list_changes(&changes, item, gate, *approval) < 0)
			return -1;
		if (!changes.n)
			VEC_PUSH(item->ctx, out, *approval);
	}
	return 0;
}

int noted_files_check(struct item *item)
{
	int32_t gate = (int32_t)item->graph->nodes.n - 1;
	const struct record *outdated;
	struct changed_files changes;
	struct reviews unchanged;
	struct sink sink;

	while (gate >= 0 && item->decided[gate].review != REVIEW_APPROVED)
		gate--;
	if (gate < 0 || item->report.verdicts.v[gate].forced)
		return 0;
	if (noted_files_unchanged(&unchanged, item, gate) < 0)
		return -1;
	outdated = last_noting(&item->decided[gate].approvals, &unchanged);
	if (!outdated || !gate_shortfall(item, gate, &unchanged).text)
		return 0;
	if (list_changes(&changes, item, gate, outdated) < 0)
		return -1;
	sink = item_sink(item, gate);
	VEC_EACH (change, &changes)
		report_finding(&sink, RULE_CHANGED_SINCE_REVIEW,
			       path_join(item->ctx, item->dir, change->name), 1, change->name,
			       "%s since %s approved %s", change->how, outdated->by,
			       outdated->node);
	if (findings_count(sink.findings, SEVERITY_ERROR))
		verdict_block(&item->report.verdicts.v[gate]);
	return 0;
}
