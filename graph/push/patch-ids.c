#include "graph/push/patch-ids.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/spec/message.h"

static struct file_changes only_code(struct ctx *ctx, const struct project *project,
				     const struct file_changes *all)
{
	struct file_changes code = { 0 };

	VEC_EACH (change, all)
		if (project_is_code(project, change->path))
			VEC_PUSH(ctx, &code, *change);
	return code;
}

struct patch *patch_of(struct ctx *ctx, const struct project *project, const struct commit *commit)
{
	const struct patch patch = { .commit = commit,
				     .changes = only_code(ctx, project, &commit->changes) };

	return patch.changes.n ? memcpy(NEW(ctx, struct patch), &patch, sizeof(patch)) : NULL;
}

static int identify(struct patch *patch, struct ctx *ctx, struct repo *repo)
{
	return patch->id ? 0 : changes_id(&patch->id, ctx, repo, &patch->changes);
}

static int composed_id(const char **out, struct ctx *ctx, struct repo *repo,
		       const struct patches *patches)
{
	struct file_changes steps = { 0 };

	VEC_EACH (patch, patches)
		VEC_EACH (change, &(*patch)->changes)
			VEC_PUSH(ctx, &steps, *change);
	steps = changes_compose(ctx, &steps);
	return changes_id(out, ctx, repo, &steps);
}

static int changes_of_revs(struct file_changes *out, struct ctx *ctx, struct repo *repo,
			   const char *before, const char *after)
{
	const char *old = NULL, *new;

	*out = (struct file_changes){ 0 };
	if ((before && repo_resolve(&old, ctx, repo, before, "tree") < 0) ||
	    repo_resolve(&new, ctx, repo, after, "tree") < 0)
		return -1;
	return changes_between(out, ctx, repo, "", old, new);
}

int code_id_between(const char **out, struct ctx *ctx, const struct project *project,
		    const char *before, const char *after)
{
	struct file_changes changes;

	*out = NULL;
	if (changes_of_revs(&changes, ctx, project->snapshot->repo, before, after) < 0)
		return -1;
	changes = only_code(ctx, project, &changes);
	return changes.n ? changes_id(out, ctx, project->snapshot->repo, &changes) : 0;
}

struct survey {
	struct item *item;
	struct project project; /* what counts as code is the push gate's to say */
	struct default_branch base;
	const char *head, *staged;
	struct commits ahead; /* of the default branch */
	struct patches all, own;
};

/* Whether a commit names the item; *others says that it names only others, or opts out. */
static int names_item(bool *out, bool *others, struct item *item, const struct commit *commit)
{
	const struct mentions mentions = message_mentions(item->ctx, commit->message);

	*out = strings_have(&mentions.trailers, item->id) ||
	       strings_have(&mentions.scopes, item->id);
	*others = mentions.opts_out || mentions.trailers.n;
	for (size_t i = 0; !*others && i < mentions.scopes.n; i++)
		if (project_has_item(others, item->ctx, item->project, mentions.scopes.v[i]) < 0)
			return -1;
	return 0;
}

/* Of commits that have `landed`, those that name nobody count only once the item was begun. */
static int collect(struct survey *survey, const struct commits *commits, bool landed)
{
	struct item *item = survey->item;
	bool begun = !landed, named, others;

	VEC_EACH (commit, commits) {
		struct patch *patch = patch_of(item->ctx, &survey->project, commit);

		VEC_EACH (change, &commit->changes)
			begun |= path_below(change->path, item->dir) != NULL;
		if (!patch)
			continue;
		if (names_item(&named, &others, item, commit) < 0)
			return -1;
		named |= begun && !others;
		if (named)
			VEC_PUSH(item->ctx, &survey->own, patch);
		if (named || survey->base.remote)
			VEC_PUSH(item->ctx, &survey->all, patch);
	}
	return 0;
}

static int read_commits(struct survey *survey)
{
	struct ctx *ctx = survey->item->ctx;
	struct strings revisions = { 0 }, bases;
	struct commits landed;

	strings_add(ctx, &revisions, survey->head);
	if (survey->base.oid) {
		strings_add(ctx, &revisions, ctx_format(ctx, "^%s", survey->base.oid));
		if (history_read(&survey->ahead, ctx, item_repo(survey->item), &revisions, NULL) <
			    0 ||
		    history_bases(&bases, ctx, item_repo(survey->item), &survey->ahead) < 0)
			return -1;
		revisions.n = 1;
		revisions = survey->ahead.n ? bases : revisions;
	}
	if (!survey->base.remote && revisions.n &&
	    (history_read(&landed, ctx, item_repo(survey->item), &revisions, NULL) < 0 ||
	     collect(survey, &landed, true) < 0))
		return -1;
	return collect(survey, &survey->ahead, false);
}

/* It is usual to commit the last edit together with the record. */
static int add_staged(struct survey *survey)
{
	struct ctx *ctx = survey->item->ctx;
	struct repo *repo = survey->project.snapshot->repo;
	struct commit *pending = NEW(ctx, struct commit);

	pending->message = span_of("");
	if (repo_staged_tree(&survey->staged, ctx, repo) < 0 ||
	    changes_of_revs(&pending->changes, ctx, repo, survey->head, survey->staged) < 0)
		return -1;
	return collect(survey, &(struct commits){ pending, 1, 0 }, false);
}

