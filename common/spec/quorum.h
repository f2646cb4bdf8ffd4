/* Whose approvals open a human gate: the `gates` of a policy, and the same keys of a lane. */
#ifndef LOOP_SPEC_QUORUM_H
#define LOOP_SPEC_QUORUM_H

#include "common/text/yaml.h"

struct policy;

struct quorum {
	const char *node; /* NULL in a lane, where it is about the final gate */
	const char *lane; /* the name of that lane, or NULL */
	uint32_t line;
	uint32_t approvals;  /* by different people */
	struct strings from; /* none means any approver */
	bool not_author;
};

struct quorums {
	struct quorum *v;
	size_t n, cap;
};

/* Reads `approvals` and `from`. The policy must have its approvers already. */
int quorum_read(struct quorum *out, struct yaml_file *file, const struct yaml *map,
		const struct policy *policy);
int quorums_read(struct quorums *out, struct yaml_file *file, const struct yaml *gates,
		 const struct policy *policy);

#endif
