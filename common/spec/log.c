#include "common/spec/log.h"

#include "common/spec/amend.h"

#define SECTION "Progress entries"
#define ENTERED " UTC: entered "
#define REQUESTED " UTC: changes requested at "

/* The node in "2026-01-31 12:00:00<event><node>", which " (2)" may follow; else nothing. */
static struct span node_of(struct span title, const char *event)
{
	struct span rest = span_from(title, LOG_TIME_LENGTH), node;
	const bool has_time = span_skip(title, "0123456789-: ").n <= rest.n;

	if (has_time && span_eat(&rest, event) && span_split(&node, &rest, ' ') &&
	    !span_skip(rest, "(0123456789)").n)
		return node;
	return span_of("");
}

bool log_is_entry(struct span title)
{
	return node_of(title, ENTERED).n || node_of(title, REQUESTED).n;
}

bool log_wrote_heading(struct span title)
{
	return span_eq(title, SECTION) || log_is_entry(title);
}

static const char *time_of(struct ctx *ctx, struct span title)
{
	return ctx_format(ctx, "%.10sT%.8sZ", title.p, title.p + 11);
}

struct strings log_times_of(struct ctx *ctx, const struct doc *doc, const char *node)
{
	struct strings times = { 0 };

	for (size_t i = 0; doc && i < doc->sections.n; i++)
		if (span_eq(node_of(doc->sections.v[i].title, ENTERED), node))
			strings_add(ctx, &times, time_of(ctx, doc->sections.v[i].title));
	return times;
}

struct log_entry log_last_entry(struct ctx *ctx, const struct doc *doc)
{
	for (size_t i = doc ? doc->sections.n : 0; i-- > 0;) {
		const struct span title = doc->sections.v[i].title;
		const char *mark = span_find(title, ENTERED);
		struct span rest, node;

		if (!mark)
			continue;
		rest = span_between(mark + strlen(ENTERED), title.p + title.n);
		if (!span_split(&node, &rest, ' '))
			break;
		return (struct log_entry){ span_dup(ctx, node), time_of(ctx, title) };
	}
	return (struct log_entry){ 0 };
}

int log_add_title(struct item_files *files, struct artifact *log, const char *title)
{
	struct ctx *ctx = files->ctx;
	const struct strings names = policy_headings(ctx, files->policy, SECTION);

	const struct section *section = NULL;
	unsigned visits = 1;

	if (log->doc) {
		const struct sections found = sections_named(ctx, log->doc, &names);

		section = found.n ? found.v[found.n - 1] : NULL;
		VEC_EACH (other, &log->doc->sections)
			visits += span_starts(other->title, title) &&
				  strchr(" ", span_at(other->title, strlen(title)));
	}
	if (visits > 1) /* no two headings alike, even within a second */
		title = ctx_format(ctx, "%s (%u)", title, visits);
	return amend_section(
		files, log, section, SECTION,
		ctx_format(ctx, "%.*s %s\n", section ? section->level + 1 : 3, "######", title));
}

static int add(struct item_files *files, struct artifact *log, const char *at, const char *event,
	       const char *node)
{
	return log_add_title(files, log,
			     ctx_format(files->ctx, "%.10s %.8s%s%s", at, at + 11, event, node));
}

int log_add_entry(struct item_files *files, struct artifact *log, const char *node, const char *at)
{
	if (str_eq(log_last_entry(files->ctx, log->doc).node, node))
		return 0;
	return add(files, log, at, ENTERED, node);
}

int log_add_request(struct item_files *files, struct artifact *log, const char *gate,
		    const char *at)
{
	return add(files, log, at, REQUESTED, gate);
}
