/* The grammar of a flowchart. Each parse function returns false once the diagnosis is settled. */
#include <stdlib.h>

#include "common/mermaid/flowchart-lexer.h"

/* Sets of tokens. */
#define SET(token) (UINT64_C(1) << (token))
#define SEPARATORS (SET(FLOW_NEWLINE) | SET(FLOW_SEMICOLON) | SET(FLOW_EOF))
#define PLAIN_PARTS (SET(FLOW_NAME) | SET(FLOW_NUMBER) | SET(FLOW_COLON) | SET(FLOW_HASH))
#define TEXT_PARTS (PLAIN_PARTS | SET(FLOW_LETTER) | SET(FLOW_AMPERSAND) | SET(FLOW_SIGN))
#define ID_PARTS (TEXT_PARTS | SET(FLOW_COMMA) | SET(FLOW_DEFAULT))
#define STYLE_PARTS (PLAIN_PARTS | SET(FLOW_SPACE) | SET(FLOW_STYLE))
#define TITLE_PARTS                                                                                \
	(TEXT_PARTS | SET(FLOW_SPACE) | SET(FLOW_CARET) | SET(FLOW_GRAPH) | SET(FLOW_SUBGRAPH) |   \
	 SET(FLOW_END) | SET(FLOW_STYLE) | SET(FLOW_LINK_STYLE) | SET(FLOW_CLASS_DEF) |            \
	 SET(FLOW_CLASS) | SET(FLOW_CLICK))
#define LINKS (SET(FLOW_LINK) | SET(FLOW_TEXT_LINK))
#define SHAPES (SET(FLOW_BOX) | SET(FLOW_SHAPE))

struct flowchart {
	struct flow_lexer lexer;
	const char *statement;      /* where the current one starts */
	const char *outer_subgraph; /* where the outermost open one starts */
	size_t depth;
	uint64_t links;
};

static const char reserved_word[] =
	"a keyword such as end, graph, class, style or call cannot be a node id: rename the node";

static bool at(const struct flowchart *chart, uint64_t set)
{
	return (SET(chart->lexer.token) & set) != 0;
}

static bool take(struct flowchart *chart, uint64_t set)
{
	if (!at(chart, set))
		return false;
	mermaid_flow_next(&chart->lexer);
	return true;
}

/* Takes one token of the set or more. */
static bool take_run(struct flowchart *chart, uint64_t set)
{
	const bool found = at(chart, set);

	while (at(chart, set))
		mermaid_flow_next(&chart->lexer);
	return found;
}

static bool take_space(struct flowchart *chart)
{
	return take(chart, SET(FLOW_SPACE));
}

static bool fail(struct flowchart *chart, const char *message)
{
	return reject(chart->lexer.diagnosis, chart->lexer.start, message);
}

/* Rejects the current token, for a reason of its own if it has one. */
static bool unexpected(struct flowchart *chart, const char *otherwise)
{
	const char *p = chart->lexer.start;

	if (starts_with(p + count_blanks(p), "%%"))
		return fail(chart, "a %% comment needs a line of its own: move it above");
	if (at(chart, SET(FLOW_LINK_ID)))
		return fail(chart, "a label with @ needs quotes: A[\"user@host\"]");
	if (at(chart, SET(FLOW_SETTING)))
		return fail(chart,
			    "direction, accTitle and accDescr each need a line of their own");
	return fail(chart, otherwise);
}

/* As unexpected(), among nodes and links. */
static bool unexpected_in_chain(struct flowchart *chart, const char *otherwise)
{
	const char *p = chart->lexer.start;

	if (after_word(chart->statement, "direction"))
		return fail(chart, "unknown direction: use TB, TD, BT, LR or RL");
	if (chart->lexer.token >= FLOW_GRAPH)
		return fail(chart, reserved_word);
	if (at(chart, SET(FLOW_STRING)))
		return fail(chart, "quoted text needs a node id and brackets: A[\"text\"]");
	if (at(chart, SHAPES))
		return fail(chart, "a node takes one label, right after its id: A[\"text\"]");
	if (at(chart, SET(FLOW_LINK_LABEL)))
		return fail(chart, "a link takes one label, right after its arrow: A -->|text| B");
	if (starts_with(p, "->") || starts_with(p, "=>") || starts_with(p, "<-"))
		return fail(chart, "unknown arrow: use -->, ---, -.->, ==> or <-->");
	if (at(chart, SET(FLOW_OTHER)))
		return fail(
			chart,
			"a symbol stands outside any label: move it into quotes, as in A[\"text\"]");
	return unexpected(chart, otherwise);
}

