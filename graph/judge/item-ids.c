#include "graph/judge/item-ids.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/record/record.h"

#define DATE_LENGTH strlen("2026-01-31-")
/* Before the key of an item that lies in no root or group, if another item has that as its id. */
#define UNGROUPED "./"

static void name_item(struct item_ids *ids, struct ctx *ctx, const char *key, const char *id)
{
	map_put(ctx, &ids->id_by_key, key, ctx_strdup(ctx, id));
	map_put(ctx, &ids->key_by_id, id, ctx_strdup(ctx, key));
}

static const char *id_of_key(struct ctx *ctx, const struct item_ids *ids, const char *key)
{
	const char *id = ids ? map_get(&ids->id_by_key, key) : key;

	if (id)
		return id;
	return map_get(&ids->key_by_id, key) ? ctx_format(ctx, UNGROUPED "%s", key) : key;
}

void item_ids_add(struct item_ids *ids, struct ctx *ctx, const struct strings *keys)
{
	struct strings new = { 0 };

	VEC_EACH (key, keys) {
		struct strings *namesakes = map_get(&ids->keys_by_name, path_base(*key));

		if (!namesakes)
			map_put(ctx, &ids->keys_by_name, path_base(*key),
				namesakes = NEW(ctx, struct strings));
		if (strings_have(namesakes, *key))
			continue;
		strings_add(ctx, namesakes, *key);
		strings_add(ctx, &new, *key);
	}
	VEC_EACH (key, &new) {
		const struct strings *namesakes = map_get(&ids->keys_by_name, path_base(*key));

		name_item(ids, ctx, *key,
			  namesakes->n == 1 ? path_base(*key) : id_of_key(ctx, ids, *key));
	}
}

const char *root_item_key(struct ctx *ctx, const struct root *root, const char *folder)
{
	return root->name ? path_join(ctx, root->name, folder) : folder;
}

bool root_allows_folder(const struct root *root, const char *folder)
{
	const char *archive = root->graph->archive;

	if (str_eq(folder, archive) || (archive && path_below(folder, archive)))
		return false;
	if (!root->graph->has_groups)
		return id_is_valid(folder);
	return item_id_is_valid(folder) && !strstr(folder, "/" RECORDS_DIR "/") &&
	       !str_ends(folder, "/" RECORDS_DIR);
}

enum folder_place {
	OUTSIDE_ITEMS,
	INSIDE_ITEM,
};

/*
 * Records make a folder an item, whatever becomes of its other files and of the folders above it.
 * The graph's shape, or the file of a one-file item, does so only outside other items.
 */
static int is_item_folder(bool *out, struct ctx *ctx, struct snapshot *snapshot,
			  const struct root *root, const char *dir, enum folder_place place)
{
	struct strings signs = { root->graph->shape.v,
				 place == OUTSIDE_ITEMS ? root->graph->shape.n : 0, 0 };
	struct entry entry = { 0 };

	*out = true;
	if (!root->graph->shape.n)
		return 0;
	strings_add(ctx, &signs, RECORDS_DIR);
	if (place == OUTSIDE_ITEMS && root->allows_quick)
		strings_add(ctx, &signs, quick_graph->roles.requirements);
	for (size_t i = 0; !entry.mode && i < signs.n; i++)
		if (snapshot_find(&entry, ctx, snapshot, path_join(ctx, dir, signs.v[i])) < 0)
			return -1;
	*out = entry.mode;
	return 0;
}

struct listing {
	struct ctx *ctx;
	struct snapshot *snapshot;
	struct strings *keys, *left_out;
	size_t folders_seen;
};

/* A folder that is no item may hold some, which a graph without groups does not look for. */
static int note_nested(struct listing *listing, const struct root *root, const char *dir)
{
	struct ctx *ctx = listing->ctx;
	bool is_item = false;
	struct strings names;

	if (snapshot_folders(&names, ctx, listing->snapshot, dir) < 0)
		return -1;
	for (size_t i = 0; !is_item && i < names.n; i++)
		if (is_item_folder(&is_item, ctx, listing->snapshot, root,
				   path_join(ctx, dir, names.v[i]), OUTSIDE_ITEMS) < 0)
			return -1;
	if (is_item)
		strings_add(
			ctx, listing->left_out,
			ctx_format(
				ctx,
				"the specs in '%s' are not checked, since they are a folder too deep; move them up into '%s'",
				dir, root->spec_dir));
	return 0;
}

