#include "hooks/hook.h"

#include "common/base/path.h"

static const struct hook *const hooks[] = {
#define HOOK(symbol) &(symbol),
#include "hooks/hooks.def"
#undef HOOK
};

int hook_named(const struct hook **out, struct ctx *ctx, const char *name)
{
	struct strings names = { 0 };

	for (size_t i = 0; i < COUNT_OF(hooks); i++) {
		*out = hooks[i];
		if (str_eq(name, hooks[i]->name))
			return 0;
		strings_add(ctx, &names, hooks[i]->name);
	}
	return fail(ctx, "unknown hook '%s'%s", name, did_you_mean(ctx, name, &names));
}

enum status status_of(const struct findings *findings)
{
	if (findings_count(findings, SEVERITY_ERROR))
		return STATUS_BLOCK;
	return findings_count(findings, SEVERITY_INFO) ? STATUS_WAIT : STATUS_PASS;
}

bool hook_report_unusable(struct call *call, const struct artifact *artifact)
{
	const char *path = artifact->entry.path;

	if (artifact->entry.conflicted)
		report_finding(&call->sink, RULE_ARTIFACT_CONFLICTED, path, 1, "",
			       "it has a merge conflict; resolve it, then 'git add' it");
	else if (artifact->problem)
		report_finding(&call->sink, RULE_ARTIFACT_UNREADABLE, path, artifact->problem_line,
			       "", "%s", artifact->problem);
	return artifact->entry.conflicted || artifact->problem;
}

static bool is_conflict_marker(struct span line)
{
	const struct span label = span_skip(line, *line.p == '<' ? "<" : ">");

	/* Seven '>' with words after them could be a deep quote; git writes one label. */
	return line.n - label.n >= 7 && (!label.n || *label.p == ' ') &&
	       (*line.p == '<' || !span_find(span_trim(label), " ") || span_find(label, " (") ||
		span_eq(span_trim(label), "Stashed changes"));
}

/* The first line with a marker outside code and feedback, or 0. */
static uint32_t find_conflict(const struct doc *doc)
{
	const struct block *block = doc->blocks.v, *end = block ? block + doc->blocks.n : NULL;

	for (uint32_t line = 1; line <= doc->line_starts.n; line++) {
		const char first = doc->text.p[doc->line_starts.v[line - 1]];

		if ((first != '<' && first != '>') || !is_conflict_marker(doc_line(doc, line)))
			continue;
		while (block != end && block->last < line)
			block++;
		if ((block == end || block->kind != BLOCK_CODE || block->first > line) &&
		    !doc_line_is_feedback(doc, line))
			return line;
	}
	return 0;
}

static int open_one(struct artifacts *out, struct call *call, const char *path)
{
	struct artifact *artifact;
	const struct doc *doc;
	uint32_t conflict;

	if (item_files_read(&artifact, call->files, path) < 0)
		return -1;
	if (hook_report_unusable(call, artifact))
		return 0;
	doc = artifact->doc;
	conflict = find_conflict(doc);
	if (conflict)
		report_finding(&call->sink, RULE_ARTIFACT_CONFLICTED, path, conflict, "",
			       "a conflict marker is left; finish the merge");
	if (artifact->not_utf8_line)
		report_finding(&call->sink, RULE_NOT_UTF8, path, artifact->not_utf8_line, "",
			       "this is not UTF-8, so it may be misread; save the file as UTF-8");
	if (doc->front.problem)
		report_finding(&call->sink, RULE_FRONT_MATTER_INVALID, path,
			       doc->front.problem_line, "", "front matter: %s", doc->front.problem);
	VEC_PUSH(call->ctx, out, artifact);
	return 0;
}

int hook_open(struct artifacts *out, struct call *call, const char *operand)
{
	struct ctx *ctx = call->ctx;
	const struct strings names = strings_split(ctx, span_of(operand), '|');
	const char *also = args_get(call->args, "also");
	struct strings paths, others = { 0 };

	*out = (struct artifacts){ 0 };
	if (!names.n)
		return fail(ctx, "'%s' names no file", operand);
	if (item_files_match(&paths, call->files, call->dir, operand) < 0 ||
	    (also && item_files_match(&others, call->files, call->dir, also) < 0))
		return -1;
	if (!paths.n && !others.n)
		report_finding(&call->sink, RULE_ARTIFACT_MISSING,
			       path_resolve(ctx, call->dir, names.v[0]), 1, "",
			       "%s%s%s is missing from %s", strings_join(ctx, &names, " or "),
			       also ? " or " : "", also ? also : "", call->files->snapshot->name);
	if (paths.n > 1 && !strchr(operand, '*'))
		report_finding(&call->sink, RULE_ARTIFACT_AMBIGUOUS, paths.v[0], 1, "",
			       "%s exists as well; keep one of the two", path_base(paths.v[1]));
	VEC_EACH (path, &others)
		strings_add_once(ctx, &paths, *path);
	VEC_EACH (path, &paths)
		if (open_one(out, call, *path) < 0)
			return -1;
	return 0;
}

int hook_targets(struct artifacts *out, struct call *call)
{
	*out = (struct artifacts){ 0 };
	VEC_EACH (operand, &call->args->operands) {
		struct strings paths;
		struct artifact *artifact;

		if (item_files_match(&paths, call->files, call->dir, *operand) < 0)
			return -1;
		if (!paths.n)
			report_finding(&call->sink, RULE_ARTIFACT_MISSING,
				       path_resolve(call->ctx, call->dir, *operand), 1, "",
				       "%s is missing from %s", *operand,
				       call->files->snapshot->name);
		VEC_EACH (path, &paths) {
			if (item_files_read(&artifact, call->files, *path) < 0)
				return -1;
			VEC_PUSH(call->ctx, out, artifact);
		}
	}
	return 0;
}

int hook_item_folder(const char **out, struct call *call)
{
	const struct strings *operands = &call->args->operands;
	struct entry entry;

	*out = call->files->dir ? call->files->dir : call->dir;
	if (call->files->dir || !operands->n)
		return 0;
	*out = path_resolve(call->ctx, call->dir, operands->v[0]);
	if (item_files_find(&entry, call->files, *out) < 0)
		return -1;
	*out = entry.mode == MODE_TREE ? *out : path_dir(call->ctx, *out);
	return 0;
}
