#include "common/record/run.h"

#include <stdlib.h>

#include "common/base/limits.h"
#include "common/text/yaml-edit.h"

const char *named_value_of(const struct named_values *values, const char *name)
{
	VEC_EACH (each, values)
		if (str_eq(each->name, name))
			return each->value;
	return NULL;
}

void test_counts_add(struct test_counts *sum, struct test_counts more)
{
	sum->known |= more.known;
	sum->passed += more.passed;
	sum->failed += more.failed;
	sum->skipped += more.skipped;
	sum->by_hand += more.by_hand;
}

bool test_counts_are_none(struct test_counts counts)
{
	return counts.known && !counts.passed && !counts.failed;
}

const char *test_counts_text(struct ctx *ctx, struct test_counts counts)
{
	struct buf text = BUF(ctx);

	if (counts.known)
		buf_printf(&text, "%u passed", (unsigned)counts.passed);
	if (counts.failed)
		buf_printf(&text, ", %u failed", (unsigned)counts.failed);
	if (counts.skipped)
		buf_printf(&text, ", %u skipped", (unsigned)counts.skipped);
	if (counts.by_hand)
		buf_printf(&text, ", %u by hand", (unsigned)counts.by_hand);
	return buf_text(&text);
}

const char *line_numbers_text(struct ctx *ctx, const struct line_numbers *lines)
{
	struct buf text = BUF(ctx);

	for (size_t first = 0, last; first < lines->n; first = last + 1) {
		for (last = first; last + 1 < lines->n && lines->v[last + 1] == lines->v[last] + 1;)
			last++;
		buf_printf(&text, "%s%u", first ? ", " : "", (unsigned)lines->v[first]);
		if (last > first)
			buf_printf(&text, "-%u", (unsigned)lines->v[last]);
	}
	return lines->n ? buf_text(&text) : "none";
}

struct line_numbers line_numbers_read(struct ctx *ctx, const char *text)
{
	struct line_numbers lines = { 0 };

	for (struct span rest = span_of(text), range; span_split(&range, &rest, ',');) {
		char *end;
		unsigned long line = strtoul(range.p, &end, 10);
		const unsigned long last = *end == '-' ? strtoul(end + 1, NULL, 10) : line;

		for (; line > (lines.n ? lines.v[lines.n - 1] : 0) && line <= last &&
		       last <= UINT32_MAX && lines.n < LIMIT_BLOCKS;
		     line++)
			VEC_PUSH(ctx, &lines, (uint32_t)line);
	}
	return lines;
}

static int read_count(uint32_t *out, struct yaml_file *file, const struct yaml *counts,
		      const char *key)
{
	const char *text = yaml_get_text(counts, key);
	uint64_t number;

	if (!text || !str_to_number(&number, text, UINT32_MAX))
		return yaml_fail(file, counts->line, "'counts' needs a number for '%s'", key);
	*out = (uint32_t)number;
	return 0;
}

static int read_values(struct named_values *out, struct yaml_file *file, const struct yaml *list,
		       const char *name, const char *value)
{
	if (yaml_expect(file, list, YAML_LIST) < 0)
		return -1;
	for (size_t i = 0; list && i < list->n; i++) {
		const struct named_value each = { yaml_get_text(&list->v[i], name),
						  yaml_get_text(&list->v[i], value) };

		if (!each.name || !each.value)
			return yaml_fail(file, list->v[i].line,
					 "an entry of '%s' needs '%s' and '%s'", list->key, name,
					 value);
		VEC_PUSH(file->ctx, out, each);
	}
	return 0;
}

int run_facts_read(struct run_facts *out, struct yaml_file *file, const struct yaml *top)
{
	const struct yaml *counts = yaml_get(top, "counts");

	if (yaml_read_text(&out->proves, file, yaml_get(top, "proves")) < 0 ||
	    yaml_read_bool(&out->red, file, yaml_get(top, "red")) < 0 ||
	    yaml_read_bool(&out->overrides, file, yaml_get(top, "overrides")) < 0 ||
	    read_values(&out->uncovered, file, yaml_get(top, "uncovered"), "path", "added") < 0 ||
	    yaml_read_text(&out->coverage_note, file, yaml_get(top, "coverageNote")) < 0 ||
	    read_values(&out->tests, file, yaml_get(top, "tests"), "name", "outcome") < 0 ||
	    read_values(&out->requirements, file, yaml_get(top, "requirements"), "id",
			"structure") < 0)
		return -1;
	out->counts.known = counts;
	if (counts && (read_count(&out->counts.passed, file, counts, "passed") < 0 ||
		       read_count(&out->counts.failed, file, counts, "failed") < 0 ||
		       read_count(&out->counts.skipped, file, counts, "skipped") < 0 ||
		       (yaml_get(counts, "byHand") &&
			read_count(&out->counts.by_hand, file, counts, "byHand") < 0)))
		return -1;
	return 0;
}

static void put_values(struct buf *out, const char *key, const struct named_values *values,
		       const char *name, const char *value)
{
	if (values->n)
		buf_printf(out, "%s:\n", key);
	VEC_EACH (each, values)
		buf_printf(out, "  - %s: %s\n    %s: %s\n", name, yaml_scalar(out->ctx, each->name),
			   value, yaml_scalar(out->ctx, each->value));
}

void put_run_facts(struct buf *out, const struct run_facts *facts)
{
	put_yaml_key(out, "proves", facts->proves);
	if (facts->red)
		buf_puts(out, "red: true\n");
	if (facts->overrides)
		buf_puts(out, "overrides: true\n");
	if (facts->counts.known)
		buf_printf(out, "counts:\n  passed: %u\n  failed: %u\n  skipped: %u\n",
			   (unsigned)facts->counts.passed, (unsigned)facts->counts.failed,
			   (unsigned)facts->counts.skipped);
	if (facts->counts.by_hand)
		buf_printf(out, "  byHand: %u\n", (unsigned)facts->counts.by_hand);
	put_values(out, "tests", &facts->tests, "name", "outcome");
	put_values(out, "requirements", &facts->requirements, "id", "structure");
	put_values(out, "uncovered", &facts->uncovered, "path", "added");
	put_yaml_key(out, "coverageNote", facts->coverage_note);
}
