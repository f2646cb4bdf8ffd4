/* An assignment for programs. Nothing is cut, except in "text". */
#include "graph/agent/assignment.h"

static json_t *quotations_json(const struct quotations *quotations, const char *source_key)
{
	json_t *list = json_array();

	VEC_EACH (each, quotations)
		json_array_append_new(list,
				      json_pack("{s:o,s:o}", source_key, json_from(each->source),
						"text", json_from(each->text)));
	return list;
}

static json_t *task_json(const struct assigned_task *task)
{
	json_t *tests;

	if (!task)
		return json_null();
	tests = json_array();
	VEC_EACH (test, &task->tests)
		json_array_append_new(tests,
				      json_pack("{s:o,s:o}", "name", json_from(test->name),
						"commands", json_from_list(&test->commands)));
	return json_pack("{s:o,s:o,s:o,s:o,s:o,s:o}", "id", json_from(task->id), "title",
			 json_from(task->title), "text", json_from(task->text), "path",
			 json_from(task->path), "criteria", quotations_json(&task->criteria, "id"),
			 "tests", tests);
}

static json_t *products_json(const struct assignment *assignment)
{
	json_t *list = json_array();

	VEC_EACH (product, &assignment->products)
		json_array_append_new(list, json_pack("{s:o,s:o,s:b}", "paths",
						      json_from_list(&product->paths), "sections",
						      json_from_list(&product->sections), "ticked",
						      product->needs_ticks));
	return list;
}

static json_t *feedback_json(const struct assignment *assignment)
{
	json_t *list = json_array();

	VEC_EACH (review, &assignment->feedback)
		json_array_append_new(list,
				      json_pack("{s:o,s:o,s:o,s:o}", "by", json_from((*review)->by),
						"node", json_from((*review)->node), "outcome",
						json_from((*review)->outcome), "text",
						json_from((*review)->reason)));
	return list;
}

static json_t *comments_json(const struct assignment *assignment)
{
	json_t *list = json_array();

	VEC_EACH (each, &assignment->comments)
		json_array_append_new(
			list, json_pack("{s:o,s:o,s:i,s:o}", "by", json_from(each->review->by),
					"path", json_from(each->comment->path), "line",
					(int)each->line, "text", json_from(each->comment->text)));
	return list;
}

static json_t *in_force_json(const struct shipped_list *all)
{
	json_t *list = json_array();

	VEC_EACH (each, all)
		json_array_append_new(list,
				      json_pack("{s:o,s:o}", "id", json_from((*each)->stated->id),
						"text", json_from((*each)->text)));
	return list;
}

json_t *assignment_json(const struct assignment *assignment)
{
	const struct strings next = next_lines(assignment->item->ctx, &assignment->steps);
	const struct item *item = assignment->item;
	const struct setting texts[] = {
		{ "workItem", item->id },
		{ "node", assignment->node->id },
		{ "title", assignment->title },
		{ "folder", item->dir },
		{ "description", assignment->description },
		{ "guidance", assignment->guidance },
		{ "diff", assignment->diff },
		{ "stale", assignment->stale },
		{ "check", assignment->check },
		{ "text", assignment_text(assignment) },
	};
	json_t *json = json_object();

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		json_object_set_new(json, texts[i].name, json_from(texts[i].value));
	json_object_set_new(json, "instructions",
			    json_from_list(&item->project->policy->instructions));
	json_object_set_new(json, "produce", products_json(assignment));
	json_object_set_new(json, "task", task_json(assignment->task));
	json_object_set_new(json, "inForce", in_force_json(&assignment->in_force));
	json_object_set_new(json, "openQuestions", quotations_json(&assignment->questions, "path"));
	json_object_set_new(json, "findings", findings_json(&assignment->findings));
	json_object_set_new(json, "changesRequested", json_boolean(assignment->is_sent_back));
	json_object_set_new(json, "feedback", feedback_json(assignment));
	json_object_set_new(json, "comments", comments_json(assignment));
	json_object_set_new(json, "next", json_from_list(&next));
	return json;
}
