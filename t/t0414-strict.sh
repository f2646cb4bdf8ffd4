#!/bin/sh
test_description='the strict rules, and the two rules that guard what has landed'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

test_expect_success 'init --strict writes a policy, or completes the one that is there' '
	new_repo && exits 0 git loop-init && has "$OUT" --strict && ! grep ^strict .the-loop/policy.yaml &&
	for old in "" "# Ours.\nstrict: false # for now\nprotected: [live]" "{protected: [live]}"; do
		new_repo && { test -z "$old" || policy "$(printf "$old")"; } &&
		exits 0 git loop-init --strict && cp .the-loop/policy.yaml ../once &&
		lacks ../once "strict: false" && has ../once "requireItem: true" &&
		{ test -z "$old" || has ../once "[live]"; } &&
		exits 0 git loop-init --strict && cmp ../once .the-loop/policy.yaml &&
		git commit -qm Adopt && test_must_fail code app.txt Work || return 1
	done
'

test_expect_success 'a strict rule is an error, warns under strict: false, and follows rules either way' '
	for case in "1 version: 1" "0 strict: false" "0 rules: {spec-unapproved: warning}" \
		"1 {strict: false, rules: {spec-unapproved: error}}"; do
		verified "${case#? }" && land && edit $ITEM/requirements.md "s/SHALL exit/SHALL NOT exit/" &&
		record && judged ${case%% *} spec-unapproved demo-1 main || return 1
	done
'

test_expect_success 'an approver can decide on the new text, and on notes' '
	verified && land && append $ITEM/execution-log.md "A note." && record &&
	exits 1 git push origin demo-1:main && has "$ERR" changed-since-review &&
	follow "git loop-review" && record && passes demo-1 main &&
	edit $ITEM/requirements.md "s/SHALL exit/SHALL NOT exit/" && record &&
	exits 1 git push origin demo-1:main && follow "git loop-review" && record && passes demo-1 main
'

test_expect_success 'a landed item is deleted or renamed only if an approver allows it' '
	verified "approvers: [approver@example.com]" && land &&
	git rm -qr $ITEM && record && refused spec-unapproved demo-1 main &&
	exits 1 git push origin demo-1:main && has "$ERR" --allow-removal && follow "git checkout" &&
	exits 1 git -c user.email=other@example.com loop-review demo-1 --allow-removal -m Old &&
	exits 0 git loop-review demo-1 --allow-removal -m Old && record && git rm -qr $ITEM && record &&
	passes demo-1 main &&
	git reset -q --hard main && git rm -qr $ITEM && new_item renamed && git commit -q --no-verify -m Rename &&
	refused spec-unapproved demo-1 main
'

test_expect_success 'a protected branch is neither rewound nor deleted' '
	hosted && code app.txt Work && git push -q && exits 1 git push -f origin main~:main &&
	has "$ERR" history-rewritten && exits 1 git push origin :main && has "$ERR" history-rewritten &&
	git push -q origin main:topic && passes main~ topic && exits 0 git push origin :topic &&
	exits 0 git loop-check --range main..main~ --into main && git push -q -f --no-verify origin main~:main &&
	exits 1 git loop-check --range main..origin/main --into main && has "$OUT" history-rewritten
'

test_expect_success 'for a file that a landed item has lost, the next step brings it back' '
	verified && land && git rm -q $ITEM/testing-plan.md && record &&
	exits 1 git push origin demo-1:main && follow "git restore" && record &&
	passes demo-1 main
'

test_done
