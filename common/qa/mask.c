#include "common/qa/mask.h"

#include <stdlib.h>

#include "common/http/http.h"
#include "common/markdown/inline.h"
#include "common/text/json.h"

#define SHORTEST_OPAQUE 20

bool header_is_sensitive(struct span name)
{
	return !span_istarts(name, "Access-Control-") && name_is_sensitive(name);
}

json_t *qa_json(struct ctx *ctx, struct span text)
{
	json_error_t error;
	json_t *value;

	span_eat(&text, "\xef\xbb\xbf");
	value = json_loadb(text.p, text.n, JSON_DECODE_ANY, &error);
	if (!value && json_error_code(&error) == json_error_numeric_overflow)
		value = json_loadb(text.p, text.n, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL,
				   &error);
	return json_own(ctx, value);
}

json_t *qa_json_template(struct ctx *ctx, struct span text)
{
	return qa_json(ctx, qa_without_references(ctx, text));
}

static bool holds_secret(void *member)
{
	return name_is_sensitive(span_of(json_object_iter_key(member))) &&
	       !json_is_boolean(json_object_iter_value(member));
}

const char *json_sensitive_key(json_t *value)
{
	const char *key = NULL;

	for (size_t i = 0; !key && i < json_array_size(value); i++)
		key = json_sensitive_key(json_array_get(value, i));
	for (void *at = json_object_iter(value); !key && at; at = json_object_iter_next(value, at))
		key = holds_secret(at) ? json_object_iter_key(at)
				       : json_sensitive_key(json_object_iter_value(at));
	return key;
}

void mask_value(struct redactor *redactor, struct ctx *ctx, const char *value)
{
	struct buf json = BUF(ctx);

	if (!value || strlen(value) < 4 || strings_have(&redactor->values, value))
		return;
	redactor_add(redactor, ctx, value);
	put_json(&json, json_from(value), NULL);
	if (json.n != strlen(value) + 2)
		redactor_add(redactor, ctx, ctx_strndup(ctx, json.p + 1, json.n - 2));
}

void mask_declared(struct redactor *redactor, const struct qa_plan *plan)
{
	VEC_EACH (name, &plan->names)
		if (name->is_honoured)
			mask_value(redactor, plan->ctx, getenv(name->name));
}

/* A string may hold JSON or a form, as where an app echoes a request. */
static const char *mask_text(struct ctx *ctx, const struct redactor *redactor, struct span text)
{
	json_t *inner = is_one_of(span_at(span_trim(text), 0), "{[") ? qa_json(ctx, text) : NULL;
	const char *form;

	if (json_sensitive_key(inner))
		return json_text(ctx, mask_json(ctx, redactor, inner));
	if (!span_find(text, "="))
		return redact(ctx, redactor, text);
	form = redact(ctx, redactor, span_of(ctx_format(ctx, "&%.*s", SPAN_ARG(text))));
	return form + (*form == '&');
}

static json_t *masked_copy(struct ctx *ctx, const struct redactor *redactor, json_t *value)
{
	json_t *copy = json_is_array(value)    ? json_array()
		       : json_is_object(value) ? json_object()
					       : NULL;
	const char *text, *masked;

	for (size_t i = 0; i < json_array_size(value); i++)
		json_array_append_new(copy, masked_copy(ctx, redactor, json_array_get(value, i)));
	for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
		const struct span key = span_of(json_object_iter_key(at));

		json_object_set_new(
			copy, redact(ctx, redactor, key),
			holds_secret(at) ? json_string(MASK)
					 : masked_copy(ctx, redactor, json_object_iter_value(at)));
	}
	if (copy || !(json_is_string(value) || json_is_number(value)))
		return copy ? copy : json_incref(value);
	text = json_is_string(value) ? json_string_value(value) : json_text(ctx, value);
	masked = mask_text(ctx, redactor, span_of(text));
	if (str_eq(masked, text))
		return json_incref(value);
	copy = json_string(masked);
	return copy ? copy : json_string(MASK);
}

json_t *mask_json(struct ctx *ctx, const struct redactor *redactor, json_t *value)
{
	return value ? json_own(ctx, masked_copy(ctx, redactor, value)) : NULL;
}

const char *mask_opaque(struct ctx *ctx, const char *text)
{
	struct buf out = BUF(ctx);

	for (size_t length; *text; text += length ? length : 1) {
		size_t digits = 0;

		for (length = 0; is_alnum(text[length]); length++)
			digits += is_digit(text[length]);
		if (length >= SHORTEST_OPAQUE && digits > 1 && digits < length)
			buf_printf(&out, "%.4s" MASK, text);
		else
			buf_put(&out, (struct span){ text, length ? length : 1 });
	}
	return buf_text(&out);
}

const char *mask_header(struct ctx *ctx, const struct redactor *redactor, struct span name,
			struct span value)
{
	return header_is_sensitive(name) ? MASK : redact(ctx, redactor, value);
}

const char *mask_words(struct ctx *ctx, const struct redactor *redactor, struct span text)
{
	struct span rest = text, code, name, value;
	struct buf out = BUF(ctx);

	while (inline_next_code(&code, &rest)) {
		buf_put(&out, span_between(text.p, code.p));
		if (header_split(&name, &value, code) && header_is_sensitive(name) && value.n)
			buf_printf(&out, "%.*s: " MASK, SPAN_ARG(name));
		else
			buf_puts(&out, mask_text(ctx, redactor, code));
		text = span_between(code.p + code.n, text.p + text.n);
	}
	buf_put(&out, text);
	return redact(ctx, redactor, buf_span(&out));
}

const char *mask_body(struct ctx *ctx, const struct redactor *redactor, struct span body)
{
	json_t *value = qa_json(ctx, body);

	if (value)
		return json_text(ctx, mask_json(ctx, redactor, value));
	return span_trim(body).n
		       ? ctx_format(ctx, "[withheld: %zu bytes that are not JSON]", body.n)
		       : "";
}

struct span mask_message(struct ctx *ctx, const struct redactor *redactor, struct span text)
{
	struct span rest = text, line, name, value;
	struct buf out = BUF(ctx);
	bool in_head = false;

	for (; span_split(&line, &rest, '\n'); text = rest) {
		line = span_trim(line);
		if (span_starts(line, "HTTP/") && is_digit(span_at(line, 5)) && line.n < 100)
			buf_printf(&out, "%s\n", redact(ctx, redactor, line));
		else if (in_head && header_split(&name, &value, line))
			buf_printf(&out, "%s: %s\n", redact(ctx, redactor, name),
				   mask_header(ctx, redactor, name, value));
		else if (!line.n)
			buf_putc(&out, '\n');
		else
			break;
		in_head = line.n;
	}
	/* One JSON value, or one on each line. */
	if (!qa_json(ctx, text))
		for (rest = text; span_split(&line, &rest, '\n') && qa_json(ctx, line); text = rest)
			buf_printf(&out, "%s\n", mask_body(ctx, redactor, line));
	if (span_trim(text).n)
		buf_printf(&out, "%s\n", mask_body(ctx, redactor, text));
	return buf_span(&out);
}
