/* A page as a whole document, in the format that somebody asked for. */
#ifndef LOOP_GRAPH_VIEW_DOCUMENT_H
#define LOOP_GRAPH_VIEW_DOCUMENT_H

#include "common/git/repo.h"
#include "common/page/page.h"

/* "markdown", "html", or else text. HTML needs no other file, and has the first heading for its
 * title. */
void document_write(struct buf *out, const struct page *page, const char *format,
		    struct terminal terminal);
/* For a title: the name of its folder. */
const char *repository_name(const struct repo *repo);

#endif
