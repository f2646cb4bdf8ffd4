#include "common/plan/steps.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/plan/shell-text.h"
#include "common/text/escape.h"

/* Each "cd" is repeated before all that follows it, so more than this is left to a person. */
#define MOST_STEPS 64
#define LONGEST_SCENE 1024
#define MOST_SCRIPT_LINES 1000
#define MARKUP " \t\n`*_"

/* The whole vocabulary of prose. Any other word ends a list of commands. */
enum role {
	OPENS = 1,    /* may stand before the first command */
	CONNECTS = 2, /* leads on to the next */
	PROMISES = 4, /* words in place of that next command are a step for a person */
	LOCATES = 8,  /* says in which folder */
};

static const struct word {
	const char *text;
	unsigned roles;
} vocabulary[] = {
	{ "run", OPENS },
	{ "command", OPENS },
	{ "commands", OPENS },
	{ ":", OPENS },
	{ ",", CONNECTS },
	{ "·", CONNECTS },
	{ "<br>", CONNECTS },
	{ "<br/>", CONNECTS },
	{ "and", CONNECTS },
	{ "also", CONNECTS },
	{ "then", CONNECTS | PROMISES },
	{ "plus", CONNECTS | PROMISES },
	{ "+", CONNECTS | PROMISES },
	{ "in", LOCATES },
	{ "in the", LOCATES },
	{ "from", LOCATES },
	{ "from the", LOCATES },
};

/* What stands before a span. */
struct gap {
	unsigned roles;  /* of the words that it starts with */
	bool has_others; /* those are not all */
	bool leads_on;   /* it ends with a connector, whatever comes before */
};

static const struct word *take_word(struct span *text)
{
	for (size_t i = COUNT_OF(vocabulary); i-- > 0;) {
		const bool is_word = is_alpha(*vocabulary[i].text);
		struct span rest = *text;

		if (!span_eat(&rest, vocabulary[i].text) || (is_word && is_alnum(span_at(rest, 0))))
			continue;
		*text = rest;
		return &vocabulary[i];
	}
	return NULL;
}

/*
 * Punctuation alone connects nothing, but may stand between the words, as in "; then". A remark in
 * brackets may come first.
 */
static struct gap read_gap(struct span text)
{
	const char *remark_end =
		span_starts(span_skip(text, MARKUP), "(") ? span_find(text, ")") : NULL;
	struct gap gap = { 0 };

	if (remark_end)
		text = span_between(remark_end, text.p + text.n);
	while ((text = span_skip(text, MARKUP ".;()")).n) {
		const struct word *word = take_word(&text);

		gap.leads_on = word && (word->roles & CONNECTS);
		if (word && !gap.has_others)
			gap.roles |= word->roles;
		if (word)
			continue;
		gap.has_others = true;
		text = span_from(text, 1);
		while (is_alnum(text.p[-1]) && is_alnum(span_at(text, 0)))
			text = span_from(text, 1);
	}
	return gap;
}

bool prose_adds_step_by_hand(struct span text)
{
	struct span rest = text, code;
	struct gap gap;

	if (inline_next_code(&code, &rest))
		text = span_between(text.p, code.p);
	gap = read_gap(text);
	return gap.has_others && (gap.roles & PROMISES);
}

static const char *code_text(struct ctx *ctx, struct span code, bool in_cell)
{
	struct buf text = BUF(ctx);

	span_eat(&code, "$ ");
	while (code.n) {
		if (*code.p == '\n') {
			buf_putc(&text, ' ');
			code = span_skip(code, "\n\t ");
			continue;
		}
		code = span_from(code, in_cell && span_starts(code, "\\|"));
		buf_putc(&text, *code.p);
		code = span_from(code, 1);
	}
	return buf_text(&text);
}

static void leave_out(struct procedure *out, struct ctx *ctx, const char *what, const char *why)
{
	if (out->unrun.n <= MOST_STEPS)
		strings_add(ctx, &out->unrun,
			    ctx_format(ctx, "`%s` %s", span_excerpt(ctx, span_of(what), 60), why));
}

static bool is_folder(struct item_files *files, const char *path)
{
	const char *clean = path_clean(files->ctx, path);
	struct entry entry;

	if (str_ends(path, "/"))
		return true;
	return clean && item_files_find(&entry, files, clean) >= 0 && entry.mode == MODE_TREE;
}

/* One text, while its spans are read. */
struct command_list {
	struct procedure *out;
	struct item_files *files;
	size_t commands, lone_words;
	bool has_ended;
	bool has_folder; /* the last span was one */
};

static void give_up(struct command_list *list, const char *what, const char *why)
{
	leave_out(list->out, list->files->ctx, what, why);
	list->out->incomplete = list->has_ended = true;
}

static void take_folder(struct command_list *list, const char *folder)
{
	struct shell_steps *steps = &list->out->steps;
	struct ctx *ctx = list->files->ctx;
	const char *cd = ctx_format(ctx, "cd %s", shell_word(ctx, folder));

	if (list->commands)
		steps->v[steps->n - 1].text =
			ctx_format(ctx, "%s && %s", cd, steps->v[steps->n - 1].text);
	else
		VEC_PUSH(ctx, steps, (struct shell_step){ cd, NULL });
	list->has_folder = true;
}

