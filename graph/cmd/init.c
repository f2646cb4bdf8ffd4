/* git loop-init */
#include "common/base/path.h"
#include "common/os/file.h"
#include "common/text/escape.h"
#include "graph/agent/install.h"
#include "graph/cmd/writing.h"
#include "graph/edit/baseline.h"
#include "graph/edit/merge-driver.h"
#include "graph/edit/setup.h"
#include "graph/git-hooks/install.h"

static const struct option options[] = {
	{ .name = "strict", .help = "require a work item for all code" },
	{ .name = "baseline",
	  .help = "leave the existing work items alone until they are taken up" },
	{ .name = "sign", .help = "require signed decisions, and list your SSH key" },
	{ .name = "preset",
	  .arg = "<name>",
	  .help = "a shipped graph; by default the one whose folder is there" },
	{ .name = "agent",
	  .arg = "<tool>",
	  .many = true,
	  .choices = AGENT_TOOLS,
	  .help = "set up claude, cursor, codex, or only AGENTS.md with generic" },
	{ .name = "no-hooks", .help = "leave git's hooks alone" },
	{ .name = "server", .help = "only install pre-receive, as in a bare repository" },
	{ .name = "uninstall",
	  .help = "remove the hooks and the agents' set-up; with --agent, only that tool's" },
	{ 0 },
};

static int change_hooks(struct ctx *ctx, const struct repo *repo, const struct args *args)
{
	struct strings news = { 0 };
	const bool remove = args_get(args, "uninstall");
	const int rc =
		remove ? hooks_uninstall(&news, ctx, repo)
		       : hooks_install(&news, ctx, repo,
				       args_get(args, "server") ? SERVER_HOOKS : CLONE_HOOKS);

	if (!rc && !news.n)
		strings_add(ctx, &news,
			    remove ? "no hook of git-loop is installed here"
				   : "the hooks are in place");
	return cli_say_lines(ctx, &news) < 0 ? -1 : rc;
}

static int say_next(struct session *session, const struct setup *wanted)
{
	const bool signs = wanted->sign || session->project.policy->signatures;
	struct ctx *ctx = session->ctx;
	struct strings undecided = { 0 };

	if (!signs &&
	    cli_say(ctx,
		    "decisions here are attributed, not authenticated; 'git loop-init --sign' has them signed") <
		    0)
		return -1;
	if (!wanted->strict && !session->project.policy->require_item &&
	    cli_say(ctx,
		    "code that names no work item passes here; 'git loop-init --strict' refuses it") <
		    0)
		return -1;
	if (!*session->project.policy->test_command &&
	    cli_say(ctx, "set 'testCommand' in " POLICY_PATH
			 ", so that every item must pass your whole suite") < 0)
		return -1;
	if (!wanted->baseline && !session->project.policy->baseline.n &&
	    baseline_find_candidates(&undecided, session) < 0)
		return -1;
	if (undecided.n)
		return cli_say(
			ctx,
			"next: git loop-init --baseline  # for work from before git-loop; %zu item%s no decision",
			undecided.n, undecided.n == 1 ? " has" : "s have");
	return cli_say(ctx, "next: git loop  # says what to type, at each step");
}

/* Beside the program once it is installed, and else in the source that it was built in. */
static const char *find_recipes(struct ctx *ctx)
{
	static const char *const places[] = { "../share/git-loop/ci", "../../contrib/ci" };
	const char *self = program_own_file(ctx);

	for (size_t i = 0; self && i < COUNT_OF(places); i++) {
		const char *dir =
			file_real_path(ctx, path_join(ctx, path_dir(ctx, self), places[i]));

		if (dir)
			return dir;
	}
	return "contrib/ci";
}

static int offer_recipes(struct ctx *ctx, const struct forge *forge)
{
	const char *dir = find_recipes(ctx);

	if (str_eq(forge_name(forge), "gitea"))
		return cli_say(
			ctx, "to decide in pull requests, run this on a machine that you trust: %s",
			shell_word(ctx, path_join(ctx, dir, "gitea-relay")));
	if (!forge->kind)
		return 0;
	return cli_say(
		ctx,
		"to decide in pull requests, at the top of the work tree: mkdir -p .github/workflows && cp %s/github-*.yml .github/workflows/",
		shell_word(ctx, dir));
}

