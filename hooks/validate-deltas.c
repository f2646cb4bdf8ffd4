/* Whether deltas can be applied to their living documents. See delta.h. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "hooks/delta.h"
#include "hooks/hook.h"

static const struct option options[] = {
	{ .name = "entry", .arg = "<words>", .help = "what opens the heading of an entry" },
	{ .name = "case", .arg = "<words>", .help = "what usually opens that of a case" },
	{ .name = "adds", .arg = "<heading>", .help = "the section of new entries" },
	{ .name = "changes", .arg = "<heading>", .help = "that of entries that are replaced" },
	{ .name = "removes", .arg = "<heading>", .help = "that of entries that go" },
	{ .name = "renames", .arg = "<heading>", .help = "that of 'FROM:' and 'TO:' lines" },
	{ .name = "keyword",
	  .plural = "keywords",
	  .arg = "<word>",
	  .many = true,
	  .help = "the text of an entry should have one of these" },
	{ .name = "living",
	  .arg = "<folder>",
	  .help = "where a delta's path leads to its living document" },
	{ .name = "stray",
	  .arg = "<files>",
	  .help = "other files, in which a delta would never be applied" },
	{ 0 },
};

/* One file, while it is checked. */
struct delta_check {
	struct call *call;
	const struct artifact *file;
	struct delta_words words;
	struct map by_name[DELTA_NONE]; /* the entries of each kind */
	struct map by_new_name;         /* the renames */
};

static int vet(struct ctx *ctx, const struct args *args)
{
	const struct delta_words words = delta_words_of(args);
	bool is_whole = words.entry && words.case_label;

	for (size_t kind = 0; kind < DELTA_NONE; kind++)
		is_whole &= words.sections[kind] != NULL;
	return is_whole
		       ? 0
		       : fail(ctx,
			      "it needs 'entry', 'case', 'adds', 'changes', 'removes' and 'renames'");
}

#define complain(check, rule, entry, ...)                                                          \
	report_finding(&(check)->call->sink, rule, (check)->file->entry.path, (entry)->line,       \
		       (entry)->name ? (entry)->name : "", __VA_ARGS__)

/* In capitals, and as a whole word. */
static bool has_word(struct span text, const char *word)
{
	for (struct span rest = text; (rest.p = span_find_word(rest, word));) {
		rest = span_between(rest.p, text.p + text.n);
		if (span_starts(rest, word))
			return true;
		rest = span_from(rest, strlen(word));
	}
	return false;
}

/* Lines such as "**Priority**: high" are its text only if it has no other. */
static struct span statement_of(struct ctx *ctx, struct span text)
{
	struct buf statement = BUF(ctx);

	for (struct span rest = text, line; span_split(&line, &rest, '\n');) {
		struct span label;
		struct span after = span_from(line, 2);

		if (!span_starts(line, "**") || !span_split(&label, &after, '*') ||
		    !span_starts(after, "*:"))
			buf_printf(&statement, "%.*s\n", SPAN_ARG(line));
	}
	return statement.n ? buf_span(&statement) : text;
}

static void check_body(struct delta_check *check, const struct delta_entry *entry)
{
	struct ctx *ctx = check->call->ctx;
	const struct strings keywords = args_all(ctx, check->call->args, "keyword");
	const struct span statement = statement_of(ctx, entry->text);
	bool has_keyword = !keywords.n;

	VEC_EACH (word, &keywords)
		has_keyword |= statement.n && has_word(statement, *word);
	if (span_starts(span_of(entry->name), "<!--"))
		complain(check, RULE_PLACEHOLDER, entry,
			 "this heading has only a comment for a name; fill it in");
	if (!statement.n)
		complain(check, RULE_DELTA_INVALID, entry,
			 "'%s' has no text; state it under its heading", entry->name);
	else if (!has_keyword)
		complain(check, RULE_DELTA_DOUBTFUL, entry, "the text of '%s' should say %s",
			 entry->name, strings_join(ctx, &keywords, " or "));
	if (!entry->has_filled_case)
		report_finding(&check->call->sink, RULE_SECTION_MISSING, check->file->entry.path,
			       entry->line,
			       ctx_format(ctx, "%s %s", check->words.entry, entry->name),
			       "'%s' has no filled '#### %s' under it; add one", entry->name,
			       check->words.case_label);
}

static void note_name(struct delta_check *check, struct map *names, const char *name,
		      struct delta_entry *entry)
{
	const struct delta_entry *first = map_get(names, name);

