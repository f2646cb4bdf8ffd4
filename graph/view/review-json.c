/* A review view for programs. */
#include "common/text/json.h"
#include "graph/view/review.h"
#include "graph/view/spec.h"

/* A NUL may lie in a diff, past where git looks for one. */
static json_t *json_of_span(struct ctx *ctx, struct span text)
{
	struct buf out = BUF(ctx);

	if (!text.p)
		return json_null();
	for (struct span part; span_split(&part, &text, '\0');)
		buf_printf(&out, "%.*s%s", SPAN_ARG(part), text.n ? "\\x00" : "");
	return json_from(buf_text(&out));
}

static json_t *attention_json(const struct review_view *view)
{
	json_t *list = json_array();

	VEC_EACH (each, &view->attention)
		json_array_append_new(
			list,
			json_pack("{s:s,s:o,s:o,s:o}", "kind", each->kind, "message",
				  json_from(each->message), "path", json_from(each->path), "line",
				  each->path ? json_integer(each->line) : json_null()));
	return list;
}

static json_t *runs_json(const struct review_view *view)
{
	json_t *list = json_array();

	VEC_EACH (run, &view->runs)
		json_array_append_new(list, json_pack("{s:o,s:o}", "name", json_from(run->name),
						      "commands", json_from_list(&run->commands)));
	return list;
}

static json_t *uncovered_json(const struct review_view *view)
{
	json_t *list = json_array();

	VEC_EACH (file, &view->uncovered)
		VEC_EACH (line, &file->lines)
			json_array_append_new(list,
					      json_pack("{s:o,s:I}", "path", json_from(file->path),
							"line", (json_int_t)*line));
	return list;
}

static json_t *code_json(struct ctx *ctx, const struct review_view *view)
{
	struct strings covered = { 0 };
	json_t *commits;

	if (!view->subject->is_final)
		return json_null();
	commits = json_array();
	VEC_EACH (change, &view->subject->change->code.change)
		strings_add(ctx, &covered, change->path);
	VEC_EACH (commit, &view->commits)
		json_array_append_new(commits,
				      json_pack("{s:s,s:o,s:o}", "commit", (*commit)->oid, "author",
						json_from((*commit)->author), "subject",
						json_of_span(ctx, commit_subject(*commit))));
	return json_pack("{s:o,s:o,s:o,s:o,s:o}", "files", json_from_list(&covered), "shown",
			 json_from_list(&view->code_paths), "commits", commits, "diff",
			 json_of_span(ctx, view->code.text), "settings",
			 json_of_span(ctx, view->settings.text));
}

static json_t *specs_json(struct ctx *ctx, const struct review_view *view)
{
	json_t *list = json_array();

	VEC_EACH (spec, &view->specs)
		json_array_append_new(list,
				      json_pack("{s:o,s:s,s:o,s:o}", "path", json_from(spec->path),
						"state", file_state_name(spec->state), "text",
						json_of_span(ctx, spec->text), "diff",
						json_of_span(ctx, spec->diff.text)));
	return list;
}

static void add_shipped(json_t *list, const struct review_view *view,
			const struct shipped_list *all, const char *how)
{
	VEC_EACH (each, all) {
		json_t *entry = shipped_json(view->subject->item->ctx, *each);

		json_object_set_new(entry, "how", json_from(how));
		if (all == &view->bearing->touched)
			json_object_set_new(entry, "outcome",
					    json_from(review_view_proof_state(view, *each)));
		json_array_append_new(list, entry);
	}
}

void review_view_json(struct buf *out, const struct review_view *view)
{
	static const struct json_break breaks[] = {
		{ "attention", "\n ", "\n  " },    { "runs", "\n ", "\n  " },
		{ "requirements", "\n ", "\n  " }, { "shipped", "\n ", "\n  " },
		{ "code", "\n ", NULL },           { "specs", "\n ", "\n  " },
		{ "approve", "\n ", NULL },        { 0 }
	};
	const struct review_subject *subject = view->subject;
	struct strings renews = { 0 }, lanes = { 0 };
	json_t *json, *requirements = json_array(), *shipped = json_array();
	struct ctx *ctx = out->ctx;

	for (size_t i = 0; i + 1 < subject->gates.n; i++)
		strings_add(ctx, &renews, subject->item->graph->nodes.v[subject->gates.v[i]].id);
	VEC_EACH (lane, &subject->change->lanes)
		strings_add(ctx, &lanes, (*lane)->name);
	VEC_EACH (traced, &view->requirements)
		json_array_append_new(requirements, traced_requirement_json(traced));
	json = json_pack("{s:s,s:o,s:s,s:s,s:b}", "workItem", subject->item->id, "title",
			 json_from(view->title), "gate", subject->name, "seen", subject->seen,
			 "final", subject->is_final);
	json_object_set_new(json, "why", json_from(view->why));
	json_object_set_new(json, "ranBy", json_from_list(&view->ran_by));
	json_object_set_new(json, "uncovered", uncovered_json(view));
	json_object_set_new(json, "renews", json_from_list(&renews));
	json_object_set_new(json, "commit", json_from(subject->item->commit));
	json_object_set_new(json, "since", json_from(view->since ? view->since->at : NULL));
	json_object_set_new(json, "lanes", json_from_list(&lanes));
	json_object_set_new(json, "approvedBy", json_from_list(&view->approved_by));
	json_object_set_new(json, "lacks", json_from(view->lacks));
	json_object_set_new(json, "attention", attention_json(view));
	json_object_set_new(json, "runs", runs_json(view));
	json_object_set_new(json, "requirements", requirements);
	add_shipped(shipped, view, &view->bearing->superseded, "supersedes");
	add_shipped(shipped, view, &view->bearing->proved, "proves");
	add_shipped(shipped, view, &view->bearing->touched, "touches");
	json_object_set_new(json, "shipped", shipped);
	json_object_set_new(json, "code", code_json(ctx, view));
	json_object_set_new(json, "specs", specs_json(ctx, view));
	json_object_set_new(json, "approve", json_from(view->approve));
	put_json(out, json, breaks);
	buf_putc(out, '\n');
}
