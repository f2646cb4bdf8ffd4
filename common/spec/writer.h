/*
 * Makes the changes to files of the index last: each file is replaced whole in the work tree,
 * then all are staged in one step. Nothing is ever committed.
 */
#ifndef LOOP_SPEC_WRITER_H
#define LOOP_SPEC_WRITER_H

#include "common/base/listener.h"
#include "common/spec/item-files.h"

/*
 * Waits for other writers. What a killed one had written is staged and listed in `finished` if it
 * is whole, and else taken back. Call it before reading the index. The lock lasts as long as `ctx`.
 */
int writer_lock(struct strings *finished, struct ctx *ctx, struct repo *repo,
		const struct listener *listener);
/* True also while another is writing. */
bool writer_was_killed(struct ctx *ctx, const struct repo *repo);
/* Gives a changed artifact its blob id ahead of time. */
int writer_store(struct item_files *files, struct artifact *artifact);
/* Refuses a path from the top that leads through a link, or through anything but folders. */
int writer_refuse_links(struct ctx *ctx, const struct repo *repo, const char *path);
/* Refuses if the work tree has anything else there than the index had. It must be loaded. A commit
 * has no such copy. */
int writer_require_staged(struct item_files *files, const struct artifact *artifact);
/*
 * Loads a file that is to be added to, and that no check need read, such as evidence. If git has it
 * only through a filter, it is taken from the work tree. Refuses as writer_require_staged() does.
 */
int writer_load_unfiltered(struct item_files *files, struct artifact *artifact);
/* Writes everything or nothing, and adds the paths to `written`. */
int writer_commit(struct strings *written, struct item_files *files);
/* For the files of a commit: stores its tree with the changes, and touches no index or work tree.
 */
int writer_store_tree(const char **out, struct item_files *files);

#endif
