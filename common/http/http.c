#include "common/http/http.h"

#include "common/os/process.h"

#define RESPONSE_LIMIT ((size_t)8 << 20)
#define CURL_TIMED_OUT 28

static void put_curl_option(struct buf *out, const char *name, struct span value)
{
	buf_printf(out, "%s = \"", name);
	for (size_t i = 0; i < value.n; i++) {
		if (is_one_of(value.p[i], "\"\\\n\r"))
			buf_putc(out, '\\');
		buf_putc(out, (char)(value.p[i] == '\n'   ? 'n'
				     : value.p[i] == '\r' ? 'r'
							  : value.p[i]));
	}
	buf_puts(out, "\"\n");
}

bool header_split(struct span *name, struct span *value, struct span text)
{
	*name = (struct span){ text.p, 0 };
	while (is_alnum(span_at(text, name->n)) || is_one_of(span_at(text, name->n), "-_"))
		name->n++;
	*value = span_trim(span_from(text, name->n + 1));
	return name->n && is_alpha(*text.p) && span_at(text, name->n) == ':';
}

static bool is_below_localhost(struct ctx *ctx, struct span url)
{
	const char *host = span_find(url, "://");

	host = host ? span_dup(ctx, span_from(url, (size_t)(host - url.p) + 3)) : "";
	return span_ifind(span_of(ctx_format(ctx, "%.*s/", (int)strcspn(host, ":/?#"), host)),
			  ".localhost/");
}

static struct span settings_for(struct ctx *ctx, const struct request *request, uint32_t timeout_s)
{
	struct buf out = BUF(ctx);
	bool typed = false;

	buf_printf(
		&out,
		"silent\nshow-error\ninclude\ngloboff\npath-as-is\nsuppress-connect-headers\nproto = \"=http,https\"\nmax-time = %u\nheader = \"Expect:\"\n",
		(unsigned)timeout_s);
	put_curl_option(&out, "url", request->target);
	if (!request->is_public)
		buf_puts(&out, "noproxy = \"*\"\n");
	if (is_below_localhost(ctx, request->target)) /* an older curl would ask a name server */
		buf_puts(&out, "connect-to = \"::localhost:\"\n");
	if (str_eq(request->verb, "HEAD"))
		buf_puts(&out, "head\n");
	else
		put_curl_option(&out, "request", span_of(request->verb));
	VEC_EACH (header, &request->headers) {
		typed |= span_ieq(header->name, "Content-Type");
		put_curl_option(
			&out, "header",
			span_of(ctx_format(ctx, "%.*s%s%.*s", SPAN_ARG(header->name),
					   header->value.n ? ": " : ";", SPAN_ARG(header->value))));
	}
	if (request->payload.p && !typed)
		buf_puts(&out, "header = \"Content-Type: application/json\"\n");
	if (request->payload.p)
		put_curl_option(&out, "data-raw", request->payload);
	return buf_span(&out);
}

static void read_reply(struct response *out, struct ctx *ctx, struct span text)
{
	struct span line;

	while ((!out->status || *out->status == '1') && span_starts(text, "HTTP/") &&
	       span_split(&line, &text, '\n') && span_find(line, " ")) {
		struct header header;

		line = span_skip(span_between(span_find(line, " "), line.p + line.n), " ");
		out->status = ctx_strndup(ctx, line.p, line.n < 3 ? line.n : 3);
		out->headers.n = 0;
		while (span_split(&line, &text, '\n') && span_trim(line).n)
			if (header_split(&header.name, &header.value, line))
				VEC_PUSH(ctx, &out->headers, header);
	}
	out->body = text;
}

struct response http_send(struct ctx *ctx, const struct request *request, uint32_t timeout_s)
{
	struct process curl = { .input = settings_for(ctx, request, timeout_s),
				.output_limit = request->is_public ? 0 : RESPONSE_LIMIT };
	struct response response = { .body = span_of("") };

	strings_add_all(ctx, &curl.argv, "curl", "--disable", "--config", "-", NULL);
	if (process_run(&curl, ctx) < 0)
		return (struct response){ .no_tool = true, .failure = ctx->error };
	read_reply(&response, ctx, curl.out);
	response.too_large = curl.cut_short;
	response.timed_out = curl.status == CURL_TIMED_OUT;
	if (!response.status || (curl.status && !curl.cut_short))
		response.failure = process_complaint(ctx, &curl);
	return response;
}
