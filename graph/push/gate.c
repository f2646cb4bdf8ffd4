/* Which commits an update brings, and what is said about them. */
#include "common/base/path.h"
#include "common/text/escape.h"
#include "graph/push/internal.h"

bool update_is_judged(const struct update *update)
{
	return update->tip && !(update->ref && (str_after(update->ref, "refs/loop/") ||
						str_after(update->ref, "refs/notes/")));
}

struct concern *gate_concern(struct gate *gate, const char *id)
{
	struct concern *concern = map_get(&gate->by_id, id);

	if (!concern) {
		concern = NEW(gate->ctx, struct concern);
		concern->id = id;
		map_put(gate->ctx, &gate->by_id, id, concern);
		VEC_PUSH(gate->ctx, &gate->concerns, concern);
	}
	return concern;
}

static int locate_archived(struct gate *gate, struct concern *concern)
{
	struct project *project =
		memcpy(NEW(gate->ctx, struct project), gate->tip, sizeof(*project));

	if (project_find_archived(&project->archived, gate->ctx, gate->tip, concern->id) < 0)
		return -1;
	concern->home = project->archived ? project : NULL;
	return 0;
}

/* An item that the push removes, or that a backport leaves behind, still answers for its code. */
int gate_locate(struct gate *gate, struct concern *concern)
{
	const char *const places[] = {
		gate->commit,
		concern->last && concern->last->parents.n ? concern->last->parents.v[0] : NULL,
		gate->destination->commit,
	};

	for (size_t i = 0; !concern->looked && !concern->home && i < COUNT_OF(places); i++) {
		struct project *project = gate->tip;
		bool found = false;

		if (places[i] &&
		    ((i && project_at(&project, gate->ctx, gate->tip, places[i]) < 0) ||
		     project_has_item(&found, gate->ctx, project, concern->id) < 0))
			return -1;
		concern->home = found ? project : NULL;
		if (!i && !found && locate_archived(gate, concern) < 0)
			return -1;
		concern->home_commit = found ? places[i] : NULL;
	}
	concern->looked = true;
	return 0;
}

int gate_judge_item(struct gate *gate, struct concern *concern)
{
	if (concern->item)
		return 0;
	concern->item = NEW(gate->ctx, struct item);
	if (gate_locate(gate, concern) < 0 ||
	    item_open(concern->item, gate->ctx, concern->home, concern->id) < 0)
		return -1;
	return item_judge(concern->item);
}

struct sink gate_sink(struct gate *gate, struct concern *concern)
{
	return (struct sink){ gate->ctx, gate->tip->policy->severities, &concern->findings };
}

void gate_advise(struct gate *gate, struct concern *concern, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	if (concern->next.n < 12)
		strings_add_once(gate->ctx, &concern->next, ctx_vformat(gate->ctx, format, args));
	va_end(args);
}

const char *gate_blame(struct gate *gate, const char *path)
{
	for (size_t i = gate->commits.n; i-- > 0;)
		VEC_EACH (change, &gate->commits.v[i].changes)
			if (str_eq(change->path, path))
				return ctx_format(gate->ctx, "commit %s",
						  commit_name(gate->ctx, &gate->commits.v[i]));
	return ctx_format(gate->ctx, "commit %.7s", gate->commit);
}

const char *gate_record_owner(struct gate *gate, const char *path)
{
	const char *id = project_item_of(gate->ctx, gate->tip, path);
	const char *inside = id ? path_below(path, project_item_dir(gate->ctx, gate->tip, id)) : "";

	return path_below(inside, RECORDS_DIR) && !str_ends(path, ".md") && *path_base(path) != '.'
		       ? id
		       : NULL;
}

/* A remote may push to another place than it fetches from. A URL with a login is not shown. */
static const char *fetch_source(struct gate *gate)
{
	const char *remote = gate->destination->remote, *url = gate->destination->url;
	struct process git =
		git_command(gate->ctx, gate->repo, "ls-remote", "--get-url", "--", remote, NULL);

	if (!url || (str_after(url, "http") && strchr(url, '@')) || git_run(&git, gate->ctx) < 0)
		return remote;
	return span_eq(span_trim(git.out), url) ? remote : url;
}

static int fail_unfetched(struct gate *gate, const char *what, const char *oid, const char *ref)
{
	const char *source = fetch_source(gate);

	ctx_set_error(gate->ctx, FAILURE_TROUBLE, "%s is at %.7s, which is not in this clone", what,
		      oid);
	return with_hint(gate->ctx, "git fetch %s%s%s  # then try again",
			 shell_word(gate->ctx, source), ref ? " " : "",
			 ref ? shell_word(gate->ctx, ref) : "");
}

