#include "graph/edit/new-qa-plan.h"

#include "common/base/path.h"
#include "common/base/timestamp.h"
#include "common/git/branches.h"
#include "common/os/file.h"
#include "common/qa/plan.h"
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "graph/edit/template.h"

#define LONGEST_SLUG 80
#define MOST_FILES_LISTED 100

static const char *slug_of(struct ctx *ctx, const char *topic)
{
	struct buf slug = BUF(ctx);

	for (const char *c = topic; *c && slug.n < LONGEST_SLUG; c++) {
		if (is_alnum(*c) && slug.n && !is_alnum(c[-1]))
			buf_putc(&slug, '-');
		if (is_alnum(*c))
			buf_putc(&slug, to_lower(*c));
	}
	return buf_text(&slug);
}

/* Those of the space-separated programs that are on PATH. */
static const char *tools(struct ctx *ctx, const char *programs)
{
	const struct strings names = strings_split(ctx, span_of(programs), ' ');
	struct strings found = { 0 };

	VEC_EACH (name, &names)
		if (program_find(ctx, *name))
			strings_add(ctx, &found, str_eq(*name, "http") ? "httpie" : *name);
	return found.n ? strings_join(ctx, &found, ", ") : "unavailable";
}

/* What the plan is about. */
struct plan_source {
	const char *type, *base;
	const char *files; /* a list in Markdown, or "" */
};

static int read_branch(struct plan_source *out, struct session *session)
{
	struct ctx *ctx = session->ctx;
	struct default_branch base;
	const char *branch;

	if (repo_branch(&branch, ctx, session->repo) < 0 ||
	    default_branch_find(&base, ctx, session->repo) < 0)
		return -1;
	*out = (struct plan_source){ branch ? ctx_format(ctx, "branch %s", branch)
					    : "staged changes",
				     base.name ? base.name : "main", "" };
	return 0;
}

static const char *list_files(struct ctx *ctx, const struct file_changes *changes)
{
	struct buf out = BUF(ctx);
	size_t count = 0;

	VEC_EACH (change, changes) {
		const char *fence = strchr(change->path, '`') ? "``` " : "`";

		if (count++ >= MOST_FILES_LISTED)
			continue;
		buf_printf(&out, "%s\n- %s", count == 1 ? "\n" : "", fence);
		put_terminal(&out, change->path);
		buf_printf(&out, "%s: %s", fence[1] ? " ```" : "`",
			   !change->before.mode  ? "added"
			   : !change->after.mode ? "deleted"
						 : "changed");
	}
	if (count > MOST_FILES_LISTED)
		buf_printf(&out, "\n- and %zu more", count - MOST_FILES_LISTED);
	return buf_text(&out);
}

/* As a pull request shows it: from where <b> leaves <a>. */
static int read_range(struct plan_source *out, struct session *session, const char *range)
{
	const struct range names = range_split(session->ctx, range);
	struct file_changes changes = { 0 };
	struct ctx *ctx = session->ctx;
	const char *start, *end, *fork;

	if (!names.start)
		return fail(ctx, "--range takes <a>..<b>, such as origin/main..HEAD");
	if (commit_named(&start, ctx, session->repo, names.start) < 0 ||
	    commit_named(&end, ctx, session->repo, names.end) < 0 ||
	    history_fork_of(&fork, ctx, session->repo, start, end) < 0 ||
	    changes_of_revs(&changes, ctx, session->repo, fork, end) < 0)
		return -1;
	if (!changes.n)
		return refuse(ctx, "%s changes no file, so there is nothing to plan", range);
	*out = (struct plan_source){ ctx_format(ctx, "commits %s..%s, at %.12s",
						template_title(ctx, names.start),
						template_title(ctx, names.end), end),
				     template_title(ctx, names.start), list_files(ctx, &changes) };
	return 0;
}

static int write_plan(struct session *session, const char *path, const char *title,
		      const char *date, const char *range)
{
	struct ctx *ctx = session->ctx;
	struct plan_source source;
	struct item_files files;

	if ((range ? read_range(&source, session, range) : read_branch(&source, session)) < 0 ||
	    item_files_open(&files, ctx, session->project.snapshot, session->project.policy, NULL) <
		    0)
		return -1;
	item_files_put(
		&files, path,
		template_fill(ctx, template_shipped("qa-plan.md"),
			      (const struct setting[]){
				      { "title", title },
				      { "type", source.type },
				      { "base", source.base },
				      { "files", source.files },
				      { "driver", tools(ctx, "chromedriver") },
				      { "date", date },
				      { "browser",
					program_find(ctx, "playwright-mcp") ||
							program_find(ctx, "mcp-server-playwright")
						? "available"
						: "unavailable" },
				      { "http", tools(ctx, "curl http") },
				      { "database", tools(ctx, "psql sqlite3 mysql") },
				      { 0 } }));
	return session_write(session, &files);
}

int new_qa_plan_write(const char **typed, struct session *session, const char *topic,
		      const char *range)
{
	struct ctx *ctx = session->ctx;
	const char *masked = secret_mask(ctx, topic), *slug = slug_of(ctx, masked),
		   *date = local_date(ctx);
	const char *path = ctx_format(ctx, QA_PLANS "/%s-%s" QA_SUFFIX, date, slug);
	struct entry staged;

	if (!*slug)
		return fail(
			ctx,
			"name a topic with some ASCII letters or digits: git loop-qa new <topic>");
	if (session_lock(session) < 0 || session_read(session) < 0 ||
	    snapshot_find(&staged, ctx, session->project.snapshot, path) < 0)
		return -1;
	*typed = shell_word(ctx, path_relative(ctx, path, session->repo->prefix));
	if (staged.mode || file_exists(snapshot_disk_path(ctx, session->project.snapshot, path))) {
		ctx_set_error(ctx, FAILURE_REFUSED, "'%s' exists already; nothing was written",
			      path);
		return with_hint(ctx, "git loop-qa lint %s", *typed);
	}
	return write_plan(session, path, template_title(ctx, masked), date, range);
}
