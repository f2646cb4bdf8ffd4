/* A plan as a whole: its name, sections, setup, ids and blockers. */
#include "common/qa/lint.h"

#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/base/timestamp.h"
#include "common/markdown/section.h"
#include "common/spec/ids.h"

static bool is_date(struct ctx *ctx, struct span text)
{
	const char *time = ctx_format(ctx, "%.*sT00:00:00Z", SPAN_ARG(text));
	int64_t seconds;

	return time_parse(&seconds, time) && str_eq(time_text(ctx, seconds), time);
}

static void check_name(struct qa_lint *lint)
{
	const char *name = path_base(lint->plan->path);
	const size_t len = strlen(name), frame = strlen("2026-01-31-" QA_SUFFIX);

	if (!str_eq(name, "-") &&
	    !(len > frame && str_ends(name, QA_SUFFIX) &&
	      is_date(lint->ctx, (struct span){ name, 10 }) && name[10] == '-' &&
	      strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == len - 3 &&
	      !strstr(name, "--")))
		QA_REPORT(lint, FILENAME, 1, name,
			  "name it YYYY-MM-DD-<topic>" QA_SUFFIX
			  ", with a real date and a topic in lower case");
}

static void check_source(struct qa_lint *lint, const struct section *source)
{
	static const char *const wanted[][2] = { { "type", "Type" },
						 { "base", "Base" },
						 { "date", "Date" } };
	const struct qa_fields fields = qa_fields_read(lint->ctx, lint->plan->doc, source);

	for (size_t i = 0; i < COUNT_OF(wanted); i++)
		if (!qa_field_text(lint->ctx, qa_field(&fields, wanted[i][0]), " ").n)
			QA_REPORT(lint, STRUCTURE, source->line, wanted[i][1],
				  "Source has no '%s'; add '- %s: ...'", wanted[i][1],
				  wanted[i][1]);
}

static void check_structure(struct qa_lint *lint)
{
	static const enum qa_part required[] = { QA_SOURCE, QA_CHANGES, QA_TOOLS };
	const struct qa_plan *plan = lint->plan;
	const struct section *first = plan->doc->sections.v;
	enum qa_part last = 0;

	if (!first || !str_after(first->key, "testplan") || !first->key[strlen("testplan")])
		QA_REPORT(lint, STRUCTURE, 1, "Test Plan",
			  "it must start with '# Test Plan: ' and a title");
	VEC_EACH (section, &plan->doc->sections) {
		const enum qa_part part = qa_part_of(section);

		if (part == QA_PARTS)
			continue;
		if (plan->parts[part] != section)
			QA_REPORT(lint, STRUCTURE, section->line, qa_part_titles[part],
				  "a second '%s'; join the two", qa_part_titles[part]);
		else if (part < last)
			QA_REPORT(lint, STRUCTURE, section->line, qa_part_titles[part],
				  "'%s' must come before '%s'", qa_part_titles[part],
				  qa_part_titles[last]);
		last = part;
	}
	for (size_t i = 0; i < COUNT_OF(required); i++)
		if (!plan->parts[required[i]] || !plan->parts[required[i]]->body.n)
			QA_REPORT(lint, STRUCTURE,
				  plan->parts[required[i]] ? plan->parts[required[i]]->line : 1,
				  qa_part_titles[required[i]],
				  "'## %s' is missing or empty; write it",
				  qa_part_titles[required[i]]);
	if (plan->parts[QA_SOURCE])
		check_source(lint, plan->parts[QA_SOURCE]);
	if (!plan->parts[QA_BLOCKERS])
		QA_REPORT(lint, NO_BLOCKERS, 1, qa_part_titles[QA_BLOCKERS],
			  "add '## Blockers / Findings', if only to say 'None found.'");
}

static void check_ids(struct qa_lint *lint)
{
	unsigned long next[2] = { 1, 1 };
	size_t count[2] = { 0, 0 };
	struct map seen = { 0 };

	VEC_EACH (scenario, &lint->plan->scenarios) {
		const bool backend = qa_is_backend(scenario);
		const char *prefix = backend ? "BE-" : "FE-", *id = scenario->id,
			   *digits = str_after(id, prefix);
		const char *wanted = ctx_format(lint->ctx, "%s%02lu", prefix, next[backend]);
		const uint32_t line = scenario->section->line;
		uint64_t number = next[backend];

		count[scenario->part == QA_BE] +=
			scenario->part == QA_BE || scenario->part == QA_FE;
		if (!digits || strlen(digits) < 2 || !str_to_number(&number, digits, 99999))
			QA_REPORT(lint, SCENARIO_ID, line, id,
				  "'%s' is no scenario id; start the heading with '%s:'", id,
				  wanted);
		else if (!map_add(lint->ctx, &seen, id))
			QA_REPORT(lint, SCENARIO_ID, line, id, "%s is used twice; the next is %s",
				  id, wanted);
		else if (scenario->part != (backend ? QA_BE : QA_FE))
			QA_REPORT(lint, SCENARIO_ID, line, id, "%s belongs under '%s'", id,
				  qa_part_titles[backend ? QA_BE : QA_FE]);
		else if (!str_eq(id, wanted))
			QA_REPORT(lint, SCENARIO_ID, line, id,
				  "%s is out of sequence; the next is %s", id, wanted);
		next[backend] = (unsigned long)number + 1;
	}
	for (enum qa_part part = QA_FE; part <= QA_BE; part++)
		if (lint->plan->parts[part] && !count[part == QA_BE])
			QA_REPORT(lint, EMPTY_SECTION, lint->plan->parts[part]->line,
				  qa_part_titles[part], "'%s' has no scenario; leave it out",
				  qa_part_titles[part]);
}

