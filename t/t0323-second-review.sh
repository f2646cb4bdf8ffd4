#!/bin/sh
test_description='the first screen, second reviews, and renames'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

# proposed [<policy line>...]: demo-1 is one file, and spells out line 9 of app.txt.
proposed() {
	hosted "$@" && append check.sh "test -d tests" && append tests/old.sh true &&
		git commit -q --no-verify -m Tests && git push -q --no-verify && git switch -qc demo-1 &&
		append "$ITEM/change.md" "# Change: Spell nine" "" "## Why" "" "People asked." "" "## Requirements" "" \
			"1. It SHALL spell nine, $(seq -s " " 100), and so on." '   - _Test:_ `git grep -h ^nine`' &&
		edit app.txt "s/^9$/nine/"
}

hand_over() {
	exits 0 git loop-advance demo-1 --commit
}

approved() {
	hand_over && approve && record
}

# other <commands>: what they stage reaches main.
other() {
	git switch -q main && eval "$1" && git commit -q --no-verify -m Other && git push -q --no-verify && git switch -q demo-1
}

test_expect_success 'the first screen has why, the whole requirement, its proof and who ran it, in 24 lines' '
	proposed "testCommand: sh check.sh" && seq 31 39 >>app.txt && git add . && hand_over && exits 0 git loop-review demo-1 &&
	sed "/^diff --git/,\$d" "$OUT" >../screen && test "$(wc -l <../screen)" -le 24 &&
	has ../screen "why: People asked." && has ../screen "99 100, and so on." &&
	has ../screen "R1: pass (an exit status only), and fails without the change: git grep -h ^nine" &&
	has ../screen "run and reported by approver@example.com" && has ../screen "nothing stands out" &&
	exits 0 git loop-review demo-1 --format json &&
	same "$(jq -c "[.why, .ranBy, .uncovered, .requirements[0].rows[0].failsWithout]" "$OUT")" \
		"[\"People asked.\",[\"approver@example.com\"],[],true]"
'

test_expect_success 'it points out edited tests and what a test command runs, but no new test' '
	edit check.sh "s/.*/true/" && append tests/old.sh : && append tests/new.sh : && hand_over &&
	exits 0 git loop-review demo-1 --format json &&
	same "$(jq -r ".attention[] | select(.kind == \"tests\") | .path + \": \" + .message" "$OUT")" \
		"check.sh: the change edits this file, which a test runs: sh check.sh
tests/old.sh: the change adds lines to this test file"
'

test_expect_success 'after a conflict it shows the resolution and what that dropped, and nothing else' '
	proposed && seq 100 | sed s/^/mine/ >>app.txt && git add . && approved &&
	other "edit app.txt \"s/^9$/neun/; s/^[12]$/&-theirs/; s/^20$/twenty/\"" && merge_main &&
	edit app.txt "/^[<=>]\{7\}/d; /neun/d; s/^nine/&\nboth/; s/twenty/20/" && record && hand_over &&
	same "$(git loop-review demo-1 --format json | jq -r .code.diff | grep "^[-+][^-+]" | xargs -d "\n")" \
		"-<<<<<<< the new base -neun -======= ->>>>>>> as reviewed +both -twenty +20"
'

test_expect_success 'after a rebase it shows only the edit, although the approved text is gone' '
	proposed && approved && other "edit app.txt s/^20$/twenty/" && git rebase -q main &&
	edit app.txt s/^30$/thirty/ && hand_over && git push -q origin HEAD && git clone -q --no-local -b demo-1 ../origin.git ../fresh &&
	same "$(git -C ../fresh loop-review demo-1 --format json | jq -r .code.diff | grep "^[-+][^-+]" | xargs)" "-30 +thirty"
'

for way in "merge --no-edit" rebase; do
	test_expect_success "main renames the file or its folder, and after a $way approval and runs stand" '
		proposed "requireItem: true" && approved && other "mkdir lib && git mv app.txt lib/main.txt && edit lib/main.txt s/^20$/twenty/" &&
		same "$(git loop --format json | jq .lands)" true && git $way -q main && has lib/main.txt nine && passes demo-1 main &&
		other "git mv lib src" && git $way -q main && passes demo-1 main && same "$(git loop --format json | jq -c .stale)" "[]" &&
		code src/main.txt slipped && refused code-moved demo-1 main && has "$ERR" "src/main.txt:31" && has "$ERR" +slipped
	'

	test_expect_success "the item renames a file that main edits, and after a $way it lands with both" '
		proposed "requireItem: true" && git mv app.txt main.txt && approved && other "edit app.txt s/^20$/twenty/" &&
		git $way -q main && has main.txt twenty && passes demo-1 main &&
		edit main.txt s/twenty/20/ && git commit -qm Drop && refused code-moved demo-1 main
	'
