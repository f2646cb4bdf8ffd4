#include "common/spec/policy.h"

#include "common/base/path.h"
#include "common/markdown/section.h"
#include "common/text/address.h"
#include "common/text/encoding.h"
#include "common/text/letters.h"

#define LEGACY_PATH SETTINGS_DIR "/harness-config.yaml"

void policy_defaults(struct policy *out)
{
	static const char *protected[] = { "main", "master" }, *prose[] = { "*.md", "*.lock" };

	*out = (struct policy){ .label_prefix = "loop:",
				.test_command = "",
				.strict = true,
				.touches_nothing = { prose, COUNT_OF(prose), 0 },
				.protected = { protected, COUNT_OF(protected), 0 } };
	for (size_t rule = 0; rule < RULE_COUNT; rule++) {
		out->severities[rule] = rule_table[rule].severity;
		out->lenient[rule] = rule_table[rule].lenient_severity;
	}
}

int yaml_read_path(const char **out, struct yaml_file *file, const struct yaml *value)
{
	const char *text = NULL, *clean;

	if (yaml_read_text(&text, file, value) < 0)
		return -1;
	if (!text)
		return 0;
	clean = path_clean(file->ctx, text);
	if (*text == '/' || !clean || !*clean ||
	    span_ifind(span_of(ctx_format(file->ctx, "/%s/", clean)), "/.git/"))
		return yaml_fail(file, value->line,
				 "'%s' must be a path below the top of the repository", value->key);
	*out = clean;
	return 0;
}

static int read_rule(struct policy *policy, struct yaml_file *file, const struct yaml *value)
{
	const enum rule rule = rule_named(value->key);
	struct strings names = { 0 };

	if (rule == RULE_COUNT) {
		for (size_t i = 0; i < RULE_COUNT; i++)
			strings_add(file->ctx, &names, rule_table[i].name);
		return yaml_fail(file, value->key_line, "unknown rule '%s'%s", value->key,
				 did_you_mean(file->ctx, value->key, &names));
	}
	if (!rule_table[rule].adjustable)
		return yaml_fail(file, value->key_line, "the rule '%s' cannot be changed",
				 value->key);
	if (str_ieq(value->text, "error"))
		policy->severities[rule] = SEVERITY_ERROR;
	else if (str_ieq(value->text, "warning"))
		policy->severities[rule] = SEVERITY_WARNING;
	else if (str_ieq(value->text, "off") || str_ieq(value->text, "false")) /* YAML 1.1's off */
		policy->severities[rule] = SEVERITY_OFF;
	else
		return yaml_fail(file, value->key_line, "'%s' must be error, warning or off",
				 value->key);
	policy->lenient[rule] = policy->severities[rule];
	return 0;
}

static int read_maps(struct policy *policy, struct yaml_file *file)
{
	const struct yaml *rules = yaml_get(&policy->source, "rules");
	const struct yaml *aliases = yaml_get(&policy->source, "aliases");
	const struct yaml *logins = yaml_get(&policy->source, "logins");
	struct strings headings;

	if (yaml_expect(file, rules, YAML_MAP) < 0 || yaml_expect(file, aliases, YAML_MAP) < 0 ||
	    yaml_expect(file, logins, YAML_MAP) < 0)
		return -1;
	for (size_t i = 0; rules && i < rules->n; i++)
		if (read_rule(policy, file, &rules->v[i]) < 0)
			return -1;
	for (size_t i = 0; aliases && i < aliases->n; i++)
		if (yaml_read_list(&headings, file, &aliases->v[i]) < 0)
			return -1;
	for (size_t i = 0; logins && i < logins->n; i++)
		if (!address_is_bare(logins->v[i].text))
			return yaml_fail(file, logins->v[i].key_line,
					 "the login '%s' needs one bare e-mail address",
					 logins->v[i].key);
	return 0;
}

