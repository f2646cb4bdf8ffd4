/* The author's answers to comments on single lines. */
#include "common/base/path.h"
#include "graph/edit/comment.h"
#include "graph/judge/comments.h"

static int refuse_reply(struct item *item, const struct comment *reply,
			const struct open_comments *open)
{
	struct strings places = { 0 };
	struct ctx *ctx = item->ctx;

	VEC_EACH (each, open)
		strings_add_once(
			ctx, &places,
			ctx_format(ctx, "%s:%u",
				   path_relative(ctx, each->comment->path, item_repo(item)->prefix),
				   (unsigned)each->line));
	ctx_set_error(ctx, FAILURE_REFUSED, "no comment is open at %s:%u; nothing was written",
		      reply->path, (unsigned)reply->line);
	return places.n ? with_hint(ctx, "reply to one of: %s", strings_join(ctx, &places, ", "))
			: with_hint(ctx, "leave out --reply");
}

/* By the line that it is on now, else by the one that it was made on. */
static const struct open_comment *find_comment(struct item *item, const struct comment *reply,
					       const struct open_comments *open)
{
	const struct strings places = comment_places(item, reply->path);
	const struct open_comment *found = NULL;

	VEC_EACH (each, open)
		if (strings_have(&places, each->comment->path) &&
		    (each->line == reply->line || (!found && each->comment->line == reply->line)))
			found = each;
	return found;
}

int replies_read(struct comments *out, struct item *item, const struct strings *typed)
{
	struct open_comments open;

	*out = (struct comments){ 0 };
	if (comments_open(&open, item) < 0)
		return -1;
	VEC_EACH (each, typed) {
		const struct open_comment *answered;
		struct comment reply;

		if (comment_split(&reply, item->ctx, "--reply", *each) < 0)
			return -1;
		answered = find_comment(item, &reply, &open);
		if (!answered)
			return refuse_reply(item, &reply, &open);
		if (!str_eq(answered->reply, reply.text))
			VEC_PUSH(item->ctx, out,
				 (struct comment){ answered->comment->path, answered->comment->line,
						   .text = reply.text });
	}
	return 0;
}
