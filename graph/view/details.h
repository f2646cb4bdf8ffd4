/* All that a reader without a clone wants to know of one item. The audit and the board share it. */
#ifndef LOOP_GRAPH_VIEW_DETAILS_H
#define LOOP_GRAPH_VIEW_DETAILS_H

#include "common/page/page.h"
#include "common/text/json.h"
#include "graph/judge/item.h"
#include "graph/landing/timeline.h"

/*
 * *out is a new object, as docs/audit.md describes an item, without its commits and when it landed.
 * `commits` are the times at which its commits were authored, as far as they are known.
 */
int item_details(json_t **out, struct item *item, const struct times *commits);
/* A new object. */
json_t *approval_json(const struct record *record);
/* Its approvals, requirements and runs, as tables. */
void details_page(struct page *page, json_t *details);
void details_heading(struct page *page, const char *id, const char *title);

/* "" if the member at that path is no string. */
const char *text_at(json_t *object, const char *path);
/* The strings of an array, with commas between them. */
const char *joined_at(struct ctx *ctx, json_t *object, const char *path);
/* "40 s", "12 min", "3.5 h" or "2.1 d" */
const char *duration_text(struct ctx *ctx, int64_t seconds);

#endif
