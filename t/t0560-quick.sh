#!/bin/sh
test_description='one-file items, and handing over with one command'
. "$(dirname "$0")/lib.sh"
. "$TEST_DIR/lib-push.sh"

need python3
FILE=$ITEM/change.md

# quick [<policy line>...]: on its branch, demo-1 promises that app.txt has "nine".
quick() {
	hosted "$@" && git switch -qc demo-1 && exits 0 git loop-new demo-1 --quick --title "Spell nine" &&
		promises "1. It SHALL spell nine." '   - _Test:_ `grep -x nine app.txt`'
}

promises() {
	printf '%s\n' "# Change: Spell nine" "" "## Why" "" "People asked." "" ${1:+"## Requirements"} "" "$@" >"$FILE"
}

fix() {
	edit app.txt "s/^9$/nine/"
}

# hand_over <status> [<option>...]
hand_over() {
	status=$1 && shift && exits "$status" git loop-advance demo-1 --commit "$@"
}

test_expect_success 'a fix takes one file, one command and one decision, and ships its requirement' '
	quick "requireItem: true" "testCommand: test -s app.txt" && fix && hand_over 0 --push &&
	has "$OUT" "red   R1" && same "$(git log --format=%s origin/main..@{upstream})" "Spell nine" &&
	git switch -q main && exits 0 git loop-review demo-1 --remote --approve && git switch -q - && git pull -q &&
	passes demo-1 main && same "$(git ls-files $ITEM | wc -l)" 3 &&
	same "$(git loop-spec --format json | jq -r ".requirements[].id")" demo-1:R1
'

test_expect_success 'the template shows a criterion and its test, and does not pass' '
	hosted && exits 0 git loop-new demo-1 --quick --description "It crashes." && has $FILE "It crashes." &&
	has $FILE "_Test:_" && same "$(git ls-files $ITEM)" $FILE && at change && has "$OUT" "a blank of the template is left" &&
	hand_over 0 && lacks "$OUT" "R1:" && exits 1 git loop-new two --quick --skip design
'

test_expect_success 'whatever stands under Requirements needs a number and a test' '
	quick && for text in "It SHALL work." "- It SHALL work." "It works." "1. It SHALL work." "1. It works.\n   - _Test:_ make test" \
		"1. It works.\n   - _Test:_ \`true\`\n\nIt must also log."; do
		promises "$(printf -- "$text")" && git add . && node_is change block criterion-untested || return 1
	done
'

test_expect_success 'a test that fails, or that passes without the change, holds it and is not pushed' '
	quick && code other.txt Other && hand_over 1 --push && has "$OUT" "not pushed" && at verification &&
	has $ITEM/evidence/verification.md "Outcome: fail" && same "$(git ls-remote origin demo-1)" "" &&
	promises "1. It SHALL have 9." "   - _Test:_ \`grep -x 9 app.txt\`" &&
	hand_over 1 && has "$OUT" test-vacuous && hand_over 1 && exits 1 git loop-review demo-1 --approve &&
	exits 1 git loop-verify demo-1 --only R1 && node_is verification block test-vacuous
'

test_expect_success 'a change that has only tests gives old code its first requirement' '
	git rm -q other.txt && append tests/nine.sh "grep -x 9 app.txt" && hand_over 0 && at human-approval &&
	exits 0 git loop-review demo-1 && has "$OUT" "only specs and test files have changed" &&
	approve && record && land && git switch -qc two && exits 0 git loop-new two --quick &&
	(FILE=docs/specs/two/change.md && promises) && fix && exits 1 git loop-advance --commit && has "$OUT" "FAIL  demo-1:R1"
'

test_expect_success 'the review says that a test failed and was dropped, and that nothing else was run' '
	quick && code other.txt Other && hand_over 1 && promises && hand_over 0 && exits 0 git loop-review demo-1 &&
	has "$OUT" "the test of R1 failed, and has been dropped since" && has "$OUT" "no suite was run"
'

test_expect_success 'its file may say how the tests are brought up' '
	quick && printf "\n## Verification environment\n\n- **Bring-up:** \`touch built\`\n" >>$FILE &&
	edit $FILE "s/grep -x/test -f built \&\& &/" && echo built >>.git/info/exclude && fix && hand_over 0 && has "$OUT" "red   R1"
'

