#include "graph/agent/agent-hooks.h"

#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "graph/agent/assignment.h"
#include "graph/judge/item-lookup.h"

static bool is_cursor(json_t *event)
{
	return json_at(event, "conversation_id") || json_at(event, "loop_count");
}

/* Notes these findings, and says whether this session was given them since the last human gate. */
static int is_stuck(bool *out, struct item *item, json_t *event, const char *findings)
{
	struct ctx *ctx = item->ctx;
	const char *session =
		json_text_at(event, is_cursor(event) ? "conversation_id" : "session_id");
	const char *path = ctx_format(ctx, "%s/loop/stops/%s", item_repo(item)->git_dir, item->id);
	const char *mark =
		content_hash(ctx, span_of(ctx_format(ctx, "%s %s\n%s", session ? session : "",
						     item->report.position, findings)));
	struct span given;

	if (!assignment_is_due(item) || file_read(&given, ctx, path, LIMIT_YAML_BYTES) < 0)
		given = span_of("");
	*out = span_find(given, mark);
	if (*out)
		return 0;
	if (dir_make(ctx, path_dir(ctx, path)) < 0)
		return -1;
	return file_overwrite(ctx, path,
			      span_of(ctx_format(ctx, "%.*s%s\n", SPAN_ARG(given), mark)));
}

/* *out is NULL where the agent works on no item. */
static int judge(struct item **out, struct ctx *ctx, json_t *event)
{
	const char *dir = json_text_at(event, "cwd"), *id = getenv("LOOP_ITEM"), *branch;
	struct project *project = NEW(ctx, struct project);

	*out = NULL;
	if (!dir)
		dir = json_string_value(json_array_get(json_at(event, "workspace_roots"), 0));
	if (project_open_dir(project, ctx, dir) < 0)
		return ctx->failure == FAILURE_NO_REPOSITORY ? 0 : -1;
	if (!id || !*id) {
		if (repo_branch(&branch, ctx, project->snapshot->repo) < 0 ||
		    project_item_of_branch(&id, ctx, project, branch) < 0)
			return -1;
		if (!id)
			return 0;
	}
	*out = NEW(ctx, struct item);
	return item_judge_named(*out, ctx, project, id);
}

int agent_hook_stop(json_t **answer, struct ctx *ctx, json_t *event)
{
	const char *status = json_text_at(event, "status"), *text;
	struct item *item;
	bool stuck;

	if (str_eq(status, "aborted") || str_eq(status, "error"))
		return 0;
	if (judge(&item, ctx, event) < 0)
		return -1;
	if (item && is_stuck(&stuck, item, event, assignment_findings(item)) < 0)
		return -1;
	if (!item || !assignment_is_due(item))
		return 0;
	if (stuck) {
		text = ctx_format(ctx,
				  "%s is stuck at %s on the same findings; see: git loop-check %s",
				  item->id, item->report.position, item->id);
		if (!is_cursor(event))
			*answer = json_pack("{s:s}", "systemMessage", text);
		return 0;
	}
	if (assignment_write(&text, item) < 0)
		return -1;
	if (is_cursor(event))
		*answer = json_pack("{s:s}", "followup_message", text);
	else
		*answer = json_pack("{s:s,s:s}", "decision", "block", "reason", text);
	return 0;
}

static bool is_decision(const char *name)
{
	return str_eq(name, "review") || str_eq(name, "select") || str_eq(name, "skip") ||
	       str_eq(name, "force");
}

static bool takes_value(const char *option)
{
	return str_eq(option, "-C") || str_eq(option, "-c") || str_eq(option, "--git-dir") ||
	       str_eq(option, "--work-tree") || str_eq(option, "--namespace") ||
	       str_eq(option, "--config-env");
}

/* Whether these words start with such a command, in any of its spellings. */
static bool decides(const char **words, size_t count)
{
	const char *name = str_after(path_base(words[0]), "git");
	size_t at = 1;

	if (name && !*name) {
		while (at < count && *words[at] == '-')
			at += takes_value(words[at]) ? 2 : 1;
		name = at < count ? words[at++] : NULL;
	} else if (name) {
		name = str_after(name, "-");
	}
	if (str_eq(name, "loop"))
		return at < count && is_decision(words[at]);
	return name && is_decision(str_after(name, "loop-"));
}

static json_t *denial(json_t *event)
{
	static const char why[] =
		"Reviews, selections, skips and forces are a person's to make. Stop, and ask for one.";

	if (is_cursor(event))
		return json_pack("{s:s,s:s}", "permission", "deny", "agent_message", why);
	return json_pack("{s:{s:s,s:s,s:s}}", "hookSpecificOutput", "hookEventName", "PreToolUse",
			 "permissionDecision", "deny", "permissionDecisionReason", why);
}

/* A fence against habit, not a sandbox: signatures are what holds. */
int agent_hook_guard(json_t **answer, struct ctx *ctx, json_t *event)
{
	const char *typed = json_text_at(event, json_at(event, "tool_input") ? "tool_input.command"
									     : "command");
	char *command = ctx_strdup(ctx, typed ? typed : "");
	struct strings words;

	for (char *c = command; *c; c++)
		if (is_space(*c) || is_one_of(*c, ";&|()`\"'\\"))
			*c = ' ';
	words = strings_split(ctx, span_of(command), ' ');
	for (size_t i = 0; i < words.n && !*answer; i++)
		if (decides(words.v + i, words.n - i))
			*answer = denial(event);
	return 0;
}
