#include "common/spec/log.h"

#include "common/spec/amend.h"

#define SECTION "Progress entries"
#define ENTERED " UTC: entered "

const char *log_last_node(struct ctx *ctx, const struct doc *doc)
{
	for (size_t i = doc ? doc->sections.n : 0; i-- > 0;) {
		struct span title = doc->sections.v[i].title, node;
		const char *mark = span_find(title, ENTERED);

		if (!mark)
			continue;
		title = span_between(mark + strlen(ENTERED), title.p + title.n);
		return span_split(&node, &title, ' ') ? span_dup(ctx, node) : NULL;
	}
	return NULL;
}

int log_add_entry(struct item_files *files, struct artifact *log, const char *node, const char *at)
{
	struct ctx *ctx = files->ctx;
	const struct strings names = policy_headings(ctx, files->policy, SECTION);
	const char *title = ctx_format(ctx, "%.10s %.8s" ENTERED "%s", at, at + 11, node);
	const struct section *section = NULL;
	unsigned visits = 1;

	if (str_eq(log_last_node(ctx, log->doc), node))
		return 0;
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
