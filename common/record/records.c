/* Which of an item's records count. */
#include "common/base/limits.h"
#include "common/base/path.h"
#include "common/git/filter.h"
#include "common/record/record.h"
#include "common/record/signature.h"
#include "common/text/address.h"
#include "common/text/encoding.h"

static int load_text(struct artifact **out, struct item_files *files, const char *path)
{
	if (item_files_get(out, files, path) < 0)
		return -1;
	return item_files_load(files, *out, LIMIT_RECORD_BYTES);
}

static int check_signature(struct record *record, struct item_files *files)
{
	struct artifact *signature;

	if (load_text(&signature, files,
		      ctx_format(files->ctx, "%s" SIGNATURE_SUFFIX, record->path)) < 0)
		return -1;
	if (!signature->text.p) {
		record->problem = "it is not signed, and the policy asks for signatures";
		return 0;
	}
	if (signature_verify(&record->problem, files->ctx, files->snapshot->repo, files->policy,
			     record, record->text, signature->text) < 0)
		return -1;
	record->is_signed = !record->problem;
	record->key_unlisted = record->problem;
	return 0;
}

/* A record from before the policy had `roots` lacks the name of one. A hook knows only a folder. */
static bool is_about(const struct record *record, const struct item_files *files, const char *dir)
{
	if (!files->name.key)
		return str_eq(path_base(record->item), path_base(dir));
	return str_eq(record->item, files->name.key) || str_eq(record->item, files->name.folder);
}

