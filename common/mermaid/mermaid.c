/* Finds the type of a diagram and hands it to the parser for that type. */
#include "common/mermaid/mermaid.h"

#include <stdlib.h>

#include "common/mermaid/internal.h"

typedef void check_fn(struct diagnosis *diagnosis, const char *text);

/* Mermaid picks the type by prefix, so "stateDiagram" covers "stateDiagram-v2" too. */
static const struct diagram_type {
	const char *prefix;
	check_fn *check; /* NULL if the body is not checked */
	bool any_case;
} types[] = {
	{ .prefix = "flowchart", .check = mermaid_check_flowchart },
	{ .prefix = "graph", .check = mermaid_check_flowchart },
	{ .prefix = "sequenceDiagram", .check = mermaid_check_sequence },
	{ .prefix = "C4Component" },
	{ .prefix = "C4Container" },
	{ .prefix = "C4Context" },
	{ .prefix = "C4Deployment" },
	{ .prefix = "C4Dynamic" },
	{ .prefix = "architecture" },
	{ .prefix = "block" },
	{ .prefix = "classDiagram" },
	{ .prefix = "cynefin-beta" },
	{ .prefix = "erDiagram" },
	{ .prefix = "eventmodeling" },
	{ .prefix = "gantt" },
	{ .prefix = "gitGraph" },
	{ .prefix = "info" },
	{ .prefix = "ishikawa", .any_case = true },
	{ .prefix = "journey" },
	{ .prefix = "kanban" },
	{ .prefix = "mindmap" },
	{ .prefix = "packet" },
	{ .prefix = "pie" },
	{ .prefix = "quadrantChart" },
	{ .prefix = "radar-beta" },
	{ .prefix = "railroad-abnf-beta", .any_case = true },
	{ .prefix = "railroad-beta", .any_case = true },
	{ .prefix = "railroad-ebnf-beta", .any_case = true },
	{ .prefix = "railroad-peg-beta", .any_case = true },
	{ .prefix = "requirement" },
	{ .prefix = "sankey" },
	{ .prefix = "stateDiagram" },
	{ .prefix = "swimlane-beta" },
	{ .prefix = "timeline" },
	{ .prefix = "treeView-beta" },
	{ .prefix = "treemap" },
	{ .prefix = "venn-beta" },
	{ .prefix = "wardley-beta", .any_case = true },
	{ .prefix = "xychart" },
	{ .prefix = "zenuml" }, /* a plug-in that some renderers load */
};

static const struct diagram_type *find_type(const char *p)
{
	for (size_t i = 0; i < MERMAID_COUNT(types); i++) {
		const struct diagram_type *type = &types[i];

		if (type->any_case ? after_nocase(p, type->prefix) : after(p, type->prefix))
			return type;
	}
	return NULL;
}

/* New types arrive under a name like this, so one we do not know may still be real. */
static bool is_beta_name(const char *p)
{
	return after_word(p + count_word(p), "-beta") != NULL;
}

/* Skips white space and the comments that preprocessing leaves: those with no text. */
static const char *skip_filler(const char *p)
{
	for (p += count_spaces(p); starts_with(p, "%%"); p += count_spaces(p))
		p = line_end(p);
	return p;
}

static void check_diagram(struct diagnosis *diagnosis, const char *text)
{
	const char *first = text + count_spaces(text);
	const char *keyword = skip_filler(first);
	const struct diagram_type *type = find_type(keyword);

	if (*keyword == '\0')
		reject(diagnosis, text,
		       "the diagram is empty: start it with a type such as flowchart LR");
	else if (starts_with(keyword, "---"))
		reject(diagnosis, keyword,
		       "front matter is empty or never closed: end it with a --- line at the same indent");
	else if (!type && !is_beta_name(keyword))
		reject(diagnosis, keyword,
		       "unknown diagram type: start with one such as flowchart LR or sequenceDiagram");
	else if (!type || !type->check)
		give_up(diagnosis);
	else if (first != keyword && type->check == mermaid_check_flowchart)
		reject(diagnosis, first,
		       "a comment before the type needs text: remove the bare %%");
	else
		type->check(diagnosis, keyword);
}

const char *mermaid_accessibility_end(const char *p, bool braces)
{
	p += count_spaces(p);
	if (*p == ':')
		return line_end(p + 1 + count_spaces(p + 1));
	if (*p != '{' || !braces)
		return NULL;
	p += strcspn(p, "}");
	return *p ? p + 1 : p;
}

/* A fault at the very end belongs to the last line that has text. */
static uint32_t line_number(const char *text, const char *at)
{
	uint32_t line = 1;

	if (at[count_spaces(at)] == '\0')
		while (at > text && is_space(at[-1]))
			at--;
	for (; text < at; text++)
		if (*text == '\n')
			line++;
	return line;
}

bool mermaid_broken(struct mermaid_error *out, const char *text, size_t len)
{
	struct diagnosis diagnosis = { 0 };
	char *clean = malloc(len + 2);

	if (!clean)
		return false;
	mermaid_preprocess(clean, &diagnosis, text, len);
	if (!diagnosis.settled)
		check_diagram(&diagnosis, clean);
	if (diagnosis.message) {
		out->line = line_number(clean, diagnosis.at);
		out->message = diagnosis.message;
	}
	free(clean);
	return diagnosis.message != NULL;
}
