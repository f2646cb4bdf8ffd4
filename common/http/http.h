/* One exchange through curl. Nothing about it stands in a process's arguments. */
#ifndef LOOP_HTTP_HTTP_H
#define LOOP_HTTP_HTTP_H

#include "common/base/str.h"

struct header {
	struct span name, value;
};

struct request {
	const char *verb;
	struct span target;
	VEC(struct header) headers;
	struct span payload; /* p is NULL if there is none */
	bool anonymous;      /* of a QA plan: it sends no cookies either */
	bool is_public; /* to a service, perhaps by the user's proxy; not to an app under test */
};

struct response {
	const char *status; /* NULL if none arrived */
	VEC(struct header) headers;
	struct span body;
	bool too_large;
	bool timed_out, no_tool;
	const char *failure; /* why it did not arrive whole, or NULL */
};

/* The target is a whole URL by now. Redirects are not followed, and nothing is retried. */
struct response http_send(struct ctx *ctx, const struct request *request, uint32_t timeout_s);

/* Whether the text is "<name>: <value>". */
bool header_split(struct span *name, struct span *value, struct span text);

#endif