static int load_record(struct record *record, struct item_files *files, const char *dir)
{
	struct ctx *ctx = files->ctx;
	struct artifact *file;
	bool is_listed; /* as older than signatures */

	if (load_text(&file, files, record->path) < 0)
		return -1;
	record_parse(record, ctx, file->text.p ? file->text : span_of(""));
	if (!file->text.p)
		record->problem = file->entry.conflicted ? "it has a merge conflict"
							 : "it is not a small text file";
	if (filter_stand_in(file->raw))
		record->problem = filter_stand_in(file->raw);
	is_listed = !record->problem && files->policy->baseline.n &&
		    map_get(&files->policy->baseline, record_hash(ctx, record));
	record->by =
		(is_listed ? policy_person_by_mailmap : policy_person)(files->policy, record->by);
	VEC_EACH (author, &record->review.authors)
		*author = policy_person(files->policy, *author);
	record->owner = files->name.key;
	if (record->item && !is_about(record, files, dir))
		record->problem = ctx_format(ctx, "it belongs to the work item '%s'", record->item);
	else if (record->by && record->kind != RECORD_UNKNOWN && record_is_decision(record) &&
		 !policy_approves(files->policy, record->by) &&
		 !policy_retires(files->policy, record->by))
		record->problem = ctx_format(ctx, "'%s' is not an approver", record->by);
	if (record->problem || !record_is_decision(record) || !files->policy->signatures ||
	    is_listed)
		return 0;
	if (record->relayed_by && !addresses_have(&files->policy->relays, record->relayed_by)) {
		record->problem =
			ctx_format(ctx, "'%s' is not among the 'relays'", record->relayed_by);
		return 0;
	}
	return check_signature(record, files);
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

/* A run whose `sameCodeAs` leads nowhere is about no known code. */
static void share_code(struct records *records, struct ctx *ctx)
{
	struct map by_name = { 0 };

	VEC_EACH (record, records) {
		const char *same_as = record->code.same_as;
		const struct record *earlier = same_as ? map_get(&by_name, same_as) : NULL;

		if (record->problem || record->kind != RECORD_RUN)
			continue;
		if (earlier) {
			record->code = earlier->code;
			record->code.same_as = same_as;
		} else if (!same_as) {
			map_put(ctx, &by_name, path_base(record->path), record);
		}
	}
}

static const char *withdrawal_key(struct ctx *ctx, const struct record *record)
{
	return ctx_format(ctx, "%s %s", record->by, record->source);
}

/* So that nothing which reads records can take one for a decision. */
static void drop_withdrawn(struct records *records, struct ctx *ctx)
{
	struct map withdrawn = { 0 };

	VEC_EACH (record, records)
		if (record->kind == RECORD_WITHDRAWAL && !record->problem)
			map_add(ctx, &withdrawn, withdrawal_key(ctx, record));
	VEC_KEEP(record, records,
		 record->kind != RECORD_REVIEW || record->problem || !record->source ||
			 !map_get(&withdrawn, withdrawal_key(ctx, record)));
}

/* Each run gets what its file says of all of them. */
static void unfold_runs(struct records *records, struct ctx *ctx)
{
	struct records all = { 0 };

	VEC_EACH (file, records)
		all.cap += file->runs.n + 1;
	all.v = ctx_zalloc(ctx, all.cap, sizeof(*all.v));
	VEC_EACH (file, records) {
		struct record each = *file;

		each.runs = (struct records){ 0 };
		if (!file->runs.n || file->problem)
			VEC_PUSH(ctx, &all, *file);
		for (size_t i = 0; !file->problem && i < file->runs.n; i++) {
			const struct record *run = &file->runs.v[i];

			each.node = run->node;
			each.outcome = run->outcome;
			each.reason = run->reason;
			each.command = run->command;
			each.row = run->row;
			each.digest = run->digest;
			each.structure = run->structure;
			each.run = run->run;
			VEC_PUSH(ctx, &all, each);
		}
	}
	*records = all;
}

void records_settle(struct records *records, struct ctx *ctx)
{
	VEC_SORT(records, compare_records);
	drop_withdrawn(records, ctx);
	share_code(records, ctx);
	unfold_runs(records, ctx);
}

/* Those whose file names hold `part`. */
static int load_some(struct records *out, struct item_files *files, const char *folder,
		     const char *part)
{
	const char *dir = path_join(files->ctx, folder, RECORDS_DIR);
	struct entries entries;

	*out = (struct records){ 0 };
	if (item_files_list(&entries, files, dir) < 0)
		return -1;
	VEC_EACH (file, &entries)
		if (!str_ends(file->path, SIGNATURE_SUFFIX) && !str_ends(file->path, ".md") &&
		    *path_base(file->path) != '.' && strstr(path_base(file->path), part))
			VEC_PUSH(files->ctx, out, (struct record){ .path = file->path });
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
	VEC_EACH (record, out) {
		if (load_record(record, files, folder) < 0)
			return -1;
		/* A stray file may start with any number, and later records must not count on from
		 * it. */
		if (record->problem && record->seq > LIMIT_RECORDS)
			record->seq = 0;
	}
	records_settle(out, files->ctx);
	return 0;
}

int records_load(struct records *out, struct item_files *files, const char *dir)
{
	return load_some(out, files, dir, "");
}

bool records_have_decision(const struct records *records)
{
	VEC_EACH (record, records)
		if (record->problem || record_is_decision(record))
			return true;
	return false;
}

int records_load_runs(struct records *out, struct item_files *files, const char *dir)
{
	struct records all;

	*out = (struct records){ 0 };
	if (load_some(&all, files, dir, "-run-") < 0)
		return -1;
	VEC_EACH (record, &all)
		if (!record->problem)
			VEC_PUSH(files->ctx, out, *record);
	return 0;
}

const struct record *records_last_run(const struct records *records)
{
	for (size_t i = records->n; i-- > 0;)
		if (records->v[i].kind == RECORD_RUN && !records->v[i].problem)
			return &records->v[i];
	return NULL;
}

const struct record *records_last_session(const struct records *records, const char *node)
{
	for (size_t i = records->n; i-- > 0;)
		if (records->v[i].kind == RECORD_SESSION && !records->v[i].problem &&
		    str_eq(records->v[i].node, node))
			return &records->v[i];
	return NULL;
}

int record_read_blob(struct record *out, struct ctx *ctx, struct repo *repo, const char *path,
		     const char *oid)
{
	struct span text = span_of("");
	struct object blob;

	if (repo_read(&blob, ctx, repo, oid, LIMIT_RECORD_BYTES) < 0)
		return -1;
	*out = (struct record){ .path = path };
	record_parse(out, ctx,
		     blob.data.p && text_decode(&text, ctx, blob.data) ? text : span_of(""));
	return 0;
}
