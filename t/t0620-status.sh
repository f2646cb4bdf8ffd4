#!/bin/sh
test_description='git loop, and who the board says is awaited'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-review.sh"

accept_typed_results

# awaited: the people whose own board has demo-1.
awaited() {
	for name in author approver second third; do
		be $name && git loop-board --mine --format json | jq -r ".[] | \"$name\""
	done | xargs
}

test_expect_success 'outside an item it says how to begin' '
	new_repo && exits 0 git loop && has "$OUT" "next: git loop-init --strict" && has "$OUT" "not installed" &&
	hosted && exits 0 git loop && has "$OUT" "hooks:  installed" && has "$OUT" "next: git loop-new"
'

test_expect_success 'a reviewer is told what waits, and a command that shows it' '
	drafted && cloned second && exits 0 git loop && has "$OUT" "demo-1, on origin/demo-1" &&
	eval "$(sed -n "s/^next: //p" "$OUT")" | grep "for review at requirements-approval"
'

test_expect_success 'the headline has one position' '
	cd ../repo && approve && exits 1 git loop-check demo-1 && same "$(head -n 1 "$OUT" | grep -c "in phase")" 0 &&
	exits 0 git loop && same "$(head -n 1 "$OUT")" "demo-1: at design-approval, on the branch demo-1"
'

test_expect_success 'a review waits on those who would count, and a request on the author' '
	coded "gates: {human-approval: {approvals: 2, from: [approver@example.com, second@example.com]}}" &&
	same "$(awaited)" "approver second" && be approver && approve && record && same "$(awaited)" second &&
	be second && exits 0 git loop-review demo-1 --request-changes -m No && record && same "$(awaited)" author
'

test_expect_success 'code after the final approval waits on an approver' '
	coded && approve && record && same "$(awaited)" author && code lib.txt Nit &&
	same "$(card demo-1 "[.group, .attention]")" "[\"needs-you\",[\"code-moved\"]]" &&
	same "$(awaited)" "approver second third" && exits 0 git loop && has "$OUT" "stale:  the final approval" &&
	approve && record && on_main "s/^25$/other/" && git rebase -q main && same "$(card demo-1 .group)" in-progress
'

test_expect_success 'so does a follow-up whose approval has lapsed' '
	git push -qf && land && same "$(card demo-1 .group)" shipped && git switch -qc demo-1-more &&
	edit $ITEM/design.md "s/a line/two lines/" && git commit -q --no-verify -m More &&
	same "$(card demo-1 "[.group, .attention]")" "[\"needs-you\",[\"approval-stale\"]]"
'

test_expect_success 'reverted work is not shipped, and work that was replaced is' '
	coded && approve && record && git push -q && land && git switch -q main &&
	git rm -q lib.txt && edit app.txt s/nine/9/ && git commit -qm Rewrite && git push -q &&
	same "$(card demo-1 .group)" shipped && git reset -q --hard HEAD~ &&
	git revert --no-edit HEAD~ HEAD~2 && git push -qf --no-verify && same "$(card demo-1 .group)" idle
'

test_expect_success 'abandoned work is not shipped, though its specs have landed' '
	drafted && approve && record && land && git switch -q main && git branch -qD demo-1 && git push -q origin :demo-1 &&
	exits 0 git loop-close demo-1 --reason issue-closed && same "$(card demo-1 .group)" idle
'

test_expect_success 'a second follow-up waits its turn' '
	coded && approve && record && land && for branch in one two; do
		git switch -qc $branch main && code $branch.txt "fix(demo-1): $branch" && git push -q origin HEAD || return 1
	done &&
	cloned second && for branch in one two; do
		exits 0 git loop && has "$OUT" "next: git loop-review demo-1 --remote --branch $branch" &&
		approve --remote --branch $branch || return 1
	done &&
	exits 0 git loop && has "$OUT" "waits on you: nothing"
'

test_expect_success 'the branch of a squash is not to be merged again, even after a revert' '
	coded && approve && record && git switch -q main && git merge -q --squash demo-1 && git commit -qm Squash &&
	git push -q && git revert --no-edit HEAD && git push -q && same "$(card demo-1 .group)" idle &&
	git switch -q demo-1 && exits 0 git loop && has "$OUT" "it has been merged"
'



test_expect_success 'an item that is started on the default branch is the work in hand' '
	new_repo && exits 0 git loop-init && has "$OUT" testCommand && git commit -qm Adopt && exits 0 git loop-new fresh --quick &&
	exits 0 git loop && has "$OUT" "fresh: at change" && has "$OUT" "git loop-advance fresh --commit"
'

test_done