/* Where the work leaves the remote's protected branches, since it may be squashed onto any. */
static int add_protected_bases(struct strings *out, struct survey *survey)
{
	struct ctx *ctx = survey->item->ctx;
	struct process git =
		git_command(ctx, item_repo(survey->item), "for-each-ref",
			    "--format=%(objectname) %(refname:lstrip=3)",
			    ctx_format(ctx, "refs/remotes/%s", survey->base.remote), NULL);
	struct strings revisions = { 0 }, bases;
	struct commits commits;

	if (git_run(&git, ctx) < 0)
		return -1;
	strings_add_all(ctx, &revisions, survey->head, ctx_format(ctx, "^%s", survey->base.oid),
			NULL);
	for (struct span line, oid; span_split(&line, &git.out, '\n');) {
		span_split(&oid, &line, ' ');
		VEC_EACH (glob, &survey->project.policy->protected)
			if (path_matches(*glob, span_dup(ctx, line)))
				strings_add_once(ctx, &revisions,
						 ctx_format(ctx, "^%.*s", SPAN_ARG(oid)));
	}
	if (revisions.n == 2)
		return 0;
	if (history_read(&commits, ctx, item_repo(survey->item), &revisions, NULL) < 0 ||
	    history_bases(&bases, ctx, item_repo(survey->item), &commits) < 0)
		return -1;
	VEC_EACH (base, &bases)
		strings_add_once(ctx, out, *base);
	return 0;
}

static int list_wholes(struct record *record, struct survey *survey)
{
	struct ctx *ctx = survey->item->ctx;
	struct strings bases;
	const char *id, *merging;

	if (history_bases(&bases, ctx, item_repo(survey->item), &survey->ahead) < 0 ||
	    (survey->base.remote && survey->ahead.n && add_protected_bases(&bases, survey) < 0) ||
	    repo_resolve(&merging, ctx, survey->project.snapshot->repo, "MERGE_HEAD", "commit") < 0)
		return -1;
	if (merging) /* it is a base once the merge is committed */
		strings_add_once(ctx, &bases, merging);
	VEC_EACH (base, &bases) {
		if (code_id_between(&id, ctx, &survey->project, *base, survey->staged) < 0)
			return -1;
		if (id)
			strings_add_once(ctx, &record->code_all, id);
	}
	if (!survey->own.n)
		return 0;
	if (composed_id(&id, ctx, survey->project.snapshot->repo, &survey->own) < 0)
		return -1;
	strings_add_once(ctx, &record->code_all, id);
	return 0;
}

int code_list(struct record *record, struct item *item)
{
	struct survey survey = { .item = item };
	struct repo *repo = item_repo(item);
	struct ctx *ctx = item->ctx;

	if (default_branch_find(&survey.base, ctx, repo) < 0 ||
	    repo_resolve(&survey.head, ctx, repo, "HEAD", "commit") < 0)
		return -1;
	if (!survey.base.remote ||
	    project_open_rev(&survey.project, ctx, repo, survey.base.oid) < 0)
		survey.project = *item->project;
	if ((survey.head && read_commits(&survey) < 0) || add_staged(&survey) < 0)
		return -1;
	for (size_t i = survey.all.n; i-- > 0 && record->code.n < LIMIT_COMMITS;) {
		if (identify(survey.all.v[i], ctx, repo) < 0)
			return -1;
		strings_add(ctx, &record->code, survey.all.v[i]->id);
	}
	return list_wholes(record, &survey);
}

static void add_places(struct map *places, struct ctx *ctx, const struct strings *ids, bool again)
{
	VEC_EACH (id, ids) {
		size_t *count = map_get(places, *id);

		if (!count)
			map_put(ctx, places, *id, count = NEW(ctx, size_t));
		*count += again || !*count;
	}
}

/* The same lines added a second time have the same id, so each place is good for one commit. */
static int take_places(const struct patch **unseen, struct ctx *ctx, struct repo *repo,
		       struct map *places, const struct patches *patches)
{
	*unseen = NULL;
	VEC_EACH (patch, patches) {
		size_t *count;

		if (identify(*patch, ctx, repo) < 0)
			return -1;
		count = map_get(places, (*patch)->id);
		if (count && *count)
			--*count;
		else if (!*unseen)
			*unseen = *patch;
	}
	return 0;
}

int code_find_unseen(const struct patch **out, struct ctx *ctx, struct repo *repo,
		     const struct record *record, const struct shipment *shipment)
{
	struct map places = { 0 };
	const char *composed;

	*out = NULL;
	if (!shipment->landed.n && shipment->whole &&
	    strings_have(&record->code_all, shipment->whole))
		return 0;
	add_places(&places, ctx, &record->code, true);
	add_places(&places, ctx, &record->code_all, false);
	if (take_places(out, ctx, repo, &places, &shipment->landed) < 0 ||
	    take_places(out, ctx, repo, &places, &shipment->patches) < 0)
		return -1;
	if (!*out || shipment->patches.n == 1)
		return 0;
	if (composed_id(&composed, ctx, repo, &shipment->patches) < 0)
		return -1;
	if (strings_have(&record->code_all, composed))
		*out = NULL;
	return 0;
}
