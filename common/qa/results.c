#include "common/qa/results.h"

#include "common/text/escape.h"

size_t qa_count(const struct qa_results *results, enum qa_status status)
{
	size_t count = 0;

	VEC_EACH (result, results)
		count += result->status == status;
	return count;
}

const char *qa_status_text(struct ctx *ctx, enum qa_status status, const char *kind)
{
	return kind ? ctx_format(ctx, "%s (%s)", qa_status_name(status), kind)
		    : qa_status_name(status);
}

static const char *check_line(struct ctx *ctx, const struct qa_check *check)
{
	const struct qa_verdict *verdict = &check->verdict;

	return ctx_format(ctx, "%s  %s%s%s", qa_status_text(ctx, verdict->status, verdict->kind),
			  check->name, verdict->reason ? ": " : "",
			  verdict->reason ? verdict->reason : "");
}

static void put_line(struct buf *out, const char *margin, const char *text)
{
	buf_puts(out, margin);
	put_terminal(out, text);
	buf_putc(out, '\n');
}

static void put_checks(struct buf *out, const struct qa_result *result, const char *margin)
{
	VEC_EACH (check, &result->checks) {
		put_line(out, margin, check_line(out->ctx, check));
		if (check->picture.p && check->attachment)
			put_line(out, margin,
				 ctx_format(out->ctx, "      screenshot: " QA_REPORTS "/%s",
					    check->attachment));
		if (check->verdict.status != QA_FAIL)
			continue;
		if (check->sent)
			put_line(out, margin,
				 ctx_format(out->ctx, "      sent:     %s", check->sent));
		put_line(out, margin, ctx_format(out->ctx, "      expected: %s", check->expected));
		if (*check->actual)
			put_line(out, margin,
				 ctx_format(out->ctx, "      actual:   %s", check->actual));
	}
}

void qa_put_table(struct buf *out, const struct qa_result *result)
{
	put_line(out, "",
		 ctx_format(out->ctx, "%s  %s: %s%s%s", qa_status_name(result->status), result->id,
			    result->title, *result->blocked_by ? "; blocked by " : "",
			    result->blocked_by));
	put_checks(out, result, "    ");
}

const char *qa_summary(struct ctx *ctx, const struct qa_results *results)
{
	return ctx_format(ctx, "%zu passed, %zu failed, %zu need information, %zu skipped",
			  qa_count(results, QA_PASS), qa_count(results, QA_FAIL),
			  qa_count(results, QA_NEED_INFO), qa_count(results, QA_SKIP));
}

size_t qa_count_checks(const struct qa_results *results, enum qa_status status)
{
	size_t count = 0;

	VEC_EACH (result, results)
		VEC_EACH (check, &result->checks)
			count += check->verdict.status == status;
	return count;
}

const char *qa_checks_summary(struct ctx *ctx, const struct qa_results *results)
{
	size_t by_hand = 0;

	VEC_EACH (result, results)
		VEC_EACH (check, &result->checks)
			by_hand += check->is_by_hand;
	return ctx_format(ctx, "QA checks: %zu passed, %zu failed, %zu skipped, %zu by hand",
			  qa_count_checks(results, QA_PASS), qa_count_checks(results, QA_FAIL),
			  qa_count_checks(results, QA_SKIP) +
				  qa_count_checks(results, QA_NEED_INFO),
			  by_hand);
}

static json_t *check_json(const struct qa_check *check)
{
	const struct qa_verdict *verdict = &check->verdict;

	return json_pack("{s:i,s:o,s:s,s:s?,s:o,s:o,s:o,s:o,s:o,s:b}", "line", (int)check->line,
			 "name", json_from(check->name), "status", qa_status_name(verdict->status),
			 "kind", verdict->kind, "reason", json_from(verdict->reason), "expected",
			 json_from(check->expected), "actual", json_from(check->actual), "sent",
			 json_from(check->sent), "attachment", json_from(check->attachment),
			 "byHand", check->is_by_hand);
}

static json_t *result_json(const struct qa_result *result)
{
	json_t *checks = json_array();

	VEC_EACH (check, &result->checks)
		json_array_append_new(checks, check_json(check));
	return json_pack("{s:o,s:s,s:s?,s:o,s:o,s:o}", "id", json_from(result->id), "status",
			 qa_status_name(result->status), "kind", result->kind, "title",
			 json_from(result->title), "blockedBy",
			 json_from(*result->blocked_by ? result->blocked_by : NULL), "checks",
			 checks);
}

void qa_put_json(struct buf *out, const struct qa_results *results)
{
	static const struct json_break breaks[] = { { "checks", .before_each = "\n  " }, { 0 } };
	json_t *list = json_array();

	VEC_EACH (result, results)
		json_array_append_new(list, result_json(result));
	put_json_lines(out, list, breaks);
}

/* With a backslash before each of `special`. */
static void put_escaped(struct buf *out, const char *text, const char *special)
{
	struct buf visible = BUF(out->ctx);

	put_terminal(&visible, text);
	for (const char *c = buf_text(&visible); *c; c++)
		buf_printf(out, "%s%c", is_one_of(*c, special) ? "\\" : "", *c);
}

void qa_put_tap(struct buf *out, const struct qa_results *results)
{
	buf_printf(out, "TAP version 13\n1..%zu\n", results->n);
	VEC_EACH (result, results) {
		buf_printf(out, "%sok %zu - ", result->status >= QA_NEED_INFO ? "not " : "",
			   (size_t)(result - results->v) + 1);
		put_escaped(out, ctx_format(out->ctx, "%s: %s", result->id, result->title), "#\\");
		buf_puts(out, result->status == QA_SKIP        ? " # SKIP not checked whole\n"
			      : result->status == QA_NEED_INFO ? " # TODO NEED_INFO\n"
							       : "\n");
		put_checks(out, result, "# ");
	}
}

void qa_put_junit(struct buf *out, const struct qa_results *results, const char *plan)
{
	static const char *const elements[] = { "system-out", "skipped", "skipped", "failure" };

	buf_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites><testsuite name=\"");
	put_markup(out, plan);
	buf_printf(out, "\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
		   results->n, qa_count(results, QA_FAIL),
		   qa_count(results, QA_SKIP) + qa_count(results, QA_NEED_INFO));
	VEC_EACH (result, results) {
		struct buf checks = BUF(out->ctx);

		put_checks(&checks, result, "");
		buf_puts(out, "<testcase classname=\"qa\" name=\"");
		put_markup(out, ctx_format(out->ctx, "%s: %s", result->id, result->title));
		buf_printf(out, "\"><%s", elements[result->status]);
		if (result->status)
			buf_printf(out, " message=\"%s\"",
				   qa_status_text(out->ctx, result->status, result->kind));
		buf_putc(out, '>');
		put_markup(out, buf_text(&checks));
		buf_printf(out, "</%s></testcase>\n", elements[result->status]);
	}
	buf_puts(out, "</testsuite></testsuites>\n");
}
