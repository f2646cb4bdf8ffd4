/* The rules are tried in Mermaid's order, and the first that matches wins. */
#include "common/mermaid/flowchart-lexer.h"

/* Ends a token. A NULL end means that a label check has settled the diagnosis. */
static bool emit(struct flow_lexer *lexer, enum flow_token token, const char *end)
{
	lexer->token = end ? token : FLOW_STOP;
	if (end)
		lexer->next = end;
	return true;
}

static bool stop_unsure(struct flow_lexer *lexer)
{
	give_up(lexer->diagnosis);
	return emit(lexer, FLOW_STOP, NULL);
}

/* p follows "call". */
static bool lex_call(struct flow_lexer *lexer, const char *p)
{
	p += count_spaces(p);
	if (*p == '(')
		return stop_unsure(lexer);
	p += strcspn(p, "(");
	p += strcspn(p, ")");
	return emit(lexer, FLOW_CALL, *p ? p + 1 : p);
}

/* p follows "click". */
static bool lex_click(struct flow_lexer *lexer, const char *p)
{
	p += count_spaces(p);
	if (*p == '"')
		return stop_unsure(lexer);
	p += strcspn(p, " \t\n");
	return emit(lexer, FLOW_CLICK, *p ? p + 1 : p);
}

static bool lex_keyword(struct flow_lexer *lexer, const char *p)
{
	static const struct {
		const char *word;
		enum flow_token token;
	} keywords[] = {
		{ "_blank", FLOW_TARGET },        { "_parent", FLOW_TARGET },
		{ "_self", FLOW_TARGET },         { "_top", FLOW_TARGET },
		{ "class", FLOW_CLASS },          { "classDef", FLOW_CLASS_DEF },
		{ "default", FLOW_DEFAULT },      { "flowchart", FLOW_GRAPH },
		{ "graph", FLOW_GRAPH },          { "interpolate", FLOW_INTERPOLATE },
		{ "linkStyle", FLOW_LINK_STYLE }, { "style", FLOW_STYLE },
		{ "subgraph", FLOW_SUBGRAPH },    { "swimlane-beta", FLOW_GRAPH },
	};
	const char *end;

	if (*p < '_' || *p > 's')
		return false;
	for (size_t i = 0; i < MERMAID_COUNT(keywords); i++)
		if ((end = after_word(p, keywords[i].word)) != NULL)
			return emit(lexer, keywords[i].token, end);
	if ((end = after_word(p, "end")) != NULL)
		return emit(lexer, FLOW_END, end + count_spaces(end));
	if ((end = after(p, "href")) != NULL && is_space(*end))
		return emit(lexer, FLOW_HREF, end + 1);
	if ((end = after(p, "call")) != NULL && is_space(*end))
		return lex_call(lexer, end);
	if ((end = after(p, "click")) != NULL && is_space(*end))
		return lex_click(lexer, end);
	if ((end = after(p, "accTitle")) != NULL)
		end = mermaid_accessibility_end(end, false);
	else if ((end = after(p, "accDescr")) != NULL)
		end = mermaid_accessibility_end(end, true);
	return end && emit(lexer, FLOW_SETTING, end);
}

/* Returns where the value of a "direction LR" at p starts, or NULL. */
static const char *direction_value(const char *p)
{
	p = after(p, "direction");
	if (!p || !is_space(*p))
		return NULL;
	p += count_spaces(p);
	if (starts_with(p, "TB") || starts_with(p, "TD") || starts_with(p, "BT") ||
	    starts_with(p, "LR") || starts_with(p, "RL"))
		return p;
	return NULL;
}

/* "direction LR" anywhere ahead on the line, even in a label, swallows the whole line. */
static bool lex_direction(struct flow_lexer *lexer, const char *p)
{
	if (p >= lexer->line_end) {
		const char *q = p;

		lexer->direction = NULL;
		for (; *q && *q != '\n'; q++)
			if (*q == 'd' && direction_value(q))
				lexer->direction = q;
		lexer->line_end = q;
	}
	if (!lexer->direction || lexer->direction < p)
		return false;
	return emit(lexer, FLOW_SETTING, line_end(direction_value(lexer->direction)));
}

/* Anything up to an '@' is a link id, even if it reaches into a bare label. */
static bool lex_link_id(struct flow_lexer *lexer, const char *p)
{
	if (p >= lexer->word_end) {
		const char *q = p;

		lexer->at_sign = NULL;
		for (; *q && *q != '"' && !is_space(*q); q++)
			if (*q == '@' && q[1] != '{' && q[1] != '"')
				lexer->at_sign = q;
		lexer->word_end = q;
	}
	return lexer->at_sign && lexer->at_sign > p &&
	       emit(lexer, FLOW_LINK_ID, lexer->at_sign + 1);
}

static bool emit_link(struct flow_lexer *lexer, enum flow_token token, const char *end)
{
	return emit(lexer, token, end ? end + count_spaces(end) : NULL);
}

/* A link takes the white space on both sides with it, newlines too. */
static bool lex_link(struct flow_lexer *lexer, const char *p)
{
	static const char *const openings[] = { "--", "==", "-." };
	const char *shaft;

	if (p >= lexer->spaces_end)
		lexer->spaces_end = p + count_spaces(p);
	p = lexer->spaces_end;
	if (starts_with(p, "~~~")) {
		lexer->start = p;
		return emit_link(lexer, FLOW_LINK, p + strspn(p, "~"));
	}
	shaft = *p == 'x' || *p == 'o' || *p == '<' ? p + 1 : p;
	if (*shaft != '-' && *shaft != '=' && *shaft != '.')
		return false;
	for (size_t i = 0; i < MERMAID_COUNT(openings); i++) {
		const char stroke = openings[i][1];
		const char *end = mermaid_flow_link_end(p, stroke);

		if (!end && !starts_with(shaft, openings[i]))
			continue;
		lexer->start = p;
		if (end)
			return emit_link(lexer, FLOW_LINK, end);
		end = mermaid_flow_link_text(lexer->diagnosis, shaft + 2, stroke);
		return emit_link(lexer, FLOW_TEXT_LINK, end);
	}
	return false;
}

