#include "graph/edit/setup.h"

#include "common/base/limits.h"
#include "common/forge/github.h"
#include "common/git/branches.h"
#include "common/os/file.h"
#include "common/record/signature.h"
#include "common/text/yaml-edit.h"

#define LANES_COMMENT "\n# How much process a change needs, by its paths and its size.\n"
#define LANES                                                                                      \
	"lanes:\n"                                                                                 \
	"  - { name: revert, revert: true, item: optional }\n"                                     \
	"  # - { name: small, maxLines: 30, item: optional }\n"                                    \
	"  # - { name: bumps, paths: [\"*.lock\"], item: optional }\n"                             \
	"  # - { name: sensitive, paths: [\"auth/**\"], item: required, require: [human-approval] }\n"

static int load(struct artifact **out, struct item_files *files, const char *path)
{
	if (item_files_get(out, files, path) < 0)
		return -1;
	return item_files_load(files, *out, LIMIT_YAML_BYTES);
}

/* It carries over what harness-config.yaml said, which a policy overrides. */
static struct span new_policy(const struct session *session, const struct setup *wanted)
{
	const struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	struct default_branch base;
	struct buf out = BUF(ctx);

	buf_printf(&out,
		   "# How git-loop judges this repository. Stage this file after an edit.\n"
		   "version: 1\nspecDir: %s\ngraph: %s\n",
		   yaml_scalar(ctx, project->spec_dir), project->graph->name);
	if (!str_eq(project->policy->label_prefix, "loop:"))
		buf_printf(&out, "labelPrefix: %s\n",
			   yaml_scalar(ctx, project->policy->label_prefix));
	if (default_branch_find(&base, ctx, session->repo) == 0 && base.name &&
	    !strings_have(&project->policy->protected, base.name))
		buf_printf(&out, "protected:\n  - %s\n", yaml_scalar(ctx, base.name));
	buf_printf(
		&out,
		"\n# Who may select, review, skip and force. An empty list means anyone.\n"
		"approvers:\n  - %s\n"
		"\n# Without signatures a decision is attributed, not authenticated.\nsignatures: %s\n",
		yaml_scalar(ctx, session->who.email), wanted->sign ? "true" : "false");
	if (wanted->strict)
		buf_puts(
			&out,
			"\n# The rules that only warn by default refuse.\nstrict: true\n"
			"\n# Code reaches a protected branch only with a work item.\nrequireItem: true\n" LANES_COMMENT
				LANES);
	return buf_span(&out);
}

static void turn_on(struct edits *edits, struct ctx *ctx, const struct yaml_text *yaml,
		    const char *key)
{
	VEC_PUSH(ctx, edits, yaml_edit_set(ctx, yaml, key, "true"));
}

/* On one line, which suits a policy of any layout. */
static void add_lanes(struct edits *edits, struct ctx *ctx, const struct yaml_text *yaml)
{
	VEC_PUSH(ctx, edits,
		 yaml_edit_set(ctx, yaml, "lanes",
			       "[{ name: revert, revert: true, item: optional }]"));
}

static void update_policy(struct session *session, struct item_files *files,
			  const struct artifact *file, const struct setup *wanted)
{
	const struct policy *policy = files->policy;
	const struct yaml_text yaml = { &policy->source, file->text, 0 };
	struct ctx *ctx = session->ctx;
	struct edits edits = { 0 };

	if (wanted->sign && !policy->signatures)
		turn_on(&edits, ctx, &yaml, "signatures");
	if (wanted->strict && !policy->strict)
		turn_on(&edits, ctx, &yaml, "strict");
	if (wanted->strict && !policy->require_item)
		turn_on(&edits, ctx, &yaml, "requireItem");
	if (wanted->strict && !policy->strict && !yaml_get(yaml.top, "lanes"))
		add_lanes(&edits, ctx, &yaml);
	if (edits.n)
		item_files_put(files, POLICY_PATH, text_edit(ctx, file->raw, &edits));
	else
		session_note(session, "kept " POLICY_PATH);
}