test_expect_success 'where a fresh checkout cannot tell, the review says so' '
	quick && echo built >>.git/info/exclude && touch built && fix &&
	promises "1. It SHALL spell nine." "   - _Test:_ \`test -f built && grep -x nine app.txt\`" && hand_over 0 &&
	exits 0 git loop-review demo-1 && has "$OUT" "nothing shows that the test of R1 fails without the change"
'

test_expect_success PYTHON3 'a Python package that is installed from the work tree is taken away too' '
	hosted && code src/lib.py "N = 1" && git push -q && git switch -qc demo-1 && exits 0 git loop-new demo-1 --quick &&
	promises "1. N SHALL be 2." "   - _Test:_ \`python3 -B -c \"import lib; assert lib.N == 2\"\`" &&
	edit src/lib.py s/1/2/ && (export PYTHONPATH="$PWD/src" && hand_over 0) && has "$OUT" "red   R1"
'

test_expect_success 'the code may come first, and a refactoring needs only the test command' '
	hosted "testCommand: grep -qx 1 app.txt" && git switch -qc tidy && edit app.txt 1d && git commit -qm Tidy &&
	exits 0 git loop-new demo-1 --quick && promises && hand_over 1 &&
	edit app.txt "1i 1\n0" && hand_over 0 && approve && record && passes tidy main
'

test_expect_success 'it runs nothing beside code that is not staged, and names all that it leaves out' '
	quick && fix && echo 31 >>app.txt && touch new.txt && hand_over 1 && has "$ERR" app.txt && has "$ERR" new.txt &&
	git add . && hand_over 0 && echo 32 >>app.txt && touch newer.txt && hand_over 0 &&
	has "$ERR" "left out: app.txt, newer.txt"
'

test_expect_success 'what the policy or a lane demands rules it out, and the author hears so at once' '
	for line in "quick: false" "require: [design]" "gates: {design-approval: {approvals: 1}}"; do
		hosted "$line" && exits 1 git loop-new demo-1 --quick && has "$ERR" quick-refused && git diff --cached --quiet || return 1
	done &&
	quick "lanes: [{name: core, paths: [app.txt], item: required, require: [design-approval]}]" && fix &&
	hand_over 1 --push && has "$ERR" "requires design-approval" && lacks "$OUT" "R1:" &&
	follow "git mv" && at phase-selection
'

test_expect_success 'code that came first stays behind, while its specs are pushed and decided' '
	hand_over 0 --push && has "$OUT" "without its code" && git diff --quiet main origin/demo-1 -- app.txt &&
	exits 0 git loop && lacks "$OUT" loop-advance && exits 0 git loop-select demo-1 --all --remote &&
	git fetch -q && exits 0 git loop && has "$OUT" "git merge --no-edit origin/demo-1" &&
	git merge -q --no-edit origin/demo-1 && at requirements-definition && has app.txt nine
'

test_expect_success 'a newer demand holds it at the push gate, and leaves one alone that has landed' '
	quick && fix && hand_over 0 && approve && record && git switch -q main &&
	policy "require: [design]" && git commit -qm Policy && git push -q && git switch -q demo-1 &&
	git merge -q --no-edit main && refused quick-refused demo-1 main &&
	git push -q --no-verify origin HEAD:main && exits 0 git loop-check --all && code app.txt More --trailer Loop-Item:none && passes demo-1 main
'

test_expect_success 'an item with a decision keeps its graph' '
	hosted && git switch -qc demo-1 && begin && promises && git add . && same "$(verdict ".nodes | length > 4")" true &&
	quick && fix && hand_over 0 && exits 0 git loop-review demo-1 --request-changes -m No && git rm -qf $FILE &&
	node_is change block artifact-missing
'

test_expect_success 'it works beside each preset, and beside a graph of its own only if the policy says so' '
	for preset in kiro spec-kit openspec; do
		hosted "graph: $preset" && git switch -qc demo-1 && exits 0 git loop-new demo-1 --quick &&
		(FILE=$(git ls-files "*change.md") && promises "1. It SHALL spell nine." "   - _Test:_ \`grep -x nine app.txt\`") &&
		fix && hand_over 0 && approve && record && passes demo-1 main &&
		same "$(git loop-spec --format json | jq -r ".requirements[].id")" demo-1:R1 || return 1
	done &&
	new_repo && policy "graph: .the-loop/graph.yaml" && cp "$TEST_DIR/data/living-graph.yaml" .the-loop/graph.yaml && git add . &&
	exits 1 git loop-new demo-1 --quick && append .the-loop/policy.yaml "quick: true" && exits 0 git loop-new demo-1 --quick
