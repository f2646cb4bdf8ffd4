/* All that a reader without a clone wants to know of one item. The audit and the board share it. */
#ifndef LOOP_GRAPH_VIEW_DETAILS_H
#define LOOP_GRAPH_VIEW_DETAILS_H

#include "common/text/json.h"
#include "graph/judge/item.h"
#include "graph/landing/timeline.h"

/* In seconds since 1970. */
/*
 * *out is a new object, as docs/audit.md describes an item, without its commits and when it landed.
 * `commits` are the times at which its commits were authored, as far as they are known.
 */
int item_details(json_t **out, struct item *item, const struct times *commits);
/* A new object. */
json_t *approval_json(const struct record *record);
/* Its approvals, requirements and runs, as tables. templates/details.css styles them. */
void put_details_html(struct buf *out, json_t *details);

/* "" if the member at that path is no string. */
const char *text_at(json_t *object, const char *path);
/* The strings of an array, with commas between them. */
const char *joined_at(struct ctx *ctx, json_t *object, const char *path);
/* "40 s", "12 min", "3.5 h" or "2.1 d" */
const char *duration_text(struct ctx *ctx, int64_t seconds);
/* An HTML element with that text. `attributes` are written as they are. */
void put_html_element(struct buf *out, const char *tag, const char *attributes, const char *text);
/* For the title of a page: the name of its folder. */
const char *repository_html(struct ctx *ctx, const struct repo *repo);

#endif
