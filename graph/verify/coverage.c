#include "graph/verify/coverage.h"

#include <expat.h>
#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "graph/change/blobs.h"
#include "graph/verify/junit.h"

enum line_state {
	LINE_UNMEASURED,
	LINE_MISSED,
	LINE_HIT,
};

struct measured_file {
	const char *path;
	struct added_lines added;
	uint8_t *states; /* one for each of those */
};

struct coverage_reader {
	const struct coverage_report *report;
	struct ctx *ctx;
	struct map by_base;     /* the tracked paths that have one file name */
	struct map by_reported; /* to a measured file, or to `none` */
	struct map by_path;
	VEC(struct measured_file *) files;
	struct measured_file none, *current;
	bool has_match;
	/* Of Cobertura. */
	XML_Parser parser;
	struct strings sources;
	struct buf text;
	bool in_source;
};

bool coverage_is_meant(struct span start)
{
	start = span_trim(start);
	return span_starts(start, "TN:") || span_starts(start, "SF:") ||
	       span_starts(start, "mode: ") ||
	       (span_find(start, "<coverage") && !span_find(start, "<testsuite"));
}

/* How many parts two paths end in alike; 0 if only their file names do, and both have other
 * folders. */
static size_t shared_parts(const char *a, const char *b)
{
	size_t i = strlen(a), j = strlen(b), parts = 0;

	for (; i && j && a[i - 1] == b[j - 1]; i--, j--)
		parts += a[i - 1] == '/';
	if ((!i || a[i - 1] == '/') && (!j || b[j - 1] == '/'))
		return parts + 1;
	return parts > 1 ? parts : 0;
}

/* Tools name files from the top, from their own folder, by a module, or as a container has them. */
static const char *find_tracked(const struct coverage_reader *reader, const char *reported)
{
	const struct strings *namesakes = map_get(&reader->by_base, path_base(reported));
	const char *inside = path_below(reported, reader->report->repo->work_tree), *best = NULL;
	size_t most = 0;

	if (!namesakes || inside)
		return namesakes && strings_have(namesakes, inside) ? inside : NULL;
	for (const char *dir = reader->report->name; *dir && *reported != '/';) {
		const char *path;

		dir = path_dir(reader->ctx, dir);
		path = path_clean(reader->ctx, path_join(reader->ctx, dir, reported));
		if (strings_have(namesakes, path))
			return path;
	}
	VEC_EACH (path, namesakes) {
		const size_t parts = shared_parts(*path, reported);

		best = parts > most ? *path : parts == most ? NULL : best;
		most = parts > most ? parts : most;
	}
	return best;
}

/* Go measures whole blocks, with their comments and braces. */
static bool is_a_statement(struct span line)
{
	line = span_skip(line, " \t\r\n{}()[];,");
	return line.n && !span_starts(line, "//");
}

struct added_lines coverage_lines(struct ctx *ctx, struct repo *repo,
				  const struct file_change *change)
{
	struct blobs blobs = { ctx, repo, .path = change->path };
	struct added_lines added = { 0 };
	struct span before, after;

	blobs_read(&before, &blobs, change->before);
	blobs_read(&after, &blobs, change->after);
	if (before.p && after.p)
		added = content_added_lines(ctx, before, after);
	VEC_KEEP(line, &added, is_a_statement(line->text));
	return added;
}

static struct measured_file *measure(struct coverage_reader *reader, const char *path)
{
	const struct file_change *change = changes_find(reader->report->change, path);
	struct measured_file *file = map_get(&reader->by_path, path);

	if (file || !change)
		return file ? file : &reader->none;
	file = NEW(reader->ctx, struct measured_file);
	file->path = change->path;
	file->added = coverage_lines(reader->ctx, reader->report->repo, change);
	file->states = ctx_zalloc(reader->ctx, file->added.n + 1, 1);
	map_put(reader->ctx, &reader->by_path, path, file);
	VEC_PUSH(reader->ctx, &reader->files, file);
	return file;
}

static void enter_file(struct coverage_reader *reader, struct span name)
{
	const char *reported = span_dup(reader->ctx, span_trim(name)), *path = NULL;

	reader->current = map_get(&reader->by_reported, reported);
	if (reader->current)
		return;
	for (size_t i = 0; !path && i < reader->sources.n; i++)
		path = find_tracked(reader, path_join(reader->ctx, reader->sources.v[i], reported));
	path = path ? path : find_tracked(reader, reported);
	reader->has_match |= path != NULL;
	reader->current = path ? measure(reader, path) : &reader->none;
	map_put(reader->ctx, &reader->by_reported, reported, reader->current);
}

static void mark(struct measured_file *file, unsigned long first, unsigned long last,
		 const char *hits)
{
	const uint8_t state = strtod(hits, NULL) > 0 ? LINE_HIT : LINE_MISSED;
	size_t low = 0;

	for (size_t high = file->added.n; low < high;) {
		const size_t middle = (low + high) / 2;

		if (file->added.v[middle].number < first)
			low = middle + 1;
		else
			high = middle;
	}
	for (; low < file->added.n && file->added.v[low].number <= last; low++)
		file->states[low] = state > file->states[low] ? state : file->states[low];
}

