#include "common/plan/steps.h"

#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/plan/recognise.h"
#include "common/text/escape.h"

#define SETS_THE_SCENE " cd export set source . "
#define NOT_AN_ORDER " against from of in by a an the no without when while under like not on as "
/* Each "cd" is repeated before all that follows it, so more than this is left to a person. */
#define MOST_STEPS 64
#define LONGEST_SCENE 1024
#define LONGEST_GAP 200 /* between a command and what is said of it */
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

static struct span last_word(struct span text)
{
	size_t start;

	while (text.n && is_one_of(text.p[text.n - 1], " \n`*_"))
		text.n--;
	for (start = text.n; start && is_alpha(text.p[start - 1]);)
		start--;
	return span_from(text, start);
}

static bool only_joins(struct span gap)
{
	do
		gap = span_skip(gap, " \n`*_,;:+&.-)·—–→");
	while (span_eat(&gap, "and ") || span_eat(&gap, "then ") || span_eat(&gap, "plus ") ||
	       span_eat(&gap, "run ") || span_eat(&gap, "also ") || span_eat(&gap, "<br>") ||
	       span_eat(&gap, "<br/>"));
	return !gap.n;
}

static bool has_any(struct span text, const char *const *phrases)
{
	for (; *phrases; phrases++)
		if (span_find_word(text, *phrases))
			return true;
	return false;
}

/* Whether the words before a span say to leave it alone. */
static bool forbids(struct span gap)
{
	static const char *const words[] = { "not run", "don't", "don’t",  "never",
					     "avoid",   "skip",  "except", NULL };
	size_t start = gap.n;

	while (start && !is_one_of(gap.p[start - 1], ",;:.()"))
		start--;
	return has_any(span_from(gap, start), words);
}

/* Whether the words after a command say that its success would be the wrong outcome. */
static bool expects_failure(struct span after)
{
	static const char *const words[] = { "should fail",    "must fail",  "expected to fail",
					     "fails",          "is refused", "is rejected",
					     "exits non-zero", "exits 1",    "exits 2" };

	for (size_t i = 0; i < LONGEST_GAP && is_one_of(span_at(after, 0), "`( \n"); i++)
		after = span_from(after, 1);
	if (span_find(after, "`"))
		after = span_between(after.p, span_find(after, "`"));
	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (span_istarts(after, words[i]))
			return true;
	return (span_find_word(after, "expect") && span_find(after, " failure") &&
		!span_find_word(after, "no") && !span_find_word(after, "zero") &&
		!span_find_word(after, "0"));
}

static bool continues_list(struct span gap)
{
	return only_joins(gap) &&
	       (span_find(gap, ",") || span_find(gap, "+") || is_alpha(span_at(last_word(gap), 0)));
}

/* "in `ui/`", "(from the `ui` folder)". */
static bool names_folder(struct item_files *files, struct span gap, const char *path)
{
	const char *clean = path_clean(files->ctx, path);
	struct entry entry;

	gap = span_skip(gap, " \n`*_,;:(-—–");
	span_eat(&gap, "run ");
	if (!span_eat(&gap, "in ") && !span_eat(&gap, "from ") && !span_eat(&gap, "inside "))
		return false;
	span_eat(&gap, "the ");
	return !span_skip(gap, " `").n &&
	       (str_ends(path, "/") ||
		(clean && item_files_find(&entry, files, clean) >= 0 && entry.mode == MODE_TREE));
}

/* Such as "cd ui", which is lost unless what follows it runs in the same shell. */
static bool sets_the_scene(struct ctx *ctx, const char *command)
{
	const bool simple = !strpbrk(command, ";|");

	for (const char *at = command; at; at = strstr(at, "&& ")) {
		at += strspn(at, "& ");
		if (!str_is_listed(ctx_strndup(ctx, at, strcspn(at, " ")), SETS_THE_SCENE))
			return false;
	}
	return simple;
}

struct strings steps_to_commands(struct ctx *ctx, struct strings steps)
{
	struct strings commands = { 0 };
	const char *scene = "";

	VEC_EACH (step, &steps)
		if (sets_the_scene(ctx, *step) && !(commands.n && step == &steps.v[steps.n - 1]))
			scene = ctx_format(ctx, "%s%s && ", scene, *step);
		else
			strings_add(ctx, &commands, ctx_format(ctx, "%s%s", scene, *step));
	return commands;
}

bool steps_add(struct strings *steps, struct item_files *files, struct span text, bool in_cell)
{
	struct ctx *ctx = files->ctx;
	const size_t earlier = steps->n;
	bool opens = true, follows = false;
	struct span code;

	for (const char *from = text.p; inline_next_code(&code, &text); from = text.p) {
		const struct span gap = span_between(from, code.p), before = last_word(gap);
		const char *command = code_text(ctx, code, in_cell);
		const bool found = steps->n > earlier, listed = follows && continues_list(gap);

		if (steps->n > MOST_STEPS)
			return false;
		if ((follows || (opens && !found)) && names_folder(files, gap, command)) {
			const char *cd = ctx_format(ctx, "cd %s", shell_word(ctx, command));

			if (follows)
				steps->v[steps->n - 1] =
					ctx_format(ctx, "%s && %s", cd, steps->v[steps->n - 1]);
			else
				strings_add(ctx, steps, cd);
			follows = false;
			continue;
		}
		opens = (opens && only_joins(gap)) ||
			span_find(span_from(gap, gap.n > 5 ? gap.n - 5 : 0), ": ");
		follows = !str_is_listed(span_dup(ctx, before), NOT_AN_ORDER) && !forbids(gap) &&
			  !(found && (span_eq(before, "or") ||
				      (span_find(gap, "(") && !span_find(gap, ")")))) &&
			  is_command(files, command, opens);
		/* "`ruff`, `pyright`" lists tools. */
		if (follows ? command_has_placeholder(command) || expects_failure(text) ||
				      (strlen(command) > LONGEST_SCENE &&
				       sets_the_scene(ctx, command))
			    : listed || (opens && needs_arguments(ctx, code)))
			return false;
		if (follows)
			strings_add(ctx, steps, command);
	}
	return true;
}

/* Whether a person has a part in it, whatever else it runs. */
static bool needs_a_person(struct ctx *ctx, struct span text)
{
	static const char *const words[] = { "by a human", "by hand",  "by eye",    "human-read",
					     "manually",   "visually", "review of", NULL };
	struct buf prose = BUF(ctx);

	while (text.n) {
		buf_put(&prose, *text.p == '`' ? span_of(" ") : (struct span){ text.p, 1 });
		text = span_from(text, *text.p == '`' ? inline_code_length(text) : 1);
	}
	return has_any(span_of(buf_text(&prose)), words);
}

bool steps_are_by_hand(struct ctx *ctx, struct span text)
{
	return span_istarts(inline_from_word(text), "manual") || needs_a_person(ctx, text) ||
	       span_find(text, " run dev`") || span_find(text, "npm start`");
}

bool steps_overrule(struct item_files *files, struct span text)
{
	for (struct span rest = text, code; inline_next_code(&code, &rest);)
		if (expects_failure(rest) &&
		    is_command(files, code_text(files->ctx, code, false), false))
			return true;
	return span_starts(text, "~~") || needs_a_person(files->ctx, text);
}
