#include "common/spec/quorum.h"

#include "common/spec/policy.h"
#include "common/text/address.h"

static int refuse_too_large(struct yaml_file *file, const struct yaml *map,
			    const struct quorum *quorum, const char *key, size_t people)
{
	if (!people || quorum->approvals <= people)
		return 0;
	return yaml_fail(file, yaml_get(map, "approvals")->line,
			 "'approvals' asks for %u people, and '%s' lists %zu",
			 (unsigned)quorum->approvals, key, people);
}

int quorum_read(struct quorum *out, struct yaml_file *file, const struct yaml *map,
		const struct policy *policy)
{
	const struct yaml *from = yaml_get(map, "from");

	out->approvals = 1;
	if (yaml_read_count(&out->approvals, file, yaml_get(map, "approvals")) < 0 ||
	    yaml_read_addresses(&out->from, file, from) < 0)
		return -1;
	if (!from)
		return refuse_too_large(file, map, out, "approvers", policy->approvers.n);
	if (!out->from.n)
		return yaml_fail(file, from->key_line,
				 "'from' lists nobody; leave it out for any approver");
	VEC_EACH (address, &out->from)
		*address = policy_person(policy, *address);
	VEC_EACH (address, &out->from)
		if (!policy_approves(policy, *address) && !policy_retires(policy, *address))
			return yaml_fail(file, from->key_line,
					 "'from' has '%s', who is not among the 'approvers'%s",
					 *address,
					 did_you_mean(file->ctx, *address, &policy->approvers));
	return refuse_too_large(file, map, out, "approvers", policy->approvers.n);
}

int quorums_read(struct quorums *out, struct yaml_file *file, const struct yaml *gates,
		 const struct policy *policy)
{
	if (yaml_expect(file, gates, YAML_MAP) < 0)
		return -1;
	for (size_t i = 0; gates && i < gates->n; i++) {
		const struct yaml *rule = &gates->v[i];
		struct quorum quorum = { .node = rule->key, .line = rule->key_line };

		if (yaml_expect_keys(file, rule, "approvals from notAuthor") < 0 ||
		    quorum_read(&quorum, file, rule, policy) < 0 ||
		    refuse_too_large(file, rule, &quorum, "from", quorum.from.n) < 0 ||
		    yaml_read_bool(&quorum.not_author, file, yaml_get(rule, "notAuthor")) < 0)
			return -1;
		VEC_PUSH(file->ctx, out, quorum);
	}
	return 0;
}