/* Parses "A[label]:::class & B" and the spaces after it. */
static bool parse_nodes(uint64_t *count, struct flowchart *chart, const char *if_missing)
{
	for (*count = 1;; ++*count) {
		if (!take_run(chart, ID_PARTS))
			return unexpected_in_chain(chart, if_missing);
		take(chart, SHAPES);
		if (take(chart, SET(FLOW_CLASS_MARK)) && !take_run(chart, ID_PARTS))
			return unexpected_in_chain(chart, "::: needs a class name: A:::name");
		take(chart, SET(FLOW_SHAPE_DATA));
		if (!take_run(chart, SET(FLOW_SPACE)) || !take(chart, SET(FLOW_AMPERSAND)))
			return true;
		if_missing = "& needs a space and a node on each side: A & B";
		if (!take_run(chart, SET(FLOW_SPACE)))
			return unexpected(chart, if_missing);
	}
}

static bool parse_link(struct flowchart *chart)
{
	const char *const start = chart->lexer.start;

	if (take(chart, SET(FLOW_LINK_ID)) && !at(chart, LINKS))
		return reject(chart->lexer.diagnosis, start,
			      "a label with @ needs quotes: A[\"user@host\"]");
	if (take(chart, SET(FLOW_TEXT_LINK)))
		return true;
	take(chart, SET(FLOW_LINK));
	if (take(chart, SET(FLOW_LINK_LABEL)) && take_space(chart) && at(chart, SET(FLOW_SPACE)))
		return unexpected(chart, "only one space may follow a link label: A -->|text| B");
	return true;
}

static bool parse_chain(struct flowchart *chart)
{
	uint64_t from;
	uint64_t to;

	if (!parse_nodes(&from, chart, "a statement must start with a node id: A --> B"))
		return false;
	while (at(chart, LINKS | SET(FLOW_LINK_ID))) {
		if (!parse_link(chart) ||
		    !parse_nodes(&to, chart, "a link needs a node at its end: A --> B"))
			return false;
		chart->links += from * to;
		from = to;
	}
	return take(chart, SEPARATORS) ||
	       unexpected_in_chain(
		       chart,
		       "text follows a node: ids have no spaces, and words go in a label, as in A[\"two words\"] -->|text| B");
}

static bool parse_subgraph(struct flowchart *chart)
{
	static const char title[] =
		"a subgraph title with punctuation needs an id and quotes: subgraph S[\"title (x)\"]";

	if (chart->depth++ == 0)
		chart->outer_subgraph = chart->statement;
	if (!at(chart, SEPARATORS) && !take_space(chart))
		return unexpected(chart, reserved_word);
	if (at(chart, SEPARATORS))
		return fail(chart, "a subgraph needs a name: subgraph S");
	if (!take(chart, TITLE_PARTS | SET(FLOW_STRING)))
		return unexpected(chart, title);
	take_run(chart, TITLE_PARTS);
	if (take(chart, SET(FLOW_BOX)) && at(chart, SET(FLOW_SPACE)))
		return unexpected(
			chart,
			"nothing may follow a subgraph's [title], not even a space: end the line there");
	if (take(chart, SEPARATORS))
		return true;
	/* A title that ends in "end" or "click" runs on into the next line. */
	if (chart->lexer.start > line_end(chart->statement))
		return reject(
			chart->lexer.diagnosis, chart->statement,
			"a subgraph title with a keyword needs quotes: subgraph S[\"front end\"]");
	return unexpected(chart, title);
}

static bool parse_end(struct flowchart *chart)
{
	if (at(chart, LINKS | SHAPES))
		return reject(chart->lexer.diagnosis, chart->statement, reserved_word);
	if (chart->depth == 0)
		return reject(chart->lexer.diagnosis, chart->statement,
			      "end closes no subgraph: remove it, or open one above");
	chart->depth--;
	return true;
}

/* As unexpected(), in a statement whose keyword may have been meant as a node id. */
static bool bad_usage(struct flowchart *chart, const char *usage)
{
	return unexpected(chart, at(chart, LINKS | SHAPES) ? reserved_word : usage);
}

static bool parse_styles(struct flowchart *chart)
{
	static const char usage[] =
		"a style is name:value pairs with no brackets or quotes: fill:#f9f,stroke:#333";

	do {
		if (!take_run(chart, STYLE_PARTS))
			return unexpected(chart, usage);
	} while (take(chart, SET(FLOW_COMMA)));
	if (*chart->lexer.start == MERMAID_OPAQUE)
		return fail(chart,
			    "a colour before a semicolon reads as an entity: drop the semicolon");
	return take(chart, SEPARATORS) || unexpected(chart, usage);
}

/* Takes an id with one space on each side. */
static bool take_subject(struct flowchart *chart)
{
	return take_space(chart) && take_run(chart, ID_PARTS) && take_space(chart);
}

static bool parse_style(struct flowchart *chart)
{
	if (!take_subject(chart))
		return bad_usage(chart,
				 "style and classDef take an id, then styles: style A fill:#f9f");
	return parse_styles(chart);
}

