/* Decision records: one small YAML file each, in an item's decisions/ folder. */
#ifndef LOOP_RECORD_RECORD_H
#define LOOP_RECORD_RECORD_H

#include "common/record/code.h"
#include "common/record/review.h"
#include "common/record/run.h"
#include "common/spec/item-files.h"

#define RECORD_VERSION 3
#define RECORD_LAST_SEQ 999999998
#define RECORDS_DIR "decisions"
#define SIGNATURE_SUFFIX ".sig"

enum record_kind {
	RECORD_SELECT,
	RECORD_SKIP,
	RECORD_REVIEW,
	RECORD_FORCE,
	RECORD_RESUBMIT,
	RECORD_RUN,
	RECORD_REMOVAL,    /* the item's folder may be deleted */
	RECORD_WITHDRAWAL, /* the reviews of the same `source` no longer count */
	RECORD_SESSION,    /* a harness was given a node */
	RECORD_PROPOSAL,   /* the phases that the author would choose */
	RECORD_REPLY,      /* to comments on single lines */
	RECORD_COMMENT,    /* on single lines, from a review on a forge that decided nothing */
	RECORD_UNKNOWN,
};

#define OUTCOME_APPROVED "approved"
#define OUTCOME_CHANGES "changes-requested"
#define OUTCOME_PASS "pass"
#define OUTCOME_FAIL "fail"
#define OUTCOME_UNPROVED "unproved" /* of the proof of a shipped requirement: it holds nothing */
/* The `row` of the run that brought the environment up. */
#define BRING_UP "Bring-up"

#define STANDS "stands"
#define LAPSED "lapsed"
#define SUPERSEDED "superseded"

struct records {
	struct record *v;
	size_t n, cap;
};

struct record {
	const char *path;
	uint32_t version, seq;
	enum record_kind kind;
	const char *item, *node, *by, *at;
	const char *graph; /* of a decision on a one-file item, "quick"; else NULL */
	const char *owner; /* the key of the item whose folder has it */
	const char *relayed_by,
		*source;     /* who brought it from a forge, and its URL there; or NULL */
	const char *outcome; /* of a review; "pass" or "fail" for a run */
	const char *reason;  /* or the comment of a review; may be NULL */
	struct strings skip, opt_in;
	const char *harness, *model, *effort; /* only names; NULL where none was chosen */
	struct bindings content;
	struct review_facts review;
	/* Of a run: what ran, unless it was done by hand, and the plan's activity, if it is one. */
	const char *command, *row, *digest, *structure;
	struct run_facts run;
	struct recorded_code code; /* of a run, or of a review at the final gate */

	/* Of a file of runs: each of them. records_load() gives those in its place. */
	struct records runs;

	/* Not stored. */
	bool predates_proofs; /* it is from before shipped requirements were proved again */
	struct span text;     /* what its hash and its signature cover */
	const char *problem;  /* why it grants nothing, or NULL */
	uint32_t problem_line;
	bool is_signed;       /* and verified */
	bool key_unlisted;    /* the problem is that no key of its author made its signature */
	const char *standing; /* set by whoever weighs it: "stands", "lapsed" or "superseded" */
};

const char *record_kind_name(enum record_kind kind);
/* Whether only an approver may make one. */
bool record_is_decision(const struct record *record);
bool run_is_by_hand(const struct record *run);
/* The address whose key must have signed it. */
const char *record_signer(const struct record *record);
/* Fills in the record at out->path, or its problem. `text` is decoded. */
void record_parse(struct record *out, struct ctx *ctx, struct span text);
/* Whoever made it and wherever it lies: only its own text is checked. */
int record_read_blob(struct record *out, struct ctx *ctx, struct repo *repo, const char *path,
		     const char *oid);
struct span record_render(struct ctx *ctx, const struct record *record);
/* In full, as the baseline lists it. */
const char *record_hash(struct ctx *ctx, const struct record *record);
/* "<seq>-<kind>-<hash>.yaml" */
const char *record_file_name(struct ctx *ctx, const struct record *record, struct span text);

/* The records of the item in a folder, in order, each valid or with a problem. A review that is
 * withdrawn is left out. */
int records_load(struct records *out, struct item_files *files, const char *dir);
/* Does that to records that were read one by one. */
void records_settle(struct records *records, struct ctx *ctx);
/* Whether any is a decision, or too broken to tell. */
bool records_have_decision(const struct records *records);
/* The last valid run among them, or NULL. */
const struct record *records_last_run(const struct records *records);
/* The last valid record of a session at that node, or NULL. */
const struct record *records_last_session(const struct records *records, const char *node);
/* Only the valid run records, in order, of the item in any folder. */
int records_load_runs(struct records *out, struct item_files *files, const char *dir);

#endif