static bool lex_shape(struct flow_lexer *lexer, const char *p)
{
	enum flow_token token = FLOW_SHAPE;

	if (*p != '[' && *p != '(' && *p != '{' && *p != '>' && *p != '|')
		return false;
	if (starts_with(p, "[|") &&
	    p[2 + strcspn(p + 2, ":|] \n")] == ':') /* A[|borders:lt|text] */
		return stop_unsure(lexer);
	if (*p == '|')
		token = FLOW_LINK_LABEL;
	else if (*p == '[' && !is_one_of(p[1], "[(/\\"))
		token = FLOW_BOX;
	return emit(lexer, token, mermaid_flow_shape(lexer->diagnosis, p));
}

static bool lex_name(struct flow_lexer *lexer, const char *p)
{
	const char *end = p;

	while (is_word(*end) || is_one_of(*end, "!\"#$%&'*+.`?\\/") ||
	       (*end == '-' && !is_one_of(end[1], ">-.")))
		end++;
	return end > p && emit(lexer, FLOW_NAME, end);
}

/* Ids take letters of any script. Only the blocks listed here are known to hold none. */
static bool lex_letter(struct flow_lexer *lexer, const char *p)
{
	static const uint32_t symbols[][2] = {
		{ 0x80, 0xa9 },     { 0xab, 0xb4 },     { 0xb6, 0xb9 },     { 0xbb, 0xbf },
		{ 0xd7, 0xd7 },     { 0xf7, 0xf7 },     { 0x300, 0x36f },   { 0x2000, 0x2070 },
		{ 0x20a0, 0x2101 }, { 0x2190, 0x2bff }, { 0x3001, 0x3004 }, { 0x3008, 0x3030 },
		{ 0xe000, 0xf8ff }, { 0xfe00, 0xfe6f }, { 0xff01, 0xff20 }, { 0x10000, 0x10ffff },
	};
	const uint8_t lead = (uint8_t)*p;
	const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
	uint32_t code = lead & (0x7fU >> length);

	if (lead < 0x80)
		return false;
	for (size_t i = 1; i < length; i++) {
		if (((uint8_t)p[i] & 0xc0) != 0x80)
			return stop_unsure(lexer);
		code = code << 6 | ((uint8_t)p[i] & 0x3fU);
	}
	for (size_t i = 0; i < MERMAID_COUNT(symbols); i++)
		if (code >= symbols[i][0] && code <= symbols[i][1])
			return false;
	return emit(lexer, FLOW_LETTER, p + length);
}

/* What Mermaid looks for before links and names. */
static bool lex_mark(struct flow_lexer *lexer, const char *p)
{
	switch (*p) {
	case '#':
		return emit(lexer, FLOW_HASH, p + 1);
	case ':':
		if (starts_with(p, ":::"))
			return emit(lexer, FLOW_CLASS_MARK, p + 3);
		return emit(lexer, FLOW_COLON, p + 1);
	case '&':
		return emit(lexer, FLOW_AMPERSAND, p + 1);
	case ';':
		return emit(lexer, FLOW_SEMICOLON, p + 1);
	case ',':
		return emit(lexer, FLOW_COMMA, p + 1);
	case '*':
		return emit(lexer, FLOW_SIGN, p + 1);
	case '^':
		return emit(lexer, FLOW_CARET, p + 1);
	case 'v':
		return !is_word(p[1]) && emit(lexer, FLOW_LETTER, p + 1);
	default:
		return is_digit(*p) && emit(lexer, FLOW_NUMBER, p + strspn(p, "0123456789"));
	}
}

static enum flow_token single_character(char c)
{
	if (c == '\n')
		return FLOW_NEWLINE;
	if (c == '-')
		return FLOW_SIGN;
	return is_blank(c) ? FLOW_SPACE : FLOW_OTHER;
}

void mermaid_flow_next(struct flow_lexer *lexer)
{
	const char *p = lexer->next;

	while (starts_with(p, "\"\"") && p[2] != '`')
		p += 2;
	lexer->start = p;
	if (lexer->diagnosis->settled)
		emit(lexer, FLOW_STOP, NULL);
	else if (*p == '\0')
		emit(lexer, FLOW_EOF, p);
	else if (*p == '"')
		emit(lexer, FLOW_STRING, mermaid_flow_string(lexer->diagnosis, p));
	else if (starts_with(p, "@{"))
		emit(lexer, FLOW_SHAPE_DATA, mermaid_flow_shape_data(lexer->diagnosis, p));
	else if (!(lex_keyword(lexer, p) || lex_direction(lexer, p) || lex_link_id(lexer, p) ||
		   lex_mark(lexer, p) || lex_link(lexer, p) || lex_shape(lexer, p) ||
		   lex_name(lexer, p) || lex_letter(lexer, p)))
		emit(lexer, single_character(*p), p + 1);
}

void mermaid_flow_start(struct flow_lexer *lexer, struct diagnosis *diagnosis, const char *text)
{
	*lexer = (struct flow_lexer){
		.diagnosis = diagnosis,
		.next = text,
		.spaces_end = text,
		.line_end = text,
		.word_end = text,
	};
	mermaid_flow_next(lexer);
}