static int read_root(struct policy *policy, struct yaml_file *file, const struct yaml *map)
{
	struct declared_root root = { .name = yaml_get_text(map, "name"), .line = map->line };

	if (!root.name)
		return yaml_fail(
			file, map->line,
			"a root needs a 'name', as in {name: web, specDir: web/specs, graph: spec-kit}");
	if (yaml_expect_keys(file, map, "name specDir graph") < 0 ||
	    yaml_read_path(&root.spec_dir, file, yaml_get(map, "specDir")) < 0 ||
	    yaml_read_path(&root.graph, file, yaml_get(map, "graph")) < 0)
		return -1;
	VEC_PUSH(file->ctx, &policy->roots, root);
	return 0;
}

static int read_roots(struct policy *policy, struct yaml_file *file)
{
	const struct yaml *top = &policy->source, *roots = yaml_get(top, "roots");
	struct declared_root *only = &policy->only_root;

	only->line = policy_line(policy, "graph");
	if (yaml_read_path(&only->spec_dir, file, yaml_get(top, "specDir")) < 0 ||
	    yaml_read_path(&only->graph, file, yaml_get(top, "graph")) < 0 ||
	    yaml_expect(file, roots, YAML_LIST) < 0)
		return -1;
	if (!roots)
		return 0;
	if (only->spec_dir || only->graph)
		return yaml_fail(
			file, roots->key_line,
			"'roots' stands instead of 'specDir' and 'graph'; move those into a root");
	if (!roots->n)
		return yaml_fail(file, roots->key_line,
				 "'roots' is empty; list one, or leave it out");
	VEC_EACH (map, roots)
		if (read_root(policy, file, map) < 0)
			return -1;
	return 0;
}

static int read_protected(struct policy *policy, struct yaml_file *file)
{
	const struct yaml *value = yaml_get(&policy->source, "protected");

	if (yaml_read_globs(&policy->protected, file, value) < 0)
		return -1;
	VEC_EACH (name, &policy->protected)
		if (str_after(*name, "refs/heads/"))
			*name += strlen("refs/heads/");
	return 0;
}

/* Pasted text has these where a space is meant. One character stands for one, so places hold. */
static struct span without_no_break_spaces(struct ctx *ctx, struct span text)
{
	struct buf out = BUF(ctx);

	for (const char *at; (at = span_find(text, "\xc2\xa0"));
	     text = span_between(at + 2, text.p + text.n))
		buf_printf(&out, "%.*s ", SPAN_ARG(span_between(text.p, at)));
	buf_put(&out, text);
	return buf_span(&out);
}

static int read_touches_nothing(struct policy *out, struct yaml_file *file)
{
	out->touches_nothing = (struct strings){ 0 };
	return yaml_read_globs(&out->touches_nothing, file,
			       yaml_get(&out->source, "touchesNothing"));
}

