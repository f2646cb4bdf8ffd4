#include "graph/judge/comments.h"

#include "common/base/limits.h"
#include "common/text/secret.h"

#define LONGEST_QUOTE 100
#define LONGEST_SHOWN 300

const char *comment_quote(struct ctx *ctx, struct span line)
{
	const struct span text = span_trim(line);

	return text.n ? span_excerpt(ctx, span_of(secret_mask(ctx, span_dup(ctx, text))),
				     LONGEST_QUOTE)
		      : NULL;
}

static uint32_t distance(uint32_t a, uint32_t b)
{
	return a > b ? a - b : b - a;
}

/* The nearest line that is still as the comment quotes it, or 0. */
static int find_line(uint32_t *out, struct item *item, const struct comment *comment)
{
	struct ctx scratch = { 0 };
	struct artifact *file;
	uint32_t number = 0;
	struct span line;

	*out = 0;
	if (item_files_get(&file, &item->files, comment->path) < 0 ||
	    item_files_load(&item->files, file, LIMIT_ARTIFACT_BYTES) < 0)
		return -1;
	if (!comment->quote || !file->text.p)
		return 0;
	for (struct span rest = file->text; span_split(&line, &rest, '\n');) {
		const bool is_nearer = !*out || distance(number + 1, comment->line) <
							distance(*out, comment->line);

		number++;
		if (is_nearer && str_eq(comment_quote(&scratch, line), comment->quote))
			*out = number;
	}
	ctx_release(&scratch);
	return 0;
}

static bool is_last_of_its_author(const struct item *item, const struct record *review)
{
	for (const struct record *later = review + 1; later < item->records.v + item->records.n;
	     later++)
		if (later->kind == RECORD_REVIEW && !later->problem &&
		    str_eq(later->node, review->node) && str_ieq(later->by, review->by))
			return false;
	return true;
}

static bool is_approved_from(const struct item *item, int32_t gate)
{
	for (; gate < (int32_t)item->graph->nodes.n; gate++)
		if (item->decided[gate].review == REVIEW_APPROVED)
			return true;
	return false;
}

static struct open_comment with_reply(const struct item *item, struct open_comment open)
{
	for (const struct record *later = open.review + 1;
	     later < item->records.v + item->records.n; later++) {
		VEC_EACH (reply, &later->review.comments) {
			if (later->kind != RECORD_REPLY || later->problem ||
			    reply->line != open.comment->line ||
			    !str_eq(reply->path, open.comment->path))
				continue;
			open.reply = reply->text;
			open.replier = later->by;
		}
	}
	return open;
}

int comments_open(struct open_comments *out, struct item *item)
{
	*out = (struct open_comments){ 0 };
	VEC_EACH (review, &item->records) {
		int32_t gate;

		if (!review->review.comments.n ||
		    (review->kind != RECORD_REVIEW && review->kind != RECORD_COMMENT) ||
		    review->problem)
			continue;
		gate = graph_find(item->graph, review->node);
		if (gate == NO_NODE ||
		    (review->kind == RECORD_REVIEW && !is_last_of_its_author(item, review)) ||
		    is_approved_from(item,
				     str_eq(review->outcome, OUTCOME_APPROVED) ? gate + 1 : gate))
			continue;
		VEC_EACH (comment, &review->review.comments) {
			uint32_t line;

			if (find_line(&line, item, comment) < 0)
				return -1;
			if (line || !str_eq(review->outcome, OUTCOME_APPROVED) || !comment->quote)
				VEC_PUSH(item->ctx, out,
					 with_reply(item,
						    (struct open_comment){
							    review, comment,
							    .line = line ? line : comment->line }));
		}
	}
	return 0;
}

const char *open_comment_words(struct ctx *ctx, const struct open_comment *open)
{
	const char *said = span_excerpt(ctx, span_of(open->comment->text), LONGEST_SHOWN);

	if (!open->reply)
		return ctx_format(ctx, "%s: %s", open->review->by, said);
	return ctx_format(ctx, "%s: %s (%s replies: %s)", open->review->by, said, open->replier,
			  span_excerpt(ctx, span_of(open->reply), LONGEST_SHOWN));
}

/* A finding is one line, and a suggestion has to keep its own. */
static void quote_whole(struct item *item, const struct open_comment *open)
{
	struct buf text = BUF(item->ctx);

	buf_printf(&text, "%s%s:%u, in full:\n", item->report.detail ? item->report.detail : "",
		   open->comment->path, (unsigned)open->line);
	for (struct span rest = span_of(open->comment->text), line; span_split(&line, &rest, '\n');)
		buf_printf(&text, "    %.*s\n", SPAN_ARG(line));
	item->report.detail = buf_text(&text);
}

int comments_report(struct item *item)
{
	const struct sink sink = item_sink(item, item->position);
	struct open_comments open;

	if (comments_open(&open, item) < 0)
		return -1;
	VEC_EACH (each, &open)
		report_finding(&sink, RULE_REVIEW_COMMENT, each->comment->path, each->line,
			       each->review->by, "%s", open_comment_words(item->ctx, each));
	VEC_EACH (each, &open)
		if (strchr(each->comment->text, '\n') ||
		    strlen(each->comment->text) > LONGEST_SHOWN)
			quote_whole(item, each);
	return 0;
}
