#include "graph/edit/edit.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/os/file.h"
#include "common/record/signature.h"
#include "common/spec/amend.h"
#include "common/spec/log.h"
#include "common/text/secret.h"
#include "graph/edit/template.h"

int edit_require_approver(struct item *item, const struct identity *who)
{
	const struct policy *policy = item->project->policy;

	if (policy_approves(policy, who->email))
		return 0;
	ctx_set_error(item->ctx, true, "'%s' is %s under " POLICY_PATH, who->email,
		      policy_retires(policy, who->email) ? "retired" : "not an approver");
	return with_hint(item->ctx, "ask %s to run this",
			 policy->approvers.n ? strings_join(item->ctx, &policy->approvers, " or ")
					     : "somebody else");
}

int edit_record(struct item *item, const struct identity *who, struct record *record)
{
	struct ctx *ctx = item->ctx;
	struct span text, signature;

	record->item = item->id;
	record->by = who->email;
	record->at = who->at;
	record->seq = item->records.n ? item->records.v[item->records.n - 1].seq + 1 : 1;
	record->reason = record->reason ? secret_mask(ctx, record->reason) : NULL;
	text = record_render(ctx, record);
	record->path = ctx_format(ctx, "%s/" RECORDS_DIR "/%s", item->dir,
				  record_file_name(ctx, record, text));
	if (record_is_decision(record) && item->project->policy->signatures) {
		if (signature_make(&signature, ctx, text) < 0)
			return -1;
		item_files_put(&item->files, ctx_format(ctx, "%s" SIGNATURE_SUFFIX, record->path),
			       signature);
	}
	item_files_put(&item->files, record->path, text);
	if (item_judge(item) < 0)
		return -1;
	VEC_EACH (added, &item->records) {
		if (!added->problem || !str_after(record->path, added->path))
			continue;
		ctx_set_error(ctx, true, "the record would grant nothing: %s", added->problem);
		return strstr(added->problem, SIGNERS_PATH)
			       ? with_hint(
					 ctx,
					 "'git loop-init --sign' lists your key, for an approver to commit")
			       : -1;
	}
	return 0;
}

int edit_act(struct item *item, const struct steps *steps, const struct args *given)
{
	VEC_EACH (step, steps) {
		struct findings ignored = { 0 }; /* absent files are the gates' business */
		struct args args;
		struct call call = { item->ctx,
				     &item->files,
				     &args,
				     item->dir,
				     { item->ctx, item->project->policy->severities, &ignored },
				     false };
		bool runs;

		if (!step->hook->act)
			continue;
		if (item_step_args(&args, &runs, item, step) < 0)
			return -1;
		if (!step->args.operands.n && item->graph->roles.log)
			strings_add(item->ctx, &args.operands, item->graph->roles.log);
		args.cap = 0; /* it shares the graph's table */
		VEC_EACH (setting, given)
			VEC_PUSH(item->ctx, &args, *setting);
		if (runs && step->hook->act(&call) < 0)
			return -1;
	}
	return 0;
}

int edit_lock(struct item *item, int32_t index)
{
	VEC_EACH (finding, &item->report.verdicts.v[index].findings) {
		struct artifact *artifact;

		if (finding_is(finding, RULE_NOT_LOCKED) &&
		    (item_files_read(&artifact, &item->files, finding->path) < 0 ||
		     amend_key(&item->files, artifact, "status", "approved") < 0))
			return -1;
	}
	return 0;
}

static const char *title_in(struct ctx *ctx, const struct doc *doc)
{
	const char *given = yaml_get_text(&doc->front.keys, "title"), *colon;
	struct span title;

	if (given)
		return span_excerpt(ctx, span_of(given), 200);
	if (!doc->sections.n || doc->sections.v[0].level != 1)
		return NULL;
	title = doc->sections.v[0].title;
	colon = span_find((struct span){ title.p, title.n < 32 ? title.n : 32 }, ": ");
	return colon ? span_excerpt(ctx, span_between(colon + 2, title.p + title.n), 200) : NULL;
}

static const char *first_artifact(const struct graph *graph)
{
	VEC_EACH (node, &graph->nodes)
		if (node->produces.n)
			return node->produces.v[0];
	return NULL;
}

int item_title(const char **out, struct item *item)
{
	const struct roles *roles = &item->graph->roles;
	const char *first = first_artifact(item->graph);
	const char *const sources[] = { roles->requirements, roles->log, first, roles->tasks };

	*out = NULL;
	for (size_t i = 0; i < COUNT_OF(sources) && !*out; i++) {
		struct artifact *artifact;

		if (item_artifact(&artifact, item, sources[i]) < 0)
			return -1;
		*out = artifact && artifact->doc ? title_in(item->ctx, artifact->doc) : NULL;
	}
	*out = *out && **out ? secret_mask(item->ctx, *out) : item->id;
	return 0;
}

int edit_scaffold(bool *made, struct item *item, const char *name, const char *title)
{
	const char *path = path_join(item->ctx, item->dir, name), *text;

	*made = false;
	if (template_find(&text, item->ctx, item->project, name) < 0 ||
	    (!title && item_title(&title, item) < 0))
		return -1;
	if (!text || file_exists(snapshot_disk_path(item->ctx, item->project->snapshot, path)))
		return 0;
	item_files_put(&item->files, path,
		       template_fill(item->ctx, text,
				     (const struct setting[]){
					     { "id", item->id }, { "title", title }, { 0 } }));
	*made = true;
	return 0;
}

int edit_update_log(struct item *item, const struct identity *who)
{
	struct artifact *log;
	int32_t first;
	bool made;

	if (item_artifact(&log, item, item->graph->roles.log) < 0 ||
	    (!log && item->graph->roles.log &&
	     edit_scaffold(&made, item, item->graph->roles.log, NULL) < 0))
		return -1;
	first = log ? graph_find(item->graph, log_last_node(item->ctx, log->doc)) + 1 : 0;
	if (first > item->position || (log && log->raw.n > LIMIT_CATCH_UP_BYTES))
		first = item->position;
	for (int32_t index = first; index <= item->position; index++) {
		const struct node *node = &item->graph->nodes.v[index];
		struct setting given[] = { { "phase", node->label },
					   { "node", node->id },
					   { "at", who->at } };

		if (item->report.verdicts.v[index].status != STATUS_SKIP &&
		    edit_act(item, &node->entry,
			     &(struct args){ .v = given, .n = COUNT_OF(given) }) < 0)
			return -1;
	}
	return item_judge(item);
}
