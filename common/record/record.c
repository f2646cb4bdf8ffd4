/* The file format. Versions 1 to 3 are read, and 3 is written. */
#include "common/record/record.h"

#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/base/timestamp.h"
#include "common/git/content.h"
#include "common/text/yaml-edit.h"

#define HASH_DIGITS 12
#define EDITED "it was edited or renamed: its name does not match its content"
#define KEYS                                                                                                                 \
	"version item seq kind graph node by relayedBy source at outcome reason command row digest structure harness model " \
	"effort skip optIn content files authors removes seen comments red overrides counts tests requirements "             \
	"code codeAll sameCodeAs base buildsOn includes change runs"
#define RUN_KEYS                                                                                   \
	"node outcome reason command row digest structure proves red overrides counts tests requirements uncovered coverageNote"

static const char *const kind_names[] = { "select", "skip",    "review",     "force",   "resubmit",
					  "run",    "removal", "withdrawal", "session", "proposal",
					  "reply",  "comment", "unknown" };

const char *record_kind_name(enum record_kind kind)
{
	return kind_names[kind];
}

bool record_is_decision(const struct record *record)
{
	VEC_EACH (run, &record->runs)
		if (run->run.overrides)
			return true;
	if (record->kind == RECORD_RUN)
		return record->run.overrides;
	return record->kind != RECORD_RESUBMIT && record->kind != RECORD_SESSION &&
	       record->kind != RECORD_PROPOSAL && record->kind != RECORD_REPLY &&
	       record->kind != RECORD_COMMENT;
}

bool run_is_by_hand(const struct record *run)
{
	return run->run.proves ? run->run.overrides : !run->command;
}

const char *record_signer(const struct record *record)
{
	return record->relayed_by ? record->relayed_by : record->by;
}

const char *record_file_name(struct ctx *ctx, const struct record *record, struct span text)
{
	return ctx_format(ctx, "%04u-%s-%.*s.yaml", (unsigned)record->seq, kind_names[record->kind],
			  HASH_DIGITS, content_hash(ctx, text));
}

static int read_content(struct record *record, struct yaml_file *file, const struct yaml *content)
{
	if (!content || content->kind != YAML_LIST)
		return yaml_fail(file, content ? content->key_line : 1,
				 "it needs a list of 'content'");
	return bindings_read(&record->content, file, content);
}

static int read_outcome(struct record *record, struct yaml_file *file, const struct yaml *top,
			const char *good, const char *bad)
{
	record->outcome = yaml_get_text(top, "outcome");
	if (str_eq(record->outcome, good) || str_eq(record->outcome, bad))
		return 0;
	return yaml_fail(file, 1, "its 'outcome' must be %s or %s", good, bad);
}

static int read_relay(struct record *record, struct yaml_file *file, const struct yaml *top)
{
	const bool may_be_relayed =
		record->kind == RECORD_SELECT || record->kind == RECORD_COMMENT ||
		record->kind == RECORD_REVIEW || record->kind == RECORD_WITHDRAWAL;

	if (!yaml_get(top, "relayedBy") && !yaml_get(top, "source") &&
	    record->kind != RECORD_WITHDRAWAL)
		return 0;
	if (!may_be_relayed)
		return yaml_fail(file, 1, "only a selection or a review can be relayed");
	if (yaml_require_text(&record->relayed_by, file, top, "relayedBy") < 0)
		return -1;
	return yaml_require_text(&record->source, file, top, "source");
}

/* Before format 3 a run had a file of its own, with these keys at the top. */
static int read_run(struct record *run, struct yaml_file *file, const struct yaml *keys)
{
	if (yaml_require_text(&run->node, file, keys, "node") < 0 ||
	    yaml_read_text(&run->reason, file, yaml_get(keys, "reason")) < 0 ||
	    yaml_read_text(&run->command, file, yaml_get(keys, "command")) < 0 ||
	    yaml_read_text(&run->row, file, yaml_get(keys, "row")) < 0 ||
	    yaml_read_text(&run->digest, file, yaml_get(keys, "digest")) < 0 ||
	    yaml_read_text(&run->structure, file, yaml_get(keys, "structure")) < 0 ||
	    run_facts_read(&run->run, file, keys) < 0)
		return -1;
	run->outcome = yaml_get_text(keys, "outcome");
	return str_eq(run->outcome, OUTCOME_UNPROVED)
		       ? 0
		       : read_outcome(run, file, keys, OUTCOME_PASS, OUTCOME_FAIL);
}

