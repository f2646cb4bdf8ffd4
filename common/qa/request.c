/* The main request of a scenario, as its fields have it. */
#include "common/qa/mask.h"
#include "common/qa/payload.h"
#include "common/qa/script.h"

/* Setting one copies the others. */
#define MOST_HEADERS 100

bool header_is_credential(struct span name)
{
	return header_is_sensitive(name) && !span_ifind(name, "idempotency") &&
	       !span_ifind(name, "url") && !span_ifind(name, "uri");
}

bool request_take_start(struct request *out, struct ctx *ctx, struct span *rest)
{
	struct span after = span_skip(*rest, " *"), text, verb;
	const bool quoted = qa_take_code(&text, &after);
	struct span *from = quoted ? &text : &after;

	verb = *from;
	if (!is_upper(span_at(verb, 0)) ||
	    !qa_take(from, "get|post|put|patch|delete|head|options") || !is_upper(verb.p[1]))
		return false;
	out->verb = span_dup(ctx, span_between(verb.p, from->p));
	from = quoted && text.n ? &text : &after;
	*from = span_skip(*from, " *");
	if (!qa_take_code(&out->target, from)) {
		for (out->target = (struct span){ from->p, 0 };
		     out->target.n < from->n && from->p[out->target.n] != ' ';)
			out->target.n++;
		while (from == &after && out->target.n > 1 &&
		       (is_one_of(out->target.p[out->target.n - 1], ",;.") ||
			(out->target.p[out->target.n - 1] == ')' && !span_find(out->target, "("))))
			out->target.n--;
		*from = span_from(*from, out->target.n);
	}
	*rest = quoted && text.n ? text : after;
	return span_starts(out->target, "/") || span_istarts(out->target, "http") ||
	       span_starts(out->target, "$");
}

bool request_drop_header(struct request *request, struct ctx *ctx, struct span name)
{
	const struct request before = *request;
	const char *dropped = span_dup(ctx, name);

	request->headers.v = NULL;
	request->headers.n = request->headers.cap = 0;
	VEC_EACH (header, &before.headers)
		if (name.n ? !span_ieq(header->name, dropped) : !header_is_credential(header->name))
			VEC_PUSH(ctx, &request->headers, *header);
	return request->headers.n < before.headers.n;
}

bool request_set_header(struct request *request, struct ctx *ctx, struct span text)
{
	struct header header;

	if (request->headers.n >= MOST_HEADERS ||
	    !header_split(&header.name, &header.value, text) || span_find(text, "`"))
		return false;
	request_drop_header(request, ctx, header.name);
	VEC_PUSH(ctx, &request->headers, header);
	return true;
}

/* Without backticks a header runs to the next ", Name:". More than a few words are prose. */
static bool take_bare_header(struct request *request, struct ctx *ctx, struct span *rest)
{
	struct buf text = BUF(ctx);
	struct span name, value;
	size_t words = 0;

	for (*rest = span_skip(*rest, " "); rest->n; *rest = span_from(*rest, 1)) {
		if (is_one_of(*rest->p, ",;") &&
		    header_split(&name, &value, span_skip(span_from(*rest, 1), " `")))
			break;
		words += *rest->p == ' ' && text.n && !is_one_of(text.p[text.n - 1], ",;: ");
		if (*rest->p != '`')
			buf_putc(&text, *rest->p);
	}
	return request_set_header(request, ctx, span_trim(buf_span(&text))) &&
	       !strpbrk(buf_text(&text), "(<") &&
	       words <= (size_t)span_istarts(buf_span(&text), "Authorization");
}

bool request_read_headers(struct request *out, struct ctx *ctx, const struct qa_field *field)
{
	bool whole = true;

	for (size_t i = 0; field && i < field->lines.n; i++) {
		struct span rest = field->lines.v[i].text, fence = field->lines.v[i].fence, code;

		while (fence.p && span_split(&code, &fence, '\n'))
			whole &= request_set_header(out, ctx, span_trim(code));
		while (!qa_is_none(rest)) {
			whole &= qa_take_code(&code, &rest) ? request_set_header(out, ctx, code)
							    : take_bare_header(out, ctx, &rest);
			while (qa_take(&rest, ",|;|and|+"))
				continue;
		}
	}
	return whole;
}

bool request_read_payload(struct request *out, struct ctx *ctx, const struct qa_field *field)
{
	bool is_typed = false;
	const struct qa_line *line = field ? field->lines.v : NULL;
	struct span rest;

	if (!line)
		return true;
	rest = line->text;
	if (qa_is_none(rest)) {
		out->payload = line->fence;
		rest.n = 0;
	} else if (!qa_take_code(&out->payload, &rest) && is_one_of(*rest.p, "{[")) {
		out->payload = rest;
		rest.n = 0;
	}
	VEC_EACH (header, &out->headers)
		is_typed |= span_ieq(header->name, "Content-Type");
	if (!is_typed && out->payload.p && payload_is_form(out->payload))
		request_set_header(out, ctx,
				   span_of("Content-Type: application/x-www-form-urlencoded"));
	return qa_is_done(rest) && field->lines.n == 1 && !line->has_more &&
	       (!line->fence.p || out->payload.p == line->fence.p);
}
