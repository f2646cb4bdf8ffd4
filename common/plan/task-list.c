#include "common/plan/task-list.h"

#include "common/markdown/inline.h"
#include "common/plan/requirements.h"
#include "common/spec/ids.h"

#define MOST_STORIES 20 /* of one heading */

enum field {
	FIELD_REQUIREMENTS,
	FIELD_TEST,
	FIELD_DEPENDS,
	FIELD_NONE
};

/* If a label such as "_Depends on:_" starts here, takes it off. */
static enum field take_label(struct span *text)
{
	static const struct {
		const char *word;
		enum field field;
	} labels[] = { { "Requirement", FIELD_REQUIREMENTS },
		       { "Req", FIELD_REQUIREMENTS },
		       { "要件", FIELD_REQUIREMENTS },
		       { "Tested by", FIELD_TEST },
		       { "Test", FIELD_TEST },
		       { "Depends on", FIELD_DEPENDS },
		       { "Dependencies", FIELD_DEPENDS },
		       { "Depends", FIELD_DEPENDS } };

	for (size_t i = 0; i < COUNT_OF(labels); i++) {
		struct span rest = *text;

		if (!span_eat(&rest, labels[i].word))
			continue;
		if (!span_eat(&rest, "(s)"))
			span_eat(&rest, "s");
		rest = span_skip(rest, "*_ ");
		if (!span_eat(&rest, ":") && !span_eat(&rest, "：") &&
		    !(labels[i].field == FIELD_DEPENDS && id_length(rest)))
			continue;
		*text = span_skip(rest, "*_ ");
		return labels[i].field;
	}
	return FIELD_NONE;
}

static void add_all(struct strings *to, struct ctx *ctx, struct strings ids)
{
	VEC_EACH (id, &ids)
		strings_add(ctx, to, *id);
}

static void read_field(struct listed_task *listed, struct ctx *ctx, enum field field,
		       struct span value)
{
	struct span words = inline_from_word(value);

	if (field == FIELD_REQUIREMENTS) {
		listed->serves_all |= span_eat(&words, "all") && !is_alpha(span_at(words, 0));
		add_all(&listed->requirements, ctx, ids_cited(ctx, value));
	} else if (field == FIELD_TEST) {
		listed->names_test |= words.n && !span_ieq(inline_bare(words), "none");
		add_all(&listed->tests, ctx, ids_cited(ctx, value));
	} else if (field == FIELD_DEPENDS) {
		if (!span_eat(&words, "tasks "))
			span_eat(&words, "task ");
		add_all(&listed->dependencies, ctx, ids_leading(ctx, words));
	}
}

/* Whether words come before the label at `at` and go on after its ids, as in "add _Depends:_ to
 * it". */
static bool is_inside_sentence(struct span text, const char *at, struct span value)
{
	while (at > text.p && is_one_of(at[-1], " *_"))
		at--;
	if (at == text.p || !is_alpha(at[-1]))
		return false;
	while (id_length(value))
		value = span_skip(span_from(value, id_length(value)), " ,*_");
	return is_lower(span_at(value, 0)) && !span_starts(value, "all") &&
	       !span_starts(value, "none") && !span_starts(value, "task") &&
	       !span_starts(value, "and ");
}

static void read_fields(struct listed_task *listed, struct ctx *ctx, struct span text)
{
	enum field field = FIELD_NONE;
	const char *value = text.p, *end = text.p + text.n;

	for (const char *at = text.p; at < end; at++) {
		const bool marked = at == text.p || at[-1] == '_' || at[-1] == '*';
		struct span rest;
		enum field next;

		if (*at == '`') {
			at += inline_code_length(span_between(at, end)) - 1;
			continue;
		}
		if (!(*at == 'R' || *at == 'T' || *at == 'D' || *at == '\xe8' ||
		      (marked && is_lower(*at))) ||
		    (at > text.p && is_alnum(at[-1])))
			continue;
		rest = span_between(at, end);
		if ((next = take_label(&rest)) == FIELD_NONE)
			continue;
		/* A test is named in words of any kind. */
		if (next != FIELD_TEST && is_inside_sentence(text, at, rest))
			continue;
		read_field(listed, ctx, field, span_between(value, at));
		field = next;
		value = rest.p;
		at = rest.p - 1;
	}
	read_field(listed, ctx, field, span_between(value, end));
}

