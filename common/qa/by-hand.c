#include "common/qa/by-hand.h"

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/content.h"
#include "common/markdown/structure.h"
#include "common/os/file.h"
#include "common/text/encoding.h"
#include "common/text/yaml-edit.h"

const char *hand_result_path(const struct qa_plan *plan, const struct qa_entry *scenario)
{
	const char *name = path_base(plan->path);
	const size_t length = strlen(name) - (str_ends(name, ".md") ? strlen(".md") : 0);

	return ctx_format(plan->ctx, QA_BY_HAND "/%.*s/%s.yaml", (int)length, name,
			  qa_file_word(plan->ctx, scenario->id));
}

const char *scenario_structure(const struct qa_plan *plan, const struct qa_entry *scenario)
{
	struct buf text = BUF(plan->ctx);

	put_structure(&text, plan->doc, scenario->section->line, scenario->section->end_line);
	return content_hash(plan->ctx, buf_span(&text));
}

const char *scenario_cited_files(const struct qa_plan *plan, const struct qa_entry *scenario,
				 const char *top)
{
	struct ctx *ctx = plan->ctx, scratch = { 0 };
	struct strings paths = { 0 };
	struct buf hashes = BUF(ctx);

	VEC_EACH (field, &scenario->fields)
		VEC_EACH (line, &field->lines)
			VEC_EACH (citation, &line->tags.citations)
				strings_add(ctx, &paths, citation->path);
	strings_sort(&paths);
	VEC_EACH (name, &paths) {
		const char *path = **name == '/' ? NULL : path_clean(ctx, *name);
		struct span raw, text;

		/* Decoded, so that the line ends of a checkout do not matter. */
		if (path &&
		    file_read(&raw, &scratch, path_join(ctx, top, path), LIMIT_EVIDENCE_BYTES) == 0)
			buf_printf(
				&hashes, "%s %s\n",
				content_hash(ctx, text_decode(&text, &scratch, raw) ? text : raw),
				path);
		ctx_release(&scratch);
	}
	return content_hash(ctx, buf_span(&hashes));
}

struct span hand_result_render(struct ctx *ctx, const struct hand_result *result)
{
	struct buf out = BUF(ctx);

	buf_puts(&out, "version: 2\n");
	put_yaml_key(&out, "outcome", result->outcome);
	put_yaml_key(&out, "by", result->by);
	put_yaml_key(&out, "at", result->at);
	put_yaml_key(&out, "evidence", result->evidence);
	put_yaml_key(&out, "structure", result->structure);
	put_yaml_key(&out, "cited", result->cited);
	return buf_span(&out);
}

static int read_result(struct hand_result *out, struct ctx *ctx, const char *name, const char *path)
{
	struct yaml_file file = { .ctx = ctx, .name = name };
	struct yaml top;
	struct span raw;

	if (file_read_whole(&raw, ctx, path, LIMIT_YAML_BYTES) < 0 ||
	    yaml_load(&top, &file, raw) < 0)
		return -1;
	out->cited = NULL;
	if (str_eq(yaml_get_text(&top, "version"), "2")) {
		if (yaml_require_text(&out->cited, &file, &top, "cited") < 0)
			return -1;
	} else if (!str_eq(yaml_get_text(&top, "version"), "1"))
		return yaml_fail(
			&file, 1,
			"this git-loop reads results of versions 1 and 2; upgrade it, or record this one again");
	if (yaml_expect_keys(&file, &top, "version outcome by at evidence structure cited") < 0 ||
	    yaml_require_text(&out->outcome, &file, &top, "outcome") < 0 ||
	    yaml_require_text(&out->by, &file, &top, "by") < 0 ||
	    yaml_require_text(&out->at, &file, &top, "at") < 0 ||
	    yaml_require_text(&out->evidence, &file, &top, "evidence") < 0 ||
	    yaml_require_text(&out->structure, &file, &top, "structure") < 0)
		return -1;
	if (!str_is_listed(out->outcome, "pass fail"))
		return yaml_fail(&file, yaml_get(&top, "outcome")->line,
				 "its 'outcome' must be pass or fail");
	if (!str_eq(out->evidence, qa_file_word(ctx, out->evidence)))
		return yaml_fail(&file, yaml_get(&top, "evidence")->line,
				 "its 'evidence' must be the plain name of a file beside it");
	return 0;
}

/* An app that is down, or a variable that is not set, is not made up for by an earlier visit. */
static bool is_beyond_the_runner(const struct qa_check *check)
{
	return check->verdict.status == QA_SKIP || str_eq(check->verdict.kind, "tool");
}

int hand_result_apply(const char **evidence, struct qa_result *result, const struct qa_plan *plan,
		      const struct qa_entry *scenario, const char *top)
{
	struct ctx *ctx = plan->ctx;
	const char *name = hand_result_path(plan, scenario), *lapse = NULL, *who;
	struct hand_result hand;

	*evidence = NULL;
	if (!file_exists(path_join(ctx, top, name)))
		return 0;
	if (read_result(&hand, ctx, name, path_join(ctx, top, name)) < 0)
		return -1;
	who = ctx_format(ctx, "by hand, by %s on %.10s", hand.by, hand.at);
	name = path_join(ctx, path_dir(ctx, name), hand.evidence);
	if (!str_eq(hand.structure, scenario_structure(plan, scenario)))
		lapse = "the scenario has changed";
	else if (hand.cited && !str_eq(hand.cited, scenario_cited_files(plan, scenario, top)))
		lapse = "a file that it cites has changed";
	else if (!file_exists(path_join(ctx, top, name)))
		lapse = "its evidence is gone";
	VEC_EACH (check, &result->checks) {
		if (!is_beyond_the_runner(check))
			continue;
		if (lapse) {
			check->verdict.reason =
				ctx_format(ctx, "%s; its result %s has lapsed, since %s",
					   check->verdict.reason, who, lapse);
		} else if (str_eq(hand.outcome, "pass")) {
			check->verdict = verdict_of(QA_PASS, NULL, who);
			check->is_by_hand = true;
			*evidence = name;
		}
	}
	if (str_eq(hand.outcome, "fail")) {
		/* An edit to the scenario does not turn a failure that was seen into a pass. */
		const char *doubt =
			ctx_format(ctx, "its failure %s has lapsed, since %s; record it again", who,
				   lapse ? lapse : "");

		VEC_PUSH(ctx, &result->checks,
			 (struct qa_check){ .name = "by hand",
					    .expected = "the scenario holds",
					    .actual = hand.evidence,
					    .step = STEP_MAIN,
					    .line = scenario->section->line,
					    .verdict = lapse ? verdict_of(QA_SKIP, NULL, doubt)
							     : verdict_of(QA_FAIL, NULL, who),
					    .is_by_hand = !lapse });
		*evidence = lapse ? NULL : name;
	}
	qa_result_settle(result);
	return 0;
}
