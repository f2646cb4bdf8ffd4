/* How long work reports as it goes. The library prints nothing; a command passes it one of these.
 */
#ifndef LOOP_BASE_LISTENER_H
#define LOOP_BASE_LISTENER_H

#include "common/base/ctx.h"

struct listener {
	/* One line about something that was done. It fails if the line cannot be delivered. */
	int (*say)(struct ctx *ctx, const char *format, ...) PRINTF_LIKE(2, 3);
	/* Something that the user should know, and that does not stop the work. */
	void (*warn)(const char *format, ...) PRINTF_LIKE(1, 2);
};

/* Drops all that it is told. */
extern const struct listener silent_listener;

/* Passes on only the warnings. */
const struct listener *listener_without_news(struct ctx *ctx, const struct listener *listener);

#endif
