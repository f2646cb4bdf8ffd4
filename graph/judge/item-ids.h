/*
 * Which folders are work items, and what they are called.
 *
 * An item's key is the name of its root, if that has one, and its path in the spec folder, such as
 * "web/house/lamp". It never depends on other items, so it is what files store. Its id is the last
 * part of the key if no other item has that too, and else the key.
 */
#ifndef LOOP_GRAPH_JUDGE_ITEM_IDS_H
#define LOOP_GRAPH_JUDGE_ITEM_IDS_H

#include "common/spec/message.h"
#include "graph/judge/project.h"

/* All zeroes is empty. */
struct item_ids {
	struct map id_by_key, key_by_id;
	struct map keys_by_name; /* by the last part, a struct strings */
};

/* Items that were added earlier keep their ids. */
void item_ids_add(struct item_ids *ids, struct ctx *ctx, const struct strings *keys);
/* Gives ids to the items of the project's snapshot, and then to those that only `others` have. */
int project_learn_ids(struct project *project, struct ctx *ctx, const struct projects *others);

/* The keys of its items, sorted. `left_out`, if not NULL, gets a sentence for each folder of specs
 * that is no item. */
int project_keys(struct strings *out, struct strings *left_out, struct ctx *ctx,
		 const struct project *project);
/* The same for the items in the archives, in no order. */
int project_archived_keys(struct strings *out, struct ctx *ctx, const struct project *project);
/* As project_keys(), for ids. */
int project_items(struct strings *out, struct strings *left_out, struct ctx *ctx,
		  const struct project *project);
const char *root_item_key(struct ctx *ctx, const struct root *root, const char *folder);
/* Whether that path in the spec folder is fit for an item. */
bool root_allows_folder(const struct root *root, const char *folder);

/* These take an id or a key. */
const char *project_item_key(const struct project *project, const char *id);
const struct root *project_item_root(const struct project *project, const char *id);
/* The key without the name of the root, which is what it was before the policy had `roots`. */
const char *project_item_folder(const struct project *project, const char *id);
const char *project_item_dir(struct ctx *ctx, const struct project *project, const char *id);
int project_has_item(bool *out, struct ctx *ctx, const struct project *project, const char *id);
/* The newest folder in the graph's archive that is named <id> or <date>-<id>; else *out is NULL. */
int project_find_archived(const char **out, struct ctx *ctx, const struct project *project,
			  const char *id);
/* The project in which to open the item in that folder of the archive. */
struct project *project_with_archived(struct ctx *ctx, const struct project *project,
				      const char *dir);
/* The project in which to open an item, whether it is archived or not; NULL if it is neither. */
int project_locate_item(const struct project **out, struct ctx *ctx, const struct project *project,
			const char *id);

/* The id of the item whose folder `path` lies in, or NULL. */
const char *project_item_of(struct ctx *ctx, const struct project *project, const char *path);
/* The same for a path in a graph's archive: the item's folder there, and its id. */
const char *project_archived_dir_of(struct ctx *ctx, const struct project *project,
				    const char *path);
/* The item, archived or not, in whose folder the path lies; else NULL. */
const char *project_folder_owner(struct ctx *ctx, const struct project *project, const char *path);

/* The ids of the items whose keys end in `name`, or only the one whose id or key it is. */
struct strings project_ids_like(struct ctx *ctx, const struct project *project, const char *name);
/* The only such id, and else `name` itself. */
const char *project_id_meant(struct ctx *ctx, const struct project *project, const char *name);
/* The same, but of several it is the only one in the set `changed`. Namesakes may have come since a
 * commit was made. */
const char *project_id_among(struct ctx *ctx, const struct project *project, const char *name,
			     const struct map *changed);
/* As message_mentions(), with the id that each name means. */
struct mentions project_mentions(struct ctx *ctx, const struct project *project,
				 struct span message);

#endif
