#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "graph/agent/agent-hooks.h"
#include "graph/agent/assignment.h"
#include "graph/agent/launch.h"
#include "graph/change/change.h"
#include "graph/judge/item-lookup.h"
#include "graph/standing/next.h"
#include "graph/standing/standing.h"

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

/* Tests that have gone stale are the agent's work too. To commit, push and land is the user's. */
static bool has_work(const struct standing *standing)
{
	VEC_EACH (step, &standing->next)
		if (standing->broken || step->action == ACTION_VERIFY_AGAIN ||
		    step->action == ACTION_HAND_OVER)
			return !standing->change->item->questions.n;
	return item_needs_agent(standing->change->item);
}

/* Notes these findings, and says whether this session was given them since the last human gate. */
static int is_stuck(bool *out, const struct standing *standing, json_t *event)
{
	struct item *item = standing->change->item;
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
	if (!has_work(standing) || file_read(&given, ctx, path, LIMIT_YAML_BYTES) < 0)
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
	struct change change;
	struct assignment assignment = { .change = &change };
	struct standing standing = { .change = &change };
	struct strings lines;
	const char *reason;
	struct item *item;
	bool stuck;

	if (str_eq(status, "aborted") || str_eq(status, "error") || getenv(UNATTENDED_VARIABLE))
		return 0;
	if (judge(&item, ctx, event) < 0 ||
	    (item && (change_open(&change, item, NULL) < 0 || standing_find(&standing) < 0 ||
		      is_stuck(&stuck, &standing, event) < 0)))
		return -1;
	if (!item || !has_work(&standing))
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
	if (item_needs_agent(item) && assignment_build(&assignment) < 0)
		return -1;
	lines = next_lines(ctx, &standing.next);
	reason =
		assignment.item
			? assignment_text(&assignment)
			: ctx_format(
				  ctx,
				  "The tests of %s have to run again, on the code as it is now:\n\n    %s\n",
				  item->id, strings_join(ctx, &lines, "\n    "));
	*answer = agent_event_is_cursors(event)
			  ? json_pack("{s:s}", "followup_message", reason)
			  : json_pack("{s:s,s:s}", "decision", "block", "reason", reason);
	return 0;
}
