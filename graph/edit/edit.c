#include "graph/edit/edit.h"
#include <stdlib.h>

#include "common/base/path.h"
#include "common/os/file.h"
#include "common/record/signing.h"
#include "common/spec/amend.h"
#include "common/spec/writer.h"
#include "common/text/secret.h"
#include "graph/edit/template.h"
#include "graph/judge/binding.h"
#include "graph/judge/quick.h"
#include "graph/judge/title.h"
#include "graph/model/harness.h"

int edit_require_approver(struct item *item, const struct identity *who)
{
	const struct policy *policy = item->project->policy;

	if (policy_approves(policy, who->email))
		return 0;
	ctx_set_error(item->ctx, FAILURE_REFUSED, "'%s' is %s under " POLICY_PATH, who->email,
		      policy_retires(policy, who->email) ? "retired" : "not an approver");
	return with_hint(item->ctx, "ask %s to run this",
			 policy->approvers.n ? strings_join(item->ctx, &policy->approvers, " or ")
					     : "somebody else");
}

/* Records that share a number are still ordered, by their times. */
static uint32_t next_seq(const struct records *records)
{
	const uint32_t last = records->n ? records->v[records->n - 1].seq : 0;

	return last < RECORD_LAST_SEQ ? last + 1 : last;
}

static int add_record(struct item *item, const struct identity *who, struct record *record)
{
	struct ctx *ctx = item->ctx;
	struct span text, signature;

	if (record_is_decision(record) && getenv(HARNESS_VARIABLE)) {
		ctx_set_error(ctx, FAILURE_REFUSED,
			      "this is an agent's session, and that is a person's to decide");
		return with_hint(
			ctx,
			"an agent stops here and asks; a person runs this in another terminal");
	}
	record->version = RECORD_VERSION;
	record->item = record->owner = item->files.name.key;
	record->graph =
		item_is_quick(item) && record_is_decision(record) ? item->graph->name : NULL;
	record->by = who->address;
	record->relayed_by = who->relayed_by;
	record->source = who->source;
	record->at = who->at;
	record->seq = next_seq(&item->records);
	record->reason = record->reason ? secret_mask(ctx, record->reason) : NULL;
	VEC_EACH (run, &record->runs)
		run->reason = run->reason ? secret_mask(ctx, run->reason) : NULL;
	text = record_render(ctx, record);
	record->path = ctx_format(ctx, "%s/" RECORDS_DIR "/%s", item->dir,
				  record_file_name(ctx, record, text));
	if (record_is_decision(record) && item->project->policy->signatures) {
		if (signature_make(&signature, ctx, item_repo(item), text) < 0)
			return -1;
		item_files_put(&item->files, ctx_format(ctx, "%s" SIGNATURE_SUFFIX, record->path),
			       signature);
	}
	item_files_put(&item->files, record->path, text)->must_stay_as_it_is = true;
	VEC_PUSH(ctx, &item->records, *record);
	return 0;
}

static int require_valid(struct item *item, const struct record *added)
{
	VEC_EACH (record, &item->records) {
		/* With too many records, the folder stands for all of them. */
		if (!record->problem || !str_after(added->path, record->path))
			continue;
		ctx_set_error(item->ctx, FAILURE_REFUSED, "the record would grant nothing: %s",
			      record->problem);
		if (record->key_unlisted)
			ctx_set_hint(
				item->ctx,
				"'git loop-init --sign' lists your key, for an approver to commit");
		return -1;
	}
	return 0;
}

int edit_records(struct item *item, const struct identity *who, struct records *records)
{
	VEC_EACH (record, records)
		if (add_record(item, who, record) < 0)
			return -1;
	if (item_judge(item) < 0)
		return -1;
	VEC_EACH (record, records)
		if (require_valid(item, record) < 0)
			return -1;
	return 0;
}

int edit_record(struct item *item, const struct identity *who, struct record *record)
{
	return edit_records(item, who, &(struct records){ record, 1, 0 });
}

