/* git loop-init */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/forge/github.h"
#include "common/git/history.h"
#include "common/os/file.h"
#include "common/record/signature.h"
#include "common/text/yaml-edit.h"
#include "graph/edit/session.h"
#include "graph/git-hooks/install.h"

static const struct option options[] = {
	{ .name = "sign", .help = "require signed decisions, and list your SSH key" },
	{ .name = "preset",
	  .arg = "<name>",
	  .help = "a shipped graph; by default the one whose folder is there" },
	{ .name = "no-hooks", .help = "leave git's hooks alone" },
	{ .name = "server", .help = "only install pre-receive, as in a bare repository" },
	{ .name = "uninstall", .help = "remove the hooks, and restore those that were there" },
	{ 0 },
};

static int load(struct artifact **out, struct item_files *files, const char *path)
{
	return item_files_get(out, files, path) < 0
		       ? -1
		       : item_files_load(files, *out, LIMIT_YAML_BYTES);
}

/* It carries over what harness-config.yaml said, which a policy overrides. */
static struct span new_policy(const struct session *session, bool sign)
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
		yaml_scalar(ctx, session->who.email), sign ? "true" : "false");
	return buf_span(&out);
}

static void set_policy_key(struct item_files *files, struct artifact *file, const char *key,
			   const char *value)
{
	const struct yaml_text yaml = { &files->policy->source, file->text, 0 };
	struct edit edit = yaml_edit_set(files->ctx, &yaml, key, value);

	item_files_put(files, POLICY_PATH,
		       text_edit(files->ctx, file->raw, &(struct edits){ &edit, 1, 0 }));
}

static int write_policy(struct session *session, struct item_files *files, bool sign)
{
	struct artifact *file;

	if (load(&file, files, POLICY_PATH) < 0)
		return -1;
	if (file->entry.mode && sign && !files->policy->signatures)
		set_policy_key(files, file, "signatures", "true");
	else if (file->entry.mode)
		session_note(session, "kept " POLICY_PATH);
	else if (!sign &&
		 file_exists(snapshot_disk_path(session->ctx, files->snapshot, POLICY_PATH)))
		session_note(session, "kept " POLICY_PATH ", which counts once you 'git add' it");
	else if (!strchr(session->who.email, '@') || strpbrk(session->who.email, " ,"))
		return refuse(session->ctx,
			      "user.email is '%s', and an approver needs an e-mail address",
			      session->who.email);
	else
		item_files_put(files, POLICY_PATH, new_policy(session, sign));
	return 0;
}

static int list_key(struct session *session, struct item_files *files)
{
	struct ctx *ctx = session->ctx;
	struct artifact *file;
	struct edit edit;
	const char *key;

	if (signature_public_key(&key, ctx) < 0 || load(&file, files, SIGNERS_PATH) < 0)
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

static int say_all(struct ctx *ctx, const struct strings *lines)
{
	VEC_EACH (line, lines)
		if (cli_say(ctx, "%s", *line) < 0)
			return -1;
	return 0;
}

static int change_hooks(struct ctx *ctx, const struct repo *repo, const struct args *args)
{
	struct strings news = { 0 };
	const bool remove = args_get(args, "uninstall");
	const int rc = remove ? hooks_uninstall(&news, ctx, repo)
			      : hooks_install(&news, ctx, repo, args_get(args, "server"));

	if (!rc && !news.n)
		strings_add(ctx, &news,
			    remove ? "no hook of git-loop is installed here"
				   : "the hooks are in place");
	return say_all(ctx, &news) < 0 ? -1 : rc;
}

/* A forge that is down blocks nothing. */
static int make_labels(struct ctx *ctx, const struct project *project)
{
	struct strings phases = { 0 };
	size_t changed = 0;
	bool on = false;

	VEC_EACH (node, &project->graph->nodes)
		if (node->phase)
			strings_add_once(ctx, &phases, node->phase);
	if (github_is_on(&on, ctx) < 0 ||
	    (on &&
	     github_reconcile_labels(&changed, ctx, project->policy->label_prefix, &phases) < 0))
		cli_tell("warning",
			 ctx_format(ctx, "the phase labels are not all made: %s", ctx->error));
	return changed ? cli_say(ctx, "made or corrected %zu phase labels on GitHub", changed) : 0;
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
		ctx_set_error(ctx, true,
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

static int set_up(struct ctx *ctx, const struct args *args)
{
	const bool sign = args_get(args, "sign");
	struct session session;
	struct strings items;
	struct item_files files;

	if (session_open(&session, ctx, args) < 0 || session_read(&session, true) < 0 ||
	    item_files_open(&files, ctx, session.project.snapshot, session.project.policy, NULL) <
		    0 ||
	    choose_preset(&session, args_get(args, "preset")) < 0 ||
	    write_policy(&session, &files, sign) < 0 || (sign && list_key(&session, &files) < 0) ||
	    session_write(&session, &files) < 0 ||
	    (!args_get(args, "no-hooks") && change_hooks(ctx, session.repo, args) < 0) ||
	    make_labels(ctx, &session.project) < 0)
		return -1;
	if (!sign && !files.policy->signatures &&
	    cli_say(ctx,
		    "decisions here are attributed, not authenticated; 'git loop-init --sign' has them signed") <
		    0)
		return -1;
	if (project_items(&items, NULL, ctx, &session.project) < 0)
		return -1;
	return cli_say(ctx, "next: %sgit loop-new <id> --title <text>",
		       items.n ? "git loop-check --all  # or: " : "");
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct repo *repo;

	if (args_at_most_one(ctx, args, "sign server") < 0 ||
	    args_at_most_one(ctx, args, "preset server") < 0 ||
	    args_at_most_one(ctx, args, "sign uninstall") < 0 ||
	    args_at_most_one(ctx, args, "no-hooks server") < 0 ||
	    args_at_most_one(ctx, args, "no-hooks uninstall") < 0)
		return -1;
	if (!args_get(args, "server") && !args_get(args, "uninstall"))
		return set_up(ctx, args);
	return source_open_repo(&repo, ctx, args) < 0 ? -1 : change_hooks(ctx, repo, args);
}

const struct command init_command = {
	.name = "git loop-init",
	.summary = "Set a repository up. It is safe to repeat.",
	.usage = "[<options>]",
	.options = { options, repo_options },
	.run = run,
};
