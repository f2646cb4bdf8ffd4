/* A fence against habit, not a sandbox: signatures are what holds. */
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "graph/agent/agent-hooks.h"
#include "graph/agent/shell-line.h"
#include "graph/verify/verification.h"

#define CLIENTS "gh tea curl"

/* What follows one word of a command line. Quotes and separators are gone. */
struct words {
	const char **v;
	size_t n;
};

static struct words after(struct words words, size_t count)
{
	count = count < words.n ? count : words.n;
	return (struct words){ words.v + count, words.n - count };
}

static bool starts_with(struct words words, const char *choices)
{
	return words.n && str_is_listed(words.v[0], choices);
}

static const char *program_of(struct ctx *ctx, struct words words)
{
	const char *name = words.n ? path_base(words.v[0]) : "";

	return str_ends(name, ".exe") ? ctx_strndup(ctx, name, strlen(name) - 4) : name;
}

/* The value of "--name value" or "--name=value", "" if it has none, or NULL without that option. */
static const char *option_in(struct words words, const char *name)
{
	for (size_t i = 0; i < words.n; i++) {
		const char *rest = str_after(words.v[i], name);

		if (rest && *rest == '=')
			return rest + 1;
		if (rest && !*rest)
			return i + 1 < words.n ? words.v[i + 1] : "";
	}
	return NULL;
}

static struct words after_git_options(struct words words)
{
	while (words.n && *words.v[0] == '-')
		words = after(
			words,
			starts_with(words, "-C -c --git-dir --work-tree --namespace --config-env")
				? 2
				: 1);
	return words;
}

/* The name of our subcommand that the words start with, in any spelling, or NULL. Takes it off. */
static const char *take_subcommand(struct ctx *ctx, struct words *words)
{
	const char *name = str_after(program_of(ctx, *words), "git");

	*words = after(*words, 1);
	if (name && !*name) {
		*words = after_git_options(*words);
		name = words->n ? words->v[0] : NULL;
		*words = after(*words, 1);
	} else if (name) {
		name = str_after(name, "-");
	}
	if (!str_eq(name, "loop"))
		return name ? str_after(name, "loop-") : NULL;
	name = words->n ? words->v[0] : NULL;
	*words = after(*words, 1);
	return name;
}

/* An agent may record what it did by hand, but only an approver's word replaces a command. */
static bool is_done_by_hand(struct ctx *ctx, json_t *event, struct words words)
{
	const char *row = option_in(words, "--manual");
	const char *id = *words.v[0] == '-' ? getenv("LOOP_ITEM") : words.v[0];
	struct repo *repo = NEW(ctx, struct repo);
	struct session session;
	struct verification verification = { .session = &session,
					     .rows = { &row, 1, 0 },
					     .hand_outcome = OUTCOME_PASS };

	return repo_open(repo, ctx, agent_event_folder(event)) == 0 &&
	       session_open(&session, ctx, repo, &silent_listener) == 0 &&
	       session_judge(&session, id) == 0 && verification_choose(&verification) == 0 &&
	       verification.runs.n && !verification.runs.v[0].has_command;
}

static bool decides_here(struct ctx *ctx, json_t *event, struct words words)
{
	const char *name = take_subcommand(ctx, &words);

	if (starts_with(words, "-h --help"))
		return false;
	if (str_eq(name, "review") && (option_in(words, "--show") || option_in(words, "--format")))
		return option_in(words, "--approve") || option_in(words, "--request-changes") ||
		       option_in(words, "--allow-removal");
	if (str_eq(name, "verify"))
		return option_in(words, "--manual") && !is_done_by_hand(ctx, event, words);
	return name && str_is_listed(name, "review select skip force pr close reopen init");
}