int edit_act(struct item *item, const struct identity *who, const struct node *node,
	     const struct steps *steps, const struct args *given)
{
	struct ctx *ctx = item->ctx;
	const struct setting place[] = { { "phase", node->label },
					 { "node", node->id },
					 { "by", who->email },
					 { "at", who->at } };

	VEC_EACH (step, steps) {
		struct findings ignored = { 0 }; /* absent files are the gates' business */
		struct args args;
		struct call call = { .ctx = ctx,
				     .files = &item->files,
				     .args = &args,
				     .dir = item->dir,
				     .sink = { ctx, item->project->policy->severities, &ignored } };
		bool runs;

		if (!step->hook->act)
			continue;
		if (item_step_args(&args, &runs, item, step) < 0)
			return -1;
		if (!step->args.operands.n && item->graph->roles.log)
			strings_add(ctx, &args.operands, item->graph->roles.log);
		args.cap = 0; /* borrowed from the graph */
		for (size_t i = 0; i < COUNT_OF(place); i++)
			VEC_PUSH(ctx, &args, place[i]);
		VEC_EACH (setting, given)
			VEC_PUSH(ctx, &args, *setting);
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

/* What stands under its first heading, in the template of each file that it takes the place of. */
static int gather_reviews(const char **out, struct item *item)
{
	struct buf text = BUF(item->ctx);

	buf_puts(&text, "# Reviews: {{title}}\n");
	for (size_t index = 0; index < item->graph->nodes.n; index++) {
		const struct node *node = &item->graph->nodes.v[index];
		const char *own = NULL;

		if (!verdict_is_met(&item->report.verdicts.v[index]) && node->produces.n &&
		    node->exit.n &&
		    str_eq(item_home_of(item, &node->exit.v[0].args, node->produces.v[0]),
			   item->graph->roles.reviews) &&
		    template_find(&own, item->ctx, item->project, item->graph,
				  node->produces.v[0]) < 0)
			return -1;
		if (own && strstr(own, "\n## "))
			buf_puts(&text, strstr(own, "\n## "));
	}
	*out = buf_text(&text);
	return 0;
}

int edit_scaffold(bool *made, struct item *item, const char *name, const char *title,
		  const char *why)
{
	const char *path = path_join(item->ctx, item->dir, name), *text;

	*made = false;
	if ((str_eq(name, item->graph->roles.reviews)
		     ? gather_reviews(&text, item)
		     : template_find(&text, item->ctx, item->project, item->graph, name)) < 0 ||
	    (!title && item_title(&title, item) < 0))
		return -1;
	if (!text || file_exists(snapshot_disk_path(item->ctx, item->project->snapshot, path)))
		return 0;
	item_files_put(
		&item->files, path,
		template_fill(
			item->ctx, text,
			(const struct setting[]){
				{ "id", item->id },
				{ "title", title },
				{ "why",
				  why ? why : "<!-- What is wrong or missing, and for whom. -->" },
				{ 0 } }));
	*made = true;
	return 0;
}

int edit_store_bindings(struct item *item, struct bindings *bindings)
{
	VEC_EACH (binding, bindings) {
		struct artifact *file;

		if (item_files_get(&file, &item->files,
				   path_join(item->ctx, item->dir, binding->name)) < 0)
			return -1;
		if (file->entry.conflicted)
			return amend_require_editable(item->ctx, file);
		if (writer_store(&item->files, file) < 0)
			return -1;
		binding->blob = file->entry.oid;
		binding->structure = binding_structure(binding);
	}
	return 0;
}

int edit_runs(struct item *item, const struct identity *who, const struct records *runs)
{
	const struct record *last = &runs->v[runs->n - 1];
	struct record file = { .kind = RECORD_RUN,
			       .node = last->node,
			       .review = last->review,
			       .code = last->code,
			       .runs = *runs };

	return edit_record(item, who, &file);
}
