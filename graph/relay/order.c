#include "graph/relay/order.h"

#include "common/base/limits.h"
#include "common/text/secret.h"

#define MOST_WORDS 100
#define USAGE                                                                                      \
	"write '/loop approve <gate> <token>', '/loop request-changes' or '/loop select <options>'"

static const struct option select_options[] = {
	{ .name = "all" },
	{ .name = "import" },
	{ .name = "skip", .arg = "<step|set>", .many = true },
	{ .name = "opt-in", .arg = "<step>", .many = true },
	{ .name = "harness", .arg = "<name>" },
	{ .name = "model", .arg = "<name>" },
	{ .name = "effort", .arg = "<level>" },
	{ 0 },
};

const char *feedback_of(struct ctx *ctx, struct span text)
{
	struct buf plain = BUF(ctx);

	text = span_trim(text);
	for (struct span line; plain.n < LIMIT_FEEDBACK_BYTES && span_split(&line, &text, '\n');) {
		line.n -= line.n && line.p[line.n - 1] == '\r';
		buf_puts(&plain, plain.n ? "\n" : "");
		if (line.n > LIMIT_FEEDBACK_BYTES)
			buf_puts(&plain, span_excerpt(ctx, line, LIMIT_FEEDBACK_BYTES));
		else
			buf_put(&plain, line);
	}
	return plain.n ? secret_mask(ctx, buf_text(&plain)) : NULL;
}

static struct order unclear(const char *problem)
{
	return (struct order){ .kind = ORDER_UNCLEAR, .problem = problem };
}

/* The words are "select" and what follows it. */
static struct order read_selection(struct ctx *ctx, const struct strings *words)
{
	const struct option *const tables[] = { select_options, NULL };
	struct order order = { .kind = ORDER_SELECT };
	char *argv[MOST_WORDS];

	if (words->n > MOST_WORDS)
		return unclear("it has too many options");
	for (size_t i = 1; i < words->n; i++)
		argv[i - 1] = ctx_strdup(ctx, words->v[i]);
	if (args_parse(&order.options, ctx, tables, (int)words->n - 1, argv) < 0)
		return unclear(ctx->error);
	if (!order.options.n || order.options.operands.n > 1)
		return unclear(
			"write '/loop select --all', or '--skip <step>' for each step to leave out");
	order.item = order.options.operands.n ? order.options.operands.v[0] : NULL;
	return order;
}

/* Browsers copy no-break spaces, and people paste the backticks around a command. */
static struct strings words_of(struct ctx *ctx, struct span line)
{
	struct buf spaced = BUF(ctx);

	while (line.n) {
		if (span_eat(&line, "\xc2\xa0")) {
			buf_putc(&spaced, ' ');
			continue;
		}
		buf_putc(&spaced, (char)(is_space(*line.p) || *line.p == '`' ? ' ' : *line.p));
		line = span_from(line, 1);
	}
	return strings_split(ctx, buf_span(&spaced), ' ');
}

static struct order read_comment(struct ctx *ctx, struct span body)
{
	struct span rest = span_trim(body), line = rest;
	const struct span whole = rest;
	struct strings words;

	span_split(&line, &rest, '\n');
	words = words_of(ctx, line);
	if (!words.n || !str_eq(words.v[0], "/loop"))
		return (struct order){ .kind = ORDER_NONE };
	words = (struct strings){ words.v + 1, words.n - 1, 0 };
	if (words.n && str_eq(words.v[0], "select"))
		return read_selection(ctx, &words);
	if (words.n == 3 && str_eq(words.v[0], "approve"))
		return (struct order){ .kind = ORDER_APPROVE,
				       .gate = words.v[1],
				       .token = words.v[2],
				       .feedback = feedback_of(ctx, rest) };
	if (!words.n || !str_eq(words.v[0], "request-changes"))
		return unclear(USAGE);
	/* The reason may start on the same line. */
	rest = span_between(span_find(line, "request-changes") + strlen("request-changes"),
			    whole.p + whole.n);
	return (struct order){ .kind = ORDER_REQUEST,
			       .feedback = feedback_of(ctx, span_skip(rest, "`")) };
}

struct order order_read(struct ctx *ctx, const struct remark *remark)
{
	if (remark->kind == REMARK_COMMENT)
		return read_comment(ctx, span_of(remark->body));
	if (remark->kind == REMARK_NOTE)
		return (struct order){ .kind = ORDER_NONE };
	return (struct order){ .kind = remark->kind == REMARK_APPROVAL ? ORDER_APPROVE
								       : ORDER_REQUEST,
			       .feedback = feedback_of(ctx, span_of(remark->body)) };
}
