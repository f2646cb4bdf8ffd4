#include "graph/audit/origin.h"

#include "common/base/path.h"
#include "common/spec/ids.h"
#include "graph/edit/commit.h"
#include "graph/judge/follow.h"
#include "graph/judge/title.h"
#include "graph/push/approvals.h"
#include "graph/push/blobs.h"

struct origin_search {
	struct ctx *ctx;
	const struct project *project;
	struct line_origin *origin;
	const char *tip, *path; /* where the line was asked for */
	struct project *parent; /* the tree before the commit */
};

/* The first line is "<commit> <line then> <line now> 1", and the last a tab and the text. */
static int blame(const char **oid, struct line_origin *out, struct ctx *ctx, struct repo *repo,
		 const char *rev, const char *path, uint32_t number)
{
	struct process git =
		git_command(ctx, repo, "-C", repo->work_tree ? repo->work_tree : repo->git_dir,
			    "-c", "core.quotePath=false", "blame", "--porcelain", "--root",
			    ctx_format(ctx, "-L%u,+1", (unsigned)number), NULL);

	if (rev)
		strings_add(ctx, &git.argv, rev);
	strings_add_all(ctx, &git.argv, "--", path, NULL);
	if (git_run(&git, ctx) < 0)
		return -1;
	*oid = ctx_strndup(ctx, git.out.p, strcspn(git.out.p, " "));
	*out = (struct line_origin){ .path = path, .text = "" };
	for (struct span line; span_split(&line, &git.out, '\n');) {
		if (span_eat(&line, "\t"))
			out->text = span_dup(ctx, line);
		else if (span_eat(&line, "filename ") && !span_starts(line, "\""))
			out->path = span_dup(ctx, line);
	}
	return 0;
}

/* The file as it was approved is worked out as the push gate does it, if a rebase has lost it. */
static int has_the_line(bool *out, const struct origin_search *search,
			const struct record *approval, const struct file_change *change)
{
	struct blobs blobs = { search->ctx, search->project->snapshot->repo, change->path, { 0 } };
	const struct blob_search where = { .base = approval->code.base, .tip = search->tip };
	struct sides_text approved;

	if (blobs_recover(&approved, &blobs, change, &where) < 0)
		return -1;
	for (struct span line;
	     !*out && approved.after.p && span_split(&line, &approved.after, '\n');)
		*out = span_eq(line, search->origin->text);
	return 0;
}

/*
 * An approval covers a line if the file that it approved has that line, and the line's commit came
 * after the approval's base and no later than the approval itself.
 */
static int covers(bool *out, const struct origin_search *search, const struct record *approval)
{
	struct repo *repo = search->project->snapshot->repo;
	const struct line_origin *origin = search->origin;
	bool is_older, is_in_base = false;
	struct ctx *ctx = search->ctx;
	const char *base = NULL;

	*out = false;
	if (project_has_record(&is_older, ctx, search->parent, approval) < 0)
		return -1;
	if (is_older)
		return 0;
	if (approval->code.base &&
	    repo_resolve(&base, ctx, repo, approval->code.base, "commit") < 0)
		return -1;
	if (base && history_contains(&is_in_base, ctx, repo, base, origin->commit->oid) < 0)
		return -1;
	VEC_EACH (change, &approval->code.change) {
		const bool is_the_file =
			str_eq(change->path, origin->path) || str_eq(change->path, search->path);

		if (is_the_file && !is_in_base && has_the_line(out, search, approval, change) < 0)
			return -1;
	}
	return 0;
}

/* NULL unless the message has exactly one such trailer, as a squash of several tasks has not. */
static const char *task_of(struct ctx *ctx, struct span message)
{
	struct strings tasks = { 0 };

	for (struct span line; span_split(&line, &message, '\n');) {
		line = span_trim(line);
		if (span_eat(&line, TASK_TRAILER ":"))
			strings_add_once(ctx, &tasks, span_dup(ctx, span_trim(line)));
	}
	return tasks.n == 1 ? tasks.v[0] : NULL;
}

static void narrow_to_task(struct origin_item *found, struct ctx *ctx, const char *task)
{
	struct traced_requirements served = { 0 };

	VEC_EACH (requirement, &found->requirements)
		VEC_EACH (id, &requirement->tasks)
			if (str_eq(id_key(ctx, *id), id_key(ctx, task)))
				VEC_PUSH(ctx, &served, *requirement);
	found->task = served.n ? task : NULL;
	found->requirements = served.n ? served : found->requirements;
}

enum naming {
	NAMED,   /* by the commit */
	UNNAMED, /* it counts only if an approval of it covers the line */
};

