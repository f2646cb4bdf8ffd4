/* What an item asks of a person: the open boxes under "Open questions". */
#include "common/base/path.h"
#include "common/markdown/task.h"
#include "common/text/secret.h"
#include "graph/judge/item.h"

#define LONGEST_QUESTION 500

int item_read_questions(struct item *item)
{
	struct artifact *log;

	item->questions.n = 0;
	if (item->report.complete)
		return 0;
	/* The walk has read every other file in which one may stand. */
	if (item_artifact(&log, item, item->graph->roles.log) < 0)
		return -1;
	VEC_EACH (file, &item->files.asked) {
		const struct tasks boxes =
			(*file)->doc && path_below((*file)->entry.path, item->dir)
				? questions_read(item->ctx, (*file)->doc)
				: (struct tasks){ 0 };

		VEC_EACH (box, &boxes)
			if (!box->done && box->text.n)
				VEC_PUSH(item->ctx, &item->questions,
					 (struct question){
						 (*file)->entry.path, box->item->first,
						 secret_mask(item->ctx,
							     span_excerpt(item->ctx, box->text,
									  LONGEST_QUESTION)) });
	}
	return 0;
}
