/* The labels of a flowchart: strings, text in brackets and text on links. */
#include "common/mermaid/flowchart-lexer.h"

/* The brackets decide which characters a bare label may hold. */
enum label_kind {
	LABEL_PLAIN,
	LABEL_SLANTED,
	LABEL_ELLIPSE,
};

/* A longer opening comes before its prefixes. */
static const struct shape {
	const char *open;
	const char *close; /* NULL if the kind allows several */
	enum label_kind kind;
} shapes[] = {
	{ "(-", NULL, LABEL_ELLIPSE },  { "([", "])", LABEL_PLAIN },
	{ "(((", ")))", LABEL_PLAIN },  { "((", "))", LABEL_PLAIN },
	{ "(", ")", LABEL_PLAIN },      { "[[", "]]", LABEL_PLAIN },
	{ "[(", ")]", LABEL_PLAIN },    { "[/", NULL, LABEL_SLANTED },
	{ "[\\", NULL, LABEL_SLANTED }, { "[", "]", LABEL_PLAIN },
	{ "{{", "}}", LABEL_PLAIN },    { "{", "}", LABEL_PLAIN },
	{ ">", "]", LABEL_PLAIN },      { "|", "|", LABEL_PLAIN },
};

static const char inner_quote[] =
	"a quote inside a label must be an entity: A[\"say #quot;hi#quot;\"]";
static const char empty_label[] = "a label is empty: give it text, or write \" \"";

static const char *fail(struct diagnosis *diagnosis, const char *at, const char *message)
{
	reject(diagnosis, at, message);
	return NULL;
}

static bool spans_lines(const char *start, const char *end)
{
	return memchr(start, '\n', (size_t)(end - start)) != NULL;
}

static const char *markdown_string(struct diagnosis *diagnosis, const char *p)
{
	const char *end = p + 2 + strcspn(p + 2, "`\"");

	/* Mermaid reads on through a string that is nested or empty. */
	if (end == p + 2 ? *end == '"' || starts_with(end, "`\"") : starts_with(end, "\"\"")) {
		give_up(diagnosis);
		return NULL;
	}
	if (starts_with(end, "`\""))
		return end + 2;
	return fail(
		diagnosis, p,
		"a label that opens with a backtick is markdown and must end at the next one: put a word before the backtick");
}

const char *mermaid_flow_string(struct diagnosis *diagnosis, const char *p)
{
	const char *close;

	if (p[1] == '`')
		return markdown_string(diagnosis, p);
	close = strchr(p + 1, '"');
	if (!close)
		return fail(diagnosis, p, "a quote is never closed: add the closing \"");
	return close + 1;
}

const char *mermaid_flow_shape_data(struct diagnosis *diagnosis, const char *p)
{
	const char *const open = p;
	bool quoted = false;

	for (; *p; p++) {
		if (*p == '"')
			quoted = !quoted;
		else if (*p == '}' && !quoted)
			return p + 1;
	}
	return fail(diagnosis, open, "shape data is never closed: write A@{ shape: rect }");
}

/* Mermaid sees nothing at all in "". */
static bool is_empty_string(const char *p)
{
	return starts_with(p, "\"\"") && p[2] != '`';
}

/* Returns the end of the bare text that Mermaid takes in one bite at p; p if there is none. */
static const char *bare_text_end(const char *p, enum label_kind kind)
{
	if (kind == LABEL_PLAIN)
		return p + strcspn(p, "[](){}|\"");
	if (kind == LABEL_ELLIPSE)
		return *p == '\0' || is_one_of(*p, "[](){}") ? p : p + 1;
	if (*p == '/' || *p == '\\')
		return p + 1;
	return p + strcspn(p, "[](){}/\\");
}

/* Returns the length of the closing brackets at p, or 0. */
static size_t closing_length(const char *p, const struct shape *shape)
{
	if (shape->kind == LABEL_SLANTED)
		return is_one_of(p[0], "/\\(?=])") && p[1] == ']' ? 2 : 0;
	if (shape->kind == LABEL_ELLIPSE)
		return is_one_of(p[0], "-/)") && p[1] == ')' ? 2 : 0;
	return starts_with(p, shape->close) ? strlen(shape->close) : 0;
}