/* `group` is a path in the spec folder, or "". */
static int list_group(struct listing *listing, const struct root *root, const char *group,
		      enum folder_place place, unsigned depth)
{
	struct ctx *ctx = listing->ctx;
	struct strings names;

	if (snapshot_folders(&names, ctx, listing->snapshot,
			     *group ? path_join(ctx, root->spec_dir, group) : root->spec_dir) < 0)
		return -1;
	listing->folders_seen += names.n;
	if (depth > LIMIT_NESTING || listing->folders_seen > LIMIT_FILES)
		return fail(
			ctx,
			"'%s' holds more folders than the limit of %d, or nests them deeper than %d",
			root->spec_dir, LIMIT_FILES, LIMIT_NESTING);
	VEC_EACH (name, &names) {
		const char *folder = path_join(ctx, group, *name),
			   *dir = path_join(ctx, root->spec_dir, folder);
		bool is_item;

		if (listing->left_out && place == OUTSIDE_ITEMS && !id_is_valid(*name) &&
		    !is_one_of(**name, "._"))
			strings_add(
				ctx, listing->left_out,
				ctx_format(
					ctx,
					"'%s' is not checked: an id holds only letters, digits, '.', '_' and '-'",
					dir));
		if (!root_allows_folder(root, folder))
			continue;
		if (is_item_folder(&is_item, ctx, listing->snapshot, root, dir, place) < 0)
			return -1;
		if (is_item)
			strings_add(ctx, listing->keys, root_item_key(ctx, root, folder));
		else if (listing->left_out && !root->graph->has_groups &&
			 note_nested(listing, root, dir) < 0)
			return -1;
		if (root->graph->has_groups &&
		    list_group(listing, root, folder, is_item ? INSIDE_ITEM : place, depth + 1) < 0)
			return -1;
	}
	return 0;
}

int project_keys(struct strings *out, struct strings *left_out, struct ctx *ctx,
		 const struct project *project)
{
	const struct strings dirs = roots_spec_dirs(ctx, &project->roots);
	struct listing listing = { ctx, project->snapshot, out, left_out, 0 };

	*out = (struct strings){ 0 };
	if (snapshot_expect(ctx, project->snapshot, &dirs) < 0)
		return -1;
	VEC_EACH (root, &project->roots)
		if (list_group(&listing, root, "", OUTSIDE_ITEMS, 0) < 0)
			return -1;
	strings_sort(out);
	return 0;
}

int project_items(struct strings *out, struct strings *left_out, struct ctx *ctx,
		  const struct project *project)
{
	if (project_keys(out, left_out, ctx, project) < 0)
		return -1;
	VEC_EACH (key, out)
		*key = id_of_key(ctx, project->ids, *key);
	return 0;
}

/* The id in "<id>" or "2026-01-31-<id>". */
static const char *without_date(const char *folder)
{
	return strspn(folder, "0123456789-") >= DATE_LENGTH ? folder + DATE_LENGTH : folder;
}

static int list_archive(struct strings *out, struct ctx *ctx, const struct project *project,
			const struct root *root)
{
	*out = (struct strings){ 0 };
	if (!root->graph->archive)
		return 0;
	return snapshot_folders(out, ctx, project->snapshot,
				path_join(ctx, root->spec_dir, root->graph->archive));
}

int project_archived_keys(struct strings *out, struct ctx *ctx, const struct project *project)
{
	*out = (struct strings){ 0 };
	VEC_EACH (root, &project->roots) {
		struct strings folders;

		if (list_archive(&folders, ctx, project, root) < 0)
			return -1;
		VEC_EACH (name, &folders)
			strings_add(ctx, out, root_item_key(ctx, root, without_date(*name)));
	}
	return 0;
}

