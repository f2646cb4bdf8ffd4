#include "common/base/timestamp.h"

#include <time.h>

#define FORMAT "%Y-%m-%dT%H:%M:%SZ"
#define LENGTH strlen("2026-01-31T12:00:00Z")

const char *time_text(struct ctx *ctx, int64_t seconds)
{
	const time_t when = (time_t)seconds;
	char text[64] = "";
	struct tm parts;

	if (gmtime_r(&when, &parts))
		strftime(text, sizeof(text), FORMAT, &parts);
	return ctx_strdup(ctx, text);
}

bool time_parse(int64_t *out, const char *text)
{
	struct tm parts = { 0 };
	const char *end;

	if (!text || strlen(text) != LENGTH)
		return false;
	end = strptime(text, FORMAT, &parts);
	if (!end || *end)
		return false;
	*out = timegm(&parts);
	return true;
}

const char *time_in_utc(struct ctx *ctx, const char *text)
{
	struct tm parts = { 0 }, zone = { 0 };
	const char *rest = text ? strptime(text, "%Y-%m-%dT%H:%M:%S", &parts) : NULL, *end;

	if (rest && *rest == '.')
		rest += 1 + strspn(rest + 1, "0123456789");
	if (!rest || !*rest || !is_one_of(*rest, "Z+-"))
		return NULL;
	end = *rest == 'Z' ? rest + 1 : strptime(rest + 1, "%H:%M", &zone);
	if (!end || *end)
		return NULL;
	return time_text(ctx, timegm(&parts) + (int64_t)(*rest == '-' ? 60 : -60) *
						       (zone.tm_hour * 60 + zone.tm_min));
}

const char *local_date(struct ctx *ctx)
{
	const time_t now = time(NULL);
	char text[32] = "";
	struct tm parts;

	if (localtime_r(&now, &parts))
		strftime(text, sizeof(text), "%Y-%m-%d", &parts);
	return ctx_strdup(ctx, text);
}
