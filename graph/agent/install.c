#include "graph/agent/install.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/stage.h"
#include "common/git/work-tree.h"
#include "common/os/file.h"
#include "common/os/store.h"
#include "common/spec/writer.h"
#include "common/text/encoding.h"
#include "common/text/json.h"
#include "graph/model/embedded.h"

#define AGENTS_FILE "AGENTS.md"
#define CLAUDE_FILE "CLAUDE.md"
/* The opening mark lists the tools, so that the section stays until the last is removed. */
#define BEGIN_MARK "<!-- git-loop begins:"
#define END_MARK "<!-- git-loop ends -->"

static const struct tool_settings {
	const char *tool, *path, *ready;
} all_settings[] = {
	{ "claude", ".claude/settings.json", "contrib/agent/claude-settings.json" },
	{ "claude", ".claude/settings.json", "contrib/agent/hooks/hooks.json" },
	{ "codex", ".codex/hooks.json", "contrib/agent/hooks/hooks.json" },
	{ "cursor", ".cursor/hooks.json", "contrib/agent/cursor-hooks.json" },
};

/* A file of the work tree, as it is and as it is to be. Empty means that there is none. */
struct user_file {
	const char *path; /* from the top, with links followed */
	struct span old, raw, text;
};

struct user_files {
	struct user_file **v;
	size_t n, cap;
};

static int set_content(struct user_file *file, struct ctx *ctx, struct span raw)
{
	file->raw = raw;
	return text_decode(&file->text, ctx, raw)
		       ? 0
		       : fail(ctx, "%s:1: binary data, not text", file->path);
}

/* AGENTS.md and CLAUDE.md are often one file under two names. */
static int open_file(struct user_file **out, struct user_files *files,
		     const struct agent_setup *setup, const char *path)
{
	struct ctx *ctx = setup->ctx;
	const char *top = file_real_path(ctx, setup->repo->work_tree);
	const char *real = file_real_path(ctx, path_join(ctx, top, path));

	if (real && !path_below(real, top))
		return refuse(ctx, "'%s' leads out of the work tree, to '%s'; nothing was written",
			      path, real);
	path = real ? path_below(real, top) : path;
	VEC_EACH (file, files) {
		*out = *file;
		if (str_eq((*file)->path, path))
			return 0;
	}
	*out = NEW(ctx, struct user_file);
	**out = (struct user_file){ .path = path, .old = span_of("") };
	VEC_PUSH(ctx, files, *out);
	if (real ? file_read_whole(&(*out)->old, ctx, real, LIMIT_ARTIFACT_BYTES) < 0
		 : writer_refuse_links(ctx, setup->repo, path) < 0)
		return -1;
	return set_content(*out, ctx, (*out)->old);
}

static bool find_element(size_t *index, const json_t *array, const json_t *element)
{
	for (*index = 0; *index < json_array_size(array); ++*index)
		if (json_equal(json_array_get(array, *index), element))
			return true;
	return false;
}

/* Adds the members and elements that it lacks. False if one of its values is of another kind. */
static bool add_missing(json_t *theirs, json_t *ours)
{
	const char *key;
	json_t *value;
	size_t at;

	if (json_typeof(theirs) != json_typeof(ours))
		return false;
	for (size_t i = 0; i < json_array_size(ours); i++)
		if (!find_element(&at, theirs, json_array_get(ours, i)))
			json_array_append(theirs, json_array_get(ours, i));
	json_object_foreach (ours, key, value) {
		if (!json_object_get(theirs, key))
			json_object_set(theirs, key, value);
		else if (!add_missing(json_object_get(theirs, key), value))
			return false;
	}
	return true;
}

/* Takes out our elements, and the lists and objects that this empties. True if it took any. */
static bool remove_ours(json_t *theirs, json_t *ours)
{
	bool has_changed = false;
	const char *key;
	json_t *value;
	size_t at;

	for (size_t i = 0; i < json_array_size(ours); i++)
		if (find_element(&at, theirs, json_array_get(ours, i)))
			has_changed |= json_array_remove(theirs, at) == 0;
	json_object_foreach (ours, key, value) {
		json_t *member = json_object_get(theirs, key);

		if (!remove_ours(member, value))
			continue;
		has_changed = true;
		if (!json_array_size(member) && !json_object_size(member))
			json_object_del(theirs, key);
	}
	return has_changed;
}

