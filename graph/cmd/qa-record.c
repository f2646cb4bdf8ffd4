/* git loop-qa record */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/os/file.h"
#include "common/qa/by-hand.h"
#include "common/spec/writer.h"
#include "common/text/encoding.h"
#include "common/text/escape.h"
#include "graph/cmd/qa.h"
#include "graph/cmd/writing.h"

/* Text is redacted, since it will be committed. */
static int read_evidence(struct span *out, const struct session *session,
			 const struct qa_plan *plan, const char *typed)
{
	struct redactor redactor = { 0 };
	struct ctx *ctx = session->ctx;
	struct span text;

	if (file_read_whole(out, ctx, repo_typed_file(ctx, session->repo, typed),
			    LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	if (!out->n)
		return refuse(ctx, "'%s' is empty, and so is no evidence", typed);
	mask_declared(&redactor, plan);
	redactor_add_environment(&redactor, ctx);
	if (text_decode(&text, ctx, *out))
		*out = span_of(redact(ctx, &redactor, text));
	return 0;
}

static int put_file(struct item_files *files, const char *path, struct span content)
{
	struct artifact *old;

	if (item_files_get(&old, files, path) < 0 || writer_load_unfiltered(files, old) < 0)
		return -1;
	item_files_put(files, path, content);
	return 0;
}

int qa_command_record(struct ctx *ctx, const struct args *args)
{
	const char *id = args->operands.v[2], *typed = args_get(args, "evidence"), *path;
	struct hand_result result = { .outcome = args_get(args, "outcome") };
	const struct qa_entry *scenario;
	const struct qa_plan *plan;
	struct item_files files;
	struct session session;
	struct span evidence;

	if (!result.outcome || !typed)
		return fail(
			ctx,
			"say how it went and what shows that, with --outcome pass|fail and --evidence <file>");
	if (writing_open(&session, ctx, args) < 0 ||
	    qa_command_read_plan(&plan, ctx, session.repo, args->operands.v[1]) < 0 ||
	    qa_command_require_scenarios(ctx, plan, &(struct strings){ &id, 1, 0 }) < 0 ||
	    read_evidence(&evidence, &session, plan, typed) < 0 || session_lock(&session) < 0 ||
	    session_read(&session) < 0 ||
	    item_files_open(&files, ctx, session.project.snapshot, session.project.policy, NULL) <
		    0)
		return -1;
	for (scenario = plan->scenarios.v; !str_eq(scenario->id, id);)
		scenario++;
	path = hand_result_path(plan, scenario);
	result.by = session.who.address;
	result.at = session.who.at;
	result.structure = scenario_structure(plan, scenario);
	result.cited = scenario_cited_files(plan, scenario, session.repo->work_tree);
	result.evidence =
		qa_file_word(ctx, ctx_format(ctx, "%s-%s", id,
					     str_eq(typed, "-") ? "input.txt" : path_base(typed)));
	if (put_file(&files, path_join(ctx, path_dir(ctx, path), result.evidence), evidence) < 0 ||
	    put_file(&files, path, hand_result_render(ctx, &result)) < 0 ||
	    session_write(&session, &files) < 0)
		return -1;
	return cli_say(ctx, "next: commit that; git loop-qa run %s  # shows it as done by hand",
		       shell_word(ctx, args->operands.v[1]));
}