static int read_runs(struct record *record, struct yaml_file *file, const struct yaml *top)
{
	const struct yaml *runs = yaml_get(top, "runs");

	record->run.is_vague = record->version == 1;
	if (record->version < 3)
		return read_run(record, file, top);
	if (!runs || runs->kind != YAML_LIST || !runs->n)
		return yaml_fail(file, runs ? runs->key_line : 1, "it needs a list of 'runs'");
	record->runs =
		(struct records){ ctx_zalloc(file->ctx, runs->n, sizeof(*record)), runs->n, 0 };
	for (size_t i = 0; i < runs->n; i++)
		if (yaml_expect_keys(file, &runs->v[i], RUN_KEYS) < 0 ||
		    read_run(&record->runs.v[i], file, &runs->v[i]) < 0)
			return -1;
	return 0;
}

static int read_details(struct record *record, struct yaml_file *file, const struct yaml *top)
{
	if (yaml_read_text(&record->reason, file, yaml_get(top, "reason")) < 0 ||
	    yaml_read_text(&record->graph, file, yaml_get(top, "graph")) < 0 ||
	    yaml_read_text(&record->harness, file, yaml_get(top, "harness")) < 0 ||
	    yaml_read_text(&record->model, file, yaml_get(top, "model")) < 0 ||
	    yaml_read_text(&record->effort, file, yaml_get(top, "effort")) < 0 ||
	    yaml_read_list(&record->skip, file, yaml_get(top, "skip")) < 0 ||
	    yaml_read_list(&record->opt_in, file, yaml_get(top, "optIn")) < 0 ||
	    read_relay(record, file, top) < 0 ||
	    review_facts_read(&record->review, file, top) < 0 ||
	    recorded_code_read(&record->code, file, top) < 0)
		return -1;
	switch (record->kind) {
	case RECORD_SKIP:
	case RECORD_FORCE:
	case RECORD_REMOVAL:
		return yaml_require_text(&record->reason, file, top, "reason");
	case RECORD_SESSION:
		return yaml_require_text(&record->harness, file, top, "harness");
	case RECORD_REVIEW:
		if (read_outcome(record, file, top, OUTCOME_APPROVED, OUTCOME_CHANGES) < 0)
			return -1;
		return read_content(record, file, yaml_get(top, "content"));
	case RECORD_RUN:
		return read_runs(record, file, top);
	default:
		return 0;
	}
}

static bool is_named_after(const struct record *record, struct ctx *ctx, struct span text)
{
	return str_eq(path_base(record->path), record_file_name(ctx, record, text));
}

/* A formatter may have respelled it. Then its values are written again, and must be all it has. */
static int check_name(struct record *record, struct yaml_file *file, const struct yaml *top,
		      struct span text)
{
	record->text = text;
	if (is_named_after(record, file->ctx, text))
		return yaml_expect_keys(file, top, KEYS);
	record->text = record_render(file->ctx, record);
	if (!is_named_after(record, file->ctx, record->text))
		return yaml_fail(file, 1, EDITED);
	if (yaml_expect_keys(file, top, KEYS) < 0)
		return -1;
	return yaml_is_respelling(file, text, record->text) ? 0 : yaml_fail(file, 1, EDITED);
}