/* The relay takes a review or a command for the decision of whoever is logged in. */
static bool decides_on_the_forge(struct ctx *ctx, struct words words)
{
	if (str_ends(words.v[0], "/loop"))
		return starts_with(after(words, 1), "approve request-changes select");
	if (!str_is_listed(program_of(ctx, words), CLIENTS))
		return false;
	for (size_t i = 1; i < words.n; i++) {
		const bool names_a_review =
			strstr(words.v[i], "pulls/") && strstr(words.v[i], "/reviews");

		if (names_a_review ||
		    (starts_with(after(words, i), "pr pulls pull") &&
		     starts_with(after(words, i + 1), "review approve reject lgtm")))
			return true;
	}
	return false;
}

static json_t *denial(json_t *event)
{
	static const char why[] =
		"That is a person's to decide: reviews, selections, skips, forces, endings and git-loop's "
		"set-up, and a pass by hand in place of a command. Stop, and ask.";

	if (agent_event_is_cursors(event))
		return json_pack("{s:s,s:s}", "permission", "deny", "agent_message", why);
	return json_pack("{s:{s:s,s:s,s:s}}", "hookSpecificOutput", "hookEventName", "PreToolUse",
			 "permissionDecision", "deny", "permissionDecisionReason", why);
}

/* Also those within quotes, since a client posts them. */
static struct words all_words(struct ctx *ctx, const struct strings *command)
{
	char *text = ctx_strdup(ctx, strings_join(ctx, command, " "));
	struct strings all;

	for (char *c = text; *c; c++)
		if (is_space(*c) || is_one_of(*c, "`\"'\\"))
			*c = ' ';
	all = strings_split(ctx, span_of(text), ' ');
	return (struct words){ all.v, all.n };
}

/* Whether it only searches for the words after it, prints them or stores them. */
static bool only_mentions(struct ctx *ctx, struct words words)
{
	const char *program = program_of(ctx, words);

	if (str_eq(program, "command"))
		return starts_with(after(words, 1), "-v -V");
	if (str_eq(program, "git") && starts_with(after_git_options(after(words, 1)),
						  "commit tag notes log grep show diff blame add"))
		return true;
	return take_subcommand(ctx, &words) ||
	       str_is_listed(
		       program,
		       "grep egrep fgrep rg ag sed echo printf cat tee head tail less ls man which type Select-String " CLIENTS);
}

/* A shell that has only options runs what another command prints. */
static bool runs_its_input(struct ctx *ctx, struct words words)
{
	return str_is_listed(program_of(ctx, words), "sh bash zsh dash eval pwsh iex") &&
	       !after_git_options(after(words, 1)).n;
}

/* Any other program may run its words, as `timeout` does, or one of them, as `sh -c` does. */
static bool decides(struct ctx *ctx, json_t *event, const char *line, uint32_t depth)
{
	const struct shell_commands commands = shell_line_commands(ctx, line);
	bool has_shell = false, has_client = false;

	VEC_EACH (command, &commands) {
		struct words words = { (*command)->v, (*command)->n };

		has_shell |= runs_its_input(ctx, words);
		while (words.n && !only_mentions(ctx, words))
			words = after(words, 1);
		has_client |= str_is_listed(program_of(ctx, words), CLIENTS);
	}
	VEC_EACH (command, &commands) {
		struct words words = { (*command)->v, (*command)->n };

		for (; words.n; words = after(words, 1)) {
			if (decides_here(ctx, event, words) ||
			    (depth < LIMIT_NESTING && strpbrk(words.v[0], " \n") &&
			     decides(ctx, event, words.v[0], depth + 1)))
				return true;
			if (!has_shell && only_mentions(ctx, words))
				break;
		}
		if (!has_client)
			continue;
		for (words = all_words(ctx, *command); words.n; words = after(words, 1))
			if (decides_on_the_forge(ctx, words))
				return true;
	}
	return false;
}

int agent_hook_guard(json_t **answer, struct ctx *ctx, json_t *event)
{
	const char *typed = json_text_at(event, json_at(event, "tool_input") ? "tool_input.command"
									     : "command");

	if (typed && decides(ctx, event, typed, 0))
		*answer = denial(event);
	/* Cursor blocks a command when the answer does not fit its schema. */
	if (!*answer && agent_event_is_cursors(event))
		*answer = json_pack("{s:s}", "permission", "allow");
	return 0;
}