/* Where the remote has neither a policy nor items, only the push can say where its specs are. */
static int follow_adoption(struct project *project, struct gate *gate)
{
	struct project pushed;
	struct entry specs;

	if (snapshot_find(&specs, gate->ctx, project->snapshot, project->spec_dir) < 0)
		return -1;
	if (!project->policy->present && !specs.mode &&
	    project_open_rev(&pushed, gate->ctx, gate->repo, gate->commit) == 0) {
		project->graph = pushed.graph;
		project->spec_dir = pushed.spec_dir;
	}
	return 0;
}

static int read_policy(struct gate *gate)
{
	const struct destination *destination = gate->destination;
	const char *source = gate->commit;
	struct ctx *ctx = gate->ctx;
	struct project project;
	struct policy *policy;

	if (destination->policy &&
	    repo_resolve(&source, ctx, gate->repo, destination->policy, "commit") < 0)
		return -1;
	if (!source)
		return fail_unfetched(gate, "the branch whose policy judges this",
				      destination->policy, destination->branch);
	if (project_open_rev(&project, ctx, gate->repo, source) < 0)
		return fail(ctx, "in commit %.7s, whose policy judges this: %s", source,
			    ctx->error);
	if (follow_adoption(&project, gate) < 0)
		return -1;
	project.policy = policy = memcpy(NEW(ctx, struct policy), project.policy, sizeof(*policy));
	policy->distrust_cache = true;
	return project_at(&gate->tip, ctx, &project, gate->commit);
}

static bool is_protected(const struct gate *gate, const char *branch)
{
	VEC_EACH (glob, &gate->tip->policy->protected)
		if (branch && path_matches(*glob, branch))
			return true;
	return false;
}

static int read_commits(struct gate *gate, const struct update *update)
{
	const char *base = gate->destination->commit, *cut;
	struct strings revisions = { 0 };
	const bool is_new = !gate->old && !update->since;
	struct ctx *ctx = gate->ctx;
	/* What is on a protected default branch has been through the gate. */
	const char *const known[] = {
		update->since,
		gate->protected || !base ? gate->old_commit : NULL,
		!gate->protected || is_new || is_protected(gate, gate->destination->branch) ? base
											    : NULL,
	};

	strings_add(ctx, &revisions, gate->commit);
	for (size_t i = 0; i < COUNT_OF(known); i++)
		if (known[i])
			strings_add(ctx, &revisions, ctx_format(ctx, "^%s", known[i]));
	if (history_read(&gate->commits, ctx, gate->repo, &revisions, NULL) < 0 ||
	    history_find_cut(&cut, ctx, gate->repo, &gate->commits) < 0)
		return -1;
	if (cut) {
		ctx_set_error(ctx, FAILURE_TROUBLE,
			      "this clone is shallow, and lacks what came before %.7s", cut);
		return with_hint(ctx, "git fetch --unshallow %s",
				 shell_word(ctx, gate->destination->remote));
	}
	if (history_bases(&gate->bases, ctx, gate->repo, &gate->commits) < 0)
		return -1;
	if (!gate->commits.n)
		strings_add(ctx, &gate->bases, gate->commit);
	VEC_EACH (oid, &gate->bases) {
		struct project *project;

		if (project_at(&project, ctx, gate->tip, *oid) < 0)
			return -1;
		VEC_PUSH(ctx, &gate->before, project);
	}
	return 0;
}

static void note_changed_items(struct gate *gate)
{
	VEC_EACH (commit, &gate->commits) {
		VEC_EACH (change, &commit->changes) {
			const char *id = project_item_of(gate->ctx, gate->tip, change->path);
			struct concern *concern = id ? gate_concern(gate, id) : NULL;

			if (!concern)
				continue;
			gate->first_spec = gate->first_spec ? gate->first_spec : commit;
			concern->first = concern->first ? concern->first : commit;
			concern->last = commit;
			concern->adds_records |= !change->old_mode && change->new_mode &&
						 gate_record_owner(gate, change->path);
		}
	}
}

static int check_claims_of(struct gate *gate, struct concern *concern)
{
	const struct sink sink = gate_sink(gate, concern);
	struct findings claims = { 0 }, kept = { 0 };
	struct ctx *ctx = gate->ctx;
	bool had;

	if (gate_judge_item(gate, concern) < 0 ||
	    claims_introduced(&claims, concern->item, &gate->before) < 0)
		return -1;
	VEC_EACH (finding, &claims) {
		if (claims_had_file(&had, ctx, &gate->before, finding->path, NULL) < 0)
			return -1;
		if (had && finding_is(finding, RULE_RECORD_INVALID))
			continue;
		finding->message = ctx_format(ctx, "%s: %s", gate_blame(gate, finding->path),
					      finding->message);
		VEC_PUSH(ctx, &kept, *finding);
		VEC_PUSH(ctx, &concern->findings, *finding);
	}
	claims_advise(&concern->next, concern->item, &kept);
	if (findings_have(&kept, RULE_SECRET))
		gate_advise(gate, concern,
			    "git commit --amend  # or rebase: no commit may keep the secret");
	VEC_EACH (record, &concern->item->records) {
		if (record->problem || !record_is_decision(record) ||
		    !policy_retires(gate->tip->policy, record->by))
			continue;
		if (claims_had_file(&had, ctx, &gate->before, record->path, NULL) < 0)
			return -1;
		if (had)
			continue;
		report_finding(&sink, RULE_RECORD_INVALID, record->path, 1, path_base(record->path),
			       "%s: '%s' is retired, and can add no decision",
			       gate_blame(gate, record->path), record->by);
		gate_advise(gate, concern, "git rm %s  # an approver decides instead",
			    claims_pathspec(ctx, gate->tip, ctx_format(ctx, "%s*", record->path)));
	}
	return 0;
}

