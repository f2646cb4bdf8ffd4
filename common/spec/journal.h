/* The writers' journal, by which the next one finishes or takes back the work of one that was
 * killed. */
#ifndef LOOP_SPEC_JOURNAL_H
#define LOOP_SPEC_JOURNAL_H

#include "common/base/buf.h"
#include "common/git/repo.h"

const char *journal_path(struct ctx *ctx, const struct repo *repo);
/* Where the file of that number is written first. Its old content waits there with BACKUP_SUFFIX.
 */
const char *journal_draft_path(struct ctx *ctx, const struct repo *repo, size_t number);
#define BACKUP_SUFFIX "-old"
/* `staged` is the file's id in the index, or NULL. `entry` is "<mode> <id>\t<path>\0". */
void put_journal_line(struct buf *journal, const char *staged, struct span content,
		      struct span entry);
/* If all files were in place, stages them and lists them in `finished`. Otherwise puts back what
 * was there. */
int journal_recover(struct strings *finished, struct ctx *ctx, struct repo *repo);

#endif
