#!/bin/sh
test_description='what the policy that plain "git loop-init" writes keeps off main'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

PLAN=$ITEM/testing-plan.md

test_expect_success 'a plan that was never run' '
	hosted && git switch -qc demo-1 && begin && code greet.sh false &&
	exits 1 git loop-review demo-1 --approve && has "$ERR" "no run of it is recorded" &&
	refused item-incomplete demo-1 main
'

test_expect_success 'a command whose status a pipe hides' '
	hosted && new_item && edit $PLAN "s/grep Ada/tee log/" && exits 0 git loop-select demo-1 --all && approve &&
	exits 1 git loop-review demo-1 --approve && has "$ERR" "ends in $SQ| tee"
'

test_expect_success 'code that was broken after its run' '
	built && code greet.sh false && approve && record &&
	refused run-stale demo-1 main
'

test_expect_success 'a hotfix that skips every node, and fails the test command' '
	hosted "testCommand: ! grep BROKEN app.txt" && git switch -qc crash &&
	exits 0 git loop-new crash --bugfix --title Crash &&
	exits 0 git loop-select crash --skip spec-chain --skip implementation --skip verification --skip review-chain &&
	record && code app.txt BROKEN &&
	exits 1 git loop-advance crash &&
	exits 1 git loop-review crash --approve &&
	edit app.txt s/BROKEN/mended/ && git commit -qm Mend &&
	exits 0 git loop-advance crash && exits 0 git loop-review crash --approve && record &&
	passes crash main
'

test_expect_success 'a newer test command is asked of what has not landed' '
	verified "testCommand: true" && git switch -q main &&
	policy "testCommand: false" && record && git push -q &&
	git switch -q demo-1 && git merge -q --no-edit main &&
	exits 0 git loop-check demo-1 &&
	refused tests-not-run demo-1 main
'

test_expect_success 'a plan that only an approver of its own branch has approved is not run' '
	hosted "approvers: [lead@example.com]" && git remote set-head origin main && git switch -qc demo-1 &&
	policy "approvers: [lead@example.com, approver@example.com]" &&
	new_item && edit $PLAN "s/! sh greet.sh/touch ..\/ran/" && exits 0 git loop-select demo-1 --all &&
	approve && approve && record &&
	exits 1 git loop-verify demo-1 --no-write && test ! -e ../ran
'

# What landed under "strict: false" is what an earlier release let through by default.
test_expect_success 'what landed under milder rules holds up no push, and one command accepts it' '
	finished "strict: false" && land && git switch -q main &&
	policy "version: 1" && record && git push -q &&
	code app.txt Other && passes main main &&
	exits 1 git loop-check --all && has "$ERR" "git loop-init --baseline" &&
	exits 0 git loop-init --baseline && record && passes main main &&
	exits 0 git loop-check --all
'

test_expect_success 'but new code for such an item meets the rules of today' '
	git push -q && git switch -qc again && code app.txt "fix(demo-1): more" &&
	{ git loop-review demo-1 --approve && record || :; } &&
	refused "" again main
'

# The server's owner stands for a release whose default was not strict.
test_expect_success 'a release is cut between two such items, and the audit accepts them once they are listed' '
	hosted "protected: [main, old]" && for id in one two; do
		policy "protected: [main, old]" "strict: false" && begin $id &&
		code app.txt "feat($id): work" && exits 0 git loop-review $id --approve && record || return 1
	done &&
	FILTER_BRANCH_SQUELCH_WARNING=1 git filter-branch --tree-filter "sed -i /strict/d .the-loop/policy.yaml" &&
	git push -qf --no-verify &&
	exits 0 git push origin main~3:refs/heads/old &&
	exits 1 git loop-audit &&
	exits 0 git loop-init --baseline && record &&
	exits 0 git loop-audit
'

test_expect_success 'a force gets one round of work past the test command' '
	hosted "testCommand: false" && git switch -qc demo-1 && begin && code app.txt One &&
	for node in implementation verification; do
		exits 0 git loop-force demo-1 $node --reason "It is down." || return 1
	done && approve && record && land &&
	code app.txt Two && approve && record &&
	refused tests-not-run demo-1 main &&
	for node in implementation verification; do
		exits 0 git loop-force demo-1 $node --reason "It is still down." || return 1
	done && record && passes demo-1 main
'

test_done
