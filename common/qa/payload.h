/* The keys of a payload, which is a JSON object or a form such as "a=1&b=2". */
#ifndef LOOP_QA_PAYLOAD_H
#define LOOP_QA_PAYLOAD_H

#include "common/qa/form.h"

bool payload_is_form(struct span payload);
/*
 * Sets a field, or with no value drops it. A field in backticks is a path, and may be new; words
 * must name a key that is there. False if it cannot.
 */
bool payload_change(struct span *payload, struct ctx *ctx, const struct slot_text *field,
		    const struct slot_text *value);
/* The key that a field names in a JSON payload, and its value as JSON. */
bool payload_value(struct span *key, struct span *value, struct ctx *ctx, struct span payload,
		   const struct slot_text *field);

#endif
