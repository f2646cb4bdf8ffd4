#!/bin/sh
test_description='an approval lands, is backported and is reverted whole; history grants nothing'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"
. "$TEST_DIR/lib-layouts.sh"

REQUIRED='requireItem: true' RELEASES='protected: [main, old]'
REVERTS='lanes: [{name: undo, revert: true, item: optional}]'

# unnamed <message>: commits what is staged, past the hook that would name an item.
unnamed() {
	git commit -q --no-verify -m "$1"
}

# lands_by <way>: brings demo-1 to main. The tag "before" is where main was.
lands_by() {
	git switch -q main && git tag before && case $1 in
	merge) git merge -q --no-ff --no-edit demo-1 ;;
	squash) git merge -q --squash demo-1 && unnamed Squash ;;
	range) git merge -q --ff-only demo-1 ;;
	esac && exits 0 git push origin main
}

undo() {
	case $1 in
	merge) git revert --no-edit -m 1 HEAD ;;
	*) git revert --no-edit before..HEAD ;;
	esac >/dev/null
}

# released [<policy line>...]: demo-1 has landed. "old" was cut before that, and is checked out.
released() {
	verified "$REQUIRED" "$RELEASES" "$@" && git push -q origin main:old && lands_by range &&
		git switch -qc old origin/old
}

# no_state <commit>: "old" may not be cut there, or moved up to it.
no_state() {
	exits 1 git push origin "$1:refs/heads/old" && has "$ERR" "no push could have ended there" &&
		rm -rf ../server.git && cp -R ../origin.git ../server.git &&
		exits 0 git -C ../server.git loop-init --server &&
		exits 1 git push --no-verify ../server.git "$1:refs/heads/old" && has "$ERR" code-moved
}

for way in merge squash range; do
	test_expect_success "the revert of a $way lands, and then the change may land again" '
		verified "$REQUIRED" "$REVERTS" && lands_by $way &&
		undo $way && test ! -e greet.sh && test ! -e $ITEM &&
		passes main main && git push -q &&
		git checkout -q demo-1 -- . && unnamed Again &&
		passes main main
	'
done

test_expect_success 'a revert takes all of the change, and brings nothing else' '
	verified "$REQUIRED" "$REVERTS" && lands_by range &&
	edit app.txt s/nine/9/ && unnamed Half &&
	refused "only the revert of a whole" main main &&
	git rm -q greet.sh && unnamed Rest &&
	passes main main &&
	append app.txt sly && unnamed More &&
	refused code-moved main main
'

test_expect_success 'under requireItem a revert needs the lane, and stays out of a required one' '
	verified "$REQUIRED" && lands_by merge && undo merge &&
	refused item-required main main &&
	verified "lanes: [{name: core, paths: [greet.sh], item: required}]" && lands_by merge && undo merge &&
	refused lane-unmet main main
'

test_expect_success 'records go only with the code that they approved' '
	verified && lands_by merge && undo merge &&
	passes main main &&
	git checkout -q HEAD~ -- greet.sh && unnamed Kept &&
	refused spec-unapproved main main
'

test_expect_success 'a line that was added and removed does not come back by a revert' '
	hosted "$REQUIRED" "$REVERTS" &&
	append app.txt unseen && unnamed Add &&
	edit app.txt /unseen/d && unnamed Remove &&
	git push -q &&
	git revert --no-edit HEAD &&
	refused item-required main main
'

test_expect_success 'nor does one that the item took out before its approval' '
	built "$REQUIRED" "$REVERTS" && code app.txt unseen &&
	edit app.txt /unseen/d && git commit -qm Less && git tag less &&
	approve && record && lands_by range &&
	git revert --no-edit less && has app.txt unseen &&
	refused "" main main
'

test_expect_success 'a backport is the whole change, in any commits, and nothing else' '
	released &&
	git cherry-pick demo-1~2 &&
	refused code-moved old old &&
	git cherry-pick demo-1~3 &&
	passes old old &&
	code app.txt "fix(demo-1): only here" --no-verify &&
	refused code-moved old old
'

test_expect_success 'a release branch keeps its own test command' '
	released "testCommand: true" && git switch -q main &&
	edit .the-loop/policy.yaml "s/Command: true/Command: exit 0/" && record && git push -q &&
	exits 0 git loop-check --all &&
	git switch -q old && git cherry-pick demo-1~3 demo-1~2 &&
	passes old old
'

test_expect_success 'and so does a fix for it that is reviewed without a checkout' '
	git reset -q --hard origin/old && git switch -qc fix &&
	exits 0 git loop-new fix --bugfix --title Fix &&
	exits 0 git loop-select fix --skip spec-chain --skip implementation --skip verification --skip review-chain &&
	code app.txt Fixed && exits 0 git loop-advance fix && record && git push -q -u origin fix &&
	exits 0 git loop-review fix --remote --approve && git pull -q &&
	passes fix old
'

test_expect_success 'commit-msg lets a revert through in any words' '
	verified "$REQUIRED" "$REVERTS" && lands_by range &&
	git revert -n before..HEAD && git commit -qm "Take the greeting out" &&
	passes main main
'

test_expect_success 'a branch is cut where a push ended, and not in the middle of an item' '
	verified "$REQUIRED" "$RELEASES" && lands_by range && git tag last-week &&
	policy "$REQUIRED" "$RELEASES" "exempt: [notes]" && record && git push -q &&
	passes main old && passes last-week old && passes before old &&
	no_state demo-1~3 &&
	git push -q origin before:refs/heads/old &&
	no_state demo-1~3 &&
	passes last-week old
'

