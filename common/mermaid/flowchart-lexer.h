/*
 * Cuts a flowchart into tokens where Mermaid cuts it, oddities included: they decide what is
 * broken. A label is checked as it is read and becomes part of one token.
 */
#ifndef COMMON_MERMAID_FLOWCHART_LEXER_H
#define COMMON_MERMAID_FLOWCHART_LEXER_H

#include "common/mermaid/internal.h"

enum flow_token {
	FLOW_STOP, /* the diagnosis is settled */
	FLOW_EOF,
	FLOW_NEWLINE,
	FLOW_SEMICOLON,
	FLOW_SPACE, /* a single one */
	FLOW_OTHER, /* a character that is valid only in a label */

	FLOW_NAME,
	FLOW_NUMBER,
	FLOW_LETTER, /* beyond ASCII, or a lone 'v' */
	FLOW_COLON,
	FLOW_HASH,
	FLOW_COMMA,
	FLOW_AMPERSAND,
	FLOW_SIGN, /* '-' or '*' */
	FLOW_CARET,
	FLOW_STRING,

	FLOW_BOX,        /* [label] */
	FLOW_SHAPE,      /* a label in any other brackets */
	FLOW_SHAPE_DATA, /* @{ ... } */
	FLOW_CLASS_MARK, /* ::: */
	FLOW_LINK,       /* --> */
	FLOW_TEXT_LINK,  /* -- label --> */
	FLOW_LINK_LABEL, /* |label| */
	FLOW_LINK_ID,    /* id@ */
	FLOW_SETTING,    /* a whole direction, accTitle or accDescr statement */

	/* Reserved words come last. */
	FLOW_GRAPH,
	FLOW_SUBGRAPH,
	FLOW_END,
	FLOW_STYLE,
	FLOW_LINK_STYLE,
	FLOW_INTERPOLATE,
	FLOW_DEFAULT,
	FLOW_CLASS_DEF,
	FLOW_CLASS,
	FLOW_CLICK, /* with the node's id */
	FLOW_CALL,  /* with the function and its arguments */
	FLOW_HREF,
	FLOW_TARGET,
};

struct flow_lexer {
	struct diagnosis *diagnosis;
	enum flow_token token;
	const char *start; /* of the token */
	const char *next;  /* just after it */

	/* What looking ahead has found, kept so that no stretch is searched twice. */
	const char *spaces_end;
	const char *line_end;
	const char *direction; /* the line's last "direction LR", or NULL */
	const char *word_end;
	const char *at_sign; /* the word's last '@' that can end a link id, or NULL */
};

/* Both leave a token in lexer->token. */
void mermaid_flow_start(struct flow_lexer *lexer, struct diagnosis *diagnosis, const char *text);
void mermaid_flow_next(struct flow_lexer *lexer);

/*
 * Each of these checks what opens at p and returns its end, or settles the diagnosis and returns
 * NULL. A shape is anything in brackets, or a label between pipes.
 */
const char *mermaid_flow_string(struct diagnosis *diagnosis, const char *p);
const char *mermaid_flow_shape(struct diagnosis *diagnosis, const char *p);
const char *mermaid_flow_shape_data(struct diagnosis *diagnosis, const char *p);

/* As above for "-- label -->". The stroke is '-', '=' or '.', and p follows the opening half. */
const char *mermaid_flow_link_text(struct diagnosis *diagnosis, const char *p, char stroke);

/* Returns the end of a whole link of that stroke at p, or NULL if there is none. */
const char *mermaid_flow_link_end(const char *p, char stroke);

#endif
