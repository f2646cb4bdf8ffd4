/* Commit messages: the work items that one names, and its trailers. Bytes are never recoded. */
#ifndef LOOP_SPEC_MESSAGE_H
#define LOOP_SPEC_MESSAGE_H

#include "common/base/str.h"

#define ITEM_TRAILER "Loop-Item"
#define TASK_TRAILER "Loop-Task"
#define PHASE_TRAILER "Loop-Phase"
/* As `git revert` writes it, before the id. */
#define REVERT_WORDS "This reverts commit "

struct mentions {
	struct strings names;
	size_t trailers; /* so many come first, and must be items; a scope counts only if it is one
			  */
	bool opts_out;   /* "Loop-Item: none" */
};

struct mentions message_mentions(struct ctx *ctx, struct span message);

/* A message as commit-msg is given it. */
struct draft {
	struct span head;    /* up to the end of the last line that git will keep */
	struct span tail;    /* comments, the scissors and the diff */
	struct span message; /* the head without its comments */
};

/* Whether any line might be a comment, so that git's settings are worth asking for. */
bool draft_may_have_comments(struct span file);
/* `comment` is core.commentChar. Unless `edited`, git keeps such lines, if it wrote none itself. */
struct draft draft_read(struct ctx *ctx, struct span file, const char *comment, bool edited);
/* Whether git would abort for want of a message, which a trailer must not prevent. */
bool draft_is_empty(const struct draft *draft);
/* Whether it has more than one paragraph, and so may have trailers. */
bool draft_has_body(const struct draft *draft);
/* Whether its last paragraph is one Loop-Item trailer, and nothing else. */
bool draft_ends_with_item(const struct draft *draft);

enum trailer_place {
	IN_LAST_PARAGRAPH,
	IN_NEW_PARAGRAPH,
};

/* The head with these trailer lines last, and without its earlier Loop-Phase trailers. */
struct span draft_with_trailers(struct ctx *ctx, const struct draft *draft,
				const struct strings *trailers, enum trailer_place place);

#endif