static void check_set(struct qa_lint *lint, const char *set)
{
	struct strings missing = { 0 };
	uint32_t line = 0;

	VEC_EACH (name, &lint->plan->names)
		line = !line && name->is_honoured && str_is_listed(name->name, set) ? name->line
										    : line;
	for (struct span rest = span_of(set), name; line && span_split(&name, &rest, ' ');)
		if (!qa_declares(lint->plan, name))
			strings_add(lint->ctx, &missing, span_dup(lint->ctx, name));
	if (missing.n)
		QA_REPORT(lint, SETUP, line, missing.v[0],
			  "this connection is incomplete; declare %s too",
			  strings_join(lint->ctx, &missing, ", "));
}

static void check_names(struct qa_lint *lint)
{
	VEC_EACH (each, &lint->plan->names) {
		const char *name = each->name;

		if (each->is_database &&
		    (strstr(name, "://") || strstr(name, "DSN") || str_ends(name, "_URL")))
			QA_REPORT(
				lint, SETUP, each->line, "DSN",
				"a DSN would put a password in a client's arguments; declare the connection's parts");
		else if (str_after(name, "mcp__"))
			QA_REPORT(lint, MCP, each->line, name,
				  "the runner cannot use %s, and its results are not redacted",
				  name);
		else if (!each->is_honoured)
			QA_REPORT(
				lint, SETUP_NAME, each->line, name,
				"'%s' is ignored: a name must start with QA_, or be part of a connection",
				name);
		else if (!each->is_database && !map_get(&lint->used, name) &&
			 !str_eq(name, "QA_BASE_URL"))
			QA_REPORT(lint, SETUP_NAME, each->line, name,
				  "no scenario uses %s; leave it out", name);
	}
	check_set(lint, QA_POSTGRES);
	check_set(lint, QA_MYSQL);
}

static void check_base_url(struct qa_lint *lint)
{
	uint32_t line;
	const struct span url = qa_base_url(&line, lint->plan);

	lint->needs_setup = !url.p && lint->plan->scenarios.n;
	if (!url.p || span_eq(url, "$QA_BASE_URL"))
		return;
	lint->host = qa_host(lint->ctx, url);
	if (!lint->host && span_find(url, "@"))
		QA_REPORT(lint, HOST, line, "Base URL",
			  "the base URL has an '@', which hides its real host; remove it");
	else if (!lint->host)
		QA_REPORT(lint, SETUP, line, "Base URL",
			  "the base URL must be http(s)://host[:port], in backticks");
	else if (!qa_host_is_allowed(lint->host, lint->allowed))
		QA_REPORT(lint, HOST, line, lint->host,
			  "'%s' is not a loopback host; test on localhost, or pass --allow-host",
			  lint->host);
}