static int set_up_agents(struct session *session, const struct args *args)
{
	struct ctx *ctx = session->ctx;
	struct agent_setup setup = { .ctx = ctx,
				     .repo = session->repo,
				     .tools = args_all(ctx, args, "agent") };
	bool needs_item = false;
	struct project committed;

	if (!setup.tools.n)
		return 0;
	if (agent_tools_install(&setup) < 0)
		return -1;
	if (!setup.news.n)
		strings_add(ctx, &setup.news, "the agents' set-up is in place");
	if (strings_have(&setup.written, ".codex/hooks.json"))
		strings_add(ctx, &setup.news,
			    "Codex runs these hooks once you have trusted them there, with /hooks");
	if (project_open_rev(&committed, ctx, session->repo, "HEAD") == 0 &&
	    committed.policy->require_item)
		VEC_EACH (path, &setup.written)
			needs_item |= project_is_code(&committed, *path);
	if (needs_item)
		strings_add(
			ctx, &setup.news,
			"these files are code here, so commit them with a work item, or first list them under 'exempt' in the policy");
	return cli_say_lines(ctx, &setup.news);
}

static int uninstall(struct ctx *ctx, struct repo *repo, const struct args *args)
{
	struct agent_setup setup = { .ctx = ctx,
				     .repo = repo,
				     .tools = args_all(ctx, args, "agent") };
	const bool only_agents = setup.tools.n;

	if (!only_agents &&
	    (merge_driver_uninstall(ctx, repo) < 0 || change_hooks(ctx, repo, args) < 0))
		return -1;
	if (repo->work_tree && !args_get(args, "server") && agent_tools_uninstall(&setup) < 0)
		return -1;
	if (only_agents && !setup.news.n)
		strings_add(ctx, &setup.news, "that is not set up here");
	return cli_say_lines(ctx, &setup.news);
}

static int set_up(struct ctx *ctx, const struct args *args)
{
	const struct setup wanted = { .preset = args_get(args, "preset"),
				      .sign = args_get(args, "sign"),
				      .baseline = args_get(args, "baseline"),
				      .strict = args_get(args, "strict") };
	struct session session;
	struct forge forge;

	if (writing_open(&session, ctx, args) < 0 || session_lock(&session) < 0 ||
	    session_read(&session) < 0 || setup_write(&session, &wanted) < 0)
		return -1;
	if (!args_get(args, "no-hooks") && change_hooks(ctx, session.repo, args) < 0)
		return -1;
	if (merge_driver_install(ctx, &session.project) < 0 || setup_labels(&session, &forge) < 0 ||
	    offer_recipes(ctx, &forge) < 0 || set_up_agents(&session, args) < 0)
		return -1;
	return say_next(&session, &wanted);
}

static int run(struct ctx *ctx, const struct args *args)
{
	struct repo *repo;

	if (args_at_most_one(ctx, args, "sign server") < 0 ||
	    args_at_most_one(ctx, args, "preset server") < 0 ||
	    args_at_most_one(ctx, args, "sign uninstall") < 0 ||
	    args_at_most_one(ctx, args, "baseline server") < 0 ||
	    args_at_most_one(ctx, args, "baseline uninstall") < 0 ||
	    args_at_most_one(ctx, args, "strict server") < 0 ||
	    args_at_most_one(ctx, args, "strict uninstall") < 0 ||
	    args_at_most_one(ctx, args, "agent server") < 0 ||
	    args_at_most_one(ctx, args, "no-hooks server") < 0 ||
	    args_at_most_one(ctx, args, "no-hooks uninstall") < 0)
		return -1;
	if (!args_get(args, "server") && !args_get(args, "uninstall"))
		return set_up(ctx, args);
	if (source_open_repo(&repo, ctx, args) < 0)
		return args_get(args, "server")
			       ? with_hint(ctx,
					   "git --git-dir=<bare repository> loop-init --server")
			       : -1;
	return args_get(args, "uninstall") ? uninstall(ctx, repo, args)
					   : change_hooks(ctx, repo, args);
}

const struct command init_command = {
	.name = "git loop-init",
	.summary = "Set a repository up. It is safe to repeat.",
	.usage = "[<options>]",
	.options = { options, repo_options },
	.run = run,
};
