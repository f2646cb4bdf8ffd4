#include "common/report/report.h"

#include "common/base/path.h"

static const struct format *const formats[] = {
#define FORMAT(name) &format_##name,
#include "common/report/formats.def"
#undef FORMAT
};

int format_named(const struct format **out, struct ctx *ctx, const char *name)
{
	struct strings names = { 0 };

	for (size_t i = 0; i < COUNT_OF(formats); i++) {
		*out = formats[i];
		if (!name || str_eq(name, formats[i]->name))
			return 0;
		strings_add(ctx, &names, formats[i]->name);
	}
	return fail(ctx, "no format '%s'; use one of %s", name, strings_join(ctx, &names, ", "));
}

const char *status_name(enum status status)
{
	static const char *const names[] = { "pass", "block", "wait", "skip" };

	return names[status];
}

bool report_fails(const struct report *report)
{
	VEC_EACH (verdict, &report->verdicts)
		if (verdict->fails)
			return true;
	return false;
}

const char *verdict_note(struct ctx *ctx, const struct verdict *verdict)
{
	const char *what = verdict->forced ? "forced" : verdict->outcome;

	if (str_eq(verdict->via, "not-selected"))
		return "not selected";
	if (str_eq(verdict->via, "optional"))
		return verdict->reason ? verdict->reason : "optional, and not written";
	if (!verdict->by)
		return "";
	return ctx_format(ctx, "%s by %s%s%s", what, verdict->by, verdict->reason ? ": " : "",
			  verdict->reason ? verdict->reason : "");
}

bool finding_is_notable(const struct style *style, const struct verdict *verdict,
			const struct finding *finding)
{
	return !finding->repeat &&
	       (style->strict || verdict->fails || !verdict->ahead || finding->claim);
}

const char *finding_line(struct ctx *ctx, const struct finding *finding, const char *prefix)
{
	return ctx_format(ctx, "%s:%u: %s", path_relative(ctx, finding->path, prefix),
			  (unsigned)finding->line, finding->message);
}