static int write_policy(struct session *session, struct item_files *files,
			const struct setup *wanted)
{
	const bool on_disk =
		file_exists(snapshot_disk_path(session->ctx, files->snapshot, POLICY_PATH));
	const char *email = session->who.email;
	struct artifact *file;

	if (load(&file, files, POLICY_PATH) < 0)
		return -1;
	if (file->entry.mode)
		update_policy(session, files, file, wanted);
	else if (on_disk && !wanted->sign && !wanted->strict)
		session_note(session, "kept " POLICY_PATH ", which counts once you 'git add' it");
	else if (!strchr(email, '@') || strpbrk(email, " ,"))
		return refuse(session->ctx,
			      "user.email is '%s', and an approver needs an e-mail address", email);
	else
		item_files_put(files, POLICY_PATH, new_policy(session, wanted));
	return 0;
}

static int list_key(struct session *session, struct item_files *files)
{
	struct ctx *ctx = session->ctx;
	struct artifact *file;
	struct edit edit;
	const char *key;

	if (signature_public_key(&key, ctx, session->repo) < 0 ||
	    load(&file, files, SIGNERS_PATH) < 0)
		return -1;
	if (span_find(signers_of(ctx, file->text, session->who.email), key))
		return 0;
	edit = (struct edit){ file->text.n, 0,
			      ctx_format(ctx, "%s%s %s\n",
					 file->text.n && !str_ends(file->text.p, "\n") ? "\n" : "",
					 session->who.email, key) };
	item_files_put(files, SIGNERS_PATH,
		       text_edit(ctx, file->raw.p ? file->raw : span_of(""),
				 &(struct edits){ &edit, 1, 0 }));
	return 0;
}

/* Sets the graph that a new policy is to name. */
static int choose_preset(struct session *session, const char *name)
{
	struct project *project = &session->project;
	const struct graph *graph = NULL;
	struct strings names = { 0 }, items;
	struct ctx *ctx = session->ctx;

	for (const struct graph *const *each = shipped_graphs; *each; each++) {
		strings_add(ctx, &names, (*each)->name);
		graph = str_eq(name, (*each)->name) ? *each : graph;
	}
	if (name && !graph)
		return fail(ctx, "no preset '%s'; use one of %s", name,
			    strings_join(ctx, &names, ", "));
	if (project_items(&items, NULL, ctx, project) < 0)
		return -1;
	if (!name && !project->policy->present && !project->policy->spec_dir && !items.n)
		graph = project_detect(ctx, session->repo);
	if (!graph || graph == project->graph)
		return 0;
	if (project->policy->present) {
		ctx_set_error(ctx, FAILURE_REFUSED,
			      POLICY_PATH " has the graph '%s' already; nothing was written",
			      project->graph->name);
		return with_hint(ctx, "to change it, set 'graph: %s' and 'specDir: %s' there",
				 graph->name, graph->spec_dir);
	}
	project->graph = graph;
	project->spec_dir = graph->spec_dir;
	session_note(session, "using the %s preset, for the specs in %s", graph->name,
		     graph->spec_dir);
	return 0;
}

int setup_write(struct session *session, const struct setup *wanted)
{
	const struct project *project = &session->project;
	struct item_files files;

	if (item_files_open(&files, session->ctx, project->snapshot, project->policy, NULL) < 0 ||
	    choose_preset(session, wanted->preset) < 0 || write_policy(session, &files, wanted) < 0)
		return -1;
	if (wanted->sign && list_key(session, &files) < 0)
		return -1;
	return session_write(session, &files);
}

int setup_labels(struct session *session)
{
	const struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	struct strings phases = { 0 };
	size_t changed = 0;
	bool on = false;
	int rc = github_is_on(&on, ctx, session->repo);

	VEC_EACH (node, &project->graph->nodes)
		if (node->phase)
			strings_add_once(ctx, &phases, node->phase);
	if (on)
		rc = github_reconcile_labels(&changed, ctx, session->repo,
					     project->policy->label_prefix, &phases);
	if (rc < 0)
		session->listener->warn("the phase labels are not all made: %s", ctx->error);
	if (!changed)
		return 0;
	return session->listener->say(ctx, "made or corrected %zu phase labels on GitHub", changed);
}