static int consider(struct origin_search *search, const char *id, enum naming naming)
{
	struct ctx *ctx = search->ctx;
	struct origin_item found = { .item = NEW(ctx, struct item) };
	const char *task = task_of(ctx, search->origin->commit->message);
	const struct project *home;
	struct project *then;
	int32_t final;

	if (project_locate_item(&home, ctx, search->project, id) < 0)
		return -1;
	/* It may have been deleted since. */
	if (!home && (project_at(&then, ctx, search->project, search->origin->commit->oid) < 0 ||
		      project_locate_item(&home, ctx, then, id) < 0))
		return -1;
	if (!home)
		return 0;
	if (item_open(found.item, ctx, home, id) < 0 || item_judge(found.item) < 0)
		return -1;
	VEC_EACH (record, &found.item->records) {
		bool does_cover = false;

		if (record_is_final_approval(found.item, record) &&
		    covers(&does_cover, search, record) < 0)
			return -1;
		/* One of format 1 lists no files. */
		if (does_cover ||
		    (naming == NAMED && record_is_final_approval(found.item, record) &&
		     !record->code.known))
			VEC_PUSH(ctx, &found.approvals, record);
	}
	if (naming == UNNAMED && !found.approvals.n)
		return 0;
	if (item_title(&found.title, found.item) < 0 ||
	    item_follow(&found.requirements, found.item) < 0)
		return -1;
	final = graph_final_gate(found.item->graph);
	if (final != NO_NODE)
		found.waiver = found.item->decided[final].force ? found.item->decided[final].force
								: found.item->decided[final].skip;
	if (task)
		narrow_to_task(&found, ctx, task);
	VEC_PUSH(ctx, &search->origin->items, found);
	return 0;
}

/* So that not every item is judged, git finds those with a review that names the file. */
static int list_candidates(struct strings *out, const struct origin_search *search)
{
	struct ctx *ctx = search->ctx;
	const struct project *project = search->project;
	struct process git =
		git_command(ctx, project->snapshot->repo, "grep", "-lzF", "--full-name",
			    "--no-color", "-e", path_base(search->origin->path), "-e",
			    path_base(search->path), search->tip, "--", NULL);

	VEC_EACH (root, &project->roots)
		strings_add(
			ctx, &git.argv,
			ctx_format(ctx, ":(top)%s/*/" RECORDS_DIR "/*-review-*", root->spec_dir));
	if (process_run(&git, ctx) < 0)
		return -1;
	for (struct span name; span_split(&name, &git.out, '\0');) {
		const char *path = span_from(name, strlen(search->tip) + 1).p,
			   *id = project_item_of(ctx, project, path);

		id = id ? id : project_archived_item_of(ctx, project, path);
		if (id)
			strings_add_once(ctx, out, id);
	}
	return git.status > 1 ? fail(ctx, "%s", process_complaint(ctx, &git)) : 0;
}

int line_origin_find(struct line_origin *out, struct ctx *ctx, const struct project *project,
		     const char *rev, const char *path, uint32_t line)
{
	struct origin_search search = { .ctx = ctx,
					.project = project,
					.origin = out,
					.tip = rev ? rev : "HEAD",
					.path = path };
	struct repo *repo = project->snapshot->repo;
	struct strings revisions = { 0 }, options = { 0 }, ids = { 0 };
	struct commits commits;
	struct mentions mentions;
	const char *oid;

	if (blame(&oid, out, ctx, repo, rev, path, line) < 0)
		return -1;
	if (!oid[strspn(oid, "0")])
		return 0;
	strings_add(ctx, &revisions, oid);
	strings_add_all(ctx, &options, "--no-walk", "--no-patch", NULL);
	if (history_read(&commits, ctx, repo, &revisions, &options) < 0)
		return -1;
	out->commit = commits.v;
	mentions = project_mentions(ctx, project, out->commit->message);
	VEC_EACH (id, &mentions.scopes)
		strings_add_once(ctx, &mentions.trailers, *id);
	if (project_at(&search.parent, ctx, project,
		       out->commit->parents.n ? out->commit->parents.v[0] : repo_empty_tree(repo)) <
	    0)
		return -1;
	VEC_EACH (id, &mentions.trailers)
		if (item_id_is_valid(*id) && consider(&search, *id, NAMED) < 0)
			return -1;
	if (!out->items.n && list_candidates(&ids, &search) < 0)
		return -1;
	VEC_EACH (id, &ids)
		if (consider(&search, *id, UNNAMED) < 0)
			return -1;
	return 0;
}