/* Says why the label that opens at start cannot go on at p. */
static const char *label_fault(const struct shape *shape, const char *start, const char *p)
{
	const bool on_link = *start == '|';

	if (*p == '\0' || spans_lines(start, p))
		return on_link ? "a link label is never closed: write A -->|text| B"
			       : "a label is never closed: add its closing quote or bracket";
	if (*p == '"')
		return inner_quote;
	if (on_link)
		return "a link label with brackets of any kind needs quotes: A -->|\"read(x)\"| B";
	if (shape->kind == LABEL_SLANTED && *p == ']')
		return "a label that starts with a slash needs quotes: A[\"/path\"]";
	if (*p == '(')
		return "a label with parentheses needs quotes: A[\"read(x)\"]";
	if (*p == '[')
		return "a label with square brackets needs quotes: A[\"list[0]\"]";
	if (*p == '{')
		return "a label with braces needs quotes: A[\"/users/{id}\"]";
	if (*p == '|')
		return "a label with a pipe needs quotes: A[\"a | b\"]";
	return "the brackets around a label do not match: pair them, or put the label in quotes";
}

const char *mermaid_flow_shape(struct diagnosis *diagnosis, const char *p)
{
	const char *const start = p;
	const struct shape *shape = shapes;
	size_t closing;
	bool empty = true;

	while (!starts_with(p, shape->open))
		shape++;
	p += strlen(shape->open);
	while ((closing = closing_length(p, shape)) == 0) {
		const char *end;

		if (is_empty_string(p)) {
			p += 2;
			continue;
		}
		if (shape->kind == LABEL_PLAIN && starts_with(p + count_spaces(p), "~~~"))
			return fail(diagnosis, start,
				    "a label that starts with ~~~ needs quotes: A[\"~~~\"]");
		if (*p != '"')
			end = bare_text_end(p, shape->kind);
		else
			end = empty ? mermaid_flow_string(diagnosis, p) : p;
		if (!end)
			return NULL;
		if (end == p)
			return fail(diagnosis, start, label_fault(shape, start, p));
		p = end;
		empty = false;
	}
	return empty ? fail(diagnosis, start, empty_label) : p + closing;
}

const char *mermaid_flow_link_end(const char *p, char stroke)
{
	size_t length = 0;

	if (*p == 'x' || *p == 'o' || *p == '<')
		p++;
	if (stroke == '.' && *p == '-')
		p++;
	for (; *p == stroke; p++)
		length++;
	if (stroke == '.') {
		if (length == 0 || *p++ != '-')
			return NULL;
	} else if (length < 2) {
		return NULL;
	}
	if (*p == 'x' || *p == 'o' || *p == '>')
		return p + 1;
	return stroke == '.' || length > 2 ? p : NULL;
}

const char *mermaid_flow_link_text(struct diagnosis *diagnosis, const char *p, char stroke)
{
	const char *const open = p - 1;
	const char *close;
	bool empty = true;

	p += count_spaces(p);
	while ((close = mermaid_flow_link_end(p, stroke)) == NULL) {
		if (is_empty_string(p)) {
			p += 2;
			continue;
		}
		if (*p == '"' && empty) {
			p = mermaid_flow_string(diagnosis, p);
			if (!p)
				return NULL;
		} else if (*p == '\0' || *p == '"' ||
			   (*p == stroke && (stroke != '-' || p[1] == '-'))) {
			break;
		} else {
			p++;
		}
		empty = false;
	}
	if (close)
		return empty ? fail(diagnosis, open, empty_label) : close;
	if (*p == '\0' || spans_lines(open, p))
		return fail(diagnosis, open,
			    "a link is not finished: write A --> B or A -- text --> B");
	if (*p == '"')
		return fail(diagnosis, open, inner_quote);
	return fail(
		diagnosis, open,
		"a link label that holds the link's own stroke needs quotes: A -. \"v1.2\" .-> B");
}