static int check_claims(struct gate *gate)
{
	struct strings ids;

	if (claims_changed_items(&ids, gate->ctx, gate->tip, &gate->before) < 0)
		return -1;
	VEC_EACH (id, &ids)
		if (check_claims_of(gate, gate_concern(gate, *id)) < 0)
			return -1;
	return 0;
}

/* Advice is typed on the branch that was judged, and another may be checked out. */
static int advise_switch(struct strings *next, struct gate *gate)
{
	struct ctx *ctx = gate->ctx;
	struct process git = git_command(
		ctx, gate->repo, "for-each-ref", "--format=%(refname:lstrip=2) %(worktreepath)",
		ctx_format(ctx, "--points-at=%s", gate->commit), "refs/heads", NULL);
	const char *head, *advice = NULL;

	if (!gate->repo->work_tree)
		return 0;
	if (repo_resolve(&head, ctx, gate->repo, "HEAD", "commit") < 0)
		return -1;
	if (str_eq(head, gate->commit))
		return 0;
	if (git_run(&git, ctx) < 0)
		return -1;
	for (struct span line, branch; span_split(&line, &git.out, '\n');)
		if (span_split(&branch, &line, ' ') &&
		    (!advice || (gate->name && span_eq(branch, gate->name))))
			advice = ctx_format(ctx, "%s %s", line.n ? "cd" : "git switch",
					    shell_word(ctx, span_dup(ctx, line.n ? line : branch)));
	if (advice)
		strings_add(ctx, next, advice);
	return 0;
}

static int add_report(struct reports *out, struct gate *gate, struct concern *concern)
{
	const bool fails = findings_count(&concern->findings, SEVERITY_ERROR);
	const enum status status = fails ? STATUS_BLOCK : STATUS_PASS;
	struct report report = { .item = concern->id, .position = "", .phase = "" };

	if (!concern->item && !concern->findings.n)
		return 0;
	if (concern->item)
		report = concern->item->report;
	report.ok = !fails;
	report.next = (struct strings){ 0 };
	if (concern->next.n && advise_switch(&report.next, gate) < 0)
		return -1;
	VEC_EACH (line, &concern->next)
		strings_add(gate->ctx, &report.next, *line);
	report.verdicts.n = report.verdicts.cap = 0;
	VEC_PUSH(gate->ctx, &report.verdicts,
		 (struct verdict){ .node = "push",
				   .status = status,
				   .outcome = status_name(status),
				   .findings = concern->findings,
				   .fails = fails });
	VEC_PUSH(gate->ctx, out, report);
	return 0;
}

int gate_judge(struct reports *out, struct ctx *ctx, struct repo *repo,
	       const struct destination *destination, const struct update *update)
{
	const char *branch = update->ref ? str_after(update->ref, "refs/heads/") : NULL;
	struct gate gate = { .ctx = ctx,
			     .repo = repo,
			     .destination = destination,
			     .name = branch ? branch : update->ref,
			     .is_range = update->since,
			     .general.id = "" };

	if (update_is_judged(update) &&
	    repo_resolve(&gate.commit, ctx, repo, update->tip, "commit") < 0)
		return -1;
	if (!gate.commit) /* a tag may name a blob */
		return 0;
	if (read_policy(&gate) < 0 ||
	    (branch && update->old &&
	     repo_resolve(&gate.old_commit, ctx, repo, update->old, "commit") < 0) ||
	    (gate.old_commit && project_at(&gate.old, ctx, gate.tip, gate.old_commit) < 0))
		return -1;
	gate.protected = is_protected(&gate, branch);
	if (gate.protected && update->old && !gate.old)
		return fail_unfetched(&gate, ctx_format(ctx, "the protected branch '%s'", branch),
				      update->old, branch);
	if (read_commits(&gate, update) < 0)
		return -1;
	note_changed_items(&gate);
	if (check_claims(&gate) < 0 || gate_check_records(&gate) < 0 ||
	    gate_check_settings(&gate) < 0 || gate_check_plans(&gate) < 0 ||
	    gate_check_code(&gate) < 0 || add_report(out, &gate, &gate.general) < 0)
		return -1;
	VEC_EACH (concern, &gate.concerns)
		if (add_report(out, &gate, *concern) < 0)
			return -1;
	return 0;
}
