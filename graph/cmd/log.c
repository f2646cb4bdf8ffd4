/* git loop-log */
#include "common/base/path.h"
#include "common/cli/pager.h"
#include "common/text/escape.h"
#include "graph/cmd/commands.h"

static const struct option options[] = {
	{ .name = "format", .arg = "<format>", .choices = "table|json", .help = "table or json" },
	{ 0 },
};

static void put_detail(struct buf *out, const char *label, const char *text)
{
	if (!text || !*text)
		return;
	buf_printf(out, "      %s: ", label);
	put_terminal(out, text);
	buf_putc(out, '\n');
}

static void put_entry(struct buf *out, const struct record *record)
{
	struct ctx *ctx = out->ctx;

	if (record->by && record->at)
		put_terminal(out, ctx_format(ctx, "%04u  %s  %s  %s %s%s%s  (%s, %s)",
					     (unsigned)record->seq, record->at, record->by,
					     record_kind_name(record->kind), record->node,
					     record->outcome ? ": " : "",
					     record->outcome ? record->outcome : "",
					     record->is_signed ? "signed" : "unsigned",
					     record->standing));
	else
		put_terminal(out, ctx_format(ctx, "%s  (%s)", path_base(record->path),
					     record->standing));
	buf_putc(out, '\n');
	put_detail(out, "problem", record->problem);
	put_detail(out, "relayed by", record->relayed_by);
	put_detail(out, "from", record->source);
	put_detail(out, record->run.red ? "red run of" : "activity", record->row);
	put_detail(out, "proof of", record->run.proves);
	put_detail(out, "command", record->command);
	put_detail(out, "harness", record->harness);
	put_detail(out, "model", record->model);
	put_detail(out, "effort", record->effort);
	put_detail(out, "skipped", strings_join(ctx, &record->skip, ", "));
	put_detail(out, "opted in", strings_join(ctx, &record->opt_in, ", "));
	VEC_EACH (binding, &record->content)
		put_detail(out, "on", ctx_format(ctx, "%.12s %s", binding->digest, binding->name));
	put_detail(out, record->kind == RECORD_REVIEW ? "feedback" : "reason", record->reason);
}

static json_t *entry_json(const struct record *record)
{
	const struct setting members[] = {
		{ "path", record->path },       { "kind", record_kind_name(record->kind) },
		{ "node", record->node },       { "by", record->by },
		{ "at", record->at },           { "outcome", record->outcome },
		{ "reason", record->reason },   { "standing", record->standing },
		{ "problem", record->problem }, { "command", record->command },
		{ "row", record->row },         { "proves", record->run.proves },
		{ "harness", record->harness }, { "model", record->model },
		{ "effort", record->effort },   { "relayedBy", record->relayed_by },
		{ "source", record->source },
	};
	json_t *json = json_pack("{s:i,s:b}", "seq", (int)record->seq, "signed", record->is_signed);
	json_t *content = json_array();

	for (size_t i = 0; i < COUNT_OF(members); i++)
		json_object_set_new(json, members[i].name, json_from(members[i].value));
	VEC_EACH (binding, &record->content)
		json_array_append_new(content, json_pack("{s:s,s:o,s:o}", "blob", binding->blob,
							 "path", json_from(binding->name), "digest",
							 json_from(binding->digest)));
	json_object_set_new(json, "skip", json_from_list(&record->skip));
	json_object_set_new(json, "optIn", json_from_list(&record->opt_in));
	json_object_set_new(json, "content", content);
	return json;
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct buf out = BUF(ctx);
	struct project project;
	struct item item;

	if (command_open(&project, ctx, args) < 0 ||
	    item_judge_named(&item, ctx, &project, command_item(args)) < 0)
		return -1;
	if (str_eq(args_get(args, "format"), "json")) {
		json_t *list = json_array();

		VEC_EACH (record, &item.records)
			json_array_append_new(list, entry_json(record));
		put_json_lines(&out, list, NULL);
		return pager_write(ctx, project.snapshot->repo, buf_span(&out));
	}
	VEC_EACH (record, &item.records)
		put_entry(&out, record);
	if (!item.records.n)
		buf_printf(&out, "%s has no decisions yet\n", item.id);
	else if (!project.policy->signatures)
		buf_puts(
			&out,
			"\nThe policy asks for no signatures, so these are attributed, not authenticated.\n");
	return pager_write(ctx, project.snapshot->repo, buf_span(&out));
}

const struct command log_command = {
	.name = "git loop-log",
	.summary = "Show who decided what, and whether it still stands.",
	.usage = "[<id>] [<options>]",
	.options = { options, snapshot_options, repo_options },
	.max_operands = 1,
	.run = run,
};