/* Such as Cursor's "version". */
static bool has_only_our_values(json_t *theirs, const json_t *ours)
{
	const char *key;
	json_t *value;

	json_object_foreach (theirs, key, value)
		if (!json_equal(value, json_object_get(ours, key)))
			return false;
	return true;
}

enum direction {
	INSTALL,
	UNINSTALL,
};

static int edit_settings(struct user_file *file, struct ctx *ctx, const char *ready,
			 enum direction direction)
{
	json_t *theirs, *ours, *before;
	char *dumped;
	int rc;

	if (direction == UNINSTALL && !span_find(file->text, "git-loop") &&
	    !span_find(file->text, "git loop-"))
		return 0;
	if (json_parse(&theirs, ctx, file->path,
		       span_trim(file->text).n ? file->text : span_of("{}")) < 0 ||
	    json_parse(&ours, ctx, ready, span_of(template_shipped(ready))) < 0)
		return -1;
	before = json_own(ctx, json_deep_copy(theirs));
	if (direction == INSTALL && !add_missing(theirs, ours))
		return fail(
			ctx,
			"%s:1: its lists and objects are not where the tool has them; nothing was written",
			file->path);
	if (direction == UNINSTALL && remove_ours(theirs, ours) &&
	    has_only_our_values(theirs, ours))
		return set_content(file, ctx, span_of(""));
	if (json_equal(before, theirs))
		return 0;
	dumped = json_dumps(theirs, JSON_INDENT(2) | JSON_REAL_PRECISION(15));
	rc = set_content(file, ctx, span_of(ctx_format(ctx, "%s\n", dumped)));
	free(dumped);
	return rc;
}

/* Our part of a Markdown file: empty and at the end, if it has none. */
struct marked_section {
	struct edit place;
	struct strings tools;
};

static int find_section(struct marked_section *out, const struct user_file *file, struct ctx *ctx)
{
	const struct span text = file->text;
	const char *begin = span_find(text, BEGIN_MARK), *names, *end;

	*out = (struct marked_section){ .place.at = text.n };
	if (!begin)
		return 0;
	end = strstr(begin, END_MARK);
	if (!end)
		return fail(ctx,
			    "%s: '" BEGIN_MARK "' has no '" END_MARK "' after it; put that back",
			    file->path);
	end += strlen(END_MARK);
	names = begin + strlen(BEGIN_MARK);
	out->tools = strings_split(ctx, span_between(names, strstr(names, "-->")), ' ');
	out->place = (struct edit){ .at = (size_t)(begin - text.p),
				    .len = (size_t)(end + (*end == '\n') - begin) };
	return 0;
}

static int edit_section(struct user_file *file, struct ctx *ctx, const char *body,
			const struct strings *tools, enum direction direction)
{
	struct marked_section section;
	struct strings kept = { 0 };
	struct edit *edit = &section.place;
	const char *gap = "";

	if (find_section(&section, file, ctx) < 0)
		return -1;
	VEC_EACH (tool, &section.tools)
		if (direction == INSTALL || !strings_have(tools, *tool))
			strings_add(ctx, &kept, *tool);
	for (size_t i = 0; direction == INSTALL && i < tools->n; i++)
		strings_add_once(ctx, &kept, tools->v[i]);
	if (!edit->len && file->text.n)
		gap = file->text.p[file->text.n - 1] == '\n' ? "\n" : "\n\n";
	edit->text = kept.n ? ctx_format(ctx, "%s" BEGIN_MARK " %s -->\n\n%s\n" END_MARK "\n", gap,
					 strings_join(ctx, &kept, " "), body)
			    : "";
	/* The blank line that came with it goes too. */
	if (!kept.n && edit->len && edit->at >= 2 &&
	    span_starts(span_from(file->text, edit->at - 2), "\n\n"))
		*edit = (struct edit){ edit->at - 1, edit->len + 1, "" };
	return set_content(file, ctx, text_edit(ctx, file->raw, &(struct edits){ edit, 1, 0 }));
}

