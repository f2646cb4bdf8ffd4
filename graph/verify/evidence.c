#include "graph/verify/evidence.h"

#include <stdlib.h>

#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/markdown/inline.h"
#include "common/os/file.h"
#include "common/qa/plan.h"
#include "common/qa/text.h"
#include "common/spec/writer.h"
#include "common/text/encoding.h"

int evidence_take_file(struct test_run *run, struct item *item, const char *given,
		       const struct strings *credentials)
{
	struct ctx *ctx = item->ctx;
	const char *path = repo_typed_path(ctx, item_repo(item), given), *typed;
	const char *beside =
		snapshot_disk_path(ctx, item->project->snapshot, path_join(ctx, item->dir, given));
	struct redactor redactor = { 0 };
	struct artifact *kept;
	struct span raw, text;

	typed = repo_typed_file(ctx, item_repo(item), given);
	if (!file_exists(typed) && *given != '/' && file_exists(beside)) {
		path = path_resolve(ctx, item->dir, given);
		typed = beside;
	}
	if (file_read_whole(&raw, ctx, typed, LIMIT_EVIDENCE_BYTES) < 0)
		return -1;
	if (!raw.n)
		return refuse(ctx, "'%s' is empty, and so is no evidence", typed);
	run->evidence = path_below(path, item->dir);
	if (!run->evidence) {
		run->evidence = path_join(ctx, "evidence",
					  str_eq(typed, "-") ? "input.txt" : path_base(typed));
		redactor_add_environment(&redactor, ctx);
		VEC_EACH (name, credentials)
			redactor_add(&redactor, ctx, getenv(*name));
		if (text_decode(&text, ctx, raw))
			raw = span_of(redact(ctx, &redactor, text));
	}
	for (unsigned copy = 2;; copy++) {
		if (item_files_get(&kept, &item->files, path_join(ctx, item->dir, run->evidence)) <
			    0 ||
		    item_files_load(&item->files, kept, LIMIT_EVIDENCE_BYTES) < 0)
			return -1;
		if (!kept->entry.mode)
			item_files_put(&item->files, kept->entry.path, raw);
		if (span_same(kept->raw, raw))
			return 0;
		if (path_below(path, item->dir))
			return writer_require_staged(&item->files, kept);
		run->evidence = ctx_format(ctx, "evidence/%u-%s", copy, path_base(typed));
	}
}

/* *text has no p if the file is gone, as after a tear-down. The run's output is then still there.
 */
static int copy_from_reports(struct span *text, struct item *item, const char *name)
{
	struct ctx *ctx = item->ctx;
	struct artifact *copy;

	if (file_read_whole(text, ctx,
			    snapshot_disk_path(ctx, item->project->snapshot,
					       path_join(ctx, QA_REPORTS, name)),
			    LIMIT_EVIDENCE_BYTES) < 0) {
		text->p = NULL;
		return 0;
	}
	if (item_files_get(&copy, &item->files,
			   ctx_format(ctx, "%s/evidence/%s", item->dir, name)) < 0 ||
	    writer_load_unfiltered(&item->files, copy) < 0)
		return -1;
	item_files_put(&item->files, copy->entry.path, *text);
	return 0;
}

int evidence_take_report(struct test_run *run, struct item *item)
{
	const char *line = run->output ? strstr(run->output, "\nreport: " QA_REPORTS "/") : NULL,
		   *name;
	struct ctx *ctx = item->ctx;
	struct strings attachments = { 0 };
	struct span text, link;

	if (!line || !strstr(test_run_command(ctx, run), "qa run "))
		return 0;
	line += strlen("\nreport: ");
	name = path_base(ctx_strndup(ctx, line, strcspn(line, "\n")));
	if (copy_from_reports(&text, item, name) < 0)
		return -1;
	if (text.p)
		run->evidence = path_join(ctx, "evidence", name);
	while (text.p && inline_next_link(&link, &text))
		if (link.n && span_eq(link, qa_file_word(ctx, span_dup(ctx, link))))
			strings_add_once(ctx, &attachments, span_dup(ctx, link));
	VEC_EACH (each, &attachments)
		if (copy_from_reports(&text, item, *each) < 0)
			return -1;
	return 0;
}
