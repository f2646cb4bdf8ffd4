/* The settings stay readable, and on a protected branch they change only as they themselves allow.
 */
#include "graph/judge/settings.h"
#include "common/record/signature.h"
#include "graph/landing/push.h"

static struct file_changes settings_of(struct push *push, const struct file_changes *all)
{
	struct file_changes settings = { 0 };

	VEC_EACH (change, all)
		if (project_is_setting(push->tip, change->path))
			VEC_PUSH(push->ctx, &settings, *change);
	return settings;
}

/* Compares the two tips without walking the rest of their trees. */
static int settings_diff(struct file_changes *out, struct push *push, const struct project *old)
{
	struct strings paths = { 0 };
	struct ctx *ctx = push->ctx;

	strings_add(ctx, &paths, SETTINGS_DIR);
	VEC_EACH (root, &push->tip->roots)
		if (root->graph_path)
			strings_add_once(ctx, &paths, root->graph_path);
	VEC_EACH (path, &paths) {
		struct file_change change = { .path = *path };
		struct entry before, after;

		if (snapshot_find(&before, ctx, old->snapshot, *path) < 0 ||
		    snapshot_find(&after, ctx, push->tip->snapshot, *path) < 0 ||
		    file_version_at(&change.before, ctx, old->snapshot, *path) < 0 ||
		    file_version_at(&change.after, ctx, push->tip->snapshot, *path) < 0)
			return -1;
		if (!file_version_equal(change.before, change.after))
			VEC_PUSH(ctx, out, change);
		if (changes_between(out, ctx, push->repo, *path,
				    before.mode == MODE_TREE ? before.oid : NULL,
				    after.mode == MODE_TREE ? after.oid : NULL) < 0)
			return -1;
	}
	return 0;
}

static int is_signed(bool *out, struct push *push, const struct commit *commit)
{
	struct object object;

	if (repo_read(&object, push->ctx, push->repo, commit->oid, SIZE_MAX) < 0)
		return -1;
	return signature_verify_commit(out, push->ctx, push->tip->policy, object.data,
				       push->repo->sha256);
}

/* With signatures, a commit that an approver signed is a grant; without, any commit is. */
static int list_grants(struct grants *out, struct map *unsigned_by_path, struct push *push,
		       const char *start)
{
	const bool signing = push->tip->policy->signatures;

	if (push_grant_merged_branches(out, push, start) < 0)
		return -1;
	VEC_EACH (grant, out) {
		grant->change = settings_of(push, &grant->change);
		grant->may_conflict = !signing;
	}
	VEC_EACH (commit, &push->commits) {
		const struct grant grant = { .kind = signing ? GRANT_SIGNED : GRANT_FREE,
					     .change = settings_of(push, &commit->changes),
					     .may_conflict = !signing };
		bool granted = true;

		if (!grant.change.n || commit_is_merge(commit))
			continue;
		if (signing && is_signed(&granted, push, commit) < 0)
			return -1;
		if (granted)
			VEC_PUSH(push->ctx, out, grant);
		for (size_t i = 0; !granted && i < grant.change.n; i++)
			map_put(push->ctx, unsigned_by_path, grant.change.v[i].path, commit);
	}
	return 0;
}

static void report(struct push *push, const struct mismatch *mismatch,
		   const struct commit *unsigned_commit, const char *start)
{
	const bool signing = push->tip->policy->signatures;
	const enum rule rule = signing ? RULE_POLICY_UNSIGNED : RULE_CODE_MOVED;
	const struct sink sink = push_sink(push, &push->general);
	const char *tip = push->update->tip, *path = mismatch->path,
		   *spec = push_pathspec(push, path);
	struct ctx *ctx = push->ctx;

	if (unsigned_commit)
		report_finding(&sink, rule, path, mismatch->line, unsigned_commit->oid,
			       "commit %s changes the settings, and no current approver signed it",
			       commit_name(ctx, unsigned_commit));
	else if (push->rewrites)
		report_finding(&sink, rule, path, mismatch->line, tip,
			       "moving '%s' to %.7s takes back a change to the settings",
			       push->name, tip);
	else
		report_finding(&sink, rule, path, mismatch->line, tip,
			       "a merge changes the settings, and only %s may",
			       signing ? "a commit that an approver signed"
				       : "a commit of its own");
	push_show_mismatch(&push->general, mismatch, push->name);
	if (unsigned_commit && push->update->is_staged && str_eq(unsigned_commit->oid, tip)) {
		push_advise(push, &push->general, STEP(SIGN_SETTINGS, NULL));
		return;
	}
	push_advise(push, &push->general,
		    STEP(RESTORE_SETTINGS, start ? start : repo_empty_tree(push->repo), spec));
	push_advise(push, &push->general,
		    signing ? STEP(REDO_SIGNED, tip, spec) : STEP(REDO_SETTINGS, tip, spec));
}

