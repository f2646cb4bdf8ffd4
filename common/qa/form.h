/*
 * A form is one way to say a thing in a QA plan. In its pattern, [a|b] may be left out, (a|b) is a
 * choice, <name> is a slot, and all else is a word in any letter case.
 */
#ifndef LOOP_QA_FORM_H
#define LOOP_QA_FORM_H

#include "common/base/buf.h"

struct form {
	int kind; /* of the table's own enum */
	const char *pattern, *example;
	const char *meaning; /* NULL if it is that of the form before */
};

struct forms {
	const char *title;
	/* What may follow a form, between '|'. So may the end of the text. */
	const char *separators;
	const struct form *v;
	size_t n;
};

/* slot.c says what each takes. */
enum slot {
	SLOT_KEY,
	SLOT_PARENT,
	SLOT_VALUE,
	SLOT_STRING,
	SLOT_JSON,
	SLOT_TYPE,
	SLOT_N,
	SLOT_HEADER,
	SLOT_HEADER_LINE,
	SLOT_CODE,
	SLOT_FIELD,
	SLOT_REQUEST,
	SLOT_VERB,
	SLOT_OLD_VERB,
	SLOT_PATH,
	SLOT_QUERY,
	SLOT_BEARER,
	SLOT_VARIABLE,
	SLOT_WORD,
	SLOT_WORDS,
	SLOT_NAME,
	SLOT_TEXT,
	SLOT_TEXTS,
	SLOT_PLACE,
	SLOT_PART,
	SLOT_ROLE,
	SLOT_SELECTOR,
	SLOT_KEYSTROKE,
	SLOT_SCENARIO,
	SLOT_COUNT
};

struct slot_text {
	struct span text; /* p is NULL if the form had no such slot, or left it out */
	char mark;        /* '`' or '"' if it stood between those, or in bold; else NUL */
};

struct match {
	const struct form *form;
	struct slot_text slots[SLOT_COUNT];
};

struct form_reader {
	struct ctx *ctx;
	const struct forms *forms;
	bool ends_at_a_span; /* no separator is needed next to a code span, or after a quotation */
	/* May turn a match down, and the search then goes on. */
	bool (*accept)(const struct match *match, void *data);
	void *data;
};

/* Takes the first form that matches and is accepted off `rest`. */
bool form_take(const struct form_reader *reader, struct span *rest);
/* Takes any separators off. True if there was one. */
bool form_take_separators(const struct forms *forms, struct span *rest);
/* Takes off all up to the next separator that is outside spans, quotes and parentheses. */
struct span form_skip_clause(const struct forms *forms, struct span *rest);
/* reword.c: the text in the form that is most like it, or that form's example; NULL if none is. */
const char *form_reword(struct ctx *ctx, const struct forms *forms, struct span text);
/* As a table in Markdown. */
void forms_put(struct buf *out, const struct forms *forms);

/* slot.c. Some slots can be filled in several ways; `attempt` counts those from 0. */
bool slot_take(struct slot_text *out, struct ctx *ctx, enum slot slot, struct span *rest,
	       uint32_t attempt);
/* SLOT_COUNT if there is none. */
enum slot slot_named(struct span name);
void slots_put(struct buf *out);
/* A code span, a quotation or bold text. */
bool slot_take_text(struct slot_text *out, struct span *rest);

#endif
