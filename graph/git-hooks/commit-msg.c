/* The early warning. It also labels a commit with its work item and that item's phase. */
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/changes.h"
#include "common/git/config.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/spec/message.h"
#include "graph/git-hooks/git-hooks.h"
#include "graph/push/claims.h"

struct pending {
	struct ctx *ctx;
	struct repo *repo;
	struct draft draft;
	bool empty;
	struct project project; /* of the tree to be committed */
	struct projects parents;
	struct strings items;    /* that the message names */
	struct strings trailers; /* to add */
	struct map judged;
};

/* git aborts when its template comes back untouched, too. */
static int is_template(bool *out, struct pending *pending, const char *comment)
{
	struct ctx *ctx = pending->ctx;
	struct process git = git_command(ctx, "config", "--type=path", "commit.template", NULL);
	struct span text;

	if (git_run(&git, ctx) < 0)
		return -1;
	*out = file_read(&text, ctx, span_dup(ctx, span_trim(git.out)), LIMIT_YAML_BYTES) == 0 &&
	       span_same(draft_read(ctx, text, comment, true).message, pending->draft.message);
	return 0;
}

static int read_draft(struct pending *pending, const char *path)
{
	const bool edited = !str_eq(getenv("GIT_EDITOR"), ":");
	struct args config = { 0 };
	const char *comment = "#";
	struct span file;

	if (file_read(&file, pending->ctx, path, SIZE_MAX / 2) < 0 ||
	    (draft_may_have_comments(file) && config_load(&config, pending->ctx) < 0))
		return -1;
	VEC_EACH (setting, &config)
		if (*setting->value && (str_eq(setting->name, "core.commentchar") ||
					str_eq(setting->name, "core.commentstring")))
			comment = setting->value;
	pending->draft =
		draft_read(pending->ctx, file, comment,
			   edited || str_eq(config_get(&config, "commit.cleanup"), "strip"));
	pending->empty = draft_is_empty(&pending->draft);
	if (pending->empty || !edited || !config_get(&config, "commit.template"))
		return 0;
	return is_template(&pending->empty, pending, comment);
}

static int open_trees(struct pending *pending)
{
	struct ctx *ctx = pending->ctx;
	const char *merging = path_join(ctx, pending->repo->git_dir, "MERGE_HEAD"), *tree;
	struct snapshot *staged = NEW(ctx, struct snapshot);
	struct span heads = span_of("");
	struct strings parents;

	if (repo_staged_tree(&tree, ctx, pending->repo) < 0 ||
	    (file_exists(merging) && file_read(&heads, ctx, merging, LIMIT_YAML_BYTES) < 0))
		return -1;
	snapshot_of_tree(staged, ctx, pending->repo, tree, "this commit");
	if (project_open(&pending->project, ctx, staged, NULL) < 0)
		return -1;
	parents = strings_split(ctx, heads, '\n');
	strings_add(ctx, &parents, "HEAD");
	VEC_EACH (parent, &parents) {
		struct project *project;

		if (repo_resolve(&tree, ctx, pending->repo, *parent, "tree") < 0 ||
		    (tree && project_at(&project, ctx, &pending->project, tree) < 0))
			return -1;
		if (tree)
			VEC_PUSH(ctx, &pending->parents, project);
	}
	return 0;
}

static int refuse_unknown(struct pending *pending, const char *name)
{
	struct ctx *ctx = pending->ctx;
	struct strings ids;

	if (project_items(&ids, NULL, ctx, &pending->project) < 0)
		return -1;
	ctx_set_error(ctx, true,
		      "no work item '%s' under '%s', but the message has '" ITEM_TRAILER
		      ": %s'%s [item-unknown]",
		      name, pending->project.spec_dir, name, did_you_mean(ctx, name, &ids));
	return with_hint(
		ctx,
		"'git add' the item, or correct the trailer with: git commit -e -F \"$(git rev-parse --git-path COMMIT_EDITMSG)\"");
}

static int follow_names(struct pending *pending, const struct strings *names, bool must_exist)
{
	struct ctx *ctx = pending->ctx;

	VEC_EACH (name, names) {
		const char *archived = NULL;
		bool exists;

		if (project_has_item(&exists, ctx, &pending->project, *name) < 0 ||
		    (!exists &&
		     project_find_archived(&archived, ctx, &pending->project, *name) < 0))
			return -1;
		exists |= archived != NULL;
		/* The commit that removes an item may name it. */
		if (!exists && id_is_valid(*name) &&
		    claims_had_file(&exists, ctx, &pending->parents,
				    project_item_dir(ctx, &pending->project, *name), NULL) < 0)
			return -1;
		if (exists)
			strings_add_once(ctx, &pending->items, *name);
		else if (must_exist)
			return refuse_unknown(pending, *name);
	}
	return 0;
}

