/* Which of an item's records count. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/record/record.h"
#include "common/record/signature.h"

static int load_text(struct artifact **out, struct shelf *shelf, const char *path)
{
	return shelf_get(out, shelf, path) < 0 ? -1 : shelf_load(shelf, *out, LIMIT_YAML_BYTES);
}

static int check_signature(struct record *record, struct shelf *shelf, struct span text)
{
	struct artifact *signature;

	if (load_text(&signature, shelf,
		      ctx_format(shelf->ctx, "%s" SIGNATURE_SUFFIX, record->path)) < 0)
		return -1;
	if (!signature->text.p) {
		record->problem = "it is not signed, and the policy asks for signatures";
		return 0;
	}
	if (signature_verify(&record->problem, shelf->ctx, shelf->snapshot->repo, shelf->policy,
			     record, text, signature->text) < 0)
		return -1;
	record->is_signed = !record->problem;
	return 0;
}

static int load_record(struct record *record, struct shelf *shelf, const char *item)
{
	struct ctx *ctx = shelf->ctx;
	struct artifact *file;

	if (load_text(&file, shelf, record->path) < 0)
		return -1;
	record_parse(record, ctx, file->text.p ? file->text : span_of(""));
	if (!file->text.p)
		record->problem = file->entry.conflicted ? "it has a merge conflict"
							 : "it is not a small text file";
	if (record->item && !str_eq(record->item, item))
		record->problem = ctx_format(ctx, "it belongs to the work item '%s'", record->item);
	else if (record->by && record->kind != RECORD_UNKNOWN && record_is_decision(record) &&
		 !policy_approves(shelf->policy, record->by) &&
		 !policy_retires(shelf->policy, record->by))
		record->problem = ctx_format(ctx, "'%s' is not an approver", record->by);
	if (record->problem || !record_is_decision(record) || !shelf->policy->signatures)
		return 0;
	return check_signature(record, shelf, file->text);
}

static int compare_records(const void *a, const void *b)
{
	const struct record *x = a, *y = b;
	int order = (x->seq > y->seq) - (x->seq < y->seq);

	if (!order)
		order = strcmp(x->at ? x->at : "", y->at ? y->at : "");
	if (!order && !x->problem != !y->problem)
		order = x->problem ? 1 : -1;
	if (!order && !x->problem)
		order = strcmp(strrchr(x->path, '-'), strrchr(y->path, '-'));
	return order ? order : strcmp(x->path, y->path);
}

/* Those whose file names hold `part`. */
static int load_some(struct records *out, struct shelf *shelf, const char *folder, const char *item,
		     const char *part)
{
	const char *dir = path_join(shelf->ctx, folder, RECORDS_DIR);
	struct entries files;

	*out = (struct records){ 0 };
	if (shelf_list(&files, shelf, dir) < 0)
		return -1;
	VEC_EACH (file, &files)
		if (!str_ends(file->path, SIGNATURE_SUFFIX) && !str_ends(file->path, ".md") &&
		    *path_base(file->path) != '.' && strstr(path_base(file->path), part))
			VEC_PUSH(shelf->ctx, out, (struct record){ .path = file->path });
	if (out->n > LIMIT_RECORDS) {
		out->n = 1;
		out->v[0] = (struct record){
			.path = dir,
			.kind = RECORD_UNKNOWN,
			.problem = "there are more records than the limit of " AS_TEXT(
				LIMIT_RECORDS) ", so none is read"
		};
		return 0;
	}
	VEC_EACH (record, out)
		if (load_record(record, shelf, item) < 0)
			return -1;
	VEC_SORT(out, compare_records);
	return 0;
}

int records_load(struct records *out, struct shelf *shelf, const char *item)
{
	return load_some(out, shelf, shelf->dir, item, "");
}

int records_load_runs(struct records *out, struct shelf *shelf, const char *dir)
{
	struct records all;

	*out = (struct records){ 0 };
	if (load_some(&all, shelf, dir, path_base(dir), "-run-") < 0)
		return -1;
	VEC_EACH (record, &all)
		if (!record->problem)
			VEC_PUSH(shelf->ctx, out, *record);
	return 0;
}

const struct record *records_last_run(const struct records *records)
{
	for (size_t i = records->n; i-- > 0;)
		if (records->v[i].kind == RECORD_RUN && !records->v[i].problem)
			return &records->v[i];
	return NULL;
}
