/* The names that one file has had, where a grant or the branch has renamed it. git says which. */
#ifndef LOOP_GRAPH_CHANGE_NAMES_H
#define LOOP_GRAPH_CHANGE_NAMES_H

#include "graph/change/replay.h"

/* Whether a grant deletes a file, or changes one that the old tree lacks. */
int replay_may_rename(bool *out, struct ctx *ctx, const struct replay *replay);
/* Maps each path of a renamed file to the list of all of its names. */
int replay_find_names(struct map *out, struct ctx *ctx, const struct replay *replay);

/* What a list of changes does to one file. Each name is NULL where the file does not exist. */
struct move {
	const char *from, *to;
	struct file_change change;
};

/* False if the changes have two files under those names. `by_path` is as changes_index() has it. */
bool move_read(struct move *out, const struct map *by_path, const struct strings *names);
/* The name after that move, of a file that has *name. False if the two conflict. */
bool move_apply(const char **name, const struct move *move);

/* Gives a grant the names that its files have in `tree`. With `joins`, a file that the grant itself
 * renames is compared with what it was under the other name. */
int grant_follow_renames(struct grant *grant, struct ctx *ctx, struct snapshot *tree, bool joins);

#endif