/* Claude Code reads CLAUDE.md, which can import the other. */
static int edit_instructions(struct user_files *files, const struct agent_setup *setup,
			     enum direction direction)
{
	const char *claude_only = "claude";
	struct user_file *agents, *claude;
	struct ctx *ctx = setup->ctx;

	if (open_file(&agents, files, setup, AGENTS_FILE) < 0 ||
	    edit_section(agents, ctx, template_shipped("agents-section.md"), &setup->tools,
			 direction) < 0)
		return -1;
	if (!strings_have(&setup->tools, claude_only))
		return 0;
	if (open_file(&claude, files, setup, CLAUDE_FILE) < 0)
		return -1;
	if (claude == agents || (direction == INSTALL && span_find(claude->text, "@" AGENTS_FILE)))
		return 0;
	return edit_section(claude, ctx, "@" AGENTS_FILE "\n",
			    &(struct strings){ &claude_only, 1, 0 }, direction);
}

/* It is staged, unless that would stage the user's own edits or an ignored file. */
static int save(struct agent_setup *setup, const struct user_file *file)
{
	struct ctx *ctx = setup->ctx;
	const char *path = file->path, *on_disk = path_join(ctx, setup->repo->work_tree, path);
	struct strings unstaged;
	struct stat info = { .st_mode = 0666 };
	bool is_staged;

	stat(on_disk, &info);
	if (files_list(&unstaged, ctx, setup->repo, FILES_UNSTAGED, &STRINGS(path)) < 0 ||
	    dir_make(ctx, path_dir(ctx, on_disk)) < 0 ||
	    (file->raw.n && file_replace(ctx, on_disk, file->raw, info.st_mode & 0777) < 0))
		return -1;
	if (!file->raw.n && unlink(on_disk) == 0 && strchr(path, '/'))
		rmdir(path_dir(ctx, on_disk));
	is_staged = !unstaged.n && index_add(ctx, setup->repo, &STRINGS(path)) == 0;
	strings_add(ctx, &setup->news,
		    ctx_format(ctx, "%s %s%s", file->raw.n ? "wrote" : "removed", path,
			       is_staged ? ", and staged that" : ", which is not staged"));
	strings_add(ctx, &setup->written, path);
	return 0;
}

static int apply(struct agent_setup *setup, enum direction direction)
{
	struct user_files files = { 0 };
	struct user_file *file;

	if (edit_instructions(&files, setup, direction) < 0)
		return -1;
	for (const struct tool_settings *each = all_settings;
	     each < all_settings + COUNT_OF(all_settings); each++)
		if (strings_have(&setup->tools, each->tool) &&
		    (open_file(&file, &files, setup, each->path) < 0 ||
		     edit_settings(file, setup->ctx, each->ready, direction) < 0))
			return -1;
	VEC_EACH (each, &files)
		if (!span_same((*each)->old, (*each)->raw) && save(setup, *each) < 0)
			return -1;
	VEC_EACH (tool, &setup->tools)
		if ((direction == INSTALL ? ready_harness_add : ready_harness_remove)(setup,
										      *tool) < 0)
			return -1;
	return 0;
}

int agent_tools_install(struct agent_setup *setup)
{
	return apply(setup, INSTALL);
}

int agent_tools_uninstall(struct agent_setup *setup)
{
	struct user_files files = { 0 };
	struct marked_section section;
	struct user_file *agents;

	if (setup->tools.n)
		return apply(setup, UNINSTALL);
	/* Only those that were set up. An AGENTS.md that cannot be read was not written by us. */
	if (open_file(&agents, &files, setup, AGENTS_FILE) < 0)
		return 0;
	if (find_section(&section, agents, setup->ctx) < 0)
		return -1;
	setup->tools = section.tools;
	return setup->tools.n ? apply(setup, UNINSTALL) : 0;
}