	if (first)
		complain(check, RULE_DELTA_INVALID, entry,
			 "'%s' is in '%s' already, on line %u; keep one", name,
			 check->words.sections[entry->kind], (unsigned)first->line);
	else
		map_put(check->call->ctx, names, name, entry);
}

static void check_entry(struct delta_check *check, struct delta_entry *entry)
{
	const char *const *sections = check->words.sections;

	if (entry->kind == DELTA_NONE) {
		complain(check, RULE_DELTA_DOUBTFUL, entry,
			 "'%s' will not be applied; move it under '## %s', '%s', '%s' or '%s'",
			 entry->name, sections[0], sections[1], sections[2], sections[3]);
		return;
	}
	if (entry->kind == DELTA_RENAMES && (!entry->name || !entry->new_name)) {
		complain(check, RULE_DELTA_INVALID, entry,
			 "a rename needs a 'FROM:' line and then a 'TO:' line; add the other");
		return;
	}
	note_name(check, &check->by_name[entry->kind], entry->name, entry);
	if (entry->kind == DELTA_RENAMES)
		note_name(check, &check->by_new_name, entry->new_name, entry);
	else if (entry->kind != DELTA_REMOVES)
		check_body(check, entry);
}

static void refuse_both(struct delta_check *check, const struct delta_entry *entry,
			const char *name, const struct delta_entry *other)
{
	if (other)
		complain(check, RULE_DELTA_INVALID, entry,
			 "'%s' is in '%s', and on line %u in '%s'; these contradict each other",
			 name, check->words.sections[entry->kind], (unsigned)other->line,
			 check->words.sections[other->kind]);
}

static const char *folded(struct ctx *ctx, const char *name)
{
	const struct strings words = strings_split(ctx, span_of(name), ' ');
	char *text = strings_join(ctx, &words, " ");

	for (char *c = text; *c; c++)
		*c = to_lower(*c);
	return text;
}

static void check_contradictions(struct delta_check *check, const struct delta *delta)
{
	const struct map *by_name = check->by_name;
	struct ctx *ctx = check->call->ctx;
	struct map removed = { 0 };

	VEC_EACH (entry, delta)
		if (entry->kind == DELTA_REMOVES)
			map_put(ctx, &removed, folded(ctx, entry->name), entry);
	VEC_EACH (entry, delta) {
		if (entry->kind == DELTA_ADDS || entry->kind == DELTA_CHANGES)
			refuse_both(check, entry, entry->name,
				    map_get(&by_name[DELTA_REMOVES], entry->name));
		if (entry->kind == DELTA_CHANGES)
			refuse_both(check, entry, entry->name,
				    map_get(&by_name[DELTA_ADDS], entry->name));
		if (entry->kind != DELTA_RENAMES || !entry->name || !entry->new_name)
			continue;
		refuse_both(check, entry, entry->name,
			    map_get(&by_name[DELTA_CHANGES], entry->name));
		refuse_both(check, entry, entry->name, map_get(&removed, folded(ctx, entry->name)));
		refuse_both(check, entry, entry->new_name,
			    map_get(&by_name[DELTA_ADDS], entry->new_name));
	}
}

/* Renames are applied first, and one may follow another. */
static const struct delta_entry *find_replaced(const struct delta_check *check,
					       const struct map *living, const char *name)
{
	for (size_t steps = 0; !map_get(living, name) && steps < LIMIT_NESTING; steps++) {
		const struct delta_entry *rename = map_get(&check->by_new_name, name);

		if (!rename)
			break;
		name = rename->name;
	}
	return map_get(living, name);
}

static void check_kept_cases(struct delta_check *check, const struct delta_entry *entry,
			     const struct delta_entry *replaced, const char *path)
{
	struct ctx *ctx = check->call->ctx;
	struct strings dropped = { 0 };
	struct map kept = { 0 };

	VEC_EACH (name, &entry->cases)
		++*map_counter(ctx, &kept, *name);
	VEC_EACH (name, &replaced->cases) {
		size_t *left = map_counter(ctx, &kept, *name);

		if (*left)
			--*left;
		else
			strings_add(ctx, &dropped, *name);
	}
	if (dropped.n)
		complain(
			check, RULE_DELTA_INVALID, entry,
			"'%s' replaces the whole entry at %s:%u, and leaves out %s; copy that here",
			entry->name, path, (unsigned)replaced->line, strings_sample(ctx, &dropped));
}

