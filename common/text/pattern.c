#include "common/text/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define MOST_STEPS 50000000
#define MOST_HEAP_KIB 65536

struct budget {
	size_t steps, position;
};

/* PCRE2's own limit starts afresh at each position, and counts a long scan as one step. */
static int count_steps(pcre2_callout_block *block, void *data)
{
	struct budget *budget = data;

	budget->steps += 1 + (block->current_position > budget->position
				      ? block->current_position - budget->position
				      : 0);
	budget->position = block->current_position;
	return budget->steps > MOST_STEPS ? PCRE2_ERROR_MATCHLIMIT : 0;
}

static int compile(pcre2_code **out, struct ctx *ctx, const char *pattern)
{
	PCRE2_UCHAR message[160];
	PCRE2_SIZE offset;
	int error;

	*out = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
			     PCRE2_UTF | PCRE2_UCP | PCRE2_MULTILINE | PCRE2_NEVER_BACKSLASH_C |
				     PCRE2_AUTO_CALLOUT,
			     &error, &offset, NULL);
	if (*out)
		return 0;
	pcre2_get_error_message(error, message, sizeof(message));
	return fail(ctx, "the pattern '%s' is invalid at offset %zu: %s", pattern, (size_t)offset,
		    (const char *)message);
}

int pattern_check(struct ctx *ctx, const char *pattern)
{
	pcre2_code *code;
	const int rc = compile(&code, ctx, pattern);

	pcre2_code_free(code);
	return rc;
}

int pattern_find(struct span *out, struct ctx *ctx, const char *pattern, struct span text)
{
	struct budget budget = { 0 };
	pcre2_match_context *context;
	pcre2_match_data *match;
	pcre2_code *code;
	int found = PCRE2_ERROR_NOMEMORY;

	*out = (struct span){ 0 };
	if (compile(&code, ctx, pattern) < 0)
		return -1;
	context = pcre2_match_context_create(NULL);
	match = pcre2_match_data_create(1, NULL);
	if (context && match) {
		pcre2_set_callout(context, count_steps, &budget);
		pcre2_set_match_limit(context, MOST_STEPS);
		pcre2_set_heap_limit(context, MOST_HEAP_KIB);
		found = pcre2_match(code, (PCRE2_SPTR)text.p, text.n, 0, 0, match, context);
	}
	if (found >= 0) {
		const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(match);

		*out = (struct span){ text.p + ends[0], ends[1] > ends[0] ? ends[1] - ends[0] : 0 };
	}
	pcre2_match_data_free(match);
	pcre2_match_context_free(context);
	pcre2_code_free(code);
	if (found >= 0 || found == PCRE2_ERROR_NOMATCH)
		return 0;
	return fail(ctx, "the pattern '%s' is over the limit of %d steps or %d MiB; simplify it",
		    pattern, MOST_STEPS, MOST_HEAP_KIB >> 10);
}

struct line_pattern {
	pcre2_code *code;
	pcre2_match_data *match;
};

static void close_line_pattern(void *data)
{
	const struct line_pattern *pattern = data;

	pcre2_match_data_free(pattern->match);
	pcre2_code_free(pattern->code);
}

int line_pattern_open(struct line_pattern **out, struct ctx *ctx, const char *pattern)
{
	PCRE2_SIZE offset;
	int error;

	*out = NEW(ctx, struct line_pattern);
	(*out)->code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_ANCHORED,
				     &error, &offset, NULL);
	(*out)->match = pcre2_match_data_create(2, NULL);
	ctx_defer(ctx, close_line_pattern, *out);
	return (*out)->code && (*out)->match
		       ? 0
		       : fail(ctx, "cannot compile the pattern '%s'", pattern);
}

bool line_pattern_match(struct span *group, struct line_pattern *pattern, struct span line)
{
	const int found =
		pcre2_match(pattern->code, (PCRE2_SPTR)line.p, line.n, 0, 0, pattern->match, NULL);
	const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(pattern->match);

	*group = found > 1 ? span_between(line.p + ends[2], line.p + ends[3]) : span_of("");
	return found >= 0;
}