/* A merge's own changes, and what a fixup becomes, are known only at the push. */
static int require_item(struct pending *pending)
{
	const struct span message = pending->draft.message;
	struct file_changes changes = { 0 };

	if (pending->parents.n > 1 || span_starts(message, "fixup! ") ||
	    span_starts(message, "squash! ") || span_starts(message, "amend! "))
		return 0;
	if (changes_between(&changes, pending->ctx, pending->repo, "",
			    pending->parents.n ? pending->parents.v[0]->snapshot->tree : NULL,
			    pending->project.snapshot->tree) < 0)
		return -1;
	VEC_EACH (change, &changes) {
		if (!project_is_code(&pending->project, change->path))
			continue;
		ctx_set_error(
			pending->ctx, true,
			"'%s' is code, and the policy requires such a commit to name a work item [item-required]",
			change->path);
		return with_hint(pending->ctx, "git commit --trailer " ITEM_TRAILER
					       ":<id>  # 'git loop-new <id>' starts one");
	}
	return 0;
}

static int find_items(struct pending *pending)
{
	const struct mentions mentions = message_mentions(pending->ctx, pending->draft.message);
	struct ctx *ctx = pending->ctx;
	const char *branch, *id = NULL;

	if (follow_names(pending, &mentions.trailers, true) < 0 ||
	    follow_names(pending, &mentions.scopes, false) < 0)
		return -1;
	if (!pending->items.n && !mentions.opts_out &&
	    (repo_branch(&branch, ctx, pending->repo) < 0 ||
	     project_item_of_branch(&id, ctx, &pending->project, branch) < 0))
		return -1;
	if (id) {
		strings_add(ctx, &pending->items, id);
		strings_add(ctx, &pending->trailers, ctx_format(ctx, ITEM_TRAILER ": %s", id));
	}
	return !pending->items.n && pending->project.policy->require_item ? require_item(pending)
									  : 0;
}

static int check_claims(bool *refused, struct pending *pending)
{
	struct reports reports = { 0 };
	struct ctx *ctx = pending->ctx;
	struct strings ids;

	if (claims_changed_items(&ids, ctx, &pending->project, &pending->parents) < 0)
		return -1;
	VEC_EACH (id, &ids) {
		struct verdict verdict = { .node = "commit", .status = STATUS_BLOCK };
		struct item *item = NEW(ctx, struct item);
		struct report report;

		if (item_open(item, ctx, &pending->project, *id) < 0 || item_judge(item) < 0 ||
		    claims_introduced(&verdict.findings, item, &pending->parents) < 0)
			return -1;
		map_put(ctx, &pending->judged, *id, item);
		verdict.fails = verdict.findings.n;
		report = item->report;
		report.verdicts.n = report.verdicts.cap = 0;
		VEC_PUSH(ctx, &report.verdicts, verdict);
		claims_advise(&report.next, item, &verdict.findings);
		VEC_PUSH(ctx, &reports, report);
	}
	*refused = reports_tell(ctx, &reports, "this commit");
	return 0;
}

static int add_phases(struct pending *pending)
{
	struct ctx *ctx = pending->ctx;

	VEC_EACH (id, &pending->items) {
		struct item own, *item = map_get(&pending->judged, *id);

		if (!item) {
			item = &own;
			if (item_open(item, ctx, &pending->project, *id) < 0)
				return -1;
			item->position_only = true;
			if (item_judge(item) < 0)
				return -1;
		}
		if (item->files.entries.n && *item->report.phase)
			strings_add(ctx, &pending->trailers,
				    ctx_format(ctx, PHASE_TRAILER ": %s", item->report.phase));
	}
	return 0;
}

int commit_msg_run(const struct invocation *call)
{
	struct pending pending = { .ctx = call->ctx, .repo = call->repo };
	bool refused;

	if (call->arguments.n != 1)
		return fail(call->ctx, "commit-msg takes the file that holds the message");
	if (read_draft(&pending, call->arguments.v[0]) < 0 || open_trees(&pending) < 0 ||
	    check_claims(&refused, &pending) < 0)
		return -1;
	if (refused || pending.empty)
		return refused ? EXIT_REFUSED : EXIT_FINE;
	if (find_items(&pending) < 0 || add_phases(&pending) < 0)
		return -1;
	if (!pending.trailers.n)
		return EXIT_FINE;
	return file_overwrite(call->ctx, call->arguments.v[0],
			      draft_with_trailers(call->ctx, &pending.draft, &pending.trailers));
}
