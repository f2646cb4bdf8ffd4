#!/bin/sh
test_description='a setting that can protect nothing is refused, with its line'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

test_expect_success 'set up' '
	hosted && new_item && git commit -qm Specs && git push -q
'

while IFS='~' read -r setting cause; do
	test_expect_success "$setting" '
		git reset -q --hard origin/main && policy "version: 1" "$setting" &&
		test_must_fail git commit -qm Policy 2>"$ERR" && has "$ERR" policy.yaml:2: && has "$ERR" "$cause" &&
		git commit -q --no-verify -m Policy &&
		exits 1 git push && has "$ERR" policy-invalid && has "$ERR" "$cause"
	'
done <<'EOF'
protected: [origin/main]~as the server does
protected: ["release-{1,2}"]~braces
protected: ["main release"]~no branch can have such a name
lanes: [{name: auth, paths: ["^auth/.*"], item: required}]~no regular expression
lanes: [{name: auth, paths: ['auth\login'], item: required}]~from the top of the repository
lanes: [{name: auth, paths: ["docs/specs/**"], item: required}]~are no code
specDir: docs/spec~nothing would gate it
EOF

test_expect_success 'a misspelt branch is refused where the remote is known' '
	git reset -q --hard origin/main && git push -q origin main:release-1 &&
	policy "protected: [mian, release-*]" && git commit -qm Policy &&
	refused "no such branch" main main &&
	policy "protected: [main, next]" && git commit -qm Policy &&
	passes main main
'

test_expect_success 'a policy is not lost to the name policy.yml' '
	git reset -q --hard origin/main && git mv .the-loop/policy.yaml .the-loop/policy.yml &&
	git commit -q --no-verify -m Rename &&
	refused policy-invalid main main
'

for setting in "protected: old, main" "protected: [refs/heads/main]" "$(printf 'protected:\302\240[main]')"; do
	test_expect_success "$setting protects main" '
		hosted "$setting" && git switch -qc demo-1 && begin && code app.txt Early &&
		refused item-incomplete demo-1 main
	'
done

test_expect_success 'two globs in one string are both in the lane' '
	hosted "lanes: [{name: core, paths: \"auth/**, billing/**\", item: required}]" &&
	code billing/pay.sh Pay --no-verify &&
	refused lane-unmet main main
'

test_done
