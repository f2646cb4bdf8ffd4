#include "graph/agent/agent-hooks.h"

#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "graph/agent/assignment.h"
#include "graph/agent/launch.h"
#include "graph/judge/item-lookup.h"

bool agent_event_is_cursors(json_t *event)
{
	return json_at(event, "conversation_id") || json_at(event, "loop_count");
}

const char *agent_event_folder(json_t *event)
{
	const char *dir = json_text_at(event, "cwd");

	return dir && *dir
		       ? dir
		       : json_string_value(json_array_get(json_at(event, "workspace_roots"), 0));
}

/* Notes these findings, and says whether this session was given them since the last human gate. */
static int is_stuck(bool *out, struct item *item, json_t *event)
{
	struct ctx *ctx = item->ctx;
	const char *session = json_text_at(event, agent_event_is_cursors(event) ? "conversation_id"
										: "session_id");
	const char *path = ctx_format(ctx, "%s/loop/stops/%s", item_repo(item)->git_dir, item->id);
	struct buf state = BUF(ctx);
	const char *mark;
	struct span given;

	buf_printf(&state, "%s %s\n", session ? session : "", item->report.position);
	VEC_EACH (finding, &item->report.verdicts.v[item->position].findings)
		buf_printf(&state, "%s\n", finding_line(ctx, finding, ""));
	mark = content_hash(ctx, buf_span(&state));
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
	const char *dir = agent_event_folder(event), *id = getenv("LOOP_ITEM"), *branch;
	struct project *project = NEW(ctx, struct project);

	*out = NULL;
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
	const char *status = json_text_at(event, "status"), *farewell;
	struct assignment assignment = { 0 };
	struct item *item;
	bool stuck;

	if (str_eq(status, "aborted") || str_eq(status, "error") || getenv(UNATTENDED_VARIABLE))
		return 0;
	if (judge(&item, ctx, event) < 0 || (item && is_stuck(&stuck, item, event) < 0))
		return -1;
	if (!item || !assignment_is_due(item))
		return 0;
	if (stuck)
		farewell = ctx_format(
			ctx, "%s is stuck at %s on the same findings; see: git loop-check %s",
			item->id, item->report.position, item->id);
	else if (worker_carry_on(&farewell, item) < 0)
		return -1;
	if (farewell) {
		if (!agent_event_is_cursors(event))
			*answer = json_pack("{s:s}", "systemMessage", farewell);
		return 0;
	}
	assignment.item = item;
	if (assignment_build(&assignment) < 0)
		return -1;
	if (agent_event_is_cursors(event))
		*answer = json_pack("{s:s}", "followup_message", assignment_text(&assignment));
	else
		*answer = json_pack("{s:s,s:s}", "decision", "block", "reason",
				    assignment_text(&assignment));
	return 0;
}
