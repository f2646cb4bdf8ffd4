#include "common/qa/payload.h"

#include "common/qa/expect.h"
#include "common/qa/mask.h"
#include "common/text/escape.h"

bool payload_is_form(struct span payload)
{
	size_t at = 0;

	while (is_alnum(span_at(payload, at)) || (at && is_one_of(span_at(payload, at), "_-.[]%")))
		at++;
	return at && span_at(payload, at) == '=' && !memchr(payload.p, '\n', payload.n);
}

static bool names_key(const struct slot_text *field, struct span key)
{
	return field->mark ? span_same(field->text, key) : qa_same_name(field->text, key);
}

/* NULL if the object has none that the words name. */
static const char *find_key(json_t *object, const struct slot_text *field)
{
	const char *key;
	json_t *value;

	json_object_foreach (object, key, value)
		if (names_key(field, span_of(key)))
			return key;
	return NULL;
}

static bool change_json(struct span *payload, struct ctx *ctx, const struct slot_text *field,
			const struct slot_text *value)
{
	const struct strings steps = path_steps(ctx, field->text);
	struct ctx scratch = { 0 };
	json_t *whole = qa_json(&scratch, *payload), *parent = whole, *new = NULL;
	const char *key = field->mark ? NULL : find_key(whole, field);
	bool changed;

	if (field->mark && is_body_path(field->text) && steps.n)
		key = steps.v[steps.n - 1];
	for (size_t i = 0; field->mark && i + 1 < steps.n; i++)
		parent = json_object_get(parent, steps.v[i]);
	if (value)
		new = qa_json(&scratch, value_of_slot(&scratch, value));
	if (value && !new)
		new = json_own(&scratch, json_stringn(value->text.p, value->text.n));
	changed = key && json_is_object(parent) &&
		  (value ? json_object_set(parent, key, new) : json_object_del(parent, key)) == 0;
	if (changed)
		*payload = span_of(json_text(ctx, whole));
	ctx_release(&scratch);
	return changed;
}

/* Variables and captures are encoded when they are filled in. */
static const char *form_pair(struct ctx *ctx, struct span key, struct span value)
{
	struct buf pair = BUF(ctx);
	struct span name;

	buf_printf(&pair, "%.*s=", SPAN_ARG(key));
	for (size_t length; value.n; value = span_from(value, length ? length : 1)) {
		length = qa_reference(&name, value);
		if (length)
			buf_put(&pair, (struct span){ value.p, length });
		else
			put_uri_part(&pair, (char[]){ *value.p, '\0' });
	}
	return buf_text(&pair);
}

static bool change_form(struct span *payload, struct ctx *ctx, const struct slot_text *field,
			const struct slot_text *value)
{
	const struct strings pairs = strings_split(ctx, *payload, '&');
	struct strings kept = { 0 };
	bool found = false;

	VEC_EACH (pair, &pairs) {
		const struct span key = { *pair, strcspn(*pair, "=") };

		if (!names_key(field, key))
			strings_add(ctx, &kept, *pair);
		else if (value)
			strings_add(ctx, &kept, form_pair(ctx, key, value->text));
		found |= names_key(field, key);
	}
	if (!found && !(value && field->mark && is_body_path(field->text)))
		return false;
	if (!found)
		strings_add(ctx, &kept, form_pair(ctx, field->text, value->text));
	*payload = span_of(strings_join(ctx, &kept, "&"));
	return true;
}

bool payload_change(struct span *payload, struct ctx *ctx, const struct slot_text *field,
		    const struct slot_text *value)
{
	return payload->p &&
	       (payload_is_form(*payload) ? change_form : change_json)(payload, ctx, field, value);
}

bool payload_value(struct span *key, struct span *value, struct ctx *ctx, struct span payload,
		   const struct slot_text *field)
{
	struct ctx scratch = { 0 };
	json_t *object = payload.p ? qa_json(&scratch, payload) : NULL;
	const char *found = find_key(object, field);
	const bool is_there = found;

	if (found) {
		*key = span_of(ctx_strdup(ctx, found));
		*value = span_of(json_text(ctx, json_object_get(object, found)));
	}
	ctx_release(&scratch);
	return is_there;
}
