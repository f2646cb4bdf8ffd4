/* What is wrong in any file, whatever it is for: diagrams, secrets and links. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/markdown/link.h"
#include "common/mermaid/mermaid.h"
#include "common/qa/lint.h"
#include "common/text/secret.h"
#include "hooks/hook.h"

static const struct option options[] = {
	{ .name = "evidence",
	  .arg = "<dir>",
	  .many = true,
	  .help = "search each text file there for secrets" },
	{ .name = "also",
	  .arg = "<file>",
	  .help = "another file that may stand for each one named" },
	{ .name = "qa", .help = "take each file for a QA plan, whatever its name" },
	{ .name = "allow-host",
	  .arg = "<host>",
	  .many = true,
	  .help = "a host that a QA plan may test" },
	{ 0 },
};

void lint_find_secrets(const struct sink *sink, const char *path, struct span text)
{
	const char *counted = text.p;
	struct secret secret;
	uint32_t line = 1;

	for (size_t from = 0;
	     sink->findings->n <= LIMIT_FINDINGS && secret_find(&secret, text, from);) {
		for (; counted < secret.value.p; counted++)
			line += *counted == '\n';
		report_finding(sink, RULE_SECRET, path, line, "",
			       "this looks like %s; remove it, and revoke it if it was ever shared",
			       secret.kind);
		from = (size_t)(secret.value.p - text.p) + secret.value.n;
	}
}

static void lint_diagram(const struct sink *sink, const char *path, const struct block *block)
{
	struct span info = block->info, source;
	struct mermaid_error error;

	if (!span_eat(&info, "mermaid") || (info.n && !is_one_of(*info.p, " \t{")))
		return;
	source = doc_code(sink->ctx, block);
	if (mermaid_broken(&error, source.p, source.n))
		report_finding(sink, RULE_MERMAID, path,
			       block->first + error.line < block->last ? block->first + error.line
								       : block->last,
			       "", "the diagram will not render: %s", error.message);
}

static int lint_links(struct call *call, const struct sink *sink, const struct artifact *artifact)
{
	const char *path = artifact->entry.path;
	struct strings targets = { 0 };
	VEC(struct span) links = { 0 };

	/* Standard input and files outside the repository have no place to start from. */
	if (sink->severities[RULE_LINK_BROKEN] == SEVERITY_OFF || str_eq(path, "-") || *path == '/')
		return 0;
	VEC_EACH (block, &artifact->doc->blocks) {
		struct span rest = block->text, link;

		while (block->kind == BLOCK_TEXT && inline_next_link(&link, &rest)) {
			const char *target = link_target(call->ctx, path, link);

			if (!target || !*target)
				continue;
			strings_add(call->ctx, &targets, target);
			VEC_PUSH(call->ctx, &links, link);
		}
	}
	if (call->files->snapshot->kind == SNAPSHOT_INDEX &&
	    snapshot_expect(call->ctx, call->files->snapshot, &targets) < 0)
		return -1;
	for (size_t i = 0; i < links.n && sink->findings->n <= (size_t)2 * LIMIT_FINDINGS; i++) {
		struct entry entry;

		if (item_files_find(&entry, call->files, targets.v[i]) < 0)
			return -1;
		if (!entry.mode)
			report_finding(sink, RULE_LINK_BROKEN, path,
				       doc_line_of(artifact->doc, links.v[i].p),
				       span_dup(call->ctx, links.v[i]),
				       "the link '%.*s' leads to no file", SPAN_ARG(links.v[i]));
	}
	return 0;
}

static struct sink new_sink(const struct call *call, struct findings **findings)
{
	*findings = NEW(call->ctx, struct findings);
	return (struct sink){ call->ctx, call->sink.severities, *findings };
}

static void pass_on(struct call *call, const struct findings *findings)
{
	VEC_EACH (finding, findings)
		findings_add(call->ctx, call->sink.findings, finding);
}

static void lint_secrets(struct call *call, struct artifact *artifact, struct span text)
{
	if (!artifact->secrets) {
		const struct sink sink = new_sink(call, &artifact->secrets);

		lint_find_secrets(&sink, artifact->entry.path, text);
	}
	pass_on(call, artifact->secrets);
}

static int lint_artifact(struct call *call, struct artifact *artifact)
{
	lint_secrets(call, artifact, artifact->text);
	if (!artifact->lint) {
		const struct sink sink = new_sink(call, &artifact->lint);
		const struct strings hosts = args_all(call->ctx, call->args, "allow-host");

		VEC_EACH (block, &artifact->doc->blocks)
			lint_diagram(&sink, artifact->entry.path, block);
		if (lint_links(call, &sink, artifact) < 0 ||
		    ((args_get(call->args, "qa") ||
		      qa_is_plan(artifact->entry.path, artifact->doc)) &&
		     qa_lint(call->files, &sink, qa_plan_read(call->ctx, artifact), &hosts) < 0))
			return -1;
	}
	pass_on(call, artifact->lint);
	return 0;
}

/* Evidence can be large and plentiful, so each file is dropped once it has been searched. */
static int lint_evidence_file(struct call *call, struct artifact *artifact)
{
	struct ctx temporary = { 0 };
	struct item_files files = { .ctx = &temporary, .snapshot = call->files->snapshot };
	struct artifact copy = *artifact;
	int rc = 0;

	if (!artifact->secrets) {
		if (!copy.text.p && !copy.binary)
			copy = (struct artifact){ .entry = artifact->entry };
		rc = item_files_load(&files, &copy, LIMIT_EVIDENCE_BYTES);
	}
	if (rc < 0)
		ctx_copy_error(call->ctx, &temporary);
	else if (copy.text.p || artifact->secrets)
		lint_secrets(call, artifact, copy.text);
	else if (!copy.binary)
		hook_report_unusable(call, &copy);
	ctx_release(&temporary);
	return rc;
}

static int lint_evidence(struct call *call, const char *dir)
{
	struct entries files;

	if (item_files_list(&files, call->files, dir) < 0)
		return -1;
	VEC_EACH (file, &files) {
		struct artifact *artifact;

		if (!entry_is_file(file) ||
		    (!file->conflicted && secret_skips_file(call->ctx, file->path)))
			continue;
		if (item_files_get(&artifact, call->files, file->path) < 0 ||
		    lint_evidence_file(call, artifact) < 0)
			return -1;
	}
	return 0;
}

static int check(struct call *call)
{
	const struct strings folders = args_all(call->ctx, call->args, "evidence");

	VEC_EACH (operand, &call->args->operands) {
		struct artifacts files;

		if (hook_open(&files, call, *operand) < 0)
			return -1;
		VEC_EACH (file, &files)
			if (lint_artifact(call, *file) < 0)
				return -1;
	}
	VEC_EACH (folder, &folders)
		if (lint_evidence(call, path_resolve(call->ctx, call->dir, *folder)) < 0)
			return -1;
	return 0;
}

const struct hook lint_artifacts = {
	.name = "lint-artifacts",
	.summary = "Find broken Mermaid diagrams, secrets and dangling links, and lint QA plans.",
	.usage = "[<options>] <file>...",
	.options = options,
	.needs_files = true,
	.instead_of_files = "evidence",
	.check = check,
};