static void take_command(struct command_list *list, const char *text)
{
	struct ctx *ctx = list->files->ctx;
	const bool is_command = shell_text_is_command(list->files, text);

	if (!is_command && !list->commands) {
		leave_out(list->out, ctx, text, "does not start with a program or a script");
		list->has_ended = true;
	} else if (!is_command) {
		give_up(list, text,
			"is listed with commands, and does not start with a program or a script");
	} else if (shell_text_has_placeholder(text)) {
		give_up(list, text, "has a placeholder");
	} else if (list->out->steps.n >= MOST_STEPS ||
		   (strlen(text) > LONGEST_SCENE && shell_text_sets_the_scene(ctx, text))) {
		give_up(list, text, "is over a limit; put the commands in a script");
	} else {
		VEC_PUSH(ctx, &list->out->steps, (struct shell_step){ text, NULL });
		list->commands++;
		list->lone_words += !strpbrk(text, " /");
		list->has_folder = false;
	}
}

static void take_span(struct command_list *list, struct gap gap, const char *text)
{
	const bool is_reached = !list->has_ended && !gap.has_others;
	const bool locates = gap.roles & LOCATES;

	if (is_reached && locates && !list->has_folder && is_folder(list->files, text)) {
		take_folder(list, text);
	} else if (is_reached && !locates && (!list->commands || (gap.roles & CONNECTS))) {
		take_command(list, text);
	} else if (!list->has_ended && list->commands && gap.leads_on &&
		   shell_text_is_command(list->files, text)) {
		give_up(list, text,
			"follows a connector, but after other words; put those in brackets");
	} else {
		if (is_reached && !locates && shell_text_is_command(list->files, text))
			list->out->unconnected = text;
		leave_out(list->out, list->files->ctx, text,
			  "neither opens the text, nor follows a command by a connector");
		list->has_ended = true;
	}
}

void procedure_add_prose(struct procedure *out, struct item_files *files, struct span text,
			 bool in_cell)
{
	struct command_list list = { .out = out, .files = files };
	struct ctx *ctx = files->ctx;
	struct span code;
	const char *from = text.p, *end = text.p + text.n;
	struct gap last;

	for (; inline_next_code(&code, &text); from = text.p) {
		take_span(&list, read_gap(span_between(from, code.p)),
			  code_text(ctx, code, in_cell));
		if (!list.has_ended && list.commands && prose_adds_step_by_hand(text)) {
			give_up(&list, out->steps.v[out->steps.n - 1].text,
				"is followed by a step that is no command");
			out->needs_person = true;
		}
	}
	last = read_gap(span_between(from, end));
	if (!list.has_ended && list.commands && last.has_others && (last.roles & CONNECTS))
		give_up(&list, out->steps.v[out->steps.n - 1].text,
			"is followed by a connector and no command; put a remark in brackets");
	if (list.commands > 1 && list.lone_words == list.commands)
		give_up(&list, out->steps.v[out->steps.n - 1].text,
			"ends a list of single words, which only names tools");
}

/* In a transcript, only the lines with a prompt are commands. */
static const char *commands_of_transcript(struct ctx *ctx, struct span rest)
{
	struct strings lines = { 0 };
	bool continued = false;

	for (struct span line; span_split(&line, &rest, '\n');) {
		if (!continued && !span_eat(&line, "$ "))
			continue;
		continued = span_at(line, line.n - 1) == '\\';
		strings_add(ctx, &lines, span_dup(ctx, line));
	}
	return strings_join(ctx, &lines, "\n");
}

void procedure_add_fence(struct procedure *out, struct ctx *ctx, const struct block *block)
{
	const struct span code = span_trim(doc_code(ctx, block));
	const char *language = block->info.n ? span_dup(ctx, block->info) : "";
	const bool is_transcript = span_starts(code, "$ ");
	const char *script =
		is_transcript ? commands_of_transcript(ctx, code) : span_dup(ctx, code);
	const char *first_line = ctx_strndup(ctx, script, strcspn(script, "\n"));

	if (!code.n)
		return;
	if (*language ? !str_is_listed(language, "sh bash shell console") : !is_transcript) {
		leave_out(out, ctx, first_line,
			  "is in a block that is not marked sh, bash, shell or console");
	} else if (shell_text_has_placeholder(first_line)) {
		leave_out(out, ctx, first_line, "has a placeholder");
		out->incomplete = true;
	} else if (strings_split(ctx, span_of(script), '\n').n > MOST_SCRIPT_LINES) {
		leave_out(out, ctx, first_line,
			  "starts a block of over " AS_TEXT(MOST_SCRIPT_LINES) " lines");
		out->incomplete = true;
	} else {
		VEC_PUSH(ctx, &out->steps,
			 (struct shell_step){ script, str_eq(language, "bash") ? "bash" : "sh" });
	}
}

void procedure_finish(struct procedure *procedure, struct ctx *ctx)
{
	const struct shell_steps written = procedure->steps;
	const char *scene = "";

	procedure->steps = (struct shell_steps){ 0 };
	for (size_t i = 0; !procedure->incomplete && i < written.n; i++) {
		struct shell_step step = written.v[i];
		/* After the last command, a "cd" is a test that the folder is there. */
		const bool is_last = procedure->steps.n && i == written.n - 1;

		if (!step.shell && !is_last && shell_text_sets_the_scene(ctx, step.text)) {
			scene = ctx_format(ctx, "%s%s && ", scene, step.text);
			continue;
		}
		step.text = ctx_format(ctx, "%s%s%s", scene, *scene && step.shell ? ":\n" : "",
				       step.text);
		VEC_PUSH(ctx, &procedure->steps, step);
	}
}