'

test_expect_success 'a reply stands beside its comment, also after the line has moved' '
	quick && fix && hand_over 0 && exits 0 git loop-review demo-1 --request-changes --comment "app.txt:9:Why spell it?" && record &&
	edit app.txt "1i 0" && hand_over 1 --resubmit --reply "app.txt:3:No." && has "$ERR" "one of: app.txt:10" &&
	hand_over 0 --resubmit --reply "app.txt:10:People asked." && at human-approval &&
	hand_over 0 --reply "app.txt:9:People asked." && has "$OUT" "nothing to commit" &&
	exits 0 git loop-review demo-1 && has "$OUT" "Why spell it? (approver@example.com replies: People asked.)"
'

test_expect_success 'a question is on the board and in the review, blocks no gate, and ends with its item' '
	quick && printf "\n## Open questions\n\n- [ ] In which language?\n- [x] Why? Because.\n" >>$FILE && fix && hand_over 0 &&
	same "$(card demo-1 .group)" needs-you && exits 0 git loop-board && has "$OUT" "In which language?" && lacks "$OUT" Because &&
	exits 0 git loop-review demo-1 && has "$OUT" "it asks: In which language?" && approve && record &&
	exits 0 git loop-board && lacks "$OUT" language &&
	new_repo && new_item && append $ITEM/tasks.md "" "## Open questions" "" "- [ ] Sure?" && node_is implementation pass
'

# proposing <option>...: demo-1 has its requirements.
proposing() {
	hosted && git switch -qc demo-1 && exits 0 git loop-new demo-1 "$@" &&
		cp "$TEST_DIR/data/item/requirements.md" "$ITEM" && hand_over 0
}

test_expect_success 'a proposal skips nothing until the first review chooses it' '
	proposing --skip design --skip review-chain --opt-in design-critic-review && at requirements-approval &&
	node_is design block artifact-missing && exits 0 git loop-review demo-1 && has "$OUT" "proposes to skip design, self-review" &&
	approve && node_is design skip && at design-critic-review &&
	same "$(git loop-log demo-1 --format json | jq -r "map(.kind) | join(\" \")")" "proposal select review"
'

test_expect_success 'an approver may choose otherwise, and a request for changes chooses nothing' '
	proposing --skip design && exits 0 git loop-review demo-1 --request-changes -m More && node_is design block artifact-missing &&
	git loop-select demo-1 --print | grep "^- \[ ] design -" && exits 0 git loop-select demo-1 --all && approve && at design
'

test_expect_success 'a proposal to skip the first review, or a force of that, needs a selection of its own' '
	proposing --skip spec-chain && at phase-selection && has "$OUT" "--import" && code app.txt Early && refused code-unapproved demo-1 demo-1 &&
	exits 0 git loop-select demo-1 --import && node_is design skip &&
	proposing --all && exits 0 git loop-force demo-1 requirements-approval --reason Hurry && at phase-selection
'

test_expect_success 'no commit only moves a label' '
	proposing --all && approve && git rm -qf $ITEM/design.md && record && before=$(git rev-parse HEAD) &&
	hand_over 0 && has "$OUT" "nothing to commit" && test -f $ITEM/design.md && same "$(git rev-parse HEAD)" $before
'

test_expect_success 'on the full graph it runs what is stale' '
	built && append README More && git commit -qm Readme && hand_over 0 && has "$OUT" "pass  T1" &&
	approve && record && passes demo-1 main && hand_over 0 && lacks "$OUT" T1
'

test_expect_success 'a no-break space after the number of a criterion is named' '
	new_repo && append docs/specs/a/change.md "# Change: A" "" "## Why" "" "So." "" "## Requirements" "" "$(printf "1.\302\240It SHALL be.")" &&
	exits 1 git loop-check a && has "$OUT" "change.md:9: " && has "$OUT" "no-break spaces"
'

test_expect_success 'a testing plan beside the file is refused, since nothing would run it' '
	quick && fix && append "$ITEM/testing-plan.md" "# Plan" && exits 1 git loop-check && has "$OUT" "it has testing-plan.md" &&
	has "$OUT" "git mv" && hand_over 1
'

test_done
