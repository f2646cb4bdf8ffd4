/* Appends a reviewer's words to the artifacts that they are about. */
#include "common/base/limits.h"
#include "common/git/config.h"
#include "common/os/file.h"
#include "common/spec/amend.h"
#include "common/text/escape.h"
#include "common/text/secret.h"
#include "hooks/hook.h"

static const struct option options[] = {
	{ .name = "message",
	  .letter = 'm',
	  .arg = "<text>",
	  .many = true,
	  .help = "the feedback; several are paragraphs" },
	{ .name = "file",
	  .letter = 'F',
	  .arg = "<file>",
	  .help = "take it from a file, or '-' for standard input" },
	{ .name = "by", .arg = "<address>", .help = "who gave it; by default, you" },
	{ .name = "outcome",
	  .arg = "<outcome>",
	  .choices = "approved|changes-requested|commented",
	  .help = "approved, changes-requested or commented" },
	{ 0 },
};

int feedback_read(const char **out, struct ctx *ctx, const struct repo *repo,
		  const struct args *args)
{
	const struct strings messages = args_all(ctx, args, "message");
	const char *path = args_get(args, "file");
	struct span raw = span_of(strings_join(ctx, &messages, "\n\n")), text;

	if (args_at_most_one(ctx, args, "message file") < 0 ||
	    (path &&
	     file_read(&raw, ctx, repo_typed_file(ctx, repo, path), LIMIT_FEEDBACK_BYTES) < 0))
		return -1;
	if (raw.n > LIMIT_FEEDBACK_BYTES)
		return fail(ctx, "the feedback is longer than the limit of %zu KiB",
			    LIMIT_FEEDBACK_BYTES >> 10);
	if (!text_decode(&text, ctx, raw))
		return fail(ctx, "'%s' is binary data, not text", path ? path : "-m");
	/* A credential would block the item, and could never be taken out of a record. */
	*out = span_trim(text).n ? secret_mask(ctx, span_dup(ctx, span_trim(text))) : NULL;
	return 0;
}

static int append(struct call *call, struct artifact *artifact, const struct identity *who,
		  const char *text)
{
	const char *outcome = args_get(call->args, "outcome");
	const struct doc *doc = artifact->doc;
	struct buf entry = BUF(call->ctx);

	if (hook_report_unusable(call, artifact))
		return 0;
	buf_putc(&entry, '`');
	put_terminal(&entry, who->email);
	for (size_t i = 1; i < entry.n; i++)
		if (entry.p[i] == '`')
			entry.p[i] = '\'';
	buf_printf(&entry, "`%s%s on %.10s at %.5s UTC:\n\n", entry.n > 30 ? "\n" : " ",
		   str_eq(outcome, "changes-requested") ? "requested changes"
		   : outcome                            ? outcome
							: "commented",
		   who->at, who->at + 11);
	put_fenced(&entry, doc, span_of(text));
	return amend_section(call->files, artifact,
			     doc->feedback.n ? &doc->feedback.v[doc->feedback.n - 1] : NULL,
			     FEEDBACK_SECTION, buf_text(&entry));
}

static int act(struct call *call)
{
	struct artifacts files;
	struct identity who;
	const char *text;

	if (feedback_read(&text, call->ctx, call->files->snapshot->repo, call->args) < 0 ||
	    hook_targets(&files, call) < 0)
		return -1;
	call->skipped = !text && !call->sink.findings->n;
	if (!text)
		return 0;
	if (identity_load(&who, call->ctx, call->files->snapshot->repo) < 0)
		return -1;
	if (args_get(call->args, "by"))
		who.email = args_get(call->args, "by");
	if (args_get(call->args, "at"))
		who.at = args_get(call->args, "at");
	VEC_EACH (file, &files)
		if (append(call, *file, &who, text) < 0)
			return -1;
	return 0;
}

const struct hook record_feedback = {
	.name = "record-feedback",
	.summary =
		"Append feedback to the 'Review comments' of documents, and stage them. It decides nothing.",
	.usage = "(-m <text> | -F <file>) [<options>] <file>...",
	.options = options,
	.needs_files = true,
	.act = act,
};