/* "SF:<path>", and then "DA:<line>,<hits>". */
static void read_lcov(struct coverage_reader *reader, struct span text)
{
	for (struct span line; span_split(&line, &text, '\n');) {
		if (span_eat(&line, "SF:"))
			enter_file(reader, line);
		else if (span_eat(&line, "DA:") && span_find(line, ","))
			mark(reader->current, strtoul(line.p, NULL, 10), strtoul(line.p, NULL, 10),
			     span_find(line, ",") + 1);
	}
}

/* "<path>:<line>.<column>,<line>.<column> <statements> <hits>" */
static void read_go_profile(struct coverage_reader *reader, struct span text)
{
	for (struct span line, last = { "", 0 }; span_split(&line, &text, '\n');) {
		const char *colon = span_find_last(line, ':'), *space = span_find_last(line, ' ');
		const char *comma = span_find_last(line, ',');

		if (!colon || !space || !comma || comma < colon || space < comma)
			continue;
		if (!span_same(last, span_between(line.p, colon)))
			enter_file(reader, last = span_between(line.p, colon));
		mark(reader->current, strtoul(colon + 1, NULL, 10), strtoul(comma + 1, NULL, 10),
		     space + 1);
	}
}

static void start_element(void *data, const XML_Char *name, const XML_Char **attributes)
{
	struct coverage_reader *reader = data;
	const unsigned long line = strtoul(xml_attribute(attributes, "number"), NULL, 10);

	reader->in_source = str_eq(name, "source");
	reader->text.n = 0;
	if (str_eq(name, "class"))
		enter_file(reader, span_of(xml_attribute(attributes, "filename")));
	else if (str_eq(name, "line"))
		mark(reader->current, line, line, xml_attribute(attributes, "hits"));
}

static void read_text(void *data, const XML_Char *text, int length)
{
	struct coverage_reader *reader = data;

	if (reader->in_source)
		buf_put(&reader->text, (struct span){ text, (size_t)length });
}

static void end_element(void *data, const XML_Char *name)
{
	struct coverage_reader *reader = data;

	(void)name;
	if (reader->in_source && reader->sources.n < LIMIT_NESTING)
		strings_add(reader->ctx, &reader->sources,
			    span_dup(reader->ctx, span_trim(buf_span(&reader->text))));
	reader->in_source = false;
}

/* Jest names a DTD, which is never fetched. Entities could be declared only in one that is here. */
static void refuse_entities(void *data, const XML_Char *name, const XML_Char *system,
			    const XML_Char *public, int has_subset)
{
	const struct coverage_reader *reader = data;

	(void)name;
	(void)system;
	(void)public;
	if (has_subset)
		XML_StopParser(reader->parser, XML_FALSE);
}

/* NULL if all is well. */
static const char *read_cobertura(struct coverage_reader *reader, struct span text)
{
	const char *problem = NULL;

	reader->parser = XML_ParserCreate("UTF-8");
	if (!reader->parser)
		return "there is no memory to read a report";
	XML_SetUserData(reader->parser, reader);
	XML_SetElementHandler(reader->parser, start_element, end_element);
	XML_SetCharacterDataHandler(reader->parser, read_text);
	XML_SetStartDoctypeDeclHandler(reader->parser, refuse_entities);
	if (XML_Parse(reader->parser, text.p, (int)text.n, XML_TRUE) != XML_STATUS_OK)
		problem = ctx_format(reader->report->ctx, "%s:%lu: this is no Cobertura report: %s",
				     reader->report->name,
				     (unsigned long)XML_GetCurrentLineNumber(reader->parser),
				     XML_GetErrorCode(reader->parser) == XML_ERROR_ABORTED
					     ? "entities are not read"
					     : XML_ErrorString(XML_GetErrorCode(reader->parser)));
	XML_ParserFree(reader->parser);
	return problem;
}

static void add_missed(struct run_facts *out, struct ctx *ctx, const struct measured_file *file)
{
	struct line_numbers missed = { 0 };

	for (size_t i = 0; i < file->added.n; i++)
		if (file->states[i] == LINE_MISSED)
			VEC_PUSH(ctx, &missed, (uint32_t)i + 1);
	VEC_PUSH(ctx, &out->uncovered,
		 (struct named_value){ file->path, line_numbers_text(ctx, &missed) });
}

void coverage_read(struct run_facts *out, const struct coverage_report *report, struct span text)
{
	struct ctx scratch = { 0 };
	struct coverage_reader reader = { report, &scratch, .text = BUF(&scratch) };
	const char *problem = NULL;

	reader.current = &reader.none;
	VEC_EACH (path, &report->tracked) {
		struct strings *namesakes = map_get(&reader.by_base, path_base(*path));

		if (!namesakes)
			map_put(&scratch, &reader.by_base, path_base(*path),
				namesakes = NEW(&scratch, struct strings));
		strings_add(&scratch, namesakes, *path);
	}
	text = span_trim(text);
	if (span_starts(text, "<"))
		problem = read_cobertura(&reader, text);
	else if (span_starts(text, "mode: "))
		read_go_profile(&reader, text);
	else
		read_lcov(&reader, text);
	if (!problem && !reader.has_match)
		problem = ctx_format(report->ctx,
				     "%s:1: its coverage matches no path of this repository",
				     report->name);
	out->coverage_note = problem ? problem : out->coverage_note;
	for (size_t i = 0; !problem && i < reader.files.n; i++)
		add_missed(out, report->ctx, reader.files.v[i]);
	ctx_release(&scratch);
}