static int read_record(struct record *record, struct yaml_file *file, struct span text)
{
	const char *kind, *word;
	struct yaml top;
	uint64_t number;
	int64_t seconds;

	if (yaml_parse(&top, file, text, 1) < 0 ||
	    yaml_require_text(&word, file, &top, "version") < 0)
		return -1;
	if (!str_to_number(&number, word, UINT32_MAX) || !number)
		return yaml_fail(file, 1, "its 'version' is no number");
	if (number > RECORD_VERSION)
		return yaml_fail(file, 1,
				 "it is of version %s, from a newer git-loop; upgrade this one",
				 word);
	record->version = (uint32_t)number;
	record->predates_proofs = number < 3;
	if (yaml_require_text(&record->node, file, &top, "node") < 0 ||
	    yaml_require_text(&record->item, file, &top, "item") < 0 ||
	    yaml_require_text(&kind, file, &top, "kind") < 0 ||
	    yaml_require_text(&record->by, file, &top, "by") < 0 ||
	    yaml_require_text(&record->at, file, &top, "at") < 0)
		return -1;
	for (record->kind = 0;
	     record->kind < RECORD_UNKNOWN && !str_eq(kind, kind_names[record->kind]);)
		record->kind++;
	if (record->kind == RECORD_UNKNOWN)
		return yaml_fail(file, yaml_get(&top, "kind")->line, "there is no kind '%s'", kind);
	if (!time_parse(&seconds, record->at))
		return yaml_fail(file, yaml_get(&top, "at")->line,
				 "'at' must be a time such as 2026-01-31T12:00:00Z");
	if (read_details(record, file, &top) < 0 || yaml_require_text(&word, file, &top, "seq") < 0)
		return -1;
	/* The place in the order is in the text too, so that a signature covers it. */
	if (!str_to_number(&number, word, RECORD_LAST_SEQ) || number != record->seq)
		return yaml_fail(file, 1, EDITED);
	return check_name(record, file, &top, text);
}

void record_parse(struct record *out, struct ctx *ctx, struct span text)
{
	struct yaml_file file = { .ctx = ctx, .name = out->path, .limit = LIMIT_RECORD_BYTES };
	const unsigned long seq = strtoul(path_base(out->path), NULL, 10);

	*out = (struct record){ .path = out->path,
				.seq = seq <= RECORD_LAST_SEQ ? (uint32_t)seq : 0,
				.kind = RECORD_UNKNOWN };
	if (read_record(out, &file, text) < 0) {
		out->problem = file.cause;
		out->problem_line = file.line;
	}
}

static void put_result(struct buf *out, const struct record *record)
{
	put_yaml_key(out, "outcome", record->outcome);
	put_yaml_key(out, "reason", record->reason);
	put_yaml_key(out, "command", record->command);
	put_yaml_key(out, "row", record->row);
	put_yaml_key(out, "digest", record->digest);
	put_yaml_key(out, "structure", record->structure);
}

static void put_run(struct buf *out, const struct record *run)
{
	struct buf keys = BUF(out->ctx);
	const char *margin = "  - ";

	put_yaml_key(&keys, "node", run->node);
	put_result(&keys, run);
	put_run_facts(&keys, &run->run);
	for (struct span rest = buf_span(&keys), line; span_split(&line, &rest, '\n');
	     margin = "    ")
		buf_printf(out, "%s%.*s\n", margin, SPAN_ARG(line));
}

struct span record_render(struct ctx *ctx, const struct record *record)
{
	struct buf out = BUF(ctx);

	buf_printf(&out, "version: %u\n", (unsigned)record->version);
	put_yaml_key(&out, "item", record->item);
	buf_printf(&out, "seq: %u\n", (unsigned)record->seq);
	put_yaml_key(&out, "kind", kind_names[record->kind]);
	put_yaml_key(&out, "graph", record->graph);
	put_yaml_key(&out, "node", record->node);
	put_yaml_key(&out, "by", record->by);
	put_yaml_key(&out, "relayedBy", record->relayed_by);
	put_yaml_key(&out, "source", record->source);
	put_yaml_key(&out, "at", record->at);
	put_result(&out, record);
	put_yaml_key(&out, "harness", record->harness);
	put_yaml_key(&out, "model", record->model);
	put_yaml_key(&out, "effort", record->effort);
	put_yaml_list(&out, "skip", &record->skip);
	put_yaml_list(&out, "optIn", &record->opt_in);
	if (record->kind == RECORD_REVIEW)
		put_bindings(&out, "content", &record->content);
	put_review_facts(&out, &record->review);
	put_run_facts(&out, &record->run);
	put_recorded_code(&out, &record->code);
	buf_puts(&out, record->runs.n ? "runs:\n" : "");
	VEC_EACH (run, &record->runs)
		put_run(&out, run);
	return buf_span(&out);
}

const char *record_hash(struct ctx *ctx, const struct record *record)
{
	return content_hash(ctx, record->text);
}
