/* A fence against habit, not a sandbox: signatures are what holds. */
#include <stdlib.h>

#include "common/base/path.h"
#include "graph/agent/agent-hooks.h"
#include "graph/agent/shell-line.h"
#include "graph/verify/verification.h"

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
static const char *take_subcommand(struct words *words)
{
	const char *name = str_after(path_base(words->v[0]), "git");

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
	const char *name = take_subcommand(&words);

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
static bool decides_on_the_forge(struct words words)
{
	if (str_ends(words.v[0], "/loop"))
		return starts_with(after(words, 1), "approve request-changes select");
	if (!str_is_listed(path_base(words.v[0]), "gh tea curl"))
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

/* Also those that were quoted, since the program may run them. */
static struct words words_of(struct ctx *ctx, const char *command)
{
	char *text = ctx_strdup(ctx, command);
	struct strings all;

	for (char *c = text; *c; c++)
		if (is_space(*c) || is_one_of(*c, ";&|()`\"'\\"))
			*c = ' ';
	all = strings_split(ctx, span_of(text), ' ');
	return (struct words){ all.v, all.n };
}

static bool runs_program(struct words words, const char *names)
{
	return words.n && str_is_listed(path_base(words.v[0]), names);
}

/* Whether it only searches for its words, prints them or stores them. */
static bool only_mentions(struct words words)
{
	if (runs_program(words, "git"))
		return starts_with(after_git_options(after(words, 1)),
				   "commit tag notes log grep show diff blame add");
	return runs_program(
		words,
		"grep egrep fgrep rg ag sed echo printf cat tee head tail less ls man which type gh tea curl Select-String");
}

static bool decides(struct ctx *ctx, json_t *event, const char *line)
{
	const struct strings commands = shell_line_commands(ctx, line);
	bool has_shell = false, has_client = false;

	/* What is printed may be piped into either. */
	VEC_EACH (command, &commands) {
		has_shell |= runs_program(words_of(ctx, *command),
					  "sh bash zsh dash eval xargs pwsh iex");
		has_client |= runs_program(words_of(ctx, *command), "gh tea curl");
	}
	VEC_EACH (command, &commands) {
		struct words words = words_of(ctx, *command);
		const bool runs = has_shell || !only_mentions(words);
		const bool posts = runs || has_client;

		for (; words.n; words = after(words, 1))
			if ((runs && decides_here(ctx, event, words)) ||
			    (posts && decides_on_the_forge(words)))
				return true;
	}
	return false;
}

int agent_hook_guard(json_t **answer, struct ctx *ctx, json_t *event)
{
	const char *typed = json_text_at(event, json_at(event, "tool_input") ? "tool_input.command"
									     : "command");

	if (typed && decides(ctx, event, typed))
		*answer = denial(event);
	/* Cursor blocks a command when the answer does not fit its schema. */
	if (!*answer && agent_event_is_cursors(event))
		*answer = json_pack("{s:s}", "permission", "allow");
	return 0;
}