int project_learn_ids(struct project *project, struct ctx *ctx, const struct projects *others)
{
	struct strings keys;
	struct item_ids *ids;

	project->ids = NULL;
	if (!project->roots.v[0].name && !project->roots.v[0].graph->has_groups)
		return 0;
	project->ids = ids = NEW(ctx, struct item_ids);
	for (size_t i = 0; i <= (others ? others->n : 0); i++) {
		struct project each = *project;

		each.snapshot = i ? others->v[i - 1]->snapshot : project->snapshot;
		if (project_keys(&keys, NULL, ctx, &each) < 0)
			return -1;
		item_ids_add(ids, ctx, &keys);
	}
	if (project_archived_keys(&keys, ctx, project) < 0)
		return -1;
	item_ids_add(ids, ctx, &keys);
	return 0;
}

const char *project_item_key(const struct project *project, const char *id)
{
	const char *key = project->ids ? map_get(&project->ids->key_by_id, id) : id;

	if (key)
		return key;
	return str_after(id, UNGROUPED) ? id + strlen(UNGROUPED) : id;
}

/* NULL if the policy has `roots`, and the key starts with none of them. */
static const struct root *root_of_key(const struct project *project, const char *key)
{
	const size_t length = strcspn(key, "/");

	if (!project->roots.v[0].name)
		return project->roots.v;
	return key[length] ? roots_named(&project->roots, (struct span){ key, length }) : NULL;
}

const struct root *project_item_root(const struct project *project, const char *id)
{
	const struct root *root = root_of_key(project, project_item_key(project, id));

	return root ? root : project->roots.v;
}

const char *project_item_folder(const struct project *project, const char *id)
{
	const char *key = project_item_key(project, id);
	const struct root *root = root_of_key(project, key);

	return root && root->name ? key + strlen(root->name) + 1 : key;
}

const char *project_item_dir(struct ctx *ctx, const struct project *project, const char *id)
{
	if (project->archived)
		return project->archived;
	return path_join(ctx, project_item_root(project, id)->spec_dir,
			 project_item_folder(project, id));
}

int project_has_item(bool *out, struct ctx *ctx, const struct project *project, const char *id)
{
	const char *key = project_item_key(project, id), *dir = project_item_dir(ctx, project, id);
	const struct root *root = root_of_key(project, key);
	bool is_inside = false;
	struct entry entry;

	*out = false;
	if (!root || !root_allows_folder(root, project_item_folder(project, id)))
		return 0;
	if (snapshot_find(&entry, ctx, project->snapshot, dir) < 0)
		return -1;
	if (entry.mode != MODE_TREE)
		return 0;
	for (const char *above = path_dir(ctx, dir);
	     !project->archived && !is_inside && path_below(above, root->spec_dir);
	     above = path_dir(ctx, above))
		if (is_item_folder(&is_inside, ctx, project->snapshot, root, above, OUTSIDE_ITEMS) <
		    0)
			return -1;
	return is_item_folder(out, ctx, project->snapshot, root, dir,
			      is_inside ? INSIDE_ITEM : OUTSIDE_ITEMS);
}

int project_find_archived(const char **out, struct ctx *ctx, const struct project *project,
			  const char *id)
{
	const struct root *root = root_of_key(project, project_item_key(project, id));
	const char *folder = project_item_folder(project, id);
	struct strings names = { 0 };

	*out = NULL;
	if (root && list_archive(&names, ctx, project, root) < 0)
		return -1;
	for (size_t i = 0; root && i < names.n; i++)
		if (str_eq(without_date(names.v[i]), folder) || str_eq(names.v[i], folder))
			*out = ctx_format(ctx, "%s/%s/%s", root->spec_dir, root->graph->archive,
					  names.v[i]);
	return 0;
}

struct project *project_with_archived(struct ctx *ctx, const struct project *project,
				      const char *dir)
{
	struct project *copy = memcpy(NEW(ctx, struct project), project, sizeof(*project));

	copy->archived = dir;
	return copy;
}