static int count_lines(uint64_t *out, struct qa_lint *lint, const char *path)
{
	struct artifact *file;

	*out = UINT64_MAX; /* for no such file */
	if (!path || *path == '/')
		return 0;
	if (item_files_get(&file, lint->files, path) < 0 ||
	    item_files_load(lint->files, file, LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	if (entry_is_file(&file->entry))
		*out = file->text.p ? 0 : UINT32_MAX - 1;
	for (struct span rest = file->text, line; rest.p && span_split(&line, &rest, '\n');)
		++*out;
	return 0;
}

int qa_lint_citations(struct qa_lint *lint, const struct tags *tags, uint32_t line)
{
	VEC_EACH (citation, &tags->citations) {
		uint64_t *length = map_get(&lint->lengths, citation->path);

		if (!length) {
			map_put(lint->ctx, &lint->lengths, citation->path,
				length = NEW(lint->ctx, uint64_t));
			if (count_lines(length, lint,
					*citation->path == '/'
						? NULL
						: path_clean(lint->ctx, citation->path)) < 0)
				return -1;
		}
		if (*length == UINT64_MAX)
			QA_REPORT(lint, CITATION, line, citation->path,
				  "'%s' is not in %s; cite a path from the top", citation->path,
				  lint->files->snapshot->name);
		else if (citation->line > *length)
			QA_REPORT(lint, CITATION, line, citation->path,
				  "'%s' has no such line: it has %llu", citation->path,
				  (unsigned long long)*length);
	}
	return 0;
}

static struct strings ids_in(struct qa_lint *lint, const struct qa_entry *entry, const char *key)
{
	const struct span text = qa_field_text(lint->ctx, qa_field(&entry->fields, key), ", ");

	return qa_starts_with_none(text) ? (struct strings){ 0 } : ids_cited(lint->ctx, text);
}

struct links {
	struct map ids;   /* a set of all scenarios and blockers */
	struct map pairs; /* a set of "<key> <who lists> <whom>" */
};

static void note_links(struct qa_lint *lint, struct links *links, const struct qa_entry *entry,
		       const char *key)
{
	const struct strings ids = ids_in(lint, entry, key);

	map_add(lint->ctx, &links->ids, entry->id);
	VEC_EACH (id, &ids)
		map_add(lint->ctx, &links->pairs,
			ctx_format(lint->ctx, "%s %.40s %s", key, entry->id, *id));
}

/* What `entry` lists under `key` must exist, and list it back under `back`. */
static void check_links(struct qa_lint *lint, const struct links *links,
			const struct qa_entry *entry, const char *key, const char *back)
{
	const struct qa_field *field = qa_field(&entry->fields, key);
	const struct strings ids = field ? ids_in(lint, entry, key) : (struct strings){ 0 };

	VEC_EACH (id, &ids) {
		const bool exists = map_get(&links->ids, *id);

		if (!exists && (str_after(*id, "B") || str_after(*id, "FE")))
			QA_REPORT(lint, BLOCKER, field->lines.v[0].line, *id, "there is no %s",
				  *id);
		else if (exists && !map_get(&links->pairs, ctx_format(lint->ctx, "%s %s %.40s",
								      back, *id, entry->id)))
			QA_REPORT(
				lint, BLOCKER, field->lines.v[0].line, *id,
				"%s does not name %.40s in turn; Blocks and Blocked-by must agree",
				*id, entry->id);
	}
}

static int check_blocker(struct qa_lint *lint, const struct qa_entry *blocker)
{
	static const char *const wanted[][2] = { { "impactontesting impact", "Impact on testing" },
						 { "remediation", "Remediation" },
						 { "blocks", "Blocks" } };
	const uint32_t line = blocker->section->line;
	struct tags tags = { 0 };

	qa_untag(&tags, lint->ctx, blocker->section->title);
	if (!tags.citations.n)
		qa_untag(&tags, lint->ctx,
			 span_of(ctx_format(lint->ctx, "(%.*s)",
					    SPAN_ARG(blocker->section->title))));
	if (!tags.citations.n)
		QA_REPORT(lint, BLOCKER, line, blocker->id,
			  "%s cites no line; end its heading with (file:line)", blocker->id);
	for (size_t i = 0; i < COUNT_OF(wanted); i++)
		if (!qa_field_text(lint->ctx, qa_field(&blocker->fields, wanted[i][0]), " ").n)
			QA_REPORT(lint, BLOCKER, line, blocker->id, "%s has no '**%s:**'",
				  blocker->id, wanted[i][1]);
	return qa_lint_citations(lint, &tags, line);
}

int qa_lint(struct item_files *files, const struct sink *sink, const struct qa_plan *plan,
	    const struct strings *allowed)
{
	struct qa_lint lint = {
		.ctx = files->ctx, .files = files, .sink = sink, .plan = plan, .allowed = allowed
	};
	struct links links = { 0 };

	check_name(&lint);
	check_structure(&lint);
	check_base_url(&lint);
	check_ids(&lint);
	VEC_EACH (scenario, &plan->scenarios)
		note_links(&lint, &links, scenario, "blockedby");
	VEC_EACH (blocker, &plan->blockers)
		note_links(&lint, &links, blocker, "blocks");
	VEC_EACH (blocker, &plan->blockers) {
		check_links(&lint, &links, blocker, "blocks", "blockedby");
		if (check_blocker(&lint, blocker) < 0)
			return -1;
	}
	VEC_EACH (scenario, &plan->scenarios) {
		check_links(&lint, &links, scenario, "blockedby", "blocks");
		if (qa_lint_scenario(&lint, scenario) < 0)
			return -1;
	}
	if (lint.needs_setup && !plan->parts[QA_SETUP])
		QA_REPORT(&lint, SETUP, 1, "Setup",
			  "its scenarios need a URL, a credential or a database; add '## Setup'");
	check_names(&lint);
	qa_lint_text(&lint);
	return 0;
}
