/* Tells the agent's changes in the work tree from those that are somebody else's. */
#ifndef LOOP_GRAPH_AGENT_DRIVE_WORK_TREE_H
#define LOOP_GRAPH_AGENT_DRIVE_WORK_TREE_H

#include "graph/judge/item.h"

/* Those that were dirty at the start, or that a run of the tests has left. None is ever committed.
 */
struct foreign_files {
	struct ctx *ctx; /* outlives the sessions */
	struct map paths;
	bool has_leftovers; /* of a session that was cut short, which are not foreign */
};

/*
 * Notes all that is dirty, except what is staged in the item's folder and what
 * work_tree_note_leftovers() has noted. Refuses a conflict, and an unstaged edit in that folder,
 * which the agent's work could not be told from.
 */
int work_tree_begin(struct foreign_files *foreign, struct item *item);
/* For the next run, after a session was cut short. A file that is edited meanwhile is not taken up.
 */
int work_tree_note_leftovers(const struct foreign_files *foreign, struct item *item);
/* Notes the files that are not tracked. */
int work_tree_disown_untracked(struct foreign_files *foreign, struct item *item);
/* Stages all that has changed and is not foreign. */
int work_tree_stage(const struct foreign_files *foreign, struct item *item);
/* The staged paths that are not foreign. */
int work_tree_list_staged(struct strings *out, const struct foreign_files *foreign,
			  struct item *item);
/* The paths that differ between two trees or commits. */
int work_tree_compare(struct strings *out, struct item *item, const char *before,
		      const char *after);

#endif