int project_locate_item(const struct project **out, struct ctx *ctx, const struct project *project,
			const char *id)
{
	const char *archived;
	bool present;

	*out = project;
	if (project_has_item(&present, ctx, project, id) < 0)
		return -1;
	if (present)
		return 0;
	*out = NULL;
	if (project_find_archived(&archived, ctx, project, id) < 0)
		return -1;
	if (archived)
		*out = project_with_archived(ctx, project, archived);
	return 0;
}

const char *project_item_of(struct ctx *ctx, const struct project *project, const char *path)
{
	const struct root *root = roots_holding(&project->roots, path);
	const char *rest = root ? path_below(path, root->spec_dir) : "", *folder;

	if (!root || !strchr(rest, '/'))
		return NULL;
	/* The innermost item that is known. */
	for (folder = path_dir(ctx, rest); root->graph->has_groups && project->ids && *folder;
	     folder = path_dir(ctx, folder)) {
		const char *key = root_item_key(ctx, root, folder);

		if (map_get(&project->ids->id_by_key, key))
			return id_of_key(ctx, project->ids, key);
	}
	folder = ctx_strndup(ctx, rest, strcspn(rest, "/"));
	return root_allows_folder(root, folder)
		       ? id_of_key(ctx, project->ids, root_item_key(ctx, root, folder))
		       : NULL;
}

const char *project_archived_dir_of(struct ctx *ctx, const struct project *project,
				    const char *path)
{
	const struct root *root = roots_holding(&project->roots, path);
	const char *rest =
		root && root->graph->archive
			? path_below(path, path_join(ctx, root->spec_dir, root->graph->archive))
			: NULL;

	return rest && strchr(rest, '/') ? span_dup(ctx, span_between(path, strchr(rest, '/')))
					 : NULL;
}

static const char *project_archived_item_of(struct ctx *ctx, const struct project *project,
					    const char *path)
{
	const struct root *root = roots_holding(&project->roots, path);
	const char *dir = project_archived_dir_of(ctx, project, path);
	const char *folder = dir ? without_date(path_base(dir)) : NULL;

	if (!root || !folder || !root_allows_folder(root, folder))
		return NULL;
	return id_of_key(ctx, project->ids, root_item_key(ctx, root, folder));
}

const char *project_folder_owner(struct ctx *ctx, const struct project *project, const char *path)
{
	const char *id = project_item_of(ctx, project, path);

	return id ? id : project_archived_item_of(ctx, project, path);
}

struct strings project_ids_like(struct ctx *ctx, const struct project *project, const char *name)
{
	const struct item_ids *ids = project->ids;
	const struct strings *namesakes = ids ? map_get(&ids->keys_by_name, path_base(name)) : NULL;
	struct strings found = { 0 };

	if (!namesakes)
		return found;
	if (map_get(&ids->id_by_key, project_item_key(project, name))) {
		strings_add(ctx, &found, id_of_key(ctx, ids, project_item_key(project, name)));
		return found;
	}
	VEC_EACH (key, namesakes)
		if (str_ends(*key, ctx_format(ctx, "/%s", name)))
			strings_add(ctx, &found, id_of_key(ctx, ids, *key));
	return found;
}

const char *project_id_meant(struct ctx *ctx, const struct project *project, const char *name)
{
	const struct strings found = project_ids_like(ctx, project, name);

	return found.n == 1 ? found.v[0] : name;
}

const char *project_id_among(struct ctx *ctx, const struct project *project, const char *name,
			     const struct map *changed)
{
	const struct strings namesakes = project_ids_like(ctx, project, name);
	struct strings meant = { 0 };

	VEC_EACH (id, &namesakes)
		if (namesakes.n == 1 || map_get(changed, *id))
			strings_add(ctx, &meant, *id);
	return meant.n == 1 ? meant.v[0] : name;
}

struct mentions project_mentions(struct ctx *ctx, const struct project *project,
				 struct span message)
{
	const struct mentions mentions = message_mentions(ctx, message);

	VEC_EACH (name, &mentions.names)
		*name = project_id_meant(ctx, project, *name);
	return mentions;
}
