#include "common/spec/lanes.h"

#include "common/base/path.h"
#include "common/spec/policy.h"

static int read_optional(struct lane *lane, struct yaml_file *file, const struct yaml *map)
{
	if (yaml_read_count(&lane->max_lines, file, yaml_get(map, "maxLines")) < 0 ||
	    yaml_read_bool(&lane->only_reverts, file, yaml_get(map, "revert")) < 0)
		return -1;
	if (!lane->paths.n && !lane->max_lines && !lane->only_reverts)
		return yaml_fail(
			file, lane->line,
			"the lane '%s' is empty; give it 'paths', 'maxLines' or 'revert: true'",
			lane->name);
	return 0;
}

static int read_required(struct lane *lane, struct yaml_file *file, const struct yaml *map,
			 const struct policy *policy)
{
	if (!lane->paths.n)
		return yaml_fail(file, lane->line, "the lane '%s' is empty; give it 'paths'",
				 lane->name);
	if (yaml_read_list(&lane->require, file, yaml_get(map, "require")) < 0)
		return -1;
	if (!yaml_get(map, "approvals") && !yaml_get(map, "from"))
		return 0;
	lane->quorum = (struct quorum){ .lane = lane->name, .line = lane->line };
	return quorum_read(&lane->quorum, file, map, policy);
}

static int read_kind(struct lane *lane, struct yaml_file *file, const struct yaml *map)
{
	const char *item = yaml_get_text(map, "item");

	if (!str_eq(item, "optional") && !str_eq(item, "required"))
		return yaml_fail(file, item ? yaml_get(map, "item")->line : lane->line,
				 "the lane '%s' needs 'item: optional' or 'item: required'",
				 lane->name);
	lane->requires_item = str_eq(item, "required");
	VEC_EACH (value, map)
		if (str_is_listed(value->key, lane->requires_item ? "maxLines revert"
								  : "require approvals from"))
			return yaml_fail(file, value->key_line, "'%s' does not go with 'item: %s'",
					 value->key, item);
	return 0;
}

static int read_lane(struct lane *lane, struct yaml_file *file, const struct yaml *map,
		     const struct policy *policy)
{
	const struct yaml *paths = yaml_get(map, "paths");

	*lane = (struct lane){ .name = yaml_get_text(map, "name"), .line = map->line };
	if (map->kind != YAML_MAP || !lane->name || !*lane->name)
		return yaml_fail(
			file, map->line,
			"a lane needs a 'name', as in {name: small, maxLines: 30, item: optional}");
	if (yaml_expect_keys(file, map, "name item paths maxLines revert require approvals from") <
		    0 ||
	    read_kind(lane, file, map) < 0 || yaml_read_globs(&lane->paths, file, paths) < 0)
		return -1;
	if (paths && (!lane->paths.n || strings_have(&lane->paths, "")))
		return yaml_fail(file, paths->key_line, "the lane '%s' has empty 'paths'",
				 lane->name);
	return lane->requires_item ? read_required(lane, file, map, policy)
				   : read_optional(lane, file, map);
}

int lanes_read(struct lanes *out, struct yaml_file *file, const struct yaml *list,
	       const struct policy *policy)
{
	if (yaml_expect(file, list, YAML_LIST) < 0)
		return -1;
	for (size_t i = 0; list && i < list->n; i++) {
		struct lane lane;

		if (read_lane(&lane, file, &list->v[i], policy) < 0)
			return -1;
		VEC_EACH (earlier, out)
			if (str_eq(earlier->name, lane.name))
				return yaml_fail(file, lane.line,
						 "there is a lane '%s' already, on line %u",
						 lane.name, (unsigned)earlier->line);
		VEC_PUSH(file->ctx, out, lane);
	}
	return 0;
}

bool lane_has_path(const struct lane *lane, const char *path)
{
	VEC_EACH (glob, &lane->paths)
		if (path_is_selected(*glob, path))
			return true;
	return !lane->paths.n;
}

const struct lane *lanes_requiring(const struct lanes *lanes, const char *path)
{
	VEC_EACH (lane, lanes)
		if (lane->requires_item && lane_has_path(lane, path))
			return lane;
	return NULL;
}

const struct lane *lanes_find_revert(const struct lanes *lanes)
{
	VEC_EACH (lane, lanes)
		if (lane->only_reverts)
			return lane;
	return NULL;
}

bool lanes_have_required(const struct lanes *lanes)
{
	VEC_EACH (lane, lanes)
		if (lane->requires_item)
			return true;
	return false;
}

bool lanes_have_optional(const struct lanes *lanes)
{
	VEC_EACH (lane, lanes)
		if (!lane->requires_item)
			return true;
	return false;
}

/* NULL if the code fits. */
static const char *objection(struct ctx *ctx, const struct lane *lane,
			     const struct loose_code *code)
{
	size_t lines = 0;

	if (lane->only_reverts && !code->is_revert)
		return "takes only the revert of a whole approved change";
	VEC_EACH (file, &code->paths) {
		if (!lane_has_path(lane, file->path))
			return ctx_format(ctx, "does not have '%s'", file->path);
		if (file->is_special && !lane->only_reverts)
			return ctx_format(ctx, "takes no link and no change of mode, such as '%s'",
					  file->path);
		if (lane->max_lines && file->lines == UNMEASURED)
			return ctx_format(ctx, "counts lines, and '%s' is no text", file->path);
		lines += lane->max_lines ? file->lines : 0;
	}
	if (lines > lane->max_lines)
		return ctx_format(ctx, "takes %u changed lines, and this has %zu",
				  (unsigned)lane->max_lines, lines);
	return NULL;
}

const struct lane *lanes_admit(const char **why, struct ctx *ctx, const struct lanes *lanes,
			       const struct loose_code *code)
{
	struct strings objections = { 0 };

	*why = NULL;
	VEC_EACH (file, &code->paths) {
		const struct lane *required = lanes_requiring(lanes, file->path);

		if (!required)
			continue;
		*why = ctx_format(ctx, "the lane '%s' requires one for '%s'", required->name,
				  file->path);
		return NULL;
	}
	VEC_EACH (lane, lanes) {
		const char *text = lane->requires_item ? "" : objection(ctx, lane, code);

		if (!text)
			return lane;
		if (*text)
			strings_add(ctx, &objections,
				    ctx_format(ctx, "the lane '%s' %s", lane->name, text));
	}
	if (objections.n)
		*why = strings_join(ctx, &objections, "; ");
	return NULL;
}
