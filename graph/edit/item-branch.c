#include "graph/edit/item-branch.h"

#include "common/git/history.h"
#include "common/text/escape.h"
#include "graph/judge/item-lookup.h"
#include "graph/standing/shipped.h"

struct search {
	struct ctx *ctx;
	struct repo *repo;
	const char *typed;
	const char *id; /* what that means on the branch that was opened last */
	struct default_branch base;
	struct strings found;
};

/* A branch that cannot be read has no item. */
static int open_with_item(bool *out, struct project *project, struct search *search,
			  const char *commit)
{
	*out = false;
	if (project_open_as_pushed(project, search->ctx, search->repo, commit, search->base.oid) <
	    0)
		return 0;
	search->id = project_id_meant(search->ctx, project, search->typed);
	return project_has_item(out, search->ctx, project, search->id);
}

static int is_spent(bool *out, struct search *search, const struct project *project,
		    const char *commit)
{
	struct change change;
	struct item item;

	if (item_read(&item, search->ctx, project, search->id) < 0)
		return -1;
	item.commit = commit;
	return change_open(&change, &item, NULL) < 0 ? -1 : change_has_landed(out, &change);
}

static int consider(struct search *search, const struct branch_tip *tip, bool by_name)
{
	struct ctx *ctx = search->ctx;
	bool has_item, is_about = false, spent;
	struct project project;
	struct commits commits;
	const char *named;

	if (open_with_item(&has_item, &project, search, tip->oid) < 0)
		return -1;
	if (!has_item || project_protects(&project, tip->name) ||
	    str_eq(tip->name, search->base.name))
		return 0;
	if (project_item_of_branch(&named, ctx, &project, tip->name) < 0)
		return -1;
	if (str_eq(named, search->id) != by_name)
		return 0;
	if (history_read(&commits, ctx, search->repo,
			 &(struct history_query){ STRINGS(tip->oid),
						  .stops = STRINGS(search->base.oid) }) < 0)
		return -1;
	VEC_EACH (commit, &commits)
		is_about |= by_name || commit_is_about(ctx, &project, commit, search->id);
	if (is_about && is_spent(&spent, search, &project, tip->oid) < 0)
		return -1;
	if (is_about && !spent)
		strings_add(ctx, &search->found, tip->name);
	return 0;
}

static int consider_all(struct search *search, const struct branch_tips *tips, bool by_name)
{
	VEC_EACH (tip, tips)
		if (consider(search, tip, by_name) < 0)
			return -1;
	return 0;
}

int item_branch_find(struct remote_item *where, struct session *session,
		     const struct branch_tips *tips)
{
	struct search search = { .ctx = session->ctx, .repo = session->repo, .typed = where->id };
	const struct strings *found = &search.found;
	struct ctx *ctx = session->ctx;
	struct project project;
	bool is_on_default = false;

	if (default_branch_find(&search.base, ctx, session->repo) < 0)
		return -1;
	if (!search.base.remote)
		search.base = (struct default_branch){ 0 };
	if (consider_all(&search, tips, true) < 0 ||
	    (!found->n && consider_all(&search, tips, false) < 0))
		return -1;
	if (found->n > 1) {
		ctx_set_error(ctx, FAILURE_REFUSED, "'%s' is on several branches of '%s': %s",
			      where->id, where->remote, strings_sample(ctx, found));
		return with_hint(ctx, "say which, with --branch %s", shell_word(ctx, found->v[0]));
	}
	if (!found->n && search.base.oid &&
	    open_with_item(&is_on_default, &project, &search, search.base.oid) < 0)
		return -1;
	if (!found->n && !is_on_default) {
		ctx_set_error(ctx, FAILURE_TROUBLE, "no branch of '%s' has a work item '%s'",
			      where->remote, where->id);
		return with_hint(ctx,
				 "its author must push it; 'git loop-board' shows what there is");
	}
	where->branch = found->n ? found->v[0] : search.base.name;
	return 0;
}
