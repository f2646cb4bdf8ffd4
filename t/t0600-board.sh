#!/bin/sh
test_description='git loop-board'
. "$(dirname "$0")/lib.sh"

accept_typed_results

need chromium

is() {
	id=$1 && shift && same "$(card "$id" '[.group, .ref] + .attention | join(" ")')" "$*"
}

test_expect_success 'no items, then items on branches that are not checked out' '
	hosted && exits 0 git loop-board && has "$OUT" "git loop-new" && new_item && git commit -qm Specs &&
	git push -q && git switch -qc far && new_item two && git commit -qm Two && git push -q origin far &&
	git switch -q main && git branch -qD far &&
	is demo-1 needs-you main awaiting-selection && is two needs-you origin/far awaiting-selection
'

test_expect_success 'the newest version wins, not the newest branch' '
	git switch -qc work && exits 0 git loop-select demo-1 --all && git commit -qm Select &&
	git switch -q main && GIT_COMMITTER_DATE="2040-01-01 00:00" code app.txt Unrelated &&
	is demo-1 needs-you work awaiting-review && git switch -q work
'

test_expect_success 'what calls for a person, and what does not' '
	approve && approve && edit $ITEM/tasks.md "s/\[x\] 2/[ ] 2/" && git commit -qm Work &&
	is demo-1 in-progress work && same "$(card demo-1 .tasks)" "{\"done\":1,\"open\":1}" &&
	edit $ITEM/tasks.md "s/: approved/: in-review/" && git commit -qm Ask && is demo-1 needs-you work in-review &&
	git revert -n HEAD HEAD~ && git checkout -q HEAD~ -- $ITEM && edit $ITEM/tasks.md "s/\[ \] 2/[x] 2/" &&
	edit $ITEM/testing-plan.md "s/^A POSIX shell./Bring-up: \`false\`/" && git commit -qm Edit &&
	is demo-1 needs-you work approval-stale && approve && exits 1 git loop-verify demo-1 &&
	git commit -qm Run && is demo-1 needs-you work bring-up-failed
'

test_expect_success 'filters' '
	exits 0 git loop-board --phase verification && has "$OUT" demo-1 && lacks "$OUT" two &&
	exits 0 git loop-board --group shipped --format json && same "$(cat "$OUT")" "[]" &&
	exits 2 git loop-board --phase nope && exits 2 git loop-board --group nope
'

test_expect_success 'approved on the default branch is shipped, and stays so' '
	hosted && git switch -qc work && new_item && exits 0 git loop-select demo-1 --all &&
	approve && approve && approve && git commit -qm Done && is demo-1 in-progress work &&
	git push -q origin work:main && is demo-1 shipped origin/main &&
	edit $ITEM/design.md "s/One/A/" && git commit -qm Typo && git push -q origin work:main &&
	is demo-1 shipped origin/main && same "$(card demo-1 .ended)" null
'

test_expect_success 'so is what was complete there without a final gate' '
	new_repo && new_item && exits 0 git loop-select demo-1 --skip human-approval && approve && approve &&
	git commit -qm Done && edit $ITEM/design.md "s/One/A/" && git commit -qm Typo && is demo-1 shipped main
'

test_expect_success 'a broken branch is named, and stops no other' '
	git switch -qc broken && policy "nope: 1" && git commit -qm Broken && exits 0 git loop-board &&
	has "$ERR" broken && has "$OUT" demo-1 && git switch -q main
'

test_expect_success 'the table fits, with wide characters; titles stay text' '
	new_item wide && edit docs/specs/wide/requirements.md \
		"s|^# .*|# Requirements: <img src=x onerror=document.title=1> $(printf "\033")[2J 日本語の題名日本語の題名日本語の題名|" &&
	git commit -qm Wide && exits 0 git loop-board && lacks "$OUT" "$(printf "\033")" &&
	for columns in 20 61 80 140; do
		exits 0 env COLUMNS=$columns git loop-board &&
		test "$(sed "s/日\|本\|語\|の\|題\|名/xx/g" "$OUT" | wc -L)" -le $columns || return 1
	done
'

test_expect_success CHROMIUM 'in a browser the filter works, and titles stay text' '
	git loop-board --format html >../board.html && ! grep -E "(src|href)=\"" ../board.html &&
	browse --dump-dom "file://$HOME/board.html#onerror" >../dom &&
	has ../dom "<title>Work items" && has ../dom "&lt;img src=x" && lacks ../dom "<img" &&
	same "$(grep -c "<article>" ../dom) $(grep -c "<article hidden" ../dom)" "1 1"
'

test_expect_success CHROMIUM 'the page names who is awaited, and can be filtered by that' '
	new_repo && policy "approvers: [lee@example.com, approver@example.com]" && new_item && new_item two &&
	exits 0 git loop-select two --all && git rm -qf docs/specs/two/requirements.md && git commit -qm Specs &&
	git loop-board --format html >../board.html && browse --dump-dom "file://$HOME/board.html#lee@" >../dom &&
	has ../dom "Waiting on lee@example.com, approver@example.com" &&
	same "$(grep -c "<article>" ../dom) $(grep -c "<article hidden" ../dom)" "1 1"
'

test_done
