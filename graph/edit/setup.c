#include "graph/edit/setup.h"

#include "common/base/limits.h"
#include "common/forge/forge.h"
#include "common/git/branches.h"
#include "common/os/file.h"
#include "common/record/signature.h"
#include "common/record/signing.h"
#include "common/text/yaml-edit.h"
#include "graph/edit/baseline.h"
#include "graph/judge/layouts.h"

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

static const char *root_as_yaml(struct ctx *ctx, const struct root *root)
{
	return ctx_format(ctx, "name: %s\n    specDir: %s\n    graph: %s",
			  yaml_scalar(ctx, root->name), yaml_scalar(ctx, root->spec_dir),
			  root->graph->name);
}

static void put_roots(struct buf *out, const struct roots *roots)
{
	if (!roots->v[0].name) {
		buf_printf(out, "specDir: %s\ngraph: %s\n",
			   yaml_scalar(out->ctx, roots->v[0].spec_dir), roots->v[0].graph->name);
		return;
	}
	buf_puts(
		out,
		"\n# The folders of work items. Records hold a root's name, so choose it now.\nroots:\n");
	VEC_EACH (root, roots)
		buf_printf(out, "  - %s\n", root_as_yaml(out->ctx, root));
}

/* It carries over what harness-config.yaml said, which a policy overrides. */
static struct span new_policy(const struct session *session, const struct setup *wanted)
{
	const struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	struct default_branch base;
	struct buf out = BUF(ctx);

	buf_puts(
		&out,
		"# How git-loop judges this repository. Stage this file after an edit.\nversion: 1\n");
	put_roots(&out, &project->roots);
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
	buf_puts(&out,
		 "\n# Nobody approves their own code. Leave this out if you work alone.\n"
		 "# gates: { human-approval: { notAuthor: true } }\n"
		 "\n# What the code of every work item must pass.\n# testCommand: make test\n");
	if (wanted->strict)
		buf_puts(
			&out,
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
	if (wanted->strict && !policy->require_item && !yaml_get(yaml.top, "lanes"))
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

/* A pattern or a certificate authority may cover it, and only a signature shows that. */
static int is_key_listed(bool *out, struct session *session, struct span signers, const char *key)
{
	const struct span probe = span_of("git loop-init\n");
	struct ctx *ctx = session->ctx;
	struct span signature;

	*out = signers.n && span_find(span_of(ctx_format(ctx, "\n%s", signers.p)),
				      ctx_format(ctx, "\n%s %s", session->who.email, key));
	if (*out || !signers.n)
		return 0;
	if (signature_make(&signature, ctx, session->repo, probe) < 0)
		return -1;
	return signers_accept(out, ctx, signers, session->who.email, probe, signature);
}

static int list_key(struct session *session, struct item_files *files)
{
	struct ctx *ctx = session->ctx;
	struct artifact *file;
	struct edit edit;
	const char *key;
	bool is_listed;

	if (signature_public_key(&key, ctx, session->repo) < 0 ||
	    load(&file, files, SIGNERS_PATH) < 0 ||
	    is_key_listed(&is_listed, session, file->text, key) < 0)
		return -1;
	if (is_listed)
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

static int refuse_other_preset(struct session *session, const struct graph *preset)
{
	const struct roots *roots = &session->project.roots;
	struct ctx *ctx = session->ctx;

	VEC_EACH (root, roots)
		if (root->graph == preset)
			return 0;
	ctx_set_error(ctx, FAILURE_REFUSED,
		      POLICY_PATH " has the graph '%s' already; nothing was written",
		      roots->v[0].graph->name);
	return with_hint(ctx, "to change it, set 'graph: %s' and 'specDir: %s' there", preset->name,
			 preset->spec_dir);
}

/* Sets the roots that a new policy is to have: the layouts that are there, or the preset's folder.
 */
static int choose_roots(struct session *session, const struct graph *preset,
			const struct roots *seen)
{
	struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	struct roots chosen = { 0 };

	if (project->policy->only_root.spec_dir && (!preset || preset == project->roots.v[0].graph))
		return 0;
	VEC_EACH (layout, seen)
		if (!preset || layout->graph == preset)
			VEC_PUSH(ctx, &chosen, *layout);
	if (!chosen.n && preset)
		VEC_PUSH(
			ctx, &chosen,
			(struct root){ .spec_dir = preset->spec_dir, .home = "", .graph = preset });
	if (!chosen.n)
		return 0;
	if (chosen.n == 1)
		chosen.v[0].name = NULL;
	VEC_EACH (root, &chosen)
		if (root->name || root->graph != shipped_graphs[0] || *root->home)
			session_note(session, "using the %s preset, for the specs in %s",
				     root->graph->name, root->spec_dir);
	project->roots = chosen;
	return project_learn_ids(project, ctx, NULL);
}

static int settle_roots(struct session *session, const char *name)
{
	const struct graph *preset = shipped_graph_named(name);
	const struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	struct strings keys, left_out = { 0 };
	struct roots seen;

	if (name && !preset)
		return fail(ctx, "no preset '%s'; use one of %s", name, shipped_graph_names(ctx));
	if (layouts_find(&seen, ctx, session->repo) < 0 ||
	    (project->policy->present && preset && refuse_other_preset(session, preset) < 0) ||
	    (!project->policy->present && choose_roots(session, preset, &seen) < 0))
		return -1;
	VEC_EACH (layout, &seen)
		if (!roots_at(&project->roots, layout->spec_dir) &&
		    !roots_holding(&project->roots, layout->spec_dir))
			session_note(session,
				     "the %s specs in %s are not gated; 'roots' in " POLICY_PATH
				     " can list several folders",
				     layout->graph->name, layout->spec_dir);
	if (project_keys(&keys, &left_out, ctx, project) < 0)
		return -1;
	VEC_EACH (why, &left_out)
		session_note(session, "%s", *why);
	return 0;
}

int setup_write(struct session *session, const struct setup *wanted)
{
	const struct project *project = &session->project;
	struct item_files files;
	bool is_changed = false;

	if (item_files_open(&files, session->ctx, project->snapshot, project->policy, NULL) < 0 ||
	    settle_roots(session, wanted->preset) < 0 || write_policy(session, &files, wanted) < 0)
		return -1;
	if (wanted->sign && list_key(session, &files) < 0)
		return -1;
	if (wanted->baseline && baseline_add_items(session, &files) < 0)
		return -1;
	if (wanted->sign && !project->policy->signatures &&
	    baseline_add_records(session, &files) < 0)
		return -1;
	VEC_EACH (file, &files.asked)
		is_changed |= (*file)->original != NULL;
	if (session_write(session, &files) < 0)
		return -1;
	return is_changed
		       ? session->listener->say(
				 session->ctx,
				 "commit that and push it on its own: pushes are judged by the settings that have landed")
		       : 0;
}

int setup_labels(struct session *session, struct forge *forge)
{
	const struct project *project = &session->project;
	struct ctx *ctx = session->ctx;
	struct strings phases = { 0 };
	size_t changed = 0;

	VEC_EACH (root, &project->roots)
		VEC_EACH (node, &root->graph->nodes)
			if (node->phase)
				strings_add_once(ctx, &phases, node->phase);
	if (forge_open(forge, ctx, session->repo) < 0 ||
	    (forge->kind &&
	     forge_reconcile_labels(&changed, forge, project->policy->label_prefix, &phases) < 0))
		session->listener->warn("the phase labels are not all made: %s", ctx->error);
	if (!changed)
		return 0;
	return session->listener->say(ctx, "made or corrected %zu phase labels on the forge",
				      changed);
}