static int read_policy(struct policy *out, struct yaml_file *file, struct snapshot *snapshot)
{
	const struct yaml *top = &out->source, *version = yaml_get(top, "version");

	if (version && !str_eq(version->text, "1"))
		return yaml_fail(
			file, version->line,
			"this git-loop reads policy version 1; upgrade it, or correct 'version'");
	if (yaml_expect_keys(
		    file, top,
		    "version specDir graph roots labelPrefix approvers retired relays signatures protected "
		    "strict requireItem exempt require testCommand tests rules aliases logins gates lanes "
		    "instructions touchesNothing quick") < 0 ||
	    read_roots(out, file) < 0 ||
	    yaml_read_text(&out->label_prefix, file, yaml_get(top, "labelPrefix")) < 0 ||
	    yaml_read_text(&out->test_command, file, yaml_get(top, "testCommand")) < 0 ||
	    yaml_read_addresses(&out->approvers, file, yaml_get(top, "approvers")) < 0 ||
	    yaml_read_addresses(&out->retired, file, yaml_get(top, "retired")) < 0 ||
	    yaml_read_addresses(&out->relays, file, yaml_get(top, "relays")) < 0 ||
	    read_protected(out, file) < 0 ||
	    yaml_read_globs(&out->exempt, file, yaml_get(top, "exempt")) < 0 ||
	    yaml_read_globs(&out->tests, file, yaml_get(top, "tests")) < 0 ||
	    (yaml_get(top, "touchesNothing") && read_touches_nothing(out, file) < 0) ||
	    yaml_read_list(&out->instructions, file, yaml_get(top, "instructions")) < 0 ||
	    yaml_read_list(&out->require, file, yaml_get(top, "require")) < 0 ||
	    yaml_read_bool(&out->signatures, file, yaml_get(top, "signatures")) < 0 ||
	    yaml_read_bool(&out->require_item, file, yaml_get(top, "requireItem")) < 0 ||
	    yaml_read_bool(&out->quick, file, yaml_get(top, "quick")) < 0 ||
	    yaml_read_bool(&out->strict, file, yaml_get(top, "strict")) < 0)
		return -1;
	VEC_EACH (relay, &out->relays)
		if (addresses_have(&out->approvers, *relay))
			return yaml_fail(
				file, policy_line(out, "relays"),
				"'%s' is an approver, and a relay decides nothing itself; give the relay an address of its own",
				*relay);
	if (!out->strict)
		memcpy(out->severities, out->lenient, sizeof(out->lenient));
	if ((!out->signatures || out->baseline.n) &&
	    mailmap_load(&out->mailmap, file->ctx, snapshot) < 0)
		return -1;
	if (quorums_read(&out->gates, file, yaml_get(top, "gates"), out) < 0 ||
	    lanes_read(&out->lanes, file, yaml_get(top, "lanes"), out) < 0)
		return -1;
	return read_maps(out, file);
}

/* The two settings of the-loop's configuration that say where things are. */
static int load_legacy(struct policy *out, struct ctx *ctx, struct snapshot *snapshot)
{
	struct yaml_file file = { .ctx = ctx, .name = LEGACY_PATH };
	const struct yaml *workflow;
	struct span raw;
	struct yaml top;

	if (snapshot_read_settings(&raw, ctx, snapshot, file.name) < 0)
		return -1;
	if (!raw.p)
		return 0;
	if (yaml_load(&top, &file, raw) < 0)
		return -1;
	workflow = yaml_get(&top, "workflow");
	if (yaml_expect(&file, &top, YAML_MAP) < 0 || yaml_expect(&file, workflow, YAML_MAP) < 0 ||
	    yaml_read_path(&out->only_root.spec_dir, &file, yaml_get(workflow, "specDir")) < 0)
		return -1;
	return yaml_read_text(&out->label_prefix, &file, yaml_get(workflow, "phaseLabelPrefix"));
}

int policy_load(struct policy *out, struct ctx *ctx, struct snapshot *snapshot)
{
	return policy_load_trial(out, ctx, snapshot, (struct policy_trial){ 0 });
}

int policy_load_trial(struct policy *out, struct ctx *ctx, struct snapshot *snapshot,
		      struct policy_trial trial)
{
	struct yaml_file file = { .ctx = ctx, .name = trial.text.p ? trial.name : POLICY_PATH };
	struct span raw = trial.text;
	struct entry dir;

	policy_defaults(out);
	if (snapshot_find(&dir, ctx, snapshot, SETTINGS_DIR) < 0)
		return -1;
	if (dir.mode && dir.mode != MODE_TREE)
		return fail(ctx, "'%s' must be a folder, not a link, file or submodule",
			    SETTINGS_DIR);
	if (baseline_load(&out->baseline, ctx, snapshot) < 0 ||
	    (!raw.p && snapshot_read_settings(&raw, ctx, snapshot, file.name) < 0))
		return -1;
	if (!raw.p)
		return load_legacy(out, ctx, snapshot);
	out->present = true;
	if (!text_decode(&raw, ctx, raw))
		return yaml_fail(&file, 1, "binary data, not YAML");
	if (yaml_parse(&out->source, &file, without_no_break_spaces(ctx, raw), 1) < 0 ||
	    read_policy(out, &file, snapshot) < 0)
		return -1;
	if (!out->signatures)
		return 0;
	if (snapshot_read_settings(&raw, ctx, snapshot, SIGNERS_PATH) < 0)
		return -1;
	if (raw.p && !text_decode(&out->signers, ctx, raw))
		return fail(ctx, SIGNERS_PATH ":1: binary data, not text");
	return 0;
}