static int check_granted(struct push *push)
{
	/* Without signatures anybody may change the settings, and so may drop a change too. */
	const char *start =
		push->rewrites && push->tip->policy->signatures ? push->old_commit : push->start;
	struct map unsigned_by_path = { 0 };
	struct file_changes diff = { 0 };
	struct replay replay = { .repo = push->repo, .diff = &diff };
	struct mismatches mismatches;
	struct project *old;

	if (push_project_at(&old, push, start) < 0 || settings_diff(&diff, push, old) < 0)
		return -1;
	if (!diff.n)
		return 0;
	replay.old = old->snapshot;
	if (list_grants(&replay.grants, &unsigned_by_path, push, start) < 0 ||
	    replay_check(&mismatches, push->ctx, &replay) < 0)
		return -1;
	VEC_EACH (mismatch, &mismatches)
		report(push, mismatch, map_get(&unsigned_by_path, mismatch->path), start);
	return 0;
}

/* Only an approver's signature could repair that. */
static int require_signer(struct push *push, const struct policy *next, const char *changed)
{
	const struct sink sink = push_sink(push, &push->general);
	bool has_one = true;

	if (next->signatures && signers_have_approver(&has_one, push->ctx, next) < 0)
		return -1;
	if (has_one)
		return 0;
	report_finding(&sink, RULE_POLICY_INVALID, SIGNERS_PATH, 1, "",
		       "%s leaves no approver with a key, so the settings could never change again",
		       push_blame(push, changed));
	push_advise(push, &push->general, STEP(ADD_KEY, NULL));
	return 0;
}

/*
 * A misspelt name is a possible one, and a branch may be protected before it is made. So it is
 * refused only where it may stand for the default branch.
 */
static int vet(struct push *push, const struct project *next)
{
	const struct destination *remote = push->destination;
	const char *base = push->start ? push->start : push->bases.n ? push->bases.v[0] : NULL;

	if (settings_vet_change(push->ctx, next, base) < 0)
		return -1;
	if (!remote->branch || !remote->commit || project_protects(next, remote->branch))
		return 0;
	VEC_EACH (name, &next->policy->protected)
		if (!strpbrk(*name, "*?[") && !strings_have(&push->tip->policy->protected, *name) &&
		    !branch_tips_find(&remote->branches, *name) && !str_eq(*name, push->name))
			return fail(
				push->ctx,
				POLICY_PATH
				":%u: 'protected' has '%s' and not '%s', and the remote has no such branch; correct it, or push that branch first",
				(unsigned)policy_line(next->policy, "protected"), *name,
				remote->branch);
	return 0;
}

/* Once an unreadable policy had landed, nothing could be judged any more, not even the repair. */
static int check_readable(struct push *push)
{
	const struct sink sink = push_sink(push, &push->general);
	const char *changed = NULL;
	struct project next;

	VEC_EACH (commit, &push->commits)
		VEC_EACH (change, &commit->changes)
			if (project_is_setting(push->tip, change->path))
				changed = change->path;
	if (!changed && !push->is_protected)
		return 0;
	if (project_open_rev(&next, push->ctx, push->repo, push->update->tip) == 0 &&
	    (!changed || vet(push, &next) == 0))
		return changed && push->is_protected && !push->is_import
			       ? require_signer(push, next.policy, changed)
			       : 0;
	changed = changed ? changed : POLICY_PATH;
	report_finding(&sink, RULE_POLICY_INVALID, changed, 1, "", "%s: %s",
		       push_blame(push, changed), push->ctx->error);
	push_advise(push, &push->general, STEP(CORRECT, push_pathspec(push, changed)));
	return 0;
}

int push_check_settings(struct push *push)
{
	if (check_readable(push) < 0)
		return -1;
	return push->is_protected && !push->is_import ? check_granted(push) : 0;
}
