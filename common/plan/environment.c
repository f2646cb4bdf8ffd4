#include "common/plan/commands.h"

#include "common/markdown/inline.h"
#include "common/plan/fence.h"
#include "common/plan/steps.h"

enum topic {
	TOPIC_NONE,
	TOPIC_BRING_UP,
	TOPIC_TEAR_DOWN,
	TOPIC_CREDENTIALS
};

/* Takes a label such as "Bring-up:**" off the text. A heading or a cell needs no colon. */
static enum topic take_topic(struct span *text)
{
	static const char *const labels[][2] = {
		{ "bring", "up" }, { "tear", "down" }, { "credential", "s" }, { "secret", "s" }
	};

	for (size_t i = 0; i < COUNT_OF(labels); i++) {
		struct span rest = *text;
		const char *close;

		if (!span_eat(&rest, labels[i][0]))
			continue;
		rest = span_skip(rest, "- \xe2\x80\x90\x91");
		if (!span_eat(&rest, labels[i][1]) && i < 2)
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
		return i < 2 ? (enum topic)(i + 1) : TOPIC_CREDENTIALS;
	}
	return TOPIC_NONE;
}

/* What follows a label's commands is commentary: "For the browser rows, also ...". */
static struct span first_sentence(struct span text)
{
	for (struct span rest = text, code; inline_next_code(&code, &rest);)
		if (span_starts(rest, ".") && is_upper(span_at(span_skip(rest, ". \n"), 0)) &&
		    !span_starts(span_skip(rest, ". \n"), "Then "))
			return span_between(text.p, rest.p);
	return text;
}

static void read_value(struct environment *out, struct item_files *files, enum topic topic,
		       struct span value, bool in_cell)
{
	const struct span words = inline_from_word(value);
	struct strings commands = { 0 };

	for (struct span rest = words; topic == TOPIC_CREDENTIALS && rest.n;) {
		const struct span after = span_skip(
			rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");

		strings_add(files->ctx, &out->credentials,
			    span_dup(files->ctx, span_between(rest.p, after.p)));
		rest = inline_from_word(after);
	}
	if ((topic != TOPIC_BRING_UP && topic != TOPIC_TEAR_DOWN) || span_istarts(words, "none") ||
	    span_istarts(words, "n/a") || span_istarts(words, "nothing"))
		return;
	if (!steps_add(&commands, files, first_sentence(value), in_cell)) {
		strings_add_once(files->ctx, &out->by_hand,
				 topic == TOPIC_BRING_UP ? "bring-up" : "tear-down");
		return;
	}
	commands = steps_to_commands(files->ctx, commands);
	VEC_EACH (command, &commands)
		strings_add(files->ctx, topic == TOPIC_BRING_UP ? &out->bring_up : &out->tear_down,
			    *command);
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
		if (block->kind == BLOCK_CODE &&
		    (topic == TOPIC_BRING_UP || topic == TOPIC_TEAR_DOWN) &&
		    (fence_is_shell(block) || !block->info.n))
			strings_add(files->ctx,
				    topic == TOPIC_BRING_UP ? &environment.bring_up
							    : &environment.tear_down,
				    fence_script(files->ctx, block));
		if (block->kind == BLOCK_CODE || block->quoted ||
		    !(next = read_block(&environment, files, block, topic)) || next == topic)
			continue;
		topic = next;
		last = block->item == NO_ITEM ? 0 : doc->items.v[block->item].last;
	}
	return environment;
}