/* "T012 [P] [US1] Do it" cites a story by a tag. */
static void read_start(struct listed_task *listed, struct ctx *ctx)
{
	struct span text = span_skip(listed->task.text, " *_`[("), tag;
	const struct span marker = listed->task.item->marker;

	span_eat(&text, "task ");
	if (id_length(text) && !span_starts(text, "US"))
		listed->id = ctx_strndup(ctx, text.p, id_length(text));
	else if (is_digit(*marker.p))
		listed->id = ctx_strndup(ctx, marker.p, marker.n - 1);
	text = listed->task.text;
	text.n = text.n < 80 ? text.n : 80;
	for (span_split(&tag, &text, '['); span_split(&tag, &text, '[');)
		if (span_starts(tag, "US"))
			add_all(&listed->requirements, ctx, ids_leading(ctx, tag));
}

/* A task without the label may cite in passing: "(R1.2, AC3)". */
static void read_mentions(struct listed_task *listed, struct ctx *ctx)
{
	const struct strings ids = ids_cited(ctx, listed->task.text);

	VEC_EACH (id, &ids)
		if (is_requirement_id(span_of(*id)) && !str_eq(*id, listed->id))
			strings_add(ctx, &listed->requirements, *id);
}

/* The stories that a heading such as "Phase 4: User Story 2 - Dim" or "Setup (US1)" names. */
static struct strings stories_of(struct ctx *ctx, struct span title)
{
	const char *words = span_ifind(title, "User Stor");
	struct strings stories = { 0 }, ids = ids_cited(ctx, title);

	VEC_EACH (id, &ids)
		if (str_after(*id, "US"))
			strings_add(ctx, &stories, *id);
	if (!words)
		return stories;
	title = span_between(words + strlen("User Stor"), title.p + title.n);
	ids = ids_leading(ctx, span_skip(title, "iesyIESY"));
	VEC_EACH (id, &ids)
		if (is_digit(**id))
			strings_add(ctx, &stories, ctx_format(ctx, "US%s", *id));
	return stories;
}

/* A task cites the stories that the headings above it name. */
static void read_story_headings(const struct task_list *list, struct ctx *ctx,
				const struct doc *doc)
{
	size_t first = 0;

	VEC_EACH (section, &doc->sections) {
		const struct strings stories = stories_of(
			ctx, (struct span){ section->title.p,
					    section->title.n < 200 ? section->title.n : 200 });

		while (first < list->n && list->v[first].task.item->first < section->line)
			first++;
		for (size_t i = first;
		     stories.n && i < list->n && list->v[i].task.item->first <= section->end_line;
		     i++)
			for (size_t j = 0; j < stories.n && j < MOST_STORIES; j++)
				strings_add_once(ctx, &list->v[i].requirements, stories.v[j]);
	}
}

struct task_list task_list_read(struct ctx *ctx, const struct doc *doc)
{
	const struct tasks tasks = tasks_read(ctx, doc);
	struct task_list task_list = { ctx_zalloc(ctx, tasks.n, sizeof(struct listed_task)),
				       tasks.n, 0 };
	struct listed_task **owners =
		(struct listed_task **)ctx_zalloc(ctx, doc->items.n, sizeof(*owners));

	for (size_t i = 0; i < tasks.n; i++) {
		task_list.v[i].task = tasks.v[i];
		owners[tasks.v[i].item - doc->items.v] = &task_list.v[i];
		read_start(&task_list.v[i], ctx);
	}
	for (size_t i = 0; i < doc->items.n; i++) {
		struct listed_task *above =
			doc->items.v[i].parent == NO_ITEM ? NULL : owners[doc->items.v[i].parent];

		if (owners[i])
			owners[i]->parent = above;
		else
			owners[i] = above;
	}
	VEC_EACH (block, &doc->blocks)
		if (block->kind == BLOCK_TEXT && block->item != NO_ITEM && owners[block->item])
			read_fields(owners[block->item], ctx, block->text);
	VEC_EACH (listed, &task_list) {
		listed->names_test |= listed->parent && listed->parent->names_test;
		if (!listed->requirements.n)
			read_mentions(listed, ctx);
	}
	read_story_headings(&task_list, ctx, doc);
	for (size_t i = task_list.n; i-- > 0;)
		if (task_list.v[i].parent)
			task_list.v[i].parent->names_test |= task_list.v[i].names_test;
	return task_list;
}