const char *policy_person_by_mailmap(const struct policy *policy, const char *email)
{
	if (!policy->mailmap || !email)
		return email;
	email = mailmap_resolve(policy->mailmap, email);
	VEC_EACH (approver, &policy->approvers)
		if (str_ieq(mailmap_resolve(policy->mailmap, *approver), email))
			return *approver;
	return email;
}

const char *policy_person(const struct policy *policy, const char *email)
{
	return policy->signatures ? email : policy_person_by_mailmap(policy, email);
}

/* Somebody who is still an approver may have retired an old address. */
bool policy_retires(const struct policy *policy, const char *email)
{
	const char *person = policy_person(policy, email);

	if (addresses_have(&policy->retired, person))
		return true;
	VEC_EACH (retired, &policy->retired)
		if (policy->mailmap && str_ieq(policy_person(policy, *retired), person))
			return !addresses_have(&policy->approvers, person);
	return false;
}

bool policy_approves(const struct policy *policy, const char *email)
{
	return (!policy->approvers.n ||
		addresses_have(&policy->approvers, policy_person(policy, email))) &&
	       !policy_retires(policy, email) && !addresses_have(&policy->relays, email);
}

const char *policy_address_of(const struct policy *policy, const char *login)
{
	const struct yaml *logins = yaml_get(&policy->source, "logins");

	for (size_t i = 0; logins && i < logins->n; i++)
		if (str_ieq(logins->v[i].key, login))
			return logins->v[i].text;
	return NULL;
}

struct strings policy_headings(struct ctx *ctx, const struct policy *policy, const char *section)
{
	const struct yaml *aliases = yaml_get(&policy->source, "aliases");
	struct strings names = strings_split(ctx, span_of(section), '|');

	section = names.n ? names.v[0] : section;
	for (size_t i = 0; aliases && i < aliases->n; i++) {
		const struct yaml *alias = &aliases->v[i];

		if (!letters_equal(heading_key(ctx, span_of(alias->key)),
				   heading_key(ctx, span_of(section))))
			continue;
		if (*alias->text)
			strings_add(ctx, &names, alias->text);
		VEC_EACH (heading, alias)
			strings_add(ctx, &names, heading->text);
	}
	return names;
}

uint32_t policy_line(const struct policy *policy, const char *key)
{
	const struct yaml *value = yaml_get(&policy->source, key);

	return value ? value->key_line : 1;
}

bool policy_takes_reverts(const struct policy *policy)
{
	return !policy->require_item || lanes_find_revert(&policy->lanes);
}

bool policy_is_test_file(const struct policy *policy, const char *path)
{
	static const char *usual[] = { "test",      "tests",     "t",          "spec",
				       "__tests__", "testdata",  "e2e",        "test.*",
				       "tests.*",   "test_*",    "test-*",     "*_test.*",
				       "*.test.*",  "*_spec.*",  "*.spec.*",   "*Test.*",
				       "*Tests.*",  "*.feature", "conftest.py" };
	const struct strings globs =
		policy->tests.n ? policy->tests : (struct strings){ usual, COUNT_OF(usual), 0 };

	VEC_EACH (glob, &globs)
		if (path_is_selected(*glob, path))
			return true;
	return false;
}

const char *policy_login_of(const struct policy *policy, const char *address)
{
	const struct yaml *logins = yaml_get(&policy->source, "logins");

	for (size_t i = 0; logins && i < logins->n; i++)
		if (str_ieq(policy_person(policy, logins->v[i].text), address))
			return logins->v[i].key;
	return NULL;
}
