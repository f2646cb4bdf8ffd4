/* All that the runner understands. The runner, lint and the manual read these same tables. */
#ifndef LOOP_QA_GRAMMAR_H
#define LOOP_QA_GRAMMAR_H

#include "common/qa/form.h"

/* What a response must be. Without a key, a clause is about the whole body. */
enum clause_kind {
	CLAUSE_EQUALS,
	CLAUSE_CONTAINS,
	CLAUSE_PRESENT,
	CLAUSE_ABSENT,
	CLAUSE_TYPE,
	CLAUSE_COUNT,
	CLAUSE_AT_LEAST,
	CLAUSE_HEADER,
	CLAUSE_HEADER_CONTAINS,
	CLAUSE_HAS_HEADER,
	CLAUSE_NO_HEADER,
	CLAUSE_EMPTY_BODY,
	CLAUSE_BODY_TEXT,
	/* These become one of the above as they are read. */
	CLAUSE_EVERY,
	CLAUSE_ALSO,
	CLAUSE_ECHOED,
};

/* How an edge case changes the main request. */
enum trigger_kind {
	TRIGGER_REQUEST,
	TRIGGER_VERB,
	TRIGGER_PATH,
	TRIGGER_QUERY,
	TRIGGER_PAYLOAD,
	TRIGGER_NO_PAYLOAD,
	TRIGGER_HEADER,
	TRIGGER_NO_HEADER,
	TRIGGER_CREDENTIAL,
	TRIGGER_VARIABLE,
	TRIGGER_ANONYMOUS,
	TRIGGER_SET,
	TRIGGER_SET_OR_LABEL, /* its words are a label if an object follows them */
	TRIGGER_DROP,
	TRIGGER_REPEAT,
	TRIGGER_KEEP,
};

/* What is done in a page, and what is asked of it. */
enum page_order_kind {
	PAGE_OPEN,
	PAGE_CLICK,
	PAGE_FILL,
	PAGE_CHOOSE,
	PAGE_TICK,
	PAGE_UNTICK,
	PAGE_PRESS,
	PAGE_ACCEPT,
	PAGE_DISMISS,
	PAGE_RELOAD,
	PAGE_BACK,
	PAGE_FORWARD,
	PAGE_OFFLINE,
	PAGE_ONLINE,
	PAGE_SHOWS,
	PAGE_HIDES,
	PAGE_READS,
	PAGE_HAS_ROW,
	PAGE_HAS_NO_ROW,
	PAGE_COUNTS,
	PAGE_VALUE,
	PAGE_ENABLED,
	PAGE_DISABLED,
	PAGE_TICKED,
	PAGE_UNTICKED,
	PAGE_AT,
	PAGE_TITLE,
	/* These become others, or nothing, as they are read. */
	PAGE_WITHIN,
	PAGE_ALSO,
	PAGE_AS_IN,
	PAGE_SIGNED_OUT,
	PAGE_INSTEAD,
	PAGE_THEN,
};

extern const struct forms response_forms, trigger_forms;
extern const struct forms action_forms, page_forms, page_state_forms, page_trigger_forms;

/* All of them in Markdown. */
void grammar_put(struct buf *out);

#endif
