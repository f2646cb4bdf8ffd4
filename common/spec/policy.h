/* A repository's settings, .the-loop/policy.yaml. */
#ifndef LOOP_SPEC_POLICY_H
#define LOOP_SPEC_POLICY_H

#include "common/git/mailmap.h"
#include "common/git/snapshot.h"
#include "common/report/finding.h"
#include "common/spec/baseline.h"
#include "common/spec/lanes.h"
#include "common/text/yaml.h"

#define SETTINGS_DIR ".the-loop"
#define POLICY_PATH SETTINGS_DIR "/policy.yaml"
#define SIGNERS_PATH SETTINGS_DIR "/allowed_signers"
#define DEFAULT_SPEC_DIR "docs/specs"

/* An entry of `roots`, or what `specDir` and `graph` say. */
struct declared_root {
	const char *name;     /* NULL unless it is in `roots` */
	const char *spec_dir; /* NULL if it is left to the graph */
	const char *graph;    /* NULL if none is named */
	uint32_t line;
};

struct policy {
	bool present;
	struct declared_root only_root; /* counts if `roots` is empty */
	VEC(struct declared_root) roots;
	struct map baseline;              /* a set */
	const struct map *later_baseline; /* of today, while the past is judged; else NULL */
	const char *label_prefix, *test_command;
	struct strings approvers, retired, protected, exempt, require;
	struct strings relays;          /* who may sign the decisions of others, and make none */
	struct strings instructions;    /* files that every assignment points to */
	struct strings tests;           /* globs; none means the usual ones */
	bool quick;                     /* only where the policy has that key */
	struct strings touches_nothing; /* globs */
	struct quorums gates;
	struct lanes lanes;
	bool signatures, require_item, strict;
	struct span signers;           /* decoded; read only if `signatures` is on */
	const struct mailmap *mailmap; /* NULL if there is none, or no need of it */
	/* Set by the push gate, which trusts no cache on the disk; else NULL. */
	struct signature_memo *memo;
	enum severity severities[RULE_COUNT];
	enum severity lenient[RULE_COUNT]; /* the same, as if it were not strict */
	struct yaml source;                /* aliases, logins, and the lines for later messages */
};

void policy_defaults(struct policy *out);
/* A policy that is tried out, and that no snapshot has. */
struct policy_trial {
	const char *name;
	struct span text; /* p is NULL if there is none */
};

/* The same as policy_load(). The baseline and the signers are still the snapshot's. */
int policy_load_trial(struct policy *out, struct ctx *ctx, struct snapshot *snapshot,
		      struct policy_trial trial);
int policy_load(struct policy *out, struct ctx *ctx, struct snapshot *snapshot);
/* One address for each person: as `approvers` has it, or else as .mailmap does. NULL stays NULL. */
const char *policy_person_by_mailmap(const struct policy *policy, const char *email);
/* The same, unless signatures are on: then each address is a person. */
const char *policy_person(const struct policy *policy, const char *email);
/* Whether someone may decide now. With no approvers listed, anyone not retired may. */
bool policy_approves(const struct policy *policy, const char *email);
bool policy_retires(const struct policy *policy, const char *email);
/* The address that `logins` has for somebody on the forge, or NULL. */
const char *policy_address_of(const struct policy *policy, const char *login);
/* Whether an approved change may be taken back without a work item. */
bool policy_takes_reverts(const struct policy *policy);
bool policy_is_test_file(const struct policy *policy, const char *path);
/* A section's names, which '|' separates, then the other headings that stand for it. */
struct strings policy_headings(struct ctx *ctx, const struct policy *policy, const char *section);
/* The line of a top-level key, or 1. */
uint32_t policy_line(const struct policy *policy, const char *key);
/* Reads a path from the top that stays in the repository, outside .git. */
int yaml_read_path(const char **out, struct yaml_file *file, const struct yaml *value);
/* Their login on the forge, or NULL. */
const char *policy_login_of(const struct policy *policy, const char *address);

#endif
