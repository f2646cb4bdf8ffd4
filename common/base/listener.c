#include "common/base/listener.h"

static int say_nothing(struct ctx *ctx, const char *format, ...)
{
	(void)ctx;
	(void)format;
	return 0;
}

static void warn_of_nothing(const char *format, ...)
{
	(void)format;
}

const struct listener silent_listener = { say_nothing, warn_of_nothing };

const struct listener *listener_without_news(struct ctx *ctx, const struct listener *listener)
{
	struct listener *quiet = NEW(ctx, struct listener);

	*quiet = (struct listener){ say_nothing, listener->warn };
	return quiet;
}
