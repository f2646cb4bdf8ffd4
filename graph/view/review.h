/* All that a reviewer needs in order to decide a gate. */
#ifndef LOOP_GRAPH_VIEW_REVIEW_H
#define LOOP_GRAPH_VIEW_REVIEW_H

#include "common/git/diff.h"
#include "common/git/history.h"
#include "common/page/page.h"
#include "common/plan/follow.h"
#include "graph/standing/subject.h"

/* Something that needs a person's judgement. */
struct attention {
	const char *kind, *message;
	const char *path; /* from the top; may be NULL */
	uint32_t line;
	const char *quoted; /* lines that go with it, as they were typed; or NULL */
};

enum file_state {
	FILE_NEW, /* to this reviewer */
	FILE_CHANGED,
	FILE_REMOVED,
	FILE_UNCHANGED,
};

/* One file of the item. */
struct spec_view {
	const char *path, *blob;
	enum file_state state;
	bool is_routine;    /* git-loop has written all of it */
	bool is_bound;      /* else it is only noted, and a long one is cut */
	const char *remark; /* why there is no diff or no text, or NULL */
	struct span text;   /* of a new one; else p is NULL */
	struct diff diff;   /* of a changed one */
};

/* An activity of the plan, or the like, with what it will run. */
struct planned_run {
	const char *name;
	struct strings commands; /* none if it is done by hand */
};

struct uncovered_file {
	const char *path;
	struct line_numbers lines;
};

struct review_view {
	/* Set by the caller. */
	const struct review_subject *subject;
	const char *viewer; /* an address, or NULL */
	bool whole;         /* also show what the viewer has reviewed before */
	enum diff_colour colour;
	const char *prefix; /* the folder that paths start from; NULL for the top */
	const char *where;  /* the branch at the remote, or NULL */

	bool is_summary;   /* of what has been approved */
	const char *links; /* a forge's address of the commit's files. The view is then for that
			      forge's page */

	const char *title, *why;    /* the second may be NULL */
	const struct record *since; /* the viewer's last review, or NULL */
	struct strings approved_by;
	const char *lacks; /* under a quorum, what the gate still needs; else NULL */
	VEC(struct attention) attention;
	VEC(struct planned_run) runs;
	struct traced_requirements requirements;
	struct strings stale_runs;
	struct records passed; /* the runs that count, the newest first */
	struct strings ran_by;
	VEC(struct uncovered_file) uncovered;
	const struct bearing *bearing;      /* on the shipped requirements */
	VEC(const struct commit *) commits; /* newest first */
	struct strings code_paths;          /* those that the diff has */
	struct diff code, settings;
	bool code_is_partial; /* it leaves out what the viewer has reviewed */
	VEC(struct spec_view) specs;
	const char *approve, *request; /* commands */
};

int review_view_build(struct review_view *view);

/* The steps of that, each in the file of its name. */
int review_view_add_attention(struct review_view *view);
int review_view_add_code(struct review_view *view);
int review_view_add_specs(struct review_view *view);
int review_view_add_dropped_tasks(struct review_view *view);
int review_view_add_tests(struct review_view *view);

void review_view_note(struct review_view *view, const char *kind, const char *path, uint32_t line,
		      const char *format, ...) PRINTF_LIKE(5, 6);
/* Whether the viewer vouched for having read what it is about: by approving, or with a token. */
bool review_view_starts_from(const struct review_view *view, const struct record *record);
/* How the proof of a touched requirement went, in a word or a few. */
const char *review_view_proof_state(const struct review_view *view, const struct shipped *shipped);
/* As the viewer would type it. */
const char *review_view_path(const struct review_view *view, const char *path);
const char *file_state_name(enum file_state state);

/* What lets a reviewer decide where to look. */
void review_view_first_screen(struct page *page, const struct review_view *view);
/* That, and then the code and the specs. */
void review_view_page(struct page *page, const struct review_view *view);
/* How to decide it, from a terminal. */
void review_view_commands(struct page *page, const struct review_view *view);
void review_view_json(struct buf *out, const struct review_view *view);

#endif