static bool parse_class(struct flowchart *chart)
{
	return (take_subject(chart) && take_run(chart, ID_PARTS) && take(chart, SEPARATORS)) ||
	       bad_usage(chart, "class takes ids and a name, with no other spaces: class A,B name");
}

static bool parse_link_style(struct flowchart *chart)
{
	static const char usage[] =
		"linkStyle takes link numbers or default, then styles: linkStyle 0,1 stroke:red";

	if (!take_space(chart))
		return bad_usage(chart, usage);
	if (!take(chart, SET(FLOW_DEFAULT))) {
		do {
			if (!at(chart, SET(FLOW_NUMBER)))
				return unexpected(chart, usage);
			if (strtoull(chart->lexer.start, NULL, 10) >= chart->links)
				return fail(
					chart,
					"linkStyle names a link that is not defined above it: count links from 0");
			mermaid_flow_next(&chart->lexer);
		} while (take(chart, SET(FLOW_COMMA)));
	}
	if (!take_space(chart))
		return unexpected(chart, usage);
	if (take(chart, SET(FLOW_INTERPOLATE))) {
		if (!take_space(chart) || !take_run(chart, ID_PARTS))
			return unexpected(chart, "interpolate needs a curve: interpolate basis");
		if (take(chart, SEPARATORS))
			return true;
	}
	return parse_styles(chart);
}

static bool parse_click(struct flowchart *chart)
{
	bool ok;

	if (take(chart, SET(FLOW_HREF)))
		ok = take(chart, SET(FLOW_STRING));
	else
		ok = take(chart, SET(FLOW_STRING) | SET(FLOW_CALL)) || take_run(chart, ID_PARTS);
	while (ok && take_space(chart))
		ok = take(chart, SET(FLOW_STRING) | SET(FLOW_TARGET));
	return (ok && take(chart, SEPARATORS)) ||
	       reject(chart->lexer.diagnosis, chart->statement,
		      "click is a keyword that takes a node id and a quoted link: click A \"page.html\"");
}

static bool parse_statement(struct flowchart *chart)
{
	chart->statement = chart->lexer.start;
	if (take(chart, SEPARATORS | SET(FLOW_SPACE) | SET(FLOW_SETTING)))
		return true;
	if (take(chart, SET(FLOW_SUBGRAPH)))
		return parse_subgraph(chart);
	if (take(chart, SET(FLOW_END)))
		return parse_end(chart);
	if (take(chart, SET(FLOW_STYLE) | SET(FLOW_CLASS_DEF)))
		return parse_style(chart);
	if (take(chart, SET(FLOW_CLASS)))
		return parse_class(chart);
	if (take(chart, SET(FLOW_LINK_STYLE)))
		return parse_link_style(chart);
	if (take(chart, SET(FLOW_CLICK)))
		return parse_click(chart);
	return parse_chain(chart);
}

static const char *after_direction(const char *p)
{
	static const char *const names[] = { "TB", "TD", "BT", "LR", "RL", "BR", "v" };

	for (size_t i = 0; i < MERMAID_COUNT(names); i++)
		if (after_word(p, names[i]))
			return after(p, names[i]);
	return is_one_of(*p, "<>^") ? p + 1 : NULL;
}

/* Checks "flowchart LR" and moves *body to what follows it. */
static bool parse_header(const char **body, struct diagnosis *diagnosis, const char *text)
{
	const char *p = after_word(text, "flowchart-elk");

	if (!p)
		p = after_word(text, "flowchart");
	if (!p)
		p = after_word(text, "graph");
	if (!p)
		return reject(diagnosis, text, "unknown diagram type: write flowchart LR");
	if (memchr(p, '"', (size_t)(line_end(p) - p)) && strstr(p, "\"\""))
		return give_up(diagnosis); /* Mermaid sees nothing at all in "" */
	p += count_blanks(p);
	if (*p != '\n') {
		p = after_direction(p);
		if (!p)
			return reject(diagnosis, text,
				      "unknown direction: use TB, TD, BT, LR or RL");
		if (*p != ';' && p[count_blanks(p)] != '\n')
			return reject(
				diagnosis, text,
				"nothing may follow the direction: start a new line after it");
	}
	*body = p;
	return true;
}

void mermaid_check_flowchart(struct diagnosis *diagnosis, const char *text)
{
	struct flowchart chart = { 0 };

	if (!parse_header(&text, diagnosis, text))
		return;
	mermaid_flow_start(&chart.lexer, diagnosis, text);
	while (!at(&chart, SET(FLOW_EOF)))
		if (!parse_statement(&chart))
			return;
	if (chart.depth > 0)
		reject(diagnosis, chart.outer_subgraph,
		       "a subgraph is never closed: add end on a line of its own");
}
