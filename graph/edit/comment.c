#include "graph/edit/comment.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/text/encoding.h"
#include "common/text/secret.h"
#include "graph/judge/binding.h"
#include "graph/judge/comments.h"

#define FORM "%s takes <path>:<line>:<text>"

/* The first ":<digits>:", so that both the path and the text may hold colons; or NULL. */
static const char *find_line_number(const char *typed)
{
	for (const char *colon = strchr(typed, ':'); colon; colon = strchr(colon + 1, ':')) {
		const size_t digits = strspn(colon + 1, "0123456789");

		if (digits && colon[1 + digits] == ':')
			return colon;
	}
	return NULL;
}

bool comment_is_meant(const char *line)
{
	const char *colon = find_line_number(line);

	return colon && colon > line && strcspn(line, " ") > (size_t)(colon - line);
}

struct strings comment_places(struct item *item, const char *name)
{
	struct strings places = { 0 };

	strings_add_all(item->ctx, &places, repo_typed_path(item->ctx, item_repo(item), name),
			path_resolve(item->ctx, item->dir, name), name, NULL);
	return places;
}

static int find_file(struct artifact **out, struct item *item, const char *name)
{
	const struct strings places = comment_places(item, name);
	struct ctx *ctx = item->ctx;

	VEC_EACH (place, &places) {
		if (**place == '/' || !path_clean(ctx, *place))
			continue;
		if (item_files_get(out, &item->files, *place) < 0)
			return -1;
		if (entry_is_file(&(*out)->entry))
			return item_files_load(&item->files, *out, LIMIT_ARTIFACT_BYTES);
	}
	return fail(ctx, "cannot comment on '%s': %s has no such file", name,
		    item->project->snapshot->name);
}

static int quote_line(struct comment *comment, struct ctx *ctx, const struct artifact *file)
{
	struct span rest = file->text, line = span_of("");
	uint32_t count = 0;

	if (!rest.p)
		return 0;
	while (count < comment->line && span_split(&line, &rest, '\n'))
		count++;
	if (count < comment->line && comment->line > 1)
		return fail(ctx, "cannot comment on %s:%u: its last line is %u", comment->path,
			    (unsigned)comment->line, (unsigned)count);
	comment->quote = comment_quote(ctx, line);
	return 0;
}

int comment_split(struct comment *out, struct ctx *ctx, const char *option, const char *typed)
{
	const char *colon = find_line_number(typed);
	struct span text;
	uint64_t line;

	*out = (struct comment){ 0 };
	if (!colon || colon == typed)
		return fail(ctx, FORM ", and '%s' is not that", option,
			    span_excerpt(ctx, span_of(typed), 60));
	text = span_of(strchr(colon + 1, ':') + 1);
	if (!str_to_number(&line, span_dup(ctx, span_between(colon + 1, text.p - 1)), UINT32_MAX) ||
	    !line)
		return fail(ctx, FORM ", and lines count from 1", option);
	if (text.n > LIMIT_FEEDBACK_BYTES)
		return fail(ctx, "a comment is longer than the limit of %zu KiB",
			    LIMIT_FEEDBACK_BYTES >> 10);
	if (!text_decode(&text, ctx, text) || !span_trim(text).n)
		return fail(ctx, FORM ", and '%s' has no text", option,
			    span_excerpt(ctx, span_of(typed), 60));
	*out = (struct comment){ span_dup(ctx, span_between(typed, colon)), (uint32_t)line,
				 .text = secret_mask(ctx, span_dup(ctx, span_trim(text))) };
	return 0;
}

int comment_parse(struct comments *out, struct item *item, const char *typed)
{
	struct comment comment;
	struct artifact *file;

	if (comment_split(&comment, item->ctx, "--comment", typed) < 0 ||
	    find_file(&file, item, comment.path) < 0)
		return -1;
	comment.path = file->entry.path;
	if (quote_line(&comment, item->ctx, file) < 0)
		return -1;
	VEC_PUSH(item->ctx, out, comment);
	return 0;
}

static bool records_feedback(const struct node *gate)
{
	VEC_EACH (step, &gate->exit)
		if (step->hook == &record_feedback)
			return true;
	return false;
}

int comments_append(struct item *item, const struct identity *who, const struct node *gate,
		    const struct comments *comments, const char *outcome)
{
	struct ctx *ctx = item->ctx;
	struct map done = { 0 };

	VEC_EACH (comment, comments) {
		const char *name = path_below(comment->path, item->dir);
		struct findings ignored = { 0 };
		struct args args = { 0 };
		struct call call = { ctx,
				     &item->files,
				     &args,
				     item->dir,
				     { ctx, item->project->policy->severities, &ignored },
				     false };

		if (!records_feedback(gate) || !name || !item_producer_of(item, name) ||
		    !map_add(ctx, &done, name))
			continue;
		strings_add(ctx, &args.operands, name);
		VEC_PUSH(ctx, &args, (struct setting){ "outcome", outcome });
		VEC_PUSH(ctx, &args, (struct setting){ "by", who->email });
		VEC_PUSH(ctx, &args, (struct setting){ "at", who->at });
		VEC_EACH (each, comments)
			if (str_eq(each->path, comment->path))
				VEC_PUSH(ctx, &args,
					 (struct setting){ "message",
							   ctx_format(ctx, "Line %u: %s",
								      (unsigned)each->line,
								      each->text) });
		if (record_feedback.act(&call) < 0)
			return -1;
	}
	return 0;
}
