#include "common/plan/fence.h"

#include "common/plan/recognise.h"
#include "common/text/escape.h"

bool fence_is_shell(const struct block *block)
{
	return block->kind == BLOCK_CODE && block->info.p &&
	       (span_eq(block->info, "sh") || span_eq(block->info, "bash") ||
		span_eq(block->info, "shell") || span_eq(block->info, "console"));
}

/* `set -e` passes over a failure on the left of "&&". */
static bool hides_failure(struct span line)
{
	return span_find(line, " && ") && !span_find(line, "#") && !span_find(line, ";") &&
	       !span_starts(line, "[") && !span_starts(line, "test ") &&
	       !span_starts(line, "if ") && !span_starts(line, "while ") &&
	       !is_one_of(span_at(line, line.n - 1), "\\&|({");
}

const char *fence_script(struct ctx *ctx, const struct block *block)
{
	struct span rest = span_trim(doc_code(ctx, block)), line;
	const bool transcript = span_starts(rest, "$ "), has_document = span_find(rest, "<<");
	struct strings lines = { 0 };
	bool continued = false;
	const char *script;
	char quote = 0;

	while (span_split(&line, &rest, '\n')) {
		if (transcript && !continued && !span_eat(&line, "$ "))
			continue;
		continued = span_at(line, line.n - 1) == '\\';
		for (size_t i = 0; i < line.n && (quote || line.p[i] != '#'); i++)
			if (quote ? line.p[i] == quote : is_one_of(line.p[i], "'\""))
				quote = (char)(quote ? 0 : line.p[i]);
		strings_add(ctx, &lines,
			    ctx_format(ctx, "%.*s%s", SPAN_ARG(line),
				       rest.n && !quote && !has_document &&
						       hides_failure(span_trim(line))
					       ? " || exit"
					       : ""));
	}
	script = ctx_format(ctx, "%s%s", lines.n > 1 ? "set -e\n" : "",
			    strings_join(ctx, &lines, "\n"));
	return lines.n && block->info.n && span_eq(block->info, "bash")
		       ? ctx_format(ctx, "bash -c %s", shell_word(ctx, script))
		       : script;
}

bool fence_holds_script(struct item_files *files, const struct block *block)
{
	struct span code = span_trim(doc_code(files->ctx, block)), line;

	if (!span_split(&line, &code, '\n') || command_has_placeholder(span_dup(files->ctx, line)))
		return false;
	return fence_is_shell(block) ||
	       (!block->info.n &&
		(span_starts(line, "$ ") || is_command(files, span_dup(files->ctx, line), false)));
}
