/* List items that start with a box. */
#ifndef LOOP_MARKDOWN_TASK_H
#define LOOP_MARKDOWN_TASK_H

#include "common/markdown/section.h"

struct task {
	const struct list_item *item;
	struct span mark; /* between the brackets */
	struct span text; /* the rest of its opening paragraph */
	bool done, optional;
	bool has_odd_mark; /* such as [?]; it is open */
};

struct tasks {
	struct task *v;
	size_t n, cap;
	size_t done, open; /* an open task that is optional counts as neither */
};

/* Every box, without the counts. Those under "Open questions" are questions, and the rest tasks. */
struct tasks boxes_read(struct ctx *ctx, const struct doc *doc);
struct tasks tasks_read(struct ctx *ctx, const struct doc *doc);
struct tasks questions_read(struct ctx *ctx, const struct doc *doc);
struct sections question_sections(struct ctx *ctx, const struct doc *doc);
/* Fills in all but `item`, if the text starts with a box. */
bool task_read_box(struct task *out, struct span text);

/* A box that starts a line, a heading or a cell, and is no task. */
struct stray_box {
	uint32_t line;
	bool is_open, is_in_heading;
};

struct stray_boxes {
	struct stray_box *v;
	size_t n, cap;
};

struct stray_boxes tasks_find_stray_boxes(struct ctx *ctx, const struct doc *doc,
					  const struct tasks *tasks);

/* Its first line, short enough for a message. */
const char *task_title(struct ctx *ctx, const struct task *task);

#endif