/* What is not there yet may come with other work, so that only warns. */
static int check_against_living(struct delta_check *check, const struct delta *delta)
{
	struct call *call = check->call;
	const char *folder = args_get(call->args, "living"),
		   *own = path_below(check->file->entry.path, call->dir);
	const char *path = folder && own ? path_clean(call->ctx, ctx_format(call->ctx, "./%s/%s/%s",
									    call->dir, folder, own))
					 : NULL;
	struct artifact *file;
	struct strings names = { 0 };
	struct map living = { 0 };
	struct delta entries = { 0 };

	if (!path || !(check->by_name[DELTA_CHANGES].n + check->by_name[DELTA_REMOVES].n +
		       check->by_name[DELTA_RENAMES].n))
		return 0;
	if (item_files_read(&file, call->files, path) < 0)
		return -1;
	if (hook_report_unusable(call, file))
		return 0;
	if (file->doc)
		entries = delta_read(call->ctx, file->doc, &check->words);
	VEC_EACH (entry, &entries)
		if (entry->kind == DELTA_NONE) {
			map_put(call->ctx, &living, entry->name, entry);
			strings_add(call->ctx, &names, entry->name);
		}
	VEC_EACH (entry, delta) {
		const struct delta_entry *replaced;

		if (entry->kind == DELTA_NONE || entry->kind == DELTA_ADDS || !entry->name)
			continue;
		replaced = find_replaced(check, &living, entry->name);
		if (!replaced)
			complain(
				check, RULE_DELTA_DOUBTFUL, entry,
				"%s has no '%s'%s; correct the name, unless other work adds it first",
				path, entry->name, did_you_mean(call->ctx, entry->name, &names));
		else if (entry->kind == DELTA_CHANGES)
			check_kept_cases(check, entry, replaced, path);
	}
	return 0;
}

static int check_file(struct call *call, const struct artifact *file)
{
	struct delta_check check = { call, file, .words = delta_words_of(call->args) };
	const struct delta delta = delta_read(call->ctx, file->doc, &check.words);
	const char *const *sections = check.words.sections;
	bool has_entry = false;

	VEC_EACH (entry, &delta) {
		check_entry(&check, entry);
		has_entry |= entry->kind != DELTA_NONE;
	}
	if (!delta.first_section)
		report_finding(&call->sink, RULE_PATTERN_MISSING, file->entry.path, 1, "",
			       "it has no delta; add '## %s', or '%s', '%s' or '%s'", sections[0],
			       sections[1], sections[2], sections[3]);
	else if (!has_entry)
		report_finding(&call->sink, RULE_PATTERN_MISSING, file->entry.path,
			       delta.first_section, "",
			       "no entry follows this heading; start one with '### %s <name>'",
			       check.words.entry);
	check_contradictions(&check, &delta);
	return check_against_living(&check, &delta);
}

static int check_strays(struct call *call, const struct map *judged)
{
	const struct delta_words words = delta_words_of(call->args);
	const char *names = args_get(call->args, "stray"), *wanted = call->args->operands.v[0];
	struct strings paths = { 0 };

	if (names && item_files_match(&paths, call->files, call->dir, names) < 0)
		return -1;
	VEC_EACH (path, &paths) {
		struct artifact *file;
		uint32_t line;

		if (map_get(judged, *path))
			continue;
		if (item_files_read(&file, call->files, *path) < 0)
			return -1;
		line = file->doc ? delta_read(call->ctx, file->doc, &words).first_section : 0;
		if (line || (file->doc && str_eq(path_base(*path), path_base(wanted))))
			report_finding(
				&call->sink, RULE_DELTA_INVALID, *path, line ? line : 1, "",
				"a delta in this file will not be applied; move it to a file such as %s",
				wanted);
	}
	return 0;
}

static int check(struct call *call)
{
	struct map judged = { 0 };

	VEC_EACH (operand, &call->args->operands) {
		struct artifacts files;

		if (hook_open(&files, call, *operand) < 0)
			return -1;
		VEC_EACH (file, &files) {
			map_add(call->ctx, &judged, (*file)->entry.path);
			if (check_file(call, *file) < 0)
				return -1;
		}
	}
	return check_strays(call, &judged);
}

const struct hook validate_deltas = {
	.name = "validate-deltas",
	.summary = "Check that deltas can be applied to their living documents.",
	.usage = "[<options>] <file>...",
	.options = options,
	.needs_files = true,
	.vet = vet,
	.check = check,
};