for trick in "add and remove" "-s ours" "swapped parents"; do
	test_expect_success "a commit that main has by $trick goes to no other protected branch" '
		hosted "$REQUIRED" "$RELEASES" && git switch -qc side &&
		append app.txt unseen && unnamed Add && git tag unseen &&
		case $trick in
		add*) edit app.txt /unseen/d && unnamed Remove ;;
		-s*) git switch -q main && git merge -q -s ours --no-ff --no-verify -m Merge side ;;
		swap*) git reset -q --hard "$(git commit-tree -p side -p main -m Merge main^{tree})" ;;
		esac &&
		git push -q origin HEAD:main &&
		no_state unseen &&
		git push -q origin unseen~:refs/heads/old &&
		no_state unseen &&
		exits 1 git loop-check --range origin/old..unseen --into old
	'
done

test_expect_success 'a force of the final gate grants the change that it lists' '
	built "$REQUIRED" && exits 0 git loop-force demo-1 human-approval --reason Urgent && record &&
	passes demo-1 main && land &&
	code app.txt Later && exits 0 git loop-verify demo-1 && record &&
	refused code-moved demo-1 main &&
	exits 0 git loop-force demo-1 human-approval --reason Again && record &&
	passes demo-1 main
'

test_expect_success 'a skipped final gate grants commits until the item first lands' '
	built "$REQUIRED" && exits 0 git loop-skip demo-1 human-approval --reason Small && record &&
	code app.txt Before && exits 0 git loop-verify demo-1 && record &&
	passes demo-1 main && land &&
	code app.txt After && exits 0 git loop-verify demo-1 && record &&
	refused code-moved demo-1 main
'

test_expect_success 'a newer approval on the remote withdraws the older one' '
	verified && git tag older &&
	code app.txt Fix && exits 0 git loop-verify demo-1 && approve && record &&
	passes older main &&
	git push -q origin demo-1 &&
	refused code-moved older main &&
	passes demo-1 main
'

test_expect_success 'an approval covers the removal of another item, and the review says so' '
	verified && lands_by range && git switch -qc demo-2 && begin demo-2 &&
	git rm -qr $ITEM && code app.txt Successor && exits 0 git loop-verify demo-2 && record &&
	exits 0 git loop-review demo-2 && grep "removes.*demo-1" "$OUT" &&
	exits 0 git loop-review demo-2 --approve && record &&
	passes demo-2 main
'

test_expect_success 'a script among the specs needs an approval that notes it' '
	hosted && append docs/specs/conftest.py "import os" && unnamed Helper &&
	refused spec-unapproved main main &&
	built && append $ITEM/probe.sh true && record && approve && record &&
	passes demo-1 main &&
	append $ITEM/probe.sh false && record &&
	refused changed-since-review demo-1 main
'

test_expect_success 'an unnamed commit belongs to the draft that comes with it, unless it says none' '
	hosted && new_item && unnamed Draft && append greet.sh false && unnamed Greet &&
	refused code-unapproved main main &&
	git commit -q --amend --no-edit --trailer Loop-Item:none &&
	passes main main
'

test_expect_success 'code after an item was archived on its branch still belongs to it' '
	hosted "graph: openspec" && git switch -qc lamp && openspec_change openspec/changes/lamp && record &&
	exits 0 git loop-review lamp --approve && record && code lamp.sh On &&
	exits 0 git loop-review lamp --approve && record &&
	mkdir openspec/changes/archive && git mv openspec/changes/lamp openspec/changes/archive/2026-01-20-lamp &&
	record && passes lamp main &&
	code lamp.sh Brighter && refused code-moved lamp main
'

git subtree -h 2>&1 | grep -q usage && test_set_prereq SUBTREE

test_expect_success SUBTREE 'a vendored subtree needs no name' '
	new_repo && code a.c Library && mv ../repo ../library &&
	built "$REQUIRED" &&
	git subtree add -q --prefix vendor --squash "$HOME/library" main &&
	passes demo-1 demo-1 &&
	exits 0 git loop-verify demo-1 && approve && record &&
	passes demo-1 main
'

test_expect_success 'a link or a change of mode fits no optional lane' '
	hosted "$REQUIRED" "lanes: [{name: small, maxLines: 99, item: optional}]" &&
	append app.txt more && unnamed Edit && passes main main && git push -q &&
	chmod +x app.txt && git add app.txt && unnamed Mode &&
	refused item-required main main &&
	git reset -q --hard HEAD~ && ln -s app.txt link && git add link && unnamed Link &&
	refused item-required main main
'

test_expect_success 'no branch is cut at code whose approval was replaced before it landed' '
	verified "$REQUIRED" "$RELEASES" && git tag rejected &&
	exits 0 git loop-review demo-1 --request-changes -m Unsafe && record &&
	code app.txt Fix && exits 0 git loop-verify demo-1 && exits 0 git loop-advance demo-1 --resubmit &&
	approve && record && land && git tag landed &&
	no_state rejected &&
	code app.txt Second && exits 0 git loop-verify demo-1 && approve && record && land &&
	edit $ITEM/design.md "s/One script/A script/" && approve && approve && record && land &&
	passes landed old
'

test_expect_success 'a skipped final gate is spent by whichever protected branch the item lands on' '
	built "$REQUIRED" "$RELEASES" && git push -q origin main:old &&
	exits 0 git loop-skip demo-1 human-approval --reason Small && record &&
	git push -q origin demo-1:old &&
	passes demo-1 main &&
	git reset -q --soft main && append app.txt Other && git commit -qm "fix(demo-1): other" &&
	exits 0 git loop-verify demo-1 && record &&
	refused code-moved demo-1 main
'

test_done
