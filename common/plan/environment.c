#include "common/plan/commands.h"

#include "common/markdown/inline.h"

enum topic {
	TOPIC_NONE,
	TOPIC_BRING_UP,
	TOPIC_TEAR_DOWN,
	TOPIC_CREDENTIALS,
	TOPIC_REPORTS,
};

/* Takes a label such as "Bring-up:**" off the text. A heading or a cell needs no colon. */
static enum topic take_topic(struct span *text)
{
	static const struct {
		const char *word, *second; /* a plural's "s" may be left out */
		enum topic topic;
	} labels[] = {
		{ "bring", "up", TOPIC_BRING_UP },        { "tear", "down", TOPIC_TEAR_DOWN },
		{ "credential", "s", TOPIC_CREDENTIALS }, { "secret", "s", TOPIC_CREDENTIALS },
		{ "report", "s", TOPIC_REPORTS },
	};

	for (size_t i = 0; i < COUNT_OF(labels); i++) {
		struct span rest = *text;
		const char *close;

		if (!span_eat(&rest, labels[i].word))
			continue;
		rest = span_skip(rest, "- \xe2\x80\x90\x91");
		if (!span_eat(&rest, labels[i].second) && !str_eq(labels[i].second, "s"))
			continue;
		rest = span_skip(rest, "*_ ");
		if (!span_eat(&rest, "commands"))
			span_eat(&rest, "command");
		close = span_find((struct span){ rest.p, rest.n < 400 ? rest.n : 400 }, ")");
		if (span_starts(rest, "(") && close)
			rest = span_skip(span_between(close + 1, rest.p + rest.n), "*_ ");
		if (rest.n && !is_one_of(*rest.p, ":|`") && !span_starts(rest, "—") &&
		    !span_starts(rest, "- "))
			continue;
		*text = span_skip(rest, ":|");
		return labels[i].topic;
	}
	return TOPIC_NONE;
}

static struct procedure *procedure_of(struct environment *environment, enum topic topic)
{
	if (topic == TOPIC_BRING_UP)
		return &environment->bring_up;
	return topic == TOPIC_TEAR_DOWN ? &environment->tear_down : NULL;
}

static void read_value(struct environment *out, struct item_files *files, enum topic topic,
		       struct span value, bool in_cell)
{
	struct ctx *ctx = files->ctx;

	for (struct span rest = inline_from_word(value); topic == TOPIC_CREDENTIALS && rest.n;) {
		const struct span after = span_skip(
			rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");

		strings_add(ctx, &out->credentials, span_dup(ctx, span_between(rest.p, after.p)));
		rest = inline_from_word(after);
	}
	for (struct span rest = value, code;
	     topic == TOPIC_REPORTS && inline_next_code(&code, &rest);)
		strings_add(ctx, &out->reports, span_dup(ctx, code));
	if (!procedure_of(out, topic))
		return;
	value = span_skip(value, " *_-");
	if (!span_eat(&value, "—"))
		span_eat(&value, "–");
	procedure_add_prose(procedure_of(out, topic), files, value, in_cell);
}

/* Returns the topic that the block ends with. */
static enum topic read_block(struct environment *out, struct item_files *files,
			     const struct block *block, enum topic topic)
{
	const bool table = table_find(block->text);
	struct span rest = block->text;
	const char *value = rest.p;

	while (rest.n) {
		const char *at = rest.p;
		const enum topic next =
			at == block->text.p || !is_alnum(at[-1]) ? take_topic(&rest) : TOPIC_NONE;

		if (next || (table && *at == '\n')) {
			read_value(out, files, topic, span_between(value, at), table);
			topic = next;
			value = rest.p;
		}
		if (!next)
			rest = span_from(rest, *at == '`' ? inline_code_length(rest) : 1);
	}
	read_value(out, files, topic, span_between(value, rest.p), table);
	/* A label with nothing after it is for what follows. */
	return inline_from_word(span_between(value, rest.p)).n ? TOPIC_NONE : topic;
}

struct environment commands_of_environment(struct item_files *files, const struct plan *plan)
{
	const struct doc *doc = plan->artifact->doc;
	struct environment environment = { 0 };
	enum topic topic = TOPIC_NONE, next;
	uint32_t last = 0; /* the line on which the list item of that label ends; 0 outside any */

	VEC_EACH (block, &plan->environment) {
		if (block->kind == BLOCK_HEADING || (last && block->first > last))
			topic = TOPIC_NONE;
		if (block->kind == BLOCK_CODE && procedure_of(&environment, topic)) {
			struct block script = *block;

			if (!script.info.n) /* nothing but commands stands under these labels */
				script.info = span_of("sh");
			procedure_add_fence(procedure_of(&environment, topic), files->ctx, &script);
		}
		if (block->kind == BLOCK_CODE || block->quoted ||
		    !(next = read_block(&environment, files, block, topic)) || next == topic)
			continue;
		topic = next;
		last = block->item == NO_ITEM ? 0 : doc->items.v[block->item].last;
	}
	procedure_finish(&environment.bring_up, files->ctx);
	procedure_finish(&environment.tear_down, files->ctx);
	return environment;
}