done

test_expect_success 'a rename that nobody approved is refused, and so is one into a required lane' '
	proposed "requireItem: true" "lanes: [{name: auth, paths: [auth], item: required, approvals: 2}]" && approved &&
	git mv app.txt moved.txt && git commit -qm Move && refused code-moved demo-1 main && git reset -q --hard HEAD~ &&
	other "mkdir auth && git mv app.txt auth" && git merge -q --no-edit main && refused "" demo-1 main
'

test_expect_success 'a revert and a backport follow a rename' '
	proposed "requireItem: true" "protected: [main, release]" "lanes: [{name: undo, revert: true, item: optional}]" &&
	git push -q origin main:release && append new.txt "$(seq 50 70)" && approved && land && git tag landed main &&
	other "git mv app.txt main.txt && git mv new.txt newer.txt" && git switch -qc undo main &&
	test_might_fail git revert -n landed~ && git rm -qf --ignore-unmatch newer.txt && git checkout -q main -- $ITEM &&
	git commit -q --no-verify -m Revert --trailer Loop-Item:demo-1 && passes undo main &&
	git switch -q release && git mv app.txt old.txt && git commit -q --no-verify -m Rename && git push -q --no-verify &&
	git cherry-pick origin/release~..landed && has old.txt nine && passes release release
'

test_expect_success 'a rename that has landed does not undo a later one' '
	proposed "requireItem: true" && git reset -q --hard && append "$ITEM/change.md" "# Change: Move" "" "## Why" "" "Tidy." &&
	git mv app.txt one.txt && approved && land && other "git mv one.txt two.txt" && git switch -qc back main &&
	git mv two.txt one.txt && git commit -q --no-verify -m Back && refused item-required back main
'

for case in "rm -qf app.txt|mv app.txt y.txt" "mv app.txt z.txt|rm -q app.txt" "mv app.txt z.txt|mv app.txt y.txt"; do
	test_expect_success "'$case' is a conflict, which is shown whole and approved again" '
		proposed "requireItem: true" && append new.txt nine && git ${case%|*} && approved && other "git ${case#*|}" &&
		exits 1 git merge -q main && git add -A && git commit -q --no-edit && refused code-moved demo-1 main &&
		hand_over && lacks "$OUT" "reach complete" && exits 0 git loop-review demo-1 &&
		has "$OUT" "app.txt:1: what was reviewed here conflicts" && has "$OUT" +nine && approve && record && passes demo-1 main
	'
done

test_expect_success 'the same deletion or rename on both sides is no conflict' '
	proposed "requireItem: true" && git mv app.txt z.txt && git rm -q tests/old.sh && append tests/new.txt New && approved &&
	other "git mv app.txt z.txt && git rm -q tests/old.sh" && git merge -q --no-edit main && passes demo-1 main
'

test_expect_success 'markers that were committed are pointed out' '
	proposed && append app.txt "<<<<<<< HEAD" one ======= two ">>>>>>> main" && hand_over &&
	exits 0 git loop-review demo-1 && has "$OUT" "markers of an unresolved conflict to b/app.txt"
'

for how in true "append main.txt More"; do
	test_expect_success "a shipped requirement follows its file through a rename, and then '$how'" '
		proposed && approved && land && git switch -qc move && append docs/specs/move/change.md "# Change: Move" "## Why" Tidy. &&
		git mv app.txt main.txt && $how && git loop-advance --commit && git loop-review move --approve && git commit -qm Approve &&
		land && git switch -qc break && append docs/specs/break/change.md "# Change: Break" "## Why" Haste. &&
		edit main.txt s/nine/9/ && exits 1 git loop-advance --commit && has "$OUT" "demo-1:R1" &&
		exits 0 git loop-spec -- main.txt && has "$OUT" "spell nine"
	'
done

test_done
